/* The compiled task allows a little more than the model: ambiguous calls, and a last call that
 * leaves the bounds only while it runs to completion. So what it proves unreachable is unreachable,
 * and a plan of it that replays is as short as the planner says. The rare plan that does not replay
 * is made up for by the interpreter's own search, and failing that, by a task that is guarded
 * against ambiguity. */
#include "testgen/reach/preamble.h"

#include "base/tunables.h"
#include "frontend/export/pddl/compile.h"
#include "frontend/export/pddl/survey.h"
#include "frontend/semantics/describe.h"

enum { WORK_PER_GOAL_TRIED = 200 };

typedef struct {
    Planner planner;
    PlannerOptions options;
} BuiltinPlanner;

static PlanResult *solve_builtin(Planner *self, Arena *arena, const PddlTask *task,
                                 const PddlGoal *goals, size_t goal_count, Budget *budget,
                                 Diagnostics *diag)
{
    const PlannerOptions *options = &((BuiltinPlanner *)self)->options;
    if (!planner_check_options(options, diag))
        return NULL;
    return planner_solve_many(arena, task, goals, goal_count, options, budget);
}

Planner *planner_builtin(Arena *arena, const PlannerOptions *options)
{
    const BuiltinPlanner builtin = {{solve_builtin}, *options};
    return &ARENA_COPY(arena, BuiltinPlanner, &builtin, 1)->planner;
}

typedef struct {
    Arena *arena;
    const Model *model;
    State start;
    const Goal *goals;
    Preamble *preambles;
    Interpreter *interp;
    Planner *planner;
    Budget *budget;
    Diagnostics *diag;
    bool *is_ambiguous; /* for each operation: seen to be */
} Finder;

typedef enum { REPLAY_DONE, REPLAY_STUCK, REPLAY_FAILED } Replayed;

static Replayed replay_call(Finder *finder, const Calls *calls, size_t at, Preamble *preamble)
{
    const Call *call = &calls->items[at];
    const Outcome outcome = interp_call(finder->interp, finder->arena, preamble->state, call);
    if (outcome.kind == OUTCOME_TAKEN) {
        VEC_PUSH(finder->arena, &preamble->steps, (Step){*call, outcome});
        preamble->state = outcome.state;
        preamble->cost += outcome.cost;
        return REPLAY_DONE;
    }
    if (outcome.kind == OUTCOME_AMBIGUOUS) {
        finder->is_ambiguous[call->operation] = true;
        return REPLAY_STUCK;
    }
    if (outcome.kind == OUTCOME_FAULT)
        report_fault(finder->arena, finder->model, &(Calls){calls->items, at, 0}, call, outcome.why,
                     finder->diag);
    else
        diag_failure(finder->diag,
                     "self-check failed: step %zu of a plan, %s, does not replay on the model: %s",
                     at + 1, describe_call(finder->arena, finder->model, call),
                     describe_outcome(finder->arena, finder->model, &outcome));
    return REPLAY_FAILED;
}

static Replayed replay(Finder *finder, const Goal *goal, const Calls *calls, Preamble *preamble)
{
    *preamble =
        (Preamble){PREAMBLE_FOUND, .state = finder->start, .has_call = goal->kind != GOAL_STATE};
    for (size_t i = 0; i < calls->count; i++) {
        const Replayed replayed = replay_call(finder, calls, i, preamble);
        if (replayed != REPLAY_DONE)
            return replayed;
    }
    if (interp_meets(finder->interp, finder->arena, preamble->state, goal, &preamble->call))
        return REPLAY_DONE;
    if (goal->kind == GOAL_ENABLED && goal->operation != NO_INDEX)
        finder->is_ambiguous[goal->operation] =
            true; /* or it leaves the bounds; a guard does no harm */
    return REPLAY_STUCK;
}

static bool calls_cost_alike(const Model *model)
{
    const Case *first = NULL;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; !operation->is_internal && k < operation->cases.count; k++) {
            first = first ? first : &operation->cases.items[k];
            if (operation->cases.items[k].cost != first->cost)
                return false;
        }
    }
    return true;
}

/* What the goals of one goal have shown so far. */
typedef struct {
    Preamble best;
    bool has_goal;
    bool has_doubt; /* a goal was left undecided, or its plan not proved cheapest */
    bool is_stuck;
} Verdict;

static bool judge_plan(Finder *finder, const Compiled *compiled, const Goal *goal,
                       bool includes_call, const PlanResult *result, Verdict *verdict)
{
    Calls calls = compiled_calls(finder->arena, compiled, &result->plan);
    calls.count -= includes_call && calls.count > 0;
    Preamble preamble;
    const Replayed replayed = replay(finder, goal, &calls, &preamble);
    verdict->is_stuck |= replayed == REPLAY_STUCK;
    verdict->has_doubt |= !result->optimal || (includes_call && !calls_cost_alike(finder->model));
    if (replayed == REPLAY_DONE &&
        (verdict->best.status != PREAMBLE_FOUND || preamble.cost < verdict->best.cost))
        verdict->best = preamble;
    return replayed != REPLAY_FAILED;
}

static bool judge(Finder *finder, const Compiled *compiled, const Goal *goal, bool includes_call,
                  const PlanResult *result, Verdict *verdict)
{
    bool ok = true;
    verdict->has_goal = true;
    switch (result->status) {
    case PLAN_FOUND: ok = judge_plan(finder, compiled, goal, includes_call, result, verdict); break;
    case PLAN_UNSOLVABLE: break;
    case PLAN_UNKNOWN:
        verdict->has_doubt = true;
        verdict->best.limit = result->limit;
        break;
    case PLAN_UNSUPPORTED: diag_error(finder->diag, NOWHERE, "%s", result->message); return false;
    case PLAN_BROKEN: diag_failure(finder->diag, "%s", result->message); return false;
    }
    verdict->best.statistics = result->statistics;
    return ok;
}

static bool judge_all(Finder *finder, const Compiled *compiled, const Goal *goals,
                      const PlanResult *results, Verdict *verdicts)
{
    for (size_t i = 0; i < compiled->goal_count; i++) {
        const GoalMeaning *meaning = &compiled->goal_meanings[i];
        if (!judge(finder, compiled, &goals[meaning->goal], meaning->includes_call, &results[i],
                   &verdicts[meaning->goal]))
            return false;
    }
    return true;
}

/* A verdict for each of the chosen goals; NULL after reporting a failure. */
static const Verdict *plan_for(Finder *finder, const IndexVec *chosen, const bool *guarded)
{
    Arena *scratch = arena_new(finder->arena);
    Goal *goals = ARENA_ARRAY(scratch, Goal, chosen->count);
    for (size_t i = 0; i < chosen->count; i++)
        goals[i] = finder->goals[chosen->items[i]];
    const size_t errors = finder->diag->error_count;
    const Compiled *compiled = compile_model(
        scratch, finder->model, &(CompileRequest){finder->start, goals, chosen->count, guarded},
        finder->budget, finder->diag);
    Verdict *verdicts = ARENA_ARRAY(finder->arena, Verdict, chosen->count);
    bool ok = finder->diag->error_count == errors;
    if (compiled && compiled->goal_count > 0) {
        const PlanResult *results =
            finder->planner->solve(finder->planner, scratch, compiled->task, compiled->pddl_goals,
                                   compiled->goal_count, finder->budget, finder->diag);
        ok = results && judge_all(finder, compiled, goals, results, verdicts);
    }
    arena_destroy(scratch);
    return ok ? verdicts : NULL;
}

/* Leaves in `open` the goals whose plans did not replay. */
static bool plan_freely(Finder *finder, IndexVec *open)
{
    const Verdict *verdicts = plan_for(finder, open, NULL);
    size_t stuck = 0;
    for (size_t i = 0; verdicts && i < open->count; i++) {
        const Verdict *verdict = &verdicts[i];
        Preamble *preamble = &finder->preambles[open->items[i]];
        const bool is_certain = verdict->has_goal && !verdict->has_doubt && !verdict->is_stuck;
        *preamble = verdict->best;
        preamble->shortest =
            preamble->status == PREAMBLE_FOUND && (is_certain || preamble->cost == 0);
        if (is_certain && preamble->status != PREAMBLE_FOUND)
            preamble->status = PREAMBLE_UNREACHABLE;
        if (verdict->is_stuck)
            open->items[stuck++] = open->items[i];
    }
    open->count = stuck;
    return verdicts != NULL;
}

static bool settle_at(Finder *finder, Explorer *explorer, const Visit *visit, IndexVec *open)
{
    Arena *scratch = arena_new(finder->arena);
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < open->count; i++) {
        const Goal *goal = &finder->goals[open->items[i]];
        Preamble *preamble = &finder->preambles[open->items[i]];
        if (!ok || !interp_meets(finder->interp, scratch, visit->state, goal, &(Step){0})) {
            open->items[kept++] = open->items[i];
            continue;
        }
        const Calls calls = explorer_path(explorer, finder->arena, visit->id);
        ok = replay(finder, goal, &calls, preamble) != REPLAY_FAILED;
        preamble->shortest = true;
    }
    open->count = kept;
    arena_destroy(scratch);
    return ok;
}

/* Leaves in `open` the goals that it could not decide. */
static bool search_by_interpreter(Finder *finder, IndexVec *open)
{
    Arena *scratch = arena_new(finder->arena);
    Explorer *explorer = explorer_new(scratch, finder->model, finder->start);
    Budget part = budget_part(finder->budget, WORK_INTERPRETER_SEARCH);
    bool ok = true;
    for (Visit visit; ok && open->count > 0 && explorer_next(explorer, &part, &visit);) {
        ok = settle_at(finder, explorer, &visit, open);
        budget_spend(&part, open->count * WORK_PER_GOAL_TRIED);
    }
    budget_settle(finder->budget, &part);
    while (open->count > 0 && explorer_is_complete(explorer))
        finder->preambles[VEC_POP(open)] = (Preamble){PREAMBLE_UNREACHABLE};
    arena_destroy(scratch);
    return ok;
}

static size_t count_ambiguous(const Finder *finder)
{
    size_t count = 0;
    for (size_t i = 0; i < finder->model->operations.count; i++)
        count += finder->is_ambiguous[i];
    return count;
}

/* A guard may refuse too much, so this proves nothing. Each round may find more operations to
 * guard. */
static bool plan_guarded(Finder *finder, const IndexVec *open)
{
    for (size_t guarded = 0; guarded < count_ambiguous(finder);) {
        guarded = count_ambiguous(finder);
        const Verdict *verdicts = plan_for(finder, open, finder->is_ambiguous);
        if (!verdicts)
            return false;
        for (size_t i = 0; i < open->count; i++)
            if (verdicts[i].best.status == PREAMBLE_FOUND &&
                finder->preambles[open->items[i]].status != PREAMBLE_FOUND)
                finder->preambles[open->items[i]] = verdicts[i].best;
    }
    return true;
}

Preamble *preambles_find(Arena *arena, const Model *model, State start, const Goal *goals,
                         size_t goal_count, Planner *planner, Budget *budget, Diagnostics *diag)
{
    Survey survey;
    Budget glance = budget_part(budget, WORK_SURVEY);
    if (!survey_model(arena, model, start, &glance, &survey, diag))
        return NULL;
    budget_settle(budget, &glance);

    Finder finder = {arena,
                     model,
                     start,
                     goals,
                     ARENA_ARRAY(arena, Preamble, goal_count),
                     interp_new(arena, model),
                     planner,
                     budget,
                     diag,
                     survey.is_ambiguous};
    IndexVec open = {0};
    for (Index i = 0; i < goal_count; i++)
        VEC_PUSH(arena, &open, i);
    const bool ok = (open.count == 0 || plan_freely(&finder, &open)) &&
                    (open.count == 0 || search_by_interpreter(&finder, &open)) &&
                    (open.count == 0 || plan_guarded(&finder, &open));
    for (size_t i = 0; i < goal_count; i++)
        if (finder.preambles[i].status == PREAMBLE_UNKNOWN &&
            finder.preambles[i].limit == LIMIT_NONE)
            finder.preambles[i].limit =
                budget->reached == LIMIT_NONE ? LIMIT_WORK : budget->reached;
    return ok ? finder.preambles : NULL;
}
