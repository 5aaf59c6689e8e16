/* prestate run --clients: the races take turns, a round each, so that no failure has to wait for
 * all the rounds of others. */
#include "base/output.h"
#include "base/sort.h"
#include "frontend/semantics/describe.h"
#include "testgen/conform/race/finding.h"
#include "testgen/suite/regressions.h"
#include "tools/cli/suite_input.h"
#include "tools/commands/run_report.h"
#include "tools/draw/timeline_svg.h"

enum { ORDERS_TRIED_ALONE = 6, DETAILS_SHOWN = 20 };

const Option race_options[] = {
    {"clients", OPTION_INTEGER, "N", "race calls that conflict, over N connections or processes",
     .fallback = "2", .least = 2, .most = RACE_MAX_CLIENTS},
    {"rounds", OPTION_INTEGER, "N", "how often each race is tried", .fallback = "100", .least = 1,
     .most = INT32_MAX},
    {"timeline", OPTION_TEXT, "FILE", .help = "draw the first race that fails, as SVG"},
    {0},
};

bool run_settle_race_options(Invocation *cli)
{
    const Option *given = race_options, *cover = suite_options;
    while (given->name && !cli_given(cli, given->name))
        given++;
    while (!string_equal(cover->name, "cover"))
        cover++;
    if (!given->name)
        return true;
    if (cli_given(cli, "for")) {
        diag_error(cli->diag, NOWHERE, "--%s does not go with --for", given->name);
        diag_hint(cli->diag, "to race for longer, raise --rounds");
        return false;
    }
    if (!cli_given(cli, "cover"))
        VEC_PUSH(cli->arena, &cli->settings, (OptionSetting){cover, "races"});
    const StringVec criteria = string_split(cli->arena, cli_text(cli, "cover"), ',');
    if (string_vec_find(&criteria, "races") == NO_INDEX)
        diag_error(cli->diag, NOWHERE, "--%s needs 'races' in --cover", given->name);
    return cli->diag->error_count == 0;
}

/* A race with its rounds. */
typedef struct {
    TestResult *result;
    Track *track;
    Race pair, crowd;
    size_t passed;
    bool is_over;
} Heat;

typedef struct {
    LiveRun *run;
    VEC(Heat) heats;
    bool has_drawn;
} Meeting;

static Heat heat_new(const Meeting *meeting, TestResult *result)
{
    Invocation *cli = meeting->run->cli;
    Track *track = meeting->heats.count > 0 ? VEC_LAST(&meeting->heats).track : NULL;
    if (!track || track->model != result->model)
        track = track_new(&meeting->run->runner, result->model, cli->seed);
    const Race pair = race_of_test(cli->arena, result->test);
    return (Heat){result, track, pair,
                  race_crowded(track->interp, cli->arena, result->model, pair,
                               (size_t)cli_integer(cli, "clients"))};
}

/* Then it is no race, and is told of like any other failure. */
static bool fails_with_one_client(LiveRun *run, const Heat *heat, const Race *race)
{
    Arena *arena = run->cli->arena;
    TestResult *result = heat->result;
    const RaceOrders orders =
        race_orders(heat->track->interp, arena, result->model, race, ORDERS_TRIED_ALONE);
    for (size_t i = 0; i < orders.count; i++) {
        Test *test = &orders.items[i].test;
        test->name = result->test->name;
        test->racers = 0;
        const TestVerdict verdict = runner_play(&run->runner, arena, result->model, test);
        if (verdict.trouble.kind != TROUBLE_NONE) {
            result->test = test;
            result->verdict = verdict;
            run_note_failure(run, result);
            return true;
        }
    }
    return false;
}

static void describe_calls(Text *out, const Model *model, const RaceFinding *finding)
{
    const Race *race = &finding->race;
    const size_t first = race->preamble.count;
    const size_t length = first + race->racers.count + race->postamble.count;
    text_format(out, "  %s %s, with %zu clients:\n",
                finding->shrunk == SHRUNK_FULLY    ? "shrunk to"
                : finding->shrunk == SHRUNK_PARTLY ? "shrunk in part, to"
                                                   : "not shrunk:",
                string_counted(out->arena, length, "call"), race->racers.count);
    for (size_t i = 0; i < length; i++) {
        const Call *call = i < first ? &race->preamble.items[i].call : race_call(race, i - first);
        text_format(out, "  %4zu. %s%s\n", i + 1,
                    i >= first && i - first < race->racers.count ? "|| " : "",
                    describe_call_with_names(out->arena, model, call));
    }
    if (finding->pace == PACE_IN_TURN)
        text_add(out, "  It fails even one after another, though not with one client. Do the "
                      "clients share one system?\n");
}

static void tell(Meeting *meeting, const Heat *heat, const RaceFinding *finding, size_t number)
{
    Invocation *cli = meeting->run->cli;
    const TestResult *result = heat->result;
    const Trouble *trouble = &finding->round.trouble;
    Text out = text_new(cli->arena);
    text_format(&out, "FAILED %s\n  round %zu: %s\n", result->name, number + 1, trouble->message);
    describe_calls(&out, result->model, finding);
    if (finding->round.breach) {
        const Timeline timeline =
            timeline_of(cli->arena, result->model, finding->round.breach, "step");
        text_add_char(&out, '\n');
        timeline_describe(&out, &timeline);
        if (cli_given(cli, "timeline") && !meeting->has_drawn)
            output_write(
                cli->arena,
                &(OutputFile){cli_text(cli, "timeline"),
                              timeline_svg(cli->arena, &timeline, result->name, &trouble->details)},
                1, cli->diag);
        meeting->has_drawn = true;
    }
    for (size_t i = 0; i < trouble->details.count && i < DETAILS_SHOWN; i++)
        text_format(&out, "     %s\n", trouble->details.items[i]);
    for (size_t i = 0; i < trouble->transcript.count; i++)
        text_format(&out, "%s    %s\n", i == 0 ? "  as requests:\n" : "",
                    trouble->transcript.items[i]);
    if (!cli->json)
        cli_print(cli, "%s  repeat: %s\n\n", text_string(&out), result->repeat);
    cli_flush();
}

/* Races among the same operations are taken to fail for one reason. */
static const char *symptom_of(Arena *arena, const Model *model, const RaceFinding *finding)
{
    if (finding->pace == PACE_IN_TURN)
        return "the clients do not see each other's calls";
    StringVec names = {0};
    for (size_t i = 0; i < finding->race.racers.count; i++) {
        const char *name = model->operations.items[finding->race.racers.items[i].operation].name;
        string_vec_add_once(arena, &names, name);
    }
    VEC_SORT(arena, &names, sort_compare_strings, NULL);
    return string_format(arena, "races of %s: %s", string_join(arena, &names, " and "),
                         finding->round.trouble.message);
}

static Cause *known_cause(const LiveRun *run, const Model *model, const RaceFinding *finding)
{
    const char *symptom = symptom_of(run->cli->arena, model, finding);
    for (size_t i = 0; i < run->causes.list.count; i++) {
        Cause *known = run->causes.list.items[i];
        if (known->example.model == model && string_equal(known->symptom, symptom))
            return known;
    }
    return NULL;
}

static Test *test_of(LiveRun *run, const Heat *heat, const Race *race)
{
    Test *test = &race_orders(heat->track->interp, run->cli->arena, heat->result->model, race, 1)
                      .items->test;
    test->name = heat->result->test->name;
    return test;
}

/* Each try at a hang would wait for the reply limit. */
static void note_failure(Meeting *meeting, const Heat *heat, RaceFinding finding, size_t number)
{
    LiveRun *run = meeting->run;
    TestResult *result = heat->result;
    if (fails_with_one_client(run, heat, &finding.race))
        return;
    const Model *model = result->model;
    result->test = test_of(run, heat, &finding.race);
    result->verdict = (TestVerdict){finding.round.trouble, finding.round.calls};
    result->repeat = run_command_for_one(run->cli, result->name);
    if (!known_cause(run, model, &finding) && !run->causes.leaves_unshrunk &&
        finding.round.trouble.kind != TROUBLE_HANG)
        finding = race_finding_shrink(heat->track, finding, number + 1);
    Cause *cause = known_cause(run, model, &finding);
    if (!cause) {
        cause = ARENA_NEW(run->cli->arena, Cause);
        *cause = (Cause){
            symptom_of(run->cli->arena, model, &finding),
            {model, *test_of(run, heat, &finding.race), finding.round.trouble, finding.shrunk}};
        VEC_PUSH(run->cli->arena, &run->causes.list, cause);
        tell(meeting, heat, &finding, number);
    }
    cause->count++;
    result->cause = cause;
}

/* Pairs and crowds take turns, in runs in which each side leads once. False after reporting that
 * there is no system to test. */
static bool play_round(Meeting *meeting, Heat *heat, size_t number)
{
    LiveRun *run = meeting->run;
    Arena *arena = arena_new(run->cli->arena);
    const double start = clock_seconds();
    const bool is_crowded = number / 2 % 2 == 1;
    RaceFinding finding = {is_crowded ? heat->crowd : heat->pair, PACE_AT_ONCE};
    const Round round = round_play(heat->track, arena, &finding.race, PACE_AT_ONCE, number);
    heat->result->seconds += clock_seconds() - start;
    if (round.trouble.kind == TROUBLE_UNAVAILABLE && run->rounds == 0) {
        diag_failure(run->cli->diag, "%s", round.trouble.message);
        return false;
    }
    run->rounds++;
    run->calls += round.calls;
    heat->passed += round.end == ROUND_PASSED;
    heat->is_over = round.end == ROUND_FAILED || round.end == ROUND_UNKNOWN;
    heat->result->verdict.was_cut = round.end == ROUND_UNKNOWN;
    run->has_undecided_race |= round.end == ROUND_UNKNOWN;
    if (round.end != ROUND_FAILED) {
        arena_destroy(arena);
        return true;
    }
    Recorder *recorder = run->runner.recorder;
    run->runner.recorder = NULL;
    finding.round = round;
    note_failure(meeting, heat, finding, number);
    run->runner.recorder = recorder;
    return true;
}

static bool play_rounds(Meeting *meeting)
{
    Invocation *cli = meeting->run->cli;
    const size_t rounds = (size_t)cli_integer(cli, "rounds");
    size_t number = 0;
    for (bool goes_on = true; goes_on && number < rounds; number++) {
        cli_progress(cli, "round %zu of %zu", number + 1, rounds);
        goes_on = false;
        for (size_t i = 0; i < meeting->heats.count && !run_has_seen_enough(meeting->run); i++) {
            Heat *heat = &meeting->heats.items[i];
            goes_on |= !heat->is_over;
            if (!heat->is_over && !play_round(meeting, heat, number))
                return false;
        }
    }
    for (size_t i = 0; i < meeting->heats.count; i++) {
        const Heat *heat = &meeting->heats.items[i];
        if (!heat->is_over)
            heat->result->verdict.was_cut = heat->passed == 0 || run_has_seen_enough(meeting->run);
    }
    return true;
}

bool run_play_races(LiveRun *run)
{
    Meeting meeting = {run};
    for (size_t i = 0; i < run->results.count; i++) {
        if (run->results.items[i].test->racers == 0)
            continue;
        const Heat heat = heat_new(&meeting, &run->results.items[i]);
        VEC_PUSH(run->cli->arena, &meeting.heats, heat);
    }
    return play_rounds(&meeting);
}
