#include "frontend/semantics/twins.h"

static void mark_objects(BitWord *marks, const Value *values, size_t count)
{
    for (const Value *value = values; value != values + count; value++) {
        if (value->kind == VALUE_OBJECT)
            bits_add(marks, (size_t)value->integer);
        if (value_has_items(*value))
            mark_objects(marks, value->sequence->items, value->sequence->count);
        if (value_has_items(*value) && value->sequence->values)
            mark_objects(marks, value->sequence->values, value->sequence->count);
    }
}

const BitWord *twins_ruled_out(Arena *arena, const Model *model, State state, const Call *call)
{
    BitWord *marks = bits_new(arena, model->slot_classes.count);
    mark_objects(marks, state.cells, model->cell_count);
    mark_objects(marks, call->arguments, call_params(model, call)->count);
    for (size_t i = 0; i < model->named_slots->count; i++)
        bits_add(marks, model->named_slots->items[i]);
    return marks;
}

static bool are_twins(const Model *model, State state, const BitWord *ruled_out, Index a, Index b)
{
    if (slot_class(model, a) != slot_class(model, b) || bits_has(ruled_out, a) ||
        bits_has(ruled_out, b))
        return false;
    for (size_t i = 1; i <= slot_class(model, a)->fields.count; i++)
        if (!value_equal(state.cells[cell_of_slot(model, a) + i],
                         state.cells[cell_of_slot(model, b) + i]))
            return false;
    return true;
}

bool matches_are_twins(const Model *model, State state, const BitWord *ruled_out,
                       const Matches *matches, size_t which)
{
    const size_t width = matches->pattern->objects.count;
    const Value *now = matches->objects + which * width, *before = now - width;
    size_t at = 0;
    while (at < width && value_equal(before[at], now[at]))
        at++;
    for (size_t i = 0; at < width && i < width; i++)
        if (i != at && (!value_equal(before[i], now[i]) || value_equal(now[i], now[at]) ||
                        value_equal(now[i], before[at])))
            return false;
    return at < width && now[at].kind == VALUE_OBJECT && before[at].kind == VALUE_OBJECT &&
           are_twins(model, state, ruled_out, (Index)before[at].integer, (Index)now[at].integer);
}
