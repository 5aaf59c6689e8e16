/* Going through collections and types: quantifiers, sums, comprehensions and closures. */
#include "frontend/semantics/evaluator.h"

enum { WORK_PER_ROUND = 10, ROUNDS_BETWEEN_CHECKS = 1 << 18 };

/* What a fold goes through. The values of a type are made one at a time. */
typedef struct {
    const Type *type;
    const Value *items;
    size_t count;
} Collection;

static bool open_collection(Evaluator *evaluator, const Expr *expr, Collection *collection)
{
    if (expr->kind == EXPR_TYPE) {
        const uint64_t size = type_size(expr->values_of);
        *collection = (Collection){.type = expr->values_of, .count = (size_t)size};
        return size <= EVAL_MAX_VALUES ||
               eval_fail(evaluator, expr, "the type has too many values to go through");
    }
    Value value;
    if (!evaluate(evaluator, expr, &value))
        return false;
    if (!value_has_items(value))
        return eval_fail(evaluator, expr, "null is used as a sequence");
    *collection = (Collection){.items = value.sequence->items, .count = value.sequence->count};
    return true;
}

static Value collection_item(const Evaluator *evaluator, const Collection *collection, size_t at)
{
    return collection->type ? type_value_at(evaluator->model->store, collection->type, at)
                            : collection->items[at];
}

bool evaluate_type(Evaluator *evaluator, const Expr *expr, Value *result)
{
    Collection values;
    if (!open_collection(evaluator, expr, &values))
        return false;
    const size_t base = evaluator->stack.count;
    for (size_t i = 0; i < values.count; i++)
        eval_push(evaluator, collection_item(evaluator, &values, i));
    *result = eval_sequence_from(evaluator, base);
    return true;
}

static void start_round(Evaluator *evaluator, const Expr *fold, Value item)
{
    eval_bind(evaluator, fold->local, item);
    if (++evaluator->rounds % ROUNDS_BETWEEN_CHECKS != 0)
        return;
    evaluator->long_work += (uint64_t)WORK_PER_ROUND * ROUNDS_BETWEEN_CHECKS;
    eval_enforce_limits(evaluator, WORK_PER_ROUND * evaluator->rounds);
}

static bool fold_in(Evaluator *evaluator, const Expr *fold, Value element, Value *result)
{
    const Value pair[] = {result->kind == VALUE_NULL ? element : *result, element};
    switch (fold->fold) {
    case FOLD_SUM: return eval_apply(evaluator, fold, OP_ADD, pair, 2, result);
    case FOLD_MIN: return eval_apply(evaluator, fold, OP_MIN, pair, 2, result);
    case FOLD_MAX: return eval_apply(evaluator, fold, OP_MAX, pair, 2, result);
    default: *result = value_bool(value_is_true(element)); return true;
    }
}

static bool fold_over(Evaluator *evaluator, const Expr *fold, const Collection *source,
                      Value *result)
{
    const bool is_lazy = fold->fold == FOLD_ALL || fold->fold == FOLD_ANY;
    const Value start = is_lazy                  ? value_bool(fold->fold == FOLD_ALL)
                        : fold->fold == FOLD_SUM ? value_integer(0)
                                                 : NULL_VALUE;
    *result = start;
    for (size_t i = 0; i < source->count && (!is_lazy || value_equal(*result, start)); i++) {
        start_round(evaluator, fold, collection_item(evaluator, source, i));
        bool counts;
        if (!evaluate_truth(evaluator, fold->operands.items[FOLD_FILTER], &counts))
            return false;
        Value element;
        if (counts && !(evaluate(evaluator, fold->operands.items[FOLD_ELEMENT], &element) &&
                        fold_in(evaluator, fold, element, result)))
            return false;
    }
    return result->kind != VALUE_NULL ||
           eval_fail(evaluator, fold, "there is no value to take the least or the greatest of");
}

/* The object, or the objects, that are not yet on the stack from `base` on. */
static void push_new_objects(Evaluator *evaluator, size_t base, Value step)
{
    const bool is_many = value_has_items(step);
    for (size_t i = 0; i < (is_many ? step.sequence->count : 1); i++) {
        const Value object = is_many ? step.sequence->items[i] : step;
        if (object.kind != VALUE_NULL &&
            value_find(evaluator->stack.items + base, evaluator->stack.count - base, object) ==
                NO_INDEX)
            eval_push(evaluator, object);
    }
}

/* Pushes what one item adds to a collection that is being made from `base` on. */
static bool collect_from(Evaluator *evaluator, const Expr *fold, Value item, size_t base)
{
    start_round(evaluator, fold, item);
    bool counts;
    Value element;
    if (!evaluate_truth(evaluator, fold->operands.items[FOLD_FILTER], &counts) ||
        (counts && !evaluate(evaluator, fold->operands.items[FOLD_ELEMENT], &element)))
        return false;
    if (counts && fold->fold == FOLD_LIST)
        eval_push(evaluator, element);
    else if (counts && fold->fold == FOLD_CLOSURE)
        push_new_objects(evaluator, base, element);
    else if (counts && value_has_items(element))
        VEC_APPEND(evaluator->arena, &evaluator->stack, element.sequence);
    return true;
}

/* A closure goes on through what it has collected. */
static bool collect(Evaluator *evaluator, const Expr *fold, const Collection *source, Value *result)
{
    const size_t base = evaluator->stack.count;
    const bool is_closure = fold->fold == FOLD_CLOSURE;
    for (size_t i = 0; i < source->count; i++) {
        const Value item = collection_item(evaluator, source, i);
        if (!(is_closure && item.kind == VALUE_NULL) && !collect_from(evaluator, fold, item, base))
            return false;
    }
    for (size_t i = base; is_closure && i < evaluator->stack.count; i++)
        if (!collect_from(evaluator, fold, evaluator->stack.items[i], base))
            return false;
    *result = is_closure ? value_set(evaluator->model->store, evaluator->stack.items + base,
                                     evaluator->stack.count - base)
                         : eval_sequence_from(evaluator, base);
    return true;
}

bool evaluate_fold(Evaluator *evaluator, const Expr *fold, Value *result)
{
    Collection source;
    if (!open_collection(evaluator, fold->operands.items[FOLD_SOURCE], &source))
        return false;
    const Value outer = eval_binding(evaluator, fold->local);
    if (evaluator->open_folds++ == 0)
        evaluator->rounds = 0;
    const bool ok =
        (fold->fold >= FOLD_LIST ? collect : fold_over)(evaluator, fold, &source, result);
    evaluator->open_folds--;
    eval_bind(evaluator, fold->local, outer);
    return ok;
}
