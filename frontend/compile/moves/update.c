#include "frontend/compile/moves/system.h"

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
    copy.params = (Nodes){0};
    copy.updates = (Updates){0};
    VEC_APPEND(arena, &copy.params, &move->params);
    VEC_APPEND(arena, &copy.updates, &move->updates);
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
