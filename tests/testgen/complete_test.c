/* The promise of a complete suite is checked exactly: a search through all systems of up to that
 * many states finds none that passes the tests and differs from the machine. For a few machines
 * it is cut short. SEEDS=N tries more. */
#include "testgen/cover/complete/method.h"
#include "tests/support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 7, MOST_INPUTS = 3, FORMS = 2, WORK_OF_HUNT = 200000 };

/* What the tests have seen of a system; NO_INDEX for what they have not. */
typedef struct {
    Index looks[MOST_STATES];
    Index verdicts[MOST_STATES][MOST_INPUTS], contents[MOST_STATES][MOST_INPUTS][FORMS];
} Seen;

typedef struct {
    const Mealy *mealy;
    const InputSequences *tests;
    Budget *budget;
    size_t most_states, state_count;
    Index targets[MOST_STATES][MOST_INPUTS];
    Seen seen;
} Hunt;

typedef enum { LEARN, COMPARE_ONLY } Use;

static bool fits(Index *seen, Index expected, Use use)
{
    if (*seen == NO_INDEX && use == LEARN)
        *seen = expected;
    return *seen == expected;
}

static bool answers_fit(Hunt *hunt, Index state, const MealyEdge *edge, Use use)
{
    return fits(&hunt->seen.verdicts[state][edge->input], edge->output.verdict, use) &&
           fits(&hunt->seen.contents[state][edge->input][edge->output.form], edge->output.content,
                use);
}

/* As far as the system's transitions are chosen; `*open` is then the first that a test lacks. */
static bool passes(Hunt *hunt, Index **open)
{
    size_t nearest = SIZE_MAX;
    memset(&hunt->seen, 0xFF, sizeof hunt->seen);
    hunt->seen.looks[0] = hunt->mealy->items[0].look;
    for (size_t i = 0; i < hunt->tests->count; i++) {
        const IndexVec *test = &hunt->tests->items[i];
        Index expected = 0, state = 0;
        for (size_t k = 0; k < test->count && state != NO_INDEX; k++) {
            const MealyEdge *edge = mealy_edge(hunt->mealy, expected, test->items[k]);
            assert_non_null(edge);
            Index *target = &hunt->targets[state][edge->input];
            if (!answers_fit(hunt, state, edge, LEARN))
                return false;
            expected = edge->target;
            state = *target;
            if (state != NO_INDEX &&
                !fits(&hunt->seen.looks[state], hunt->mealy->items[expected].look, LEARN))
                return false;
            if (state == NO_INDEX && k < nearest) {
                nearest = k;
                *open = target;
            }
        }
    }
    return true;
}

static bool must_conform(Hunt *hunt, Index expected, Index state, bool met[][MOST_STATES])
{
    if (state == NO_INDEX || hunt->seen.looks[state] != hunt->mealy->items[expected].look)
        return false;
    if (met[expected][state])
        return true;
    met[expected][state] = true;
    const MealyState *from = &hunt->mealy->items[expected];
    for (size_t i = 0; i < from->edges.count; i++) {
        const MealyEdge *edge = &from->edges.items[i];
        if (!answers_fit(hunt, state, edge, COMPARE_ONLY) ||
            !must_conform(hunt, edge->target, hunt->targets[state][edge->input], met))
            return false;
    }
    return true;
}

static bool finds_survivor(Hunt *hunt)
{
    Index *open = NULL;
    bool met[MOST_STATES][MOST_STATES] = {0};
    if (!budget_spend(hunt->budget, 1 + hunt->tests->count) || !passes(hunt, &open))
        return false;
    if (!open)
        return !must_conform(hunt, 0, 0, met);
    const size_t count = hunt->state_count;
    for (*open = 0; *open <= count && *open < hunt->most_states; ++*open) {
        hunt->state_count = count + (*open == count);
        if (finds_survivor(hunt))
            return true;
    }
    *open = NO_INDEX;
    hunt->state_count = count;
    return false;
}

typedef enum { NO_SURVIVOR, SURVIVOR, TOO_MANY_SYSTEMS } HuntResult;

static HuntResult hunt_for_survivor(Fixture *t, const Mealy *mealy, const CompleteSuite *suite)
{
    Budget budget = budget_part(&t->budget, WORK_OF_HUNT);
    Hunt hunt = {mealy, &suite->tests, &budget, suite->system_states, 1};
    memset(hunt.targets, 0xFF, sizeof hunt.targets);
    if (finds_survivor(&hunt))
        return SURVIVOR;
    return budget.reached == LIMIT_NONE ? NO_SURVIVOR : TOO_MANY_SYSTEMS;
}

typedef struct {
    unsigned percent_missing;
    size_t looks, forms;
} Kind;

/* Two outputs, so that states are often hard to separate, and sometimes equivalent. */
static Mealy random_machine(Arena *arena, Random *random, Kind kind)
{
    const size_t inputs = 2 + random_chance(random, 25);
    const size_t most = 1 + random_below(random, 4) + (inputs == 2);
    Mealy mealy = {0};
    VEC_PUSH(arena, &mealy, (MealyState){0});
    for (size_t i = 0; i < mealy.count; i++) {
        for (Index input = 0; input < inputs; input++) {
            if (random_chance(random, kind.percent_missing))
                continue;
            const bool is_new = mealy.count < most && random_chance(random, 70);
            const MealyEdge edge = {input,
                                    is_new ? (Index)mealy.count : random_below(random, mealy.count),
                                    {0, random_below(random, kind.forms), random_below(random, 2)}};
            if (is_new)
                VEC_PUSH(arena, &mealy, (MealyState){random_below(random, kind.looks)});
            VEC_PUSH(arena, &mealy.items[i].edges, edge);
        }
    }
    return mealy;
}

/* That the hunt can find a survivor shows where a suite has lost its last input. */
static void hold_to_promise(Fixture *t, Kind kind)
{
    const char *asked = getenv("SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 150;
    size_t exhausted_count = 0, weakened_count = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        Arena *arena = arena_new(t->arena);
        Random random = random_new(seed, 0);
        const Mealy mealy = random_machine(arena, &random, kind);
        const size_t extra = random_below(&random, mealy.count > 3 ? 2 : 3);
        const CompleteSuite suite =
            complete_suite(arena, &mealy, (CompleteOptions){extra, 20000, seed}, &t->budget);
        assert_in_range(suite.system_states, suite.separable_states + extra, mealy.count + extra);
        const HuntResult result = hunt_for_survivor(t, &mealy, &suite);
        exhausted_count += result == NO_SURVIVOR && suite.system_states == mealy.count + extra;
        if (result == SURVIVOR)
            fail_msg("a faulty system passes with seed %llu", (unsigned long long)seed);
        if (result == NO_SURVIVOR && suite.tests.count > 0) {
            suite.tests.items[suite.tests.count - 1].count--;
            weakened_count += hunt_for_survivor(t, &mealy, &suite) == SURVIVOR;
        }
        arena_destroy(arena);
    }
    assert_true(exhausted_count > seeds * 2 / 3);
    assert_true(weakened_count > seeds / 10);
}

TEST(no_faulty_system_passes)
{
    hold_to_promise(t, (Kind){0, 1, 1});
}

TEST(nor_if_the_machine_is_partial)
{
    hold_to_promise(t, (Kind){20, 1, 1});
}

TEST(nor_if_some_of_the_state_is_observed)
{
    hold_to_promise(t, (Kind){10, 2, 1});
}

TEST(nor_if_some_outputs_are_not_compared)
{
    hold_to_promise(t, (Kind){0, 1, FORMS});
}

RUN_TESTS(CASE(no_faulty_system_passes), CASE(nor_if_the_machine_is_partial),
          CASE(nor_if_some_of_the_state_is_observed), CASE(nor_if_some_outputs_are_not_compared))
