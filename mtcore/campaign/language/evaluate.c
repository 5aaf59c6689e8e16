/* Names, arithmetic and logic. Quantifiers and time are in quantify.c. */
#include "mtcore/campaign/language/evaluate.h"

#include "mtcore/campaign/language/quantify.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { WORK_PER_PHRASE = 4 };

typedef enum {
    BUILTIN_MIN,
    BUILTIN_MAX,
    BUILTIN_NUMBER,
    BUILTIN_NOW,
    BUILTIN_STEPS,
    BUILTIN_COST,
    BUILTIN_NONE,
} Builtin;

static const struct {
    const char *name;
    size_t arity;
} builtins[] = {{"min", 2}, {"max", 2}, {"number", 1}, {"now", 0}, {"steps", 0}, {"cost", 0}};

static Builtin builtin_named(const char *name)
{
    Builtin builtin = 0;
    while (builtin < BUILTIN_NONE && !string_equal(builtins[builtin].name, name))
        builtin++;
    return builtin;
}

size_t phrase_builtin_arity(const char *name)
{
    const Builtin builtin = builtin_named(name);
    return builtin == BUILTIN_NONE ? SIZE_MAX : builtins[builtin].arity;
}

bool evaluation_goes_on(Evaluation *evaluation)
{
    return evaluation->diag->error_count == 0 && budget_spend(evaluation->budget, WORK_PER_PHRASE);
}

const NamedDatum *evaluation_find(const Evaluation *evaluation, const char *name)
{
    for (size_t i = evaluation->names.count; i-- > 0;)
        if (string_equal(evaluation->names.items[i].name, name))
            return &evaluation->names.items[i];
    return NULL;
}

static int64_t expect_kind(Evaluation *evaluation, const Phrase *phrase, PhraseDatumKind kind)
{
    const PhraseDatum value = phrase_value(evaluation, phrase);
    if (value.kind != kind && evaluation_goes_on(evaluation))
        diag_error(evaluation->diag, phrase->position, "'%s' is %s here, which is not %s",
                   phrase_string(evaluation->arena, phrase), datum_string(evaluation->arena, value),
                   kind == DATUM_NUMBER ? "a whole number" : "true or false");
    return value.number;
}

bool phrase_holds(Evaluation *evaluation, const Phrase *phrase)
{
    return expect_kind(evaluation, phrase, DATUM_TRUTH) != 0;
}

int64_t phrase_number(Evaluation *evaluation, const Phrase *phrase)
{
    return expect_kind(evaluation, phrase, DATUM_NUMBER);
}

/* PDDL has no numbers, so objects such as t12 stand for them. */
static PhraseDatum number_in_name(Evaluation *evaluation, const Phrase *argument)
{
    const char *name = datum_string(evaluation->arena, phrase_value(evaluation, argument));
    const char *digits = name + strlen(name);
    while (digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    int64_t number = 0;
    if (!string_to_integer(digits, &number) && evaluation_goes_on(evaluation))
        diag_error(evaluation->diag, argument->position, "'%s' does not end in a number", name);
    return datum_number(number);
}

static PhraseDatum call_builtin(Evaluation *evaluation, Builtin builtin, const Phrase *call)
{
    if (builtin == BUILTIN_NUMBER)
        return number_in_name(evaluation, call->parts.items[0]);
    if (builtin == BUILTIN_NOW)
        return datum_number((int64_t)evaluation->moment + 1);
    if (builtin == BUILTIN_STEPS)
        return datum_number((int64_t)evaluation->trace->steps.count);
    if (builtin == BUILTIN_COST)
        return datum_number(evaluation->trace->cost);
    const int64_t a = phrase_number(evaluation, call->parts.items[0]);
    const int64_t b = phrase_number(evaluation, call->parts.items[1]);
    return datum_number((a < b) == (builtin == BUILTIN_MIN) ? a : b);
}

bool evaluation_match_step(Evaluation *evaluation, const Phrase *pattern, size_t step)
{
    const Trace *trace = evaluation->trace;
    if (step >= trace->steps.count ||
        strcasecmp(trace->steps.items[step].action, pattern->name) != 0)
        return false;
    for (size_t i = 0; i < pattern->parts.count; i++) {
        const Phrase *part = pattern->parts.items[i];
        const PhraseDatum argument = datum_read(trace->steps.items[step].arguments.items[i]);
        if (part->kind == PHRASE_NAME && string_equal(part->name, PHRASE_WILDCARD))
            continue;
        if (part->kind == PHRASE_NAME && *part->name == '?' &&
            !evaluation_find(evaluation, part->name))
            VEC_PUSH(evaluation->arena, &evaluation->names, (NamedDatum){part->name, argument});
        else if (!datum_equal(phrase_value(evaluation, part), argument))
            return false;
    }
    return true;
}

static PhraseDatum observe(Evaluation *evaluation, const TraceSymbol *symbol, const Phrase *call)
{
    StringVec arguments = {0};
    for (size_t i = 0; i < call->parts.count; i++)
        VEC_PUSH(evaluation->arena, &arguments,
                 datum_string(evaluation->arena, phrase_value(evaluation, call->parts.items[i])));
    return evaluation->trace->observe(evaluation->trace, evaluation->moment, symbol, &arguments,
                                      call->position, evaluation->diag);
}

/* The order here is the one in which check.c resolves names. */
static PhraseDatum value_of_name(Evaluation *evaluation, const Phrase *call)
{
    const NamedDatum *named =
        call->parts.count == 0 ? evaluation_find(evaluation, call->name) : NULL;
    if (named)
        return named->value;
    const TraceSymbol *state = trace_find(evaluation->trace, SYMBOL_STATE, call->name);
    if (state && state->arity == call->parts.count)
        return observe(evaluation, state, call);
    const Builtin builtin = builtin_named(call->name);
    if (phrase_builtin_arity(call->name) == call->parts.count &&
        (evaluation->trace || call->parts.count > 0))
        return call_builtin(evaluation, builtin, call);
    const bool is_object =
        call->parts.count == 0 && trace_find(evaluation->trace, SYMBOL_OBJECT, call->name);
    if (!is_object && trace_find(evaluation->trace, SYMBOL_ACTION, call->name))
        return datum_truth(evaluation_match_step(evaluation, call, evaluation->moment));
    return datum_read(call->name);
}

/* Rounds down, as Python and the model language do. */
static bool divide(PhraseKind kind, int64_t a, int64_t b, int64_t *result)
{
    if (b == 0 || (b == -1 && a == INT64_MIN))
        return false;
    const bool was_rounded_up = a % b != 0 && (a < 0) != (b < 0);
    *result = kind == PHRASE_DIVIDED ? a / b - was_rounded_up : a % b + (was_rounded_up ? b : 0);
    return true;
}

static PhraseDatum calculate(Evaluation *evaluation, const Phrase *phrase)
{
    const int64_t a = phrase_number(evaluation, phrase->parts.items[0]);
    const int64_t b = phrase_number(evaluation, phrase->parts.items[1]);
    int64_t result = 0;
    bool exists;
    switch (phrase->kind) {
    case PHRASE_LESS: return datum_truth(a < b);
    case PHRASE_AT_MOST: return datum_truth(a <= b);
    case PHRASE_GREATER: return datum_truth(a > b);
    case PHRASE_AT_LEAST: return datum_truth(a >= b);
    case PHRASE_PLUS: exists = !__builtin_add_overflow(a, b, &result); break;
    case PHRASE_MINUS: exists = !__builtin_sub_overflow(a, b, &result); break;
    case PHRASE_TIMES: exists = !__builtin_mul_overflow(a, b, &result); break;
    default: exists = divide(phrase->kind, a, b, &result); break;
    }
    if (!exists && evaluation_goes_on(evaluation))
        diag_error(evaluation->diag, phrase->position, "'%s' %s",
                   phrase_string(evaluation->arena, phrase),
                   b == 0 ? "divides by zero" : "is too large");
    return datum_number(result);
}

static bool connect(Evaluation *evaluation, const Phrase *phrase)
{
    const bool first = phrase_holds(evaluation, phrase->parts.items[0]);
    switch (phrase->kind) {
    case PHRASE_AND: return first && phrase_holds(evaluation, phrase->parts.items[1]);
    case PHRASE_OR: return first || phrase_holds(evaluation, phrase->parts.items[1]);
    case PHRASE_IMPLIES: return !first || phrase_holds(evaluation, phrase->parts.items[1]);
    default: return !first;
    }
}

static bool are_equal(Evaluation *evaluation, const Phrase *phrase)
{
    const PhraseDatum first = phrase_value(evaluation, phrase->parts.items[0]);
    return datum_equal(first, phrase_value(evaluation, phrase->parts.items[1]));
}

PhraseDatum phrase_value(Evaluation *evaluation, const Phrase *phrase)
{
    if (!evaluation_goes_on(evaluation))
        return datum_truth(false);
    const Phrase *const *parts = phrase->parts.items;
    switch (phrase->kind) {
    case PHRASE_NUMBER: return datum_number(phrase->number);
    case PHRASE_TEXT: return datum_read(phrase->name);
    case PHRASE_NAME: return value_of_name(evaluation, phrase);
    case PHRASE_CHOICE:
        return phrase_value(evaluation, parts[phrase_holds(evaluation, parts[1]) ? 0 : 2]);
    case PHRASE_NOT:
    case PHRASE_AND:
    case PHRASE_OR:
    case PHRASE_IMPLIES: return datum_truth(connect(evaluation, phrase));
    case PHRASE_EQUAL: return datum_truth(are_equal(evaluation, phrase));
    case PHRASE_UNEQUAL: return datum_truth(!are_equal(evaluation, phrase));
    default:
        return phrase->kind < PHRASE_BEFORE ? calculate(evaluation, phrase)
                                            : quantify_value(evaluation, phrase);
    }
}
