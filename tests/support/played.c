#include "tests/support/played.h"

#include "frontend/language/call_parse.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/explore.h"

const Model *played_model(Fixture *t, const char *text, const LoadOptions *options)
{
    const Source *source = source_from_string(t->arena, "m", text);
    const ModelFile *file = model_file_read(t->arena, source, options, &t->diag);
    if (file)
        return file->models.items[0];
    fail_msg("%s", fixture_messages(t));
    return NULL;
}

const char *played_errors(Fixture *t, const char *text, const LoadOptions *options)
{
    Diagnostics diag = diag_new(t->arena);
    assert_null(model_file_read(t->arena, source_from_string(t->arena, "m", text), options, &diag));
    Text lines = text_new(t->arena);
    for (size_t i = 0; i < diag.list.count; i++) {
        const Diagnostic *message = &diag.list.items[i];
        text_format(&lines, "%u:%u %s (%s)\n", message->position.line, message->position.column,
                    message->message, message->hint ? message->hint : "");
    }
    return text_string(&lines);
}

const char *played(Fixture *t, const Model *model, const char *calls)
{
    Interpreter *interp = interp_new(t->arena, model);
    Outcome outcome = interp_reset(interp, t->arena);
    const StringVec texts = *calls ? string_split(t->arena, calls, ';') : (StringVec){0};
    for (size_t i = 0; i < texts.count; i++) {
        const Source *source = source_from_string(t->arena, "call", texts.items[i]);
        Call call;
        if (!call_parse(t->arena, model, outcome.state, source, &call, &t->diag))
            fail_msg("%s", fixture_messages(t));
        outcome = interp_call(interp, t->arena, outcome.state, &call);
    }
    const char *seen = describe_outcome(t->arena, model, &outcome);
    const StringVec facts = describe_state(t->arena, model, outcome.state, HIDDEN_INCLUDED);
    return string_format(t->arena, "%s%s%s; ", seen, *seen ? "; " : "",
                         string_join(t->arena, &facts, "; "));
}

size_t played_state_count(Fixture *t, const Model *model)
{
    const Outcome reset = interp_reset(interp_new(t->arena, model), t->arena);
    Explorer *explorer = explorer_new(t->arena, model, reset.state);
    Visit visit;
    size_t count = 0;
    while (explorer_next(explorer, &t->budget, &visit))
        count++;
    return count;
}
