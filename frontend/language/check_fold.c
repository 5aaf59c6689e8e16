/* Comprehensions, and the ranges that they and `in` go through. A range with bounds that vary is
 * the widest one that the types allow, filtered. */
#include "frontend/language/check.h"
#include "frontend/language/typing.h"

enum { MOST_VALUES_SEARCHED = 256 }; /* `in` a wider type compares with its bounds */

typedef struct {
    const Expr *low, *high; /* NULL after an error */
    bool excludes_high;
} Range;

typedef struct {
    FoldKind kind;
    bool only_counts;
    Position position;
    const Type *hint; /* for the elements of a list */
} Fold;

bool syntax_is_range(const Scope *scope, const Syntax *syntax)
{
    const char *name = syntax->token->text;
    if (syntax->kind == SYNTAX_CALL)
        return string_equal(name, "range") && syntax->parts.count > 0 &&
               name_find(scope->builder, NAME_FUNCTION, name) == NO_INDEX &&
               name_find(scope->builder, NAME_VARIABLE, name) == NO_INDEX;
    return syntax->kind == SYNTAX_RANGE;
}

static const Type *type_named(const Builder *builder, const Syntax *syntax)
{
    const Index index =
        syntax->kind == SYNTAX_NAME ? name_find(builder, NAME_TYPE, syntax->token->text) : NO_INDEX;
    return index == NO_INDEX ? NULL : builder->model->types.items[index];
}

bool syntax_is_wide_type(const Scope *scope, const Syntax *syntax)
{
    const Type *type = type_named(scope->builder, syntax);
    return type && type->kind == TYPE_INTEGER && !type->optional &&
           type_size(type) > MOST_VALUES_SEARCHED && !scope_find(scope, syntax->token->text);
}

/* range: TYPE | sum '..' sum | 'range' '(' (expression ',')? expression ')' */
static Range read_range(Scope *scope, const Syntax *syntax)
{
    const Type *type = type_named(scope->builder, syntax);
    if (type)
        return (Range){typed_constant(scope->builder, value_integer(type->lo), syntax->position),
                       typed_constant(scope->builder, value_integer(type->hi), syntax->position)};
    const size_t count = syntax->parts.count;
    if (!require_arity(scope->builder, syntax->token, count, 1, 2))
        return (Range){0};
    const Expr *low = count == 1
                          ? typed_constant(scope->builder, value_integer(0), syntax->position)
                          : check_as(scope, syntax->parts.items[0], &type_any_integer);
    const Expr *high = check_as(scope, syntax->parts.items[count - 1], &type_any_integer);
    return low && high ? (Range){low, high, syntax->kind == SYNTAX_CALL} : (Range){0};
}

static bool is_fixed(Range range)
{
    return range.low->kind == EXPR_CONSTANT && range.high->kind == EXPR_CONSTANT;
}

static const Expr *range_contains(Builder *builder, Range range, const Expr *item)
{
    if (!item || !range.low)
        return NULL;
    const Expr *both[] = {
        typed_binary(builder, OP_GREATER_EQUAL, item, range.low),
        typed_binary(builder, range.excludes_high ? OP_LESS : OP_LESS_EQUAL, item, range.high)};
    return typed_new(builder, (Expr){EXPR_AND, item->position, &type_bool}, both, 2);
}

/* All values that the range can ever have. A type cannot be empty, so a range that always is gets
 * one value, which the caller filters out. */
static const Expr *widest(Builder *builder, Range range, Position at)
{
    builder->model->has_varying_range |= !is_fixed(range);
    const int64_t lo = expr_interval(builder->model, range.low).lo;
    const int64_t top = expr_interval(builder->model, range.high).hi;
    const int64_t hi = top <= lo ? lo : top - range.excludes_high;
    return require_collection(builder,
                              typed_values_of(builder, type_range(builder->arena, lo, hi), at));
}

static bool is_exact(Range range)
{
    return is_fixed(range) &&
           (range.excludes_high ? range.low->value.integer < range.high->value.integer
                                : range.low->value.integer <= range.high->value.integer);
}

const Expr *check_range(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Range range = read_range(scope, syntax);
    if (!range.low)
        return NULL;
    if (is_fixed(range))
        return is_exact(range) ? widest(builder, range, syntax->position)
                               : typed_list(builder, &(Exprs){0}, syntax->position);
    diag_error(builder->diag, syntax->position, "a range that varies can only follow 'in'");
    diag_hint(builder->diag, "write 'x in a..b', or go through it with 'for x in a..b'");
    return NULL;
}

const Expr *check_in_range(Scope *scope, const Syntax *item, const Syntax *range)
{
    Builder *builder = scope->builder;
    const Expr *number = check_as(scope, item, &type_any_integer);
    const Expr *inside = range_contains(builder, read_range(scope, range), number);
    if (!inside || !number->type->optional)
        return inside;
    const Expr *null = typed_constant(builder, NULL_VALUE, item->position);
    return expr_and(builder->store, typed_binary(builder, OP_NOT_EQUAL, number, null), inside);
}

static const Expr *as_element(Builder *builder, Fold fold, const Expr *element)
{
    if (!element)
        return NULL;
    if (fold.kind == FOLD_LIST)
        return element;
    if (fold.only_counts)
        return typed_constant(builder, value_integer(1), element->position);
    if (fold.kind == FOLD_ALL || fold.kind == FOLD_ANY)
        return require_fit(builder, element, &type_bool);
    return fold.kind == FOLD_SUM && element->type->kind == TYPE_BOOL
               ? typed_one_if(builder, element)
               : require_number(builder, element);
}

static const Expr *fold_node(Builder *builder, Fold fold, const Local *local,
                             const Expr *const operands[3])
{
    const Expr *element = operands[FOLD_ELEMENT];
    if (!element)
        return NULL;
    const Type *type = !type_is_number(element->type) ? &type_bool
                       : element->type->kind == TYPE_REAL
                           ? &type_real
                           : type_with_scale(builder, &type_any_integer, element->type->scale);
    const Expr shape = {EXPR_FOLD, fold.position, type, .local = local, .fold = fold.kind};
    return typed_new(builder, shape, operands, 3);
}

/* Objects have no order, and states that differ in their names are one. So what a list takes from a
 * set of them is sorted, or is a set if it holds objects itself. */
static const Expr *list_node(Builder *builder, Fold fold, const Local *local,
                             const Expr *const operands[3])
{
    const Type *source = operands[FOLD_SOURCE]->type, *element = operands[FOLD_ELEMENT]->type;
    const bool is_chain = fold.kind == FOLD_CHAIN;
    const size_t each = is_chain ? type_most_items(builder->model, element) : 1;
    const Type *item = is_chain ? type_element(builder, element) : element;
    const Type *type =
        type_sequence(builder, item, length_product(type_most_items(builder->model, source), each));
    const Expr shape = {EXPR_FOLD, fold.position, type, .local = local, .fold = fold.kind};
    const Expr *list = typed_new(builder, shape, operands, 3);
    if (!(type_is_set(source) && type_holds_objects(source)) && !(is_chain && type_is_set(element)))
        return list;
    return typed_applied(builder, type_holds_objects(item) ? OP_SET_OF : OP_SORTED, fold.position,
                         &list, 1);
}

static const Expr *check_source(Scope *scope, const Syntax *syntax)
{
    const Type *hint = type_sequence(scope->builder, &type_null, 0);
    return require_collection(scope->builder, check(scope, syntax, hint));
}

/* With several `for`s, min and max become nested folds. The outer one must pass over the rounds in
 * which the inner one has nothing to choose from. */
static const Expr *has_elements(Builder *builder, const Expr *inner)
{
    const Expr *operands[] = {inner->operands.items[FOLD_SOURCE],
                              inner->operands.items[FOLD_FILTER], expr_truth(builder->store, true)};
    return fold_node(builder, (Fold){FOLD_ANY, false, inner->position}, inner->local, operands);
}

/* `e for x in S for y in T` and `[e for y in T] for x in S` differ in where the `for`s stand. */
static bool is_further_loop(const Syntax *loop, const Syntax *body)
{
    return body->kind == SYNTAX_FOR && body->token->start > loop->token->start;
}

static const Expr *check_loop(Scope *scope, Fold fold, const Syntax *loop)
{
    Builder *builder = scope->builder;
    const Syntax *const *parts = loop->parts.items;
    const bool is_range = syntax_is_range(scope, parts[FOLD_SOURCE]);
    const Range range = is_range ? read_range(scope, parts[FOLD_SOURCE]) : (Range){0};
    const Expr *source = !is_range   ? check_source(scope, parts[FOLD_SOURCE])
                         : range.low ? widest(builder, range, parts[FOLD_SOURCE]->position)
                                     : NULL;
    if (!source)
        return NULL;
    const Local *local = local_new(builder->store, string_copy(builder->arena, loop->token->text),
                                   type_element(builder, source->type), loop->token->position);
    Scope *inner = scope_within(scope);
    scope_bind_local(inner, BINDING_VALUE, local);

    const Syntax *body = parts[FOLD_ELEMENT];
    const Type *hint = fold.kind <= FOLD_SUM ? &type_bool : fold.hint;
    const bool goes_on =
        fold.kind == FOLD_LIST ? is_further_loop(loop, body) : body->kind == SYNTAX_FOR;
    const Expr *element = goes_on ? check_loop(inner, fold, body)
                                  : as_element(builder, fold, check(inner, body, hint));
    const Expr *filter = parts[FOLD_FILTER] ? check_as(inner, parts[FOLD_FILTER], &type_bool)
                                            : expr_truth(builder->store, true);
    if (!filter || !element)
        return NULL;
    if (is_range && !is_exact(range))
        filter = expr_and(
            builder->store,
            range_contains(builder, range, typed_local(builder, local, local->position)), filter);
    if (fold.kind == FOLD_LIST) {
        fold.kind = goes_on ? FOLD_CHAIN : FOLD_LIST;
        return list_node(builder, fold, local, (const Expr *[]){source, filter, element});
    }
    if (body->kind == SYNTAX_FOR && fold.kind >= FOLD_MIN)
        filter = expr_and(builder->store, filter, has_elements(builder, element));
    return fold_node(builder, fold, local, (const Expr *[]){source, filter, element});
}

const Expr *check_fold(Scope *scope, FoldKind kind, const Syntax *call)
{
    Builder *builder = scope->builder;
    const Fold fold = {kind, false, call->position};
    if (!require_arity(builder, call->token, call->parts.count, 1, 1))
        return NULL;
    if (call->parts.items[0]->kind == SYNTAX_FOR)
        return check_loop(scope, fold, call->parts.items[0]);
    const Expr *source = check_source(scope, call->parts.items[0]);
    if (!source)
        return NULL;
    const Local *item =
        local_new(builder->store, "item", type_element(builder, source->type), source->position);
    const Expr *element = as_element(builder, fold, typed_local(builder, item, source->position));
    return fold_node(builder, fold, item,
                     (const Expr *[]){source, expr_truth(builder->store, true), element});
}

const Expr *check_comprehension(Scope *scope, const Syntax *generator, const Type *hint)
{
    const Type *element = hint ? type_element(scope->builder, hint) : NULL;
    const Fold fold = {FOLD_LIST, false, generator->position,
                       element && element->kind != TYPE_NULL ? element : NULL};
    return check_loop(scope, fold, generator);
}

const Expr *check_count(Scope *scope, const Syntax *generator)
{
    return check_loop(scope, (Fold){FOLD_SUM, true, generator->position}, generator);
}
