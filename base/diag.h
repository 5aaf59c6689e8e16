/* Messages for the user, collected as data; only tools/ prints them. A function that takes a
 * Diagnostics and fails has said why there. Readers go on after an error, to report several. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include "base/source.h"
#include "base/text.h"

enum {
    DIAG_MAX_ERRORS = 50,   /* more are counted, not kept */
    DIAG_MAX_EXCERPTS = 50, /* further warnings come without their line, which takes long to find */
};

typedef enum {
    DIAG_NOTE,
    DIAG_WARNING,
    DIAG_FINDING, /* the input is well formed, but wrong: a model that divides by zero */
    DIAG_ERROR,   /* bad usage, bad or unsupported input */
    DIAG_FAILURE, /* the environment failed, or a self-check did */
} DiagKind;

typedef struct {
    DiagKind kind;
    Position position;
    const char *message;
    const char *hint; /* the suggested mend, or NULL */
    bool is_brief;    /* its line is not shown */
} Diagnostic;

struct Diagnostics {
    Arena *arena;
    VEC(Diagnostic) list;
    size_t error_count; /* findings, errors and failures */
    size_t warning_count;
    DiagKind worst;
    bool last_was_dropped;
};

Diagnostics diag_new(Arena *arena);

/* Each copies what it needs, but the Source must live until the message is rendered. A message that
 * repeats an earlier one at the same place is dropped. */
void diag_note(Diagnostics *diag, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diagnostics *diag, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_finding(Diagnostics *diag, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_error(Diagnostics *diag, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_failure(Diagnostics *diag, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_vadd(Diagnostics *diag, DiagKind kind, Position at, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);

/* Give the last message its hint. diag_suggest names the candidate that `word` may be a slip for,
 * or else lists the candidates. */
void diag_hint(Diagnostics *diag, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_suggest(Diagnostics *diag, const char *word, const char *const *candidates, size_t count);

/* `file:line:column: error: message`, the line with a caret, and the hint. */
void diag_render(Text *out, const Diagnostic *diagnostic, bool colour);

#endif
