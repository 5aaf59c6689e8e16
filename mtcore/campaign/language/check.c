#include "mtcore/campaign/language/check.h"

#include "mtcore/campaign/language/evaluate.h"

#include <string.h>

static bool is_bound(const Vocabulary *vocabulary, const char *name)
{
    return string_vec_find(&vocabulary->bound, name) != NO_INDEX;
}

static void add_symbol_names(const Vocabulary *vocabulary, SymbolKind kind, StringVec *names)
{
    for (size_t i = 0; vocabulary->trace && i < vocabulary->trace->symbols[kind].list.count; i++)
        VEC_PUSH(vocabulary->arena, names, vocabulary->trace->symbols[kind].list.items[i].name);
}

static const TraceSymbol *require_symbol(Vocabulary *vocabulary, SymbolKind kind,
                                         const Phrase *name)
{
    const TraceSymbol *symbol = trace_find(vocabulary->trace, kind, name->name);
    if (symbol)
        return symbol;
    StringVec known = {0};
    add_symbol_names(vocabulary, kind, &known);
    diag_error(vocabulary->diag, name->position, "there is no %s '%s'",
               kind == SYMBOL_ACTION ? "action" : "type", name->name);
    diag_suggest(vocabulary->diag, name->name, known.items, known.count);
    return NULL;
}

static void report_arity(Vocabulary *vocabulary, const Phrase *call, size_t arity)
{
    diag_error(vocabulary->diag, call->position, "'%s' takes %s, not %zu", call->name,
               string_counted(vocabulary->arena, arity, "argument"), call->parts.count);
}

/* The last arguments of a step may be left out. */
static void check_pattern(Vocabulary *vocabulary, const Phrase *pattern, bool may_bind)
{
    const TraceSymbol *action = require_symbol(vocabulary, SYMBOL_ACTION, pattern);
    if (action && pattern->parts.count > action->arity)
        report_arity(vocabulary, pattern, action->arity);
    for (size_t i = 0; i < pattern->parts.count; i++) {
        const Phrase *part = pattern->parts.items[i];
        const bool is_bare = part->kind == PHRASE_NAME && part->parts.count == 0;
        if (is_bare && may_bind && *part->name == '?')
            VEC_PUSH(vocabulary->arena, &vocabulary->bound, part->name);
        else if (!is_bare || !string_equal(part->name, PHRASE_WILDCARD))
            phrase_check(vocabulary, part);
    }
}

static void report_unknown_name(Vocabulary *vocabulary, const Phrase *call)
{
    diag_error(vocabulary->diag, call->position, "'%s' is not known here", call->name);
    const char *stem = string_slice(vocabulary->arena, call->name, strcspn(call->name, "-"));
    StringVec known = {0};
    VEC_APPEND(vocabulary->arena, &known, &vocabulary->bound);
    add_symbol_names(vocabulary, SYMBOL_STATE, &known);
    add_symbol_names(vocabulary, SYMBOL_ACTION, &known);
    add_symbol_names(vocabulary, SYMBOL_OBJECT, &known);
    VEC_APPEND(vocabulary->arena, &known, &vocabulary->words);
    if (is_bound(vocabulary, stem) && call->parts.count == 0)
        diag_hint(vocabulary->diag, "a subtraction needs spaces around its '-'");
    else if (*call->name == '?' || string_equal(call->name, PHRASE_WILDCARD))
        diag_hint(vocabulary->diag, "bind a variable with 'for each' or 'there is'");
    else
        diag_suggest(vocabulary->diag, call->name, known.items, known.count);
}

static bool stands_for_itself(const Vocabulary *vocabulary, const char *name)
{
    return datum_read(name).kind == DATUM_TRUTH ||
           string_vec_find(&vocabulary->words, name) != NO_INDEX ||
           trace_find(vocabulary->trace, SYMBOL_OBJECT, name);
}

static void check_name(Vocabulary *vocabulary, const Phrase *call)
{
    const size_t count = call->parts.count;
    const TraceSymbol *state = trace_find(vocabulary->trace, SYMBOL_STATE, call->name);
    const bool is_state = state && state->arity == count;
    const size_t builtin_arity = phrase_builtin_arity(call->name);
    const bool is_builtin = builtin_arity == count && (count > 0 || vocabulary->trace);
    if (count == 0 && is_bound(vocabulary, call->name)) {
        if (!is_state)
            return;
        diag_error(vocabulary->diag, call->position,
                   "'%s' is both a name of this campaign and a part of the state", call->name);
        diag_hint(vocabulary->diag, "rename the parameter");
    } else if (is_state || is_builtin) {
        for (size_t i = 0; i < count; i++)
            phrase_check(vocabulary, call->parts.items[i]);
    } else if (trace_find(vocabulary->trace, SYMBOL_ACTION, call->name)) {
        check_pattern(vocabulary, call, false);
    } else if (count == 0 && stands_for_itself(vocabulary, call->name)) {
        return;
    } else if (state || (builtin_arity != SIZE_MAX && builtin_arity != count)) {
        report_arity(vocabulary, call, state ? state->arity : builtin_arity);
    } else {
        report_unknown_name(vocabulary, call);
    }
}

static void check_quantifier(Vocabulary *vocabulary, const Phrase *quantifier)
{
    const size_t outer = vocabulary->bound.count;
    const Phrase *source = quantifier->parts.items[0];
    if (quantifier->over_steps)
        check_pattern(vocabulary, source, true);
    else if (source->kind == PHRASE_RANGE)
        phrase_check(vocabulary, source);
    else if (source->kind == PHRASE_NAME && source->parts.count == 0)
        require_symbol(vocabulary, SYMBOL_TYPE, source);
    else
        diag_error(vocabulary->diag, source->position, "expected a type, or a range such as 1..3");
    if (quantifier->name)
        VEC_PUSH(vocabulary->arena, &vocabulary->bound, quantifier->name);
    if (quantifier->parts.count > 1)
        phrase_check(vocabulary, quantifier->parts.items[1]);
    vocabulary->bound.count = outer;
}

void phrase_check(Vocabulary *vocabulary, const Phrase *phrase)
{
    if (phrase->kind == PHRASE_NAME) {
        check_name(vocabulary, phrase);
    } else if (phrase->kind >= PHRASE_FOR_EACH) {
        check_quantifier(vocabulary, phrase);
    } else if (phrase->kind >= PHRASE_BEFORE && !vocabulary->trace) {
        diag_error(vocabulary->diag, phrase->position, "only a requirement can speak of time");
    } else {
        for (size_t i = 0; i < phrase->parts.count; i++)
            phrase_check(vocabulary, phrase->parts.items[i]);
    }
}

void phrase_check_action(Vocabulary *vocabulary, const char *name, Position at)
{
    require_symbol(vocabulary, SYMBOL_ACTION, &(Phrase){PHRASE_NAME, at, .name = name});
}
