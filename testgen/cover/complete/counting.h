/* State counting. A *clique* is a set of states that are pairwise separable. On the shortest way
 * from the basis to a fault, no pair of a machine's state and a system's state comes twice. So in a
 * system of m states, that way ends before the size of any clique and the visits to its states add
 * up to more than m. */
#ifndef TESTGEN_COVER_COMPLETE_COUNTING_H
#define TESTGEN_COVER_COMPLETE_COUNTING_H

#include "testgen/cover/complete/separators.h"

typedef struct {
    BitWord *members;
    size_t count; /* its size, and the visits on the present path */
} Clique;

/* Every state is in one at least. There is only one if all states are separable. */
typedef VEC(Clique) Cliques;

Cliques cliques_find(Arena *arena, const Mealy *mealy, const Separation *separations,
                     Budget *budget);

/* Counts a visit, and says whether the path must go on in a system of so many states. */
bool cliques_enter(const Cliques *cliques, Index state, size_t system_states);
void cliques_leave(const Cliques *cliques, Index state);

/* How many nodes the paths from the basis have; any number above `most` if there are more. */
size_t cliques_path_nodes(const Cliques *cliques, const Mealy *mealy, size_t system_states,
                          size_t most, Budget *budget);

#endif
