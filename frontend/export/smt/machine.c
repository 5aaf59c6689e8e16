/* Paths are gone through like an odometer: a run follows the decisions of the one before, but for
 * the last true one, which it turns. */
#include "frontend/export/smt/machine.h"

#include "frontend/semantics/interpreter.h"

/* Past these the rest is an escape. */
enum { MOST_PATHS = 512, MOST_DECISIONS = 256, MOST_ASSIGNMENTS = 256 };
enum { WORK_PER_RUN = 300 };

typedef VEC(bool) Decisions;

typedef struct {
    Oracle oracle;
    Encoder *encoder;
    Run *run;
    MachinePath path;
    Decisions *decisions;
    Terms decided; /* what its decisions say */
    size_t assignments;
    Interner values; /* numbers the symbolic ones */
} Follower;

static Term is_running(const Follower *follower)
{
    return smt_not(follower->encoder->pool, follower->path.effects.has_halted);
}

static bool is_known(const Follower *follower, Term truth)
{
    return index_vec_find(&(IndexVec){follower->decided.items, follower->decided.count}, truth) !=
               NO_INDEX ||
           smt_and_not(follower->encoder->pool, follower->path.when, truth) == TERM_FALSE;
}

static bool decide(Oracle *self, const Expr *condition)
{
    Follower *follower = (Follower *)self;
    Encoder *encoder = follower->encoder;
    MachinePath *path = &follower->path;
    const Term truth = encode_truth_when(encoder, is_running(follower), condition);
    const Term falsity = smt_not(encoder->pool, truth);
    effects_checkpoint(&path->effects);
    if (is_known(follower, truth) || is_known(follower, falsity))
        return is_known(follower, truth);
    if (follower->decided.count == MOST_DECISIONS) {
        encoder_escape(encoder, is_running(follower));
        return false;
    }
    if (follower->decided.count == follower->decisions->count)
        VEC_PUSH(encoder->arena, follower->decisions, true);
    const bool decision = follower->decisions->items[follower->decided.count];
    VEC_PUSH(follower->run->scratch, &follower->decided, decision ? truth : falsity);
    path->when = smt_and(encoder->pool, path->when, VEC_LAST(&follower->decided));
    return decision;
}

/* The machine sees that it loops when its state comes back. So that state has a number in place of
 * each symbolic value, the same only for values that are surely equal. */
static Value stand_in_for(Follower *follower, const Symbolic *value)
{
    if (symbolic_is_constant(value))
        return value->alternatives.items[0].value;
    const Interned known =
        intern_bytes(follower->run->scratch, &follower->values, &value, sizeof value);
    return value_stale(known.index);
}

/* Nothing is written before the commit, so the state can be read and changed in place. */
static void assign(Oracle *self, const Assignments *assignments)
{
    Follower *follower = (Follower *)self;
    Effects *effects = &follower->path.effects;
    if (++follower->assignments > MOST_ASSIGNMENTS || is_running(follower) == TERM_FALSE) {
        encoder_escape(follower->encoder, is_running(follower));
        return;
    }
    effects_assign(effects, assignments);
    const GuardedWrites writes = effects->writes;
    effects_commit(effects);
    effects_checkpoint(effects);
    for (size_t i = 0; i < writes.count; i++)
        follower->run->outcome.state.cells[writes.items[i].cell] =
            stand_in_for(follower, effects->state.cells[writes.items[i].cell]);
}

static State state_with_control(Arena *arena, const Encoder *encoder, Value control)
{
    const Model *model = encoder->model;
    const State state = {ARENA_ARRAY(arena, Value, model->cell_count)};
    for (size_t i = 0; i < model->machine_cell; i++)
        state.cells[i] = value_stale(NO_INDEX); /* not yet assigned */
    for (size_t i = model->machine_cell; i < model->stale_cell; i++)
        state.cells[i] = encoder->controls.items[control.integer][i - model->machine_cell];
    return state;
}

static void note_ending(Follower *follower, const IndexVec *selected)
{
    Encoder *encoder = follower->encoder;
    const Outcome *outcome = &follower->run->outcome;
    MachinePath *path = &follower->path;
    for (size_t i = 0; i < selected->count && !path->returns; i++)
        if (encoder->model->transitions.items[selected->items[i]].returns.count > 0)
            path->returns = &encoder->model->transitions.items[selected->items[i]].returns;
    VEC_APPEND(encoder->arena, &path->fired, &outcome->fired);
    VEC_APPEND(encoder->arena, &path->entered, &outcome->entered);
    VEC_APPEND(encoder->arena, &path->actions, &outcome->actions);
    if (outcome->kind == OUTCOME_TAKEN)
        path->effects.state.cells[cell_of_configuration(encoder->model)] =
            symbolic_constant(encoder->pool, control_of(encoder, outcome->state));
    else if (outcome->kind == OUTCOME_FAULT)
        encoder_fault(encoder, is_running(follower));
    else
        path->effects.is_out_of_bounds =
            smt_or(encoder->pool, path->effects.is_out_of_bounds, is_running(follower));
}

static void run_machine(Follower *follower, Arena *scratch, Value control, Index operation)
{
    Encoder *encoder = follower->encoder;
    Interpreter *interp = encoder->interp;
    Run run = {encoder->model, interp->evaluator, scratch, scratch, .oracle = &follower->oracle};
    follower->run = &run;
    run.outcome.state = interp->evaluator->state = state_with_control(scratch, encoder, control);
    Machine machine = machine_new(&run, &interp->machine);
    encoder->active = &machine.active;
    IndexVec selected = {0};
    const bool is_event = encoder->model->operations.items[operation].transitions.count > 0;
    if (is_event)
        machine_select(&machine, operation, &selected);
    follower->path.is_enabled = !is_event || selected.count > 0;
    if (follower->path.is_enabled) {
        machine_fire(&machine, &selected);
        note_ending(follower, &selected);
    }
    encoder->active = NULL;
    follower->run = NULL;
    budget_spend(encoder->pool->budget, WORK_PER_RUN + encoder->model->cell_count);
}

static bool turn_last(Decisions *decisions)
{
    while (decisions->count > 0 && !VEC_LAST(decisions))
        decisions->count--;
    if (decisions->count > 0)
        VEC_LAST(decisions) = false;
    return decisions->count > 0;
}

static void follow_all(const MachinePath *start, Value control, Index operation,
                       MachinePaths *paths)
{
    Encoder *encoder = start->effects.encoder;
    Arena *scratch = arena_new(encoder->arena);
    Decisions decisions = {0};
    MachinePath rest = *start;
    bool has_more = true;
    for (size_t i = 0; has_more && i < MOST_PATHS && !encoder_gives_up(encoder); i++) {
        Follower follower = {{decide, assign}, encoder, .path = *start, .decisions = &decisions};
        MachinePath *path = &follower.path;
        encoder->state = path->effects.state = symbolic_state_copy(encoder, start->effects.state);
        path->effects.writes = (GuardedWrites){0};
        encoder->hazards = start->hazards;
        run_machine(&follower, scratch, control, operation);
        path->hazards = encoder->hazards;
        VEC_PUSH(encoder->arena, paths, *path);
        rest.when = smt_and_not(encoder->pool, rest.when, path->when);
        has_more = turn_last(&decisions);
        arena_clear(scratch);
    }
    rest.hazards.escape = TERM_TRUE;
    if (has_more)
        VEC_PUSH(encoder->arena, paths, rest);
    arena_destroy(scratch);
}

/* Most events have no transition in most controls, which takes no run to see. */
static bool may_react(const Encoder *encoder, Value control, const Operation *operation)
{
    const Sequence *active = encoder->controls.items[control.integer]->sequence;
    for (size_t i = 0; i < operation->transitions.count; i++) {
        const Transition *one = &encoder->model->transitions.items[operation->transitions.items[i]];
        if (value_find(active->items, active->count, value_integer(one->sources.items[0])) !=
            NO_INDEX)
            return true;
    }
    return operation->transitions.count == 0;
}

MachinePaths machine_paths(const Effects *so_far, Index operation)
{
    Encoder *encoder = so_far->encoder;
    const Model *model = encoder->model;
    const Operation *declared = &model->operations.items[operation];
    const SymbolicState before = encoder->state;
    MachinePath start = {TERM_TRUE, true, encoder->hazards, *so_far};
    effects_checkpoint(&start.effects);
    MachinePaths paths = {0};
    if (declared->transitions.count == 0 && encoder->interp->machine.eventless.count == 0) {
        VEC_PUSH(encoder->arena, &paths, start);
        return paths;
    }
    const Alternatives *controls = &before.cells[cell_of_configuration(model)]->alternatives;
    MachinePath idle = {TERM_FALSE, false, encoder->hazards, *so_far};
    for (size_t i = 0; i < controls->count; i++) {
        start.when = controls->items[i].when;
        if (may_react(encoder, controls->items[i].value, declared))
            follow_all(&start, controls->items[i].value, operation, &paths);
        else
            idle.when = smt_or(encoder->pool, idle.when, start.when);
    }
    VEC_PUSH(encoder->arena, &paths, idle);
    encoder->state = before;
    return paths;
}
