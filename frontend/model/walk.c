#include "frontend/model/walk.h"

static void walk_expr(ExprVisitor *visitor, const Expr *expr)
{
    if (expr)
        visitor->visit(visitor, expr);
}

static void walk_assignments(ExprVisitor *visitor, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        for (size_t at = 0; at < assignment->indices.count; at++)
            walk_expr(visitor, assignment->indices.items[at]);
        walk_expr(visitor, assignment->value);
    }
}

static void walk_results(ExprVisitor *visitor, const Results *results)
{
    for (size_t i = 0; i < results->count; i++)
        walk_expr(visitor, results->items[i].value);
}

static void walk_pattern(ExprVisitor *visitor, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->clauses.count; i++)
        walk_expr(visitor, pattern->clauses.items[i].condition);
}

static void walk_rule(ExprVisitor *visitor, const Rule *rule)
{
    walk_pattern(visitor, &rule->match);
    for (size_t i = 0; i < rule->sets.count; i++)
        walk_expr(visitor, rule->sets.items[i].value);
    for (size_t i = 0; i < rule->unlinks.count; i++)
        walk_expr(visitor, rule->unlinks.items[i].value);
    for (size_t i = 0; i < rule->each.count; i++)
        walk_rule(visitor, &rule->each.items[i]);
}

static void walk_block(ExprVisitor *visitor, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        walk_assignments(visitor, &statement->assignments);
        walk_expr(visitor, statement->condition);
        walk_block(visitor, &statement->then);
        walk_block(visitor, &statement->otherwise);
    }
}

void walk_operation(ExprVisitor *visitor, const Model *model, const Operation *operation)
{
    for (size_t i = 0; i < operation->cases.count; i++) {
        walk_rule(visitor, &operation->cases.items[i].rule);
        walk_expr(visitor, operation->cases.items[i].choices.where);
        walk_assignments(visitor, &operation->cases.items[i].ensures);
        walk_results(visitor, &operation->cases.items[i].returns);
    }
    for (size_t i = 0; i < operation->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[operation->transitions.items[i]];
        walk_expr(visitor, transition->when);
        walk_expr(visitor, transition->choices.where);
        walk_block(visitor, &transition->effect);
        walk_results(visitor, &transition->returns);
    }
}

bool block_has(const Block *block, StatementKind kind)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        if (statement->kind == kind || block_has(&statement->then, kind) ||
            block_has(&statement->otherwise, kind))
            return true;
    }
    return false;
}

bool machine_has(const Model *model, StatementKind kind)
{
    for (size_t i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        if (block_has(&state->start, kind) || block_has(&state->entry, kind) ||
            block_has(&state->exit, kind))
            return true;
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        if (block_has(&model->transitions.items[i].effect, kind))
            return true;
    return false;
}
