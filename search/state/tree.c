/* The hash table probes linearly. A bucket holds a state's number plus one in its low bits, and in
 * the bits that numbers do not need yet, more of the hash, so that few probes touch a wrong state.
 * Large searches wait for memory most of the time, so states are hashed a batch ahead of their
 * look-up, and their buckets fetched meanwhile. */
#include "search/state/tree.h"

#include "base/hash.h"

enum { FIRST_BUCKET_COUNT = 256, SHORT_STATE_WORDS = 3, REHASH_AHEAD = 16 };
enum { WORK_PER_LOOKUP = 5, SUCCESSORS_BETWEEN_CHECKS = 128 };
#define TREE_MOST_STATES (UINT32_MAX / 4 * 3)

SearchTree *tree_new(Arena *arena, StateSpace *space)
{
    SearchTree *tree = ARENA_NEW(arena, SearchTree);
    *tree = (SearchTree){.arena = arena,
                         .space = space,
                         .node_size = sizeof(TreeNode) + space->word_count * sizeof(StateWord),
                         .buckets = ARENA_ARRAY(arena, uint32_t, FIRST_BUCKET_COUNT),
                         .id_mask = FIRST_BUCKET_COUNT - 1};
    return tree;
}

static uint64_t hash_state(const StateWord *words, size_t count)
{
    if (count > SHORT_STATE_WORDS)
        return hash_bytes(words, count * sizeof *words);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash, words[i]);
    return hash;
}

static uint32_t tag_of(const SearchTree *tree, uint64_t hash)
{
    return (uint32_t)(hash >> 32) & ~tree->id_mask;
}

static uint64_t hash_and_prefetch(const SearchTree *tree, const StateWord *words)
{
    const uint64_t hash = hash_state(words, tree->space->word_count);
    __builtin_prefetch(&tree->buckets[hash & tree->id_mask]);
    return hash;
}

static size_t bucket_count(const SearchTree *tree)
{
    return (size_t)tree->id_mask + 1;
}

static bool is_crowded(const SearchTree *tree, size_t more)
{
    return tree->count + more > bucket_count(tree) / 4 * 3;
}

static void double_buckets(SearchTree *tree)
{
    arena_release(tree->buckets, bucket_count(tree), sizeof *tree->buckets);
    tree->id_mask = tree->id_mask * 2 + 1;
    tree->buckets = ARENA_ARRAY(tree->arena, uint32_t, bucket_count(tree));
    for (size_t first = 0; first < tree->count; first += REHASH_AHEAD) {
        const size_t left = tree->count - first, count = MIN(left, REHASH_AHEAD);
        uint64_t hashes[REHASH_AHEAD];
        for (size_t i = 0; i < count; i++)
            hashes[i] = hash_and_prefetch(tree, tree_node(tree, (StateId)(first + i))->words);
        for (size_t i = 0; i < count; i++) {
            uint32_t at = (uint32_t)hashes[i] & tree->id_mask;
            while (tree->buckets[at] != 0)
                at = (at + 1) & tree->id_mask;
            tree->buckets[at] = tag_of(tree, hashes[i]) | (uint32_t)(first + i + 1);
        }
    }
}

static void make_room(SearchTree *tree, size_t more)
{
    while (is_crowded(tree, more))
        double_buckets(tree);
}

bool tree_has_room(SearchTree *tree, size_t more, Budget *budget)
{
    if (!is_crowded(tree, more))
        return true;
    if (tree->count + more > TREE_MOST_STATES)
        budget->reached = LIMIT_MEMORY;
    return budget_has_room(budget, bucket_count(tree) * sizeof *tree->buckets);
}

static StateId append_node(SearchTree *tree, const StateWord *words)
{
    if (tree->count % TREE_PAGE_NODES == 0)
        VEC_PUSH(tree->arena, &tree->pages,
                 arena_alloc(tree->arena, TREE_PAGE_NODES, tree->node_size));
    const StateId id = (StateId)tree->count++;
    TreeNode *node = tree_node(tree, id);
    tree_link(node, NO_INDEX, NO_INDEX, COST_INFINITE);
    words_copy(node->words, words, tree->space->word_count);
    return id;
}

static StateId find_or_add(SearchTree *tree, const StateWord *words, uint64_t hash)
{
    const uint32_t mask = tree->id_mask, tag = tag_of(tree, hash);
    uint32_t at = (uint32_t)hash & mask;
    for (uint32_t bucket; (bucket = tree->buckets[at]) != 0; at = (at + 1) & mask) {
        const StateId id = (bucket & mask) - 1;
        if ((bucket & ~mask) == tag &&
            words_equal(tree_node(tree, id)->words, words, tree->space->word_count))
            return id;
    }
    const StateId id = append_node(tree, words);
    tree->buckets[at] = tag | (id + 1);
    return id;
}

StateId tree_add(SearchTree *tree, const StateWord *words)
{
    make_room(tree, 1);
    return find_or_add(tree, words, hash_state(words, tree->space->word_count));
}

StateId tree_add_root(SearchTree *tree)
{
    StateSpace *space = tree->space;
    StateWord *words = ARENA_COPY(tree->arena, StateWord, space->initial, space->word_count);
    space_canonicalize(space, words);
    const StateId root = tree_add(tree, words);
    tree_node(tree, root)->cost = 0;
    return root;
}

/* Fetches the state that a look-up will most likely compare with. */
static void prefetch_candidate(const SearchTree *tree, uint64_t hash)
{
    const uint32_t bucket = tree->buckets[hash & tree->id_mask];
    if (bucket != 0 && (bucket & ~tree->id_mask) == tag_of(tree, hash))
        __builtin_prefetch(tree_node(tree, (bucket & tree->id_mask) - 1)->words);
}

const Successors *tree_expand(SearchTree *tree, StateView *state, const IndexVec *operators,
                              Budget *budget)
{
    const size_t count = operators->count, word_count = tree->space->word_count;
    if (!tree_has_room(tree, count, budget))
        return NULL;
    make_room(tree, count);
    VEC_RESERVE(tree->arena, &tree->batch, count * word_count);
    VEC_RESERVE(tree->arena, &tree->hashes, count);
    VEC_RESERVE(tree->arena, &tree->successors, count);
    for (size_t i = 0; i < count; i++) {
        if ((i + 1) % SUCCESSORS_BETWEEN_CHECKS == 0 && clock_seconds() >= budget->deadline &&
            !budget_check(budget))
            return NULL;
        StateWord *words = tree->batch.items + i * word_count;
        space_apply(tree->space, state, operators->items[i], words);
        state->work += space_canonicalize(tree->space, words) + WORK_PER_LOOKUP + word_count / 2;
        tree->hashes.items[i] = hash_and_prefetch(tree, words);
    }
    for (size_t i = 0; i < count; i++)
        prefetch_candidate(tree, tree->hashes.items[i]);
    for (size_t i = 0; i < count; i++) {
        const StateWord *words = tree->batch.items + i * word_count;
        tree->successors.items[i] =
            (Successor){operators->items[i], find_or_add(tree, words, tree->hashes.items[i])};
    }
    tree->successors.count = count;
    return &tree->successors;
}
