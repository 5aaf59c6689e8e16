/* A short test for each kind of step and each output that it can make ready. Such steps often lie
 * too deep for exploring, so they are looked for in the tests so far, whose steps are then left out
 * for as long as the last still has that effect. */
#include "testgen/suite/open/open.h"

#include "base/minimize.h"
#include "frontend/semantics/clock.h"

typedef struct {
    TestTree *tree;
    const char *title;
    const Operation *output;
    Steps steps; /* the last makes it ready */
} Cause;

static bool makes_ready(State before, const Step *step, const Operation *output)
{
    return step->outcome.kind == OUTCOME_TAKEN && !clock_is_running(before, output) &&
           clock_is_running(step->outcome.state, output);
}

static size_t try_without(void *context, size_t first, size_t end)
{
    Cause *cause = context;
    TestTree *tree = cause->tree;
    const size_t last = cause->steps.count - 1;
    State state = node_state(tree, 0), before = state;
    Steps kept = {0};
    for (size_t i = 0; i <= last; i++) {
        Step step = {cause->steps.items[i].call, {OUTCOME_NOT_ENABLED}};
        if (i < first || i >= end)
            step.outcome = interp_call(tree->interp, tree->arena, state, &step.call);
        if (step.outcome.kind != OUTCOME_TAKEN && i == last)
            return last;
        if (step.outcome.kind != OUTCOME_TAKEN)
            continue;
        VEC_PUSH(tree->arena, &kept, step);
        before = state;
        state = step.outcome.state;
    }
    if (makes_ready(before, &VEC_LAST(&kept), cause->output) &&
        VEC_LAST(&kept).outcome.taken == cause->steps.items[last].outcome.taken)
        cause->steps = kept;
    return budget_spend(tree->budget, interp_take_work(tree->interp)) ? cause->steps.count - 1 : 0;
}

static void add_test_of(TestTree *tree, Suite *suite, Cause *cause)
{
    enum { SHORT_RUN = 3 };
    minimize(cause->steps.count - 1, SHORT_RUN, try_without, cause);
    Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
    for (size_t i = 0; i < cause->steps.count; i++)
        roamer_take(&roamer, &cause->steps.items[i]);
    roamer_hear_out(&roamer);
    const Index output = (Index)(cause->output - tree->model->operations.items);
    add_prescribed_test(tree, suite, "outputs", cause->title, roamer.steps, cause->steps.count,
                        goal_new(GOAL_ENABLED, NULL, output, NULL));
}

static void look_in(TestTree *tree, Suite *suite, Test test, const Operation *output,
                    Interner *titles)
{
    const Model *model = tree->model;
    for (size_t i = 0; i < test.steps.count; i++) {
        const Step *step = &test.steps.items[i];
        if (step->call.operation == model->wait ||
            !makes_ready(test_state_before(&test, i), step, output))
            continue;
        const char *title = string_format(tree->arena, "%s leads to %s",
                                          title_of_step(tree->arena, model, step), output->name);
        if (intern_string(tree->arena, titles, title).is_new)
            add_test_of(tree, suite, &(Cause){tree, title, output, {test.steps.items, i + 1}});
    }
}

void add_tests_of_causes(TestTree *tree, Suite *suite)
{
    const Model *model = tree->model;
    const size_t count = suite->tests.count;
    Interner titles = {0};
    for (size_t k = 0; k < model->own_steps.count; k++) {
        const Operation *output = &model->operations.items[model->own_steps.items[k]];
        for (size_t i = 0; output->by == BY_SYSTEM && i < count && budget_check(tree->budget); i++)
            look_in(tree, suite, suite->tests.items[i], output, &titles);
    }
}
