/* Backtracking over an agenda of conditions that must all hold. Those whose variables are all bound
 * are checked; of the others, the one that promises the fewest alternatives is used to bind more.
 * So variables take their objects from matching atoms, and run through a type only if nothing else
 * can bind them. */
#include "pddl/validate/query.h"

#include "pddl/validate/derive.h"

#include <string.h>

typedef struct {
    ReplayWorld *world;
    Index *binding;
    QueryVisitor *visit;
    void *context;
} Query;

/* Estimated numbers of alternatives. */
#define WHOLE_TYPE (UINT64_C(1) << 40)
#define CANNOT_BIND (UINT64_C(1) << 60)
enum { PER_DERIVED_ARGUMENT = 8 };

static Index object_of(PddlTerm term, const Index *binding)
{
    return term.is_variable ? binding[term.index] : term.index;
}

const Index *world_pattern(ReplayWorld *world, const PddlAtom *atom, const Index *binding)
{
    world->pattern.count = 0;
    VEC_PUSH(world->arena, &world->pattern, atom->symbol);
    for (size_t i = 0; i < atom->terms.count; i++)
        VEC_PUSH(world->arena, &world->pattern, object_of(atom->terms.items[i], binding));
    return world->pattern.items;
}

static bool is_derived(const ReplayWorld *world, const PddlAtom *atom)
{
    return world->task->predicates.items[atom->symbol].is_derived;
}

static const Atoms *matches_of(ReplayWorld *world, const PddlAtom *atom, const Index *binding)
{
    const Index *pattern = world_pattern(world, atom, binding);
    return is_derived(world, atom) ? derivations_matches(world, pattern)
                                   : atom_state_matches(world->state, pattern);
}

static size_t unbound_count(const Condition *condition, const Index *binding)
{
    size_t count = 0;
    for (size_t i = 0; i < condition->free.count; i++)
        count += binding[condition->free.items[i]] == NO_INDEX;
    return count;
}

static bool holds_unnegated(ReplayWorld *world, const Condition *condition, Index *binding)
{
    switch (condition->kind) {
    case CONDITION_ATOM: {
        const PddlAtom *atom = &condition->source->atom;
        return is_derived(world, atom)
                   ? matches_of(world, atom, binding)->count > 0
                   : atom_state_holds(world->state, world_pattern(world, atom, binding));
    }
    case CONDITION_EQUAL: {
        const PddlTerm *terms = condition->source->atom.terms.items;
        return object_of(terms[0], binding) == object_of(terms[1], binding);
    }
    case CONDITION_TYPED:
        return pddl_is_of_type(world->objects_by_type, binding[condition->free.items[0]],
                               condition->type);
    case CONDITION_ALL: return query_search(world, condition, binding, NULL, NULL);
    case CONDITION_ANY: break;
    }
    for (size_t i = 0; i < condition->parts.count; i++)
        if (query_holds(world, condition->parts.items[i], binding))
            return true;
    return false;
}

bool query_holds(ReplayWorld *world, const Condition *condition, Index *binding)
{
    return holds_unnegated(world, condition, binding) != condition->negated;
}

static uint64_t estimate(const Query *query, const Condition *condition);

static uint64_t estimate_parts(const Query *query, const Condition *whole)
{
    uint64_t least = CANNOT_BIND;
    uint64_t sum = 0;
    for (size_t i = 0; i < whole->parts.count && sum < CANNOT_BIND; i++) {
        const uint64_t part = estimate(query, whole->parts.items[i]);
        least = MIN(part, least);
        sum += whole->kind == CONDITION_ANY ? part : 0;
    }
    return whole->kind == CONDITION_ALL ? least : sum < WHOLE_TYPE ? sum : CANNOT_BIND;
}

static uint64_t estimate(const Query *query, const Condition *condition)
{
    const size_t unbound = unbound_count(condition, query->binding);
    if (unbound == 0 && condition->parts.count == 0)
        return query_holds(query->world, condition, query->binding) ? CANNOT_BIND : 0;
    if (unbound == 0 || condition->negated)
        return CANNOT_BIND;
    if (condition->kind == CONDITION_TYPED)
        return WHOLE_TYPE + query->world->objects_by_type[condition->type].count;
    if (condition->kind == CONDITION_ALL || condition->kind == CONDITION_ANY)
        return estimate_parts(query, condition);
    const PddlAtom *atom = &condition->source->atom;
    if (condition->kind == CONDITION_EQUAL)
        return object_of(atom->terms.items[0], query->binding) !=
                       object_of(atom->terms.items[1], query->binding)
                   ? 1
                   : CANNOT_BIND;
    if (is_derived(query->world, atom))
        return PER_DERIVED_ARGUMENT * unbound * unbound;
    return matches_of(query->world, atom, query->binding)->count;
}

static bool solve(Query *query, size_t first);

static bool solve_with(Query *query, size_t first, Index variable, Index object)
{
    query->binding[variable] = object;
    const bool stopped = solve(query, first);
    query->binding[variable] = NO_INDEX;
    return stopped;
}

static bool solve_with_match(Query *query, size_t first, const PddlAtom *atom, const Index *match)
{
    ReplayWorld *world = query->world;
    const size_t trail_before = world->trail.count;
    bool agrees = true;
    for (size_t i = 0; i < atom->terms.count; i++) {
        const PddlTerm term = atom->terms.items[i];
        if (object_of(term, query->binding) == NO_INDEX) {
            query->binding[term.index] = match[1 + i];
            VEC_PUSH(world->arena, &world->trail, term.index);
        }
        agrees &= object_of(term, query->binding) == match[1 + i];
    }
    const bool stopped = agrees && solve(query, first);
    while (world->trail.count > trail_before)
        query->binding[VEC_POP(&world->trail)] = NO_INDEX;
    return stopped;
}

static bool solve_with_parts(Query *query, size_t first, const Condition *const *parts,
                             size_t count)
{
    Conditions *agenda = &query->world->agenda;
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(query->world->arena, agenda, parts[i]);
    const bool stopped = solve(query, first);
    agenda->count -= count;
    return stopped;
}

/* Tries each alternative that `chosen` offers with the rest of the agenda. */
static bool branch(Query *query, size_t first, const Condition *chosen)
{
    bool stopped = false;
    if (chosen->kind == CONDITION_ALL) {
        stopped = solve_with_parts(query, first, chosen->parts.items, chosen->parts.count);
    } else if (chosen->kind == CONDITION_ANY) {
        for (size_t i = 0; i < chosen->parts.count && !stopped; i++)
            stopped = solve_with_parts(query, first, &chosen->parts.items[i], 1);
    } else if (chosen->kind == CONDITION_TYPED) {
        const IndexVec *objects = &query->world->objects_by_type[chosen->type];
        for (size_t i = 0; i < objects->count && !stopped; i++)
            stopped = solve_with(query, first, chosen->free.items[0], objects->items[i]);
    } else if (chosen->kind == CONDITION_EQUAL) {
        const PddlTerm *terms = chosen->source->atom.terms.items;
        const size_t open = object_of(terms[0], query->binding) == NO_INDEX ? 0 : 1;
        stopped =
            solve_with(query, first, terms[open].index, object_of(terms[1 - open], query->binding));
    } else {
        const Atoms *matches = matches_of(query->world, &chosen->source->atom, query->binding);
        for (size_t i = 0; i < matches->count && !stopped; i++)
            stopped = solve_with_match(query, first, &chosen->source->atom, matches->items[i]);
    }
    return stopped;
}

/* An unbound variable's type is always on the agenda, so something there can bind. */
static const Condition *take_most_promising(Query *query, size_t first)
{
    Conditions *agenda = &query->world->agenda;
    size_t best = first;
    uint64_t fewest = UINT64_MAX;
    for (size_t i = first; i < agenda->count && fewest > 1; i++) {
        const uint64_t alternatives = estimate(query, agenda->items[i]);
        if (alternatives < fewest) {
            best = i;
            fewest = alternatives;
        }
    }
    const Condition *chosen = agenda->items[best];
    agenda->count--;
    memmove(&agenda->items[best], &agenda->items[best + 1], (agenda->count - best) * sizeof chosen);
    return chosen;
}

/* Solves the agenda from `first` on, and leaves it as it was. */
static bool solve(Query *query, size_t first)
{
    ReplayWorld *world = query->world;
    const size_t end = world->agenda.count;
    bool possible = true;
    for (size_t i = first; i < end && possible; i++) {
        const Condition *condition = world->agenda.items[i];
        if (unbound_count(condition, query->binding) > 0)
            VEC_PUSH(world->arena, &world->agenda, condition);
        else
            possible = query_holds(world, condition, query->binding);
    }
    bool stopped = false;
    if (possible && world->agenda.count > end)
        stopped = branch(query, end, take_most_promising(query, end));
    else if (possible)
        stopped = !query->visit || query->visit(query->context, query->binding);
    world->agenda.count = end;
    return stopped;
}

bool query_search(ReplayWorld *world, const Condition *all, Index *binding, QueryVisitor *visit,
                  void *context)
{
    Query query = {world, NULL, visit, context};
    query.binding = binding;
    return solve_with_parts(&query, world->agenda.count, all->parts.items, all->parts.count);
}
