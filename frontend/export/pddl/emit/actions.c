/* Moves as actions, and conditions as goals. Giving a fluent a value is two effects: the old atom
 * is deleted and the new one added, which wins if they are the same. */
#include "frontend/export/pddl/emit/emitter.h"

/* Fast Downward multiplies out the conditions of all effects that add an atom, to learn when
 * deleting it has an effect. Beyond this many, each condition is therefore a single literal. */
enum { MOST_OPEN_CONDITIONS = 3 };

typedef struct {
    PddlSchema schema;
    Emitter *emitter;
    const Move *move;
    PddlAction *action;
    Interner conditions; /* of the effects without variables, which can be shared */
    IndexVec shared_effects;
    bool is_crowded; /* the fluent that is being written has many effects */
} ActionWriter;

static PddlEffect *effect_for(ActionWriter *writer, const Conjunction *conjunction,
                              const Node *condition)
{
    Arena *arena = writer->emitter->arena;
    PddlAction *action = writer->action;
    if (conjunction->bound.count == 0) {
        const Interned known =
            intern_bytes(arena, &writer->conditions, &condition->id, sizeof condition->id);
        if (!known.is_new)
            return &action->effects.items[writer->shared_effects.items[known.index]];
        VEC_PUSH(arena, &writer->shared_effects, (Index)action->effects.count);
    }
    VEC_PUSH(arena, &action->effects,
             (PddlEffect){conjunction->bound, conjunction->parts.count > 0
                                                  ? conjunction_formula(arena, conjunction)
                                                  : NULL});
    return &VEC_LAST(&action->effects);
}

/* An effect on one atom of the fluent. Of one that has values, NULL stands for whichever it has. */
static void add_literal(ActionWriter *writer, const Update *update, Node *condition, Node *value,
                        bool deletes)
{
    PddlSchema *schema = &writer->schema;
    Emitter *emitter = writer->emitter;
    if (condition == emitter->logic->falsity)
        return;
    const size_t outer_bindings = schema->bindings.count;
    Conjunction conjunction = {0};
    for (size_t i = 0; i < update->locals.count; i++)
        emit_local(schema, &conjunction, update->locals.items[i], true);
    if (writer->is_crowded)
        emit_as_one_literal(schema, &conjunction, condition);
    else
        emit_condition(schema, &conjunction, condition);
    PddlAtom atom = emit_fluent_atom(schema, &conjunction, update->fluent, &update->indices);
    if (value) {
        const PddlTerm term = emit_term_by_value(schema, &conjunction, value);
        VEC_PUSH(emitter->arena, &atom.terms, term);
    } else if (!update->fluent->is_relation) {
        const Index type = VEC_LAST(&emitter->task->predicates.items[atom.symbol].parameters).type;
        VEC_PUSH(emitter->arena, &atom.terms,
                 conjunction_bind(schema, &conjunction, (PddlVariable){"old", type}));
        conjunction_add_atom(emitter->arena, &conjunction, atom);
    }
    schema->bindings.count = outer_bindings;
    PddlEffect *effect = effect_for(writer, &conjunction, condition);
    VEC_PUSH(emitter->arena, &effect->literals, (PddlLiteral){atom, deletes});
}

static void add_relation_branch(ActionWriter *writer, const Update *update, const Branch *branch)
{
    Logic *logic = writer->emitter->logic;
    Node *holds = node_is_true(logic, branch->value);
    add_literal(writer, update, node_and(logic, branch->condition, holds), NULL, false);
    if (!update->is_first)
        add_literal(writer, update, node_unless(logic, branch->condition, holds), NULL, true);
}

static void add_value_branch(ActionWriter *writer, const Update *update, const Branch *branch)
{
    Logic *logic = writer->emitter->logic;
    const Node *cell = node_read(logic, update->fluent, update->indices.items);
    Node *old = known_value(logic, branch->condition, cell);
    old = old ? old : known_value(logic, writer->move->guard, cell);
    if (old && old == branch->value)
        return;
    if (!update->is_first)
        add_literal(writer, update, branch->condition, old, true);
    if (branch->value)
        add_literal(writer, update, branch->condition, branch->value, false);
}

static void add_effects(ActionWriter *writer)
{
    Arena *arena = writer->emitter->arena;
    const Updates *updates = &writer->move->updates;
    Branches *branches = ARENA_ARRAY(arena, Branches, updates->count);
    for (size_t i = 0; i < updates->count; i++)
        branches[i] = update_branches(writer->emitter->logic, &updates->items[i]);
    for (size_t i = 0; i < updates->count; i++) {
        const Update *update = &updates->items[i];
        size_t on_fluent = 0;
        for (size_t k = 0; k < updates->count && on_fluent <= MOST_OPEN_CONDITIONS; k++)
            on_fluent += updates->items[k].fluent == update->fluent ? branches[k].count : 0;
        writer->is_crowded = on_fluent > MOST_OPEN_CONDITIONS;
        for (size_t k = 0; k < branches[i].count; k++) {
            if (update->fluent->is_relation)
                add_relation_branch(writer, update, &branches[i].items[k]);
            else
                add_value_branch(writer, update, &branches[i].items[k]);
        }
    }
}

void emit_action(Emitter *emitter, const Move *move)
{
    PddlAction action = {emit_name(emitter->arena, &emitter->action_names, move->name),
                         move->comment, .parameter_count = move->params.count, .cost = move->cost};
    ActionWriter writer = {{emitter, &action.variables}, emitter, move, &action};
    Conjunction precondition = {0};
    for (size_t i = 0; i < move->params.count; i++) {
        Node *param = move->params.items[i];
        emit_local(&writer.schema, &precondition, param,
                   i < move->argument_count || node_ranges_over_objects(param));
    }
    emit_condition(&writer.schema, &precondition, move->guard);
    action.precondition = conjunction_formula(emitter->arena, &precondition);

    add_effects(&writer);
    emitter->task->minimizes_cost |= move->cost != 1;
    VEC_PUSH(emitter->arena, &emitter->task->actions, action);
}

PddlGoal emit_goal(Emitter *emitter, Node *condition)
{
    PddlGoal goal = {0};
    Conjunction conjunction = {0};
    emit_condition(&(PddlSchema){emitter, &goal.variables, .is_goal = true}, &conjunction,
                   condition);
    goal.formula = conjunction_formula(emitter->arena, &conjunction);
    return goal;
}
