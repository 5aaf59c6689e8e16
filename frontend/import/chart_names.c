/* What the names in a chart's code stand for: variables, parameters, states and literals. */
#include "frontend/import/chart_data.h"

#include "frontend/import/javascript.h"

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

ChartDatum *chart_data_add(ChartData *data, ChartDatum shape)
{
    const Interned key =
        intern_string(data->arena, &data->datum_keys,
                      datum_key(data->arena, shape.event, shape.scope, shape.label));
    if (key.is_new) {
        shape.name = shape.label;
        shape.domain = domain_new(&data->domains);
        shape.length_domain = domain_new(&data->domains);
        VEC_PUSH(data->arena, &data->data, ARENA_COPY(data->arena, ChartDatum, &shape, 1));
        if (shape.owner)
            VEC_PUSH(data->arena, &shape.owner->members, VEC_LAST(&data->data));
    }
    return data->data.items[key.index];
}

static const char *member_label(Arena *arena, const ChartDatum *owner, const char *key)
{
    return string_format(arena, "%s.%s", owner->label, key);
}

ChartDatum *chart_data_member(ChartData *data, ChartDatum *owner, const char *key)
{
    return chart_data_add(data,
                          (ChartDatum){member_label(data->arena, owner, key), owner->scope,
                                       .position = data->site.snippet.position, .owner = owner,
                                       .key = key, .is_hidden = owner->is_hidden});
}

const Syntax *member_value(Arena *arena, const Syntax *object, const ChartDatum *member)
{
    for (size_t i = object->parts.count; object->kind == SYNTAX_OBJECT && i-- > 0;)
        if (string_equal(code_name(syntax_part(object, i)), member->key))
            return syntax_part(syntax_part(object, i), 0);
    return code_read_expression(arena, &(Snippet){"undefined"});
}

void chart_data_lose(const ChartData *data, ChartDatum *datum)
{
    if (!datum->is_lost)
        datum->lost_at = data->site.snippet.position;
    datum->is_lost = true;
}

void chart_data_visit(ChartData *data, Site site)
{
    data->site = site;
    data->translator.dialect = site.snippet.dialect;
    data->translator.is_script = site.snippet.dialect == DIALECT_JAVASCRIPT;
}

/* variable = name | ( 'this' | 'self' | 'global' ) '.' name */
static bool names_variable(const Syntax *code)
{
    return code->kind == SYNTAX_NAME ||
           (code->kind == SYNTAX_FIELD && code_is_name(code_receiver(code), "this self global"));
}

static const char *scope_of(const ChartData *data, const Syntax *code)
{
    return code_is_name(code_receiver(code), "global") ? NULL : data->site.snippet.scope;
}

/* The key in `object.key` or `object['key']`, or NULL. */
static const char *key_of(const ChartData *data, const Syntax *code)
{
    if (!data->translator.is_script || array_read_by(code))
        return NULL;
    return code->kind == SYNTAX_FIELD ? code_name(code)
           : code->op == OP_ITEM      ? code_name(syntax_part(code, 1))
                                      : NULL;
}

static bool code_is_event_name(const Syntax *code)
{
    return (code->kind == SYNTAX_FIELD || code_is_call(code, "name", 0)) &&
           code_is_name(code_receiver(code), "_event") && string_equal(code_name(code), "name");
}

static const char *trigger_name(const ChartData *data)
{
    const ChartTransition *transition = data->site.transition;
    if (!transition || !transition->done)
        return transition && transition->event ? transition->event->name : NULL;
    return string_format(data->arena, "done.state.%s", transition->done->label);
}

ChartDatum *chart_data_find(const ChartData *data, const Syntax *code)
{
    const Site *site = &data->site;
    if (code_is_event_name(code)) {
        const bool is_kept = site->follows_effect || (site->transition && !site->is_guard);
        return is_kept && !trigger_name(data) ? lookup(data, NULL, NULL, LAST_EVENT) : NULL;
    }
    if (!names_variable(code)) {
        const char *key = key_of(data, code);
        const ChartDatum *owner = key ? chart_data_find(data, syntax_part(code, 0)) : NULL;
        return owner ? lookup(data, NULL, owner->scope, member_label(data->arena, owner, key))
                     : NULL;
    }
    const ChartEvent *event = site->transition ? site->transition->event : NULL;
    ChartDatum *param =
        event && code->kind == SYNTAX_NAME ? lookup(data, event, NULL, code_name(code)) : NULL;
    return param ? param : lookup(data, NULL, scope_of(data, code), code_name(code));
}

ChartDatum *chart_data_claim(ChartData *data, const Syntax *code)
{
    ChartDatum *datum = chart_data_find(data, code);
    if (datum || code_is_event_name(code))
        return datum;
    if (names_variable(code))
        return chart_data_add(data,
                              (ChartDatum){code_name(code), scope_of(data, code),
                                           .position = data->site.snippet.position,
                                           .is_hidden = code->token->kind == TOKEN_QUOTED_NAME});
    const char *key = key_of(data, code);
    ChartDatum *owner = key ? chart_data_claim(data, syntax_part(code, 0)) : NULL;
    return owner ? chart_data_member(data, owner, key) : NULL;
}

static Term resolve_state(ChartData *data, const Syntax *code)
{
    const Index found = intern_find_string(&data->state_labels, code_name(code));
    if (found == NO_INDEX)
        return NO_TERM;
    return term_name(data->arena, data->labelled_states.items[found]->name, SORT_BOOL, NO_INDEX);
}

static Term resolve_datum(ChartData *data, const ChartDatum *datum)
{
    if (!datum_is_tracked(datum) || datum->sort == SORT_LIST)
        return NO_TERM;
    Term term = term_name(data->arena, datum->name, datum->sort, datum->domain);
    term.absences = datum->absences;
    return term.absences && data->translator.is_script ? term_nullable(&data->translator, term)
                                                       : term;
}

Term chart_resolve(Translator *self, const Syntax *code)
{
    ChartData *data = (ChartData *)self;
    if (code_is_call(code, "In oclIsInState oclInState", 1))
        return resolve_state(data, code_argument(code, 0));
    const ChartDatum *datum = chart_data_find(data, code);
    if (datum)
        return resolve_datum(data, datum);
    if (code_is_event_name(code))
        return trigger_name(data) ? term_symbol(self, trigger_name(data)) : NO_TERM;
    const ChartDatum *array =
        code->parts.count > 0 ? chart_data_find(data, syntax_part(code, 0)) : NULL;
    if (array && !array->is_lost && array->sort == SORT_LIST)
        return array_read(data, array, code);
    const bool may_be_literal =
        code->kind == SYNTAX_NAME ||
        (code->kind == SYNTAX_FIELD && code_receiver(code)->kind == SYNTAX_NAME);
    if (code->kind == SYNTAX_QUALIFIED ||
        (may_be_literal && intern_find_string(&data->literals, code_name(code)) != NO_INDEX))
        return term_symbol(self, code_name(code));
    return NO_TERM;
}
