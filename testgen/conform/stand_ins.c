#include "testgen/conform/stand_ins.h"

#include "frontend/model/sample.h"
#include "frontend/semantics/choices.h"
#include "testgen/suite/flows.h"

/* Two values that change places wherever the choice can flow. */
typedef struct {
    const Local *choice;
    Flows *flows;
    Value a, b;
} Exchange;

struct StandIns {
    Arena *arena;
    const Model *model;
    Flows *texts, *integers; /* NULL until they are needed */
    VEC(Exchange) exchanges; /* in this order they lead from planned values to real ones */
    State settled;           /* before the last call */
    Values explained;        /* its arguments, and what has got a stand-in since */
};

StandIns *stand_ins_new(Arena *arena, const Model *model)
{
    StandIns *stand_ins = ARENA_NEW(arena, StandIns);
    *stand_ins = (StandIns){arena, model};
    return stand_ins;
}

static const FlowParts all_parts = {true, true};

static Value exchanged(Arena *arena, Store *store, const Exchange *exchange, FlowParts parts,
                       const Type *type, Value value)
{
    if (!parts.keys && !parts.rest)
        return value;
    if (!value_has_items(value)) {
        const Value other = value_equal(value, exchange->a)   ? exchange->b
                            : value_equal(value, exchange->b) ? exchange->a
                                                              : value;
        return type->kind == exchange->choice->type->kind && type_contains(type, other) ? other
                                                                                        : value;
    }
    const size_t count = value.sequence->count;
    Value *items = ARENA_COPY(arena, Value, value.sequence->items, count);
    Value *mapped = ARENA_ARRAY(arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        if (type->kind != TYPE_RECORD && parts.keys)
            items[i] = exchanged(arena, store, exchange, all_parts, type->element, items[i]);
        if (value.kind == VALUE_MAP)
            mapped[i] = exchanged(arena, store, exchange, (FlowParts){parts.rest, parts.rest},
                                  type_of_entry(type, value, i), value.sequence->values[i]);
    }
    if (value.kind == VALUE_MAP)
        return value_map(store, items, mapped, count);
    return (type_is_set(type) ? value_set : value_sequence)(store, items, count);
}

/* Stated samples are kept to. */
static bool is_fed(const Exchange *exchange, const Local *param)
{
    return param_sampling(param) == SAMPLING_BOUNDARY &&
           flows_are_joined(exchange->flows, exchange->choice, param);
}

static Value real_value(const StandIns *stand_ins, Arena *arena, const Local *local, Value value)
{
    for (size_t i = 0; i < stand_ins->exchanges.count; i++) {
        const Exchange *exchange = &stand_ins->exchanges.items[i];
        if (is_fed(exchange, local))
            value =
                exchanged(arena, stand_ins->model->store, exchange, all_parts, local->type, value);
    }
    return value;
}

Call stand_ins_real_call(const StandIns *stand_ins, Arena *arena, const Call *planned)
{
    const Locals *params = call_params(stand_ins->model, planned);
    Value *arguments = ARENA_ARRAY(arena, Value, params->count);
    for (size_t i = 0; i < params->count; i++)
        arguments[i] = real_value(stand_ins, arena, params->items[i], planned->arguments[i]);
    return (Call){planned->operation, arguments, planned->inputs};
}

/* A cell that a choice can flow to. */
typedef struct {
    size_t cell;
    const Type *type;
    FlowParts parts;
} Holder;

typedef VEC(Holder) Holders;

static Holders holders_of(const Model *model, Arena *arena, const Exchange *exchange)
{
    Holders holders = {0};
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const FlowParts parts = flows_into_variable(exchange->flows, exchange->choice, i);
        for (size_t k = 0; (parts.keys || parts.rest) && k < variable->cell_count; k++)
            VEC_PUSH(arena, &holders, (Holder){variable->first_cell + k, variable->type, parts});
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        for (const Index *it = fields->items; it != fields->items + fields->count; it++) {
            const FlowParts parts = flows_into_field(exchange->flows, exchange->choice, *it);
            if (parts.keys || parts.rest)
                VEC_PUSH(arena, &holders,
                         (Holder){cell_of_field(model, slot, *it), model->fields.items[*it].type,
                                  parts});
        }
    }
    return holders;
}

State stand_ins_planned_state(const StandIns *stand_ins, Arena *arena, State real)
{
    const Model *model = stand_ins->model;
    const State state = state_copy(arena, model, real);
    if (stand_ins->exchanges.count == 0)
        return state;
    Arena *scratch = arena_new(arena);
    for (size_t i = stand_ins->exchanges.count; i-- > 0; arena_clear(scratch)) {
        const Exchange *exchange = &stand_ins->exchanges.items[i];
        const Holders holders = holders_of(model, scratch, exchange);
        for (const Holder *it = holders.items; it != holders.items + holders.count; it++)
            state.cells[it->cell] = exchanged(scratch, model->store, exchange, it->parts, it->type,
                                              state.cells[it->cell]);
    }
    arena_destroy(scratch);
    return state;
}

/* Learning. */

static void add_leaves(Arena *arena, FlowParts parts, Value value, Values *leaves)
{
    if (!value_has_items(value)) {
        VEC_PUSH(arena, leaves, value);
        return;
    }
    for (size_t i = 0; i < value.sequence->count; i++) {
        if (parts.keys)
            add_leaves(arena, all_parts, value.sequence->items[i], leaves);
        if (parts.rest && value.kind == VALUE_MAP)
            add_leaves(arena, all_parts, value.sequence->values[i], leaves);
    }
}

void stand_ins_note_call(StandIns *stand_ins, State before, const Call *call)
{
    stand_ins->settled = before;
    stand_ins->explained.count = 0;
    for (size_t i = 0; i < call_params(stand_ins->model, call)->count; i++)
        add_leaves(stand_ins->arena, all_parts, call->arguments[i], &stand_ins->explained);
}

static Values held_in(Arena *arena, const Holders *holders, State state)
{
    Values leaves = {0};
    for (size_t i = 0; state.cells && i < holders->count; i++)
        add_leaves(arena, holders->items[i].parts, state.cells[holders->items[i].cell], &leaves);
    return leaves;
}

/* Null if there is none. */
static Value find_invention(const StandIns *stand_ins, Arena *arena, const Exchange *exchange,
                            State real)
{
    const Holders holders = holders_of(stand_ins->model, arena, exchange);
    const Values held = held_in(arena, &holders, real);
    Values old = held_in(arena, &holders, stand_ins->settled);
    VEC_APPEND(arena, &old, &stand_ins->explained);
    for (size_t i = 0; i < held.count; i++)
        if (held.items[i].kind != VALUE_NULL &&
            type_contains(exchange->choice->type, held.items[i]) &&
            value_find(old.items, old.count, held.items[i]) == NO_INDEX)
            return held.items[i];
    return NULL_VALUE;
}

static bool is_passed_back(const Model *model, const Exchange *exchange)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; operation->by == BY_TEST && k < operation->params.count; k++)
            if (is_fed(exchange, operation->params.items[k]))
                return true;
    }
    return false;
}

static void learn(StandIns *stand_ins, const Local *choice, Value hoped, State real)
{
    const TypeKind kind = choice->type->kind;
    if (choice_is_exhaustive(choice) || hoped.kind == VALUE_NULL ||
        (kind != TYPE_STRING && kind != TYPE_INTEGER))
        return;
    Flows **flows = kind == TYPE_STRING ? &stand_ins->texts : &stand_ins->integers;
    *flows = *flows ? *flows : flows_of(stand_ins->arena, stand_ins->model, kind);
    Exchange exchange = {choice, *flows};
    if (!is_passed_back(stand_ins->model, &exchange))
        return;
    Arena *scratch = arena_new(stand_ins->arena);
    exchange.a = real_value(stand_ins, scratch, choice, hoped);
    exchange.b = find_invention(stand_ins, scratch, &exchange, real);
    arena_destroy(scratch);
    VEC_PUSH(stand_ins->arena, &stand_ins->explained, exchange.b);
    if (exchange.b.kind != VALUE_NULL && !value_equal(exchange.a, exchange.b))
        VEC_PUSH(stand_ins->arena, &stand_ins->exchanges, exchange);
}

void stand_ins_learn(StandIns *stand_ins, const Step *hoped, State real)
{
    const Operation *operation = &stand_ins->model->operations.items[hoped->call.operation];
    for (size_t i = 0; operation->by != BY_TEST && i < operation->params.count; i++)
        learn(stand_ins, operation->params.items[i], hoped->call.arguments[i], real);
    const ChosenValues *chosen = &hoped->outcome.chosen;
    for (size_t i = 0; i < chosen->count; i++)
        learn(stand_ins, chosen->items[i].name, chosen->items[i].value, real);
}
