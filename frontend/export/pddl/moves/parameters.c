/* A value that a move computes from can be a parameter, `(balance ?b)` in the precondition, or be
 * quantified in each effect. As a parameter it makes the arithmetic static and lets the planner
 * look the move up by that value, but parameters multiply. So the one with the most values and uses
 * is one, and others while their combinations are few. Even that one is not if its values, times
 * those of the rest, are too many: a transfer between two wide balances stays linear in each. */
#include "frontend/export/pddl/moves/parameters.h"

enum { MOST_READ_PARAMETERS = 16, MOST_COMBINATIONS = 64, MOST_REPEATED_CASES = 100000 };

static void replace_everywhere(Logic *logic, Move *move, Node *from, Node *to)
{
    move->guard = node_replace(logic, move->guard, &from, &to, 1);
    for (size_t i = 0; i < move->updates.count; i++)
        update_replace(logic, &move->updates.items[i], from, to);
}

static void make_parameter(Logic *logic, Move *move, Node *term, const char *name,
                           const Domain *domain)
{
    Node *param = node_from(node_local(logic, name, term->type, domain->values), term->origin);
    VEC_PUSH(logic->arena, &move->params, param);
    replace_everywhere(logic, move, term, param);
    move->guard = node_and(logic, move->guard, node_equal(logic, term, param));
}

static bool depends_only_on(const Node *node, const Nodes *params)
{
    for (size_t i = 0; i < node->free.count; i++)
        if (!nodes_contain(params, node->free.items[i]))
            return false;
    return true;
}

typedef struct {
    Node *node;
    size_t uses;
} Read;

typedef VEC(Read) Reads;

typedef struct {
    Logic *logic;
    Reads reads;
} ReadFinder;

static bool can_be_parameter(const Move *move, const Node *node)
{
    return node->kind == NODE_READ && node->is_total && depends_only_on(node, &move->params) &&
           nodes_are_simple(&node->operands);
}

static void note_use(ReadFinder *finder, Node *node)
{
    if (node->kind != NODE_READ)
        return;
    size_t at = 0;
    while (at < finder->reads.count && finder->reads.items[at].node != node)
        at++;
    if (at == finder->reads.count)
        VEC_PUSH(finder->logic->arena, &finder->reads, (Read){node});
    finder->reads.items[at].uses++;
}

/* A read that is only compared with a constant or a local is an atom as it stands. */
static void find_reads(ReadFinder *finder, Node *node)
{
    if (!node->reads_state || node->mark == finder->logic->mark)
        return;
    node->mark = finder->logic->mark;
    const bool is_atom = node->kind == NODE_EQUAL && node_is_simple(node_operand(node, 1));
    for (size_t i = 0; i < node->operands.count; i++) {
        if (!is_atom && node->kind != NODE_IF)
            note_use(finder, node_operand(node, i));
        find_reads(finder, node_operand(node, i));
    }
}

static Reads reads_computed_from(Logic *logic, const Move *move)
{
    ReadFinder finder = {logic};
    logic_new_mark(logic);
    find_reads(&finder, move->guard);
    for (size_t i = 0; i < move->updates.count; i++) {
        const Update *update = &move->updates.items[i];
        find_reads(&finder, update->condition);
        if (update->value) {
            note_use(&finder, update->value);
            find_reads(&finder, update->value);
        }
    }
    return finder.reads;
}

static size_t weight_of(Domains *domains, const Read *read)
{
    return domains_of(domains, read->node)->values.count * read->uses;
}

static Node *take_weightiest(Domains *domains, Reads *reads)
{
    size_t best = 0;
    for (size_t i = 1; i < reads->count; i++)
        if (weight_of(domains, &reads->items[i]) > weight_of(domains, &reads->items[best]))
            best = i;
    Node *read = reads->items[best].node;
    reads->items[best] = reads->items[--reads->count];
    return read;
}

static size_t count_values(Domains *domains, const Reads *reads)
{
    size_t count = 0;
    for (size_t i = 0; i < reads->count; i++)
        count += domains_of(domains, reads->items[i].node)->values.count;
    return count;
}

/* Each value of a parameter gets its own copy of the cases for the other reads' values. */
static bool is_affordable(size_t values, size_t combinations, size_t other_values)
{
    const bool are_few = combinations == 1 || combinations * values <= MOST_COMBINATIONS;
    return are_few && combinations * values * other_values <= MOST_REPEATED_CASES;
}

static void add_reads(Logic *logic, Domains *domains, Move *move)
{
    Reads reads = reads_computed_from(logic, move);
    const size_t all_values = count_values(domains, &reads);
    const size_t most_params = move->params.count + MOST_READ_PARAMETERS;
    for (size_t combinations = 1; reads.count > 0;) {
        Node *read = take_weightiest(domains, &reads);
        if (!can_be_parameter(move, read))
            continue;
        const Domain *domain = domains_of(domains, read);
        const size_t values = domain->values.count;
        Node *known = known_value(logic, move->guard, read);
        if (known) {
            replace_everywhere(logic, move, read, known);
            move->guard = node_and(logic, node_equal(logic, read, known), move->guard);
        } else if (move->params.count < most_params &&
                   is_affordable(values, combinations, all_values - values)) {
            combinations *= values;
            make_parameter(logic, move, read, read->name, domain);
        }
    }
}

/* A new value that follows from the parameters is one too, at no cost in combinations. */
static void add_results(Logic *logic, Domains *domains, Move *move)
{
    for (size_t i = 0; i < move->updates.count; i++) {
        const Update *update = &move->updates.items[i];
        Node *value = update->value;
        if (!value || value->kind != NODE_FIT || value->reads_state)
            continue;
        const Nodes conjuncts = node_conjuncts(logic, move->guard);
        if (nodes_contain(&conjuncts, node_defined(logic, value)) &&
            !domains_of(domains, value)->too_large)
            make_parameter(logic, move, value,
                           string_format(logic->arena, "new %s", update->fluent->name),
                           domains_of(domains, value));
    }
}

static bool is_used_by_updates(const Move *move, const Node *param)
{
    for (size_t i = 0; i < move->updates.count; i++) {
        const Update *update = &move->updates.items[i];
        for (size_t k = 0; k < update->indices.count; k++)
            if (nodes_contain(&update->indices.items[k]->free, param))
                return true;
        if (nodes_contain(&update->condition->free, param) ||
            (update->value && nodes_contain(&update->value->free, param)))
            return true;
    }
    return false;
}

static void drop_witnesses(Logic *logic, Move *move)
{
    Nodes kept = {0};
    Nodes witnesses = {0};
    for (size_t i = 0; i < move->params.count; i++) {
        Node *param = move->params.items[i];
        Nodes *destination =
            i < move->argument_count || is_used_by_updates(move, param) ? &kept : &witnesses;
        VEC_PUSH(logic->arena, destination, param);
    }
    move->params = kept;
    move->guard = node_exists(logic, &witnesses, move->guard);
}

Move move_with_best_parameters(Logic *logic, Domains *domains, const Move *move)
{
    Move better = move_copy(logic->arena, move);
    move_pin_cells(logic, &better);
    drop_witnesses(logic, &better);
    add_reads(logic, domains, &better);
    add_results(logic, domains, &better);
    return better;
}
