/* Names, arithmetic and logic. Quantifiers and time are in quantify.c. */
#include "mtcore/campaign/language/evaluate.h"

#include "mtcore/campaign/language/quantify.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { WORK_PER_PHRASE = 4 };

typedef struct {
    const char *name;
    size_t arity;
    ExprOperator op; /* OP_COUNT if models have no such function */
    bool yields;     /* to an action of the same name */
} Builtin;

static const Builtin builtins[] = {
    {"min", 2, OP_MIN},         {"max", 2, OP_MAX},       {"abs", 1, OP_ABS, true},
    {"quot", 2, OP_QUOT, true}, {"rem", 2, OP_REM, true}, {"number", 1, OP_COUNT},
    {"now", 0, OP_COUNT},       {"steps", 0, OP_COUNT},   {"cost", 0, OP_COUNT}};

static const Builtin *builtin_named(const Trace *trace, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_equal(builtins[i].name, name))
            return builtins[i].yields && trace_find(trace, SYMBOL_ACTION, name) ? NULL
                                                                                : &builtins[i];
    return NULL;
}

size_t phrase_builtin_arity(const Trace *trace, const char *name)
{
    const Builtin *builtin = builtin_named(trace, name);
    return builtin ? builtin->arity : SIZE_MAX;
}

bool evaluation_goes_on(Evaluation *evaluation)
{
    return evaluation->diag->error_count == 0 && budget_spend(evaluation->budget, WORK_PER_PHRASE);
}

static const NamedDatum *evaluation_find(const Evaluation *evaluation, const char *name)
{
    for (size_t i = evaluation->names.count; i-- > 0;)
        if (string_equal(evaluation->names.items[i].name, name))
            return &evaluation->names.items[i];
    return NULL;
}

static int64_t expect_kind(Evaluation *evaluation, const Syntax *phrase, PhraseDatumKind kind)
{
    const PhraseDatum value = phrase_value(evaluation, phrase);
    if (value.kind != kind && evaluation_goes_on(evaluation))
        diag_error(evaluation->diag, phrase->position, "'%s' is %s here, which is not %s",
                   syntax_text(evaluation->arena, phrase), datum_string(evaluation->arena, value),
                   kind == DATUM_NUMBER ? "a whole number" : "true or false");
    return value.number;
}

bool phrase_holds(Evaluation *evaluation, const Syntax *phrase)
{
    return expect_kind(evaluation, phrase, DATUM_TRUTH) != 0;
}

int64_t phrase_number(Evaluation *evaluation, const Syntax *phrase)
{
    return expect_kind(evaluation, phrase, DATUM_NUMBER);
}

/* PDDL has no numbers, so objects such as t12 stand for them. */
static PhraseDatum number_in_name(Evaluation *evaluation, const Syntax *argument)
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

/* Numbers are calculated with by the model language's own operators. */
static PhraseDatum calculate(Evaluation *evaluation, ExprOperator op, const Syntax *phrase)
{
    Value operands[2] = {value_integer(1), value_integer(1)};
    for (size_t i = 0; i < phrase->parts.count; i++)
        operands[i] = value_integer(phrase_number(evaluation, syntax_part(phrase, i)));
    Value result = value_integer(0);
    Store store = {.arena = evaluation->arena};
    if (operator_apply(&store, op, operands, phrase->parts.count, &result) &&
        evaluation_goes_on(evaluation))
        diag_error(evaluation->diag, phrase->position, "'%s' %s",
                   syntax_text(evaluation->arena, phrase),
                   operands[1].integer == 0 ? "divides by zero" : "is too large");
    return result.kind == VALUE_BOOL ? datum_truth(result.integer) : datum_number(result.integer);
}

static PhraseDatum call_builtin(Evaluation *evaluation, const Builtin *builtin, const Syntax *call)
{
    if (builtin->op != OP_COUNT)
        return calculate(evaluation, builtin->op, call);
    if (builtin->arity > 0)
        return number_in_name(evaluation, syntax_part(call, 0));
    return datum_number(string_equal(builtin->name, "now") ? (int64_t)evaluation->moment + 1
                        : string_equal(builtin->name, "steps")
                            ? (int64_t)evaluation->trace->steps.count
                            : evaluation->trace->cost);
}

bool evaluation_match_step(Evaluation *evaluation, const Syntax *pattern, size_t step)
{
    const Trace *trace = evaluation->trace;
    if (step >= trace->steps.count ||
        strcasecmp(trace->steps.items[step].action, pattern->token->text) != 0)
        return false;
    for (size_t i = 0; i < pattern->parts.count; i++) {
        const Syntax *part = pattern->parts.items[i];
        const PhraseDatum argument = datum_read(trace->steps.items[step].arguments.items[i]);
        if (part->kind == SYNTAX_NAME && string_equal(part->token->text, PHRASE_WILDCARD))
            continue;
        if (part->kind == SYNTAX_NAME && *part->token->text == '?' &&
            !evaluation_find(evaluation, part->token->text))
            VEC_PUSH(evaluation->arena, &evaluation->names,
                     (NamedDatum){part->token->text, argument});
        else if (!datum_equal(phrase_value(evaluation, part), argument))
            return false;
    }
    return true;
}

static PhraseDatum observe(Evaluation *evaluation, const TraceSymbol *symbol, const Syntax *call)
{
    StringVec arguments = {0};
    for (size_t i = 0; i < call->parts.count; i++)
        VEC_PUSH(evaluation->arena, &arguments,
                 datum_string(evaluation->arena, phrase_value(evaluation, call->parts.items[i])));
    return evaluation->trace->observe(evaluation->trace, evaluation->moment, symbol, &arguments,
                                      call->position, evaluation->diag);
}

/* The order here is the one in which check.c resolves names. */
static PhraseDatum value_of_name(Evaluation *evaluation, const Syntax *call)
{
    const NamedDatum *named =
        call->parts.count == 0 ? evaluation_find(evaluation, call->token->text) : NULL;
    if (named)
        return named->value;
    const TraceSymbol *state = trace_find(evaluation->trace, SYMBOL_STATE, call->token->text);
    if (state && state->arity == call->parts.count)
        return observe(evaluation, state, call);
    const Builtin *builtin = builtin_named(evaluation->trace, call->token->text);
    if (builtin && builtin->arity == call->parts.count &&
        (evaluation->trace || call->parts.count > 0))
        return call_builtin(evaluation, builtin, call);
    const bool is_object =
        call->parts.count == 0 && trace_find(evaluation->trace, SYMBOL_OBJECT, call->token->text);
    if (!is_object && trace_find(evaluation->trace, SYMBOL_ACTION, call->token->text))
        return datum_truth(evaluation_match_step(evaluation, call, evaluation->moment));
    return datum_read(call->token->text);
}

/* Whether some part has that truth; those after it are not looked at. */
static bool has_part(Evaluation *evaluation, const Syntax *phrase, bool truth)
{
    for (size_t i = 0; i < phrase->parts.count; i++)
        if (phrase_holds(evaluation, syntax_part(phrase, i)) == truth)
            return true;
    return false;
}

static bool is_among(Evaluation *evaluation, const Syntax *item, const Syntax *const *parts,
                     size_t count)
{
    const PhraseDatum value = phrase_value(evaluation, item);
    for (size_t i = 0; i < count; i++)
        if (datum_equal(value, phrase_value(evaluation, parts[i])))
            return true;
    return false;
}

static bool is_member(Evaluation *evaluation, const Syntax *item, const Syntax *collection)
{
    if (collection->kind == SYNTAX_LIST)
        return is_among(evaluation, item, collection->parts.items, collection->parts.count);
    const int64_t number = phrase_number(evaluation, item);
    return number >= phrase_number(evaluation, syntax_part(collection, 0)) &&
           number <= phrase_number(evaluation, syntax_part(collection, 1));
}

PhraseDatum phrase_value(Evaluation *evaluation, const Syntax *phrase)
{
    if (!evaluation_goes_on(evaluation))
        return datum_truth(false);
    const Syntax *const *parts = phrase->parts.items;
    switch (phrase->kind) {
    case SYNTAX_NUMBER: return datum_number(phrase->number);
    case SYNTAX_LITERAL: return datum_read(phrase->token->text);
    case SYNTAX_NAME: return value_of_name(evaluation, phrase);
    case SYNTAX_IF:
        return phrase_value(
            evaluation, parts[phrase_holds(evaluation, parts[IF_CONDITION]) ? IF_THEN : IF_ELSE]);
    case SYNTAX_AND: return datum_truth(!has_part(evaluation, phrase, false));
    case SYNTAX_OR: return datum_truth(has_part(evaluation, phrase, true));
    case SYNTAX_IMPLIES:
        return datum_truth(!phrase_holds(evaluation, parts[0]) ||
                           phrase_holds(evaluation, parts[1]));
    default: break;
    }
    switch (phrase->op) {
    case OP_COUNT: return quantify_value(evaluation, phrase);
    case OP_NOT: return datum_truth(!phrase_holds(evaluation, parts[0]));
    case OP_EQUAL: return datum_truth(is_among(evaluation, parts[0], parts + 1, 1));
    case OP_NOT_EQUAL: return datum_truth(!is_among(evaluation, parts[0], parts + 1, 1));
    case OP_IN: return datum_truth(is_member(evaluation, parts[0], parts[1]));
    default: return calculate(evaluation, phrase->op, phrase);
    }
}
