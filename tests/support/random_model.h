/* Seeded random models as YAML, small enough to explore. They may have faults
 * and ambiguous calls. */
#ifndef TESTS_SUPPORT_RANDOM_MODEL_H
#define TESTS_SUPPORT_RANDOM_MODEL_H

#include "base/random.h"
#include "base/text.h"

typedef const char *RandomModel(Arena *arena, Random *random);

const char *random_contracts(Arena *arena, Random *random);
const char *random_data_type(Arena *arena, Random *random);
const char *random_statechart(Arena *arena, Random *random);

/* With text, sets, maps, records and bits; with closures, sets of objects and derived values. */
const char *random_rich_data(Arena *arena, Random *random);
const char *random_graph_queries(Arena *arena, Random *random);

/* The text with each `[[a|b|c]]` replaced by one of its choices, and `$n` by `words[n]`, itself
 * such a text. Deep down the first choice is taken, which must therefore come to an end. A
 * backslash makes the next character plain. */
void random_expand(Text *out, Random *random, const char *text, const char *const *words);

#endif
