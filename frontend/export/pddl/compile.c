#include "frontend/export/pddl/compile.h"

#include "base/sort.h"
#include "frontend/export/pddl/limits.h"
#include "frontend/export/pddl/moves/parameters.h"
#include "frontend/export/pddl/openness.h"
#include "frontend/export/pddl/values.h"

static bool emit_moves(Emitter *emitter, Compiled *compiled, Diagnostics *diag)
{
    System *system = emitter->system;
    for (size_t i = 0; i < system->fluents.count && !emitter->too_large; i++)
        emitter->too_large =
            domains_of_fluent(emitter->domains, system->fluents.items[i])->too_large;
    ActionMeaning *meanings = ARENA_ARRAY(emitter->arena, ActionMeaning, system->moves.count);
    for (size_t i = 0;
         i < system->moves.count && !emitter->too_large && budget_check(emitter->budget); i++) {
        const Move move =
            move_with_best_parameters(system->logic, emitter->domains, &system->moves.items[i]);
        meanings[emitter->task->actions.count] = move.meaning;
        if (move.guard != system->logic->falsity)
            emit_action(emitter, &move);
    }
    compiled->actions = meanings;
    return !limits_were_passed(system, emitter, DIAG_ERROR, diag);
}

static bool emit_goals(Emitter *emitter, const CompileRequest *request, Compiled *compiled,
                       Diagnostics *diag)
{
    PddlGoal *pddl_goals = ARENA_ARRAY(emitter->arena, PddlGoal, 2 * request->goal_count);
    GoalMeaning *meanings = ARENA_ARRAY(emitter->arena, GoalMeaning, 2 * request->goal_count);
    const DiagKind severity = request->goal_count == 1 ? DIAG_ERROR : DIAG_WARNING;
    const Node *never = emitter->logic->falsity;
    size_t count = 0;
    for (Index goal = 0; goal < request->goal_count && budget_check(emitter->budget); goal++) {
        const GoalConditions conditions = system_goal(emitter->system, &request->goals[goal]);
        const size_t before = count;
        if (conditions.before_call != never || conditions.during_call == never) {
            meanings[count] = (GoalMeaning){goal, false};
            pddl_goals[count++] = emit_goal(emitter, conditions.before_call);
        }
        if (conditions.during_call != never) {
            meanings[count] = (GoalMeaning){goal, true};
            pddl_goals[count++] = emit_goal(emitter, conditions.during_call);
        }
        for (size_t i = before; i < count; i++)
            pddl_goals[i].matters_most = request->goals[goal].matters_most;
        if (limits_were_passed(emitter->system, emitter, severity, diag))
            count = before;
    }
    compiled->pddl_goals = pddl_goals;
    compiled->goal_meanings = meanings;
    compiled->goal_count = count;
    return count > 0 || request->goal_count != 1;
}

static void describe_task(Arena *arena, const CompileRequest *request, const Compiled *compiled)
{
    PddlTask *task = compiled->task;
    task->domain_comment = string_format(
        arena,
        "The model %s, compiled by Prestate.\n"
        "A call is one action, whose first parameters are its arguments. Other actions cost 0.\n"
        "Arithmetic is looked up in static tables, which the problem holds.%s",
        compiled->model->name,
        task->pools.count == 0
            ? ""
            : "\nObjects live in slots, and a creation takes the lowest free one. States that "
              "differ only\nin which slots of a class their objects have are equivalent.");
    if (model_is_open(compiled->model))
        task->domain_comment = string_format(
            arena,
            "%s\nA plan acts for the system too: it picks each outcome and each chosen value.%s",
            task->domain_comment,
            model_has_timers(compiled->model) || compiled->model->now != NO_INDEX
                ? "\nDeadlines are left out: a timer may run out at once, and no step falls due in "
                  "a wait."
                : "");
    task->problem_name = "preamble";
    if (compiled->goal_count == 0)
        return;
    const GoalMeaning *meaning = &compiled->goal_meanings[0];
    const char *name = request->goals[meaning->goal].name;
    task->goal = compiled->pddl_goals[0];
    task->problem_comment = string_format(
        arena, "A plan is a preamble for: %s%s", name ? name : "the target",
        meaning->includes_call
            ? "\nIts last call is not part of the preamble, but the one that gets there."
            : "");
}

/* NULL if the budget runs out. */
static System *spell_out(Arena *arena, const Model *model, const bool *guarded, bool tracks_faults,
                         Budget *budget)
{
    System *system = system_new(arena, model);
    system->faults = tracks_faults ? system->logic->falsity : NULL;
    system_add_calls(system, guarded, budget);
    if (!budget_check(budget))
        return NULL;
    system_add_microsteps(system);
    system_add_inputs(system);
    return system;
}

bool calls_may_fault(Arena *arena, const Model *model)
{
    for (size_t i = 0; i < model->fields.count; i++)
        if (field_is_ordered(&model->fields.items[i]))
            return true; /* it cannot be spelt out */
    Arena *scratch = arena_new(arena);
    Budget budget = budget_unlimited(arena_runtime(arena));
    budget.deadline = budget.runtime->budget ? budget.runtime->budget->deadline : budget.deadline;
    System *system = spell_out(scratch, model, NULL, true, &budget);
    const GoalConditions faults = system ? system_faults(system, true) : (GoalConditions){0};
    const bool may = !system || faults.before_call != system->logic->falsity ||
                     faults.during_call != system->logic->falsity || system->too_large ||
                     system->unsupported.words;
    arena_destroy(scratch);
    return may;
}

static bool asks_for_fault(const CompileRequest *request)
{
    for (size_t i = 0; i < request->goal_count; i++)
        if (request->goals[i].kind == GOAL_FAULT)
            return true;
    return false;
}

const Compiled *compile_model(Arena *arena, const Model *model, const CompileRequest *request,
                              Budget *budget, Diagnostics *diag)
{
    if (!limits_allow_calls(model, diag))
        return NULL;
    System *system = spell_out(arena, model, request->guarded, asks_for_fault(request), budget);
    if (!system || !usage_is_absent(system->unsupported, "the PDDL export", diag) ||
        limits_were_passed(system, NULL, DIAG_ERROR, diag))
        return NULL;

    Computer *computer = computer_new(system->logic);
    Domains *domains = find_values(system, computer, request, budget);
    Emitter *emitter = emitter_new(arena, system, domains, computer, budget);
    Compiled *compiled = ARENA_NEW(arena, Compiled);
    *compiled = (Compiled){model, emitter->task, .emitter = emitter};
    emitter->task->init = compiled_state(arena, compiled, request->start);
    if (!emit_moves(emitter, compiled, diag) || !emit_goals(emitter, request, compiled, diag) ||
        !budget_check(budget))
        return NULL;
    describe_task(arena, request, compiled);
    return compiled;
}

Calls compiled_calls(Arena *arena, const Compiled *compiled, const Plan *plan)
{
    Calls calls = {0};
    IndexVec inputs = {0};
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        const ActionMeaning *meaning = &compiled->actions[step->action];
        if (meaning->role == ACTION_INPUT)
            VEC_PUSH(arena, &inputs, meaning->subject);
        if (meaning->role != ACTION_CALL)
            continue;
        const size_t count = compiled->model->operations.items[meaning->subject].params.count;
        Value *arguments = ARENA_ARRAY(arena, Value, count);
        for (size_t k = 0; k < count; k++)
            arguments[k] = compiled->emitter->values.items[step->arguments[k]];
        sort_unique_indices(inputs.items, inputs.count);
        VEC_PUSH(arena, &calls, (Call){meaning->subject, arguments, inputs});
        inputs = (IndexVec){0};
    }
    return calls;
}

PddlFacts compiled_state(Arena *arena, const Compiled *compiled, State state)
{
    const Settings settings = system_settings(arena, compiled->emitter->system, state);
    return emit_settings(compiled->emitter, arena, &settings);
}
