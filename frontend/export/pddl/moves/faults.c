/* The states in which some call may fault. That is a few too many: a pattern counts although its
 * first match may end the search, and a guard although another transition may go first. So there is
 * no fault if no such state can be reached, and the replay judges one that can. */
#include "frontend/export/pddl/moves/microstep.h"

#include "frontend/model/loops.h"

Node *translate_faults(World *world, const Expr *expr)
{
    return expr ? node_not(world->logic, translate_has_value(world, expr)) : world->logic->falsity;
}

Node *translate_pattern_faults(World *world, const Pattern *pattern)
{
    Logic *logic = world->logic;
    Node *faults = logic->falsity;
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Expr *condition = pattern->clauses.items[i].condition;
        if (!expr_may_fault(logic->model, condition))
            continue;
        const Pattern before = {pattern->objects, {pattern->clauses.items, i, i}};
        Nodes objects = {0};
        Node *is_tried = translate_pattern(world, &before, &objects);
        Node *here = node_and(logic, is_tried, translate_faults(world, condition));
        faults = node_or(logic, faults, node_exists(logic, &objects, here));
    }
    return faults;
}

static void add_every(World *world, const Assignment *assignment, Nodes *every)
{
    for (size_t i = 0; i < assignment->every.count; i++)
        VEC_PUSH(world->logic->arena, every, world_local(world, assignment->every.items[i]));
}

/* That the two give one cell different values. */
static Node *assignments_clash(World *world, const Assignment *a, const Assignment *b)
{
    Logic *logic = world->logic;
    Store *store = logic->model->store;
    if (a->variable != b->variable)
        return logic->falsity;
    const Expr *clash = expr_binary(store, OP_NOT_EQUAL, a->value, b->value);
    for (size_t i = 0; i < a->indices.count; i++)
        clash = expr_and(
            store, expr_binary(store, OP_EQUAL, a->indices.items[i], b->indices.items[i]), clash);
    Nodes every = {0};
    add_every(world, a, &every);
    add_every(world, b, &every);
    return node_exists(logic, &every, translate_condition(world, clash));
}

Node *translate_assignment_faults(World *world, const Assignments *assignments)
{
    Logic *logic = world->logic;
    Node *faults = logic->falsity;
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        const Expr *cell =
            expr_variable(logic->model, assignment->variable, assignment->indices.items);
        Nodes every = {0};
        add_every(world, assignment, &every);
        Node *here = node_or(logic, translate_faults(world, cell),
                             translate_faults(world, assignment->value));
        faults = node_or(logic, faults, node_exists(logic, &every, here));
        for (size_t k = 0; k < i; k++)
            faults = node_or(logic, faults,
                             assignments_clash(world, &assignments->items[k], assignment));
    }
    return faults;
}

static Node *results_fault(World *world, const Results *results)
{
    Node *faults = world->logic->falsity;
    for (size_t i = 0; i < results->count; i++)
        faults = node_or(world->logic, faults, translate_faults(world, results->items[i].value));
    return faults;
}

static Node *changes_fault(World *world, const FieldChanges *changes)
{
    Node *faults = world->logic->falsity;
    for (size_t i = 0; i < changes->count; i++)
        faults = node_or(world->logic, faults, translate_faults(world, changes->items[i].value));
    return faults;
}

static Node *deletes_a_named_object(World *world, const Rule *rule)
{
    Logic *logic = world->logic;
    const IndexVec *named = logic->model->named_slots;
    Node *deletes = logic->falsity;
    for (size_t i = 0; i < rule->deleted.count; i++)
        for (size_t k = 0; k < named->count; k++)
            deletes = node_or(logic, deletes,
                              node_equal(logic, world_local(world, rule->deleted.items[i]),
                                         node_constant(logic, value_object(named->items[k]))));
    return deletes;
}

/* What a rule and those around it know of each other. */
typedef struct {
    Locals created;
    Locals repeated;        /* matched by sub-rules, and so bound anew within one call */
    FieldChanges enclosing; /* made at the present match */
    FieldChanges aside;     /* made by other sub-rules, at matches of their own */
} Nesting;

/* That the two give one field of one object different values. */
static Node *sets_clash(World *world, const Nesting *nesting, const FieldChange *a,
                        const FieldChange *b)
{
    Logic *logic = world->logic;
    const bool is_new =
        locals_have(&nesting->created, a->object) || locals_have(&nesting->created, b->object);
    if (a->field != b->field || (is_new && a->object != b->object))
        return logic->falsity;
    Node *same =
        is_new ? logic->truth
               : node_equal(logic, world_local(world, a->object), world_local(world, b->object));
    if (expr_mentions_any(a->value, &nesting->created) ||
        expr_mentions_any(b->value, &nesting->created))
        return same;
    const Expr *differ = expr_binary(logic->model->store, OP_NOT_EQUAL, a->value, b->value);
    return node_and(logic, same, translate_condition(world, differ));
}

/* Whether another match, of its own sub-rule or an earlier one, might set the same otherwise. */
static bool may_clash_across_matches(const Nesting *nesting, const Rule *rule,
                                     const FieldChange *set)
{
    if (locals_have(&rule->created, set->object))
        return false;
    for (size_t i = 0; i < nesting->aside.count; i++) {
        const FieldChange *other = &nesting->aside.items[i];
        if (other->field == set->field &&
            !(other->value->kind == EXPR_CONSTANT && set->value->kind == EXPR_CONSTANT &&
              value_equal(other->value->value, set->value->value)))
            return true;
    }
    const Locals *repeated = &nesting->repeated;
    return repeated->count > (size_t)locals_have(repeated, set->object) &&
           (expr_mentions_any(set->value, repeated) ||
            expr_mentions_any(set->value, &nesting->created));
}

/* Adds the rule's sets to the enclosing ones. */
static Node *sets_fault(World *world, const Rule *rule, Nesting *nesting)
{
    Logic *logic = world->logic;
    Node *faults = changes_fault(world, &rule->sets);
    for (size_t i = 0; i < rule->sets.count; i++) {
        const FieldChange *set = &rule->sets.items[i];
        if (field_is_many(&logic->model->fields.items[set->field]))
            continue;
        if (may_clash_across_matches(nesting, rule, set))
            faults = logic->truth;
        for (size_t k = 0; k < nesting->enclosing.count; k++)
            faults = node_or(logic, faults,
                             sets_clash(world, nesting, &nesting->enclosing.items[k], set));
        VEC_PUSH(logic->arena, &nesting->enclosing, *set);
    }
    return faults;
}

static Node *rule_faults(World *world, const Rule *rule, Nesting *nesting, Node *besides);

static Node *sub_rule_faults(World *world, const Rule *sub_rule, Nesting *nesting)
{
    Arena *arena = world->logic->arena;
    const Nesting before = *nesting;
    VEC_APPEND(arena, &nesting->repeated, &sub_rule->match.objects);
    Node *faults = rule_faults(world, sub_rule, nesting, world->logic->falsity);
    for (size_t i = before.enclosing.count; i < nesting->enclosing.count; i++)
        if (!locals_have(&sub_rule->created, nesting->enclosing.items[i].object))
            VEC_PUSH(arena, &nesting->aside, nesting->enclosing.items[i]);
    nesting->enclosing.count = before.enclosing.count;
    nesting->repeated.count = before.repeated.count;
    return faults;
}

/* `besides` is what else may fault at a match. */
static Node *rule_faults(World *world, const Rule *rule, Nesting *nesting, Node *besides)
{
    Logic *logic = world->logic;
    VEC_APPEND(logic->arena, &nesting->created, &rule->created);
    Node *at_match =
        node_or(logic, changes_fault(world, &rule->unlinks), sets_fault(world, rule, nesting));
    at_match =
        node_or(logic, at_match, node_or(logic, besides, deletes_a_named_object(world, rule)));
    for (size_t i = 0; i < rule->each.count; i++)
        at_match = node_or(logic, at_match, sub_rule_faults(world, &rule->each.items[i], nesting));
    Nodes objects = {0};
    at_match = node_and(logic, translate_pattern(world, &rule->match, &objects), at_match);
    return node_or(logic, translate_pattern_faults(world, &rule->match),
                   node_exists(logic, &objects, at_match));
}

static Node *transition_faults(World *world, const Transition *transition)
{
    Logic *logic = world->logic;
    Node *faults =
        node_or(logic, translate_faults(world, transition->when),
                node_and(logic, translate_condition(world, transition->when),
                         translate_choice_faults(world, &transition->choices,
                                                 results_fault(world, &transition->returns))));
    for (size_t i = 0; i < transition->sources.count; i++)
        faults = node_and(logic, world_was_active(world, transition->sources.items[i]), faults);
    return faults;
}

static Node *call_faults(World *world, Index operation)
{
    Logic *logic = world->logic;
    const Operation *called = &logic->model->operations.items[operation];
    Node *faults = logic->falsity;
    for (size_t i = called->cases.count; i-- > 0;) {
        const Case *body = &called->cases.items[i];
        Node *besides = node_or(logic, translate_assignment_faults(world, &body->ensures),
                                results_fault(world, &body->returns));
        for (size_t k = 0; k < called->transitions.count; k++)
            besides =
                node_or(logic, besides,
                        transition_faults(
                            world, &logic->model->transitions.items[called->transitions.items[k]]));
        const bool hides_the_rest = body->choices.names.count == 0 &&
                                    (i + 1 == called->cases.count || !body[1].is_alternative);
        if (hides_the_rest)
            faults = node_unless(logic, faults, translate_match(world, &body->rule.match));
        besides = translate_choice_faults(world, &body->choices, besides);
        Node *here = rule_faults(world, &body->rule, &(Nesting){0}, besides);
        faults = node_or(logic, translate_has_choice(world, &(Choices){body->choices.names}, here),
                         faults);
    }
    Nodes params = {0};
    Node *can_be_made = system_arguments_exist(world->system, operation, &params);
    return node_exists(logic, &params, node_and(logic, can_be_made, faults));
}

/* A choice with no way out, or a transition that is part of a loop. */
static Node *may_not_settle(World *world, bool counts_loops)
{
    System *system = world->system;
    Logic *logic = system->logic;
    const Model *model = system->model;
    if (!system->settling)
        return logic->falsity;
    Node *in_choice = logic->falsity;
    for (Index i = 0; i < model->states.count; i++)
        if (model->states.items[i].kind == STATE_CHOICE)
            in_choice = node_or(logic, in_choice, world_was_active(world, i));
    Node *stuck = node_unless(logic, in_choice, system_event_is_enabled(system, NO_INDEX));
    const bool *may_loop = transitions_that_may_loop(system->arena, model, system->is_raised);
    for (Index i = 0; i < model->transitions.count; i++)
        if (counts_loops && may_loop[i])
            stuck = node_or(logic, stuck, transition_is_enabled(world, i));
    return stuck;
}

GoalConditions system_faults(System *system, bool counts_loops)
{
    Logic *logic = system->logic;
    const Model *model = system->model;
    World world = world_new(system);
    Node *is_stable = system_is_stable(system);
    Node *before = node_and(logic, system->faults, is_stable);
    for (Index i = 0; i < model->operations.count; i++)
        if (operation_is_played(&model->operations.items[i]))
            before = node_or(logic, before, call_faults(&world, i));
    Node *during = node_or(logic, system->faults, may_not_settle(&world, counts_loops));
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        if (transition->event == NO_INDEX || system->is_raised[transition->event])
            during = node_or(logic, during, transition_faults(&world, transition));
    }
    return (GoalConditions){before, node_unless(logic, during, is_stable)};
}
