#include "testgen/emit/expectations.h"

#include "frontend/semantics/describe.h"

/* Appends an expectation, with the names that are not NULL. */
static Expectation *say(Arena *arena, Expectations *expectations, const char *word,
                        const char *first, const char *second)
{
    Expectation expectation = {word};
    if (first)
        VEC_PUSH(arena, &expectation.names, first);
    if (second)
        VEC_PUSH(arena, &expectation.names, second);
    VEC_PUSH(arena, expectations, expectation);
    return &VEC_LAST(expectations);
}

static bool data_equal(const Datum *a, const Datum *b)
{
    if (a->kind != b->kind || a->integer != b->integer || a->items.count != b->items.count ||
        (a->text && !string_equal(a->text, b->text)) || (a->key && !string_equal(a->key, b->key)))
        return false;
    for (size_t i = 0; i < a->items.count; i++)
        if (!data_equal(&a->items.items[i], &b->items.items[i]))
            return false;
    return true;
}

/* Two active states may have one label, so each of `others` excuses just one. */
static void add_surplus(Arena *arena, Expectations *expectations, const char *word,
                        const StringVec *labels, StringVec others)
{
    VEC_DETACH(arena, &others);
    for (size_t i = 0; i < labels->count; i++) {
        const Index place = string_vec_find(&others, labels->items[i]);
        if (place == NO_INDEX)
            say(arena, expectations, word, labels->items[i], NULL);
        else
            others.items[place] = others.items[others.count - 1], others.count--;
    }
}

static const Thing *same_thing_in(const Snapshot *state, const Thing *thing)
{
    for (size_t i = 0; i < state->objects.count; i++)
        if (state->objects.items[i].slot == thing->slot)
            return string_equal(state->objects.items[i].name, thing->name)
                       ? &state->objects.items[i]
                       : NULL;
    return NULL;
}

static void add_thing(Arena *arena, Expectations *expectations, const Thing *before,
                      const Thing *after)
{
    const Data *fields = &after->fields;
    if (!before)
        say(arena, expectations, "creates", after->name, after->class)->value =
            ARENA_COPY(arena, Datum, (&(Datum){DATUM_RECORD, .items = *fields}), 1);
    for (size_t i = 0; before && i < fields->count; i++)
        if (!data_equal(&before->fields.items[i], &fields->items[i]))
            say(arena, expectations, "changes", after->name, fields->items[i].key)->value =
                &fields->items[i];
}

static void add_changes(Arena *arena, Expectations *expectations, const Snapshot *before,
                        const Snapshot *after)
{
    add_surplus(arena, expectations, "leaves", &before->active, after->active);
    add_surplus(arena, expectations, "enters", &after->active, before->active);
    for (size_t i = 0; i < after->variables.count; i++) {
        const Datum *variable = &after->variables.items[i];
        if (before->variables.count == 0 || !data_equal(&before->variables.items[i], variable))
            say(arena, expectations, "sets", variable->key, NULL)->value = variable;
    }
    for (size_t i = 0; i < before->objects.count; i++)
        if (!same_thing_in(after, &before->objects.items[i]))
            say(arena, expectations, "deletes", before->objects.items[i].name, NULL);
    for (size_t i = 0; i < after->objects.count; i++)
        add_thing(arena, expectations, same_thing_in(before, &after->objects.items[i]),
                  &after->objects.items[i]);
}

Expectations expectations_of_model(Arena *arena, const Model *model, const Snapshot *initial)
{
    Expectations expectations = {0};
    if (model_has_actions(model))
        say(arena, &expectations, "has_actions", NULL, NULL);
    for (Index class = 0; class < model->classes.count; class ++)
        if (class_is_shown(model, class, HIDDEN_LEFT_OUT) && !class_keeps_names(model, class))
            say(arena, &expectations, "may_rename", model->classes.items[class].name, NULL);
    add_changes(arena, &expectations, &(Snapshot){0}, initial);
    return expectations;
}

Expectations expectations_of_state(Arena *arena, const Snapshot *state)
{
    Expectations expectations = {0};
    say(arena, &expectations, "anew", NULL, NULL);
    add_changes(arena, &expectations, &(Snapshot){0}, state);
    return expectations;
}

static void add_namesakes(Arena *arena, Expectations *expectations, const Data *objects)
{
    Datum *others = ARENA_COPY(arena, Datum, (&(Datum){DATUM_LIST}), 1);
    for (size_t i = 1; i < objects->count; i++)
        VEC_PUSH(arena, &others->items, (Datum){DATUM_TEXT, .text = objects->items[i].text});
    say(arena, expectations, "unlike", objects->items[0].text, NULL)->value = others;
}

Expectations expectations_of_reply(Arena *arena, const ScriptStep *step)
{
    static const char *const words[2][2] = {{"accepts", "returns"}, {"refuses", "refuses_with"}};
    const Outcome *outcome = &step->step->outcome;
    Expectations expectations = {0};
    Expectation *reply =
        say(arena, &expectations, words[outcome->refused][step->has_result], NULL, NULL);
    if (outcome->refused)
        VEC_PUSH(arena, &reply->names, outcome->code);
    reply->value = step->has_result ? &step->result : NULL;
    for (size_t i = 0; i < step->namesakes.count; i++)
        add_namesakes(arena, &expectations, &step->namesakes.items[i].items);
    for (size_t i = 0; i < step->moved.count; i++)
        say(arena, &expectations, "may_move", step->moved.items[i], NULL);
    for (size_t i = 0; i < outcome->actions.count; i++)
        say(arena, &expectations, "does", outcome->actions.items[i], NULL);
    return expectations;
}

Expectations expectations_of_changes(Arena *arena, const Snapshot *before, const Snapshot *after)
{
    Expectations expectations = {0};
    add_changes(arena, &expectations, before, after);
    return expectations;
}
