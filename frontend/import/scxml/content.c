/* Executable content. What a model cannot do itself becomes an opaque action. */
#include "frontend/import/scxml/document.h"

#include "base/doc_read.h"

#include <string.h>

static void add_step(Document *document, ChartBlock *block, ChartStep step)
{
    VEC_PUSH(document->arena, block, step);
}

static void add_action(Document *document, ChartBlock *block, const XmlElement *element,
                       const char *detail)
{
    const char *name = string_format(document->arena, "%s%s%s", element->name, detail ? " " : "",
                                     detail ? detail : "");
    add_step(document, block, (ChartStep){STEP_ACTION, {name, element->position}});
}

static const char *either(const XmlElement *element, const char *first, const char *second)
{
    const char *value = xml_attribute(element, first);
    return value ? value : xml_attribute(element, second);
}

static const char *required(Document *document, const XmlElement *element, const char *name)
{
    const char *value = xml_attribute(element, name);
    if (!value) {
        diag_error(document->diag, element->position, "<%s> needs the attribute '%s'",
                   element->name, name);
        diag_hint(document->diag, "add %s=\"...\"", name);
    }
    return value;
}

static void add_raise(Document *document, ChartBlock *block, const XmlElement *element,
                      bool is_sent)
{
    const StringVec words = attribute_words(document->arena, element, "event");
    if (required(document, element, "event") && words.count > 0)
        add_step(
            document, block,
            (ChartStep){STEP_RAISE,
                        {.position = element->position},
                        .event = chart_event(document->chart, words.items[0], element->position),
                        .is_sent = is_sent});
}

bool content_leaves_chart(const XmlElement *send)
{
    const char *target = either(send, "target", "targetexpr");
    const char *type = either(send, "type", "typeexpr");
    return (target && *target &&
            words_find(WORDS("#_internal", "_internal"), target) == NO_INDEX) ||
           (type && !string_equal(type, "scxml") &&
            !string_ends_with(type, "#SCXMLEventProcessor"));
}

/* What the chart would receive from such a <send> is not known. */
static void check_event_is_named(Document *document, const XmlElement *send)
{
    const bool has_event = attribute_words(document->arena, send, "event").count > 0;
    const bool is_computed = xml_attribute(send, "eventexpr") != NULL;
    if (has_event || (content_leaves_chart(send) && (is_computed || send->first_child)))
        return;
    diag_warning(document->diag, send->position, "%s; the chart receives nothing from it",
                 is_computed ? "the event of this <send> is computed" : "this <send> has no event");
    diag_hint(document->diag, "name the event: event=\"...\"");
}

bool content_is_delayed(const XmlElement *send)
{
    const char *delay = either(send, "delay", "delayexpr");
    return delay && words_find(WORDS("", "s", "ms"), delay + strspn(delay, "0.")) == NO_INDEX;
}

static void add_send(Document *document, ChartBlock *block, const XmlElement *send)
{
    const char *event = xml_attribute(send, "event");
    const char *target = xml_attribute(send, "target");
    const bool is_internal = target && *target;
    const bool comes_back =
        event && !content_leaves_chart(send) && alphabet_listens_to(document, event);
    check_event_is_named(document, send);
    if (comes_back && !content_is_delayed(send)) {
        if (!is_internal)
            diag_note(document->diag, send->position,
                      "the chart sends '%s' to itself; it is handled before the next call", event);
        add_raise(document, block, send, !is_internal && document->follows_w3c);
        return;
    }
    if (comes_back && !document->is_timed)
        diag_note(document->diag, send->position,
                  "'%s' is a timer; tests let it expire by sending it", event);
    add_action(document, block, send, either(send, "event", "eventexpr"));
}

static void add_assignment(Document *document, ChartBlock *block, const XmlElement *assign)
{
    Snippet value = attribute_snippet(document, assign, "expr");
    value.text = value.text ? value.text : assign->text;
    const char *location = xml_attribute(assign, "name"); /* of drafts of the standard */
    location = location ? location : required(document, assign, "location");
    if (location)
        add_step(document, block, (ChartStep){STEP_ASSIGN, value, location});
}

void content_read_script(Document *document, const XmlElement *script, ChartBlock *block)
{
    if (xml_attribute(script, "src"))
        add_action(document, block, script, xml_attribute(script, "src"));
    else
        chart_add_code(document->chart, block,
                       (Snippet){script->text, script->position, document->dialect});
}

/* The loop is written out as code that has no translation, so that it becomes one action and the
 * variables that it assigns to are no longer tracked. */
static void add_loop(Document *document, ChartBlock *block, const XmlElement *loop)
{
    const char *item = required(document, loop, "item");
    const char *array = required(document, loop, "array");
    Text code = text_new(document->arena);
    text_format(&code, "foreach %s in %s:", item ? item : "", array ? array : "");
    for (const XmlElement *part = loop->first_child; part; part = xml_following(part, loop)) {
        const char *location = xml_attribute(part, "location");
        if (element_is(document, part, "assign") && location)
            text_format(&code, " %s = ...;", location);
        else if (element_is(document, part, "script"))
            text_format(&code, " %s;", part->text);
        else if (either(part, "event", "eventexpr"))
            text_format(&code, " %s %s;", part->name, either(part, "event", "eventexpr"));
    }
    chart_add_code(document->chart, block,
                   (Snippet){text_string(&code), loop->position, document->dialect});
}

static void add_element(Document *document, ChartBlock *block, const XmlElement *element);

static ChartStep *add_branch(Document *document, ChartBlock *block, const XmlElement *element)
{
    required(document, element, "cond");
    add_step(document, block, (ChartStep){STEP_IF, attribute_snippet(document, element, "cond")});
    return &VEC_LAST(block);
}

/* if: <if cond> content* (<elseif cond/> content*)* (<else/> content*)? </if> */
static void add_conditional(Document *document, ChartBlock *block, const XmlElement *conditional)
{
    ChartStep *branch = add_branch(document, block, conditional);
    ChartBlock *current = &branch->then;
    XML_FOR_CHILDREN(child, conditional)
    {
        if (element_is(document, child, "elseif")) {
            branch = add_branch(document, &branch->otherwise, child);
            current = &branch->then;
        } else if (element_is(document, child, "else")) {
            current = &branch->otherwise;
        } else {
            add_element(document, current, child);
        }
    }
}

static void pass_log(Document *document, const XmlElement *log)
{
    if (!document->noted_log)
        diag_note(document->diag, log->position, "<log> changes nothing; all of them are left out");
    document->noted_log = true;
}

static void add_element(Document *document, ChartBlock *block, const XmlElement *element)
{
    check_child(document, element,
                WORDS("raise", "send", "assign", "script", "if", "foreach", "cancel", "log"));
    if (element_is(document, element, "raise"))
        add_raise(document, block, element, false);
    else if (element_is(document, element, "send"))
        add_send(document, block, element);
    else if (element_is(document, element, "assign"))
        add_assignment(document, block, element);
    else if (element_is(document, element, "script"))
        content_read_script(document, element, block);
    else if (element_is(document, element, "if"))
        add_conditional(document, block, element);
    else if (element_is(document, element, "foreach"))
        add_loop(document, block, element);
    else if (element_is(document, element, "cancel"))
        add_action(document, block, element, either(element, "sendid", "sendidexpr"));
    else if (element_is(document, element, "log"))
        pass_log(document, element);
    else if (!string_equal(element->name, "editorinfo")) /* where Qt Creator keeps its layout */
        add_action(document, block, element, NULL);
}

void content_read(Document *document, const XmlElement *parent, ChartBlock *block)
{
    XML_FOR_CHILDREN(child, parent)
    {
        add_element(document, block, child);
    }
}
