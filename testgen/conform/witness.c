#include "testgen/conform/witness.h"

#include "base/doc_read.h"
#include "base/hash.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/describe.h"

#include <string.h>

enum { EVENTS_TOLD = 12, MOST_LINES_TO_EXPLAIN = 400 };

/* In seconds. An adapter that sleeps but does not tell the time must not be given an hour. */
#define SKIPPED_MILLISECOND 1e-6

static Checker *new_checker(const Witness *witness, const Targets *targets)
{
    Runner *runner = witness->runner;
    Checker *checker = checker_beside(witness->arena, witness->model, targets, runner->budget);
    checker->allowed_slack = runner->slack;
    return checker;
}

Witness witness_new(Runner *runner, Arena *arena, const Model *model, const Targets *targets)
{
    Witness witness = {runner,
                       arena,
                       model,
                       .recorder = runner->recorder,
                       .interp = interp_new(arena, model),
                       .stand_ins = stand_ins_new(arena, model),
                       .heard = ARENA_ARRAY(arena, size_t, model->operations.count)};
    witness.checker = new_checker(&witness, targets);
    return witness;
}

Witness witness_of_script(Runner *runner, Arena *arena, const Model *model, const Script *script)
{
    const Test *test = script->test;
    const Pairings names = pairings_new(arena, model, NULL);
    for (size_t i = 0; i < script->prestate.objects.count; i++)
        names.items[script->prestate.objects.items[i].slot].own =
            script->prestate.objects.items[i].name;
    return (Witness){
        runner,
        arena,
        model,
        checker_of_script(arena, model, (Hypothesis){test->start, names.items}, runner->budget),
        script,
        test->is_artificial ? NULL : runner->recorder}; /* a trace begins at a reset */
}

/* Checking. */

/* Goes through the lines again. Of those from `first_blank` on, all but the last, only the calls
 * and the outputs count. */
static TraceVerdict check_again(const Witness *witness, Checker *checker, size_t first_blank)
{
    TraceVerdict verdict = TRACE_CONFORMS;
    for (size_t i = 0; i < witness->lines.count && verdict == TRACE_CONFORMS; i++) {
        TraceLine line = witness->lines.items[i];
        if (i >= first_blank && i + 1 < witness->lines.count)
            line.refused = line.code = line.result = line.actions = line.state = NULL;
        verdict = checker_advance(checker, &line);
    }
    return verdict;
}

/* A value that was chosen in silence may have been told since. */
static TraceVerdict check_with_hindsight(Witness *witness)
{
    Doc *said = doc_list(witness->arena);
    for (size_t i = 0; i < witness->lines.count; i++) {
        const TraceLine *line = &witness->lines.items[i];
        const Doc *parts[] = {line->result, line->state, doc_get(line->doc, "outputs")};
        for (size_t k = 0; k < COUNT_OF(parts); k++)
            if (parts[k])
                doc_push(said, ARENA_COPY(witness->arena, Doc, parts[k], 1));
    }
    witness->checker->hindsight = said;
    const TraceVerdict verdict = check_again(witness, witness->checker, SIZE_MAX);
    witness->checker->hindsight = NULL;
    return verdict;
}

static void note_mismatch(Witness *witness)
{
    const Checker *checker = witness->checker;
    const char *first = checker->differences.count > 0 ? checker->differences.items[0] : "";
    const bool is_of_reply = string_starts_with(first, "the call:") ||
                             string_starts_with(first, "the result:") ||
                             string_starts_with(first, "the actions:");
    const char *message = checker->message ? checker->message
                          : is_of_reply    ? "the reply differs"
                                           : "the state differs";
    const Trouble trouble = {TROUBLE_MISMATCH, message, checker->differences,
                             .subject =
                                 checker->subject == NO_INDEX
                                     ? NULL
                                     : witness->model->operations.items[checker->subject].name};
    witness->trouble = trouble_copy(witness->arena, &trouble);
}

static bool check(Witness *witness, const TraceLine *line)
{
    Checker *checker = witness->checker;
    if (!witness->script)
        VEC_PUSH(witness->arena, &witness->lines, *line);
    witness->has_real_clock |= line->now != TIME_UNSAID;
    for (size_t i = 0; i < line->output_count; i++)
        witness->heard[line->outputs[i].operation]++;
    checker->omissions = witness->runner->omissions;
    TraceVerdict verdict = checker_advance(checker, line);
    if (verdict == TRACE_UNKNOWN && string_equal(text_string(&checker->doubt), UNTOLD_CHOICE))
        verdict = check_with_hindsight(witness);
    witness->runner->omissions = checker->omissions;
    if (verdict == TRACE_VIOLATES)
        note_mismatch(witness);
    if (verdict == TRACE_UNKNOWN && budget_check(witness->runner->budget))
        witness->doubt = string_copy(witness->arena, text_string(&checker->doubt));
    return verdict == TRACE_CONFORMS;
}

/* Talking. */

/* Where nothing can happen between a request and the look after it, they make one line. */
static bool stands_apart(const Witness *witness, const TraceLine *look)
{
    return witness->model->own_steps.count > 0 || look->now != TIME_UNSAID ||
           look->output_count > 0;
}

static void record(const Witness *witness, const Doc *request, const TraceLine *line)
{
    if (line->is_observation && stands_apart(witness, line))
        recorder_flush(witness->recorder);
    Doc *recorded = recorder_note(witness->recorder, request, line->doc);
    if (line->operation != NO_INDEX) /* the model may have taken the name "wait" for a call */
        doc_get(recorded, "operation")->string =
            witness->model->operations.items[line->operation].name;
    if (line->is_observation)
        recorder_flush(witness->recorder);
}

/* Fills in the line. False after trouble. */
static bool exchange(Witness *witness, const Doc *request, TraceLine *line)
{
    Arena *arena = witness->arena;
    LiveSystem *system = witness->runner->system;
    const bool is_call = line->operation != NO_INDEX && line->operation != witness->model->wait;
    const Doc *reply = live_system_ask(system, arena, request, &witness->trouble);
    if (!reply || (!is_call && !reply_is_proper(system, arena, request, reply, &witness->trouble)))
        return false;
    const char *text = doc_text(doc_get(reply, "fingerprint"));
    if (text)
        VEC_PUSH(arena, &witness->fingerprints,
                 (Fingerprint){hash_bytes(text, strlen(text)), witness->step});
    Diagnostics diag = diag_new(arena);
    line->args = is_call ? doc_get(request, "args") : line->args;
    line->inputs = doc_get(request, "inputs");
    if (!trace_line_add_reply(arena, witness->model, reply, line, &diag)) {
        witness->trouble = (Trouble){
            TROUBLE_GARBLED, string_format(arena, "garbled reply: %s", diag.list.items[0].message)};
        return false;
    }
    if (witness->recorder)
        record(witness, request, line);
    return true;
}

static bool observe(Witness *witness, const ScriptStep *expected, TraceLine *look)
{
    *look = (TraceLine){.operation = NO_INDEX, .is_observation = true, .expected = expected};
    return exchange(witness, request_to(witness->arena, "observe"), look);
}

static bool begin_step(Witness *witness)
{
    const bool may = budget_check(witness->runner->budget);
    witness->step += may;
    return may;
}

static const Hypothesis *guide(const Witness *witness)
{
    return &witness->checker->states.items[0];
}

static Doc *request_of_step(const Witness *witness, const ScriptStep *step)
{
    return request_for_step(witness->arena, witness->model, guide(witness)->names, step);
}

TestVerdict witness_verdict(const Witness *witness, Arena *arena, bool is_well)
{
    if (witness->recorder)
        recorder_flush(witness->recorder);
    const bool has_trouble = witness->trouble.kind != TROUBLE_NONE;
    TestVerdict verdict = {trouble_copy(arena, &witness->trouble), witness->step,
                           !is_well && !has_trouble && !witness->doubt &&
                               !budget_check(witness->runner->budget),
                           witness->fingerprints, witness->doubt};
    if (has_trouble)
        verdict.trouble.transcript = live_system_transcript(witness->runner->system, arena);
    VEC_DETACH(arena, &verdict.fingerprints);
    return verdict;
}

/* By a script. */

static bool look_at(Witness *witness, const ScriptStep *expected)
{
    TraceLine look;
    return observe(witness, expected, &look) && check(witness, &look);
}

static bool set_prestate(Witness *witness)
{
    Doc *request = request_to(witness->arena, "set");
    doc_put(request, "state", snapshot_to_doc(witness->arena, &witness->script->prestate));
    return exchange(witness, request, &(TraceLine){.operation = NO_INDEX});
}

bool witness_take(Witness *witness, const ScriptStep *step, bool observes)
{
    TraceLine line = {.operation = step->step->call.operation, .expected = step};
    return begin_step(witness) && exchange(witness, request_of_step(witness, step), &line) &&
           check(witness, &line) && (!observes || look_at(witness, step));
}

/* Where the system chooses. */

/* What it chose may show only in its state, so that is asked for before its reply is judged. */
static bool look_and_check(Witness *witness, TraceLine *line)
{
    TraceLine look;
    if (!observe(witness, NULL, &look)) {
        const Trouble later = witness->trouble;
        if (check(witness, line))
            witness->trouble = later;
        return false;
    }
    const bool is_apart = stands_apart(witness, &look);
    *(is_apart ? &line->later_state : &line->state) = look.state;
    return check(witness, line) && (!is_apart || check(witness, &look));
}

bool witness_reset(Witness *witness)
{
    const Script *script = witness->script;
    TraceLine line = {.operation = NO_INDEX};
    if (!budget_check(witness->runner->budget) ||
        !exchange(witness, request_to(witness->arena, "reset"), &line))
        return false;
    if (!script)
        return look_and_check(witness, &line);
    return (!script->test->is_artificial || set_prestate(witness)) &&
           look_at(witness, &(ScriptStep){.state = script->start});
}

State witness_state(const Witness *witness, Arena *arena, size_t which)
{
    return stand_ins_planned_state(witness->stand_ins, arena,
                                   witness->checker->states.items[which].state);
}

/* The step that is kept has an outcome that fits what was seen, as far as one does. */
static bool play(Witness *witness, const Step *hoped, const Call *real, const Doc *request,
                 TraceLine *line)
{
    const Call *call = &hoped->call;
    Arena *arena = witness->arena;
    const Model *model = witness->model;
    if (!begin_step(witness))
        return false;
    const State before = witness_state(witness, arena, 0);
    const Outcomes outcomes = interp_step(witness->interp, arena, before, call);
    VEC_PUSH(arena, &witness->played, (Step){call_copy(arena, model, call), outcomes.items[0]});
    VEC_PUSH(arena, &witness->sent, call_copy(arena, model, real));
    if (!exchange(witness, request, line) || !look_and_check(witness, line))
        return false;
    stand_ins_learn(witness->stand_ins, hoped, guide(witness)->state);
    const State after = witness_state(witness, arena, 0);
    Outcome *kept = &VEC_LAST(&witness->played).outcome;
    for (size_t i = outcomes.count; i-- > 0;)
        if (states_are_identical(model, outcomes.items[i].state, after))
            *kept = outcomes.items[i];
    kept->state = after;
    return true;
}

/* It may read any input. */
bool witness_call(Witness *witness, const Step *hoped)
{
    const Model *model = witness->model;
    Step step = {stand_ins_real_call(witness->stand_ins, witness->arena, &hoped->call),
                 {.state = state_copy(witness->arena, model, guide(witness)->state)}};
    stand_ins_note_call(witness->stand_ins, step.outcome.state, &step.call);
    for (Index i = 0; i < model->variables.count; i++)
        if (model->variables.items[i].is_input)
            VEC_PUSH(witness->arena, &step.outcome.inputs_read, i);
    const ScriptStep written =
        script_step_of(witness->arena, model, step.outcome.state, &step, NULL);
    return play(witness, hoped, &step.call, request_of_step(witness, &written),
                &(TraceLine){.operation = step.call.operation});
}

bool witness_wait(Witness *witness, int64_t duration)
{
    const int64_t start = witness->checker->now;
    const Call wait = clock_wait_call(witness->arena, witness->model, duration);
    Doc *request = request_to(witness->arena, "wait");
    doc_put_integer(request, "ms", duration);
    const double began = clock_seconds();
    const bool is_well = play(witness, &(Step){wait}, &wait, request,
                              &(TraceLine){.operation = wait.operation, .args = request});
    const int64_t passed = witness->checker->now - start;
    if (witness->has_real_clock)
        witness->runner->slept += passed;
    else if (clock_seconds() - began < SKIPPED_MILLISECOND * (double)passed)
        witness->runner->skips_time = true;
    if (is_well && passed < duration)
        VEC_LAST(&witness->sent) = VEC_LAST(&witness->played).call =
            clock_wait_call(witness->arena, witness->model, passed);
    return is_well;
}

/* Whether the system is then bound to take a step that goes past the bounds. */
static bool is_doomed(Witness *witness, Arena *scratch, State state)
{
    const Model *model = witness->model;
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = &model->operations.items[model->own_steps.items[i]];
        if (own->by == BY_TIMER || own->latest == TIME_NEVER || !clock_is_running(state, own))
            continue;
        const Steps steps =
            interp_try_all(witness->interp, scratch, state, model->own_steps.items[i]);
        bool fits = false, overflows = false;
        for (size_t k = 0; k < steps.count; k++) {
            fits |= steps.items[k].outcome.kind == OUTCOME_TAKEN;
            overflows |= steps.items[k].outcome.kind == OUTCOME_OUT_OF_BOUNDS;
        }
        if (overflows && !fits)
            return true;
    }
    return false;
}

bool witness_may_call(Witness *witness, const Call *call)
{
    const Hypotheses *states = &witness->checker->states;
    Arena *scratch = arena_new(witness->arena);
    const Call real = stand_ins_real_call(witness->stand_ins, witness->arena, call);
    bool may = true;
    clock_set_slack(witness->interp, witness->checker->slack);
    for (size_t i = 0; may && i < states->count; i++, arena_clear(scratch)) {
        const Outcomes outcomes =
            interp_step(witness->interp, scratch, states->items[i].state, &real);
        for (size_t k = 0; k < outcomes.count; k++) {
            const Outcome *outcome = &outcomes.items[k];
            may &=
                (outcome->kind == OUTCOME_TAKEN && !is_doomed(witness, scratch, outcome->state)) ||
                outcome->kind == OUTCOME_OVERDUE ||
                (outcome->kind == OUTCOME_NOT_ENABLED && !outcome->is_undefined);
        }
    }
    clock_set_slack(witness->interp, 0);
    arena_destroy(scratch);
    return may;
}

/* Explaining. */

static const char *line_words(const Witness *witness, const TraceLine *line)
{
    TraceLine plain = *line;
    plain.result = line->result && line->result->kind != DOC_NULL ? line->result : NULL;
    return trace_line_words(witness->arena, witness->model, &plain);
}

/* The first line after which the last could no longer be, whatever those between had shown. */
static void name_what_ruled_out(Witness *witness)
{
    const size_t last = witness->lines.count - 1;
    Checker *checker = new_checker(witness, &(Targets){0});
    if (last > MOST_LINES_TO_EXPLAIN || check_again(witness, checker, 0) != TRACE_CONFORMS)
        return;
    size_t allows = 0;
    for (size_t forbids = last; allows + 1 < forbids;) {
        const size_t middle = (allows + forbids) / 2;
        *(check_again(witness, checker, middle) == TRACE_CONFORMS ? &allows : &forbids) = middle;
    }
    size_t step = 0;
    for (size_t i = 0; i <= allows; i++)
        step += witness->lines.items[i].operation != NO_INDEX;
    const TraceLine *line = &witness->lines.items[allows];
    VEC_PUSH(witness->arena, &witness->trouble.story,
             string_format(witness->arena, "that was still possible until step %zu: %s%s%s", step,
                           line_words(witness, line), line->state ? ", " : "",
                           line->state ? json_in_brief(witness->arena, line->state) : ""));
}

static void tell(const Witness *witness, StringVec *events, int64_t time, const char *who,
                 const TraceLine *line)
{
    VEC_PUSH(witness->arena, events,
             string_format(witness->arena, "%10s  %s%s",
                           time == TIME_UNSAID ? "" : describe_duration(witness->arena, time), who,
                           line_words(witness, line)));
}

void witness_explain(Witness *witness)
{
    name_what_ruled_out(witness);
    StringVec events = {0};
    int64_t now = 0;
    for (size_t i = 0; i < witness->lines.count; i++) {
        const TraceLine *line = &witness->lines.items[i];
        if (line->operation != NO_INDEX)
            tell(witness, &events, model_has_time(witness->model) ? now : TIME_UNSAID, "", line);
        for (size_t k = 0; k < line->output_count; k++)
            tell(witness, &events, line->outputs[k].at, "the system: ", &line->outputs[k]);
        if (line->now != TIME_UNSAID)
            now = line->now;
        else if (line->operation != NO_INDEX && line->operation == witness->model->wait)
            now += doc_get(line->args, "ms")->integer;
    }
    StringVec *story = &witness->trouble.story;
    const size_t first = events.count > EVENTS_TOLD ? events.count - EVENTS_TOLD : 0;
    if (events.count > 0)
        VEC_PUSH(witness->arena, story, first > 0 ? "the last that was seen:" : "what was seen:");
    for (size_t i = first; i < events.count; i++)
        VEC_PUSH(witness->arena, story, events.items[i]);
}
