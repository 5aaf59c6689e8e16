/* On random tasks the ground task and the validator, which share no logic, must agree. */
#include "tests/support/random_adl.h"
#include "tests/support/random_errands.h"

#include "base/random.h"
#include "pddl/validate.h"
#include "search/algorithm/searches.h"
#include "search/ground/ground.h"
#include "search/state/space.h"

#include <string.h>

enum { TASKS = 400, WALK_LENGTH = 8, MOST_PARAMETERS = 3 };

typedef struct {
    Arena *arena;
    const GroundTask *task;
    StateSpace *space;
    StateView *state;
    Replay *replay;
} Walk;

static bool same_objects(const Index *a, const Index *b, size_t count)
{
    return count == 0 || memcmp(a, b, count * sizeof *a) == 0;
}

static bool facts_contain(const PddlTask *task, const PddlFacts *facts, PddlFact wanted)
{
    const size_t arity = task->predicates.items[wanted.symbol].parameters.count;
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].symbol == wanted.symbol &&
            same_objects(facts->items[i].objects, wanted.objects, arity))
            return true;
    return false;
}

static void assert_same_state(const Walk *walk)
{
    const GroundTask *task = walk->task;
    const PddlFacts holding = replay_facts(walk->arena, walk->replay);
    PddlFacts varying = {0};
    for (Fact f = 0; f < task->fact_count; f++) {
        if (task->facts[f].atom.symbol == NO_INDEX)
            continue;
        VEC_PUSH(walk->arena, &varying, task->facts[f].atom);
        assert_int_equal(state_holds(walk->state, f),
                         facts_contain(task->lifted, &holding, task->facts[f].atom));
    }
    for (size_t i = 0; i < holding.count; i++)
        assert_true(facts_contain(task->lifted, &varying, holding.items[i]) ||
                    facts_contain(task->lifted, &task->lifted->init, holding.items[i]));
    assert_int_equal(state_is_goal(walk->state, 0),
                     replay_check(walk->replay, &task->lifted->goal).valid);
}

static bool is_applicable(const Walk *walk, const PlanStep *step)
{
    const size_t count = walk->task->lifted->actions.items[step->action].parameter_count;
    for (size_t o = 0; o < walk->task->operator_count; o++) {
        const Operator *op = &walk->task->operators[o];
        if (op->action == step->action && same_objects(op->arguments, step->arguments, count))
            return state_satisfies(walk->state, op->precondition);
    }
    return false;
}

/* A step that the validator refuses changes nothing, so all of those can be tried. */
static void assert_same_refusals(const Walk *walk, Index action)
{
    const PddlTask *lifted = walk->task->lifted;
    const size_t count = lifted->actions.items[action].parameter_count;
    Index arguments[MOST_PARAMETERS + 1] = {0};
    while (arguments[count] == 0) {
        const PlanStep step = {action, arguments};
        if (!is_applicable(walk, &step))
            assert_false(replay_step(walk->replay, &step).valid);
        for (size_t i = 0; ++arguments[i] == lifted->objects.count; i++)
            arguments[i] = 0;
    }
}

static size_t walk_at_random(Walk *walk, Random *random)
{
    StateWord *successor = ARENA_ARRAY(walk->arena, StateWord, walk->space->word_count);
    Cost cost = 0;
    for (size_t length = 0; length < WALK_LENGTH; length++) {
        assert_same_state(walk);
        for (Index a = 0; a < walk->task->lifted->actions.count; a++)
            assert_same_refusals(walk, a);
        const IndexVec *applicable = space_applicable(walk->space, walk->state);
        if (applicable->count == 0)
            return length;
        const Index chosen = applicable->items[random_below(random, applicable->count)];
        const Operator *op = &walk->task->operators[chosen];
        const Validation verdict =
            replay_step(walk->replay, &(PlanStep){op->action, op->arguments});
        cost += op->cost;
        assert_true(verdict.valid);
        assert_int_equal(verdict.cost, cost);
        space_apply(walk->space, walk->state, chosen, successor);
        state_load(walk->state, successor);
    }
    return WALK_LENGTH;
}

static void assert_well_formed(const GroundTask *task)
{
    for (Index g = 0; g < task->gate_count; g++) {
        const Gate *gate = &task->gates[g];
        const Index end = gate->cycle_end == 0 ? g : gate->cycle_end;
        assert_true(gate->cycle_end == 0 ||
                    (gate->cycle_start <= g && g < gate->cycle_end && gate->kind != GATE_NOT));
        assert_true(gate->inputs.count > 0);
        for (size_t i = 0; i < gate->inputs.count; i++) {
            assert_true(gate->inputs.items[i] < task->fact_count + end);
            assert_true(i == 0 || gate->inputs.items[i - 1] < gate->inputs.items[i]);
        }
    }
    for (size_t v = 0; v < task->variable_count; v++)
        assert_true(task->variables[v].size > 1);
}

TEST(random_walks_agree_with_the_validator)
{
    size_t steps = 0;
    for (uint64_t seed = 0; seed < TASKS; seed++) {
        const PddlTask *lifted = random_adl_task(t, seed);
        Walk walk = {.arena = arena_new(t->arena)};
        walk.task = ground_task(walk.arena, lifted, &lifted->goal, 1, &t->budget);
        assert_well_formed(walk.task);
        assert_well_formed(ground_task_relevant(walk.arena, walk.task, &(Index){0}, 1));
        walk.space = space_new(walk.arena, walk.task);
        walk.state = space_new_state(walk.arena, walk.space);
        walk.replay = replay_new(walk.arena, lifted);
        Random random = random_new(seed, 1);
        steps += walk_at_random(&walk, &random);
        arena_destroy(walk.arena);
    }
    assert_true(steps > TASKS * WALK_LENGTH / 2);
}

TEST(the_relevant_part_has_the_same_optimal_cost)
{
    size_t plans = 0;
    for (uint64_t seed = 0; seed < TASKS; seed++) {
        const PddlTask *task = random_adl_task(t, seed);
        PlanResult results[2];
        for (size_t i = 0; i < 2; i++) {
            Budget budget = budget_part(&t->budget, WORK_PER_SECOND / 200);
            const PlannerOptions options = {.heuristic = "blind", .keep_irrelevant = i};
            results[i] = planner_solve(t->arena, task, &options, &budget);
            assert_int_not_equal(results[i].status, PLAN_BROKEN);
        }
        if (results[0].limit != LIMIT_NONE || results[1].limit != LIMIT_NONE)
            continue;
        assert_int_equal(results[0].status, results[1].status);
        assert_int_equal(results[0].plan.cost, results[1].plan.cost);
        plans += results[0].plan.steps.count > 0;
    }
    assert_true(plans > TASKS / 10);
}

static PlanResult search_blindly(Fixture *t, const GroundTask *task)
{
    GoalAnswer answer = {.arena = t->arena, .options = &(PlannerOptions){0}};
    Budget budget = budget_part(&t->budget, WORK_PER_SECOND / 200);
    Arena *scratch = arena_new(t->arena);
    search_named("astar")->run(scratch, task, heuristic_named("blind"), &answer, &budget);
    arena_destroy(scratch);
    answer.result.limit = budget.reached;
    return answer.result;
}

TEST(pruning_by_pairs_keeps_the_optimal_cost)
{
    size_t gains = 0;
    for (uint64_t seed = 0; seed < TASKS + TASKS / 4; seed++) {
        const PddlTask *lifted =
            seed < TASKS ? random_adl_task(t, seed) : random_errands_task(t, seed);
        const GroundTask *whole = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
        const GroundTask *pruned = ground_task_pruned(t->arena, whole, &t->budget);
        const PlanResult expected = search_blindly(t, whole), actual = search_blindly(t, pruned);
        if (expected.limit != LIMIT_NONE || actual.limit != LIMIT_NONE)
            continue;
        assert_int_equal(actual.status, expected.status);
        assert_int_equal(actual.plan.cost, expected.plan.cost);
        gains += pruned != whole && actual.plan.steps.count > 0;
    }
    assert_true(gains > (TASKS + TASKS / 4) / 40);
}

RUN_TESTS(CASE(pruning_by_pairs_keeps_the_optimal_cost),
          CASE(random_walks_agree_with_the_validator),
          CASE(the_relevant_part_has_the_same_optimal_cost))
