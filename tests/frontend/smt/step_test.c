/* The symbolic step means what the interpreter does. For random models, the variables of any state
 * and of a few steps from it get random values; each call then ends the same way for both, in the
 * same state. No solver takes part. SEEDS=N in the environment tries more models, FIRST_SEED=N
 * others. */
#include "frontend/export/smt/step.h"
#include "frontend/semantics/describe.h"
#include "tests/support/random_trial.h"

enum { STEPS = 2, VALUATIONS = 25 };

typedef struct {
    const ModelTrial *trial;
    Arena *arena;
    Encoder *encoder;
    Valuation *valuation;
} Comparison;

/* A character's variable counts from 'a', and gets those that the patterns speak of. */
static Wide random_number(Random *random, Wide lo, Wide hi)
{
    static const char characters[] = "aabbAB012 ,-_";
    if (lo == 1 - 'a' && !random_chance(random, 5))
        return characters[random_below(random, sizeof characters - 1)] - 'a';
    const Wide near[] = {lo, hi, 0, 0, lo + (Wide)random_next(random) % (hi - lo + 1)};
    const Wide offset = (Wide)random_below(random, 9) - 4;
    return wide_clamp(near[random_below(random, COUNT_OF(near))] + offset, lo, hi);
}

static void choose_values(const Comparison *comparison, Random *random)
{
    const Encoder *encoder = comparison->encoder;
    valuation_clear(comparison->valuation);
    const unsigned percent = 15 + random_below(random, 70);
    for (size_t i = 0; i < encoder->variables.count; i++) {
        const TermNode node = term_node(encoder->pool, encoder->variables.items[i]);
        valuation_set(comparison->valuation, encoder->variables.items[i],
                      node.is_truth ? random_chance(random, percent)
                                    : random_number(random, node.lo, node.hi));
    }
}

static bool holds(const Comparison *comparison, Term term)
{
    return valuation_of(comparison->valuation, term) != 0;
}

static Value value_of(const Comparison *comparison, const Symbolic *value)
{
    const Encoder *encoder = comparison->encoder;
    return symbolic_value_in(encoder->pool, encoder->store, value, comparison->valuation);
}

static State state_of(const Comparison *comparison, SymbolicState symbolic)
{
    const Model *model = comparison->trial->model;
    const State state = {ARENA_ARRAY(comparison->arena, Value, model->cell_count)};
    for (size_t i = 0; i < model->cell_count; i++)
        state.cells[i] = value_of(comparison, symbolic.cells[i]);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        for (size_t i = 1; i <= slot_class(model, slot)->fields.count; i++)
            if (!slot_is_live(model, state, slot))
                state.cells[cell_of_slot(model, slot) + i] = NULL_VALUE;
    for (size_t i = model->stale_cell; i-- > model->machine_cell;)
        state.cells[i] =
            comparison->encoder->controls
                .items[state.cells[model->machine_cell].integer][i - model->machine_cell];
    return state;
}

static const char *in_words(const Comparison *comparison, State state)
{
    const StringVec lines =
        describe_state(comparison->arena, comparison->trial->model, state, HIDDEN_INCLUDED);
    return string_join(comparison->arena, &lines, "; ");
}

static void compare_ending(const Comparison *comparison, const Ending *ending,
                           const Outcome *outcome, const char *place)
{
    const ModelTrial *trial = comparison->trial;
    const State after = state_of(comparison, ending->state);
    EXPECT(trial, ending->taken == outcome->taken, "%s takes another case", place);
    EXPECT(trial, states_are_identical(trial->model, after, outcome->state),
           "%s leads to {%s}, not {%s}", place, in_words(comparison, outcome->state),
           in_words(comparison, after));
    EXPECT(trial, ending->fired.count == outcome->fired.count, "%s fires otherwise", place);
    for (size_t i = 0; outcome->returns && i < outcome->returns->count; i++)
        EXPECT(trial,
               ending->results[i] == &symbolic_nothing ||
                   value_equal(value_of(comparison, ending->results[i]), outcome->results[i]),
               "%s returns %s", place, value_string(comparison->arena, outcome->results[i]));
}

/* False if the call is one of those about which the encoding promises nothing. */
static bool compare_call(const Comparison *comparison, const Frame *frame, Index operation)
{
    const ModelTrial *trial = comparison->trial;
    const SymbolicCall *symbolic = frame->calls[operation];
    if (trial->model->operations.items[operation].is_internal ||
        !holds(comparison, symbolic->proviso) || holds(comparison, symbolic->escapes) ||
        holds(comparison, symbolic->result_escapes) || holds(comparison, symbolic->is_approximate))
        return false;
    const State before = state_of(comparison, frame->state);
    const Call call = call_chosen(comparison->arena, comparison->encoder, frame, operation,
                                  comparison->valuation);
    const Outcome outcome = interp_call(trial->interp, comparison->arena, before, &call);
    if (holds(comparison, symbolic->has_rivals) &&
        (outcome.kind == OUTCOME_AMBIGUOUS || outcome.kind == OUTCOME_FAULT))
        return false;
    const char *place = string_format(comparison->arena, "%s at {%s}",
                                      describe_call(comparison->arena, trial->model, &call),
                                      in_words(comparison, before));
    EXPECT(trial,
           holds(comparison, symbolic->is_taken) == (outcome.kind == OUTCOME_TAKEN) &&
               holds(comparison, symbolic->faults) == (outcome.kind == OUTCOME_FAULT) &&
               holds(comparison, symbolic->is_not_enabled) ==
                   (outcome.kind == OUTCOME_NOT_ENABLED) &&
               outcome.kind != OUTCOME_AMBIGUOUS,
           "%s ends otherwise: %s", place,
           describe_outcome(comparison->arena, trial->model, &outcome));
    for (size_t i = 0; i < symbolic->endings.count; i++)
        if (holds(comparison, symbolic->endings.items[i].when))
            compare_ending(comparison, &symbolic->endings.items[i], &outcome, place);
    return true;
}

static void compare_step(const Comparison *comparison, const Frame *frame, const SymbolicStep *step)
{
    const Model *model = comparison->trial->model;
    SymbolicState expected = frame->state;
    for (Index i = 0; i < model->operations.count; i++)
        for (size_t k = 0; k < frame->calls[i]->endings.count; k++)
            if (holds(comparison, step->chosen[i]) &&
                holds(comparison, frame->calls[i]->endings.items[k].when))
                expected = frame->calls[i]->endings.items[k].state;
    EXPECT(comparison->trial,
           states_are_identical(model, state_of(comparison, expected),
                                state_of(comparison, step->after)),
           "a step does not lead where its call does");
}

static size_t compare_from(ModelTrial *trial, Encoder *encoder, SymbolicState state, Term proviso)
{
    Frame *frames[STEPS + 1];
    SymbolicStep steps[STEPS + 1];
    for (size_t i = 0; i <= STEPS; i++) {
        frames[i] = frame_new(encoder, i == 0 ? state : steps[i - 1].after, FIRST_MATCH);
        steps[i] = encode_step(encoder, frames[i]);
    }
    const Comparison comparison = {trial, arena_new(trial->arena), encoder,
                                   valuation_new(trial->arena, encoder->pool)};
    size_t compared = 0;
    for (size_t round = 0; round < VALUATIONS && budget_check(encoder->pool->budget);
         round++, arena_clear(comparison.arena)) {
        choose_values(&comparison, &trial->random);
        for (size_t i = 0; i <= STEPS && holds(&comparison, proviso); i++) {
            for (Index operation = 0; operation < trial->model->operations.count; operation++)
                compared += compare_call(&comparison, frames[i], operation);
            compare_step(&comparison, frames[i], &steps[i]);
        }
    }
    return compared;
}

static size_t compare_steps(ModelTrial *trial)
{
    Budget budget = budget_part(&trial->t->budget, WORK_PER_SECOND / 5); /* machines may loop */
    Encoder *encoder = encoder_new(trial->arena, trial->model, &budget);
    SymbolicState any;
    Term proviso = TERM_TRUE;
    const bool has_any = any_state(encoder, trial->start, &any, &proviso);
    return (has_any ? compare_from(trial, encoder, any, proviso) : 0) +
           compare_from(trial, encoder, symbolic_state(encoder, trial->start), TERM_TRUE);
}

TEST(contracts_step_alike)
{
    try_random_models(t, random_contracts, compare_steps, 25);
}

TEST(data_types_step_alike)
{
    try_random_models(t, random_data_type, compare_steps, 40);
}

TEST(statecharts_step_alike)
{
    try_random_models(t, random_statechart, compare_steps, 25);
}

TEST(wide_data_step_alike)
{
    try_random_models(t, random_wide_data, compare_steps, 60);
}

TEST(collections_step_alike)
{
    try_random_models(t, random_wide_collections, compare_steps, 40);
}

TEST(text_steps_alike)
{
    try_random_models(t, random_text, compare_steps, 30);
}

TEST(ordered_links_and_closures_step_alike)
{
    try_random_models(t, random_graph, compare_steps, 20);
}

RUN_TESTS(CASE(collections_step_alike), CASE(text_steps_alike),
          CASE(ordered_links_and_closures_step_alike), CASE(contracts_step_alike),
          CASE(data_types_step_alike), CASE(statecharts_step_alike), CASE(wide_data_step_alike))
