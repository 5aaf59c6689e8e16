#include "testgen/emit/open/binding.h"

#include "frontend/model/json.h"
#include "frontend/model/sample.h"
#include "frontend/semantics/choices.h"
#include "testgen/emit/open/patience.h"
#include "testgen/suite/atoms.h"

enum { TRIES_FOR_A_MARKER = 200 };

typedef struct {
    const Binder *binder;
    Arena *arena;
    const Test *planned;
    Bindings bindings;
    Values hoped; /* by binding */
    Interner names;
} Marking;

Binder binder_new(Arena *arena, const Model *model)
{
    return (Binder){interp_new(arena, model), model, flows_of(arena, model, TYPE_STRING),
                    flows_of(arena, model, TYPE_INTEGER)};
}

static Flows *flows_for(const Binder *binder, const Local *choice)
{
    return choice->type->kind == TYPE_STRING ? binder->texts : binder->integers;
}

static bool find_path(Arena *arena, const Type *type, Value value, Value wanted, Data *path)
{
    if (value_equal(value, wanted))
        return type->scale == 0;
    const bool is_record = type->kind == TYPE_RECORD;
    if (!value_has_items(value) || (!is_record && type->kind != TYPE_SEQUENCE))
        return false;
    for (size_t i = 0; i < value.sequence->count; i++, path->count--) {
        const Value item = value.sequence->items[i];
        VEC_PUSH(arena, path,
                 is_record ? (Datum){DATUM_TEXT, .text = item.symbol->text}
                           : (Datum){DATUM_INTEGER, .integer = (int64_t)i});
        if (is_record ? find_path(arena, type_of_entry(type, value, i), value.sequence->values[i],
                                  wanted, path)
                      : find_path(arena, type->element, item, wanted, path))
            return true;
    }
    return false;
}

static bool find_in_result(Arena *arena, const Outcome *outcome, Value wanted, Data *path)
{
    for (size_t i = 0; outcome->returns && !outcome->refused && i < outcome->returns->count; i++) {
        const Result *part = &outcome->returns->items[i];
        *path = (Data){0};
        if (part->name)
            VEC_PUSH(arena, path, (Datum){DATUM_TEXT, .text = part->name});
        if (find_path(arena, part->value->type, outcome->results[i], wanted, path))
            return true;
    }
    return false;
}

bool binding_is_told(Arena *arena, const Binding *binding, const Outcome *outcome)
{
    Datum path = {DATUM_LIST};
    return find_in_result(arena, outcome, binding->marker, &path.items) &&
           data_are_same(&path, &binding->path);
}

static bool has_inside(const Value *values, size_t count, Value wanted)
{
    for (size_t i = 0; i < count; i++) {
        const Sequence *inner = value_has_items(values[i]) ? values[i].sequence : NULL;
        if (value_equal(values[i], wanted) ||
            (inner && has_inside(inner->items, inner->count, wanted)) ||
            (inner && values[i].kind == VALUE_MAP &&
             has_inside(inner->values, inner->count, wanted)))
            return true;
    }
    return false;
}

static bool is_in_use(const Marking *marking, const Local *choice, Value value)
{
    const Model *model = marking->binder->model;
    const Values constants =
        flows_constants(flows_for(marking->binder, choice), marking->arena, choice);
    bool is_used = has_inside(constants.items, constants.count, value);
    for (size_t i = 0; i < marking->bindings.count; i++)
        is_used |= value_equal(marking->bindings.items[i].marker, value);
    for (size_t i = 0; !is_used && i < marking->planned->steps.count; i++) {
        const Step *step = &marking->planned->steps.items[i];
        const Outcome *outcome = &step->outcome;
        is_used =
            has_inside(step->call.arguments, call_params(model, &step->call)->count, value) ||
            has_inside(outcome->results, outcome->returns ? outcome->returns->count : 0, value) ||
            has_inside(outcome->state.cells, model->cell_count, value);
    }
    return is_used;
}

/* From the upper half, since a model often asks for a positive id. */
static Value upper_integer(Store *store, const Type *type, uint64_t number)
{
    const uint64_t half = type_size(type) / 2;
    return type_value_at(store, type, half + number % half);
}

/* One that is unlikely to be written for any other reason. Null if there is none. */
static Value marker_for(const Marking *marking, const Local *choice)
{
    Store *store = marking->binder->model->store;
    const Type *type = choice->type;
    Random random = random_new(0, marking->bindings.count);
    for (size_t tries = 0; tries < TRIES_FOR_A_MARKER; tries++) {
        const uint64_t number = random_next(&random);
        const Value value = type->kind == TYPE_INTEGER ? upper_integer(store, type, number)
                            : tries == 0
                                ? value_symbol(store, string_format(marking->arena, "m%07x",
                                                                    (unsigned)(number >> 36)))
                                : value_awkward(store, type, &random);
        if (value.kind != VALUE_NULL && type_contains(type, value) &&
            !is_in_use(marking, choice, value))
            return value;
    }
    return NULL_VALUE;
}

static bool can_be_bound(const Binder *binder, const Chosen *chosen)
{
    const Type *type = chosen->name->type;
    return !choice_is_exhaustive(chosen->name) && chosen->value.kind != VALUE_NULL &&
           (type->kind == TYPE_STRING || type->kind == TYPE_INTEGER) &&
           flows_is_opaque(flows_for(binder, chosen->name), chosen->name);
}

static void add_bindings(Marking *marking, size_t step)
{
    Arena *arena = marking->arena;
    const Outcome *outcome = &marking->planned->steps.items[step].outcome;
    for (size_t i = 0; i < outcome->chosen.count; i++) {
        const Chosen *chosen = &outcome->chosen.items[i];
        Data path;
        if (!can_be_bound(marking->binder, chosen) ||
            !find_in_result(arena, outcome, chosen->value, &path))
            continue;
        const Value marker = marker_for(marking, chosen->name);
        if (marker.kind == VALUE_NULL)
            continue;
        const char *name = intern_fresh_name(arena, &marking->names, chosen->name->name, "_");
        VEC_PUSH(arena, &marking->bindings,
                 (Binding){name, chosen->name, step, marker, {DATUM_LIST}});
        VEC_PUSH(arena, &marking->hoped, chosen->value);
    }
}

/* What the local gets in that step, in place of the planned value. The latest marker counts. */
static Value marked(const Marking *marking, size_t step, const Local *local, Value value)
{
    for (size_t i = marking->bindings.count; i-- > 0;) {
        const Binding *binding = &marking->bindings.items[i];
        if (binding->step == step && binding->choice == local)
            return binding->marker;
        if (binding->step < step &&
            flows_are_joined(flows_for(marking->binder, binding->choice), binding->choice, local))
            value = atom_replace_in(marking->arena, marking->binder->model->store, local->type,
                                    value, marking->hoped.items[i], binding->marker);
    }
    return value;
}

static bool is_as_marked(const Marking *marking, size_t step, const Outcome *outcome)
{
    const Outcome *planned = &marking->planned->steps.items[step].outcome;
    bool is_alike = outcomes_end_alike(outcome, planned) &&
                    outcome->is_undefined == planned->is_undefined &&
                    outcome->chosen.count == planned->chosen.count;
    for (size_t i = 0; is_alike && i < planned->chosen.count; i++) {
        const Chosen *chosen = &planned->chosen.items[i];
        is_alike = value_equal(outcome->chosen.items[i].value,
                               marked(marking, step, chosen->name, chosen->value));
    }
    return is_alike;
}

static bool play_marked(Marking *marking, size_t at, State state, Step *step)
{
    const Binder *binder = marking->binder;
    const Locals *params = call_params(binder->model, &step->call);
    Value *arguments = ARENA_ARRAY(marking->arena, Value, params->count);
    for (size_t i = 0; i < params->count; i++)
        arguments[i] = marked(marking, at, params->items[i], step->call.arguments[i]);
    step->call.arguments = arguments;
    binder_offer(binder, marking->arena, &marking->bindings, at);
    const Outcomes all = interp_step(binder->interp, marking->arena, state, &step->call);
    interp_take_clues(binder->interp, NULL, 0);
    size_t alike = 0;
    while (alike < all.count && !is_as_marked(marking, at, &all.items[alike]))
        alike++;
    if (alike == all.count)
        return false;
    step->outcome = all.items[alike];
    bool is_told = true;
    for (size_t i = 0; i < marking->bindings.count; i++) {
        Binding *binding = &marking->bindings.items[i];
        if (binding->step == at)
            is_told &= find_in_result(marking->arena, &step->outcome, binding->marker,
                                      &binding->path.items);
    }
    return is_told;
}

static void add_rivals(Arena *arena, Binding *binding, const Value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Value value = values[i];
        if (value_has_items(value))
            add_rivals(arena, binding, value.sequence->items, value.sequence->count);
        if (value.kind == VALUE_MAP)
            add_rivals(arena, binding, value.sequence->values, value.sequence->count);
        if (value.kind == binding->marker.kind && type_contains(binding->choice->type, value) &&
            value_find(binding->rivals.items, binding->rivals.count, value) == NO_INDEX)
            VEC_PUSH(arena, &binding->rivals, value);
    }
}

/* A later marker is none: that one is told apart from this in its turn. */
static void find_rivals(Marking *marking, const Steps *steps, size_t which)
{
    Arena *arena = marking->arena;
    Binding *binding = &marking->bindings.items[which];
    Flows *flows = flows_for(marking->binder, binding->choice);
    const Values constants = flows_constants(flows, arena, binding->choice);
    add_rivals(arena, binding, constants.items, constants.count);
    for (size_t i = 0; i < steps->count; i++) {
        const Call *call = &steps->items[i].call;
        const Locals *params = call_params(marking->binder->model, call);
        for (size_t k = 0; k < params->count; k++)
            if (flows_are_joined(flows, binding->choice, params->items[k]))
                add_rivals(arena, binding, &call->arguments[k], 1);
    }
    for (size_t i = 0; i < marking->bindings.count; i++) {
        const Binding *other = &marking->bindings.items[i];
        const Index place = value_find(binding->rivals.items, binding->rivals.count, other->marker);
        if (i >= which && place != NO_INDEX)
            binding->rivals.items[place] = VEC_POP(&binding->rivals);
        else if (i < which && flows_are_joined(flows, binding->choice, other->choice))
            add_rivals(arena, binding, &other->marker, 1);
    }
}

Bindings bind_choices(const Binder *binder, Arena *arena, Test *test)
{
    Marking marking = {binder, arena, test};
    for (size_t i = 0; i < test->steps.count; i++)
        add_bindings(&marking, i);
    if (marking.bindings.count == 0)
        return marking.bindings;
    Test with_markers = *test;
    VEC_DETACH(arena, &with_markers.steps);
    for (size_t i = 0; i < test->steps.count; i++)
        if (!play_marked(&marking, i, test_state_before(&with_markers, i),
                         &with_markers.steps.items[i]))
            return (Bindings){0};
    for (size_t i = 0; i < marking.bindings.count; i++)
        find_rivals(&marking, &with_markers.steps, i);
    *test = with_markers;
    return marking.bindings;
}

void binder_offer(const Binder *binder, Arena *arena, const Bindings *bindings, size_t step)
{
    Doc *clues = doc_list(arena);
    for (size_t i = 0; i < bindings->count; i++) {
        const Binding *binding = &bindings->items[i];
        for (size_t k = 0; binding->step == step && k <= binding->rivals.count; k++)
            doc_push(clues, value_to_json(arena, binder->model, binding->choice->type,
                                          k == 0 ? binding->marker : binding->rivals.items[k - 1]));
    }
    interp_take_clues(binder->interp, (const Doc *[]){clues}, 1);
}
