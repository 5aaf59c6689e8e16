#include "testgen/suite/changes.h"

#include "frontend/language/call_parse.h"
#include "frontend/semantics/documents.h"

bool call_translate(Arena *arena, const Model *from, const Call *call, const Model *to, State state,
                    Call *translated)
{
    Diagnostics unheard = diag_new(arena);
    const Source *words = source_from_string(arena, "call", describe_call(arena, from, call));
    return call_parse(arena, to, state, words, translated, &unheard);
}

typedef struct {
    const Model *model, *old;
    Interpreter *old_interp;
    bool *operation_is_edited, *transition_is_edited;
} Edit;

static const Doc *transitions_of(const Model *model)
{
    return doc_get(doc_get(model->description, "machine"), "transitions");
}

static Edit edit_between(Arena *arena, const Model *old, const Model *model)
{
    const Edit edit = {model, old, interp_new(arena, old),
                       ARENA_ARRAY(arena, bool, model->operations.count),
                       ARENA_ARRAY(arena, bool, model->transitions.count)};
    for (size_t i = 0; i < model->operations.count; i++) {
        const char *name = model->operations.items[i].name;
        edit.operation_is_edited[i] =
            !doc_equal(doc_get(doc_get(model->description, "operations"), name),
                       doc_get(doc_get(old->description, "operations"), name));
    }
    for (size_t i = 0; i < model->transitions.count; i++) {
        const char *name = model->transitions.items[i].name;
        edit.transition_is_edited[i] =
            !doc_equal(doc_get(transitions_of(model), name), doc_get(transitions_of(old), name));
    }
    return edit;
}

static bool uses_edited_part(const Edit *edit, const Step *step)
{
    for (size_t i = 0; i < step->outcome.fired.count; i++)
        if (edit->transition_is_edited[step->outcome.fired.items[i]])
            return true;
    return edit->operation_is_edited[step->call.operation];
}

static bool is_touched(const Edit *edit, Arena *scratch, const Test *test)
{
    for (size_t i = 0; i < test->steps.count; i++)
        if (uses_edited_part(edit, &test->steps.items[i]))
            return true;
    Step old = {.outcome = interp_reset(edit->old_interp, scratch)};
    /* A state that is set cannot be replayed in the old model, so such a test is always kept. */
    if (test->is_artificial || old.outcome.kind != OUTCOME_TAKEN ||
        !doc_equal(state_doc(scratch, edit->model, test->start, HIDDEN_LEFT_OUT),
                   state_doc(scratch, edit->old, old.outcome.state, HIDDEN_LEFT_OUT)))
        return true;
    for (size_t i = 0; i < test->steps.count; i++) {
        const Step *step = &test->steps.items[i];
        if (!call_translate(scratch, edit->model, &step->call, edit->old, old.outcome.state,
                            &old.call))
            return true;
        old.outcome = interp_call(edit->old_interp, scratch, old.outcome.state, &old.call);
        if (old.outcome.kind != step->outcome.kind ||
            !doc_equal(step_doc(scratch, edit->model, step, HIDDEN_LEFT_OUT),
                       step_doc(scratch, edit->old, &old, HIDDEN_LEFT_OUT)))
            return true;
    }
    return false;
}

const bool *tests_touched_since(Arena *arena, const Suite *suite, const Model *old)
{
    const Edit edit = edit_between(arena, old, suite->model);
    bool *touched = ARENA_ARRAY(arena, bool, suite->tests.count);
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < suite->tests.count; i++) {
        arena_clear(scratch);
        touched[i] = is_touched(&edit, scratch, &suite->tests.items[i]);
    }
    arena_destroy(scratch);
    return touched;
}
