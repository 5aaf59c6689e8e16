#include "testgen/combine/pict/model.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <string.h>

PictModel *pict_new(Arena *arena, PictDialect dialect)
{
    PictModel *model = ARENA_NEW(arena, PictModel);
    *model = (PictModel){.core = {arena}, .dialect = dialect};
    return model;
}

PictValue pict_plain_value(Arena *arena, const char *name)
{
    PictValue value = {.weight = 1};
    VEC_PUSH(arena, &value.names, name);
    return value;
}

const char *pict_folded(const PictModel *model, const char *text)
{
    if (model->dialect.case_sensitive)
        return text;
    Text folded = text_new(model->core.arena);
    while (*text)
        utf8_add(&folded, unicode_upper(utf8_next(&text)));
    return text_string(&folded);
}

static const double *numbers_of(Arena *arena, const PictParameter *parameter)
{
    double *numbers = ARENA_ARRAY(arena, double, parameter->values.count);
    for (size_t i = 0; i < parameter->values.count; i++)
        if (!string_to_real(parameter->values.items[i].names.items[0], &numbers[i]))
            return NULL;
    return numbers;
}

static void add_spelling(Arena *arena, PictParameter *parameter, const char *spelling, Index value)
{
    if (intern_string(arena, &parameter->spellings, spelling).is_new)
        VEC_PUSH(arena, &parameter->spelled, value);
}

static const char *number_spelling(Arena *arena, double number)
{
    return string_format(arena, "%a", number);
}

/* The names as they are printed come first, so that "a" and "A" stay apart where both exist. */
static void list_spellings(PictModel *model, Index number)
{
    Arena *arena = model->core.arena;
    PictParameter *parameter = &model->parameters.items[number];
    for (Index value = 0; value < parameter->values.count; value++)
        for (size_t i = 0; i < parameter->values.items[value].names.count; i++)
            add_spelling(arena, parameter, pict_value_name(model, (Choice){number, value}, i),
                         value);
    for (Index value = 0; value < parameter->values.count; value++) {
        const StringVec *names = &parameter->values.items[value].names;
        for (size_t i = 0; i < names->count; i++)
            add_spelling(arena, parameter, pict_folded(model, names->items[i]), value);
        if (parameter->numbers)
            add_spelling(arena, parameter, number_spelling(arena, parameter->numbers[value]),
                         value);
    }
}

static CombineParameter core_parameter(Arena *arena, const PictParameter *parameter)
{
    const size_t count = parameter->values.count;
    CombineParameter core = {(Index)count, .is_result = parameter->name[0] == '$'};
    core.strength = core.is_result ? 1 : parameter->order;
    uint32_t *weights = ARENA_ARRAY(arena, uint32_t, count);
    BitWord *negative = bits_new(arena, count);
    for (size_t i = 0; i < count; i++) {
        weights[i] = parameter->values.items[i].weight;
        if (weights[i] != weights[0])
            core.weights = weights;
        if (parameter->values.items[i].is_negative) {
            bits_add(negative, i);
            core.negative = negative;
        }
    }
    return core;
}

static bool has_positive_value(const PictParameter *parameter)
{
    for (size_t i = 0; i < parameter->values.count; i++)
        if (!parameter->values.items[i].is_negative)
            return true;
    return false;
}

/* PICT allows these, but its table cannot be read back then. */
static void warn_of_ambiguous_names(const PictModel *model, Index number, Diagnostics *diag)
{
    const PictParameter *parameter = &model->parameters.items[number];
    bool has_tab = strchr(parameter->name, '\t');
    for (Index value = 0; value < parameter->values.count; value++) {
        const char *name = pict_value_name(model, (Choice){number, value}, 0);
        has_tab |= strchr(name, '\t') != NULL;
        if (pict_find_value(model, number, name) != value)
            diag_warning(diag, parameter->position, "'%s' has the value '%s' twice",
                         parameter->name, name);
    }
    if (has_tab) {
        diag_warning(diag, parameter->position,
                     "a tab within a name will shift the table's columns");
        diag_hint(diag, "use a space; or if tabs separate the values, pass /d:tab");
    }
}

void pict_add_parameter(PictModel *model, PictParameter parameter, Diagnostics *diag)
{
    Arena *arena = model->core.arena;
    const Interned name = intern_string(arena, &model->names, pict_folded(model, parameter.name));
    if (!name.is_new) {
        const PictParameter *first = &model->parameters.items[name.index];
        diag_error(diag, parameter.position, "there is already a parameter '%s', on line %u",
                   first->name, first->position.line);
        diag_hint(diag, "rename one of them");
        return;
    }
    if (!has_positive_value(&parameter)) {
        diag_error(diag, parameter.position, "every value of '%s' is negative", parameter.name);
        diag_hint(diag, "add a value that the system accepts");
    }
    parameter.numbers = numbers_of(arena, &parameter);
    VEC_PUSH(arena, &model->parameters, parameter);
    VEC_PUSH(arena, &model->core.parameters, core_parameter(arena, &parameter));
    list_spellings(model, name.index);
    warn_of_ambiguous_names(model, name.index, diag);
}

Index pict_find_parameter(const PictModel *model, const char *name)
{
    return intern_find_string(&model->names, pict_folded(model, name));
}

void pict_suggest_parameter(const PictModel *model, const char *name, Diagnostics *diag)
{
    StringVec names = {0};
    for (size_t i = 0; i < model->parameters.count; i++)
        VEC_PUSH(model->core.arena, &names, model->parameters.items[i].name);
    diag_suggest(diag, name, names.items, names.count);
}

Index pict_find_value(const PictModel *model, Index parameter, const char *name)
{
    const PictParameter *found_in = &model->parameters.items[parameter];
    const char *bare = name + (*name != '\0' && *name == model->dialect.negative_prefix);
    Index spelling = intern_find_string(&found_in->spellings, name);
    if (spelling == NO_INDEX)
        spelling = intern_find_string(&found_in->spellings, pict_folded(model, bare));
    double number;
    if (spelling == NO_INDEX && string_to_real(bare, &number))
        spelling =
            intern_find_string(&found_in->spellings, number_spelling(model->core.arena, number));
    return spelling == NO_INDEX ? NO_INDEX : found_in->spelled.items[spelling];
}

void pict_suggest_value(const PictModel *model, Index parameter, const char *name,
                        Diagnostics *diag)
{
    const PictParameter *owner = &model->parameters.items[parameter];
    StringVec names = {0};
    for (size_t i = 0; i < owner->values.count; i++)
        VEC_PUSH(model->core.arena, &names, owner->values.items[i].names.items[0]);
    diag_suggest(diag, name, names.items, names.count);
}

const char *pict_value_name(const PictModel *model, Choice choice, size_t turn)
{
    const PictValue *value = &model->parameters.items[choice.parameter].values.items[choice.value];
    const char *name = value->names.items[turn % value->names.count];
    if (!value->is_negative)
        return name;
    return string_format(model->core.arena, "%c%s", model->dialect.negative_prefix, name);
}

const char *pict_describe(const PictModel *model, const Combination *combination)
{
    Text text = text_new(model->core.arena);
    for (size_t i = 0; i < combination->count; i++) {
        const Choice choice = combination->items[i];
        text_format(&text, "%s%s = %s", i > 0 ? ", " : "",
                    model->parameters.items[choice.parameter].name,
                    pict_value_name(model, choice, 0));
    }
    return text_string(&text);
}

Doc *pict_combination_doc(const PictModel *model, const Combination *combination)
{
    Doc *map = doc_map(model->core.arena);
    for (size_t i = 0; i < combination->count; i++) {
        const Choice choice = combination->items[i];
        doc_put_string(map, model->parameters.items[choice.parameter].name,
                       pict_value_name(model, choice, 0));
    }
    return map;
}

static void explain_conflict(const PictModel *model, const IndexVec *conflict, Diagnostics *diag)
{
    const Position *positions = model->constraint_positions.items;
    if (conflict->count == 0) {
        diag_finding(diag, NOWHERE, "no row is possible: a row may have only one negative value");
        return;
    }
    diag_finding(diag, positions[conflict->items[0]], "no row can meet this constraint%s",
                 conflict->count > 1 ? " together with the others shown" : "");
    for (size_t i = 1; i < conflict->count; i++)
        diag_note(diag, positions[conflict->items[i]], "it conflicts with this one");
}

void pict_explain_status(const PictModel *model, const CombineResult *result, Limit reached,
                         Diagnostics *diag)
{
    switch (result->status) {
    case COMBINE_DONE: break;
    case COMBINE_IMPOSSIBLE: explain_conflict(model, &result->conflict, diag); break;
    case COMBINE_TOO_LARGE:
        diag_error(diag, NOWHERE, "there are more than %d combinations to cover",
                   COMBINE_MAX_COMBINATIONS);
        diag_hint(diag, "lower the strength, or raise it only for a sub-model");
        break;
    case COMBINE_GAVE_UP:
        diag_warning(diag, NOWHERE, "gave up at %s; the result is not complete",
                     limit_name(reached));
        break;
    case COMBINE_BROKEN:
        diag_failure(diag, "self-check failed: the array has %zu invalid rows and misses %s",
                     result->coverage.invalid_rows.count,
                     string_counted(diag->arena, result->coverage.missing.count, "combination"));
        break;
    }
}
