/* A sub-rule becomes a universally quantified change. One that creates cannot, since each match
 * needs a slot of its own: it is spelt out match by match, counting the creations so far. */
#include "frontend/export/pddl/moves/changes.h"

typedef struct {
    World *world;
    Move *move;
    RuleChanges changes;
    Node **last_created; /* for each class, by the rule itself */
    size_t matches_spelt_out;
} Collector;

/* Where a rule applies. */
typedef struct {
    Nodes locals;
    Node *condition;
} Extent;

static Values own_slots(const System *system, Index class)
{
    const Class *declared = &system->model->classes.items[class];
    Values slots = {0};
    for (Index i = 0; i < declared->slot_count; i++)
        VEC_PUSH(system->arena, &slots, value_object(declared->first_slot + i));
    return slots;
}

/* Taking always the lowest free slot keeps states that differ only in their
 * slots from multiplying. */
static Node *is_lowest_free(const System *system, Node *slot, Node *above)
{
    Logic *logic = system->logic;
    Node *lower = node_local(logic, "other", slot->type, slot->range);
    Node *is_skipped =
        node_unless(logic, node_named(node_compare(logic, OP_LESS, lower, slot), "before"),
                    system_is_live(system, lower));
    Node *is_free = node_not(logic, system_is_live(system, slot));
    if (above) {
        is_skipped = node_and(logic, is_skipped, node_compare(logic, OP_LESS, above, lower));
        is_free = node_and(logic, is_free, node_compare(logic, OP_LESS, above, slot));
    }
    const char *name = string_format(logic->arena, "free %s below",
                                     system->model->classes.items[slot->type->class].name);
    return node_unless(logic, is_free, node_named(node_exists_one(logic, lower, is_skipped), name));
}

static Node *slot_as_parameter(Collector *collector, const Local *object)
{
    const System *system = collector->world->system;
    const Index class = object->type->class;
    Node *slot = node_local(system->logic, object->name, object->type, own_slots(system, class));
    VEC_PUSH(system->arena, &collector->move->params, slot);
    collector->move->guard = node_and(system->logic, collector->move->guard,
                                      is_lowest_free(system, slot, collector->last_created[class]));
    return collector->last_created[class] = slot;
}

/* The free slot that has as many free ones below it as objects were created so far. */
static Node *slot_as_term(Collector *collector, Index class, Node *condition)
{
    const System *system = collector->world->system;
    Logic *logic = system->logic;
    const Values slots = own_slots(system, class);
    Node *free_below = node_integer(logic, 0);
    Node *chosen = logic->null;
    for (size_t i = 0; i < slots.count; i++) {
        Node *slot = node_constant(logic, slots.items[i]);
        Node *is_free = node_not(logic, system_is_live(system, slot));
        Node *is_next = node_and(
            logic, is_free, node_equal(logic, free_below, collector->changes.created_count[class]));
        chosen = node_if(logic, is_next, slot, chosen);
        free_below = node_count_if(logic, free_below, is_free);
    }
    collector->move->guard =
        node_and(logic, collector->move->guard,
                 node_implies(logic, condition, node_differs(logic, chosen, logic->null)));
    return node_named(chosen, "next free slot");
}

static void create(Collector *collector, const Local *object, Node *condition, bool is_sub_rule)
{
    Logic *logic = collector->world->logic;
    const Index class = object->type->class;
    Node *slot = is_sub_rule ? slot_as_term(collector, class, condition)
                             : slot_as_parameter(collector, object);
    world_bind(collector->world, object, slot);
    VEC_PUSH(logic->arena, &collector->changes.creations, (Change){{0}, condition, slot, class});
    Node **count = &collector->changes.created_count[class];
    *count = node_fit(logic, node_count_if(logic, *count, condition),
                      type_range(logic->arena, 0, logic->model->classes.items[class].slot_count));
}

static Change change_to(World *world, const Extent *extent, const Local *object)
{
    return (Change){extent->locals, extent->condition, world_local(world, object),
                    object->type->class};
}

static void collect_field_changes(World *world, const Extent *extent, const FieldChanges *declared,
                                  Changes *changes)
{
    for (size_t i = 0; i < declared->count; i++) {
        Change change = change_to(world, extent, declared->items[i].object);
        change.field = declared->items[i].field;
        change.value = translate_term(world, declared->items[i].value);
        VEC_PUSH(world->logic->arena, changes, change);
    }
}

static bool rule_creates(const Rule *rule)
{
    for (size_t i = 0; i < rule->each.count; i++)
        if (rule_creates(&rule->each.items[i]))
            return true;
    return rule->created.count > 0;
}

static void collect(Collector *collector, const Rule *rule, const Extent *extent, bool is_sub_rule);

static void collect_at_matches(Collector *collector, const Rule *rule, const Extent *outer,
                               bool quantifies)
{
    World *world = collector->world;
    Extent extent = {0};
    VEC_APPEND(world->logic->arena, &extent.locals, &outer->locals);
    Node *is_match =
        translate_pattern(world, &rule->match, quantifies ? &extent.locals : &(Nodes){0});
    extent.condition = node_and(world->logic, outer->condition, is_match);
    if (extent.condition != world->logic->falsity)
        collect(collector, rule, &extent, true);
}

/* The `owner.link` that the pattern equates with the object, if it can be no other
 * class; or NULL. */
static const Expr *link_to(const Model *model, const Pattern *pattern, const Local *object)
{
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        if (clause->kind != CLAUSE_FIELD || !expr_applies(clause->condition, OP_EQUAL))
            continue;
        const Expr *link = clause->condition->operands.items[0];
        const Expr *target = clause->condition->operands.items[1];
        if (target->kind == EXPR_LOCAL && target->local == object && link->kind == EXPR_FIELD &&
            link->operands.items[0]->kind == EXPR_LOCAL &&
            class_is_a(model, link->type->class, object->type->class))
            return link;
    }
    return NULL;
}

/* An object of a pattern, and the link that leads to it from an earlier one, if there is one. */
typedef struct {
    const Local *object;
    const Expr *link;
} MatchStep;

typedef VEC(MatchStep) MatchSteps;

static size_t place_among(const Locals *locals, const Local *local)
{
    size_t at = 0;
    while (at < locals->count && locals->items[at] != local)
        at++;
    return at;
}

/* Best is an object that a link fixes already; next, one that no link will fix. */
static MatchStep next_step(const Model *model, const Pattern *pattern, const Locals *open)
{
    const Local *unlinked = NULL;
    for (size_t i = 0; i < open->count; i++) {
        const Expr *link = link_to(model, pattern, open->items[i]);
        if (link && place_among(open, link->operands.items[0]->local) == open->count)
            return (MatchStep){open->items[i], link};
        if (!link && !unlinked)
            unlinked = open->items[i];
    }
    return (MatchStep){unlinked ? unlinked : open->items[0]};
}

static MatchSteps match_steps(const System *system, const Pattern *pattern)
{
    MatchSteps steps = {0};
    Locals open = {0};
    VEC_APPEND(system->arena, &open, &pattern->objects);
    while (open.count > 0) {
        const MatchStep step = next_step(system->model, pattern, &open);
        VEC_PUSH(system->arena, &steps, step);
        open.items[place_among(&open, step.object)] = VEC_LAST(&open);
        open.count--;
    }
    return steps;
}

/* Only the objects that no link fixes are tried slot by slot. */
static void collect_match_by_match(Collector *collector, const Rule *rule, const Extent *outer,
                                   MatchSteps steps)
{
    World *world = collector->world;
    System *system = world->system;
    if (steps.count == 0) {
        if (++collector->matches_spelt_out > UNROLL_MAX)
            system->too_large = expr_match(system->model->store, &rule->match);
        else
            collect_at_matches(collector, rule, outer, false);
        return;
    }
    const MatchStep step = steps.items[0];
    const Values *slots = &system->slots[step.object->type->class];
    for (size_t i = 0; i < (step.link ? 1 : slots->count) && !system->too_large; i++) {
        Node *before = world_bind(world, step.object,
                                  step.link ? translate_term(world, step.link)
                                            : node_constant(system->logic, slots->items[i]));
        collect_match_by_match(collector, rule, outer,
                               (MatchSteps){steps.items + 1, steps.count - 1});
        world_bind(world, step.object, before);
    }
}

static void collect(Collector *collector, const Rule *rule, const Extent *extent, bool is_sub_rule)
{
    World *world = collector->world;
    for (size_t i = 0; i < rule->created.count; i++)
        create(collector, rule->created.items[i], extent->condition, is_sub_rule);
    collect_field_changes(world, extent, &rule->unlinks, &collector->changes.unlinks);
    collect_field_changes(world, extent, &rule->sets, &collector->changes.sets);
    for (size_t i = 0; i < rule->deleted.count; i++)
        VEC_PUSH(world->logic->arena, &collector->changes.deletions,
                 change_to(world, extent, rule->deleted.items[i]));
    for (size_t i = 0; i < rule->each.count; i++) {
        if (rule_creates(&rule->each.items[i]))
            collect_match_by_match(collector, &rule->each.items[i], extent,
                                   match_steps(world->system, &rule->each.items[i].match));
        else
            collect_at_matches(collector, &rule->each.items[i], extent, true);
    }
}

RuleChanges changes_of_rule(World *world, const Rule *rule, Move *move)
{
    Arena *arena = world->logic->arena;
    const size_t class_count = world->system->model->classes.count;
    Collector collector = {world,
                           move,
                           {.created_count = ARENA_ARRAY(arena, Node *, class_count)},
                           ARENA_ARRAY(arena, Node *, class_count)};
    for (size_t i = 0; i < class_count; i++)
        collector.changes.created_count[i] = node_integer(world->logic, 0);
    collect(&collector, rule, &(Extent){.condition = world->logic->truth}, false);
    return collector.changes;
}
