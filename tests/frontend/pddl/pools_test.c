#include "frontend/export/pddl/compile.h"
#include "frontend/load.h"
#include "search/planner.h"
#include "tests/support/fixture.h"

enum { HOTEL_STATES = 18908 };

TEST(exhausting_the_hotel_stores_at_most_twice_its_states)
{
    const Source *source = source_read(t->arena, "models/hotel.yaml", NOWHERE, &t->diag);
    const Model *model =
        model_file_read(t->arena, source, &(LoadOptions){0}, &t->diag)->models.items[0];
    const NamedCondition *named = &VEC_LAST(&model->goals);
    assert_string_equal(named->name, "receipt-without-commit");
    const Goal goal = goal_new(GOAL_STATE, named->name, NO_INDEX, named->condition);
    const CompileRequest request = {interp_reset(interp_new(t->arena, model), t->arena).state,
                                    &goal, 1};
    const Compiled *compiled = compile_model(t->arena, model, &request, &t->budget, &t->diag);

    const PlannerOptions exhaustive = {
        .search = "astar", .heuristic = "blind", .keep_irrelevant = true};
    const PlanResult result = planner_solve(t->arena, compiled->task, &exhaustive, &t->budget);
    assert_int_equal(result.status, PLAN_UNSOLVABLE);
    print_message("%lu states stored\n", (unsigned long)result.statistics.stored);
    assert_in_range(result.statistics.stored, HOTEL_STATES, 2 * HOTEL_STATES);
}

RUN_TESTS(CASE(exhausting_the_hotel_stores_at_most_twice_its_states))
