/* Each multiobject and each sub-rule of `each` with no match, one and several, and beside an object
 * of its class that it must leave alone. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"
#include "testgen/cover/guard.h"

/* The objects that the first name of the pattern can stand for. */
static const Expr *first_members(Store *store, const Pattern *pattern)
{
    const Local *first = pattern->objects.items[0];
    Pattern rest = *pattern;
    rest.objects = (Locals){pattern->objects.items + 1, pattern->objects.count - 1, 0};
    const Clause fits = {CLAUSE_REQUIRES, NULL,
                         condition_matches(store, &rest, expr_truth(store, true))};

    Pattern *members = ARENA_NEW(store->arena, Pattern);
    VEC_PUSH(store->arena, &members->objects, first);
    VEC_PUSH(store->arena, &members->clauses, fits);
    const Type *type = type_of_class(store->arena, TYPE_OBJECTS, first->type->class);
    return expr_new(store, (Expr){EXPR_MEMBERS, first->position, type, .pattern = members}, NULL,
                    0);
}

/* Some object of the member's class is in neither the set nor the guard's match. */
static const Expr *has_outsider(const Targets *all, const Guard *guard, const Expr *set)
{
    Store *store = all->store;
    const Index class = set->type->class;
    const Local *other =
        local_new(store, "other", type_of_class(store->arena, TYPE_OBJECT, class), set->position);
    const Expr *is_member = expr_binary(store, OP_IN, expr_local(store, other), set);
    return condition_another(all->model, guard->operation, &guard->match, other,
                             expr_not(store, is_member));
}

static void cover_set(Targets *all, const Guard *guard, const char *name, const Expr *set,
                      bool may_be_empty)
{
    Store *store = all->store;
    const Expr *some = condition_on_size(store, set, OP_GREATER_EQUAL, 1);
    const struct {
        const char *words;
        const Expr *condition;
    } sizes[] = {
        {"no", may_be_empty ? expr_not(store, some) : expr_truth(store, false)},
        {"one", condition_on_size(store, set, OP_EQUAL, 1)},
        {"several", condition_on_size(store, set, OP_GREATER_EQUAL, 2)},
        {"an outsider beside", expr_and(store, some, has_outsider(all, guard, set))},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        target_add(all, set->position, guard_passes(all, guard, sizes[i].condition),
                   "%s with %s %s", guard->title, sizes[i].words, name);
}

static void cover_rule(Targets *all, const Guard *guard, const Rule *rule)
{
    for (size_t i = 0; i < rule->match.clauses.count; i++) {
        const Clause *clause = &rule->match.clauses.items[i];
        if (clause->kind == CLAUSE_SOME)
            target_add(all, clause->condition->position,
                       guard_fails(all, guard, i, expr_not(all->store, clause->condition)),
                       "%s with no %s", guard->title, clause->name);
    }
    for (size_t i = 0; i < rule->multiobjects.count; i++) {
        const Multiobject *multiobject = &rule->multiobjects.items[i];
        cover_set(all, guard, multiobject->name, multiobject->set, !multiobject->at_least_one);
    }
    for (size_t i = 0; i < rule->each.count; i++) {
        const Rule *each = &rule->each.items[i];
        if (!each->of_multiobject && each->match.objects.count > 0)
            cover_set(all, guard, each->name, first_members(all->store, &each->match), true);
    }
}

void cover_multiobjects(Targets *all)
{
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Guard guard = guard_of_case(all, i, taken);
            cover_rule(all, &guard, &operation->cases.items[taken].rule);
        }
    }
}
