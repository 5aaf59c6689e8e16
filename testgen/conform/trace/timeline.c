#include "testgen/conform/trace/timeline.h"

#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

enum { ORDERED_SHOWN = 7, OTHERS_SHOWN = 4, COLUMNS_PER_MOMENT = 3 };

static void add_bars(Arena *arena, Timeline *timeline, const Model *model, const TraceLines *lines,
                     BarRole role)
{
    const size_t most = role == BAR_OTHER ? OTHERS_SHOWN : ORDERED_SHOWN;
    timeline->left_out[role] = lines->count > most ? lines->count - most : 0;
    for (size_t i = timeline->left_out[role]; i < lines->count; i++)
        VEC_PUSH(arena, &timeline->bars,
                 (Bar){&lines->items[i], trace_line_words(arena, model, &lines->items[i]), role});
}

typedef struct {
    Bar *bar;
    bool is_end;
} Edge;

static Moment moment_of(const Edge *edge)
{
    return edge->is_end ? edge->bar->line->end : edge->bar->line->start;
}

/* Calls that touch overlap. */
static int compare_edges(const void *a, const void *b, const void *context)
{
    (void)context;
    const int by_moment = COMPARE(moment_of(a), moment_of(b));
    return by_moment ? by_moment : COMPARE(((const Edge *)a)->is_end, ((const Edge *)b)->is_end);
}

static const char *client_title(Arena *arena, const TraceLine *line)
{
    return string_format(arena, "client %s",
                         line->client ? json_in_brief(arena, line->client) : "?");
}

/* A client whose calls overlap gets a further lane. */
static size_t take_lane(Arena *arena, Timeline *timeline, bool *is_busy, const char *title)
{
    size_t lane = 0;
    while (lane < timeline->lanes.count &&
           (is_busy[lane] || !string_equal(timeline->lanes.items[lane], title)))
        lane++;
    if (lane == timeline->lanes.count)
        VEC_PUSH(arena, &timeline->lanes, title);
    is_busy[lane] = true;
    return lane;
}

/* So that numbers are in their order. */
static int compare_titles(const void *a, const void *b, const void *context)
{
    const size_t first = strlen(*(const char *const *)a), second = strlen(*(const char *const *)b);
    return first != second ? COMPARE(first, second) : sort_compare_strings(a, b, context);
}

static void add_lanes(Arena *arena, Timeline *timeline)
{
    for (size_t i = 0; i < timeline->bars.count; i++) {
        const char *title = client_title(arena, timeline->bars.items[i].line);
        string_vec_add_once(arena, &timeline->lanes, title);
    }
    VEC_SORT(arena, &timeline->lanes, compare_titles, NULL);
}

static void lay_out(Arena *arena, Timeline *timeline)
{
    VEC(Edge) edges = {0};
    for (size_t i = 0; i < 2 * timeline->bars.count; i++)
        VEC_PUSH(arena, &edges, (Edge){&timeline->bars.items[i / 2], i % 2});
    VEC_SORT(arena, &edges, compare_edges, NULL);
    bool *is_busy = ARENA_ARRAY(arena, bool, timeline->bars.count);
    for (size_t moment = 0; moment < edges.count; moment++) {
        Bar *bar = edges.items[moment].bar;
        if (edges.items[moment].is_end) {
            bar->to = moment;
            is_busy[bar->lane] = false;
        } else {
            bar->from = moment;
            bar->lane = take_lane(arena, timeline, is_busy, client_title(arena, bar->line));
        }
    }
}

Timeline timeline_of(Arena *arena, const Model *model, const Breach *breach, const char *unit)
{
    Timeline timeline = {.unit = unit};
    TraceLine *culprit = ARENA_COPY(arena, TraceLine, &breach->culprit, 1);
    add_bars(arena, &timeline, model, &breach->order, BAR_ORDERED);
    add_bars(arena, &timeline, model, &breach->others, BAR_OTHER);
    add_bars(arena, &timeline, model, &(TraceLines){culprit, 1, 1}, BAR_CULPRIT);
    add_lanes(arena, &timeline);
    lay_out(arena, &timeline);
    return timeline;
}

static char mark_of(const Timeline *timeline, const Bar *bar)
{
    return (char)(bar->role == BAR_CULPRIT ? 'X' : 'a' + (int)(bar - timeline->bars.items));
}

static void describe_lane(Text *out, const Timeline *timeline, size_t lane)
{
    const size_t margin = out->length;
    for (size_t moment = 0; moment < 2 * timeline->bars.count; moment++) {
        for (size_t i = 0; i < timeline->bars.count; i++) {
            const Bar *bar = &timeline->bars.items[i];
            if (bar->lane != lane || bar->from != moment)
                continue;
            text_repeat(out, ' ', margin + COLUMNS_PER_MOMENT * moment - out->length);
            text_format(out, "[%c", mark_of(timeline, bar));
            text_repeat(out, bar->role == BAR_CULPRIT ? '=' : '-',
                        COLUMNS_PER_MOMENT * (bar->to - moment));
            text_add_char(out, trace_line_has_answer(bar->line) ? ']' : '>');
        }
    }
}

static void describe_lanes(Text *out, const Timeline *timeline)
{
    const StringVec *titles = &timeline->lanes;
    size_t width = 0;
    for (size_t i = 0; i < titles->count; i++)
        width = utf8_length(titles->items[i]) > width ? utf8_length(titles->items[i]) : width;
    for (size_t i = 0; i < titles->count; i++) {
        text_format(out, "  %s  ", titles->items[i]);
        text_repeat(out, ' ', width - utf8_length(titles->items[i]));
        describe_lane(out, timeline, i);
        text_add_char(out, '\n');
    }
}

void timeline_describe(Text *out, const Timeline *timeline)
{
    static const char *const headings[] = {[BAR_ORDERED] = "The longest order that works:",
                                           [BAR_OTHER] = "Also under way, and of no help:",
                                           [BAR_CULPRIT] = "The call that breaks it:"};
    describe_lanes(out, timeline);
    text_add_char(out, '\n');
    for (size_t i = 0; i < timeline->bars.count; i++) {
        const Bar *bar = &timeline->bars.items[i];
        const bool is_first = i == 0 || bar[-1].role != bar->role;
        if (is_first)
            text_format(out, "%s\n", headings[bar->role]);
        if (is_first && timeline->left_out[bar->role] > 0)
            text_format(out, "     %s, and\n",
                        string_counted(out->arena, timeline->left_out[bar->role], "earlier call"));
        text_format(out, "  %c  %s %zu: %s\n", mark_of(timeline, bar), timeline->unit,
                    bar->line->number, bar->words);
    }
}
