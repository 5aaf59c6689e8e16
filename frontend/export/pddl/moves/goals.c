/* From goals to conditions on the state: "a move of this kind applies, for some parameters". */
#include "frontend/export/pddl/moves/world.h"

enum { FEWEST_WORTH_A_HINT = 3 };

static bool is_object_of(const Expr *expr, Index class)
{
    return expr->kind == EXPR_LOCAL && expr->local->type->kind == TYPE_OBJECT &&
           expr->local->type->class == class;
}

/* How many objects of the class the pattern has, if it keeps them all apart; otherwise 0. */
static size_t distinct_objects(const Pattern *pattern, Index class)
{
    size_t objects = 0;
    size_t pairs = 0;
    for (size_t i = 0; i < pattern->objects.count; i++)
        objects += pattern->objects.items[i]->type->class == class;
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        const Expr *condition = clause->condition;
        pairs += clause->kind == CLAUSE_DISTINCT && expr_applies(condition, OP_NOT_EQUAL) &&
                 is_object_of(condition->operands.items[0], class) &&
                 is_object_of(condition->operands.items[1], class);
    }
    return 2 * pairs == objects * (objects - 1) ? objects : 0;
}

/* A pattern of k objects needs a live slot at place k or beyond. That follows anyway, but as slots
 * fill from the lowest up, it lets a heuristic see that k creations lie ahead. */
static Node *enough_slots_filled(const System *system, const Expr *condition)
{
    Logic *logic = system->logic;
    Node *filled = logic->truth;
    for (Index class = 0;
         condition && condition->kind == EXPR_MATCH && class < system->model->classes.count;
         ++class) {
        const size_t needed = distinct_objects(condition->pattern, class);
        if (needed < FEWEST_WORTH_A_HINT)
            continue;
        Nodes high_slots = {0};
        for (size_t i = needed - 1; i < system->slots[class].count; i++)
            VEC_PUSH(system->arena, &high_slots,
                     system_is_live(system, node_constant(logic, system->slots[class].items[i])));
        filled =
            node_and(logic, filled, node_named(node_any(logic, &high_slots), "enough objects"));
    }
    return filled;
}

static Node *state_goal(System *system, const Goal *goal)
{
    World world = world_new(system);
    Node *condition = goal->kind == GOAL_FAULT ? translate_faults(&world, goal->condition)
                                               : translate_condition(&world, goal->condition);
    Node *parts[] = {
        system_is_stable(system), system_is_prepared_for(system, NO_INDEX),
        node_named(condition, goal->name),
        enough_slots_filled(system, goal->kind == GOAL_STATE ? goal->condition : NULL)};
    return node_all(system->logic, &(Nodes){parts, COUNT_OF(parts), COUNT_OF(parts)});
}

static Node *refusal_goal(System *system, const Goal *goal)
{
    World world = world_new(system);
    Nodes params = {0};
    Node *call = system_arguments_exist(system, goal->operation, &params);
    call = node_and(system->logic, call, translate_condition(&world, goal->condition));
    return node_exists(
        system->logic, &params,
        node_unless(system->logic, call, system_is_enabled(system, goal->operation)));
}

static Node *condition_in(Logic *logic, const Occurrences *occurrences, Index move)
{
    Node *condition = logic->falsity;
    for (size_t i = 0; i < occurrences->count; i++)
        if (occurrences->items[i].move == move)
            condition = node_or(logic, condition, occurrences->items[i].condition);
    return condition;
}

static Occurrences candidates(const System *system, const Goal *goal)
{
    if (goal->fired != NO_INDEX)
        return system->fired[goal->fired];
    if (goal->entered != NO_INDEX)
        return system->states[goal->entered].entered;
    Occurrences all = {0};
    for (size_t i = 0; i < system->calls[goal->operation].count; i++)
        VEC_PUSH(system->arena, &all,
                 (Occurrence){system->calls[goal->operation].items[i], system->logic->truth});
    return all;
}

static bool is_wanted_call(const Goal *goal, const Move *move)
{
    return (goal->operation == NO_INDEX || goal->operation == move->meaning.subject) &&
           (goal->taken == NO_INDEX || goal->taken == move->meaning.taken);
}

/* Where microsteps follow, what the goal asks beyond the one occurrence is left to the replay. */
static GoalConditions call_goal(System *system, const Goal *goal)
{
    Logic *logic = system->logic;
    World world = world_new(system);
    Node *condition = translate_condition(&world, goal->condition);
    const Occurrences occurrences = candidates(system, goal);
    Nodes calls = {0};
    Nodes microsteps = {0};
    for (size_t i = 0; i < occurrences.count; i++) {
        const Move *move = &system->moves.items[occurrences.items[i].move];
        Node *happens = node_and(logic, move->guard, occurrences.items[i].condition);
        if (goal->fired != NO_INDEX && goal->entered != NO_INDEX && !system->settling)
            happens = node_and(logic, happens,
                               condition_in(logic, &system->states[goal->entered].entered,
                                            occurrences.items[i].move));
        if (move->meaning.role != ACTION_CALL)
            VEC_PUSH(system->arena, &microsteps, node_exists(logic, &move->params, happens));
        else if (is_wanted_call(goal, move))
            VEC_PUSH(system->arena, &calls,
                     node_exists(logic, &move->params, node_and(logic, happens, condition)));
    }
    return (GoalConditions){node_named(node_any(logic, &calls), goal->name),
                            node_named(node_any(logic, &microsteps), goal->name)};
}

GoalConditions system_goal(System *system, const Goal *goal)
{
    if (goal->kind == GOAL_ENABLED)
        return call_goal(system, goal);
    if (goal->kind == GOAL_FAULT && !goal->condition)
        return system_faults(system, !goal->ignores_loops);
    return (GoalConditions){goal->kind == GOAL_NOT_ENABLED ? refusal_goal(system, goal)
                                                           : state_goal(system, goal),
                            system->logic->falsity};
}
