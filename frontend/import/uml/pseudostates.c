/* Decides which pseudostates become states of the chart.
 *
 * Choices are states that must be left at once. So are entry and exit points, which lie inside
 * their state and thus run its entry or exit between the two effects, as UML wants. Junctions,
 * forks and joins are merely passed through, unless they are drawn in a way that no transition can
 * express. */
#include "frontend/import/uml/diagram.h"

/* Neither a simple nor a parallel state can hold a pseudostate. */
static ChartState *holder_of(const Vertex *vertex)
{
    ChartState *container = vertex->container;
    while (container->kind != STATE_COMPOSITE)
        container = container->parent;
    return container;
}

static ChartState *add_helper(UmlDiagram *diagram, ChartState *container, StateKind kind,
                              const Vertex *vertex)
{
    ChartState *state =
        chart_add_state(diagram->chart, container, kind, vertex->label, vertex->position);
    state->is_anonymous = kind == STATE_SIMPLE || kind == STATE_FINAL;
    return state;
}

/* If nothing leads on without a trigger, the machine rests there. */
static void make_state(UmlDiagram *diagram, Vertex *vertex)
{
    if (vertex->state)
        return;
    bool waits = vertex->outgoing.count == 0;
    for (size_t i = 0; i < vertex->outgoing.count; i++)
        waits |= segment_is_triggered(vertex->outgoing.items[i]);
    const bool ends = vertex->outgoing.count == 0 && vertex->kind == VERTEX_EXIT_POINT;
    if (waits && !ends)
        diag_note(diagram->diag, vertex->position, "'%s' cannot be left at once, so it is a state",
                  vertex->label);
    vertex->state = add_helper(diagram, holder_of(vertex),
                               ends    ? STATE_FINAL
                               : waits ? STATE_SIMPLE
                                       : STATE_CHOICE,
                               vertex);
}

/* The entry and exit points of a parallel state are forks and joins. */
static void settle_point(Vertex *vertex)
{
    if (vertex->kind == VERTEX_ENTRY_POINT && vertex->outgoing.count == 0 && vertex->owner)
        vertex->state = vertex->owner->state;
    else if (vertex->container->kind != STATE_COMPOSITE)
        vertex->kind =
            vertex->kind == VERTEX_ENTRY_POINT && vertex->container->kind == STATE_PARALLEL
                ? VERTEX_FORK
                : VERTEX_JUNCTION;
}

static void settle_vertex(UmlDiagram *diagram, Vertex *vertex)
{
    if (vertex->kind <= VERTEX_FINAL || vertex->kind == VERTEX_INITIAL)
        return;
    if (vertex->kind >= VERTEX_ENTRY_POINT)
        settle_point(vertex);
    if (vertex_is_history(vertex))
        vertex->state = add_helper(diagram, holder_of(vertex),
                                   vertex->kind == VERTEX_DEEP_HISTORY ? STATE_DEEP_HISTORY
                                                                       : STATE_SHALLOW_HISTORY,
                                   vertex);
    else if (vertex->incoming.count == 0)
        diag_note(diagram->diag, vertex->position, "nothing leads to '%s'; it is left out",
                  vertex->label);
    else if (vertex->kind == VERTEX_TERMINATE)
        vertex->state = add_helper(diagram, diagram->chart->root, STATE_FINAL, vertex);
    else if (vertex->outgoing.count == 0 || vertex->kind == VERTEX_CHOICE ||
             vertex->kind >= VERTEX_ENTRY_POINT)
        make_state(diagram, vertex);
}

/* The branches of a fork end in states. */
static void settle_branches(UmlDiagram *diagram, const Vertex *vertex)
{
    const bool splits = vertex->kind == VERTEX_FORK && vertex->incoming.count > 0;
    for (size_t i = 0; splits && i < vertex->outgoing.count; i++)
        make_state(diagram, vertex->outgoing.items[i]->target);
}

typedef struct {
    size_t ways, steps; /* no ways until it is known */
    bool is_open;
} Reach;

/* Makes a choice of each junction that lies on a ring, or from which too much branches out. */
static Reach limit_ways(UmlDiagram *diagram, Reach *reaches, Vertex *vertex, size_t depth)
{
    Reach *reach = &reaches[vertex->number];
    if (reach->is_open || (reach->ways == 0 && depth > UML_MAX_WAYS))
        make_state(diagram, vertex);
    if (!vertex->state && reach->ways == 0) {
        reach->is_open = true;
        for (size_t i = 0; i < vertex->outgoing.count; i++) {
            const Reach next =
                limit_ways(diagram, reaches, vertex->outgoing.items[i]->target, depth + 1);
            reach->ways += next.ways;
            reach->steps = next.steps >= reach->steps ? next.steps + 1 : reach->steps;
        }
        reach->is_open = false;
        if (vertex->kind == VERTEX_JUNCTION &&
            (reach->ways > UML_MAX_WAYS || reach->steps > UML_MAX_WAYS)) {
            diag_note(diagram->diag, vertex->position,
                      "this junction has more than %d ways or steps, so it is read as a choice",
                      UML_MAX_WAYS);
            make_state(diagram, vertex);
        }
    }
    return vertex->state ? (Reach){1, 0} : *reach;
}

/* Forks and joins. */

static bool are_orthogonal(const Vertex *a, const Vertex *b)
{
    const ChartState *first = a->state ? a->state : a->container;
    const ChartState *second = b->state ? b->state : b->container;
    const ChartState *common = first;
    while (common != second && !chart_state_contains(common, second))
        common = common->parent;
    return common->kind == STATE_PARALLEL;
}

static bool spans_regions(const Vertex *bar)
{
    const bool is_fork = bar->kind == VERTEX_FORK;
    const Segments *arms = is_fork ? &bar->outgoing : &bar->incoming;
    for (size_t i = 1; i < arms->count; i++)
        if (!(is_fork ? are_orthogonal(arms->items[0]->target, arms->items[i]->target)
                      : are_orthogonal(arms->items[0]->source, arms->items[i]->source)))
            return false;
    return true;
}

/* People draw the bar within one region, where they mean alternatives. */
static void settle_bar(UmlDiagram *diagram, Vertex *vertex)
{
    if ((vertex->kind != VERTEX_FORK && vertex->kind != VERTEX_JOIN) || spans_regions(vertex))
        return;
    diag_warning(diagram->diag, vertex->position,
                 "'%s' connects states that are never active together; it is read as a junction",
                 vertex->label);
    diag_hint(diagram->diag, "put them into different regions of one state");
    vertex->kind = VERTEX_JUNCTION;
}

/* A source that does more than wait for the others moves on to a state where it does only that. */
static void settle_join(UmlDiagram *diagram, Vertex *join)
{
    if (join->incoming.count == 1)
        join->kind = VERTEX_JUNCTION;
    for (size_t i = 0; join->kind == VERTEX_JOIN && i < join->incoming.count; i++) {
        Segment *segment = join->incoming.items[i];
        const Vertex *source = segment->source;
        if (source->kind == VERTEX_STATE && source->state->kind == STATE_SIMPLE &&
            segment_is_unconditional(segment))
            continue;
        Vertex *waiting = ARENA_COPY(diagram->arena, Vertex, join, 1);
        waiting->state = add_helper(diagram, holder_of(source), STATE_SIMPLE, join);
        segment->target = waiting;
        const Segment onward = {.label = "", .position = segment->position, .source = waiting};
        join->incoming.items[i] = ARENA_COPY(diagram->arena, Segment, &onward, 1);
    }
}

/* Defaults. */

/* A choice that takes over the vertex's outgoing segments. */
static Vertex *stand_in(UmlDiagram *diagram, Vertex *vertex)
{
    Vertex *choice = ARENA_COPY(diagram->arena, Vertex, vertex, 1);
    choice->kind = VERTEX_CHOICE;
    choice->number = (Index)diagram->vertices.count;
    choice->state = NULL;
    for (size_t i = 0; i < choice->outgoing.count; i++)
        choice->outgoing.items[i]->source = choice;
    VEC_PUSH(diagram->arena, &diagram->vertices, choice);
    return choice;
}

/* Where an initial pseudostate or a history leads. Anything but a plain step starts in a choice. */
static void set_default(UmlDiagram *diagram, ChartState *state, Vertex *vertex)
{
    Segment *first = vertex->outgoing.items[0];
    if (vertex->outgoing.count == 1 && segment_is_triggered(first) && !vertex->awaits_start) {
        diag_note(diagram->diag, first->position,
                  "the trigger of a default transition is left out");
        first->events.count = 0;
        first->takes_any_event = false;
    }
    if (vertex->outgoing.count == 1 && segment_is_unconditional(first) && first->target->state &&
        chart_state_contains(holder_of(vertex), first->target->state) && first->target != vertex) {
        VEC_PUSH(diagram->arena, &state->initial, first->target->state);
        state->start = first->effect;
        return;
    }
    Vertex *start = stand_in(diagram, vertex);
    make_state(diagram, start);
    VEC_PUSH(diagram->arena, &state->initial, start->state);
}

static void settle_default(UmlDiagram *diagram, Vertex *vertex)
{
    if (vertex->outgoing.count == 0)
        return;
    if (vertex_is_history(vertex)) {
        set_default(diagram, vertex->state, vertex);
    } else if (vertex->container->kind == STATE_COMPOSITE &&
               vertex->container->initial.count == 0) {
        set_default(diagram, vertex->container, vertex);
    } else {
        diag_warning(diagram->diag, vertex->position,
                     "this is not the one initial pseudostate of a region; it is left out");
        diag_hint(diagram->diag, "give each region exactly one");
    }
}

/* A history's default serves; failing that, the first state. */
static void guess_initial(UmlDiagram *diagram, ChartState *state)
{
    if (state->kind != STATE_COMPOSITE || state->initial.count > 0 || state->children.count == 0)
        return;
    ChartState *first = state->children.items[0];
    for (size_t i = 0; i < state->children.count; i++) {
        const ChartState *child = state->children.items[i];
        if (child->kind >= STATE_SHALLOW_HISTORY && child->initial.count > 0)
            first = child->initial.items[0];
    }
    if (!first->is_anonymous)
        diag_note(diagram->diag, state->position,
                  "'%s' has no initial pseudostate; it starts in '%s'", state->label, first->label);
    VEC_PUSH(diagram->arena, &state->initial, first);
}

/* A region that starts in its history needs somewhere to go the first time. */
static void guess_history(UmlDiagram *diagram, ChartState *history)
{
    const ChartState *region = history->parent;
    if (history->kind < STATE_SHALLOW_HISTORY || history->initial.count > 0 ||
        region->initial.items[0]->kind < STATE_SHALLOW_HISTORY)
        return;
    diag_note(diagram->diag, history->position, "this history has no default; it is given '%s'",
              region->children.items[0]->label);
    VEC_PUSH(diagram->arena, &history->initial, region->children.items[0]);
}

void diagram_settle_pseudostates(UmlDiagram *diagram)
{
    const size_t count = diagram->vertices.count;
    Vertex *const *vertices = ARENA_COPY(diagram->arena, Vertex *, diagram->vertices.items, count);
    for (size_t i = 0; i < count; i++) {
        settle_bar(diagram, vertices[i]);
        settle_vertex(diagram, vertices[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (vertices[i]->kind == VERTEX_JOIN && !vertices[i]->state)
            settle_join(diagram, vertices[i]);
    for (size_t i = 0; i < count; i++) {
        settle_branches(diagram, vertices[i]);
        if (vertices[i]->kind == VERTEX_INITIAL || vertex_is_history(vertices[i]))
            settle_default(diagram, vertices[i]);
    }
    Reach *reaches = ARENA_ARRAY(diagram->arena, Reach, diagram->vertices.count);
    for (size_t i = 0; i < count; i++)
        if (vertices[i]->incoming.count > 0)
            limit_ways(diagram, reaches, vertices[i], 0);
    guess_initial(diagram, diagram->chart->root);
    for (size_t i = 0; i < diagram->chart->states.count; i++)
        guess_initial(diagram, diagram->chart->states.items[i]);
    for (size_t i = 0; i < diagram->chart->states.count; i++)
        guess_history(diagram, diagram->chart->states.items[i]);
}
