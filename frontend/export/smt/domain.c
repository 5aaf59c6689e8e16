#include "frontend/export/smt/domain.h"

#include "frontend/export/smt/order.h"
#include "frontend/export/smt/regex.h"

enum { MOST_ENTRIES = 256, MOST_KEYS = 64 };
enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF, LAST_CODE_POINT = 0x10FFFF };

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

/* Sequences, sets and maps */

static void require(Encoder *encoder, Term condition)
{
    encoder->proviso = smt_and(encoder->pool, encoder->proviso, condition);
}

/* For each place, whether the collection reaches it. */
static const Term *any_length(Encoder *encoder, size_t most)
{
    Term *present = ARENA_ARRAY(encoder->arena, Term, most);
    for (size_t i = 0; i < most; i++)
        present[i] = smt_and(encoder->pool, i > 0 ? present[i - 1] : TERM_TRUE, any_truth(encoder));
    return present;
}

static ValueKind kind_of_values(const Type *type)
{
    return type->kind == TYPE_STRING                             ? VALUE_SYMBOL
           : type->kind == TYPE_MAP || type->kind == TYPE_RECORD ? VALUE_MAP
                                                                 : VALUE_SEQUENCE;
}

/* Then each possible member has a place of its own. */
static bool has_few_keys(const Type *type)
{
    return type->kind != TYPE_SEQUENCE &&
           (type->element->kind == TYPE_LISTED || type->element->kind == TYPE_BOOL ||
            (type->element->kind == TYPE_INTEGER &&
             type_size(type->element) <= MOST_NUMBER_ALTERNATIVES)) &&
           type_size(type->element) <= MOST_KEYS;
}

static const Symbolic *any_keyed(Encoder *encoder, const Type *type)
{
    TermPool *pool = encoder->pool;
    Collection all = collection_new(kind_of_values(type));
    for (uint64_t i = 0; i < type_size(type->element); i++) {
        Entry entry = {any_truth(encoder),
                       symbolic_constant(pool, type_value_at(encoder->store, type->element, i))};
        if (type->kind == TYPE_MAP && !(entry.mapped = any_value(encoder, type->mapped)))
            return NULL;
        collection_add(pool, &all, entry);
    }
    const Collection set = collection_as_set(pool, &all);
    require(encoder, smt_not(pool, collection_is_longer(pool, &set, type->max_length)));
    return symbolic_collection(pool, &set);
}

static const Symbolic *any_collection(Encoder *encoder, const Type *type)
{
    TermPool *pool = encoder->pool;
    if (has_few_keys(type))
        return any_keyed(encoder, type);
    if (type->max_length > MOST_ENTRIES)
        return NULL;
    const Term *present = any_length(encoder, type->max_length);
    Collection all = collection_new(kind_of_values(type));
    for (size_t i = 0; i < type->max_length; i++) {
        Entry entry = {present[i], any_value(encoder, type->element)};
        if (!entry.item ||
            (type->kind == TYPE_MAP && !(entry.mapped = any_value(encoder, type->mapped))))
            return NULL;
        if (i > 0 && type->kind != TYPE_SEQUENCE)
            require(encoder,
                    smt_implies(pool, present[i],
                                symbolic_before(pool, all.entries.items[i - 1].item, entry.item)));
        collection_add_next(pool, &all, entry);
    }
    return symbolic_collection(pool, &all);
}

static void fit_part(Encoder *encoder, const Type *type, Term present, const Symbolic **part,
                     Term *fits)
{
    const Fit fit = fit_to_type(encoder, type, *part);
    *fits = smt_and(encoder->pool, *fits, smt_implies(encoder->pool, present, fit.fits));
    *part = fit.value;
}

static Fit fit_collection(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    const Collection whole = symbolic_as_collection(pool, value, kind_of_values(type));
    Term fits = smt_and_not(pool, whole.when, collection_is_longer(pool, &whole, type->max_length));
    const bool stays_keyed = type->kind != TYPE_SEQUENCE && collection_is_keyed(&whole);
    Collection kept = stays_keyed ? whole : collection_compact(pool, &whole, type->max_length);
    VEC_DETACH(encoder->arena, &kept.entries);
    for (size_t i = 0; type->element && i < kept.entries.count; i++) {
        Entry *entry = &kept.entries.items[i];
        const Symbolic *item = entry->item;
        fit_part(encoder, type->element, entry->present, stays_keyed ? &item : &entry->item, &fits);
        if (type->kind == TYPE_MAP)
            fit_part(encoder, type->mapped, entry->present, &entry->mapped, &fits);
    }
    return (Fit){fits, symbolic_collection(pool, &kept)};
}

static void add_length(Encoder *encoder, const Collection *collection, Term guard, Terms *features)
{
    features_of_integer(encoder, NULL, collection_length(encoder->pool, collection), guard,
                        features);
}

static void features_of_keys(Encoder *encoder, const Type *type, const Collection *whole,
                             Term guard, Terms *features)
{
    TermPool *pool = encoder->pool;
    for (uint64_t i = 0; i < type_size(type->element); i++) {
        const Symbolic *key =
            symbolic_constant(pool, type_value_at(encoder->store, type->element, i));
        Term has_key = collection_has(pool, whole, key);
        add_feature(encoder, guard, has_key, features);
        if (type->kind != TYPE_MAP)
            continue;
        const Symbolic *mapped = collection_lookup(pool, whole, key, &has_key);
        add_features(encoder, type->mapped, mapped, smt_and(pool, guard, has_key), features);
    }
}

static void features_of_collection(Encoder *encoder, const Type *type, const Symbolic *value,
                                   Term guard, Terms *features)
{
    TermPool *pool = encoder->pool;
    const Collection whole = symbolic_as_collection(pool, value, kind_of_values(type));
    add_length(encoder, &whole, guard, features);
    if (has_few_keys(type)) {
        features_of_keys(encoder, type, &whole, guard, features);
        return;
    }
    const size_t most = type->element->kind == TYPE_OBJECT
                            ? slots_of_class(encoder, type->element->class)->count
                            : type->max_length;
    const Collection compact = collection_compact(pool, &whole, most);
    for (size_t i = 0; i < most && i < MOST_ENTRIES; i++) {
        const Entry entry = i < compact.entries.count
                                ? compact.entries.items[i]
                                : (Entry){TERM_FALSE, &symbolic_nothing, &symbolic_nothing};
        const Term is_there = smt_and(pool, guard, entry.present);
        add_features(encoder, type->element, entry.item, is_there, features);
        if (type->kind == TYPE_MAP)
            add_features(encoder, type->mapped, entry.mapped, is_there, features);
    }
}

/* Records */

static const Symbolic *any_record(Encoder *encoder, const Type *type)
{
    Collection members = collection_new(VALUE_MAP);
    for (size_t i = 0; i < type->members.count; i++) {
        const Symbolic *value = any_value(encoder, type->members.items[i].type);
        if (!value)
            return NULL;
        collection_add(encoder->pool, &members,
                       (Entry){TERM_TRUE,
                               symbolic_constant(encoder->pool, type->members.items[i].name),
                               value});
    }
    const Collection record = collection_as_set(encoder->pool, &members);
    return symbolic_collection(encoder->pool, &record);
}

static Fit fit_record(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    const Collection given = symbolic_as_collection(pool, value, VALUE_MAP);
    Collection members = collection_new(VALUE_MAP);
    Term fits =
        smt_and_not(pool, given.when, collection_is_longer(pool, &given, type->members.count));
    for (size_t i = 0; i < type->members.count; i++) {
        Entry member = {TERM_TRUE, symbolic_constant(pool, type->members.items[i].name)};
        Term has_it;
        member.mapped = collection_lookup(pool, &given, member.item, &has_it);
        fits = smt_and(pool, fits, has_it);
        fit_part(encoder, type->members.items[i].type, TERM_TRUE, &member.mapped, &fits);
        collection_add(pool, &members, member);
    }
    const Collection record = collection_as_set(pool, &members);
    return (Fit){fits, symbolic_collection(pool, &record)};
}

static void features_of_record(Encoder *encoder, const Type *type, const Symbolic *value,
                               Term guard, Terms *features)
{
    TermPool *pool = encoder->pool;
    const Collection record = symbolic_as_collection(pool, value, VALUE_MAP);
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        add_features(
            encoder, member->type,
            collection_lookup(pool, &record, symbolic_constant(pool, member->name), &(Term){0}),
            guard, features);
    }
}

/* Text */

/* A variable counts from 'a', so that plain values are readable ones. */
Collection any_text(Encoder *encoder, size_t most)
{
    TermPool *pool = encoder->pool;
    const Term *present = any_length(encoder, most);
    Collection text = collection_new(VALUE_SYMBOL);
    for (size_t i = 0; i < most; i++) {
        const Term variable = smt_new_number(pool, 1 - 'a', LAST_CODE_POINT - 'a');
        VEC_PUSH(encoder->arena, &encoder->variables, variable);
        const Term code = smt_add(pool, variable, smt_number(pool, 'a'));
        require(encoder, smt_not(pool, smt_within(pool, code, FIRST_SURROGATE, LAST_SURROGATE)));
        collection_add_next(pool, &text, (Entry){present[i], symbolic_number(pool, code)});
    }
    return text;
}

static Term meets_pattern(Encoder *encoder, const Type *type, const Collection *text)
{
    return type->pattern ? text_matches(encoder->pool, text, type->pattern) : TERM_TRUE;
}

static const Symbolic *any_string(Encoder *encoder, const Type *type)
{
    const bool is_cut = encoder->longest_text > 0 && encoder->longest_text < type->max_length;
    const size_t most = is_cut ? encoder->longest_text : type->max_length;
    if (most > MOST_ENTRIES)
        return NULL;
    const Collection text = any_text(encoder, most);
    const Term matches = meets_pattern(encoder, type, &text);
    if (matches == NO_INDEX)
        return NULL;
    require(encoder, matches);
    return symbolic_collection(encoder->pool, &text);
}

static Fit fit_string(Encoder *encoder, const Type *type, const Symbolic *value)
{
    TermPool *pool = encoder->pool;
    const Collection whole = symbolic_as_collection(pool, value, VALUE_SYMBOL);
    const Collection kept = collection_compact(pool, &whole, type->max_length);
    const Term matches = meets_pattern(encoder, type, &kept);
    if (matches == NO_INDEX)
        return (Fit){TERM_TRUE, encoder_escape(encoder, TERM_TRUE)};
    const Term fits =
        smt_and_not(pool, whole.when, collection_is_longer(pool, &whole, type->max_length));
    return (Fit){smt_and(pool, fits, matches), symbolic_collection(pool, &kept)};
}

static void features_of_string(Encoder *encoder, const Type *type, const Symbolic *value,
                               Term guard, Terms *features)
{
    (void)type;
    const Collection text = symbolic_as_collection(encoder->pool, value, VALUE_SYMBOL);
    add_length(encoder, &text, guard, features);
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
    case TYPE_STRING: return (Domain){any_string, fit_string, features_of_string};
    case TYPE_SEQUENCE:
    case TYPE_SET:
    case TYPE_MAP: return (Domain){any_collection, fit_collection, features_of_collection};
    case TYPE_RECORD: return (Domain){any_record, fit_record, features_of_record};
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
