/* From a chart to its description. Its code is translated twice. The rehearsal meets every input
 * and every symbol; only then can all things be given names that differ. */
#include "frontend/import/chart_data.h"

static Doc *string_at(const ChartData *data, const char *text, Position position)
{
    return doc_at(doc_string(data->arena, text), position);
}

static void put_block(ChartData *data, Doc *map, const char *key, const ChartBlock *block,
                      bool follows_effect)
{
    Doc *statements = doc_at(doc_list(data->arena), map->position);
    chart_add_statements(data, statements, block, (Site){.follows_effect = follows_effect});
    doc_put_unless_empty(map, key, statements);
}

static void put_states(const ChartData *data, Doc *map, const char *key, const ChartStates *states)
{
    Doc *names = doc_at(doc_list(data->arena), map->position);
    for (size_t i = 0; i < states->count; i++)
        doc_push(names, string_at(data, states->items[i]->name, map->position));
    if (states->count > 0)
        doc_put(map, key, states->count == 1 ? doc_item(names, 0) : names);
}

/* States. */

static const char *kind_spelling(StateKind kind)
{
    return kind == STATE_FINAL             ? "final"
           : kind == STATE_CHOICE          ? "choice"
           : kind == STATE_SHALLOW_HISTORY ? "history"
           : kind == STATE_DEEP_HISTORY    ? "deep-history"
                                           : NULL;
}

static void put_initial(const ChartData *data, Doc *map, const ChartState *state)
{
    put_states(data, map, "initial", &state->initial);
    if (state->initial.count > 0 || state->kind != STATE_COMPOSITE)
        return;
    for (size_t i = 0; i < state->children.count; i++) {
        const ChartState *child = state->children.items[i];
        if (child->kind != STATE_SHALLOW_HISTORY && child->kind != STATE_DEEP_HISTORY) {
            doc_put(map, "initial", string_at(data, child->name, map->position));
            return;
        }
    }
}

static void put_children(ChartData *data, Doc *map, const ChartState *state);

static Doc *describe_state(ChartData *data, const ChartState *state)
{
    Doc *map = doc_at(doc_map(data->arena), state->position);
    if (kind_spelling(state->kind))
        doc_put_string(map, "kind", kind_spelling(state->kind));
    if (state->is_anonymous)
        doc_put_bool(map, "anonymous", true);
    else if (!string_equal(state->name, state->label))
        doc_put_string(map, "label", state->label);
    put_initial(data, map, state);
    put_block(data, map, "start", &state->start, true);
    put_block(data, map, "entry", &state->entry, true);
    put_block(data, map, "exit", &state->exit, false);
    Doc *deferred = doc_at(doc_list(data->arena), state->position);
    for (size_t i = 0; i < state->deferred.count; i++)
        doc_push(deferred, string_at(data, state->deferred.items[i]->name, state->position));
    doc_put_unless_empty(map, "defer", deferred);
    doc_put_unless_empty(map, "tags", doc_strings(data->arena, &state->tags));
    put_children(data, map, state);
    return map;
}

static void put_children(ChartData *data, Doc *map, const ChartState *state)
{
    Doc *children = doc_at(doc_map(data->arena), state->position);
    for (size_t i = 0; i < state->children.count; i++)
        doc_put(children, state->children.items[i]->name,
                describe_state(data, state->children.items[i]));
    doc_put_unless_empty(map, state->kind == STATE_PARALLEL ? "regions" : "states", children);
}

/* Transitions. */

static const char *transition_label(Arena *arena, const ChartTransition *transition)
{
    if (transition->label && *transition->label)
        return transition->label;
    Text label = text_new(arena);
    text_add(&label, transition->sources.items[0]->name);
    if (transition->event)
        text_format(&label, "-%s", transition->event->name);
    if (transition->targets.count > 0)
        text_format(&label, "-%s", transition->targets.items[0]->name);
    return text_string(&label);
}

static Term guard_term(ChartData *data, const ChartTransition *transition)
{
    const Snippet *guard = &transition->guard;
    const bool is_else = chart_guard_is_else(guard);
    Term all = is_else ? term_truth(true) : chart_condition(data, (Site){*guard, transition, true});
    for (size_t i = 0; i < transition->also.count; i++) {
        const ChartCondition *condition = &transition->also.items[i];
        const Term term = chart_condition(data, (Site){condition->snippet, transition, true});
        all = term_logic(&data->translator, SYNTAX_AND, all,
                         condition->is_negated ? term_not(&data->translator, term) : term);
    }
    return all;
}

static void put_guard(ChartData *data, Doc *map, const ChartTransition *transition)
{
    const Snippet *guard = &transition->guard;
    const Term all = guard_term(data, transition);
    const Position position = guard->position.source ? guard->position : transition->position;
    if (!all.is_constant || !all.number)
        doc_put(map, "when", term_doc(data->arena, all, position));
    else if (chart_guard_is_else(guard))
        doc_put(map, "when", string_at(data, "else", position));
}

static Doc *describe_transition(ChartData *data, const ChartTransition *transition)
{
    Doc *map = doc_at(doc_map(data->arena), transition->position);
    put_states(data, map, "from", &transition->sources);
    if (transition->after)
        doc_put(map, "after", string_at(data, transition->after, transition->position));
    else if (transition->event)
        doc_put(map, "event", string_at(data, transition->event->name, transition->position));
    else if (transition->done == transition->sources.items[0])
        doc_put_bool(map, "done", true);
    else if (transition->done)
        doc_put(map, "done", string_at(data, transition->done->name, transition->position));
    put_guard(data, map, transition);
    doc_put_unless_empty(map, "do", chart_effect(data, transition));
    put_states(data, map, "to", &transition->targets);
    if (transition->is_local && transition->targets.count > 0)
        doc_put_bool(map, "local", true);
    if (transition->group && !transition->after)
        doc_put_string(map, "group", transition->group);
    doc_put_unless_empty(map, "tags", doc_strings(data->arena, &transition->tags));
    return map;
}

static Doc *describe_states(ChartData *data)
{
    const Chart *chart = data->chart;
    Arena *arena = data->arena;
    Doc *machine = doc_at(doc_map(arena), chart->root->position);
    put_initial(data, machine, chart->root);
    Doc *start = doc_at(doc_list(arena), chart->root->position);
    chart_add_initial_values(data, start);
    chart_add_statements(data, start, &chart->root->start, (Site){.follows_effect = true});
    doc_put_unless_empty(machine, "start", start);
    put_children(data, machine, chart->root);
    return machine;
}

static Doc *describe_machine(ChartData *data)
{
    const Chart *chart = data->chart;
    Arena *arena = data->arena;
    Doc *machine = describe_states(data);
    Doc *transitions = doc_map(arena);
    Interner taken = {0};
    for (size_t i = 0; i < chart->transitions.count; i++) {
        const ChartTransition *transition = chart->transitions.items[i];
        doc_put(transitions,
                intern_fresh_name(arena, &taken, transition_label(arena, transition), "-"),
                describe_transition(data, transition));
    }
    doc_put_unless_empty(machine, "transitions", transitions);
    return machine;
}

/* Operations. */

static bool *find_triggers(const Chart *chart)
{
    bool *is_trigger = ARENA_ARRAY(chart->arena, bool, chart->events.count);
    for (size_t i = 0; i < chart->transitions.count; i++)
        if (chart->transitions.items[i]->event && !chart->transitions.items[i]->after)
            is_trigger[chart->transitions.items[i]->event->number] = true;
    for (size_t i = 0; i < chart->states.count; i++)
        for (size_t j = 0; j < chart->states.items[i]->deferred.count; j++)
            is_trigger[chart->states.items[i]->deferred.items[j]->number] = true;
    return is_trigger;
}

static void add_parameter(ChartData *data, Doc *operation, const ChartDatum *param)
{
    if (!datum_is_tracked(param)) {
        diag_note(data->diag, param->position,
                  "the parameter '%s' of '%s' is left out: its values cannot be tracked",
                  param->label, param->event->name);
        return;
    }
    Doc *params =
        doc_count(operation) > 0 ? doc_item(operation, 0) : doc_put_map(operation, "params");
    const Quantity quantity = {param->name, NULL,          param->position,
                               param->sort, param->domain, true};
    doc_put(params, param->name, domain_type(&data->domains, &quantity, data->diag));
}

static Doc *describe_operations(ChartData *data)
{
    const Chart *chart = data->chart;
    Doc **bodies = ARENA_ARRAY(data->arena, Doc *, chart->events.count);
    for (size_t i = 0; i < chart->events.count; i++)
        bodies[i] = doc_at(doc_map(data->arena), chart->events.items[i]->position);
    for (size_t i = 0; i < data->data.count; i++)
        if (data->data.items[i]->event)
            add_parameter(data, bodies[data->data.items[i]->event->number], data->data.items[i]);
    Doc *operations = doc_map(data->arena);
    for (size_t i = 0; i < chart->events.count; i++) {
        if (chart->events.items[i]->is_internal)
            doc_put_bool(bodies[i], "internal", true);
        if (data->is_trigger[i])
            doc_put(operations, chart->events.items[i]->name, bodies[i]);
    }
    return operations;
}

/* Names. Symbols and what the system sees go first; a state that is renamed keeps its label. */

static const char *fresh_name(ChartData *data, const char *wanted)
{
    return intern_fresh_name(data->arena, &data->domains.names, wanted, "_");
}

static void name_variables(ChartData *data, bool hidden)
{
    for (size_t i = 0; i < data->data.count; i++) {
        ChartDatum *datum = data->data.items[i];
        if (datum->event || !datum_is_tracked(datum) || datum->is_hidden != hidden)
            continue;
        const char *label = datum_is_length(datum)
                                ? string_format(data->arena, "%s.length", datum->label)
                                : datum->label;
        const bool is_taken = intern_find_string(&data->domains.names, label) != NO_INDEX;
        const char *prefix = !is_taken ? NULL : hidden ? "last" : datum->scope;
        datum->name =
            fresh_name(data, prefix ? string_format(data->arena, "%s_%s", prefix, label) : label);
    }
}

/* Those of different events may share a name. */
static void name_parameters(ChartData *data)
{
    Interner *taken = &data->domains.names;
    const size_t taken_by_others = taken->keys.count;
    for (size_t i = 0; i < data->data.count; i++) {
        ChartDatum *datum = data->data.items[i];
        if (!datum->event || !datum_is_tracked(datum) ||
            intern_string(data->arena, taken, datum->label).index >= taken_by_others)
            continue;
        datum->name = fresh_name(data, datum->label);
        diag_note(data->diag, datum->position, "the name '%s' is taken, so this parameter is '%s'",
                  datum->label, datum->name);
    }
}

static void name_data(ChartData *data)
{
    name_variables(data, false);
    name_parameters(data);
    name_variables(data, true);
    for (size_t i = 0; i < data->inputs.count; i++)
        data->inputs.items[i].name = fresh_name(data, data->inputs.items[i].name);
}

static void name_states(ChartData *data)
{
    const ChartStates *states = &data->chart->states;
    for (int anonymous = 0; anonymous <= 1; anonymous++)
        for (size_t i = 0; i < states->count; i++)
            if (states->items[i]->is_anonymous == anonymous)
                states->items[i]->name = fresh_name(data, states->items[i]->label);
}

static void rehearse(ChartData *data)
{
    for (size_t i = 0; i < data->data.count; i++)
        if (data->data.items[i]->event)
            domain_mark(&data->domains, data->data.items[i]->domain, DOMAIN_ARGUMENT);
    data->translator.domains = &data->domains;
    describe_states(data);
    for (size_t i = 0; i < data->chart->transitions.count; i++) {
        guard_term(data, data->chart->transitions.items[i]);
        chart_effect(data, data->chart->transitions.items[i]);
    }
    data->translator.domains = NULL;
    domains_close(&data->domains);
}

Doc *chart_describe(Chart *chart, Diagnostics *diag)
{
    static const char *const otherwise_spellings[] = {"refuse", "ignore", "undefined"};
    ChartData data = {.arena = chart->arena,
                      .chart = chart,
                      .diag = diag,
                      .domains = domains_new(chart->arena),
                      .is_trigger = find_triggers(chart)};
    chart_data_infer(&data);
    rehearse(&data);
    name_data(&data);
    name_states(&data);

    Doc *variables = chart_variables(&data);
    Doc *operations = describe_operations(&data);
    Doc *description = doc_at(doc_map(chart->arena), chart->root->position);
    doc_put_string(description, "model", chart->name);
    doc_put_string(description, "otherwise", otherwise_spellings[chart->otherwise]);
    doc_put_unless_empty(description, "types", data.domains.types);
    doc_put_unless_empty(description, "variables", variables);
    doc_put_unless_empty(description, "operations", operations);
    doc_put(description, "machine", describe_machine(&data));
    description->is_guessed = data.domains.are_calculated;
    return description;
}
