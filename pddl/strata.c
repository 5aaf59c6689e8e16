/* Strata are the strongly connected components of "a rule of this predicate reads that one". */
#include "pddl/strata.h"

#include "base/components.h"

typedef struct {
    const PddlFormula *atom;
    bool negated;
} Use;

typedef VEC(Use) Uses;

typedef struct {
    Arena *arena;
    Uses *uses; /* for each predicate */
    Index *stratum;
    size_t count;
} Graph;

static void add_uses(Arena *arena, Uses *uses, const PddlFormula *formula, bool negated)
{
    if (formula->kind == PDDL_ATOM)
        VEC_PUSH(arena, uses, (Use){formula, negated});
    for (size_t i = 0; i < formula->parts.count; i++) {
        const bool flips = formula->kind == PDDL_NOT || (formula->kind == PDDL_IMPLY && i == 0);
        add_uses(arena, uses, formula->parts.items[i], negated != flips);
    }
}

static Index used_predicate(void *context, Index predicate, Index use)
{
    const Uses *uses = &((Graph *)context)->uses[predicate];
    return use < uses->count ? uses->items[use].atom->atom.symbol : NO_INDEX;
}

static void add_stratum(void *context, const Index *predicates, size_t count)
{
    Graph *graph = context;
    for (size_t i = 0; i < count; i++)
        graph->stratum[predicates[i]] = (Index)graph->count;
    graph->count++;
}

static size_t longest_chain(Arena *arena, const IndexVec *readers, size_t count)
{
    size_t *depths = ARENA_ARRAY(arena, size_t, count);
    size_t longest = 0;
    for (size_t stratum = count; stratum-- > 0;) {
        for (size_t i = 0; i < readers[stratum].count; i++)
            if (depths[readers[stratum].items[i]] >= depths[stratum])
                depths[stratum] = depths[readers[stratum].items[i]] + 1;
        longest = MAX(longest, depths[stratum]);
    }
    return longest;
}

PddlStrata pddl_strata(Arena *arena, const PddlTask *task)
{
    const size_t count = task->predicates.count;
    Graph graph = {arena_new(arena), .stratum = ARENA_ARRAY(arena, Index, count)};
    graph.uses = ARENA_ARRAY(graph.arena, Uses, count);
    for (size_t i = 0; i < task->axioms.count; i++)
        add_uses(graph.arena, &graph.uses[task->axioms.items[i].predicate],
                 task->axioms.items[i].body, false);
    Components components = {graph.arena, used_predicate, add_stratum, &graph,
                             ARENA_ARRAY(graph.arena, Index, count)};
    for (Index predicate = 0; predicate < count; predicate++)
        components_find(&components, predicate);

    IndexVec *readers = ARENA_ARRAY(arena, IndexVec, graph.count);
    PddlStrata strata = {graph.stratum, graph.count, readers};
    for (Index predicate = 0; predicate < count; predicate++) {
        for (size_t i = 0; i < graph.uses[predicate].count; i++) {
            const Use use = graph.uses[predicate].items[i];
            const Index used = graph.stratum[use.atom->atom.symbol];
            if (used != graph.stratum[predicate])
                VEC_PUSH(arena, &readers[used], graph.stratum[predicate]);
            else if (use.negated && !strata.negated_in_cycle)
                strata.negated_in_cycle = use.atom;
        }
    }
    strata.depth = longest_chain(graph.arena, readers, graph.count);
    arena_destroy(graph.arena);
    return strata;
}
