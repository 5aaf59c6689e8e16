/* Vertices become states and edges transitions, whose event is the edge's name. Vertices that share
 * a state become one state, so a jump between them is no step. Where a vertex has several edges of
 * one name that could be open at once, the later ones get events of their own. */
#include "frontend/import/graphwalker/graphs.h"

#include "base/files.h"
#include "frontend/import/chart.h"

enum { ID_SHOWN_LENGTH = 8 }; /* of an id in a transition's name; many are UUIDs */

typedef struct {
    const GraphElement *element;
    ChartState *state; /* NULL if it is blocked */
    size_t edges_out;
} Vertex;

typedef struct {
    const Graph *graph;
    const char *scope; /* of its variables */
    Interner ids;
    VEC(Vertex) vertices;
} Part;

typedef VEC(const ChartTransition *) Rivals;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Chart *chart;
    VEC(Part) parts;
    ChartState *start; /* where edges without a source leave from; made when it is needed */
    Interner shared_names;
    ChartStates shared_states;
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

static Snippet snippet_of(const Part *part, GraphText text)
{
    return (Snippet){text.text, text.position, DIALECT_JAVASCRIPT, part->scope};
}

static void add_actions(Walker *walker, const Part *part, const GraphTexts *actions,
                        ChartBlock *block)
{
    for (size_t i = 0; i < actions->count; i++)
        chart_add_code(walker->chart, block, snippet_of(part, actions->items[i]));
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

static ChartState *shared_state(Walker *walker, const GraphElement *vertex)
{
    const Interned shared =
        intern_string(walker->arena, &walker->shared_names, vertex->shared_state);
    if (shared.is_new) {
        ChartState *first = new_state(walker, vertex);
        VEC_PUSH(walker->arena, &walker->shared_states, first);
    }
    ChartState *state = walker->shared_states.items[shared.index];
    if (!string_equal(state->label, name_of(vertex)))
        diag_note(walker->diag, vertex->position,
                  "'%s' shares its state with '%s', and goes by that name", name_of(vertex),
                  state->label);
    if (vertex->actions.count > 0)
        diag_note(walker->diag, vertex->position,
                  "the actions of '%s' run when an edge leads to it, not on a jump to it",
                  name_of(vertex));
    return state;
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
    } else if (element->shared_state) {
        vertex.state = shared_state(walker, element);
    } else {
        vertex.state = new_state(walker, element);
        add_actions(walker, part, &element->actions, &vertex.state->entry);
    }
    for (size_t i = 0; vertex.state && i < element->requirements.count; i++)
        if (string_vec_find(&vertex.state->tags, element->requirements.items[i]) == NO_INDEX)
            VEC_PUSH(walker->arena, &vertex.state->tags, element->requirements.items[i]);
    VEC_PUSH(walker->arena, &part->vertices, vertex);
}

static Vertex *find_vertex(const Part *part, const char *id)
{
    const Index found = id ? intern_find_string(&part->ids, id) : NO_INDEX;
    return found == NO_INDEX ? NULL : &part->vertices.items[found];
}

/* As a shared state has no entry of its own, whatever leads to the vertex runs its actions. */
static void add_arrival(Walker *walker, const Part *part, const Vertex *vertex, ChartBlock *block)
{
    if (vertex->element->shared_state)
        add_actions(walker, part, &vertex->element->actions, block);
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
static bool claim_event(Walker *walker, ChartTransition *transition, const char *name)
{
    Text key = text_new(walker->arena);
    text_add_bytes(&key, (const char *)transition->sources.items, sizeof(ChartState *));
    text_add(&key, name);
    const Interned exit = intern_bytes(walker->arena, &walker->exits, key.bytes, key.length);
    if (exit.is_new)
        VEC_PUSH(walker->arena, &walker->rivals, (Rivals){0});
    Rivals *rivals = &walker->rivals.items[exit.index];
    for (size_t i = 0; i < rivals->count; i++)
        if (!guards_exclude(walker->arena, &rivals->items[i]->guard, &transition->guard))
            return false;
    VEC_PUSH(walker->arena, rivals, transition);
    transition->event = chart_event(walker->chart, name, transition->position);
    return true;
}

static void choose_event(Walker *walker, const GraphElement *edge, ChartTransition *transition)
{
    const char *wanted = edge->name ? edge->name : "unnamed";
    if (!edge->name)
        diag_note(
            walker->diag, edge->position,
            "this edge has no name; tests take it by calling 'unnamed', which need do nothing");
    if (claim_event(walker, transition, wanted))
        return;
    for (size_t number = 2; !transition->event; number++) {
        const char *name = string_format(walker->arena, "%s_%zu", wanted, number);
        if (intern_find_string(&walker->edge_names, name) == NO_INDEX)
            claim_event(walker, transition, name);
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
    transition->guard = snippet_of(part, edge->guard);
    transition->tags = edge->requirements;
    add_actions(walker, part, &edge->actions, &transition->effect);
    add_arrival(walker, part, target, &transition->effect);
    choose_event(walker, edge, transition);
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

/* The edge must be the first step. If its source offers others, a copy of it leaves from Start. */
static ChartState *state_before(Walker *walker, const Part *part, const GraphElement *edge)
{
    const Vertex *source = find_vertex(part, edge->source.text);
    if (!source)
        return start_state(walker);
    if (source->edges_out == 1 && !source->element->shared_state && source->state)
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
        add_arrival(walker, part, vertex, &walker->chart->root->start);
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

static void add_part(Walker *walker, const Graph *graph, Interner *scopes)
{
    Part part = {
        graph, intern_fresh_name(walker->arena, scopes, graph->name ? graph->name : "model", "_")};
    add_actions(walker, &part, &graph->actions, &walker->chart->root->start);
    for (size_t i = 0; i < graph->vertices.count; i++)
        add_vertex(walker, &part, &graph->vertices.items[i]);
    for (size_t i = 0; i < graph->edges.count; i++)
        survey_edge(walker, &part, &graph->edges.items[i]);
    VEC_PUSH(walker->arena, &walker->parts, part);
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
        add_part(&walker, &graphs->graphs.items[i], &scopes);
        import->counts.states += graphs->graphs.items[i].vertices.count;
    }
    if (diag->error_count > errors_before)
        return false;
    for (size_t i = 0; i < walker.parts.count; i++)
        add_edges(&walker, &walker.parts.items[i]);
    ChartState *start = find_start(&walker);
    if (!start)
        return false;
    VEC_PUSH(arena, &walker.chart->root->initial, start);
    VEC_PUSH(arena, &import->descriptions, chart_describe(walker.chart, diag));
    import->counts.operations = walker.chart->events.count;
    import->has_counts = true;
    return true;
}
