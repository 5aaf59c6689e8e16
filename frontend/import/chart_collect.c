/* Finds a chart's variables: whatever is declared or assigned is one. Then it looks at how they are
 * used. An array or an object that is used as a whole may be changed through another name, so it
 * is lost. */
#include "frontend/import/chart_data.h"

#include <string.h>

enum { MOST_ITEMS_KEPT = 8 }; /* an array that is meant to grow longer is kept as its length */

/* A piece of the chart's code. */
typedef struct {
    Site site;
    const Syntax *code; /* NULL if it has no tree */
    bool is_statement;
    bool runs_at_reset; /* whatever else happens */
} Piece;

typedef struct {
    ChartData *data;
    VEC(Piece) pieces;
    const ChartDatum *updated; /* by the statement that is being looked at */
} Survey;

/* `step` is NULL for a condition. Each pass over the chart asks for the same code again. */
static const Syntax *parse_once(ChartData *data, const Snippet *snippet, const ChartStep *step)
{
    const void *const key[] = {snippet->text, step};
    const Interned known = intern_bytes(data->arena, &data->parsed_keys, key, sizeof key);
    if (known.is_new)
        VEC_PUSH(data->arena, &data->parsed,
                 !step ? code_read_expression(data->arena, snippet)
                 : step->kind == STEP_CODE
                     ? code_read_statements(data->arena, snippet)
                     : code_read_assignment(data->arena, step->location, snippet));
    return data->parsed.items[known.index];
}

const Syntax *chart_condition_code(ChartData *data, const Snippet *condition)
{
    return parse_once(data, condition, NULL);
}

const Syntax *chart_step_code(ChartData *data, const ChartStep *step)
{
    return parse_once(data, &step->snippet, step);
}

/* The pieces. */

static void add_condition(Survey *survey, Site site)
{
    Arena *arena = survey->data->arena;
    if (!snippet_is_empty(&site.snippet) && site.snippet.dialect == DIALECT_JAVASCRIPT)
        VEC_PUSH(arena, &survey->pieces,
                 (Piece){site, chart_condition_code(survey->data, &site.snippet)});
}

static void add_block(Survey *survey, const ChartBlock *block, Site site, bool runs_at_reset)
{
    Arena *arena = survey->data->arena;
    for (size_t i = 0; i < block->count; i++) {
        const ChartStep *step = &block->items[i];
        site.snippet = step->snippet;
        const bool is_code = step->kind == STEP_CODE || step->kind == STEP_ASSIGN;
        const Syntax *code = is_code ? chart_step_code(survey->data, step) : NULL;
        if (!code && step->kind == STEP_ASSIGN)
            site.snippet.text = string_format(arena, "%s = %s", step->location,
                                              step->snippet.text ? step->snippet.text : "");
        if (is_code)
            VEC_PUSH(arena, &survey->pieces, (Piece){site, code, true, runs_at_reset});
        if (step->kind == STEP_IF)
            add_condition(survey, site);
        add_block(survey, &step->then, site, false);
        add_block(survey, &step->otherwise, site, false);
    }
}

static bool is_entered_at_reset(const ChartState *state)
{
    const ChartState *parent = state->parent;
    if (!parent)
        return true;
    const ChartState *first =
        parent->initial.count > 0 ? parent->initial.items[0] : parent->children.items[0];
    return (parent->kind == STATE_PARALLEL || first == state) && is_entered_at_reset(parent);
}

static void add_state(Survey *survey, ChartState *state)
{
    ChartData *data = survey->data;
    state->name = state->label;
    if (!state->is_anonymous &&
        intern_string(data->arena, &data->state_labels, state->label).is_new)
        VEC_PUSH(data->arena, &data->labelled_states, state);
    for (size_t i = 0; i < state->deferred.count; i++) {
        const ChartEvent *event = state->deferred.items[i];
        for (size_t j = 0; j < event->params.count; j++) /* the queue holds no arguments */
            chart_data_lose(data, chart_data_add(data, (ChartDatum){event->params.items[j].label,
                                                                    .event = event}));
    }
    const Site entering = {.follows_effect = true};
    add_block(survey, &state->start, entering, !state->parent);
    add_block(survey, &state->entry, entering,
              state->entry.count > 0 && is_entered_at_reset(state));
    add_block(survey, &state->exit, (Site){0}, false);
}

static void add_transition(Survey *survey, const ChartTransition *transition)
{
    add_condition(survey, (Site){transition->guard, transition, true});
    for (size_t i = 0; i < transition->also.count; i++)
        add_condition(survey, (Site){transition->also.items[i].snippet, transition, true});
    add_block(survey, &transition->effect, (Site){.transition = transition}, false);
}

/* Assignments. */

/* The value is NULL if it has no tree. */
static void add_write(ChartData *data, ChartDatum *target, const Syntax *value)
{
    if (!target)
        return;
    target->is_assigned = true;
    if (target->event || !value) {
        chart_data_lose(data, target);
        return;
    }
    const bool is_array = value->kind == SYNTAX_LIST && data->translator.is_script;
    if (target->sort == SORT_UNKNOWN && (is_array || value->kind == SYNTAX_OBJECT))
        target->sort = is_array ? SORT_LIST : SORT_RECORD;
    for (size_t i = 0; value->kind == SYNTAX_OBJECT && i < value->parts.count; i++) {
        const Syntax *member = syntax_part(value, i);
        add_write(data, chart_data_member(data, target, code_name(member)), syntax_part(member, 0));
    }
    VEC_PUSH(data->arena, &data->writes, (DatumWrite){data->site, target, value});
}

static void collect_statement(ChartData *data, const Syntax *code)
{
    const Syntax *array = array_changed_by(data, code);
    ChartDatum *changed = array ? chart_data_claim(data, array) : NULL;
    if (changed)
        VEC_PUSH(data->arena, &data->writes, (DatumWrite){data->site, changed, code});
    if (code->kind == SYNTAX_ASSIGN && !array)
        add_write(data, chart_data_claim(data, syntax_part(code, 0)), syntax_part(code, 1));
    if (array_removal_in(data, code))
        collect_statement(data, array_removal_in(data, code));
    if (code->kind == SYNTAX_BLOCK && code->variables.count > 0)
        chart_data_claim(data, code_of_name(data->arena, code->variables.items[0]))
            ->starts_undefined = true;
    if (code->kind == SYNTAX_BLOCK || code->kind == SYNTAX_BRANCH)
        for (size_t i = code->kind == SYNTAX_BRANCH; i < code->parts.count; i++)
            collect_statement(data, syntax_part(code, i));
}

static void collect_piece(ChartData *data, const Piece *piece)
{
    chart_data_visit(data, piece->site);
    if (piece->code && piece->is_statement)
        collect_statement(data, piece->code);
    const StringVec names =
        piece->code ? (StringVec){0} : code_assigned_names(data->arena, &piece->site.snippet);
    for (size_t i = 0; i < names.count; i++) {
        add_write(data, chart_data_claim(data, code_of_name(data->arena, names.items[i])), NULL);
        const Syntax *shared = code_read_expression(
            data->arena, &(Snippet){string_format(data->arena, "global.%s", names.items[i])});
        if (shared && strstr(piece->site.snippet.text, "global."))
            add_write(data, chart_data_claim(data, shared), NULL);
    }
}

/* An object's literal also gives a value to the members that it lacks. */
static void complete_objects(ChartData *data)
{
    for (size_t i = 0; i < data->writes.count; i++) {
        const DatumWrite write = data->writes.items[i];
        chart_data_visit(data, write.site);
        if ((write.target->sort == SORT_RECORD) != (write.value->kind == SYNTAX_OBJECT))
            chart_data_lose(data, write.target);
        for (size_t j = 0; write.value->kind == SYNTAX_OBJECT && j < write.target->members.count;
             j++) {
            ChartDatum *member = write.target->members.items[j];
            const Syntax *value = member_value(data->arena, write.value, member);
            if (value->kind == SYNTAX_NULL)
                add_write(data, member, value);
        }
    }
    for (size_t i = 0; i < data->data.count; i++) {
        ChartDatum *datum = data->data.items[i];
        if (datum->owner && datum->owner->initial && !datum->initial) {
            datum->initial = member_value(data->arena, datum->owner->initial, datum);
            datum->initial_site = datum->owner->initial_site;
        }
    }
}

static void declare(Survey *survey, const ChartVariable *declared, const ChartEvent *event)
{
    ChartData *data = survey->data;
    ChartDatum *datum = chart_data_add(
        data, (ChartDatum){declared->label, declared->scope, .position = declared->position,
                           .event = event, .declared = declared, .sort = declared->sort,
                           .is_hidden = declared->is_hidden});
    domain_join(&data->domains, datum->domain,
                domain_of_enumeration(&data->domains, &declared->literals));
    for (size_t i = 0; i < declared->literals.count; i++)
        intern_string(data->arena, &data->literals, declared->literals.items[i]);
    datum->starts_undefined = !event && declared->initial.dialect == DIALECT_JAVASCRIPT;
    if (event || snippet_is_empty(&declared->initial))
        return;
    Site site = {declared->initial};
    site.snippet.scope = declared->scope;
    chart_data_visit(data, site);
    const Syntax *value = code_read_expression(data->arena, &declared->initial);
    datum->initial = value;
    datum->initial_site = site;
    datum->is_set_at_reset = true;
    add_write(data, datum, value);
    VEC_PUSH(data->arena, &survey->pieces, (Piece){site, value});
}

/* Code that runs after a transition's effect has begun finds the event's name in a variable. */
static void keep_event_names(Survey *survey)
{
    ChartData *data = survey->data;
    bool is_wanted = false;
    for (size_t i = 0; i < survey->pieces.count; i++) {
        const Site *site = &survey->pieces.items[i].site;
        const ChartTransition *of = site->transition;
        is_wanted |= (site->follows_effect || (of && !of->event && !of->done && !site->is_guard)) &&
                     strstr(site->snippet.text, LAST_EVENT);
    }
    if (!is_wanted)
        return;
    ChartDatum *last = chart_data_add(
        data, (ChartDatum){LAST_EVENT, .position = data->chart->root->position, .is_hidden = true});
    const Syntax *value = code_read_expression(data->arena, &(Snippet){LAST_EVENT});
    for (size_t i = 0; i < data->chart->transitions.count; i++) {
        const ChartTransition *transition = data->chart->transitions.items[i];
        chart_data_visit(data, (Site){{.position = transition->position}, transition});
        if (transition->event || transition->done)
            add_write(data, last, value);
    }
    data->last_event = last;
}

/* Uses. */

static void mark_read(Survey *survey, ChartDatum *datum)
{
    datum->is_read |= datum != survey->updated;
    if (datum->sort == SORT_LIST || datum->sort == SORT_RECORD)
        chart_data_lose(survey->data, datum);
}

static ChartDatum *array_named(const Survey *survey, const Syntax *code)
{
    ChartDatum *datum = code ? chart_data_find(survey->data, code) : NULL;
    return datum && datum->sort == SORT_LIST ? datum : NULL;
}

static void look_at(Survey *survey, const Syntax *code);

static void look_at_parts(Survey *survey, const Syntax *code, size_t first)
{
    for (size_t i = first; i < code->parts.count; i++)
        look_at(survey, syntax_part(code, i));
}

static void look_at(Survey *survey, const Syntax *code)
{
    ChartDatum *datum = chart_data_find(survey->data, code);
    ChartDatum *array = array_named(survey, array_read_by(code));
    if (datum) {
        mark_read(survey, datum);
    } else if (array) {
        array->is_read |= array != survey->updated;
        array->items_are_read |= code->kind != SYNTAX_FIELD && !code_is_call(code, "concat", 1) &&
                                 !code_is_call(code, "slice", 1) && !code_is_call(code, "slice", 2);
        look_at_parts(survey, code, 1);
    } else if (!code_is_name(code_receiver(code), "console")) {
        look_at_parts(survey, code, 0);
    }
    for (size_t i = 0; code->kind == SYNTAX_COMPARISON && i < 2; i++) {
        array = array_named(survey, array_read_by(syntax_part(code, i)));
        if (array && syntax_part(code, i)->kind == SYNTAX_FIELD &&
            syntax_part(code, 1 - i)->number > MOST_ITEMS_KEPT)
            array->item_sort = SORT_OTHER;
    }
}

static void mark_set_at_reset(ChartDatum *datum)
{
    datum->is_set_at_reset |= !datum->is_read;
    for (size_t i = 0; i < datum->members.count; i++)
        mark_set_at_reset(datum->members.items[i]);
}

static void look_at_statement(Survey *survey, const Syntax *code, bool runs_at_reset)
{
    ChartData *data = survey->data;
    const Syntax *removal = array_removal_in(data, code);
    ChartDatum *array = array_named(survey, array_changed_by(data, removal ? removal : code));
    ChartDatum *target =
        code->kind == SYNTAX_ASSIGN ? chart_data_find(data, syntax_part(code, 0)) : NULL;
    if (code->kind == SYNTAX_BLOCK || code->kind == SYNTAX_BRANCH) {
        for (size_t i = 0; i < code->parts.count; i++)
            look_at_statement(survey, syntax_part(code, i),
                              runs_at_reset && code->kind == SYNTAX_BLOCK);
        return;
    }
    if (array && removal && array == target)
        chart_data_lose(data, array);
    if (array && removal)
        array->is_read = array->items_are_read = true;
    if (target && runs_at_reset &&
        !code_mentions(syntax_part(code, 1), code_name(syntax_part(code, 0))))
        mark_set_at_reset(target);
    survey->updated = target ? target : array;
    if (code->kind == SYNTAX_ASSIGN && !target)
        look_at(survey, syntax_part(code, 0));
    if (code->kind == SYNTAX_ASSIGN ? !(array && removal) : array != NULL)
        look_at_parts(survey, code, 1);
    else if (code->kind != SYNTAX_ASSIGN)
        look_at(survey, code);
    survey->updated = NULL;
}

static void look_at_piece(Survey *survey, const Piece *piece)
{
    ChartData *data = survey->data;
    chart_data_visit(data, piece->site);
    if (piece->code && piece->is_statement)
        look_at_statement(survey, piece->code, piece->runs_at_reset);
    else if (piece->code)
        look_at(survey, piece->code);
    const Tokens tokens = code_tokens(data->arena, piece->code ? "" : piece->site.snippet.text,
                                      piece->site.snippet.dialect);
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->kind != TOKEN_NAME)
            continue;
        const bool is_shared = i > 1 && token_is(token - 2, "global");
        data->site.snippet.scope = is_shared ? NULL : piece->site.snippet.scope;
        look_at(survey, code_of_name(data->arena, token->text));
    }
}

void chart_data_collect(ChartData *data)
{
    const Chart *chart = data->chart;
    Survey survey = {data};
    for (size_t i = 0; i < chart->variables.count; i++)
        declare(&survey, &chart->variables.items[i], NULL);
    for (size_t i = 0; i < chart->events.count; i++)
        for (size_t j = 0; data->is_trigger[i] && j < chart->events.items[i]->params.count; j++)
            declare(&survey, &chart->events.items[i]->params.items[j], chart->events.items[i]);
    add_state(&survey, chart->root);
    for (size_t i = 0; i < chart->states.count; i++)
        add_state(&survey, chart->states.items[i]);
    for (size_t i = 0; i < chart->transitions.count; i++)
        add_transition(&survey, chart->transitions.items[i]);
    keep_event_names(&survey);
    for (size_t i = 0; i < survey.pieces.count; i++)
        collect_piece(data, &survey.pieces.items[i]);
    complete_objects(data);
    for (size_t i = 0; i < survey.pieces.count; i++)
        look_at_piece(&survey, &survey.pieces.items[i]);
}
