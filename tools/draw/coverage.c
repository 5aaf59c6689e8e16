/* A part is covered if some test goes through it, in its preamble too. It is unreachable if the
 * target that the model declares for it is. */
#include "tools/draw/coverage.h"

static Mark *marks_new(Arena *arena, size_t count, Mark mark)
{
    Mark *marks = ARENA_ARRAY(arena, Mark, count);
    for (size_t i = 0; i < count; i++)
        marks[i] = mark;
    return marks;
}

static bool same_place(Position a, Position b)
{
    return a.line == b.line && a.column == b.column;
}

static void note_unreachable(const Coverage *coverage, const Model *model, const Target *target)
{
    if (target->transition != NO_INDEX) {
        coverage->transitions[target->transition] = MARK_UNREACHABLE;
    } else if (target->state != NO_INDEX) {
        coverage->states[target->state] = MARK_UNREACHABLE;
    } else if (target->operation != NO_INDEX) {
        const Operation *operation = &model->operations.items[target->operation];
        for (size_t i = 0; i < operation->cases.count; i++)
            if (same_place(target->position, operation->position) ||
                same_place(target->position, operation->cases.items[i].position))
                coverage->cases[target->operation][i] = MARK_UNREACHABLE;
    }
}

static void note_outcome(const Coverage *coverage, const Model *model, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->entered.count; i++)
        coverage->states[outcome->entered.items[i]] = MARK_COVERED;
    for (size_t i = 0; i < outcome->fired.count; i++)
        coverage->transitions[outcome->fired.items[i]] = MARK_COVERED;
    for (size_t i = 0; i < outcome->created.count; i++) {
        const IndexVec *classes = &slot_class(model, outcome->created.items[i])->ancestors;
        for (size_t k = 0; k < classes->count; k++)
            coverage->classes[classes->items[k]] = MARK_COVERED;
    }
}

static void note_test(const Coverage *coverage, const Suite *suite, const Test *test)
{
    for (size_t i = 0; i < test->steps.count; i++) {
        const Step *step = &test->steps.items[i];
        if (step->outcome.kind != OUTCOME_TAKEN)
            continue;
        coverage->cases[step->call.operation][step->outcome.taken] = MARK_COVERED;
        note_outcome(coverage, suite->model, &step->outcome);
    }
}

Coverage coverage_of(Arena *arena, const Model *model, const Suite *suite)
{
    const Mark start = suite ? MARK_UNCOVERED : MARK_NONE;
    const Coverage coverage = {suite, marks_new(arena, model->states.count, start),
                               marks_new(arena, model->transitions.count, start),
                               marks_new(arena, model->classes.count, start),
                               ARENA_ARRAY(arena, Mark *, model->operations.count)};
    for (size_t i = 0; i < model->operations.count; i++)
        coverage.cases[i] = marks_new(arena, model->operations.items[i].cases.count, start);
    if (!suite)
        return coverage;
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        if (target->is_declared && target->status == TARGET_UNREACHABLE)
            note_unreachable(&coverage, model, target);
    }
    if (suite->tests.count > 0)
        note_outcome(&coverage, model, &suite->reset);
    for (size_t i = 0; i < suite->tests.count; i++)
        note_test(&coverage, suite, &suite->tests.items[i]);
    return coverage;
}
