/* A sweep goes first, for as long as it is cheaper than taking the open goals one by one. Each goal
 * without a plan then gets a short search on its relevant part of the task. What is left is mostly
 * unreachable, so a second sweep tries to exhaust the part that matters to those goals, before
 * further passes share out more work among them. The same passes then try to prove the plans
 * optimal. Each plan is also tried on the other goals, since they may hold along it. */
#include "search/algorithm/many.h"

#include "base/tunables.h"
#include "search/algorithm/portfolio.h"
#include "search/algorithm/sweep.h"
#include "search/ground/ground.h"

#include <string.h>

enum {
    NARROWING_PER_SIZE = 5, /* work for a goal, by the size of the task */
    PREPARATION_PER_SIZE = 40,
    LEAST_GROWTH = 3, /* of the work for a goal, from pass to pass */
    MOST_GROWTH = 20,
    FEW_GOALS = 2, /* who asks one question will wait longer for its answer */
    FEW_GOALS_PATIENCE = 8,
    TAME_GROWTH = 150, /* new states for a hundred expanded */
};

typedef struct {
    Arena *arena;
    const GroundTask *task;
    uint64_t size, effort;
    GoalAnswer *answers;
    StateSpace *space;
    StateView *state;
    Matcher *goals;
} Batch;

typedef bool Selection(const GoalAnswer *answer);

static bool is_undecided(const GoalAnswer *answer)
{
    return answer->result.status == PLAN_UNKNOWN;
}

static bool is_worth_insisting(const GoalAnswer *answer)
{
    return is_undecided(answer) && answer->matters_most;
}

static bool is_unproved(const GoalAnswer *answer)
{
    return answer->result.status == PLAN_FOUND && answer_is_open(answer) && !answer->options->fast;
}

static uint64_t first_allowance(const Batch *batch)
{
    return WORK_FIRST_SEARCH + PREPARATION_PER_SIZE * batch->size;
}

/* Runs for the work that the open goals are worth, and on to `patience` while the frontier hardly
 * grows, for then the end may be near. */
static void run_sweep(Sweep *sweep, uint64_t work_a_goal, uint64_t patience, Budget *budget)
{
    for (bool pays = true; pays;) {
        const SearchStatistics before = sweep_statistics(sweep);
        Budget turn = budget_part(budget, WORK_SWEEP_TURN);
        const size_t open_count = sweep_run(sweep, &turn);
        budget_settle(budget, &turn);
        const SearchStatistics after = sweep_statistics(sweep);
        const bool is_tame =
            100 * (after.stored - before.stored) < TAME_GROWTH * (after.expanded - before.expanded);
        pays = open_count > 0 && turn.reached != LIMIT_MEMORY && budget->reached == LIMIT_NONE &&
               (budget->work_done < open_count * work_a_goal ||
                (is_tame && budget->work_done < patience));
    }
}

static void sweep_all(const Batch *batch, Budget *budget)
{
    Arena *scratch = arena_new(batch->arena);
    Sweep *sweep = sweep_new(scratch, batch->space, batch->answers);
    Budget part = budget_part(budget, batch->effort * WORK_FIRST_SWEEP);
    run_sweep(sweep, batch->effort * first_allowance(batch) / 2,
              batch->effort * WORK_SWEEP_PATIENCE, &part);
    for (size_t goal = 0; goal < batch->task->goal_count; goal++)
        batch->answers[goal].result.statistics = sweep_statistics(sweep);
    arena_destroy(scratch);
    budget_settle(budget, &part);
}

static void sweep_undecided(const Batch *batch, Budget *budget)
{
    Arena *scratch = arena_new(batch->arena);
    IndexVec goals = {0};
    VEC(GoalAnswer) answers = {0};
    for (Index goal = 0; goal < batch->task->goal_count; goal++)
        if (is_undecided(&batch->answers[goal])) {
            VEC_PUSH(scratch, &goals, goal);
            VEC_PUSH(scratch, &answers, batch->answers[goal]);
        }
    Budget part = budget_part(budget, batch->effort * WORK_SECOND_SWEEP);
    if (goals.count > 0 && task_fits_search(batch->task, &part)) {
        const GroundTask *task =
            ground_task_relevant(scratch, batch->task, goals.items, goals.count);
        run_sweep(sweep_new(scratch, space_new(scratch, task), answers.items),
                  batch->effort * WORK_SECOND_SWEEP_A_GOAL, part.work_limit, &part);
    }
    for (size_t i = 0; i < goals.count; i++)
        batch->answers[goals.items[i]] = answers.items[i];
    arena_destroy(scratch);
    budget_settle(budget, &part);
}

/* The applicable operator that is this step, or NO_INDEX. */
static Index operator_for(const Batch *batch, const PlanStep *step)
{
    const GroundTask *task = batch->task;
    const size_t size = task->lifted->actions.items[step->action].parameter_count * sizeof(Index);
    const IndexVec *applicable = space_applicable(batch->space, batch->state);
    for (size_t i = 0; i < applicable->count; i++) {
        const Operator *op = &task->operators[applicable->items[i]];
        if (op->action == step->action &&
            (size == 0 || memcmp(op->arguments, step->arguments, size) == 0))
            return applicable->items[i];
    }
    return NO_INDEX;
}

/* Offers each beginning of the plan to the goals that hold after it. */
static void share_plan(const Batch *batch, Arena *scratch, Plan plan, Budget *budget)
{
    StateWord *successor = ARENA_ARRAY(scratch, StateWord, batch->space->word_count);
    IndexVec taken = {0};
    Cost cost = 0;
    state_load(batch->state, batch->space->initial);
    for (Index next; taken.count < plan.steps.count &&
                     (next = operator_for(batch, &plan.steps.items[taken.count])) != NO_INDEX;) {
        VEC_PUSH(scratch, &taken, next);
        cost += batch->task->operators[next].cost;
        space_apply(batch->space, batch->state, next, successor);
        state_load(batch->state, successor);
        const IndexVec *met = matcher_find(batch->goals, batch->state);
        for (size_t i = 0; i < met->count; i++)
            if (cost < answer_upper_bound(&batch->answers[met->items[i]]))
                answer_offer(&batch->answers[met->items[i]], batch->task, &taken);
    }
    budget_spend(budget, state_take_work(batch->state));
}

static void work_on_goal(const Batch *batch, Index goal, uint64_t work, Budget *budget)
{
    GoalAnswer *answer = &batch->answers[goal];
    const Cost known = answer_upper_bound(answer);
    Arena *scratch = arena_new(batch->arena);
    Budget part = budget_part(budget, work);
    if (task_fits_search(batch->task, &part)) {
        const GroundTask *relevant = ground_task_relevant(scratch, batch->task, &goal, 1);
        budget_spend(&part, NARROWING_PER_SIZE * batch->size);
        if (is_undecided(answer))
            portfolio_decide(scratch, relevant, answer, &part);
        else
            portfolio_find_optimal(scratch, relevant, answer, &part);
    }
    if (part.reached == LIMIT_MEMORY)
        answer->result.limit = LIMIT_MEMORY;
    if (answer_upper_bound(answer) < known)
        share_plan(batch, scratch, answer->result.plan, &part);
    arena_destroy(scratch);
    budget_settle(budget, &part);
}

static void run_pass(const Batch *batch, Selection *is_due, uint64_t work, Budget *budget)
{
    for (Index goal = 0; goal < batch->task->goal_count && budget_check(budget); goal++)
        if (is_due(&batch->answers[goal]) && batch->answers[goal].result.limit != LIMIT_MEMORY)
            work_on_goal(batch, goal, work, budget);
}

static void run_first_pass(const Batch *batch, Selection *is_due, uint64_t most, Budget *budget)
{
    Budget part = budget_part(budget, batch->effort * most);
    run_pass(batch, is_due, first_allowance(batch), &part);
    budget_settle(budget, &part);
}

static size_t count_due(const Batch *batch, Selection *is_due)
{
    size_t count = 0;
    for (size_t goal = 0; goal < batch->task->goal_count; goal++)
        count += is_due(&batch->answers[goal]);
    return count;
}

static void run_later_passes(const Batch *batch, Selection *is_due, uint64_t most, Budget *budget)
{
    uint64_t work = first_allowance(batch);
    const uint64_t patience = batch->task->goal_count <= FEW_GOALS ? FEW_GOALS_PATIENCE : 1;
    Budget later = budget_part(budget, batch->effort * patience * most);
    for (size_t count; (count = count_due(batch, is_due)) > 0 && budget_check(&later);) {
        const uint64_t share = (later.work_limit - later.work_done) / count;
        if (share / LEAST_GROWTH < work)
            break;
        work = count == 1 || share / LEAST_GROWTH < MOST_GROWTH * work ? share : MOST_GROWTH * work;
        run_pass(batch, is_due, work, &later);
    }
    budget_settle(budget, &later);
}

void many_solve(Arena *arena, const GroundTask *task, GoalAnswer *answers, Budget *budget)
{
    if (task->goal_count == 0 || !task_fits_search(task, budget))
        return;
    Batch batch = {.arena = arena,
                   .task = task,
                   .size = task_size(task),
                   .effort = planner_effort(answers[0].options),
                   .answers = answers,
                   .space = space_new(arena, task)};
    sweep_all(&batch, budget);
    Signals *conditions = ARENA_ARRAY(arena, Signals, task->goal_count);
    for (size_t goal = 0; goal < task->goal_count; goal++)
        conditions[goal] = task->goals[goal].condition;
    batch.goals = matcher_new(arena, task, conditions, task->goal_count);
    batch.state = space_new_state(arena, batch.space);
    run_first_pass(&batch, is_undecided, WORK_FIRST_PASS, budget);
    sweep_undecided(&batch, budget);
    run_later_passes(&batch, is_undecided, WORK_DECIDING, budget);
    if (task->goal_count > FEW_GOALS)
        run_later_passes(&batch, is_worth_insisting, WORK_INSISTING, budget);
    run_first_pass(&batch, is_unproved, WORK_PROVING, budget);
    run_later_passes(&batch, is_unproved, WORK_PROVING, budget);
}
