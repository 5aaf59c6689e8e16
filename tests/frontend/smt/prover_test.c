/* The solvers are told what our terms mean: with the variables held in place, a random term has no
 * other value there than the one that we compute, in integers and in bit-vectors. */
#include "base/random.h"
#include "frontend/export/smt/prover.h"
#include "tests/support/fixture.h"

enum { VARIABLES = 4, TERMS = 12, ROUNDS = 40 };

static Term random_term(TermPool *pool, Random *random, const Terms *parts, bool is_linear)
{
    const Term a = parts->items[random_below(random, parts->count)];
    const Term b = parts->items[random_below(random, parts->count)];
    const Term factor = is_linear ? smt_number(pool, (Wide)random_below(random, 15) - 7) : b;
    const Term divisor =
        smt_if(pool, smt_equal(pool, factor, smt_number(pool, 0)), smt_number(pool, 3), factor);
    switch (random_below(random, is_linear ? 7 : 9)) {
    case 0: return smt_add(pool, a, b);
    case 1: return smt_subtract(pool, a, b);
    case 2: return smt_multiply(pool, a, factor);
    case 3: return smt_divide(pool, a, divisor);
    case 4: return smt_modulo(pool, a, divisor);
    case 5: return smt_if(pool, smt_less(pool, a, b), a, smt_negate(pool, b));
    case 6: return smt_if(pool, smt_equal(pool, a, b), b, smt_number(pool, -1));
    case 7: return smt_bit_and(pool, a, b);
    default: return smt_bit_xor(pool, a, b);
    }
}

static void compare_terms(Fixture *t, bool is_linear)
{
    static const int64_t ends[VARIABLES][2] = {{0, 200}, {-128, 127}, {-9, -2}, {-70, 3}};
    Random random = random_new(is_linear, 0);
    TermPool *pool = term_pool_new(t->arena, &t->budget);
    Prover *prover = prover_open(t->arena, pool);
    Valuation *valuation = valuation_new(t->arena, pool);
    for (size_t round = 0; round < ROUNDS; round++) {
        Terms parts = {0}, assumptions = {0};
        for (size_t i = 0; i < VARIABLES; i++) {
            const Term variable = smt_new_number(pool, ends[i][0], ends[i][1]);
            const Wide value =
                ends[i][0] + random_below(&random, (size_t)(ends[i][1] - ends[i][0] + 1));
            valuation_set(valuation, variable, value);
            VEC_PUSH(t->arena, &parts, variable);
            VEC_PUSH(t->arena, &assumptions, smt_equal(pool, variable, smt_number(pool, value)));
        }
        Term all_agree = TERM_TRUE;
        for (size_t i = 0; i < TERMS; i++) {
            const Term term = random_term(pool, &random, &parts, is_linear);
            const Term value = smt_number(pool, valuation_of(valuation, term));
            all_agree = smt_and(pool, all_agree, smt_equal(pool, term, value));
            if (interval_width(term_node(pool, term).lo, term_node(pool, term).hi) < 12)
                VEC_PUSH(t->arena, &parts, term);
        }
        assert_int_equal(prover_check(prover, &assumptions, WORK_UNLIMITED), PROVER_SATISFIED);
        for (size_t i = 0; i < VARIABLES; i++)
            assert_true(valuation_of(prover_valuation(prover), assumptions.items[i]));
        VEC_PUSH(t->arena, &assumptions, smt_not(pool, all_agree));
        assert_int_equal(prover_check(prover, &assumptions, WORK_UNLIMITED), PROVER_REFUTED);
    }
    prover_close(prover);
}

TEST(integers_mean_the_same)
{
    compare_terms(t, true);
}

TEST(bit_vectors_mean_the_same)
{
    compare_terms(t, false);
}

static Term a_prime_has_factors(TermPool *pool)
{
    const Term a = smt_new_number(pool, 2, INT32_MAX), b = smt_new_number(pool, 2, INT32_MAX);
    return smt_equal(pool, smt_multiply(pool, a, b), smt_number(pool, (INT64_C(1) << 61) - 1));
}

static Term pigeons_fit_into_fewer_holes(TermPool *pool)
{
    Term holes[20], all_differ = TERM_TRUE;
    for (size_t i = 0; i < COUNT_OF(holes); i++) {
        holes[i] = smt_new_number(pool, 1, COUNT_OF(holes) - 1);
        for (size_t k = 0; k < i; k++)
            all_differ = smt_and_not(pool, all_differ, smt_equal(pool, holes[i], holes[k]));
    }
    return all_differ;
}

/* One for each solver. */
static Term (*const hard_questions[])(TermPool *) = {a_prime_has_factors,
                                                     pigeons_fit_into_fewer_holes};

static ProverAnswer ask(Fixture *t, size_t question, Budget *budget, uint64_t work)
{
    TermPool *pool = term_pool_new(t->arena, budget);
    Term claim = hard_questions[question](pool);
    Prover *prover = prover_open(t->arena, pool);
    const ProverAnswer answer = prover_check(prover, &(Terms){&claim, 1}, work);
    prover_close(prover);
    return answer;
}

TEST(a_hard_question_ends_after_the_same_work)
{
    for (size_t i = 0; i < COUNT_OF(hard_questions); i++) {
        Budget first = t->budget, second = t->budget;
        assert_int_equal(ask(t, i, &first, WORK_PER_SECOND / 20), PROVER_UNKNOWN);
        assert_int_equal(ask(t, i, &second, WORK_PER_SECOND / 20), PROVER_UNKNOWN);
        assert_in_range(first.work_done, WORK_PER_SECOND / 20, WORK_PER_SECOND / 10);
        assert_int_equal(first.work_done, second.work_done);
    }
}

TEST(a_hard_question_ends_at_the_deadline)
{
    for (size_t i = 0; i < COUNT_OF(hard_questions); i++) {
        Budget budget = t->budget;
        budget.deadline = clock_seconds() + 0.1;
        assert_int_equal(ask(t, i, &budget, WORK_UNLIMITED), PROVER_UNKNOWN);
        assert_int_equal(budget.reached, LIMIT_TIME);
    }
}

/* x and y start at 0 and grow by 1 and 2. */
static bool counters_avoid(Fixture *t, int64_t bad_x, int64_t bad_y)
{
    TermPool *pool = term_pool_new(t->arena, &t->budget);
    const Term x = smt_new_number(pool, 0, 1000), y = smt_new_number(pool, 0, 2000);
    Term initial[] = {smt_number(pool, 0), smt_number(pool, 0)}, before[] = {x, y};
    Term after[] = {smt_add(pool, x, smt_number(pool, 1)), smt_add(pool, y, smt_number(pool, 2))};
    const Term bad = smt_and(pool, smt_equal(pool, x, smt_number(pool, bad_x)),
                             smt_equal(pool, y, smt_number(pool, bad_y)));
    const SafetyProblem problem = {{initial, 2}, {before, 2}, {after, 2}, TERM_TRUE, bad};
    return prover_shows_safe(t->arena, pool, &problem, WORK_PER_SECOND);
}

TEST(spacer_proves_only_what_is_true)
{
    assert_true(counters_avoid(t, 3, 7));
    assert_false(counters_avoid(t, 3, 6));
}

RUN_TESTS(CASE(integers_mean_the_same), CASE(bit_vectors_mean_the_same),
          CASE(a_hard_question_ends_after_the_same_work),
          CASE(a_hard_question_ends_at_the_deadline), CASE(spacer_proves_only_what_is_true))
