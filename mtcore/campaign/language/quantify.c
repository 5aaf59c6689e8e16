#include "mtcore/campaign/language/quantify.h"

/* What a quantifier ranges over: steps, the members of a type, or numbers. */
typedef struct {
    const Syntax *quantifier;
    const TraceSymbol *type;
    int64_t next, last;
    size_t outer_names, outer_moment;
} Members;

static Members members_of(Evaluation *evaluation, const Syntax *quantifier)
{
    const Syntax *source = quantifier->parts.items[0];
    Members members = {quantifier, .outer_names = evaluation->names.count,
                       .outer_moment = evaluation->moment};
    if (phrase_is_over_steps(quantifier)) {
        members.last = (int64_t)evaluation->trace->steps.count - 1;
    } else if (source->kind == SYNTAX_RANGE) {
        members.next = phrase_number(evaluation, source->parts.items[0]);
        members.last = phrase_number(evaluation, source->parts.items[1]);
    } else {
        members.type = trace_find(evaluation->trace, SYMBOL_TYPE, source->token->text);
        members.last = members.type ? (int64_t)members.type->members.count - 1 : -1;
    }
    return members;
}

/* Binds the next member; if there is none, leaves the evaluation as it was before the first. */
static bool bind_next(Evaluation *evaluation, Members *members)
{
    const Syntax *quantifier = members->quantifier;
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
        } else if (phrase_is_over_steps(quantifier)) {
            if (!evaluation_match_step(evaluation, quantifier->parts.items[0], (size_t)number))
                continue;
            evaluation->moment = (size_t)number;
            value.number++;
        }
        if (quantifier->variables.count > 0)
            VEC_PUSH(evaluation->arena, &evaluation->names,
                     (NamedDatum){quantifier->variables.items[0], value});
        return true;
    }
}

static bool body_holds(Evaluation *evaluation, const Syntax *quantifier)
{
    return quantifier->parts.count < 2 || phrase_holds(evaluation, quantifier->parts.items[1]);
}

static bool find_member(Evaluation *evaluation, const Syntax *quantifier, bool wanted)
{
    for (Members members = members_of(evaluation, quantifier); bind_next(evaluation, &members);)
        if (body_holds(evaluation, quantifier) == wanted)
            return true;
    return false;
}

static int64_t count_members(Evaluation *evaluation, const Syntax *quantifier)
{
    int64_t count = 0;
    for (Members members = members_of(evaluation, quantifier); bind_next(evaluation, &members);)
        count += body_holds(evaluation, quantifier);
    return count;
}

bool quantify_has_members(Evaluation *evaluation, const Syntax *phrase)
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

static bool find_moment(Evaluation *evaluation, const Syntax *condition, bool wanted)
{
    for (; is_within_plan(evaluation); evaluation->moment++)
        if (phrase_holds(evaluation, condition) == wanted)
            return true;
    return false;
}

/* The first moment at which `later` holds, unless `earlier` has held before it. */
static bool find_too_early(Evaluation *evaluation, const Syntax *earlier, const Syntax *later)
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
static bool find_lapse(Evaluation *evaluation, const Syntax *lasting, const Syntax *release)
{
    for (; is_within_plan(evaluation) && !phrase_holds(evaluation, release); evaluation->moment++)
        if (!phrase_holds(evaluation, lasting))
            return true;
    return false;
}

static bool compares_numbers(Evaluation *evaluation, const Syntax *phrase)
{
    return (phrase->kind == SYNTAX_BEFORE || phrase->kind == SYNTAX_AFTER) &&
           phrase_value(evaluation, phrase->parts.items[0]).kind == DATUM_NUMBER;
}

bool quantify_find_witness(Evaluation *evaluation, const Syntax *phrase)
{
    const Syntax *const *parts = phrase->parts.items;
    if (compares_numbers(evaluation, phrase))
        return false;
    switch (phrase->kind) {
    case SYNTAX_BEFORE: return find_too_early(evaluation, parts[0], parts[1]);
    case SYNTAX_AFTER: return find_too_early(evaluation, parts[1], parts[0]);
    case SYNTAX_UNTIL: return find_lapse(evaluation, parts[0], parts[1]);
    case SYNTAX_ALWAYS: return find_moment(evaluation, parts[0], false);
    case SYNTAX_EVENTUALLY: return find_moment(evaluation, parts[0], true);
    case SYNTAX_FOR_EACH: return find_member(evaluation, phrase, false);
    case SYNTAX_THERE_IS: return find_member(evaluation, phrase, true);
    case SYNTAX_INITIALLY: evaluation->moment = 0; return true;
    case SYNTAX_FINALLY: evaluation->moment = evaluation->trace->steps.count; return true;
    case SYNTAX_NEXT: return ++evaluation->moment <= evaluation->trace->steps.count;
    default: return false;
    }
}

static bool truth_of(Evaluation *evaluation, const Syntax *phrase)
{
    if (compares_numbers(evaluation, phrase)) {
        const int64_t a = phrase_number(evaluation, phrase->parts.items[0]);
        const int64_t b = phrase_number(evaluation, phrase->parts.items[1]);
        return phrase->kind == SYNTAX_BEFORE ? a < b : a > b;
    }
    const bool is_existential =
        phrase->kind == SYNTAX_EVENTUALLY || phrase->kind == SYNTAX_THERE_IS;
    return quantify_find_witness(evaluation, phrase) == is_existential;
}

PhraseDatum quantify_value(Evaluation *evaluation, const Syntax *phrase)
{
    const size_t names = evaluation->names.count;
    const size_t moment = evaluation->moment;
    PhraseDatum value;
    if (phrase->kind == SYNTAX_COUNT)
        value = datum_number(count_members(evaluation, phrase));
    else if (phrase->kind < SYNTAX_NEXT || phrase->kind > SYNTAX_FINALLY)
        value = datum_truth(truth_of(evaluation, phrase));
    else if (quantify_find_witness(evaluation, phrase))
        value = phrase_value(evaluation, phrase->parts.items[0]);
    else
        value = datum_truth(false);
    evaluation->names.count = names;
    evaluation->moment = moment;
    return value;
}
