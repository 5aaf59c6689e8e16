/* The state that induction starts from. It is well formed by construction as far as that is cheap:
 * links lead to live objects, and the machine is in a control that some data could lead it to. */
#include "base/index_set.h"
#include "frontend/export/smt/domain.h"
#include "frontend/export/smt/step.h"

enum { MOST_CONTROLS = 512 };

static void any_lives(Encoder *encoder, State start, SymbolicState state, const Class *class)
{
    Term one_before = TERM_TRUE;
    for (Index slot = class->first_slot; slot < class->first_slot + class->slot_count; slot++) {
        const bool stays =
            (!class->is_deleted || index_set_has(encoder->model->named_slots, slot)) &&
            slot_is_live(encoder->model, start, slot);
        const Term lives =
            stays ? TERM_TRUE : smt_and(encoder->pool, one_before, any_truth(encoder));
        state.cells[cell_of_slot(encoder->model, slot)] = symbolic_truth(encoder->pool, lives);
        one_before = class->is_deleted ? TERM_TRUE : lives;
    }
}

static const Symbolic *any_link(Encoder *encoder, SymbolicState state, const Type *type)
{
    TermPool *pool = encoder->pool;
    const Collection objects = live_objects(encoder, state, type->class);
    if (type->kind == TYPE_OBJECTS) {
        Collection members = collection_new(VALUE_SEQUENCE);
        for (size_t i = 0; i < objects.entries.count; i++) {
            const Entry *object = &objects.entries.items[i];
            collection_add(
                pool, &members,
                (Entry){smt_and(pool, object->present, any_truth(encoder)), object->item});
        }
        return symbolic_collection(pool, &members);
    }
    const Term *chosen = any_one_of(encoder, objects.entries.count + 1);
    Alternatives targets = {0};
    Term is_null = TERM_TRUE;
    for (size_t i = 0; i < objects.entries.count; i++) {
        const Entry *object = &objects.entries.items[i];
        const Term when = smt_and(pool, chosen[i + 1], object->present);
        VEC_PUSH(encoder->arena, &targets,
                 (Alternative){when, object->item->alternatives.items[0].value});
        is_null = smt_and_not(pool, is_null, when);
    }
    VEC_PUSH(encoder->arena, &targets, (Alternative){is_null, NULL_VALUE});
    return symbolic_one_of(pool, &targets);
}

/* Up to the first that is null or a repeat. */
static const Symbolic *any_order(Encoder *encoder, SymbolicState state, const Type *type)
{
    TermPool *pool = encoder->pool;
    Collection order = collection_new(VALUE_SEQUENCE);
    Term goes_on = TERM_TRUE;
    for (size_t i = 0; i < slots_of_class(encoder, type->class)->count; i++) {
        const Symbolic *next = any_link(encoder, state, type);
        const Term ends =
            smt_or(pool, symbolic_is(next, NULL_VALUE), collection_has(pool, &order, next));
        goes_on = smt_and_not(pool, goes_on, ends);
        collection_add_next(pool, &order, (Entry){goes_on, next});
    }
    return symbolic_collection(pool, &order);
}

static bool any_fields(Encoder *encoder, SymbolicState state, Index slot)
{
    const Model *model = encoder->model;
    const IndexVec *fields = &slot_class(model, slot)->fields;
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &model->fields.items[fields->items[i]];
        const Symbolic **cell = &state.cells[cell_of_slot(model, slot) + 1 + i];
        *cell = field_is_ordered(field) ? any_order(encoder, state, field->type->element)
                : field_is_link(field)  ? any_link(encoder, state, field->type)
                                        : any_value(encoder, field->type);
        if (!*cell || encoder_gives_up(encoder))
            return false;
    }
    return true;
}

static bool any_objects(Encoder *encoder, State start, SymbolicState state)
{
    const Model *model = encoder->model;
    for (size_t i = 0; i < model->classes.count; i++)
        any_lives(encoder, start, state, &model->classes.items[i]);
    for (Index i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        const Collection objects = live_objects(encoder, state, i);
        encoder->proviso = smt_and_not(encoder->pool, encoder->proviso,
                                       collection_is_longer(encoder->pool, &objects, class->max));
        if (class->has_stale)
            state.cells[cell_of_stale(model, i)] =
                symbolic_truth(encoder->pool, any_truth(encoder));
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (!any_fields(encoder, state, slot))
            return false;
    return true;
}

/* Calls from each control that is known make further ones known, until there are no more. */
static bool any_control(Encoder *encoder, SymbolicState state)
{
    const size_t cell = cell_of_configuration(encoder->model);
    Values controls = {0};
    for (Index i = 0; i < encoder->controls.count; i++) {
        if (i == MOST_CONTROLS || encoder_gives_up(encoder))
            return false;
        VEC_PUSH(encoder->arena, &controls, value_object(i));
        state.cells[cell] = symbolic_constant(encoder->pool, value_object(i));
        Frame *frame = frame_new(encoder, state, FIRST_MATCH);
        for (Index operation = 0; operation < encoder->model->operations.count; operation++)
            frame_call(encoder, frame, operation);
    }
    state.cells[cell] = any_among(encoder, &controls);
    return true;
}

bool any_state(Encoder *encoder, State start, SymbolicState *state, Term *proviso)
{
    const Model *model = encoder->model;
    *state = symbolic_state(encoder, start);
    encoder->proviso = TERM_TRUE;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        for (size_t k = 0; !variable->is_input && k < variable->cell_count; k++) {
            const Symbolic *value = any_value(encoder, variable->type);
            if (!value)
                return false;
            state->cells[variable->first_cell + k] = value;
        }
    }
    if (!any_objects(encoder, start, *state))
        return false;
    *proviso = encoder->proviso;
    return model->states.count == 0 || any_control(encoder, *state);
}

void add_variable_features(Encoder *encoder, SymbolicState state, Terms *features)
{
    const Model *model = encoder->model;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        for (size_t k = 0; !variable->is_input && k < variable->cell_count; k++)
            add_features(encoder, variable->type, state.cells[variable->first_cell + k], TERM_TRUE,
                         features);
    }
    for (Index i = 0; model->states.count > 0 && i < encoder->controls.count; i++)
        VEC_PUSH(encoder->arena, features,
                 symbolic_is(state.cells[cell_of_configuration(model)], value_object(i)));
    for (Index i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            VEC_PUSH(encoder->arena, features,
                     symbolic_is_true(state.cells[cell_of_stale(model, i)]));
}

void add_object_features(Encoder *encoder, SymbolicState state, Terms *features)
{
    const Model *model = encoder->model;
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        const Term lives = slot_lives(encoder, state, slot);
        VEC_PUSH(encoder->arena, features, lives);
        for (size_t i = 0; i < fields->count; i++)
            add_features(encoder, model->fields.items[fields->items[i]].type,
                         state.cells[cell_of_slot(model, slot) + 1 + i], lives, features);
    }
}
