#include "testgen/emit/open/sweep.h"

#include "frontend/semantics/choices.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/pack.h"

typedef struct {
    Course course;
    int64_t time;
    int64_t grace; /* the steps that led here may have come as late as this */
    Index trace;   /* numbers what a test can see of them */
    size_t outputs;
    bool has_called;
    bool is_subsumed;
    Index twin; /* the node before it that differs only in timers and grace */
} Node;

typedef struct {
    Sweep *sweep;
    Arena *arena;
    const Model *model;
    VEC(Node) nodes;
    Interner keys, traces;
    IndexVec last_by_key;
    Text key;
} Search;

static bool subsumes(const Model *model, const Node *wide, const Node *narrow)
{
    return time_later(wide->grace, wide->time) >= narrow->grace &&
           clock_times_contain(model, wide->course.end, narrow->course.end);
}

void pack_but_for_timers(Text *key, const Model *model, State state)
{
    const State stopped = clock_without_times(key->arena, model, state);
    pack_values(key, stopped.cells, model->cell_count);
}

static void add_node(Search *search, Node node)
{
    Text *key = &search->key;
    text_truncate(key, 0);
    pack_number(key, (uint64_t)node.time);
    pack_number(key, 2 * (uint64_t)node.trace + node.has_called);
    pack_but_for_timers(key, search->model, node.course.end);
    const Interned known = intern_bytes(search->arena, &search->keys, key->bytes, key->length);
    if (known.is_new)
        VEC_PUSH(search->arena, &search->last_by_key, NO_INDEX);
    node.twin = search->last_by_key.items[known.index];
    for (Index i = node.twin; i != NO_INDEX; i = search->nodes.items[i].twin) {
        Node *twin = &search->nodes.items[i];
        if (subsumes(search->model, twin, &node))
            return;
        twin->is_subsumed |= subsumes(search->model, &node, twin);
    }
    while (node.twin != NO_INDEX && search->nodes.items[node.twin].is_subsumed)
        node.twin = search->nodes.items[node.twin].twin;
    search->last_by_key.items[known.index] = (Index)search->nodes.count;
    VEC_PUSH(search->arena, &search->nodes, node);
}

/* Objects come and go by name, so that counts as seen. */
static Index trace_with(Search *search, Index trace, const Step *step)
{
    const Operation *operation = &search->model->operations.items[step->call.operation];
    const Outcome *outcome = &step->outcome;
    const bool is_told = operation->by == BY_TEST || operation->by == BY_SYSTEM;
    if (!is_told && outcome->actions.count + outcome->created.count + outcome->deleted.count == 0)
        return trace;
    Text *key = &search->key;
    text_truncate(key, 0);
    pack_number(key, trace);
    pack_number(key, step->call.operation);
    pack_number(key, outcome->taken);
    pack_values(key, step->call.arguments, operation->params.count);
    pack_values(key, outcome->results, outcome->returns ? outcome->returns->count : 0);
    pack_indices(key, &outcome->created);
    pack_indices(key, &outcome->deleted);
    for (size_t i = 0; i < outcome->actions.count; i++)
        text_format(key, "%s\n", outcome->actions.items[i]);
    return 1 + intern_bytes(search->arena, &search->traces, key->bytes, key->length).index;
}

static void add_successor(Search *search, Node next, const Step *step)
{
    const Outcome *outcome = &step->outcome;
    next.outputs += search->model->operations.items[step->call.operation].by == BY_SYSTEM;
    const bool is_refusal = outcome->kind == OUTCOME_NOT_ENABLED && !outcome->is_undefined;
    if ((outcome->kind != OUTCOME_TAKEN && !is_refusal) || next.outputs > SWEEP_MAX_OUTPUTS ||
        *search->sweep->steps_left == 0) {
        search->sweep->is_partial = true;
        return;
    }
    --*search->sweep->steps_left;
    const State before = next.course.end;
    next.course.end = outcome->state;
    if (next.grace > next.time)
        next.course.end =
            clock_with_leeway(search->arena, search->model, before, step, next.grace - next.time);
    if (step->call.operation != search->model->wait) {
        const Path path = {next.course.path, *step,
                           next.course.path ? next.course.path->length + 1 : 1};
        next.course.path = ARENA_COPY(search->arena, Path, &path, 1);
        next.trace = trace_with(search, next.trace, step);
    }
    add_node(search, next);
}

static bool picks_from_too_many(const Operation *own)
{
    for (size_t i = 0; i < own->params.count; i++)
        if (!choice_is_exhaustive(own->params.items[i]))
            return true;
    return false;
}

static void take_own_steps(Search *search, Node node, int64_t as_late_as)
{
    Sweep *sweep = search->sweep;
    node.grace = time_later(node.grace, as_late_as);
    for (size_t i = 0; i < search->model->own_steps.count; i++) {
        const Index operation = search->model->own_steps.items[i];
        const Operation *own = &search->model->operations.items[operation];
        sweep->saw_timeout |= own->by == BY_TIMER && clock_is_running(node.course.end, own);
        const Steps steps =
            interp_try_all(sweep->interp, search->arena, node.course.end, operation);
        for (size_t k = 0; k < steps.count; k++) {
            const Outcome *outcome = &steps.items[k].outcome;
            sweep->is_partial |= outcome->guess != GUESS_NONE || outcome->inputs_read.count > 0;
            if (outcome->kind == OUTCOME_NOT_ENABLED)
                continue;
            sweep->is_partial |= picks_from_too_many(own);
            add_successor(search, node, &steps.items[k]);
        }
    }
}

static void make_call(Search *search, Node node)
{
    const Call *call = search->sweep->call;
    const Outcomes all = interp_step(search->sweep->interp, search->arena, node.course.end, call);
    node.has_called = true;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].kind != OUTCOME_OVERDUE)
            add_successor(search, node, &(Step){*call, all.items[i]});
}

static void expand(Search *search, Node node)
{
    const Sweep *sweep = search->sweep;
    if (!node.has_called || node.time == sweep->wait) {
        take_own_steps(search, node, node.time);
        if (!node.has_called)
            make_call(search, node);
        return;
    }
    const Due due = clock_due(sweep->interp, node.course.end);
    const int64_t steady = clock_steady_time(sweep->interp, node.course.end);
    const int64_t stride = time_sooner(steady, sweep->wait - node.time);
    take_own_steps(search, node, node.time + time_sooner(time_sooner(steady - 1, stride), due.in));
    if (due.in < stride)
        return;
    const Call wait = clock_wait_call(search->arena, search->model, stride);
    node.time += stride;
    add_successor(search, node,
                  &(Step){wait, interp_call(sweep->interp, search->arena, node.course.end, &wait)});
}

void sweep_from(Sweep *sweep, Arena *arena, State start)
{
    Search search = {sweep, arena, sweep->model, .key = text_new(arena)};
    add_node(&search, (Node){{NULL, start}, .has_called = !sweep->call});
    for (size_t i = 0; i < search.nodes.count && !sweep->is_partial; i++)
        if (!search.nodes.items[i].is_subsumed)
            expand(&search, search.nodes.items[i]);
    for (size_t i = 0; i < search.nodes.count && !sweep->is_partial; i++) {
        const Node *node = &search.nodes.items[i];
        if (node->has_called && node->time == sweep->wait && !node->is_subsumed)
            VEC_PUSH(arena, &sweep->courses, node->course);
    }
}
