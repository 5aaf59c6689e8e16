#include "frontend/model/layout.h"

#include <ctype.h>
#include <string.h>

/* What one call may do to the objects of one class. */
typedef struct {
    size_t created; /* by the rule itself */
    bool created_by_each;
    bool deleted;
} Turnover;

static void note_turnover(const Model *model, const Rule *rule, bool is_each, Turnover *turnover)
{
    for (size_t i = 0; i < rule->created.count; i++) {
        Turnover *of_class = &turnover[rule->created.items[i]->type->class];
        of_class->created += !is_each;
        of_class->created_by_each |= is_each;
    }
    for (size_t i = 0; i < rule->deleted.count; i++)
        for (Index class = 0; class < model->classes.count; ++class)
            turnover[class].deleted |=
                class_is_a(model, class, rule->deleted.items[i]->type->class);
    for (size_t i = 0; i < rule->each.count; i++)
        note_turnover(model, &rule->each.items[i], true, turnover);
}

static const Turnover *turnover_of(Arena *arena, const Model *model, const Rule *rule)
{
    Turnover *turnover = ARENA_ARRAY(arena, Turnover, model->classes.count);
    note_turnover(model, rule, false, turnover);
    return turnover;
}

static size_t tightest_max(const Model *model, const Class *class)
{
    size_t max = MODEL_MAX_CELLS;
    for (size_t i = 0; i < class->ancestors.count; i++)
        if (model->classes.items[class->ancestors.items[i]].max < max)
            max = model->classes.items[class->ancestors.items[i]].max;
    return max;
}

static void size_pools_for(Arena *scratch, Model *model, const Rule *rule)
{
    const Turnover *turnover = turnover_of(scratch, model, rule);
    for (size_t c = 0; c < model->classes.count; c++) {
        Class *class = &model->classes.items[c];
        class->is_deleted |= turnover[c].deleted;
        if (turnover[c].created == 0 && !turnover[c].created_by_each)
            continue;
        class->is_created = true;
        const size_t max = tightest_max(model, class);
        const size_t most_created = turnover[c].created_by_each ? max : turnover[c].created;
        const size_t needed = max + (turnover[c].deleted ? most_created : 0);
        if (needed > class->slot_count)
            class->slot_count = (Index)needed;
    }
}

static void size_pools(Model *model)
{
    Arena *scratch = arena_new(model->store->arena);
    const Turnover *initial = turnover_of(scratch, model, &model->objects);
    for (size_t c = 0; c < model->classes.count; c++)
        model->classes.items[c].slot_count = (Index)initial[c].created;
    for (size_t o = 0; o < model->operations.count; o++) {
        const Operation *operation = &model->operations.items[o];
        arena_clear(scratch);
        for (size_t i = 0; i < operation->cases.count; i++)
            size_pools_for(scratch, model, &operation->cases.items[i].rule);
        for (size_t i = 0; i < operation->params.count; i++)
            if (operation->params.items[i]->type->kind == TYPE_STALE)
                model->classes.items[operation->params.items[i]->type->class].has_stale = true;
    }
    arena_destroy(scratch);
}

static bool has_room(const Model *model, const char *name, Position position, Diagnostics *diag)
{
    if (model->cell_count <= MODEL_MAX_CELLS)
        return true;
    diag_error(diag, position, "with '%s', a state has more than the limit of %d values", name,
               MODEL_MAX_CELLS);
    diag_hint(diag, "narrow the types of its indices, or lower its 'max'");
    return false;
}

static bool lay_out_variable(Model *model, Variable *variable, Diagnostics *diag)
{
    variable->first_cell = model->cell_count;
    variable->cell_count = 1;
    for (size_t i = 0; i < variable->params.count && variable->cell_count <= MODEL_MAX_CELLS; i++) {
        const uint64_t size = type_size(variable->params.items[i]->type);
        variable->cell_count *= size > MODEL_MAX_CELLS ? MODEL_MAX_CELLS + 1 : size;
    }
    model->cell_count += variable->cell_count;
    return has_room(model, variable->name, variable->position, diag);
}

static bool lay_out_slots(Model *model, Index index, Diagnostics *diag)
{
    Arena *arena = model->store->arena;
    Class *class = &model->classes.items[index];
    class->first_slot = (Index)model->slot_classes.count;
    for (Index i = 0; i < class->slot_count && model->cell_count <= MODEL_MAX_CELLS; i++) {
        VEC_PUSH(arena, &model->slot_classes, index);
        VEC_PUSH(arena, &model->slot_cells, (Index)model->cell_count);
        model->cell_count += 1 + class->fields.count;
    }
    return has_room(model, class->name, class->position, diag);
}

static void lay_out_machine(Model *model)
{
    model->machine_cell = model->cell_count;
    if (model->states.count > 0)
        model->cell_count = cell_of_deferred(model) + 1;
    for (size_t i = 0; i < model->states.count; i++)
        if (state_is_history(&model->states.items[i]))
            model->states.items[i].history_cell = model->cell_count++;
}

bool model_lay_out(Model *model, Diagnostics *diag)
{
    size_pools(model);
    for (size_t i = 0; i < model->variables.count; i++)
        if (!lay_out_variable(model, &model->variables.items[i], diag))
            return false;
    for (Index i = 0; i < model->classes.count; i++)
        if (!lay_out_slots(model, i, diag))
            return false;
    lay_out_machine(model);
    model->stale_cell = model->cell_count;
    model->cell_count += model->classes.count;
    for (size_t i = 0; i < model->own_steps.count; i++, model->cell_count += 2)
        model->operations.items[model->own_steps.items[i]].timer_cell = model->cell_count;
    return true;
}

const Model *model_laid_out_again(Arena *arena, Model *copy)
{
    VEC_DETACH(arena, &copy->variables);
    VEC_DETACH(arena, &copy->states);
    VEC_DETACH(arena, &copy->operations);
    copy->slot_classes = copy->slot_cells = (IndexVec){0};
    copy->cell_count = 0;
    Diagnostics unneeded = diag_new(arena); /* the larger one had room */
    model_lay_out(copy, &unneeded);
    return copy;
}

CreationRate class_creation_rate(const Model *model, Index class)
{
    Arena *scratch = arena_new(model->store->arena);
    CreationRate rate = {1, INT32_MAX};
    for (size_t o = 0; o < model->operations.count; o++) {
        const Operation *operation = &model->operations.items[o];
        for (size_t i = 0; i < operation->cases.count; i++, arena_clear(scratch)) {
            const Case *body = &operation->cases.items[i];
            const Turnover *turnover = turnover_of(scratch, model, &body->rule);
            size_t created = 0;
            for (Index c = 0; c < model->classes.count; c++)
                if (class_is_a(model, c, class))
                    created += turnover[c].created_by_each ? MODEL_MAX_CELLS : turnover[c].created;
            rate.most_objects = MAX(rate.most_objects, created);
            if (created > 0 && body->cost < rate.least_cost)
                rate.least_cost = body->cost;
        }
    }
    arena_destroy(scratch);
    return rate;
}

bool states_are_identical(const Model *model, State a, State b)
{
    for (size_t i = 0; i < model->cell_count; i++)
        if (!value_equal(a.cells[i], b.cells[i]))
            return false;
    return true;
}

size_t cell_ordinal(const Locals *params, const Value *arguments)
{
    size_t ordinal = 0;
    for (size_t i = 0; i < params->count; i++) {
        const Type *type = params->items[i]->type;
        ordinal = ordinal * type_size(type) + type_ordinal(type, arguments[i]);
    }
    return ordinal;
}

void cell_arguments(Store *store, const Locals *params, size_t ordinal, Value *arguments)
{
    for (size_t i = params->count; i-- > 0;) {
        const Type *type = params->items[i]->type;
        arguments[i] = type_value_at(store, type, ordinal % type_size(type));
        ordinal /= type_size(type);
    }
}

size_t cell_of_history(const Model *model, Index history_state)
{
    return model->states.items[history_state].history_cell;
}

Index initial_object_slot(const Model *model, Index object)
{
    const Local *const *created = model->objects.created.items;
    const Index class = created[object]->type->class;
    Index slot = model->classes.items[class].first_slot;
    for (Index i = 0; i < object; i++)
        slot += created[i]->type->class == class;
    return slot;
}

bool creation_spoils_stale(const Model *model, Index created, Index class)
{
    const IndexVec *ancestors = &model->classes.items[class].ancestors;
    for (size_t i = 0; i < ancestors->count && !model->classes.items[created].has_fresh_names; i++)
        if (class_is_a(model, created, ancestors->items[i]))
            return true;
    return false;
}

static bool is_class_name(const Model *model, const char *name)
{
    for (size_t i = 0; i < model->classes.count; i++)
        if (string_equal(model->classes.items[i].name, name))
            return true;
    return false;
}

/* No two objects get the same name: a1 and A1 for classes a and A, v2_1 for a class V2. */
const char *object_name(Arena *arena, const Model *model, Index slot)
{
    const Class *class = slot_class(model, slot);
    const char *stem = class->name;
    if (isupper((unsigned char)stem[0])) {
        const char *lower = string_format(arena, "%c%s", tolower(stem[0]), stem + 1);
        stem = is_class_name(model, lower) ? stem : lower;
    }
    const size_t length = strlen(stem);
    const bool needs_gap = length > 0 && strchr("0123456789_", stem[length - 1]);
    return string_format(arena, "%s%s%u", stem, needs_gap ? "_" : "", slot - class->first_slot + 1);
}
