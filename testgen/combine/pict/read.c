/* model = parameter* sub-model* constraints
 *
 * Parameters and sub-models take a line each. The constraints run from the first line that looks
 * like one to the end of the file. A line that starts with '#' is a comment; elsewhere in a
 * parameter's line '#' is a character like any other, as in "C#". */
#include "testgen/combine/pict/read.h"

#include "testgen/combine/pict/constraints.h"

#include <string.h>

typedef struct {
    Arena *arena;
    PictModel *model;
    Diagnostics *diag;
    Position line_start;
    const char *line;
} Reader;

static Position position_of(const Reader *reader, const char *part)
{
    const char *found = strstr(reader->line, part);
    return position_after(reader->line_start, reader->line,
                          found ? (size_t)(found - reader->line) : 0);
}

static const char *trimmed_slice(Arena *arena, const char *start, const char *end)
{
    return string_trim(arena, string_slice(arena, start, (size_t)(end - start)));
}

/* Takes a final "(10)" off the text. Any other parenthesis belongs to the name. */
static uint32_t take_weight(Arena *arena, const char **text)
{
    const char *open = strrchr(*text, '(');
    int64_t weight;
    if (!open || !string_ends_with(*text, ")") ||
        !string_to_integer(trimmed_slice(arena, open + 1, open + strlen(open) - 1), &weight) ||
        weight < 1)
        return 1;
    *text = trimmed_slice(arena, *text, open);
    return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

/* value = ["~"] name ("|" name)* ["(" weight ")"] */
static PictValue read_value(const Reader *reader, const char *text)
{
    const PictDialect *dialect = &reader->model->dialect;
    PictValue value = {.weight = take_weight(reader->arena, &text)};
    value.is_negative = *text == dialect->negative_prefix;
    value.names = string_split(reader->arena, text + value.is_negative, dialect->alias_separator);
    return value;
}

/* reuse = "<" name ">", of an earlier parameter; otherwise it is a value, such as "<none>". */
static const PictParameter *reused_parameter(const Reader *reader, const char *text)
{
    if (*text != '<' || !string_ends_with(text, ">"))
        return NULL;
    const char *name = trimmed_slice(reader->arena, text + 1, text + strlen(text) - 1);
    const Index found = pict_find_parameter(reader->model, name);
    return found == NO_INDEX ? NULL : &reader->model->parameters.items[found];
}

static bool read_values(Reader *reader, PictParameter *parameter, const char *text)
{
    const StringVec parts =
        string_split(reader->arena, text, reader->model->dialect.value_separator);
    const bool is_spaced = strchr(" \t", reader->model->dialect.value_separator);
    for (size_t i = 0; i < parts.count; i++) {
        const PictParameter *reused = reused_parameter(reader, parts.items[i]);
        if (parameter->values.count + (reused ? reused->values.count : 1) > PICT_MAX_VALUES) {
            diag_error(reader->diag, parameter->position, "'%s' has more than %d values",
                       parameter->name, PICT_MAX_VALUES);
            diag_hint(reader->diag, "keep one value for each kind of behaviour");
            return false;
        }
        if (reused) {
            VEC_APPEND(reader->arena, &parameter->values, &reused->values);
        } else if (*parts.items[i] || !is_spaced || parts.count == 1) {
            VEC_PUSH(reader->arena, &parameter->values, read_value(reader, parts.items[i]));
        }
    }
    return true;
}

/* Takes a final "@3" off the name. Any other '@' belongs to it. */
static size_t take_order(Arena *arena, const char **name)
{
    const char *at = strchr(*name, '@');
    double order;
    if (!at || !string_to_real(string_trim(arena, at + 1), &order))
        return 0;
    *name = trimmed_slice(arena, *name, at);
    return order >= 1 ? (size_t)MIN(order, UINT16_MAX) : 0;
}

/* parameter = name ["@" order] (":" | ",") (value | reuse) ("," (value | reuse))* */
static void read_parameter(Reader *reader, const char *text)
{
    const char separator = reader->model->dialect.value_separator;
    const char *name_end = strchr(text, ':') ? strchr(text, ':') : strchr(text, separator);
    const Position position = position_of(reader, text);
    if (!name_end) {
        diag_error(reader->diag, position, "the parameter '%s' has no values", text);
        diag_hint(reader->diag, "write 'Name: one%c two', all on one line", separator);
        return;
    }
    if (reader->model->core.groups.count > 0) {
        diag_error(reader->diag, position, "a parameter cannot follow a sub-model");
        diag_hint(reader->diag, "the order is: parameters, sub-models, constraints");
    }
    PictParameter parameter = {trimmed_slice(reader->arena, text, name_end), position};
    parameter.order = take_order(reader->arena, &parameter.name);
    if (read_values(reader, &parameter, string_trim(reader->arena, name_end + 1)))
        pict_add_parameter(reader->model, parameter, reader->diag);
}

/* Like PICT, goes on without a sub-model that names an unknown parameter. */
static bool read_members(Reader *reader, const char *text, IndexVec *members)
{
    StringVec names = string_split(reader->arena, text, ',');
    if (names.count == 1)
        names = string_split(reader->arena, text, reader->model->dialect.value_separator);
    bool all_known = true;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const Index parameter = pict_find_parameter(reader->model, name);
        if (parameter == NO_INDEX) {
            diag_warning(reader->diag, position_of(reader, name),
                         "there is no parameter '%s', so this sub-model is left out", name);
            pict_suggest_parameter(reader->model, name, reader->diag);
            all_known = false;
        } else if (index_vec_find(members, parameter) != NO_INDEX) {
            diag_warning(reader->diag, position_of(reader, name), "this sub-model names '%s' twice",
                         name);
        } else {
            VEC_PUSH(reader->arena, members, parameter);
        }
    }
    return all_known;
}

/* sub-model = "{" name ("," name)* "}" ["@" strength] */
static void read_sub_model(Reader *reader, const char *text)
{
    const char *close = strrchr(text, '}');
    const char *members = close ? trimmed_slice(reader->arena, text + 1, close) : "";
    const char *tail = close ? string_trim(reader->arena, close + 1) : "";
    int64_t strength = 0;
    const bool has_strength = *tail == '@' &&
                              string_to_integer(string_trim(reader->arena, tail + 1), &strength) &&
                              strength > 0;
    if (!*members || (*tail && !has_strength)) {
        diag_error(reader->diag, position_of(reader, *tail ? tail : text),
                   "this sub-model is not well formed");
        diag_hint(reader->diag, "write '{ A, B, C } @ 2', with a strength of at least 1 or none");
        return;
    }
    CombineGroup group = {.strength = (size_t)strength};
    if (!read_members(reader, members, &group.parameters))
        return;
    if (group.strength > group.parameters.count) {
        diag_error(
            reader->diag, position_of(reader, tail), "a sub-model of %s cannot have strength %zu",
            string_counted(reader->arena, group.parameters.count, "parameter"), group.strength);
        diag_hint(reader->diag, "'@ %zu' gives every combination", group.parameters.count);
    }
    VEC_PUSH(reader->arena, &reader->model->core.groups, group);
}

/* As in PICT, sub-models leave no place for the order of a single parameter. */
static void drop_orders(PictModel *model, Diagnostics *diag)
{
    for (size_t i = 0; i < model->parameters.count; i++) {
        const PictParameter *parameter = &model->parameters.items[i];
        model->core.parameters.items[i].strength = 0;
        if (parameter->order > 0)
            diag_warning(diag, parameter->position,
                         "beside sub-models, the order of '%s' is not used", parameter->name);
    }
}

PictModel *pict_read(Arena *arena, const Source *source, PictDialect dialect, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Reader reader = {arena, pict_new(arena, dialect), diag, {source, 1, 1}};
    const char *rest = source->text;
    for (; *rest; reader.line_start.line++) {
        const size_t length = strcspn(rest, "\n");
        reader.line = string_slice(arena, rest, length);
        const char *text = string_trim(arena, reader.line);
        if (pict_starts_constraint(text, dialect))
            break;
        if (*text == '{')
            read_sub_model(&reader, text);
        else if (*text && *text != '#')
            read_parameter(&reader, text);
        rest += length + (rest[length] == '\n');
    }
    if (reader.model->core.groups.count > 0)
        drop_orders(reader.model, diag);
    if (reader.model->parameters.count > 0) {
        pict_read_constraints(reader.model, rest, reader.line_start, diag);
    } else if (diag->error_count == errors_before) {
        diag_error(diag, (Position){source, 1, 1}, "a model starts with its parameters");
        diag_hint(diag, "write one a line, such as 'Size: 10, 100, 1000'");
    }
    return diag->error_count == errors_before ? reader.model : NULL;
}
