/* The covering-array engine against brute force: small random models have few enough rows to try
 * them all, and so to know which combinations are feasible. */
#include "base/random.h"
#include "base/tunables.h"
#include "testgen/combine/combine.h"
#include "tests/support/fixture.h"

enum { MODELS_TRIED = 300, SMALL_EFFORT = 30000 };

static CombineModel uniform_model(Arena *arena, size_t parameters, size_t values)
{
    CombineModel model = {arena};
    for (size_t i = 0; i < parameters; i++)
        combine_add_parameter(&model, values);
    return model;
}

static const Formula *random_formula(const CombineModel *model, Random *random, size_t depth)
{
    if (depth == 0) {
        const Index parameter = random_below(random, model->parameters.count);
        const Index value = random_below(random, model->parameters.items[parameter].value_count);
        const Formula *atom = formula_is(model, parameter, value);
        return random_chance(random, 60) ? formula_not(model->arena, atom) : atom;
    }
    Formulas operands = {0};
    for (size_t i = 2 + random_below(random, 2); i > 0; i--)
        VEC_PUSH(model->arena, &operands,
                 random_formula(model, random, random_below(random, depth)));
    return formula_at_least(model->arena, random_chance(random, 70) ? 1 : 2, &operands);
}

static void add_random_group(CombineModel *model, Random *random)
{
    CombineGroup group = {0};
    for (Index parameter = 0; parameter < model->parameters.count; parameter++)
        if (parameter == 1 || random_chance(random, 40))
            VEC_PUSH(model->arena, &group.parameters, parameter);
    group.strength = random_below(random, group.parameters.count + 1);
    VEC_PUSH(model->arena, &model->groups, group);
}

static CombineModel random_model(Arena *arena, Random *random, bool with_groups)
{
    static const BitWord second_value = 2;
    static const uint32_t weights[] = {5, 1, 2};
    CombineModel model = {arena};
    for (size_t i = 3 + random_below(random, 3); i > 0; i--) {
        combine_add_parameter(&model, 2 + random_below(random, 2));
        VEC_LAST(&model.parameters).negative = random_chance(random, 15) ? &second_value : NULL;
        VEC_LAST(&model.parameters).weights = random_chance(random, 15) ? weights : NULL;
    }
    for (size_t i = random_below(random, 4); i > 0; i--)
        combine_require(&model, random_formula(&model, random, 2));
    for (size_t i = with_groups ? 1 + random_below(random, 3) : 0; i > 0; i--)
        add_random_group(&model, random);
    for (size_t i = random_below(random, 3); i > 0; i--) {
        Index *seed = combine_open_row(arena, &model);
        for (size_t parameter = 0; parameter < model.parameters.count; parameter++)
            if (random_chance(random, 60))
                seed[parameter] = random_below(random, 2);
        VEC_PUSH(arena, &model.seeds, seed);
    }
    return model;
}

static size_t negatives_in(const CombineModel *model, const Index *row)
{
    size_t count = 0;
    for (size_t i = 0; i < model->parameters.count; i++)
        count += model->parameters.items[i].negative && row[i] == 1;
    return count;
}

static bool is_valid(const CombineModel *model, const Index *row)
{
    for (size_t i = 0; i < model->constraints.count; i++)
        if (formula_truth(model->constraints.items[i], row) != TRUTH_TRUE)
            return false;
    return negatives_in(model, row) <= 1;
}

static CombineRows all_valid_rows(const CombineModel *model)
{
    CombineRows rows = {0};
    Index *row = ARENA_ARRAY(model->arena, Index, model->parameters.count);
    for (size_t carry = 0; carry < model->parameters.count;) {
        if (is_valid(model, row))
            VEC_PUSH(model->arena, &rows, combine_copy_row(model->arena, model, row));
        for (carry = 0; carry < model->parameters.count; row[carry++] = 0)
            if (++row[carry] < model->parameters.items[carry].value_count)
                break;
    }
    return rows;
}

/* Is there a row with so few negative values that agrees with `wanted` in the mask's parameters? */
static bool has_row(const CombineModel *model, const CombineRows *rows, const Index *wanted,
                    unsigned mask, size_t most_negatives)
{
    for (size_t r = 0; r < rows->count; r++) {
        bool agrees = negatives_in(model, rows->items[r]) <= most_negatives;
        for (size_t i = 0; i < model->parameters.count; i++)
            agrees &= !(mask >> i & 1) || wanted[i] == NO_INDEX || wanted[i] == rows->items[r][i];
        if (agrees)
            return true;
    }
    return false;
}

static bool is_required(const CombineModel *model, unsigned mask, size_t strength)
{
    const size_t size = (size_t)__builtin_popcount(mask);
    bool spares_groups = true;
    for (size_t g = 0; g < model->groups.count; g++) {
        const CombineGroup *group = &model->groups.items[g];
        const size_t most = group->strength ? group->strength : strength;
        size_t inside = 0;
        for (size_t i = 0; i < group->parameters.count; i++)
            inside += mask >> group->parameters.items[i] & 1;
        if (inside == size && size <= most)
            return true;
        spares_groups &= inside <= most;
    }
    return size == strength && spares_groups;
}

static void check_random_model(Fixture *t, uint64_t number, bool with_groups)
{
    Random random = random_new(number, with_groups);
    const CombineModel model = random_model(t->arena, &random, with_groups);
    const CombineOptions options = {1 + number % 3, number % 4 ? SMALL_EFFORT : 0, number};
    const CombineResult result = combine_cover(t->arena, &model, options, &t->budget);
    const CombineRows valid = all_valid_rows(&model);
    assert_int_equal(result.status, valid.count > 0 ? COMBINE_DONE : COMBINE_IMPOSSIBLE);
    for (size_t r = 0; r < result.rows.count; r++)
        assert_true(is_valid(&model, result.rows.items[r]));
    for (unsigned mask = 1; mask < 1U << model.parameters.count; mask++)
        for (size_t r = 0; r < valid.count && is_required(&model, mask, options.strength); r++)
            assert_true(has_row(&model, &result.rows, valid.items[r], mask,
                                negatives_in(&model, valid.items[r])));
    for (Index i = 0; i < model.seeds.count && valid.count > 0; i++) {
        const bool is_feasible = has_row(&model, &valid, model.seeds.items[i], ~0U, 1);
        assert_int_equal(has_row(&model, &result.rows, model.seeds.items[i], ~0U, 1), is_feasible);
        assert_int_equal(index_vec_find(&result.skipped_seeds, i) == NO_INDEX, is_feasible);
    }
}

TEST(arrays_cover_all_that_is_feasible)
{
    for (uint64_t number = 0; number < MODELS_TRIED; number++)
        check_random_model(t, number, false);
}

TEST(so_do_arrays_with_overlapping_groups)
{
    for (uint64_t number = 0; number < MODELS_TRIED; number++)
        check_random_model(t, number, true);
}

TEST(three_booleans_take_four_rows_for_any_seed)
{
    const CombineModel model = uniform_model(t->arena, 3, 2);
    for (uint64_t seed = 0; seed < 500; seed++) {
        const CombineOptions options = {2, WORK_COMBINE, seed};
        assert_int_equal(combine_cover(t->arena, &model, options, &t->budget).rows.count, 4);
    }
}

TEST(prime_powers_reach_the_lower_bound)
{
    const size_t sizes[] = {4, 5, 7, 8, 9, 16};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t q = sizes[i];
        const CombineModel model = uniform_model(t->arena, q + 1, q);
        const size_t strength = q < 8 ? 3 : 2;
        const CombineOptions options = {strength, WORK_COMBINE};
        assert_int_equal(combine_cover(t->arena, &model, options, &t->budget).rows.count,
                         strength == 3 ? q * q * q : q * q);
    }
}

TEST(all_values_changes_as_little_as_it_can)
{
    CombineModel model = uniform_model(t->arena, 3, 3);
    combine_require(&model,
                    formula_implies(t->arena, formula_is(&model, 0, 2), formula_is(&model, 2, 0)));
    const Index baseline[] = {NO_INDEX, 1, 1};
    const Index expected[][3] = {{0, 1, 1}, {1, 1, 1}, {2, 1, 0}, {0, 0, 1},
                                 {0, 2, 1}, {0, 1, 0}, {0, 1, 2}};
    const CombineResult result = combine_all_values(t->arena, &model, baseline, &t->budget);
    assert_int_equal(result.rows.count, COUNT_OF(expected));
    for (size_t r = 0; r < COUNT_OF(expected); r++)
        assert_memory_equal(result.rows.items[r], expected[r], sizeof expected[r]);
}

TEST(a_spent_budget_leaves_valid_rows_and_says_so)
{
    for (uint64_t work = 1; work < 100000; work += work / 4 + 1) {
        Random random = random_new(work, 0);
        const CombineModel model = random_model(t->arena, &random, work % 2);
        Budget budget = budget_part(&t->budget, work);
        const CombineResult result =
            combine_cover(t->arena, &model, (CombineOptions){2, SMALL_EFFORT}, &budget);
        assert_int_not_equal(result.status, COMBINE_BROKEN);
        assert_true(result.status != COMBINE_GAVE_UP || budget.reached == LIMIT_WORK);
        for (size_t r = 0; r < result.rows.count; r++)
            assert_true(is_valid(&model, result.rows.items[r]));
    }
}

TEST(long_lists_are_cut_but_counted)
{
    const CombineModel model = uniform_model(t->arena, 2, 400);
    const CombineResult result =
        combine_measure(t->arena, &model, 2, &(CombineRows){0}, &t->budget);
    assert_int_equal(result.coverage.missing.count, 400 * 400);
    assert_int_equal(result.coverage.missing.listed.count, COMBINE_MAX_LISTED);
}

RUN_TESTS(CASE(arrays_cover_all_that_is_feasible), CASE(so_do_arrays_with_overlapping_groups),
          CASE(three_booleans_take_four_rows_for_any_seed),
          CASE(prime_powers_reach_the_lower_bound), CASE(all_values_changes_as_little_as_it_can),
          CASE(a_spent_budget_leaves_valid_rows_and_says_so), CASE(long_lists_are_cut_but_counted))
