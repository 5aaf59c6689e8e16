/* A state tries its transitions in this order: as in the file, then those with `when: else`, then
 * one for each event that it defers. */
#include "frontend/language/machine.h"

#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/open.h"
#include "frontend/language/operations.h"

static void add_transition(Builder *builder, Transition transition)
{
    Model *model = builder->model;
    if (transition.event != NO_INDEX)
        VEC_PUSH(builder->arena, &model->operations.items[transition.event].transitions,
                 (Index)model->transitions.count);
    VEC_PUSH(builder->arena, &model->transitions, transition);
}

static void offer(Builder *builder, size_t transition)
{
    Model *model = builder->model;
    const Index source = model->transitions.items[transition].sources.items[0];
    VEC_PUSH(builder->arena, &model->states.items[source].transitions, (Index)transition);
}

static Index completion_event(Builder *builder, Index index)
{
    Model *model = builder->model;
    MachineState *state = &model->states.items[index];
    if (state->completion_event != NO_INDEX)
        return state->completion_event;
    const char *name = string_format(builder->arena, "done(%s)", state->name);
    while (name_find(builder, NAME_OPERATION, name) != NO_INDEX)
        name = string_format(builder->arena, "%s'", name);
    Operation event = {name, state->position, .otherwise = OTHERWISE_IGNORE, .is_internal = true};
    VEC_PUSH(builder->arena, &event.cases, (Case){.position = state->position, .cost = 1});
    state->completion_event = (Index)model->operations.count;
    VEC_PUSH(builder->arena, &model->operations, event);
    return state->completion_event;
}

/* Given that the state is active. */
static const Expr *is_complete(Builder *builder, Index index)
{
    const Model *model = builder->model;
    const MachineState *state = &model->states.items[index];
    Exprs parts = {0};
    for (size_t i = 0; i < state->children.count; i++) {
        const Index child = state->children.items[i];
        if (state->kind == STATE_PARALLEL)
            VEC_PUSH(builder->scratch, &parts, is_complete(builder, child));
        else if (model->states.items[child].kind == STATE_FINAL)
            VEC_PUSH(builder->scratch, &parts, expr_active(model, child));
    }
    return state->kind == STATE_COMPOSITE ? expr_any(builder->store, &parts)
                                          : expr_all(builder->store, &parts);
}

/* A simple state is done as soon as it is entered, and a join waits for all its sources, so neither
 * has an event: the result is then what the guard must add. */
static const Expr *read_done(Builder *builder, const Doc *done, Transition *transition)
{
    const MachineState *states = builder->model->states.items;
    const IndexVec *sources = &transition->sources;
    const char *text = doc_text(done) ? doc_text(done) : "";
    const Expr *complete = expr_truth(builder->store, true);
    if (!done || string_equal(text, "false"))
        return complete;
    if (!string_equal(text, "true")) {
        const Index other = name_read(builder, NAME_STATE, done);
        if (other != NO_INDEX && states[other].children.count == 0) {
            diag_error(builder->diag, done->position, "'%s' has no states, so it never completes",
                       text);
            diag_hint(builder->diag, "name a state that has a child of 'kind: final'");
        } else if (other != NO_INDEX) {
            transition->event = completion_event(builder, other);
        }
    } else if (sources->count == 1 && states[sources->items[0]].children.count > 0) {
        transition->event = completion_event(builder, sources->items[0]);
    } else {
        for (size_t i = 0; i < sources->count; i++)
            complete = expr_and(builder->store, complete, is_complete(builder, sources->items[i]));
    }
    return complete;
}

static bool is_else(const Doc *transition)
{
    const char *when = doc_get_string(transition, "when");
    return when && string_equal(when, "else");
}

static void read_behaviour(Builder *builder, const Doc *doc, Transition *transition)
{
    const Expr *complete = read_done(builder, doc_get(doc, "done"), transition);
    const Operation *event =
        transition->event == NO_INDEX ? NULL : &builder->model->operations.items[transition->event];
    Scope *scope = scope_new(builder, event ? &event->params : NULL, (Permissions){0});
    const Doc *when = transition->is_else ? NULL : doc_get(doc, "when");
    const Expr *guard = complete;
    for (size_t i = 0; guard && i < doc_listed_count(when); i++) {
        const Expr *clause = expression_read(scope, doc_listed(when, i), &type_bool);
        guard = clause ? expr_and(builder->store, guard, clause) : NULL;
    }
    transition->when = guard && !expr_is_truth(guard, true) ? guard : NULL;
    choices_declare(scope, body_of(doc), transition->event, &transition->choices);
    choices_define(scope, body_of(doc), NULL, &transition->choices);
    block_read(scope, doc_get(doc, "ensures"), &transition->effect);
    block_read(scope, doc_get(doc, "do"), &transition->effect);
    transition->returns = results_read(scope, doc_get(doc, "returns"));
}

static void check_sources(Builder *builder, const Doc *doc, const Transition *transition)
{
    const Position at = doc_get(doc, "from")->position;
    for (size_t i = 0; i < transition->sources.count; i++) {
        const MachineState *source = &builder->model->states.items[transition->sources.items[i]];
        if (state_is_history(source)) {
            diag_error(builder->diag, at, "no transition can leave the history '%s'", source->name);
            diag_hint(builder->diag, "its default goes in its 'initial'");
        } else if (source->kind == STATE_CHOICE && doc_get(doc, "event")) {
            diag_error(builder->diag, at, "the choice '%s' cannot wait for an event", source->name);
            diag_hint(builder->diag, "remove 'event', or make it an ordinary state");
        }
    }
    if (doc_get(doc, "event") && doc_get(doc, "done")) {
        diag_error(builder->diag, doc_get(doc, "done")->position,
                   "a transition has 'event' or 'done', not both");
        diag_hint(builder->diag, "write a transition for each");
    }
}

/* Without a known event, the parameters that the transition may use are unknown too. */
static void excuse_parameters(Builder *builder)
{
    for (size_t i = 0; i < builder->params.count; i++)
        if (!name_is_excused(builder, builder->params.items[i].local->name))
            excuse(builder, builder->params.items[i].local->name, NULL);
}

static bool read_transition(Builder *builder, const DocEntry *entry)
{
    Diagnostics *diag = builder->diag;
    const Doc *doc = entry->value;
    const bool keys_known =
        check_keys(builder, doc, "a transition",
                   WORDS("from", "event", "when", "ensures", "returns", "to", "do", "done", "local",
                         "tags", "group", "after", "chooses", "where"));
    if (keys_known && doc_listed_count(doc_get(doc, "from")) == 0) {
        diag_error(diag, entry->key_position, "the transition '%s' needs 'from'", entry->key);
        diag_hint(diag, "name the state that it leaves");
    }
    check_filled(builder, doc, WORDS("when", "to"));
    Transition transition = {.name = entry->key, .position = entry->key_position};
    transition.is_else = is_else(doc);
    transition.sources = states_read(builder, doc_get(doc, "from"));
    transition.event = name_read(builder, NAME_OPERATION, doc_get(doc, "event"));
    transition.targets = states_read(builder, doc_get(doc, "to"));
    transition.tags = doc_read_texts(diag, doc_get(doc, "tags"), "a tag");
    transition.group = doc_read_text(diag, doc_get(doc, "group"), "a group");
    if (transition.event == NO_INDEX && (!keys_known || doc_get(doc, "event")) &&
        !diag->last_was_dropped)
        excuse_parameters(builder);
    if (doc_get(doc, "after") && transition.sources.count > 0)
        transition.event = timer_read(builder, doc, transition.sources.items[0]);
    read_behaviour(builder, doc, &transition);
    if (transition.sources.count == 0)
        return false;
    check_sources(builder, doc, &transition);
    const bool is_local = doc_read_bool(diag, doc_get(doc, "local"), false);
    transition.scope = transition_scope(builder->model, &transition, is_local);
    add_transition(builder, transition);
    return true;
}

static void read_deferrals(Builder *builder, Index index, const Doc *events)
{
    MachineState *state = &builder->model->states.items[index];
    for (size_t i = 0; i < doc_listed_count(events); i++) {
        const Doc *name = doc_listed(events, i);
        const Index event = signal_read(builder, name);
        if (event == NO_INDEX)
            continue;
        Transition transition = {
            string_format(builder->arena, "%s defers %s", state->name, doc_text(name)),
            name->position, .event = event, .scope = NO_INDEX, .defers = true};
        VEC_PUSH(builder->arena, &transition.sources, index);
        VEC_PUSH(builder->arena, &transition.effect,
                 (Statement){STATEMENT_DEFER, name->position, .event = event});
        add_transition(builder, transition);
        offer(builder, builder->model->transitions.count - 1);
    }
    if (doc_listed_count(events) > 0)
        VEC_PUSH(builder->arena, &state->exit,
                 (Statement){STATEMENT_RECALL, events->position, .event = NO_INDEX});
}

void transitions_read(Builder *builder, const StateDocs *docs)
{
    if (docs->count == 0)
        return;
    const Doc *section = read_section(builder, docs->items[0], "transitions");
    IndexVec fallbacks = {0};
    for (size_t i = 0; i < doc_count(section); i++) {
        const size_t index = builder->model->transitions.count;
        if (!read_transition(builder, entry_at(section, i)))
            continue;
        if (builder->model->transitions.items[index].is_else)
            VEC_PUSH(builder->scratch, &fallbacks, (Index)index);
        else
            offer(builder, index);
    }
    for (size_t i = 0; i < fallbacks.count; i++)
        offer(builder, fallbacks.items[i]);
    for (Index i = 0; i < docs->count; i++)
        read_deferrals(builder, i, doc_get(docs->items[i], "defer"));
}
