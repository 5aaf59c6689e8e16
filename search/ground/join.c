/* Backtracking with forward checking. Whenever a variable is bound, each constraint on it looks up
 * its remaining matches, and the search goes on with the constraint that has the fewest. So the
 * order of the join follows the data, and a dead end shows as early as it can.
 *
 * A join numbers its variables afresh, as slots. Constants get slots too, which
 * are always bound. */
#include "search/ground/join.h"

#include "base/sort.h"

enum { STEP_WORK = 8, LOOKUP_WORK = 4 };

/* The count of matches of a constraint that is met, or that cannot bind anything yet. */
#define NOT_A_SOURCE NO_INDEX

typedef struct {
    Index variable;
    const IndexVec *objects; /* of its type */
    const BitWord *members;
    bool is_wanted;
    IndexVec steps; /* that mention it */
} Slot;

typedef struct {
    TupleList matches;
    uint32_t unbound; /* terms, when `matches` was looked up */
} Progress;

typedef struct {
    GroundRelation *relation;
    bool negated;
    uint32_t arity;
    Index *slots;
    Progress progress;
} Step;

typedef struct {
    Step *step;
    Progress progress;
} Undo;

typedef struct {
    size_t bound, undone;
} Mark;

struct Join {
    Universe *universe;
    VEC(Slot) slots; /* those of variables, ascending */
    VEC(Step) steps;
    IndexVec values; /* for each slot; NO_INDEX while unbound */
    IndexVec wanted; /* slots */
    Index *tuple;    /* room for the widest constraint */

    IndexVec bound; /* slots, in the order of binding */
    VEC(Undo) trail;
    size_t wanted_unbound;
    Index *binding;
    JoinVisit *visit;
    void *context;
    bool ended;
};

const BitWord *universe_members(Universe *universe, Index type)
{
    if (!universe->type_members[type]) {
        BitWord *members = bits_new(universe->arena, universe->object_count);
        for (size_t i = 0; i < universe->objects_by_type[type].count; i++)
            bits_add(members, universe->objects_by_type[type].items[i]);
        universe->type_members[type] = members;
    }
    return universe->type_members[type];
}

static Index slot_of(const Join *join, Index variable)
{
    BISECT(at, join->slots.count, join->slots.items[at].variable < variable);
    const bool found = at < join->slots.count && join->slots.items[at].variable == variable;
    return found ? (Index)at : NO_INDEX;
}

static void add_slots(Join *join, const Constraints *constraints, const PddlVariables *variables,
                      const IndexVec *wanted)
{
    Universe *universe = join->universe;
    IndexVec used = {0};
    VEC_RESERVE(universe->arena, &used, wanted->count + 1);
    VEC_APPEND(universe->arena, &used, wanted);
    for (size_t c = 0; c < constraints->count; c++)
        for (size_t i = 0; i < constraint_arity(&constraints->items[c]); i++)
            if (constraints->items[c].terms[i].is_variable)
                VEC_PUSH(universe->arena, &used, constraints->items[c].terms[i].index);
    used.count = sort_unique_indices(used.items, used.count);
    VEC_RESERVE(universe->arena, &join->slots, used.count);
    for (size_t i = 0; i < used.count; i++) {
        const Index type = variables->items[used.items[i]].type;
        const Slot slot = {used.items[i], &universe->objects_by_type[type],
                           universe_members(universe, type)};
        VEC_PUSH(universe->arena, &join->slots, slot);
        VEC_PUSH(universe->arena, &join->values, NO_INDEX);
    }
    for (size_t i = 0; i < wanted->count; i++) {
        VEC_PUSH(universe->arena, &join->wanted, slot_of(join, wanted->items[i]));
        join->slots.items[VEC_LAST(&join->wanted)].is_wanted = true;
    }
    join->wanted_unbound = wanted->count;
}

static void add_step(Join *join, const Constraint *constraint)
{
    Arena *arena = join->universe->arena;
    const uint32_t arity = constraint_arity(constraint);
    Index *slots = ARENA_ARRAY(arena, Index, arity);
    for (size_t i = 0; i < arity; i++) {
        const PddlTerm term = constraint->terms[i];
        slots[i] = term.is_variable ? slot_of(join, term.index) : (Index)join->values.count;
        if (term.is_variable)
            VEC_PUSH(arena, &join->slots.items[slots[i]].steps, (Index)join->steps.count);
        else
            VEC_PUSH(arena, &join->values, term.index);
    }
    VEC_PUSH(arena, &join->steps, (Step){constraint->relation, constraint->negated, arity, slots});
}

Join *join_new(Universe *universe, const Constraints *constraints, const PddlVariables *variables,
               const IndexVec *wanted)
{
    Join *join = ARENA_NEW(universe->arena, Join);
    join->universe = universe;
    add_slots(join, constraints, variables, wanted);
    VEC_RESERVE(universe->arena, &join->steps, constraints->count);
    VEC_RESERVE(universe->arena, &join->bound, join->slots.count);
    size_t widest = 0;
    for (size_t c = 0; c < constraints->count; c++) {
        add_step(join, &constraints->items[c]);
        if (VEC_LAST(&join->steps).arity > widest)
            widest = VEC_LAST(&join->steps).arity;
    }
    join->tuple = ARENA_ARRAY(universe->arena, Index, widest);
    return join;
}

static bool bind(Join *join, Index slot, Index object)
{
    if (join->values.items[slot] != NO_INDEX)
        return join->values.items[slot] == object;
    if (!bits_has(join->slots.items[slot].members, object))
        return false;
    join->values.items[slot] = object;
    join->bound.items[join->bound.count++] = slot;
    join->wanted_unbound -= join->slots.items[slot].is_wanted;
    return true;
}

static bool bind_tuple(Join *join, const Step *step, const Index *tuple)
{
    for (size_t i = 0; i < step->arity; i++)
        if (!bind(join, step->slots[i], tuple[i]))
            return false;
    return true;
}

static void retreat(Join *join, Mark mark)
{
    while (join->bound.count > mark.bound) {
        const Index slot = VEC_POP(&join->bound);
        join->values.items[slot] = NO_INDEX;
        join->wanted_unbound += join->slots.items[slot].is_wanted;
    }
    while (join->trail.count > mark.undone) {
        const Undo undo = VEC_POP(&join->trail);
        undo.step->progress = undo.progress;
    }
}

static void set_progress(Join *join, Step *step, TupleList matches, uint32_t unbound)
{
    VEC_PUSH(join->universe->arena, &join->trail, (Undo){step, step->progress});
    step->progress = (Progress){matches, unbound};
}

static bool holds(const Step *step, const Index *tuple)
{
    const GroundRelation *relation = step->relation;
    const bool is_true =
        relation ? relation_find(relation, tuple) < relation->visible : tuple[0] == tuple[1];
    return is_true != step->negated;
}

/* Brings the step up to date with the bindings; false if it can no longer be met. An equality with
 * one side bound has one match, which is that object. */
static bool look_ahead(Join *join, Step *step)
{
    if (step->progress.unbound == 0)
        return true;
    Index *tuple = join->tuple;
    Columns columns = 0;
    uint32_t unbound = 0;
    for (size_t i = 0; i < step->arity; i++) {
        tuple[i] = join->values.items[step->slots[i]];
        if (tuple[i] == NO_INDEX)
            unbound++;
        else if (i < RELATION_KEY_COLUMNS)
            columns |= (Columns)1 << i;
    }
    if (unbound == step->progress.unbound)
        return true;
    join->universe->budget->work_done += LOOKUP_WORK;
    if (unbound == 0 && !holds(step, tuple))
        return false;
    TupleList matches = {.count = NOT_A_SOURCE};
    if (unbound > 0 && !step->negated && step->relation)
        matches = relation_match(join->universe->arena, step->relation, columns, tuple);
    else if (unbound == 1 && !step->negated)
        matches = (TupleList){.first = tuple[tuple[0] == NO_INDEX], .count = 1};
    set_progress(join, step, matches, unbound);
    return matches.count > 0;
}

static bool look_ahead_since(Join *join, Mark mark)
{
    for (size_t b = mark.bound; b < join->bound.count; b++) {
        const IndexVec *steps = &join->slots.items[join->bound.items[b]].steps;
        for (size_t s = 0; s < steps->count; s++)
            if (!look_ahead(join, &join->steps.items[steps->items[s]]))
                return false;
    }
    return true;
}

static bool descend(Join *join);

static bool try_matches(Join *join, Step *step)
{
    const TupleList matches = step->progress.matches;
    const bool one_suffices = join->wanted_unbound == 0;
    set_progress(join, step, (TupleList){.count = NOT_A_SOURCE}, 0);
    const Mark mark = {join->bound.count, join->trail.count};
    bool found = false;
    Index match = matches.first;
    for (Index left = matches.count; left > 0 && !join->ended; left--) {
        const Index pair[] = {match, match};
        const Index *tuple = step->relation ? relation_tuple(step->relation, match) : pair;
        found |= bind_tuple(join, step, tuple) && look_ahead_since(join, mark) && descend(join);
        retreat(join, mark);
        if (found && one_suffices)
            break;
        join->ended |= !budget_spend(join->universe->budget, STEP_WORK);
        match = matches.next ? matches.next[match] : match + 1;
    }
    return found;
}

static bool try_type(Join *join)
{
    const Index *slot = join->wanted.items;
    while (join->values.items[*slot] != NO_INDEX)
        slot++;
    const IndexVec *objects = join->slots.items[*slot].objects;
    const Mark mark = {join->bound.count, join->trail.count};
    bool found = false;
    for (size_t i = 0; i < objects->count && !join->ended; i++) {
        found |=
            bind(join, *slot, objects->items[i]) && look_ahead_since(join, mark) && descend(join);
        retreat(join, mark);
        join->ended |= !budget_spend(join->universe->budget, STEP_WORK);
    }
    return found;
}

/* Whether the bindings so far have a solution. */
static bool descend(Join *join)
{
    Step *best = NULL;
    Index fewest = NOT_A_SOURCE;
    for (size_t s = 0; s < join->steps.count && join->bound.count < join->slots.count; s++)
        if (join->steps.items[s].progress.matches.count < fewest) {
            best = &join->steps.items[s];
            fewest = best->progress.matches.count;
        }
    if (best)
        return try_matches(join, best);
    if (join->wanted_unbound > 0)
        return try_type(join);
    for (size_t i = 0; i < join->wanted.count; i++) {
        const Index slot = join->wanted.items[i];
        join->binding[join->slots.items[slot].variable] = join->values.items[slot];
    }
    join->ended |= !join->visit(join->context);
    return true;
}

/* `met` is a step that needs no check, or NULL. */
static void solve(Join *join, const Step *met, Index *binding, JoinVisit *visit, void *context)
{
    join->binding = binding;
    join->visit = visit;
    join->context = context;
    for (size_t s = 0; s < join->steps.count; s++) {
        Step *step = &join->steps.items[s];
        step->progress = (Progress){{.count = NOT_A_SOURCE}, step == met ? 0 : step->arity + 1};
        if (!look_ahead(join, step))
            return;
    }
    descend(join);
}

static bool finish(Join *join)
{
    const bool ended = join->ended;
    join->ended = false;
    retreat(join, (Mark){0});
    return budget_spend(join->universe->budget, STEP_WORK * (join->steps.count + 1)) && !ended;
}

bool join_run(Join *join, const IndexVec *given, Index *binding, JoinVisit *visit, void *context)
{
    bool fits = true;
    for (size_t i = 0; i < given->count && fits; i++) {
        const Index slot = slot_of(join, given->items[i]);
        fits = slot == NO_INDEX || bind(join, slot, binding[given->items[i]]);
    }
    if (fits)
        solve(join, NULL, binding, visit, context);
    return finish(join);
}

bool join_run_from(Join *join, Index constraint, const Index *tuple, Index *binding,
                   JoinVisit *visit, void *context)
{
    const Step *step = &join->steps.items[constraint];
    if (bind_tuple(join, step, tuple))
        solve(join, step, binding, visit, context);
    return finish(join);
}
