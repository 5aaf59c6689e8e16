/* OCL over a class model, translated for one operation. */
#ifndef FRONTEND_IMPORT_UML_OCL_H
#define FRONTEND_IMPORT_UML_OCL_H

#include "frontend/import/rewrite.h"
#include "frontend/import/uml/class_model.h"

/* `self`, a parameter, `result` or an iterator. A bare feature belongs to the innermost binding
 * that is implicit and has it. */
typedef struct OclBinding {
    const char *label;
    Term term;
    const RewriteObject *object; /* NULL unless the rule can change it by this name */
    bool is_implicit;
    const struct OclBinding *outer;
} OclBinding;

/* A postcondition sets this field. Reading it there gives the new value, if that is known. */
typedef struct {
    const char *object; /* NULL if it is not simply one named object's */
    const SchemaField *field;
    Term value; /* NO_TERM if it is not known */
} OclWrite;

typedef struct {
    Translator translator;
    ClassModel *model;
    Rewrite *rule; /* the innermost that is being written */
    const OclBinding *bindings;
    VEC(OclWrite) writes;
    bool reads_new_state; /* as a postcondition does, outside @pre */
    bool uses_self;
    bool leaves_object;      /* it has followed a link, or asked for all objects of a class */
    bool reads_unknown_text; /* an attribute whose default is computed, and here stands as null */
    unsigned iterator_depth;
    VEC(Term) navigated; /* single links that were followed, and so must not be null */
    const char *why;     /* the first reason for a failure that says more than `obstacle` */
} Ocl;

Ocl ocl_new(ClassModel *model, Rewrite *rule, ImportDomains *domains);

void ocl_bind(Ocl *ocl, const char *label, Term term, const RewriteObject *object,
              bool is_implicit);

/* Records the reason, unless there is one already; returns NO_TERM. */
Term ocl_fail(Ocl *ocl, const char *format, ...) PRINTF_LIKE(2, 3);

/* Why the translation failed. */
const char *ocl_reason(const Ocl *ocl);

/* The class in `C.allInstances()` or `C::allInstances()`, or NO_INDEX. */
Index ocl_extent_class(const Ocl *ocl, const Syntax *code);

/* For `object.feature` or a bare feature: the field, and in `object` what it belongs to. */
SchemaField *ocl_feature(Ocl *ocl, const Syntax *code, Term *object);

/* The object of the rule that the term is just the name of, or NULL. */
const RewriteObject *ocl_object_named(const Ocl *ocl, Term term);

/* Whether the object is in the collection, and the class of the collection's objects. */
Term ocl_includes(Ocl *ocl, const Syntax *collection, Term object);
Index ocl_member_class(Ocl *ocl, const Syntax *collection);

/* postcondition.c. Writes the changes into the rule, and gives what is returned, if anything. After
 * a failure `failed` is the clause that could not be read. */
typedef struct {
    Term result;
    const Syntax *failed;
    Position position; /* of that clause */
} OclOutcome;

typedef struct {
    const Syntax *code;
    Position position;
} OclClause;

typedef VEC(OclClause) OclClauses;

OclOutcome ocl_apply_postconditions(Ocl *ocl, const Contract *contract, const OclClauses *clauses);

/* Requires that the links which were followed are there, unless the clause tests
 * for that itself. */
void ocl_require_navigable(Ocl *ocl, const Syntax *clause);

/* The operands of a chain of `and`. */
void ocl_add_conjuncts(Arena *arena, Syntaxes *conjuncts, const Syntax *code);

#endif
