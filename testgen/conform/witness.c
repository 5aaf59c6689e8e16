#include "testgen/conform/witness.h"

#include "base/doc_read.h"
#include "frontend/model/json.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/describe.h"

enum { EVENTS_TOLD = 12, MOST_LINES_TO_EXPLAIN = 400 };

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
                       interp_new(arena, model),
                       .heard = ARENA_ARRAY(arena, size_t, model->operations.count),
                       .stale = ARENA_ARRAY(arena, const char *, model->classes.count)};
    witness.checker = new_checker(&witness, targets);
    return witness;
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
    for (size_t i = 0; i < witness->lines.count; i++)
        for (const char *const *key = WORDS("result", "state", "outputs"); *key; key++)
            if (doc_get(witness->lines.items[i].doc, *key))
                doc_push(said, doc_get(witness->lines.items[i].doc, *key));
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

static void note_numbers(Witness *witness, const Doc *doc)
{
    if (doc && doc->kind == DOC_INTEGER)
        intern_string(witness->arena, &witness->numbers, doc_text(doc));
    for (size_t i = 0; i < doc_count(doc); i++)
        note_numbers(witness, doc_item(doc, i));
}

static bool read_line(Witness *witness, const Doc *doc, TraceLine *line)
{
    Diagnostics diag = diag_new(witness->arena);
    if (trace_line_from_doc(witness->arena, witness->model, witness->lines.count + 1, doc, line,
                            &diag))
        return true;
    witness->trouble = (Trouble){TROUBLE_GARBLED, string_format(witness->arena, "garbled reply: %s",
                                                                diag.list.items[0].message)};
    return false;
}

static bool check(Witness *witness, Doc *doc, const Doc *later_state)
{
    Checker *checker = witness->checker;
    TraceLine line;
    if (!read_line(witness, doc, &line))
        return false;
    line.later_state = later_state;
    VEC_PUSH(witness->arena, &witness->lines, line);
    if (witness->runner->recorder)
        recorder_add(witness->runner->recorder, doc);
    witness->has_real_clock |= line.now != TIME_UNSAID;
    for (size_t i = 0; i < line.output_count; i++)
        witness->heard[line.outputs[i].operation]++;
    if (witness->model->classes.count > 0)
        note_numbers(witness, line.result);

    checker->omissions = witness->runner->omissions;
    TraceVerdict verdict = checker_advance(checker, &line);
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

static Doc *request_to(Witness *witness, const char *what)
{
    Doc *request = doc_map(witness->arena);
    doc_put_string(request, "do", what);
    return request;
}

/* NULL after trouble. */
static Doc *exchange(Witness *witness, const Doc *request)
{
    LiveSystem *system = witness->runner->system;
    const char *verb = doc_get_string(request, "do");
    const Doc *reply = budget_check(witness->runner->budget)
                           ? live_system_ask(system, witness->arena, request, &witness->trouble)
                           : NULL;
    if (!reply || (!string_equal(verb, "call") &&
                   !reply_is_proper(system, witness->arena, request, reply, &witness->trouble)))
        return NULL;
    Doc *line = recorded_line(witness->arena, request, reply);
    if (string_equal(verb, "wait")) /* the model may have taken that name for a call */
        doc_get(line, "operation")->string =
            witness->model->operations.items[witness->model->wait].name;
    return line;
}

/* Where nothing can happen between a request and the look after it, they make one line. */
static bool exchange_and_observe(Witness *witness, const Doc *request)
{
    Doc *line = exchange(witness, request);
    if (!line)
        return false;
    Doc *look = exchange(witness, request_to(witness, "observe"));
    if (!look) {
        const Trouble later = witness->trouble;
        if (check(witness, line, NULL))
            witness->trouble = later;
        return false;
    }
    Doc *state = doc_get(look, "state");
    if (witness->model->own_steps.count > 0 || doc_get(look, "now") || doc_get(look, "outputs"))
        return check(witness, line, state) && check(witness, look, NULL);
    doc_put(line, "state", state);
    return check(witness, line, NULL);
}

bool witness_reset(Witness *witness)
{
    return exchange_and_observe(witness, request_to(witness, "reset"));
}

static const Hypothesis *guide(const Witness *witness)
{
    return &witness->checker->states.items[0];
}

static Doc *argument_doc(Witness *witness, const Local *param, Value value)
{
    Arena *arena = witness->arena;
    if (value.kind != VALUE_OBJECT && value.kind != VALUE_STALE)
        return value_to_json(arena, witness->model, param->type, value);
    const char *name = value.kind == VALUE_STALE ? witness->stale[value.integer]
                                                 : guide(witness)->names[value.integer].own;
    name = name ? string_copy(arena, name) : describe_value(arena, witness->model, value);
    int64_t number;
    return intern_find_string(&witness->numbers, name) != NO_INDEX &&
                   string_to_integer(name, &number)
               ? doc_integer(arena, number)
               : doc_string(arena, name);
}

static Doc *request_of_call(Witness *witness, const Call *call)
{
    const Model *model = witness->model;
    const Operation *operation = &model->operations.items[call->operation];
    Doc *request = request_to(witness, "call");
    doc_put_string(request, "operation", operation->name);
    Doc *args = doc_put_map(request, "args");
    for (size_t i = 0; i < operation->params.count; i++)
        doc_put(args, operation->params.items[i]->name,
                argument_doc(witness, operation->params.items[i], call->arguments[i]));
    Doc *inputs = doc_map(witness->arena);
    for (Index i = 0; i < model->variables.count; i++)
        if (model->variables.items[i].is_input)
            doc_put_bool(inputs, model->variables.items[i].name,
                         index_vec_find(&call->inputs, i) != NO_INDEX);
    doc_put_unless_empty(request, "inputs", inputs);
    return request;
}

static void note_deletions(Witness *witness, Hypothesis before)
{
    const Model *model = witness->model;
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *classes = &slot_class(model, slot)->ancestors;
        const bool is_gone = slot_is_live(model, before.state, slot) &&
                             !slot_is_live(model, guide(witness)->state, slot);
        for (size_t i = 0; is_gone && i < classes->count; i++)
            witness->stale[classes->items[i]] = before.names[slot].own;
    }
}

/* The step that is kept has an outcome that fits what was seen, as far as one does. */
static bool play(Witness *witness, const Call *call, const Doc *request)
{
    Arena *arena = witness->arena;
    const Model *model = witness->model;
    const Hypothesis before = hypothesis_copy(arena, model, *guide(witness));
    const Outcomes outcomes = interp_step(witness->interp, arena, before.state, call);
    VEC_PUSH(arena, &witness->played, (Step){call_copy(arena, model, call), outcomes.items[0]});
    if (!exchange_and_observe(witness, request))
        return false;
    Outcome *kept = &VEC_LAST(&witness->played).outcome;
    for (size_t i = outcomes.count; i-- > 0;)
        if (states_are_identical(model, outcomes.items[i].state, guide(witness)->state))
            *kept = outcomes.items[i];
    kept->state = state_copy(arena, model, guide(witness)->state);
    note_deletions(witness, before);
    return true;
}

bool witness_call(Witness *witness, const Call *call)
{
    return play(witness, call, request_of_call(witness, call));
}

bool witness_wait(Witness *witness, int64_t duration)
{
    const int64_t start = witness->checker->now;
    const Call wait = clock_wait_call(witness->arena, witness->model, duration);
    Doc *request = request_to(witness, "wait");
    doc_put_integer(request, "ms", duration);
    const bool is_well = play(witness, &wait, request);
    const int64_t passed = witness->checker->now - start;
    if (witness->has_real_clock)
        witness->runner->slept += passed;
    if (is_well && passed < duration)
        VEC_LAST(&witness->played).call = clock_wait_call(witness->arena, witness->model, passed);
    return is_well;
}

bool witness_may_call(Witness *witness, const Call *call)
{
    const Hypotheses *states = &witness->checker->states;
    Arena *scratch = arena_new(witness->arena);
    bool may = true;
    clock_set_slack(witness->interp, witness->checker->slack);
    for (size_t i = 0; may && i < states->count; i++, arena_clear(scratch)) {
        const Outcomes outcomes =
            interp_step(witness->interp, scratch, states->items[i].state, call);
        for (size_t k = 0; k < outcomes.count; k++) {
            const Outcome *outcome = &outcomes.items[k];
            may &= outcome->kind == OUTCOME_TAKEN || outcome->kind == OUTCOME_OVERDUE ||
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
