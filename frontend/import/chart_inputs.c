/* A chart's conditions. One is translated as far as it can be: under its `and`, `or` and `not`,
 * each part that has no translation becomes an input.
 *
 * Inputs that compare one unknown with constants, and that are read at the same moment, cannot
 * have any values whatever. The combinations that no number or string gives are assumed away. The
 * unknown may be a real, so there is always room between two integers. */
#include "frontend/import/chart_data.h"

#include "base/sort.h"

#include <string.h>

enum { MOST_RELATED = 64 }; /* inputs about one unknown; more are left unrelated */

const char *opaque_name(ChartData *data, const Syntax *code)
{
    const Syntax *receiver = code_receiver(code);
    const bool is_own = !receiver || code_is_name(receiver, "this self");
    const bool is_bare = code->kind == SYNTAX_FIELD || code->kind == SYNTAX_CALL;
    return is_own && is_bare && code->parts.count == (receiver != NULL)
               ? code_name(code)
               : syntax_text(data->arena, code);
}

/* All guards of an event are read at once, and so are those of the eventless ways out of a state.
 */
static const void *moment_of(const Site *site)
{
    if (!site->is_guard)
        return site->snippet.text;
    return site->transition->event ? (const void *)site->transition->event
                                   : site->transition->sources.items[0];
}

static bool is_read_at(const OpaqueInput *input, const void *moment)
{
    for (size_t i = input->moments.count; i-- > 0;)
        if (input->moments.items[i] == moment)
            return true;
    return false;
}

static Term input_term(ChartData *data, const char *key, OpaqueInput shape)
{
    const Interned interned = intern_string(data->arena, &data->input_keys, key);
    shape.position = data->site.snippet.position;
    shape.scope = data->site.snippet.scope;
    if (interned.is_new)
        VEC_PUSH(data->arena, &data->inputs, shape);
    OpaqueInput *input = &data->inputs.items[interned.index];
    if (shape.code && !is_read_at(input, moment_of(&data->site)))
        VEC_PUSH(data->arena, &input->moments, moment_of(&data->site));
    const Term term = term_name(data->arena, input->name, SORT_BOOL, NO_INDEX);
    return input->is_negated == shape.is_negated ? term : term_not(&data->translator, term);
}

/* A comparison is the set of orderings for which it holds. */
enum { BELOW = 1, LEVEL = 2, ABOVE = 4, ANY_ORDERING = 7 };

static unsigned orderings_of(ExprOperator op)
{
    switch (op) {
    case OP_LESS: return BELOW;
    case OP_EQUAL: return LEVEL;
    case OP_GREATER: return ABOVE;
    case OP_LESS_EQUAL: return BELOW | LEVEL;
    case OP_GREATER_EQUAL: return LEVEL | ABOVE;
    default: return BELOW | ABOVE;
    }
}

static Term opaque_condition(ChartData *data, const Syntax *code)
{
    const char *name = opaque_name(data, code);
    if (code->kind != SYNTAX_COMPARISON)
        return input_term(data, name, (OpaqueInput){name});
    const unsigned orderings = orderings_of(code->op);
    const bool is_negated = (orderings & (orderings - 1)) != 0;
    const bool is_strict = data->translator.is_script && token_is(code->token, "=== !==");
    const char *key =
        string_format(data->arena, "%s\n%u %d\n%s", syntax_text(data->arena, syntax_part(code, 0)),
                      is_negated ? ANY_ORDERING - orderings : orderings,
                      is_strict && syntax_part(code, 1)->kind == SYNTAX_NULL,
                      syntax_text(data->arena, syntax_part(code, 1)));
    return input_term(data, key, (OpaqueInput){name, .is_negated = is_negated, .code = code});
}

Term chart_test(ChartData *data, const Syntax *code)
{
    Translator *translator = &data->translator;
    if (code->op == OP_NOT)
        return term_not(translator, chart_test(data, syntax_part(code, 0)));
    const bool compares_with_truth = (code->op == OP_EQUAL || code->op == OP_NOT_EQUAL) &&
                                     syntax_part(code, 1)->kind == SYNTAX_TRUTH &&
                                     may_be_truth(data, syntax_part(code, 0));
    if (compares_with_truth || code_is_logical(code)) {
        const Term left = chart_test(data, syntax_part(code, 0));
        const Term right = chart_test(data, syntax_part(code, 1));
        return compares_with_truth ? term_binary(translator, code->op, left, right)
                                   : term_logic(translator, code->kind, left, right);
    }
    const Term term = term_condition(translator, code);
    return term.syntax ? term : opaque_condition(data, code);
}

/* UML writes a guard in square brackets. */
Term chart_condition(ChartData *data, Site site)
{
    chart_data_visit(data, site);
    if (snippet_is_empty(&site.snippet))
        return term_truth(true);
    const Syntax *code = chart_condition_code(data, &site.snippet);
    if (code)
        return chart_test(data, code->kind == SYNTAX_LIST && code->parts.count == 1
                                    ? syntax_part(code, 0)
                                    : code);
    const char *text = words_of(data->arena, site.snippet.text, strlen(site.snippet.text));
    if (text[0] == '[' && strchr(text, ']') == text + strlen(text) - 1)
        text = words_of(data->arena, text + 1, strlen(text) - 2);
    return *text ? input_term(data, text, (OpaqueInput){text}) : term_truth(true);
}

/* Relations. */

/* An input as `unknown OP constant`. Two unknowns are compared by way of their difference. */
typedef struct {
    const OpaqueInput *input;
    const char *unknown;
    unsigned orderings;
    double constant; /* a string stands as a number of its own */
} Threshold;

typedef VEC(Threshold) Thresholds;

static bool number_of(const Syntax *code, double *number)
{
    if (code->op == OP_NEGATE && number_of(syntax_part(code, 0), number)) {
        *number = -*number;
        return true;
    }
    *number = (double)code->number;
    return code->kind == SYNTAX_NUMBER || (code->kind == SYNTAX_LITERAL && !code_is_string(code) &&
                                           string_to_real(code_name(code), number));
}

static Threshold threshold_of(Arena *arena, Interner *strings, const OpaqueInput *input)
{
    const Syntax *sides[] = {syntax_part(input->code, 0), syntax_part(input->code, 1)};
    const char *texts[] = {syntax_text(arena, sides[0]), syntax_text(arena, sides[1])};
    Threshold threshold = {input, .orderings = orderings_of(input->code->op)};
    const bool equates = input->code->op == OP_EQUAL || input->code->op == OP_NOT_EQUAL;
    size_t other = strcmp(texts[0], texts[1]) < 0;
    const char *against = NULL;
    for (size_t i = 2; !against && i-- > 0;) {
        const bool is_word =
            equates && (code_is_string(sides[i]) || sides[i]->kind == SYNTAX_QUALIFIED);
        if (is_word)
            threshold.constant = intern_string(arena, strings, code_name(sides[i])).index;
        against = is_word ? "'" : number_of(sides[i], &threshold.constant) ? "" : NULL;
        other = against ? i : other;
    }
    if (!against)
        threshold.constant = 0;
    if (other == 0)
        threshold.orderings = (threshold.orderings & LEVEL) | (threshold.orderings & BELOW) << 2 |
                              threshold.orderings >> 2;
    threshold.unknown = string_format(arena, "%s\n%s\n%s", input->scope ? input->scope : "",
                                      texts[1 - other], against ? against : texts[other]);
    return threshold;
}

static bool holds_at(const Threshold *threshold, double constant, int side)
{
    const int order =
        constant != threshold->constant ? COMPARE(constant, threshold->constant) : side;
    return threshold->orderings & (order < 0 ? BELOW : order > 0 ? ABOVE : LEVEL);
}

/* Bit i of `truths` is the value of input i. Only the constants and their two sides can differ. */
static bool is_possible(const Threshold *const *group, size_t count, unsigned truths)
{
    for (size_t at = 0; at < count * 3; at++) {
        unsigned found = 0;
        for (size_t i = 0; i < count; i++)
            found |= (unsigned)holds_at(group[i], group[at / 3]->constant, (int)(at % 3) - 1) << i;
        if (found == truths)
            return true;
    }
    return false;
}

static bool are_read_together(const OpaqueInput *a, const OpaqueInput *b)
{
    for (size_t i = 0; i < a->moments.count; i++)
        if (is_read_at(b, a->moments.items[i]))
            return true;
    return false;
}

static void assume(ChartData *data, Doc *assumptions, const Threshold *const *group, size_t count,
                   unsigned truths)
{
    Translator *translator = &data->translator;
    Term any = term_truth(false);
    for (size_t i = 0; i < count; i++) {
        const Term input = term_name(data->arena, group[i]->input->name, SORT_BOOL, NO_INDEX);
        any = term_logic(translator, SYNTAX_OR, any,
                         truths >> i & 1 ? term_not(translator, input) : input);
    }
    doc_push(assumptions, term_doc(data->arena, any, assumptions->position));
}

/* The conditions are intervals of a line, or all but a point of it. They have a value in common if
 * every two do, unless one leaves out the only point that two others share. */
static void relate(ChartData *data, Doc *assumptions, const Thresholds *earlier,
                   const Threshold *last)
{
    for (size_t i = 0; i < earlier->count; i++) {
        const Threshold *group[3] = {last, &earlier->items[i]};
        if (!are_read_together(last->input, group[1]->input))
            continue;
        for (unsigned truths = 0; truths < 4; truths++)
            if (!is_possible(group, 2, truths))
                assume(data, assumptions, group, 2, truths);
        for (size_t j = 0; j < i && group[1]->constant == last->constant; j++) {
            group[2] = &earlier->items[j];
            for (unsigned truths = 0; group[2]->constant == last->constant && truths < 8; truths++)
                if (are_read_together(last->input, group[2]->input) &&
                    !is_possible(group, 3, truths) && is_possible(group, 2, truths & 3) &&
                    is_possible(group + 1, 2, truths >> 1) &&
                    is_possible((const Threshold *[]){last, group[2]}, 2,
                                (truths & 1) | (truths >> 2) << 1))
                    assume(data, assumptions, group, 3, truths);
        }
    }
}

void chart_add_inputs(ChartData *data, Doc *variables)
{
    Arena *arena = data->arena;
    Interner unknowns = {0};
    Interner strings = {0};
    Thresholds *groups = ARENA_ARRAY(arena, Thresholds, data->inputs.count);
    for (size_t i = 0; i < data->inputs.count; i++) {
        const OpaqueInput *input = &data->inputs.items[i];
        diag_note(data->diag, input->position,
                  "this condition is opaque; tests set it as the input '%s'", input->name);
        Doc *variable = doc_put(variables, input->name, doc_at(doc_map(arena), input->position));
        doc_put_bool(variable, "input", true);
        if (!input->code || code_mentions(input->code, "random rand"))
            continue;
        const Threshold threshold = threshold_of(arena, &strings, input);
        Thresholds *group = &groups[intern_string(arena, &unknowns, threshold.unknown).index];
        Doc *assumptions = doc_at(doc_list(arena), input->position);
        if (group->count == MOST_RELATED) {
            diag_note(data->diag, input->position,
                      "it is not related to the %d others about the same value", MOST_RELATED);
            continue;
        }
        relate(data, assumptions, group, &threshold);
        doc_put_unless_empty(variable, "assumes", assumptions);
        VEC_PUSH(arena, group, threshold);
    }
}
