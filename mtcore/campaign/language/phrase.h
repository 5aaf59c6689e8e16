/* The phrases of campaigns, in which templates compute and requirements speak of a plan: the model
 * language's expressions, with PDDL's names and with words for time and for quantifiers.
 * docs/campaigns.md describes them. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_PHRASE_H
#define MTCORE_CAMPAIGN_LANGUAGE_PHRASE_H

#include "frontend/language/syntax.h"

#define PHRASE_WILDCARD "_"

/* A stretch of text, and where it stands. */
typedef struct {
    const char *start, *end;
    Position position;
    bool is_verbatim; /* letter for letter, so that places within it can be named */
} Excerpt;

/* Drops so many bytes from its start. */
void excerpt_advance(Excerpt *excerpt, size_t bytes);

/* Takes the first token off the text. */
Token excerpt_take(Arena *arena, Excerpt *text);

/* NULL after reporting the first error. */
const Syntax *phrase_parse(Arena *arena, Excerpt text, Diagnostics *diag);

/* `for NAME in RANGE`, without the keyword, as a SYNTAX_FOR_EACH with only its first part. */
const Syntax *phrase_parse_loop(Arena *arena, Excerpt text, Diagnostics *diag);

/* Whether phrases could use this as a name. */
bool phrase_is_name(const char *text);

static inline bool phrase_is_over_steps(const Syntax *phrase)
{
    return phrase->kind >= SYNTAX_FOR_EACH && syntax_part(phrase, 0)->kind == SYNTAX_STEPS;
}

#endif
