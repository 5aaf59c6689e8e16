#include "testgen/conform/causes.h"

#include "frontend/semantics/describe.h"
#include "testgen/suite/regressions.h"

#include <string.h>

enum { MOST_CAUSES_SHRUNK = 20, CALLS_SHOWN = 60, DIFFERENCES_SHOWN = 5 };

/* "customer2.receipt: expected ..." gives "customer.receipt", and "ith(2): ..." gives "ith". */
static const char *wrong_part(Arena *arena, const char *difference)
{
    Text part = text_new(arena);
    for (size_t i = 0, end = strcspn(difference, ":(["); i < end; i++)
        if (!strchr("0123456789", difference[i]))
            text_add_char(&part, difference[i]);
    return string_trim(arena, text_string(&part));
}

static const char *symptom_of(Arena *arena, const Counterexample *example)
{
    static const char *const kinds[] = {[TROUBLE_GARBLED] = "a garbled reply",
                                        [TROUBLE_HANG] = "no reply",
                                        [TROUBLE_LOST] = "the system is lost",
                                        [TROUBLE_UNAVAILABLE] = "the system is unavailable"};
    const Trouble *trouble = &example->trouble;
    const Steps *steps = &example->test.steps;
    const char *operation =
        trouble->subject   ? trouble->subject
        : steps->count > 0 ? example->model->operations.items[VEC_LAST(steps).call.operation].name
                           : "reset";
    if (trouble->kind != TROUBLE_MISMATCH)
        return string_format(arena, "%s: %s", operation, kinds[trouble->kind]);
    if (trouble->details.count == 0 || trouble->subject)
        return string_format(arena, "%s: %s", operation, trouble->message);
    return string_format(arena, "%s: %s (%s)", operation, trouble->message,
                         wrong_part(arena, trouble->details.items[0]));
}

/* Where the cause is noted, or NULL while there is none. Each machine of a file has its own. */
static Cause **entry_of(Causes *causes, Arena *arena, const Counterexample *example)
{
    Arena *scratch = arena_new(arena);
    const Interned known = intern_string(
        arena, &causes->symptoms,
        string_format(scratch, "%s/%s", example->model->name, symptom_of(scratch, example)));
    arena_destroy(scratch);
    if (known.is_new)
        VEC_PUSH(arena, &causes->by_symptom, NULL);
    return &causes->by_symptom.items[known.index];
}

/* Each try at a hang waits for the reply limit, so only one is shrunk. */
static Counterexample shrunk_if_worthwhile(Causes *causes, Runner *runner,
                                           const Counterexample *failure)
{
    const bool is_hang = failure->trouble.kind == TROUBLE_HANG;
    if (causes->leaves_unshrunk || causes->list.count >= MOST_CAUSES_SHRUNK ||
        (is_hang && causes->hangs_shrunk++ > 0))
        return *failure;
    return counterexample_shrink(runner, failure);
}

static size_t length_of(const Counterexample *example)
{
    return example->test.steps.count;
}

Attribution causes_add(Causes *causes, Runner *runner, const Counterexample *failure)
{
    Arena *arena = runner->arena;
    Cause *cause = *entry_of(causes, arena, failure);
    /* On a real clock each try sleeps, so a cause is shrunk just once. */
    if (cause && (length_of(failure) >= length_of(&cause->example) || runner->slept > 0)) {
        cause->count++;
        return (Attribution){cause};
    }
    const Counterexample example = shrunk_if_worthwhile(causes, runner, failure);
    cause = cause ? cause : *entry_of(causes, arena, &example);
    const bool is_new = !cause;
    if (is_new) {
        cause = ARENA_NEW(arena, Cause);
        cause->symptom = symptom_of(arena, &example);
        VEC_PUSH(arena, &causes->list, cause);
        *entry_of(causes, arena, &example) = cause;
    }
    *entry_of(causes, arena, failure) = cause;
    const bool is_example = is_new || length_of(&example) < length_of(&cause->example);
    if (is_example)
        cause->example = example;
    cause->count++;
    return (Attribution){cause, is_new, is_example};
}

static const char *heading_of(Arena *arena, const Counterexample *example, size_t length)
{
    const char *calls = string_counted(arena, length_of(example), "call");
    const bool is_shorter = length_of(example) < length;
    switch (example->shrunk) {
    case SHRUNK_FULLY:
        return string_format(arena, "%s %s", is_shorter ? "shrunk to" : "it takes", calls);
    case SHRUNK_NOT_ALIKE: return string_format(arena, "the same %s did not fail so again", calls);
    case SHRUNK_PARTLY:
    case SHRUNK_NOT_AT_ALL: break;
    }
    return string_format(arena, is_shorter ? "shrunk in part, to %s" : "after %s, not shrunk",
                         calls);
}

static void describe_transcript(Text *out, const StringVec *lines)
{
    const size_t first = lines->count > CALLS_SHOWN ? lines->count - CALLS_SHOWN : 0;
    if (lines->count > 0)
        text_format(out, "  as requests:\n%s", first > 0 ? "    ...\n" : "");
    for (size_t i = first; i < lines->count; i++)
        text_format(out, "    %s\n", lines->items[i]);
}

/* Later calls name them by their stand-ins. */
static const char *inventions_of(Arena *arena, const Model *model, const Outcome *outcome)
{
    Text out = text_new(arena);
    for (size_t i = 0; outcome->guess != GUESS_NONE && i < outcome->chosen.count; i++)
        text_format(&out, "%s %s = %s", i == 0 ? "  chooses, say," : ",",
                    outcome->chosen.items[i].name->name,
                    describe_value(arena, model, outcome->chosen.items[i].value));
    return text_string(&out);
}

void counterexample_describe(Text *out, const Counterexample *example, size_t length)
{
    const Steps *steps = &example->test.steps;
    const StringVec *details = &example->trouble.details;
    if (steps->count == 0)
        return;
    text_format(out, "  %s:\n", heading_of(out->arena, example, length));
    if (steps->count > CALLS_SHOWN)
        text_add(out, "        ...\n");
    for (size_t i = steps->count > CALLS_SHOWN ? steps->count - CALLS_SHOWN : 0; i < steps->count;
         i++)
        text_format(out, "  %4zu. %s%s%s\n", i + 1, test_step_races(&example->test, i) ? "|| " : "",
                    describe_call_with_names(out->arena, example->model, &steps->items[i].call),
                    i + 1 < steps->count
                        ? inventions_of(out->arena, example->model, &steps->items[i].outcome)
                        : "");
    const bool is_changed =
        example->shrunk != SHRUNK_NOT_AT_ALL && example->shrunk != SHRUNK_NOT_ALIKE;
    for (size_t i = 0; is_changed && i < details->count && i < DIFFERENCES_SHOWN; i++)
        text_format(out, "          %s\n", details->items[i]);
    describe_transcript(out, &example->trouble.transcript);
}
