/* Input files, and places in them. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/arena.h"

#include <stdint.h>

enum { SOURCE_MAX_MEGABYTES = 512 };

typedef struct Diagnostics Diagnostics;

/* `text` is UTF-8 with "\n" line ends, no byte order mark and no NUL but the last, however the file
 * was saved (encoding.h). */
typedef struct {
    const char *path;
    const char *text;
    size_t length;
} Source;

/* Lines and columns count from 1, columns in characters. Any part may be unknown (0). */
typedef struct {
    const Source *source;
    uint32_t line, column;
} Position;

#define NOWHERE ((Position){0})

/* Negative if `a` comes first; of two places in one source. */
static inline int position_compare(Position a, Position b)
{
    if (a.line != b.line)
        return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

/* The place after so many bytes of the text that stands at `position`. */
static inline Position position_after(Position position, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n')
            position = (Position){position.source, position.line + 1, 1};
        else if ((text[i] & 0xC0) != 0x80) /* not the tail of a character */
            position.column++;
    }
    return position;
}

/* NULL after reporting why not; `named_at` is the place that names the file, or NOWHERE. No
 * result will be written over the file, unless it is read as one of our own, such as a cache. */
const Source *source_read(Arena *arena, const char *path, Position named_at, Diagnostics *diag);
const Source *source_read_own(Arena *arena, const char *path, Position named_at, Diagnostics *diag);

/* For text that comes from no file; `name` stands in messages. */
const Source *source_from_string(Arena *arena, const char *name, const char *text);

/* Takes time in proportion to the offset: for errors, not for every token. */
Position source_position(const Source *source, size_t offset);

/* The line without its end, or NULL if there is no such line. */
const char *source_line(Arena *arena, const Source *source, uint32_t line);

#endif
