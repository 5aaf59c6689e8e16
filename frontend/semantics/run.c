#include "frontend/semantics/run.h"

#include "base/sort.h"
#include "frontend/semantics/describe.h"

bool run_stop(Run *run, OutcomeKind kind, Position at, const char *format, ...)
{
    if (run->outcome.kind == kind || !run_is_within_bounds(run))
        return false;
    Text message = text_new(run->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    run->outcome.kind = kind;
    run->outcome.why = (Fault){at, text_string(&message)};
    return false;
}

bool run_fault(Run *run)
{
    const Fault fault = eval_fault(run->evaluator, run->scratch);
    return run_stop(run, OUTCOME_FAULT, fault.position, "%s", fault.message);
}

bool run_evaluate(Run *run, const Expr *expr, Value *result)
{
    if (!run->oracle)
        return evaluate(run->evaluator, expr, result) || run_fault(run);
    *result = value_bool(run->oracle->decide(run->oracle, expr));
    return true;
}

/* Searches overfill collections at every turn, and to print them would take most of their time. */
static bool leave_bounds(Run *run, Write write, const Type *type)
{
    const char *name = cell_name(run->scratch, run->model, write.cell);
    if (type_is_collection(type) && value_has_items(write.value) &&
        write.value.sequence->count > type->max_length)
        return run_stop(run, OUTCOME_OUT_OF_BOUNDS, write.position,
                        "%s would have %zu items, and its max is %zu", name,
                        write.value.sequence->count, type->max_length);
    return run_stop(run, OUTCOME_OUT_OF_BOUNDS, write.position,
                    "%s would be %s, which is outside %s", name,
                    describe_value(run->scratch, run->model, write.value),
                    type_string(run->scratch, run->model, type));
}

bool run_write(Run *run, Write write, const Type *type)
{
    if (!type_contains(type, write.value))
        return leave_bounds(run, write, type);
    VEC_PUSH(run->scratch, &run->writes, write);
    return true;
}

/* For all values of `every`, from the one at `bound` on. */
static bool assign_every(Run *run, const Assignment *assignment, size_t bound)
{
    if (bound < assignment->every.count) {
        const Local *index = assignment->every.items[bound];
        for (uint64_t i = 0, size = type_size(index->type); i < size; i++) {
            eval_bind(run->evaluator, index, type_value_at(run->model->store, index->type, i));
            if (!assign_every(run, assignment, bound + 1))
                return false;
        }
        return true;
    }
    Write write = {.position = assignment->position};
    if (!evaluate_cell(run->evaluator, assignment->variable, &assignment->indices, &write.cell))
        return run_fault(run);
    return run_evaluate(run, assignment->value, &write.value) &&
           run_write(run, write, run->model->variables.items[assignment->variable].type);
}

bool run_assign(Run *run, const Assignments *assignments)
{
    if (run->oracle)
        run->oracle->assign(run->oracle, assignments);
    for (size_t i = 0; !run->oracle && i < assignments->count && run_is_within_bounds(run); i++)
        assign_every(run, &assignments->items[i], 0);
    return run->outcome.kind == OUTCOME_TAKEN;
}

static int compare_cells(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Write *)a)->cell, ((const Write *)b)->cell);
}

void writes_sort(Arena *scratch, Writes *writes)
{
    VEC_SORT(scratch, writes, compare_cells, NULL);
}

bool run_commit(Run *run)
{
    writes_sort(run->scratch, &run->writes);
    for (size_t i = 0; i < run->writes.count; i++) {
        const Write *write = &run->writes.items[i];
        if (i > 0 && write[-1].cell == write->cell && !value_equal(write[-1].value, write->value))
            return run_stop(run, OUTCOME_FAULT, write->position, "%s is set to both %s and %s",
                            cell_name(run->scratch, run->model, write->cell),
                            describe_value(run->scratch, run->model, write[-1].value),
                            describe_value(run->scratch, run->model, write->value));
        run->outcome.state.cells[write->cell] = write->value;
    }
    run->writes.count = 0;
    return true;
}

bool run_results(Run *run, const Results *returns)
{
    if (returns->count == 0)
        return true;
    Value *results = ARENA_ARRAY(run->arena, Value, returns->count);
    for (size_t i = 0; i < returns->count; i++)
        if (!run_evaluate(run, returns->items[i].value, &results[i]))
            return false;
    run->outcome.returns = returns;
    run->outcome.results = results;
    return true;
}
