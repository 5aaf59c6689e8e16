#include "testgen/walk/outline.h"

#include "base/hash.h"

#include <string.h>

enum {
    EXACT_SIZES = 5,
    CELLS_TOLD_APART = 8, /* of an indexed variable; beyond that it is only a collection */
    SEVERAL = 3,
};

typedef enum { CELL_OTHER, CELL_VARIABLE, CELL_INDEXED, CELL_PRESENCE, CELL_FIELD } CellKind;

typedef struct {
    CellKind kind;
    uint64_t label; /* the same for all indices of a variable, and for all objects of a class */
    const Type *type;
} CellRole;

struct Outliner {
    const Model *model;
    State initial;
    CellRole *roles; /* by cell */
};

uint64_t hash_of_name(const char *name)
{
    return name ? hash_bytes(name, strlen(name)) : 0;
}

static bool is_collection(Value value)
{
    return value.kind == VALUE_SEQUENCE || value.kind == VALUE_MAP;
}

uint64_t hash_of_value(Value value)
{
    if (value.kind == VALUE_SYMBOL)
        return hash_of_name(value.symbol->text);
    if (value.kind == VALUE_OBJECT || value.kind == VALUE_STALE)
        return value.kind;
    if (!is_collection(value))
        return hash_mix(value.kind, (uint64_t)value.integer);
    uint64_t hash = value.kind;
    for (size_t i = 0; i < value.sequence->count; i++) {
        hash = hash_mix(hash, hash_of_value(value.sequence->items[i]));
        hash += value.sequence->values ? hash_of_value(value.sequence->values[i]) : 0;
    }
    return hash;
}

uint64_t size_class(size_t size)
{
    size_t power = 1;
    while (power < SIZE_MAX / 2 && 2 * power <= size + 1)
        power *= 2;
    return size <= EXACT_SIZES || size <= power + 1 ? size : power + 2;
}

static void assign_slot_roles(Outliner *outliner, Index slot)
{
    const Model *model = outliner->model;
    const Class *class = slot_class(model, slot);
    CellRole *roles = &outliner->roles[cell_of_slot(model, slot)];
    roles[0] = (CellRole){CELL_PRESENCE, hash_of_name(class->name)};
    for (size_t i = 0; i < class->fields.count; i++) {
        const Field *field = &model->fields.items[class->fields.items[i]];
        roles[1 + i] = (CellRole){CELL_FIELD, hash_mix(roles[0].label, hash_of_name(field->name)),
                                  field->type};
    }
}

Outliner *outliner_new(Arena *arena, const Model *model, State initial)
{
    Outliner *outliner = ARENA_NEW(arena, Outliner);
    *outliner = (Outliner){model, initial, ARENA_ARRAY(arena, CellRole, model->cell_count)};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const CellRole role = {variable->params.count > 0 ? CELL_INDEXED : CELL_VARIABLE,
                               hash_of_name(variable->name), variable->type};
        for (size_t k = 0; k < variable->cell_count; k++)
            outliner->roles[variable->first_cell + k] = role;
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        assign_slot_roles(outliner, slot);
    return outliner;
}

static StatePart part_of_items(uint64_t label, const Value *items, size_t count,
                               const Type *item_type)
{
    return (StatePart){label, size_class(count), items, count, item_type};
}

static StatePart part_of_value(uint64_t label, Value value, const Type *type)
{
    return is_collection(value)
               ? part_of_items(label, value.sequence->items, value.sequence->count, type->element)
               : (StatePart){label, hash_of_value(value)};
}

/* As the collection of the cells that have changed: their values, or for flags their indices. */
static void outline_indexed(const Outliner *outliner, Arena *arena, State state,
                            const Variable *variable, StateParts *parts)
{
    const uint64_t label = outliner->roles[variable->first_cell].label;
    const bool is_flags = variable->type->kind == TYPE_BOOL && variable->params.count == 1;
    Values items = {0};
    for (size_t i = 0; i < variable->cell_count; i++) {
        Value value = state.cells[variable->first_cell + i];
        if (value_equal(value, outliner->initial.cells[variable->first_cell + i]))
            continue;
        if (variable->cell_count <= CELLS_TOLD_APART)
            VEC_PUSH(arena, parts, part_of_value(hash_mix(label, i), value, variable->type));
        if (is_flags)
            cell_arguments(outliner->model->store, &variable->params, i, &value);
        VEC_PUSH(arena, &items, value);
    }
    if (items.count > 0)
        VEC_PUSH(arena, parts,
                 part_of_items(label, items.items, items.count,
                               is_flags ? variable->params.items[0]->type : variable->type));
}

static void outline_class(const Model *model, Arena *arena, State state, const Class *class,
                          StateParts *parts)
{
    Values live = {0};
    for (Index slot = class->first_slot; slot < class->first_slot + class->slot_count; slot++)
        if (slot_is_live(model, state, slot))
            VEC_PUSH(arena, &live, value_object(slot));
    if (live.count > 0)
        VEC_PUSH(arena, parts,
                 part_of_items(hash_of_name(class->name), live.items, live.count, NULL));
}

static StatePart part_of_machine(const Model *model, State state)
{
    const Sequence *active = state.cells[cell_of_configuration(model)].sequence;
    StatePart part = {0};
    for (size_t i = 0; i < active->count; i++)
        part.summary += hash_of_name(model->states.items[active->items[i].integer].name);
    return part;
}

StateParts outline_state(const Outliner *outliner, Arena *arena, State state)
{
    const Model *model = outliner->model;
    StateParts parts = {0};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const size_t cell = variable->first_cell;
        if (variable->params.count > 0)
            outline_indexed(outliner, arena, state, variable, &parts);
        else if (!value_equal(state.cells[cell], outliner->initial.cells[cell]))
            VEC_PUSH(arena, &parts,
                     part_of_value(outliner->roles[cell].label, state.cells[cell], variable->type));
    }
    for (size_t i = 0; i < model->classes.count; i++)
        outline_class(model, arena, state, &model->classes.items[i], &parts);
    if (model->states.count > 0)
        VEC_PUSH(arena, &parts, part_of_machine(model, state));
    return parts;
}

void outline_object(const Outliner *outliner, Arena *arena, State state, Value object,
                    uint64_t role, StateParts *parts)
{
    const Index slot = (Index)object.integer;
    const size_t first = cell_of_slot(outliner->model, slot) + 1;
    const size_t end = first + slot_class(outliner->model, slot)->fields.count;
    for (size_t cell = first; cell < end; cell++)
        VEC_PUSH(arena, parts,
                 part_of_value(hash_mix(role, outliner->roles[cell].label), state.cells[cell],
                               outliner->roles[cell].type));
}

static uint64_t none_one_or_more(size_t count)
{
    return MIN(count, SEVERAL);
}

/* With the items of the collections that a map or a record holds. */
static int64_t items_within(const Sequence *sequence)
{
    int64_t count = (int64_t)sequence->count;
    for (size_t i = 0; sequence->values && i < sequence->count; i++)
        count +=
            is_collection(sequence->values[i]) ? items_within(sequence->values[i].sequence) : 0;
    return count;
}

/* As one splice: some items are kept at each end, and those between are replaced. */
static uint64_t outline_splice(const Sequence *old, const Sequence *new, StateChange *change)
{
    const size_t shorter = MIN(old->count, new->count);
    size_t front = 0;
    size_t back = 0;
    while (front < shorter && value_equal(old->items[front], new->items[front]))
        front++;
    while (front + back < shorter &&
           value_equal(old->items[old->count - 1 - back], new->items[new->count - 1 - back]))
        back++;
    const int64_t growth = items_within(new) - items_within(old);
    change->growth += growth;
    change->shift -= front == 0 && back > 0 ? growth : 0;
    if (old->count >= change->size) {
        change->size = old->count;
        change->size_after = new->count;
    }
    const uint64_t where = hash_mix(hash_mix(front > 0, back > 0), front > back);
    return hash_mix(hash_mix(where, none_one_or_more(old->count - front - back)),
                    none_one_or_more(new->count - front - back));
}

static uint64_t distance(Value a, Value b)
{
    const uint64_t difference = (uint64_t)a.integer - (uint64_t)b.integer;
    return a.integer > b.integer ? difference : -difference;
}

static int64_t growth_of_cell(CellKind kind, Value initial, Value old, Value new)
{
    if (kind == CELL_PRESENCE)
        return new.integer - old.integer;
    if (kind == CELL_INDEXED)
        return value_equal(old, initial) - value_equal(new, initial);
    if (kind != CELL_VARIABLE || initial.kind != VALUE_INTEGER || old.kind != new.kind)
        return 0;
    return distance(new, initial) > distance(old, initial) ? 1 : -1;
}

size_t outline_largest(const Outliner *outliner, State state)
{
    size_t largest = 0;
    for (size_t cell = 0; cell < outliner->model->cell_count; cell++)
        if (outliner->roles[cell].kind != CELL_OTHER && is_collection(state.cells[cell]) &&
            state.cells[cell].sequence->count > largest)
            largest = state.cells[cell].sequence->count;
    return largest;
}

/* Whether the cell's new value is that of another cell, which keeps it. In a cell that was there
 * before, a short one may be so by chance. */
static bool is_copy(const Model *model, State before, State after, size_t cell)
{
    const Value new = after.cells[cell];
    if (!is_collection(new) ||
        (is_collection(before.cells[cell]) && new.sequence->count <= SEVERAL))
        return false;
    const Index original = value_find(before.cells, model->cell_count, new);
    return original != NO_INDEX && value_equal(after.cells[original], new);
}

/* Gives the shape of the cell's change, and adds the rest to `change`. */
static uint64_t outline_cell(const Outliner *outliner, State before, State after, size_t cell,
                             StateChange *change)
{
    const CellKind kind = outliner->roles[cell].kind;
    const Value old = before.cells[cell];
    const Value new = after.cells[cell];
    if (is_copy(outliner->model, before, after, cell)) {
        change->is_copy = true;
        change->size_after = new.sequence->count;
        return 0;
    }
    if (is_collection(old))
        return outline_splice(old.sequence, is_collection(new) ? new.sequence : &(Sequence){0},
                              change);
    const int64_t growth = growth_of_cell(kind, outliner->initial.cells[cell], old, new);
    change->growth += growth;
    change->deletes |= kind == CELL_PRESENCE && growth < 0;
    return (uint64_t)growth;
}

StateChange outline_change(const Outliner *outliner, State before, State after)
{
    StateChange change = {.is_idle = true};
    for (size_t cell = 0; before.cells != after.cells && cell < outliner->model->cell_count;
         cell++) {
        const CellRole *role = &outliner->roles[cell];
        if (value_equal(before.cells[cell], after.cells[cell]))
            continue;
        change.is_idle = false;
        if (role->kind != CELL_OTHER)
            change.shape +=
                hash_mix(role->label, outline_cell(outliner, before, after, cell, &change));
    }
    return change;
}

uint64_t outline_kind(const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    const Outcome *outcome = &step->outcome;
    uint64_t kind = hash_mix(hash_of_name(operation->name), outcome->kind);
    if (outcome->kind == OUTCOME_TAKEN)
        kind = hash_mix(kind, hash_of_name(operation->cases.items[outcome->taken].name));
    for (size_t i = 0; i < outcome->fired.count; i++)
        kind = hash_mix(kind, hash_of_name(model->transitions.items[outcome->fired.items[i]].name));
    return kind;
}
