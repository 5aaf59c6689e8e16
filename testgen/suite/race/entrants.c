#include "testgen/suite/race/entrants.h"

#include "base/sort.h"
#include "frontend/semantics/describe.h"
#include "testgen/suite/race/conflict.h"

#include <string.h>

enum { PLAINEST_KEPT = 6, OTHERS_KEPT = 6, ODDNESS_OF_EMPTY_TEXT = 2 };

typedef struct {
    const Step *step;
    Course course;
    bool has_effect;
    size_t oddness;
} Entrant;

size_t call_oddness(Arena *scratch, const Model *model, const Call *call)
{
    size_t oddness = 0;
    for (size_t i = 0; i < call_params(model, call)->count; i++) {
        const Value argument = call->arguments[i];
        oddness += strlen(describe_value(scratch, model, argument));
        if (argument.kind == VALUE_SYMBOL && argument.symbol->length == 0)
            oddness += ODDNESS_OF_EMPTY_TEXT;
    }
    return oddness;
}

static int compare_groups(const Entrant *a, const Entrant *b)
{
    return a->course.taken != b->course.taken   ? COMPARE(a->course.taken, b->course.taken)
           : a->course.fired != b->course.fired ? COMPARE(a->course.fired, b->course.fired)
                                                : COMPARE(a->has_effect, b->has_effect);
}

static int compare_entrants(const void *a, const void *b, const void *context)
{
    (void)context;
    const int by_group = compare_groups(a, b);
    return by_group ? by_group
                    : COMPARE(((const Entrant *)a)->oddness, ((const Entrant *)b)->oddness);
}

static void keep_some(Arena *arena, const Entrant *group, size_t count, Steps *kept)
{
    const size_t stride = count > PLAINEST_KEPT ? 1 + (count - PLAINEST_KEPT - 1) / OTHERS_KEPT : 1;
    for (size_t i = 0; i < count; i += i < PLAINEST_KEPT ? 1 : stride)
        VEC_PUSH(arena, kept,
                 (Step){call_without_picks(&group[i].step->call), group[i].step->outcome});
}

static bool is_first_outcome(const Step *step)
{
    for (size_t i = 0; i < step->call.picks.count; i++)
        if (step->call.picks.items[i] != 0)
            return false;
    return true;
}

static void add_calls_of(const TestTree *tree, Arena *arena, State state, const Steps *steps,
                         Steps *kept)
{
    const Model *model = tree->model;
    VEC(Entrant) all = {0};
    for (const Step *step = steps->items; step != steps->items + steps->count; step++)
        if (is_first_outcome(step) && step_is_playable(model, step) &&
            step->outcome.inputs_read.count == 0 && call_may_race(model, state, &step->call))
            VEC_PUSH(arena, &all,
                     (Entrant){step, course_of(&step->outcome),
                               !states_are_identical(model, state, step->outcome.state),
                               call_oddness(arena, model, &step->call)});
    VEC_SORT(arena, &all, compare_entrants, NULL);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && compare_groups(&all.items[first], &all.items[end]) == 0)
            end++;
        keep_some(arena, &all.items[first], end - first, kept);
    }
}

Steps entrants_in(const TestTree *tree, Arena *arena, State state, Budget *budget)
{
    Steps kept = {0};
    for (Index i = 0; i < tree->model->operations.count && budget_check(budget); i++) {
        if (!calls_can_be_listed(tree->model, i))
            continue;
        const Steps steps = interp_try_all(tree->interp, arena, state, i);
        budget_spend(budget,
                     steps.count * work_of_call(tree->model) + interp_take_work(tree->interp));
        add_calls_of(tree, arena, state, &steps, &kept);
    }
    return kept;
}
