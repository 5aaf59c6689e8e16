#include "testgen/walk/walker.h"

#include "testgen/walk/tide.h"

enum {
    /* A walk. */
    LEAST_PERCENT_USED = 45, /* of the operations */
    PERCENT_LET_IN = 25,     /* more of them, when those that are used have nothing to give */
    PATIENCE = 5,            /* steps in slack water without news, until that is so */
    OPENING_STEPS = 30,
    PERCENT_ASTRAY = 10, /* of the steps, which need not go with the tide */
    PERCENT_WIPING = 5,
    ATTEMPTS = 4, /* at a step with the tide, until it turns */

    /* A step. */
    MOVES_WEIGHED = 3,       /* of each operation */
    DRAWS = 8,               /* to find those */
    OPERATIONS_WEIGHED = 32, /* about so many, where there are more */
    OPERATIONS_IN_HASTE = 4,
    REFUSING_EVENTS = 8, /* about so many that no active state takes are weighed too */
    LEAST_LUCK = 16,     /* a factor up to half as much again, so that ties go different ways */

    WEIGHT_OF_REPEATING = 16,

    WORK_OF_LISTING = 20000,
    WORK_PER_DRAW = 60,
    WORK_PER_CELL = 2,
    WORK_PER_FEATURE = 3,
};

struct Walker {
    const Model *model;
    Interpreter *interp;
    const Outliner *outliner;
    State initial;
    uint64_t *names; /* of the operations, hashed */
    Arena *scratch;  /* for one step */
};

/* What a walk has learnt of an operation. */
typedef struct {
    size_t futile_listings;
    bool wipes; /* it empties a collection whatever that holds, and so what the walk has built */
} Experience;

typedef struct {
    Walker *walker;
    Arena *arena;
    const WalkOptions *options;
    FeatureCounts *counts;
    Budget *budget;

    unsigned percent_used; /* of the operations */
    Experience *experience;
    Tide tide;
    History history;
    size_t step_count, idle_count;

    /* Of the step that is being chosen. */
    Surroundings around;
    size_t largest;
    bool may_stray, may_wipe, is_probing;
} Walk;

typedef struct {
    Move move;
    Features features;
    Rank rank;
    uint64_t score; /* 0 while there is no move */
} Choice;

Walker *walker_new(Arena *arena, const Model *model, State initial)
{
    Walker *walker = ARENA_NEW(arena, Walker);
    *walker = (Walker){model,
                       interp_new(arena, model),
                       outliner_new(arena, model, initial),
                       initial,
                       ARENA_ARRAY(arena, uint64_t, model->operations.count),
                       arena_new(arena)};
    for (size_t i = 0; i < model->operations.count; i++)
        walker->names[i] = hash_of_name(model->operations.items[i].name);
    return walker;
}

static const Locals *params_of(const Walk *walk, Index operation)
{
    return &walk->walker->model->operations.items[operation].params;
}

/* Weighing a call. */

static Move move_of(const Walk *walk, const Step *step)
{
    const Walker *walker = walk->walker;
    const State before = walk->around.state;
    return (Move){*step, outline_kind(walker->model, step),
                  outline_change(walker->outliner, before, step->outcome.state)};
}

static StateParts parts_around(const Walk *walk, const Call *call)
{
    const Walker *walker = walk->walker;
    StateParts parts = {0};
    VEC_APPEND(walker->scratch, &parts, &walk->around.parts);
    for (size_t i = 0; i < params_of(walk, call->operation)->count; i++)
        if (call->arguments[i].kind == VALUE_OBJECT)
            outline_object(walker->outliner, walker->scratch, walk->around.state,
                           call->arguments[i], i, &parts);
    return parts;
}

static bool is_used(const Walk *walk, Index operation)
{
    return hash_mix(walk->options->key, walk->walker->names[operation]) % 100 < walk->percent_used;
}

static bool is_wipe(const Walk *walk, const Move *move)
{
    const Locals *params = params_of(walk, move->step.call.operation);
    for (size_t i = 0; i < params->count; i++)
        if (params->items[i]->type->kind != TYPE_OBJECT)
            return false;
    return move->change.growth < -1 && move->change.size > 1 && move->change.size_after == 0 &&
           !move->change.deletes;
}

/* The state is checked after each step anyway, so calls that only look get a small share. */
static bool may_idle(const Walk *walk)
{
    static const size_t steps_per_idle_step[] = {
        [WALK_SWARM] = 6, [WALK_OPENING] = 2, [WALK_CALM] = 2};
    const size_t steps = steps_per_idle_step[walk->options->style];
    return (walk->may_stray || tide_is_slack(&walk->tide)) &&
           steps * walk->idle_count <= walk->step_count;
}

static Rank rank_of(const Walk *walk, const Move *move)
{
    const Index operation = move->step.call.operation;
    if (walk->experience[operation].wipes)
        return walk->may_wipe && !move->change.is_idle ? RANK_WELCOME : RANK_LAST_RESORT;
    if (move->change.is_idle)
        return may_idle(walk) ? RANK_WELCOME : RANK_LAST_RESORT;
    const Rank rank = tide_rank(&walk->tide, &move->change, walk->largest, walk->may_stray);
    return rank > RANK_WELCOME || is_used(walk, operation) ? rank : RANK_LAST_RESORT;
}

static Features features_in(const Walk *walk, const Move *move)
{
    const Walker *walker = walk->walker;
    const Call *call = &move->step.call;
    if (!walk->is_probing) {
        const StateParts parts = parts_around(walk, call);
        return move_features(walker->scratch, walker->model, &walk->history, &parts, move);
    }
    uint64_t feature = hash_mix(walk->options->fingerprint, move->kind);
    for (size_t i = 0; i < params_of(walk, call->operation)->count; i++)
        feature = hash_mix(feature, hash_of_value(call->arguments[i]));
    return (Features){ARENA_COPY(walker->scratch, uint64_t, &feature, 1), 1, 1};
}

static void weigh(Walk *walk, const Step *step, Random *random, Choice *best)
{
    const uint64_t luck = LEAST_LUCK + random_below(random, LEAST_LUCK / 2);
    Choice choice = {move_of(walk, step)};
    walk->experience[step->call.operation].wipes |= is_wipe(walk, &choice.move);
    choice.rank = walk->is_probing ? RANK_WELCOME : rank_of(walk, &choice.move);
    if (choice.rank < best->rank)
        return;
    choice.features = features_in(walk, &choice.move);
    choice.score = (feature_counts_rarity(walk->counts, &choice.features) + 1) * luck;
    choice.score *= tide_weight(&walk->tide, &choice.move.change);
    if (walk->tide.repeats && !walk->is_probing && choice.move.kind == walk->history.kinds[0])
        choice.score *= WEIGHT_OF_REPEATING;
    budget_spend(walk->budget, WORK_PER_FEATURE * choice.features.count);
    if (choice.rank > best->rank || choice.score > best->score)
        *best = choice;
}

/* Finding calls to weigh. */

/* For an operation that few of its calls enable. It is given up by degrees where there is none. */
static const Step *list_enabled(Walk *walk, Index operation, Random *random)
{
    size_t *futile = &walk->experience[operation].futile_listings;
    if (random_below(random, 1 + *futile) > 0)
        return NULL;
    Budget budget = budget_part(walk->budget, WORK_OF_LISTING);
    Steps steps = {0};
    interp_try_enabled(walk->walker->interp, walk->walker->scratch, walk->around.state, operation,
                       &budget, &steps);
    budget_settle(walk->budget, &budget);
    const size_t first = random_below(random, steps.count);
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[(first + i) % steps.count].outcome.kind == OUTCOME_TAKEN)
            return &steps.items[(first + i) % steps.count];
    ++*futile;
    return NULL;
}

static size_t moves_wanted(const Walk *walk, Index operation)
{
    if (walk->is_probing || (walk->options->style == WALK_CALM && !walk->options->is_hasty))
        return DRAWS;
    const bool matters = is_used(walk, operation) || walk->tide.seeks_copy;
    return matters && params_of(walk, operation)->count > 0 && !walk->options->is_hasty
               ? MOVES_WEIGHED
               : 1;
}

static void weigh_operation(Walk *walk, Index operation, Random *random, Choice *best)
{
    const Walker *walker = walk->walker;
    const size_t draws = params_of(walk, operation)->count > 0 ? DRAWS : 1;
    const size_t wanted = moves_wanted(walk, operation);
    size_t taken = 0;
    size_t refused = 0;
    size_t disabled = 0;
    for (size_t i = 0; i < draws && taken < wanted; i++) {
        Step step;
        if (!call_draw(walker->scratch, &walk->around, operation, random, &step.call))
            return;
        step.outcome = interp_call(walker->interp, walker->scratch, walk->around.state, &step.call);
        budget_spend(walk->budget, WORK_PER_DRAW + WORK_PER_CELL * walker->model->cell_count +
                                       interp_take_long_work(walker->interp));
        const OutcomeKind kind = step.outcome.kind;
        taken += kind == OUTCOME_TAKEN;
        disabled += kind == OUTCOME_NOT_ENABLED;
        if (kind == OUTCOME_TAKEN ||
            (kind == OUTCOME_NOT_ENABLED && !step.outcome.is_undefined && refused++ < wanted))
            weigh(walk, &step, random, best);
    }
    const Step *listed = disabled == DRAWS ? list_enabled(walk, operation, random) : NULL;
    if (listed)
        weigh(walk, listed, random, best);
}

static void look_around(Walk *walk)
{
    const Walker *walker = walk->walker;
    arena_clear(walker->scratch);
    walk->around.parts = outline_state(walker->outliner, walker->scratch, walk->around.state);
    walk->around.recent = walk->history.last_change;
    walk->around.habit = walk->tide.habit;
    walk->around.keeps_to_objects = walk->tide.keeps_to_objects;
    walk->largest = outline_largest(walker->outliner, walk->around.state);
}

/* Each further attempt draws other calls, and is less hasty. */
static Choice choose(Walk *walk, size_t attempt)
{
    const Walker *walker = walk->walker;
    const Model *model = walker->model;
    const uint64_t key = hash_mix(hash_mix(walk->options->key, walk->step_count), attempt);
    Random chance = random_new(key, 0);
    look_around(walk);
    walk->around.habit = attempt > 1 ? HABIT_ANY : walk->around.habit;
    walk->may_stray = attempt == 0 && random_chance(&chance, PERCENT_ASTRAY);
    walk->may_wipe =
        attempt == 0 && walk->tide.phase != TIDE_RISING && random_chance(&chance, PERCENT_WIPING);
    const bool is_hasty =
        walk->options->is_hasty && attempt == 0 && !walk->tide.seeks_copy && !walk->is_probing;
    const IndexVec likely = interp_candidates(walker->interp, walker->scratch, walk->around.state);
    const size_t wanted = is_hasty ? OPERATIONS_IN_HASTE : OPERATIONS_WEIGHED;
    const bool weighs_all = !is_hasty && likely.count <= wanted;
    Choice best = {0};
    for (Index i = 0, next = 0; i < model->operations.count; i++) {
        Random random = random_new(key, walker->names[i]);
        const bool is_likely = next < likely.count && likely.items[next] == i;
        next += is_likely;
        const bool is_weighed =
            is_likely ? weighs_all || random_below(&random, likely.count) < wanted
                      : random_below(&random, model->operations.count) < REFUSING_EVENTS;
        if (is_weighed && !model->operations.items[i].is_internal)
            weigh_operation(walk, i, &random, &best);
    }
    budget_spend(walk->budget, model->operations.count);
    return best;
}

/* A tide that can go no further turns, and where nothing can be changed, more is let in. */
static Choice choose_with_tide(Walk *walk)
{
    const size_t attempts = walk->options->is_hasty ? ATTEMPTS / 2 : ATTEMPTS;
    for (size_t attempt = 0;; attempt++) {
        const Choice choice = choose(walk, attempt);
        const bool is_slack = tide_is_slack(&walk->tide);
        if (choice.rank >= (is_slack ? RANK_UNWELCOME : RANK_TOLERATED))
            return choice;
        if (attempt < (is_slack ? walk->options->is_hasty : attempts))
            continue;
        if (!is_slack)
            tide_turn(&walk->tide);
        else if (walk->percent_used < 100)
            walk->percent_used += PERCENT_LET_IN;
        else
            return choice;
    }
}

/* Making one. */

/* The move's step must live in the walk's arena. */
static void pass(Walk *walk, const Move *move)
{
    history_add(&walk->history, walk->walker->model, move);
    walk->around.state = move->step.outcome.state;
    walk->step_count++;
    walk->idle_count += move->change.is_idle;
}

/* A copy that lasts, without the inputs that nothing read. */
static Step lasting_step(const Walk *walk, const Step *step)
{
    Call call = call_copy(walk->arena, walk->walker->model, &step->call);
    call.inputs.count = 0;
    for (size_t i = 0; i < step->call.inputs.count; i++)
        if (index_vec_find(&step->outcome.inputs_read, step->call.inputs.items[i]) != NO_INDEX)
            VEC_PUSH(walk->arena, &call.inputs, step->call.inputs.items[i]);
    return (Step){call, interp_call(walk->walker->interp, walk->arena, walk->around.state, &call)};
}

/* Whether the step has a feature that is new. */
static bool make(Walk *walk, Choice *choice, Steps *steps)
{
    bool has_news = false;
    for (size_t i = 0; i < choice->features.count; i++)
        has_news |= feature_counts_add(walk->counts, choice->features.items[i]);
    choice->move.step = lasting_step(walk, &choice->move.step);
    VEC_PUSH(walk->arena, steps, choice->move.step);
    pass(walk, &choice->move);
    walk->is_probing = false;
    tide_follow(&walk->tide, &choice->move.change, choice->rank);
    return has_news;
}

static void add_steps(Walk *walk, Steps *steps)
{
    const size_t end = steps->count + walk->options->length;
    for (size_t stale = 0; steps->count < end && budget_check(walk->budget);) {
        Choice choice = choose_with_tide(walk);
        if (choice.score == 0)
            return;
        const bool is_slack = tide_is_slack(&walk->tide);
        const bool is_trapped = choice.rank == RANK_LAST_RESORT;
        stale = make(walk, &choice, steps) && !is_trapped ? 0 : stale + is_slack;
        if (stale < PATIENCE || walk->options->is_hasty)
            continue;
        if (walk->percent_used >= 100)
            return;
        walk->percent_used += PERCENT_LET_IN;
        stale = 0;
    }
}

void walker_extend(Walker *walker, Arena *arena, const WalkOptions *options, FeatureCounts *counts,
                   Budget *budget, Steps *steps)
{
    static const int64_t steps_at_low_water[] = {
        [WALK_OPENING] = OPENING_STEPS, [WALK_CALM] = INT64_MAX};
    Random random = random_new(options->key, 0);
    Walk walk = {walker,
                 arena,
                 options,
                 counts,
                 budget,
                 LEAST_PERCENT_USED + random_below(&random, 100 - LEAST_PERCENT_USED),
                 ARENA_ARRAY(arena, Experience, walker->model->operations.count),
                 tide_new(random, options->size, steps_at_low_water[options->style]),
                 .is_probing = options->fingerprint != 0,
                 .around = {walker->model, walker->outliner, walker->initial}};
    walk.percent_used = options->style == WALK_SWARM ? walk.percent_used : 100;
    for (size_t i = 0; i < steps->count; i++) {
        const Move move = move_of(&walk, &steps->items[i]);
        pass(&walk, &move);
    }
    add_steps(&walk, steps);
}
