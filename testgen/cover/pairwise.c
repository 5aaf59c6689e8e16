/* All pairs among an operation's arguments and the aspects of its prestate, in the few calls of a
 * covering array. A value that the operation rejects whatever the state is stands alone in its
 * call, lest it mask the others. The prestates of the rows are ones that an exploration has seen,
 * for a row that cannot be reached would take its other pairs with it. */
#include "base/tunables.h"
#include "frontend/semantics/explore.h"
#include "testgen/combine/combine.h"
#include "testgen/cover/aspects.h"
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"

enum { MOST_PRESTATES = 256 };

static bool reads_only(const Expr *expr, const Operation *operation, const Rule *rule,
                       const Local *param)
{
    for (size_t i = 0; i < operation->params.count; i++)
        if (operation->params.items[i] != param && expr_mentions(expr, operation->params.items[i]))
            return false;
    for (size_t i = 0; i < rule->match.objects.count; i++)
        if (expr_mentions(expr, rule->match.objects.items[i]))
            return false;
    return !expr_reads_state(expr);
}

static bool is_ever_accepted(Evaluator *evaluator, const Operation *operation, const Local *param)
{
    for (size_t taken = 0; taken < operation->cases.count; taken++) {
        const Case *body = &operation->cases.items[taken];
        bool is_possible = !body->error;
        for (size_t i = 0; i < body->rule.match.clauses.count && is_possible; i++) {
            const Expr *clause = body->rule.match.clauses.items[i].condition;
            Value truth;
            is_possible =
                !reads_only(clause, operation, &body->rule, param) ||
                (eval_expr(evaluator, clause, (State){0}, &truth) && value_is_true(truth));
        }
        if (is_possible)
            return true;
    }
    return false;
}

static const BitWord *rejected_values(Targets *all, const Operation *operation, const Local *param,
                                      const Values *values)
{
    Evaluator *evaluator = evaluator_new(all->arena, all->model);
    BitWord *rejected = bits_new(all->arena, values->count);
    size_t count = 0;
    for (size_t i = 0; i < values->count; i++) {
        eval_bind(evaluator, param, values->items[i]);
        if (!is_ever_accepted(evaluator, operation, param)) {
            bits_add(rejected, i);
            count++;
        }
    }
    return count > 0 && count < values->count ? rejected : NULL;
}

/* A parameter for each argument and each aspect, whose values are conditions. */
typedef struct {
    Targets *all;
    Index operation;
    CombineModel array;
    Aspects conditions;
    size_t first_aspect;
} Table;

static void add_column(Table *table, Aspect conditions)
{
    VEC_PUSH(table->all->arena, &table->conditions, conditions);
    combine_add_parameter(&table->array, conditions.count);
}

static void add_argument(Table *table, const Operation *operation, const Local *param)
{
    Targets *all = table->all;
    const Values values = telling_arguments(all->arena, param);
    if (values.count < 2)
        return;
    Aspect conditions = {0};
    for (size_t i = 0; i < values.count; i++)
        VEC_PUSH(all->arena, &conditions,
                 condition_equals(all->store, expr_local(all->store, param), values.items[i]));
    add_column(table, conditions);
    VEC_LAST(&table->array.parameters).negative = rejected_values(all, operation, param, &values);
}

static Table table_for(Targets *all, Index index)
{
    const Operation *operation = &all->model->operations.items[index];
    Table table = {all, index, {.arena = all->arena}};
    for (size_t i = 0; i < operation->params.count; i++)
        add_argument(&table, operation, operation->params.items[i]);
    table.first_aspect = table.conditions.count;
    const Aspects aspects = aspects_of_prestate(all, operation);
    for (size_t i = 0; i < aspects.count; i++)
        add_column(&table, aspects.items[i]);
    return table;
}

static Index condition_met(Evaluator *evaluator, const Aspect *aspect, State state)
{
    Index met = 0;
    for (Value truth; met + 1 < aspect->count; met++)
        if (eval_expr(evaluator, aspect->items[met], state, &truth) && value_is_true(truth))
            break;
    return met;
}

/* False if there are reachable prestates besides those that it allows. */
static bool allow_seen_prestates(Table *table, const Explorer *explorer)
{
    Arena *arena = table->all->arena, *scratch = arena_new(arena), *of_state = arena_new(scratch);
    Evaluator *evaluator = evaluator_new(scratch, table->all->model);
    Index *row = combine_open_row(scratch, &table->array);
    Interner rows = {0};
    Formulas seen = {0};
    for (Index id = 0; id < explorer_seen_count(explorer) && seen.count < MOST_PRESTATES; id++) {
        const State state = explorer_state(explorer, of_state, id);
        for (size_t i = table->first_aspect; i < table->conditions.count; i++)
            row[i] = condition_met(evaluator, &table->conditions.items[i], state);
        if (intern_bytes(scratch, &rows, row, table->conditions.count * sizeof *row).is_new)
            VEC_PUSH(arena, &seen, formula_agrees_with(&table->array, row));
        arena_clear(of_state);
    }
    combine_require(&table->array, formula_any(arena, &seen));
    arena_destroy(scratch);
    return explorer_is_complete(explorer) && seen.count < MOST_PRESTATES;
}

/* The row may be partial. */
static void add_row(const Table *table, const Index *row)
{
    Targets *all = table->all;
    const Operation *operation = &all->model->operations.items[table->operation];
    Exprs parts = {0};
    for (size_t i = 0; i < table->conditions.count; i++)
        if (row[i] != NO_INDEX)
            VEC_PUSH(all->arena, &parts, table->conditions.items[i].items[row[i]]);
    const Expr *condition = expr_all(all->store, &parts);
    target_add(all, operation->position, goals_of_any_call(all, table->operation, condition),
               "%s with %s", operation->name, in_words(all, condition));
}

static void add_lone_pair(const Table *table, const Combination *pair)
{
    Index *row = combine_open_row(table->all->arena, &table->array);
    for (size_t i = 0; i < pair->count; i++)
        row[pair->items[i].parameter] = pair->items[i].value;
    add_row(table, row);
}

/* The pairs that no seen prestate has are left to the planner, unless all prestates were seen. */
static void cover_operation(Targets *all, Index index, const Explorer *explorer)
{
    Table table = table_for(all, index);
    if (table.conditions.count < 2)
        return;
    const bool knows_all =
        table.first_aspect == table.conditions.count || allow_seen_prestates(&table, explorer);
    const CombineResult array =
        combine_cover(all->arena, &table.array,
                      (CombineOptions){2, WORK_PAIRWISE_SHRINKING, all->seed}, all->budget);
    for (size_t i = 0; i < array.rows.count; i++)
        add_row(&table, array.rows.items[i]);
    for (size_t i = 0; !knows_all && i < array.coverage.infeasible.listed.count; i++)
        add_lone_pair(&table, &array.coverage.infeasible.listed.items[i]);
}

void cover_pairwise(Targets *all)
{
    reach_graph_complete(all->graph, WORK_PAIRWISE_STATES, all->budget);
    for (Index i = 0; i < all->model->operations.count; i++)
        if (!all->model->operations.items[i].is_internal)
            cover_operation(all, i, reach_graph_explorer(all->graph));
}
