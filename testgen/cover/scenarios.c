/* A real system keeps more than its model says: a gap in a buffer, a stale pointer, a flag that a
 * refused call clears. No shortest test meets those, so some longer ones are added. Each step is
 * the call that is newest in its combination with the facts of the state and with the calls before,
 * which spreads a few hundred calls far more evenly than chance does. */
#include "base/random.h"
#include "base/tunables.h"
#include "testgen/cover/criteria.h"

#include <string.h>

enum {
    SCENARIO_LENGTH = 30,
    CALLS_PER_KIND = 20, /* for each case and transition, within the next two */
    LEAST_CALLS = 240,
    MOST_CALLS = 600,
    CALLS_AFTER_NEWS = 3, /* so that damage to hidden state can show */
    CALLS_RECALLED = 5,
    REFUSING_OPERATIONS = 8,
    CALLS_WEIGHED = 24, /* of each operation, enabled and not */
    MOST_CALLS_TRIED = 20000,
    TALLY_SIZE = 1 << 20,
    WORK_PER_COMBINATION = 3,
};

typedef VEC(uint64_t) Facts; /* as hashes */

typedef struct {
    const Model *model;
    Interpreter *interp;
    Arena *scratch;
    Budget budget;
    Random random;
    uint8_t *tally; /* how often each combination was met; a rare collision does no harm */

    State state;
    Facts facts;
    const Step *previous;
    uint64_t recent[CALLS_RECALLED]; /* the kinds of the last calls that changed the state */
} Wanderer;

static uint64_t hash_value(uint64_t hash, Value value)
{
    const ValueKey key = value_key(value);
    return hash_mix(hash_mix(hash, (uint64_t)key.kind), (uint64_t)key.number);
}

static void add_facts(Arena *arena, Facts *facts, size_t cell, Value value)
{
    if (value.kind != VALUE_SEQUENCE) {
        VEC_PUSH(arena, facts, hash_value(cell, value));
        return;
    }
    VEC_PUSH(arena, facts, hash_mix(cell, value.sequence->count));
    for (size_t i = 0; i < value.sequence->count; i++)
        VEC_PUSH(arena, facts, hash_value(hash_mix(cell, i), value.sequence->items[i]));
}

/* Those of the state that do not hold in `other`. */
static Facts facts_beyond(const Wanderer *wanderer, State state, State other)
{
    Facts facts = {0};
    for (size_t cell = 0; cell < wanderer->model->cell_count; cell++)
        if (!value_equal(state.cells[cell], other.cells ? other.cells[cell] : NULL_VALUE))
            add_facts(wanderer->scratch, &facts, cell, state.cells[cell]);
    return facts;
}

static uint64_t kind_of(const Step *step)
{
    const Outcome *outcome = &step->outcome;
    uint64_t kind =
        hash_mix(step->call.operation, outcome->kind == OUTCOME_TAKEN ? outcome->taken : NO_INDEX);
    for (size_t i = 0; i < outcome->fired.count; i++)
        kind = hash_mix(kind, outcome->fired.items[i]);
    return kind;
}

static size_t arity_of(const Wanderer *wanderer, const Step *step)
{
    return wanderer->model->operations.items[step->call.operation].params.count;
}

static uint64_t succession(const Wanderer *wanderer, const Step *first, const Step *second)
{
    bool shares_argument = false;
    for (size_t i = 0; i < arity_of(wanderer, second); i++)
        shares_argument |= value_find(first->call.arguments, arity_of(wanderer, first),
                                      second->call.arguments[i]) != NO_INDEX;
    return hash_mix(hash_mix(kind_of(first), kind_of(second)), shares_argument);
}

typedef struct {
    uint64_t score;
    bool has_news; /* one of its combinations was never met */
} Novelty;

/* Adds the mean rarity of the subject's combinations with the facts. */
static void weigh(Wanderer *wanderer, uint64_t subject, const Facts *facts, bool is_made,
                  Novelty *novelty)
{
    for (size_t i = 0; i < facts->count; i++) {
        uint8_t *count = &wanderer->tally[hash_mix(subject, facts->items[i]) % TALLY_SIZE];
        novelty->score += UINT32_MAX / (1 + (uint64_t)*count * *count * 3) / facts->count;
        novelty->has_news |= *count == 0;
        if (is_made && *count < UINT8_MAX)
            ++*count;
    }
    budget_spend(&wanderer->budget, WORK_PER_COMBINATION * facts->count);
}

/* If the step is made, its combinations are counted too. */
static Novelty novelty_of(Wanderer *wanderer, const Step *step, bool is_made)
{
    const uint64_t kind = kind_of(step);
    const size_t arity = arity_of(wanderer, step);
    Novelty novelty = {0};
    for (size_t i = 0; i < arity; i++)
        weigh(wanderer, hash_value(hash_mix(kind, i), step->call.arguments[i]), &wanderer->facts,
              is_made, &novelty);
    if (arity == 0)
        weigh(wanderer, ~kind, &wanderer->facts, is_made, &novelty);
    novelty.score /= arity > 0 ? arity : 1;
    weigh(wanderer, kind, &wanderer->facts, is_made, &novelty);

    uint64_t order = wanderer->previous ? succession(wanderer, wanderer->previous, step) : kind;
    weigh(wanderer, 0, &(Facts){&order, 1, 1}, is_made, &novelty);
    weigh(wanderer, kind + 1, &(Facts){wanderer->recent, CALLS_RECALLED}, is_made, &novelty);
    const Facts gained = facts_beyond(wanderer, step->outcome.state, wanderer->state);
    weigh(wanderer, 1, &gained, is_made, &novelty);
    return novelty;
}

static bool is_idle(const Wanderer *wanderer, const Step *step)
{
    for (size_t cell = 0; cell < wanderer->model->cell_count; cell++)
        if (!value_equal(wanderer->state.cells[cell], step->outcome.state.cells[cell]))
            return false;
    return true;
}

static bool has_too_many_calls(const Operation *operation)
{
    size_t count = 1;
    for (size_t i = 0; i < operation->params.count && count <= MOST_CALLS_TRIED; i++)
        if (operation->params.items[i]->arguments.count > 0)
            count *= operation->params.items[i]->arguments.count;
    return count > MOST_CALLS_TRIED;
}

static void add_sample(Wanderer *wanderer, const Steps *steps, OutcomeKind kind, Steps *sample)
{
    IndexVec fitting = {0};
    for (Index i = 0; i < steps->count; i++)
        if (steps->items[i].outcome.kind == kind)
            VEC_PUSH(wanderer->scratch, &fitting, i);
    random_shuffle(&wanderer->random, fitting.items, fitting.count);
    for (size_t i = 0; i < fitting.count && i < CALLS_WEIGHED; i++)
        VEC_PUSH(wanderer->scratch, sample, steps->items[fitting.items[i]]);
}

static Steps sample_calls(Wanderer *wanderer)
{
    const Model *model = wanderer->model;
    IndexVec operations = interp_candidates(wanderer->interp, wanderer->scratch, wanderer->state);
    for (size_t i = 0; i < REFUSING_OPERATIONS; i++) {
        const Index drawn = random_below(&wanderer->random, model->operations.count);
        if (index_vec_find(&operations, drawn) == NO_INDEX)
            VEC_PUSH(wanderer->scratch, &operations, drawn);
    }
    Steps sample = {0};
    for (size_t i = 0; i < operations.count; i++) {
        const Operation *operation = &model->operations.items[operations.items[i]];
        if (operation->is_internal || has_too_many_calls(operation))
            continue;
        const Steps steps = interp_try_all(wanderer->interp, wanderer->scratch, wanderer->state,
                                           operations.items[i]);
        budget_spend(&wanderer->budget, work_of_call(model) * steps.count);
        add_sample(wanderer, &steps, OUTCOME_TAKEN, &sample);
        if (operation->otherwise != OTHERWISE_UNDEFINED)
            add_sample(wanderer, &steps, OUTCOME_NOT_ENABLED, &sample);
    }
    return sample;
}

/* NULL if no call can be made. Unless `may_idle`, one that changes nothing is the last resort. */
static const Step *newest_step(Wanderer *wanderer, bool may_idle)
{
    const Steps steps = sample_calls(wanderer);
    const Step *best = NULL;
    uint64_t best_score = 0;
    for (const Step *step = steps.items; step != steps.items + steps.count; step++) {
        const bool is_welcome = may_idle || !is_idle(wanderer, step);
        /* A little chance keeps scenarios from taking the same turn at each tie. */
        const uint64_t score = (novelty_of(wanderer, step, false).score + 1) *
                               (16 + random_below(&wanderer->random, 8)) * (is_welcome ? 256 : 1);
        if (score > best_score) {
            best = step;
            best_score = score;
        }
    }
    return best;
}

/* No calls if they would bring nothing new. */
static Calls wander(Wanderer *wanderer, Arena *arena, State start)
{
    Calls calls = {0};
    size_t idle_count = 0;
    size_t useful = 0;
    Step previous;
    wanderer->state = start;
    memset(wanderer->recent, 0, sizeof wanderer->recent);
    while (calls.count < SCENARIO_LENGTH && budget_check(&wanderer->budget)) {
        arena_clear(wanderer->scratch);
        wanderer->facts = facts_beyond(wanderer, wanderer->state, (State){0});
        const Step *step = newest_step(wanderer, 3 * idle_count < calls.count);
        if (!step)
            break;
        VEC_PUSH(arena, &calls, call_copy(arena, wanderer->model, &step->call));
        if (novelty_of(wanderer, step, true).has_news)
            useful = calls.count + CALLS_AFTER_NEWS;
        if (is_idle(wanderer, step))
            idle_count++;
        else
            wanderer->recent[(calls.count - idle_count) % CALLS_RECALLED] = kind_of(step);
        previous = (Step){VEC_LAST(&calls),
                          interp_call(wanderer->interp, arena, wanderer->state, &VEC_LAST(&calls))};
        wanderer->previous = &previous;
        wanderer->state = previous.outcome.state;
    }
    wanderer->previous = NULL;
    calls.count = useful < calls.count ? useful : calls.count;
    return calls;
}

static size_t calls_allowed(const Model *model)
{
    size_t kinds = model->transitions.count;
    for (size_t i = 0; i < model->operations.count; i++)
        if (model->operations.items[i].transitions.count == 0)
            kinds += model->operations.items[i].cases.count;
    const size_t calls = CALLS_PER_KIND * kinds;
    return calls < LEAST_CALLS ? LEAST_CALLS : calls > MOST_CALLS ? MOST_CALLS : calls;
}

void cover_scenarios(Targets *all)
{
    const Model *model = all->model;
    Arena *arena = arena_new(all->arena);
    Wanderer wanderer = {model,
                         interp_new(arena, model),
                         arena_new(arena),
                         budget_part(all->budget, WORK_FOR_SCENARIOS),
                         random_new(all->seed, 0),
                         ARENA_ARRAY(arena, uint8_t, TALLY_SIZE)};
    const Outcome reset = interp_reset(wanderer.interp, arena);
    const bool can_start = reset.kind == OUTCOME_TAKEN && model->operations.count > 0;
    for (size_t number = 1, total = 0; can_start && total < calls_allowed(model); number++) {
        const Calls calls = wander(&wanderer, all->arena, reset.state);
        if (calls.count == 0)
            break;
        const Goals anywhere = goals_of(all->arena, goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL));
        Target *added = target_add(all, NOWHERE, anywhere, "scenario %zu", number);
        added->calls = calls;
        added->is_scenario = true;
        total += calls.count;
    }
    budget_settle(all->budget, &wanderer.budget);
    arena_destroy(arena);
}
