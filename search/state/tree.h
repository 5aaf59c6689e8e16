/* The states that a search has seen. Each is stored once, packed, next to the cheapest known way to
 * it, and is named by its number: 0, 1, 2, ... in the order of arrival. A state costs its words,
 * 16 bytes for the way, and 5 to 11 bytes in the hash table. */
#ifndef SEARCH_STATE_TREE_H
#define SEARCH_STATE_TREE_H

#include "base/budget.h"
#include "search/state/space.h"

typedef Index StateId;

typedef struct {
    Cost cost;      /* from the root; COST_INFINITE in a state just added */
    StateId parent; /* NO_INDEX at the root */
    Index via;      /* the operator from the parent */
    StateWord words[];
} TreeNode;

/* An operator and the state that it leads to. */
typedef struct {
    Index via;
    StateId state;
} Successor;

typedef VEC(Successor) Successors;

typedef struct {
    Arena *arena;
    StateSpace *space;
    size_t count;
    size_t node_size;
    VEC(char *) pages;
    uint32_t *buckets;
    uint32_t id_mask; /* one less than the number of buckets */

    VEC(StateWord) batch;
    VEC(uint64_t) hashes;
    Successors successors;
    StateView *tracing; /* made when first needed */
} SearchTree;

enum { TREE_PAGE_NODES = 1 << 10 };

SearchTree *tree_new(Arena *arena, StateSpace *space);

/* Nodes never move. */
static inline TreeNode *tree_node(const SearchTree *tree, StateId id)
{
    char *page = tree->pages.items[id / TREE_PAGE_NODES];
    return (TreeNode *)(void *)(page + id % TREE_PAGE_NODES * tree->node_size);
}

/* Adds the initial state, in canonical order and at cost 0, as state 0. */
StateId tree_add_root(SearchTree *tree);

/* Finds or adds exactly these words. */
StateId tree_add(SearchTree *tree, const StateWord *words);

/* Whether so many more states fit. If not, the budget has run out of memory. Ask before adding,
 * unless the tree is known to stay small. */
bool tree_has_room(SearchTree *tree, size_t more, Budget *budget);

/* Applies the operators, and finds or adds each successor in canonical order. The ways to them are
 * the caller's to set. Valid until the next call. NULL, with nothing added, if there is no room or
 * time for them. */
const Successors *tree_expand(SearchTree *tree, StateView *state, const IndexVec *operators,
                              Budget *budget);

static inline void tree_link(TreeNode *node, StateId parent, Index via, Cost cost)
{
    node->cost = cost;
    node->parent = parent;
    node->via = via;
}

/* Operators that lead from the task's real initial state to state `id`, or with pools to a renaming
 * of it. False if there are none, which means that the pools are not what they promise. */
bool tree_trace(Arena *arena, SearchTree *tree, StateId id, IndexVec *operators);

/* A sum that stops at COST_INFINITE. */
static inline Cost cost_add(Cost a, Cost b)
{
    return a > COST_INFINITE - b ? COST_INFINITE : a + b;
}

#endif
