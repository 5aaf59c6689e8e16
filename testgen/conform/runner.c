#include "testgen/conform/runner.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/hash.h"
#include "testgen/conform/pursuit.h"

#include <string.h>

typedef struct {
    Runner *runner;
    Arena *arena;
    Observer *observer;
    Recorder *recorder;
    Trouble trouble;
    TestVerdict verdict;
} Play;

static const Doc *ask(Play *play, const Doc *request)
{
    const Doc *reply = live_system_ask(play->runner->system, play->arena, request, &play->trouble);
    if (reply && play->recorder)
        recorder_note(play->recorder, request, reply);
    const char *text = doc_text(doc_get(reply, "fingerprint"));
    if (text)
        VEC_PUSH(play->arena, &play->verdict.fingerprints,
                 (Fingerprint){hash_bytes(text, strlen(text)), play->verdict.step});
    return reply;
}

static Doc *request_to(Play *play, const char *what)
{
    Doc *request = doc_map(play->arena);
    doc_put_string(request, "do", what);
    return request;
}

static bool agrees(Play *play, const char *message, StringVec differences)
{
    if (differences.count > 0)
        play->trouble = (Trouble){TROUBLE_MISMATCH, message, differences};
    return differences.count == 0;
}

bool reply_is_proper(LiveSystem *system, Arena *arena, const Doc *request, const Doc *reply,
                     Trouble *trouble)
{
    const char *verb = doc_get_string(request, "do");
    const Doc *needed = string_equal(verb, "observe") ? doc_get(reply, "state") : reply;
    if (doc_get(reply, "ok")->truth && needed && needed->kind == DOC_MAP)
        return true;
    Text words = text_new(arena);
    text_format(&words, "the reply to \"%s\" is %s: ", verb,
                doc_get(reply, "ok")->truth ? "garbled, without a \"state\" object" : "a refusal");
    doc_to_json(&words, reply, JSON_ONE_LINE);
    *trouble = (Trouble){TROUBLE_GARBLED, text_string(&words), .request = verb};
    live_system_stop(system);
    return false;
}

static const Doc *demand(Play *play, const Doc *request)
{
    const Doc *reply = ask(play, request);
    return reply && reply_is_proper(play->runner->system, play->arena, request, reply,
                                    &play->trouble)
               ? reply
               : NULL;
}

static bool observe(Play *play, const Snapshot *expected)
{
    const Doc *state = doc_get(demand(play, request_to(play, "observe")), "state");
    return state &&
           agrees(play, "the state differs", observer_check_state(play->observer, expected, state));
}

static bool begin(Play *play, const Script *script)
{
    if (!demand(play, request_to(play, "reset")))
        return false;
    if (script->test->is_artificial) {
        Doc *request = request_to(play, "set");
        doc_put(request, "state", observer_state_doc(play->observer, &script->prestate));
        if (!demand(play, request))
            return false;
    }
    return observe(play, &script->start);
}

static bool take_step(Play *play, const ScriptStep *step, bool observes)
{
    const Doc *reply = ask(play, observer_request(play->observer, step));
    return reply &&
           agrees(play, "the reply differs", observer_check_reply(play->observer, step, reply)) &&
           (!observes || observe(play, &step->state));
}

Trouble trouble_copy(Arena *arena, const Trouble *trouble)
{
    Trouble copy = {trouble->kind, trouble->message ? string_copy(arena, trouble->message) : NULL};
    copy.subject = trouble->subject;
    copy.request = trouble->request ? string_copy(arena, trouble->request) : NULL;
    for (size_t i = 0; i < trouble->details.count; i++)
        VEC_PUSH(arena, &copy.details, string_copy(arena, trouble->details.items[i]));
    return copy;
}

TestVerdict runner_play(Runner *runner, Arena *arena, const Model *model, const Test *test)
{
    return runner_play_sparsely(runner, arena, model, test, 1);
}

TestVerdict runner_play_sparsely(Runner *runner, Arena *arena, const Model *model, const Test *test,
                                 size_t period)
{
    if (model_is_open(model))
        return pursue(runner, arena, model, test);
    Arena *scratch = arena_new(arena);
    const Script script = script_of(scratch, model, test);
    Play play = {runner, scratch, observer_new(scratch, model, &runner->omissions)};
    play.recorder = test->is_artificial ? NULL : runner->recorder; /* a trace begins at a reset */
    bool is_well = budget_check(runner->budget) && begin(&play, &script);
    for (size_t number = 1; is_well && number <= script.steps.count; number++)
        is_well = budget_check(runner->budget) &&
                  take_step(&play, &script.steps.items[play.verdict.step++],
                            number % period == 0 || number == script.steps.count);
    if (play.recorder)
        recorder_flush(play.recorder);
    TestVerdict verdict = play.verdict;
    verdict.was_cut =
        !is_well && play.trouble.kind == TROUBLE_NONE && !budget_check(runner->budget);
    verdict.trouble = trouble_copy(arena, &play.trouble);
    if (play.trouble.kind != TROUBLE_NONE)
        verdict.trouble.transcript = live_system_transcript(runner->system, arena);
    VEC_DETACH(arena, &verdict.fingerprints);
    arena_destroy(scratch);
    return verdict;
}
