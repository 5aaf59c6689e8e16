/* The values of phrases. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_DATUM_H
#define MTCORE_CAMPAIGN_LANGUAGE_DATUM_H

#include "base/text.h"

typedef enum { DATUM_TRUTH, DATUM_NUMBER, DATUM_TEXT } DatumKind;

typedef struct {
    DatumKind kind;
    int64_t number; /* a truth is 0 or 1 */
    const char *text;
} Datum;

Datum datum_truth(bool truth);
Datum datum_number(int64_t number);

/* `true`, `false` and whole numbers in their plain spelling are those; all else is text. */
Datum datum_read(const char *text);
const char *datum_string(Arena *arena, Datum datum);

/* Letter case does not matter, since PDDL ignores it. */
bool datum_equal(Datum a, Datum b);

#endif
