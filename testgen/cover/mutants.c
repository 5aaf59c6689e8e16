/* The criterion of model mutants: a target for each mutation in each case, transition and state.
 * Its goals say where the mutation changes something; what it takes to see that is found later. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"
#include "testgen/cover/guard.h"
#include "testgen/cover/mutant.h"
#include "testgen/cover/mutations.h"

enum { MOST_CONFUSIONS = 3000 };

static bool has_room(Targets *all)
{
    return targets_have_room(all) &&
           (!all->is_opportunistic || all->list.count - all->first_of_criterion < MOST_CONFUSIONS);
}

static void add_mutant(Targets *all, const char *title, const Mutation *mutation, Goals goals,
                       Mutant mutant)
{
    if (mutation->is_confusion == all->is_opportunistic && has_room(all))
        target_add(all, mutation->position, goals, "%s mutated: %s", title, mutation->words)
            ->mutant = ARENA_COPY(all->arena, Mutant, &mutant, 1);
}

/* The changed clause faults, or no longer keeps a later one from faulting. */
static Goals goals_of_lost_guard(const Targets *all, const Guard *guard, size_t clause,
                                 const Expr *changed)
{
    const Expr *faults = condition_faults_at(all->model, &guard->match, clause, changed);
    const Expr *where = expr_and(all->store, guard->consulted, faults);
    if (guard->operation == NO_INDEX)
        return goals_of(all->arena, goal_new(GOAL_STATE, NULL, NO_INDEX, where));
    Goals goals = goals_of_refusal(all, guard->operation, where);
    Goal enabled = goal_new(GOAL_ENABLED, NULL, guard->operation, where);
    enabled.least_case = guard->passed.taken == NO_INDEX ? 0 : guard->passed.taken;
    enabled.core = faults;
    VEC_PUSH(all->arena, &goals, enabled);
    return goals;
}

/* The guard passes although the changed clause does not hold, or the other way round. */
static Goals goals_of_changed_clause(const Targets *all, const Guard *guard, size_t clause,
                                     const Expr *changed)
{
    const Expr *original = guard->match.clauses.items[clause].condition;
    Goals goals = guard_passes(all, guard, expr_not(all->store, changed));
    const Goals failing = guard_fails(
        all, guard, clause, expr_and(all->store, expr_not(all->store, original), changed));
    VEC_APPEND(all->arena, &goals, &failing);
    const Goals faulting = goals_of_lost_guard(all, guard, clause, changed);
    VEC_APPEND(all->arena, &goals, &faulting);
    return goals;
}

static Case *add_case_mutant(Targets *all, const Guard *guard, const Mutation *mutation,
                             Goals goals)
{
    const Operation *operation = &all->model->operations.items[guard->operation];
    const Index taken = guard->passed.taken;
    Case *changed = ARENA_COPY(all->arena, Case, &operation->cases.items[taken], 1);
    add_mutant(all, guard->title, mutation, goals,
               (Mutant){changed, .index = taken, .original = &operation->cases.items[taken],
                        .operation = guard->operation, .fired = NO_INDEX});
    return changed;
}

static Case *add_effect_mutant(Targets *all, const Guard *guard, const Mutation *mutation)
{
    return add_case_mutant(all, guard, mutation, guard_passes(all, guard, mutation->matters));
}

static void mutate_case(Targets *all, Index operation, Index taken)
{
    const Case *body = &all->model->operations.items[operation].cases.items[taken];
    const Guard guard = guard_of_case(all, operation, taken);
    for (size_t i = 0; i < guard.match.clauses.count; i++) {
        const Mutations mutations = mutations_in_expr(all, guard.match.clauses.items[i].condition);
        for (const MutatedPart *it = mutations.items; it != mutations.items + mutations.count; it++)
            add_case_mutant(all, &guard, &it->mutation,
                            goals_of_changed_clause(all, &guard, i, it->expr))
                ->rule = rule_with_clause(all->arena, body->rule, i, it->expr);
    }
    const Mutations rules = mutations_in_effects(all, &body->rule);
    for (size_t i = 0; i < rules.count; i++)
        add_effect_mutant(all, &guard, &rules.items[i].mutation)->rule = rules.items[i].rule;
    Mutations ensures = mutations_in_assignments(all, body->ensures);
    if (all->model->operations.items[operation].transitions.count == 0) {
        const Mutations strays = mutations_of_stray_assignments(all, body->ensures, body->position);
        VEC_APPEND(all->arena, &ensures, &strays);
    }
    for (size_t i = 0; i < ensures.count; i++)
        add_effect_mutant(all, &guard, &ensures.items[i].mutation)->ensures =
            ensures.items[i].assignments;
    const Mutations returns = mutations_in_results(all, body->returns);
    for (size_t i = 0; i < returns.count; i++)
        add_effect_mutant(all, &guard, &returns.items[i].mutation)->returns =
            returns.items[i].results;
}

/* A system that does some of the work before it looks at the guard. */
static void mutate_refusal(Targets *all, Index operation)
{
    const Operation *called = &all->model->operations.items[operation];
    const char *title = string_format(all->arena, "refusing %s", called->name);
    const Mutations strays =
        mutations_of_stray_assignments(all, (Assignments){0}, called->position);
    for (size_t i = 0; i < strays.count; i++)
        add_mutant(all, title, &strays.items[i].mutation, goals_of_refusal(all, operation, NULL),
                   (Mutant){.on_refusal = &strays.items[i].assignments.items[0],
                            .operation = operation,
                            .fired = NO_INDEX});
}

static Transition *add_transition_mutant(Targets *all, Index index, const Mutation *mutation,
                                         Goals goals, Index fired)
{
    Transition *changed =
        ARENA_COPY(all->arena, Transition, &all->model->transitions.items[index], 1);
    add_mutant(all, changed->name, mutation, goals,
               (Mutant){.transition = changed,
                        .index = index,
                        .operation = goal_of_transition(all, index).operation,
                        .fired = fired});
    return changed;
}

/* Somewhere in a run to completion: no condition on the state before the call says where. */
static Goals goals_of_being_in(const Targets *all, Index state)
{
    Goal entered = goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL);
    entered.entered = state;
    Goals goals = goals_of(all->arena, entered);
    VEC_PUSH(all->arena, &goals,
             goal_new(GOAL_STATE, NULL, NO_INDEX, expr_active(all->model, state)));
    return goals;
}

static void mutate_guard(Targets *all, Index index)
{
    const Transition *transition = &all->model->transitions.items[index];
    const bool is_seen = goal_of_transition(all, index).operation != NO_INDEX;
    const Guard guard = is_seen ? guard_of_transition(all, index) : (Guard){0};
    const Mutations mutations = mutations_in_expr(all, transition->when);
    for (size_t i = 0; i < mutations.count; i++) {
        const MutatedPart *mutated = &mutations.items[i];
        const Goals goals = is_seen ? goals_of_changed_clause(all, &guard, 0, mutated->expr)
                                    : goals_of_being_in(all, transition->sources.items[0]);
        add_transition_mutant(all, index, &mutated->mutation, goals, NO_INDEX)->when =
            mutated->expr;
    }
}

/* Its source, unless it leads there anyway; else a neighbour that the system calls otherwise. */
static Index wrong_target(const Model *model, const Transition *transition)
{
    const MachineState *target = &model->states.items[transition->targets.items[0]];
    const MachineState *source = &model->states.items[transition->sources.items[0]];
    if (source->kind == STATE_SIMPLE && transition->event != NO_INDEX &&
        !string_equal(source->label, target->label))
        return transition->sources.items[0];
    const MachineState *parent = &model->states.items[target->parent];
    for (size_t i = 0; i < parent->children.count && parent->kind != STATE_PARALLEL; i++) {
        const MachineState *other = &model->states.items[parent->children.items[i]];
        if (other->kind == STATE_SIMPLE && other != source &&
            !string_equal(other->label, target->label))
            return parent->children.items[i];
    }
    return NO_INDEX;
}

/* A system may remember where it should start afresh, and the other way round. */
static Index target_with_other_memory(const Model *model, Index target)
{
    const MachineState *state = &model->states.items[target];
    if (state_is_history(state))
        return state->parent;
    const IndexVec *near =
        state->children.count > 0 ? &state->children : &model->states.items[state->parent].children;
    for (size_t i = 0; i < near->count; i++)
        if (state_is_history(&model->states.items[near->items[i]]))
            return near->items[i];
    return NO_INDEX;
}

static void mutate_target(Targets *all, Index index, Index other)
{
    const Model *model = all->model;
    if (other == NO_INDEX)
        return;
    const Mutation mutation = {
        string_format(all->arena, "it leads to %s", model->states.items[other].name),
        model->transitions.items[index].position};
    Transition *changed = add_transition_mutant(
        all, index, &mutation, goals_of(all->arena, goal_of_transition(all, index)), index);
    VEC_DETACH(all->arena, &changed->targets);
    changed->targets.items[0] = other;
    changed->scope = transition_scope(model, changed, false);
}

/* Whether an effect reads the very state that the call was made in. */
static bool effects_come_first(const Model *model)
{
    for (size_t i = 0; i < model->states.count; i++)
        if (model->states.items[i].exit.count > 0 || model->states.items[i].kind == STATE_PARALLEL)
            return false;
    return true;
}

static void add_stray_effects(Targets *all, Index index)
{
    const Transition *transition = &all->model->transitions.items[index];
    const Mutations strays =
        mutations_of_stray_assignments(all, (Assignments){0}, transition->position);
    for (size_t i = 0; i < strays.count; i++) {
        Transition *changed =
            add_transition_mutant(all, index, &strays.items[i].mutation,
                                  goals_of(all->arena, goal_of_transition(all, index)), index);
        VEC_DETACH(all->arena, &changed->effect);
        VEC_PUSH(all->arena, &changed->effect,
                 (Statement){STATEMENT_ASSIGN, transition->position, strays.items[i].assignments});
    }
}

static void mutate_transition(Targets *all, Index index, bool comes_first)
{
    const Transition *transition = &all->model->transitions.items[index];
    const Goal fires = goal_of_transition(all, index);
    const bool is_seen = fires.operation != NO_INDEX;
    if (transition->when)
        mutate_guard(all, index);
    if (transition->targets.count == 1 && transition->sources.count == 1) {
        mutate_target(all, index, wrong_target(all->model, transition));
        mutate_target(all, index,
                      target_with_other_memory(all->model, transition->targets.items[0]));
    }
    add_stray_effects(all, index);
    const Mutations effects = mutations_in_block(all, transition->effect);
    for (size_t i = 0; i < effects.count; i++) {
        const Mutation *mutation = &effects.items[i].mutation;
        Goals goals =
            is_seen ? goals_of(all->arena, goal_with(fires, mutation->matters)) : (Goals){0};
        if (!is_seen || !comes_first)
            VEC_PUSH(all->arena, &goals, fires);
        add_transition_mutant(all, index, mutation, goals, index)->effect = effects.items[i].block;
    }
    const Mutations returns = mutations_in_results(all, transition->returns);
    for (size_t i = 0; i < returns.count; i++) {
        const Mutation *mutation = &returns.items[i].mutation;
        const Goals goals =
            goals_of(all->arena, goal_with(fires, is_seen ? mutation->matters : NULL));
        add_transition_mutant(all, index, mutation, goals, index)->returns =
            returns.items[i].results;
    }
}

static MachineState *add_state_mutant(Targets *all, Index index, const char *part,
                                      const Mutation *mutation)
{
    MachineState *changed =
        ARENA_COPY(all->arena, MachineState, &all->model->states.items[index], 1);
    const Index anchor = state_is_history(changed) ? changed->parent : index;
    add_mutant(
        all, string_format(all->arena, "%s of %s", part, changed->name), mutation,
        goals_of_being_in(all, anchor),
        (Mutant){.state = changed, .index = index, .operation = NO_INDEX, .fired = NO_INDEX});
    return changed;
}

static void mutate_state(Targets *all, Index index)
{
    const MachineState *state = &all->model->states.items[index];
    const Mutations entries = mutations_in_block(all, state->entry);
    for (size_t i = 0; i < entries.count; i++)
        add_state_mutant(all, index, "entry", &entries.items[i].mutation)->entry =
            entries.items[i].block;
    const Mutations exits = mutations_in_block(all, state->exit);
    for (size_t i = 0; i < exits.count; i++)
        add_state_mutant(all, index, "exit", &exits.items[i].mutation)->exit = exits.items[i].block;
    if (state->kind == STATE_DEEP_HISTORY) {
        const Mutation mutation = {"it is shallow", state->position};
        add_state_mutant(all, index, "history", &mutation)->kind = STATE_SHALLOW_HISTORY;
    }
}

void cover_mutants(Targets *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->operations.count && has_room(all); i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        for (Index taken = 0; taken < operation->cases.count && has_room(all); taken++)
            mutate_case(all, i, taken);
        mutate_refusal(all, i);
    }
    const bool comes_first = effects_come_first(model);
    for (Index i = 0; i < model->transitions.count && has_room(all); i++)
        mutate_transition(all, i, comes_first);
    for (Index i = 0; i < model->states.count; i++)
        mutate_state(all, i);
}
