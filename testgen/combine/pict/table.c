#include "testgen/combine/pict/table.h"

#include "base/utf8.h"

#include <string.h>

typedef struct {
    const char *as_written; /* trimmed; to PICT, quotes are part of a name */
    const char *unquoted;
    Position position;
} Cell;

typedef VEC(Cell) Cells;

/* Where a cell that starts with a quote closes it, or `start` if it does not. */
static const char *past_quotes(Text *unquoted, const char *start, char separator)
{
    const char *at = start + strspn(start, " ");
    if (*at++ != '"')
        return start;
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        text_add_char(unquoted, *at);
    }
    if (!*at)
        return start;
    at += 1 + strspn(at + 1, " ");
    return !*at || *at == separator ? at : start;
}

static Cells split_line(Arena *arena, const char *line, char separator, Position position)
{
    Cells cells = {0};
    for (const char *start = line;;) {
        Text unquoted = text_new(arena);
        const char *closed = past_quotes(&unquoted, start, separator);
        const char *end = closed + strcspn(closed, (const char[]){separator, '\0'});
        const char *raw = string_slice(arena, start, (size_t)(end - start));
        const char *inner = closed == start ? raw : text_string(&unquoted);
        VEC_PUSH(arena, &cells,
                 (Cell){string_trim(arena, raw), string_trim(arena, inner), position});
        position.column += (uint32_t)utf8_length(raw) + 1;
        if (!*end)
            return cells;
        start = end + 1;
    }
}

static Index parameter_named_by(const PictModel *model, const Cell *cell)
{
    const Index found = pict_find_parameter(model, cell->as_written);
    return found != NO_INDEX ? found : pict_find_parameter(model, cell->unquoted);
}

typedef struct {
    const PictModel *model;
    Diagnostics *diag;
    char separator;   /* 0 until the header is found */
    IndexVec columns; /* the parameter of each, or NO_INDEX */
    Interner unknown; /* each value is reported once */
} TableReader;

/* The separator under which the line names most parameters, or 0 if it names none. */
static char header_separator(const PictModel *model, const char *line)
{
    char best = 0;
    size_t most = 0;
    for (const char *separator = "\t,;"; *separator; separator++) {
        const Cells cells = split_line(model->core.arena, line, *separator, NOWHERE);
        size_t named = 0;
        for (size_t i = 0; i < cells.count; i++)
            named += parameter_named_by(model, &cells.items[i]) != NO_INDEX;
        if (named > most) {
            best = *separator;
            most = named;
        }
    }
    return best;
}

static void read_header(TableReader *reader, const Cells *cells)
{
    for (const Cell *cell = cells->items; cell < cells->items + cells->count; cell++) {
        const Index parameter = parameter_named_by(reader->model, cell);
        if (parameter == NO_INDEX && *cell->unquoted) {
            diag_warning(reader->diag, cell->position,
                         "there is no parameter '%s', so this column is left out", cell->unquoted);
            pict_suggest_parameter(reader->model, cell->unquoted, reader->diag);
        } else if (parameter != NO_INDEX &&
                   index_vec_find(&reader->columns, parameter) != NO_INDEX) {
            diag_error(reader->diag, cell->position, "there are two columns for '%s'",
                       cell->unquoted);
            diag_hint(reader->diag, "remove one of them");
        }
        VEC_PUSH(reader->model->core.arena, &reader->columns, parameter);
    }
}

static Index read_cell(TableReader *reader, Index parameter, const Cell *cell)
{
    const PictModel *model = reader->model;
    Index value = pict_find_value(model, parameter, cell->as_written);
    if (value == NO_INDEX)
        value = pict_find_value(model, parameter, cell->unquoted);
    const bool is_undetermined = model->core.parameters.items[parameter].is_result &&
                                 string_equal(cell->unquoted, PICT_UNDETERMINED);
    if (value != NO_INDEX || !*cell->unquoted || is_undetermined)
        return value;
    const char *message =
        string_format(model->core.arena, "'%s' has no value '%s', so such cells count as empty",
                      model->parameters.items[parameter].name, cell->unquoted);
    if (intern_string(model->core.arena, &reader->unknown, message).is_new) {
        diag_warning(reader->diag, cell->position, "%s", message);
        pict_suggest_value(model, parameter, cell->unquoted, reader->diag);
    }
    return NO_INDEX;
}

static void read_row(TableReader *reader, const Cells *cells, PictTable *table)
{
    Arena *arena = reader->model->core.arena;
    Index *row = combine_open_row(arena, &reader->model->core);
    bool has_text = false;
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = &cells->items[i];
        has_text |= *cell->unquoted != '\0';
        if (i < reader->columns.count && reader->columns.items[i] != NO_INDEX)
            row[reader->columns.items[i]] = read_cell(reader, reader->columns.items[i], cell);
        else if (i >= reader->columns.count && *cell->unquoted)
            diag_warning(reader->diag, cell->position, "this cell has no column, and is left out");
    }
    if (has_text) {
        VEC_PUSH(arena, &table->rows, row);
        VEC_PUSH(arena, &table->positions, cells->items[0].position);
    }
}

bool pict_read_table(const PictModel *model, const Source *source, PictTable *table,
                     Diagnostics *diag)
{
    Arena *arena = model->core.arena;
    const size_t errors_before = diag->error_count;
    TableReader reader = {model, diag};
    Position position = {source, 1, 1};
    Position first_stray = NOWHERE;
    for (const char *rest = source->text; *rest; position.line++) {
        const size_t length = strcspn(rest, "\n");
        const char *line = string_slice(arena, rest, length);
        rest += length + (rest[length] == '\n');
        const bool expects_header = !reader.separator;
        if (expects_header)
            reader.separator = header_separator(model, line);
        if (!reader.separator) {
            if (!first_stray.source && line[strspn(line, " \t,;")])
                first_stray = position;
            continue;
        }
        const Cells cells = split_line(arena, line, reader.separator, position);
        if (expects_header)
            read_header(&reader, &cells);
        else
            read_row(&reader, &cells, table);
    }
    if (first_stray.source && reader.separator) {
        diag_warning(diag, first_stray, "what stands above the header is left out");
    } else if (first_stray.source) {
        diag_error(diag, first_stray, "no line here names a parameter of the model");
        diag_hint(diag, "start with a line of parameter names, separated by tabs");
    }
    return diag->error_count == errors_before;
}

Doc *pict_table_header(const PictModel *model)
{
    Doc *header = doc_list(model->core.arena);
    for (size_t i = 0; i < model->parameters.count; i++)
        doc_push(header, doc_string(model->core.arena, model->parameters.items[i].name));
    return header;
}

Doc *pict_table_rows(const PictModel *model, const CombineRows *rows)
{
    Arena *arena = model->core.arena;
    Doc *lines = doc_list(arena);
    for (size_t r = 0; r < rows->count; r++)
        doc_push(lines, doc_list(arena));
    for (Index parameter = 0; parameter < model->parameters.count; parameter++) {
        size_t *turns = ARENA_ARRAY(arena, size_t, model->parameters.items[parameter].values.count);
        for (size_t r = 0; r < rows->count; r++) {
            const Choice choice = {parameter, rows->items[r][parameter]};
            const char *name = choice.value == NO_INDEX
                                   ? PICT_UNDETERMINED
                                   : pict_value_name(model, choice, turns[choice.value]++);
            doc_push(doc_item(lines, r), doc_string(arena, name));
        }
    }
    return lines;
}

static void write_line(Text *out, const Doc *cells)
{
    for (size_t i = 0; i < doc_count(cells); i++) {
        text_add(out, doc_item(cells, i)->string);
        text_add_char(out, i + 1 < doc_count(cells) ? '\t' : '\n');
    }
}

void pict_write_table(Text *out, const PictModel *model, const CombineRows *rows)
{
    const Doc *lines = pict_table_rows(model, rows);
    write_line(out, pict_table_header(model));
    for (size_t r = 0; r < doc_count(lines); r++)
        write_line(out, doc_item(lines, r));
}
