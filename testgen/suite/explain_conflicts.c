/* Each round asks the planner, for all targets at once, which parts could be left out with the rest
 * still unreachable, and leaves out one. A part that is needed once is needed in any subset. */
#include "testgen/suite/conjuncts.h"
#include "testgen/suite/explain.h"

typedef struct {
    Target *target;
    Conjuncts conjuncts;
    size_t needed;    /* so many parts, at the front, are known to be needed */
    bool is_conflict; /* the parts are known never to hold together */
    bool is_minimal, is_over;
    size_t first_goal;
} Inquiry;

static Conjuncts without_part(Arena *arena, const Conjuncts *conjuncts, size_t part)
{
    Conjuncts rest = {conjuncts->params, conjuncts->objects};
    for (size_t i = 0; i < conjuncts->parts.count; i++)
        if (i != part)
            VEC_PUSH(arena, &rest.parts, conjuncts->parts.items[i]);
    return rest;
}

static void ask(const TestTree *tree, Arena *arena, Inquiry *inquiry, Goals *goals)
{
    const Conjuncts *conjuncts = &inquiry->conjuncts;
    inquiry->first_goal = goals->count;
    const size_t end = inquiry->is_conflict ? conjuncts->parts.count : 1;
    for (size_t i = inquiry->needed; i < end; i++) {
        const Conjuncts asked =
            inquiry->is_conflict ? without_part(arena, conjuncts, i) : *conjuncts;
        VEC_PUSH(arena, goals,
                 goal_new(GOAL_STATE, inquiry->target->name, NO_INDEX,
                          conjuncts_condition(tree->model, &asked)));
    }
}

static void learn(Arena *arena, Inquiry *inquiry, const Preamble *answers)
{
    if (!inquiry->is_conflict) {
        inquiry->is_conflict = answers[0].status == PREAMBLE_UNREACHABLE;
        inquiry->is_over = !inquiry->is_conflict;
        if (answers[0].status == PREAMBLE_FOUND)
            VEC_PUSH(
                arena, &inquiry->target->why,
                "its conditions can hold, but then the call leaves the bounds, is ambiguous, or "
                "is taken by an earlier case or transition");
        return;
    }
    const size_t asked_from = inquiry->needed;
    size_t spare = SIZE_MAX;
    for (size_t i = asked_from; i < inquiry->conjuncts.parts.count && spare == SIZE_MAX; i++) {
        const PreambleStatus status = answers[i - asked_from].status;
        inquiry->is_minimal &= status != PREAMBLE_UNKNOWN;
        if (status == PREAMBLE_UNREACHABLE)
            spare = i;
        else
            inquiry->needed++;
    }
    inquiry->conjuncts = without_part(arena, &inquiry->conjuncts, spare);
    inquiry->is_over = inquiry->needed == inquiry->conjuncts.parts.count;
}

static void report(const TestTree *tree, const Inquiry *inquiry)
{
    Arena *arena = tree->arena;
    const Model *model = tree->model;
    const Conjuncts *conjuncts = &inquiry->conjuncts;
    VEC_PUSH(arena, &inquiry->target->why,
             conjuncts->parts.count == 1 ? "this never holds:"
             : inquiry->is_minimal && inquiry->is_over
                 ? "these never hold together, though any fewer do:"
                 : "these never hold together:");
    for (size_t i = 0; i < conjuncts->parts.count; i++) {
        const Conjunct *part = &conjuncts->parts.items[i];
        const char *words =
            part->condition
                ? string_format(arena, "  %s", expr_string(arena, model, part->condition))
                : string_format(arena, "  there is some %s:%s", part->object->name,
                                model->classes.items[part->object->type->class].name);
        const Position position =
            part->position.source ? part->position : inquiry->target->position;
        VEC_PUSH(arena, &inquiry->target->why, words_with_line(arena, words, position));
    }
}

static bool play_round(TestTree *tree, Inquiry *inquiries, size_t count, Budget *budget)
{
    Arena *scratch = arena_new(tree->arena);
    Goals goals = {0};
    for (size_t i = 0; i < count; i++)
        if (!inquiries[i].is_over)
            ask(tree, scratch, &inquiries[i], &goals);
    const Preamble *answers = goals.count == 0 || !budget_check(budget)
                                  ? NULL
                                  : reach_find_aside(tree->reach, scratch, &goals, budget);
    for (size_t i = 0; answers && i < count; i++)
        if (!inquiries[i].is_over)
            learn(tree->arena, &inquiries[i], answers + inquiries[i].first_goal);
    arena_destroy(scratch);
    return answers != NULL;
}

void explain_conflicts(TestTree *tree, Suite *suite, const IndexVec *targets, Budget *budget)
{
    Inquiry *inquiries = ARENA_ARRAY(tree->arena, Inquiry, targets->count);
    for (size_t i = 0; i < targets->count; i++) {
        const Goal *goal = &tree->targets.list.items[targets->items[i]].goals.items[0];
        const Conjuncts conjuncts = conjuncts_of(&tree->targets, goal);
        inquiries[i] =
            (Inquiry){&suite->targets.items[targets->items[i]], conjuncts, .is_minimal = true,
                      .is_conflict = goal->kind == GOAL_STATE && conjuncts.parts.count > 0,
                      .is_over = conjuncts.parts.count == 0};
    }
    while (play_round(tree, inquiries, targets->count, budget))
        continue;
    for (size_t i = 0; i < targets->count; i++)
        if (inquiries[i].is_conflict)
            report(tree, &inquiries[i]);
}
