/* The criterion `deadlines`. A step's bearing on them is the difference between those ahead of the
 * state before it and of the state after, so it does not matter how the model keeps its times. */
#include "testgen/suite/open/open.h"

#include "base/tunables.h"
#include "frontend/semantics/clock.h"

enum { MOST_STARTS = 16, LOOKS_AT_A_KIND = 4 };

typedef enum { DEADLINES_KEPT, DEADLINE_SET, DEADLINE_CANCELLED, DEADLINE_MOVED } Bearing;

static bool has_one_more(const Values *these, const Values *than)
{
    for (size_t i = 0; i < these->count; i++)
        if (these->items[i].integer > 0 &&
            value_find(than->items, than->count, these->items[i]) == NO_INDEX)
            return true;
    return false;
}

/* It starts at the reset, and again half way to each deadline that a step was seen to set. */
typedef struct {
    TestTree *tree;
    Suite *suite;
    Arena *arena, *scratch;
    const BitWord *times;
    Interner titles;
    VEC(Steps) starts;

    /* From one start. */
    const Steps *start;
    Explorer *explorer;
    Budget budget;
    Interner kinds;
    IndexVec looks; /* by kind of step */
} DeadlineSearch;

static Roamer roamer_up_to(DeadlineSearch *search, Index state)
{
    TestTree *tree = search->tree;
    const Calls way = explorer_path(search->explorer, search->scratch, state);
    Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
    for (size_t i = 0; i < search->start->count; i++)
        roamer_take(&roamer, &search->start->items[i]);
    for (size_t i = 0; i < way.count; i++)
        roamer_take(&roamer, &(Step){way.items[i]});
    return roamer;
}

static void add_start(DeadlineSearch *search, Roamer roamer, const Values *before,
                      const Values *after)
{
    size_t first = 0;
    while (after->items[first].integer == 0 ||
           value_find(before->items, before->count, after->items[first]) != NO_INDEX)
        first++;
    VEC_DETACH(roamer.arena, &roamer.steps);
    if (search->starts.count < MOST_STARTS &&
        roamer_wait_until(&roamer, roamer.now + after->items[first].integer / 2))
        VEC_PUSH(search->arena, &search->starts, roamer.steps);
}

/* Returns the steps up to that one, with the system heard out. */
static Roamer add_deadline_test(DeadlineSearch *search, Index state, const Step *step,
                                const char *title, Bearing bearing)
{
    TestTree *tree = search->tree;
    Roamer roamer = roamer_up_to(search, state);
    const size_t preamble_length = roamer.steps.count;
    roamer_note_deadlines(&roamer);
    roamer_take(&roamer, step);
    roamer_hear_out(&roamer);
    Roamer so_far = roamer;
    VEC_DETACH(tree->arena, &so_far.steps);
    roamer_outlast_deadlines(&roamer);
    Target *target = add_prescribed_test(tree, search->suite, "deadlines", title, roamer.steps,
                                         preamble_length + 1,
                                         goal_of_case(step->call.operation, step->outcome.taken));
    target->is_opportunistic = bearing == DEADLINES_KEPT;
    return so_far;
}

/* To find a state's deadlines is to make all its calls, so only a few steps of a kind are looked
 * at. */
static bool is_worth_a_look(DeadlineSearch *search, const Visit *visit, const Step *step)
{
    const Model *model = search->tree->model;
    if (step->outcome.kind != OUTCOME_TAKEN || step->call.operation == model->wait)
        return false;
    const bool touches_times =
        states_differ_in(model, search->times, true, visit->state, step->outcome.state);
    const Interned kind = intern_string(search->arena, &search->kinds,
                                        string_format(search->scratch, "%d%s", touches_times,
                                                      title_of_step(search->scratch, model, step)));
    if (kind.is_new)
        VEC_PUSH(search->arena, &search->looks, 0);
    return search->looks.items[kind.index]++ < LOOKS_AT_A_KIND;
}

/* An output that is ready has a deadline too, but that one is heard out, not waited for. */
static void look_at(DeadlineSearch *search, const Visit *visit, const Step *step)
{
    static const char *const verbs[] = {"keeps", "sets", "cancels", "moves"};
    TestTree *tree = search->tree;
    Roamer roamer = roamer_at_reset(tree, search->scratch, &search->budget, 0);
    roamer.state = visit->state;
    roamer_take(&roamer, step);
    roamer_hear_out(&roamer);
    const Values before = clock_deadlines(tree->interp, search->scratch, visit->state);
    const Values after = clock_deadlines(tree->interp, search->scratch, roamer.state);
    const Bearing bearing = (has_one_more(&after, &before) ? DEADLINE_SET : 0) |
                            (has_one_more(&before, &after) ? DEADLINE_CANCELLED : 0);
    budget_spend(&search->budget, interp_take_work(tree->interp));
    /* What a step does to a deadline shows only once some time has passed. */
    if (bearing != DEADLINE_SET &&
        (search->start->count == 0 || !has_one_more(&before, &(Values){0})))
        return;
    const char *title =
        string_format(search->scratch, "%s %s a deadline",
                      title_of_step(search->scratch, tree->model, step), verbs[bearing]);
    const Interned known = intern_string(tree->arena, &search->titles, title);
    if (!known.is_new)
        return;
    roamer = add_deadline_test(search, visit->id, step,
                               intern_string_at(&search->titles, known.index), bearing);
    if (bearing == DEADLINE_SET || (bearing == DEADLINE_MOVED && step->outcome.fired.count > 0))
        add_start(search, roamer, &before, &after);
}

static void search_from(DeadlineSearch *search, Steps start)
{
    TestTree *tree = search->tree;
    Arena *arena = arena_new(search->arena);
    search->start = &start;
    search->explorer = explorer_new(
        arena, tree->model, start.count > 0 ? VEC_LAST(&start).outcome.state : node_state(tree, 0));
    search->budget = budget_part(tree->budget, WORK_FOR_DEADLINES);
    search->kinds = (Interner){0};
    search->looks.count = 0;
    for (Visit visit; explorer_next(search->explorer, &search->budget, &visit);
         arena_clear(search->scratch))
        for (size_t i = 0;
             i < visit.steps.count && clock_ready_output(tree->model, visit.state) == NO_INDEX; i++)
            if (is_worth_a_look(search, &visit, &visit.steps.items[i]))
                look_at(search, &visit, &visit.steps.items[i]);
    budget_settle(tree->budget, &search->budget);
    arena_destroy(arena);
}

void add_deadline_tests(TestTree *tree, Suite *suite)
{
    Arena *arena = arena_new(tree->arena);
    DeadlineSearch search = {tree, suite, arena, arena_new(arena), clock_cells(arena, tree->model)};
    const Roamer roamer = roamer_at_reset(tree, tree->arena, tree->budget, 0);
    const Values first = clock_deadlines(tree->interp, arena, roamer.state);
    VEC_PUSH(arena, &search.starts, roamer.steps);
    if (has_one_more(&first, &(Values){0}))
        add_start(&search, roamer, &(Values){0}, &first);
    for (size_t i = 0; i < search.starts.count && budget_check(tree->budget); i++)
        search_from(&search, search.starts.items[i]);
    arena_destroy(arena);
}
