#include "testgen/combine/pict/relations.h"

#include "base/sort.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text; /* folded; NULL for a number */
    double number;
} Operand;

static Operand *operands_of(const PictModel *model, Index number)
{
    const PictParameter *parameter = &model->parameters.items[number];
    Operand *operands = ARENA_ARRAY(model->core.arena, Operand, parameter->values.count);
    for (size_t i = 0; i < parameter->values.count; i++) {
        if (parameter->numbers)
            operands[i].number = parameter->numbers[i];
        else
            operands[i].text = pict_folded(model, parameter->values.items[i].names.items[0]);
    }
    return operands;
}

/* '*' is any run of characters and '?' any one. Only the last '*' ever needs to take more. */
static bool is_like(const char *text, const char *pattern)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?') {
            pattern++;
            utf8_next(&text);
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            utf8_next(&star_end);
            text = star_end;
            pattern = after_star;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool holds(Operand left, PictRelation relation, Operand right)
{
    const bool is_text = left.text && right.text;
    if (relation == RELATION_LIKE)
        return is_text && is_like(left.text, right.text);
    const int order = is_text ? strcmp(left.text, right.text) : COMPARE(left.number, right.number);
    if (order == 0)
        return relation & RELATION_EQUAL;
    return relation & (order < 0 ? RELATION_LESS : RELATION_GREATER);
}

static bool types_fit(const PictParameter *parameter, PictRelation relation, const PictToken *value,
                      Diagnostics *diag)
{
    const bool is_number = value->kind == PICT_NUMBER;
    if (parameter->numbers && relation == RELATION_LIKE) {
        diag_error(diag, value->position, "LIKE is for text, and '%s' is numeric", parameter->name);
        diag_hint(diag, "use IN {...}, < or >");
    } else if (parameter->numbers && !is_number) {
        diag_error(diag, value->position, "'%s' is numeric, and this is text", parameter->name);
        diag_hint(diag, "write a number, without quotes");
    } else if (!parameter->numbers && is_number) {
        diag_error(diag, value->position, "'%s' is text, since not all its values are numbers",
                   parameter->name);
        diag_hint(diag, "write \"%s\", in quotes", value->text);
    } else {
        return true;
    }
    return false;
}

/* Most likely a slip, but PICT lets it pass. */
static void warn_of_no_such_value(const PictModel *model, Index parameter, const PictToken *value,
                                  Diagnostics *diag)
{
    const bool is_alias = pict_find_value(model, parameter, value->text) != NO_INDEX;
    diag_warning(diag, value->position, "'%s' never equals '%s'",
                 model->parameters.items[parameter].name, value->text);
    if (is_alias)
        diag_hint(diag, "a constraint sees only the first name of a value, without its prefix");
    else
        pict_suggest_value(model, parameter, value->text, diag);
}

const Formula *relate_to_values(const PictModel *model, Index parameter, PictRelation relation,
                                const PictTokens *values, Diagnostics *diag)
{
    const size_t count = model->parameters.items[parameter].values.count;
    const Operand *own = operands_of(model, parameter);
    const bool asks_for_identity =
        relation == RELATION_EQUAL || relation == (RELATION_LESS | RELATION_GREATER);
    BitWord *accepted = bits_new(model->core.arena, count);
    for (const PictToken *value = values->items; value < values->items + values->count; value++) {
        if (!types_fit(&model->parameters.items[parameter], relation, value, diag))
            return NULL;
        const Operand other = value->kind == PICT_NUMBER
                                  ? (Operand){.number = strtod(value->text, NULL)}
                                  : (Operand){.text = pict_folded(model, value->text)};
        bool exists = false;
        for (size_t i = 0; i < count; i++) {
            exists |= holds(own[i], RELATION_EQUAL, other);
            if (holds(own[i], relation, other))
                bits_add(accepted, i);
        }
        if (asks_for_identity && !exists)
            warn_of_no_such_value(model, parameter, value, diag);
    }
    return formula_among(model->core.arena, parameter, accepted);
}

static bool are_comparable(const PictParameter *left, PictRelation relation,
                           const PictParameter *right, Position at, Diagnostics *diag)
{
    if (left == right) {
        diag_error(diag, at, "'%s' is compared with itself", left->name);
    } else if (!left->numbers != !right->numbers) {
        diag_error(diag, at, "'%s' is numeric and '%s' is text, so they cannot be compared",
                   (left->numbers ? left : right)->name, (left->numbers ? right : left)->name);
        diag_hint(diag, "a parameter is numeric if all its values are numbers");
    } else if (left->numbers && relation == RELATION_LIKE) {
        diag_error(diag, at, "LIKE is for text, and '%s' is numeric", left->name);
    } else {
        return true;
    }
    return false;
}

const Formula *relate_parameters(const PictModel *model, Index left, PictRelation relation,
                                 Index right, Position at, Diagnostics *diag)
{
    Arena *arena = model->core.arena;
    const PictParameter *parameters = model->parameters.items;
    if (!are_comparable(&parameters[left], relation, &parameters[right], at, diag))
        return NULL;
    const Operand *lefts = operands_of(model, left);
    const Operand *rights = operands_of(model, right);
    Formulas cases = {0};
    for (Index a = 0; a < parameters[left].values.count; a++) {
        BitWord *partners = bits_new(arena, parameters[right].values.count);
        for (Index b = 0; b < parameters[right].values.count; b++)
            if (holds(lefts[a], relation, rights[b]))
                bits_add(partners, b);
        VEC_PUSH(arena, &cases, formula_among(arena, right, partners));
    }
    return formula_cases(&model->core, left, &cases);
}
