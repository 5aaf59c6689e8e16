/* In an expression, a mistake at one node; in a value that is copied, that it is stuck; in effects,
 * that one is lost. */
#include "testgen/cover/mutations.h"

#include "testgen/cover/condition.h"
#include "testgen/cover/mutation_operators.h"

#include <string.h>

/* A value of a larger type gets stuck only at the two ends. */
enum { STUCK_AT_EACH = 3 };

#define VEC_WITHOUT(arena, vec, at)                                                                \
    (VEC_DETACH(arena, vec), (void)memmove((vec)->items + (at), (vec)->items + (at) + 1,           \
                                           (--(vec)->count - (at)) * sizeof *(vec)->items))

static void add_replacement(const Targets *all, const Expr *root, const Expr *node,
                            const Expr *other, Mutations *mutations)
{
    const Expr *changed = expr_replace(all->store, root, node, other);
    const Mutation mutation = {
        string_format(all->arena, "%s becomes %s", in_words(all, node), in_words(all, other)),
        node->position,
        condition_not_false(all->model, condition_differs(all->store, root, changed))};
    VEC_PUSH(all->arena, mutations, (MutatedPart){mutation, .expr = changed});
}

/* `seen` keeps a shared part, such as a `let`, from being walked once for each use. */
static void add_mutations_below(const Targets *all, const Expr *root, const Expr *node,
                                Interner *seen, Mutations *mutations)
{
    if (!intern_bytes(all->arena, seen, &node, sizeof node).is_new)
        return;
    const Exprs others = all->is_opportunistic ? replacements_in_data(all->model, node)
                                               : replacements_in_logic(all->store, node);
    for (size_t i = 0; i < others.count; i++) {
        add_replacement(all, root, node, others.items[i], mutations);
        VEC_LAST(mutations).mutation.is_confusion = all->is_opportunistic;
    }
    /* The two sides of `flag == true` go wrong together with the whole. */
    if (node->kind == EXPR_OPERATOR && is_simple_condition(node) &&
        node->operands.items[0]->type->kind == TYPE_BOOL)
        return;
    for (size_t i = 0; i < expr_child_count(node); i++)
        add_mutations_below(all, root, expr_child(node, i), seen, mutations);
}

Mutations mutations_in_expr(const Targets *all, const Expr *expr)
{
    Mutations mutations = {0};
    Interner seen = {0};
    add_mutations_below(all, expr, expr, &seen, &mutations);
    return mutations;
}

static Mutations mutations_in_value(const Targets *all, const Expr *value)
{
    Mutations mutations = mutations_in_expr(all, value);
    const Expr *node = expr_without_let(value);
    const bool is_copied = node->kind == EXPR_LOCAL || node->kind == EXPR_VARIABLE ||
                           node->kind == EXPR_FIELD || node->kind == EXPR_FUNCTION;
    const Type *type = node->type;
    if (!is_copied || (type->kind != TYPE_INTEGER && type->kind != TYPE_LISTED) ||
        type_size(type) == UINT64_MAX)
        return mutations;
    const Values values = telling_values(all->store, type);
    for (size_t i = 0; i < values.count && values.count > 1; i++)
        if (i == 0 || i + 1 == values.count || values.count <= STUCK_AT_EACH)
            add_replacement(all, value, value, expr_constant(all->store, values.items[i]),
                            &mutations);
    return mutations;
}

static Mutation mutation_of_losing(const Targets *all, const char *what, Position position,
                                   const Expr *matters)
{
    return (Mutation){string_format(all->arena, "%s is lost", what), position,
                      matters ? matters : expr_truth(all->store, true)};
}

Mutations mutations_in_assignments(const Targets *all, Assignments assignments)
{
    Mutations mutations = {0};
    for (size_t i = 0; i < assignments.count; i++) {
        const Assignment *assignment = &assignments.items[i];
        const Expr *cell =
            expr_variable(all->model, assignment->variable, assignment->indices.items);
        const Expr *changes = condition_differs(all->store, cell, assignment->value);
        const char *what = string_format(all->arena, "the assignment to %s", in_words(all, cell));
        MutatedPart lost = {
            mutation_of_losing(all, what, assignment->position,
                               condition_for_some(all->store, &assignment->every, changes)),
            .assignments = assignments};
        VEC_WITHOUT(all->arena, &lost.assignments, i);
        VEC_PUSH(all->arena, &mutations, lost);

        const Mutations values = mutations_in_value(all, assignment->value);
        for (size_t k = 0; k < values.count; k++) {
            MutatedPart wrong = {values.items[k].mutation, .assignments = assignments};
            wrong.mutation.matters =
                condition_for_some(all->store, &assignment->every, wrong.mutation.matters);
            VEC_DETACH(all->arena, &wrong.assignments);
            wrong.assignments.items[i].value = values.items[k].expr;
            VEC_PUSH(all->arena, &mutations, wrong);
        }
    }
    return mutations;
}

static void add_stray(const Targets *all, Assignments assignments, Assignment stray,
                      Mutations *mutations)
{
    const char *words =
        string_format(all->arena, "%s ends as %s", all->model->variables.items[stray.variable].name,
                      in_words(all, stray.value));
    MutatedPart wrong = {{words, stray.position, expr_truth(all->store, true), true}};
    for (size_t i = 0; i < assignments.count; i++)
        if (assignments.items[i].variable != stray.variable)
            VEC_PUSH(all->arena, &wrong.assignments, assignments.items[i]);
    VEC_PUSH(all->arena, &wrong.assignments, stray);
    VEC_PUSH(all->arena, mutations, wrong);
}

Mutations mutations_of_stray_assignments(const Targets *all, Assignments assignments, Position at)
{
    Mutations mutations = {0};
    for (Index i = 0; i < all->model->variables.count && all->is_opportunistic; i++) {
        const Variable *variable = &all->model->variables.items[i];
        if (!variable->hidden || variable->is_input || variable->params.count > 0)
            continue;
        const Values values = telling_values(all->store, variable->type);
        for (size_t k = 0; k < values.count; k++)
            add_stray(all, assignments,
                      (Assignment){at, i, .value = expr_constant(all->store, values.items[k])},
                      &mutations);
    }
    return mutations;
}

Mutations mutations_in_results(const Targets *all, Results results)
{
    Mutations mutations = {0};
    for (size_t i = 0; i < results.count; i++) {
        if (results.items[i].value->type->kind == TYPE_OBJECT)
            continue; /* it may be a created one, which no condition can read */
        const Mutations values = mutations_in_value(all, results.items[i].value);
        for (size_t k = 0; k < values.count; k++) {
            MutatedPart wrong = {values.items[k].mutation, .results = results};
            wrong.mutation.words =
                string_format(all->arena, "in the result, %s", wrong.mutation.words);
            VEC_DETACH(all->arena, &wrong.results);
            wrong.results.items[i].value = values.items[k].expr;
            VEC_PUSH(all->arena, &mutations, wrong);
        }
    }
    return mutations;
}

Rule rule_with_clause(Arena *arena, Rule rule, size_t clause, const Expr *condition)
{
    VEC_DETACH(arena, &rule.match.clauses);
    rule.match.clauses.items[clause] = (Clause){CLAUSE_REQUIRES, NULL, condition};
    return rule;
}

/* Whether the field already is as the change would set it; NULL if one side is yet
 * to be created. */
static const Expr *is_so_already(const Targets *all, const FieldChange *change,
                                 const Locals *created)
{
    const Expr *field =
        expr_field(all->model, expr_local(all->store, change->object), change->field);
    if (expr_mentions_any(field, created) || expr_mentions_any(change->value, created))
        return NULL;
    return field->type->kind == TYPE_OBJECTS
               ? expr_binary(all->store, OP_IN, change->value, field)
               : expr_not(all->store, condition_differs(all->store, field, change->value));
}

static const char *field_words(const Targets *all, const char *verb, const FieldChange *change)
{
    return string_format(all->arena, "%s %s.%s", verb, change->object->name,
                         all->model->fields.items[change->field].name);
}

static void add_mutations_in_set(const Targets *all, const Rule *rule, size_t at,
                                 const Locals *created, Mutations *mutations)
{
    const FieldChange *set = &rule->sets.items[at];
    const bool is_link = field_is_link(&all->model->fields.items[set->field]);
    if (is_link || !locals_have(created, set->object)) {
        const Expr *already = is_so_already(all, set, created);
        MutatedPart lost = {mutation_of_losing(all, field_words(all, "setting", set), set->position,
                                               already ? expr_not(all->store, already) : NULL),
                            .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.sets, at);
        VEC_PUSH(all->arena, mutations, lost);
    }
    const Mutations values = is_link ? (Mutations){0} : mutations_in_value(all, set->value);
    for (size_t k = 0; k < values.count; k++) {
        MutatedPart wrong = {values.items[k].mutation, .rule = *rule};
        VEC_DETACH(all->arena, &wrong.rule.sets);
        wrong.rule.sets.items[at].value = values.items[k].expr;
        VEC_PUSH(all->arena, mutations, wrong);
    }
}

static Mutations mutations_in_rule(const Targets *all, const Rule *rule,
                                   const Locals *outer_created);

static void add_mutations_in_each(const Targets *all, const Rule *rule, size_t at,
                                  const Locals *created, Mutations *mutations)
{
    const Rule *each = &rule->each.items[at];
    Mutations inner = mutations_in_rule(all, each, created);
    for (size_t i = 0; i < inner.count; i++)
        inner.items[i].mutation.matters =
            condition_matches(all->store, &each->match, inner.items[i].mutation.matters);
    for (size_t i = 0; i < each->match.clauses.count; i++) {
        const Mutations clauses = mutations_in_expr(all, each->match.clauses.items[i].condition);
        for (size_t k = 0; k < clauses.count; k++) {
            MutatedPart wrong = {clauses.items[k].mutation,
                                 .rule =
                                     rule_with_clause(all->arena, *each, i, clauses.items[k].expr)};
            wrong.mutation.matters =
                condition_but_for(all->model, &each->match, i, wrong.mutation.matters);
            VEC_PUSH(all->arena, &inner, wrong);
        }
    }
    for (size_t i = 0; i < inner.count; i++) {
        MutatedPart wrong = {inner.items[i].mutation, .rule = *rule};
        wrong.mutation.words =
            string_format(all->arena, "for each %s, %s", each->name, wrong.mutation.words);
        VEC_DETACH(all->arena, &wrong.rule.each);
        wrong.rule.each.items[at] = inner.items[i].rule;
        VEC_PUSH(all->arena, mutations, wrong);
    }
}

static Mutations mutations_in_rule(const Targets *all, const Rule *rule,
                                   const Locals *outer_created)
{
    Locals created = {0};
    VEC_APPEND(all->arena, &created, outer_created);
    VEC_APPEND(all->arena, &created, &rule->created);
    Mutations mutations = {0};
    for (size_t i = 0; i < rule->sets.count; i++)
        add_mutations_in_set(all, rule, i, &created, &mutations);
    for (size_t i = 0; i < rule->unlinks.count; i++) {
        const FieldChange *unlink = &rule->unlinks.items[i];
        MutatedPart lost = {mutation_of_losing(all, field_words(all, "unlinking", unlink),
                                               unlink->position,
                                               is_so_already(all, unlink, &created)),
                            .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.unlinks, i);
        VEC_PUSH(all->arena, &mutations, lost);
    }
    for (size_t i = 0; i < rule->deleted.count; i++) {
        const char *what = string_format(all->arena, "deleting %s", rule->deleted.items[i]->name);
        MutatedPart lost = {mutation_of_losing(all, what, rule->position, NULL), .rule = *rule};
        VEC_WITHOUT(all->arena, &lost.rule.deleted, i);
        VEC_PUSH(all->arena, &mutations, lost);
    }
    for (size_t i = 0; i < rule->each.count; i++)
        add_mutations_in_each(all, rule, i, &created, &mutations);
    return mutations;
}

Mutations mutations_in_effects(const Targets *all, const Rule *rule)
{
    return mutations_in_rule(all, rule, &(Locals){0});
}

/* The block with other contents for one of its statements. What the statement reads, the ones
 * before it may have changed, so only of the first is it known when a mutation matters. */
static Statement *add_changed(const Targets *all, Block block, size_t at, Mutation mutation,
                              Mutations *mutations)
{
    if (at > 0 || block.items[at].kind != STATEMENT_ASSIGN)
        mutation.matters = expr_truth(all->store, true);
    VEC_DETACH(all->arena, &block);
    VEC_PUSH(all->arena, mutations, (MutatedPart){mutation, .block = block});
    return &block.items[at];
}

static void add_mutations_in_if(const Targets *all, Block block, size_t at, Mutations *mutations)
{
    const Statement *statement = &block.items[at];
    const Mutations conditions = mutations_in_expr(all, statement->condition);
    for (size_t i = 0; i < conditions.count; i++)
        add_changed(all, block, at, conditions.items[i].mutation, mutations)->condition =
            conditions.items[i].expr;
    const Mutations thens = mutations_in_block(all, statement->then);
    for (size_t i = 0; i < thens.count; i++)
        add_changed(all, block, at, thens.items[i].mutation, mutations)->then =
            thens.items[i].block;
    const Mutations elses = mutations_in_block(all, statement->otherwise);
    for (size_t i = 0; i < elses.count; i++)
        add_changed(all, block, at, elses.items[i].mutation, mutations)->otherwise =
            elses.items[i].block;
}

Mutations mutations_in_block(const Targets *all, Block block)
{
    Mutations mutations = {0};
    for (size_t at = 0; at < block.count; at++) {
        const Statement *statement = &block.items[at];
        const Mutations assigned = mutations_in_assignments(all, statement->assignments);
        for (size_t i = 0; i < assigned.count; i++)
            add_changed(all, block, at, assigned.items[i].mutation, &mutations)->assignments =
                assigned.items[i].assignments;
        if (statement->kind == STATEMENT_IF)
            add_mutations_in_if(all, block, at, &mutations);
        if (statement->kind == STATEMENT_RAISE) {
            const char *what = string_format(all->arena, "raising %s",
                                             all->model->operations.items[statement->event].name);
            MutatedPart lost = {mutation_of_losing(all, what, statement->position, NULL),
                                .block = block};
            VEC_WITHOUT(all->arena, &lost.block, at);
            VEC_PUSH(all->arena, &mutations, lost);
        }
    }
    return mutations;
}
