#include "testgen/emit/expectations.h"

#include "base/sort.h"
#include "frontend/model/walk.h"
#include "frontend/semantics/describe.h"

#include <stdlib.h>

Expectation *expectation_add(Arena *arena, Expectations *expectations, const char *word,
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

/* Two active states may have one label, so each of `others` excuses just one. */
static void add_surplus(Arena *arena, Expectations *expectations, const char *word,
                        const StringVec *labels, StringVec others)
{
    Interner kinds = {0};
    size_t *excuses = ARENA_ARRAY(arena, size_t, others.count);
    for (size_t i = 0; i < others.count; i++)
        excuses[intern_string(arena, &kinds, others.items[i]).index]++;
    for (size_t i = 0; i < labels->count; i++) {
        const Index kind = intern_find_string(&kinds, labels->items[i]);
        if (kind != NO_INDEX && excuses[kind] > 0)
            excuses[kind]--;
        else
            expectation_add(arena, expectations, word, labels->items[i], NULL);
    }
}

static int compare_slots(const void *a, const void *b)
{
    return COMPARE(((const Thing *)a)->slot, ((const Thing *)b)->slot);
}

static const Thing *same_thing_in(const Snapshot *state, const Thing *thing)
{
    const Thing *found = state->objects.count == 0
                             ? NULL
                             : bsearch(thing, state->objects.items, state->objects.count,
                                       sizeof *thing, compare_slots);
    return found && string_equal(found->name, thing->name) ? found : NULL;
}

static void add_thing(Arena *arena, Expectations *expectations, const Thing *before,
                      const Thing *after)
{
    const Data *fields = &after->fields;
    if (!before)
        expectation_add(arena, expectations, "creates", after->name, after->class)->value =
            ARENA_COPY(arena, Datum, (&(Datum){DATUM_RECORD, .items = *fields}), 1);
    for (size_t i = 0; before && i < fields->count; i++)
        if (!data_are_same(&before->fields.items[i], &fields->items[i]))
            expectation_add(arena, expectations, "changes", after->name, fields->items[i].key)
                ->value = &fields->items[i];
}

static void add_changes(Arena *arena, Expectations *expectations, const Snapshot *before,
                        const Snapshot *after)
{
    add_surplus(arena, expectations, "leaves", &before->active, after->active);
    add_surplus(arena, expectations, "enters", &after->active, before->active);
    for (size_t i = 0; i < after->variables.count; i++) {
        const Datum *variable = &after->variables.items[i];
        if (before->variables.count == 0 || !data_are_same(&before->variables.items[i], variable))
            expectation_add(arena, expectations, "sets", variable->key, NULL)->value = variable;
    }
    for (size_t i = 0; i < before->objects.count; i++)
        if (!same_thing_in(after, &before->objects.items[i]))
            expectation_add(arena, expectations, "deletes", before->objects.items[i].name, NULL);
    for (size_t i = 0; i < after->objects.count; i++)
        add_thing(arena, expectations, same_thing_in(before, &after->objects.items[i]),
                  &after->objects.items[i]);
}

Expectations expectations_of_model(Arena *arena, const Model *model, const Snapshot *initial)
{
    Expectations expectations = {0};
    if (machine_has(model, STATEMENT_ACTION))
        expectation_add(arena, &expectations, "has_actions", NULL, NULL);
    for (Index class = 0; class < model->classes.count; class ++)
        if (class_is_shown(model, class, HIDDEN_LEFT_OUT) && !class_keeps_names(model, class))
            expectation_add(arena, &expectations, "may_rename", model->classes.items[class].name,
                            NULL);
    add_changes(arena, &expectations, &(Snapshot){0}, initial);
    return expectations;
}

Expectations expectations_of_state(Arena *arena, const Snapshot *state)
{
    Expectations expectations = {0};
    expectation_add(arena, &expectations, "anew", NULL, NULL);
    add_changes(arena, &expectations, &(Snapshot){0}, state);
    return expectations;
}

static void add_namesakes(Arena *arena, Expectations *expectations, const Data *objects)
{
    Datum *others = ARENA_COPY(arena, Datum, (&(Datum){DATUM_LIST}), 1);
    for (size_t i = 1; i < objects->count; i++)
        VEC_PUSH(arena, &others->items, (Datum){DATUM_TEXT, .text = objects->items[i].text});
    expectation_add(arena, expectations, "unlike", objects->items[0].text, NULL)->value = others;
}

static void add_answer(Arena *arena, Expectations *expectations, const ScriptStep *step)
{
    static const char *const words[2][2] = {{"accepts", "returns"}, {"refuses", "refuses_with"}};
    const Outcome *outcome = &step->step->outcome;
    if (outcome->codes) {
        const Datum codes = datum_of_texts(arena, DATUM_LIST, outcome->codes);
        expectation_add(arena, expectations, "refuses_any", NULL, NULL)->value =
            ARENA_COPY(arena, Datum, &codes, 1);
        if (step->has_result)
            expectation_add(arena, expectations, "with_result", NULL, NULL)->value = &step->result;
        return;
    }
    Expectation *reply =
        expectation_add(arena, expectations, words[outcome->refused][step->has_result], NULL, NULL);
    if (outcome->refused)
        VEC_PUSH(arena, &reply->names, outcome->code);
    reply->value = step->has_result ? &step->result : NULL;
}

static void add_reply(Arena *arena, Expectations *expectations, const ScriptStep *step)
{
    add_answer(arena, expectations, step);
    for (size_t i = 0; i < step->namesakes.count; i++)
        add_namesakes(arena, expectations, &step->namesakes.items[i].items);
}

static void add_side_effects(Arena *arena, Expectations *expectations, const ScriptStep *step)
{
    const StringVec *actions = &step->step->outcome.actions;
    for (size_t i = 0; i < step->moved.count; i++)
        expectation_add(arena, expectations, "may_move", step->moved.items[i].text, NULL);
    for (size_t i = 0; i < actions->count; i++)
        expectation_add(arena, expectations, "does", actions->items[i], NULL);
}

Expectations expectations_of_reply(Arena *arena, const ScriptStep *step)
{
    Expectations expectations = {0};
    add_reply(arena, &expectations, step);
    add_side_effects(arena, &expectations, step);
    return expectations;
}

Expectations expectations_of_turn(Arena *arena, const Model *model, const ScriptStep *steps,
                                  size_t count)
{
    Expectations expectations = {0}, outputs = {0}, side_effects = {0};
    for (const ScriptStep *step = steps; step < steps + count; step++) {
        const Operation *operation = &model->operations.items[step->step->call.operation];
        if (operation->by == BY_TEST)
            add_reply(arena, &expectations, step);
        if (operation->by == BY_SYSTEM)
            expectation_add(arena, &outputs, "says", operation->name, NULL)->value =
                ARENA_COPY(arena, Datum, (&(Datum){DATUM_RECORD, .items = step->arguments}), 1);
        add_side_effects(arena, &side_effects, step);
    }
    VEC_APPEND(arena, &expectations, &outputs);
    VEC_APPEND(arena, &expectations, &side_effects);
    return expectations;
}

static bool say_the_same(const Expectation *a, const Expectation *b)
{
    if (!string_equal(a->word, b->word) || (a->value && !data_are_same(a->value, b->value)))
        return false;
    for (size_t i = 0; i < a->names.count; i++) {
        const char *name = a->names.items[i], *other = b->names.items[i];
        if (name && other ? !string_equal(name, other) : name != other)
            return false;
    }
    return true;
}

bool expectations_equal(const Expectations *a, const Expectations *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!say_the_same(&a->items[i], &b->items[i]))
            return false;
    return a->count == b->count;
}

Expectations expectations_of_changes(Arena *arena, const Snapshot *before, const Snapshot *after)
{
    Expectations expectations = {0};
    add_changes(arena, &expectations, before, after);
    return expectations;
}
