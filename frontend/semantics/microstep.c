/* The functions follow those of the SCXML recommendation's appendix D. A transition's scope is
 * given. Unless the model follows SCXML, that may be a parallel state, a parallel state that
 * completes may complete the parallel state around it, and a history's start block runs even if
 * its parent is not entered. */
#include "frontend/semantics/microstep.h"

#include "base/index_set.h"

static bool enqueue(Machine *machine, IndexVec *queue, Index event, Position at)
{
    if (queue->count == MACHINE_QUEUE_LIMIT)
        return run_stop(machine->run, OUTCOME_OUT_OF_BOUNDS, at,
                        "more than %d raised events would wait at once", MACHINE_QUEUE_LIMIT);
    VEC_PUSH(machine->run->scratch, queue, event);
    return true;
}

static bool defer(Run *run, const Statement *statement)
{
    Value *cell = &run->outcome.state.cells[cell_of_deferred(run->model)];
    IndexVec deferred = indices_from_value(run->scratch, *cell);
    if (deferred.count == MACHINE_DEFERRED_LIMIT)
        return run_stop(run, OUTCOME_OUT_OF_BOUNDS, statement->position,
                        "more than %d deferred events would wait at once", MACHINE_DEFERRED_LIMIT);
    VEC_PUSH(run->scratch, &deferred, statement->event);
    *cell = indices_to_value(run->scratch, run->model->store, &deferred);
    return true;
}

static bool recall(Machine *machine, Position at)
{
    const Run *run = machine->run;
    Value *cell = &run->outcome.state.cells[cell_of_deferred(run->model)];
    const Sequence *deferred = cell->sequence;
    *cell = value_sequence(run->model->store, NULL, 0);
    for (size_t i = 0; i < deferred->count; i++)
        if (!enqueue(machine, &machine->queue, (Index)deferred->items[i].integer, at))
            return false;
    return true;
}

static bool execute(Machine *machine, const Block *block);

static bool execute_statement(Machine *machine, const Statement *statement)
{
    Run *run = machine->run;
    Value condition;
    switch (statement->kind) {
    case STATEMENT_ASSIGN: return run_assign(run, &statement->assignments) && run_commit(run);
    case STATEMENT_IF:
        return run_evaluate(run, statement->condition, &condition) &&
               execute(machine,
                       value_is_true(condition) ? &statement->then : &statement->otherwise);
    case STATEMENT_RAISE:
        return enqueue(machine, statement->is_sent ? &machine->sent : &machine->queue,
                       statement->event, statement->position);
    case STATEMENT_DEFER: return defer(run, statement);
    case STATEMENT_RECALL: return recall(machine, statement->position);
    case STATEMENT_ACTION: VEC_PUSH(run->arena, &run->outcome.actions, statement->action); break;
    }
    return true;
}

static bool execute(Machine *machine, const Block *block)
{
    for (size_t i = 0; i < block->count; i++)
        if (!execute_statement(machine, &block->items[i]))
            return false;
    return true;
}

static Value *history_cell(const Machine *machine, Index history)
{
    return &machine->run->outcome.state.cells[cell_of_history(machine->run->model, history)];
}

static IndexVec active_descendants(const Machine *machine, Index state)
{
    return machine_active_between(machine, state + 1, machine->states[state].end);
}

static void record_history(Machine *machine, Index history)
{
    const Run *run = machine->run;
    const Index parent = machine->states[history].parent;
    const bool is_deep = machine->states[history].kind == STATE_DEEP_HISTORY;
    const IndexVec inside = active_descendants(machine, parent);
    IndexVec remembered = {0};
    for (size_t i = 0; i < inside.count; i++) {
        const MachineState *state = &machine->states[inside.items[i]];
        if (is_deep ? state->children.count == 0 : state->parent == parent)
            VEC_PUSH(run->scratch, &remembered, inside.items[i]);
    }
    *history_cell(machine, history) =
        indices_to_value(run->scratch, run->model->store, &remembered);
}

static bool exit_states(Machine *machine, const IndexVec *transitions)
{
    IndexVec leaving = {0};
    for (size_t i = 0; i < transitions->count; i++) {
        const Index scope = machine->transitions[transitions->items[i]].scope;
        const IndexVec inside =
            scope == NO_INDEX ? (IndexVec){0} : active_descendants(machine, scope);
        for (size_t k = 0; k < inside.count; k++)
            index_set_add(machine->run->scratch, &leaving, inside.items[k]);
    }
    for (size_t i = 0; i < leaving.count; i++) {
        const IndexVec *children = &machine->states[leaving.items[i]].children;
        for (size_t k = 0; k < children->count; k++)
            if (state_is_history(&machine->states[children->items[k]]))
                record_history(machine, children->items[k]);
    }
    while (leaving.count > 0) {
        const Index state = VEC_POP(&leaving);
        if (!execute(machine, &machine->states[state].exit))
            return false;
        index_set_remove(&machine->active, state);
    }
    return true;
}

typedef struct {
    Machine *machine;
    IndexVec states;     /* to enter */
    IndexVec by_default; /* composite and history states whose `initial` was used */
} Entry;

static void add_descendants(Entry *entry, Index state);

static void add_missing_regions(Entry *entry, Index state)
{
    const MachineState *states = entry->machine->states;
    if (states[state].kind != STATE_PARALLEL)
        return;
    for (size_t i = 0; i < states[state].children.count; i++) {
        const Index region = states[state].children.items[i];
        const bool is_empty = index_set_rank(&entry->states, region) ==
                              index_set_rank(&entry->states, states[region].end);
        if (is_empty && !state_is_history(&states[region]))
            add_descendants(entry, region);
    }
}

/* The targets, and all that they entail below `scope`. */
static void add_targets(Entry *entry, const IndexVec *targets, Index scope)
{
    const MachineState *states = entry->machine->states;
    for (size_t i = 0; i < targets->count; i++)
        add_descendants(entry, targets->items[i]);
    for (size_t i = 0; i < targets->count; i++) {
        for (Index up = states[targets->items[i]].parent; up != scope; up = states[up].parent) {
            index_set_add(entry->machine->run->scratch, &entry->states, up);
            add_missing_regions(entry, up);
        }
    }
}

static void add_default(Entry *entry, Index state, Index scope)
{
    if (index_set_has(&entry->by_default, state))
        return;
    index_set_add(entry->machine->run->scratch, &entry->by_default, state);
    add_targets(entry, &entry->machine->states[state].initial, scope);
}

static void add_descendants(Entry *entry, Index state)
{
    Arena *scratch = entry->machine->run->scratch;
    const MachineState *declared = &entry->machine->states[state];
    if (state_is_history(declared)) {
        const IndexVec remembered =
            indices_from_value(scratch, *history_cell(entry->machine, state));
        if (remembered.count > 0)
            add_targets(entry, &remembered, declared->parent);
        else
            add_default(entry, state, declared->parent);
        return;
    }
    index_set_add(scratch, &entry->states, state);
    if (declared->kind == STATE_COMPOSITE || declared->kind == STATE_PARALLEL)
        add_default(entry, state, state);
    add_missing_regions(entry, state);
}

static bool is_done(const Machine *machine, Index state)
{
    const MachineState *declared = &machine->states[state];
    if (declared->kind == STATE_COMPOSITE) {
        const IndexVec inside = active_descendants(machine, state);
        return inside.count > 0 && machine->states[inside.items[0]].kind == STATE_FINAL;
    }
    if (declared->kind != STATE_PARALLEL)
        return declared->kind == STATE_FINAL && index_set_has(&machine->active, state);
    for (size_t i = 0; i < declared->children.count; i++) {
        const Index region = declared->children.items[i];
        if (!state_is_history(&machine->states[region]) && !is_done(machine, region))
            return false;
    }
    return true;
}

static bool raise_completions(Machine *machine, Index final)
{
    const MachineState *states = machine->states;
    for (Index up = states[final].parent;
         completion_climbs_to(machine->run->model, final, up) && is_done(machine, up);
         up = states[up].parent)
        if (states[up].completion_event != NO_INDEX &&
            !enqueue(machine, &machine->queue, states[up].completion_event, states[final].position))
            return false;
    return true;
}

/* The start blocks of the histories of `parent` that remembered nothing. */
static bool start_histories(const Entry *entry, Index parent)
{
    for (size_t i = 0; i < entry->by_default.count; i++) {
        const MachineState *state = &entry->machine->states[entry->by_default.items[i]];
        if (state_is_history(state) && state->parent == parent &&
            !execute(entry->machine, &state->start))
            return false;
    }
    return true;
}

static bool enter_states(const Entry *entry)
{
    Machine *machine = entry->machine;
    Run *run = machine->run;
    for (size_t i = 0; i < entry->states.count; i++) {
        const Index state = entry->states.items[i];
        const MachineState *declared = &machine->states[state];
        index_set_add(run->scratch, &machine->active, state);
        VEC_PUSH(run->arena, &run->outcome.entered, state);
        const bool ok =
            execute(machine, &declared->entry) &&
            (!index_set_has(&entry->by_default, state) || execute(machine, &declared->start)) &&
            start_histories(entry, state) &&
            (declared->kind != STATE_FINAL || raise_completions(machine, state));
        if (!ok)
            return false;
    }
    return true;
}

bool microstep_enter_root(Machine *machine)
{
    Entry entry = {.machine = machine};
    add_descendants(&entry, 0);
    return enter_states(&entry);
}

bool microstep_take(Machine *machine, const IndexVec *transitions)
{
    Run *run = machine->run;
    VEC_APPEND(run->arena, &run->outcome.fired, transitions);
    if (!exit_states(machine, transitions))
        return false;
    for (size_t i = 0; i < transitions->count; i++)
        if (!execute(machine, &machine->transitions[transitions->items[i]].effect))
            return false;

    Entry entry = {.machine = machine};
    for (size_t i = 0; i < transitions->count; i++) {
        const Transition *transition = &machine->transitions[transitions->items[i]];
        if (transition->scope == NO_INDEX)
            continue;
        add_targets(&entry, &transition->targets, transition->scope);
        add_missing_regions(&entry, transition->scope);
        if (!run->model->follows_scxml && !start_histories(&entry, transition->scope))
            return false;
    }
    return enter_states(&entry);
}
