/* Each operation's effect on each observer: it changes what it assigns, to the ends of the range
 * too; it keeps the rest, shown where that is not at its initial value; it leaves alone the objects
 * that it does not match; and it creates the last object that there is room for. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"
#include "testgen/cover/guard.h"

static const Expr *assigned_cell(const Model *model, const Assignment *assignment)
{
    return expr_variable(model, assignment->variable, assignment->indices.items);
}

/* For an assignment at every index: once for each of the telling indices. */
static void cover_changes(Targets *all, const Guard *guard, const Assignment *assignment)
{
    Store *store = all->store;
    const Expr *cell = assigned_cell(all->model, assignment);
    const Expr *changes = condition_differs(store, assignment->value, cell);
    if (assignment->every.count == 0) {
        target_add(all, assignment->position, guard_passes(all, guard, changes), "%s changes %s",
                   guard->title, in_words(all, cell));
        return;
    }
    const Local *index = assignment->every.items[0];
    const Values values = telling_values(store, index->type);
    for (size_t i = 0; i < values.count; i++) {
        const Expr *there = condition_equals(store, expr_local(store, index), values.items[i]);
        const Expr *somewhere =
            condition_for_some(store, &assignment->every, expr_and(store, there, changes));
        target_add(all, assignment->position, guard_passes(all, guard, somewhere),
                   "%s changes %s at %s", guard->title, in_words(all, cell), in_words(all, there));
    }
}

static void cover_extremes(Targets *all, const Guard *guard, const Assignment *assignment)
{
    Store *store = all->store;
    const Variable *variable = &all->model->variables.items[assignment->variable];
    const Type *type = variable->type;
    const Expr *value = assignment->value;
    if (assignment->every.count > 0 || value->kind == EXPR_CONSTANT)
        return;
    if (type->kind == TYPE_INTEGER && type_size(type) <= MOST_VALUES_TO_CLIMB) {
        const int64_t ends[] = {type->lo, type->hi};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            const Expr *reaches = condition_equals(store, value, value_integer(ends[i]));
            target_add(all, assignment->position, guard_passes(all, guard, reaches),
                       "%s leaves %s at its %s", guard->title, variable->name,
                       i == 0 ? "least" : "greatest");
        }
    } else if (type_is_collection(type) && type->max_length <= FEW_VALUES) {
        const size_t ends[] = {0, type->max_length};
        /* No search over sampled keys could prove that such a map is never empty. */
        const bool gains_a_key = expr_applies(value, OP_PUT);
        for (size_t i = gains_a_key; i < COUNT_OF(ends); i++) {
            const Expr *reaches = condition_on_size(store, value, OP_EQUAL, ends[i]);
            target_add(all, assignment->position, guard_passes(all, guard, reaches),
                       "%s leaves %s %s", guard->title, variable->name, i == 0 ? "empty" : "full");
        }
    }
}

static void cover_assignments(Targets *all, const Guard *guard, const Assignments *assignments,
                              bool *is_assigned)
{
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        is_assigned[assignment->variable] = true;
        if (all->model->variables.items[assignment->variable].hidden)
            continue;
        cover_changes(all, guard, assignment);
        cover_extremes(all, guard, assignment);
    }
}

static void cover_kept(Targets *all, Index operation, const bool *is_assigned)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (variable->hidden || is_assigned[i])
            continue;
        Exprs indices = {0};
        for (size_t k = 0; k < variable->params.count; k++)
            VEC_PUSH(all->arena, &indices, expr_local(all->store, variable->params.items[k]));
        const Expr *has_moved =
            condition_for_some(all->store, &variable->params,
                               condition_differs(all->store, expr_variable(model, i, indices.items),
                                                 variable->initial));
        target_add(all, variable->position,
                   goals_of(all->arena, goal_new(GOAL_ENABLED, NULL, operation, has_moved)),
                   "%s after %s has changed", model->operations.items[operation].name,
                   variable->name)
            ->is_about_frame = true;
    }
}

static void add_classes(Arena *arena, IndexVec *classes, const Locals *locals)
{
    for (size_t i = 0; i < locals->count; i++) {
        const Type *type = locals->items[i]->type;
        if (type->kind == TYPE_OBJECT && index_vec_find(classes, type->class) == NO_INDEX)
            VEC_PUSH(arena, classes, type->class);
    }
}

static void cover_bystanders(Targets *all, const Guard *guard, const Rule *rule)
{
    const Model *model = all->model;
    Store *store = all->store;
    IndexVec classes = {0};
    add_classes(all->arena, &classes, &model->operations.items[guard->operation].params);
    add_classes(all->arena, &classes, &rule->match.objects);
    add_classes(all->arena, &classes, &rule->created);
    for (size_t i = 0; i < classes.count; i++) {
        const Type *type = type_of_class(all->arena, TYPE_OBJECT, classes.items[i]);
        const Local *other = local_new(store, "other", type, rule->position);
        const Expr *exists = condition_another(model, guard->operation, &rule->match, other,
                                               expr_truth(store, true));
        target_add(all, rule->position, guard_passes(all, guard, exists), "%s beside another %s",
                   guard->title, model->classes.items[classes.items[i]].name);
    }
}

static void cover_last_creations(Targets *all, const Guard *guard, const Rule *rule)
{
    IndexVec classes = {0};
    add_classes(all->arena, &classes, &rule->created);
    for (size_t i = 0; i < classes.count; i++) {
        const Class *class = &all->model->classes.items[classes.items[i]];
        if (class->max <= 2 || class->max > FEW_VALUES) /* the second has a bystander anyway */
            continue;
        const Expr *nearly_full = condition_on_size(
            all->store, objects_of_class(all->store, classes.items[i]), OP_EQUAL, class->max - 1);
        target_add(all, rule->position, guard_passes(all, guard, nearly_full),
                   "%s creates the last %s", guard->title, class->name);
    }
}

static void cover_transition(Targets *all, Index index, bool *is_assigned)
{
    const Block *effect = &all->model->transitions.items[index].effect;
    if (effect->count > 0) {
        const Guard guard = guard_of_transition(all, index);
        cover_assignments(all, &guard, &effect->items[0].assignments, is_assigned);
    }
}

void cover_effects(Targets *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->operations.count && targets_have_room(all); i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        bool *is_assigned = ARENA_ARRAY(all->arena, bool, model->variables.count);
        for (Index taken = 0; taken < operation->cases.count; taken++) {
            const Case *body = &operation->cases.items[taken];
            const Guard guard = guard_of_case(all, i, taken);
            cover_assignments(all, &guard, &body->ensures, is_assigned);
            cover_bystanders(all, &guard, &body->rule);
            cover_last_creations(all, &guard, &body->rule);
        }
        for (size_t k = 0; k < operation->transitions.count; k++)
            cover_transition(all, operation->transitions.items[k], is_assigned);
        cover_kept(all, i, is_assigned);
    }
}
