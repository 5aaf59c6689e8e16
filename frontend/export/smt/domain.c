#include "frontend/export/smt/domain.h"

enum { MOST_ENTRIES = 256 };

/* Null is added to what the first gives, and taken care of before the other two are asked. */
typedef struct {
    const Symbolic *(*any)(Encoder *encoder, const Type *type);
    Fit (*fit)(Encoder *encoder, const Type *type, const Symbolic *value);
    void (*features)(Encoder *encoder, const Type *type, const Symbolic *value, Term guard,
                     Terms *features);
} Domain;

Term any_truth(Encoder *encoder)
{
    const Term variable = smt_new_truth(encoder->pool);
    VEC_PUSH(encoder->arena, &encoder->variables, variable);
    return variable;
}

const Term *any_one_of(Encoder *encoder, size_t count)
{
    Term *conditions = ARENA_ARRAY(encoder->arena, Term, count);
    Term none_yet = TERM_TRUE;
    for (size_t i = count; i-- > 0;) {
        const Term this_one = i > 0 ? any_truth(encoder) : TERM_TRUE;
        conditions[i] = smt_and(encoder->pool, none_yet, this_one);
        none_yet = smt_and_not(encoder->pool, none_yet, this_one);
    }
    return conditions;
}

const Symbolic *any_among(Encoder *encoder, const Values *values)
{
    const Term *conditions = any_one_of(encoder, values->count);
    Alternatives alternatives = {0};
    for (size_t i = 0; i < values->count; i++)
        VEC_PUSH(encoder->arena, &alternatives, (Alternative){conditions[i], values->items[i]});
    return symbolic_one_of(encoder->pool, &alternatives);
}

static Values listed_values(Encoder *encoder, const Type *type)
{
    Values values = {0};
    for (uint64_t i = 0; i < type_size(type) - type->optional; i++)
        VEC_PUSH(encoder->arena, &values, type_value_at(encoder->store, type, i));
    return values;
}

static void add_feature(Encoder *encoder, Term guard, Term truth, Terms *features)
{
    const Term feature = smt_and(encoder->pool, guard, truth);
    VEC_PUSH(encoder->arena, features, feature);
}

static Term equals_constant(Encoder *encoder, const Symbolic *value, Value constant)
{
    return symbolic_is_finite(value)
               ? symbolic_is(value, constant)
               : symbolic_equal(encoder->pool, value, symbolic_constant(encoder->pool, constant));
}

/* Truth values and listed values */

static const Symbolic *any_listed(Encoder *encoder, const Type *type)
{
    const Values values = listed_values(encoder, type);
    return any_among(encoder, &values);
}

static Fit fit_listed(Encoder *encoder, const Type *type, const Symbolic *value)
{
    const Values values = listed_values(encoder, type);
    Alternatives alternatives = {0};
    Term fits = TERM_FALSE;
    for (size_t i = 0; i < values.count; i++) {
        const Term is_it = equals_constant(encoder, value, values.items[i]);
        VEC_PUSH(encoder->arena, &alternatives, (Alternative){is_it, values.items[i]});
        fits = smt_or(encoder->pool, fits, is_it);
    }
    return (Fit){fits, symbolic_one_of(encoder->pool, &alternatives)};
}

static void features_of_listed(Encoder *encoder, const Type *type, const Symbolic *value,
                               Term guard, Terms *features)
{
    const Values values = listed_values(encoder, type);
    for (size_t i = values.count == 2 && !type->optional; i < values.count; i++)
        add_feature(encoder, guard, equals_constant(encoder, value, values.items[i]), features);
}

/* Integers */

static const Symbolic *any_integer(Encoder *encoder, const Type *type)
{
    if (type_size(type) <= MOST_NUMBER_ALTERNATIVES)
        return any_listed(encoder, type);
    const Term variable = smt_new_number(encoder->pool, type->lo, type->hi);
    VEC_PUSH(encoder->arena, &encoder->variables, variable);
    return symbolic_number(encoder->pool, variable);
}

static Fit fit_integer(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    if (type_size(type) <= MOST_NUMBER_ALTERNATIVES)
        return fit_listed(encoder, type, value);
    const Term number = value->number.value;
    return (Fit){smt_and(pool, value->number.when, smt_within(pool, number, type->lo, type->hi)),
                 symbolic_number(pool, smt_narrow(pool, number, type->lo, type->hi))};
}

static void features_of_integer(Encoder *encoder, const Type *type, const Symbolic *value,
                                Term guard, Terms *features)
{
    (void)type;
    TermPool *pool = encoder->pool;
    const Term number = symbolic_as_number(pool, value).value;
    const Term feature = smt_if(pool, guard, number, smt_number(pool, 0));
    VEC_PUSH(encoder->arena, features, feature);
}

/* Sequences */

static const Symbolic *any_sequence(Encoder *encoder, const Type *type)
{
    if (type->max_length > MOST_ENTRIES)
        return NULL;
    const Term *has_length = any_one_of(encoder, type->max_length + 1);
    Collection sequence = collection_new(VALUE_SEQUENCE);
    Term present = TERM_TRUE;
    for (size_t i = 0; i < type->max_length; i++) {
        present = smt_and_not(encoder->pool, present, has_length[i]);
        const Symbolic *item = any_value(encoder, type->element);
        if (!item)
            return NULL;
        collection_add_next(encoder->pool, &sequence, (Entry){present, item});
    }
    return symbolic_collection(encoder->pool, &sequence);
}

static Fit fit_sequence(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    const Collection whole = symbolic_as_collection(pool, value, VALUE_SEQUENCE);
    Term fits = smt_and_not(pool, whole.when, collection_is_longer(pool, &whole, type->max_length));
    Collection kept = collection_compact(pool, &whole, type->max_length);
    VEC_DETACH(encoder->arena, &kept.entries);
    for (size_t i = 0; type->element && i < kept.entries.count; i++) {
        Entry *entry = &kept.entries.items[i];
        const Fit item = fit_to_type(encoder, type->element, entry->item);
        fits = smt_and(pool, fits, smt_implies(pool, entry->present, item.fits));
        entry->item = item.value;
    }
    return (Fit){fits, symbolic_collection(pool, &kept)};
}

static void features_of_sequence(Encoder *encoder, const Type *type, const Symbolic *value,
                                 Term guard, Terms *features)
{
    TermPool *pool = encoder->pool;
    const Collection whole = symbolic_as_collection(pool, value, VALUE_SEQUENCE);
    const Collection compact = collection_compact(pool, &whole, type->max_length);
    const Term length = symbolic_as_number(pool, collection_length(pool, &compact)).value;
    const Term feature = smt_if(pool, guard, length, smt_number(pool, 0));
    VEC_PUSH(encoder->arena, features, feature);
    for (size_t i = 0; i < type->max_length && i < MOST_ENTRIES; i++) {
        const Entry entry = i < compact.entries.count ? compact.entries.items[i]
                                                      : (Entry){TERM_FALSE, &symbolic_nothing};
        add_features(encoder, type->element, entry.item, smt_and(pool, guard, entry.present),
                     features);
    }
}

/* Links. Their classes were checked when the model was read. */

static Fit fit_link(Encoder *encoder, const Type *type, const Symbolic *value)
{
    const ValueKind kind = type->kind == TYPE_OBJECT ? VALUE_OBJECT : VALUE_SEQUENCE;
    return (Fit){symbolic_is_of_kind(encoder->pool, value, kind), value};
}

static void features_of_link(Encoder *encoder, const Type *type, const Symbolic *value, Term guard,
                             Terms *features)
{
    TermPool *pool = encoder->pool;
    const Collection members = symbolic_as_collection(pool, value, VALUE_SEQUENCE);
    const IndexVec *slots = slots_of_class(encoder, type->class);
    for (size_t i = 0; i < slots->count; i++) {
        const Value object = value_object(slots->items[i]);
        add_feature(encoder, guard,
                    smt_or(pool, symbolic_is(value, object),
                           collection_has(pool, &members, symbolic_constant(pool, object))),
                    features);
    }
}

static Domain domain_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_LISTED: return (Domain){any_listed, fit_listed, features_of_listed};
    case TYPE_INTEGER: return (Domain){any_integer, fit_integer, features_of_integer};
    case TYPE_SEQUENCE: return (Domain){any_sequence, fit_sequence, features_of_sequence};
    case TYPE_OBJECT:
    case TYPE_OBJECTS: return (Domain){NULL, fit_link, features_of_link};
    default: return (Domain){0};
    }
}

const Symbolic *any_value(Encoder *encoder, const Type *type)
{
    const Domain domain = domain_of(type);
    const Term is_null = type->optional ? any_truth(encoder) : TERM_FALSE;
    const Symbolic *value =
        domain.any && !encoder_gives_up(encoder) ? domain.any(encoder, type) : NULL;
    return value ? symbolic_if(encoder->pool, is_null, symbolic_constant(encoder->pool, NULL_VALUE),
                               value)
                 : NULL;
}

static Fit fit_constants(Encoder *encoder, const Type *type, const Symbolic *value)
{
    Alternatives inside = {0};
    Term is_outside = TERM_FALSE;
    for (size_t i = 0; i < value->alternatives.count; i++) {
        const Alternative *alternative = &value->alternatives.items[i];
        if (type_contains(type, alternative->value))
            VEC_PUSH(encoder->arena, &inside, *alternative);
        else
            is_outside = smt_or(encoder->pool, is_outside, alternative->when);
    }
    if (inside.count == value->alternatives.count)
        return (Fit){TERM_TRUE, value};
    return (Fit){inside.count > 0 ? smt_not(encoder->pool, is_outside) : TERM_FALSE,
                 symbolic_one_of(encoder->pool, &inside)};
}

Fit fit_to_type(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    if (symbolic_is_finite(value))
        return fit_constants(encoder, type, value);
    const Domain domain = domain_of(type);
    if (!domain.fit)
        return (Fit){TERM_TRUE, encoder_escape(encoder, TERM_TRUE)};
    const Fit fit = domain.fit(encoder, type, value);
    const Term is_null = type->optional ? symbolic_is(value, NULL_VALUE) : TERM_FALSE;
    return (Fit){smt_or(pool, is_null, fit.fits),
                 symbolic_if(pool, is_null, symbolic_constant(pool, NULL_VALUE), fit.value)};
}

void add_features(Encoder *encoder, const Type *type, const Symbolic *value, Term guard,
                  Terms *features)
{
    const Domain domain = domain_of(type);
    if (type->optional) {
        guard = smt_and_not(encoder->pool, guard, symbolic_is(value, NULL_VALUE));
        VEC_PUSH(encoder->arena, features, guard);
    }
    if (domain.features)
        domain.features(encoder, type, value, guard, features);
}
