/* What the two halves of the PDDL printer share: print_formula.c lays out what has variables, and
 * print.c the sections around it. */
#ifndef PDDL_PRINTER_H
#define PDDL_PRINTER_H

#include "pddl/layout.h"
#include "pddl/task.h"

typedef enum {
    USES_NEGATION,
    USES_DISJUNCTION,
    USES_EQUALITY,
    USES_EXISTS,
    USES_FORALL,
    USES_CONDITIONAL_EFFECTS,
    USE_COUNT,
} PrinterUse;

typedef struct {
    Arena *arena;
    const PddlTask *task;
    bool uses[USE_COUNT]; /* in what was laid out so far */

    const PddlVariables *variables;
    const char **names; /* for each variable in scope, as it is printed */
    StringVec scope;    /* the names that are taken */
} Printer;

/* Starts an action, axiom, goal or signature, with no variable in scope. */
void printer_begin_scope(Printer *printer, const PddlVariables *variables);

/* "(head ?a ?b - type)" of the first `count` variables, which come into scope. */
Layout *printer_parameters(Printer *printer, const char *head, size_t count);

/* "- type", or "- (either a b)" for several. NULL in a task without types. */
const char *printer_type_suffix(const Printer *printer, const Index *types, size_t count);

Layout *printer_formula(Printer *printer, const PddlFormula *formula);
Layout *printer_effects(Printer *printer, const PddlAction *action);

#endif
