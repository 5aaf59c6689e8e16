#include "testgen/conform/trace/readings.h"

#include "base/doc_json.h"
#include "base/sort.h"
#include "frontend/semantics/documents.h"

#include <string.h>

struct Readings {
    Arena *arena;
    StepTable *table;
    TraceLine query;   /* without its result */
    StringVec answers; /* sorted */
    Interner states;
    VEC(bool) is_borne_out; /* by those */
};

static bool is_reading(const StepTable *table, Index call)
{
    const Doc *result = table->calls->items[call].result;
    return table->is_query[call] && result &&
           (result->kind == DOC_STRING || result->kind == DOC_LIST);
}

/* So that an answer begins with those that it has grown from. */
static const char *open_ended(Arena *arena, const Doc *answer)
{
    if (answer->kind == DOC_STRING)
        return answer->string;
    Text text = text_new(arena);
    for (size_t i = 0; i < doc_count(answer); i++) {
        doc_to_json(&text, doc_item(answer, i), JSON_ONE_LINE);
        text_add_char(&text, ',');
    }
    return text_string(&text);
}

Readings *readings_of(Arena *arena, StepTable *table, const IndexVec *calls)
{
    Readings readings = {arena, table};
    const char *wanted = NULL;
    for (size_t i = 0; i < calls->count; i++) {
        if (!is_reading(table, calls->items[i]))
            continue;
        TraceLine query = table->calls->items[calls->items[i]];
        const Doc *answer = query.result;
        query.result = NULL;
        arena_clear(table->scratch);
        if (!wanted) {
            readings.query = query;
            wanted = trace_line_signature(arena, &query);
        }
        if (string_equal(trace_line_signature(table->scratch, &query), wanted))
            VEC_PUSH(arena, &readings.answers, open_ended(arena, answer));
    }
    VEC_SORT(arena, &readings.answers, sort_compare_strings, NULL);
    return wanted ? ARENA_COPY(arena, Readings, &readings, 1) : NULL;
}

static bool begins_one_of(const StringVec *sorted, const char *beginning)
{
    BISECT(at, sorted->count, strcmp(sorted->items[at], beginning) < 0);
    return at < sorted->count && string_starts_with(sorted->items[at], beginning);
}

static bool would_begin_an_answer(const Readings *readings, Index state)
{
    const StepTable *table = readings->table;
    Arena *scratch = table->scratch;
    arena_clear(scratch);
    Follower follower = checker_follower(table->checker, scratch);
    follow_call(&follower, table->states.items[state], &readings->query);
    for (size_t i = 0; i < follower.successors.count; i++) {
        const Doc *answer =
            result_doc(scratch, follower.model, &follower.successors.items[i].step.outcome);
        if (begins_one_of(&readings->answers, open_ended(scratch, answer)))
            return true;
    }
    return false;
}

bool readings_bear_out(Readings *readings, Index state)
{
    const Interned known = intern_bytes(readings->arena, &readings->states, &state, sizeof state);
    if (known.is_new)
        VEC_PUSH(readings->arena, &readings->is_borne_out, would_begin_an_answer(readings, state));
    return readings->is_borne_out.items[known.index];
}
