/* The moves that make a call: one for each case of a contract, and those of events.c
 * for an event. */
#include "frontend/export/pddl/moves/world.h"

Node *system_is_stable(const System *system)
{
    Logic *logic = system->logic;
    return system->settling ? node_not(logic, node_holds(logic, system->settling, NULL))
                            : logic->truth;
}

static Node *has_enabled_call(System *system, Index operation);

/* A step with `within: 0` goes before any call. */
static Node *nothing_is_due(System *system)
{
    const Model *model = system->model;
    Nodes due = {0};
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = &model->operations.items[model->own_steps.items[i]];
        if (own->by != BY_TIMER && own->latest == 0)
            VEC_PUSH(system->arena, &due, has_enabled_call(system, model->own_steps.items[i]));
    }
    return node_not(system->logic, node_any(system->logic, &due));
}

Node *system_arguments_exist(System *system, Index operation, Nodes *params)
{
    const Locals *declared = &system->model->operations.items[operation].params;
    World world = world_new(system);
    Nodes parts = {0};
    for (size_t i = 0; i < declared->count; i++) {
        const Type *type = declared->items[i]->type;
        VEC_PUSH(system->arena, params, world_local(&world, declared->items[i]));
        if (type->kind == TYPE_OBJECT)
            VEC_PUSH(system->arena, &parts, system_is_live(system, VEC_LAST(params)));
        if (type->kind == TYPE_STALE)
            VEC_PUSH(system->arena, &parts,
                     node_holds(system->logic, system->stale[type->class], NULL));
    }
    VEC_PUSH(system->arena, &parts, system_is_stable(system));
    VEC_PUSH(system->arena, &parts, system_is_prepared_for(system, operation));
    VEC_PUSH(system->arena, &parts, system_keeps_assumptions(system, operation));
    if (system->model->operations.items[operation].by == BY_TEST)
        VEC_PUSH(system->arena, &parts, nothing_is_due(system));
    return node_all(system->logic, &parts);
}

static Node *has_enabled_call(System *system, Index operation)
{
    Nodes params = {0};
    Node *can_be_made = system_arguments_exist(system, operation, &params);
    return node_exists(system->logic, &params,
                       node_and(system->logic, can_be_made, system_is_enabled(system, operation)));
}

static const char *case_name(Arena *arena, const Operation *operation, const Case *taken)
{
    return taken->name ? string_format(arena, "%s %s", operation->name, taken->name)
                       : operation->name;
}

static Node *case_matches(System *system, const Operation *operation, size_t number)
{
    World world = world_new(system);
    const Case *candidate = &operation->cases.items[number];
    const char *name =
        string_format(system->arena, "%s applies", case_name(system->arena, operation, candidate));
    if (candidate->choices.names.count == 0)
        return node_named(translate_match(&world, &candidate->rule.match), name);
    Nodes objects = {0};
    Node *applies = translate_pattern(&world, &candidate->rule.match, &objects);
    applies = node_and(system->logic, applies,
                       translate_has_choice(&world, &candidate->choices, system->logic->truth));
    return node_named(node_exists(system->logic, &objects, applies), name);
}

/* Whether the two demand different values of one term, as the cases of a table do. */
static bool plainly_exclude(const Node *a, const Node *b)
{
    if (a->kind == NODE_AND || b->kind == NODE_AND) {
        const Node *whole = a->kind == NODE_AND ? a : b, *other = whole == a ? b : a;
        for (size_t i = 0; i < whole->operands.count; i++)
            if (plainly_exclude(node_operand(whole, i), other))
                return true;
        return false;
    }
    return a != b && a->kind == NODE_EQUAL && b->kind == NODE_EQUAL &&
           node_operand(a, 0) == node_operand(b, 0) && node_operand(a, 1)->kind == NODE_CONSTANT &&
           node_operand(b, 1)->kind == NODE_CONSTANT;
}

static Node *unless_earlier(System *system, Node *guard, const Nodes *earlier)
{
    Nodes rivals = {0};
    for (size_t i = 0; i < earlier->count; i++)
        if (!plainly_exclude(guard, earlier->items[i]))
            VEC_PUSH(system->arena, &rivals, earlier->items[i]);
    return node_unless(system->logic, guard, node_any(system->logic, &rivals));
}

Node *system_is_enabled(System *system, Index operation)
{
    const Operation *declared = &system->model->operations.items[operation];
    Nodes cases = {0};
    for (size_t i = 0; i < declared->cases.count; i++)
        VEC_PUSH(system->arena, &cases, case_matches(system, declared, i));
    Node *matches = node_any(system->logic, &cases);
    if (declared->transitions.count == 0)
        return matches;
    return node_and(system->logic, matches, system_event_is_enabled(system, operation));
}

static void add_case(System *system, Index operation, Index taken, const Nodes *earlier,
                     bool is_guarded)
{
    Logic *logic = system->logic;
    const Operation *declared = &system->model->operations.items[operation];
    const Case *body = &declared->cases.items[taken];
    const char *name = case_name(system->arena, declared, body);
    Move move = {name,
                 name,
                 {ACTION_CALL, operation, taken},
                 body->cost,
                 .argument_count = declared->params.count};
    World world = world_new(system);
    Nodes objects = {0};
    move.guard = system_arguments_exist(system, operation, &move.params);
    move.guard =
        node_and(logic, move.guard, translate_pattern(&world, &body->rule.match, &objects));
    move.guard = unless_earlier(system, move.guard, earlier);
    move_add_choices(&world, &move, &body->choices);
    VEC_APPEND(system->arena, &move.params, &objects);

    world_rewrite(&world, &body->rule, &move);
    world_assign(&world, logic->truth, &body->ensures);
    world_finish(&world, &move);
    if (is_guarded)
        move.guard =
            node_and(logic, move.guard, system_has_no_rival(system, body, &move, &objects));
    if (system->settling)
        move_set_flag(system, &move, system->settling, true);

    const size_t first = system->moves.count;
    if (declared->transitions.count > 0)
        system_add_event_moves(system, &move, operation);
    else
        VEC_PUSH(system->arena, &system->moves, move);
    for (size_t i = first; i < system->moves.count; i++)
        VEC_PUSH(system->arena, &system->calls[operation], (Index)i);
}

static void add_wait(System *system)
{
    const Model *model = system->model;
    const Local *duration = model->operations.items[model->wait].params.items[0];
    const Expr *later = expr_binary(model->store, OP_ADD, expr_variable(model, model->now, NULL),
                                    expr_local(model->store, duration));
    Assignment passes = {model->openness.position, model->now, .value = later};
    Move move = {"wait", "time passes", {ACTION_CALL, model->wait}, 1, .argument_count = 1};
    World world = world_new(system);
    move.guard = system_arguments_exist(system, model->wait, &move.params);
    world_assign(&world, system->logic->truth, &(Assignments){&passes, 1, 1});
    world_finish(&world, &move);
    VEC_PUSH(system->arena, &system->calls[model->wait], (Index)system->moves.count);
    VEC_PUSH(system->arena, &system->moves, move);
}

static void declare_all_picks(System *system)
{
    const Model *model = system->model;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->by != BY_TEST)
            system_declare_picks(system, &operation->params);
        for (size_t k = 0; k < operation->cases.count; k++)
            system_declare_picks(system, &operation->cases.items[k].choices.names);
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        system_declare_picks(system, &model->transitions.items[i].choices.names);
}

void system_add_calls(System *system, const bool *guarded, Budget *budget)
{
    declare_all_picks(system);
    for (Index i = 0; i < system->model->operations.count && budget_check(budget); i++) {
        const Operation *operation = &system->model->operations.items[i];
        Nodes earlier = {0}; /* the cases before it, but for the outcomes that it is one of */
        for (Index taken = 0; operation_is_played(operation) && taken < operation->cases.count;
             taken++) {
            while (earlier.count < taken && !operation->cases.items[taken].is_alternative) {
                Node *matches = case_matches(system, operation, earlier.count);
                VEC_PUSH(system->arena, &earlier, matches);
            }
            add_case(system, i, taken, &earlier, guarded && guarded[i]);
        }
    }
    if (system->model->now != NO_INDEX)
        add_wait(system);
}
