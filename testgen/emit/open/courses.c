#include "testgen/emit/open/courses.h"

#include "frontend/model/pack.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/sweep.h"

typedef struct {
    const Path *path;
    Index trace; /* numbers what a test can see of it */
} Trail;

typedef struct {
    Courses *courses;
    Arena *arena;
    const Model *model;
    Sweep sweep;
    Interner traces;
    Text key;
} Search;

void pack_but_for_timers(Text *key, const Model *model, State state)
{
    const State stopped = clock_without_times(key->arena, model, state);
    pack_values(key, stopped.cells, model->cell_count);
}

static void add_node(Search *search, SweepNode node, Trail trail)
{
    node.trail = ARENA_COPY(search->arena, Trail, &trail, 1);
    text_truncate(&search->key, 0);
    pack_number(&search->key, trail.trace);
    pack_but_for_timers(&search->key, search->model, node.state);
    sweep_add(&search->sweep, node, &search->key);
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

static void add_successor(Search *search, SweepNode next, const Step *step)
{
    const Outcome *outcome = &step->outcome;
    next.outputs += search->model->operations.items[step->call.operation].by == BY_SYSTEM;
    const bool is_refusal = outcome->kind == OUTCOME_NOT_ENABLED && !outcome->is_undefined;
    if ((outcome->kind != OUTCOME_TAKEN && !is_refusal) || next.outputs > COURSE_MAX_OUTPUTS ||
        *search->courses->steps_left == 0) {
        search->courses->is_partial = true;
        return;
    }
    --*search->courses->steps_left;
    next.state = sweep_state_after(&search->sweep, &next, step);
    Trail trail = *(const Trail *)next.trail;
    if (step->call.operation != search->model->wait) {
        const Path path = {trail.path, *step, trail.path ? trail.path->length + 1 : 1};
        trail = (Trail){ARENA_COPY(search->arena, Path, &path, 1),
                        trace_with(search, trail.trace, step)};
    }
    add_node(search, next, trail);
}

static bool picks_from_too_many(const Operation *own)
{
    for (size_t i = 0; i < own->params.count; i++)
        if (!choice_is_exhaustive(own->params.items[i]))
            return true;
    return false;
}

static void take_own_steps(Search *search, SweepNode node)
{
    Courses *courses = search->courses;
    for (size_t i = 0; i < search->model->own_steps.count; i++) {
        const Index operation = search->model->own_steps.items[i];
        const Operation *own = &search->model->operations.items[operation];
        courses->saw_timeout |= own->by == BY_TIMER && clock_is_running(node.state, own);
        const Steps steps = interp_try_all(courses->interp, search->arena, node.state, operation);
        for (size_t k = 0; k < steps.count; k++) {
            const Outcome *outcome = &steps.items[k].outcome;
            courses->is_partial |= outcome->guess != GUESS_NONE || outcome->inputs_read.count > 0;
            if (outcome->kind == OUTCOME_NOT_ENABLED)
                continue;
            courses->is_partial |= picks_from_too_many(own);
            add_successor(search, node, &steps.items[k]);
        }
    }
}

static void make_call(Search *search, SweepNode node)
{
    const Call *call = search->courses->call;
    const Outcomes all = interp_step(search->courses->interp, search->arena, node.state, call);
    node.has_called = true;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].kind != OUTCOME_OVERDUE)
            add_successor(search, node, &(Step){*call, all.items[i]});
}

static void expand(Search *search, SweepNode node)
{
    const bool waits = node.has_called && node.time < search->courses->wait;
    SweepNode late = node;
    const int64_t stride = waits ? sweep_stride(&search->sweep, &late, search->courses->wait) : 0;
    take_own_steps(search, late);
    if (!node.has_called) {
        make_call(search, node);
    } else if (waits && clock_due(search->sweep.interp, node.state).in >= stride) {
        const Step wait = sweep_wait(&search->sweep, &node, stride);
        add_successor(search, node, &wait);
    }
}

void courses_find(Courses *courses, Arena *arena, State start)
{
    Search search = {courses,
                     arena,
                     courses->model,
                     {arena, courses->model, courses->interp},
                     .key = text_new(arena)};
    const Sweep *sweep = &search.sweep;
    add_node(&search, (SweepNode){start, .has_called = !courses->call}, (Trail){0});
    for (size_t i = 0; i < sweep->nodes.count && !courses->is_partial; i++)
        if (!sweep->nodes.items[i].is_subsumed)
            expand(&search, sweep->nodes.items[i]);
    for (size_t i = 0; i < sweep->nodes.count && !courses->is_partial; i++) {
        const SweepNode *node = &sweep->nodes.items[i];
        if (node->has_called && node->time == courses->wait && !node->is_subsumed)
            VEC_PUSH(arena, &courses->list,
                     (Course){((const Trail *)node->trail)->path, node->state});
    }
}
