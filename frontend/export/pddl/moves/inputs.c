/* Inputs, the values of opaque guards. As parameters they would double a call's actions each, so an
 * input is a flag that a free move sets just before the call. To keep the sets of flags few, that
 * move commits to the operation, and applies only in the states where the call can come to read the
 * input. */
#include "frontend/export/pddl/moves/world.h"

Node *system_is_prepared_for(const System *system, Index operation)
{
    Logic *logic = system->logic;
    if (!system->prepared)
        return logic->truth;
    Node *prepared = node_read(logic, system->prepared, NULL);
    Node *for_none = node_equal(logic, prepared, logic->null);
    if (operation == NO_INDEX)
        return for_none;
    return node_named(
        node_or(logic, for_none, node_equal(logic, prepared, system_event_name(system, operation))),
        "may call");
}

static bool node_mentions(Logic *logic, Node *node, const Fluent *input)
{
    if (!node || !node->reads_state || node->mark == logic->mark)
        return false;
    node->mark = logic->mark;
    for (size_t i = 0; i < node->operands.count; i++)
        if (node_mentions(logic, node_operand(node, i), input))
            return true;
    return node->kind == NODE_HOLDS && node->fluent == input;
}

static bool move_mentions(Logic *logic, const Move *move, const Fluent *input)
{
    logic_new_mark(logic);
    for (size_t i = 0; i < move->updates.count; i++)
        if (node_mentions(logic, move->updates.items[i].condition, input) ||
            node_mentions(logic, move->updates.items[i].value, input))
            return true;
    return node_mentions(logic, move->guard, input);
}

static bool expr_reads(const Expr *expr, Index variable)
{
    for (size_t i = 0; expr && i < expr_child_count(expr); i++)
        if (expr_reads(expr_child(expr, i), variable))
            return true;
    return expr && expr->kind == EXPR_VARIABLE && expr->index == variable;
}

static bool block_reads(const Block *block, Index variable)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        for (size_t k = 0; k < statement->assignments.count; k++)
            if (expr_reads(statement->assignments.items[k].value, variable))
                return true;
        if (expr_reads(statement->condition, variable) || block_reads(&statement->then, variable) ||
            block_reads(&statement->otherwise, variable))
            return true;
    }
    return false;
}

/* The transitions that read the input, or that may start a chain of microsteps that does. */
typedef struct {
    const System *system;
    bool *is_listed;
    IndexVec listed;
} Readers;

static void list(Readers *readers, Index transition)
{
    if (!readers->is_listed[transition])
        VEC_PUSH(readers->system->arena, &readers->listed, transition);
    readers->is_listed[transition] = true;
}

static bool may_enter(const Model *model, const Transition *transition, Index state)
{
    if (transition->scope == NO_INDEX || !state_properly_contains(model, transition->scope, state))
        return false;
    for (size_t i = 0; i < transition->targets.count; i++) {
        Index shared = transition->targets.items[i];
        if (state_is_history(&model->states.items[shared]))
            shared = model->states.items[shared].parent;
        const Index target = shared;
        while (shared != state && !state_properly_contains(model, shared, state))
            shared = model->states.items[shared].parent;
        if (shared == target || shared == state ||
            model->states.items[shared].kind == STATE_PARALLEL)
            return true;
    }
    return false;
}

static void list_touching(Readers *readers, Index state, bool leaving_too)
{
    const Model *model = readers->system->model;
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        const bool may_leave = transition->scope != NO_INDEX &&
                               state_properly_contains(model, transition->scope, state);
        if (leaving_too ? may_leave : may_enter(model, transition, state))
            list(readers, i);
    }
}

static bool is_spontaneous(const System *system, const Transition *transition)
{
    return transition->event == NO_INDEX || system->is_raised[transition->event];
}

static IndexVec transitions_leading_to_read(const System *system, Index input)
{
    const Model *model = system->model;
    Readers readers = {system, ARENA_ARRAY(system->arena, bool, model->transitions.count)};
    for (Index i = 0; i < model->transitions.count; i++)
        if (expr_reads(model->transitions.items[i].when, input) ||
            block_reads(&model->transitions.items[i].effect, input))
            list(&readers, i);
    for (Index i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        if (block_reads(&state->entry, input) || block_reads(&state->exit, input) ||
            block_reads(&state->start, input))
            list_touching(&readers, i, true);
    }
    for (size_t i = 0; i < readers.listed.count; i++) {
        const Transition *transition = &model->transitions.items[readers.listed.items[i]];
        for (size_t k = 0; is_spontaneous(system, transition) && k < transition->sources.count; k++)
            list_touching(&readers, transition->sources.items[k], false);
    }
    return readers.listed;
}

static bool is_constrained(const Model *model, Index input)
{
    for (size_t i = 0; i < model->variables.count; i++)
        for (size_t k = 0; k < model->variables.items[i].assumptions.count; k++)
            if (expr_reads(model->variables.items[i].assumptions.items[k], input))
                return true;
    return false;
}

/* Assumptions are compiled before the moves that would tell, so for their inputs it is presumed. */
static bool reads_by_itself(const System *system, Index operation, Index input)
{
    const Operation *declared = &system->model->operations.items[operation];
    const IndexVec *moves = &system->calls[operation];
    if (declared->transitions.count == 0 && is_constrained(system->model, input))
        return true;
    for (size_t i = 0; declared->transitions.count == 0 && i < moves->count; i++)
        if (move_mentions(system->logic, &system->moves.items[moves->items[i]],
                          system->variables[input]))
            return true;
    for (size_t i = 0; i < declared->cases.count; i++)
        if (expr_reads(expr_match(system->model->store, &declared->cases.items[i].rule.match),
                       input))
            return true;
    return false;
}

static Node *may_be_read(System *system, Index operation, Index input, const IndexVec *transitions)
{
    if (reads_by_itself(system, operation, input))
        return system->logic->truth;
    World world = world_new(system);
    Nodes places = {0};
    for (size_t i = 0; i < transitions->count; i++) {
        const Transition *transition = &system->model->transitions.items[transitions->items[i]];
        if (transition->event == operation || is_spontaneous(system, transition))
            VEC_PUSH(system->arena, &places,
                     world_was_active(&world, transition->sources.items[0]));
    }
    return node_any(system->logic, &places);
}

static Node *where_read(System *system, Index operation, Index input)
{
    const size_t count = system->model->operations.count;
    if (!system->input_places)
        system->input_places = ARENA_ARRAY(system->arena, Nodes, system->model->variables.count);
    Nodes *places = &system->input_places[input];
    if (places->count == 0) {
        const IndexVec transitions = transitions_leading_to_read(system, input);
        for (Index i = 0; i < count; i++)
            VEC_PUSH(system->arena, places, may_be_read(system, i, input, &transitions));
    }
    return places->items[operation];
}

static Node *where_all_are_read(System *system, Index operation, const Expr *expr)
{
    Node *all = expr->kind == EXPR_VARIABLE ? where_read(system, operation, expr->index)
                                            : system->logic->truth;
    for (size_t i = 0; i < expr_child_count(expr); i++)
        all = node_and(system->logic, all,
                       where_all_are_read(system, operation, expr_child(expr, i)));
    return all;
}

Node *system_keeps_assumptions(System *system, Index operation)
{
    Logic *logic = system->logic;
    World world = world_new(system);
    Nodes kept = {0};
    for (Index input = 0; system->prepared && input < system->model->variables.count; input++) {
        const Exprs *assumptions = &system->model->variables.items[input].assumptions;
        for (size_t i = 0; i < assumptions->count; i++) {
            Node *binds = node_and(logic, where_read(system, operation, input),
                                   where_all_are_read(system, operation, assumptions->items[i]));
            VEC_PUSH(system->arena, &kept,
                     node_or(logic, node_not(logic, binds),
                             translate_condition(&world, assumptions->items[i])));
        }
    }
    return node_all(logic, &kept);
}

static void add_input_move(System *system, Index operation, Index input, Node *is_relevant)
{
    Logic *logic = system->logic;
    const Fluent *flag = system->variables[input];
    const char *name = string_format(system->arena, "%s for %s", flag->name,
                                     system->model->operations.items[operation].name);
    Move move = {name, "sets an input for the next call", {ACTION_INPUT, input, NO_INDEX}};
    Node *parts[] = {system_is_stable(system), system_is_prepared_for(system, operation),
                     is_relevant, node_not(logic, node_holds(logic, flag, NULL))};
    move.guard = node_all(logic, &(Nodes){parts, COUNT_OF(parts), COUNT_OF(parts)});
    move_set_flag(system, &move, flag, true);
    move_set(system->arena, &move, logic->truth, system->prepared,
             system_event_name(system, operation));
    VEC_PUSH(system->arena, &system->moves, move);

    const IndexVec *calls = &system->calls[operation];
    for (size_t i = 0; !system->settling && i < calls->count; i++)
        move_set_flag(system, &system->moves.items[calls->items[i]], flag, false);
}

void system_add_inputs(System *system)
{
    const Model *model = system->model;
    for (size_t i = 0; system->prepared && i < system->moves.count; i++)
        if (system->moves.items[i].meaning.role == ACTION_CALL)
            move_set(system->arena, &system->moves.items[i], system->logic->truth, system->prepared,
                     system->logic->null);
    for (Index input = 0; input < model->variables.count; input++) {
        if (!model->variables.items[input].is_input)
            continue;
        for (Index operation = 0; operation < model->operations.count; operation++) {
            Node *is_relevant = where_read(system, operation, input);
            if (is_relevant != system->logic->falsity &&
                !model->operations.items[operation].is_internal)
                add_input_move(system, operation, input, is_relevant);
        }
    }
}
