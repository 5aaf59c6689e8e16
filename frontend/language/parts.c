/* Assignments to a part of a variable: `m[k]: v` is `m: put(m, k, v)`.
 *
 * Several parts of one variable change at once, so each assignment puts in all of them, its own
 * last. They then agree unless two parts turn out to be one and get different values, which is the
 * fault that it is for any variable. Parts that can never be one share an assignment. */
#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/typing.h"

static const Expr *owner_of(const Expr *place)
{
    return place->operands.items[0];
}

static const Expr *key_of(const Expr *place)
{
    return place->operands.items[1];
}

/* The same place, in `whole` instead of the variable. */
static const Expr *place_in(Builder *builder, const Expr *place, const Expr *whole)
{
    if (place->kind == EXPR_VARIABLE)
        return whole;
    const Expr *operands[] = {place_in(builder, owner_of(place), whole), key_of(place)};
    Expr shape = *place;
    if (place->op != OP_MEMBER)
        return typed_applied(builder, place->op, place->position, operands, 2);
    shape.type = type_member(operands[0]->type, key_of(place)->value);
    return typed_new(builder, shape, operands, 2);
}

static const Type *with_member(Builder *builder, const Type *record, Value name, const Type *type)
{
    Type changed = {TYPE_RECORD};
    for (size_t i = 0; i < record->members.count; i++) {
        RecordMember member = record->members.items[i];
        const Type *joined =
            value_equal(member.name, name) ? types_join(builder, member.type, type) : NULL;
        VEC_PUSH(builder->arena, &changed.members,
                 (RecordMember){member.name, joined ? joined : member.type});
    }
    return type_new(builder->arena, changed);
}

static const Expr *put_at(Builder *builder, const Expr *place, const Expr *whole, const Expr *value)
{
    if (place->kind == EXPR_VARIABLE)
        return value;
    const Expr *owner = place_in(builder, owner_of(place), whole);
    const Expr *operands[] = {owner, key_of(place), value};
    const Expr *changed =
        place->op == OP_MEMBER
            ? typed_operator(builder, OP_PUT_MEMBER,
                             with_member(builder, owner->type, key_of(place)->value, value->type),
                             place->position, operands, 3)
            : typed_applied(builder, place->op == OP_KEY ? OP_PUT : OP_PUT_ITEM, place->position,
                            operands, 3);
    return put_at(builder, owner_of(place), whole, changed);
}

static bool are_other_constants(const Expr *a, const Expr *b)
{
    return a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT && !value_equal(a->value, b->value);
}

static size_t depth_of(const Expr *place)
{
    return place->kind == EXPR_VARIABLE ? 0 : 1 + depth_of(owner_of(place));
}

/* s[-1] may be s[2], so only keys and names tell. */
static bool are_apart(const Expr *a, const Expr *b)
{
    if (depth_of(a) != depth_of(b))
        return depth_of(a) > depth_of(b) ? are_apart(owner_of(a), b) : are_apart(a, owner_of(b));
    return a->kind != EXPR_VARIABLE &&
           ((a->op != OP_ITEM && are_other_constants(key_of(a), key_of(b))) ||
            are_apart(owner_of(a), owner_of(b)));
}

static bool can_take_in(Builder *builder, const Assignment *host, const Assignment *guest)
{
    if (host->variable != guest->variable || host->parts.count == 0 ||
        host->every.count + guest->every.count > 0)
        return false;
    for (size_t i = 0; i < host->indices.count; i++)
        if (!string_equal(expr_string(builder->scratch, builder->model, host->indices.items[i]),
                          expr_string(builder->scratch, builder->model, guest->indices.items[i])))
            return false;
    for (size_t i = 0; i < host->parts.count; i++)
        if (!are_apart(host->parts.items[i].place, guest->parts.items[0].place))
            return false;
    return true;
}

/* An expression of `other`, for the cell that `own` assigns to. */
static const Expr *at_cell(Builder *builder, const Assignment *own, const Assignment *other,
                           const Expr *expr)
{
    for (size_t i = 0; own != other && i < other->indices.count; i++)
        if (expr_is_any(other->indices.items[i], &other->every))
            expr = expr_substitute(builder->store, expr, other->indices.items[i]->local,
                                   own->indices.items[i]);
    return expr;
}

static const Expr *with_parts(Builder *builder, const Assignment *own, const Assignment *other,
                              const Expr *whole)
{
    const Expr *is_same_cell = expr_truth(builder->store, true), *changed = whole;
    for (size_t i = 0; own != other && i < own->indices.count; i++) {
        const Expr *index = at_cell(builder, own, other, other->indices.items[i]);
        if (are_other_constants(index, own->indices.items[i]))
            return whole;
        if (index != own->indices.items[i])
            is_same_cell = expr_and(builder->store, is_same_cell,
                                    typed_binary(builder, OP_EQUAL, own->indices.items[i], index));
    }
    for (size_t i = 0; i < other->parts.count; i++)
        changed = put_at(builder, at_cell(builder, own, other, other->parts.items[i].place),
                         changed, at_cell(builder, own, other, other->parts.items[i].value));
    if (expr_is_truth(is_same_cell, true))
        return changed;
    const Type *either = types_join(builder, changed->type, whole->type);
    return typed_new(builder, (Expr){EXPR_IF, own->position, either ? either : changed->type},
                     (const Expr *[]){is_same_cell, changed, whole}, 3);
}

void assignments_add_part(Builder *builder, Assignments *assignments, const Assignment *added)
{
    Assignment *items = assignments->items;
    size_t host = 0;
    while (host < assignments->count && !can_take_in(builder, &items[host], added))
        host++;
    if (host < assignments->count)
        VEC_PUSH(builder->arena, &items[host].parts, added->parts.items[0]);
    else
        VEC_PUSH(builder->arena, assignments, *added);
    items = assignments->items;
    for (Assignment *own = items; own < items + assignments->count; own++) {
        if (own->variable != added->variable || own->parts.count == 0)
            continue;
        const Expr *whole = own->parts.items[0].place;
        while (whole->kind != EXPR_VARIABLE)
            whole = owner_of(whole);
        for (const Assignment *other = items; other < items + assignments->count; other++)
            if (other != own && other->variable == own->variable && other->parts.count > 0)
                whole = with_parts(builder, own, other, whole);
        own->value = with_parts(builder, own, own, whole);
        require_within_limits(builder, own->value, added->position);
    }
}
