/* The values of phrases. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_DATUM_H
#define MTCORE_CAMPAIGN_LANGUAGE_DATUM_H

#include "base/text.h"

typedef enum { DATUM_TRUTH, DATUM_NUMBER, DATUM_TEXT } PhraseDatumKind;

typedef struct {
    PhraseDatumKind kind;
    int64_t number; /* a truth is 0 or 1 */
    const char *text;
} PhraseDatum;

PhraseDatum datum_truth(bool truth);
PhraseDatum datum_number(int64_t number);

/* `true`, `false` and whole numbers in their plain spelling are those; all else is text. */
PhraseDatum datum_read(const char *text);
const char *datum_string(Arena *arena, PhraseDatum datum);

/* Letter case does not matter, since PDDL ignores it. */
bool datum_equal(PhraseDatum a, PhraseDatum b);

#endif
