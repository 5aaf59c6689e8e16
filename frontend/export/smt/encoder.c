#include "frontend/export/smt/encoder.h"

#include "frontend/semantics/interpreter.h"

enum { WORK_PER_COMBINATION = 20 };

Encoder *encoder_new(Arena *arena, const Model *model, Budget *budget)
{
    const Encoder encoder = {arena, term_pool_new(arena, budget), model, model->store,
                             interp_new(arena, model)};
    return ARENA_COPY(arena, Encoder, &encoder, 1);
}

void encoder_bind(Encoder *encoder, const Local *local, const Symbolic *value)
{
    while (encoder->bindings.count <= local->number)
        VEC_PUSH(encoder->arena, &encoder->bindings, &symbolic_nothing);
    encoder->bindings.items[local->number] = value;
}

const Symbolic *encoder_binding(const Encoder *encoder, const Local *local)
{
    return local->number < encoder->bindings.count ? encoder->bindings.items[local->number]
                                                   : &symbolic_nothing;
}

void encoder_fault(Encoder *encoder, Term when)
{
    encoder->hazards.fault = smt_or(encoder->pool, encoder->hazards.fault, when);
}

void encoder_approximate(Encoder *encoder, Term when)
{
    encoder->hazards.approximation = smt_or(encoder->pool, encoder->hazards.approximation, when);
}

const Symbolic *encoder_escape(Encoder *encoder, Term when)
{
    encoder->hazards.escape = smt_or(encoder->pool, encoder->hazards.escape, when);
    return &symbolic_nothing;
}

bool encoder_gives_up(Encoder *encoder)
{
    if (budget_spend(encoder->pool->budget, 1))
        return false;
    encoder_escape(encoder, TERM_TRUE);
    return true;
}

Hazards hazards_begin(Encoder *encoder)
{
    const Hazards outer = encoder->hazards;
    encoder->hazards = (Hazards){TERM_FALSE, TERM_FALSE, TERM_FALSE};
    return outer;
}

Hazards hazards_end(Encoder *encoder, Hazards outer, Term guard)
{
    const Hazards own = encoder->hazards;
    encoder->hazards = outer;
    encoder_fault(encoder, smt_and(encoder->pool, guard, own.fault));
    encoder_escape(encoder, smt_and(encoder->pool, guard, own.escape));
    encoder_approximate(encoder, smt_and(encoder->pool, guard, own.approximation));
    return own;
}

static bool list_operands(Encoder *encoder, const Tabulation *tabulation, size_t most,
                          Alternatives *choices, size_t *combinations)
{
    *combinations = 1;
    for (size_t i = 0; i < tabulation->count; i++) {
        if (symbolic_is_finite(tabulation->operands[i]))
            choices[i] = tabulation->operands[i]->alternatives;
        else if (!symbolic_enumerate(encoder->pool, encoder->store, tabulation->operands[i], most,
                                     &choices[i]))
            return false;
        *combinations *= choices[i].count;
        if (*combinations > most)
            return false;
    }
    return true;
}

bool tabulate(Encoder *encoder, const Tabulation *tabulation, size_t most, Alternatives *results)
{
    Alternatives *choices = ARENA_ARRAY(encoder->arena, Alternatives, tabulation->count);
    size_t combinations;
    if (!list_operands(encoder, tabulation, most, choices, &combinations))
        return false;
    budget_spend(encoder->pool->budget, combinations * WORK_PER_COMBINATION);
    Value *operands = ARENA_ARRAY(encoder->arena, Value, tabulation->count);
    for (size_t combination = 0; combination < combinations; combination++) {
        Alternative result = {TERM_TRUE};
        for (size_t i = 0, rest = combination; i < tabulation->count; rest /= choices[i++].count) {
            const Alternative *chosen = &choices[i].items[rest % choices[i].count];
            operands[i] = chosen->value;
            result.when = smt_and(encoder->pool, result.when, chosen->when);
        }
        if (result.when == TERM_FALSE)
            continue;
        if (tabulation->compute(tabulation, encoder, operands, &result.value))
            VEC_PUSH(encoder->arena, results, result);
        else
            encoder_fault(encoder, result.when);
    }
    return true;
}

const IndexVec *slots_of_class(const Encoder *encoder, Index class)
{
    return &encoder->interp->evaluator->slots[class];
}

Term slot_lives(const Encoder *encoder, SymbolicState state, Index slot)
{
    return symbolic_is_true(state.cells[cell_of_slot(encoder->model, slot)]);
}

/* Where nothing is ever deleted, the slots of a class fill up from the first. */
Collection live_objects(Encoder *encoder, SymbolicState state, Index class)
{
    const IndexVec *slots = slots_of_class(encoder, class);
    Collection objects = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < slots->count; i++) {
        const Index slot = slots->items[i];
        const Class *own = slot_class(encoder->model, slot);
        const Term lives = slot_lives(encoder, state, slot);
        if (lives == TERM_FALSE)
            continue;
        const Entry entry = {lives, symbolic_constant(encoder->pool, value_object(slot))};
        if (!own->is_deleted && own->first_slot == slots->items[0])
            collection_add_next(encoder->pool, &objects, entry);
        else
            collection_add(encoder->pool, &objects, entry);
    }
    return objects;
}

void mark_objects(TermPool *pool, const Symbolic *objects, Term when, Term *by_slot)
{
    for (size_t i = 0; i < objects->alternatives.count; i++) {
        const Alternative *one = &objects->alternatives.items[i];
        if (one->value.kind == VALUE_OBJECT)
            by_slot[one->value.integer] =
                smt_or(pool, by_slot[one->value.integer], smt_and(pool, when, one->when));
    }
    const Collection many = symbolic_as_collection(pool, objects, VALUE_SEQUENCE);
    for (size_t i = 0; i < many.entries.count; i++)
        mark_objects(pool, many.entries.items[i].item,
                     smt_and(pool, smt_and(pool, when, many.when), many.entries.items[i].present),
                     by_slot);
}

const Symbolic *objects_marked(Encoder *encoder, const Term *by_slot)
{
    Collection all = collection_new(VALUE_SEQUENCE);
    for (Index slot = 0; slot < encoder->model->slot_classes.count; slot++)
        if (by_slot[slot] != TERM_FALSE)
            collection_add(
                encoder->pool, &all,
                (Entry){by_slot[slot], symbolic_constant(encoder->pool, value_object(slot))});
    return symbolic_collection(encoder->pool, &all);
}

Value control_of(Encoder *encoder, State state)
{
    const Model *model = encoder->model;
    const size_t count = model->stale_cell - model->machine_cell;
    const Sequence *cells =
        value_sequence(encoder->store, state.cells + model->machine_cell, count).sequence;
    const Interned known =
        intern_bytes(encoder->arena, &encoder->control_keys, &cells->id, sizeof cells->id);
    if (known.is_new)
        VEC_PUSH(encoder->arena, &encoder->controls, cells->items);
    return value_object(known.index);
}

SymbolicState symbolic_state(Encoder *encoder, State state)
{
    const Model *model = encoder->model;
    const SymbolicState symbolic = {
        ARENA_ARRAY(encoder->arena, const Symbolic *, model->cell_count)};
    for (size_t i = 0; i < model->cell_count; i++)
        symbolic.cells[i] = symbolic_constant(encoder->pool, state.cells[i]);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        for (size_t i = 1; i <= slot_class(model, slot)->fields.count; i++)
            if (!slot_is_live(model, state, slot))
                symbolic.cells[cell_of_slot(model, slot) + i] = &symbolic_nothing;
    for (size_t i = model->machine_cell; i < model->stale_cell; i++)
        symbolic.cells[i] = i == model->machine_cell
                                ? symbolic_constant(encoder->pool, control_of(encoder, state))
                                : &symbolic_nothing;
    return symbolic;
}
