/* How new a state is among those of its class (Lipovetzky and Geffner). Trying new states first
 * gets a greedy search off a plateau on which its heuristic sees no difference. */
#ifndef SEARCH_HEURISTIC_NOVELTY_H
#define SEARCH_HEURISTIC_NOVELTY_H

#include "search/state/state.h"

typedef enum { NOVELTY_NEW_FACT, NOVELTY_NEW_PAIR, NOVELTY_NOTHING_NEW } Novelty;

typedef struct NoveltyTable NoveltyTable;

/* In a large task pairs of facts are not looked at. */
NoveltyTable *novelty_new(Arena *arena, const GroundTask *task);

/* Also records the state. Classes should be small numbers. */
Novelty novelty_of(NoveltyTable *table, StateView *state, size_t class_index);

#endif
