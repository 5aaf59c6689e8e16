/* Finds a chart's variables. Whatever is declared or assigned is one. Sorts flow from constants
 * along assignments. Then each assignment is tried: if it cannot be translated its variable is
 * lost, and that flows on to the variables that are calculated from it. */
#include "frontend/import/chart_data.h"

static const char *datum_key(Arena *arena, const ChartEvent *event, const char *scope,
                             const char *label)
{
    return event ? string_format(arena, "%u\n%s", event->number, label)
                 : string_format(arena, "\n%s\n%s", scope ? scope : "", label);
}

static ChartDatum *lookup(const ChartData *data, const ChartEvent *event, const char *scope,
                          const char *label)
{
    const Index found =
        intern_find_string(&data->datum_keys, datum_key(data->arena, event, scope, label));
    return found == NO_INDEX ? NULL : data->data.items[found];
}

static ChartDatum *add_datum(ChartData *data, ChartDatum shape)
{
    const Interned key =
        intern_string(data->arena, &data->datum_keys,
                      datum_key(data->arena, shape.event, shape.scope, shape.label));
    if (key.is_new) {
        shape.name = shape.label;
        shape.domain = domain_new(&data->domains);
        VEC_PUSH(data->arena, &data->data, ARENA_COPY(data->arena, ChartDatum, &shape, 1));
    }
    return data->data.items[key.index];
}

/* variable = name | ( 'this' | 'self' | 'global' ) '.' name */
static bool names_variable(const Syntax *code)
{
    return code &&
           (code->kind == SYNTAX_NAME ||
            (code->kind == SYNTAX_FIELD && code_is_name(code_receiver(code), "this self global")));
}

static const char *scope_of(const ChartData *data, const Syntax *code)
{
    return code_is_name(code_receiver(code), "global") ? NULL : data->site.snippet.scope;
}

ChartDatum *chart_data_find(const ChartData *data, const Syntax *code)
{
    if (!names_variable(code))
        return NULL;
    ChartDatum *param = data->site.event && code->kind == SYNTAX_NAME
                            ? lookup(data, data->site.event, NULL, code_name(code))
                            : NULL;
    return param ? param : lookup(data, NULL, scope_of(data, code), code_name(code));
}

void chart_data_visit(ChartData *data, Site site)
{
    data->site = site;
    data->translator.dialect = site.snippet.dialect;
}

Term datum_term(ChartData *data, const ChartDatum *datum)
{
    return term_name(data->arena, datum->name, datum->sort, datum->domain);
}

const Syntax *chart_step_location(Arena *arena, const ChartStep *step)
{
    return code_read_expression(arena,
                                &(Snippet){step->location, .dialect = step->snippet.dialect});
}

/* Names. */

static Term resolve_state(ChartData *data, const Syntax *code)
{
    const Index found = intern_find_string(&data->state_labels, code_name(code));
    if (found == NO_INDEX)
        return NO_TERM;
    const ChartState *state = data->labelled_states.items[found];
    return term_name(data->arena, state->name, SORT_BOOL, NO_INDEX);
}

static Term resolve(Translator *self, const Syntax *code)
{
    ChartData *data = (ChartData *)self;
    if (code_is_call(code, "In oclIsInState oclInState", 1))
        return resolve_state(data, code_argument(code, 0));
    const ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        return datum_is_tracked(datum) ? datum_term(data, datum) : NO_TERM;
    const bool may_be_literal =
        code->kind == SYNTAX_NAME ||
        (code->kind == SYNTAX_FIELD && code_receiver(code)->kind == SYNTAX_NAME);
    if (code->kind == SYNTAX_QUALIFIED ||
        (may_be_literal && intern_find_string(&data->literals, code_name(code)) != NO_INDEX))
        return term_symbol(self, code_name(code));
    return NO_TERM;
}

/* Collecting the assignments. */

static void lose(const ChartData *data, ChartDatum *datum)
{
    if (!datum->is_lost)
        datum->lost_at = data->site.snippet.position;
    datum->is_lost = true;
}

/* The value is NULL if it has no tree. */
static void add_write(ChartData *data, const Syntax *location, const Syntax *value)
{
    if (!names_variable(location))
        return;
    ChartDatum *target = chart_data_find(data, location);
    if (!target)
        target = add_datum(data, (ChartDatum){.label = code_name(location),
                                              .scope = scope_of(data, location),
                                              .position = data->site.snippet.position});
    target->is_assigned = true;
    if (target->event || !value)
        lose(data, target);
    else
        VEC_PUSH(data->arena, &data->writes, (DatumWrite){data->site, target, value});
}

static void collect_statement(ChartData *data, const Syntax *code)
{
    if (code->kind == SYNTAX_ASSIGN)
        add_write(data, syntax_part(code, 0), syntax_part(code, 1));
    else if (code->kind == SYNTAX_BLOCK || code->kind == SYNTAX_BRANCH)
        for (size_t i = 0; i < code->parts.count; i++)
            collect_statement(data, syntax_part(code, i));
}

static void collect_code(ChartData *data, const Snippet *snippet)
{
    const Syntax *code = code_read_statements(data->arena, snippet);
    if (code) {
        collect_statement(data, code);
        return;
    }
    const StringVec names = code_assigned_names(data->arena, snippet);
    for (size_t i = 0; i < names.count; i++)
        add_write(data, code_of_name(data->arena, names.items[i]), NULL);
}

static void collect_block(ChartData *data, const ChartBlock *block, const ChartEvent *event)
{
    for (size_t i = 0; i < block->count; i++) {
        const ChartStep *step = &block->items[i];
        chart_data_visit(data, (Site){step->snippet, event});
        if (step->kind == STEP_CODE)
            collect_code(data, &step->snippet);
        else if (step->kind == STEP_ASSIGN)
            add_write(data, chart_step_location(data->arena, step),
                      code_read_expression(data->arena, &step->snippet));
        collect_block(data, &step->then, event);
        collect_block(data, &step->otherwise, event);
    }
}

static void collect_state(ChartData *data, ChartState *state)
{
    state->name = state->label;
    if (!state->is_anonymous &&
        intern_string(data->arena, &data->state_labels, state->label).is_new)
        VEC_PUSH(data->arena, &data->labelled_states, state);
    for (size_t i = 0; i < state->deferred.count; i++) {
        const ChartEvent *event = state->deferred.items[i];
        for (size_t j = 0; j < event->params.count; j++) /* the queue holds no arguments */
            lose(data, lookup(data, event, NULL, event->params.items[j].label));
    }
    collect_block(data, &state->start, NULL);
    collect_block(data, &state->entry, NULL);
    collect_block(data, &state->exit, NULL);
}

static void declare(ChartData *data, const ChartVariable *declared, const ChartEvent *event)
{
    ChartDatum *datum = add_datum(data, (ChartDatum){.label = declared->label,
                                                     .scope = declared->scope,
                                                     .position = declared->position,
                                                     .event = event,
                                                     .declared = declared,
                                                     .sort = declared->sort});
    domain_join(&data->domains, datum->domain,
                domain_of_enumeration(&data->domains, &declared->literals));
    for (size_t i = 0; i < declared->literals.count; i++)
        intern_string(data->arena, &data->literals, declared->literals.items[i]);
    if (event || snippet_is_empty(&declared->initial))
        return;
    chart_data_visit(data, (Site){declared->initial});
    data->site.snippet.scope = declared->scope;
    add_write(data, code_of_name(data->arena, declared->label),
              code_read_expression(data->arena, &declared->initial));
}

static void collect(ChartData *data)
{
    const Chart *chart = data->chart;
    for (size_t i = 0; i < chart->variables.count; i++)
        declare(data, &chart->variables.items[i], NULL);
    for (size_t i = 0; i < chart->events.count; i++)
        for (size_t j = 0; data->is_trigger[i] && j < chart->events.items[i]->params.count; j++)
            declare(data, &chart->events.items[i]->params.items[j], chart->events.items[i]);
    collect_state(data, chart->root);
    for (size_t i = 0; i < chart->states.count; i++)
        collect_state(data, chart->states.items[i]);
    for (size_t i = 0; i < chart->transitions.count; i++)
        collect_block(data, &chart->transitions.items[i]->effect,
                      chart->transitions.items[i]->event);
}

static void add_reader(ChartData *data, const Syntax *code, Index write)
{
    ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        VEC_PUSH(data->arena, &datum->readers, write);
    for (size_t i = 0; !datum && i < code->parts.count; i++)
        add_reader(data, syntax_part(code, i), write);
}

/* Inference. */

static SnippetSort likely_sort(ChartData *data, const Syntax *code)
{
    const ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        return datum->sort;
    if (code->kind == SYNTAX_IF) {
        const SnippetSort then = likely_sort(data, syntax_part(code, 1));
        return then != SORT_UNKNOWN ? then : likely_sort(data, syntax_part(code, 2));
    }
    if ((code->kind == SYNTAX_OPERATOR && code->op != OP_NOT && code->op != OP_ITEM) ||
        code_is_name(code_receiver(code), "Math"))
        return SORT_INTEGER;
    if (code->op == OP_NOT || code->kind == SYNTAX_COMPARISON || code_is_logical(code))
        return SORT_BOOL;
    const SnippetSort sort = term_translate(&data->translator, code).sort;
    return sort == SORT_NULL ? SORT_UNKNOWN : sort;
}

/* A rule says whether it has changed what is known about the target. */
typedef bool WriteRule(ChartData *data, const DatumWrite *write);

static bool learn_sort(ChartData *data, const DatumWrite *write)
{
    if (write->target->sort != SORT_UNKNOWN)
        return false;
    write->target->sort = likely_sort(data, write->value);
    return write->target->sort != SORT_UNKNOWN;
}

/* A boolean can be given an opaque value: that is an input. */
static bool learn_loss(ChartData *data, const DatumWrite *write)
{
    ChartDatum *target = write->target;
    if (target->is_lost)
        return false;
    const Term value = term_translate(&data->translator, write->value);
    if (target->sort == SORT_BOOL
            ? !value.syntax || value.sort == SORT_BOOL || value.sort == SORT_INTEGER
            : term_fits(&data->translator, target->sort, target->domain, value))
        return false;
    lose(data, target);
    return true;
}

static void propagate(ChartData *data, WriteRule *rule)
{
    IndexVec queue = {0};
    for (Index i = 0; i < data->writes.count; i++)
        VEC_PUSH(data->arena, &queue, i);
    for (size_t next = 0; next < queue.count; next++) {
        const DatumWrite *write = &data->writes.items[queue.items[next]];
        chart_data_visit(data, write->site);
        if (rule(data, write))
            VEC_APPEND(data->arena, &queue, &write->target->readers);
    }
}

void chart_data_infer(ChartData *data)
{
    data->translator = (Translator){.arena = data->arena, .resolve = resolve};
    collect(data);
    for (Index i = 0; i < data->writes.count; i++) {
        chart_data_visit(data, data->writes.items[i].site);
        add_reader(data, data->writes.items[i].value, i);
    }
    propagate(data, learn_sort);
    for (size_t i = 0; i < data->data.count; i++) {
        ChartDatum *datum = data->data.items[i];
        if (datum->sort == SORT_UNKNOWN || datum->sort == SORT_OTHER ||
            (!datum->event && !datum->is_assigned))
            datum->is_lost = true;
    }
    propagate(data, learn_loss);
}
