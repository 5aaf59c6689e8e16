#include "testgen/conform/pursuit.h"

#include "base/tunables.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/explore.h"
#include "testgen/conform/situations.h"
#include "testgen/conform/witness.h"
#include "testgen/suite/regressions.h"
#include "testgen/walk/roam.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE = 1000,   /* milliseconds; also for a step that need never come */
    LAST_OUTPUTS = 16, /* that are waited for at the end */
    SLACKS_BEFORE = 4, /* "just before" and "just after" a deadline on a real clock */
    SLACKS_AFTER = 2,
    THOROUGH_ATTEMPTS = 4, /* the later ones give up soon where there seems to be no way back */
    FEATURE_BITS = 12,
    STEPS_DRAWN = 2,   /* of which a walk that has left its way takes the rarest */
    WALK_HALVINGS = 3, /* at most, of a repeated walk; some states are only met near the reset */
    QUIET_HOUR = 3600000,
    STEPS_AROUND_QUIET = 6,
    MOST_INTERRUPTIONS = 10000, /* of one wait */
};

/* One attempt. */
typedef struct {
    Witness witness;
    const Test *test;
    const Target *purpose; /* the first that the checker watches; or NULL */
    size_t *awaited;       /* by operation: outputs that the plan has accounted for */
    int64_t planned_now;
    size_t number; /* of the attempt, from 1 */
    Situations situations;
    const BitWord *times;
    size_t steps_taken; /* along ways */
    bool has_forgone_sleep;
    bool has_missed; /* a purpose that prescribes its way, and the system left that */
} Pursuit;

static const Hypotheses *states_of(const Pursuit *pursuit)
{
    return &pursuit->witness.checker->states;
}

static bool has_achieved(const Pursuit *pursuit)
{
    return pursuit->witness.checker->is_covered[0];
}

/* Waiting. */

static bool may_sleep(Pursuit *pursuit, int64_t duration)
{
    Runner *runner = pursuit->witness.runner;
    if (!pursuit->witness.has_real_clock)
        return true;
    const Targets *watched = &pursuit->witness.checker->targets;
    bool is_bonus = pursuit->purpose != NULL;
    for (size_t i = 0; i < watched->list.count; i++)
        is_bonus &= watched->list.items[i].is_opportunistic;
    const bool may = duration <= runner->longest_wait &&
                     (!is_bonus || runner->spare_sleep_used + duration <= PURSUIT_SPARE_SLEEP);
    runner->spare_sleep_used += may && is_bonus ? duration : 0;
    pursuit->has_forgone_sleep |= !may;
    return may;
}

static bool has_news_of(const Pursuit *pursuit, Index output)
{
    return output != NO_INDEX && pursuit->witness.heard[output] > pursuit->awaited[output];
}

/* All that long, unless that output comes. */
static bool wait_for(Pursuit *pursuit, int64_t duration, Index output)
{
    Witness *witness = &pursuit->witness;
    const int64_t end = witness->checker->now + duration;
    for (size_t i = 0;
         i < MOST_INTERRUPTIONS && witness->checker->now < end && !has_news_of(pursuit, output);
         i++)
        if (!witness_wait(witness, end - witness->checker->now))
            return false;
    return true;
}

/* Until the step must have come wherever it may come now; 0 if it may nowhere. */
static int64_t time_to_be_sure(const Pursuit *pursuit, const Operation *own)
{
    const int64_t slack = pursuit->witness.checker->slack;
    int64_t longest = 0;
    for (size_t i = 0; i < states_of(pursuit)->count; i++) {
        const Window window = clock_window(states_of(pursuit)->items[i].state, own);
        const int64_t time =
            window.latest == TIME_NEVER ? PATIENCE : window.latest + slack + (slack > 0);
        if (window.earliest <= slack && time > longest)
            longest = time;
    }
    return longest;
}

/* A prompt output costs no sleep, so a short wait for one is always worth it. */
static bool await(Pursuit *pursuit, Index operation)
{
    const Operation *own = &pursuit->witness.model->operations.items[operation];
    const int64_t duration = has_news_of(pursuit, operation) ? 0 : time_to_be_sure(pursuit, own);
    const bool is_brief = own->by == BY_SYSTEM && own->latest <= PATIENCE;
    const bool is_well = duration == 0 || !(is_brief || may_sleep(pursuit, duration)) ||
                         wait_for(pursuit, duration, own->by == BY_SYSTEM ? operation : NO_INDEX);
    pursuit->awaited[operation] += has_news_of(pursuit, operation);
    return is_well;
}

static int64_t nearest(const Values *deadlines, int64_t to)
{
    int64_t best = TIME_NEVER / 2;
    for (size_t i = 0; i < deadlines->count; i++)
        best = llabs(deadlines->items[i].integer - to) < llabs(best - to)
                   ? deadlines->items[i].integer
                   : best;
    return best;
}

/* A wait that was planned around a deadline goes by where that really is. */
static int64_t duration_in_fact(Pursuit *pursuit, State planned, int64_t duration)
{
    Witness *witness = &pursuit->witness;
    const int64_t slack = witness->checker->slack;
    const int64_t lag = llabs(witness->checker->now - pursuit->planned_now);
    if (!pursuit->purpose || lag + slack == 0)
        return duration;
    const Values hoped = clock_deadlines(witness->interp, witness->arena, planned);
    const Values real =
        clock_deadlines(witness->interp, witness->arena, states_of(pursuit)->items[0].state);
    const int64_t aimed_at = nearest(&hoped, duration), deadline = nearest(&real, aimed_at);
    if (llabs(duration - aimed_at) > 1 || llabs(deadline - aimed_at) > lag + SLACKS_BEFORE * slack)
        return duration > slack ? duration : duration + slack;
    if (slack == 0)
        return deadline + duration - aimed_at;
    if (duration >= aimed_at)
        return deadline + SLACKS_AFTER * slack;
    return deadline > 2 * (SLACKS_BEFORE * slack) ? deadline - SLACKS_BEFORE * slack : deadline / 2;
}

/* To see how late an output can be is not worth real time once it has come. */
static bool wait_as_planned(Pursuit *pursuit, State planned, int64_t duration)
{
    const Witness *witness = &pursuit->witness;
    const Index ready = pursuit->purpose && witness->has_real_clock
                            ? clock_ready_output(witness->model, planned)
                            : NO_INDEX;
    const int64_t real =
        has_news_of(pursuit, ready) ? 0 : duration_in_fact(pursuit, planned, duration);
    pursuit->planned_now += duration;
    return real <= 0 || !may_sleep(pursuit, real) || wait_for(pursuit, real, ready);
}

static bool hear_out(Pursuit *pursuit)
{
    const Model *model = pursuit->witness.model;
    for (size_t round = 0; round < LAST_OUTPUTS; round++) {
        const Index ready = clock_ready_output(model, states_of(pursuit)->items[0].state);
        if (ready == NO_INDEX)
            break;
        const size_t heard = pursuit->awaited[ready] = pursuit->witness.heard[ready];
        if (!await(pursuit, ready))
            return false;
        if (pursuit->witness.heard[ready] == heard)
            break;
    }
    return true;
}

/* Following a plan. */

static bool take(Pursuit *pursuit, State planned, const Step *step)
{
    Witness *witness = &pursuit->witness;
    const Call *call = &step->call;
    if (call->operation == witness->model->wait)
        return wait_as_planned(pursuit, planned, call->arguments[0].integer);
    if (witness->model->operations.items[call->operation].by == BY_TEST)
        return !witness_may_call(witness, call) || witness_call(witness, step);
    if (!await(pursuit, call->operation))
        return false;
    stand_ins_learn(witness->stand_ins, step, states_of(pursuit)->items[0].state);
    return true;
}

/* Times never come out as planned, and a system that is merely quicker with an output than was
 * hoped is still on the way. */
static bool has_strayed(const Pursuit *pursuit, State planned)
{
    const Model *model = pursuit->witness.model;
    Arena *scratch = arena_new(pursuit->witness.arena);
    bool differs = true;
    for (size_t i = 0; differs && i < states_of(pursuit)->count; i++, arena_clear(scratch))
        differs = states_differ_in(model, pursuit->times, false, planned,
                                   witness_state(&pursuit->witness, scratch, i));
    arena_destroy(scratch);
    return differs && !has_news_of(pursuit, clock_ready_output(model, planned));
}

/* Until the system strays from it. False if the test is over. */
static bool follow_way(Pursuit *pursuit, State start, const Steps *way)
{
    const Model *model = pursuit->witness.model;
    for (size_t i = 0; i < way->count; i++) {
        const State planned = i == 0 ? start : way->items[i - 1].outcome.state;
        const Call *call = &way->items[i].call;
        if (model->operations.items[call->operation].by == BY_TEST && has_strayed(pursuit, planned))
            break;
        pursuit->steps_taken++;
        if (!pursuit->witness.has_real_clock)
            situations_note(&pursuit->situations, call);
        if (!take(pursuit, planned, &way->items[i]))
            return false;
    }
    return true;
}

/* By exploring, which unlike the other engines needs no time to get started. No steps if none is
 * found. */
static Steps plan_from(Pursuit *pursuit, State start)
{
    Witness *witness = &pursuit->witness;
    const Goal *goal = &pursuit->purpose->goals.items[0];
    Arena *scratch = arena_new(witness->arena);
    Explorer *explorer = explorer_new(scratch, witness->model, start);
    const bool tries_hard = pursuit->purpose->is_declared && pursuit->number <= THOROUGH_ATTEMPTS;
    Budget budget =
        budget_part(witness->runner->budget, tries_hard ? WORK_REPLANNING : WORK_REPLANNING_BONUS);
    Calls way = {0};
    for (Visit visit; explorer_next(explorer, &budget, &visit);) {
        Step last;
        if (!interp_meets_among(witness->interp, scratch, visit.state, &visit.steps, goal, &last))
            continue;
        way = explorer_path(explorer, witness->arena, visit.id);
        if (goal_is_about_call(goal))
            VEC_PUSH(witness->arena, &way, call_copy(witness->arena, witness->model, &last.call));
        break;
    }
    budget_settle(witness->runner->budget, &budget);
    arena_destroy(scratch);
    return interp_replay(witness->interp, witness->arena, start, &way);
}

/* One of the states that the system may be in, for the next plan to start from. */
static State start_afresh(Pursuit *pursuit, size_t which)
{
    Witness *witness = &pursuit->witness;
    for (size_t i = 0; i < witness->model->operations.count; i++)
        pursuit->awaited[i] = witness->heard[i];
    pursuit->planned_now = witness->checker->now;
    return witness_state(witness, witness->arena, which);
}

/* Walks. They have no goal to get back to, so they go on from wherever the system has taken them.
 */

/* A step from one of the states that the system may be in, which becomes `*start`. */
static Steps draw_step(Pursuit *pursuit, Roamer *roamer, FeatureCounts *counts, State *start)
{
    Steps rarest = {0};
    for (uint64_t drawn = 0, highest = 0; drawn < STEPS_DRAWN; drawn++) {
        const State state = roamer->state =
            start_afresh(pursuit, random_below(&roamer->random, states_of(pursuit)->count));
        roamer->now = pursuit->witness.checker->now;
        roamer->steps = (Steps){0};
        roamer_wander(roamer, 1, counts);
        const uint64_t rarity =
            roamer->steps.count > 0
                ? situations_rarity(&pursuit->situations, &roamer->steps.items[0].call)
                : 0;
        if (rarity > highest) {
            highest = rarity;
            rarest = roamer->steps;
            *start = state;
        }
    }
    return rarest;
}

/* Until so many steps are taken in all, or none can be. */
static bool roam_until(Pursuit *pursuit, Roamer *roamer, FeatureCounts *counts, size_t length)
{
    for (size_t taken = SIZE_MAX; pursuit->steps_taken != taken && pursuit->steps_taken < length;) {
        State start = {0};
        const Steps way = draw_step(pursuit, roamer, counts, &start);
        taken = pursuit->steps_taken;
        if (!follow_way(pursuit, start, &way))
            return false;
    }
    return true;
}

static bool is_at_rest(const Pursuit *pursuit)
{
    for (size_t i = 0; i < states_of(pursuit)->count; i++)
        if (clock_has_running_timer(pursuit->witness.model, states_of(pursuit)->items[i].state))
            return false;
    return !checker_has_deadlines(pursuit->witness.checker);
}

/* A timer that the model does not know of shows only when the system is left alone for long. */
static bool leave_alone(Pursuit *pursuit, Roamer *roamer, FeatureCounts *counts)
{
    for (size_t i = 0; i < STEPS_AROUND_QUIET && !is_at_rest(pursuit); i++)
        if (!roam_until(pursuit, roamer, counts, pursuit->steps_taken + 1))
            return false;
    return !is_at_rest(pursuit) ||
           (wait_for(pursuit, QUIET_HOUR, NO_INDEX) &&
            roam_until(pursuit, roamer, counts, pursuit->steps_taken + STEPS_AROUND_QUIET));
}

static bool wander(Pursuit *pursuit)
{
    Witness *witness = &pursuit->witness;
    const Test *test = pursuit->test;
    const bool is_first = pursuit->number == 1;
    if (is_first && !follow_way(pursuit, test->start, &test->steps))
        return false;
    FeatureCounts counts = feature_counts_new(witness->arena, FEATURE_BITS);
    Budget budget = budget_part(witness->runner->budget, WORK_REPLANNING);
    Roamer roamer = {witness->arena, witness->model, witness->interp, &budget,
                     random_new(hash_bytes(test->name, strlen(test->name)), pursuit->number)};
    const size_t halvings = is_first ? 0 : random_below(&roamer.random, WALK_HALVINGS + 1);
    const bool is_well =
        roam_until(pursuit, &roamer, &counts, test->steps.count >> halvings) &&
        (!is_first || !witness->runner->skips_time || leave_alone(pursuit, &roamer, &counts));
    budget_settle(witness->runner->budget, &budget);
    return is_well;
}

/* Other tests. */

static bool strive(Pursuit *pursuit, const Steps *first_way)
{
    Witness *witness = &pursuit->witness;
    const int64_t slept = witness->runner->slept;
    if (!follow_way(pursuit, pursuit->test->start, first_way))
        return false;
    if (pursuit->purpose->calls.count > 0) {
        pursuit->has_missed = pursuit->steps_taken < first_way->count || pursuit->has_forgone_sleep;
        return true;
    }
    for (size_t i = 0; i < PURSUIT_REPLANS && !has_achieved(pursuit) &&
                       !pursuit->has_forgone_sleep && witness->runner->slept - slept < PATIENCE;
         i++) {
        const State start = start_afresh(pursuit, 0);
        const Steps way = plan_from(pursuit, start);
        if (way.count == 0)
            break;
        /* The time that planning took must not count as that of the next call. */
        if ((witness->has_real_clock && !witness_wait(witness, 0)) ||
            !follow_way(pursuit, start, &way))
            return false;
    }
    return true;
}

static bool is_for_missing_output(const Pursuit *pursuit, const Call *call)
{
    const Witness *witness = &pursuit->witness;
    return witness->has_real_clock && witness->runner->missing_output &&
           call->operation == witness->model->wait;
}

/* Only a try that fails need sleep through the time-out. */
static bool listen_for_missing_output(Pursuit *pursuit, int64_t duration)
{
    Witness *witness = &pursuit->witness;
    Steps due = {0};
    clock_let_pass(witness->interp, witness->arena, start_afresh(pursuit, 0), duration, &due);
    for (size_t i = 0; i < due.count; i++) {
        const Index operation = due.items[i].call.operation;
        if (witness->model->operations.items[operation].name == witness->runner->missing_output)
            return wait_for(pursuit, duration + SLACKS_AFTER * witness->checker->slack, operation);
    }
    return true;
}

static bool attempt(Pursuit *pursuit)
{
    const Test *test = pursuit->test;
    const bool has_aim = pursuit->purpose && pursuit->purpose->goals.count > 0;
    const size_t aimed = has_aim && test->steps.count > 0 ? test->preamble_length + 1 : 0;
    if (!witness_reset(&pursuit->witness))
        return false;
    if (pursuit->purpose && pursuit->purpose->is_scenario)
        return wander(pursuit) && hear_out(pursuit);
    if (has_aim && !strive(pursuit, &(Steps){test->steps.items, aimed}))
        return false;
    for (size_t i = aimed; i < test->steps.count; i++) {
        if (i + 1 == test->steps.count &&
            is_for_missing_output(pursuit, &test->steps.items[i].call))
            return listen_for_missing_output(pursuit,
                                             test->steps.items[i].call.arguments[0].integer);
        if (!take(pursuit, test_state_before(test, i), &test->steps.items[i]))
            return false;
    }
    return !pursuit->purpose || hear_out(pursuit);
}

/* Attempts. */

/* Those with goals, the purpose first. */
static Targets targets_to_watch(Arena *arena, const Test *test)
{
    Targets watched = {0};
    if (!test->all_targets)
        return watched;
    if (test->purpose != NO_INDEX && test->all_targets[test->purpose].goals.count > 0)
        VEC_PUSH(arena, &watched.list, test->all_targets[test->purpose]);
    for (size_t i = 0; i < test->targets.count; i++) {
        const Target *target = &test->all_targets[test->targets.items[i]];
        if (test->targets.items[i] != test->purpose && target->goals.count > 0)
            VEC_PUSH(arena, &watched.list, *target);
    }
    return watched;
}

static size_t attempts_allowed(const Targets *watched, const bool *is_seen, bool is_sleepy)
{
    size_t allowed = 0;
    for (size_t i = 0; i < watched->list.count; i++) {
        const bool is_bonus = watched->list.items[i].is_opportunistic;
        const size_t own = is_sleepy ? (is_bonus ? 1 : PURSUIT_SLEEPY_ATTEMPTS)
                                     : (is_bonus ? PURSUIT_ATTEMPTS / 5 : PURSUIT_ATTEMPTS);
        allowed = !is_seen[i] && own > allowed ? own : allowed;
    }
    return allowed;
}

static TestVerdict verdict_of(Pursuit *pursuit, Arena *arena)
{
    Witness *witness = &pursuit->witness;
    if (witness->trouble.kind == TROUBLE_MISMATCH)
        witness_explain(witness);
    Test played = test_of_steps(arena, pursuit->test->name, pursuit->test->start, witness->played);
    played.stored_in = pursuit->test->stored_in;
    TestVerdict verdict = witness_verdict(witness, arena, false);
    verdict.played = ARENA_COPY(arena, Test, &played, 1);
    for (size_t i = 0; i < witness->sent.count; i++)
        VEC_PUSH(arena, &verdict.sent, call_copy(arena, witness->model, &witness->sent.items[i]));
    return verdict;
}

/* The attempts at a walk, counted in steps. */
typedef struct {
    size_t steps, steps_at_last_gain;
} Mileage;

static bool is_worth_walking_again(const Pursuit *pursuit, Mileage *mileage)
{
    const size_t length = pursuit->test->steps.count;
    mileage->steps += pursuit->steps_taken + 1;
    if (situations_are_worth_repeating(&pursuit->situations))
        mileage->steps_at_last_gain = mileage->steps;
    return mileage->steps_at_last_gain > 0 &&
           mileage->steps < mileage->steps_at_last_gain + length &&
           mileage->steps < PURSUIT_ATTEMPTS * length;
}

TestVerdict pursue(Runner *runner, Arena *arena, const Model *model, const Test *test)
{
    const Targets watched = targets_to_watch(arena, test);
    bool *is_seen = ARENA_ARRAY(arena, bool, watched.list.count);
    TestVerdict verdict = {0};
    Mileage mileage = {0};
    for (size_t attempts = 1, allowed = 1; attempts <= allowed; attempts++) {
        Arena *own = arena_new(arena);
        const int64_t slept = runner->slept;
        Pursuit pursuit = {witness_new(runner, own, model, &watched),
                           test,
                           test->all_targets && test->purpose != NO_INDEX
                               ? &test->all_targets[test->purpose]
                               : NULL,
                           ARENA_ARRAY(own, size_t, model->operations.count),
                           .number = attempts,
                           .times = clock_cells(own, model)};
        pursuit.situations = situations_new(runner, pursuit.witness.checker, pursuit.times);
        if (!attempt(&pursuit))
            return verdict_of(&pursuit, own);
        verdict.step += pursuit.witness.step;
        for (size_t i = 0; i < watched.list.count; i++)
            is_seen[i] |= pursuit.witness.checker->is_covered[i] && !(i == 0 && pursuit.has_missed);
        allowed = pursuit.has_forgone_sleep
                      ? 0
                      : attempts_allowed(&watched, is_seen, runner->slept - slept > PATIENCE / 10);
        if (pursuit.purpose && pursuit.purpose->is_scenario &&
            is_worth_walking_again(&pursuit, &mileage))
            allowed = attempts + 1;
        arena_destroy(own);
    }
    for (size_t i = 0; i < watched.list.count; i++)
        if (!is_seen[i])
            VEC_PUSH(arena, &verdict.not_seen, watched.list.items[i].name);
    return verdict;
}
