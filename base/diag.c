#include "base/diag.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_COMPARED_WORD = 64, MOST_CANDIDATES_LISTED = 12, EXCERPT_WIDTH = 120 };

Diagnostics diag_new(Arena *arena)
{
    return (Diagnostics){.arena = arena};
}

static bool is_repeat(const Diagnostics *diag, Position at, const char *message)
{
    const size_t count = diag->list.count;
    for (size_t i = count > DIAG_MAX_ERRORS ? count - DIAG_MAX_ERRORS : 0; i < count; i++) {
        const Diagnostic *old = &diag->list.items[i];
        if (old->position.source == at.source && old->position.line == at.line &&
            old->position.column == at.column && string_equal(old->message, message))
            return true;
    }
    return false;
}

void diag_vadd(Diagnostics *diag, DiagKind kind, Position at, const char *format, va_list arguments)
{
    if (kind > diag->worst)
        diag->worst = kind;
    diag->error_count += kind >= DIAG_FINDING;
    diag->last_was_dropped = diag->error_count > DIAG_MAX_ERRORS && kind != DIAG_FAILURE;
    if (diag->last_was_dropped)
        return;
    Text message = text_new(diag->arena);
    text_vformat(&message, format, arguments);
    diag->last_was_dropped = is_repeat(diag, at, text_string(&message));
    if (diag->last_was_dropped)
        return;
    const bool is_brief =
        kind == DIAG_NOTE || (kind == DIAG_WARNING && ++diag->warning_count > DIAG_MAX_EXCERPTS);
    VEC_PUSH(diag->arena, &diag->list,
             (Diagnostic){kind, at, text_string(&message), NULL, is_brief});
}

#define DEFINE_REPORTER(name, kind)                                                                \
    void name(Diagnostics *diag, Position at, const char *format, ...)                             \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        diag_vadd(diag, kind, at, format, arguments);                                              \
        va_end(arguments);                                                                         \
    }

DEFINE_REPORTER(diag_note, DIAG_NOTE)
DEFINE_REPORTER(diag_warning, DIAG_WARNING)
DEFINE_REPORTER(diag_finding, DIAG_FINDING)
DEFINE_REPORTER(diag_error, DIAG_ERROR)

void diag_failure(Diagnostics *diag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(diag, DIAG_FAILURE, NOWHERE, format, arguments);
    va_end(arguments);
}

void diag_hint(Diagnostics *diag, const char *format, ...)
{
    if (diag->last_was_dropped || diag->list.count == 0)
        return;
    Text hint = text_new(diag->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&hint, format, arguments);
    va_end(arguments);
    VEC_LAST(&diag->list).hint = text_string(&hint);
}

/* Insertions, deletions, replacements and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    if (rows > LONGEST_COMPARED_WORD || columns > LONGEST_COMPARED_WORD)
        return SIZE_MAX;
    size_t distance[LONGEST_COMPARED_WORD + 1][LONGEST_COMPARED_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                distance[i][j] = i + j;
                continue;
            }
            const bool differ =
                tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            size_t best = MIN(distance[i - 1][j], distance[i][j - 1]) + 1;
            best = MIN(best, distance[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, distance[i - 2][j - 2] + 1);
            distance[i][j] = best;
        }
    }
    return distance[rows][columns];
}

static void list_candidates(Diagnostics *diag, const char *const *candidates, size_t count)
{
    Text list = text_new(diag->arena);
    for (size_t i = 0; i < MIN(count, MOST_CANDIDATES_LISTED); i++)
        text_format(&list, "%s%s", i > 0 ? ", " : "", candidates[i]);
    diag_hint(diag, "expected %s%s%s", count > 1 ? "one of: " : "", text_string(&list),
              count > MOST_CANDIDATES_LISTED ? ", ..." : "");
}

void diag_suggest(Diagnostics *diag, const char *word, const char *const *candidates, size_t count)
{
    if (diag->last_was_dropped)
        return;
    const char *nearest = NULL;
    size_t nearest_distance = (strlen(word) + 1) / 3 + 1;
    for (size_t i = 0; i < count; i++) {
        const size_t distance = edit_distance(word, candidates[i]);
        if (distance < nearest_distance) {
            nearest = candidates[i];
            nearest_distance = distance;
        }
    }
    if (nearest)
        diag_hint(diag, "did you mean '%s'?", nearest);
    else if (count > 0)
        list_candidates(diag, candidates, count);
}

/* Input must not be able to send control sequences to the terminal. */
static void add_visible(Text *out, uint32_t code)
{
    utf8_add(out, code == '\t' ? ' ' : utf8_is_control(code) ? '?' : code);
}

static void add_message(Text *out, const char *message)
{
    while (*message) {
        const uint32_t code = utf8_next(&message);
        if (code == '\n')
            text_add(out, "\n  ");
        else
            add_visible(out, code);
    }
    text_add_char(out, '\n');
}

/* A long line is shown around the column only. */
static void render_line(Text *out, const char *line, Position at)
{
    const size_t before = at.column > 0 ? at.column - 1 : strspn(line, " \t");
    const size_t skipped = before >= EXCERPT_WIDTH ? before - EXCERPT_WIDTH / 2 : 0;
    text_format(out, "%5u | %s", at.line, skipped > 0 ? "..." : "");
    for (size_t column = 0; *line && column < skipped + EXCERPT_WIDTH; column++) {
        const uint32_t code = utf8_next(&line);
        if (column >= skipped)
            add_visible(out, code);
    }
    text_add(out, *line ? "...\n      | " : "\n      | ");
    text_repeat(out, ' ', before - skipped + (skipped > 0 ? strlen("...") : 0));
    text_add(out, "^\n");
}

static void render_excerpt(Text *out, Position at)
{
    Arena *scratch = arena_new(out->arena); /* a line may be the whole of a large file */
    const char *line = source_line(scratch, at.source, at.line);
    if (line)
        render_line(out, line, at);
    arena_destroy(scratch);
}

void diag_render(Text *out, const Diagnostic *diagnostic, bool colour)
{
    const DiagKind kind = diagnostic->kind;
    const char *label = kind == DIAG_NOTE ? "note" : kind == DIAG_WARNING ? "warning" : "error";
    const char *shade = kind == DIAG_NOTE ? "36" : kind == DIAG_WARNING ? "35" : "31";
    const Position at = diagnostic->position;
    text_add(out, at.source ? at.source->path : "prestate");
    if (at.source && at.line > 0)
        text_format(out, ":%u:%u", at.line, at.column > 0 ? at.column : 1);
    if (colour)
        text_format(out, ": \033[1;%sm%s:\033[0m ", shade, label);
    else
        text_format(out, ": %s: ", label);
    add_message(out, diagnostic->message);
    if (at.source && !diagnostic->is_brief)
        render_excerpt(out, at);
    if (diagnostic->hint) {
        text_add(out, "  hint: ");
        add_message(out, diagnostic->hint);
    }
}
