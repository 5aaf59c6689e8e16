#include "testgen/reach/solver/unrolling.h"

#include "frontend/export/smt/change.h"
#include "testgen/reach/solver/plain_values.h"

/* After half as many ambiguous calls, only calls with a single match are tried. */
enum { MOST_DECLINED = 48 };

/* What lies so many steps from the start. */
typedef struct {
    Frame *frames[2]; /* by MatchChoice */
    Term all_taken, is_approximate, has_rivals, cost;
    SymbolicStep step;
    ProverAnswer step_escapes;
} Layer;

struct Unrolling {
    Arena *arena;
    const Reach *reach;
    Encoder *encoder;
    TermPool *pool;
    Prover *prover;
    int64_t least_cost; /* of a step */
    VEC(Layer) layers;
};

static int64_t least_cost_of_step(const Model *model)
{
    int64_t least = INT32_MAX;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; !operation->is_internal && k < operation->cases.count; k++) {
            const Case *one = &operation->cases.items[k];
            if (one->cost < least && (model->states.count > 0 || case_has_effects(one)))
                least = one->cost;
        }
    }
    return least;
}

Unrolling *unrolling_open(Arena *arena, const Reach *reach, size_t longest_text, Budget *budget)
{
    Encoder *encoder = encoder_new(arena, reach->model, budget);
    encoder->longest_text = longest_text;
    Unrolling unrolling = {arena,
                           reach,
                           encoder,
                           encoder->pool,
                           prover_open(arena, encoder->pool),
                           least_cost_of_step(reach->model)};
    Frame *first = frame_new(encoder, symbolic_state(encoder, reach->start), FIRST_MATCH);
    VEC_PUSH(arena, &unrolling.layers,
             (Layer){{first}, TERM_TRUE, TERM_FALSE, TERM_FALSE, smt_number(encoder->pool, 0)});
    return ARENA_COPY(arena, Unrolling, &unrolling, 1);
}

void unrolling_close(Unrolling *unrolling)
{
    prover_close(unrolling->prover);
}

/* A variable that is the number where that matters, so that the solver knows its interval. */
static Term named(const Unrolling *unrolling, Term matters, Term number, TermNode interval)
{
    TermPool *pool = unrolling->pool;
    if (interval.lo < INT64_MIN || interval.hi > INT64_MAX)
        return number;
    const Term name = smt_new_number(pool, (int64_t)interval.lo, (int64_t)interval.hi);
    prover_assert(unrolling->prover, smt_implies(pool, matters, smt_equal(pool, name, number)));
    return name;
}

static void name_change(const Unrolling *unrolling, Term matters, const Symbolic *before,
                        const Symbolic **after)
{
    TermPool *pool = unrolling->pool;
    const Number old = before->number, new = (*after)->number;
    if (new.when != TERM_TRUE || *after == before)
        return;
    Term value = new.value;
    if (old.when == TERM_TRUE) {
        const Term change = change_between(pool, old.value, new.value);
        value =
            smt_add(pool, old.value, named(unrolling, matters, change, term_node(pool, change)));
    }
    *after = symbolic_number(pool, named(unrolling, matters, value, term_node(pool, new.value)));
}

static void name_changes(const Unrolling *unrolling, SymbolicState before, SymbolicState after)
{
    const Model *model = unrolling->reach->model;
    Term matters = TERM_TRUE;
    for (size_t cell = 0, slot = 0; cell < model->machine_cell; cell++) {
        if (slot < model->slot_cells.count && cell == cell_of_slot(model, (Index)slot))
            matters = slot_lives(unrolling->encoder, after, (Index)slot++);
        name_change(unrolling, matters, before.cells[cell], &after.cells[cell]);
    }
}

static void add_layer(Unrolling *unrolling)
{
    TermPool *pool = unrolling->pool;
    Layer *last = &VEC_LAST(&unrolling->layers);
    const SymbolicStep step = encode_step(unrolling->encoder, last->frames[FIRST_MATCH]);
    last->step = step;
    name_changes(unrolling, last->frames[FIRST_MATCH]->state, step.after);
    const Layer next = {{frame_new(unrolling->encoder, step.after, FIRST_MATCH)},
                        smt_and(pool, last->all_taken, step.is_taken),
                        smt_or(pool, last->is_approximate, step.is_approximate),
                        smt_or(pool, last->has_rivals, step.has_rivals),
                        smt_add(pool, last->cost, step.cost)};
    VEC_PUSH(unrolling->arena, &unrolling->layers, next);
}

/* NULL if the budget ran out first. */
static Frame *frame_at(Unrolling *unrolling, size_t depth, MatchChoice choice)
{
    while (unrolling->layers.count <= depth && budget_check(unrolling->pool->budget))
        add_layer(unrolling);
    if (!budget_check(unrolling->pool->budget))
        return NULL;
    Frame **frames = unrolling->layers.items[depth].frames;
    if (!frames[choice])
        frames[choice] = frame_new(unrolling->encoder, frames[FIRST_MATCH]->state, choice);
    return frames[choice];
}

/* One property at one depth. */
typedef struct {
    Unrolling *unrolling;
    Arena *arena;
    Property *property;
    size_t depth;
    Frame *frame;
    GoalWays ways;
    Terms assumptions;
    uint64_t work;
} Seeking;

/* Calls as the solver's values give them. */
typedef struct {
    Calls calls; /* the last one included, if the property is about a call */
    bool has_last;
    Terms prefixes; /* for each call: that it and those before it are made */
    Terms choices;  /* hold the operations in place */
    Terms variables;
} Witness;

static void add_call(const Seeking *seeking, const Frame *frame, Index operation, Term is_made,
                     Witness *witness)
{
    Encoder *encoder = seeking->unrolling->encoder;
    TermPool *pool = encoder->pool;
    Valuation *valuation = prover_valuation(seeking->unrolling->prover);
    const SymbolicCall *symbolic = frame->calls[operation];
    const Call call = call_chosen(seeking->arena, encoder, frame, operation, valuation);
    VEC_PUSH(seeking->arena, &witness->calls, call);
    VEC_APPEND(seeking->arena, &witness->variables, &symbolic->variables);
    for (size_t i = 0; i < encoder->model->operations.items[operation].params.count; i++)
        is_made = smt_and(pool, is_made,
                          symbolic_equal(pool, symbolic->arguments[i],
                                         symbolic_constant(pool, call.arguments[i])));
    for (size_t i = 0; i < frame->inputs.count; i++) {
        const Term input = frame->inputs.items[i];
        is_made = (valuation_of(valuation, input) ? smt_and : smt_and_not)(pool, is_made, input);
        if (input != TERM_FALSE)
            VEC_PUSH(seeking->arena, &witness->variables, input);
    }
    VEC_PUSH(seeking->arena, &witness->prefixes, is_made);
}

static Witness read_witness(const Seeking *seeking)
{
    const Unrolling *unrolling = seeking->unrolling;
    TermPool *pool = unrolling->pool;
    Valuation *valuation = prover_valuation(unrolling->prover);
    Witness witness = {0};
    Term so_far = TERM_TRUE;
    for (size_t i = 0; i < seeking->depth; i++) {
        const Layer *layer = &unrolling->layers.items[i];
        Term choice = smt_not(pool, layer->step.is_taken);
        Index operation = 0;
        if (valuation_of(valuation, layer->step.is_taken)) {
            while (!valuation_of(valuation, layer->step.chosen[operation]))
                operation++;
            choice = smt_and(pool, layer->step.is_taken, layer->step.chosen[operation]);
            add_call(seeking, layer->frames[FIRST_MATCH], operation, smt_and(pool, so_far, choice),
                     &witness);
            so_far = VEC_LAST(&witness.prefixes);
        }
        so_far = smt_and(pool, so_far, choice);
        VEC_PUSH(seeking->arena, &witness.choices, choice);
    }
    for (size_t i = 0; i < seeking->ways.count && !witness.has_last; i++) {
        const GoalWay *way = &seeking->ways.items[i];
        witness.has_last = way->operation != NO_INDEX && valuation_of(valuation, way->meets);
        if (!witness.has_last)
            continue;
        add_call(seeking, seeking->frame, way->operation, so_far, &witness);
        VEC_PUSH(seeking->arena, &witness.choices, way->meets);
    }
    return witness;
}

static Witness plain_witness(const Seeking *seeking)
{
    const Witness first = read_witness(seeking);
    Terms assumptions = seeking->assumptions;
    VEC_DETACH(seeking->arena, &assumptions);
    VEC_APPEND(seeking->arena, &assumptions, &first.choices);
    prefer_plain_values(seeking->arena, seeking->unrolling->prover, seeking->unrolling->pool,
                        &first.variables, &assumptions);
    return read_witness(seeking);
}

/* The cost of the steps before the last call; `*stuck` is the first that is not taken, or their
 * number. */
static int64_t play(const Seeking *seeking, const Calls *steps, size_t *stuck)
{
    const Reach *reach = seeking->unrolling->reach;
    const Steps played = interp_replay(reach->interp, seeking->arena, reach->start, steps);
    int64_t cost = 0;
    for (*stuck = 0; *stuck < played.count && played.items[*stuck].outcome.kind == OUTCOME_TAKEN;)
        cost += played.items[(*stuck)++].outcome.cost;
    return cost;
}

/* Calls that the interpreter declines are ruled out: for everybody if a step is to blame. */
static Offered offer(Seeking *seeking, const Witness *witness)
{
    TermPool *pool = seeking->unrolling->pool;
    Property *property = seeking->property;
    const Calls steps = {witness->calls.items, witness->calls.count - witness->has_last};
    const Offered offered =
        property->offer(property, &steps, witness->has_last ? &VEC_LAST(&witness->calls) : NULL);
    size_t stuck;
    const int64_t cost = play(seeking, &steps, &stuck);
    if (offered == OFFER_TAKEN)
        property->best = MIN(cost, property->best);
    else if (stuck < steps.count)
        prover_assert(seeking->unrolling->prover, smt_not(pool, witness->prefixes.items[stuck]));
    else
        VEC_PUSH(
            seeking->arena, &seeking->assumptions,
            smt_not(pool, witness->calls.count > 0 ? VEC_LAST(&witness->prefixes) : TERM_TRUE));
    return offered;
}

static void avoid_rivals(Seeking *seeking)
{
    TermPool *pool = seeking->unrolling->pool;
    Term has_rivals = seeking->unrolling->layers.items[seeking->depth].has_rivals;
    for (size_t i = 0; i < seeking->ways.count; i++) {
        const GoalWay *way = &seeking->ways.items[i];
        if (way->operation != NO_INDEX)
            has_rivals = smt_or(
                pool, has_rivals,
                smt_and(pool, way->meets, seeking->frame->calls[way->operation]->has_rivals));
    }
    VEC_PUSH(seeking->arena, &seeking->assumptions, smt_not(pool, has_rivals));
    seeking->property->has_doubt = true;
}

static Sought seek_exactly(Seeking *seeking)
{
    Prover *prover = seeking->unrolling->prover;
    for (size_t declined = 0; declined < MOST_DECLINED && !seeking->property->is_only_to_refute;
         declined++) {
        if (declined == MOST_DECLINED / 2)
            avoid_rivals(seeking);
        const ProverAnswer answer = prover_check(prover, &seeking->assumptions, seeking->work);
        if (answer != PROVER_SATISFIED)
            return answer == PROVER_REFUTED ? SOUGHT_NONE : SOUGHT_UNDECIDED;
        const Witness witness = plain_witness(seeking);
        const Offered offered = offer(seeking, &witness);
        if (offered != OFFER_DECLINED)
            return offered == OFFER_TAKEN ? SOUGHT_FOUND : SOUGHT_FAILED;
    }
    return SOUGHT_NONE;
}

/* Calls that rely on an approximation are not looked for, but leave a doubt if there are any. */
static Sought seek(Seeking *seeking)
{
    const Unrolling *unrolling = seeking->unrolling;
    TermPool *pool = unrolling->pool;
    Term is_approximate = unrolling->layers.items[seeking->depth].is_approximate;
    for (size_t i = 0; i < seeking->ways.count; i++) {
        const GoalWay *way = &seeking->ways.items[i];
        is_approximate =
            smt_or(pool, is_approximate, smt_and(pool, way->meets, way->is_approximate));
    }
    VEC_PUSH(seeking->arena, &seeking->assumptions, ways_meet(pool, &seeking->ways));
    const size_t place = seeking->assumptions.count;
    VEC_PUSH(seeking->arena, &seeking->assumptions, smt_not(pool, is_approximate));
    const Sought sought = seek_exactly(seeking);
    seeking->assumptions.items[place] = is_approximate;
    if (sought == SOUGHT_NONE && !seeking->property->has_doubt)
        seeking->property->has_doubt =
            prover_check(unrolling->prover, &seeking->assumptions, seeking->work) != PROVER_REFUTED;
    return sought;
}

static bool begin_seeking(Seeking *seeking)
{
    Unrolling *unrolling = seeking->unrolling;
    seeking->frame = frame_at(unrolling, seeking->depth, seeking->property->match_choice);
    if (seeking->frame)
        seeking->ways =
            seeking->property->encode(seeking->property, unrolling->encoder, seeking->frame);
    return budget_check(unrolling->pool->budget);
}

static ProverAnswer can_hold(const Unrolling *unrolling, size_t depth, Term condition,
                             uint64_t work)
{
    Term both[] = {unrolling->layers.items[depth].all_taken, condition};
    return prover_check(unrolling->prover, &(Terms){both, 2}, work);
}

/* Whether the last step or the property may be other than the encoding knows. */
static ProverAnswer may_escape(const Seeking *seeking)
{
    Unrolling *unrolling = seeking->unrolling;
    if (seeking->depth > 0) {
        Layer *layer = &unrolling->layers.items[seeking->depth - 1];
        if (layer->step_escapes == PROVER_UNKNOWN)
            layer->step_escapes =
                can_hold(unrolling, seeking->depth - 1, layer->step.escapes, seeking->work);
        if (layer->step_escapes != PROVER_REFUTED)
            return layer->step_escapes;
    }
    return can_hold(unrolling, seeking->depth, ways_escape(unrolling->pool, &seeking->ways),
                    seeking->work);
}

/* `is_last` if no calls of this many steps are cheap enough, wherever they lead. */
static void move_on(const Seeking *seeking, bool is_last)
{
    Property *property = seeking->property;
    property->has_doubt = property->has_doubt || may_escape(seeking) != PROVER_REFUTED;
    property->depth++;
    const int64_t bound =
        is_last ? property->best : (int64_t)property->depth * seeking->unrolling->least_cost;
    if (!property->has_doubt && bound > property->lower_bound)
        property->lower_bound = MIN(bound, property->best);
}

Sought unrolling_advance(Unrolling *unrolling, Property *property, uint64_t work)
{
    TermPool *pool = unrolling->pool;
    Seeking seeking = {unrolling, arena_new(unrolling->arena), property, property->depth,
                       .work = work};
    Sought sought = SOUGHT_UNDECIDED;
    if (begin_seeking(&seeking)) {
        const Layer layer = unrolling->layers.items[seeking.depth];
        const Term is_better = smt_and(
            pool, layer.all_taken, smt_less(pool, layer.cost, smt_number(pool, property->best)));
        VEC_PUSH(seeking.arena, &seeking.assumptions, is_better);
        const bool is_hopeless = term_node(pool, layer.cost).hi < property->lower_bound;
        sought = is_hopeless ? SOUGHT_NONE : seek(&seeking);
        if (sought == SOUGHT_NONE)
            move_on(&seeking, is_better == TERM_FALSE);
    }
    arena_destroy(seeking.arena);
    return sought;
}

Sought unrolling_leap(Unrolling *unrolling, Property *property, size_t depth, uint64_t work)
{
    Seeking seeking = {unrolling, arena_new(unrolling->arena), property, depth, .work = work};
    const Sought sought = begin_seeking(&seeking) ? seek(&seeking) : SOUGHT_UNDECIDED;
    arena_destroy(seeking.arena);
    return sought;
}
