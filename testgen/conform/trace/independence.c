#include "testgen/conform/trace/independence.h"

#include "frontend/model/json.h"

typedef struct {
    Index variable;
    const Expr *key; /* a parameter or a constant; NULL for the whole */
} Access;

typedef struct {
    Arena *arena;
    const Operation *operation;
    VEC(Access) accesses;
    bool is_found;
} Footprint;

static bool is_known_beforehand(const Footprint *footprint, const Expr *key)
{
    const Locals *params = &footprint->operation->params;
    for (size_t i = 0; key->kind == EXPR_LOCAL && i < params->count; i++)
        if (params->items[i]->number == key->local->number)
            return true;
    return key->kind == EXPR_CONSTANT;
}

static void touch(Footprint *footprint, Index variable, const Expr *key)
{
    key = key ? expr_without_let(key) : NULL;
    VEC_PUSH(footprint->arena, &footprint->accesses,
             (Access){variable, key && is_known_beforehand(footprint, key) ? key : NULL});
}

/* The variable, if the expression is just one that is a map. */
static Index map_named(const Expr *expr)
{
    expr = expr_without_let(expr);
    return expr->kind == EXPR_VARIABLE && expr->operands.count == 0 && expr->type->kind == TYPE_MAP
               ? expr->index
               : NO_INDEX;
}

static void note_reads(Footprint *footprint, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    size_t map_at = SIZE_MAX;
    if (expr->kind == EXPR_VARIABLE) {
        touch(footprint, expr->index, expr->operands.count > 0 ? operands[0] : NULL);
    } else if (expr->kind == EXPR_OPERATOR &&
               (expr->op == OP_KEY || expr->op == OP_GET || expr->op == OP_IN)) {
        const size_t at = expr->op == OP_IN;
        if (map_named(operands[at]) != NO_INDEX) {
            map_at = at;
            touch(footprint, map_named(operands[at]), operands[1 - at]);
        }
    }
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (i != map_at)
            note_reads(footprint, expr_child(expr, i));
}

/* A map's new value may be its old one with some entries put or dropped; m[k]: v is that too. */
static void note_new_value(Footprint *footprint, Index variable, const Expr *value)
{
    value = expr_without_let(value);
    const Expr *const *operands = value->operands.items;
    if (value->kind == EXPR_IF) {
        note_reads(footprint, operands[IF_CONDITION]);
        note_new_value(footprint, variable, operands[IF_THEN]);
        note_new_value(footprint, variable, operands[IF_ELSE]);
    } else if (value->kind == EXPR_OPERATOR && (value->op == OP_PUT || value->op == OP_DROP)) {
        note_new_value(footprint, variable, operands[0]);
        touch(footprint, variable, operands[1]);
        for (size_t i = 1; i < value->operands.count; i++)
            note_reads(footprint, operands[i]);
    } else if (map_named(value) != variable) {
        touch(footprint, variable, NULL);
        note_reads(footprint, value);
    }
}

static void note_assignment(Footprint *footprint, const Assignment *assignment)
{
    if (assignment->indices.count == 0) {
        note_new_value(footprint, assignment->variable, assignment->value);
        return;
    }
    touch(footprint, assignment->variable, assignment->indices.items[0]);
    for (size_t i = 0; i < assignment->indices.count; i++)
        note_reads(footprint, assignment->indices.items[i]);
    note_reads(footprint, assignment->value);
}

static Footprint footprint_of(Arena *arena, const Operation *operation)
{
    Footprint footprint = {arena, operation, .is_found = true};
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Case *body = &operation->cases.items[i];
        for (size_t k = 0; k < body->rule.match.clauses.count; k++)
            note_reads(&footprint, body->rule.match.clauses.items[k].condition);
        if (body->choices.where)
            note_reads(&footprint, body->choices.where);
        for (size_t k = 0; k < body->ensures.count; k++)
            note_assignment(&footprint, &body->ensures.items[k]);
        for (size_t k = 0; k < body->returns.count; k++)
            note_reads(&footprint, body->returns.items[k].value);
    }
    return footprint;
}

/* Union-find over the calls. */
typedef struct {
    Arena *arena;
    const Model *model;
    Footprint *footprints; /* by operation */
    bool *is_used_whole;   /* by variable */
    Index *leaders;        /* by call */
    Interner places;
    IndexVec first_callers; /* by place */
} Joiner;

static Value key_in(const Joiner *joiner, const Access *access, const TraceLine *line)
{
    if (joiner->is_used_whole[access->variable])
        return NULL_VALUE;
    if (access->key->kind == EXPR_CONSTANT)
        return access->key->value;
    const Local *param = access->key->local;
    Value key;
    value_from_json(joiner->model, param->type, doc_get(line->args, param->name), &key, NULL);
    return key;
}

static void join(Joiner *joiner, Index call, const TraceLine *line)
{
    const Footprint *footprint = &joiner->footprints[line->operation];
    joiner->leaders[call] = call;
    for (size_t i = 0; i < footprint->accesses.count; i++) {
        const Access *access = &footprint->accesses.items[i];
        const ValueKey key = value_key(key_in(joiner, access, line));
        const int64_t words[] = {access->variable, key.kind, key.number};
        const Interned place = intern_bytes(joiner->arena, &joiner->places, words, sizeof words);
        if (place.is_new)
            VEC_PUSH(joiner->arena, &joiner->first_callers, call);
        const Index first = forest_root(joiner->leaders, joiner->first_callers.items[place.index]);
        joiner->leaders[forest_root(joiner->leaders, call)] = first;
    }
}

/* False if a call saw the whole state. */
static bool find_footprints(Joiner *joiner, const TraceLines *calls)
{
    for (size_t i = 0; i < calls->count; i++) {
        const Index operation = calls->items[i].operation;
        if (calls->items[i].state || operation == NO_INDEX)
            return false;
        Footprint *footprint = &joiner->footprints[operation];
        if (footprint->is_found)
            continue;
        *footprint = footprint_of(joiner->arena, &joiner->model->operations.items[operation]);
        for (size_t k = 0; k < footprint->accesses.count; k++)
            if (!footprint->accesses.items[k].key)
                joiner->is_used_whole[footprint->accesses.items[k].variable] = true;
    }
    return true;
}

Partition one_part(Arena *arena, const TraceLines *calls)
{
    IndexVec all = {0};
    for (Index i = 0; i < calls->count; i++)
        VEC_PUSH(arena, &all, i);
    return (Partition){ARENA_COPY(arena, IndexVec, &all, 1), 1, 1};
}

Partition independent_parts(Arena *arena, const Model *model, const TraceLines *calls)
{
    Joiner joiner = {arena, model, ARENA_ARRAY(arena, Footprint, model->operations.count),
                     ARENA_ARRAY(arena, bool, model->variables.count),
                     ARENA_ARRAY(arena, Index, calls->count)};
    if (model->classes.count + model->states.count > 0 || model_has_time(model) ||
        !find_footprints(&joiner, calls))
        return one_part(arena, calls);
    for (Index i = 0; i < calls->count; i++)
        join(&joiner, i, &calls->items[i]);
    Partition parts = {ARENA_ARRAY(arena, IndexVec, calls->count), 0, calls->count};
    Interner leaders = {0};
    for (Index i = 0; i < calls->count; i++) {
        const Index leader = forest_root(joiner.leaders, i);
        const Interned part = intern_bytes(arena, &leaders, &leader, sizeof leader);
        parts.count += part.is_new;
        VEC_PUSH(arena, &parts.items[part.index], i);
    }
    return parts;
}
