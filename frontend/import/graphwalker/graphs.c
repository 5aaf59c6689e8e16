/* Vertices become states and edges transitions, whose event is the edge's name. Vertices that share
 * a state across graphs become one state, so a jump between them is no step: it is made by the edge
 * that leaves from the other vertex. Where a vertex has several edges of
 * one name that could be open at once, the later ones get events of their own. */
#include "frontend/import/graphwalker/graphs.h"

#include "base/files.h"
#include "frontend/import/chart.h"

enum { ID_SHOWN_LENGTH = 8 }; /* of an id in a transition's name; many are UUIDs */

/* A hidden variable: which member of its hub the walk has arrived at, from 1; or else 0. */
#define ARRIVED "arrived_at"

typedef struct {
    const GraphElement *element;
    const char *scope; /* of its graph's variables */
} Member;

/* The vertices that have one shared state. */
typedef struct {
    VEC(Member) members;
    bool joins_graphs; /* otherwise there is nowhere to jump */
    bool has_actions;
    ChartState *state;
} Hub;

typedef struct {
    const GraphElement *element;
    ChartState *state; /* NULL if it is blocked */
    const Hub *hub;    /* NULL if no jump leaves it */
    size_t member;     /* its place there */
    size_t edges_out;
} Vertex;

typedef struct {
    const Graph *graph;
    const char *scope; /* of its variables */
    Interner ids;
    VEC(Vertex) vertices;
} Part;

typedef struct {
    Snippet guard;
    const Vertex *jumped_to; /* whose actions may run before the guard is read, or NULL */
} Rival;

typedef VEC(Rival) Rivals;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Chart *chart;
    VEC(Part) parts;
    ChartState *start; /* where edges without a source leave from; made when it is needed */
    Interner shared_names;
    VEC(Hub) hubs;
    IndexVec jumping; /* the transitions that start with a jump */
    Interner edge_names;
    IndexVec edge_name_counts;
    Interner exits; /* a state with an event */
    VEC(Rivals) rivals;
    bool noted_weight;
} Walker;

GraphText graph_text(Arena *arena, const char *text, Position position)
{
    const char *trimmed = text ? string_trim(arena, text) : "";
    return (GraphText){*trimmed ? trimmed : NULL, position};
}

static Snippet snippet_of(const char *scope, GraphText text)
{
    return (Snippet){text.text, text.position, DIALECT_JAVASCRIPT, scope};
}

static void add_actions(Walker *walker, const char *scope, const GraphTexts *actions,
                        ChartBlock *block)
{
    for (size_t i = 0; i < actions->count; i++)
        chart_add_code(walker->chart, block, snippet_of(scope, actions->items[i]));
}

static const char *name_of(const GraphElement *element)
{
    return element->name ? element->name : element->id ? element->id : "unnamed";
}

/* Vertices. */

static ChartState *new_state(Walker *walker, const GraphElement *vertex)
{
    return chart_add_state(walker->chart, walker->chart->root, STATE_SIMPLE, name_of(vertex),
                           vertex->position);
}

static void gather_hubs(Walker *walker, const Part *part)
{
    for (size_t i = 0; i < part->graph->vertices.count; i++) {
        const GraphElement *vertex = &part->graph->vertices.items[i];
        if (!vertex->shared_state || vertex->is_blocked)
            continue;
        const Interned name =
            intern_string(walker->arena, &walker->shared_names, vertex->shared_state);
        if (name.is_new)
            VEC_PUSH(walker->arena, &walker->hubs, (Hub){0});
        Hub *hub = &walker->hubs.items[name.index];
        VEC_PUSH(walker->arena, &hub->members, (Member){vertex, part->scope});
        hub->joins_graphs |= hub->members.items[0].scope != part->scope;
        hub->has_actions |= vertex->actions.count > 0;
    }
}

static Hub *hub_of(const Walker *walker, const GraphElement *vertex)
{
    Hub *hub =
        vertex->shared_state
            ? &walker->hubs.items[intern_find_string(&walker->shared_names, vertex->shared_state)]
            : NULL;
    return hub && hub->joins_graphs ? hub : NULL;
}

static Vertex shared_vertex(Walker *walker, Hub *hub, const GraphElement *element)
{
    hub->state = hub->state ? hub->state : new_state(walker, element);
    if (!string_equal(hub->state->label, name_of(element)))
        diag_note(walker->diag, element->position,
                  "'%s' shares its state with '%s', and goes by that name", name_of(element),
                  hub->state->label);
    if (element->actions.count > 0)
        diag_note(walker->diag, element->position,
                  "walks jump to '%s', and run its actions, only on the way to another edge",
                  name_of(element));
    Vertex vertex = {element, hub->state, hub};
    while (hub->members.items[vertex.member].element != element)
        vertex.member++;
    return vertex;
}

static void add_vertex(Walker *walker, Part *part, const GraphElement *element)
{
    if (!element->id || !intern_string(walker->arena, &part->ids, element->id).is_new) {
        diag_error(walker->diag, element->position, "the vertex '%s' needs an id of its own",
                   name_of(element));
        return;
    }
    Vertex vertex = {element};
    if (element->is_blocked) {
        diag_note(walker->diag, element->position,
                  "the vertex '%s' is blocked; it is left out with its edges", name_of(element));
    } else if (hub_of(walker, element)) {
        vertex = shared_vertex(walker, hub_of(walker, element), element);
    } else {
        vertex.state = new_state(walker, element);
        add_actions(walker, part->scope, &element->actions, &vertex.state->entry);
    }
    for (size_t i = 0; vertex.state && i < element->requirements.count; i++)
        string_vec_add_once(walker->arena, &vertex.state->tags, element->requirements.items[i]);
    VEC_PUSH(walker->arena, &part->vertices, vertex);
}

static Vertex *find_vertex(const Part *part, const char *id)
{
    const Index found = id ? intern_find_string(&part->ids, id) : NO_INDEX;
    return found == NO_INDEX ? NULL : &part->vertices.items[found];
}

/* Jumps. */

static bool tracks_arrival(const Vertex *vertex)
{
    return vertex && vertex->hub && vertex->hub->has_actions;
}

static Snippet about_arrival(Walker *walker, const Vertex *vertex, const char *verb, size_t number)
{
    const char *text = string_format(walker->arena, "global." ARRIVED " %s %zu", verb, number);
    return snippet_of(vertex->hub->members.items[0].scope,
                      (GraphText){text, vertex->element->position});
}

static void add_member_actions(Walker *walker, const Member *member, ChartBlock *block)
{
    add_actions(walker, member->scope, &member->element->actions, block);
}

/* As a shared state has no entry of its own, whatever leads to the vertex runs its actions. */
static void add_arrival(Walker *walker, const Vertex *vertex, ChartBlock *block)
{
    if (!tracks_arrival(vertex))
        return;
    add_member_actions(walker, &vertex->hub->members.items[vertex->member], block);
    chart_add_code(walker->chart, block, about_arrival(walker, vertex, "=", vertex->member + 1));
}

/* Within one graph the way is through another, by a vertex that does nothing if there is one. */
static const Member *detour_of(const Hub *hub, const char *scope)
{
    const Member *detour = NULL;
    for (size_t i = 0; i < hub->members.count; i++) {
        const Member *member = &hub->members.items[i];
        if (member->scope != scope && (!detour || member->element->actions.count == 0))
            detour = member;
    }
    return detour;
}

/* The first step added is the jump, for a walk that is at another vertex of the hub. */
static void add_departure(Walker *walker, const Vertex *vertex, ChartBlock *block)
{
    const Hub *hub = vertex->hub;
    const Member *own = &hub->members.items[vertex->member];
    const Snippet leave = about_arrival(walker, vertex, "=", 0);
    ChartStep jump = {STEP_IF, about_arrival(walker, vertex, "!=", vertex->member + 1)};
    for (size_t i = 0; i < hub->members.count; i++) {
        if (i == vertex->member || hub->members.items[i].scope != own->scope)
            continue;
        ChartStep detour = {STEP_IF, about_arrival(walker, vertex, "==", i + 1)};
        add_member_actions(walker, detour_of(hub, own->scope), &detour.then);
        VEC_PUSH(walker->arena, &jump.then, detour);
    }
    add_member_actions(walker, own, &jump.then);
    chart_add_code(walker->chart, &jump.then, leave);
    chart_add_code(walker->chart, &jump.otherwise, leave);
    VEC_PUSH(walker->arena, block, jump);
}

static Doc *describe(Walker *walker)
{
    bool any_arrival = false;
    for (size_t i = 0; i < walker->hubs.count; i++)
        any_arrival |= walker->hubs.items[i].joins_graphs && walker->hubs.items[i].has_actions;
    if (any_arrival)
        VEC_PUSH(walker->arena, &walker->chart->variables,
                 (ChartVariable){ARRIVED, walker->chart->root->position, .sort = SORT_INTEGER,
                                 .is_hidden = true});
    Doc *description = chart_describe(walker->chart, walker->diag);
    const Doc *transitions = doc_get(doc_get(description, "machine"), "transitions");
    for (size_t i = 0; i < walker->jumping.count; i++)
        jump_precede_guard(doc_item(transitions, walker->jumping.items[i]), walker->diag);
    return description;
}

static ChartState *start_state(Walker *walker)
{
    Chart *chart = walker->chart;
    if (!walker->start) {
        walker->start =
            chart_add_state(chart, chart->root, STATE_SIMPLE, "Start", chart->root->position);
        walker->start->is_anonymous = true;
    }
    return walker->start;
}

/* Edges. */

static void check_end(Walker *walker, const Part *part, const GraphElement *edge, GraphText end)
{
    if (!end.text || find_vertex(part, end.text))
        return;
    diag_error(walker->diag, end.position, "the edge '%s' refers to '%s', which is no vertex's id",
               name_of(edge), end.text);
    StringVec ids = {0};
    for (size_t i = 0; !walker->diag->last_was_dropped && i < part->vertices.count; i++)
        VEC_PUSH(walker->arena, &ids, part->vertices.items[i].element->id);
    diag_suggest(walker->diag, end.text, ids.items, ids.count);
}

static void survey_edge(Walker *walker, const Part *part, const GraphElement *edge)
{
    /* Files that were converted from GraphML may still name its Start node as a source. */
    if (edge->source.text && !string_equal(edge->source.text, "Start"))
        check_end(walker, part, edge, edge->source);
    check_end(walker, part, edge, edge->target);
    if (!edge->target.text) {
        diag_error(walker->diag, edge->position, "the edge '%s' leads nowhere", name_of(edge));
        diag_hint(walker->diag, "give it a target vertex");
    }
    Vertex *source = find_vertex(part, edge->source.text);
    if (source)
        source->edges_out++;
    const Interned name = intern_string(walker->arena, &walker->edge_names, name_of(edge));
    if (name.is_new)
        VEC_PUSH(walker->arena, &walker->edge_name_counts, 0);
    walker->edge_name_counts.items[name.index]++;
    if (edge->has_weight && !walker->noted_weight)
        diag_note(walker->diag, edge->position,
                  "weights and dependencies only steer random walks; they are not used");
    walker->noted_weight |= edge->has_weight;
}

/* Gives the transition this event, unless an earlier one could take the event away from it. */
static bool claim_event(Walker *walker, ChartTransition *transition, Rival own, const char *name)
{
    Text key = text_new(walker->arena);
    text_add_bytes(&key, (const char *)transition->sources.items, sizeof(ChartState *));
    text_add(&key, name);
    const Interned exit = intern_bytes(walker->arena, &walker->exits, key.bytes, key.length);
    if (exit.is_new)
        VEC_PUSH(walker->arena, &walker->rivals, (Rivals){0});
    Rivals *rivals = &walker->rivals.items[exit.index];
    for (size_t i = 0; i < rivals->count; i++)
        if (rivals->items[i].jumped_to != own.jumped_to ||
            !guards_exclude(walker->arena, &rivals->items[i].guard, &own.guard))
            return false;
    VEC_PUSH(walker->arena, rivals, own);
    transition->event = chart_event(walker->chart, name, transition->position);
    return true;
}

static void choose_event(Walker *walker, const GraphElement *edge, ChartTransition *transition,
                         const Vertex *jumped_to)
{
    const Rival own = {transition->guard, jumped_to};
    const char *wanted = edge->name ? edge->name : "unnamed";
    if (!edge->name)
        diag_note(
            walker->diag, edge->position,
            "this edge has no name; tests take it by calling 'unnamed', which need do nothing");
    if (claim_event(walker, transition, own, wanted))
        return;
    for (size_t number = 2; !transition->event; number++) {
        const char *name = string_format(walker->arena, "%s_%zu", wanted, number);
        if (intern_find_string(&walker->edge_names, name) == NO_INDEX)
            claim_event(walker, transition, own, name);
    }
    diag_note(walker->diag, edge->position, "another '%s' leaves '%s'; tests call this one '%s'",
              wanted, transition->sources.items[0]->label, transition->event->name);
}

static const char *transition_label(const Walker *walker, const GraphElement *edge)
{
    const Index name = intern_find_string(&walker->edge_names, name_of(edge));
    if (!edge->name || !edge->id || walker->edge_name_counts.items[name] == 1)
        return name_of(edge);
    return string_format(walker->arena, "%s-%.*s", edge->name, ID_SHOWN_LENGTH, edge->id);
}

/* NULL if the edge or its target is blocked. */
static ChartTransition *add_transition(Walker *walker, const Part *part, const GraphElement *edge,
                                       ChartState *source)
{
    const Vertex *target = find_vertex(part, edge->target.text);
    if (edge->is_blocked)
        diag_note(walker->diag, edge->position, "the edge '%s' is blocked; it is left out",
                  name_of(edge));
    if (edge->is_blocked || !source || !target->state)
        return NULL;
    ChartTransition *transition =
        chart_add_transition(walker->chart, source, target->state, edge->position);
    transition->label = transition_label(walker, edge);
    transition->guard = snippet_of(part->scope, edge->guard);
    transition->tags = edge->requirements;
    const Vertex *from = find_vertex(part, edge->source.text);
    const Vertex *jumped_to = tracks_arrival(from) && from->state == source ? from : NULL;
    if (jumped_to) {
        add_departure(walker, jumped_to, &transition->effect);
        VEC_PUSH(walker->arena, &walker->jumping, (Index)walker->chart->transitions.count - 1);
    }
    add_actions(walker, part->scope, &edge->actions, &transition->effect);
    add_arrival(walker, target, &transition->effect);
    choose_event(walker, edge, transition, jumped_to);
    return transition;
}

static void add_edges(Walker *walker, const Part *part)
{
    for (size_t i = 0; i < part->graph->edges.count; i++) {
        const GraphElement *edge = &part->graph->edges.items[i];
        const Vertex *source = find_vertex(part, edge->source.text);
        add_transition(walker, part, edge, source ? source->state : start_state(walker));
    }
}

/* Where a walk starts. */

/* The edge must be the first step, and its source is not visited. If that offers other edges or has
 * actions, a copy of the edge leaves from Start. */
static ChartState *state_before(Walker *walker, const Part *part, const GraphElement *edge)
{
    const Vertex *source = find_vertex(part, edge->source.text);
    if (!source)
        return start_state(walker);
    if (source->edges_out == 1 && !source->hub && source->element->actions.count == 0 &&
        source->state)
        return source->state;
    ChartTransition *first = add_transition(walker, part, edge, start_state(walker));
    if (!first)
        return NULL;
    first->label = string_format(walker->arena, "%s-first", name_of(edge));
    return walker->start;
}

static ChartState *declared_start(Walker *walker, const Part *part)
{
    const char *id = part->graph->start.text;
    const Vertex *vertex = find_vertex(part, id);
    if (vertex) {
        add_arrival(walker, vertex, &walker->chart->root->start);
        return vertex->state;
    }
    for (size_t i = 0; id && i < part->graph->edges.count; i++) {
        const GraphElement *edge = &part->graph->edges.items[i];
        if (edge->id && string_equal(edge->id, id))
            return state_before(walker, part, edge);
    }
    return NULL;
}

/* GraphWalker Studio repeats one start element in every graph of a file. */
static ChartState *find_start(Walker *walker)
{
    GraphText dangling = {0};
    for (size_t i = 0; i < walker->parts.count; i++) {
        ChartState *state = declared_start(walker, &walker->parts.items[i]);
        if (state)
            return state;
        dangling = dangling.text ? dangling : walker->parts.items[i].graph->start;
    }
    const ChartState *root = walker->chart->root;
    if (dangling.text) {
        diag_error(walker->diag, dangling.position, "the start element '%s' is missing or blocked",
                   dangling.text);
        diag_hint(walker->diag, "give the id of a vertex or an edge");
        return NULL;
    }
    if (walker->start)
        return walker->start;
    if (root->children.count == 0) {
        diag_error(walker->diag, root->position, "the file has no vertex");
        return NULL;
    }
    diag_warning(walker->diag, root->children.items[0]->position,
                 "the file has no start element; walks start at its first vertex, '%s'",
                 root->children.items[0]->label);
    return root->children.items[0];
}

static void read_part(Walker *walker, Part *part)
{
    const Graph *graph = part->graph;
    add_actions(walker, part->scope, &graph->actions, &walker->chart->root->start);
    for (size_t i = 0; i < graph->vertices.count; i++)
        add_vertex(walker, part, &graph->vertices.items[i]);
    for (size_t i = 0; i < graph->edges.count; i++)
        survey_edge(walker, part, &graph->edges.items[i]);
}

bool graphs_import(Arena *arena, const Graphs *graphs, Import *import, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const char *name = graphs->graphs.count == 1 && graphs->graphs.items[0].name
                           ? graphs->graphs.items[0].name
                           : path_stem(arena, graphs->position.source->path);
    Walker walker = {arena, diag, chart_new(arena, name, graphs->position, OTHERWISE_UNDEFINED)};
    Interner scopes = {0};
    for (size_t i = 0; i < graphs->graphs.count; i++) {
        const Graph *graph = &graphs->graphs.items[i];
        const Part part = {
            graph, intern_fresh_name(arena, &scopes, graph->name ? graph->name : "model", "_")};
        gather_hubs(&walker, &part);
        VEC_PUSH(arena, &walker.parts, part);
        import->counts.states += graph->vertices.count;
    }
    for (size_t i = 0; i < walker.parts.count; i++)
        read_part(&walker, &walker.parts.items[i]);
    if (diag->error_count > errors_before)
        return false;
    for (size_t i = 0; i < walker.parts.count; i++)
        add_edges(&walker, &walker.parts.items[i]);
    ChartState *start = find_start(&walker);
    if (!start)
        return false;
    VEC_PUSH(arena, &walker.chart->root->initial, start);
    VEC_PUSH(arena, &import->descriptions, describe(&walker));
    import->counts.operations = walker.chart->events.count;
    import->has_counts = true;
    return true;
}
