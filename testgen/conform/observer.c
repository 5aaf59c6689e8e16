#include "testgen/conform/observer.h"

#include "base/doc_json.h"
#include "frontend/semantics/describe.h"
#include "testgen/conform/pairing.h"

struct Observer {
    Arena *arena;
    const Model *model;
    Omissions *omissions;
    Pairings pairings;
    StringVec differences;
};

Observer *observer_new(Arena *arena, const Model *model, Omissions *omissions)
{
    return ARENA_COPY(arena, Observer, (&(Observer){arena, model, omissions, {arena}}), 1);
}

Doc *observer_doc(Observer *observer, const Datum *datum)
{
    Arena *arena = observer->arena;
    switch (datum->kind) {
    case DATUM_NULL: return doc_null(arena);
    case DATUM_BOOL: return doc_bool(arena, datum->integer != 0);
    case DATUM_INTEGER: return doc_integer(arena, datum->integer);
    case DATUM_TEXT: return doc_string(arena, datum->text);
    case DATUM_OBJECT: {
        const Pairing *pairing = pairing_of(&observer->pairings, datum->text);
        return pairing->returned ? ARENA_COPY(arena, Doc, pairing->returned, 1)
                                 : doc_string(arena, pairing->own ? pairing->own : datum->text);
    }
    default: break;
    }
    Doc *doc = datum->kind == DATUM_RECORD ? doc_map(arena) : doc_list(arena);
    for (size_t i = 0; i < datum->items.count; i++) {
        const Datum *item = &datum->items.items[i];
        if (datum->kind == DATUM_RECORD)
            doc_put(doc, item->key, observer_doc(observer, item));
        else
            doc_push(doc, observer_doc(observer, item));
    }
    return doc;
}

static Doc *record_doc(Observer *observer, Data items)
{
    return observer_doc(observer, &(Datum){DATUM_RECORD, .items = items});
}

Doc *observer_state_doc(Observer *observer, const Snapshot *state)
{
    Doc *doc = doc_map(observer->arena);
    doc_put(doc, "variables", record_doc(observer, state->variables));
    doc_put(doc, "active", doc_strings(observer->arena, &state->active));
    Doc *objects = doc_put_map(doc, "objects");
    for (size_t i = 0; i < state->objects.count; i++) {
        const Thing *thing = &state->objects.items[i];
        Doc *object = doc_put_map(objects, thing->name);
        doc_put_string(object, "class", thing->class);
        doc_put(object, "fields", record_doc(observer, thing->fields));
        pairing_of(&observer->pairings, thing->name)->own = thing->name;
    }
    return doc;
}

static const char *json_of(Observer *observer, const Doc *doc)
{
    if (!doc)
        return "none";
    Text text = text_new(observer->arena);
    doc_to_json(&text, doc, JSON_ONE_LINE);
    return text_string(&text);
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

static bool check(Observer *observer, const char *what, const Datum *expected, const Doc *actual)
{
    const bool agrees = actual ? pairings_agree(&observer->pairings, expected, actual)
                               : expected->kind == DATUM_NULL;
    if (!agrees)
        differ(observer, what, json_of(observer, observer_doc(observer, expected)),
               json_of(observer, actual));
    return agrees;
}

static void pair_returned(Observer *observer, const ScriptStep *step, const Datum *expected,
                          const Doc *actual)
{
    for (size_t i = 0; expected->kind == DATUM_RECORD && i < expected->items.count; i++)
        pair_returned(observer, step, &expected->items.items[i],
                      doc_get(actual, expected->items.items[i].key));
    if (expected->kind != DATUM_OBJECT)
        return;
    const char *own = object_name_in(observer->arena, actual);
    for (size_t i = 0;
         i < step->namesakes.count && !pairing_of(&observer->pairings, expected->text)->own; i++) {
        const Pairing *other = pairing_of(&observer->pairings, step->namesakes.items[i]);
        if (other->returned && string_equal(other->own, own))
            differ(observer, "the result", "the name of a new object",
                   string_format(observer->arena, "%s, which is still in use",
                                 json_of(observer, actual)));
    }
    *pairing_of(&observer->pairings, expected->text) = (Pairing){own, actual};
}

static const char *refusal_words(Observer *observer, bool refused, const char *code)
{
    return !refused ? "accepted"
           : code   ? string_format(observer->arena, "refused with %s", code)
                    : "refused";
}

StringVec observer_check_reply(Observer *observer, const ScriptStep *step, const Doc *reply)
{
    const Outcome *outcome = &step->step->outcome;
    const bool refused = !doc_get(reply, "ok")->truth;
    const char *code = object_name_in(observer->arena, doc_get(reply, "code"));
    observer->differences = (StringVec){0};
    if (refused != outcome->refused ||
        (outcome->code && !(code && string_equal(code, outcome->code)))) {
        const char *actual = refusal_words(observer, refused, code);
        if (doc_get(reply, "error"))
            actual = string_format(observer->arena, "%s (%s)", actual,
                                   json_of(observer, doc_get(reply, "error")));
        differ(observer, "the call", refusal_words(observer, outcome->refused, outcome->code),
               actual);
    } else if (step->has_result &&
               check(observer, "the result", &step->result, doc_get(reply, "result"))) {
        pair_returned(observer, step, &step->result, doc_get(reply, "result"));
    }
    if (doc_get(reply, "actions") && model_has_actions(observer->model))
        check(observer, "the actions", &step->actions, doc_get(reply, "actions"));
    else if (step->actions.items.count > 0)
        omit(observer, "the actions");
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

static void check_objects(Observer *observer, const Snapshot *expected, const Doc *reported)
{
    Arena *arena = observer->arena;
    const Doc *objects = without_hidden_classes(observer, reported);
    const Index *partners = pairings_find(&observer->pairings, expected, objects);
    bool *is_paired = ARENA_ARRAY(arena, bool, doc_count(objects));
    for (size_t i = 0; i < expected->objects.count; i++) {
        const Thing *thing = &expected->objects.items[i];
        if (partners[i] == NO_INDEX) {
            differ(observer, string_format(arena, "a %s", thing->class),
                   json_of(observer, record_doc(observer, thing->fields)), "none");
            continue;
        }
        const DocEntry *partner = &objects->entries.items[partners[i]];
        is_paired[partners[i]] = true;
        check_each(observer,
                   string_format(arena, "%s %s, ", thing->class,
                                 json_of(observer, doc_string(arena, partner->key))),
                   string_format(arena, "the field %s.", thing->class), &thing->fields,
                   doc_get(partner->value, "fields"));
    }
    for (size_t i = 0; i < doc_count(objects); i++)
        if (!is_paired[i])
            differ(
                observer,
                string_format(arena, "the object %s",
                              json_of(observer, doc_string(arena, objects->entries.items[i].key))),
                "none", json_of(observer, doc_item(objects, i)));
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
    const Doc *active = part_of(observer, state, "active", DOC_LIST);
    const Doc *objects = part_of(observer, state, "objects", DOC_MAP);
    const Datum expected_active = datum_of_texts(observer->arena, DATUM_SET, &expected->active);
    if (active && observer->model->states.count > 0)
        check(observer, "the active states", &expected_active, active);
    else if (expected->active.count > 0)
        omit(observer, "the active states");
    check_each(observer, "", "the variable ", &expected->variables,
               part_of(observer, state, "variables", DOC_MAP));
    if (objects)
        check_objects(observer, expected, objects);
    else if (expected->objects.count > 0)
        omit(observer, "the objects");
    return observer->differences;
}
