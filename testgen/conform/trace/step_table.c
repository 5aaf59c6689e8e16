#include "testgen/conform/trace/step_table.h"

#include "frontend/model/pack.h"
#include "testgen/conform/trace/passage.h"

enum { WORK_PER_NEW_STEP = 300 };

static Index state_number(StepTable *table, Hypothesis state, int64_t time)
{
    const Model *model = table->checker->model;
    const InternKey cells = hypothesis_key(table->scratch, model, state);
    Text key = text_new(table->scratch);
    pack_number(&key, (uint64_t)time);
    text_add_bytes(&key, cells.bytes, cells.size);
    const Interned known = intern_bytes(table->arena, &table->state_keys, key.bytes, key.length);
    if (known.is_new) {
        VEC_PUSH(table->arena, &table->states, hypothesis_copy(table->arena, model, state));
        VEC_PUSH(table->arena, &table->times, time);
    }
    return known.index;
}

static bool is_query(const Model *model, const TraceLine *line)
{
    if (!trace_line_has_answer(line) || model_has_time(model))
        return false;
    if (line->is_observation)
        return true;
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
        table->kinds[i] = model_has_time(checker->model)
                              ? (Index)i
                              : intern_string(arena, &signatures, signature).index;
        table->is_query[i] = is_query(checker->model, &calls->items[i]);
    }
    for (size_t i = 0; i < checker->states.count; i++)
        VEC_PUSH(arena, &table->starts,
                 state_number(table, checker->states.items[i], checker->now));
    return table;
}

static void add_target(StepTable *table, Hypothesis state, int64_t time)
{
    const Index number = state_number(table, state, time);
    VEC_PUSH(table->arena, &table->targets, number);
}

static void add_targets(StepTable *table, Follower *follower, Index state, const TraceLine *line)
{
    follow_call(follower, table->states.items[state], line);
    for (size_t i = 0; i < follower->successors.count; i++)
        add_target(table, follower->successors.items[i].after, 0);
}

static void add_timed_targets(StepTable *table, Follower *follower, Index state,
                              const TraceLine *line)
{
    const int64_t start = table->times.items[state], end = MAX(line->at, start);
    const TraceLine whole = passage_line_for(follower->model, line);
    Passage passage = {follower, &whole, start, end, table->checker->slack, &(Targets){0}};
    passage_follow(&passage, &(Hypotheses){&table->states.items[state], 1, 1});
    if (passage.is_too_wide)
        follower->doubt = TOO_MANY_STATES;
    for (size_t i = 0; !passage.is_too_wide && i < passage.after.count; i++)
        add_target(table, passage.after.items[i], end);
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
    const Index first = (Index)table->targets.count;
    (model_has_time(checker->model) ? add_timed_targets : add_targets)(table, &follower, state,
                                                                       line);
    budget_spend(checker->budget, WORK_PER_NEW_STEP);
    if (follower.wants_room && !checker->is_full_grown)
        table->wants_room = true;
    else
        checker_note_doubt(checker, line->number, follower.doubt);
    const KnownStep step = {first, (Index)table->targets.count - first, follower.doubt != NULL};
    VEC_PUSH(table->arena, &table->steps, step);
    return step;
}
