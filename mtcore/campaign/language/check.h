/* Resolves the names in a phrase before it is used. A misspelt action would otherwise make a
 * requirement true of every plan. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_CHECK_H
#define MTCORE_CAMPAIGN_LANGUAGE_CHECK_H

#include "mtcore/campaign/language/phrase.h"
#include "mtcore/campaign/language/trace.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    StringVec bound;    /* parameters and definitions, then variables */
    StringVec words;    /* that stand for themselves: the values of parameters */
    const Trace *trace; /* for its symbols; NULL in a template */
} Vocabulary;

void phrase_check(Vocabulary *vocabulary, const Syntax *phrase);
void phrase_check_action(Vocabulary *vocabulary, const char *name, Position at);

#endif
