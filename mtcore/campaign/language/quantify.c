#include "mtcore/campaign/language/quantify.h"

/* What a quantifier ranges over: steps, the members of a type, or numbers. */
typedef struct {
    const Phrase *quantifier;
    const TraceSymbol *type;
    int64_t next, last;
    size_t outer_names, outer_moment;
} Members;

static Members members_of(Evaluation *evaluation, const Phrase *quantifier)
{
    const Phrase *source = quantifier->parts.items[0];
    Members members = {quantifier, .outer_names = evaluation->names.count,
                       .outer_moment = evaluation->moment};
    if (quantifier->over_steps) {
        members.last = (int64_t)evaluation->trace->steps.count - 1;
    } else if (source->kind == PHRASE_RANGE) {
        members.next = phrase_number(evaluation, source->parts.items[0]);
        members.last = phrase_number(evaluation, source->parts.items[1]);
    } else {
        members.type = trace_find(evaluation->trace, SYMBOL_TYPE, source->name);
        members.last = members.type ? (int64_t)members.type->members.count - 1 : -1;
    }
    return members;
}

/* Binds the next member; if there is none, leaves the evaluation as it was before the first. */
static bool bind_next(Evaluation *evaluation, Members *members)
{
    const Phrase *quantifier = members->quantifier;
    for (;;) {
        evaluation->names.count = members->outer_names;
        evaluation->moment = members->outer_moment;
        if (members->next > members->last || members->next == INT64_MAX ||
            !evaluation_goes_on(evaluation))
            return false;
        const int64_t number = members->next++;
        PhraseDatum value = datum_number(number);
        if (members->type) {
            value = datum_read(members->type->members.items[number]);
        } else if (quantifier->over_steps) {
            if (!evaluation_match_step(evaluation, quantifier->parts.items[0], (size_t)number))
                continue;
            evaluation->moment = (size_t)number;
            value.number++;
        }
        if (quantifier->name)
            VEC_PUSH(evaluation->arena, &evaluation->names, (NamedDatum){quantifier->name, value});
        return true;
    }
}

static bool body_holds(Evaluation *evaluation, const Phrase *quantifier)
{
    return quantifier->parts.count < 2 || phrase_holds(evaluation, quantifier->parts.items[1]);
}

static bool find_member(Evaluation *evaluation, const Phrase *quantifier, bool wanted)
{
    for (Members members = members_of(evaluation, quantifier); bind_next(evaluation, &members);)
        if (body_holds(evaluation, quantifier) == wanted)
            return true;
    return false;
}

static int64_t count_members(Evaluation *evaluation, const Phrase *quantifier)
{
    int64_t count = 0;
    for (Members members = members_of(evaluation, quantifier); bind_next(evaluation, &members);)
        count += body_holds(evaluation, quantifier);
    return count;
}

bool quantify_has_members(Evaluation *evaluation, const Phrase *phrase)
{
    Members members = members_of(evaluation, phrase);
    const bool has_any = bind_next(evaluation, &members);
    evaluation->names.count = members.outer_names;
    evaluation->moment = members.outer_moment;
    return has_any;
}

static bool is_within_plan(Evaluation *evaluation)
{
    return evaluation->moment <= evaluation->trace->steps.count && evaluation_goes_on(evaluation);
}

static bool find_moment(Evaluation *evaluation, const Phrase *condition, bool wanted)
{
    for (; is_within_plan(evaluation); evaluation->moment++)
        if (phrase_holds(evaluation, condition) == wanted)
            return true;
    return false;
}

/* The first moment at which `later` holds, unless `earlier` has held before it. */
static bool find_too_early(Evaluation *evaluation, const Phrase *earlier, const Phrase *later)
{
    for (; is_within_plan(evaluation); evaluation->moment++) {
        if (phrase_holds(evaluation, later))
            return true;
        if (phrase_holds(evaluation, earlier))
            break;
    }
    return false;
}

/* The first moment at which `lasting` fails, unless `release` has held by then. */
static bool find_lapse(Evaluation *evaluation, const Phrase *lasting, const Phrase *release)
{
    for (; is_within_plan(evaluation) && !phrase_holds(evaluation, release); evaluation->moment++)
        if (!phrase_holds(evaluation, lasting))
            return true;
    return false;
}

static bool compares_numbers(Evaluation *evaluation, const Phrase *phrase)
{
    return (phrase->kind == PHRASE_BEFORE || phrase->kind == PHRASE_AFTER) &&
           phrase_value(evaluation, phrase->parts.items[0]).kind == DATUM_NUMBER;
}

bool quantify_find_witness(Evaluation *evaluation, const Phrase *phrase)
{
    const Phrase *const *parts = phrase->parts.items;
    if (compares_numbers(evaluation, phrase))
        return false;
    switch (phrase->kind) {
    case PHRASE_BEFORE: return find_too_early(evaluation, parts[0], parts[1]);
    case PHRASE_AFTER: return find_too_early(evaluation, parts[1], parts[0]);
    case PHRASE_UNTIL: return find_lapse(evaluation, parts[0], parts[1]);
    case PHRASE_ALWAYS: return find_moment(evaluation, parts[0], false);
    case PHRASE_EVENTUALLY: return find_moment(evaluation, parts[0], true);
    case PHRASE_FOR_EACH: return find_member(evaluation, phrase, false);
    case PHRASE_THERE_IS: return find_member(evaluation, phrase, true);
    case PHRASE_INITIALLY: evaluation->moment = 0; return true;
    case PHRASE_FINALLY: evaluation->moment = evaluation->trace->steps.count; return true;
    case PHRASE_NEXT: return ++evaluation->moment <= evaluation->trace->steps.count;
    default: return false;
    }
}

static bool truth_of(Evaluation *evaluation, const Phrase *phrase)
{
    if (compares_numbers(evaluation, phrase)) {
        const int64_t a = phrase_number(evaluation, phrase->parts.items[0]);
        const int64_t b = phrase_number(evaluation, phrase->parts.items[1]);
        return phrase->kind == PHRASE_BEFORE ? a < b : a > b;
    }
    const bool is_existential =
        phrase->kind == PHRASE_EVENTUALLY || phrase->kind == PHRASE_THERE_IS;
    return quantify_find_witness(evaluation, phrase) == is_existential;
}

PhraseDatum quantify_value(Evaluation *evaluation, const Phrase *phrase)
{
    const size_t names = evaluation->names.count;
    const size_t moment = evaluation->moment;
    PhraseDatum value;
    if (phrase->kind == PHRASE_COUNT)
        value = datum_number(count_members(evaluation, phrase));
    else if (phrase->kind < PHRASE_NEXT || phrase->kind > PHRASE_FINALLY)
        value = datum_truth(truth_of(evaluation, phrase));
    else if (quantify_find_witness(evaluation, phrase))
        value = phrase_value(evaluation, phrase->parts.items[0]);
    else
        value = datum_truth(false);
    evaluation->names.count = names;
    evaluation->moment = moment;
    return value;
}
