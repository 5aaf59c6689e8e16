/* What a suite of an open model has in the place of mutants and postambles: each test hears the
 * system out and asks what it can; there are tests of deadlines and of outputs; and there are
 * walks. */
#include "testgen/suite/open/open.h"

#include "base/doc_read.h"
#include "base/tunables.h"
#include "testgen/suite/regressions.h"

enum { WALKS = 40, WALK_LENGTH = 50, FEATURE_BITS = 18 };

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

const char *title_of_step(Arena *arena, const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    const char *name = operation->cases.items[step->outcome.taken].name;
    if (step->outcome.fired.count > 0)
        return model->transitions.items[step->outcome.fired.items[0]].name;
    return name ? string_format(arena, "%s/%s", operation->name, name) : operation->name;
}

Roamer roamer_at_reset(TestTree *tree, Arena *arena, Budget *budget, uint64_t stream)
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

Target *add_prescribed_test(TestTree *tree, Suite *suite, const char *criterion, const char *name,
                            Steps steps, size_t length, Goal goal)
{
    Test *test = add_test(tree, suite, name, steps);
    test->preamble_length = length - 1;
    test->shortest = length == 1;
    Target *target = add_purpose(tree, suite, criterion, name);
    target->operation = goal.operation;
    target->position = tree->model->operations.items[goal.operation].position;
    target->goals = goals_of(tree->arena, goal);
    for (size_t i = 0; i < length; i++)
        VEC_PUSH(tree->arena, &target->calls, steps.items[i].call);
    return target;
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
    if (criteria_have(tree->options->criteria, "outputs"))
        add_tests_of_causes(tree, suite);
    for (Index i = 0; i < planned && budget_check(tree->budget); i++)
        credit_tests(tree, suite, i);
    drop_undecided(tree, suite);
}
