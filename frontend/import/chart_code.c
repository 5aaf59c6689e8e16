/* A chart's effects and variables in our language. */
#include "frontend/import/chart_data.h"

#include "frontend/import/javascript.h"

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
    Translator *translator = &data->translator;
    if (target->sort == SORT_LIST)
        return array_written(data, target, value);
    const Term term = target->sort == SORT_BOOL && may_be_truth(data, value)
                          ? chart_test(data, value)
                          : js_stored(translator, term_translate(translator, value));
    term_fits(translator, target->sort, target->domain, term);
    return term;
}

/* Whether all of the target is tracked. The members of an object are given their values at once. */
static bool put_value(ChartData *data, Doc *set, const ChartDatum *target, const Syntax *value)
{
    if (datum_is_tracked(target))
        doc_put(set, target->name, term_here(data, value_term(data, target, value)));
    bool is_whole = !target->is_lost;
    for (size_t i = 0; !target->is_lost && i < target->members.count; i++) {
        const ChartDatum *member = target->members.items[i];
        is_whole &= put_value(data, set, member, member_value(data->arena, value, member));
    }
    return is_whole;
}

static bool add_assignment(ChartData *data, Doc *statements, const ChartDatum *target,
                           const Syntax *value)
{
    Doc *set = doc_at(doc_map(data->arena), data->site.snippet.position);
    const bool is_whole = target && put_value(data, set, target, value);
    if (doc_count(set) > 0)
        add_statement(data, statements, "set", set);
    return is_whole;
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

/* Whether the model knows all that the statement does. */
static bool add_change(ChartData *data, Doc *statements, const Syntax *code)
{
    const Syntax *array = array_changed_by(data, code);
    if (array)
        return add_assignment(data, statements, chart_data_find(data, array), code);
    if (code->kind != SYNTAX_ASSIGN)
        return false;
    const bool is_known = add_assignment(
        data, statements, chart_data_find(data, syntax_part(code, 0)), syntax_part(code, 1));
    const Syntax *removal = array_removal_in(data, code);
    return (!removal || add_change(data, statements, removal)) && is_known;
}

static void add_code(ChartData *data, Doc *statements, const Syntax *code)
{
    if (code->kind == SYNTAX_BLOCK) {
        for (size_t i = 0; i < code->parts.count; i++)
            add_code(data, statements, syntax_part(code, i));
    } else if (code->kind == SYNTAX_BRANCH) {
        Doc *condition = term_here(data, chart_test(data, syntax_part(code, 0)));
        Doc *then = doc_list(data->arena);
        Doc *otherwise = doc_list(data->arena);
        add_code(data, then, syntax_part(code, 1));
        if (code->parts.count > 2)
            add_code(data, otherwise, syntax_part(code, 2));
        add_branch(data, statements, condition, then, otherwise);
    } else if (raised_event(data, code)) {
        add_raise(data, statements, raised_event(data, code), false);
    } else if (!add_change(data, statements, code)) {
        add_action(data, statements, opaque_name(data, code));
    }
}

static void add_branching_step(ChartData *data, Doc *statements, const ChartStep *step)
{
    const Site site = data->site;
    Doc *condition = term_here(data, chart_condition(data, site));
    Doc *then = doc_list(data->arena);
    Doc *otherwise = doc_list(data->arena);
    chart_add_statements(data, then, &step->then, site);
    chart_add_statements(data, otherwise, &step->otherwise, site);
    add_branch(data, statements, condition, then, otherwise);
}

static bool has_literal(const Syntax *code)
{
    for (size_t i = 0; i < code->parts.count; i++)
        if (has_literal(syntax_part(code, i)))
            return true;
    return code->kind == SYNTAX_LIST || code->kind == SYNTAX_OBJECT;
}

static bool names_known_data(const ChartData *data, const Syntax *code)
{
    const ChartDatum *datum = chart_data_find(data, code);
    for (size_t i = 0; i < code->parts.count; i++)
        if (names_known_data(data, syntax_part(code, i)))
            return true;
    return datum && !datum->is_lost;
}

/* NULL for what is one action: also a script that works on structures of which none is tracked. */
static const Syntax *statements_of(ChartData *data, const ChartStep *step)
{
    const Syntax *code =
        step->kind == STEP_CODE || step->kind == STEP_ASSIGN ? chart_step_code(data, step) : NULL;
    return code && data->translator.is_script && has_literal(code) && !names_known_data(data, code)
               ? NULL
               : code;
}

void chart_add_statements(ChartData *data, Doc *statements, const ChartBlock *block, Site site)
{
    for (size_t i = 0; i < block->count; i++) {
        const ChartStep *step = &block->items[i];
        site.snippet = step->snippet;
        chart_data_visit(data, site);
        const Syntax *code = statements_of(data, step);
        if (code)
            add_code(data, statements, code);
        else if (step->kind == STEP_ASSIGN)
            add_action(data, statements,
                       string_format(data->arena, "%s = %s", step->location, whole_text(data)));
        else if (step->kind == STEP_RAISE)
            add_raise(data, statements, step->event, step->is_sent);
        else if (step->kind == STEP_IF)
            add_branching_step(data, statements, step);
        else
            add_action(data, statements, whole_text(data));
    }
}

Doc *chart_effect(ChartData *data, const ChartTransition *transition)
{
    Doc *statements = doc_at(doc_list(data->arena), transition->position);
    const Site site = {{.position = transition->position}, transition};
    chart_data_visit(data, site);
    if (data->last_event && (transition->event || transition->done))
        add_assignment(data, statements, data->last_event,
                       code_read_expression(data->arena, &(Snippet){LAST_EVENT}));
    chart_add_statements(data, statements, &transition->effect, site);
    return statements;
}

/* Variables. */

static Term declared_value(ChartData *data, const ChartDatum *datum)
{
    chart_data_visit(data, datum->initial_site);
    return datum->initial ? value_term(data, datum, datum->initial) : NO_TERM;
}

static Term initial_term(ChartData *data, const ChartDatum *datum)
{
    const Term declared = declared_value(data, datum);
    if (declared.is_constant)
        return declared;
    if (datum->sort == SORT_SYMBOL || datum->absences) {
        if (datum->sort == SORT_SYMBOL)
            domain_mark(data->translator.domains, datum->domain, DOMAIN_NULLABLE);
        return term_null();
    }
    if (datum->sort == SORT_LIST && !datum_is_length(datum))
        return term_sequence(data->arena, OP_LIST, NULL, 0, SORT_LIST, NO_INDEX);
    return datum->sort == SORT_BOOL ? term_truth(false) : term_integer(&data->translator, 0);
}

void chart_add_initial_values(ChartData *data, Doc *start)
{
    for (size_t i = 0; i < data->data.count; i++) {
        const ChartDatum *datum = data->data.items[i];
        if (datum->event || !datum_is_tracked(datum))
            continue;
        initial_term(data, datum);
        if (datum->initial && !declared_value(data, datum).is_constant)
            add_assignment(data, start, datum, datum->initial);
    }
}

static Doc *variable_type(ChartData *data, const ChartDatum *datum)
{
    Quantity quantity = {datum->name, NULL,          datum->position,
                         datum->sort, datum->domain, .is_optional = datum->absences != 0};
    if (datum->sort == SORT_LIST) {
        quantity.sort = datum_is_length(datum) ? SORT_INTEGER : datum->item_sort;
        quantity.domain = datum_is_length(datum) ? datum->length_domain : datum->domain;
    }
    return datum->sort == SORT_LIST && !datum_is_length(datum)
               ? domain_sequence_type(&data->domains, &quantity, datum->length_domain, data->diag)
               : domain_type(&data->domains, &quantity, data->diag);
}

static void add_variable(ChartData *data, Doc *variables, const ChartDatum *datum)
{
    Doc *variable = doc_put(variables, datum->name, doc_at(doc_map(data->arena), datum->position));
    if (datum_is_length(datum))
        diag_note(data->diag, datum->position, "only the length of '%s' is tracked", datum->label);
    doc_put(variable, "type", variable_type(data, datum));
    doc_put(variable, "initial", term_doc(data->arena, initial_term(data, datum), datum->position));
    if (datum->is_hidden)
        doc_put_bool(variable, "hidden", true);
}

static void note_loss(ChartData *data, const ChartDatum *datum)
{
    const ChartDatum *owner = datum->owner;
    if (!datum->is_assigned || (owner && (owner->is_lost || owner->sort != SORT_RECORD)))
        return;
    const bool is_whole = datum->sort == SORT_LIST || datum->sort == SORT_RECORD;
    diag_note(data->diag, datum->lost_at.source ? datum->lost_at : datum->position,
              "'%s' %s, so it is not tracked", datum->label,
              !datum->lost_at.source && !datum->is_read &&
                      (is_whole || owner || datum->sort == SORT_SYMBOL)
                  ? "is never read"
              : is_whole ? "is used in a way that the model cannot follow"
                         : "is given a value that the model cannot know");
}

Doc *chart_variables(ChartData *data)
{
    Doc *variables = doc_map(data->arena);
    for (size_t i = 0; i < data->data.count; i++) {
        const ChartDatum *datum = data->data.items[i];
        if (!datum->event && datum_is_tracked(datum))
            add_variable(data, variables, datum);
        else if (!datum->event && datum->is_lost)
            note_loss(data, datum);
    }
    chart_add_inputs(data, variables);
    return variables;
}
