#include "testgen/conform/runner.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "testgen/conform/pursuit.h"
#include "testgen/conform/witness.h"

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

Trouble trouble_copy(Arena *arena, const Trouble *trouble)
{
    Trouble copy = {trouble->kind, trouble->message ? string_copy(arena, trouble->message) : NULL};
    copy.subject = trouble->subject;
    copy.request = trouble->request ? string_copy(arena, trouble->request) : NULL;
    for (size_t i = 0; i < trouble->details.count; i++)
        VEC_PUSH(arena, &copy.details, string_copy(arena, trouble->details.items[i]));
    for (size_t i = 0; i < trouble->story.count; i++)
        VEC_PUSH(arena, &copy.story, string_copy(arena, trouble->story.items[i]));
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
    Witness witness = witness_of_script(runner, scratch, model, &script);
    bool is_well = witness_reset(&witness);
    for (size_t number = 1; is_well && number <= script.steps.count; number++)
        is_well = witness_take(&witness, &script.steps.items[number - 1],
                               number % period == 0 || number == script.steps.count);
    const TestVerdict verdict = witness_verdict(&witness, arena, is_well);
    arena_destroy(scratch);
    return verdict;
}
