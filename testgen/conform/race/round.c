#include "testgen/conform/race/round.h"

#include "base/tunables.h"
#include "testgen/conform/stand_ins.h"

#include <math.h>

enum { NANOSECONDS = 1000000000, DELAY_HALVINGS = 6, PERCENT_UNDELAYED = 40 };

Track *track_new(Runner *runner, const Model *model, uint64_t seed)
{
    Arena *arena = runner->arena;
    const Track track = {runner, model, interp_new(arena, model),
                         checker_new(arena, model, runner->budget), random_new(seed, 0)};
    return ARENA_COPY(arena, Track, &track, 1);
}

typedef struct {
    Track *track;
    Arena *arena;
    Script script;        /* of one order; the others have the same requests */
    Observer observer;    /* only for the system's names */
    const Doc **requests; /* by step, from the first racer on */
    double began;
    double round_trip; /* the shortest so far */
    TraceLines history;
    Round round;
    const Test *planned;
    StandIns *stand_ins;
} Play;

static bool fail(Play *play, Trouble trouble)
{
    play->round.trouble = trouble;
    play->round.end = trouble.kind == TROUBLE_NONE ? ROUND_UNKNOWN : ROUND_FAILED;
    return false;
}

static const Doc *request_for(const Play *play, const ScriptStep *step)
{
    return request_for_step(play->arena, play->track->model, play->observer.pairings.items, step);
}

static bool fail_as_garbled(Play *play, const Exchange *exchange)
{
    const char *what = doc_get_string(exchange->request, "do");
    const char *message = string_format(play->arena, "the reply to \"%s\" is garbled: %s", what,
                                        json_in_brief(play->arena, exchange->reply));
    return fail(play, (Trouble){TROUBLE_GARBLED, message, .request = what});
}

static bool ask(Play *play, Exchange *exchanges, size_t count)
{
    LiveSystem *system = play->track->runner->system;
    live_system_ask_at_once(system, play->arena, exchanges, count);
    for (size_t i = 0; i < count; i++) {
        Exchange *it = &exchanges[i];
        const bool is_call = string_equal(doc_get_string(it->request, "do"), "call");
        if (!it->reply || !(is_call || reply_is_proper(system, play->arena, it->request, it->reply,
                                                       &it->trouble)))
            return fail(play, it->trouble);
        play->round_trip = fmin(play->round_trip, it->end - it->start);
    }
    return true;
}

/* Times are rounded outwards, which can only allow more orders. */
static bool read_line(Play *play, const Exchange *exchange, size_t number, bool is_concurrent,
                      TraceLine *line)
{
    Doc *doc = recorded_line(play->arena, exchange->request, exchange->reply);
    if (is_concurrent) {
        doc_put_count(doc, "client", exchange->client + 1);
        doc_put_count(doc, "start", (uint64_t)floor(NANOSECONDS * (exchange->start - play->began)));
        doc_put_count(doc, "end", (uint64_t)ceil(NANOSECONDS * (exchange->end - play->began)));
    }
    if (play->track->runner->recorder)
        recorder_add(play->track->runner->recorder, doc);
    Diagnostics unheard = diag_new(play->arena);
    return trace_line_from_doc(play->arena, play->track->checker->model, number, doc, line,
                               &unheard) ||
           fail_as_garbled(play, exchange);
}

static bool accept_verdict(Play *play, TraceVerdict verdict, const char *message)
{
    if (verdict == TRACE_CONFORMS)
        return true;
    const StringVec *differences = &play->track->checker->differences;
    Trouble trouble = {verdict == TRACE_VIOLATES ? TROUBLE_MISMATCH : TROUBLE_NONE, message};
    for (size_t i = 0; i < differences->count; i++)
        VEC_PUSH(play->arena, &trouble.details, string_copy(play->arena, differences->items[i]));
    return fail(play, trouble);
}

static bool ask_alone(Play *play, const Doc *request, TraceLine *line)
{
    Exchange exchange = {0, request};
    return ask(play, &exchange, 1) && read_line(play, &exchange, play->round.calls, false, line) &&
           accept_verdict(play, checker_advance(play->track->checker, line),
                          "the preamble went wrong");
}

static bool keeps_to_plan(Play *play, StringVec differences)
{
    play->round.end = differences.count > 0 ? ROUND_STRAYED : ROUND_PASSED;
    return differences.count == 0;
}

static bool observe(Play *play, const Snapshot *expected)
{
    TraceLine line;
    return ask_alone(play, request_to(play->arena, "observe"), &line) &&
           keeps_to_plan(play, observer_check_state(&play->observer, expected, line.state));
}

static bool fits_reply(const Play *play, State before, const Step *step, const TraceLine *line)
{
    const Model *model = play->track->model;
    Observer observer = play->observer;
    observer.pairings = pairings_new(play->arena, model, observer.pairings.items);
    const ScriptStep expected = script_step_of(play->arena, model, before, step, NULL);
    return observer_check_reply(&observer, &expected, line).count == 0;
}

/* Writes the script anew from that step on, with the values that the system has invented in it. */
static void take_in_inventions(Play *play, size_t at, const TraceLine *line)
{
    Interpreter *interp = play->track->interp;
    const Steps *planned = &play->planned->steps;
    Test *test = ARENA_COPY(play->arena, Test, play->script.test, 1);
    VEC_DETACH(play->arena, &test->steps);
    Step *steps = test->steps.items;
    const State before = test_state_before(test, at);
    interp_take_clues(interp, &line->result, 1);
    const Outcomes outcomes = interp_step(interp, play->arena, before, &steps[at].call);
    interp_take_clues(interp, NULL, 0);
    for (size_t i = 0; i < outcomes.count; i++)
        if (outcomes.items[i].kind == OUTCOME_TAKEN &&
            outcomes.items[i].taken == steps[at].outcome.taken &&
            fits_reply(play, before, &(Step){steps[at].call, outcomes.items[i]}, line))
            steps[at].outcome = outcomes.items[i];
    stand_ins_note_call(play->stand_ins, before, &steps[at].call);
    stand_ins_learn(play->stand_ins, &planned->items[at], steps[at].outcome.state);
    for (size_t i = at + 1; i < planned->count; i++) {
        steps[i].call = stand_ins_real_call(play->stand_ins, play->arena, &planned->items[i].call);
        steps[i].call.picks = planned->items[i].outcome.guess == GUESS_NONE
                                  ? planned->items[i].call.picks
                                  : (IndexVec){0};
        steps[i].outcome =
            interp_call(interp, play->arena, test_state_before(test, i), &steps[i].call);
        if (!step_is_playable(play->track->model, &steps[i]))
            return;
    }
    play->script = script_of(play->arena, play->track->model, test);
}

/* Each look costs a round trip, but the names of objects may show in no other way. */
static bool play_preamble(Play *play)
{
    const size_t length = play->script.test->preamble_length;
    const bool has_objects = play->track->model->classes.count > 0;
    TraceLine line;
    if (!ask_alone(play, request_to(play->arena, "reset"), &line) ||
        ((has_objects || length == 0) && !observe(play, &play->script.start)))
        return false;
    for (size_t i = 0; i < length; i++) {
        play->round.calls++;
        if (!ask_alone(play, request_for(play, &play->script.steps.items[i]), &line))
            return false;
        if (play->planned->steps.items[i].outcome.guess == GUESS_IN_RESULT)
            take_in_inventions(play, i, &line);
        const ScriptStep *step = &play->script.steps.items[i];
        if (!keeps_to_plan(play, observer_check_reply(&play->observer, step, &line)) ||
            ((has_objects || i + 1 == length) && !observe(play, &step->state)))
            return false;
    }
    play->requests = ARENA_ARRAY(play->arena, const Doc *, play->script.steps.count);
    for (size_t i = length; i < play->script.steps.count; i++) {
        play->requests[i] = request_for(play, &play->script.steps.items[i]);
        observer_pass_step(&play->observer, &play->script.steps.items[i]);
    }
    return true;
}

static bool add_to_history(Play *play, Exchange *exchanges, const size_t *numbers, size_t count)
{
    if (!ask(play, exchanges, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        TraceLine line;
        if (!read_line(play, &exchanges[i], numbers[i] + 1, true, &line))
            return false;
        VEC_PUSH(play->arena, &play->history, line);
    }
    return true;
}

/* Up to twice as long as a call takes at least; short ones are the likeliest. */
static double random_delay(const Play *play, size_t number)
{
    Random *random = &play->track->random;
    if (number < play->script.test->racers || random_chance(random, PERCENT_UNDELAYED))
        return 0;
    const double halvings = DELAY_HALVINGS * random_below(random, 100) / 100.0;
    return 2 * play->round_trip * exp2(-halvings);
}

static bool play_racers(Play *play, Pace pace, size_t number)
{
    const size_t first = play->round.calls, count = play->script.test->racers;
    Exchange exchanges[RACE_MAX_CLIENTS];
    size_t numbers[RACE_MAX_CLIENTS];
    for (size_t i = 0; i < count; i++) {
        const size_t client = (number + i) % count;
        numbers[i] = first + client;
        exchanges[i] =
            (Exchange){client, play->requests[numbers[i]], i > 0 ? random_delay(play, number) : 0};
    }
    play->round.calls += count;
    const size_t together = pace == PACE_AT_ONCE ? count : 1;
    for (size_t i = 0; i < count; i += together)
        if (!add_to_history(play, &exchanges[i], &numbers[i], together))
            return false;
    return true;
}

static bool play_postamble(Play *play)
{
    while (play->round.calls < play->script.steps.count) {
        const size_t number = play->round.calls++;
        if (!add_to_history(play, &(Exchange){0, play->requests[number]}, &number, 1))
            return false;
    }
    return add_to_history(play, &(Exchange){0, request_to(play->arena, "observe")},
                          &play->round.calls, 1);
}

static void judge(Play *play)
{
    Breach *breach = ARENA_NEW(play->arena, Breach);
    const TraceVerdict verdict =
        history_check(play->arena, play->track->checker, &play->history, WORK_HISTORY, breach);
    accept_verdict(play, verdict, "no order of the calls explains what happened");
    play->round.breach = verdict == TRACE_VIOLATES ? breach : NULL;
}

Round round_play(Track *track, Arena *arena, const Race *race, Pace pace, size_t number)
{
    const RaceOrders orders = race_orders(track->interp, arena, track->model, race, 1);
    Play play = {
        track,
        arena,
        script_of(arena, track->model, &orders.items[0].test),
        {arena, track->model, &track->runner->omissions, pairings_new(arena, track->model, NULL)},
        .began = clock_seconds(),
        INFINITY,
        .planned = &orders.items[0].test,
        .stand_ins = stand_ins_new(arena, track->model)};
    checker_collect_garbage(track->checker);
    if (!budget_check(track->runner->budget))
        return (Round){ROUND_UNKNOWN};
    live_system_warm_up(track->runner->system, race->racers.count);
    if (play_preamble(&play) && play_racers(&play, pace, number) && play_postamble(&play))
        judge(&play);
    if (play.round.end == ROUND_FAILED)
        play.round.trouble.transcript = live_system_transcript(track->runner->system, arena);
    if (play.round.end == ROUND_FAILED && play.round.trouble.kind != TROUBLE_MISMATCH)
        live_system_stop(track->runner->system);
    return play.round;
}
