#include "frontend/language/typing.h"

/* A range joins a list of names only by being listed itself. */
enum { MOST_INTEGERS_LISTED = 4096 };

static const Interval unbounded = {INT64_MIN, INT64_MAX};
static const Interval empty_interval = {INT64_MAX, INT64_MIN};

#define LONGER_THAN_ANYTHING ((size_t)1 << 31)

bool type_is_data(const Type *type)
{
    return !type_has_part(type, type_has_class);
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

static bool is_empty(const Type *type)
{
    return type_is_collection(type) && type->max_length == 0;
}

static bool has_text(const Type *type)
{
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++)
        if (type->values.items[i].kind == VALUE_SYMBOL)
            return true;
    return type->kind == TYPE_STRING;
}

typedef bool TypeRelation(const Model *model, const Type *a, const Type *b);

/* Both are collections or records. An empty list is an empty set too, being the same value. */
static bool parts_relate(const Model *model, const Type *a, const Type *b, TypeRelation *relate)
{
    if (type_is_set(a) != type_is_set(b))
        return (type_is_set(a) ? b : a)->kind == TYPE_SEQUENCE && is_empty(type_is_set(a) ? b : a);
    if (!type_is_set(a) && a->kind != b->kind)
        return false;
    for (size_t i = 0; i < a->members.count; i++) {
        const Type *other = type_member(b, a->members.items[i].name);
        if (!other || !relate(model, a->members.items[i].type, other))
            return false;
    }
    if (a->kind == TYPE_RECORD || is_empty(a))
        return a->members.count == b->members.count;
    const Type objects[] = {{TYPE_OBJECT, .class = a->class}, {TYPE_OBJECT, .class = b->class}};
    return relate(model, a->element ? a->element : &objects[0],
                  b->element ? b->element : &objects[1]) &&
           (!a->mapped || relate(model, a->mapped, b->mapped));
}

static bool has_parts(const Type *type)
{
    return type_is_collection(type) || type->kind == TYPE_OBJECTS || type->kind == TYPE_RECORD;
}

bool types_comparable(const Model *model, const Type *a, const Type *b)
{
    if (a->kind == TYPE_NULL || b->kind == TYPE_NULL || (has_numbers(a) && has_numbers(b)))
        return true;
    if (a->kind == TYPE_STRING || b->kind == TYPE_STRING)
        return has_text(a) && has_text(b);
    if (has_parts(a) && has_parts(b))
        return parts_relate(model, a, b, types_comparable);
    if (a->kind != b->kind)
        return false;
    if (a->kind == TYPE_LISTED)
        return share_a_value(a, b) || are_of_one_enumeration(model, a, b);
    return !type_has_class(a) || classes_overlap(model, a->class, b->class);
}

bool type_fits(const Model *model, const Type *given, const Type *wanted)
{
    if (given->kind == TYPE_NULL || wanted->kind == TYPE_NULL)
        return wanted->optional || given->kind == wanted->kind;
    if (given->kind == TYPE_REAL)
        return wanted->kind == TYPE_REAL;
    if (has_parts(given) && has_parts(wanted))
        return parts_relate(model, given, wanted, type_fits);
    if (type_has_class(given) || type_has_class(wanted))
        return given->kind == wanted->kind && class_is_a(model, given->class, wanted->class);
    return types_comparable(model, given, wanted);
}

const Type *type_element(const Builder *builder, const Type *type)
{
    if (type->kind == TYPE_OBJECTS)
        return type_of_class(builder->arena, TYPE_OBJECT, type->class);
    return type_is_collection(type) ? type->element : NULL;
}

const Type *type_sequence(const Builder *builder, const Type *element, size_t max_length)
{
    return type_new(builder->arena, (Type){TYPE_SEQUENCE, .element = element,
                                           .max_length = max_length, .class = element->class});
}

const Type *type_set(const Builder *builder, const Type *element, size_t max_length)
{
    if (element->kind == TYPE_OBJECT && !element->optional)
        return type_of_class(builder->arena, TYPE_OBJECTS, element->class);
    return type_new(builder->arena, (Type){TYPE_SET, .element = element, .max_length = max_length});
}

const Type *type_map(const Builder *builder, const Type *key, const Type *mapped, size_t max_length)
{
    return type_new(builder->arena,
                    (Type){TYPE_MAP, .element = key, .mapped = mapped, .max_length = max_length});
}

const Type *type_with_scale(const Builder *builder, const Type *type, int scale)
{
    if (scale == 0 || type->kind != TYPE_INTEGER)
        return type;
    Type scaled = *type;
    scaled.scale = scale;
    return type_new(builder->arena, scaled);
}

size_t type_most_items(const Model *model, const Type *type)
{
    return type->kind == TYPE_OBJECTS ? model->classes.items[type->class].max : type->max_length;
}

size_t type_most_characters(const Type *type)
{
    size_t most = type->max_length;
    for (size_t i = 0; i < type->values.count; i++)
        if (type->values.items[i].kind == VALUE_SYMBOL &&
            type->values.items[i].symbol->length > most)
            most = type->values.items[i].symbol->length;
    return most;
}

size_t length_sum(size_t a, size_t b)
{
    return a < LONGER_THAN_ANYTHING && b < LONGER_THAN_ANYTHING - a ? a + b : LONGER_THAN_ANYTHING;
}

size_t length_product(size_t a, size_t b)
{
    return a == 0 || b < LONGER_THAN_ANYTHING / a ? a * b : LONGER_THAN_ANYTHING;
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

static const Type *join_records(const Builder *builder, const Type *a, const Type *b)
{
    Type both = {TYPE_RECORD};
    for (size_t i = 0; i < a->members.count; i++) {
        const RecordMember *member = &a->members.items[i];
        const Type *other = type_member(b, member->name);
        const Type *joined = other ? types_join(builder, member->type, other) : NULL;
        if (!joined)
            return NULL;
        VEC_PUSH(builder->arena, &both.members, (RecordMember){member->name, joined});
    }
    return a->members.count == b->members.count ? type_new(builder->arena, both) : NULL;
}

static const Type *join_collections(const Builder *builder, const Type *a, const Type *b)
{
    const bool are_alike = a->kind == b->kind || (type_is_set(a) && type_is_set(b));
    if (is_empty(a) || is_empty(b)) {
        const bool is_a = is_empty(b) && !(is_empty(a) && type_is_set(b));
        return are_alike || types_comparable(builder->model, a, b) ? (is_a ? a : b) : NULL;
    }
    const Type *element =
        are_alike ? types_join(builder, type_element(builder, a), type_element(builder, b)) : NULL;
    const Type *mapped = element && a->mapped ? types_join(builder, a->mapped, b->mapped) : NULL;
    const size_t most = MAX(type_most_items(builder->model, a), type_most_items(builder->model, b));
    if (!element || (a->mapped && !mapped))
        return NULL;
    return mapped           ? type_map(builder, element, mapped, most)
           : type_is_set(a) ? type_set(builder, element, most)
                            : type_sequence(builder, element, most);
}

static const Type *join_but_for_null(const Builder *builder, const Type *a, const Type *b)
{
    if (a->kind == TYPE_NULL || b->kind == TYPE_NULL)
        return a->kind == TYPE_NULL ? b : a;
    if (type_is_integer(a) && type_is_integer(b)) {
        const Interval both = interval_join(type_interval(a), type_interval(b));
        return type_with_scale(builder, type_range(builder->arena, both.lo, both.hi),
                               a->scale > b->scale ? a->scale : b->scale);
    }
    if (type_is_number(a) && type_is_number(b))
        return &type_real;
    if (a->kind == TYPE_STRING || b->kind == TYPE_STRING) {
        const Type text = {TYPE_STRING,
                           .max_length = MAX(type_most_characters(a), type_most_characters(b))};
        return type_is_text(a) && type_is_text(b) ? type_new(builder->arena, text) : NULL;
    }
    if (type_element(builder, a) && type_element(builder, b))
        return join_collections(builder, a, b);
    if (a->kind == TYPE_LISTED || b->kind == TYPE_LISTED) {
        Type *listed = ARENA_COPY(builder->arena, Type, &(Type){.kind = TYPE_LISTED}, 1);
        if (!add_values(builder, listed, a) || !add_values(builder, listed, b))
            return NULL;
        const size_t count = listed->values.count;
        return count == a->values.count ? a : count == b->values.count ? b : listed;
    }
    if (a->kind != b->kind)
        return NULL;
    if (!type_has_class(a))
        return a->kind == TYPE_RECORD ? join_records(builder, a, b) : a;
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
    const char *class =
        type_has_class(type) ? builder->model->classes.items[type->class].name : NULL;
    switch (type->kind) {
    case TYPE_NULL: return "null";
    case TYPE_BOOL: return "a boolean";
    case TYPE_INTEGER: return "an integer";
    case TYPE_REAL: return "a real number";
    case TYPE_OBJECT: return string_format(arena, "an object of class %s", class);
    case TYPE_OBJECTS: return string_format(arena, "a set of %s", class);
    case TYPE_STALE: return string_format(arena, "a stale name of class %s", class);
    case TYPE_SEQUENCE:
        return is_empty(type) ? "an empty sequence"
                              : string_format(arena, "a sequence (each item %s)",
                                              type_phrase(builder, type->element));
    case TYPE_SET:
        return is_empty(type) ? "an empty set"
                              : string_format(arena, "a set (each member %s)",
                                              type_phrase(builder, type->element));
    case TYPE_MAP:
        return is_empty(type) ? "an empty map"
                              : string_format(arena, "a map (from %s to %s)",
                                              type_phrase(builder, type->element),
                                              type_phrase(builder, type->mapped));
    case TYPE_STRING: return "text";
    default: break;
    }
    if (type->values.count == 1 && !type->name)
        return string_format(arena, "the value %s", value_string(arena, type->values.items[0]));
    return string_format(arena, "a value of %s", type_string(arena, builder->model, type));
}
