/* In an expression, a mistake at one node; in a value that is copied, that it is stuck; in effects,
 * that one is lost. */
#include "testgen/cover/slips.h"

#include "testgen/cover/condition.h"
#include "testgen/cover/mistakes.h"

#include <string.h>

#define VEC_WITHOUT(arena, vec, at)                                                                \
    (VEC_DETACH(arena, vec), (void)memmove((vec)->items + (at), (vec)->items + (at) + 1,           \
                                           (--(vec)->count - (at)) * sizeof *(vec)->items))

static void add_replacement(const Objectives *all, const Expr *root, const Expr *node,
                            const Expr *other, Slips *slips)
{
    const Expr *changed = expr_replace(all->store, root, node, other);
    const Slip slip = {
        string_format(all->arena, "%s becomes %s", in_words(all, node), in_words(all, other)),
        node->position, condition_differs(all->store, root, changed)};
    VEC_PUSH(all->arena, slips, (Slipped){slip, .expr = changed});
}

/* `seen` keeps a shared part, such as a `let`, from being walked once for each use. */
static void add_slips_below(const Objectives *all, const Expr *root, const Expr *node,
                            Interner *seen, Slips *slips)
{
    if (!intern_bytes(all->arena, seen, &node, sizeof node).is_new)
        return;
    const Exprs others = all->is_opportunistic ? mistakes_in_data(all->model, node)
                                               : mistakes_in_logic(all->store, node);
    for (size_t i = 0; i < others.count; i++) {
        add_replacement(all, root, node, others.items[i], slips);
        VEC_LAST(slips).slip.is_confusion = all->is_opportunistic;
    }
    /* The two sides of `flag == true` go wrong together with the whole. */
    if (node->kind == EXPR_OPERATOR && is_simple_condition(node) &&
        node->operands.items[0]->type->kind == TYPE_BOOL)
        return;
    for (size_t i = 0; i < expr_child_count(node); i++)
        add_slips_below(all, root, expr_child(node, i), seen, slips);
}

Slips slips_in_expr(const Objectives *all, const Expr *expr)
{
    Slips slips = {0};
    Interner seen = {0};
    add_slips_below(all, expr, expr, &seen, &slips);
    return slips;
}

static Slips slips_in_value(const Objectives *all, const Expr *value)
{
    Slips slips = slips_in_expr(all, value);
    const Expr *node = expr_without_let(value);
    const bool is_copied = node->kind == EXPR_LOCAL || node->kind == EXPR_VARIABLE ||
                           node->kind == EXPR_FIELD || node->kind == EXPR_FUNCTION;
    const Type *type = node->type;
    if (!is_copied || (type->kind != TYPE_INTEGER && type->kind != TYPE_LISTED) ||
        type_size(type) == UINT64_MAX)
        return slips;
    const Values values = telling_values(all->store, type);
    if (values.count > 1) {
        add_replacement(all, value, value, expr_constant(all->store, values.items[0]), &slips);
        add_replacement(all, value, value, expr_constant(all->store, VEC_LAST(&values)), &slips);
    }
    return slips;
}

static Slip slip_of_losing(const Objectives *all, const char *what, Position position,
                           const Expr *matters)
{
    return (Slip){string_format(all->arena, "%s is lost", what), position,
                  matters ? matters : expr_truth(all->store, true)};
}

Slips slips_in_assignments(const Objectives *all, Assignments assignments)
{
    Slips slips = {0};
    for (size_t i = 0; i < assignments.count; i++) {
        const Assignment *assignment = &assignments.items[i];
        const Expr *cell =
            expr_variable(all->model, assignment->variable, assignment->indices.items);
        const Expr *changes = condition_differs(all->store, cell, assignment->value);
        const char *what = string_format(all->arena, "the assignment to %s", in_words(all, cell));
        Slipped lost = {slip_of_losing(all, what, assignment->position,
                                       condition_for_some(all->store, &assignment->every, changes)),
                        .assignments = assignments};
        VEC_WITHOUT(all->arena, &lost.assignments, i);
        VEC_PUSH(all->arena, &slips, lost);

        const Slips values = slips_in_value(all, assignment->value);
        for (size_t k = 0; k < values.count; k++) {
            Slipped wrong = {values.items[k].slip, .assignments = assignments};
            wrong.slip.matters =
                condition_for_some(all->store, &assignment->every, wrong.slip.matters);
            VEC_DETACH(all->arena, &wrong.assignments);
            wrong.assignments.items[i].value = values.items[k].expr;
            VEC_PUSH(all->arena, &slips, wrong);
        }
    }
    return slips;
}

static void add_stray(const Objectives *all, Assignments assignments, Assignment stray,
                      Slips *slips)
{
    const char *words =
        string_format(all->arena, "%s ends as %s", all->model->variables.items[stray.variable].name,
                      in_words(all, stray.value));
    Slipped wrong = {{words, stray.position, expr_truth(all->store, true), true}};
    for (size_t i = 0; i < assignments.count; i++)
        if (assignments.items[i].variable != stray.variable)
            VEC_PUSH(all->arena, &wrong.assignments, assignments.items[i]);
    VEC_PUSH(all->arena, &wrong.assignments, stray);
    VEC_PUSH(all->arena, slips, wrong);
}

Slips slips_of_stray_assignments(const Objectives *all, Assignments assignments, Position at)
{
    Slips slips = {0};
    for (Index i = 0; i < all->model->variables.count && all->is_opportunistic; i++) {
        const Variable *variable = &all->model->variables.items[i];
        if (!variable->hidden || variable->is_input || variable->params.count > 0)
            continue;
        const Values values = telling_values(all->store, variable->type);
        for (size_t k = 0; k < values.count; k++)
            add_stray(all, assignments,
                      (Assignment){at, i, .value = expr_constant(all->store, values.items[k])},
                      &slips);
    }
    return slips;
}

Slips slips_in_results(const Objectives *all, Results results)
{
    Slips slips = {0};
    for (size_t i = 0; i < results.count; i++) {
        if (results.items[i].value->type->kind == TYPE_OBJECT)
            continue; /* it may be a created one, which no condition can read */
        const Slips values = slips_in_value(all, results.items[i].value);
        for (size_t k = 0; k < values.count; k++) {
            Slipped wrong = {values.items[k].slip, .results = results};
            wrong.slip.words = string_format(all->arena, "in the result, %s", wrong.slip.words);
            VEC_DETACH(all->arena, &wrong.results);
            wrong.results.items[i].value = values.items[k].expr;
            VEC_PUSH(all->arena, &slips, wrong);
        }
    }
    return slips;
}

Rule rule_with_clause(Arena *arena, Rule rule, size_t clause, const Expr *condition)
{
    VEC_DETACH(arena, &rule.match.clauses);
    rule.match.clauses.items[clause] = (Clause){CLAUSE_REQUIRES, NULL, condition};
    return rule;
}

static bool is_among(const Locals *locals, const Expr *expr)
{
    for (size_t i = 0; i < locals->count; i++)
        if (expr_mentions(expr, locals->items[i]))
            return true;
    return false;
}

/* Whether the field already is as the change would set it; NULL if one side is yet
 * to be created. */
static const Expr *is_so_already(const Objectives *all, const FieldChange *change,
                                 const Locals *created)
{
    const Expr *field =
        expr_field(all->model, expr_local(all->store, change->object), change->field);
    if (is_among(created, field) || is_among(created, change->value))
        return NULL;
    return field->type->kind == TYPE_OBJECTS
               ? expr_binary(all->store, OP_IN, change->value, field)
               : expr_not(all->store, condition_differs(all->store, field, change->value));
}

static const char *field_words(const Objectives *all, const char *verb, const FieldChange *change)
{
    return string_format(all->arena, "%s %s.%s", verb, change->object->name,
                         all->model->fields.items[change->field].name);
}

static void add_slips_in_set(const Objectives *all, const Rule *rule, size_t at,
                             const Locals *created, Slips *slips)
{
    const FieldChange *set = &rule->sets.items[at];
    const bool is_link = field_is_link(&all->model->fields.items[set->field]);
    if (is_link || !is_among(created, expr_local(all->store, set->object))) {
        const Expr *already = is_so_already(all, set, created);
        Slipped lost = {slip_of_losing(all, field_words(all, "setting", set), set->position,
                                       already ? expr_not(all->store, already) : NULL),
                        .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.sets, at);
        VEC_PUSH(all->arena, slips, lost);
    }
    const Slips values = is_link ? (Slips){0} : slips_in_value(all, set->value);
    for (size_t k = 0; k < values.count; k++) {
        Slipped wrong = {values.items[k].slip, .rule = *rule};
        VEC_DETACH(all->arena, &wrong.rule.sets);
        wrong.rule.sets.items[at].value = values.items[k].expr;
        VEC_PUSH(all->arena, slips, wrong);
    }
}

static Slips slips_in_rule(const Objectives *all, const Rule *rule, const Locals *outer_created);

static void add_slips_in_each(const Objectives *all, const Rule *rule, size_t at,
                              const Locals *created, Slips *slips)
{
    const Rule *each = &rule->each.items[at];
    Slips inner = slips_in_rule(all, each, created);
    for (size_t i = 0; i < inner.count; i++)
        inner.items[i].slip.matters =
            condition_matches(all->store, &each->match, inner.items[i].slip.matters);
    for (size_t i = 0; i < each->match.clauses.count; i++) {
        const Slips clauses = slips_in_expr(all, each->match.clauses.items[i].condition);
        for (size_t k = 0; k < clauses.count; k++) {
            Slipped wrong = {clauses.items[k].slip,
                             .rule = rule_with_clause(all->arena, *each, i, clauses.items[k].expr)};
            wrong.slip.matters = condition_but_for(all->model, &each->match, i, wrong.slip.matters);
            VEC_PUSH(all->arena, &inner, wrong);
        }
    }
    for (size_t i = 0; i < inner.count; i++) {
        Slipped wrong = {inner.items[i].slip, .rule = *rule};
        wrong.slip.words =
            string_format(all->arena, "for each %s, %s", each->name, wrong.slip.words);
        VEC_DETACH(all->arena, &wrong.rule.each);
        wrong.rule.each.items[at] = inner.items[i].rule;
        VEC_PUSH(all->arena, slips, wrong);
    }
}

static Slips slips_in_rule(const Objectives *all, const Rule *rule, const Locals *outer_created)
{
    Locals created = {0};
    VEC_APPEND(all->arena, &created, outer_created);
    VEC_APPEND(all->arena, &created, &rule->created);
    Slips slips = {0};
    for (size_t i = 0; i < rule->sets.count; i++)
        add_slips_in_set(all, rule, i, &created, &slips);
    for (size_t i = 0; i < rule->unlinks.count; i++) {
        const FieldChange *unlink = &rule->unlinks.items[i];
        Slipped lost = {slip_of_losing(all, field_words(all, "unlinking", unlink), unlink->position,
                                       is_so_already(all, unlink, &created)),
                        .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.unlinks, i);
        VEC_PUSH(all->arena, &slips, lost);
    }
    for (size_t i = 0; i < rule->deleted.count; i++) {
        const char *what = string_format(all->arena, "deleting %s", rule->deleted.items[i]->name);
        Slipped lost = {slip_of_losing(all, what, rule->position, NULL), .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.deleted, i);
        VEC_PUSH(all->arena, &slips, lost);
    }
    for (size_t i = 0; i < rule->each.count; i++)
        add_slips_in_each(all, rule, i, &created, &slips);
    return slips;
}

Slips slips_in_effects(const Objectives *all, const Rule *rule)
{
    return slips_in_rule(all, rule, &(Locals){0});
}

/* The block with other contents for one of its statements. What the statement reads, the ones
 * before it may have changed, so only of the first is it known when a slip matters. */
static Statement *add_changed(const Objectives *all, Block block, size_t at, Slip slip,
                              Slips *slips)
{
    if (at > 0 || block.items[at].kind != STATEMENT_ASSIGN)
        slip.matters = expr_truth(all->store, true);
    VEC_DETACH(all->arena, &block);
    VEC_PUSH(all->arena, slips, (Slipped){slip, .block = block});
    return &block.items[at];
}

static void add_slips_in_if(const Objectives *all, Block block, size_t at, Slips *slips)
{
    const Statement *statement = &block.items[at];
    const Slips conditions = slips_in_expr(all, statement->condition);
    for (size_t i = 0; i < conditions.count; i++)
        add_changed(all, block, at, conditions.items[i].slip, slips)->condition =
            conditions.items[i].expr;
    const Slips thens = slips_in_block(all, statement->then);
    for (size_t i = 0; i < thens.count; i++)
        add_changed(all, block, at, thens.items[i].slip, slips)->then = thens.items[i].block;
    const Slips elses = slips_in_block(all, statement->otherwise);
    for (size_t i = 0; i < elses.count; i++)
        add_changed(all, block, at, elses.items[i].slip, slips)->otherwise = elses.items[i].block;
}

Slips slips_in_block(const Objectives *all, Block block)
{
    Slips slips = {0};
    for (size_t at = 0; at < block.count; at++) {
        const Statement *statement = &block.items[at];
        const Slips assigned = slips_in_assignments(all, statement->assignments);
        for (size_t i = 0; i < assigned.count; i++)
            add_changed(all, block, at, assigned.items[i].slip, &slips)->assignments =
                assigned.items[i].assignments;
        if (statement->kind == STATEMENT_IF)
            add_slips_in_if(all, block, at, &slips);
        if (statement->kind == STATEMENT_RAISE) {
            const char *what = string_format(all->arena, "raising %s",
                                             all->model->operations.items[statement->event].name);
            Slipped lost = {slip_of_losing(all, what, statement->position, NULL), .block = block};
            VEC_WITHOUT(all->arena, &lost.block, at);
            VEC_PUSH(all->arena, &slips, lost);
        }
    }
    return slips;
}
