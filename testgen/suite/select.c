/* From candidates to tests. A candidate is dropped if the others cover all that it does; those made
 * for the less telling targets are the first to go. */
#include "testgen/suite/phases.h"

#include "base/attempt.h"
#include "base/hash.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

enum {
    TEST_NAME_LENGTH = 72,
    LONG_TEST = 100,
    MOST_STEPS = 1000000,
    BYTES_PER_STEP = 800,
    BYTES_PER_CELL = 200
};

static const double SECONDS_PER_STEP = 5e-6, SECONDS_PER_CELL = 50e-9;

typedef struct {
    TestTree *tree;
    Arena *scratch;
    IndexVec *covered_at; /* by node: targets */
    size_t *cover_counts; /* by target: how many of the candidates that are left cover it */
    Budget budget;
    Index judged; /* for the targets before this one, every candidate was looked at */
} Selection;

static bool is_scenario(const TestTree *tree, const Candidate *candidate)
{
    return candidate->purpose != NO_INDEX &&
           tree->targets.list.items[candidate->purpose].is_scenario;
}

/* A scenario passes much, but a short test says better what is wrong. */
static IndexVec covered_by(const Selection *selection, Arena *arena, const Candidate *candidate)
{
    IndexVec covered = {0};
    if (is_scenario(selection->tree, candidate)) {
        VEC_PUSH(arena, &covered, candidate->purpose);
        return covered;
    }
    for (Index at = candidate->end; at != NO_INDEX; at = selection->tree->nodes.items[at].parent)
        VEC_APPEND(arena, &covered, &selection->covered_at[at]);
    covered.count = sort_unique_indices(covered.items, covered.count);
    return covered;
}

/* A declared target keeps its shortest preamble: it counts as covered only that near the start. */
static size_t *depth_limits(const Selection *selection)
{
    const TestTree *tree = selection->tree;
    size_t *limits = ARENA_ARRAY(selection->scratch, size_t, tree->targets.list.count);
    for (size_t i = 0; i < tree->targets.list.count; i++)
        limits[i] = SIZE_MAX;
    for (size_t i = 0; i < tree->list.count; i++) {
        const Candidate *candidate = &tree->list.items[i];
        if (candidate->purpose != NO_INDEX &&
            tree->targets.list.items[candidate->purpose].is_declared)
            limits[candidate->purpose] = tree->nodes.items[candidate->end].depth;
    }
    return limits;
}

/* For the targets that there was no budget to judge. */
static void credit_purposes(Selection *selection)
{
    const TestTree *tree = selection->tree;
    for (size_t i = 0; i < tree->list.count; i++) {
        const Candidate *candidate = &tree->list.items[i];
        if (candidate->purpose != NO_INDEX && candidate->purpose >= selection->judged &&
            (candidate->further_calls == 0 || is_scenario(tree, candidate)))
            VEC_PUSH(selection->scratch, &selection->covered_at[candidate->end],
                     candidate->purpose);
    }
}

static void judge_targets(void *context)
{
    Selection *selection = context;
    TestTree *tree = selection->tree;
    const size_t *limits = depth_limits(selection);
    Arena *scratch = arena_new(selection->scratch);
    for (; selection->judged < tree->targets.list.count && selection->budget.reached == LIMIT_NONE;
         selection->judged++) {
        const Index i = selection->judged;
        const Target *target = &tree->targets.list.items[i];
        if (target->status == TARGET_UNREACHABLE ||
            (target->mutant && target->status == TARGET_UNKNOWN))
            continue;
        arena_clear(scratch);
        const IndexVec nodes = tree_covering(tree, scratch, target, &selection->budget);
        for (size_t k = 0; k < nodes.count; k++)
            if (tree->nodes.items[nodes.items[k]].depth <= limits[i])
                VEC_PUSH(selection->scratch, &selection->covered_at[nodes.items[k]], i);
    }
    arena_destroy(scratch);
}

static void count_coverage(Selection *selection)
{
    TestTree *tree = selection->tree;
    attempt_run(&selection->budget, judge_targets, selection);
    credit_purposes(selection);
    if (selection->budget.reached != LIMIT_NONE)
        tree->budget->reached = selection->budget.reached;
    Arena *scratch = arena_new(selection->scratch);
    for (size_t i = 0; i < tree->list.count; i++) {
        arena_clear(scratch);
        const IndexVec covered = covered_by(selection, scratch, &tree->list.items[i]);
        for (size_t k = 0; k < covered.count; k++)
            selection->cover_counts[covered.items[k]]++;
    }
    arena_destroy(scratch);
}

static bool drop_if_redundant(Selection *selection, Arena *scratch, const Candidate *candidate)
{
    const IndexVec covered = covered_by(selection, scratch, candidate);
    for (size_t i = 0; i < covered.count; i++)
        if (selection->cover_counts[covered.items[i]] == 1)
            return false;
    for (size_t i = 0; i < covered.count; i++)
        selection->cover_counts[covered.items[i]]--;
    return true;
}

/* Tours first, and then in the order of the criteria. */
static int compare_purposes(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE((Index)(((const Candidate *)a)->purpose + 1),
                   (Index)(((const Candidate *)b)->purpose + 1));
}

/* Short tests of a deep machine add up to the square of its size. Those that are the start of
 * another go at once, and of the rest the last ones, if they are too many. */
static void shed_long_candidates(TestTree *tree)
{
    size_t kept = 0;
    size_t steps = 0;
    for (size_t i = 0; i < tree->list.count; i++) {
        const Candidate candidate = tree->list.items[i];
        const TreeNode *end = &tree->nodes.items[candidate.end];
        if (candidate.purpose != NO_INDEX && end->depth > LONG_TEST) {
            if (end->children.count > 0)
                continue;
            steps += end->depth;
            tree->is_too_long = steps > MOST_STEPS;
            if (tree->is_too_long)
                continue;
        }
        tree->list.items[kept++] = candidate;
    }
    tree->list.count = kept;
}

static void drop_redundant(Selection *selection)
{
    TestTree *tree = selection->tree;
    Arena *scratch = arena_new(selection->scratch);
    size_t first_kept = tree->list.count;
    for (size_t i = tree->list.count; i-- > 0;) {
        const Candidate candidate = tree->list.items[i];
        arena_clear(scratch);
        if (candidate.purpose == NO_INDEX || !drop_if_redundant(selection, scratch, &candidate))
            tree->list.items[--first_kept] = candidate;
    }
    tree->list.count -= first_kept;
    for (size_t i = 0; i < tree->list.count; i++)
        tree->list.items[i] = tree->list.items[first_kept + i];
    arena_destroy(scratch);
}

static size_t steps_of(const TestTree *tree, const Candidate *candidate)
{
    return 1 + tree->nodes.items[candidate->end].depth;
}

/* Tests take more memory once they are spelt out and written. */
static void keep_what_fits_in_memory(TestTree *tree)
{
    const size_t room = budget_memory_left(tree->budget);
    const Model *model = tree->model;
    size_t needed =
        sizeof(Target) * tree->targets.list.count + BYTES_PER_STEP * model->operations.count;
    size_t kept = 0;
    for (size_t i = 0; i < tree->list.count; i++) {
        const size_t steps = steps_of(tree, &tree->list.items[i]);
        const size_t while_written = steps * model->cell_count * BYTES_PER_CELL;
        if (kept == 0 || needed + steps * BYTES_PER_STEP + while_written <= room) {
            needed += steps * BYTES_PER_STEP;
            tree->list.items[kept++] = tree->list.items[i];
        }
    }
    if (kept < tree->list.count)
        tree->budget->reached = LIMIT_MEMORY;
    tree->list.count = kept;
}

/* Each step that is written is compared with the one before, cell by cell. */
static void keep_what_fits_in_time(TestTree *tree)
{
    const double grace = grace_seconds(tree->budget->runtime);
    const double per_step = SECONDS_PER_STEP + SECONDS_PER_CELL * (double)tree->model->cell_count;
    double left = fmax(grace, tree->budget->deadline + grace - clock_seconds());
    size_t kept = 0;
    for (size_t i = 0; i < tree->list.count; i++) {
        const double seconds = per_step * (double)steps_of(tree, &tree->list.items[i]);
        if (kept == 0 || seconds <= left) {
            left -= seconds;
            tree->list.items[kept++] = tree->list.items[i];
        }
    }
    if (kept < tree->list.count)
        tree->budget->reached = LIMIT_TIME;
    tree->list.count = kept;
}

static const char *slug_of(Arena *arena, const char *name)
{
    static const char *const spoken[][2] = {
        {"operation ", ""},   {" >= ", " at least "}, {" <= ", " at most "}, {" == ", " is "},
        {" != ", " is not "}, {" > ", " above "},     {" < ", " below "},    {" + ", " plus "},
        {" - ", " minus "},   {" -", " minus "},      {" * ", " times "},    {" % ", " modulo "},
    };
    Text text = text_new(arena);
    for (const char *rest = name; *rest;) {
        size_t i = rest == name ? 0 : *rest == ' ' ? 1 : COUNT_OF(spoken);
        while (i < COUNT_OF(spoken) && !string_starts_with(rest, spoken[i][0]))
            i++;
        if (i < COUNT_OF(spoken))
            text_add(&text, spoken[i][1]);
        else
            text_add_char(&text, *rest);
        rest += i < COUNT_OF(spoken) ? strlen(spoken[i][0]) : 1;
    }
    return string_slug(arena, text_string(&text), '_');
}

/* A name depends on its own target only. Where the words do not tell it from all others, a hash of
 * the target's full name does, so that no test is renumbered when another is added. */
static const char **test_names(Arena *arena, const Targets *targets)
{
    const bool is_cut_short = targets->budget->reached != LIMIT_NONE;
    const char **names = ARENA_ARRAY(arena, const char *, targets->list.count);
    Arena *scratch = arena_new(arena);
    Interner slugs = {0};
    size_t *uses = ARENA_ARRAY(arena, size_t, targets->list.count);
    for (size_t i = 0; i < targets->list.count; i++) {
        if (is_cut_short && targets->list.items[i].status == TARGET_UNKNOWN)
            continue;
        arena_clear(scratch);
        const Index slug =
            intern_string(arena, &slugs, slug_of(scratch, targets->list.items[i].name)).index;
        names[i] = intern_string_at(&slugs, slug);
        uses[slug]++;
    }
    for (size_t i = 0; i < targets->list.count; i++) {
        const char *full = targets->list.items[i].name;
        if (names[i] && (uses[intern_find_string(&slugs, names[i])] > 1 || names[i][0] == '\0' ||
                         strlen(names[i]) > TEST_NAME_LENGTH))
            names[i] = string_format(arena, "%.*s_%04x", TEST_NAME_LENGTH, names[i],
                                     (unsigned)(hash_bytes(full, strlen(full)) & 0xFFFF));
    }
    return names;
}

static const char *candidate_name(const TestTree *tree, Arena *arena, size_t number,
                                  const char **names)
{
    const Candidate *candidate = &tree->list.items[number];
    if (candidate->purpose == NO_INDEX)
        return string_format(arena, "tour_%zu", number + 1);
    if (candidate->further_calls == 0 || is_scenario(tree, candidate))
        return names[candidate->purpose];
    return string_format(arena, "%.*s", TEST_NAME_LENGTH,
                         slug_of(arena, tree->targets.list.items[candidate->purpose].shared_title));
}

Test test_of_candidate(const TestTree *tree, const Candidate *candidate, bool **checked)
{
    const IndexVec path = tree_path(tree, tree->arena, candidate->end);
    const bool has_preamble = candidate->purpose != NO_INDEX && path.count > 1;
    *checked = ARENA_ARRAY(tree->arena, bool, path.count);
    Test test = {.purpose = candidate->purpose,
                 .shortest = candidate->shortest,
                 .is_artificial = path.items[0] != 0,
                 .start = node_state(tree, path.items[0]),
                 .preamble_length = has_preamble ? path.count - 2 - candidate->further_calls : 0,
                 .checked = *checked};
    VEC_RESERVE(tree->arena, &test.steps, path.count - 1);
    for (size_t i = 1; i < path.count; i++) {
        VEC_PUSH(tree->arena, &test.steps, tree->nodes.items[path.items[i]].step);
        (*checked)[i - 1] = i > test.preamble_length;
    }
    return test;
}

static bool claim(TestTree *tree, Suite *suite, Index test, Index target)
{
    if (suite->targets.items[target].test != NO_INDEX)
        return false;
    suite->targets.items[target].test = test;
    suite->targets.items[target].status = TARGET_COVERED;
    VEC_PUSH(tree->arena, &suite->tests.items[test].targets, target);
    return true;
}

static int compare_lengths(const void *a, const void *b, const void *suite)
{
    const Test *tests = ((const Suite *)suite)->tests.items;
    return COMPARE(tests[*(const Index *)a].steps.count, tests[*(const Index *)b].steps.count);
}

static void claim_along(const Selection *selection, Suite *suite, Index test, bool *checked)
{
    TestTree *tree = selection->tree;
    for (Index at = tree->list.items[test].end; at != NO_INDEX; at = tree->nodes.items[at].parent) {
        const size_t depth = tree->nodes.items[at].depth;
        bool *is_checked = depth > 0 ? &checked[depth - 1] : &suite->tests.items[test].checks_start;
        for (size_t k = 0; k < selection->covered_at[at].count; k++)
            *is_checked |= claim(tree, suite, test, selection->covered_at[at].items[k]);
    }
}

/* A target goes to a test that ends with it if there is one, so that few preambles need checks;
 * else to the shortest that passes it. The shortest of all checks the state after the reset. */
static void assign_targets(const Selection *selection, Suite *suite, bool **checked)
{
    TestTree *tree = selection->tree;
    IndexVec order = {0};
    for (Index i = 0; i < tree->list.count; i++) {
        const Candidate *candidate = &tree->list.items[i];
        if (candidate->further_calls > 0 ||
            index_vec_find(&selection->covered_at[candidate->end], candidate->purpose) != NO_INDEX)
            claim(tree, suite, i, candidate->purpose);
        VEC_PUSH(selection->scratch, &order, i);
    }
    VEC_SORT(selection->scratch, &order, compare_lengths, suite);
    bool is_reset_checked = false;
    for (size_t i = 0; i < order.count; i++) {
        Test *test = &suite->tests.items[order.items[i]];
        const IndexVec *covered = &selection->covered_at[tree->list.items[order.items[i]].end];
        for (size_t k = 0; k < covered->count; k++)
            claim(tree, suite, order.items[i], covered->items[k]);
        test->checks_start = test->steps.count == 0 || test->purpose == NO_INDEX ||
                             (!test->is_artificial && !is_reset_checked);
        is_reset_checked |= !test->is_artificial;
    }
    for (size_t i = 0; i < order.count; i++)
        claim_along(selection, suite, order.items[i], checked[order.items[i]]);
}

void tree_select(TestTree *tree, Suite *suite)
{
    const size_t target_count = tree->targets.list.count;
    Arena *scratch = arena_new(tree->arena);
    Selection selection = {tree, scratch, ARENA_ARRAY(scratch, IndexVec, tree->nodes.count),
                           ARENA_ARRAY(scratch, size_t, target_count),
                           budget_for_finishing(tree->budget)};
    VEC_SORT(scratch, &tree->list, compare_purposes, NULL);
    shed_long_candidates(tree);
    count_coverage(&selection);
    drop_redundant(&selection);
    keep_what_fits_in_memory(tree);
    keep_what_fits_in_time(tree);

    VEC_RESERVE(tree->arena, &suite->targets, target_count);
    for (size_t i = 0; i < target_count; i++) {
        Target target = tree->targets.list.items[i];
        if (target.status == TARGET_COVERED) /* once a test is seen to cover it */
            target.status = TARGET_UNKNOWN;
        VEC_PUSH(tree->arena, &suite->targets, target);
    }
    const char **names = test_names(scratch, &tree->targets);
    bool **checked = ARENA_ARRAY(scratch, bool *, tree->list.count);
    Interner *taken = ARENA_NEW(tree->arena, Interner);
    for (size_t i = 0; i < tree->list.count; i++) {
        const Candidate *candidate = &tree->list.items[i];
        Test test = test_of_candidate(tree, candidate, &checked[i]);
        const char *name = candidate_name(tree, scratch, i, names);
        test.name = intern_fresh_name(tree->arena, taken, name, "_");
        VEC_PUSH(tree->arena, &suite->tests, test);
    }
    assign_targets(&selection, suite, checked);
    arena_destroy(scratch);
}
