#include "testgen/conform/trace/timeline.h"

#include "base/sort.h"
#include "base/utf8.h"

enum { ORDERED_SHOWN = 7, OTHERS_SHOWN = 4, COLUMNS_PER_MOMENT = 3 };

#define CULPRIT_MARK 'X'

typedef struct {
    const TraceLine *line;
    char mark;
} Bar;

typedef struct {
    const char *title;
    Text drawn;
} Lane;

typedef struct {
    Arena *arena;
    const Model *model;
    VEC(Bar) bars;
    VEC(Lane) lanes;
} Timeline;

/* Only the order of moments shows, not how far they are apart. */
static size_t column_of(const Timeline *timeline, Moment moment)
{
    size_t earlier = 0;
    for (size_t i = 0; i < timeline->bars.count; i++) {
        const TraceLine *line = timeline->bars.items[i].line;
        earlier += (size_t)(line->start < moment) + (size_t)(line->end < moment);
    }
    return COLUMNS_PER_MOMENT * earlier;
}

/* A client whose calls overlap gets a further lane. */
static Text *lane_for(Timeline *timeline, const TraceLine *line, size_t column)
{
    Arena *arena = timeline->arena;
    const char *title =
        string_format(arena, "client %s", line->client ? json_in_brief(arena, line->client) : "?");
    for (size_t i = 0; i < timeline->lanes.count; i++) {
        Lane *lane = &timeline->lanes.items[i];
        if (string_equal(lane->title, title) && lane->drawn.length <= column)
            return &lane->drawn;
    }
    VEC_PUSH(arena, &timeline->lanes, (Lane){title, text_new(arena)});
    return &VEC_LAST(&timeline->lanes).drawn;
}

static void draw_bar(Timeline *timeline, const Bar *bar)
{
    const size_t start = column_of(timeline, bar->line->start);
    Text *lane = lane_for(timeline, bar->line, start);
    text_repeat(lane, ' ', start - lane->length);
    text_format(lane, "[%c", bar->mark);
    text_repeat(lane, bar->mark == CULPRIT_MARK ? '=' : '-',
                column_of(timeline, bar->line->end) - start);
    text_add_char(lane, trace_line_has_answer(bar->line) ? ']' : '>');
}

static int compare_starts(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Bar *)a)->line->start, ((const Bar *)b)->line->start);
}

static void draw_lanes(Text *out, Timeline *timeline)
{
    VEC_SORT(timeline->arena, &timeline->bars, compare_starts, NULL);
    for (size_t i = 0; i < timeline->bars.count; i++)
        draw_bar(timeline, &timeline->bars.items[i]);
    size_t width = 0;
    for (size_t i = 0; i < timeline->lanes.count; i++)
        if (utf8_length(timeline->lanes.items[i].title) > width)
            width = utf8_length(timeline->lanes.items[i].title);
    for (size_t i = 0; i < timeline->lanes.count; i++) {
        const Lane *lane = &timeline->lanes.items[i];
        text_format(out, "  %s", lane->title);
        text_repeat(out, ' ', width - utf8_length(lane->title));
        text_format(out, "  %s\n", text_string(&lane->drawn));
    }
}

static void add_bar(Timeline *timeline, Text *legend, const TraceLine *line, bool is_culprit)
{
    const char mark = (char)(is_culprit ? CULPRIT_MARK : 'a' + (int)timeline->bars.count);
    VEC_PUSH(timeline->arena, &timeline->bars, (Bar){line, mark});
    text_format(legend, "  %c  line %zu: %s\n", mark, line->number,
                trace_line_words(timeline->arena, timeline->model, line));
}

void timeline_draw(Text *out, const Model *model, const Breach *breach)
{
    Timeline timeline = {out->arena, model};
    Text legend = text_new(out->arena);
    const TraceLines *order = &breach->order, *others = &breach->others;
    const size_t skipped = order->count > ORDERED_SHOWN ? order->count - ORDERED_SHOWN : 0;
    if (skipped > 0)
        text_format(&legend, "The longest order that works has %zu calls, and ends:\n",
                    order->count);
    else if (order->count > 0)
        text_add(&legend, "The longest order that works:\n");
    for (size_t i = skipped; i < order->count; i++)
        add_bar(&timeline, &legend, &order->items[i], false);
    if (others->count > 0)
        text_add(&legend, "Also under way, and of no help:\n");
    if (others->count > OTHERS_SHOWN)
        text_format(&legend, "     %s, and\n",
                    string_counted(out->arena, others->count - OTHERS_SHOWN, "earlier call"));
    for (size_t i = others->count > OTHERS_SHOWN ? others->count - OTHERS_SHOWN : 0;
         i < others->count; i++)
        add_bar(&timeline, &legend, &others->items[i], false);
    text_add(&legend, "The call that breaks it:\n");
    add_bar(&timeline, &legend, &breach->culprit, true);
    draw_lanes(out, &timeline);
    text_format(out, "\n%s", text_string(&legend));
}
