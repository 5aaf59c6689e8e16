#include "frontend/language/typing.h"

#include "frontend/semantics/operators.h"

/* A range joins a list of names only by being listed itself. */
enum { MOST_INTEGERS_LISTED = 4096 };

static const Interval unbounded = {INT64_MIN, INT64_MAX};
static const Interval empty_interval = {INT64_MAX, INT64_MIN};

bool type_is_data(const Type *type)
{
    return type->kind != TYPE_OBJECT && type->kind != TYPE_OBJECTS && type->kind != TYPE_STALE;
}

bool type_is_number(const Type *type)
{
    return type->kind == TYPE_REAL || type_is_integer(type);
}

static bool has_numbers(const Type *type)
{
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++)
        if (type->values.items[i].kind == VALUE_INTEGER)
            return true;
    return type->kind == TYPE_INTEGER || type->kind == TYPE_REAL;
}

static bool share_a_value(const Type *a, const Type *b)
{
    for (size_t i = 0; i < a->values.count; i++)
        if (type_contains(b, a->values.items[i]))
            return true;
    return false;
}

/* The type of `A` lists only A, and that of `B` only B; they may be compared all the same. */
static bool are_of_one_enumeration(const Model *model, const Type *a, const Type *b)
{
    for (size_t i = 0; i < model->names->enumerations.count; i++) {
        const Type *enumeration = model->names->enumerations.items[i];
        if (share_a_value(a, enumeration) && share_a_value(b, enumeration))
            return true;
    }
    return false;
}

static bool is_empty_list(const Type *type)
{
    return type->kind == TYPE_SEQUENCE && type->max_length == 0;
}

bool types_comparable(const Model *model, const Type *a, const Type *b)
{
    if (a->kind == TYPE_NULL || b->kind == TYPE_NULL || (has_numbers(a) && has_numbers(b)))
        return true;
    if (a->kind != b->kind)
        return (a->kind == TYPE_OBJECTS && is_empty_list(b)) ||
               (b->kind == TYPE_OBJECTS && is_empty_list(a));
    if (a->kind == TYPE_LISTED)
        return share_a_value(a, b) || are_of_one_enumeration(model, a, b);
    if (a->kind == TYPE_SEQUENCE)
        return types_comparable(model, a->element, b->element);
    return type_is_data(a) || classes_overlap(model, a->class, b->class);
}

bool type_fits(const Model *model, const Type *given, const Type *wanted)
{
    if (given->kind == TYPE_NULL || wanted->kind == TYPE_NULL)
        return wanted->optional || given->kind == wanted->kind;
    if (given->kind == TYPE_REAL)
        return wanted->kind == TYPE_REAL;
    if (given->kind == TYPE_SEQUENCE && wanted->kind == TYPE_SEQUENCE)
        return is_empty_list(given) || type_fits(model, given->element, wanted->element);
    if (!type_is_data(given) || !type_is_data(wanted))
        return given->kind == wanted->kind && class_is_a(model, given->class, wanted->class);
    return types_comparable(model, given, wanted);
}

const Type *type_element(const Builder *builder, const Type *type)
{
    if (type->kind == TYPE_OBJECTS)
        return type_of_class(builder->arena, TYPE_OBJECT, type->class);
    return type->kind == TYPE_SEQUENCE ? type->element : NULL;
}

const Type *type_sequence(const Builder *builder, const Type *element, size_t max_length)
{
    const Type type = {.kind = TYPE_SEQUENCE, .element = element, .max_length = max_length};
    return ARENA_COPY(builder->arena, Type, &type, 1);
}

static Interval interval_join(Interval a, Interval b)
{
    return (Interval){a.lo < b.lo ? a.lo : b.lo, a.hi > b.hi ? a.hi : b.hi};
}

static Interval type_interval(const Type *type)
{
    if (type->kind == TYPE_INTEGER)
        return (Interval){type->lo, type->hi};
    Interval all = empty_interval;
    for (size_t i = 0; i < type->values.count; i++) {
        const int64_t value = type->values.items[i].integer;
        all = interval_join(all, (Interval){value, value});
    }
    return all;
}

/* For an operator that has its extremes where both operands have theirs. */
static Interval combine_corners(Store *store, ExprOperator op, Interval a, Interval b)
{
    const int64_t corners[][2] = {{a.lo, b.lo}, {a.lo, b.hi}, {a.hi, b.lo}, {a.hi, b.hi}};
    Interval all = empty_interval;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const Value operands[] = {value_integer(corners[i][0]), value_integer(corners[i][1])};
        Value result;
        if (operator_apply(store, op, operands, 2, &result) != NULL)
            return unbounded;
        all = interval_join(all, (Interval){result.integer, result.integer});
    }
    return all;
}

static Interval operator_interval(const Model *model, const Expr *expr)
{
    const Exprs *operands = &expr->operands;
    const ExprOperator op = expr->op;
    if (op == OP_LEN && operands->items[0]->type->kind == TYPE_OBJECTS)
        return (Interval){0, (int64_t)model->classes.items[operands->items[0]->type->class].max};
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_MULTIPLY && op != OP_MIN && op != OP_MAX)
        return type_interval(expr->type);
    Interval result = expr_interval(model, operands->items[0]);
    for (size_t i = 1; i < operands->count; i++)
        result =
            combine_corners(model->store, op, result, expr_interval(model, operands->items[i]));
    return result;
}

Interval expr_interval(const Model *model, const Expr *expr)
{
    expr = expr_without_let(expr);
    if (expr->kind == EXPR_FUNCTION && model->functions.items[expr->index].body)
        return expr_interval(model, model->functions.items[expr->index].body);
    return expr->kind == EXPR_OPERATOR ? operator_interval(model, expr) : type_interval(expr->type);
}

static bool add_values(const Builder *builder, Type *listed, const Type *type)
{
    const bool is_short_range =
        type->kind == TYPE_INTEGER && type_size(type) <= MOST_INTEGERS_LISTED;
    if (type->kind != TYPE_LISTED && !is_short_range)
        return false;
    const size_t count_before = listed->values.count;
    for (uint64_t i = 0; i < type_size(type) - type->optional; i++) {
        const Value value = type_value_at(builder->store, type, i);
        if (value_find(listed->values.items, count_before, value) == NO_INDEX)
            VEC_PUSH(builder->arena, &listed->values, value);
    }
    return true;
}

/* The most specific class that both are; ancestors with more ancestors of their own are nearer. */
static Index common_class(const Model *model, Index a, Index b)
{
    const Class *classes = model->classes.items;
    Index nearest = NO_INDEX;
    for (size_t i = 0; i < classes[a].ancestors.count; i++) {
        const Index ancestor = classes[a].ancestors.items[i];
        if (class_is_a(model, b, ancestor) &&
            (nearest == NO_INDEX ||
             classes[ancestor].ancestors.count > classes[nearest].ancestors.count))
            nearest = ancestor;
    }
    return nearest;
}

static const Type *join_sequences(const Builder *builder, const Type *a, const Type *b)
{
    if (is_empty_list(a) || is_empty_list(b))
        return is_empty_list(a) ? b : a;
    const Type *element = types_join(builder, a->element, b->element);
    const size_t longer = a->max_length > b->max_length ? a->max_length : b->max_length;
    return element ? type_sequence(builder, element, longer) : NULL;
}

static const Type *join_but_for_null(const Builder *builder, const Type *a, const Type *b)
{
    if (a->kind == TYPE_NULL || b->kind == TYPE_NULL)
        return a->kind == TYPE_NULL ? b : a;
    if (type_is_integer(a) && type_is_integer(b)) {
        const Interval both = interval_join(type_interval(a), type_interval(b));
        return type_range(builder->arena, both.lo, both.hi);
    }
    if (type_is_number(a) && type_is_number(b))
        return &type_real;
    if (a->kind == TYPE_LISTED || b->kind == TYPE_LISTED) {
        Type *listed = ARENA_COPY(builder->arena, Type, &(Type){.kind = TYPE_LISTED}, 1);
        if (!add_values(builder, listed, a) || !add_values(builder, listed, b))
            return NULL;
        const size_t count = listed->values.count;
        return count == a->values.count ? a : count == b->values.count ? b : listed;
    }
    if (a->kind != b->kind)
        return NULL;
    if (type_is_data(a))
        return a->kind == TYPE_SEQUENCE ? join_sequences(builder, a, b) : a;
    const Index class = common_class(builder->model, a->class, b->class);
    return class == NO_INDEX ? NULL : type_of_class(builder->arena, a->kind, class);
}

const Type *types_join(const Builder *builder, const Type *a, const Type *b)
{
    if (a == b)
        return a;
    const Type *joined = join_but_for_null(builder, a, b);
    const bool optional =
        a->optional || b->optional || a->kind == TYPE_NULL || b->kind == TYPE_NULL;
    if (!joined || joined->optional || !optional)
        return joined;
    Type *copy = ARENA_COPY(builder->arena, Type, joined, 1);
    copy->optional = true;
    return copy;
}

const char *type_phrase(const Builder *builder, const Type *type)
{
    Arena *arena = builder->scratch;
    const char *class = type_is_data(type) ? NULL : builder->model->classes.items[type->class].name;
    switch (type->kind) {
    case TYPE_NULL: return "null";
    case TYPE_BOOL: return "a boolean";
    case TYPE_INTEGER: return "an integer";
    case TYPE_REAL: return "a real number";
    case TYPE_OBJECT: return string_format(arena, "an object of class %s", class);
    case TYPE_OBJECTS: return string_format(arena, "a set of %s", class);
    case TYPE_STALE: return string_format(arena, "a stale name of class %s", class);
    case TYPE_SEQUENCE:
        return is_empty_list(type) ? "an empty sequence"
                                   : string_format(arena, "a sequence (each item %s)",
                                                   type_phrase(builder, type->element));
    case TYPE_LISTED: break;
    }
    if (type->values.count == 1 && !type->name)
        return string_format(arena, "the value %s", value_string(arena, type->values.items[0]));
    return string_format(arena, "a value of %s", type_string(arena, builder->model, type));
}
