/* Selecting transitions, and the loop that runs to completion: eventless transitions first, then
 * raised events, then sent ones. Past its last pick the loop is deterministic, so it never ends if
 * it comes back to where it has been; Brent's method notices that by comparing with one snapshot,
 * renewed at each power of two. */
#include "frontend/semantics/machine.h"

#include "base/index_set.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/microstep.h"

#include <string.h>

enum { FIRST_SNAPSHOT = 16, LOOP_NAMES_SHOWN = 12 };

Machine machine_new(Run *run, const MachineSetup *setup)
{
    const Model *model = run->model;
    const Value configuration = run->evaluator->state.cells[cell_of_configuration(model)];
    return (Machine){.run = run,
                     .states = model->states.items,
                     .transitions = model->transitions.items,
                     .setup = setup,
                     .active = indices_from_value(run->scratch, configuration)};
}

IndexVec machine_active_between(const Machine *machine, Index first, Index end)
{
    const size_t rank = index_set_rank(&machine->active, first);
    return (IndexVec){machine->active.items + rank, index_set_rank(&machine->active, end) - rank};
}

static bool has_active_sources(const Machine *machine, const Transition *transition)
{
    for (size_t i = 0; i < transition->sources.count; i++)
        if (!index_set_has(&machine->active, transition->sources.items[i]))
            return false;
    return true;
}

static bool competes(const Machine *machine, Index transition, Index state, Index event)
{
    const Transition *declared = &machine->transitions[transition];
    return declared->event == event && declared->sources.items[0] == state &&
           has_active_sources(machine, declared);
}

/* The guards after the winner's are no part of the call: their faults and inputs do not count. */
static void note_overlaps(Machine *machine, const IndexVec *candidates, size_t winner_at)
{
    Run *run = machine->run;
    const size_t inputs_read = run->evaluator->inputs_read.count;
    const Transition *winner = &machine->transitions[candidates->items[winner_at]];
    for (size_t i = winner_at + 1; i < candidates->count; i++) {
        const Overlap overlap = {candidates->items[winner_at], candidates->items[i]};
        const Expr *guard = machine->transitions[overlap.loser].when;
        bool holds = true;
        if (competes(machine, overlap.loser, winner->sources.items[0], winner->event) &&
            (!guard || evaluate_truth(run->evaluator, guard, &holds)) && holds)
            VEC_PUSH(run->arena, &run->outcome.overlaps, overlap);
    }
    run->evaluator->inputs_read.count = inputs_read;
}

/* An enabled transition, with values for what it chooses. */
typedef struct {
    Index transition;
    const Value *values;
} Alternative;

typedef VEC(Alternative) Alternatives;

static bool add_alternatives(Machine *machine, Index index, Alternatives *alternatives)
{
    const Transition *transition = &machine->transitions[index];
    Value holds = value_bool(true);
    Selections selections = {0};
    if (transition->when && !run_evaluate(machine->run, transition->when, &holds))
        return false;
    if (value_is_true(holds) && transition->choices.names.count == 0)
        VEC_PUSH(machine->run->scratch, alternatives, (Alternative){index});
    else if (value_is_true(holds) &&
             !choices_list(machine->run,
                           &(Chooser){&transition->choices, NULL, &transition->returns},
                           &selections))
        return false;
    for (size_t i = 0; i < selections.count; i++)
        VEC_PUSH(machine->run->scratch, alternatives,
                 (Alternative){index, selections.items[i].values});
    return true;
}

static const IndexVec *transitions_of(const Machine *machine, Index event)
{
    return event == NO_INDEX ? &machine->setup->eventless
                             : &machine->run->model->operations.items[event].transitions;
}

/* Leaves `*found` alone if the state has no enabled transition for the event. */
static bool find_enabled(Machine *machine, Index state, Index event, Index *found)
{
    const IndexVec *of_event = transitions_of(machine, event);
    /* The state's order decides, unless there is nothing to decide. */
    const IndexVec *candidates =
        of_event->count <= 1 ? of_event : &machine->states[state].transitions;
    Run *run = machine->run;
    Alternatives enabled = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        const Transition *next = &machine->transitions[candidates->items[i]];
        if (enabled.count > 0 && (!run->model->has_free_ties || next->is_else || next->defers))
            break;
        if (!competes(machine, candidates->items[i], state, event))
            continue;
        if (!add_alternatives(machine, candidates->items[i], &enabled))
            return false;
        if (enabled.count > 0 && machine->setup->watches_overlaps && !run->model->has_free_ties)
            note_overlaps(machine, candidates, i);
    }
    if (enabled.count == 0)
        return true;
    const Alternative *taken = &enabled.items[eval_pick(run->evaluator, enabled.count)];
    *found = taken->transition;
    choices_bind(run->evaluator, &machine->transitions[*found].choices, taken->values, run->arena,
                 &run->outcome.chosen);
    return true;
}

/* Whether they would leave the same state. */
static bool conflict(const Model *model, const Transition *a, const Transition *b)
{
    return a->scope != NO_INDEX && b->scope != NO_INDEX &&
           (a->scope == b->scope || state_properly_contains(model, a->scope, b->scope) ||
            state_properly_contains(model, b->scope, a->scope));
}

/* An earlier transition wins a conflict, unless the later one starts inside its source. */
static void add_unless_preempted(Machine *machine, IndexVec *selected, Index added)
{
    const Model *model = machine->run->model;
    const Transition *late = &machine->transitions[added];
    for (size_t i = 0; i < selected->count; i++) {
        const Transition *early = &machine->transitions[selected->items[i]];
        if (conflict(model, early, late) &&
            !state_properly_contains(model, early->sources.items[0], late->sources.items[0]))
            return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < selected->count; i++)
        if (!conflict(model, &machine->transitions[selected->items[i]], late))
            selected->items[kept++] = selected->items[i];
    selected->count = kept;
    VEC_PUSH(machine->run->scratch, selected, added);
}

/* The active states from the first source of the event's transitions to the end of the last. */
static IndexVec states_concerned(const Machine *machine, Index event)
{
    const IndexVec *transitions = transitions_of(machine, event);
    if (transitions->count >= machine->active.count)
        return machine->active;
    Index first = NO_INDEX, end = 0;
    for (size_t i = 0; i < transitions->count; i++) {
        const Index source = machine->transitions[transitions->items[i]].sources.items[0];
        first = MIN(source, first);
        end = MAX(machine->states[source].end, end);
    }
    return machine_active_between(machine, MIN(first, end), end);
}

bool machine_select(Machine *machine, Index event, IndexVec *selected)
{
    IndexVec decided = {0}; /* states that have given a transition, perhaps for another region */
    selected->count = 0;
    machine->run->evaluator->steps += machine->active.count;
    const IndexVec concerned = states_concerned(machine, event);
    for (size_t i = 0; i < concerned.count; i++) {
        const Index leaf = concerned.items[i];
        if (machine->states[leaf].children.count > 0)
            continue;
        Index found = NO_INDEX;
        for (Index up = leaf; up != NO_INDEX && found == NO_INDEX && !index_set_has(&decided, up);
             up = machine->states[up].parent)
            if (!find_enabled(machine, up, event, &found))
                return false;
        if (found != NO_INDEX) {
            index_set_add(machine->run->scratch, &decided,
                          machine->transitions[found].sources.items[0]);
            add_unless_preempted(machine, selected, found);
        }
    }
    return true;
}

/* Selects none if the machine is stable. An event that fires nothing is dropped. */
static bool select_next(Machine *machine, IndexVec *selected)
{
    bool ok = machine_select(machine, NO_INDEX, selected);
    while (ok && selected->count == 0 && machine->queue.count + machine->sent.count > 0) {
        IndexVec *queue = machine->queue.count > 0 ? &machine->queue : &machine->sent;
        const Index event = queue->items[0];
        memmove(queue->items, queue->items + 1, --queue->count * sizeof(Index));
        ok = machine_select(machine, event, selected);
    }
    return ok;
}

typedef struct {
    State state; /* zeroed until one is taken */
    IndexVec active, queue, sent;
    size_t fired_before;
} Snapshot;

static Snapshot take_snapshot(const Machine *machine)
{
    const Run *run = machine->run;
    Snapshot snapshot = {.state = state_copy(run->scratch, run->model, run->outcome.state),
                         .fired_before = run->outcome.fired.count};
    VEC_APPEND(run->scratch, &snapshot.active, &machine->active);
    VEC_APPEND(run->scratch, &snapshot.queue, &machine->queue);
    VEC_APPEND(run->scratch, &snapshot.sent, &machine->sent);
    return snapshot;
}

static bool is_back_at(const Machine *machine, const Snapshot *snapshot)
{
    const Run *run = machine->run;
    return snapshot->state.cells && index_vec_equal(&machine->active, &snapshot->active) &&
           index_vec_equal(&machine->queue, &snapshot->queue) &&
           index_vec_equal(&machine->sent, &snapshot->sent) &&
           states_are_identical(run->model, run->outcome.state, snapshot->state);
}

static bool reads_input(const Model *model, const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (reads_input(model, expr_child(expr, i)))
            return true;
    return expr->kind == EXPR_VARIABLE && model->variables.items[expr->index].is_input;
}

/* A machine that cannot settle is a fault of the model. But if the guard of an eventless one of
 * these transitions reads an input, other inputs may let it settle: then the call is never made. */
static OutcomeKind blame(const Model *model, const IndexVec *transitions)
{
    for (size_t i = 0; i < transitions->count; i++) {
        const Transition *transition = &model->transitions.items[transitions->items[i]];
        if (transition->event == NO_INDEX && transition->when &&
            reads_input(model, transition->when))
            return OUTCOME_OUT_OF_BOUNDS;
    }
    return OUTCOME_FAULT;
}

/* Names the transitions that have fired since the snapshot, from the first in the file on. */
static bool report_loop(const Machine *machine, const Snapshot *snapshot, const char *verdict)
{
    Run *run = machine->run;
    const Index *loop = run->outcome.fired.items + snapshot->fired_before;
    const size_t length = run->outcome.fired.count - snapshot->fired_before;
    size_t first = 0;
    for (size_t i = 0; i < length; i++)
        if (loop[i] < loop[first])
            first = i;
    Text names = text_new(run->scratch);
    for (size_t i = 0; i < length && i < LOOP_NAMES_SHOWN; i++)
        text_format(&names, "%s -> ", machine->transitions[loop[(first + i) % length]].name);
    OutcomeKind kind = OUTCOME_FAULT;
    for (size_t i = 0; i < length && kind == OUTCOME_FAULT; i++) {
        const Index source = machine->transitions[loop[i]].sources.items[0];
        kind = blame(run->model, &machine->states[source].transitions);
    }
    const Transition *start = &machine->transitions[loop[first]];
    return run_stop(run, kind, start->position, "%s: %s%s", verdict, text_string(&names),
                    length <= LOOP_NAMES_SHOWN ? start->name : "...");
}

static bool store_configuration(Machine *machine)
{
    Run *run = machine->run;
    for (size_t i = 0; i < machine->active.count; i++) {
        const MachineState *state = &machine->states[machine->active.items[i]];
        if (state->kind == STATE_CHOICE)
            return run_stop(run, blame(run->model, &state->transitions), state->position,
                            "no transition out of the choice '%s' is enabled", state->label);
    }
    run->outcome.state.cells[cell_of_configuration(run->model)] =
        indices_to_value(run->scratch, run->model->store, &machine->active);
    return true;
}

static bool run_to_completion(Machine *machine)
{
    Snapshot snapshot = {0};
    IndexVec selected = {0};
    for (size_t step = 1, next_snapshot = FIRST_SNAPSHOT;; step++) {
        if (!select_next(machine, &selected))
            return false;
        if (selected.count == 0)
            return store_configuration(machine);
        if (step > MACHINE_MICROSTEP_LIMIT)
            return report_loop(machine, &snapshot,
                               string_format(machine->run->scratch,
                                             "the machine is not stable after %d microsteps",
                                             MACHINE_MICROSTEP_LIMIT));
        if (!microstep_take(machine, &selected))
            return false;
        const Evaluator *evaluator = machine->run->evaluator;
        if (evaluator->forks.count >= evaluator->picks.count && is_back_at(machine, &snapshot))
            return report_loop(machine, &snapshot, "these transitions fire in an endless loop");
        if (step == next_snapshot) {
            snapshot = take_snapshot(machine);
            next_snapshot *= 2;
        }
    }
}

static Evaluator *follow(Machine *machine)
{
    Evaluator *evaluator = machine->run->evaluator;
    evaluator->state = machine->run->outcome.state;
    evaluator->active = &machine->active;
    return evaluator;
}

bool machine_start(Machine *machine)
{
    Evaluator *evaluator = follow(machine);
    const bool ok = microstep_enter_root(machine) && run_to_completion(machine);
    evaluator->active = NULL;
    return ok;
}

bool machine_fire(Machine *machine, const IndexVec *selected)
{
    Evaluator *evaluator = follow(machine);
    const bool ok = microstep_take(machine, selected) && run_to_completion(machine);
    evaluator->active = NULL;
    return ok;
}

bool machine_has_ended(const Model *model, State state)
{
    if (model->states.count == 0)
        return false;
    const Sequence *active = state.cells[cell_of_configuration(model)].sequence;
    for (size_t i = 0; i < active->count; i++) {
        const MachineState *declared = &model->states.items[active->items[i].integer];
        if (declared->children.count == 0 && declared->kind != STATE_FINAL)
            return false;
    }
    return true;
}
