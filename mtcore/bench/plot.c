/* Times lie on a logarithmic axis of whole decades. In a scatter plot a band beyond the last decade
 * holds the tasks that a planner did not solve. */
#include "mtcore/bench/plot.h"

#include "base/html.h"
#include "base/utf8.h"

#include <math.h>

enum {
    LEFT = 76,
    TOP = 14,
    BELOW = 48,
    SIDE = 320, /* the height of every plot, and the width of a scatter plot */
    CACTUS_WIDTH = 560,
    BAND = 34,
    LEGEND_LINE = 20,
    LETTER_WIDTH = 8,
    MOST_COUNT_TICKS = 10,
    MOST_DOTS = 150,
};

typedef struct {
    int least, most; /* powers of ten */
    double length;
} TimeAxis;

static const uint32_t colours[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                   0xE69F00, 0x56B4E9, 0x333333};

uint32_t plot_colour(size_t planner)
{
    return colours[planner % COUNT_OF(colours)];
}

static TimeAxis time_axis(const BenchResults *results, double length)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < results->bench->tasks.count * results->bench->planners.count; i++)
        if (standing_is_solved(&results->standings[i])) {
            least = fmin(least, standing_seconds(&results->standings[i]));
            most = fmax(most, standing_seconds(&results->standings[i]));
        }
    if (most == 0)
        return (TimeAxis){0, 1, length};
    return (TimeAxis){(int)floor(log10(least) + 1e-9), (int)floor(log10(most) + 1e-9) + 1, length};
}

static double along(TimeAxis axis, double seconds)
{
    return (log10(seconds) - axis.least) / (axis.most - axis.least) * axis.length;
}

/* Coordinates count from the plot's lower left corner, upward. */
static void add_line(Text *out, double x1, double y1, double x2, double y2, const char *style)
{
    text_format(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>\n", LEFT + x1, TOP + SIDE - y1,
                LEFT + x2, TOP + SIDE - y2, style);
}

static void add_label(Text *out, double x, double y, const char *anchor, const char *label)
{
    text_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", LEFT + x,
                TOP + SIDE - y + 4, anchor);
    html_add_text(out, label);
    text_add(out, "</text>\n");
}

static void add_dot(Text *out, double x, double y, uint32_t colour, const char *title)
{
    text_format(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"#%06X\" opacity=\".7\">",
                LEFT + x, TOP + SIDE - y, colour);
    html_add_element(out, "title", title);
    text_add(out, "</circle>\n");
}

static const char GRID[] = "stroke=\"#dde2e8\"";

static void add_x_tick(Text *out, double x, const char *label)
{
    add_line(out, x, 0, x, SIDE, GRID);
    add_label(out, x, -14, "middle", label);
}

static void add_y_tick(Text *out, double y, double width, const char *label)
{
    add_line(out, 0, y, width, y, GRID);
    add_label(out, -6, y, "end", label);
}

static const char *decade_label(Arena *arena, int power)
{
    return string_format(arena, "%g", pow(10, power));
}

static void add_time_ticks(Text *out, TimeAxis axis, double width)
{
    for (int power = axis.least; power <= axis.most; power++)
        add_y_tick(out, along(axis, pow(10, power)), width, decade_label(out->arena, power));
}

static void begin_plot(Text *out, double width, double margin, double height, const char *x_title,
                       const char *y_title)
{
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" "
                "height=\"%.0f\" font-size=\"13\" font-family=\"sans-serif\" fill=\"#1f2933\">\n",
                LEFT + width + margin, fmax(height, TOP + SIDE + BELOW));
    html_add_element(out, "title", string_format(out->arena, "%s against %s", y_title, x_title));
    add_label(out, width / 2, -36, "middle", x_title);
    text_format(out, "<text transform=\"translate(14 %d) rotate(-90)\" text-anchor=\"middle\">",
                TOP + SIDE / 2);
    html_add_text(out, y_title);
    text_add(out, "</text>\n");
}

static size_t count_step(size_t most)
{
    size_t step = 1;
    for (size_t i = 0; step * MOST_COUNT_TICKS < most; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

static void add_curve(Text *out, const BenchResults *results, Index planner, TimeAxis axis,
                      double unit)
{
    static const char *const dashes[] = {"none", "7 4", "2 3"};
    const char *name = results->bench->planners.items[planner].name;
    const size_t count = results->summaries[planner].outcomes[RUN_SOLVED];
    const double *times = results_solved_times(out->arena, results, planner);
    const char *style = string_format(
        out->arena, "fill=\"none\" stroke=\"#%06X\" stroke-width=\"2\" stroke-dasharray=\"%s\"",
        plot_colour(planner), dashes[planner / COUNT_OF(colours) % COUNT_OF(dashes)]);
    text_format(out, "<polyline %s points=\"", style);
    for (size_t i = 0; i < count; i++)
        text_format(out, "%.1f,%.1f ", LEFT + unit * (double)(i + 1),
                    TOP + SIDE - along(axis, times[i]));
    text_add(out, "\"/>\n");
    for (size_t i = 0; i < count && count <= MOST_DOTS; i++)
        add_dot(out, unit * (double)(i + 1), along(axis, times[i]), plot_colour(planner),
                string_format(out->arena, "%s: %zu within %.3f s", name, i + 1, times[i]));
    const double y = SIDE - 8 - LEGEND_LINE * (double)planner;
    add_line(out, CACTUS_WIDTH + 16, y, CACTUS_WIDTH + 40, y, style);
    add_label(out, CACTUS_WIDTH + 46, y, "start",
              string_format(out->arena, "%s (%zu)", name, count));
}

void plot_cactus(Text *out, const BenchResults *results)
{
    const Bench *bench = results->bench;
    size_t longest_name = 0;
    for (size_t p = 0; p < bench->planners.count; p++)
        if (utf8_length(bench->planners.items[p].name) > longest_name)
            longest_name = utf8_length(bench->planners.items[p].name);
    begin_plot(out, CACTUS_WIDTH, 110 + LETTER_WIDTH * (double)longest_name,
               TOP + LEGEND_LINE * (double)bench->planners.count, "tasks solved",
               "seconds for each");
    const TimeAxis axis = time_axis(results, SIDE);
    add_time_ticks(out, axis, CACTUS_WIDTH);
    const double unit = CACTUS_WIDTH / (double)bench->tasks.count;
    for (size_t count = 0; count <= bench->tasks.count; count += count_step(bench->tasks.count))
        add_x_tick(out, unit * (double)count, string_format(out->arena, "%zu", count));
    for (Index p = 0; p < bench->planners.count; p++)
        add_curve(out, results, p, axis, unit);
    text_add(out, "</svg>\n");
}

static double place_of(TimeAxis axis, const Standing *standing)
{
    return standing_is_solved(standing) ? along(axis, standing_seconds(standing)) : SIDE;
}

static const char *described(Arena *arena, const Standing *standing)
{
    return standing_is_solved(standing) ? string_format(arena, "%.3f s", standing_seconds(standing))
                                        : run_outcome_name(standing->typical->outcome);
}

void plot_scatter(Text *out, const BenchResults *results, Index planner)
{
    Arena *arena = out->arena;
    const Bench *bench = results->bench;
    begin_plot(out, SIDE, BAND, 0,
               string_format(arena, "%s, seconds", bench->planners.items[0].name),
               string_format(arena, "%s, seconds", bench->planners.items[planner].name));
    const TimeAxis axis = time_axis(results, SIDE - BAND);
    add_time_ticks(out, axis, SIDE);
    for (int power = axis.least; power <= axis.most; power++)
        add_x_tick(out, along(axis, pow(10, power)), decade_label(arena, power));
    add_x_tick(out, SIDE, "");
    add_label(out, SIDE - 12, -14, "start", "failed");
    add_y_tick(out, SIDE, SIDE, "failed");
    add_line(out, 0, 0, SIDE, SIDE, "stroke=\"#7b8794\" stroke-dasharray=\"4 4\"");
    Arena *scratch = arena_new(arena);
    for (size_t t = 0; t < bench->tasks.count; t++) {
        const Standing *base = results_standing(results, t, 0);
        const Standing *own = results_standing(results, t, planner);
        if (base->runs > 0 && own->runs > 0)
            add_dot(out, place_of(axis, base), place_of(axis, own), plot_colour(planner),
                    string_format(scratch, "%s: %s against %s",
                                  results_task_name(scratch, results, t), described(scratch, own),
                                  described(scratch, base)));
        arena_clear(scratch);
    }
    arena_destroy(scratch);
    text_add(out, "</svg>\n");
}
