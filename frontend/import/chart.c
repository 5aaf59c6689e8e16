#include "frontend/import/chart.h"

#include <string.h>
#include <strings.h>

Chart *chart_new(Arena *arena, const char *name, Position position, Otherwise otherwise)
{
    Chart *chart = ARENA_NEW(arena, Chart);
    *chart = (Chart){.arena = arena, .name = name, .otherwise = otherwise};
    chart->root = ARENA_NEW(arena, ChartState);
    *chart->root = (ChartState){
        .label = name, .position = position, .kind = STATE_COMPOSITE, .is_anonymous = true};
    return chart;
}

ChartState *chart_add_state(Chart *chart, ChartState *parent, StateKind kind, const char *label,
                            Position position)
{
    ChartState *state = ARENA_NEW(chart->arena, ChartState);
    *state = (ChartState){.label = label, .position = position, .kind = kind, .parent = parent};
    if (parent->kind == STATE_SIMPLE)
        parent->kind = STATE_COMPOSITE;
    VEC_PUSH(chart->arena, &parent->children, state);
    VEC_PUSH(chart->arena, &chart->states, state);
    return state;
}

ChartTransition *chart_add_transition(Chart *chart, ChartState *source, ChartState *target,
                                      Position position)
{
    ChartTransition *transition = ARENA_NEW(chart->arena, ChartTransition);
    transition->position = position;
    VEC_PUSH(chart->arena, &transition->sources, source);
    if (target)
        VEC_PUSH(chart->arena, &transition->targets, target);
    VEC_PUSH(chart->arena, &chart->transitions, transition);
    return transition;
}

ChartEvent *chart_event(Chart *chart, const char *name, Position position)
{
    const Interned interned = intern_string(chart->arena, &chart->event_names, name);
    if (interned.is_new) {
        ChartEvent *event = ARENA_NEW(chart->arena, ChartEvent);
        *event = (ChartEvent){.name = intern_string_at(&chart->event_names, interned.index),
                              .position = position,
                              .number = interned.index};
        VEC_PUSH(chart->arena, &chart->events, event);
    }
    return chart->events.items[interned.index];
}

void chart_add_code(Chart *chart, ChartBlock *block, Snippet code)
{
    if (!snippet_is_empty(&code))
        VEC_PUSH(chart->arena, block, (ChartStep){.kind = STEP_CODE, .snippet = code});
}

bool chart_guard_is_else(const Snippet *guard)
{
    static const char around[] = " \t\r\n[]()";
    if (!guard->text)
        return false;
    const char *word = guard->text + strspn(guard->text, around);
    const size_t length = strlen("else");
    return strncasecmp(word, "else", length) == 0 &&
           word[length + strspn(word + length, around)] == '\0';
}

bool chart_state_contains(const ChartState *outer, const ChartState *inner)
{
    while (inner && inner->parent != outer)
        inner = inner->parent;
    return inner != NULL;
}
