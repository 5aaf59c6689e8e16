/* Follows the phrase down to the part that decides it, and notes on the way the step, state or
 * object that each quantifier was settled by. */
#include "mtcore/campaign/language/explain.h"

#include "mtcore/campaign/language/quantify.h"

typedef struct {
    Evaluation *evaluation;
    Text text;
    IndexVec steps;
} Explainer;

static void name_step(Explainer *explainer, const char *preposition, size_t number)
{
    const TraceStep *step = &explainer->evaluation->trace->steps.items[number - 1];
    text_format(&explainer->text, "%s step %zu %s", preposition, number, step->text);
    index_vec_add_once(explainer->evaluation->arena, &explainer->steps, (Index)number);
}

static bool mentions_action(const Trace *trace, const Syntax *phrase)
{
    if (phrase->kind == SYNTAX_NAME)
        return trace_find(trace, SYMBOL_ACTION, phrase->token->text) != NULL;
    for (size_t i = phrase_is_over_steps(phrase); i < phrase->parts.count; i++)
        if (mentions_action(trace, phrase->parts.items[i]))
            return true;
    return false;
}

/* A moment is named by the step that starts there if steps are at issue, and else by the step that
 * brought its state about. */
static void name_witness(Explainer *explainer, const Syntax *phrase)
{
    const Evaluation *evaluation = explainer->evaluation;
    const bool has_step = evaluation->moment < evaluation->trace->steps.count;
    if (explainer->text.length > 0)
        text_add(&explainer->text, ", ");
    if (phrase->variables.count > 0 && !phrase_is_over_steps(phrase))
        text_format(&explainer->text, "for %s = %s", phrase->variables.items[0],
                    datum_string(evaluation->arena, VEC_LAST(&evaluation->names).value));
    else if (phrase_is_over_steps(phrase) ||
             (has_step && mentions_action(evaluation->trace, phrase)))
        name_step(explainer, "at", evaluation->moment + 1);
    else if (evaluation->moment > 0)
        name_step(explainer, "after", evaluation->moment);
    else
        text_add(&explainer->text, "at the start");
}

static const char *quoted(const Explainer *explainer, const Syntax *phrase)
{
    Arena *arena = explainer->evaluation->arena;
    return string_format(arena, "'%s'", syntax_text(arena, phrase));
}

static void conclude(Explainer *explainer, const Syntax *phrase, const char *verdict)
{
    text_format(&explainer->text, "%s%s %s", explainer->text.length > 0 ? ": " : "",
                quoted(explainer, phrase), verdict);
}

static void add_compared_values(Explainer *explainer, const Syntax *phrase)
{
    Evaluation *evaluation = explainer->evaluation;
    for (size_t i = 0; i < (phrase->op == OP_IN ? 1 : 2); i++) {
        const Syntax *side = phrase->parts.items[i];
        const char *value = datum_string(evaluation->arena, phrase_value(evaluation, side));
        if (side->kind != SYNTAX_LITERAL &&
            !string_equal(value, syntax_text(evaluation->arena, side)))
            text_format(&explainer->text, "; %s is %s", quoted(explainer, side), value);
    }
}

/* The part to go on with, and what that is, or NULL if the explanation ends here. */
static const Syntax *deciding_part(Explainer *explainer, const Syntax *phrase, bool *truth)
{
    const Syntax *const *parts = phrase->parts.items;
    if (phrase->op == OP_NOT) {
        *truth = !*truth;
        return parts[0];
    }
    if (phrase->kind == SYNTAX_IMPLIES && !*truth)
        return parts[1];
    for (size_t i = 0; phrase->kind == (*truth ? SYNTAX_OR : SYNTAX_AND); i++)
        if (i + 1 == phrase->parts.count || phrase_holds(explainer->evaluation, parts[i]) == *truth)
            return parts[i];
    const size_t moment = explainer->evaluation->moment;
    if (phrase->kind < SYNTAX_BEFORE || !quantify_find_witness(explainer->evaluation, phrase)) {
        explainer->evaluation->moment = moment;
        conclude(explainer, phrase, *truth ? "holds" : "does not hold");
        if (phrase->kind == SYNTAX_COMPARISON)
            add_compared_values(explainer, phrase);
        return NULL;
    }
    name_witness(explainer, phrase);
    if (phrase->kind == SYNTAX_BEFORE || phrase->kind == SYNTAX_AFTER) {
        const bool is_before = phrase->kind == SYNTAX_BEFORE;
        conclude(explainer, parts[is_before], "comes with no earlier ");
        text_add(&explainer->text, quoted(explainer, parts[!is_before]));
        return NULL;
    }
    if (phrase->kind == SYNTAX_THERE_IS && phrase->parts.count == 1) {
        conclude(explainer, parts[0], "occurs");
        return NULL;
    }
    *truth = phrase->kind == SYNTAX_UNTIL ? false : *truth;
    return parts[phrase->kind >= SYNTAX_FOR_EACH];
}

Explanation explain_failure(Evaluation *evaluation, const Syntax *phrase)
{
    const size_t names = evaluation->names.count;
    const size_t moment = evaluation->moment;
    Explainer explainer = {evaluation, text_new(evaluation->arena)};
    for (bool truth = false; phrase;)
        phrase = deciding_part(&explainer, phrase, &truth);
    evaluation->names.count = names;
    evaluation->moment = moment;
    return (Explanation){text_string(&explainer.text), explainer.steps};
}
