/* Two objects of a pool stay together if swapping them turns each atom that varies into one that
 * varies, and each that is always true into another such. Swaps generate all permutations, so
 * within the resulting pools every permuted state can be written with the task's facts. */
#include "search/ground/draft.h"

typedef struct {
    Index predicate, tuple;
} Mention;

typedef VEC(Mention) Mentions;

typedef struct {
    const TaskDraft *draft;
    Mentions *mentions; /* for each object of a pool */
    Index *swapped;
} Splitter;

static AtomStatus status_of(const TaskDraft *draft, Index predicate, Index tuple)
{
    if (tuple == NO_INDEX)
        return ATOM_NEVER;
    if (draft->program->predicates[predicate].relation->is_static)
        return ATOM_ALWAYS;
    return draft->atoms.items[draft->first_atom[predicate] + tuple].status;
}

static void find_mentions(Arena *arena, Splitter *splitter)
{
    const Program *program = splitter->draft->program;
    const PddlTask *task = program->task;
    BitWord *pooled = bits_new(arena, task->objects.count);
    for (size_t p = 0; p < task->pools.count; p++)
        for (size_t i = 0; i < task->pools.items[p].count; i++)
            bits_add(pooled, task->pools.items[p].items[i]);
    for (Index p = 0; p < task->predicates.count; p++) {
        if (task->predicates.items[p].is_derived || task->predicates.items[p].orders_slots)
            continue;
        const GroundRelation *relation = program->predicates[p].relation;
        for (Index t = 0; t < relation_size(relation); t++)
            for (size_t i = 0; i < relation->arity; i++) {
                const Index object = relation_tuple(relation, t)[i];
                if (bits_has(pooled, object) && status_of(splitter->draft, p, t) != ATOM_NEVER)
                    VEC_PUSH(arena, &splitter->mentions[object], (Mention){p, t});
            }
    }
}

/* With equally many mentions, a swap that maps those of `a` to those of `b` also maps back. */
static bool are_interchangeable(const Splitter *splitter, Index a, Index b)
{
    const TaskDraft *draft = splitter->draft;
    if (splitter->mentions[a].count != splitter->mentions[b].count)
        return false;
    for (size_t m = 0; m < splitter->mentions[a].count; m++) {
        const Mention mention = splitter->mentions[a].items[m];
        const GroundRelation *relation = draft->program->predicates[mention.predicate].relation;
        for (size_t i = 0; i < relation->arity; i++) {
            const Index object = relation_tuple(relation, mention.tuple)[i];
            splitter->swapped[i] = object == a ? b : object == b ? a : object;
        }
        if (status_of(draft, mention.predicate, relation_find(relation, splitter->swapped)) !=
            status_of(draft, mention.predicate, mention.tuple))
            return false;
    }
    return true;
}

void draft_encode_pools(Arena *arena, const TaskDraft *draft, GroundTask *task)
{
    const PddlTask *lifted = task->lifted;
    if (lifted->pools.count == 0)
        return;
    Arena *scratch = arena_new(draft->arena);
    Splitter splitter = {draft, ARENA_ARRAY(scratch, Mentions, lifted->objects.count),
                         ARENA_ARRAY(scratch, Index, draft->program->widest_atom)};
    find_mentions(scratch, &splitter);
    VEC(IndexVec) pools = {0};
    for (size_t p = 0; p < lifted->pools.count; p++) {
        const size_t first = pools.count;
        for (size_t i = 0; i < lifted->pools.items[p].count; i++) {
            const Index object = lifted->pools.items[p].items[i];
            size_t home = first;
            while (home < pools.count &&
                   !are_interchangeable(&splitter, pools.items[home].items[0], object))
                home++;
            if (home == pools.count)
                VEC_PUSH(arena, &pools, (IndexVec){0});
            VEC_PUSH(arena, &pools.items[home], object);
        }
    }
    for (size_t p = 0; p < pools.count; p++)
        if (pools.items[p].count > 1)
            pools.items[task->pool_count++] = pools.items[p];
    task->pools = pools.items;
    arena_destroy(scratch);
}
