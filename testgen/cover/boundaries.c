/* Boundary values and equivalence classes: of the arguments, of the attributes that a contract
 * matches, and on both sides of each comparison of integers in a guard. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"
#include "testgen/cover/guard.h"

static void cover_arguments(Targets *all, Index index)
{
    const Operation *operation = &all->model->operations.items[index];
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        const Values values = telling_arguments(all->arena, param);
        for (size_t k = 0; k < values.count && values.count > 1; k++) {
            const Expr *given =
                condition_equals(all->store, expr_local(all->store, param), values.items[k]);
            target_add(all, param->position, goals_of_any_call(all, index, given), "%s with %s",
                       operation->name, in_words(all, given));
        }
    }
}

/* The pattern then says which values it may have, and the clause is tested instead. */
static bool is_matched_on(const Pattern *pattern, const Local *object, Index field)
{
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        for (size_t k = 0; clause->kind == CLAUSE_FIELD && k < clause->condition->operands.count;
             k++) {
            const Expr *side = clause->condition->operands.items[k];
            if (side->kind == EXPR_FIELD && side->index == field && expr_mentions(side, object))
                return true;
        }
    }
    return false;
}

/* `member_of` is the multiobject's pattern if the object is its member, else NULL. */
static void cover_attributes(Targets *all, const Guard *guard, const Local *object,
                             const Pattern *member_of)
{
    const Model *model = all->model;
    const IndexVec *fields = &model->classes.items[object->type->class].fields;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &model->fields.items[fields->items[i]];
        if (field_is_link(field) || type_size(field->type) > MOST_VALUES_TO_CLIMB ||
            is_matched_on(member_of ? member_of : &guard->match, object, fields->items[i]))
            continue;
        const Expr *read = expr_field(model, expr_local(all->store, object), fields->items[i]);
        const Values values = telling_values(all->store, field->type);
        for (size_t k = 0; k < values.count && values.count > 1; k++) {
            const Expr *has = condition_equals(all->store, read, values.items[k]);
            const Expr *some = member_of ? condition_matches(all->store, member_of, has) : has;
            target_add_way(all, object->position, guard_passes(all, guard, some).items[0],
                           string_format(all->arena, "%s with %s",
                                         model->operations.items[guard->operation].name,
                                         in_words(all, has)));
        }
    }
}

static void cover_objects(Targets *all, Index index, Index taken)
{
    const Operation *operation = &all->model->operations.items[index];
    const Rule *rule = &operation->cases.items[taken].rule;
    const Guard guard = guard_of_case(all, index, taken);
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        if (param->type->kind == TYPE_OBJECT && !param->type->optional)
            cover_attributes(all, &guard, param, NULL);
    }
    for (size_t i = 0; i < rule->match.objects.count; i++)
        cover_attributes(all, &guard, rule->match.objects.items[i], NULL);
    for (size_t i = 0; i < rule->multiobjects.count; i++) {
        const Pattern *pattern = rule->multiobjects.items[i].pattern;
        cover_attributes(all, &guard, pattern->objects.items[0], pattern);
    }
}

static void cover_comparison(Targets *all, const Guard *guard, const Literal *literal)
{
    static const char *const places[] = {"just below", "exactly", "just above"};
    const Expr *atom = expr_without_let(literal->atom);
    if (!compares_integers(atom))
        return;
    Store *store = all->store;
    const Expr *left = atom->operands.items[0];
    const Expr *right = atom->operands.items[1];
    if (left->type->kind == TYPE_LISTED && right->kind == EXPR_CONSTANT)
        return; /* listed values have no neighbours */
    for (int offset = -1; offset <= 1; offset++) {
        const bool truth = comparison_truth(atom->op, offset);
        if (offset != 0 && truth == comparison_truth(atom->op, 0))
            continue;
        const Expr *point = offset == 0 ? right
                                        : expr_binary(store, offset < 0 ? OP_SUBTRACT : OP_ADD,
                                                      right, expr_integer(store, 1));
        const Expr *there = expr_binary(store, OP_EQUAL, left, point);
        target_add(all, atom->position, guard_decided(all, guard, literal, truth, there),
                   "%s with %s %s %s", guard->title, in_words(all, left), places[offset + 1],
                   in_words(all, right));
    }
}

void cover_boundaries(Targets *all)
{
    const Guards guards = guards_of_model(all);
    for (size_t i = 0; i < guards.count; i++) {
        const Literals literals = guard_literals(all, &guards.items[i]);
        for (size_t k = 0; k < literals.count; k++)
            cover_comparison(all, &guards.items[i], &literals.items[k]);
    }
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        if (operation->is_internal)
            continue;
        cover_arguments(all, i);
        for (int errs = 0; errs <= 1; errs++) /* a call that is accepted shows more */
            for (Index taken = 0; taken < operation->cases.count; taken++)
                if ((operation->cases.items[taken].error != NULL) == errs)
                    cover_objects(all, i, taken);
    }
}
