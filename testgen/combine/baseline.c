/* Each row is settled from left to right around its one given value. A parameter keeps the
 * baseline's value if the row can still be finished; those that cannot then take the first value
 * that fits. So no changed value could go back to the baseline's. */
#include "testgen/combine/baseline.h"

#include "base/intern.h"
#include "testgen/combine/cover.h"
#include "testgen/combine/rules.h"

typedef struct {
    Arena *scratch;
    const CombineModel *model;
    Rules *plain, *masked;
    Budget *budget;
} Varying;

static bool try_value(const Varying *varying, Rules *rules, Index *row, Index parameter,
                      Index value)
{
    row[parameter] = value;
    if (rules_mention(rules, parameter) && !rules_complete(rules, row, varying->budget))
        row[parameter] = NO_INDEX;
    return row[parameter] != NO_INDEX;
}

/* Fills in a partial row, with a negative value only if it must. `preferred` may be NULL. */
static bool finish_near(const Varying *varying, Index *row, const Index *preferred)
{
    const CombineModel *model = varying->model;
    const bool is_plain = rules_complete(varying->plain, row, varying->budget);
    Rules *rules = is_plain ? varying->plain : varying->masked;
    if (!rules_complete(rules, row, varying->budget))
        return false;
    for (Index parameter = 0; preferred && parameter < model->parameters.count; parameter++)
        if (row[parameter] == NO_INDEX && preferred[parameter] != NO_INDEX)
            try_value(varying, rules, row, parameter, preferred[parameter]);
    for (Index parameter = 0; parameter < model->parameters.count; parameter++) {
        const Index value_count = model->parameters.items[parameter].value_count;
        for (Index value = 0; value < value_count && row[parameter] == NO_INDEX; value++)
            try_value(varying, rules, row, parameter, value);
    }
    return budget_spend(varying->budget, model->parameters.count);
}

static CombineRows vary(Arena *arena, const Varying *varying, Index *base)
{
    const CombineModel *model = varying->model;
    const size_t size = model->parameters.count * sizeof(Index);
    const bool base_is_plain = rules_complete(varying->plain, base, varying->budget);
    CombineRows rows = {0};
    Interner seen = {0};
    intern_bytes(arena, &seen, base, size);
    VEC_PUSH(arena, &rows, base);
    for (Index parameter = 0; parameter < model->parameters.count; parameter++) {
        for (Index value = 0; value < model->parameters.items[parameter].value_count; value++) {
            if (value == base[parameter] && base_is_plain)
                continue;
            Index *row = combine_open_row(arena, model);
            row[parameter] = value;
            if (finish_near(varying, row, base) && intern_bytes(arena, &seen, row, size).is_new)
                VEC_PUSH(arena, &rows, row);
        }
    }
    return rows;
}

static Varying varying_new(Arena *arena, const CombineModel *model, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const RowKinds kinds = row_kinds_of(scratch, model);
    return (Varying){scratch, model, rules_new(scratch, model, kinds.plain, budget),
                     rules_new(scratch, model, kinds.masked, budget), budget};
}

static void varying_destroy(const Varying *varying)
{
    rules_destroy(varying->plain);
    rules_destroy(varying->masked);
    arena_destroy(varying->scratch);
}

CombineRows baseline_vary(Arena *arena, const CombineModel *model, const Index *baseline,
                          Budget *budget)
{
    const Varying varying = varying_new(arena, model, budget);
    Index *base =
        baseline ? combine_copy_row(arena, model, baseline) : combine_open_row(arena, model);
    const CombineRows rows =
        finish_near(&varying, base, NULL) ? vary(arena, &varying, base) : (CombineRows){0};
    varying_destroy(&varying);
    return rows;
}

Index *baseline_nearest(Arena *arena, const CombineModel *model, const Index *given,
                        const Index *preferred, Budget *budget)
{
    const Varying varying = varying_new(arena, model, budget);
    Index *row = combine_copy_row(arena, model, given);
    const bool exists = finish_near(&varying, row, preferred);
    varying_destroy(&varying);
    return exists ? row : NULL;
}
