/* The bits stand for the variables, the fields, the classes and the states, in that order. */
#include "testgen/cover/footprint.h"

static size_t field_bit(const Model *model, Index field)
{
    return model->variables.count + field;
}

static size_t class_bit(const Model *model, Index class)
{
    return model->variables.count + model->fields.count + class;
}

static size_t state_bit(const Model *model, Index state)
{
    return class_bit(model, (Index)model->classes.count) + state;
}

static void note_objects(const Model *model, BitWord *bits, const Locals *locals)
{
    for (size_t i = 0; i < locals->count; i++) {
        const Type *type = locals->items[i]->type;
        if (type->kind != TYPE_OBJECT && type->kind != TYPE_STALE)
            continue;
        const IndexVec *ancestors = &model->classes.items[type->class].ancestors;
        for (size_t k = 0; k < ancestors->count; k++)
            bits_add(bits, class_bit(model, ancestors->items[k]));
    }
}

static void note_expr(Footprint *print, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VARIABLE: bits_add(print->reads, expr->index); break;
    case EXPR_FIELD: bits_add(print->reads, field_bit(print->model, expr->index)); break;
    case EXPR_CLASS: bits_add(print->reads, class_bit(print->model, expr->index)); break;
    case EXPR_ACTIVE: bits_add(print->reads, state_bit(print->model, expr->index)); break;
    case EXPR_MATCH:
    case EXPR_MEMBERS: note_objects(print->model, print->reads, &expr->pattern->objects); break;
    default: break;
    }
    for (size_t i = 0; i < expr_child_count(expr); i++)
        note_expr(print, expr_child(expr, i));
}

static void note_changes(Footprint *print, const FieldChanges *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        bits_add(print->writes, field_bit(print->model, changes->items[i].field));
        note_expr(print, changes->items[i].value);
    }
}

static void note_rule(Footprint *print, const Rule *rule)
{
    note_expr(print, expr_match(print->model->store, &rule->match));
    note_objects(print->model, print->writes, &rule->created);
    note_objects(print->model, print->writes, &rule->deleted);
    note_changes(print, &rule->sets);
    note_changes(print, &rule->unlinks);
    for (size_t i = 0; i < rule->each.count; i++)
        note_rule(print, &rule->each.items[i]);
}

static void note_assignments(Footprint *print, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        bits_add(print->writes, assignments->items[i].variable);
        note_expr(print, assignments->items[i].value);
    }
}

static void note_results(Footprint *print, const Results *results)
{
    for (size_t i = 0; i < results->count; i++)
        note_expr(print, results->items[i].value);
}

static void note_block(Footprint *print, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        note_assignments(print, &statement->assignments);
        if (statement->condition)
            note_expr(print, statement->condition);
        note_block(print, &statement->then);
        note_block(print, &statement->otherwise);
    }
}

static void note_transition(Footprint *print, const Transition *transition)
{
    const Model *model = print->model;
    for (size_t i = 0; i < transition->sources.count; i++)
        bits_add(print->reads, state_bit(model, transition->sources.items[i]));
    for (size_t i = 0; i < transition->targets.count; i++) {
        const Index target = transition->targets.items[i];
        for (Index state = target; state < model->states.items[target].end; state++) {
            bits_add(print->writes, state_bit(model, state));
            note_block(print, &model->states.items[state].entry);
        }
    }
    if (transition->when)
        note_expr(print, transition->when);
    note_block(print, &transition->effect);
    note_results(print, &transition->returns);
}

/* With no case as yet. */
static Footprint footprint_of_event(Arena *arena, const Model *model, const Operation *operation)
{
    const size_t bits = state_bit(model, (Index)model->states.count);
    Footprint print = {model, bits_new(arena, bits), bits_new(arena, bits)};
    note_objects(model, print.reads, &operation->params);
    for (size_t i = 0; i < operation->transitions.count; i++)
        note_transition(&print, &model->transitions.items[operation->transitions.items[i]]);
    return print;
}

static void note_case(Footprint *print, const Case *body)
{
    note_rule(print, &body->rule);
    note_assignments(print, &body->ensures);
    note_results(print, &body->returns);
}

Footprint footprint_of_case(Arena *arena, const Model *model, const Operation *operation,
                            const Case *body)
{
    Footprint print = footprint_of_event(arena, model, operation);
    note_case(&print, body);
    return print;
}

Footprint footprint_of_operation(Arena *arena, const Model *model, const Operation *operation)
{
    Footprint print = footprint_of_event(arena, model, operation);
    for (size_t i = 0; i < operation->cases.count; i++)
        note_case(&print, &operation->cases.items[i]);
    return print;
}

bool footprint_feeds(const Footprint *first, const Footprint *second)
{
    const Model *model = first->model;
    for (size_t i = 0; i < bits_word_count(state_bit(model, (Index)model->states.count)); i++)
        if (first->writes[i] & second->reads[i])
            return true;
    return false;
}

bool footprint_reads_variable(const Footprint *print, Index variable)
{
    return bits_has(print->reads, variable);
}

bool footprint_reads_class(const Footprint *print, Index class)
{
    return bits_has(print->reads, class_bit(print->model, class));
}

bool footprint_reads_state(const Footprint *print, Index state)
{
    return bits_has(print->reads, state_bit(print->model, state));
}
