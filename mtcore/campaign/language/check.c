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
                                         const Syntax *name)
{
    const TraceSymbol *symbol = trace_find(vocabulary->trace, kind, name->token->text);
    if (symbol)
        return symbol;
    StringVec known = {0};
    add_symbol_names(vocabulary, kind, &known);
    diag_error(vocabulary->diag, name->position, "there is no %s '%s'",
               kind == SYMBOL_ACTION ? "action" : "type", name->token->text);
    diag_suggest(vocabulary->diag, name->token->text, known.items, known.count);
    return NULL;
}

static void check_parts(Vocabulary *vocabulary, const Syntax *phrase)
{
    for (size_t i = 0; i < phrase->parts.count; i++)
        phrase_check(vocabulary, syntax_part(phrase, i));
}

static void report_arity(Vocabulary *vocabulary, const Syntax *call, size_t arity)
{
    diag_error(vocabulary->diag, call->position, "'%s' takes %s, not %zu", call->token->text,
               string_counted(vocabulary->arena, arity, "argument"), call->parts.count);
}

/* The last arguments of a step may be left out. */
static void check_pattern(Vocabulary *vocabulary, const Syntax *pattern, bool may_bind)
{
    const TraceSymbol *action = require_symbol(vocabulary, SYMBOL_ACTION, pattern);
    if (action && pattern->parts.count > action->arity)
        report_arity(vocabulary, pattern, action->arity);
    for (size_t i = 0; i < pattern->parts.count; i++) {
        const Syntax *part = pattern->parts.items[i];
        const bool is_bare = part->kind == SYNTAX_NAME && part->parts.count == 0;
        if (is_bare && may_bind && *part->token->text == '?')
            VEC_PUSH(vocabulary->arena, &vocabulary->bound, part->token->text);
        else if (!is_bare || !string_equal(part->token->text, PHRASE_WILDCARD))
            phrase_check(vocabulary, part);
    }
}

static void report_unknown_name(Vocabulary *vocabulary, const Syntax *call)
{
    diag_error(vocabulary->diag, call->position, "'%s' is not known here", call->token->text);
    const char *stem =
        string_slice(vocabulary->arena, call->token->text, strcspn(call->token->text, "-"));
    StringVec known = {0};
    VEC_APPEND(vocabulary->arena, &known, &vocabulary->bound);
    add_symbol_names(vocabulary, SYMBOL_STATE, &known);
    add_symbol_names(vocabulary, SYMBOL_ACTION, &known);
    add_symbol_names(vocabulary, SYMBOL_OBJECT, &known);
    VEC_APPEND(vocabulary->arena, &known, &vocabulary->words);
    if (is_bound(vocabulary, stem) && call->parts.count == 0)
        diag_hint(vocabulary->diag, "a subtraction needs spaces around its '-'");
    else if (*call->token->text == '?' || string_equal(call->token->text, PHRASE_WILDCARD))
        diag_hint(vocabulary->diag, "bind a variable with 'for each' or 'there is'");
    else
        diag_suggest(vocabulary->diag, call->token->text, known.items, known.count);
}

static bool stands_for_itself(const Vocabulary *vocabulary, const char *name)
{
    return datum_read(name).kind == DATUM_TRUTH ||
           string_vec_find(&vocabulary->words, name) != NO_INDEX ||
           trace_find(vocabulary->trace, SYMBOL_OBJECT, name);
}

static void check_name(Vocabulary *vocabulary, const Syntax *call)
{
    const size_t count = call->parts.count;
    const TraceSymbol *state = trace_find(vocabulary->trace, SYMBOL_STATE, call->token->text);
    const bool is_state = state && state->arity == count;
    const size_t builtin_arity = phrase_builtin_arity(vocabulary->trace, call->token->text);
    const bool is_builtin = builtin_arity == count && (count > 0 || vocabulary->trace);
    if (count == 0 && is_bound(vocabulary, call->token->text)) {
        if (!is_state)
            return;
        diag_error(vocabulary->diag, call->position,
                   "'%s' is both a name of this campaign and a part of the state",
                   call->token->text);
        diag_hint(vocabulary->diag, "rename the parameter");
    } else if (is_state || is_builtin) {
        check_parts(vocabulary, call);
    } else if (trace_find(vocabulary->trace, SYMBOL_ACTION, call->token->text)) {
        check_pattern(vocabulary, call, false);
    } else if (count == 0 && stands_for_itself(vocabulary, call->token->text)) {
        return;
    } else if (state || (builtin_arity != SIZE_MAX && builtin_arity != count)) {
        report_arity(vocabulary, call, state ? state->arity : builtin_arity);
    } else {
        report_unknown_name(vocabulary, call);
    }
}

static void check_quantifier(Vocabulary *vocabulary, const Syntax *quantifier)
{
    const size_t outer = vocabulary->bound.count;
    const Syntax *source = quantifier->parts.items[0];
    if (phrase_is_over_steps(quantifier))
        check_pattern(vocabulary, source, true);
    else if (source->kind == SYNTAX_RANGE)
        check_parts(vocabulary, source);
    else if (source->kind == SYNTAX_NAME && source->parts.count == 0)
        require_symbol(vocabulary, SYMBOL_TYPE, source);
    else
        diag_error(vocabulary->diag, source->position, "expected a type, or a range such as 1..3");
    if (quantifier->variables.count > 0)
        VEC_PUSH(vocabulary->arena, &vocabulary->bound, quantifier->variables.items[0]);
    if (quantifier->parts.count > 1)
        phrase_check(vocabulary, quantifier->parts.items[1]);
    vocabulary->bound.count = outer;
}

static bool is_collection(const Syntax *phrase)
{
    return phrase->kind == SYNTAX_LIST || phrase->kind == SYNTAX_RANGE;
}

/* The model language has more kinds of value than campaigns do. */
static bool lacks_meaning(const Syntax *phrase)
{
    return is_collection(phrase) || phrase->kind == SYNTAX_FIELD || phrase->kind == SYNTAX_CALL ||
           phrase->kind == SYNTAX_FOR ||
           (phrase->op >= OP_BIT_AND && phrase->op <= OP_SHIFT_RIGHT) || phrase->op == OP_ITEM ||
           phrase->op == OP_SLICE || phrase->op == OP_DIVIDE || phrase->op == OP_IN;
}

void phrase_check(Vocabulary *vocabulary, const Syntax *phrase)
{
    if (phrase->kind == SYNTAX_NAME) {
        check_name(vocabulary, phrase);
    } else if (phrase->kind >= SYNTAX_FOR_EACH) {
        check_quantifier(vocabulary, phrase);
    } else if (phrase->kind >= SYNTAX_BEFORE && !vocabulary->trace) {
        diag_error(vocabulary->diag, phrase->position, "only a requirement can speak of time");
    } else if (phrase->op == OP_IN && is_collection(syntax_part(phrase, 1))) {
        phrase_check(vocabulary, syntax_part(phrase, 0));
        check_parts(vocabulary, syntax_part(phrase, 1));
    } else if (lacks_meaning(phrase)) {
        diag_error(vocabulary->diag, phrase->position, "'%s' has no value in a campaign",
                   syntax_text(vocabulary->arena, phrase));
        diag_hint(
            vocabulary->diag,
            phrase->op == OP_DIVIDE
                ? "whole numbers are divided with //"
                : "values are whole numbers, truths and text; a list or a range may follow 'in'");
    } else {
        check_parts(vocabulary, phrase);
    }
}

void phrase_check_action(Vocabulary *vocabulary, const char *name, Position at)
{
    require_symbol(vocabulary, SYMBOL_ACTION,
                   &(Syntax){.token = &(Token){.text = name}, .position = at});
}
