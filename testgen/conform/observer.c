#include "testgen/conform/observer.h"

#include "base/doc_json.h"
#include "frontend/model/walk.h"
#include "frontend/semantics/describe.h"
#include "testgen/conform/system.h"

#include <string.h>

enum { ITEMS_SEEN_AT_A_GLANCE = 8 };

/* `names` may be NULL, and need not outlive the result. */
static Doc *datum_doc(Arena *arena, const Pairing *names, const Datum *datum)
{
    switch (datum->kind) {
    case DATUM_NULL: return doc_null(arena);
    case DATUM_BOOL: return doc_bool(arena, datum->integer != 0);
    case DATUM_INTEGER: return doc_integer(arena, datum->integer);
    case DATUM_DECIMAL: return doc_real(arena, datum_as_real(datum));
    case DATUM_TEXT: return doc_string(arena, datum->text);
    case DATUM_OBJECT: {
        const Pairing *pairing = names ? &names[datum->slot] : &(Pairing){0};
        return pairing->returned && pairing->returned->kind == DOC_INTEGER
                   ? doc_integer(arena, pairing->returned->integer)
                   : doc_string(arena,
                                string_copy(arena, pairing->own ? pairing->own : datum->text));
    }
    default: break;
    }
    Doc *doc =
        datum->kind == DATUM_RECORD || datum->kind == DATUM_MAP ? doc_map(arena) : doc_list(arena);
    for (size_t i = 0; i < datum->items.count; i++) {
        const Datum *item = &datum->items.items[i];
        if (item->key)
            doc_put(doc, item->key, datum_doc(arena, names, item));
        else
            doc_push(doc, datum_doc(arena, names, item));
    }
    return doc;
}

static Doc *record_doc(Arena *arena, const Pairing *names, Data items)
{
    return datum_doc(arena, names, &(Datum){DATUM_RECORD, .items = items});
}

Doc *request_for_step(Arena *arena, const Model *model, const Pairing *names,
                      const ScriptStep *step)
{
    Doc *request = request_to(arena, "call");
    doc_put_string(request, "operation", model->operations.items[step->step->call.operation].name);
    doc_put(request, "args", record_doc(arena, names, step->arguments));
    if (step->inputs.count > 0)
        doc_put(request, "inputs", record_doc(arena, names, step->inputs));
    return request;
}

static Doc *thing_doc(Arena *arena, const Pairing *names, const Thing *thing)
{
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "class", thing->class);
    doc_put(doc, "fields", record_doc(arena, names, thing->fields));
    return doc;
}

Doc *snapshot_to_doc(Arena *arena, const Snapshot *state)
{
    Doc *doc = doc_map(arena);
    doc_put(doc, "variables", record_doc(arena, NULL, state->variables));
    doc_put(doc, "active", doc_strings(arena, &state->active));
    Doc *objects = doc_put_map(doc, "objects");
    for (size_t i = 0; i < state->objects.count; i++)
        doc_put(objects, state->objects.items[i].name,
                thing_doc(arena, NULL, &state->objects.items[i]));
    return doc;
}

static const char *json_of(Observer *observer, const Doc *doc)
{
    return doc ? doc_json_string(observer->arena, doc) : "none";
}

static void differ(Observer *observer, const char *what, const char *expected, const char *actual)
{
    VEC_PUSH(observer->arena, &observer->differences,
             string_format(observer->arena, "%s: expected %s, actual %s", what, expected, actual));
}

static void omit(Observer *observer, const char *part)
{
    intern_string(observer->omissions->arena, &observer->omissions->parts, part);
}

/* With the place where two long lists part. */
static const char *actual_words(Observer *observer, const Datum *expected, const Doc *actual)
{
    const char *json = json_of(observer, actual);
    if (expected->kind != DATUM_LIST || expected->items.count <= ITEMS_SEEN_AT_A_GLANCE ||
        !actual || actual->kind != DOC_LIST)
        return json;
    size_t at = 0;
    while (at < expected->items.count && at < doc_count(actual) &&
           pairings_agree(&observer->pairings, &expected->items.items[at], doc_item(actual, at)))
        at++;
    return string_format(observer->arena, "%s (they part at index %zu)", json, at);
}

static bool check(Observer *observer, const char *what, const Datum *expected, const Doc *actual)
{
    const bool agrees = actual ? pairings_agree(&observer->pairings, expected, actual)
                               : expected->kind == DATUM_NULL;
    if (!agrees && observer->is_terse)
        VEC_PUSH(observer->arena, &observer->differences, what);
    else if (!agrees)
        differ(observer, what,
               json_of(observer, datum_doc(observer->arena, observer->pairings.items, expected)),
               actual_words(observer, expected, actual));
    return agrees;
}

static void note_new_name(Observer *observer, Index slot, const Doc *name)
{
    const Class *class = slot_class(observer->model, slot);
    if (!class->has_fresh_names || !observer->used_names)
        return;
    const char *key =
        string_format(observer->arena, "%s %s", class->name, object_name_in(observer->arena, name));
    VEC_PUSH(observer->arena, &observer->new_names, key);
    if (intern_find_string(observer->used_names, key) != NO_INDEX)
        observer->reused_name = name;
}

static void pair_returned(Observer *observer, const Datum *expected, const Doc *actual)
{
    if (expected->kind == DATUM_OBJECT) {
        Pairing *pairing = &observer->pairings.items[expected->slot];
        if (!pairing->returned && expected->slot < observer->model->slot_classes.count)
            note_new_name(observer, expected->slot, actual);
        pairings_settle(&observer->pairings, expected->slot,
                        object_name_in(observer->arena, actual));
        pairing->returned = actual;
    }
    const bool is_ordered = expected->kind != DATUM_SET && expected->kind != DATUM_PAIRS;
    for (size_t i = 0; is_ordered && i < expected->items.count; i++) {
        const Datum *item = &expected->items.items[i];
        pair_returned(observer, item, item->key ? doc_get(actual, item->key) : doc_item(actual, i));
    }
}

static void reject_name(Observer *observer, const Doc *name, const char *why)
{
    differ(observer, "the result", "the name of a new object",
           string_format(observer->arena, "%s, which %s", json_of(observer, name), why));
}

/* The names of the deleted are among `used_names`. */
static void check_name_is_free(Observer *observer, const Data *namesakes)
{
    const Pairing *returned = &observer->pairings.items[namesakes->items[0].slot];
    for (size_t i = 1; returned->own && i < namesakes->count && !namesakes->items[i].integer; i++) {
        const char *other = observer->pairings.items[namesakes->items[i].slot].own;
        if (other && string_equal(other, returned->own))
            reject_name(observer, returned->returned, "is still in use");
    }
}

static void check_result(Observer *observer, const ScriptStep *step, const Doc *result)
{
    const Doc *actual = result == &NOT_IN_REPLY ? NULL : result;
    const Operation *operation = &observer->model->operations.items[step->step->call.operation];
    if (step->step->outcome.refused && (!actual || actual->kind == DOC_NULL)) {
        if (step->result.kind != DATUM_NULL)
            omit(observer,
                 string_format(observer->arena, "the result of a refused %s", operation->name));
        return;
    }
    if (datum_has_objects(&step->result))
        pairings_drop_guesses(&observer->pairings);
    if (!check(observer, "the result", &step->result, actual))
        return;
    pair_returned(observer, &step->result, actual);
    /* Again, since an object that stands in it twice now has a name. */
    check(observer, "the result", &step->result, actual);
    for (size_t i = 0; i < step->namesakes.count; i++)
        check_name_is_free(observer, &step->namesakes.items[i].items);
    if (observer->reused_name && observer->differences.count == 0)
        reject_name(observer, observer->reused_name, "a deleted one had");
}

static const char *refusal_words(Observer *observer, bool refused, const char *code)
{
    return !refused ? "accepted"
           : code   ? string_format(observer->arena, "refused with %s", code)
                    : "refused";
}

/* A name that was sent is no longer a guess. */
static void settle_arguments(Observer *observer, const Data *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const Datum *argument = &arguments->items[i];
        if (argument->kind == DATUM_OBJECT && observer->pairings.items[argument->slot].own)
            pairings_settle(&observer->pairings, argument->slot,
                            observer->pairings.items[argument->slot].own);
    }
}

void observer_pass_step(Observer *observer, const ScriptStep *step)
{
    Pairing *names = observer->pairings.items;
    const IndexVec *deleted = &step->step->outcome.deleted;
    for (size_t i = 0; i < step->moved.count; i++)
        names[step->moved.items[i].slot].may_move = true;
    for (size_t i = 0; i < deleted->count; i++) {
        const IndexVec *classes = &slot_class(observer->model, deleted->items[i])->ancestors;
        for (size_t k = 0; k < classes->count; k++)
            names[slot_of_stale(observer->model, classes->items[k])] = names[deleted->items[i]];
        names[deleted->items[i]] = (Pairing){0};
    }
}

/* Whether the line has a result that only another outcome of the operation could give. */
static bool has_foreign_result(const Model *model, const ScriptStep *step, const TraceLine *line)
{
    return line->result && line->result->kind != DOC_NULL && !step->has_result &&
           operation_has_result(model, &model->operations.items[step->step->call.operation]);
}

/* A line need not say whether it was refused: a code says that it was, such a result that not. */
static bool check_refusal(Observer *observer, const ScriptStep *step, const TraceLine *line)
{
    const Outcome *outcome = &step->step->outcome;
    const bool has_code = line->code && line->code->kind != DOC_NULL;
    const bool refused =
        line->refused
            ? line->refused->truth
            : has_code || (outcome->refused && !has_foreign_result(observer->model, step, line));
    const char *code = line->code ? object_name_in(observer->arena, line->code) : outcome->code;
    if (refused == outcome->refused && outcome_allows_code(outcome, code))
        return true;
    const char *actual = refusal_words(observer, refused, code);
    if (doc_get(line->doc, "error"))
        actual = string_format(observer->arena, "%s (%s)", actual,
                               json_of(observer, doc_get(line->doc, "error")));
    differ(observer, "the call",
           refusal_words(observer, outcome->refused, describe_codes(observer->arena, outcome)),
           actual);
    return false;
}

StringVec observer_check_reply(Observer *observer, const ScriptStep *step, const TraceLine *line)
{
    observer->differences = (StringVec){0};
    settle_arguments(observer, &step->arguments);
    if (check_refusal(observer, step, line) && step->has_result && line->result)
        check_result(observer, step, line->result);
    if (line->actions && machine_has(observer->model, STATEMENT_ACTION))
        check(observer, "the actions", &step->actions, line->actions);
    else if (step->actions.items.count > 0)
        omit(observer, "the actions");
    observer_pass_step(observer, step);
    return observer->differences;
}

/* `owner` goes before each key in a difference, and `kind` in an omission. */
static void check_each(Observer *observer, const char *owner, const char *kind,
                       const Data *expected, const Doc *actual)
{
    for (size_t i = 0; i < expected->count; i++) {
        const Datum *item = &expected->items[i];
        const Doc *value = doc_entry_near(actual, item->key, i);
        if (!value)
            omit(observer, string_format(observer->arena, "%s%s", kind, item->key));
        else if (!pairings_agree(&observer->pairings, item, value))
            check(observer, string_format(observer->arena, "%s%s", owner, item->key), item, value);
    }
}

/* A system may report more than tests can rely on. */
static const Doc *without_hidden_classes(Observer *observer, const Doc *objects)
{
    const Model *model = observer->model;
    Doc *shown = doc_map(observer->arena);
    for (size_t i = 0; i < doc_count(objects); i++) {
        const char *class = doc_get_string(doc_item(objects, i), "class");
        bool is_hidden = false;
        for (Index k = 0; class && k < model->classes.count; k++)
            is_hidden |= !class_is_shown(model, k, HIDDEN_LEFT_OUT) &&
                         string_equal(model->classes.items[k].name, class);
        if (!is_hidden)
            doc_put(shown, objects->entries.items[i].key, doc_item(objects, i));
    }
    return shown;
}

static const char *quoted(Observer *observer, const char *text)
{
    return json_of(observer, doc_string(observer->arena, text));
}

static void note_unknown(Observer *observer, const char *kind, const char *key)
{
    intern_string(observer->omissions->arena, &observer->omissions->unknown,
                  string_format(observer->arena, "%s %s", kind, quoted(observer, key)));
}

/* Of a variable, also with indices. */
static bool names_variable(const Model *model, const char *key, bool hidden)
{
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (variable_is_shown(variable, HIDDEN_LEFT_OUT) != hidden &&
            string_starts_with(key, variable->name) &&
            key[strlen(variable->name)] == (variable->params.count > 0 ? '(' : '\0'))
            return true;
    }
    return false;
}

static void note_unknown_variables(Observer *observer, const Data *expected, const Doc *variables)
{
    for (size_t i = 0; i < doc_count(variables); i++) {
        const char *key = variables->entries.items[i].key;
        bool is_known = false;
        for (size_t k = 0; k < expected->count && !is_known; k++) /* most likely in its place */
            is_known = string_equal(expected->items[(i + k) % expected->count].key, key);
        if (!is_known && !names_variable(observer->model, key, true))
            note_unknown(observer, "the variable", key);
    }
}

static void note_unknown_fields(Observer *observer, const Thing *thing, const Doc *object)
{
    const Model *model = observer->model;
    for (size_t i = 0; i < doc_count(object); i++) {
        const char *key = object->entries.items[i].key;
        if (!string_equal(key, "class") && !string_equal(key, "fields"))
            note_unknown(observer, "an object's key", key);
    }
    const Doc *fields = doc_get(object, "fields");
    const IndexVec *declared = &slot_class(model, thing->slot)->fields;
    for (size_t i = 0; fields && fields->kind == DOC_MAP && i < doc_count(fields); i++) {
        const char *key = fields->entries.items[i].key;
        bool is_known = false;
        for (size_t k = 0; k < declared->count; k++)
            is_known |= string_equal(model->fields.items[declared->items[k]].name, key);
        if (!is_known)
            note_unknown(observer, string_format(observer->arena, "%s's field", thing->class), key);
    }
}

/* As the calls name it, and as the system does: handle1 ("h7"). */
static const char *title_of(Observer *observer, const Thing *thing)
{
    const char *name = object_name(observer->arena, observer->model, thing->slot);
    const char *own = observer->pairings.items[thing->slot].own;
    return own ? string_format(observer->arena, "%s (%s)", name, quoted(observer, own)) : name;
}

static void check_objects(Observer *observer, const Snapshot *expected, const Doc *reported)
{
    Arena *arena = observer->arena;
    const Doc *objects = without_hidden_classes(observer, reported);
    const Index *partners = pairings_find(&observer->pairings, expected, objects);
    bool *is_paired = ARENA_ARRAY(arena, bool, doc_count(objects));
    for (size_t i = 0; i < expected->objects.count; i++) {
        const Thing *thing = &expected->objects.items[i];
        if (partners[i] == NO_INDEX) {
            differ(observer, title_of(observer, thing),
                   json_of(observer, thing_doc(arena, observer->pairings.items, thing)), "none");
            continue;
        }
        const Doc *partner = doc_item(objects, partners[i]);
        is_paired[partners[i]] = true;
        check_each(observer, string_format(arena, "%s, ", title_of(observer, thing)),
                   string_format(arena, "the field %s.", thing->class), &thing->fields,
                   doc_get(partner, "fields"));
        note_unknown_fields(observer, thing, partner);
    }
    for (size_t i = 0; i < doc_count(objects); i++)
        if (!is_paired[i])
            differ(observer,
                   string_format(arena, "the object %s",
                                 quoted(observer, objects->entries.items[i].key)),
                   "none", json_of(observer, doc_item(objects, i)));
}

/* A key beside the three parts is only noted, unless it seems meant as one of them or their
 * contents, which would then pass without being compared. */
static void check_keys(Observer *observer, const Snapshot *expected, const Doc *state)
{
    const bool is_all_unknown =
        !doc_get(state, "variables") && !doc_get(state, "active") && !doc_get(state, "objects") &&
        expected->variables.count + expected->active.count + expected->objects.count > 0;
    for (size_t i = 0; i < doc_count(state); i++) {
        const char *key = state->entries.items[i].key;
        if (string_equal(key, "variables") || string_equal(key, "active") ||
            string_equal(key, "objects"))
            continue;
        if (is_all_unknown || (names_variable(observer->model, key, false) &&
                               !doc_get(doc_get(state, "variables"), key)))
            differ(observer, "a key of the state", "\"variables\", \"active\" or \"objects\"",
                   quoted(observer, key));
        else
            note_unknown(observer, "the state's key", key);
    }
}

/* A part that is there must have the right shape, or its contents would pass as left out. */
static const Doc *part_of(Observer *observer, const Doc *state, const char *key, DocKind kind)
{
    const Doc *part = doc_get(state, key);
    if (!part || part->kind == kind)
        return part;
    if (part->kind != DOC_NULL)
        differ(observer, key, kind == DOC_MAP ? "a JSON object" : "a JSON array",
               json_of(observer, part));
    return NULL;
}

StringVec observer_check_state(Observer *observer, const Snapshot *expected, const Doc *state)
{
    observer->differences = (StringVec){0};
    check_keys(observer, expected, state);
    const Doc *active = part_of(observer, state, "active", DOC_LIST);
    const Doc *objects = part_of(observer, state, "objects", DOC_MAP);
    const Datum expected_active = datum_of_texts(observer->arena, DATUM_SET, &expected->active);
    if (active && observer->model->states.count > 0)
        check(observer, "the active states", &expected_active, active);
    else if (expected->active.count > 0)
        omit(observer, "the active states");
    const Doc *variables = part_of(observer, state, "variables", DOC_MAP);
    check_each(observer, "", "the variable ", &expected->variables, variables);
    note_unknown_variables(observer, &expected->variables, variables);
    if (objects)
        check_objects(observer, expected, objects);
    else if (expected->objects.count > 0)
        omit(observer, "the objects");
    return observer->differences;
}
