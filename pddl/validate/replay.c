/* Applies a plan step by step: the types of the arguments, the precondition, the cost, and then the
 * effects, which are all collected in the old state before any is applied, deletes first. */
#include "pddl/print.h"
#include "pddl/validate.h"
#include "pddl/validate/derive.h"

#include <string.h>

/* Prepared when a step first takes it. */
typedef struct {
    const Condition *precondition;
    Conditions effects;
    Index *binding;
} Action;

struct Replay {
    ReplayWorld world;
    Action *actions;
    Interner terms; /* that have a value: a function, then objects */
    VEC(Cost) values;
    IndexVec deleted, added; /* the atoms of one step, end to end */
    Atoms flipped;           /* since the start, in order */
    size_t step_count;
    Cost cost;
};

static void index_values(Replay *replay)
{
    ReplayWorld *world = &replay->world;
    for (size_t i = 0; i < world->task->values.count; i++) {
        const PddlValue *value = &world->task->values.items[i];
        IndexVec *key = &world->pattern;
        key->count = 0;
        VEC_PUSH(world->arena, key, value->term.symbol);
        for (size_t k = 0; k < world->task->functions.items[key->items[0]].parameters.count; k++)
            VEC_PUSH(world->arena, key, value->term.objects[k]);
        if (intern_bytes(world->arena, &replay->terms, key->items, key->count * sizeof(Index))
                .is_new)
            VEC_PUSH(world->arena, &replay->values, value->value);
    }
}

Replay *replay_new(Arena *arena, const PddlTask *task)
{
    Replay *replay = ARENA_NEW(arena, Replay);
    replay->world = (ReplayWorld){arena, task, pddl_objects_by_type(arena, task),
                                  atom_state_new(arena, task), derivations_new(arena, task)};
    replay->actions = ARENA_ARRAY(arena, Action, task->actions.count);
    index_values(replay);
    return replay;
}

static const Action *prepared_action(Replay *replay, Index number)
{
    Arena *arena = replay->world.arena;
    const PddlAction *lifted = &replay->world.task->actions.items[number];
    Action *action = &replay->actions[number];
    if (action->precondition)
        return action;
    action->precondition = condition_new(arena, &lifted->variables, lifted->precondition);
    action->binding = no_indices(arena, lifted->variables.count);
    for (size_t i = 0; i < lifted->effects.count; i++) {
        const PddlEffect *effect = &lifted->effects.items[i];
        VEC_PUSH(arena, &action->effects,
                 condition_new_over(arena, &lifted->variables, &effect->bound, effect->condition));
    }
    return action;
}

static Validation outcome(const Replay *replay, Position position, const char *reason)
{
    return (Validation){!reason, replay->cost, replay->step_count, reason, position};
}

typedef struct {
    Index *objects;
    size_t count;
} Witness;

static bool keep_witness(void *context, const Index *binding)
{
    Witness *witness = context;
    memcpy(witness->objects, binding, witness->count * sizeof *binding);
    return true;
}

static const Condition *first_false_part(ReplayWorld *world, const Condition *all, Index *binding)
{
    const Condition *const *part = all->parts.items;
    while (query_holds(world, *part, binding))
        part++;
    return *part;
}

/* Narrows a false condition to the part, and in a `forall` the objects, that make it false. */
static Validation explain(Replay *replay, const char *role, const Condition *condition,
                          const PddlVariables *variables, const Index *arguments)
{
    ReplayWorld *world = &replay->world;
    Index *binding = ARENA_COPY(world->arena, Index, arguments, variables->count);
    while (condition->kind == CONDITION_ALL && !condition->negated &&
           condition->source->bound.count == 0)
        condition = first_false_part(world, condition, binding);
    const Position position = condition->source->position;
    bool denied = condition->denies_source;
    if (condition->kind == CONDITION_ALL && condition->negated) {
        Witness witness = {no_indices(world->arena, variables->count), variables->count};
        query_search(world, condition, binding, keep_witness, &witness);
        binding = witness.objects;
        condition = VEC_LAST(&condition->parts);
        denied = !condition->denies_source;
    }
    const char *formula =
        pddl_formula_string(world->arena, world->task, condition->source, variables, binding);
    return outcome(replay, position,
                   string_format(world->arena, "%s %s%s%s does not hold", role,
                                 denied ? "(not " : "", formula, denied ? ")" : ""));
}

static const char *check_types(const ReplayWorld *world, const PddlAction *action,
                               const Index *arguments)
{
    for (size_t i = 0; i < action->parameter_count; i++) {
        const PddlVariable *parameter = &action->variables.items[i];
        if (!pddl_is_of_type(world->objects_by_type, arguments[i], parameter->type))
            return string_format(world->arena, "'%s' is not of type %s, as ?%s must be",
                                 world->task->objects.items[arguments[i]].name,
                                 pddl_type_string(world->arena, world->task, parameter->type),
                                 parameter->name);
    }
    return NULL;
}

/* Returns why it cannot, or NULL. */
static const char *add_cost(Replay *replay, const PddlAction *action, const Index *binding)
{
    ReplayWorld *world = &replay->world;
    const bool counts = world->task->minimizes_cost;
    Cost total;
    bool overflows = __builtin_add_overflow(replay->cost, counts ? action->cost : 1, &total);
    for (size_t i = 0; i < action->cost_terms.count && counts; i++) {
        const PddlAtom *term = &action->cost_terms.items[i];
        const Index *key = world_pattern(world, term, binding);
        const Index found =
            intern_find_bytes(&replay->terms, key, (1 + term->terms.count) * sizeof *key);
        if (found == NO_INDEX)
            return string_format(world->arena, "the cost %s has no value",
                                 pddl_call_string(world->arena, world->task,
                                                  world->task->functions.items[key[0]].name,
                                                  key + 1, term->terms.count));
        overflows |= __builtin_add_overflow(total, replay->values.items[found], &total);
    }
    if (overflows)
        return "the plan's cost does not fit in 64 bits";
    replay->cost = total;
    return NULL;
}

typedef struct {
    Replay *replay;
    const PddlEffect *effect;
} Firing;

static bool collect_literals(void *context, const Index *binding)
{
    const Firing *firing = context;
    ReplayWorld *world = &firing->replay->world;
    for (size_t i = 0; i < firing->effect->literals.count; i++) {
        const PddlLiteral *literal = &firing->effect->literals.items[i];
        IndexVec *atoms = literal->deletes ? &firing->replay->deleted : &firing->replay->added;
        const Index *atom = world_pattern(world, &literal->atom, binding);
        for (size_t k = 0; k <= literal->atom.terms.count; k++)
            VEC_PUSH(world->arena, atoms, atom[k]);
    }
    return false;
}

static void set_atoms(Replay *replay, IndexVec *atoms, bool holds)
{
    ReplayWorld *world = &replay->world;
    for (size_t at = 0; at < atoms->count;) {
        const Index *atom = &atoms->items[at];
        const size_t size = pattern_size(world->task, atom);
        if (atom_state_set(world->state, atom, holds)) {
            derivations_forget(world->derivations, atom[0]);
            VEC_PUSH(world->arena, &replay->flipped, arena_copy(world->arena, atom, size, 1));
        }
        at += size / sizeof *atom;
    }
    atoms->count = 0;
}

Validation replay_step(Replay *replay, const PlanStep *step)
{
    ReplayWorld *world = &replay->world;
    const PddlAction *lifted = &world->task->actions.items[step->action];
    const Action *action = prepared_action(replay, step->action);
    for (size_t i = 0; i < lifted->parameter_count; i++)
        action->binding[i] = step->arguments[i];

    const char *fault = check_types(world, lifted, action->binding);
    if (!fault && !query_holds(world, action->precondition, action->binding))
        return explain(replay, "the precondition", action->precondition, &lifted->variables,
                       action->binding);
    if (!fault)
        fault = add_cost(replay, lifted, action->binding);
    if (fault)
        return outcome(replay, lifted->position, fault);

    for (size_t i = 0; i < action->effects.count; i++) {
        Firing firing = {replay, &lifted->effects.items[i]};
        query_search(world, action->effects.items[i], action->binding, collect_literals, &firing);
    }
    set_atoms(replay, &replay->deleted, false);
    set_atoms(replay, &replay->added, true);
    replay->step_count++;
    return outcome(replay, NOWHERE, NULL);
}

Validation replay_check(Replay *replay, const PddlGoal *goal)
{
    Arena *arena = replay->world.arena;
    const Condition *condition = condition_new(arena, &goal->variables, goal->formula);
    Index *binding = no_indices(arena, goal->variables.count);
    if (query_holds(&replay->world, condition, binding))
        return outcome(replay, NOWHERE, NULL);
    return explain(replay, "the goal", condition, &goal->variables, binding);
}

PddlFacts replay_facts(Arena *arena, const Replay *replay)
{
    const AtomState *state = replay->world.state;
    PddlFacts facts = {0};
    for (size_t i = 0; i < state->entries.count; i++) {
        const InternKey *key = &state->atoms.keys.items[i];
        if (!state->entries.items[i].holds)
            continue;
        const Index *atom = arena_copy(arena, key->bytes, key->size, 1);
        VEC_PUSH(arena, &facts, (PddlFact){atom[0], atom + 1});
    }
    return facts;
}

static void rewind_to_start(Replay *replay)
{
    ReplayWorld *world = &replay->world;
    while (replay->flipped.count > 0) {
        const Index *atom = VEC_POP(&replay->flipped);
        atom_state_set(world->state, atom, !atom_state_holds(world->state, atom));
        derivations_forget(world->derivations, atom[0]);
    }
    replay->step_count = 0;
    replay->cost = 0;
}

Validation replay_plan(Replay *replay, const Plan *plan, const PddlGoal *goal)
{
    rewind_to_start(replay);
    Validation result = {.valid = true};
    for (size_t i = 0; i < plan->steps.count && result.valid; i++)
        result = replay_step(replay, &plan->steps.items[i]);
    return result.valid ? replay_check(replay, goal) : result;
}

Validation pddl_validate(Arena *arena, const PddlTask *task, const Plan *plan)
{
    Arena *scratch = arena_new(arena);
    Validation result = replay_plan(replay_new(scratch, task), plan, &task->goal);
    if (result.reason)
        result.reason = string_copy(arena, result.reason);
    arena_destroy(scratch);
    return result;
}

const char *validation_message(Arena *arena, const PddlTask *task, const Plan *plan,
                               const Validation *validation)
{
    const size_t failed = validation->failed_step;
    if (failed == plan->steps.count)
        return string_format(arena, "after the plan's %s, %s",
                             string_counted(arena, failed, "step"), validation->reason);
    return string_format(arena, "step %zu, %s, does not apply: %s", failed + 1,
                         plan_step_string(arena, task, &plan->steps.items[failed]),
                         validation->reason);
}
