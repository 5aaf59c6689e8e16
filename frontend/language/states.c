#include "frontend/language/machine.h"

#include "base/sort.h"
#include "frontend/language/open.h"

static MachineState *state_at(const Builder *builder, Index index)
{
    return &builder->model->states.items[index];
}

static StateKind read_kind(Builder *builder, const Doc *doc)
{
    static const StateKind kinds[] = {STATE_FINAL, STATE_CHOICE, STATE_SHALLOW_HISTORY,
                                      STATE_DEEP_HISTORY};
    const Doc *kind = doc_get(doc, "kind");
    const Index chosen =
        doc_read_choice(builder->diag, kind, "the kind of a state",
                        WORDS("final", "choice", "history", "deep-history"), NO_INDEX);
    const bool has_states = !doc_is_blank(doc_get(doc, "states"));
    const bool has_regions = !doc_is_blank(doc_get(doc, "regions"));
    if (has_states + has_regions + (chosen != NO_INDEX) > 1) {
        diag_error(builder->diag, doc->position, "a state has only one of: states, regions, kind");
        diag_hint(builder->diag, "remove one, or move it into a state of its own");
        excuse(builder, NULL, doc_get(doc, "states"));
    }
    if (has_regions || has_states)
        return has_regions ? STATE_PARALLEL : STATE_COMPOSITE;
    return chosen == NO_INDEX ? STATE_SIMPLE : kinds[chosen];
}

static void declare_state(Builder *builder, StateDocs *docs, const DocEntry *entry, Index parent);

static void add_state(Builder *builder, StateDocs *docs, const Doc *doc, MachineState state)
{
    const Index index = (Index)docs->count;
    state.kind = read_kind(builder, doc);
    state.completion_event = NO_INDEX;
    const Doc *children =
        read_section(builder, doc, state.kind == STATE_PARALLEL ? "regions" : "states");
    if (doc_count(children) == 0 && (state.kind == STATE_PARALLEL || state.kind == STATE_COMPOSITE))
        state.kind = STATE_SIMPLE;
    VEC_PUSH(builder->arena, &builder->model->states, state);
    VEC_PUSH(builder->scratch, docs, doc);
    for (size_t i = 0; i < doc_count(children); i++) {
        VEC_PUSH(builder->arena, &state_at(builder, index)->children, (Index)docs->count);
        declare_state(builder, docs, entry_at(children, i), index);
    }
    state_at(builder, index)->end = (Index)docs->count;
}

static void declare_state(Builder *builder, StateDocs *docs, const DocEntry *entry, Index parent)
{
    Diagnostics *diag = builder->diag;
    const Doc *doc = entry->value;
    check_keys(builder, doc, "a state",
               WORDS("initial", "states", "regions", "kind", "entry", "exit", "start", "defer",
                     "label", "anonymous", "tags"));
    if (!name_declare(builder, NAME_STATE, entry->key, docs->count)) {
        diag_error(diag, entry->key_position, "there is already a state '%s', on line %u",
                   entry->key,
                   state_at(builder, name_find(builder, NAME_STATE, entry->key))->position.line);
        diag_hint(diag, "rename one; 'label: %s' keeps the name that tests see", entry->key);
    }
    const char *label = doc_read_text(diag, doc_get(doc, "label"), "a label");
    add_state(builder, docs, doc,
              (MachineState){
                  .name = entry->key,
                  .label = label ? label : entry->key,
                  .position = entry->key_position,
                  .is_anonymous = doc_read_bool(diag, doc_get(doc, "anonymous"), false),
                  .parent = parent,
                  .tags = doc_read_texts(diag, doc_get(doc, "tags"), "a tag"),
              });
}

StateDocs states_declare(Builder *builder, const Doc *machine)
{
    StateDocs docs = {0};
    if (!machine)
        return docs;
    const bool keys_known = check_keys(
        builder, machine, "a machine",
        WORDS("initial", "states", "regions", "transitions", "start", "semantics", "ties"));
    builder->model->follows_scxml = doc_read_choice(builder->diag, doc_get(machine, "semantics"),
                                                    "the semantics", WORDS("uml", "scxml"), 0) == 1;
    builder->model->has_free_ties = doc_read_choice(builder->diag, doc_get(machine, "ties"),
                                                    "'ties'", WORDS("first", "any"), 0) == 1;
    if (builder->model->has_free_ties)
        note_openness(builder, "'ties: any'", doc_get(machine, "ties")->position);
    const char *name = builder->model->name;
    add_state(
        builder, &docs, machine,
        (MachineState){name, name, machine->position, .is_anonymous = true, .parent = NO_INDEX});
    if (docs.count == 1 && keys_known) {
        diag_error(builder->diag, machine->position, "a machine needs at least one state");
        diag_hint(builder->diag, "add 'states: {Idle: {}}'");
    }
    return docs;
}

/* For states in document order it is enough that neighbours part at a parallel state. */
static bool can_be_active_together(Builder *builder, const IndexVec *states, Position at)
{
    Index *sorted = ARENA_COPY(builder->scratch, Index, states->items, states->count);
    const size_t count = sort_unique_indices(sorted, states->count);
    for (size_t i = 1; i < count; i++) {
        Index common = sorted[i - 1];
        while (!state_properly_contains(builder->model, common, sorted[i]))
            common = state_at(builder, common)->parent;
        if (common == sorted[i - 1] || state_at(builder, common)->kind == STATE_PARALLEL)
            continue;
        diag_error(builder->diag, at, "'%s' and '%s' are never active together",
                   state_at(builder, sorted[i - 1])->name, state_at(builder, sorted[i])->name);
        diag_hint(builder->diag,
                  "a list names states of different regions; for alternatives, write "
                  "a transition each");
        return false;
    }
    return true;
}

IndexVec states_read(Builder *builder, const Doc *doc)
{
    IndexVec states = {0};
    for (size_t i = 0; i < doc_listed_count(doc); i++) {
        const Index state = name_read(builder, NAME_STATE, doc_listed(doc, i));
        if (state != NO_INDEX)
            VEC_PUSH(builder->arena, &states, state);
    }
    const bool ok = states.count == doc_listed_count(doc) &&
                    (states.count < 2 || can_be_active_together(builder, &states, doc->position));
    return ok ? states : (IndexVec){0};
}

static IndexVec proper_children(Builder *builder, const MachineState *state)
{
    IndexVec children = {0};
    for (size_t i = 0; i < state->children.count; i++)
        if (!state_is_history(state_at(builder, state->children.items[i])))
            VEC_PUSH(builder->arena, &children, state->children.items[i]);
    return children;
}

static void read_written_initial(Builder *builder, Index index, const Doc *initial)
{
    MachineState *state = state_at(builder, index);
    const Index within = state_is_history(state) ? state->parent : index;
    state->initial = states_read(builder, initial);
    for (size_t i = 0; i < state->initial.count; i++) {
        const Index target = state->initial.items[i];
        const Position at = doc_listed(initial, i)->position;
        if (!state_properly_contains(builder->model, within, target)) {
            diag_error(builder->diag, at, "'%s' is not inside '%s'",
                       state_at(builder, target)->name, state_at(builder, within)->name);
            diag_hint(builder->diag, "'initial' names one of the states within");
        } else if (within != index && state_at(builder, target)->parent == within &&
                   state_is_history(state_at(builder, target))) {
            diag_error(builder->diag, at,
                       "a history cannot default to a history of the same state");
            diag_hint(builder->diag, "name an ordinary state");
        }
    }
}

static void default_to_parent(Builder *builder, MachineState *history)
{
    const MachineState *parent = state_at(builder, history->parent);
    history->initial =
        parent->kind == STATE_PARALLEL ? proper_children(builder, parent) : parent->initial;
    for (size_t i = 0; i < history->initial.count; i++) {
        const MachineState *target = state_at(builder, history->initial.items[i]);
        if (state_is_history(target) && target->parent == history->parent) {
            diag_error(builder->diag, history->position,
                       "the history '%s' has nowhere to go the first time", history->name);
            diag_hint(builder->diag, "give it an 'initial' of its own");
        }
    }
    if (history->start.count == 0)
        history->start = parent->start;
}

static void read_initial(Builder *builder, Index index, const Doc *doc)
{
    MachineState *state = state_at(builder, index);
    const Doc *initial = doc_get(doc, "initial");
    const IndexVec children = proper_children(builder, state);
    if (state->children.count > 0 && children.count == 0) {
        diag_error(builder->diag, state->position, "'%s' has no state but history", state->name);
        diag_hint(builder->diag, "add the states that it is to remember");
    } else if (state->kind != STATE_COMPOSITE && !state_is_history(state)) {
        if (initial &&
            !(state->kind == STATE_SIMPLE && name_is_excused(builder, doc_text(initial)))) {
            diag_error(builder->diag, initial->position, "'%s' has no 'states' to start in",
                       state->name);
            diag_hint(builder->diag, "remove 'initial'; each region has its own");
        }
    } else if (doc_listed_count(initial) > 0) {
        read_written_initial(builder, index, initial);
    } else if (state_is_history(state)) {
        default_to_parent(builder, state);
    } else if (children.count == 1) {
        state->initial = children;
    } else if (!name_is_excused(builder, state_at(builder, children.items[0])->name)) {
        diag_error(builder->diag, state->position, "'%s' needs an initial state", state->name);
        diag_hint(builder->diag, "add 'initial: %s'", state_at(builder, children.items[0])->name);
    }
}

static void refuse_key(Builder *builder, const Doc *doc, const char *key, const char *what)
{
    const Doc *value = doc_get(doc, key);
    if (!doc_is_blank(value)) {
        diag_error(builder->diag, value->position, "%s cannot have '%s'", what, key);
        diag_hint(builder->diag, "remove it, or move it to a state that can");
    }
}

void states_define(Builder *builder, const StateDocs *docs)
{
    Scope *scope = scope_new(builder, NULL, (Permissions){0});
    for (Index i = 0; i < docs->count; i++) {
        MachineState *state = state_at(builder, i);
        const Doc *doc = docs->items[i];
        block_read(scope, doc_get(doc, "start"), &state->start);
        block_read(scope, doc_get(doc, "entry"), &state->entry);
        block_read(scope, doc_get(doc, "exit"), &state->exit);
        read_initial(builder, i, doc);
        if (state_is_history(state)) {
            refuse_key(builder, doc, "entry", "a history");
            refuse_key(builder, doc, "exit", "a history");
            refuse_key(builder, doc, "defer", "a history");
        } else if (state->kind != STATE_COMPOSITE) {
            refuse_key(builder, doc, "start", "a state without 'states'");
        }
    }
}
