#include "tools/draw/state_graph.h"

#include "base/tunables.h"
#include "tools/draw/card.h"

#include <string.h>

enum { CALLS_SHOWN = 4 }; /* on one edge */

/* About twice what drawing and writing take. */
static const double SECONDS_PER_BYTE = 40e-9, SECONDS_PER_STEP = 10e-6;

Index state_graph_add_node(StateGraph *graph, const char *text)
{
    VEC_PUSH(graph->arena, &graph->nodes, (GraphNode){string_copy(graph->arena, text)});
    graph->text_bytes += strlen(text);
    return (Index)graph->nodes.count - 1;
}

void state_graph_visit(StateGraph *graph, Index state, Index node)
{
    while (graph->node_of.count <= state)
        VEC_PUSH(graph->arena, &graph->node_of, NO_INDEX);
    graph->node_of.items[state] = node;
    graph->nodes.items[node].states++;
    if (graph->states++ == 0)
        state_graph_tag(graph, node, TAG_INITIAL, NULL);
}

void state_graph_tag(StateGraph *graph, Index node, TagKind kind, const char *name)
{
    GraphNode *tagged = &graph->nodes.items[node];
    size_t at = 0;
    while (at < tagged->tags.count &&
           (tagged->tags.items[at].kind != kind || tagged->tags.items[at].name != name))
        at++;
    if (at == tagged->tags.count)
        VEC_PUSH(graph->arena, &tagged->tags, (Tag){kind, name});
    tagged->tags.items[at].states++;
}

void state_graph_add_step(StateGraph *graph, Index from_node, Index to_state, const char *label,
                          bool is_covered)
{
    const Index known = intern_string(graph->arena, &graph->labels, label).index;
    VEC_PUSH(graph->arena, &graph->steps, (GraphStep){from_node, to_state, known, is_covered});
    graph->steps_back += to_state < graph->states;
}

bool state_graph_has_time(const StateGraph *graph, GraphLimits limits, Budget *budget)
{
    if (limits.only_counts || graph->is_folded)
        return true;
    /* Most steps forward lead to states that are never visited, and are dropped. */
    const size_t steps_kept = graph->states + 2 * graph->steps_back;
    const double writing =
        (double)graph->text_bytes * SECONDS_PER_BYTE + (double)steps_kept * SECONDS_PER_STEP;
    if (clock_seconds() + writing < budget->deadline)
        return true;
    budget->deadline -= writing;
    return budget_check(budget);
}

void state_graph_limit_work(GraphLimits limits, size_t seen, Budget *budget)
{
    if (limits.wants_all && seen > limits.max_states && budget->work_limit > WORK_DRAWING_A_PART)
        budget->work_limit = WORK_DRAWING_A_PART;
}

void state_graph_finish(StateGraph *graph, const Budget *budget)
{
    for (size_t i = 0; i < graph->steps.count; i++) {
        const GraphStep step = graph->steps.items[i];
        if (step.to_state < graph->node_of.count && graph->node_of.items[step.to_state] != NO_INDEX)
            graph->steps.items[graph->transitions++] = step;
        else
            state_graph_tag(graph, step.from_node, TAG_CUT, NULL);
    }
    graph->is_complete = graph->states > 0 && graph->transitions == graph->steps.count;
    graph->steps.count = graph->transitions;
    graph->limit = graph->is_complete ? LIMIT_NONE : budget->reached;
}

static const struct {
    const char *words, *ink, *style;
} tag_looks[] = {
    [TAG_INITIAL] = {"► initial", INK_BLUE,
                     "penwidth=2.5;color=" INK_BLUE ";fillcolor=" FILL_BLUE ";"},
    [TAG_CUT] = {"… goes on", INK_QUIET, "style=rounded,filled,dashed;"},
    [TAG_DEAD_END] = {"■ dead end", INK, "fillcolor=" FILL_GREY ";"},
    [TAG_GOAL] = {"★ goal", INK_GREEN,
                  "peripheries=2;color=" INK_GREEN ";fillcolor=" FILL_GREEN ";"},
    [TAG_BROKEN] = {"▲ breaks", INK_RED, "penwidth=2.5;color=" INK_RED ";fillcolor=" FILL_RED ";"},
};

static Mark mark_of(const StateGraph *graph, bool is_covered)
{
    return !graph->shows_coverage ? MARK_NONE : is_covered ? MARK_COVERED : MARK_UNCOVERED;
}

/* A goal or a dead end colours a folded node only if all its states are such. */
static const char *word_tag(Text *style, const GraphNode *node, const Tag *tag, Mark mark)
{
    const bool is_partial = tag->kind >= TAG_DEAD_END && tag->states < node->states;
    if (tag->kind == TAG_CUT ? mark == MARK_NONE : !is_partial || tag->kind == TAG_BROKEN)
        text_add(style, tag_looks[tag->kind].style);
    return string_format(style->arena, "%s%s%s%s", tag_looks[tag->kind].words, tag->name ? " " : "",
                         tag->name ? tag->name : "",
                         is_partial ? string_format(style->arena, " (%zu)", tag->states) : "");
}

/* Plain text keeps the DOT of a large graph small. */
static Label plain_label(Arena *arena, const char *text, const char *loops, const CardLines *tags)
{
    if (loops)
        text = string_format(arena, "%s\n↻ %s", text, loops);
    for (size_t i = 0; i < tags->count; i++)
        text = string_format(arena, "%s\n%s", text, tags->items[i].text);
    return (Label){LABEL_FLUSH_LEFT, text};
}

static Label folded_label(Arena *arena, const char *text, size_t states, const char *loops,
                          const CardLines *tags)
{
    Card card = {0};
    VEC_PUSH(arena, &card.lines, (CardLine){text, .face = FACE_BOLD});
    card_add(arena, &card, string_counted(arena, states, "state"));
    if (loops)
        VEC_PUSH(arena, &card.lines, (CardLine){string_format(arena, "↻ %s", loops), INK_QUIET});
    VEC_APPEND(arena, &card.lines, tags);
    return card_label(arena, &card);
}

static void draw_node(const StateGraph *graph, const GraphNode *node, const char *loops,
                      Picture *picture)
{
    Arena *arena = picture->arena;
    const Mark mark = mark_of(graph, node->is_covered);
    const char *text = mark_text(arena, mark, node->text);
    Text style = text_new(arena);
    if (mark != MARK_NONE)
        text_add(&style, mark_box_style(mark));
    CardLines tags = {0};
    for (TagKind kind = TAG_INITIAL; kind <= TAG_BROKEN; kind++)
        for (size_t i = 0; i < node->tags.count; i++)
            if (node->tags.items[i].kind == kind)
                VEC_PUSH(arena, &tags,
                         (CardLine){word_tag(&style, node, &node->tags.items[i], mark),
                                    tag_looks[kind].ink});
    picture_node(picture, NO_INDEX,
                 graph->is_folded ? folded_label(arena, text, node->states, loops, &tags)
                                  : plain_label(arena, text, loops, &tags),
                 text_string(&style));
}

/* All steps from one node to another. */
typedef struct {
    Index from, to;
    Index labels[CALLS_SHOWN];
    uint32_t label_count; /* different ones, shown or not */
    bool is_covered;
} Bundle;

typedef VEC(Bundle) Bundles;

static Bundles bundle_steps(Arena *arena, const StateGraph *graph)
{
    Bundles bundles = {0};
    Interner ends = {0}, labelled = {0};
    for (size_t i = 0; i < graph->steps.count; i++) {
        const GraphStep *step = &graph->steps.items[i];
        const Index key[] = {step->from_node, graph->node_of.items[step->to_state], step->label};
        const Index known = intern_bytes(arena, &ends, key, 2 * sizeof(Index)).index;
        if (known >= bundles.count)
            VEC_PUSH(arena, &bundles, (Bundle){key[0], key[1]});
        Bundle *bundle = &bundles.items[known];
        bundle->is_covered |= step->is_covered;
        if (graph->is_folded && !intern_bytes(arena, &labelled, key, sizeof key).is_new)
            continue;
        if (bundle->label_count < CALLS_SHOWN)
            bundle->labels[bundle->label_count] = step->label;
        bundle->label_count++;
    }
    return bundles;
}

static const char *bundle_text(Arena *arena, const StateGraph *graph, const Bundle *bundle,
                               const char *between)
{
    const uint32_t shown =
        bundle->label_count > CALLS_SHOWN ? CALLS_SHOWN - 1 : bundle->label_count;
    const char *text = intern_string_at(&graph->labels, bundle->labels[0]);
    for (uint32_t i = 1; i < shown; i++)
        text = string_format(arena, "%s%s%s", text, between,
                             intern_string_at(&graph->labels, bundle->labels[i]));
    if (shown < bundle->label_count)
        text = string_format(arena, "%s%sand %u more", text, between, bundle->label_count - shown);
    return text;
}

static void add_captions(const StateGraph *graph, Picture *picture)
{
    Arena *arena = picture->arena;
    picture_caption(
        picture,
        string_format(
            arena, "%s: %s%s and %s%s", picture->name, graph->is_complete ? "" : "cut off after ",
            string_counted(arena, graph->states, "state"),
            string_counted(arena, graph->transitions, "transition"),
            graph->is_folded ? string_format(arena, ", folded into %zu", graph->nodes.count) : ""));
    if (graph->shows_coverage)
        picture_caption(picture, "✓ solid: visited by a test      ? dashed: not visited");
}

/* Labels are wide and low, so many nodes at one depth read better as a column. */
static bool is_wider_than_deep(Arena *arena, const StateGraph *graph)
{
    size_t *depths = ARENA_ARRAY(arena, size_t, graph->nodes.count);
    size_t *widths = ARENA_ARRAY(arena, size_t, graph->nodes.count + 1);
    size_t deepest = 0, widest = 0;
    for (size_t i = 0; i < graph->steps.count; i++) {
        const Index to = graph->node_of.items[graph->steps.items[i].to_state];
        if (to == 0 || depths[to] > 0)
            continue;
        depths[to] = depths[graph->steps.items[i].from_node] + 1;
        const size_t width = ++widths[depths[to]];
        deepest = MAX(depths[to], deepest);
        widest = MAX(width, widest);
    }
    return widest > deepest + 2;
}

/* Other edges run through the tall label of a loop with several calls, and nearly every folded node
 * has one. */
static bool stands_inside(const StateGraph *graph, const Bundle *bundle)
{
    return bundle->from == bundle->to && (graph->is_folded || bundle->label_count > 1);
}

Picture state_graph_draw(const StateGraph *graph, const char *name)
{
    Arena *arena = graph->arena, *scratch = arena_new(arena);
    Picture picture = picture_new(arena, name);
    picture.style = is_wider_than_deep(scratch, graph) ? "rankdir=LR;nodesep=0.25;ranksep=0.3;"
                                                       : "nodesep=0.35;ranksep=0.35;";
    picture.node_style =
        "shape=box;style=rounded,filled;margin=0.12,0.07;fillcolor=" FILL_SHADE ";";
    const char **loops = ARENA_ARRAY(scratch, const char *, graph->nodes.count);
    const Bundles bundles = bundle_steps(scratch, graph);
    for (size_t i = 0; i < bundles.count; i++) {
        const Bundle *bundle = &bundles.items[i];
        if (stands_inside(graph, bundle))
            loops[bundle->from] =
                bundle_text(arena, graph, bundle, graph->is_folded ? ", " : "\n↻ ");
        else
            picture_edge(&picture, bundle->from, bundle->to,
                         (Label){LABEL_EDGE, bundle_text(arena, graph, bundle, "\n")},
                         mark_edge_style(mark_of(graph, bundle->is_covered)));
    }
    for (size_t i = 0; i < graph->nodes.count; i++)
        draw_node(graph, &graph->nodes.items[i], loops[i], &picture);
    add_captions(graph, &picture);
    arena_destroy(scratch);
    return picture;
}
