#include "tools/draw/wording.h"

#include "frontend/semantics/describe.h"

const char *wording_of_expr(Arena *arena, const Model *model, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && expr->type->kind != TYPE_STRING)
        return describe_value(arena, model, expr->value);
    if (expr->kind == EXPR_VARIABLE && expr->operands.count == 0)
        return model->variables.items[expr->index].name;
    return expr_string(arena, model, expr);
}

static const char *applied(Arena *arena, const char *name, const StringVec *arguments)
{
    return arguments->count == 0
               ? name
               : string_format(arena, "%s(%s)", name, string_join(arena, arguments, ", "));
}

static const char *wording_of_call(Arena *arena, const char *name, const Locals *params)
{
    StringVec names = {0};
    for (size_t i = 0; i < params->count; i++)
        VEC_PUSH(arena, &names, params->items[i]->name);
    return applied(arena, name, &names);
}

const char *wording_of_actor(Arena *arena, const Operation *operation, const char *step)
{
    return operation->by == BY_SYSTEM    ? string_format(arena, "«output» %s", step)
           : operation->by == BY_STEALTH ? string_format(arena, "«unseen» %s", step)
                                         : step;
}

const char *wording_of_choices(Arena *arena, const Model *model, const Choices *choices)
{
    StringVec typed = {0};
    for (size_t i = 0; i < choices->names.count; i++)
        VEC_PUSH(arena, &typed,
                 string_format(arena, "%s: %s", choices->names.items[i]->name,
                               type_string(arena, model, choices->names.items[i]->type)));
    return string_format(arena, "chooses %s%s%s", string_join(arena, &typed, ", "),
                         choices->where ? " where " : "",
                         choices->where ? wording_of_expr(arena, model, choices->where) : "");
}

static const char *wording_of_event(Arena *arena, const Operation *event)
{
    if (event->by != BY_TIMER)
        return wording_of_actor(arena, event, wording_of_call(arena, event->name, &event->params));
    const char *earliest = describe_duration(arena, event->earliest);
    return event->earliest == event->latest
               ? string_format(arena, "after %s", earliest)
               : string_format(arena, "after %s..%s", earliest,
                               describe_duration(arena, event->latest));
}

const char *wording_of_signature(Arena *arena, const Model *model, const char *name,
                                 const Locals *params)
{
    StringVec typed = {0};
    for (size_t i = 0; i < params->count; i++)
        VEC_PUSH(arena, &typed,
                 string_format(arena, "%s: %s", params->items[i]->name,
                               type_string(arena, model, params->items[i]->type)));
    return applied(arena, name, &typed);
}

const char *wording_of_assignment(Arena *arena, const Model *model, const Assignment *assignment)
{
    StringVec parts = {0};
    for (size_t i = 0; i < assignment->parts.count; i++)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "%s := %s",
                               wording_of_expr(arena, model, assignment->parts.items[i].place),
                               wording_of_expr(arena, model, assignment->parts.items[i].value)));
    if (parts.count > 0)
        return string_join(arena, &parts, ", ");
    StringVec indices = {0};
    for (size_t i = 0; i < assignment->indices.count; i++)
        VEC_PUSH(arena, &indices, wording_of_expr(arena, model, assignment->indices.items[i]));
    const char *variable = model->variables.items[assignment->variable].name;
    return string_format(arena, "%s := %s", applied(arena, variable, &indices),
                         wording_of_expr(arena, model, assignment->value));
}

const char *wording_of_results(Arena *arena, const Model *model, const Results *results)
{
    StringVec parts = {0};
    for (size_t i = 0; i < results->count; i++) {
        const char *name = results->items[i].name;
        const char *value = wording_of_expr(arena, model, results->items[i].value);
        VEC_PUSH(arena, &parts, name ? string_format(arena, "%s = %s", name, value) : value);
    }
    return string_format(arena, "returns %s", string_join(arena, &parts, ", "));
}

static const char *wording_of_choice(Arena *arena, const Model *model, const Statement *statement)
{
    const char *text =
        string_format(arena, "if %s then (%s)", wording_of_expr(arena, model, statement->condition),
                      wording_of_block(arena, model, &statement->then));
    if (statement->otherwise.count == 0)
        return text;
    return string_format(arena, "%s else (%s)", text,
                         wording_of_block(arena, model, &statement->otherwise));
}

/* Recalling is left out: it only spells out what `defer` means. */
const char *wording_of_block(Arena *arena, const Model *model, const Block *block)
{
    StringVec parts = {0};
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            for (size_t k = 0; k < statement->assignments.count; k++)
                VEC_PUSH(arena, &parts,
                         wording_of_assignment(arena, model, &statement->assignments.items[k]));
            break;
        case STATEMENT_RAISE:
            VEC_PUSH(arena, &parts,
                     string_format(arena, "%s %s", statement->is_sent ? "send" : "raise",
                                   model->operations.items[statement->event].name));
            break;
        case STATEMENT_ACTION: VEC_PUSH(arena, &parts, statement->action); break;
        case STATEMENT_IF:
            VEC_PUSH(arena, &parts, wording_of_choice(arena, model, statement));
            break;
        case STATEMENT_DEFER: VEC_PUSH(arena, &parts, "defer"); break;
        case STATEMENT_RECALL: break;
        }
    }
    return string_join(arena, &parts, "; ");
}

const char *wording_of_transition(Arena *arena, const Model *model, const Transition *transition,
                                  const char *between)
{
    StringVec parts = {0};
    if (transition->event != NO_INDEX)
        VEC_PUSH(arena, &parts,
                 wording_of_event(arena, &model->operations.items[transition->event]));
    if (transition->is_else)
        VEC_PUSH(arena, &parts, "[else]");
    if (transition->when)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "[%s]", wording_of_expr(arena, model, transition->when)));
    if (transition->choices.names.count > 0)
        VEC_PUSH(arena, &parts, wording_of_choices(arena, model, &transition->choices));
    const char *effect = wording_of_block(arena, model, &transition->effect);
    if (effect[0])
        VEC_PUSH(arena, &parts, string_format(arena, "/ %s", effect));
    if (transition->returns.count > 0)
        VEC_PUSH(arena, &parts, wording_of_results(arena, model, &transition->returns));
    return string_join(arena, &parts, between);
}
