/* Translating foreign expressions into trees of ours, checking sorts on the way: what comes out
 * will type-check. Operators and arithmetic functions are translated here; what names, members and
 * other calls mean is up to each importer. */
#ifndef FRONTEND_IMPORT_TERM_H
#define FRONTEND_IMPORT_TERM_H

#include "frontend/import/code.h"
#include "frontend/import/domain.h"

/* How a script's value may be missing. */
typedef enum { ABSENT_NULL = 1, ABSENT_UNDEFINED = 2, ABSENT_NAN = 4 } Absence;

/* A term without syntax could not be translated; whatever is built from one has none either. */
typedef struct {
    const Syntax *syntax;
    SnippetSort sort;
    Index domain; /* of an integer or a symbol; the class of objects */
    bool is_constant;
    int64_t number;   /* of a constant integer or truth */
    bool is_computed; /* of text: it is not just one of the strings that are written out */
    unsigned absences;
    const Syntax *present; /* if it may be absent: the condition under which it is not */
    bool is_nullable;      /* where it is absent, its own expression gives null */
} Term;

#define NO_TERM ((Term){0})

/* An importer embeds this as the first member of its own context. */
typedef struct Translator {
    Arena *arena;
    SnippetDialect dialect;
    ImportDomains *domains; /* NULL while nothing is to be learnt about bounds */
    Term (*resolve)(struct Translator *self, const Syntax *code);
    bool takes_numerals;    /* a string that spells an integer may stand as that integer */
    bool is_script;         /* values convert and may be absent, as javascript.h says */
    const Syntax *obstacle; /* the first code that could not be translated */
} Translator;

/* translate.c. As a value, and as a boolean: a number is true unless it is 0. */
Term term_translate(Translator *translator, const Syntax *code);
Term term_condition(Translator *translator, const Syntax *code);

/* translate_text.c. A member or a call: a method of strings, or else what `resolve` makes of it. */
Term term_translate_member(Translator *translator, const Syntax *code);
Term term_concatenation(Translator *translator, Term left, Term right);

Term term_name(Arena *arena, const char *name, SnippetSort sort, Index domain);
Term term_field(Arena *arena, Term object, const char *name, SnippetSort sort, Index domain);
Term term_truth(bool truth);
Term term_null(void);
Term term_integer(Translator *translator, int64_t number);

/* With takes_numerals, it fails for `true`, `false` and `null`. */
Term term_symbol(Translator *translator, const char *symbol);

Term term_not(Translator *translator, Term operand);
Term term_negate(Translator *translator, ExprOperator op, Term operand); /* or OP_INVERT */
Term term_if(Translator *translator, Term condition, Term then, Term otherwise);

/* and, or, xor or implies; a comparison or arithmetic. */
Term term_logic(Translator *translator, SyntaxKind kind, Term left, Term right);
Term term_binary(Translator *translator, ExprOperator op, Term left, Term right);

/* A function of one argument that gives an integer of this domain. */
Term term_function(Arena *arena, const char *name, Term argument, Index domain);

/* Of a term that has absences, and whose expression then gives null. */
Term term_nullable(Translator *translator, Term term);

/* A list, a subscript, a slice with null for an end, a join of two, or a function of one. */
Term term_sequence(Arena *arena, ExprOperator op, const Term *operands, size_t count,
                   SnippetSort sort, Index domain);

/* `for variable in source if filter`, within the loops around it. */
typedef struct TermLoop {
    Term variable, source, filter;
    const struct TermLoop *outer;
} TermLoop;

/* function(element for ...) */
Term term_fold(Arena *arena, const char *function, const TermLoop *innermost, Term element);

/* Whether `value` can be stored in a place of that sort; if so, their domains are joined. */
bool term_fits(Translator *translator, SnippetSort sort, Index domain, Term value);

const char *term_string(Arena *arena, Term term);

/* As a scalar of a description, which brings the tree to the builder. */
Doc *term_doc(Arena *arena, Term term, Position position);

#endif
