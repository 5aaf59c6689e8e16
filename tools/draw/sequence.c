#include "tools/draw/sequence.h"

#include "base/html.h"
#include "base/utf8.h"
#include "frontend/semantics/describe.h"
#include "tools/draw/picture.h"

/* In pixels, for a font of fixed width. */
enum { CHARACTER = 8, ROW = 30, HEAD = 26, MARGIN = 84, LEAST_GAP = 240, TIP = 9, LOOP = 22 };
enum { LONGEST_LABEL = 64 }; /* characters */

typedef enum { ROW_CALL, ROW_REPLY, ROW_OUTPUT, ROW_UNSEEN, ROW_WAIT, ROW_REMARK } RowKind;

typedef struct {
    RowKind kind;
    const char *label, *ink;
    size_t step;       /* counted from 1; 0 for none */
    const char *clock; /* after a wait */
} Row;

typedef VEC(Row) Rows;

bool test_has_own_steps(const Model *model, const Test *test)
{
    for (size_t i = 0; i < test->steps.count; i++)
        if (model->operations.items[test->steps.items[i].call.operation].by != BY_TEST)
            return true;
    return false;
}

static void add_call(Arena *arena, const Model *model, const Step *step, size_t number, Rows *rows)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    const char *call = describe_call(arena, model, &step->call);
    const char *seen = describe_outcome(arena, model, &step->outcome);
    const char *outcome = outcome_name(operation, step->outcome.taken);
    if (outcome)
        seen = string_format(arena, "%s%s%s", outcome, *seen ? ": " : "", seen);
    if (operation->by == BY_TEST) {
        VEC_PUSH(arena, rows,
                 (Row){ROW_CALL, utf8_excerpt(arena, call, LONGEST_LABEL), INK, number});
        if (*seen)
            VEC_PUSH(arena, rows,
                     (Row){ROW_REPLY, utf8_excerpt(arena, seen, LONGEST_LABEL),
                           step->outcome.refused ? INK_RED : INK_QUIET});
        return;
    }
    const bool is_output = operation->by == BY_SYSTEM;
    const char *label = *seen ? string_format(arena, "%s: %s", call, seen) : call;
    VEC_PUSH(arena, rows,
             (Row){is_output ? ROW_OUTPUT : ROW_UNSEEN, utf8_excerpt(arena, label, LONGEST_LABEL),
                   is_output ? INK_BLUE : INK_QUIET, number});
}

static Rows rows_of(Arena *arena, const Model *model, const Test *test)
{
    Rows rows = {0};
    int64_t now = 0;
    for (size_t i = 0; i < test->steps.count && i < SEQUENCE_MAX_STEPS; i++) {
        const Step *step = &test->steps.items[i];
        if (step->call.operation != model->wait) {
            add_call(arena, model, step, i + 1, &rows);
            continue;
        }
        const int64_t duration = step->call.arguments[0].integer;
        now += duration;
        VEC_PUSH(
            arena, &rows,
            (Row){ROW_WAIT, string_format(arena, "wait %s", describe_duration(arena, duration)),
                  INK_AMBER, i + 1, string_format(arena, "at %s", describe_duration(arena, now))});
    }
    if (test->steps.count > SEQUENCE_MAX_STEPS)
        VEC_PUSH(arena, &rows,
                 (Row){ROW_REMARK,
                       string_format(arena, "and %zu more", test->steps.count - SEQUENCE_MAX_STEPS),
                       INK_QUIET});
    return rows;
}

static void write_text(Text *out, int x, int y, const char *anchor, const char *ink,
                       const char *words)
{
    html_add_element(out,
                     string_format(out->arena,
                                   "text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\"", x, y,
                                   anchor, ink),
                     words);
}

/* A call has a filled tip, and the others open ones; a reply is dashed. */
static void write_tip(Text *out, const Row *row, int x, int y)
{
    const int back = row->kind == ROW_CALL ? -TIP : TIP;
    text_format(out, "<path d=\"M%d %dL%d %dl%d %d\" stroke=\"%s\" fill=\"%s\"/>", x + back,
                y - TIP / 2, x, y, back, TIP / 2, row->ink,
                row->kind == ROW_CALL ? row->ink : "none");
}

static void write_row(Text *out, const Row *row, int y, int left, int right)
{
    const int middle = (left + right) / 2;
    if (row->step > 0)
        write_text(out, left - 2 * LOOP, y, "end", INK_QUIET,
                   string_format(out->arena, "%zu", row->step));
    switch (row->kind) {
    case ROW_UNSEEN:
        text_format(out, "<path d=\"M%d %dh%dv%dH%d\" stroke=\"%s\" fill=\"none\"/>", right,
                    y - ROW / 3, LOOP, ROW / 2, right, row->ink);
        write_tip(out, row, right, y - ROW / 3 + ROW / 2);
        write_text(out, right + LOOP + CHARACTER, y, "start", row->ink, row->label);
        return;
    case ROW_WAIT:
        text_format(out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"" FILL_AMBER
                    "\"/>",
                    left - LOOP, y - ROW / 2, right - left + 2 * LOOP, ROW * 7 / 10);
        write_text(out, middle, y, "middle", row->ink, row->label);
        write_text(out, right + LOOP + CHARACTER, y, "start", INK_QUIET, row->clock);
        return;
    case ROW_REMARK: write_text(out, middle, y, "middle", row->ink, row->label); return;
    default: break;
    }
    const int line = y + ROW / 5;
    text_format(out, "<path d=\"M%d %dH%d\" stroke=\"%s\"%s/>", left, line, right, row->ink,
                row->kind == ROW_REPLY    ? " stroke-dasharray=\"5 4\""
                : row->kind == ROW_OUTPUT ? " stroke-width=\"2\""
                                          : "");
    write_tip(out, row, row->kind == ROW_CALL ? right : left, line);
    write_text(out, middle, y, "middle", row->ink, row->label);
}

static void write_lifeline(Text *out, int x, int height, const char *name)
{
    const int half = MARGIN / 2;
    text_format(out,
                "<path d=\"M%d %dV%d\" stroke=\"" FRAME_GREY "\" stroke-width=\"2\"/>"
                "<rect x=\"%d\" y=\"1\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"" FILL_BLUE
                "\" stroke=\"" INK_LINE "\"/>",
                x, HEAD, height, x - half, 2 * half, HEAD);
    write_text(out, x, HEAD * 7 / 10, "middle", INK, name);
}

static int widened(int width, const char *label, int around)
{
    const int needed = CHARACTER * (int)utf8_length(label) + around;
    return MAX(needed, width);
}

void draw_sequence(Text *out, const Model *model, const Test *test)
{
    const Rows rows = rows_of(out->arena, model, test);
    int gap = LEAST_GAP, beside = MARGIN;
    for (const Row *row = rows.items; row < rows.items + rows.count; row++) {
        if (row->kind == ROW_UNSEEN || row->kind == ROW_WAIT)
            beside = widened(beside, row->clock ? row->clock : row->label, 2 * LOOP);
        else
            gap = widened(gap, row->label, 2 * LOOP);
    }
    const int width = MARGIN + gap + beside, height = HEAD + ROW * ((int)rows.count + 1);
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"sequence\" role=\"img\" "
                "aria-label=\"Sequence diagram\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" font-family=\"monospace\" font-size=\"13\">\n",
                width, height, width, height);
    write_lifeline(out, MARGIN, height, "test");
    write_lifeline(out, MARGIN + gap, height, "system");
    for (size_t i = 0; i < rows.count; i++) {
        write_row(out, &rows.items[i], HEAD + ROW * ((int)i + 1), MARGIN, MARGIN + gap);
        text_add_char(out, '\n');
    }
    text_add(out, "</svg>");
}
