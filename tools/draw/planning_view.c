/* Columns of facts and actions, in turn. The layout is so regular that it is made here, in points,
 * and Graphviz only paints it. A mutex is an arc beside its column. */
#include "tools/draw/planning_view.h"

#include "base/sort.h"
#include "base/utf8.h"
#include "tools/draw/planning_thin.h"

enum { ROW = 22, BOX_HEIGHT = 17, CHARACTER_WIDTH = 6, GAP = 84, MOST_BULGE = 60, POINTS = 72 };
enum { MOST_NODES = 10000 };
enum { MUTEXES_SHOWN = 150 }; /* in one column */

#define PLANNED_EDGE "penwidth=2;color=" INK_BLUE ";"
#define PLANNED_BOX PLANNED_EDGE "fillcolor=" FILL_BLUE ";"
#define MUTEX_EDGE "style=dashed;penwidth=0.6;color=" INK_RED "99;"

typedef struct {
    const char *label; /* NULL for a persistence */
    bool in_plan;
    double weight; /* orders the column */
    int y;
    Index node;
} Cell;

typedef struct {
    VEC(Cell) cells;
    int left, right;
} Column;

static int compare_weights(const void *a, const void *b, const void *cells)
{
    return COMPARE(((const Cell *)cells)[*(const Index *)a].weight,
                   ((const Cell *)cells)[*(const Index *)b].weight);
}

/* Centres the cells around y = 0. */
static void arrange(Arena *arena, Column *column)
{
    IndexVec order = {0};
    for (Index i = 0; i < column->cells.count; i++)
        VEC_PUSH(arena, &order, i);
    VEC_SORT(arena, &order, compare_weights, column->cells.items);
    for (size_t i = 0; i < order.count; i++)
        column->cells.items[order.items[i]].y = ((int)order.count - 1 - 2 * (int)i) * ROW / 2;
}

static void draw_column(Picture *picture, Column *column, int left, const char *heading, int top,
                        const char *style)
{
    Arena *arena = picture->arena;
    size_t longest = utf8_length(heading);
    for (size_t i = 0; i < column->cells.count; i++)
        if (column->cells.items[i].label && utf8_length(column->cells.items[i].label) > longest)
            longest = utf8_length(column->cells.items[i].label);
    const int width = CHARACTER_WIDTH * ((int)longest + 2), middle = left + width / 2;
    column->left = left;
    column->right = left + width;
    picture_node(picture, NO_INDEX, (Label){LABEL_CENTRED, heading},
                 string_format(arena, "pos=%d,%d;shape=plaintext;style=solid;fontcolor=%s;", middle,
                               top, INK_QUIET));
    for (size_t i = 0; i < column->cells.count; i++) {
        Cell *cell = &column->cells.items[i];
        cell->node = picture_node(picture, NO_INDEX, (Label){LABEL_CENTRED, cell->label},
                                  string_format(arena, "pos=%d,%d;width=%.3f;height=%.3f;%s%s",
                                                middle, cell->y, (double)width / POINTS,
                                                cell->label ? (double)BOX_HEIGHT / POINTS : 0.01,
                                                cell->label ? style : "fixedsize=shape;",
                                                cell->in_plan ? PLANNED_BOX : ""));
    }
}

/* A curve that leaves and arrives level, its control points `pull` away. */
static void draw_curve(Picture *picture, const Cell *from, int from_x, int from_pull,
                       const Cell *to, int to_x, int to_pull, const char *style)
{
    picture_edge(picture, from->node, to->node, NO_LABEL,
                 string_format(picture->arena, "pos=%d,%d %d,%d %d,%d %d,%d;%s", from_x, from->y,
                               from_x + from_pull, from->y, to_x + to_pull, to->y, to_x, to->y,
                               style));
}

static void draw_link(Picture *picture, const Column *left, size_t from, const Column *right,
                      size_t to)
{
    const Cell *a = &left->cells.items[from], *b = &right->cells.items[to];
    draw_curve(picture, a, left->right, GAP / 3, b, right->left, -GAP / 3,
               a->in_plan && b->in_plan ? PLANNED_EDGE : "");
}

/* Returns how many were left out. */
static size_t draw_mutexes(Picture *picture, const Column *column, const PicturePairs *pairs)
{
    if (pairs->count > MUTEXES_SHOWN)
        return pairs->count;
    for (size_t i = 0; i < pairs->count; i++) {
        const Cell *a = &column->cells.items[pairs->items[i].first];
        const Cell *b = &column->cells.items[pairs->items[i].second];
        const int distance = a->y > b->y ? a->y - b->y : b->y - a->y;
        const int bulge = MOST_BULGE * distance / (distance + 3 * ROW);
        draw_curve(picture, a, column->right, bulge, b, column->right, bulge, MUTEX_EDGE);
    }
    return 0;
}

static Column fact_column(Arena *arena, const PictureLevel *level)
{
    Column column = {0};
    for (size_t i = 0; i < level->facts.count; i++)
        VEC_PUSH(arena, &column.cells,
                 (Cell){level->facts.items[i].label, level->facts.items[i].in_plan});
    arrange(arena, &column);
    return column;
}

static double sum_of_heights(const Column *column, const IndexVec *cells)
{
    double sum = 0;
    for (size_t i = 0; i < cells->count; i++)
        sum += column->cells.items[cells->items[i]].y;
    return sum;
}

/* Each action stands near the facts that it needs and gives. */
static Column action_column(Arena *arena, const PictureLevel *level, const Column *before,
                            const Column *after)
{
    Column column = {0};
    for (size_t i = 0; i < level->actions.count; i++) {
        const PictureAction *action = &level->actions.items[i];
        const size_t links = action->needs.count + action->gives.count;
        const double sum =
            sum_of_heights(before, &action->needs) + sum_of_heights(after, &action->gives);
        VEC_PUSH(arena, &column.cells,
                 (Cell){action->label, action->in_plan, links > 0 ? -sum / (double)links : 0});
    }
    arrange(arena, &column);
    return column;
}

static void draw_links(Picture *picture, const PictureLevel *level, const Column *before,
                       const Column *actions, const Column *after)
{
    for (int planned = 0; planned <= 1; planned++) { /* the plan is painted last */
        for (size_t i = 0; i < level->actions.count; i++) {
            const PictureAction *action = &level->actions.items[i];
            for (size_t k = 0; action->in_plan == planned && k < action->needs.count; k++)
                draw_link(picture, before, action->needs.items[k], actions, i);
            for (size_t k = 0; action->in_plan == planned && k < action->gives.count; k++)
                draw_link(picture, actions, i, after, action->gives.items[k]);
        }
    }
}

static int height_of_headings(const PlanningPicture *graph)
{
    size_t rows = 0;
    for (size_t i = 0; i < graph->levels.count; i++) {
        const PictureLevel *level = &graph->levels.items[i];
        rows = MAX(level->actions.count, rows);
        rows = MAX(level->facts.count, rows);
    }
    return ((int)rows + 2) * ROW / 2;
}

static void add_captions(Picture *picture, const PlanningPicture *graph, size_t left_out)
{
    picture_caption(picture, graph->status == PLAN_FOUND        ? "bold: the plan"
                             : graph->status == PLAN_UNSOLVABLE ? "there is no plan"
                                                                : "no plan was found in time");
    picture_caption(picture, "a line through an action level: the fact persists      "
                             "dashed arc: mutually exclusive");
    if (left_out > 0)
        picture_caption(picture,
                        string_format(picture->arena,
                                      "%zu mutexes of crowded columns are not drawn", left_out));
    if (graph->is_cut)
        picture_caption(picture, "later levels are cut off");
}

static const char *heading_of(Arena *arena, const char *what, size_t level, size_t shown,
                              size_t all)
{
    return shown == all ? string_format(arena, "%s %zu", what, level)
                        : string_format(arena, "%s %zu (%zu of %zu)", what, level, shown, all);
}

static Picture draw_levels(Arena *arena, const char *name, const PlanningPicture *graph,
                           const PlanningPicture *whole)
{
    Picture picture = picture_new(arena, name);
    picture.is_laid_out = true;
    picture.style = "layout=nop2;outputorder=edgesfirst;";
    picture.node_style = "shape=box;margin=0.02,0.01;fontsize=10;style=filled;fillcolor=white;"
                         "color=" FRAME_GREY ";";
    picture.edge_style = "dir=none;color=" FRAME_GREY ";";
    const int top = height_of_headings(graph);
    size_t left_out = 0;
    Column before = {0};
    for (size_t i = 0; i < graph->levels.count; i++) {
        const PictureLevel *level = &graph->levels.items[i], *full = &whole->levels.items[i];
        Column facts = fact_column(arena, level);
        Column actions = action_column(arena, level, &before, &facts);
        if (i > 0)
            draw_column(&picture, &actions, before.right + GAP,
                        heading_of(arena, "actions", i, level_operator_count(level),
                                   level_operator_count(full)),
                        top, "fillcolor=" FILL_GREY ";");
        draw_column(&picture, &facts, actions.right + GAP,
                    heading_of(arena, "facts", i, level->facts.count, full->facts.count), top,
                    "style=rounded,filled;");
        draw_links(&picture, level, &before, &actions, &facts);
        left_out += draw_mutexes(&picture, &actions, &level->action_mutexes);
        left_out += draw_mutexes(&picture, &facts, &level->fact_mutexes);
        before = facts;
    }
    add_captions(&picture, graph, left_out);
    return picture;
}

PlanningView draw_planning_graph(Arena *arena, const PddlTask *task, bool by_means_ends,
                                 Budget *budget)
{
    const GraphplanKind kind = by_means_ends ? GRAPHPLAN_MEANS_ENDS : GRAPHPLAN_PLAIN;
    const PlanningPicture graph = planning_picture(arena, task, kind, MOST_NODES, budget);
    const PlanningPicture thin = planning_thin(arena, &graph);
    const bool is_thinned = thin.levels.items != graph.levels.items;
    return (PlanningView){draw_levels(arena, task->problem_name, &thin, &graph),
                          graph.is_cut || is_thinned, graph.status == PLAN_UNKNOWN};
}
