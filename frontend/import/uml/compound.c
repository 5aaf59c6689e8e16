/* From segments to transitions. Each way from state to state through junctions, forks and joins is
 * one transition, with the guards of all its segments and their effects in order. */
#include "frontend/import/uml/diagram.h"

typedef struct {
    UmlDiagram *diagram;
    bool has_local_kinds;
    VEC(const ChartEvent *) all_events;
} Lowering;

/* A transition being put together. Its vectors are shared with other ways, so it copies them
 * before it adds to them. */
typedef struct {
    ChartTransition transition;
    const Segment *trigger; /* the first segment that has one */
} Way;

static bool is_default(const Segment *segment)
{
    const bool branches =
        segment->source->kind != VERTEX_STATE && segment->source->outgoing.count > 1;
    return chart_guard_is_else(&segment->guard) || (branches && segment_is_unconditional(segment));
}

static void add_condition(Arena *arena, Way *way, Snippet snippet, bool is_negated)
{
    if (!snippet_is_empty(&snippet))
        VEC_PUSH(arena, &way->transition.also, (ChartCondition){snippet, is_negated});
}

static void add_guard(Arena *arena, Way *way, const Segment *segment)
{
    const Vertex *source = segment->source;
    add_condition(arena, way, segment->change, false);
    if (!is_default(segment)) {
        add_condition(arena, way, segment->guard, false);
    } else if (source->state) {
        way->transition.guard = (Snippet){"else", segment->position};
    } else {
        for (size_t i = 0; i < source->outgoing.count; i++)
            if (!is_default(source->outgoing.items[i]) && source->kind != VERTEX_FORK)
                add_condition(arena, way, source->outgoing.items[i]->guard, true);
    }
}

static Way extended(UmlDiagram *diagram, const Way *way, const Segment *segment)
{
    Arena *arena = diagram->arena;
    Way longer = *way;
    longer.transition.also = (ChartConditions){0};
    longer.transition.effect = (ChartBlock){0};
    VEC_APPEND(arena, &longer.transition.also, &way->transition.also);
    VEC_APPEND(arena, &longer.transition.effect, &way->transition.effect);
    add_guard(arena, &longer, segment);
    VEC_APPEND(arena, &longer.transition.effect, &segment->effect);
    if (*segment->label)
        longer.transition.label =
            way->transition.label
                ? string_format(arena, "%s-%s", way->transition.label, segment->label)
                : segment->label;
    if (segment_is_triggered(segment) && way->trigger)
        diag_note(diagram->diag, segment->position,
                  "this trigger is left out: the transition was triggered before its pseudostate");
    else if (segment_is_triggered(segment))
        longer.trigger = segment;
    return longer;
}

static void add_transition(UmlDiagram *diagram, const Way *way, const ChartEvent *event)
{
    ChartState *source = way->transition.sources.items[0];
    ChartTransition *transition = chart_add_transition(diagram->chart, source, NULL, NOWHERE);
    *transition = way->transition;
    transition->event = event;
    if (event && source->kind == STATE_CHOICE) { /* the trigger stood behind a junction */
        source->kind = STATE_SIMPLE;
        source->is_anonymous = true;
    }
    if (way->trigger && way->trigger->takes_any_event)
        transition->guard = (Snippet){"else", transition->position};
}

static void finish(Lowering *lowering, const Way *way)
{
    const Segment *trigger = way->trigger;
    if (!trigger) {
        add_transition(lowering->diagram, way, NULL);
    } else if (trigger->takes_any_event) {
        for (size_t i = 0; i < lowering->all_events.count; i++)
            add_transition(lowering->diagram, way, lowering->all_events.items[i]);
    } else {
        for (size_t i = 0; i < trigger->events.count; i++)
            add_transition(lowering->diagram, way, trigger->events.items[i]);
    }
}

/* A local transition to the edge of its state enters that state's regions afresh. */
static void goal(Lowering *lowering, Way *way, const Segment *segment)
{
    Arena *arena = lowering->diagram->arena;
    ChartState *source = way->transition.sources.items[0];
    ChartState *target = segment->target->state;
    const bool is_local = lowering->has_local_kinds && segment->is_local && segment->source->state;
    const bool restarts = is_local && target->initial.count > 0 &&
                          (source == target || chart_state_contains(target, source));
    way->transition.is_local =
        is_local && (restarts ? source == target : chart_state_contains(source, target));
    if (restarts) {
        way->transition.targets = target->initial;
        VEC_APPEND(arena, &way->transition.effect, &target->start);
    } else if (!segment->is_internal) {
        VEC_PUSH(arena, &way->transition.targets, target);
    }
}

static void leave(Lowering *lowering, const Way *way, const Vertex *vertex);

static void follow(Lowering *lowering, const Way *before, const Segment *segment)
{
    UmlDiagram *diagram = lowering->diagram;
    Way way = extended(diagram, before, segment);
    const Vertex *target = segment->target;
    if (!way.transition.position.source || segment->source->outgoing.count > 1)
        way.transition.position = segment->position;
    if (way.trigger || !snippet_is_empty(&segment->change))
        way.transition.done = NULL;
    if (target->state) {
        goal(lowering, &way, segment);
        finish(lowering, &way);
    } else if (target->kind == VERTEX_FORK) {
        for (size_t i = 0; i < target->outgoing.count; i++) {
            way = extended(diagram, &way, target->outgoing.items[i]);
            VEC_PUSH(diagram->arena, &way.transition.targets,
                     target->outgoing.items[i]->target->state);
        }
        finish(lowering, &way);
    } else if (target->kind != VERTEX_JOIN) {
        leave(lowering, &way, target);
    }
}

/* Transitions are tried in order, so the default comes last. */
static void leave(Lowering *lowering, const Way *way, const Vertex *vertex)
{
    for (int defaults = 0; defaults <= 1; defaults++)
        for (size_t i = 0; i < vertex->outgoing.count; i++)
            if (is_default(vertex->outgoing.items[i]) == defaults)
                follow(lowering, way, vertex->outgoing.items[i]);
}

static void leave_join(Lowering *lowering, const Vertex *join)
{
    Way way = {0};
    for (size_t i = 0; i < join->incoming.count; i++) {
        const Segment *segment = join->incoming.items[i];
        VEC_APPEND(lowering->diagram->arena, &way.transition.effect, &segment->effect);
        VEC_PUSH(lowering->diagram->arena, &way.transition.sources, segment->source->state);
    }
    leave(lowering, &way, join);
}

static Lowering lowering_new(UmlDiagram *diagram)
{
    Lowering lowering = {diagram, .has_local_kinds = true};
    Interner seen = {0};
    for (size_t i = 0; i < diagram->segments.count; i++) {
        const Segment *segment = diagram->segments.items[i];
        /* A tool that calls even an initial transition local writes that on all. */
        if (segment->is_local && segment->source->kind == VERTEX_INITIAL)
            lowering.has_local_kinds = false;
        for (size_t j = 0; j < segment->events.count; j++)
            if (!(diagram->is_timed && segment->events.items[j]->delay) &&
                intern_string(diagram->arena, &seen, segment->events.items[j]->name).is_new)
                VEC_PUSH(diagram->arena, &lowering.all_events, segment->events.items[j]);
    }
    if (lowering.all_events.count == 0)
        VEC_PUSH(diagram->arena, &lowering.all_events,
                 chart_event(diagram->chart, "any", diagram->chart->root->position));
    return lowering;
}

void diagram_add_transitions(UmlDiagram *diagram)
{
    Lowering lowering = lowering_new(diagram);
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const Vertex *vertex = diagram->vertices.items[i];
        if (vertex->kind == VERTEX_JOIN && !vertex->state && vertex->incoming.count > 0)
            leave_join(&lowering, vertex);
        if (!vertex->state || vertex_is_history(vertex))
            continue;
        Way way = {.transition.done = vertex->state->children.count > 0 ? vertex->state : NULL};
        VEC_PUSH(diagram->arena, &way.transition.sources, vertex->state);
        leave(&lowering, &way, vertex);
    }
}
