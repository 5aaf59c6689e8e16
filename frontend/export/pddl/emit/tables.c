/* Static tables. A computation with few inputs is one table however many operators it has; one with
 * many is a table for each operator, so that sizes add up instead of multiplying. */
#include "frontend/export/pddl/emit/emitter.h"

enum {
    SMALL_TABLE = 4096,
    WORTH_ANOTHER_NAME = 200, /* rows */
    WIDEST_INPUT_TIMES = 16,
    MANY_WAYS = 8,
    WORK_PER_ROW = 20,
};

static double combinations(Emitter *emitter, const Nodes *inputs)
{
    double count = 1;
    for (size_t i = 0; i < inputs->count; i++)
        count *= (double)emitter_values_of(emitter, inputs->items[i])->count;
    return count;
}

static bool is_computation(const Node *node)
{
    return node->kind == NODE_APPLY || node->kind == NODE_FIT;
}

static bool tests_computation(const Node *node)
{
    const bool is_test = node->kind == NODE_DEFINED ||
                         (node->kind == NODE_EQUAL && node_operand(node, 1)->kind == NODE_CONSTANT);
    return is_test && is_computation(node_operand(node, 0));
}

bool table_suits(Emitter *emitter, Node *node)
{
    if (is_computation(node) || tests_computation(node))
        return true;
    const bool is_literal = node->kind == NODE_NOT ||
                            (node->kind == NODE_EQUAL && node_is_simple(node_operand(node, 1)));
    if (node->reads_state || node_is_simple(node) || is_literal)
        return false;
    double widest = 0;
    for (size_t i = 0; i < node->free.count; i++)
        if ((double)node->free.items[i]->range.count > widest)
            widest = (double)node->free.items[i]->range.count;
    const double rows = combinations(emitter, &node->free);
    return rows <= SMALL_TABLE || (rows <= widest * WIDEST_INPUT_TIMES && rows <= TABLE_MAX_ROWS);
}

Nodes table_inputs(Emitter *emitter, Node *node)
{
    if (!is_computation(node) && !tests_computation(node))
        return node->free;
    Node *computation = is_computation(node) ? node : node_operand(node, 0);
    const Nodes inputs = node_inputs(emitter->logic, computation);
    if (inputs.count <= 2 || combinations(emitter, &inputs) <= SMALL_TABLE)
        return inputs;
    return node_direct_inputs(emitter->logic, computation);
}

bool table_has_many_ways(Emitter *emitter, Node *term)
{
    const Nodes inputs = table_inputs(emitter, term);
    Nodes varying = {0};
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.items[i]->reads_state)
            VEC_PUSH(emitter->arena, &varying, inputs.items[i]);
    return varying.count > 1 && combinations(emitter, &varying) >
                                    MANY_WAYS * (double)emitter_values_of(emitter, term)->count;
}

typedef struct {
    Emitter *emitter;
    Node *node;
    Nodes inputs;
    Value *row;
    IndexVec cells; /* the objects of all rows */
    size_t row_count;
} Tabulation;

static void try_row(Tabulation *table)
{
    Emitter *emitter = table->emitter;
    const Computed result = computer_run(emitter->computer, table->node);
    const bool is_condition = node_is_condition(table->node);
    if (result.kind != COMPUTED_VALUE || (is_condition && !value_is_true(result.value)))
        return;
    table->row[table->inputs.count] = result.value;
    for (size_t i = 0; i < table->inputs.count + !is_condition; i++)
        VEC_PUSH(emitter->arena, &table->cells, emit_object(emitter, table->row[i]));
    table->row_count++;
}

static void try_rows(Tabulation *table, size_t at)
{
    if (at == table->inputs.count) {
        try_row(table);
        return;
    }
    const Values *values = emitter_values_of(table->emitter, table->inputs.items[at]);
    for (size_t i = 0; i < values->count && budget_spend(table->emitter->budget, WORK_PER_ROW);
         i++) {
        table->row[at] = values->items[i];
        computer_set(table->emitter->computer, table->inputs.items[at], values->items[i]);
        try_rows(table, at + 1);
    }
}

/* Tables with the same rows are one predicate; small ones only if they have the same name, too, for
 * `n > 0` would be a misleading name for `m >= 100`. */
static Index add_table(Emitter *emitter, const char *name, const char *comment,
                       const Nodes *columns, Tabulation *table)
{
    Arena *arena = emitter->arena;
    VEC_PUSH(arena, &table->cells, (Index)columns->count);
    VEC_PUSH(arena, &table->cells, (Index)table->row_count);
    if (table->row_count < WORTH_ANOTHER_NAME)
        VEC_PUSH(arena, &table->cells, intern_string(arena, &emitter->table_names, name).index);
    PddlVariables parameters = {0};
    for (size_t i = 0; i < columns->count; i++) {
        emit_variable(arena, &parameters, NULL, emitter_variable_for(emitter, columns->items[i]));
        if (VEC_LAST(&parameters).type != emitter->value_type)
            VEC_LAST(&parameters).type = PDDL_TYPE_OBJECT;
        VEC_PUSH(arena, &table->cells, VEC_LAST(&parameters).type);
    }
    const Interned known = intern_bytes(arena, &emitter->table_contents, table->cells.items,
                                        table->cells.count * sizeof(Index));
    arena_release(table->cells.items, table->cells.capacity, sizeof(Index));
    if (!known.is_new)
        return emitter->table_predicates.items[known.index];

    const Index predicate = emit_predicate(emitter, name, comment, &parameters);
    emitter->task->predicates.items[predicate].orders_slots =
        true; /* slots occur in no other way */
    const Index *cells = emitter->table_contents.keys.items[known.index].bytes;
    for (size_t row = 0; row < table->row_count; row++)
        VEC_PUSH(arena, &emitter->task->init, (PddlFact){predicate, &cells[row * columns->count]});
    VEC_PUSH(arena, &emitter->table_predicates, predicate);
    return predicate;
}

static Index make_table(Emitter *emitter, Node *node)
{
    const bool is_condition = node_is_condition(node);
    Tabulation table = {emitter, node, table_inputs(emitter, node)};
    table.row = ARENA_ARRAY(emitter->arena, Value, table.inputs.count + 1);
    const double rows = combinations(emitter, &table.inputs);
    if (rows <= TABLE_MAX_ROWS)
        try_rows(&table, 0);
    else if (!emitter->too_large)
        emitter->too_large = node;
    computer_unset(emitter->computer, &table.inputs);
    if (is_condition && (double)table.row_count == rows)
        return NO_INDEX;
    Nodes columns = {0};
    VEC_APPEND(emitter->arena, &columns, &table.inputs);
    if (!is_condition)
        VEC_PUSH(emitter->arena, &columns, node);
    return add_table(emitter, label_name(emitter, node), label_comment(emitter, node), &columns,
                     &table);
}

Index emit_table(Emitter *emitter, Node *node)
{
    return emitter_make_once(emitter, &emitter->tables, node, make_table);
}

Index emit_range(Emitter *emitter, Node *term)
{
    const Values *values = emitter_values_of(emitter, term);
    Tabulation table = {.row_count = values->count};
    for (size_t i = 0; i < values->count; i++)
        VEC_PUSH(emitter->arena, &table.cells, emit_object(emitter, values->items[i]));
    const char *subject = term->type && term->type->name ? term->type->name
                          : term->name                   ? term->name
                                                         : "result";
    return add_table(emitter, string_format(emitter->arena, "is %s", subject), NULL,
                     &(Nodes){&term, 1, 1}, &table);
}
