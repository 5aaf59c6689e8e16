/* A chart's guards and effects in our language. A guard is translated as far as it can be: under
 * its `and`, `or` and `not`, each part that has no translation becomes an input. */
#include "frontend/import/chart_data.h"

#include <string.h>

/* Domains are learnt in a rehearsal, before things have their final names. */
static bool is_rehearsal(const ChartData *data)
{
    return data->translator.domains != NULL;
}

static bool is_first_mention(ChartData *data, const char *kind, const char *name)
{
    return !is_rehearsal(data) &&
           intern_string(data->arena, &data->noted, string_format(data->arena, "%s %s", kind, name))
               .is_new;
}

static Doc *text_here(ChartData *data, const char *text)
{
    return doc_at(doc_string(data->arena, text), data->site.snippet.position);
}

static Doc *term_here(ChartData *data, Term term)
{
    return term_doc(data->arena, term, data->site.snippet.position);
}

static const char *whole_text(ChartData *data)
{
    const char *text = data->site.snippet.text ? data->site.snippet.text : "";
    return words_of(data->arena, text, strlen(text));
}

/* `beep()` is called beep. */
static const char *opaque_name(ChartData *data, const Syntax *code)
{
    const bool is_own = !code_receiver(code) || code_is_name(code_receiver(code), "this self");
    const bool is_bare = code->kind == SYNTAX_FIELD || code->kind == SYNTAX_CALL;
    return is_own && is_bare && code->parts.count == (code_receiver(code) != NULL)
               ? code_name(code)
               : syntax_text(data->arena, code);
}

/* Conditions. */

static Term input_term(ChartData *data, const char *key, const char *name, bool is_negated)
{
    const Interned interned = intern_string(data->arena, &data->input_keys, key);
    if (interned.is_new)
        VEC_PUSH(data->arena, &data->inputs,
                 (OpaqueInput){name, data->site.snippet.position, is_negated});
    const OpaqueInput *input = &data->inputs.items[interned.index];
    const Term term = term_name(data->arena, input->name, SORT_BOOL, NO_INDEX);
    return input->is_negated == is_negated ? term : term_not(&data->translator, term);
}

/* The comparisons come in pairs of opposites. */
static Term opaque_condition(ChartData *data, const Syntax *code)
{
    const char *name = opaque_name(data, code);
    if (code->kind != SYNTAX_COMPARISON)
        return input_term(data, name, name, false);
    static const ExprOperator pairs[] = {OP_EQUAL,         OP_NOT_EQUAL, OP_LESS,
                                         OP_GREATER_EQUAL, OP_GREATER,   OP_LESS_EQUAL};
    unsigned ordinal = 0;
    while (pairs[ordinal] != code->op)
        ordinal++;
    const char *key =
        string_format(data->arena, "%s\n%u\n%s", syntax_text(data->arena, syntax_part(code, 0)),
                      ordinal / 2, syntax_text(data->arena, syntax_part(code, 1)));
    return input_term(data, key, name, ordinal % 2 == 1);
}

static Term condition_term(ChartData *data, const Syntax *code)
{
    Translator *translator = &data->translator;
    if (code->op == OP_NOT)
        return term_not(translator, condition_term(data, syntax_part(code, 0)));
    const bool compares_with_truth = (code->op == OP_EQUAL || code->op == OP_NOT_EQUAL) &&
                                     syntax_part(code, 1)->kind == SYNTAX_TRUTH;
    if (compares_with_truth || code_is_logical(code)) {
        const Term left = condition_term(data, syntax_part(code, 0));
        const Term right = condition_term(data, syntax_part(code, 1));
        return compares_with_truth ? term_binary(translator, code->op, left, right)
                                   : term_logic(translator, code->kind, left, right);
    }
    const Term term = term_condition(translator, code);
    return term.syntax ? term : opaque_condition(data, code);
}

Term chart_condition(ChartData *data, Site site)
{
    chart_data_visit(data, site);
    if (snippet_is_empty(&site.snippet))
        return term_truth(true);
    const Syntax *code = code_read_expression(data->arena, &site.snippet);
    if (code)
        return condition_term(data, code);
    const char *text = whole_text(data);
    if (text[0] == '[' && strchr(text, ']') == text + strlen(text) - 1)
        text = words_of(data->arena, text + 1, strlen(text) - 2);
    return *text ? input_term(data, text, text, false) : term_truth(true);
}

/* Statements. */

static Doc *add_statement(ChartData *data, Doc *statements, const char *key, Doc *value)
{
    Doc *statement = doc_push(statements, doc_at(doc_map(data->arena), value->position));
    doc_put(statement, key, value);
    return statement;
}

static void add_action(ChartData *data, Doc *statements, const char *name)
{
    if (is_first_mention(data, "action", name))
        diag_note(data->diag, data->site.snippet.position,
                  "this effect is opaque; tests expect it as the action '%s'", name);
    add_statement(data, statements, "action", text_here(data, name));
}

static Term value_term(ChartData *data, const ChartDatum *target, const Syntax *value)
{
    const Term term = target->sort == SORT_BOOL ? condition_term(data, value)
                                                : term_translate(&data->translator, value);
    term_fits(&data->translator, target->sort, target->domain, term);
    return term;
}

static void add_assignment(ChartData *data, Doc *statements, const ChartDatum *target,
                           const Syntax *value)
{
    Doc *set = doc_at(doc_map(data->arena), data->site.snippet.position);
    doc_put(set, target->name, term_here(data, value_term(data, target, value)));
    add_statement(data, statements, "set", set);
}

static void add_raise(ChartData *data, Doc *statements, const ChartEvent *event, bool is_sent)
{
    if (data->is_trigger[event->number])
        add_statement(data, statements, is_sent ? "send" : "raise", text_here(data, event->name));
    else if (is_first_mention(data, "raise", event->name))
        diag_note(data->diag, data->site.snippet.position,
                  "'%s' is raised, but triggers nothing; it is left out", event->name);
}

static void add_branch(ChartData *data, Doc *statements, Doc *condition, Doc *then, Doc *otherwise)
{
    if (doc_count(then) + doc_count(otherwise) == 0)
        return;
    Doc *statement = add_statement(data, statements, "if", condition);
    doc_put(statement, "then", then);
    if (doc_count(otherwise) > 0)
        doc_put(statement, "else", otherwise);
}

/* An event with parameters cannot be raised, and one that triggers nothing is meant for others. */
static const ChartEvent *raised_event(const ChartData *data, const Syntax *code)
{
    const Index found = code->kind == SYNTAX_RAISE
                            ? intern_find_string(&data->chart->event_names, code_name(code))
                            : NO_INDEX;
    const ChartEvent *event = found == NO_INDEX ? NULL : data->chart->events.items[found];
    return event && data->is_trigger[found] && event->params.count == 0 ? event : NULL;
}

static void add_code(ChartData *data, Doc *statements, const Syntax *code)
{
    const ChartDatum *target =
        code->kind == SYNTAX_ASSIGN ? chart_data_find(data, syntax_part(code, 0)) : NULL;
    if (code->kind == SYNTAX_BLOCK) {
        for (size_t i = 0; i < code->parts.count; i++)
            add_code(data, statements, syntax_part(code, i));
    } else if (code->kind == SYNTAX_BRANCH) {
        Doc *condition = term_here(data, condition_term(data, syntax_part(code, 0)));
        Doc *then = doc_list(data->arena);
        Doc *otherwise = doc_list(data->arena);
        add_code(data, then, syntax_part(code, 1));
        if (code->parts.count > 2)
            add_code(data, otherwise, syntax_part(code, 2));
        add_branch(data, statements, condition, then, otherwise);
    } else if (target && !target->is_lost) {
        add_assignment(data, statements, target, syntax_part(code, 1));
    } else if (raised_event(data, code)) {
        add_raise(data, statements, raised_event(data, code), false);
    } else {
        add_action(data, statements, opaque_name(data, code));
    }
}

static void add_assigning_step(ChartData *data, Doc *statements, const ChartStep *step)
{
    const ChartDatum *target = chart_data_find(data, chart_step_location(data->arena, step));
    if (datum_is_tracked(target))
        add_assignment(data, statements, target, code_read_expression(data->arena, &step->snippet));
    else
        add_action(data, statements,
                   string_format(data->arena, "%s = %s", step->location, whole_text(data)));
}

static void add_branching_step(ChartData *data, Doc *statements, const ChartStep *step)
{
    const ChartEvent *event = data->site.event;
    Doc *condition = term_here(data, chart_condition(data, data->site));
    Doc *then = doc_list(data->arena);
    Doc *otherwise = doc_list(data->arena);
    chart_add_statements(data, then, &step->then, event);
    chart_add_statements(data, otherwise, &step->otherwise, event);
    add_branch(data, statements, condition, then, otherwise);
}

void chart_add_statements(ChartData *data, Doc *statements, const ChartBlock *block,
                          const ChartEvent *event)
{
    for (size_t i = 0; i < block->count; i++) {
        const ChartStep *step = &block->items[i];
        chart_data_visit(data, (Site){step->snippet, event});
        const Syntax *code =
            step->kind == STEP_CODE ? code_read_statements(data->arena, &step->snippet) : NULL;
        if (code)
            add_code(data, statements, code);
        else if (step->kind == STEP_ASSIGN)
            add_assigning_step(data, statements, step);
        else if (step->kind == STEP_RAISE)
            add_raise(data, statements, step->event, step->is_sent);
        else if (step->kind == STEP_IF)
            add_branching_step(data, statements, step);
        else
            add_action(data, statements, whole_text(data));
    }
}

/* Variables. */

/* Visits the declared initial value; NULL if there is none. */
static const Syntax *visit_initial(ChartData *data, const ChartDatum *datum)
{
    if (!datum->declared || snippet_is_empty(&datum->declared->initial))
        return NULL;
    chart_data_visit(data, (Site){datum->declared->initial});
    data->site.snippet.scope = datum->scope;
    return code_read_expression(data->arena, &datum->declared->initial);
}

static Term initial_term(ChartData *data, const ChartDatum *datum)
{
    const Syntax *code = visit_initial(data, datum);
    const Term declared = code ? value_term(data, datum, code) : NO_TERM;
    if (declared.is_constant)
        return declared;
    if (datum->sort != SORT_SYMBOL)
        return datum->sort == SORT_BOOL ? term_truth(false) : term_integer(&data->translator, 0);
    domain_mark(data->translator.domains, datum->domain, DOMAIN_NULLABLE);
    return term_null();
}

void chart_add_initial_values(ChartData *data, Doc *start)
{
    for (size_t i = 0; i < data->data.count; i++) {
        const ChartDatum *datum = data->data.items[i];
        if (datum->event || !datum_is_tracked(datum))
            continue;
        initial_term(data, datum);
        const Syntax *code = visit_initial(data, datum);
        if (code && !value_term(data, datum, code).is_constant)
            add_assignment(data, start, datum, code);
    }
}

static void add_variable(ChartData *data, Doc *variables, const ChartDatum *datum)
{
    Doc *variable = doc_put(variables, datum->name, doc_at(doc_map(data->arena), datum->position));
    const Quantity quantity = {datum->name, NULL, datum->position, datum->sort, datum->domain};
    doc_put(variable, "type", domain_type(&data->domains, &quantity, data->diag));
    doc_put(variable, "initial", term_doc(data->arena, initial_term(data, datum), datum->position));
    if (datum->declared && datum->declared->is_hidden)
        doc_put_bool(variable, "hidden", true);
}

Doc *chart_variables(ChartData *data)
{
    Doc *variables = doc_map(data->arena);
    for (size_t i = 0; i < data->data.count; i++) {
        const ChartDatum *datum = data->data.items[i];
        if (!datum->event && datum_is_tracked(datum))
            add_variable(data, variables, datum);
        else if (!datum->event && datum->is_assigned)
            diag_note(data->diag, datum->lost_at.source ? datum->lost_at : datum->position,
                      "'%s' is given a value that the model cannot know, so it is not tracked",
                      datum->label);
    }
    for (size_t i = 0; i < data->inputs.count; i++) {
        const OpaqueInput *input = &data->inputs.items[i];
        diag_note(data->diag, input->position,
                  "this condition is opaque; tests set it as the input '%s'", input->name);
        doc_put_bool(doc_put(variables, input->name, doc_at(doc_map(data->arena), input->position)),
                     "input", true);
    }
    return variables;
}
