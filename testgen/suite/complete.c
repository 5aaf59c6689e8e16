/* The tests of `--cover complete`. They tell states apart by the system's answers alone if they
 * can, since not every adapter reports its state. Where that promises less than was asked for, or
 * most states answer alike, further tests rely on the state that is observed. */
#include "testgen/suite/phases.h"

#include "base/tunables.h"
#include "testgen/cover/complete/method.h"
#include "testgen/cover/complete/tabulate.h"

enum { MOST_CALLS = 500000, MOST_STATES_BY_ANSWERS = 1000 };

typedef struct {
    TestTree *tree;
    Suite *suite;
    Arena *scratch;
    const Tabulation *table;
    Interner *names; /* of the tests */
    size_t test_count;
    size_t system_states, separable_states; /* the most of any promise so far */
} Completion;

static Index add_target(Completion *completion, const char *name, const char *why_unknown)
{
    Target target = {name,
                     "complete",
                     .is_declared = true,
                     .operation = NO_INDEX,
                     .transition = NO_INDEX,
                     .state = NO_INDEX,
                     .test = NO_INDEX,
                     .status = why_unknown ? TARGET_UNKNOWN : TARGET_COVERED};
    if (why_unknown)
        VEC_PUSH(completion->tree->arena, &target.why, why_unknown);
    VEC_PUSH(completion->tree->arena, &completion->suite->targets, target);
    return (Index)completion->suite->targets.count - 1;
}

static const char *promise(Arena *arena, size_t states, bool is_observed)
{
    return string_format(arena, "every fault of a system of up to %s%s",
                         string_counted(arena, states, "state"),
                         is_observed ? " that reports its state and actions" : "");
}

static Test play(Completion *completion, const IndexVec *inputs)
{
    TestTree *tree = completion->tree;
    Index node = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        arena_clear(completion->scratch);
        const Call call = tabulation_call(completion->table, completion->scratch,
                                          node_state(tree, node), inputs->items[i]);
        node = tree_step(tree, node, &call);
    }
    budget_spend(tree->budget, inputs->count * work_of_call(tree->model));
    bool *checked;
    Test test = test_of_candidate(tree, &(Candidate){node, NO_INDEX}, &checked);
    test.checks_start = true;
    test.name = intern_fresh_name(
        tree->arena, completion->names,
        string_format(completion->scratch, "complete_%zu", ++completion->test_count), "_");
    return test;
}

/* Tests that the budget cut short promise nothing, but are kept. */
static void add_tests(Completion *completion, CompleteSuite found, bool is_observed)
{
    TestTree *tree = completion->tree;
    Suite *suite = completion->suite;
    const size_t first = suite->tests.count;
    if (found.tests.count == 0 && found.system_states > 0)
        VEC_PUSH(tree->arena, &found.tests, (IndexVec){0});
    for (size_t i = 0; i < found.tests.count && budget_check(tree->budget); i++) {
        const Test test = play(completion, &found.tests.items[i]);
        VEC_PUSH(tree->arena, &suite->tests, test);
    }
    if (found.system_states == 0 || suite->tests.count < first + found.tests.count)
        return;
    const char *name = promise(tree->arena, found.system_states, is_observed);
    const Index target = add_target(completion, name, NULL);
    suite->targets.items[target].test = (Index)first;
    VEC_PUSH(tree->arena, &suite->tests.items[first].targets, target);
    for (size_t i = first; i < suite->tests.count; i++) {
        suite->tests.items[i].purpose = target;
        suite->tests.items[i].shortest = true; /* it has no preamble */
    }
    diag_note(tree->diag, NOWHERE, "the tests of '%s' find %s", tree->model->name, name);
    if (found.system_states > completion->system_states) {
        completion->system_states = found.system_states;
        completion->separable_states = found.separable_states;
    }
}

static void cover(Completion *completion)
{
    TestTree *tree = completion->tree;
    const Tabulation *table = completion->table;
    const size_t states = table->answers.count;
    const size_t wanted = states + tree->options->extra_states;
    CompleteOptions options = {tree->options->extra_states, WORK_COMPLETE_ATTEMPTS,
                               tree->options->seed};
    if (!table->shows_more || states <= MOST_STATES_BY_ANSWERS) {
        options.least_separable = table->shows_more ? (states + 1) / 2 : 0;
        Budget part = budget_part(tree->budget,
                                  table->shows_more ? WORK_COMPLETE_BY_ANSWERS : WORK_UNLIMITED);
        const CompleteSuite found = complete_suite(tree->arena, &table->answers, options, &part);
        budget_settle(tree->budget, &part);
        if (found.system_states > 0 || !table->shows_more)
            add_tests(completion, found, false);
    }
    if (!table->shows_more || completion->system_states >= wanted)
        return;
    options.least_separable = 0;
    const CompleteSuite found =
        complete_suite(tree->arena, &table->observed, options, tree->budget);
    if (completion->system_states == 0 || found.system_states > completion->system_states)
        add_tests(completion, found, true);
}

/* To fall short by states that no test can tell apart is the model's doing, and only warned of. */
static void report_shortfall(Completion *completion)
{
    TestTree *tree = completion->tree;
    const size_t states = completion->table->answers.count;
    const size_t extra = tree->options->extra_states;
    if (completion->system_states >= states + extra)
        return;
    if (tree->budget->reached != LIMIT_NONE ||
        completion->system_states < completion->separable_states + extra) {
        add_target(
            completion, promise(tree->arena, states + extra, false),
            tree->budget->reached != LIMIT_NONE
                ? string_format(tree->arena, "gave up at %s", limit_name(tree->budget->reached))
                : "it takes too many tests: each extra state multiplies them by the calls of a "
                  "state");
        return;
    }
    diag_warning(
        tree->diag, NOWHERE,
        "tests can tell only %zu of the model's %zu states from each other, so the suite is "
        "complete for systems of up to %zu states, not %zu",
        completion->separable_states, states, completion->system_states, states + extra);
    diag_hint(tree->diag, "merge the states that behave alike, or hide less of them");
}

void suite_add_complete_tests(TestTree *tree, Suite *suite)
{
    Arena *arena = arena_new(tree->arena);
    Budget part = budget_part(tree->budget, WORK_COMPLETE_GRAPH);
    Completion completion = {
        tree, suite, arena_new(arena),
        tabulation_new(arena, tree->model, reach_graph(tree->reach), MOST_CALLS, &part),
        ARENA_NEW(tree->arena, Interner)};
    budget_settle(tree->budget, &part);
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(tree->arena, completion.names, suite->tests.items[i].name);
    if (completion.table) {
        cover(&completion);
        report_shortfall(&completion);
    } else {
        add_target(
            &completion, "every fault",
            tree->budget->reached != LIMIT_NONE
                ? string_format(tree->arena, "gave up at %s", limit_name(tree->budget->reached))
                : string_format(tree->arena,
                                "the graph is too large: it may have %d calls, refused ones "
                                "included; tighten the bounds with --max and --range",
                                MOST_CALLS));
    }
    arena_destroy(arena);
}
