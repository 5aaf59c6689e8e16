/* What a suite of an open model has in the place of mutants and postambles: each test hears the
 * system out and asks what it can; there are tests around deadlines; and there are walks. */
#include "testgen/suite/phases.h"

#include "base/doc_read.h"
#include "base/tunables.h"
#include "frontend/semantics/clock.h"
#include "testgen/suite/regressions.h"
#include "testgen/walk/roam.h"

enum { WALKS = 40, WALK_LENGTH = 50, FEATURE_BITS = 18 };
enum { MOST_STARTS = 16, LOOKS_AT_A_KIND = 4 };

Criteria criteria_for_open_models(Arena *arena, Criteria criteria)
{
    const char *const *suitable =
        WORDS("operations", "goals", "transitions", "states", "tags", "clauses", "refusals",
              "multiobjects", "boundaries", "effects");
    Criteria kept = {0};
    for (size_t i = 0; i < criteria.count; i++)
        if (words_find(suitable, criteria.items[i]->name) != NO_INDEX)
            VEC_PUSH(arena, &kept, criteria.items[i]);
    return kept;
}

static Roamer roamer_at_reset(TestTree *tree, Arena *arena, Budget *budget, uint64_t stream)
{
    return (Roamer){arena,
                    tree->model,
                    tree->interp,
                    budget,
                    random_new(tree->options->seed, stream),
                    node_state(tree, 0)};
}

static void add_endings(TestTree *tree, Suite *suite)
{
    for (size_t i = 0; i < suite->tests.count && budget_check(tree->budget); i++) {
        Test *test = &suite->tests.items[i];
        Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
        for (size_t k = 0; k < test->steps.count; k++)
            roamer_take(&roamer, &test->steps.items[k]);
        roamer_hear_out(&roamer);
        roamer_ask(&roamer);
        const Test whole = test_of_steps(tree->arena, test->name, test->start, roamer.steps);
        test->steps = whole.steps;
        test->checked = whole.checked;
    }
}

static Test *add_test(TestTree *tree, Suite *suite, const char *title, Steps steps)
{
    Arena *arena = tree->arena;
    Interner taken = {0};
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(arena, &taken, suite->tests.items[i].name);
    const char *name = intern_fresh_name(arena, &taken, string_slug(arena, title, '_'), "_");
    VEC_PUSH(arena, &suite->tests, test_of_steps(arena, name, node_state(tree, 0), steps));
    VEC_LAST(&suite->tests).shortest = true; /* it has no preamble that could be shorter */
    return &VEC_LAST(&suite->tests);
}

/* The last test is made for it. */
static Target *add_purpose(TestTree *tree, Suite *suite, const char *criterion, const char *name)
{
    Test *test = &VEC_LAST(&suite->tests);
    test->purpose = (Index)suite->targets.count;
    VEC_PUSH(tree->arena, &test->targets, test->purpose);
    VEC_PUSH(tree->arena, &suite->targets,
             (Target){name, criterion, .operation = NO_INDEX, NO_INDEX, NO_INDEX,
                      .status = TARGET_COVERED, (Index)suite->tests.count - 1});
    return &VEC_LAST(&suite->targets);
}

/* Deadlines. */

typedef enum { DEADLINES_KEPT, DEADLINE_SET, DEADLINE_CANCELLED, DEADLINE_MOVED } Bearing;

static bool has_one_more(const Values *these, const Values *than)
{
    for (size_t i = 0; i < these->count; i++)
        if (these->items[i].integer > 0 &&
            value_find(than->items, than->count, these->items[i]) == NO_INDEX)
            return true;
    return false;
}

/* It starts at the reset, and again half way to each deadline that a step was seen to set. */
typedef struct {
    TestTree *tree;
    Suite *suite;
    Arena *arena, *scratch;
    const BitWord *times;
    Interner titles;
    VEC(Steps) starts;

    /* From one start. */
    const Steps *start;
    Explorer *explorer;
    Budget budget;
    Interner kinds;
    IndexVec looks; /* by kind of step */
} DeadlineSearch;

static Roamer roamer_up_to(DeadlineSearch *search, Index state)
{
    TestTree *tree = search->tree;
    const Calls way = explorer_path(search->explorer, search->scratch, state);
    Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
    for (size_t i = 0; i < search->start->count; i++)
        roamer_take(&roamer, &search->start->items[i]);
    for (size_t i = 0; i < way.count; i++)
        roamer_take(&roamer, &(Step){way.items[i]});
    return roamer;
}

static void add_start(DeadlineSearch *search, Roamer roamer, const Values *before,
                      const Values *after)
{
    size_t first = 0;
    while (after->items[first].integer == 0 ||
           value_find(before->items, before->count, after->items[first]) != NO_INDEX)
        first++;
    VEC_DETACH(roamer.arena, &roamer.steps);
    if (search->starts.count < MOST_STARTS &&
        roamer_wait_until(&roamer, roamer.now + after->items[first].integer / 2))
        VEC_PUSH(search->arena, &search->starts, roamer.steps);
}

/* Returns the steps up to that one, with the system heard out. */
static Roamer add_deadline_test(DeadlineSearch *search, Index state, const Step *step,
                                const char *title, Bearing bearing)
{
    TestTree *tree = search->tree;
    Roamer roamer = roamer_up_to(search, state);
    const size_t preamble_length = roamer.steps.count;
    roamer_note_deadlines(&roamer);
    roamer_take(&roamer, step);
    roamer_hear_out(&roamer);
    Roamer so_far = roamer;
    VEC_DETACH(tree->arena, &so_far.steps);
    roamer_outlast_deadlines(&roamer);
    Test *test = add_test(tree, search->suite, title, roamer.steps);
    test->preamble_length = preamble_length;
    test->shortest = preamble_length == 0;
    Target *target = add_purpose(tree, search->suite, "deadlines", title);
    target->operation = step->call.operation;
    target->position = tree->model->operations.items[step->call.operation].position;
    target->goals = goals_of(tree->arena, goal_of_case(step->call.operation, step->outcome.taken));
    target->is_opportunistic = bearing == DEADLINES_KEPT;
    return so_far;
}

static const char *title_of_step(Arena *arena, const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    const char *name = operation->cases.items[step->outcome.taken].name;
    if (step->outcome.fired.count > 0)
        return model->transitions.items[step->outcome.fired.items[0]].name;
    return name ? string_format(arena, "%s/%s", operation->name, name) : operation->name;
}

/* To find a state's deadlines is to make all its calls, so only a few steps of a kind are looked
 * at. */
static bool is_worth_a_look(DeadlineSearch *search, const Visit *visit, const Step *step)
{
    const Model *model = search->tree->model;
    if (step->outcome.kind != OUTCOME_TAKEN || step->call.operation == model->wait)
        return false;
    const bool touches_times =
        states_differ_in(model, search->times, true, visit->state, step->outcome.state);
    const Interned kind = intern_string(search->arena, &search->kinds,
                                        string_format(search->scratch, "%d%s", touches_times,
                                                      title_of_step(search->scratch, model, step)));
    if (kind.is_new)
        VEC_PUSH(search->arena, &search->looks, 0);
    return search->looks.items[kind.index]++ < LOOKS_AT_A_KIND;
}

/* An output that is ready has a deadline too, but that one is heard out, not waited for. */
static void look_at(DeadlineSearch *search, const Visit *visit, const Step *step)
{
    static const char *const verbs[] = {"keeps", "sets", "cancels", "moves"};
    TestTree *tree = search->tree;
    Roamer roamer = roamer_at_reset(tree, search->scratch, &search->budget, 0);
    roamer.state = visit->state;
    roamer_take(&roamer, step);
    roamer_hear_out(&roamer);
    const Values before = clock_deadlines(tree->interp, search->scratch, visit->state);
    const Values after = clock_deadlines(tree->interp, search->scratch, roamer.state);
    const Bearing bearing = (has_one_more(&after, &before) ? DEADLINE_SET : 0) |
                            (has_one_more(&before, &after) ? DEADLINE_CANCELLED : 0);
    budget_spend(&search->budget, interp_take_work(tree->interp));
    /* What a step does to a deadline shows only once some time has passed. */
    if (bearing != DEADLINE_SET &&
        (search->start->count == 0 || !has_one_more(&before, &(Values){0})))
        return;
    const char *title =
        string_format(search->scratch, "%s %s a deadline",
                      title_of_step(search->scratch, tree->model, step), verbs[bearing]);
    const Interned known = intern_string(tree->arena, &search->titles, title);
    if (!known.is_new)
        return;
    roamer = add_deadline_test(search, visit->id, step,
                               intern_string_at(&search->titles, known.index), bearing);
    if (bearing == DEADLINE_SET || (bearing == DEADLINE_MOVED && step->outcome.fired.count > 0))
        add_start(search, roamer, &before, &after);
}

static void search_from(DeadlineSearch *search, Steps start)
{
    TestTree *tree = search->tree;
    Arena *arena = arena_new(search->arena);
    search->start = &start;
    search->explorer = explorer_new(
        arena, tree->model, start.count > 0 ? VEC_LAST(&start).outcome.state : node_state(tree, 0));
    search->budget = budget_part(tree->budget, WORK_FOR_DEADLINES);
    search->kinds = (Interner){0};
    search->looks.count = 0;
    for (Visit visit; explorer_next(search->explorer, &search->budget, &visit);
         arena_clear(search->scratch))
        for (size_t i = 0;
             i < visit.steps.count && !state_has_output_ready(tree->model, visit.state); i++)
            if (is_worth_a_look(search, &visit, &visit.steps.items[i]))
                look_at(search, &visit, &visit.steps.items[i]);
    budget_settle(tree->budget, &search->budget);
    arena_destroy(arena);
}

static void add_deadline_tests(TestTree *tree, Suite *suite)
{
    Arena *arena = arena_new(tree->arena);
    DeadlineSearch search = {tree, suite, arena, arena_new(arena), clock_cells(arena, tree->model)};
    const Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
    const Values first = clock_deadlines(tree->interp, arena, roamer.state);
    VEC_PUSH(arena, &search.starts, roamer.steps);
    if (has_one_more(&first, &(Values){0}))
        add_start(&search, roamer, &(Values){0}, &first);
    for (size_t i = 0; i < search.starts.count && budget_check(tree->budget); i++)
        search_from(&search, search.starts.items[i]);
    arena_destroy(arena);
}

/* Walks. */

static void add_walks(TestTree *tree, Suite *suite)
{
    const SuiteOptions *options = tree->options;
    const char *criterion = criteria_have(options->criteria, "scenarios") ? "scenarios" : NULL;
    Arena *scratch = arena_new(tree->arena);
    FeatureCounts counts = feature_counts_new(scratch, FEATURE_BITS);
    for (size_t i = 1; criterion && i <= WALKS && budget_check(tree->budget); i++) {
        Budget budget = budget_part(tree->budget, WORK_PER_SCENARIO);
        Roamer roamer = roamer_at_reset(tree, tree->arena, &budget, i);
        if (i % 2 == 0 && criteria_have(options->criteria, "awkward")) {
            roamer.model =
                model_with_awkward_arguments(tree->arena, tree->model, random_next(&roamer.random));
            roamer.interp = interp_new(scratch, roamer.model);
        }
        roamer_wander(&roamer, WALK_LENGTH, &counts);
        roamer_hear_out(&roamer);
        budget_settle(tree->budget, &budget);
        if (roamer.steps.count == 0)
            continue;
        const char *title = string_format(tree->arena, "scenario %zu", i);
        add_test(tree, suite, title, roamer.steps);
        Target *target = add_purpose(tree, suite, criterion, title);
        target->is_scenario = target->is_opportunistic = true;
    }
    for (size_t i = 1; i <= options->walk_count && budget_check(tree->budget); i++) {
        Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, WALKS + i);
        roamer_wander(&roamer, options->walk_length, &counts);
        roamer_hear_out(&roamer);
        add_test(tree, suite, string_format(scratch, "walk %zu", i), roamer.steps);
    }
    arena_destroy(scratch);
}

/* The end. */

static bool test_meets(const TestTree *tree, const Test *test, const Target *target)
{
    for (size_t i = 0; i < test->steps.count; i++)
        if (interp_step_meets(tree->interp, test_state_before(test, i), &test->steps.items[i],
                              &target->goals.items[0]))
            return true;
    return false;
}

static void credit_tests(TestTree *tree, Suite *suite, Index number)
{
    Target *target = &suite->targets.items[number];
    for (Index i = 0; i < suite->tests.count && target->status == TARGET_UNKNOWN; i++) {
        if (test_meets(tree, &suite->tests.items[i], target)) {
            target->status = TARGET_COVERED;
            target->test = i;
            VEC_PUSH(tree->arena, &suite->tests.items[i].targets, number);
        }
    }
    if (target->status == TARGET_UNKNOWN && target->why_unknown)
        VEC_PUSH(tree->arena, &target->why, target->why_unknown);
}

/* Only the explorer takes such a model, and with time it proves nothing. So a derived target is one
 * only if it was decided. */
static void drop_undecided(TestTree *tree, Suite *suite)
{
    Index *numbers = ARENA_ARRAY(tree->arena, Index, suite->targets.count);
    Index kept = 0;
    for (Index i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        numbers[i] = target->is_declared || target->status != TARGET_UNKNOWN ? kept++ : NO_INDEX;
        if (numbers[i] != NO_INDEX)
            suite->targets.items[numbers[i]] = *target;
    }
    suite->targets.count = kept;
    for (size_t i = 0; i < suite->tests.count; i++) {
        Test *test = &suite->tests.items[i];
        test->purpose = test->purpose == NO_INDEX ? NO_INDEX : numbers[test->purpose];
        test->all_targets = suite->targets.items;
        for (size_t k = 0; k < test->targets.count; k++)
            test->targets.items[k] = numbers[test->targets.items[k]];
    }
}

void suite_finish_open(TestTree *tree, Suite *suite)
{
    const size_t planned = suite->targets.count;
    for (size_t i = 0; i < planned; i++)
        suite->targets.items[i].is_opportunistic = !suite->targets.items[i].is_declared;
    add_endings(tree, suite);
    if (model_has_time(tree->model) && criteria_have(tree->options->criteria, "deadlines"))
        add_deadline_tests(tree, suite);
    add_walks(tree, suite);
    for (Index i = 0; i < planned && budget_check(tree->budget); i++)
        credit_tests(tree, suite, i);
    drop_undecided(tree, suite);
}
