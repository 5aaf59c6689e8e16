/* The model is built once more with wider bounds and without samples. If a target can be reached
 * there, the first call of that plan that the real model does not allow shows what blocks it. */
#include "frontend/language/overrides.h"
#include "frontend/load.h"
#include "frontend/semantics/describe.h"
#include "testgen/suite/changes.h"
#include "testgen/suite/explain.h"

#include <inttypes.h>

enum { BOUNDS_NAMED = 3 };

static Doc *without_samples(Arena *arena, const Doc *doc)
{
    Doc *copy = ARENA_COPY(arena, Doc, doc, 1);
    copy->arena = arena;
    if (doc->kind != DOC_MAP && doc->kind != DOC_LIST)
        return copy;
    copy->entries.items = NULL;
    copy->entries.count = copy->entries.capacity = 0;
    for (size_t i = 0; i < doc->entries.count; i++) {
        DocEntry entry = doc->entries.items[i];
        if (entry.key && string_equal(entry.key, "samples") && entry.value->kind == DOC_LIST &&
            (doc_get(doc, "range") || doc_get(doc, "type")))
            continue;
        entry.value = without_samples(arena, entry.value);
        VEC_PUSH(arena, &copy->entries, entry);
    }
    return copy;
}

static void widen_range(Arena *arena, StringVec *ranges, const char *name, const Type *type)
{
    if (type->kind == TYPE_INTEGER && type->lo > INT32_MIN && type->hi < INT32_MAX)
        VEC_PUSH(arena, ranges,
                 string_format(arena, "%s=%" PRId64 "..%" PRId64, name, type->lo - 1,
                               type->hi + (type->hi - type->lo) + 2));
}

static const Model *wider_model(Arena *arena, const Model *model)
{
    LoadOptions options = {0};
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        VEC_PUSH(arena, &options.maxima,
                 string_format(arena, "%s=%zu", class->name, class->max + 1));
    }
    for (size_t i = 0; i < model->variables.count; i++)
        widen_range(arena, &options.ranges, model->variables.items[i].name,
                    model->variables.items[i].type);
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        widen_range(
            arena, &options.ranges,
            string_format(arena, "%s.%s", model->classes.items[field->owner].name, field->name),
            field->type);
    }
    const Doc *description = without_samples(arena, model->description);
    return model_with_overrides(arena, model->source, description, &options);
}

static const char *unsampled_argument(Arena *arena, const Model *model, const Call *call)
{
    const Locals *params = call_params(model, call);
    for (size_t i = 0; i < params->count; i++) {
        const Local *param = params->items[i];
        if (param->arguments.count > 0 && value_find(param->arguments.items, param->arguments.count,
                                                     call->arguments[i]) == NO_INDEX)
            return words_with_line(
                arena,
                string_format(
                    arena, "a sample blocks it: it is reached with %s, but %s is no sample of '%s'",
                    describe_call(arena, model, call),
                    describe_value(arena, model, call->arguments[i]), param->name),
                param->type->position);
    }
    return NULL;
}

static const char *what_blocks(const TestTree *tree, const Model *wider, const Preamble *preamble)
{
    Arena *arena = tree->arena;
    State state = node_state(tree, 0);
    const Steps steps = path_steps(arena, preamble->path);
    for (size_t i = 0; i < steps.count + preamble->has_call; i++) {
        const Step *step = i < steps.count ? &steps.items[i] : &preamble->call;
        Call call;
        if (!call_translate(arena, wider, &step->call, tree->model, state, &call))
            break;
        const char *sample = unsampled_argument(arena, tree->model, &call);
        if (sample)
            return sample;
        const Outcome outcome = interp_call(tree->interp, arena, state, &call);
        if (outcome.kind == OUTCOME_OUT_OF_BOUNDS)
            return words_with_line(
                arena,
                string_format(arena, "a bound blocks it: it is reached through %s, but %s",
                              describe_call(arena, tree->model, &call), outcome.why.message),
                outcome.why.position);
        state = outcome.state;
    }
    return "a bound blocks it: it is reached with wider ones";
}

/* The bounds that stop some call. `*is_all` tells whether every state was looked at. */
static StringVec bounds_met(const TestTree *tree, Arena *scratch, Budget *budget, bool *is_all)
{
    GraphCursor cursor = graph_cursor(scratch, reach_graph(tree->reach));
    Interner places = {0};
    StringVec met = {0};
    for (Visit visit; met.count < BOUNDS_NAMED && cursor_next(&cursor, budget, &visit);) {
        for (size_t i = 0; i < visit.steps.count && met.count < BOUNDS_NAMED; i++) {
            const Outcome *outcome = &visit.steps.items[i].outcome;
            const uint32_t place[] = {outcome->why.position.line, outcome->why.position.column};
            if (outcome->kind == OUTCOME_OUT_OF_BOUNDS &&
                intern_bytes(scratch, &places, place, sizeof place).is_new)
                VEC_PUSH(scratch, &met,
                         words_with_line(scratch, string_copy(scratch, outcome->why.message),
                                         outcome->why.position));
        }
    }
    *is_all = cursor_has_seen_all(&cursor);
    return met;
}

static bool has_samples(const Model *model)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Locals *params = &model->operations.items[i].params;
        for (size_t k = 0; k < params->count; k++)
            if (params->items[k]->arguments.count > 0 &&
                params->items[k]->arguments.count < type_size(params->items[k]->type))
                return true;
    }
    return false;
}

/* For each target an answer in the wider model, or NULL. One that it lacks has an unknown one. */
static const Preamble *plan_wider(const TestTree *tree, Arena *scratch, const Model *wider,
                                  const IndexVec *targets, Budget *budget)
{
    const SuiteOptions *options = tree->options;
    Criteria criteria = {0};
    for (size_t i = 0; i < options->criteria.count; i++)
        if (options->criteria.items[i]->use != USE_OPPORTUNELY)
            VEC_PUSH(scratch, &criteria, options->criteria.items[i]);
    Outcome reset = interp_reset(interp_new(scratch, wider), scratch);
    if (reset.kind != OUTCOME_TAKEN)
        return NULL;
    Reach *reach = reach_new(scratch, wider, reset.state, &options->reach);
    const Targets all =
        criteria_derive(scratch, wider, criteria, options->seed, reach_graph(reach), budget);
    Goals goals = {0};
    IndexVec places = {0};
    for (Index i = 0; i < targets->count; i++) {
        const char *name = tree->targets.list.items[targets->items[i]].name;
        const Index same = intern_find_string(&all.names, name);
        if (same != NO_INDEX) {
            VEC_PUSH(scratch, &goals, all.list.items[same].goals.items[0]);
            VEC_PUSH(scratch, &places, i);
        }
    }
    const Preamble *found = reach_find_aside(reach, scratch, &goals, budget);
    Preamble *answers = ARENA_ARRAY(scratch, Preamble, targets->count);
    for (size_t i = 0; found && i < places.count; i++)
        answers[places.items[i]] = found[i];
    return answers;
}

void explain_bounds(TestTree *tree, Suite *suite, const IndexVec *targets, Budget *budget)
{
    Arena *scratch = arena_new(tree->arena);
    Budget for_looking = budget_part(budget, budget->work_limit / 4);
    bool is_all;
    const StringVec met = bounds_met(tree, scratch, &for_looking, &is_all);
    const bool is_unbounded = is_all && met.count == 0 && !has_samples(tree->model);
    const Model *wider = is_unbounded ? NULL : wider_model(scratch, tree->model);
    const Preamble *answers = wider ? plan_wider(tree, scratch, wider, targets, budget) : NULL;
    const char *stops = met.count == 0 ? ""
                                       : string_format(tree->arena, "; calls stop where %s",
                                                       string_join(scratch, &met, ", and where "));
    for (size_t i = 0; i < targets->count; i++) {
        const PreambleStatus status = answers ? answers[i].status : PREAMBLE_UNKNOWN;
        const char *sentence =
            is_unbounded               ? "no bound or sample blocks it"
            : status == PREAMBLE_FOUND ? what_blocks(tree, wider, &answers[i])
            : status == PREAMBLE_UNREACHABLE
                ? string_format(tree->arena, "somewhat wider bounds and samples do not help%s",
                                stops)
                : string_format(tree->arena,
                                "whether wider bounds or samples would help is not known%s", stops);
        VEC_PUSH(tree->arena, &suite->targets.items[targets->items[i]].why, sentence);
    }
    arena_destroy(scratch);
}
