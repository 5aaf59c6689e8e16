#include "base/intern.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/sort.h"
#include "tests/support/fixture.h"

TEST(a_vector_keeps_its_items_while_it_grows)
{
    IndexVec numbers = {0};
    for (Index i = 0; i < 100000; i++)
        VEC_PUSH(t->arena, &numbers, i * 3);
    for (Index i = 0; i < 100000; i++)
        assert_int_equal(numbers.items[i], i * 3);
}

TEST(a_cleared_arena_gives_zeroed_memory_and_frees_its_children)
{
    Arena *arena = arena_new(t->arena);
    ARENA_ARRAY(arena, int, 10)[3] = 7;
    const size_t before = t->runtime.memory_used;
    ARENA_ARRAY(arena_new(arena), char, 1 << 20)[0] = 1;
    arena_clear(arena);
    assert_true(t->runtime.memory_used <= before);
    assert_int_equal(ARENA_ARRAY(arena, int, 10)[3], 0);
}

TEST(keys_are_numbered_as_first_seen)
{
    Interner table = {0};
    for (Index round = 0; round < 2; round++) {
        for (Index i = 0; i < 5000; i++) {
            const Interned key = intern_bytes(t->arena, &table, &i, sizeof i);
            assert_int_equal(key.index, i);
            assert_int_equal(key.is_new, round == 0);
        }
    }
    assert_int_equal(intern_find_string(&table, "absent"), NO_INDEX);
}

TEST(fresh_names_count_up)
{
    Interner taken = {0};
    assert_string_equal(intern_fresh_name(t->arena, &taken, "a", "-"), "a");
    for (int i = 2; i < 20; i++)
        assert_string_equal(intern_fresh_name(t->arena, &taken, "a", "-"),
                            string_format(t->arena, "a-%d", i));
}

static int compare_keys(const void *a, const void *b, const void *context)
{
    const Index *keys = context;
    return COMPARE(keys[*(const Index *)a], keys[*(const Index *)b]);
}

TEST(sorting_is_stable)
{
    Random random = random_new(1, 0);
    IndexVec keys = {0};
    IndexVec order = {0};
    for (Index i = 0; i < 3000; i++) {
        VEC_PUSH(t->arena, &keys, random_below(&random, 10));
        VEC_PUSH(t->arena, &order, i);
    }
    VEC_SORT(t->arena, &order, compare_keys, keys.items);
    for (size_t i = 1; i < order.count; i++) {
        const int sign = compare_keys(&order.items[i - 1], &order.items[i], keys.items);
        assert_true(sign < 0 || (sign == 0 && order.items[i - 1] < order.items[i]));
    }
    assert_int_equal(sort_unique_indices(keys.items, keys.count), 10);
}

static void count_job(void *counts, size_t job)
{
    ((int *)counts)[job]++;
}

TEST(every_parallel_job_runs_once)
{
    int counts[100] = {0};
    parallel_run(4, COUNT_OF(counts), count_job, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(counts[i], 1);
}

TEST(a_budget_ends_exactly_at_its_work_limit)
{
    Budget part = budget_part(&t->budget, 100);
    assert_true(budget_spend(&part, 99));
    assert_false(budget_spend(&part, 1));
    assert_int_equal(part.reached, LIMIT_WORK);
    budget_settle(&t->budget, &part);
    assert_true(budget_check(&t->budget));
    t->runtime.memory_limit = 1 << 20;
    assert_false(budget_has_room(&t->budget, 1 << 20));
}

RUN_TESTS(CASE(a_vector_keeps_its_items_while_it_grows),
          CASE(a_cleared_arena_gives_zeroed_memory_and_frees_its_children),
          CASE(keys_are_numbered_as_first_seen), CASE(fresh_names_count_up),
          CASE(sorting_is_stable), CASE(every_parallel_job_runs_once),
          CASE(a_budget_ends_exactly_at_its_work_limit))
