#include "frontend/import/chart_times.h"

#include "frontend/language/lexer.h"
#include "frontend/semantics/describe.h"

#include <string.h>

enum { MOST_DIGITS = 9 }; /* of a number, so that no unit makes it overflow */

static int64_t length_of_unit(const char *unit)
{
    static const struct {
        const char *words;
        int64_t length;
    } units[] = {{"ms msec msecs millis millisecond milliseconds", 1},
                 {"s sec secs second seconds", 1000},
                 {"m min mins minute minutes", 60000},
                 {"h hr hrs hour hours", 3600000},
                 {"d day days", 86400000}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (word_is_any(unit, units[i].words))
            return units[i].length;
    return 0;
}

const char *chart_read_duration(Arena *arena, const char *text, bool may_be_bare)
{
    const char *at = string_lower(arena, string_trim(arena, text));
    at += string_starts_with(at, "after") ? strlen("after") : 0;
    at += strspn(at, " \t(_");
    int64_t digits = 0, divisor = 0;
    size_t count = 0;
    for (; (*at >= '0' && *at <= '9') || (*at == '.' && divisor == 0); at++) {
        if (*at != '.' && ++count > MOST_DIGITS)
            return NULL;
        digits = *at == '.' ? digits : 10 * digits + (*at - '0');
        divisor = *at == '.' ? 1 : 10 * divisor;
    }
    at += strspn(at, " \t_");
    const size_t letters = strspn(at, "abcdefghijklmnopqrstuvwxyz");
    const int64_t unit =
        letters > 0 ? length_of_unit(string_slice(arena, at, letters)) : may_be_bare;
    divisor += divisor == 0;
    if (count == 0 || unit == 0 || at[letters + strspn(at + letters, " \t)")] != '\0' ||
        digits * unit % divisor != 0 || digits * unit / divisor > TIME_LONGEST)
        return NULL;
    return describe_duration(arena, digits * unit / divisor);
}

/* Why the event cannot become a timer; or NULL. */
static const char *obstacle_to(const Chart *chart, const ChartEvent *event)
{
    for (size_t i = 0; i < chart->states.count; i++)
        for (size_t k = 0; k < chart->states.items[i]->deferred.count; k++)
            if (chart->states.items[i]->deferred.items[k] == event)
                return "a state defers it";
    for (size_t i = 0; i < chart->transitions.count; i++)
        if (chart->transitions.items[i]->event == event &&
            chart->transitions.items[i]->sources.count > 1)
            return "it triggers a join";
    return NULL;
}

void chart_time_events(Chart *chart, Diagnostics *diag)
{
    Arena *arena = chart->arena;
    for (size_t i = 0; i < chart->events.count; i++) {
        const ChartEvent *event = chart->events.items[i];
        const char *name = string_lower(arena, event->name);
        const bool is_named_so =
            string_starts_with(name, "after") && strchr(" (_0123456789", name[strlen("after")]);
        if (!event->delay && !is_named_so)
            continue;
        const char *written = event->delay && *event->delay ? event->delay : event->name;
        const char *duration = chart_read_duration(arena, written, true);
        const char *obstacle =
            duration ? obstacle_to(chart, event) : "it has no fixed, relative time";
        if (obstacle) {
            diag_warning(diag, event->position, "tests still fire '%s': %s", event->name, obstacle);
            continue;
        }
        diag_note(diag, event->position, "'%s' comes by itself, after %s%s", event->name, duration,
                  chart_read_duration(arena, written, false)
                      ? ""
                      : "; without a unit it is read as milliseconds");
        for (size_t k = 0; k < chart->transitions.count; k++)
            if (chart->transitions.items[k]->event == event)
                chart->transitions.items[k]->after = duration;
    }
}
