/* The statechart. A state with children is a cluster, any other a node. Graphviz has no edges to
 * clusters, so such an edge goes to a node inside and is cut off at the border. That fails between
 * a state and itself or its descendant; there the edge takes a detour through its label. */
#include "tools/draw/views.h"

#include "tools/draw/card.h"
#include "tools/draw/wording.h"

enum { LABEL_WIDTH = 36 };

#define BLACK "style=filled;fillcolor=" INK ";color=" INK ";"
#define FIXED "fixedsize=true;margin=0;"
#define INITIAL_STYLE "shape=circle;width=0.14;height=0.14;" FIXED BLACK
#define BAR_STYLE "shape=box;width=0.9;height=0.06;" FIXED BLACK
#define PORT_STYLE "shape=circle;width=0.1;height=0.1;style=solid;" FIXED
#define DETOUR_STYLE "shape=box;style=solid;penwidth=0;margin=0.03;width=0;height=0;fontsize=10;"
#define COMPOSITE_STYLE "style=rounded,filled;penwidth=1;labeljust=l;margin=14;color=" INK_LINE ";"
#define REGION_STYLE "style=dashed;penwidth=1;labeljust=l;margin=12;color=" INK_QUIET ";"

typedef struct {
    Index cluster;  /* NO_INDEX for a node, and for the root */
    Index way_in;   /* the node that edges to it aim at */
    Index way_out;  /* and that edges from it start at */
    bool is_shaded; /* nested clusters alternate */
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

/* Its name, its entry and exit, and its internal transitions. */
static Card state_card(Chart *chart, Index index)
{
    Arena *arena = chart->picture.arena;
    const MachineState *state = &chart->model->states.items[index];
    Card card = {.face = FACE_BOLD};
    if (!state->is_anonymous)
        card.heading = mark_text(arena, chart->coverage->states[index], state->label);
    add_behaviour(chart, &card, "entry", &state->entry);
    add_behaviour(chart, &card, "exit", &state->exit);
    for (size_t i = 0; i < state->transitions.count; i++) {
        const Index internal = state->transitions.items[i];
        const Transition *transition = &chart->model->transitions.items[internal];
        const Mark mark = transition->defers ? MARK_NONE : chart->coverage->transitions[internal];
        if (transition->targets.count == 0)
            card_add(arena, &card,
                     mark_text(arena, mark,
                               wording_of_transition(arena, chart->model, transition, " ")));
    }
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
        place->way_in = place->way_out =
            draw_leaf(chart, index, chart->places[state->parent].cluster);
        return;
    }
    if (index > 0)
        place->cluster = draw_frame(chart, index, &chart->places[state->parent]);
    if (state->kind != STATE_PARALLEL)
        place->way_in = picture_node(&chart->picture, place->cluster, NO_LABEL, INITIAL_STYLE);
    for (size_t i = 0; i < state->children.count; i++) {
        const Index child = state->children.items[i];
        draw_state(chart, child);
        if (i == 0 && state->kind == STATE_PARALLEL)
            place->way_in = chart->places[child].way_in;
        if (i == 0 || !state_is_history(&chart->model->states.items[child]))
            place->way_out = chart->places[child].way_out;
    }
}

/* One end of an edge. */
typedef struct {
    Index node, cluster;
} End;

static End leaving(const Chart *chart, Index state)
{
    return (End){chart->places[state].way_out, chart->places[state].cluster};
}

static End entering(const Chart *chart, Index state)
{
    return (End){chart->places[state].way_in, chart->places[state].cluster};
}

static End new_end(Chart *chart, Index inside, Label label, const char *style)
{
    return (End){picture_node(&chart->picture, chart->places[inside].cluster, label, style),
                 NO_INDEX};
}

static void connect(Chart *chart, End from, End to, const char *text, const char *style)
{
    Arrow *arrow = picture_edge(&chart->picture, from.node, to.node,
                                (Label){LABEL_EDGE, text && text[0] ? text : NULL}, style);
    arrow->from_cluster = from.cluster;
    arrow->to_cluster = to.cluster;
}

/* The way into a composite state, or out of a history that remembers nothing. */
static void draw_default(Chart *chart, Index index)
{
    Arena *arena = chart->picture.arena;
    const MachineState *state = &chart->model->states.items[index];
    const char *effect = wording_of_block(arena, chart->model, &state->start);
    const char *text =
        effect[0] ? wrap_lines(arena, string_format(arena, "/ %s", effect), LABEL_WIDTH) : NULL;
    for (size_t i = 0; state->kind != STATE_PARALLEL && i < state->initial.count; i++)
        connect(chart, (End){chart->places[index].way_in, NO_INDEX},
                entering(chart, state->initial.items[i]), i == 0 ? text : NULL, "weight=4;");
}

static bool needs_detour(const Chart *chart, Index source, Index target)
{
    return source == target ? chart->places[source].cluster != NO_INDEX
                            : state_properly_contains(chart->model, source, target) ||
                                  state_properly_contains(chart->model, target, source);
}

static void draw_transition(Chart *chart, Index index)
{
    Arena *arena = chart->picture.arena;
    const Transition *transition = &chart->model->transitions.items[index];
    const IndexVec *sources = &transition->sources, *targets = &transition->targets;
    const Mark mark = chart->coverage->transitions[index];
    const char *style = mark_edge_style(mark);
    const char *headless = string_format(arena, "%sarrowhead=none;", style);
    const char *text = wrap_lines(
        arena, mark_text(arena, mark, wording_of_transition(arena, chart->model, transition, "\n")),
        LABEL_WIDTH);
    const Index scope = transition->scope;
    End from = sources->items[0] == scope ? new_end(chart, scope, NO_LABEL, PORT_STYLE)
                                          : leaving(chart, sources->items[0]);
    if (sources->count > 1 || targets->count > 1) {
        const End bar = new_end(chart, scope, NO_LABEL, BAR_STYLE);
        for (size_t i = 0; i < sources->count; i++)
            connect(chart, i == 0 ? from : leaving(chart, sources->items[i]), bar,
                    targets->count > 1 && i == 0 ? text : NULL, style);
        from = bar;
        text = targets->count > 1 ? NULL : text;
    } else if (sources->items[0] != scope &&
               needs_detour(chart, sources->items[0], targets->items[0])) {
        const End detour = new_end(chart, scope, (Label){LABEL_CENTRED, text}, DETOUR_STYLE);
        connect(chart, from, detour, NULL, headless);
        from = detour;
        text = NULL;
    }
    for (size_t i = 0; i < targets->count; i++)
        connect(chart, from, entering(chart, targets->items[i]), text, style);
}

Picture draw_machine(Arena *arena, const Model *model, const Coverage *coverage)
{
    Chart chart = {picture_new(arena, model->name), model, coverage,
                   ARENA_ARRAY(arena, Place, model->states.count)};
    chart.picture.style = "nodesep=0.4;ranksep=0.35;";
    chart.picture.node_style = "shape=box;style=rounded,filled;margin=0.1,0.04;height=0.42;"
                               "fillcolor=" FILL_BLUE ";";
    draw_state(&chart, 0);
    for (Index i = 0; i < model->states.count; i++)
        draw_default(&chart, i);
    for (Index i = 0; i < model->transitions.count; i++)
        if (model->transitions.items[i].targets.count > 0)
            draw_transition(&chart, i);
    if (coverage->suite)
        picture_caption(&chart.picture, MARK_LEGEND);
    return chart.picture;
}
