#include "frontend/semantics/documents.h"

Doc *value_doc(Arena *arena, const Model *model, Value value)
{
    return value_to_json(arena, model, type_of_value(arena, value), value);
}

static Doc *object_doc(Arena *arena, const Model *model, State state, Index slot, Hidden hidden)
{
    const Class *class = slot_class(model, slot);
    const Value *cells = &state.cells[cell_of_slot(model, slot) + 1];
    Doc *object = doc_map(arena);
    doc_put_string(object, "class", class->name);
    Doc *fields = doc_put_map(object, "fields");
    for (size_t i = 0; i < class->fields.count; i++)
        if (field_is_shown(model, class->fields.items[i], hidden))
            doc_put(fields, model->fields.items[class->fields.items[i]].name,
                    value_to_json(arena, model, model->fields.items[class->fields.items[i]].type,
                                  shown_part(arena, model, cells[i], hidden)));
    return object;
}

Doc *state_doc(Arena *arena, const Model *model, State state, Hidden hidden)
{
    Doc *doc = doc_map(arena);
    Doc *variables = doc_put_map(doc, "variables");
    for (Index v = 0; v < model->variables.count; v++) {
        const Variable *variable = &model->variables.items[v];
        for (size_t i = 0; variable_is_shown(variable, hidden) && i < variable->cell_count; i++)
            doc_put(
                variables, variable_cell_name(arena, model, v, i),
                value_to_json(arena, model, variable->type, state.cells[variable->first_cell + i]));
    }
    const StringVec active = active_labels(arena, model, state);
    doc_put(doc, "active", doc_strings(arena, &active));
    Doc *objects = doc_put_map(doc, "objects");
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, state, slot) && slot_is_shown(model, slot, hidden))
            doc_put(objects, object_name(arena, model, slot),
                    object_doc(arena, model, state, slot, hidden));
    return doc;
}

static Doc *inputs_doc(Arena *arena, const Model *model, const Step *step)
{
    const IndexVec *read = &step->outcome.inputs_read, *set = &step->call.inputs;
    Doc *inputs = doc_map(arena);
    for (size_t i = 0; i < read->count; i++)
        doc_put_bool(inputs, model->variables.items[read->items[i]].name,
                     index_vec_find(set, read->items[i]) != NO_INDEX);
    for (size_t i = 0; i < set->count; i++)
        if (index_vec_find(read, set->items[i]) == NO_INDEX)
            doc_put_bool(inputs, model->variables.items[set->items[i]].name, true);
    return inputs;
}

Doc *call_doc(Arena *arena, const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "operation", operation->name);
    Doc *arguments = doc_put_map(doc, "args");
    for (size_t i = 0; i < operation->params.count; i++)
        doc_put(
            arguments, operation->params.items[i]->name,
            value_to_json(arena, model, operation->params.items[i]->type, step->call.arguments[i]));
    if (step->outcome.inputs_read.count + step->call.inputs.count > 0)
        doc_put(doc, "inputs", inputs_doc(arena, model, step));
    return doc;
}

Doc *result_doc(Arena *arena, const Model *model, const Outcome *outcome)
{
    const Results *returns = outcome->returns;
    if (!returns)
        return doc_null(arena);
    if (!returns->items[0].name)
        return value_to_json(arena, model, returns->items[0].value->type, outcome->results[0]);
    Doc *doc = doc_map(arena);
    for (size_t i = 0; i < returns->count; i++)
        doc_put(doc, returns->items[i].name,
                value_to_json(arena, model, returns->items[i].value->type, outcome->results[i]));
    return doc;
}

static void add_openness(Doc *doc, const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    const Outcome *outcome = &step->outcome;
    if (operation->by != BY_TEST) {
        doc_put_string(doc, "by", "system");
        doc_put_bool(doc, "hidden", operation->by != BY_SYSTEM);
    }
    if (outcome->taken != NO_INDEX && operation->cases.items[outcome->taken].name)
        doc_put_string(doc, "case", operation->cases.items[outcome->taken].name);
    Doc *chosen = doc_map(doc->arena);
    for (size_t i = 0; i < outcome->chosen.count; i++) {
        const Chosen *one = &outcome->chosen.items[i];
        if (!doc_get(chosen, one->name->name))
            doc_put(chosen, one->name->name,
                    value_to_json(doc->arena, model, one->name->type, one->value));
    }
    doc_put_unless_empty(doc, "chosen", chosen);
}

Doc *step_doc(Arena *arena, const Model *model, const Step *step, Hidden hidden)
{
    const Outcome *outcome = &step->outcome;
    Doc *doc = call_doc(arena, model, step);
    doc_put_bool(doc, "refused", outcome->refused);
    doc_put_string(doc, "code", outcome->code);
    if (outcome->codes)
        doc_put(doc, "codes", doc_strings(arena, outcome->codes));
    if (model_is_open(model))
        add_openness(doc, model, step);
    doc_put(doc, "result", result_doc(arena, model, outcome));
    if (outcome->actions.count > 0)
        doc_put(doc, "actions", doc_strings(arena, &outcome->actions));
    doc_put(doc, "state", state_doc(arena, model, outcome->state, hidden));
    return doc;
}
