/* A trie of ascending facts. A subset query follows only the edges whose fact it has, and only
 * into subtrees with a set of a level that is late enough. */
#include "search/graphplan/nogoods.h"

#include "base/bits.h"

enum { ROOT = 0 };

/* Levels are counted from 1 here, and 0 is none; 0 is no node either, as the root is no child. */
typedef struct {
    Fact fact;
    Index parent, first_child, next_sibling;
    Index level;  /* of the set that ends here */
    Index latest; /* in the subtree */
} Node;

struct Nogoods {
    Arena *arena;
    Budget *budget;
    VEC(Node) nodes;
    VEC(IndexVec) by_level; /* nodes */
    BitWord *asked;
    IndexVec pending, set;
};

Nogoods *nogoods_new(Arena *arena, size_t fact_count, Budget *budget)
{
    Nogoods *nogoods = ARENA_NEW(arena, Nogoods);
    *nogoods = (Nogoods){.arena = arena, .budget = budget, .asked = bits_new(arena, fact_count)};
    VEC_PUSH(arena, &nogoods->nodes, (Node){0});
    return nogoods;
}

void nogoods_forget(Nogoods *nogoods)
{
    nogoods->nodes.items[ROOT] = (Node){0};
    nogoods->nodes.count = 1;
    nogoods->by_level.count = 0;
}

static Index child_for(Nogoods *nogoods, Index parent, Fact fact)
{
    const Index first = nogoods->nodes.items[parent].first_child;
    for (Index child = first; child != 0; child = nogoods->nodes.items[child].next_sibling)
        if (nogoods->nodes.items[child].fact == fact)
            return child;
    VEC_PUSH(nogoods->arena, &nogoods->nodes, (Node){fact, parent, .next_sibling = first});
    return nogoods->nodes.items[parent].first_child = (Index)nogoods->nodes.count - 1;
}

void nogoods_add(Nogoods *nogoods, const IndexVec *facts, Index level)
{
    Index node = ROOT;
    for (size_t i = 0; i < facts->count; i++) {
        node = child_for(nogoods, node, facts->items[i]);
        if (nogoods->nodes.items[node].latest <= level)
            nogoods->nodes.items[node].latest = level + 1;
    }
    if (nogoods->nodes.items[node].level > level)
        return;
    nogoods->nodes.items[node].level = level + 1;
    while (nogoods->by_level.count <= level)
        VEC_PUSH(nogoods->arena, &nogoods->by_level, (IndexVec){0});
    VEC_PUSH(nogoods->arena, &nogoods->by_level.items[level], node);
}

static Index find_subset(Nogoods *nogoods, Index level)
{
    const Node *nodes = nogoods->nodes.items;
    uint64_t work = 0;
    Index found = NO_INDEX;
    nogoods->pending.count = 0;
    VEC_PUSH(nogoods->arena, &nogoods->pending, ROOT);
    while (nogoods->pending.count > 0 && found == NO_INDEX) {
        const Index node = VEC_POP(&nogoods->pending);
        if (nodes[node].level > level)
            found = node;
        for (Index child = nodes[node].first_child; child != 0; child = nodes[child].next_sibling) {
            if (nodes[child].latest > level && bits_has(nogoods->asked, nodes[child].fact))
                VEC_PUSH(nogoods->arena, &nogoods->pending, child);
            work++;
        }
    }
    budget_spend(nogoods->budget, work);
    return found;
}

static void append_set(const Nogoods *nogoods, Index node, IndexVec *facts)
{
    for (; node != ROOT; node = nogoods->nodes.items[node].parent)
        VEC_PUSH(nogoods->arena, facts, nogoods->nodes.items[node].fact);
}

bool nogoods_rule_out(Nogoods *nogoods, const IndexVec *facts, Index level, IndexVec *subset)
{
    for (size_t i = 0; i < facts->count; i++)
        bits_add(nogoods->asked, facts->items[i]);
    const Index found = find_subset(nogoods, level);
    for (size_t i = 0; i < facts->count; i++)
        bits_remove(nogoods->asked, facts->items[i]);
    if (found != NO_INDEX && subset)
        append_set(nogoods, found, subset);
    return found != NO_INDEX;
}

bool nogoods_all_carry_on(Nogoods *nogoods, Index level)
{
    if (level >= nogoods->by_level.count)
        return true;
    for (IndexVec *own = &nogoods->by_level.items[level]; own->count > 0; own->count--) {
        nogoods->set.count = 0;
        append_set(nogoods, VEC_LAST(own), &nogoods->set);
        if (!nogoods_rule_out(nogoods, &nogoods->set, level + 1, NULL))
            return false;
    }
    return true;
}
