#include "tools/draw/timeline_svg.h"

#include "base/html.h"
#include "base/utf8.h"
#include "tools/draw/picture.h"

/* In pixels. The font is monospaced, so that widths are known without measuring. */
enum { MARGIN = 16, LETTER = 8, PADDING = 8, GAP = 18, LINE = 20, BAR = 26, LANE = 40 };
enum { BASELINE = 17, FIRST_WIDE_CHARACTER = 0x2E80, NOTES_SHOWN = 8, NOTE_LETTERS = 140 };

static const struct {
    const char *ink, *fill, *meaning;
} styles[BAR_ROLES] = {
    [BAR_ORDERED] = {INK_GREEN, FILL_GREEN, "the longest order that works"},
    [BAR_OTHER] = {INK_QUIET, FILL_SHADE, "under way, and of no help"},
    [BAR_CULPRIT] = {INK_RED, FILL_RED, "the call that breaks it"},
};

typedef struct {
    Text body;
    size_t right, bottom; /* of all that is drawn */
} Canvas;

static size_t larger(size_t a, size_t b)
{
    return MAX(a, b);
}

static size_t width_of(const char *text)
{
    size_t letters = 0;
    while (*text)
        letters += utf8_next(&text) >= FIRST_WIDE_CHARACTER ? 2 : 1;
    return LETTER * letters;
}

/* In a row as high as a bar. Returns where it ends. */
static size_t draw_text(Canvas *canvas, size_t x, size_t y, const char *ink, const char *text)
{
    text_format(&canvas->body, "<text x=\"%zu\" y=\"%zu\" fill=\"%s\">%s</text>\n", x, y + BASELINE,
                ink, html_escaped(canvas->body.arena, text));
    canvas->right = larger(canvas->right, x + width_of(text));
    canvas->bottom = larger(canvas->bottom, y + BAR);
    return x + width_of(text);
}

static void draw_box(Canvas *canvas, size_t x, size_t y, size_t width, BarRole role, bool is_open)
{
    text_format(&canvas->body,
                "<rect x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%d\" rx=\"4\" fill=\"%s\" "
                "stroke=\"%s\" stroke-width=\"%d\"%s/>\n",
                x, y, width, BAR, styles[role].fill, styles[role].ink, role == BAR_CULPRIT ? 2 : 1,
                is_open ? " stroke-dasharray=\"4 3\"" : "");
    canvas->right = larger(canvas->right, x + width);
}

static const char *label_of(Arena *arena, const Timeline *timeline, const Bar *bar)
{
    const size_t place = timeline->left_out[BAR_ORDERED] + (size_t)(bar - timeline->bars.items) + 1;
    return bar->role == BAR_ORDERED   ? string_format(arena, "%zu. %s", place, bar->words)
           : bar->role == BAR_CULPRIT ? string_format(arena, "\u00D7 %s", bar->words)
                                      : bar->words;
}

/* Each moment lies as far left as the labels of the bars that end there allow. */
static size_t *place_moments(Arena *arena, const Timeline *timeline, size_t left)
{
    size_t *xs = ARENA_ARRAY(arena, size_t, 2 * timeline->bars.count);
    for (size_t moment = 0; moment < 2 * timeline->bars.count; moment++) {
        xs[moment] = moment == 0 ? left : xs[moment - 1] + GAP;
        for (const Bar *bar = timeline->bars.items; bar <= &VEC_LAST(&timeline->bars); bar++)
            if (bar->to == moment)
                xs[moment] = larger(xs[moment], xs[bar->from] + PADDING + PADDING +
                                                    width_of(label_of(arena, timeline, bar)));
    }
    return xs;
}

static void draw_lanes(Canvas *canvas, const Timeline *timeline)
{
    Arena *arena = canvas->body.arena;
    const size_t top = canvas->bottom + PADDING;
    size_t left = 0;
    for (size_t i = 0; i < timeline->lanes.count; i++)
        left =
            larger(left, draw_text(canvas, MARGIN, top + i * LANE, INK, timeline->lanes.items[i]));
    const size_t *xs = place_moments(arena, timeline, left + GAP);
    for (size_t i = 0; i < timeline->lanes.count; i++)
        text_format(&canvas->body, "<path d=\"M%zu %zuH%zu\" stroke=\"" FILL_GREY "\"/>\n",
                    left + PADDING, top + i * LANE + BAR / 2,
                    xs[2 * timeline->bars.count - 1] + PADDING);
    for (const Bar *bar = timeline->bars.items; bar <= &VEC_LAST(&timeline->bars); bar++) {
        const size_t x = xs[bar->from], y = top + bar->lane * LANE;
        text_format(&canvas->body, "<g><title>%s %zu</title>\n", timeline->unit, bar->line->number);
        draw_box(canvas, x, y, xs[bar->to] - x, bar->role, !trace_line_has_answer(bar->line));
        draw_text(canvas, x + PADDING, y, INK, label_of(arena, timeline, bar));
        text_add(&canvas->body, "</g>\n");
    }
}

static void draw_legend(Canvas *canvas, const Timeline *timeline)
{
    Arena *arena = canvas->body.arena;
    const size_t y = canvas->bottom + MARGIN;
    size_t x = MARGIN;
    for (size_t i = 0; i < timeline->bars.count; i++) {
        const BarRole role = timeline->bars.items[i].role;
        if (i > 0 && timeline->bars.items[i - 1].role == role)
            continue;
        const char *meaning = styles[role].meaning;
        if (timeline->left_out[role] > 0)
            meaning = string_format(arena, "%s (%zu more)", meaning, timeline->left_out[role]);
        draw_box(canvas, x, y, BAR, role, false);
        x = draw_text(canvas, x + BAR + PADDING, y, INK_QUIET, meaning) + GAP;
    }
}

Text timeline_svg(Arena *arena, const Timeline *timeline, const char *title, const StringVec *notes)
{
    Canvas canvas = {text_new(arena)};
    text_add(&canvas.body, "<g font-weight=\"bold\">");
    draw_text(&canvas, MARGIN, PADDING, INK, title);
    text_add(&canvas.body, "</g>\n");
    draw_lanes(&canvas, timeline);
    const size_t top = canvas.bottom + PADDING;
    for (size_t i = 0; i < notes->count && i < NOTES_SHOWN; i++)
        draw_text(&canvas, MARGIN, top + i * LINE, INK_RED,
                  utf8_excerpt(arena, notes->items[i], NOTE_LETTERS));
    draw_legend(&canvas, timeline);

    Text out = text_new(arena);
    const size_t width = canvas.right + MARGIN, height = canvas.bottom + MARGIN;
    text_format(&out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                "viewBox=\"0 0 %zu %zu\" font-family=\"monospace\" font-size=\"13\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"" FILL_PAPER "\"/>\n%s</svg>\n",
                width, height, width, height, text_string(&canvas.body));
    return out;
}
