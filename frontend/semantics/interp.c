/* A call takes the first case that has a match, and is carried out once for each match: results,
 * assignments and the rule, all from the state before, then the machine. Unless all these runs
 * agree, the call is ambiguous. */
#include "frontend/semantics/interpreter.h"

#include "frontend/semantics/choices.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/drift.h"
#include "frontend/semantics/match.h"
#include "frontend/semantics/rewrite.h"
#include "frontend/semantics/state_key.h"
#include "frontend/semantics/twins.h"

#include <string.h>

enum { LEAST_WAYS_KEPT = 8 };

Interpreter *interp_new(Arena *arena, const Model *model)
{
    Interpreter *interp = ARENA_NEW(arena, Interpreter);
    *interp = (Interpreter){model, evaluator_new(arena, model), arena_new(arena)};
    if (model_has_time(model)) {
        interp->drift = drift_new(arena);
        interp->spare_drift = drift_new(arena);
        interp->clock_scratch = arena_new(arena);
        interp->rehearsal_scratch = arena_new(arena);
    }
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if ((!operation->is_internal && operation->transitions.count == 0) ||
            operation->by == BY_TIMER || i == model->wait)
            VEC_PUSH(arena, &interp->contracts, i);
    }
    for (Index i = 0; i < model->transitions.count; i++)
        if (model->transitions.items[i].event == NO_INDEX)
            VEC_PUSH(arena, &interp->machine.eventless, i);
    for (size_t i = 0; i < model->variables.count; i++)
        interp->has_inputs |= model->variables.items[i].is_input;
    return interp;
}

bool outcome_allows_code(const Outcome *outcome, const char *code)
{
    if (!outcome->code || !code)
        return !outcome->code;
    return outcome->codes ? string_vec_find(outcome->codes, code) != NO_INDEX
                          : string_equal(code, outcome->code);
}

void interp_watch_overlaps(Interpreter *interp)
{
    interp->machine.watches_overlaps = true;
}

static Run run_new(Interpreter *interp, Arena *arena)
{
    return (Run){interp->model, interp->evaluator, arena, interp->scratch};
}

static State empty_state(Arena *arena, const Model *model)
{
    const State state = {ARENA_ARRAY(arena, Value, model->cell_count)};
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        state.cells[cell_of_slot(model, slot)] = value_bool(false);
    for (Index i = 0; i < model->classes.count; i++)
        state.cells[cell_of_stale(model, i)] = value_bool(false);
    if (model->states.count > 0) {
        state.cells[cell_of_configuration(model)] = value_sequence(model->store, NULL, 0);
        state.cells[cell_of_deferred(model)] = value_sequence(model->store, NULL, 0);
    }
    return state;
}

static bool initialise_variable(Run *run, const Variable *variable)
{
    Value *indices = ARENA_ARRAY(run->scratch, Value, variable->params.count);
    for (size_t i = 0; i < variable->cell_count; i++) {
        cell_arguments(run->model->store, &variable->params, i, indices);
        for (size_t k = 0; k < variable->params.count; k++)
            eval_bind(run->evaluator, variable->params.items[k], indices[k]);
        Write write = {variable->first_cell + i, value_bool(false), variable->position};
        if (!variable->is_input && !run_evaluate(run, variable->initial, &write.value))
            return false;
        if (!run_write(run, write, variable->type))
            return false;
    }
    return true;
}

static void begin_picking(Evaluator *evaluator, const IndexVec *picks)
{
    evaluator->picks = *picks;
    evaluator->forks.count = 0;
    if (evaluator->drift)
        drift_begin_step(evaluator->drift);
}

static void note_picks(Evaluator *evaluator, Arena *arena, Outcome *outcome)
{
    const IndexVec *picks = &evaluator->picks;
    VEC_APPEND(arena, &outcome->forks, &evaluator->forks);
    for (size_t i = 0; i < outcome->forks.count; i++)
        VEC_PUSH(arena, &outcome->picks, i < picks->count ? picks->items[i] : 0);
    evaluator->picks = (IndexVec){0};
}

Outcome interp_reset(Interpreter *interp, Arena *arena)
{
    const Model *model = interp->model;
    arena_clear(interp->scratch);
    begin_picking(interp->evaluator, &(IndexVec){0});
    Run run = run_new(interp, arena);
    run.outcome = (Outcome){.state = empty_state(arena, model), .taken = NO_INDEX};
    interp->evaluator->state = empty_state(interp->scratch, model);
    for (size_t i = 0; i < model->variables.count; i++)
        if (!initialise_variable(&run, &model->variables.items[i]))
            return run.outcome;
    if (rewrite_apply(&run, &model->objects) && model->states.count > 0) {
        Machine machine = machine_new(&run, &interp->machine);
        machine_start(&machine);
    }
    if (interp->evaluator->forks.count > 0)
        run_stop(&run, OUTCOME_FAULT, model->states.items[0].position,
                 "the machine has a choice before any step; put a hidden step of the system first");
    if (model_has_time(model) && run.outcome.kind == OUTCOME_TAKEN)
        clock_start(interp, &run.outcome);
    return run.outcome;
}

bool interp_start(Interpreter *interp, Arena *arena, Outcome *reset, Diagnostics *diag)
{
    *reset = interp_reset(interp, arena);
    if (reset->kind != OUTCOME_TAKEN)
        diag_finding(diag, reset->why.position, "at reset, %s", reset->why.message);
    return reset->kind == OUTCOME_TAKEN;
}

static void set_inputs(const Model *model, State state, const Call *call, bool truth)
{
    for (size_t i = 0; i < call->inputs.count; i++)
        state.cells[model->variables.items[call->inputs.items[i]].first_cell] = value_bool(truth);
}

void interp_prepare(Interpreter *interp, State state, const Call *call)
{
    const Locals *params = call_params(interp->model, call);
    for (size_t i = 0; i < params->count; i++)
        eval_bind(interp->evaluator, params->items[i], call->arguments[i]);
    if (call->inputs.count > 0) {
        state = state_copy(interp->scratch, interp->model, state);
        set_inputs(interp->model, state, call, true);
    }
    interp->evaluator->state = state;
}

/* A call that is being made. */
typedef struct {
    Interpreter *interp;
    Arena *arena;
    const Call *call;
    const Operation *operation;
    State before;      /* with the inputs set */
    IndexVec firing;   /* what it selects as an event */
    Overlaps overlaps; /* in that selection */
    ChosenValues chosen;
    Guess guess;
    bool only_asks; /* whether it is enabled */
    KeptWays *kept; /* or NULL */
} Attempt;

static const Results *returns_of(const Attempt *attempt, const Case *taken)
{
    for (size_t i = 0; i < attempt->firing.count; i++) {
        const Transition *fired =
            &attempt->interp->model->transitions.items[attempt->firing.items[i]];
        if (fired->returns.count > 0)
            return &fired->returns;
    }
    return &taken->returns;
}

/* Most calls are refusals or queries, and these share the state that they were made in. */
static bool leaves_state(const Attempt *attempt, const Case *taken)
{
    return !case_has_effects(taken) && attempt->interp->model->states.count == 0 &&
           attempt->operation->by == BY_TEST && attempt->call->inputs.count == 0;
}

static bool carry_out(const Attempt *attempt, const Case *taken, Run *run)
{
    if (leaves_state(attempt, taken))
        return run_results(run, &taken->returns);
    run_assign(run, &taken->ensures);
    if (!rewrite_apply(run, &taken->rule) || !run_results(run, returns_of(attempt, taken)))
        return false;
    if (run->model->states.count == 0)
        return true;
    Machine machine = machine_new(run, &attempt->interp->machine);
    return machine_fire(&machine, &attempt->firing);
}

static Outcome run_match(const Attempt *attempt, Arena *arena, const Case *taken,
                         const Matches *matches, size_t which)
{
    Run run = run_new(attempt->interp, arena);
    run.outcome = (Outcome){.state = leaves_state(attempt, taken)
                                         ? attempt->before
                                         : state_copy(arena, run.model, attempt->before),
                            .cost = taken->cost,
                            .refused = taken->error != NULL,
                            .code = taken->error,
                            .codes = taken->codes.count > 1 ? &taken->codes : NULL};
    run.evaluator->state = attempt->before;
    match_bind(run.evaluator, matches, which);
    if (carry_out(attempt, taken, &run))
        set_inputs(run.model, run.outcome.state, attempt->call, false);
    return run.outcome;
}

/* Takes a result apart, down to data, objects and sets of objects. */
static void add_handles(Arena *arena, const Type *type, Value result, Values *handles)
{
    if (!value_has_items(result) || type->kind == TYPE_OBJECTS || !type_holds_objects(type)) {
        VEC_PUSH(arena, handles, result);
        return;
    }
    VEC_PUSH(arena, handles, value_integer((int64_t)result.sequence->count));
    for (size_t i = 0; i < result.sequence->count; i++) {
        add_handles(arena, type->element ? type->element : &type_null, result.sequence->items[i],
                    handles);
        if (result.kind == VALUE_MAP)
            add_handles(arena, type_of_entry(type, result, i), result.sequence->values[i], handles);
    }
}

/* The state up to renaming, with what the caller can point at: arguments, results, actions. */
static InternKey outcome_key(const Attempt *attempt, Arena *arena, const Outcome *outcome)
{
    const Model *model = attempt->interp->model;
    if (outcome->kind != OUTCOME_TAKEN)
        return (InternKey){"", 0};
    Values handles = {0};
    for (size_t i = 0; i < attempt->operation->params.count; i++)
        VEC_PUSH(arena, &handles, attempt->call->arguments[i]);
    for (size_t i = 0; outcome->returns && i < outcome->returns->count; i++)
        add_handles(arena, outcome->returns->items[i].value->type, outcome->results[i], &handles);
    for (size_t i = 0; i < outcome->actions.count; i++)
        VEC_PUSH(arena, &handles, value_symbol(model->store, outcome->actions.items[i]));
    return state_key(arena, model, outcome->state, &handles);
}

static const char *describe_match(Arena *arena, const Model *model, const Matches *matches,
                                  size_t which)
{
    const Locals *objects = &matches->pattern->objects;
    StringVec parts = {0};
    for (size_t i = 0; i < objects->count; i++) {
        const Value object = matches->objects[which * objects->count + i];
        VEC_PUSH(arena, &parts,
                 string_format(arena, "%s = %s", objects->items[i]->name,
                               describe_value(arena, model, object)));
    }
    return string_join(arena, &parts, ", ");
}

/* Turns the outcome of the first match into an ambiguity or a fault if another calls for it. */
static void compare_matches(const Attempt *attempt, const Case *taken, const Matches *matches,
                            size_t forks_before, Outcome *first)
{
    const Model *model = attempt->interp->model;
    Arena *scratch = attempt->interp->scratch, *trial = arena_new(scratch);
    const BitWord *pointed_at = twins_ruled_out(scratch, model, attempt->before, attempt->call);
    attempt->interp->evaluator->steps += model->cell_count;
    InternKey expected = {0};
    for (size_t i = 1; i < matches->count; i++, arena_clear(trial)) {
        if (matches_are_twins(model, attempt->before, pointed_at, matches, i))
            continue;
        expected = expected.bytes ? expected : outcome_key(attempt, scratch, first);
        attempt->interp->evaluator->forks.count = forks_before;
        const Outcome other = run_match(attempt, trial, taken, matches, i);
        attempt->interp->evaluator->steps += model->cell_count;
        if (other.kind == OUTCOME_FAULT) {
            first->kind = OUTCOME_FAULT;
            first->why =
                (Fault){other.why.position, string_copy(attempt->arena, other.why.message)};
            return;
        }
        const InternKey key = outcome_key(attempt, trial, &other);
        if (key.size != expected.size || memcmp(key.bytes, expected.bytes, key.size) != 0) {
            first->kind = OUTCOME_AMBIGUOUS;
            first->why = (Fault){taken->position,
                                 string_format(attempt->arena,
                                               "the matches (%s) and (%s) have different outcomes",
                                               describe_match(trial, model, matches, 0),
                                               describe_match(trial, model, matches, i))};
            return;
        }
    }
}

/* False if the call is not enabled by the machine, or faults; `*outcome` then says which. */
static bool select_transitions(Attempt *attempt, Outcome *outcome)
{
    if (attempt->operation->transitions.count == 0)
        return true;
    Run run = run_new(attempt->interp, attempt->arena);
    Machine machine = machine_new(&run, &attempt->interp->machine);
    if (!machine_select(&machine, attempt->call->operation, &attempt->firing))
        *outcome = run.outcome;
    attempt->overlaps = run.outcome.overlaps;
    VEC_APPEND(attempt->arena, &attempt->chosen, &run.outcome.chosen);
    guess_add(&attempt->guess, run.outcome.guess);
    /* A timer runs out whether or not a guard lets its transition fire. */
    return outcome->kind == OUTCOME_NOT_ENABLED &&
           (attempt->firing.count > 0 || attempt->operation->by == BY_TIMER);
}

/* A row of a table, `parameter == constant`, is passed over at a glance. */
static bool is_for_another_value(Evaluator *evaluator, const Pattern *pattern)
{
    if (pattern->objects.count > 0 || pattern->clauses.count == 0)
        return false;
    const Expr *first = pattern->clauses.items[0].condition;
    if (!expr_applies(first, OP_EQUAL) || first->operands.items[0]->kind != EXPR_LOCAL ||
        first->operands.items[1]->kind != EXPR_CONSTANT)
        return false;
    const Value given = eval_binding(evaluator, first->operands.items[0]->local);
    const Value wanted = first->operands.items[1]->value;
    evaluator->steps++;
    return given.kind == wanted.kind &&
           (given.kind == VALUE_INTEGER || given.kind == VALUE_SYMBOL) &&
           !value_equal(given, wanted);
}

/* A case that is enabled, with values for what it chooses. */
typedef struct Alternative {
    Index taken;
    const Value *values;
    Matches matches;
} Alternative;

typedef VEC(Alternative) Alternatives;

/* One for each selection of values. False if the call cannot be made; `*outcome` then says why. */
static bool add_selections(Attempt *attempt, const Alternative *matched, Alternatives *alternatives,
                           Outcome *outcome)
{
    const Case *body = &attempt->operation->cases.items[matched->taken];
    const Chooser chooser = {&body->choices, &matched->matches, &body->returns, &body->ensures,
                             &body->rule.sets};
    Run run = run_new(attempt->interp, attempt->arena);
    Selections selections = {0};
    const bool ok = choices_list(&run, &chooser, &selections);
    for (size_t i = 0; i < selections.count; i++)
        VEC_PUSH(
            run.scratch, alternatives,
            (Alternative){matched->taken, selections.items[i].values, selections.items[i].matches});
    guess_add(&attempt->guess, run.outcome.guess);
    if (!ok)
        *outcome =
            (Outcome){.kind = run.outcome.kind, .taken = matched->taken, .why = run.outcome.why};
    return ok;
}

static void take(Attempt *attempt, const Alternative *alternative, Outcome *outcome)
{
    Evaluator *evaluator = attempt->interp->evaluator;
    const Case *taken = &attempt->operation->cases.items[alternative->taken];
    const Matches *matches = &alternative->matches;
    choices_bind(evaluator, &taken->choices, alternative->values, attempt->arena, &attempt->chosen);
    if (!select_transitions(attempt, outcome))
        return;
    if (attempt->only_asks) {
        outcome->kind = OUTCOME_TAKEN;
        return;
    }
    const size_t forks_before = evaluator->forks.count;
    *outcome = run_match(attempt, attempt->arena, taken, matches, 0);
    outcome->taken = alternative->taken;
    VEC_APPEND(attempt->arena, &outcome->overlaps, &attempt->overlaps);
    if (matches->count > 1 && outcome->kind != OUTCOME_FAULT &&
        (outcome->returns || !leaves_state(attempt, taken)))
        compare_matches(attempt, taken, matches, forks_before, outcome);
}

/* Not if the listing has itself read inputs or the time, which each outcome must note anew. */
static void keep_ways(const Attempt *attempt, const Alternatives *enabled)
{
    const Interpreter *interp = attempt->interp;
    if (!attempt->kept || enabled->count < LEAST_WAYS_KEPT || interp->has_inputs ||
        interp->model->now != NO_INDEX)
        return;
    Arena *arena = attempt->arena;
    Alternative *copies = ARENA_COPY(arena, Alternative, enabled->items, enabled->count);
    for (Alternative *it = copies; it != copies + enabled->count; it++) {
        const Case *body = &attempt->operation->cases.items[it->taken];
        it->values = ARENA_COPY(arena, Value, it->values, body->choices.names.count);
        it->matches.objects = ARENA_COPY(arena, Value, it->matches.objects,
                                         it->matches.count * body->rule.match.objects.count);
    }
    *attempt->kept = (KeptWays){copies, enabled->count, attempt->guess};
}

static void take_first_case(Attempt *attempt, Outcome *outcome)
{
    Evaluator *evaluator = attempt->interp->evaluator;
    if (attempt->kept && attempt->kept->count > 0) {
        attempt->guess = attempt->kept->guess;
        take(attempt, &attempt->kept->items[eval_pick(evaluator, attempt->kept->count)], outcome);
        return;
    }
    Alternatives enabled = {0};
    for (Index i = 0; i < attempt->operation->cases.count; i++) {
        const Case *candidate = &attempt->operation->cases.items[i];
        if (enabled.count > 0 && !candidate->is_alternative)
            break;
        if (is_for_another_value(evaluator, &candidate->rule.match))
            continue;
        Alternative matched = {i};
        if (!match_all(evaluator, attempt->interp->scratch, &candidate->rule.match,
                       &matched.matches)) {
            *outcome = (Outcome){
                .kind = OUTCOME_FAULT, .taken = i, .why = eval_fault(evaluator, attempt->arena)};
            return;
        }
        if (matched.matches.count == 0)
            continue;
        if (!model_is_open(attempt->interp->model)) {
            take(attempt, &matched, outcome);
            return;
        }
        if (!add_selections(attempt, &matched, &enabled, outcome))
            return;
    }
    keep_ways(attempt, &enabled);
    if (enabled.count > 0)
        take(attempt, &enabled.items[eval_pick(evaluator, enabled.count)], outcome);
}

bool interp_is_enabled(Interpreter *interp, State state, const Call *call)
{
    arena_clear(interp->scratch);
    begin_picking(interp->evaluator, &(IndexVec){0});
    interp_prepare(interp, state, call);
    Attempt attempt = {interp, interp->scratch,
                       call,   &interp->model->operations.items[call->operation],
                       state,  .only_asks = true};
    Outcome outcome = {.kind = OUTCOME_NOT_ENABLED};
    take_first_case(&attempt, &outcome);
    return outcome.kind != OUTCOME_NOT_ENABLED;
}

void interp_play(Interpreter *interp, Arena *arena, State state, const Call *call, Outcome *outcome)
{
    if (model_has_time(interp->model))
        clock_play(interp, arena, state, call, outcome);
    else
        interp_play_untimed(interp, arena, state, call, outcome);
}

void interp_play_again(Interpreter *interp, Arena *arena, State state, const Call *call,
                       KeptWays *kept, Outcome *outcome)
{
    interp->kept = kept;
    interp_play(interp, arena, state, call, outcome);
    interp->kept = NULL;
}

void interp_play_untimed(Interpreter *interp, Arena *arena, State state, const Call *call,
                         Outcome *outcome)
{
    const Operation *operation = &interp->model->operations.items[call->operation];
    arena_clear(interp->scratch);
    begin_picking(interp->evaluator, &call->picks);
    interp->evaluator->inputs_read.count = 0;
    interp_prepare(interp, state, call);
    Attempt attempt = {
        interp, arena, call, operation, interp->evaluator->state, .kept = interp->kept};
    interp->kept = NULL;
    *outcome = (Outcome){.kind = OUTCOME_NOT_ENABLED,
                         .state = state,
                         .taken = NO_INDEX,
                         .refused = operation->otherwise == OTHERWISE_REFUSE,
                         .is_undefined = operation->otherwise == OTHERWISE_UNDEFINED};
    take_first_case(&attempt, outcome);
    const Expr *broken = interp_broken_assumption(interp, attempt.before);
    if (broken) {
        outcome->kind = OUTCOME_OUT_OF_BOUNDS;
        outcome->why = (Fault){broken->position,
                               string_format(arena, "its inputs break the assumption that %s",
                                             expr_string(arena, interp->model, broken))};
    }
    if (outcome->kind != OUTCOME_TAKEN && outcome->kind != OUTCOME_NOT_ENABLED)
        *outcome = (Outcome){
            .kind = outcome->kind, .state = state, .taken = outcome->taken, .why = outcome->why};
    VEC_APPEND(arena, &outcome->inputs_read, &interp->evaluator->inputs_read);
    if (!model_is_open(interp->model))
        return;
    note_picks(interp->evaluator, arena, outcome);
    VEC_APPEND(arena, &attempt.chosen, &outcome->chosen);
    outcome->chosen = attempt.chosen;
    guess_add(&outcome->guess, attempt.guess);
}

static bool can_pass(const Model *model, State state, const Type *type, Value argument)
{
    if (argument.kind == VALUE_STALE)
        return type->kind == TYPE_STALE &&
               value_is_true(state.cells[cell_of_stale(model, type->class)]);
    if (argument.kind != VALUE_OBJECT)
        return type_contains(type, argument);
    const Index slot = (Index)argument.integer;
    return type->kind == TYPE_OBJECT && slot_is_live(model, state, slot) &&
           class_is_a(model, model->slot_classes.items[slot], type->class);
}

Outcome interp_call(Interpreter *interp, Arena *arena, State state, const Call *call)
{
    const Model *model = interp->model;
    const Locals *params = call_params(model, call);
    Outcome outcome = {.kind = OUTCOME_OUT_OF_BOUNDS, .state = state, .taken = NO_INDEX};
    for (size_t i = 0; i < params->count; i++) {
        const Local *param = params->items[i];
        if (!can_pass(model, state, param->type, call->arguments[i])) {
            outcome.why = (Fault){param->position,
                                  string_format(arena, "%s cannot be passed as '%s' here",
                                                describe_value(arena, model, call->arguments[i]),
                                                param->name)};
            return outcome;
        }
    }
    interp_play(interp, arena, state, call, &outcome);
    return outcome;
}

Outcomes interp_step(Interpreter *interp, Arena *arena, State state, const Call *call)
{
    Outcomes outcomes = {0};
    Call resolved = {call->operation, call->arguments, call->inputs};
    KeptWays kept = {0};
    VEC_PUSH(arena, &outcomes, interp_call(interp, arena, state, &resolved));
    while (picks_advance(arena, &VEC_LAST(&outcomes), &resolved.picks)) {
        Outcome outcome =
            outcome_of_too_many(&interp->model->operations.items[call->operation], state);
        if (outcomes.count < INTERP_MAX_OUTCOMES)
            interp_play_again(interp, arena, state, &resolved, &kept, &outcome);
        VEC_PUSH(arena, &outcomes, outcome);
    }
    return outcomes;
}

static void add_clues(Evaluator *evaluator, const Doc *doc)
{
    VEC_PUSH(evaluator->arena, &evaluator->clues, doc);
    for (size_t i = 0; i < doc_count(doc); i++)
        add_clues(evaluator, doc_item(doc, i));
}

void interp_take_clues(Interpreter *interp, const Doc *const *docs, size_t count)
{
    interp->evaluator->clues.count = 0;
    for (size_t i = 0; i < count && model_is_open(interp->model); i++)
        if (docs[i])
            add_clues(interp->evaluator, docs[i]);
}

Steps interp_replay(Interpreter *interp, Arena *arena, State start, const Calls *calls)
{
    Steps steps = {0};
    for (size_t i = 0; i < calls->count; i++) {
        const State state = i == 0 ? start : VEC_LAST(&steps).outcome.state;
        const Step step = {calls->items[i], interp_call(interp, arena, state, &calls->items[i])};
        VEC_PUSH(arena, &steps, step);
    }
    return steps;
}

InternKey interp_state_key(Interpreter *interp, Arena *arena, State state)
{
    arena_clear(interp->scratch);
    const InternKey key = state_key(interp->scratch, interp->model, state, &(Values){0});
    return (InternKey){arena_copy(arena, key.bytes, key.size, 1), key.size};
}
