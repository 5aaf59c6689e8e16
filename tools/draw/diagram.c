#include "tools/draw/diagram.h"

#include "tools/draw/wording.h"

typedef struct {
    Arena *arena;
    const Model *model;
    Diagram diagram;
    Locals locals; /* a multiobject goes by several */
    IndexVec objects_of_locals;
    Interner lets;
    Locals in_scope; /* the single objects that a pattern may name */
} Reader;

/* Where a clause or an object stands. */
typedef struct {
    Role role;
    const char *group;
    bool in_each;
} Context;

static void name_object(Reader *reader, const Local *local, Index object)
{
    VEC_PUSH(reader->arena, &reader->locals, local);
    VEC_PUSH(reader->arena, &reader->objects_of_locals, object);
}

static DiagramObject *add_object(Reader *reader, const Local *local, Context context)
{
    name_object(reader, local, (Index)reader->diagram.objects.count);
    VEC_PUSH(reader->arena, &reader->diagram.objects,
             (DiagramObject){context.role, local, local->name, "", context.group,
                             context.in_each && context.role != ROLE_FORBIDDEN});
    return &VEC_LAST(&reader->diagram.objects);
}

static Index find_local(const Reader *reader, const Local *local)
{
    for (size_t i = reader->locals.count; i-- > 0;)
        if (reader->locals.items[i] == local)
            return reader->objects_of_locals.items[i];
    return NO_INDEX;
}

static Index find_multiobject(const Reader *reader, const char *name)
{
    for (Index i = (Index)reader->diagram.objects.count; i-- > 0;) {
        const DiagramObject *object = &reader->diagram.objects.items[i];
        if (object->multiplicity[0] && string_equal(object->name, name))
            return i;
    }
    return NO_INDEX;
}

static Index find_object(const Reader *reader, const Expr *expr)
{
    return expr->kind == EXPR_LOCAL ? find_local(reader, expr->local)
           : expr->kind == EXPR_LET ? find_multiobject(reader, expr->name)
                                    : NO_INDEX;
}

static void note_lets(Reader *reader, const Expr *expr)
{
    Arena *arena = reader->arena;
    const bool is_let = expr->kind == EXPR_LET && expr->let != LET_ALIAS;
    if (is_let && (find_multiobject(reader, expr->name) != NO_INDEX ||
                   !intern_string(arena, &reader->lets, expr->name).is_new))
        return;
    for (size_t i = 0; i < expr_child_count(expr); i++)
        note_lets(reader, expr_child(expr, i));
    if (is_let)
        VEC_PUSH(arena, &reader->diagram.definitions,
                 string_format(arena, "let %s = %s", expr->name,
                               wording_of_expr(arena, reader->model, expr->operands.items[0])));
}

static void add_field(Reader *reader, Index from, Index field, const Expr *value, Context context,
                      const char *sign)
{
    Arena *arena = reader->arena;
    const Index to = find_object(reader, value);
    note_lets(reader, value);
    DiagramObject *object = &reader->diagram.objects.items[from];
    if (to != NO_INDEX) {
        const bool is_told = object->role == ROLE_FORBIDDEN ||
                             reader->diagram.objects.items[to].role == ROLE_FORBIDDEN;
        const char *group = context.role == ROLE_FORBIDDEN && !is_told ? context.group : NULL;
        VEC_PUSH(arena, &reader->diagram.links,
                 (DiagramLink){context.role, from, to, field, group});
        return;
    }
    const char *text = string_format(arena, "%s %s %s", reader->model->fields.items[field].name,
                                     sign, wording_of_expr(arena, reader->model, value));
    if (context.role == ROLE_FORBIDDEN && object->role != ROLE_FORBIDDEN)
        text = string_format(arena, "%s: %s", context.group, text);
    VEC_PUSH(arena, &object->slots, (DiagramSlot){context.role, field, text});
}

/* False unless it is `object.field == value` or `value in object.field`. */
static bool read_field_clause(Reader *reader, const Expr *condition, Context context)
{
    if (condition->kind != EXPR_OPERATOR || (condition->op != OP_EQUAL && condition->op != OP_IN))
        return false;
    const bool is_many = condition->op == OP_IN;
    const Expr *field = condition->operands.items[is_many];
    const Index from =
        field->kind == EXPR_FIELD ? find_object(reader, field->operands.items[0]) : NO_INDEX;
    if (from != NO_INDEX)
        add_field(reader, from, field->index, condition->operands.items[!is_many], context,
                  is_many ? "has" : "=");
    return from != NO_INDEX;
}

static void read_clauses(Reader *reader, const Pattern *pattern, Context context);

static void add_condition(Reader *reader, Context context, const char *text)
{
    VEC_PUSH(reader->arena, &reader->diagram.conditions,
             context.group ? string_format(reader->arena, "%s: %s", context.group, text) : text);
}

static void add_objects(Reader *reader, const Locals *objects, Context context)
{
    for (size_t i = 0; i < objects->count; i++)
        add_object(reader, objects->items[i], context);
}

static bool is_local(const Expr *expr, const Local *local)
{
    return expr->kind == EXPR_LOCAL && expr->local == local;
}

static bool keeps_apart(const Pattern *pattern, const Local *a, const Local *b)
{
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        const Expr *const *sides = clause->condition->operands.items;
        if (clause->kind == CLAUSE_DISTINCT && is_local(sides[0], a) && is_local(sides[1], b))
            return true;
    }
    return false;
}

/* Two boxes are two objects, so the exceptions, which the model lists under `same`, are told. */
static void bring_into_scope(Reader *reader, const Local *object, const Pattern *pattern,
                             Context context)
{
    for (size_t i = 0; i < reader->in_scope.count; i++) {
        const Local *other = reader->in_scope.items[i];
        if (classes_overlap(reader->model, other->type->class, object->type->class) &&
            !keeps_apart(pattern, other, object))
            add_condition(reader, context,
                          string_format(reader->arena, "%s and %s may be the same", other->name,
                                        object->name));
    }
    VEC_PUSH(reader->arena, &reader->in_scope, object);
}

static void add_matched(Reader *reader, const Pattern *pattern, Context context)
{
    add_objects(reader, &pattern->objects, context);
    for (size_t i = 0; i < pattern->objects.count; i++)
        bring_into_scope(reader, pattern->objects.items[i], pattern, context);
}

/* A forbid inside a forbid is left as text. */
static bool read_forbid(Reader *reader, const Clause *clause, Context context)
{
    const Expr *condition = clause->condition;
    if (context.role == ROLE_FORBIDDEN || condition->operands.count != 1 ||
        condition->operands.items[0]->kind != EXPR_MATCH)
        return false;
    const Pattern *pattern = condition->operands.items[0]->pattern;
    const Context inner = {ROLE_FORBIDDEN, string_format(reader->arena, "forbid %s", clause->name)};
    add_matched(reader, pattern, inner);
    read_clauses(reader, pattern, inner);
    reader->in_scope.count -= pattern->objects.count;
    return true;
}

static void read_clauses(Reader *reader, const Pattern *pattern, Context context)
{
    Arena *arena = reader->arena;
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        const bool is_drawn =
            clause->kind == CLAUSE_DISTINCT || clause->kind == CLAUSE_SOME ||
            (clause->kind == CLAUSE_FIELD &&
             read_field_clause(reader, clause->condition, context)) ||
            (clause->kind == CLAUSE_FORBID && read_forbid(reader, clause, context));
        if (is_drawn)
            continue;
        note_lets(reader, clause->condition);
        add_condition(reader, context, wording_of_expr(arena, reader->model, clause->condition));
    }
}

static void read_match(Reader *reader, const Rule *rule, Context context)
{
    add_matched(reader, &rule->match, context);
    for (size_t i = 0; i < rule->multiobjects.count; i++) {
        const Multiobject *multi = &rule->multiobjects.items[i];
        DiagramObject *object = add_object(reader, multi->pattern->objects.items[0], context);
        object->name = multi->name;
        object->multiplicity = multi->at_least_one ? "+" : "*";
        object->stands_for_many = true;
        bring_into_scope(reader, object->local, multi->pattern, context);
        reader->in_scope.count--;
    }
    for (size_t i = 0; i < rule->multiobjects.count; i++)
        read_clauses(reader, rule->multiobjects.items[i].pattern, context);
    read_clauses(reader, &rule->match, context);
}

/* What the diagram said of a field that gets a new value, or loses the link to `to`, is gone. */
static bool overwrite(Reader *reader, Index from, Index field, Index to)
{
    DiagramObject *object = &reader->diagram.objects.items[from];
    for (size_t i = 0; to == NO_INDEX && i < object->slots.count; i++)
        if (object->slots.items[i].field == field && object->slots.items[i].role == ROLE_KEPT)
            object->slots.items[i].role = ROLE_DELETED;
    bool found = false;
    for (size_t i = 0; i < reader->diagram.links.count; i++) {
        DiagramLink *link = &reader->diagram.links.items[i];
        if (link->role == ROLE_KEPT && link->from == from && link->field == field &&
            (to == NO_INDEX || link->to == to)) {
            link->role = ROLE_DELETED;
            found = true;
        }
    }
    return found;
}

static void read_changes(Reader *reader, const Rule *rule)
{
    const Context change = {ROLE_CREATED};
    for (size_t i = 0; i < rule->unlinks.count; i++) {
        const FieldChange *unlink = &rule->unlinks.items[i];
        const Index from = find_local(reader, unlink->object);
        const Index to = find_object(reader, unlink->value);
        if (to == NO_INDEX)
            add_field(reader, from, unlink->field, unlink->value, change, "loses");
        else if (!overwrite(reader, from, unlink->field, to))
            VEC_PUSH(reader->arena, &reader->diagram.links,
                     (DiagramLink){ROLE_DELETED, from, to, unlink->field, "if present"});
    }
    for (size_t i = 0; i < rule->sets.count; i++) {
        const FieldChange *set = &rule->sets.items[i];
        const Index from = find_local(reader, set->object);
        const bool adds = field_is_many(&reader->model->fields.items[set->field]) &&
                          set->value->type->kind != TYPE_SEQUENCE;
        if (!adds)
            overwrite(reader, from, set->field, NO_INDEX);
        add_field(reader, from, set->field, set->value, change, adds ? "gains" : ":=");
    }
    for (size_t i = 0; i < rule->deleted.count; i++)
        reader->diagram.objects.items[find_local(reader, rule->deleted.items[i])].role =
            ROLE_DELETED;
}

static void read_rule(Reader *reader, const Rule *rule, Context context)
{
    const size_t outer_scope = reader->in_scope.count;
    if (rule->of_multiobject)
        name_object(reader, rule->match.objects.items[0], find_multiobject(reader, rule->name));
    else
        read_match(reader, rule, context);
    add_objects(reader, &rule->created, (Context){ROLE_CREATED, context.group, context.in_each});
    read_changes(reader, rule);
    for (size_t i = 0; i < rule->each.count; i++) {
        const Rule *each = &rule->each.items[i];
        read_rule(reader, each,
                  (Context){ROLE_KEPT, string_format(reader->arena, "each %s", each->name), true});
    }
    reader->in_scope.count = outer_scope;
}

Diagram diagram_of(Arena *arena, const Model *model, const Operation *operation, const Case *which)
{
    Reader reader = {arena, model};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        if (param->type->kind != TYPE_OBJECT)
            continue;
        add_object(&reader, param, (Context){ROLE_KEPT});
        bring_into_scope(&reader, param, &which->rule.match, (Context){ROLE_KEPT});
    }
    for (size_t i = 0; i < which->choices.names.count; i++)
        if (which->choices.names.items[i]->type->kind == TYPE_OBJECT)
            add_object(&reader, which->choices.names.items[i], (Context){ROLE_KEPT, "chosen"});
    if (first_alternative_to(operation, (Index)(which - operation->cases.items)) > 0)
        VEC_PUSH(arena, &reader.diagram.conditions, "no earlier case applies");
    read_rule(&reader, &which->rule, (Context){ROLE_KEPT});
    for (size_t i = 0; i < which->ensures.count; i++)
        note_lets(&reader, which->ensures.items[i].value);
    for (size_t i = 0; i < which->returns.count; i++)
        note_lets(&reader, which->returns.items[i].value);
    for (size_t i = 0; i < reader.diagram.links.count; i++) {
        DiagramLink *link = &reader.diagram.links.items[i];
        const DiagramObject *objects = reader.diagram.objects.items;
        if (link->role == ROLE_KEPT &&
            (objects[link->from].role == ROLE_DELETED || objects[link->to].role == ROLE_DELETED))
            link->role = ROLE_DELETED;
    }
    return reader.diagram;
}
