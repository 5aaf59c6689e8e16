#include "testgen/conform/trace/step_table.h"

enum { WORK_PER_NEW_STEP = 300 };

static Index state_number(StepTable *table, Hypothesis state)
{
    const Model *model = table->checker->model;
    const InternKey key = hypothesis_key(table->scratch, model, state);
    const Interned known = intern_bytes(table->arena, &table->state_keys, key.bytes, key.size);
    if (known.is_new)
        VEC_PUSH(table->arena, &table->states, hypothesis_copy(table->arena, model, state));
    return known.index;
}

static bool is_query(const Model *model, const TraceLine *line)
{
    if (!trace_line_has_answer(line) || line->is_observation)
        return trace_line_has_answer(line);
    const Operation *operation = &model->operations.items[line->operation];
    for (size_t i = 0; i < operation->cases.count; i++)
        if (case_has_effects(&operation->cases.items[i]))
            return false;
    return model->states.count == 0;
}

StepTable *step_table_new(Arena *arena, Checker *checker, const TraceLines *calls)
{
    StepTable *table = ARENA_NEW(arena, StepTable);
    *table = (StepTable){arena,
                         arena_new(arena),
                         checker,
                         calls,
                         ARENA_ARRAY(arena, Index, calls->count),
                         ARENA_ARRAY(arena, bool, calls->count)};
    Interner signatures = {0};
    for (size_t i = 0; i < calls->count; i++, arena_clear(table->scratch)) {
        const char *signature = trace_line_signature(table->scratch, &calls->items[i]);
        table->kinds[i] = intern_string(arena, &signatures, signature).index;
        table->is_query[i] = is_query(checker->model, &calls->items[i]);
    }
    for (size_t i = 0; i < checker->states.count; i++)
        VEC_PUSH(arena, &table->starts, state_number(table, checker->states.items[i]));
    return table;
}

KnownStep step_table_step(StepTable *table, Index state, Index call)
{
    const Index key[] = {state, table->kinds[call]};
    const Interned known = intern_bytes(table->arena, &table->step_keys, key, sizeof key);
    if (!known.is_new)
        return table->steps.items[known.index];
    Checker *checker = table->checker;
    const TraceLine *line = &table->calls->items[call];
    arena_clear(table->scratch);
    Follower follower = checker_follower(checker, table->scratch);
    follow_call(&follower, table->states.items[state], line);
    budget_spend(checker->budget, WORK_PER_NEW_STEP);
    if (follower.wants_room && !checker->is_full_grown)
        table->wants_room = true;
    else
        checker_note_doubt(checker, line->number, follower.doubt);
    const KnownStep step = {(Index)table->targets.count, (Index)follower.successors.count,
                            follower.doubt != NULL};
    for (size_t i = 0; i < follower.successors.count; i++)
        VEC_PUSH(table->arena, &table->targets,
                 state_number(table, follower.successors.items[i].after));
    VEC_PUSH(table->arena, &table->steps, step);
    return step;
}
