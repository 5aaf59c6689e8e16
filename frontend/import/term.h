/* Translating foreign expressions into the text of ours, checking sorts on the way: what comes out
 * will type-check. Operators and arithmetic functions are translated here; what names, members and
 * other calls mean is up to each importer. */
#ifndef FRONTEND_IMPORT_TERM_H
#define FRONTEND_IMPORT_TERM_H

#include "frontend/import/code.h"
#include "frontend/import/domain.h"

/* How tightly the text holds together. */
typedef enum {
    BINDS_IF,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_ATOM
} Binds;

/* A term without text could not be translated; whatever is built from one has none either. */
typedef struct {
    const char *text;
    Binds binds;
    SnippetSort sort;
    Index domain; /* of an integer or a symbol; the class of objects */
    bool is_constant;
    int64_t number; /* of a constant integer or truth */
} Term;

#define NO_TERM ((Term){0})

/* An importer embeds this as the first member of its own context. */
typedef struct Translator {
    Arena *arena;
    SnippetDialect dialect;
    ImportDomains *domains; /* NULL while nothing is to be learnt about bounds */
    Term (*resolve)(struct Translator *self, const Code *code);
    bool takes_numerals;  /* a string that spells an integer may stand as that integer */
    const Code *obstacle; /* the first code that could not be translated */
} Translator;

Term term_translate(Translator *translator, const Code *code);

/* As a boolean; a number is true unless it is 0. */
Term term_condition(Translator *translator, const Code *code);

Term term_atom(const char *text, SnippetSort sort, Index domain);
Term term_truth(bool truth);
Term term_null(void);
Term term_integer(Translator *translator, int64_t number);

/* Fails for text that a list of values would take for a number, a truth or null. */
Term term_symbol(Translator *translator, const char *symbol);

Term term_not(Translator *translator, Term operand);
Term term_binary(Translator *translator, CodeKind kind, Term left, Term right);
Term term_in(Translator *translator, Term object, Term set);
Term term_if(Translator *translator, Term condition, Term then, Term otherwise);

/* Whether `value` can be stored in `place`; if so, their domains are joined. */
bool term_fits(Translator *translator, Term place, Term value);

/* The text, in parentheses unless it binds at least so tightly. */
const char *term_text(Arena *arena, Term term, Binds least);

#endif
