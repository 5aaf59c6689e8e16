#include "frontend/export/pddl/moves/system.h"

/* Each split lengthens the conditions of the branches after it. */
enum { MOST_SPLITS = 8 };

void move_set(Arena *arena, Move *move, Node *condition, const Fluent *fluent, Node *value)
{
    VEC_PUSH(arena, &move->updates,
             (Update){.condition = condition, .fluent = fluent, .value = value});
}

void move_set_flag(const System *system, Move *move, const Fluent *relation, bool truth)
{
    move_set(system->arena, move, system->logic->truth, relation,
             node_constant(system->logic, value_bool(truth)));
}

Move move_copy(Arena *arena, const Move *move)
{
    Move copy = *move;
    VEC_DETACH(arena, &copy.params);
    VEC_DETACH(arena, &copy.updates);
    return copy;
}

typedef struct {
    Logic *logic;
    const Node *unchanged;
    size_t splits;
    Branches branches;
} Splitter;

static void split(Splitter *splitter, Node *condition, Node *value)
{
    Logic *logic = splitter->logic;
    if (value == splitter->unchanged || condition == logic->falsity)
        return;
    if (!value || value->kind != NODE_IF || splitter->splits == MOST_SPLITS) {
        VEC_PUSH(logic->arena, &splitter->branches, (Branch){condition, value});
        return;
    }
    splitter->splits++;
    Node *test = node_operand(value, IF_CONDITION);
    split(splitter, node_and(logic, condition, test), node_operand(value, IF_THEN));
    split(splitter, node_unless(logic, condition, test), node_operand(value, IF_ELSE));
}

Branches update_branches(Logic *logic, const Update *update)
{
    Splitter splitter = {logic, node_read(logic, update->fluent, update->indices.items)};
    split(&splitter, update->condition, update->value);
    return splitter.branches;
}

void update_replace(Logic *logic, Update *update, Node *from, Node *to)
{
    update->condition = node_replace(logic, update->condition, &from, &to, 1);
    update->value = update->value ? node_replace(logic, update->value, &from, &to, 1) : NULL;
    Nodes indices = {0};
    for (size_t i = 0; i < update->indices.count; i++)
        VEC_PUSH(logic->arena, &indices,
                 node_replace(logic, update->indices.items[i], &from, &to, 1));
    update->indices = indices;
}

/* The branch as an update of its own, without the locals that its condition leaves no choice. */
static Update pinned_branch(Logic *logic, const Update *whole, const Branch *branch)
{
    Update update = *whole;
    update.condition = branch->condition;
    update.value = branch->value;
    update.locals = (Nodes){0};
    for (size_t i = 0; i < whole->locals.count; i++) {
        Node *local = whole->locals.items[i];
        const Nodes conjuncts = node_conjuncts(logic, update.condition);
        Node *candidate = local_only_candidate(&conjuncts, local);
        if (candidate)
            update_replace(logic, &update, local, candidate);
        else
            VEC_PUSH(logic->arena, &update.locals, local);
    }
    return update;
}

static Updates pinned_branches(Logic *logic, Update *whole)
{
    const Branches branches = update_branches(logic, whole);
    Updates parts = {0};
    bool helps = false;
    for (size_t i = 0; i < branches.count; i++) {
        VEC_PUSH(logic->arena, &parts, pinned_branch(logic, whole, &branches.items[i]));
        helps |= VEC_LAST(&parts).locals.count < whole->locals.count;
    }
    return helps ? parts : (Updates){whole, 1, 1};
}

void move_pin_cells(Logic *logic, Move *move)
{
    Updates pinned = {0};
    for (size_t i = 0; i < move->updates.count; i++) {
        const Updates parts = pinned_branches(logic, &move->updates.items[i]);
        VEC_APPEND(logic->arena, &pinned, &parts);
    }
    move->updates = pinned;
}

Node *known_value(Logic *logic, Node *condition, const Node *term)
{
    const Nodes conjuncts = node_conjuncts(logic, condition);
    for (size_t i = 0; i < conjuncts.count; i++) {
        const Node *conjunct = conjuncts.items[i];
        if (conjunct->kind == NODE_EQUAL && node_operand(conjunct, 0) == term &&
            node_is_simple(node_operand(conjunct, 1)))
            return node_operand(conjunct, 1);
    }
    return NULL;
}
