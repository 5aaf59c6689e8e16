/* The statechart. A state with children is a cluster, any other a node. Graphviz has no edges to
 * clusters, so such an edge goes to a node inside and is cut off at the border. An edge that meets
 * a border takes a detour through a node that is its label: that keeps labels off the borders, and
 * lets a cluster lead to itself or into itself. */
#include "tools/draw/views.h"

#include "tools/draw/card.h"
#include "tools/draw/wording.h"

#include <string.h>

enum { LABEL_WIDTH = 36 };

#define BLACK "style=filled;fillcolor=" INK ";color=" INK ";"
#define FIXED "fixedsize=true;margin=0;"
#define INITIAL_STYLE "shape=circle;width=0.14;height=0.14;" FIXED BLACK
#define BAR_STYLE "shape=box;width=0.9;height=0.06;" FIXED BLACK
#define PORT_STYLE "shape=circle;width=0.1;height=0.1;style=solid;" FIXED
#define DETOUR_STYLE "shape=plain;style=solid;"
#define BEND_STYLE "shape=point;width=0.01;height=0.01;"
#define COMPOSITE_STYLE "style=rounded,filled;penwidth=1;labeljust=l;margin=14;color=" INK_LINE ";"
#define REGION_STYLE "style=dashed;penwidth=1;labeljust=l;margin=12;color=" INK_QUIET ";"

typedef struct {
    Index cluster;     /* NO_INDEX for a node, and for the root */
    Index top, bottom; /* the nodes that edges from above and from below goal at */
    size_t order;      /* from 1 */
    bool is_shaded;    /* nested clusters alternate */
} Place;

typedef struct {
    Picture picture;
    const Model *model;
    const Coverage *coverage;
    Place *places;
} Chart;

static void add_behaviour(Chart *chart, Card *card, const char *when, const Block *block)
{
    Arena *arena = chart->picture.arena;
    const char *text = wording_of_block(arena, chart->model, block);
    if (text[0])
        card_add(arena, card, string_format(arena, "%s / %s", when, text));
}

/* NULL for a name that says no more than the picture does, as those of importers often do. */
static const char *telling_name(const Model *model, const Transition *transition)
{
    const char *name = transition->name;
    const bool repeats = strpbrk(name, "[/") ||
                         strstr(name, model->states.items[transition->sources.items[0]].name) ||
                         (transition->event != NO_INDEX &&
                          strstr(name, model->operations.items[transition->event].name));
    return repeats || transition->defers ? NULL : name;
}

static void add_internal(Chart *chart, Card *card, Index index)
{
    Arena *arena = chart->picture.arena;
    const Transition *transition = &chart->model->transitions.items[index];
    const char *name = telling_name(chart->model, transition);
    const char *text = wording_of_transition(arena, chart->model, transition, " ");
    if (strlen(text) > LABEL_WIDTH)
        text = wording_of_transition(arena, chart->model, transition, "\n    ");
    if (name)
        VEC_PUSH(arena, &card->lines, (CardLine){name, INK_QUIET, FACE_ITALIC});
    const Mark mark = transition->defers ? MARK_NONE : chart->coverage->transitions[index];
    VEC_PUSH(arena, &card->lines, (CardLine){mark_text(arena, mark, text), mark_ink(mark)});
}

/* Its name, its entry and exit, and its internal transitions. */
static Card state_card(Chart *chart, Index index)
{
    const MachineState *state = &chart->model->states.items[index];
    Card card = {.face = FACE_BOLD, .is_flush_left = state->children.count > 0};
    if (!state->is_anonymous)
        card.heading =
            mark_text(chart->picture.arena, chart->coverage->states[index], state->label);
    add_behaviour(chart, &card, "entry", &state->entry);
    add_behaviour(chart, &card, "exit", &state->exit);
    for (size_t i = 0; i < state->transitions.count; i++)
        if (chart->model->transitions.items[state->transitions.items[i]].targets.count == 0)
            add_internal(chart, &card, state->transitions.items[i]);
    return card;
}

static Label label_unless_empty(Arena *arena, const Card *card)
{
    return card->heading || card->lines.count > 0 ? card_label(arena, card) : NO_LABEL;
}

static Index draw_leaf(Chart *chart, Index index, Index around)
{
    Picture *picture = &chart->picture;
    const StateKind kind = chart->model->states.items[index].kind;
    if (kind == STATE_SHALLOW_HISTORY || kind == STATE_DEEP_HISTORY)
        return picture_node(picture, around,
                            (Label){LABEL_CENTRED, kind == STATE_DEEP_HISTORY ? "H*" : "H"},
                            "shape=circle;width=0.36;height=0.36;fillcolor=white;" FIXED);
    Card card = state_card(chart, index);
    if (kind == STATE_CHOICE)
        card.face = FACE_PLAIN;
    const char *style = kind == STATE_CHOICE  ? "shape=diamond;margin=0;fillcolor=" FILL_AMBER ";"
                        : kind == STATE_FINAL ? "peripheries=2;fillcolor=" FILL_GREY ";"
                                              : "";
    return picture_node(picture, around, label_unless_empty(picture->arena, &card),
                        string_format(picture->arena, "%s%s%s",
                                      mark_box_style(chart->coverage->states[index]), style,
                                      kind == STATE_CHOICE ? "style=filled;" : ""));
}

static Index draw_frame(Chart *chart, Index index, const Place *parent)
{
    Arena *arena = chart->picture.arena;
    const MachineState *state = &chart->model->states.items[index];
    const Card card = state_card(chart, index);
    const bool is_region = chart->model->states.items[state->parent].kind == STATE_PARALLEL;
    chart->places[index].is_shaded = is_region ? parent->is_shaded : !parent->is_shaded;
    const Mark mark = state->is_anonymous ? MARK_NONE : chart->coverage->states[index];
    const char *style = is_region ? REGION_STYLE
                                  : string_format(arena, COMPOSITE_STYLE "fillcolor=%s;%s",
                                                  parent->is_shaded ? FILL_PAPER : FILL_SHADE,
                                                  mark_box_style(mark));
    return picture_cluster(&chart->picture, parent->cluster, label_unless_empty(arena, &card),
                           style);
}

static void draw_state(Chart *chart, Index index)
{
    const MachineState *state = &chart->model->states.items[index];
    Place *place = &chart->places[index];
    place->cluster = NO_INDEX;
    if (index > 0 && state->children.count == 0) {
        place->top = place->bottom = draw_leaf(chart, index, chart->places[state->parent].cluster);
        return;
    }
    if (index > 0)
        place->cluster = draw_frame(chart, index, &chart->places[state->parent]);
    const bool is_parallel = state->kind == STATE_PARALLEL;
    place->top = picture_node(&chart->picture, place->cluster, NO_LABEL,
                              is_parallel ? BEND_STYLE "style=invis;" : INITIAL_STYLE);
    Index last = NO_INDEX;
    for (size_t i = 0; i < state->children.count; i++) {
        const Index child = state->children.items[i];
        draw_state(chart, child);
        if (is_parallel) /* sets the regions side by side */
            picture_edge(&chart->picture, place->top, chart->places[child].top, NO_LABEL,
                         "style=invis;weight=4;");
        if (last == NO_INDEX || (!state_is_history(&chart->model->states.items[child]) &&
                                 chart->places[child].order > chart->places[last].order))
            last = child;
    }
    place->bottom = last == NO_INDEX ? place->top : chart->places[last].bottom;
}

/* Numbers the states as a breadth-first walk from the start meets them. */
static void meet(Chart *chart, IndexVec *queue, Index state)
{
    for (; state != NO_INDEX && chart->places[state].order == 0;
         state = chart->model->states.items[state].parent) {
        VEC_PUSH(chart->picture.arena, queue, state);
        chart->places[state].order = queue->count;
    }
}

static void meet_all(Chart *chart, IndexVec *queue, const IndexVec *states)
{
    for (size_t i = 0; i < states->count; i++)
        meet(chart, queue, states->items[i]);
}

static void order_states(Chart *chart)
{
    const Model *model = chart->model;
    IndexVec queue = {0};
    for (Index start = 0, next = 0; start < model->states.count; start++) {
        for (meet(chart, &queue, start); next < queue.count; next++) {
            const MachineState *state = &model->states.items[queue.items[next]];
            meet_all(chart, &queue,
                     state->kind == STATE_PARALLEL ? &state->children : &state->initial);
            for (size_t i = 0; i < state->transitions.count; i++)
                meet_all(chart, &queue,
                         &model->transitions.items[state->transitions.items[i]].targets);
        }
    }
}

static size_t order_within(const Chart *chart, Index scope, Index state)
{
    while (state != scope && chart->model->states.items[state].parent != scope)
        state = chart->model->states.items[state].parent;
    return chart->places[state].order;
}

/* For a node that is no state, such as a bar. */
static Place new_place(Chart *chart, Index inside, Label label, const char *style)
{
    const Index node = picture_node(&chart->picture, chart->places[inside].cluster, label, style);
    return (Place){NO_INDEX, node, node};
}

typedef struct {
    const char *style;
    bool runs_upwards; /* it is then given to Graphviz backwards, which among clusters keeps the
                          start on top */
} Line;

static void connect(Chart *chart, Place from, Place to, Label label, Line line, bool has_head)
{
    const Place upper = line.runs_upwards ? to : from, lower = line.runs_upwards ? from : to;
    const char *direction = !has_head ? "dir=none;" : line.runs_upwards ? "dir=back;" : "";
    Arrow *arrow = picture_edge(&chart->picture, upper.bottom, lower.top, label,
                                string_format(chart->picture.arena, "%s%s", line.style, direction));
    arrow->from_cluster = upper.cluster;
    arrow->to_cluster = lower.cluster;
}

/* The way into a composite state, or out of a history that remembers nothing. That all regions of a
 * parallel state are entered goes without saying. */
static void draw_default(Chart *chart, Index index)
{
    Arena *arena = chart->picture.arena;
    const MachineState *states = chart->model->states.items, *state = &states[index];
    const char *effect = wording_of_block(arena, chart->model, &state->start);
    const Index top = chart->places[index].top;
    Label label = {LABEL_EDGE,
                   effect[0] ? wrap_lines(arena, string_format(arena, "/ %s", effect), LABEL_WIDTH)
                             : NULL};
    for (size_t i = 0; state->kind != STATE_PARALLEL && i < state->initial.count; i++) {
        const Index target = state->initial.items[i];
        if (states[target].parent == state->parent && states[state->parent].kind == STATE_PARALLEL)
            continue;
        connect(chart, (Place){NO_INDEX, top, top}, chart->places[target], label,
                (Line){"weight=4;"}, true);
        label = NO_LABEL;
    }
}

static Label transitions_label(const Chart *chart, const IndexVec *transitions)
{
    Arena *arena = chart->picture.arena;
    Card card = {0};
    for (size_t i = 0; i < transitions->count; i++) {
        const Transition *transition = &chart->model->transitions.items[transitions->items[i]];
        const char *name = telling_name(chart->model, transition);
        const char *text = wording_of_transition(arena, chart->model, transition, "\n");
        const Mark mark = chart->coverage->transitions[transitions->items[i]];
        if (name)
            VEC_PUSH(arena, &card.lines,
                     (CardLine){name, INK_QUIET, FACE_ITALIC, .starts_section = true});
        if (text[0] || mark != MARK_NONE)
            VEC_PUSH(arena, &card.lines,
                     (CardLine){wrap_lines(arena, mark_text(arena, mark, text), LABEL_WIDTH),
                                mark_ink(mark), .starts_section = !name});
    }
    return label_unless_empty(arena, &card);
}

static Mark best_mark(const Chart *chart, const IndexVec *transitions)
{
    Mark best = MARK_UNREACHABLE;
    for (size_t i = 0; i < transitions->count; i++)
        if (chart->coverage->transitions[transitions->items[i]] < best)
            best = chart->coverage->transitions[transitions->items[i]];
    return best;
}

static bool meets_border(const Model *model, Index source, Index target)
{
    const MachineState *states = model->states.items;
    return states[source].parent != states[target].parent ||
           states[source].children.count + states[target].children.count > 0;
}

/* The transitions have the same ends. */
static void draw_arrow(Chart *chart, const IndexVec *transitions)
{
    const Index index = transitions->items[0];
    const Transition *transition = &chart->model->transitions.items[index];
    const IndexVec *sources = &transition->sources, *targets = &transition->targets;
    const Index scope = transition->scope, source = sources->items[0], target = targets->items[0];
    const bool is_plain =
        sources->count + targets->count == 2 && !meets_border(chart->model, source, target);
    const size_t start = order_within(chart, scope, source),
                 end = order_within(chart, scope, target);
    Line line = {mark_edge_style(best_mark(chart, transitions)),
                 end < start && chart->picture.clusters.count > 0};
    Label label = transitions_label(chart, transitions);
    Place from =
        source == scope ? new_place(chart, scope, NO_LABEL, PORT_STYLE) : chart->places[source];
    if (sources->count > 1) {
        const Place join = new_place(chart, scope, NO_LABEL, BAR_STYLE);
        for (size_t i = 0; i < sources->count; i++)
            connect(chart, i == 0 ? from : chart->places[sources->items[i]], join, NO_LABEL, line,
                    true);
        from = join;
    }
    if (!is_plain && (label.text || start == end)) {
        const Place detour = new_place(chart, scope, label, label.text ? DETOUR_STYLE : BEND_STYLE);
        connect(chart, from, detour, NO_LABEL, line, false);
        from = detour;
        label = NO_LABEL;
        line.runs_upwards |= start == end;
    }
    if (targets->count > 1) {
        const Place fork = new_place(chart, scope, NO_LABEL, BAR_STYLE);
        connect(chart, from, fork, NO_LABEL, line, true);
        from = fork;
    }
    for (size_t i = 0; i < targets->count; i++)
        connect(chart, from, chart->places[targets->items[i]], label, line, true);
}

/* Transitions between the same two states share an arrow. */
static void draw_transitions(Chart *chart)
{
    Arena *arena = chart->picture.arena;
    Interner ends = {0};
    IndexVec *arrows = ARENA_ARRAY(arena, IndexVec, chart->model->transitions.count);
    for (Index i = 0; i < chart->model->transitions.count; i++) {
        const Transition *transition = &chart->model->transitions.items[i];
        if (transition->targets.count == 0)
            continue;
        const bool has_bar = transition->sources.count + transition->targets.count > 2;
        const Index key[] = {transition->sources.items[0], transition->targets.items[0],
                             transition->scope, has_bar ? i : NO_INDEX};
        IndexVec *arrow = &arrows[intern_bytes(arena, &ends, key, sizeof key).index];
        VEC_PUSH(arena, arrow, i);
    }
    for (size_t i = 0; i < ends.keys.count; i++)
        draw_arrow(chart, &arrows[i]);
}

Picture draw_machine(Arena *arena, const Model *model, const Coverage *coverage)
{
    Chart chart = {picture_new(arena, model->name), model, coverage,
                   ARENA_ARRAY(arena, Place, model->states.count)};
    chart.picture.style = "newrank=true;nodesep=0.35;ranksep=0.25;";
    chart.picture.node_style = "shape=box;style=rounded,filled;margin=0.1,0.04;height=0.42;"
                               "fillcolor=" FILL_BLUE ";";
    order_states(&chart);
    draw_state(&chart, 0);
    for (Index i = 0; i < model->states.count; i++)
        draw_default(&chart, i);
    draw_transitions(&chart);
    if (coverage->suite)
        picture_caption(&chart.picture, MARK_LEGEND);
    return chart.picture;
}
