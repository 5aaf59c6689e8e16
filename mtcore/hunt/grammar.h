/* Random tasks, from a grammar with a switch for each feature. They are well typed and tiny, so
 * that nearly every part of one matters, and whatever is switched on is made to happen often. */
#ifndef MTCORE_HUNT_GRAMMAR_H
#define MTCORE_HUNT_GRAMMAR_H

#include "base/random.h"
#include "mtcore/hunt/feature.h"

typedef struct {
    const char *domain, *problem; /* without requirements */
} TaskTexts;

/* `wanted` must include what its members need. The task may lack some, and have others by chance.
 */
TaskTexts grammar_task(Arena *arena, FeatureSet wanted, Random *random);

#endif
