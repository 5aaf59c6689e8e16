#include "testgen/emit/open/turns.h"

#include "frontend/model/pack.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/describe.h"
#include "testgen/emit/open/courses.h"
#include "testgen/emit/open/patience.h"

#include <string.h>

enum { STEPS_IN_WORDS = 4 };

/* Where the system may be between two turns. All look alike, and the first is as planned. */
typedef struct {
    State state;
    const ScriptWriter *writer;
} Belief;

typedef VEC(Belief) Beliefs;

/* A course through the turn, as a test would see it. */
typedef struct {
    Belief after;
    const ScriptStep *call;
    Snapshot snapshot;
    Way way;
    Index way_number;
} Sighting;

typedef struct {
    const Binder *binder;
    const Model *model;
    Arena *arena;
    OpenScript *script;
    bool has_a_case_to_show;
    Beliefs beliefs;
    Snapshot snapshot;
    size_t steps_left;
    bool is_unsure, needs_fake_clock;
} Director;

static Datum datum_of_scalar(Value value)
{
    return value.kind == VALUE_INTEGER ? (Datum){DATUM_INTEGER, .integer = value.integer}
                                       : (Datum){DATUM_TEXT, .text = value.symbol->text};
}

static const Binding *binding_of(const Director *director, const Turn *turn, const Local *choice)
{
    const Bindings *bindings = &director->script->bindings;
    for (size_t i = 0; i < bindings->count; i++)
        if (bindings->items[i].step == turn->first_step && bindings->items[i].choice == choice)
            return &bindings->items[i];
    return NULL;
}

static void expect_new_values(const Director *director, const Turn *turn, const Outcome *outcome,
                              Expectations *expectations)
{
    Arena *arena = director->arena;
    for (size_t i = 0; i < outcome->chosen.count; i++) {
        const Binding *binding = binding_of(director, turn, outcome->chosen.items[i].name);
        if (!binding || !value_equal(outcome->chosen.items[i].value, binding->marker))
            continue;
        Datum *rivals = ARENA_COPY(arena, Datum, (&(Datum){DATUM_LIST}), 1);
        for (size_t k = 0; k < binding->rivals.count; k++)
            VEC_PUSH(arena, &rivals->items, datum_of_scalar(binding->rivals.items[k]));
        expectation_add(arena, expectations, "is_none_of", binding->name, NULL)->value = rivals;
    }
}

static const char *words_for(const Director *director, const Steps *steps)
{
    Arena *arena = director->arena;
    StringVec parts = {0};
    for (size_t i = 0; i < steps->count && i < STEPS_IN_WORDS; i++) {
        const Step *step = &steps->items[i];
        const Operation *operation = &director->model->operations.items[step->call.operation];
        const char *outcome = outcome_name(operation, step->outcome.taken);
        const bool is_plain = director->script->bindings.count == 0; /* markers must not show */
        const char *name = is_plain && operation->by == BY_SYSTEM
                               ? describe_call(arena, director->model, &step->call)
                               : operation->name;
        VEC_PUSH(arena, &parts, outcome ? string_format(arena, "%s as %s", name, outcome) : name);
        for (size_t k = 0; is_plain && k < step->outcome.chosen.count; k++)
            VEC_LAST(&parts) = string_format(
                arena, "%s %s %s = %s", VEC_LAST(&parts), k == 0 ? "with" : "and",
                step->outcome.chosen.items[k].name->name,
                describe_value(arena, director->model, step->outcome.chosen.items[k].value));
    }
    if (steps->count > STEPS_IN_WORDS)
        VEC_PUSH(arena, &parts, string_format(arena, "%zu more", steps->count - STEPS_IN_WORDS));
    return parts.count == 0 ? "doing nothing" : string_join(arena, &parts, ", then ");
}

static Sighting sight(const Director *director, const Turn *turn, Belief from, const Steps *steps,
                      State end)
{
    Arena *arena = director->arena;
    ScriptWriter *writer = script_writer_copy(arena, from.writer);
    ScriptStep *written = ARENA_ARRAY(arena, ScriptStep, steps->count);
    Sighting seen = {{end, writer}, .way.words = words_for(director, steps)};
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        written[i] = script_write_step(writer, i > 0 ? step[-1].outcome.state : from.state, step);
        if (director->model->operations.items[step->call.operation].by == BY_TEST)
            seen.call = &written[i];
    }
    Expectations *expectations = &seen.way.expectations;
    *expectations = expectations_of_turn(arena, director->model, written, steps->count);
    if (seen.call)
        expect_new_values(director, turn, &seen.call->step->outcome, expectations);
    seen.snapshot = script_snapshot(writer, end, HIDDEN_LEFT_OUT);
    const Expectations changes =
        expectations_of_changes(arena, &director->snapshot, &seen.snapshot);
    VEC_APPEND(arena, expectations, &changes);
    return seen;
}

static bool lists_are_same(const Data *a, const Data *b)
{
    return data_are_same(&(Datum){DATUM_LIST, .items = *a}, &(Datum){DATUM_LIST, .items = *b});
}

/* The test passes the planned objects, and sets only the inputs that the planned call reads. */
static bool is_the_same_call(const ScriptStep *planned, const ScriptStep *other)
{
    return !planned || (lists_are_same(&planned->arguments, &other->arguments) &&
                        lists_are_same(&planned->inputs, &other->inputs));
}

typedef enum { CHOICE_LISTED, CHOICE_REDUNDANT, CHOICE_UNLISTED } ChoiceKind;

/* A marker stands for all values but its rivals, and so for the other samples too. */
static ChoiceKind judge_choices(const Director *director, const Turn *turn, const Outcome *outcome)
{
    ChoiceKind kind = CHOICE_LISTED;
    for (size_t i = 0; i < outcome->chosen.count; i++) {
        const Chosen *chosen = &outcome->chosen.items[i];
        const Binding *binding = binding_of(director, turn, chosen->name);
        if (choice_is_exhaustive(chosen->name))
            continue;
        if (!binding)
            return CHOICE_UNLISTED;
        if (value_equal(chosen->value, binding->marker)) {
            if (!binding_is_told(director->arena, binding, outcome))
                return CHOICE_UNLISTED;
        } else if (chosen->value.kind != VALUE_NULL &&
                   value_find(binding->rivals.items, binding->rivals.count, chosen->value) ==
                       NO_INDEX) {
            kind = CHOICE_REDUNDANT;
        }
    }
    return kind;
}

/* Whether the system could have taken the call in a way for which no sample was good enough. */
static bool has_unbound_rival(const Director *director, const Turn *turn, const Step *planned)
{
    const Operation *operation = &director->model->operations.items[planned->call.operation];
    if (planned->outcome.guess == GUESS_NONE)
        return false;
    if (planned->outcome.taken == NO_INDEX ||
        (operation->transitions.count > 0 && director->model->has_free_ties))
        return true;
    size_t at = planned->outcome.taken;
    while (operation->cases.items[at].is_alternative)
        at--;
    do {
        const Locals *names = &operation->cases.items[at].choices.names;
        for (size_t i = 0; i < names->count; i++)
            if (!choice_is_exhaustive(names->items[i]) &&
                !binding_of(director, turn, names->items[i]))
                return true;
    } while (++at < operation->cases.count && operation->cases.items[at].is_alternative);
    return false;
}

/* The courses of one turn, and what is made of them. */
typedef struct {
    Turn *turn;
    VEC(Sighting) sightings; /* the planned one first */
    bool is_partial, is_timed;
} Survey;

static const Outcome *outcome_of_call(const Model *model, const Path *path)
{
    while (path && model->operations.items[path->step.call.operation].by != BY_TEST)
        path = path->before;
    return path ? &path->step.outcome : NULL;
}

static void survey_from(Director *director, Survey *survey, Belief from)
{
    const Turn *turn = survey->turn;
    const Model *model = director->model;
    Courses courses = {director->binder->interp, model, turn->call ? &turn->call->step->call : NULL,
                       turn->wait, &director->steps_left};
    courses_find(&courses, director->arena, from.state);
    survey->is_partial |= courses.is_partial;
    survey->is_timed |= courses.saw_timeout || model->now != NO_INDEX;
    for (size_t i = 0; i < courses.list.count && !survey->is_partial; i++) {
        const Course *course = &courses.list.items[i];
        const Outcome *outcome = outcome_of_call(model, course->path);
        const ChoiceKind choice = outcome ? judge_choices(director, turn, outcome) : CHOICE_LISTED;
        const size_t length = course->path ? course->path->length : 0;
        const bool has_room = length < director->steps_left;
        director->steps_left -= has_room ? length : 0;
        survey->is_partial |= choice == CHOICE_UNLISTED || !has_room ||
                              (outcome && outcome->guess && outcome->taken == NO_INDEX);
        survey->is_timed |= clock_has_running_timer(model, course->end);
        if (choice != CHOICE_LISTED || !has_room)
            continue;
        const Steps steps = path_steps(director->arena, course->path);
        const Sighting seen = sight(director, turn, from, &steps, course->end);
        if (is_the_same_call(turn->call, seen.call))
            VEC_PUSH(director->arena, &survey->sightings, seen);
        else
            survey->is_partial = true;
    }
}

static bool is_on_the_path(const Director *director, const Survey *survey, const Sighting *seen)
{
    const Sighting *planned = &survey->sightings.items[0];
    const bool is_under_test = director->has_a_case_to_show && seen->call &&
                               survey->turn->first_step == director->script->test.preamble_length;
    if (is_under_test &&
        !outcomes_end_alike(&seen->call->step->outcome, &planned->call->step->outcome))
        return false;
    Text a = text_new(director->arena), b = text_new(director->arena);
    pack_but_for_timers(&a, director->model, planned->after.state);
    pack_but_for_timers(&b, director->model, seen->after.state);
    return a.length == b.length && memcmp(text_string(&a), text_string(&b), a.length) == 0 &&
           expectations_of_changes(director->arena, &planned->snapshot, &seen->snapshot).count == 0;
}

/* Sightings that look the same are one way, which is on the path if any of them is. */
static void gather_ways(const Director *director, Survey *survey)
{
    Turn *turn = survey->turn;
    for (size_t i = 0; i < survey->sightings.count; i++) {
        Sighting *seen = &survey->sightings.items[i];
        Index way = 0;
        while (way < turn->ways.count &&
               !expectations_equal(&turn->ways.items[way].expectations, &seen->way.expectations))
            way++;
        const bool fits = way < TURN_MAX_WAYS &&
                          (i == 0 || seen->way.expectations.count <= TURN_MAX_EXPECTATIONS);
        survey->is_partial |= !fits;
        seen->way_number = fits ? way : NO_INDEX;
        seen->way.strays = true;
        if (fits && way == turn->ways.count)
            VEC_PUSH(director->arena, &turn->ways, seen->way);
        if (fits && turn->ways.items[way].strays && is_on_the_path(director, survey, seen))
            turn->ways.items[way].strays = false;
    }
}

static void gather_beliefs(Director *director, Survey *survey)
{
    Interner known = {0};
    Text key = text_new(director->arena);
    director->beliefs = (Beliefs){0};
    for (size_t i = 0; i < survey->sightings.count; i++) {
        const Sighting *seen = &survey->sightings.items[i];
        if (seen->way_number == NO_INDEX || survey->turn->ways.items[seen->way_number].strays)
            continue;
        text_truncate(&key, 0);
        pack_values(&key, seen->after.state.cells, director->model->cell_count);
        if (!intern_bytes(director->arena, &known, key.bytes, key.length).is_new)
            continue;
        if (director->beliefs.count < TURN_MAX_STATES)
            VEC_PUSH(director->arena, &director->beliefs, seen->after);
        else
            survey->is_partial = true;
    }
    director->snapshot = survey->sightings.items[0].snapshot;
}

static Sighting sight_as_planned(const Director *director, Turn *turn, size_t end)
{
    const Test *test = &director->script->test;
    Steps steps = {0};
    for (size_t i = turn->first_step; i < end; i++) {
        const Step *step = &test->steps.items[i];
        if (step->call.operation == director->model->wait)
            turn->wait += step->call.arguments[0].integer;
        else
            VEC_PUSH(director->arena, &steps, *step);
    }
    return sight(director, turn, director->beliefs.items[0], &steps, test_state_before(test, end));
}

static void add_turn(Director *director, size_t first, size_t end)
{
    Turn turn = {first};
    Survey survey = {&turn};
    const Sighting planned = sight_as_planned(director, &turn, end);
    VEC_PUSH(director->arena, &survey.sightings, planned);
    turn.call = planned.call;
    survey.is_partial = (turn.call && has_unbound_rival(director, &turn, turn.call->step)) ||
                        (director->script->test.is_artificial && model_has_time(director->model));
    binder_offer(director->binder, director->arena, &director->script->bindings,
                 turn.call ? first : SIZE_MAX);
    for (size_t i = 0; i < director->beliefs.count && !director->is_unsure && !survey.is_partial;
         i++)
        survey_from(director, &survey, director->beliefs.items[i]);
    interp_take_clues(director->binder->interp, NULL, 0);
    gather_ways(director, &survey);
    gather_beliefs(director, &survey);
    turn.is_unsure = survey.is_partial && !director->is_unsure;
    director->is_unsure |= survey.is_partial;
    const bool acts = turn.call || turn.wait > 0 || turn.ways.count > 1;
    turn.needs_fake_clock =
        acts && survey.is_timed && !director->needs_fake_clock && !director->is_unsure;
    director->needs_fake_clock |= turn.needs_fake_clock;
    VEC_PUSH(director->arena, &director->script->turns, turn);
}

OpenScript open_script_of(const Binder *binder, Arena *arena, const Suite *suite,
                          const Test *planned)
{
    const Model *model = binder->model;
    OpenScript script = {test_with_patience(binder->interp, arena, suite, planned)};
    script.bindings = bind_choices(binder, arena, &script.test);
    const Test *test = &script.test;
    const Belief start = {test->start, script_writer_new(arena, model, test->start)};
    Director director = {binder,
                         model,
                         arena,
                         &script,
                         test->purpose != NO_INDEX &&
                             !suite->targets.items[test->purpose].is_scenario,
                         .snapshot = script_snapshot(start.writer, test->start, HIDDEN_LEFT_OUT),
                         TEST_MAX_STEPS_TRIED};
    VEC_PUSH(arena, &director.beliefs, start);
    for (size_t first = 0, end = 0; end <= test->steps.count; end++) {
        if (turn_ends_before(model, test, end)) {
            add_turn(&director, first, end);
            first = end;
        }
    }
    return script;
}
