/* For --timed. A state that sends itself an event with a delay when it is entered has a timer,
 * which is what `after` says. Any other delayed event stays one that the test sends. */
#include "frontend/import/chart_times.h"
#include "frontend/import/scxml/document.h"

#include <string.h>

typedef struct {
    const ChartState *state;
    const XmlElement *send;
    const char *duration;
} Timer;

typedef VEC(Timer) Timers;

static bool comes_back_as(const Document *document, const XmlElement *xml, const char *event)
{
    const char *sent = xml_attribute(xml, "event");
    return sent && string_equal(sent, event) &&
           (element_is(document, xml, "raise") ||
            (element_is(document, xml, "send") && !content_leaves_chart(xml)));
}

static const ChartState *state_entered_at(const Document *document, const XmlElement *send)
{
    for (size_t i = 0; element_is(document, send->parent, "onentry") && i < document->states.count;
         i++)
        if (document->states.items[i].element == send->parent->parent)
            return document->states.items[i].state;
    return NULL;
}

static const char *duration_of(const Document *document, const XmlElement *send)
{
    const char *delay = xml_attribute(send, "delay");
    const char *expression = xml_attribute(send, "delayexpr");
    if (!delay && expression && strchr("'\"", *expression) && strlen(expression) > 2)
        delay = string_slice(document->arena, expression + 1, strlen(expression) - 2);
    return delay && content_is_delayed(send) ? chart_read_duration(document->arena, delay, true)
                                             : NULL;
}

static const Timer *timer_of(const Timers *timers, const ChartState *state)
{
    for (size_t i = 0; i < timers->count; i++)
        if (timers->items[i].state == state)
            return &timers->items[i];
    return NULL;
}

/* Returns why the event is no such timer, or NULL. */
static const char *find_timers(const Document *document, const char *event, Timers *timers)
{
    for (const XmlElement *xml = document->root; xml; xml = document_following(document, xml)) {
        if (!comes_back_as(document, xml, event))
            continue;
        const Timer timer = {state_entered_at(document, xml), xml, duration_of(document, xml)};
        if (!timer.duration)
            return "it is not always sent with a fixed delay";
        if (!timer.state || timer_of(timers, timer.state))
            return "it is not just sent once on entering a state";
        VEC_PUSH(document->arena, timers, timer);
    }
    for (size_t i = 0; i < document->chart->transitions.count; i++) {
        const ChartTransition *transition = document->chart->transitions.items[i];
        if (transition->event && string_equal(transition->event->name, event) &&
            !timer_of(timers, transition->sources.items[0]))
            return "a state that does not send it has a transition for it";
    }
    return NULL;
}

static bool is_cancelled_on_exit(const Document *document, const XmlElement *send)
{
    const XmlElement *state = send->parent->parent;
    const char *id = xml_attribute(send, "id");
    for (const XmlElement *xml = state; id && xml; xml = xml_following(xml, state))
        if (element_is(document, xml, "cancel") && element_is(document, xml->parent, "onexit") &&
            xml->parent->parent == state && xml_attribute(xml, "sendid") &&
            string_equal(xml_attribute(xml, "sendid"), id))
            return true;
    return false;
}

static void make_timers(Document *document, const XmlElement *first, const char *event)
{
    Timers timers = {0};
    const char *obstacle = find_timers(document, event, &timers);
    if (obstacle) {
        diag_warning(document->diag, first->position, "tests still send '%s': %s", event, obstacle);
        return;
    }
    for (const Timer *timer = timers.items; timer < timers.items + timers.count; timer++)
        diag_note(document->diag, timer->send->position, "'%s' comes by itself, after %s in '%s'%s",
                  event, timer->duration, timer->state->label,
                  is_cancelled_on_exit(document, timer->send)
                      ? ""
                      : "; leaving that is taken to cancel it");
    for (size_t i = 0; i < document->chart->transitions.count; i++) {
        ChartTransition *transition = document->chart->transitions.items[i];
        if (transition->event && string_equal(transition->event->name, event))
            transition->after = timer_of(&timers, transition->sources.items[0])->duration;
    }
}

void timers_read(Document *document)
{
    Interner events = {0};
    for (const XmlElement *xml = document->root; xml; xml = document_following(document, xml)) {
        const char *event = xml_attribute(xml, "event");
        if (event && comes_back_as(document, xml, event) && content_is_delayed(xml) &&
            alphabet_listens_to(document, event) &&
            intern_string(document->arena, &events, event).is_new)
            make_timers(document, xml, event);
    }
}
