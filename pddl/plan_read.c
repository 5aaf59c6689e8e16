/* A plan is read line by line, in any letter case. Steps with time stamps are put in the order of
 * time, as parallel planners do not always write them so. */
#include "pddl/plan_read.h"

#include "base/intern.h"
#include "base/sort.h"
#include "base/utf8.h"
#include "pddl/sexpr.h"

#include <string.h>

typedef struct {
    PlanStep step;
    double time;
    bool has_stamp;
} TimedStep;

typedef struct {
    Arena *arena;
    Arena *line_arena;
    Diagnostics *diag;
    const PddlTask *task;
    Interner actions, objects;
    VEC(TimedStep) steps;
    double time; /* of the latest stamp */
    Cost claimed_cost;

    const char *at;      /* in the line being read */
    const char *counted; /* how far `position` has come in it */
    Position position;
} PlanReader;

static Position here(PlanReader *reader)
{
    for (; reader->counted < reader->at; reader->position.column++)
        utf8_next(&reader->counted);
    return reader->position;
}

static void skip_blanks(PlanReader *reader)
{
    reader->at = utf8_after_blanks(reader->at);
}

static bool accept(PlanReader *reader, const char *text)
{
    if (!string_starts_with(reader->at, text))
        return false;
    reader->at += strlen(text);
    skip_blanks(reader);
    return true;
}

/* The text up to a blank or one of `ends`, which may be empty. */
static const char *take_word(PlanReader *reader, const char *ends)
{
    const char *start = reader->at;
    while (!strchr(ends, *reader->at) && utf8_blank_size(reader->at) == 0)
        reader->at++;
    const char *word = string_slice(reader->line_arena, start, (size_t)(reader->at - start));
    skip_blanks(reader);
    return word;
}

static Index take_name(PlanReader *reader, const Interner *names, const char *what)
{
    const Position position = here(reader);
    const char *name = take_word(reader, "()[;");
    const Index found = intern_find_string(names, name);
    if (found != NO_INDEX)
        return found;
    diag_finding(reader->diag, position, "the task has no %s '%s'", what, name);
    StringVec candidates = {0};
    for (Index i = 0; i < names->keys.count && !reader->diag->last_was_dropped; i++)
        VEC_PUSH(reader->line_arena, &candidates, intern_string_at(names, i));
    diag_suggest(reader->diag, name, candidates.items, candidates.count);
    return NO_INDEX;
}

/* stamp = ["step"] number ":" */
static bool accept_stamp(PlanReader *reader)
{
    const char *start = reader->at;
    accept(reader, "step");
    double time;
    if (string_to_real(take_word(reader, ":("), &time) && accept(reader, ":")) {
        reader->time = time;
        return true;
    }
    reader->at = start;
    return false;
}

static bool at_name(const PlanReader *reader)
{
    return !strchr("()[;", *reader->at);
}

/* call = action object* */
static void read_call(PlanReader *reader, Position start, bool has_stamp)
{
    const Index action = take_name(reader, &reader->actions, "action");
    IndexVec arguments = {0};
    while (at_name(reader))
        VEC_PUSH(reader->line_arena, &arguments, take_name(reader, &reader->objects, "object"));
    if (action == NO_INDEX)
        return;
    const PddlAction *declared = &reader->task->actions.items[action];
    if (arguments.count != declared->parameter_count)
        diag_finding(reader->diag, start, "'%s' takes %s, not %zu", declared->name,
                     string_counted(reader->line_arena, declared->parameter_count, "argument"),
                     arguments.count);
    const PlanStep step = {
        action, ARENA_COPY(reader->arena, Index, arguments.items, arguments.count), start};
    VEC_PUSH(reader->arena, &reader->steps, (TimedStep){step, reader->time, has_stamp});
}

/* FF ends some plans with an action of its own making. */
static bool accept_goal_marker(PlanReader *reader)
{
    const char *start = reader->at;
    if (string_equal(take_word(reader, "()[;"), "reach-goal") &&
        intern_find_string(&reader->actions, "reach-goal") == NO_INDEX)
        return true;
    reader->at = start;
    return false;
}

/* step = ([stamp] "(" call ")" | stamp call) ["[" duration "]"] */
static bool read_step(PlanReader *reader)
{
    const bool has_stamp = accept_stamp(reader);
    const Position start = here(reader);
    const bool has_parentheses = accept(reader, "(");
    if (!(has_stamp || has_parentheses) || !at_name(reader))
        return false;
    if (!accept_goal_marker(reader))
        read_call(reader, start, has_stamp);
    if (has_parentheses && !accept(reader, ")"))
        return false;
    if (!accept(reader, "["))
        return true;
    reader->at += strcspn(reader->at, "]");
    return accept(reader, "]");
}

/* line = step* [";" ["cost" "=" number] comment] */
static void read_line(PlanReader *reader)
{
    for (skip_blanks(reader); *reader->at && *reader->at != ';';) {
        if (read_step(reader))
            continue;
        diag_error(reader->diag, here(reader), "this line is not a step of a plan");
        diag_hint(reader->diag, "write (action object ...); a comment starts with ';'");
        return;
    }
    Cost cost;
    if (accept(reader, ";") && accept(reader, "cost") && accept(reader, "=") &&
        string_to_integer(take_word(reader, "("), &cost))
        reader->claimed_cost = cost;
}

static int compare_times(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const TimedStep *)a)->time, ((const TimedStep *)b)->time);
}

static void warn_of_shared_stamp(const PlanReader *reader)
{
    const TimedStep *steps = reader->steps.items;
    for (size_t i = 1; i < reader->steps.count; i++)
        if (steps[i].has_stamp && steps[i - 1].has_stamp && steps[i].time == steps[i - 1].time) {
            diag_warning(reader->diag, steps[i].step.position,
                         "steps with one time stamp are taken one after another, as written");
            diag_hint(reader->diag, "VAL checks them against one state, and may reject the plan");
            return;
        }
}

Plan *plan_read(Arena *arena, const PddlTask *task, const Source *source, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Arena *scratch = arena_new(arena);
    PlanReader reader = {arena, arena_new(scratch), diag, task, .claimed_cost = -1};
    for (size_t i = 0; i < task->actions.count; i++)
        intern_string(scratch, &reader.actions, task->actions.items[i].name);
    for (size_t i = 0; i < task->objects.count; i++)
        intern_string(scratch, &reader.objects, task->objects.items[i].name);

    for (const char *rest = source->text; *rest; rest += *rest == '\n') {
        const size_t length = strcspn(rest, "\n");
        reader.at = string_lower(reader.line_arena, string_slice(reader.line_arena, rest, length));
        reader.counted = reader.at;
        reader.position = (Position){source, reader.position.line + 1, 1};
        read_line(&reader);
        arena_clear(reader.line_arena);
        rest += length;
    }
    VEC_SORT(scratch, &reader.steps, compare_times, NULL);
    warn_of_shared_stamp(&reader);
    Plan *plan = ARENA_NEW(arena, Plan);
    plan->cost = reader.claimed_cost;
    for (size_t i = 0; i < reader.steps.count; i++)
        VEC_PUSH(arena, &plan->steps, reader.steps.items[i].step);
    arena_destroy(scratch);
    return diag->error_count == errors_before ? plan : NULL;
}
