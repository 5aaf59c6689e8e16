/* The small language of campaigns, in which templates compute and requirements speak of a plan.
 * docs/campaigns.md describes it. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_PHRASE_H
#define MTCORE_CAMPAIGN_LANGUAGE_PHRASE_H

#include "base/diag.h"

enum { PHRASE_MAX_DEPTH = 200 };

#define PHRASE_WILDCARD "_"

typedef enum {
    PHRASE_NUMBER,
    PHRASE_TEXT,
    PHRASE_NAME, /* its parts are its arguments */
    PHRASE_RANGE,
    PHRASE_CHOICE, /* first if second else third */

    PHRASE_NOT,
    PHRASE_AND,
    PHRASE_OR,
    PHRASE_IMPLIES,

    PHRASE_EQUAL,
    PHRASE_UNEQUAL,
    PHRASE_LESS,
    PHRASE_AT_MOST,
    PHRASE_GREATER,
    PHRASE_AT_LEAST,
    PHRASE_PLUS,
    PHRASE_MINUS,
    PHRASE_TIMES,
    PHRASE_DIVIDED,
    PHRASE_REMAINDER,

    /* The rest need a plan, except for quantifiers over a range. */
    PHRASE_BEFORE,
    PHRASE_AFTER,
    PHRASE_UNTIL,
    PHRASE_ALWAYS,
    PHRASE_EVENTUALLY,
    PHRASE_NEXT,
    PHRASE_INITIALLY,
    PHRASE_FINALLY,
    PHRASE_FOR_EACH, /* what it ranges over, and what must hold */
    PHRASE_THERE_IS, /* the same, but the second part is optional */
    PHRASE_COUNT,    /* likewise */
} PhraseKind;

typedef struct Phrase Phrase;

struct Phrase {
    PhraseKind kind;
    Position position;
    const char *start, *end; /* as it was written */
    const char *name;        /* also a text, and the variable of a quantifier or NULL */
    int64_t number;
    VEC(const Phrase *) parts;
    bool over_steps; /* a quantifier's first part is a pattern of steps, not a type or a range */
    size_t depth;
};

/* A stretch of text, and where it stands. */
typedef struct {
    const char *start, *end;
    Position position;
    bool is_verbatim; /* letter for letter, so that places within it can be named */
} Excerpt;

/* Drops so many bytes from its start. */
void excerpt_advance(Excerpt *excerpt, size_t bytes);

/* NULL after reporting the first error. The text must outlive the phrase. */
const Phrase *phrase_parse(Arena *arena, Excerpt text, Diagnostics *diag);

/* `for NAME in RANGE`, without the keyword, as a PHRASE_FOR_EACH with only its first part. */
const Phrase *phrase_parse_loop(Arena *arena, Excerpt text, Diagnostics *diag);

/* As it was written, on one line. */
const char *phrase_string(Arena *arena, const Phrase *phrase);

/* Whether phrases could use this as a name. */
bool phrase_is_name(const char *text);

#endif
