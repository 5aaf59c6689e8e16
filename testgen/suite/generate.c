#include "testgen/suite/generate.h"

#include "base/attempt.h"
#include "base/tunables.h"
#include "testgen/reach/feature.h"
#include "testgen/suite/phases.h"

#include <math.h>

static const double SECONDS_PER_TARGET = 4e-6; /* to replay, judge, name and write it */

static bool start_at_reset(TestTree *tree)
{
    Outcome reset;
    if (!interp_start(tree->interp, tree->arena, &reset, tree->diag))
        return false;
    VEC_PUSH(tree->arena, &tree->nodes, (TreeNode){NO_INDEX, {{NO_INDEX}, reset}});
    tree->reach = reach_new(tree->arena, tree->model, reset.state, &tree->options->reach);
    const Criteria asked = tree->options->criteria;
    tree->targets = criteria_derive(
        tree->arena, tree->model,
        model_is_open(tree->model) ? criteria_for_open_models(tree->arena, asked) : asked,
        tree->options->seed, reach_graph(tree->reach), tree->budget);
    return true;
}

/* The plain targets, but for those that the reset itself covers. */
static IndexVec targets_to_plan(TestTree *tree)
{
    IndexVec open = {0};
    for (Index i = 0; i < tree->targets.list.count; i++) {
        Target *target = &tree->targets.list.items[i];
        if (!target_is_plain(target))
            continue;
        if (node_meets(tree, 0, &target->goals.items[0])) {
            target->status = TARGET_COVERED;
            tree_add_candidate(tree, (Candidate){0, i, true});
        } else {
            VEC_PUSH(tree->arena, &open, i);
        }
    }
    return open;
}

/* Adds the call that meets the target to the end of a candidate, if it meets it there too. */
static bool join_candidate(TestTree *tree, Candidate *candidate, const Target *target, Index met_at)
{
    const Call call = tree->nodes.items[met_at].step.call;
    const Index end = tree_step(tree, candidate->end, &call);
    if (!node_meets(tree, end, &target->goals.items[0]))
        return false;
    candidate->end = end;
    candidate->further_calls++;
    return true;
}

static bool add_short_tests(TestTree *tree, const IndexVec *plain)
{
    const Arrival *arrivals = tree_plan(tree, 0, plain, tree->budget);
    Interner titles = {0};
    VEC(Candidate) shared = {0}; /* by shared_title */
    for (size_t i = 0; arrivals && i < plain->count; i++) {
        const Arrival *arrival = &arrivals[i];
        Target *target = &tree->targets.list.items[plain->items[i]];
        target_settle(target, arrival);
        if (arrival->status != TARGET_COVERED)
            continue;
        const Candidate own = {tree_shorten(tree, arrival->node, 1), plain->items[i],
                               arrival->shortest};
        const Interned shared_title =
            target->shared_title && !model_is_open(tree->model)
                ? intern_string(tree->arena, &titles, target->shared_title)
                : (Interned){NO_INDEX};
        if (shared_title.is_new)
            VEC_PUSH(tree->arena, &shared, own);
        else if (shared_title.index == NO_INDEX ||
                 !join_candidate(tree, &shared.items[shared_title.index], target, arrival->node))
            tree_add_candidate(tree, own);
    }
    for (size_t i = 0; i < shared.count; i++)
        tree_add_candidate(tree, shared.items[i]);
    return arrivals != NULL;
}

typedef struct {
    TestTree *tree;
    Suite *suite;
    bool has_failed;
} Generation;

/* Tests that expect such a state would hold a correct system to a wrong model. */
static void check_invariants(void *context)
{
    TestTree *tree = ((Generation *)context)->tree;
    const Suite *suite = ((Generation *)context)->suite;
    const NamedConditions *invariants = &tree->model->invariants;
    Arena *scratch = arena_new(tree->arena);
    for (size_t i = 0; i < invariants->count; i++) {
        const NamedCondition *invariant = &invariants->items[i];
        const Goal holds = goal_new(GOAL_STATE, invariant->name, NO_INDEX, invariant->condition);
        const Test *culprit = NULL;
        for (const Test *test = suite->tests.items;
             !culprit && test != suite->tests.items + suite->tests.count; test++)
            for (size_t k = 0; k <= test->steps.count; k++)
                if (!interp_meets(tree->interp, scratch, test_state_before(test, k), &holds, NULL))
                    culprit = test;
        if (culprit) {
            diag_warning(tree->diag, invariant->position,
                         "test '%s' passes through a state that breaks the invariant '%s'",
                         culprit->name, invariant->name);
            diag_hint(tree->diag, "'prestate check' shows the shortest way to such a state");
        }
    }
    arena_destroy(scratch);
}

static void own_up_to_missing_targets(const TestTree *tree)
{
    const Limit limit = tree->targets.deriving.reached;
    if (limit == LIMIT_NONE)
        return;
    diag_warning(tree->diag, NOWHERE, "there are too many targets for %s; these are the first %zu",
                 limit_name(limit), tree->targets.list.count);
    diag_hint(tree->diag, "raise the limit, or name fewer criteria with --cover");
    tree->budget->reached = limit;
}

/* These take each call to have one outcome. */
static bool options_suit(const Model *model, const SuiteOptions *options, Diagnostics *diag)
{
    const bool is_complete = criteria_have(options->criteria, "complete");
    const char *user = is_complete                               ? "a complete suite"
                       : options->style == STYLE_TOUR            ? "--style tour"
                       : options->preambles != PREAMBLES_NATURAL ? "--preamble"
                                                                 : NULL;
    if (criteria_have(options->criteria, "races") && model_has_time(model)) {
        diag_error(diag, NOWHERE, "races are not planned for a model with time or outputs");
        diag_hint(diag, "'prestate replay' checks a history that you have recorded");
        return false;
    }
    return !user || (usage_is_absent(model->openness, user, diag) &&
                     (!is_complete || usage_is_absent(model->code_list, user, diag)));
}

static void add_open_candidates(void *context)
{
    Generation *generation = context;
    const IndexVec plain = targets_to_plan(generation->tree);
    generation->has_failed = !add_short_tests(generation->tree, &plain);
}

static void add_candidates(void *context)
{
    Generation *generation = context;
    TestTree *tree = generation->tree;
    Suite *suite = generation->suite;
    const bool wants_tours = tree->options->style == STYLE_TOUR;
    IndexVec plain = targets_to_plan(tree);
    if (!wants_tours)
        add_frame_walks(tree, &plain);
    const bool is_planned =
        wants_tours ? add_tours(tree, &plain, &suite->least_steps) : add_short_tests(tree, &plain);
    generation->has_failed = !is_planned || !add_postambles(tree, &suite->undecided);
    if (!generation->has_failed && tree->options->preambles != PREAMBLES_NATURAL)
        add_from_made_up_states(tree);
}

static void hold_back_for_writing(const TestTree *tree)
{
    Budget *budget = tree->budget;
    const double seconds = SECONDS_PER_TARGET * (double)tree->targets.list.count;
    const double beyond_grace = fmax(0, seconds - grace_seconds(budget->runtime));
    budget->deadline -= fmin(beyond_grace, (budget->deadline - clock_seconds()) / 2);
    budget->memory_held_back += budget_memory_left(budget) / WRITING_SHARE;
}

static void finish_closed(TestTree *tree, Suite *suite)
{
    const Criteria criteria = tree->options->criteria;
    if (!criteria_have(criteria, "races"))
        suite_add_random_walks(tree, suite);
    suite_explain(tree, suite);
    suite_make_awkward(tree, suite);
    if (criteria_have(criteria, "complete"))
        suite_add_complete_tests(tree, suite);
}

Suite *suite_generate(Arena *arena, const Model *model, const SuiteOptions *options, Budget *budget,
                      Diagnostics *diag)
{
    if (!options_suit(model, options, diag))
        return NULL;
    TestTree tree = {arena,
                     model,
                     options,
                     budget,
                     diag,
                     interp_new(arena, model),
                     mutant_runner_new(arena, model),
                     .nodes_by_feature = ARENA_ARRAY(arena, IndexVec, feature_count(model))};
    if (!start_at_reset(&tree))
        return NULL;
    Suite *suite = ARENA_NEW(arena, Suite);
    *suite =
        (Suite){model, tree.nodes.items[0].step.outcome, .audit = options->reach.planner->audit};
    const bool is_open = model_is_open(model);
    Generation generation = {&tree, suite};
    const Budget whole = *budget;
    hold_back_for_writing(&tree);
    attempt_run(budget, is_open ? add_open_candidates : add_candidates, &generation);
    budget->memory_held_back = whole.memory_held_back;
    budget->deadline = whole.deadline;
    if (generation.has_failed)
        return NULL;
    tree_select(&tree, suite);
    (is_open ? suite_finish_open : finish_closed)(&tree, suite);
    if (criteria_have(options->criteria, "races"))
        suite_add_races(&tree, suite);
    attempt_run(budget, check_invariants, &generation);
    own_up_to_missing_targets(&tree);
    return suite;
}
