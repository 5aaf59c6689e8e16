/* Reads transitions as they are drawn, with their triggers, guards and effects. */
#include "frontend/import/uml/diagram.h"

#include "frontend/import/code.h"

/* Behaviours. */

static void add_behaviour(UmlDiagram *diagram, ChartBlock *block, const XmlElement *behaviour)
{
    Xmi *xmi = diagram->xmi;
    if (xmi_is(behaviour, "ActionSequence")) {
        const XmiObjects actions = xmi_contents(xmi, behaviour);
        for (size_t i = 0; i < actions.count; i++)
            add_behaviour(diagram, block, actions.items[i]);
        return;
    }
    Snippet code = uml_text(xmi, behaviour, DIALECT_C);
    if (snippet_is_empty(&code))
        code = uml_text(xmi, xmi_value_or_proxy(xmi, behaviour, "operation signal"), DIALECT_C);
    if (snippet_is_empty(&code) && xml_child(behaviour, "node"))
        diag_note(diagram->diag, behaviour->position, "this activity has no name, and is left out");
    chart_add_code(diagram->chart, block, code);
}

void diagram_add_behaviours(UmlDiagram *diagram, ChartBlock *block, const XmlElement *owner,
                            const char *property)
{
    if (xml_attribute(owner, property)) {
        chart_add_code(diagram->chart, block,
                       uml_property_text(diagram->xmi, owner, property, DIALECT_C));
        return;
    }
    const XmiObjects behaviours = xmi_values(diagram->xmi, owner, property);
    for (size_t i = 0; i < behaviours.count; i++)
        add_behaviour(diagram, block, behaviours.items[i]);
}

/* Events. */

/* parameter = name [ ':' type ] | type name. False if the token starts something else. */
static bool read_parameter(Arena *arena, const Token **at, ChartVariable *param)
{
    const Token *first = *at;
    if (first->kind != TOKEN_NAME)
        return false;
    const bool has_colon = token_is(first + 1, ":") && first[2].kind == TOKEN_NAME;
    const bool has_type_first = first[1].kind == TOKEN_NAME;
    param->label = first[has_type_first].text;
    param->sort = has_colon || has_type_first
                      ? sort_of_primitive(arena, first[has_colon ? 2 : 0].text)
                      : SORT_UNKNOWN;
    *at += has_colon ? 3 : has_type_first ? 2 : 1;
    return true;
}

/* signature = name '(' [ parameter { ',' parameter } ] ')' | any other text */
const ChartEvent *diagram_event(UmlDiagram *diagram, const char *signature, Position position)
{
    const Tokens tokens = code_tokens(diagram->arena, signature, DIALECT_C);
    const Token *at = tokens.items;
    if (at->kind != TOKEN_NAME || token_is(at, "after at when") || !token_is(at + 1, "("))
        return chart_event(diagram->chart, signature, position);
    ChartEvent written = {0};
    ChartVariable param = {.position = position};
    for (at += 2; read_parameter(diagram->arena, &at, &param); at += token_is(at, ","))
        VEC_PUSH(diagram->arena, &written.params, param);
    if (!token_is(at, ")") || at[1].kind != TOKEN_END)
        return chart_event(diagram->chart, signature, position);
    ChartEvent *event = chart_event(diagram->chart, tokens.items[0].text, position);
    if (event->params.count == 0)
        event->params = written.params;
    return event;
}

/* `bearer` is the signal, the operation or the event that declares the parameters. */
static const ChartEvent *declared_event(UmlDiagram *diagram, const char *name,
                                        const XmlElement *bearer)
{
    const size_t known_count = diagram->chart->events.count;
    const Index number = diagram_event(diagram, name, bearer->position)->number;
    ChartEvent *event = diagram->chart->events.items[number];
    if (number < known_count || event->params.count > 0)
        return event;
    const XmiObjects params = xmi_is(bearer, "Signal") ? uml_attributes(diagram->xmi, bearer)
                                                       : uml_parameters(diagram->xmi, bearer);
    for (size_t i = 0; i < params.count; i++) {
        const ChartVariable param = uml_variable(diagram->xmi, params.items[i]);
        VEC_PUSH(diagram->arena, &event->params, param);
    }
    return event;
}

/* UML 1 has only relative times. */
static bool is_relative(const XmlElement *event)
{
    return xml_attribute(event, "xmi.id") || xmi_flag(event, "isRelative");
}

static const char *time_event_name(UmlDiagram *diagram, const XmlElement *event)
{
    const char *when = uml_property_text(diagram->xmi, event, "when", DIALECT_C).text;
    const char *words = string_slug(diagram->arena, when ? when : "", '_');
    if (!*words || string_starts_with(words, "after"))
        return *words ? words : "timeout";
    return string_format(diagram->arena, "%s_%s", is_relative(event) ? "after" : "at", words);
}

/* Two time events of one name are one event, which then has a time only if they agree. */
static void note_delay(const UmlDiagram *diagram, ChartEvent *named, const XmlElement *event)
{
    const char *when = uml_property_text(diagram->xmi, event, "when", DIALECT_C).text;
    when = when && (is_relative(event) || string_starts_with(when, "after")) ? when : "";
    named->delay = !named->delay || string_equal(named->delay, when) ? when : "several";
}

/* A trigger names an event, which names a signal or an operation; each step may be missing. The
 * innermost name counts. NULL if there is none. */
static const ChartEvent *trigger_event(UmlDiagram *diagram, const XmlElement *trigger,
                                       const XmlElement *event)
{
    Xmi *xmi = diagram->xmi;
    const XmlElement *message = xmi_value(xmi, event, "signal operation");
    const XmlElement *bearer = xmi_require(xmi, message) ? message : event;
    const char *name = xmi_name(xmi, bearer);
    name = *name ? name : xmi_name(xmi, event);
    name = *name ? name : xmi_name(xmi, trigger);
    const bool is_time = xmi_is(event, "TimeEvent TimeTrigger");
    if (is_time && !*name)
        name = time_event_name(diagram, event);
    if (is_time && !diagram->is_timed)
        diag_note(diagram->diag, event->position, "tests fire this time event as '%s'", name);
    const ChartEvent *declared = *name ? declared_event(diagram, name, bearer) : NULL;
    if (is_time && declared)
        note_delay(diagram, diagram->chart->events.items[declared->number], event);
    return declared;
}

static const XmlElement *event_of(UmlDiagram *diagram, const XmlElement *trigger)
{
    const XmlElement *event = xmi_value(diagram->xmi, trigger, "event");
    return xmi_require(diagram->xmi, event) ? event : trigger;
}

void diagram_add_deferred(UmlDiagram *diagram, ChartState *state, const XmlElement *element)
{
    const XmiObjects triggers =
        xmi_values(diagram->xmi, element, "deferrableTrigger deferrableEvent deferredEvent");
    for (size_t i = 0; i < triggers.count; i++) {
        const XmlElement *trigger = triggers.items[i];
        const ChartEvent *event = trigger_event(diagram, trigger, event_of(diagram, trigger));
        if (event)
            VEC_PUSH(diagram->arena, &state->deferred, event);
        else
            diag_note(diagram->diag, trigger->position, "this trigger names no event to defer");
    }
}

static void add_event(UmlDiagram *diagram, Segment *segment, const ChartEvent *event)
{
    for (size_t i = 0; i < segment->events.count; i++)
        if (segment->events.items[i] == event)
            return;
    VEC_PUSH(diagram->arena, &segment->events, event);
}

static void read_trigger(UmlDiagram *diagram, Segment *segment, const XmlElement *trigger)
{
    const XmlElement *event = event_of(diagram, trigger);
    if (xmi_is(event, "ChangeEvent ChangeTrigger"))
        segment->change = uml_property_text(diagram->xmi, event, "changeExpression", DIALECT_C);
    const ChartEvent *named = trigger_event(diagram, trigger, event);
    if (xmi_is(event, "AnyReceiveEvent AnyTrigger") && (!named || string_equal(named->name, "all")))
        segment->takes_any_event = true;
    else if (named)
        add_event(diagram, segment, named);
    else if (*segment->label && snippet_is_empty(&segment->change))
        add_event(diagram, segment, diagram_event(diagram, segment->label, segment->position));
    else if (snippet_is_empty(&segment->change))
        diag_note(diagram->diag, trigger->position, "this trigger names no event, and is left out");
}

/* Transitions. */

bool uml_is_transition(const XmlElement *object)
{
    return xmi_is(object, "Transition ProtocolTransition transition internalTransition");
}

/* NULL after saying why. An internal transition may leave its ends to be understood. */
static Vertex *read_end(UmlDiagram *diagram, const Copy *copy, const XmlElement *element,
                        const char *end, Vertex *understood)
{
    const size_t error_count = diagram->diag->error_count;
    const XmlElement *named = xmi_value(diagram->xmi, element, end);
    Vertex *vertex = named ? copy_vertex(copy, named) : understood;
    if (vertex || diagram->diag->error_count > error_count)
        return vertex;
    diag_warning(diagram->diag, element->position,
                 "the %s of this transition is no vertex of its machine; it is left out", end);
    diag_hint(diagram->diag, "connect it to a state of this machine, or delete it");
    return NULL;
}

static Vertex *enclosing_vertex(const Copy *copy, const XmlElement *element)
{
    while (element && !copy_vertex(copy, element))
        element = xmi_container(element);
    return copy_vertex(copy, element);
}

void diagram_read_segment(UmlDiagram *diagram, const Copy *copy, const XmlElement *element)
{
    Xmi *xmi = diagram->xmi;
    const char *kind = xmi_text(element, "kind");
    Segment *segment = ARENA_NEW(diagram->arena, Segment);
    *segment = (Segment){.label = xmi_name(xmi, element),
                         .position = element->position,
                         .is_local = kind && string_equal(kind, "local"),
                         .is_internal = (kind && string_equal(kind, "internal")) ||
                                        string_equal(xmi_role(element), "internalTransition")};
    segment->source = read_end(diagram, copy, element, "source",
                               segment->is_internal ? enclosing_vertex(copy, element) : NULL);
    segment->target =
        read_end(diagram, copy, element, "target", segment->is_internal ? segment->source : NULL);
    if (!segment->source || !segment->target)
        return;
    segment->is_internal &= segment->source == segment->target;
    const XmiObjects triggers = xmi_values(xmi, element, "trigger");
    for (size_t i = 0; i < triggers.count; i++)
        if (xmi_require(xmi, triggers.items[i]))
            read_trigger(diagram, segment, triggers.items[i]);
    segment->guard = uml_property_text(xmi, element, "guard", DIALECT_C);
    if (snippet_is_empty(&segment->guard))
        segment->guard = uml_property_text(xmi, element, "preCondition", DIALECT_OCL);
    if (xmi_value_or_proxy(xmi, element, "postCondition"))
        diag_note(diagram->diag, element->position, "this transition's postcondition is not used");
    diagram_add_behaviours(diagram, &segment->effect, element, "effect");
    VEC_PUSH(diagram->arena, &diagram->segments, segment);
    VEC_PUSH(diagram->arena, &segment->source->outgoing, segment);
    VEC_PUSH(diagram->arena, &segment->target->incoming, segment);
}

/* Tools differ in which region they let own a transition. */
static void read_segments_within(UmlDiagram *diagram, const Copy *copy, const XmlElement *owner)
{
    const XmiObjects contents = xmi_contents(diagram->xmi, owner);
    for (size_t i = 0; i < contents.count; i++) {
        const XmlElement *element = contents.items[i];
        if (uml_is_transition(element))
            diagram_read_segment(diagram, copy, element);
        else if (copy_vertex(copy, element) || xmi_is(element, "Region region CompositeState"))
            read_segments_within(diagram, copy, element);
    }
}

void diagram_read_segments(UmlDiagram *diagram, const Copy *copy)
{
    read_segments_within(diagram, copy, copy->machine);
}
