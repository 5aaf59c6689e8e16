#include "testgen/cover/complete/tabulate.h"

#include "base/doc_json.h"
#include "base/sort.h"
#include "frontend/model/json.h"
#include "frontend/model/pack.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/state_key.h"

#include <assert.h>

enum { WORK_PER_CALL = 100 };

typedef struct {
    Arena *arena, *scratch;
    Tabulation *table;
    Interner looks, texts;
    size_t edge_count;
} Tabulator;

static Index number_of(Tabulator *tabulator, const Text *text)
{
    return intern_bytes(tabulator->arena, &tabulator->texts, text_string(text), text->length).index;
}

/* Inputs. */

static Text input_key(Arena *arena, const Model *model, State state, const Call *call)
{
    const size_t count = call_params(model, call)->count;
    Text key = text_new(arena);
    pack_number(&key, call->operation);
    pack_number(&key, call->inputs.count);
    for (size_t i = 0; i < call->inputs.count; i++)
        pack_number(&key, call->inputs.items[i]);
    pack_number(&key, call_passes(model, call, VALUE_OBJECT));
    if (call_passes(model, call, VALUE_OBJECT)) {
        const Values handles = {ARENA_COPY(arena, Value, call->arguments, count), count, count};
        const InternKey situation = state_key(arena, model, state, &handles);
        text_add_bytes(&key, situation.bytes, situation.size);
    } else {
        pack_values(&key, call->arguments, count);
    }
    return key;
}

static Index number_input(Tabulator *tabulator, State state, const Call *call)
{
    Tabulation *table = tabulator->table;
    const Text key = input_key(tabulator->scratch, table->model, state, call);
    const Interned input = intern_bytes(tabulator->arena, &table->inputs, key.bytes, key.length);
    if (input.is_new)
        VEC_PUSH(tabulator->arena, &table->calls, call_copy(tabulator->arena, table->model, call));
    return input.index;
}

Call tabulation_call(const Tabulation *table, Arena *scratch, State state, Index input)
{
    const Call *known = &table->calls.items[input];
    if (!call_passes(table->model, known, VALUE_OBJECT))
        return *known;
    const Steps steps = interp_try_all(table->interp, scratch, state, known->operation);
    for (size_t i = 0;; i++) {
        assert(i < steps.count);
        const Text key = input_key(scratch, table->model, state, &steps.items[i].call);
        if (intern_find_bytes(&table->inputs, key.bytes, key.length) == input)
            return steps.items[i].call;
    }
}

/* Outputs. */

/* A set matches a list in any order, so the two are of different forms. */
static MealyOutput output_of(Tabulator *tabulator, const Outcome *outcome, bool with_actions)
{
    const Model *model = tabulator->table->model;
    Text verdict = text_new(tabulator->scratch), form = verdict, content = verdict;
    pack_number(&verdict, outcome->refused);
    for (size_t i = 0; with_actions && i < outcome->actions.count; i++)
        text_format(&verdict, "%s\n", outcome->actions.items[i]);
    pack_number(&form, outcome->code != NULL);
    text_format(&content, "%s\n", outcome->code ? outcome->code : "");
    for (size_t i = 0; outcome->returns && i < outcome->returns->count; i++) {
        const Result *result = &outcome->returns->items[i];
        const Type *type = result->value->type;
        if (type_has_part(type, type_has_class))
            continue;
        text_format(&form, "%d %s\n", type_has_part(type, type_is_set),
                    result->name ? result->name : "");
        doc_to_json(&content, value_to_json(tabulator->scratch, model, type, outcome->results[i]),
                    JSON_ONE_LINE);
        text_add_char(&content, '\n');
    }
    return (MealyOutput){number_of(tabulator, &verdict), number_of(tabulator, &form),
                         number_of(tabulator, &content)};
}

/* Looks. */

static State shown_state(Arena *arena, const Model *model, State state)
{
    const State shown = {ARENA_ARRAY(arena, Value, model->cell_count)};
    for (size_t i = 0; i < model->cell_count; i++)
        shown.cells[i] = NULL_VALUE;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        for (size_t k = 0; variable_is_shown(variable, HIDDEN_LEFT_OUT) && k < variable->cell_count;
             k++)
            shown.cells[variable->first_cell + k] = state.cells[variable->first_cell + k];
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const bool is_shown =
            slot_is_live(model, state, slot) && slot_is_shown(model, slot, HIDDEN_LEFT_OUT);
        const IndexVec *fields = &slot_class(model, slot)->fields;
        shown.cells[cell_of_slot(model, slot)] = value_bool(is_shown);
        for (size_t i = 0; is_shown && i < fields->count; i++) {
            const size_t cell = cell_of_field(model, slot, fields->items[i]);
            if (field_is_shown(model, fields->items[i], HIDDEN_LEFT_OUT))
                shown.cells[cell] = shown_part(arena, model, state.cells[cell], HIDDEN_LEFT_OUT);
        }
    }
    return shown;
}

static Index look_of(Tabulator *tabulator, State state)
{
    Arena *scratch = tabulator->scratch;
    const Model *model = tabulator->table->model;
    const InternKey data =
        state_key(scratch, model, shown_state(scratch, model, state), &(Values){0});
    StringVec active = active_labels(scratch, model, state);
    VEC_SORT(scratch, &active, sort_compare_strings, NULL);
    Text look = text_new(scratch);
    text_format(&look, "%s\n", string_join(scratch, &active, "\n"));
    text_add_bytes(&look, data.bytes, data.size);
    return intern_bytes(tabulator->arena, &tabulator->looks, look.bytes, look.length).index;
}

/* States. */

static void add_edge(Tabulator *tabulator, const Visit *visit, const Step *step, Index target)
{
    Tabulation *table = tabulator->table;
    const Index input = number_input(tabulator, visit->state, &step->call);
    VEC_PUSH(tabulator->arena, &table->answers.items[visit->id].edges,
             (MealyEdge){input, target, output_of(tabulator, &step->outcome, false)});
    VEC_PUSH(tabulator->arena, &table->observed.items[visit->id].edges,
             (MealyEdge){input, target, output_of(tabulator, &step->outcome, true)});
    table->shows_more |= step->outcome.actions.count > 0;
    tabulator->edge_count++;
}

static int compare_inputs(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const MealyEdge *)a)->input, ((const MealyEdge *)b)->input);
}

/* Calls on objects that cannot be told apart are one input. */
static void order_edges(Arena *scratch, MealyState *state)
{
    VEC_SORT(scratch, &state->edges, compare_inputs, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < state->edges.count; i++)
        if (kept == 0 || state->edges.items[i].input != state->edges.items[kept - 1].input)
            state->edges.items[kept++] = state->edges.items[i];
    state->edges.count = kept;
}

static void add_refusals(Tabulator *tabulator, const Visit *visit, Budget *budget)
{
    const Tabulation *table = tabulator->table;
    for (Index i = 0; i < table->model->operations.count && budget_spend(budget, 1); i++) {
        const Operation *operation = &table->model->operations.items[i];
        if (operation->is_internal || operation->otherwise == OTHERWISE_UNDEFINED)
            continue;
        const Steps steps = interp_try_all(table->interp, tabulator->scratch, visit->state, i);
        for (size_t k = 0; k < steps.count && budget_spend(budget, WORK_PER_CALL); k++)
            if (steps.items[k].outcome.kind == OUTCOME_NOT_ENABLED)
                add_edge(tabulator, visit, &steps.items[k], visit->id);
    }
}

/* The shared graph keeps no results, so each call is played again. */
static void add_state(Tabulator *tabulator, const Visit *visit, Budget *budget)
{
    Tabulation *table = tabulator->table;
    while (table->answers.count <= visit->id) {
        VEC_PUSH(tabulator->arena, &table->answers, (MealyState){0});
        VEC_PUSH(tabulator->arena, &table->observed, (MealyState){0});
    }
    table->observed.items[visit->id].look = look_of(tabulator, visit->state);
    for (size_t i = 0; i < visit->steps.count && budget_spend(budget, WORK_PER_CALL); i++) {
        const Call *call = &visit->steps.items[i].call;
        if (visit->ids[i] != NO_INDEX)
            add_edge(
                tabulator, visit,
                &(Step){*call, interp_call(table->interp, tabulator->scratch, visit->state, call)},
                visit->ids[i]);
    }
    add_refusals(tabulator, visit, budget);
    order_edges(tabulator->scratch, &table->answers.items[visit->id]);
    order_edges(tabulator->scratch, &table->observed.items[visit->id]);
    budget_spend(budget, interp_take_work(table->interp));
}

Tabulation *tabulation_new(Arena *arena, const Model *model, ReachGraph *graph, size_t most_edges,
                           Budget *budget)
{
    Tabulation *table = ARENA_NEW(arena, Tabulation);
    *table = (Tabulation){model, interp_new(arena, model)};
    Tabulator tabulator = {arena, arena_new(arena), table};
    GraphCursor cursor = graph_cursor(arena, graph);
    for (Visit visit; tabulator.edge_count <= most_edges && cursor_next(&cursor, budget, &visit);) {
        add_state(&tabulator, &visit, budget);
        arena_clear(tabulator.scratch);
    }
    table->shows_more |= tabulator.looks.keys.count > 1;
    const bool is_whole = cursor_has_seen_all(&cursor) && budget->reached == LIMIT_NONE;
    return is_whole && tabulator.edge_count <= most_edges ? table : NULL;
}
