/* Going through the calls that can be made in a state. Arguments are counted through like an
 * odometer. Inputs form a decision tree: a call is first made with all of them false, and again
 * with each that it read turned true, those read before staying as they were. The system's
 * picks are counted through last. */
#include "frontend/semantics/interpreter.h"

#include "base/sort.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/match.h"

/* Units of a Budget's work. An enabled call also pays for storing the state that it gives. */
enum { WORK_PER_CALL = 10, WORK_PER_STEP = 40, WORK_PER_CELL = 4 };
enum { ARGUMENTS_LIKE_A_STEP = 12, CALLS_BETWEEN_CHECKS = 1 << 16 };

/* To try so many would take hours, so only the first few are of any use. */
#define ENDLESS_CALLS 1e11
enum { STEPS_OF_ENDLESS_LIST = 1000 };

bool call_passes(const Model *model, const Call *call, ValueKind kind)
{
    for (size_t i = 0; i < call_params(model, call)->count; i++)
        if (call->arguments[i].kind == kind)
            return true;
    return false;
}

Call call_copy(Arena *arena, const Model *model, const Call *call)
{
    const size_t arity = call_params(model, call)->count;
    Call copy = {call->operation, ARENA_COPY(arena, Value, call->arguments, arity)};
    VEC_APPEND(arena, &copy.inputs, &call->inputs);
    VEC_APPEND(arena, &copy.picks, &call->picks);
    return copy;
}

typedef struct Walk Walk;

struct Walk {
    Interpreter *interp;
    Arena *arena;
    State state;
    /* False ends the walk. It may evaluate more, and so add to the inputs that were read. */
    bool (*visit)(Walk *walk, Step *step);
    Steps *kept;
    Budget *budget;
    const Goal *goal;
    Value *arguments;
    Steps enabled; /* those that lie ahead, if only calls that are not enabled are wanted */
    bool skips_enabled;
    bool (*is_sought)(const Walk *walk, const Call *call); /* if set, no call is played */
    uint64_t call_count;
    size_t most_kept;
};

static bool is_next_enabled(const Walk *walk, const Call *call)
{
    if (walk->enabled.count == 0)
        return false;
    const size_t arity = call_params(walk->interp->model, call)->count;
    for (size_t i = 0; i < arity; i++)
        if (!value_equal(call->arguments[i], walk->enabled.items[0].call.arguments[i]))
            return false;
    return true;
}

static bool holds_for_step(Interpreter *interp, State state, const Goal *goal, const Step *step);

static bool is_skipped(Walk *walk, const Call *call)
{
    if (!is_next_enabled(walk, call))
        return !holds_for_step(walk->interp, walk->state, walk->goal, &(Step){.call = *call});
    walk->enabled = (Steps){walk->enabled.items + 1, walk->enabled.count - 1};
    return true;
}

static bool try_other_picks(Walk *walk, const Step *first)
{
    const Operation *operation = &walk->interp->model->operations.items[first->call.operation];
    Step step = *first;
    KeptWays kept = {0};
    for (size_t count = 1; picks_advance(walk->arena, &step.outcome, &step.call.picks); count++) {
        if (count < INTERP_MAX_OUTCOMES)
            interp_play_again(walk->interp, walk->arena, walk->state, &step.call, &kept,
                              &step.outcome);
        else
            step.outcome = outcome_of_too_many(operation, walk->state);
        if (!walk->visit(walk, &step))
            return false;
    }
    return true;
}

static bool try_inputs(Walk *walk, const Call *call, size_t decided)
{
    if (walk->is_sought)
        return !walk->is_sought(walk, call);
    if (walk->skips_enabled && is_skipped(walk, call))
        return true;
    Step step = {.call = *call};
    if (++walk->call_count % CALLS_BETWEEN_CHECKS == 0 && !walk->budget)
        eval_enforce_limits(walk->interp->evaluator, WORK_PER_CALL * walk->call_count);
    interp_play(walk->interp, walk->arena, walk->state, call, &step.outcome);
    if (!walk->visit(walk, &step) ||
        (step.outcome.forks.count > 0 && !try_other_picks(walk, &step)))
        return false;
    const IndexVec *read = &step.outcome.inputs_read;
    for (size_t i = read->count; i-- > decided;) {
        Call other = {call->operation, call->arguments};
        VEC_APPEND(walk->arena, &other.inputs, &call->inputs);
        VEC_PUSH(walk->arena, &other.inputs, read->items[i]);
        if (!try_inputs(walk, &other, i + 1))
            return false;
    }
    return true;
}

static bool try_arguments(Walk *walk, Index operation, size_t given);

static bool try_argument(Walk *walk, Index operation, size_t given, Value argument)
{
    walk->arguments[given] = argument;
    return try_arguments(walk, operation, given + 1);
}

/* Those that the system may give a step of its own, or the times that are worth waiting. */
static bool try_open_arguments(Walk *walk, Index operation, size_t given)
{
    Interpreter *interp = walk->interp;
    const Locals *params = &interp->model->operations.items[operation].params;
    for (size_t i = 0; i < given; i++)
        eval_bind(interp->evaluator, params->items[i], walk->arguments[i]);
    interp->evaluator->state = walk->state;
    const Values values =
        operation == interp->model->wait
            ? clock_telling_waits(interp, walk->arena, walk->state)
            : choice_candidates(interp->evaluator, walk->arena, params->items[given]);
    for (size_t i = 0; i < values.count; i++)
        if (!try_argument(walk, operation, given, values.items[i]))
            return false;
    return true;
}

static bool try_arguments(Walk *walk, Index operation, size_t given)
{
    const Model *model = walk->interp->model;
    const Locals *params = &model->operations.items[operation].params;
    if (given == params->count)
        return try_inputs(walk, &(Call){operation, walk->arguments}, 0);
    if (operation == model->wait || model->operations.items[operation].by != BY_TEST)
        return try_open_arguments(walk, operation, given);

    const Local *param = params->items[given];
    const Type *type = param->type;
    if (type->kind == TYPE_STALE)
        return !value_is_true(walk->state.cells[cell_of_stale(model, type->class)]) ||
               try_argument(walk, operation, given, value_stale(type->class));
    if (type->kind != TYPE_OBJECT) {
        for (size_t i = 0; i < param->arguments.count; i++)
            if (!try_argument(walk, operation, given, param->arguments.items[i]))
                return false;
        return true;
    }
    const IndexVec *slots = &walk->interp->evaluator->slots[type->class];
    for (size_t i = 0; i < slots->count; i++)
        if (slot_is_live(model, walk->state, slots->items[i]) &&
            !try_argument(walk, operation, given, value_object(slots->items[i])))
            return false;
    return !type->optional || try_argument(walk, operation, given, NULL_VALUE);
}

static bool walk_calls(Walk *walk, Index operation)
{
    const Operation *declared = &walk->interp->model->operations.items[operation];
    walk->arguments = ARENA_ARRAY(walk->arena, Value, declared->params.count);
    const bool is_only_raised =
        declared->is_internal && declared->by == BY_TEST && operation != walk->interp->model->wait;
    return is_only_raised || try_arguments(walk, operation, 0);
}

static bool is_enabled(const Walk *walk, const Call *call)
{
    return interp_is_enabled(walk->interp, walk->state, call);
}

bool interp_has_enabled_call(Interpreter *interp, Arena *arena, State state, Index operation)
{
    return !walk_calls(&(Walk){interp, arena, state, .is_sought = is_enabled}, operation);
}

static bool keep(Walk *walk, Step *step)
{
    step->call = call_copy(walk->arena, walk->interp->model, &step->call);
    VEC_PUSH(walk->arena, walk->kept, *step);
    return true;
}

Steps interp_try_all(Interpreter *interp, Arena *arena, State state, Index operation)
{
    Steps steps = {0};
    walk_calls(&(Walk){interp, arena, state, keep, &steps}, operation);
    return steps;
}

static bool keep_if_enabled(Walk *walk, Step *step)
{
    uint64_t work = WORK_PER_CALL + eval_take_work(walk->interp->evaluator);
    if (step->outcome.kind != OUTCOME_NOT_ENABLED && step->outcome.kind != OUTCOME_OVERDUE) {
        keep(walk, step);
        if (step->outcome.state.cells != walk->state.cells)
            work += WORK_PER_STEP + WORK_PER_CELL * walk->interp->model->cell_count;
    }
    if (walk->kept->count > walk->most_kept)
        walk->budget->reached = LIMIT_WORK;
    return budget_spend(walk->budget, work) && walk->budget->reached == LIMIT_NONE;
}

double calls_to_try(const Model *model, Index operation)
{
    const Locals *params = &model->operations.items[operation].params;
    double count = 1;
    for (size_t i = 0; i < params->count; i++)
        if (params->items[i]->arguments.count > 0)
            count *= (double)params->items[i]->arguments.count;
    return count;
}

bool calls_can_be_listed(const Model *model, Index operation)
{
    return calls_to_try(model, operation) <= 2.0 * INTERP_MAX_STEPS;
}

bool step_is_playable(const Model *model, const Step *step)
{
    return step->outcome.kind == OUTCOME_TAKEN ||
           (step->outcome.kind == OUTCOME_NOT_ENABLED &&
            model->operations.items[step->call.operation].otherwise != OTHERWISE_UNDEFINED);
}

bool interp_try_enabled(Interpreter *interp, Arena *arena, State state, Index operation,
                        Budget *budget, Steps *steps)
{
    const size_t arity = interp->model->operations.items[operation].params.count;
    const size_t most = calls_to_try(interp->model, operation) > ENDLESS_CALLS
                            ? STEPS_OF_ENDLESS_LIST
                            : INTERP_MAX_STEPS / (1 + arity / ARGUMENTS_LIKE_A_STEP);
    return walk_calls(
        &(Walk){interp, arena, state, keep_if_enabled, steps, budget, .most_kept = most},
        operation);
}

bool interp_enabled_steps(Interpreter *interp, Arena *arena, State state, Budget *budget,
                          Steps *steps)
{
    const IndexVec operations = interp_candidates(interp, arena, state);
    for (size_t i = 0; i < operations.count; i++)
        if (!interp_try_enabled(interp, arena, state, operations.items[i], budget, steps))
            return false;
    return budget_spend(budget, 1 + interp->model->cell_count);
}

uint64_t interp_take_work(Interpreter *interp)
{
    return eval_take_work(interp->evaluator);
}

uint64_t interp_take_long_work(Interpreter *interp)
{
    const uint64_t work = interp->evaluator->long_work;
    interp->evaluator->long_work = 0;
    return work;
}

IndexVec interp_candidates(Interpreter *interp, Arena *arena, State state)
{
    const Model *model = interp->model;
    IndexVec operations = {0};
    VEC_APPEND(arena, &operations, &interp->contracts);
    if (model->states.count == 0)
        return operations;
    const Sequence *active = state.cells[cell_of_configuration(model)].sequence;
    for (size_t i = 0; i < active->count; i++) {
        const IndexVec *leaving = &model->states.items[active->items[i].integer].transitions;
        for (size_t k = 0; k < leaving->count; k++) {
            const Index event = model->transitions.items[leaving->items[k]].event;
            if (event != NO_INDEX && !model->operations.items[event].is_internal)
                VEC_PUSH(arena, &operations, event);
        }
    }
    operations.count = sort_unique_indices(operations.items, operations.count);
    return operations;
}

/* A condition that faults does not hold. */
static bool holds(Evaluator *evaluator, const Expr *condition)
{
    bool truth = true;
    return !condition || (evaluate_truth(evaluator, condition, &truth) && truth);
}

/* A condition may speak of them. If a transition has fired twice, its first values count. */
static void bind_chosen(Evaluator *evaluator, const ChosenValues *chosen)
{
    for (size_t i = chosen->count; i-- > 0;)
        eval_bind(evaluator, chosen->items[i].name, chosen->items[i].value);
}

static bool holds_for_step(Interpreter *interp, State state, const Goal *goal, const Step *step)
{
    const Call *call = &step->call;
    interp_prepare(interp, state, call);
    bind_chosen(interp->evaluator, &step->outcome.chosen);
    if (goal->kind != GOAL_ENABLED || goal->taken == NO_INDEX)
        return holds(interp->evaluator, goal->core) && holds(interp->evaluator, goal->condition);
    const Case *taken = &interp->model->operations.items[call->operation].cases.items[goal->taken];
    Matches matches;
    if (!match_all(interp->evaluator, interp->scratch, &taken->rule.match, &matches))
        return false;
    for (size_t i = 0; i < matches.count; i++) {
        match_bind(interp->evaluator, &matches, i);
        if (holds(interp->evaluator, goal->condition))
            return true;
    }
    return false;
}

static bool suits_goal(const Walk *walk, const Call *call)
{
    interp_prepare(walk->interp, walk->state, call);
    return holds(walk->interp->evaluator, walk->goal->core) &&
           holds(walk->interp->evaluator, walk->goal->condition);
}

static bool is_about_data_alone(const Model *model, const Goal *goal)
{
    const Operation *operation = &model->operations.items[goal->operation];
    for (size_t i = 0; i < operation->params.count; i++)
        if (operation->params.items[i]->type->kind == TYPE_OBJECT ||
            operation->params.items[i]->type->kind == TYPE_STALE)
            return false;
    return (goal->taken == NO_INDEX ||
            operation->cases.items[goal->taken].rule.match.objects.count == 0) &&
           !expr_reads_state(goal->condition) && !(goal->core && expr_reads_state(goal->core));
}

bool interp_arguments_rule_out(Interpreter *interp, Arena *arena, const Goal *goal)
{
    return goal->operation != NO_INDEX && goal->condition && !goal->is_written &&
           !model_is_open(interp->model) && is_about_data_alone(interp->model, goal) &&
           walk_calls(&(Walk){interp, arena, .goal = goal, .is_sought = suits_goal},
                      goal->operation);
}

bool interp_case_may_match(Interpreter *interp, State state, const Call *call, const Case *body)
{
    arena_clear(interp->scratch);
    interp_prepare(interp, state, call);
    Matches matches;
    return !match_all(interp->evaluator, interp->scratch, &body->rule.match, &matches) ||
           matches.count > 0;
}

static bool is_aimed_at(const Goal *goal, const Outcome *outcome)
{
    if (goal->kind == GOAL_NOT_ENABLED)
        return outcome->kind == OUTCOME_NOT_ENABLED;
    if (goal->kind == GOAL_FAULT)
        return outcome->kind == OUTCOME_FAULT;
    return outcome->kind == OUTCOME_TAKEN && outcome->taken >= goal->least_case &&
           (goal->taken == NO_INDEX || goal->taken == outcome->taken) &&
           (goal->fired == NO_INDEX || index_vec_find(&outcome->fired, goal->fired) != NO_INDEX) &&
           (goal->entered == NO_INDEX ||
            index_vec_find(&outcome->entered, goal->entered) != NO_INDEX);
}

static bool keep_if_aimed_at(Walk *walk, Step *step)
{
    if (!is_aimed_at(walk->goal, &step->outcome))
        return true;
    const bool meets = holds_for_step(walk->interp, walk->state, walk->goal, step) &&
                       !interp_broken_assumption(walk->interp, walk->interp->evaluator->state);
    step->outcome.inputs_read.count = 0;
    VEC_APPEND(walk->arena, &step->outcome.inputs_read, &walk->interp->evaluator->inputs_read);
    if (meets)
        keep(walk, step);
    return !meets;
}

bool interp_goal_faults(Interpreter *interp, Arena *arena, State state, const Goal *goal,
                        Fault *fault)
{
    Value value;
    if (goal_is_about_call(goal) || !goal->condition ||
        eval_expr(interp->evaluator, goal->condition, state, &value))
        return false;
    *fault = eval_fault(interp->evaluator, arena);
    return true;
}

bool interp_meets(Interpreter *interp, Arena *arena, State state, const Goal *goal, Step *step)
{
    if (goal->kind == GOAL_STATE) {
        interp->evaluator->state = state;
        return holds(interp->evaluator, goal->condition);
    }
    if (!goal_is_about_call(goal))
        return interp_goal_faults(interp, arena, state, goal, &(Fault){0});
    IndexVec operations = {0};
    if (goal->operation == NO_INDEX)
        operations = interp_candidates(interp, arena, state);
    else
        VEC_PUSH(arena, &operations, goal->operation);
    Steps found = {0};
    Walk walk = {interp, arena, state, keep_if_aimed_at, &found, .goal = goal};
    for (size_t i = 0; i < operations.count && found.count == 0; i++)
        walk_calls(&walk, operations.items[i]);
    if (found.count > 0)
        *step = found.items[0];
    return found.count > 0;
}

static size_t first_step_from(const Steps *steps, Index operation)
{
    BISECT(first, steps->count, steps->items[first].call.operation < operation);
    return first;
}

static Steps steps_of(const Steps *steps, Index operation)
{
    if (operation == NO_INDEX || steps->count == 0)
        return *steps;
    const size_t first = first_step_from(steps, operation);
    return (Steps){steps->items + first, first_step_from(steps, operation + 1) - first};
}

bool interp_meets_among(Interpreter *interp, Arena *arena, State state, const Steps *enabled,
                        const Goal *goal, Step *step)
{
    /* A condition may read inputs that the call itself does not. */
    const bool needs_all = interp->has_inputs && (goal->condition || goal->kind != GOAL_ENABLED);
    if (!goal_is_about_call(goal) || needs_all)
        return interp_meets(interp, arena, state, goal, step);
    Steps candidates = steps_of(enabled, goal->operation);
    if (goal->kind == GOAL_NOT_ENABLED) {
        Walk walk = {interp,
                     arena,
                     state,
                     keep_if_aimed_at,
                     &candidates,
                     .goal = goal,
                     .enabled = candidates,
                     true};
        candidates = (Steps){0};
        walk_calls(&walk, goal->operation);
    }
    for (size_t i = 0; i < candidates.count; i++) {
        if (is_aimed_at(goal, &candidates.items[i].outcome) &&
            interp_step_meets(interp, state, &candidates.items[i], goal)) {
            *step = candidates.items[i];
            return true;
        }
    }
    return false;
}

bool interp_step_meets(Interpreter *interp, State before, const Step *step, const Goal *goal)
{
    if (!goal_is_about_call(goal))
        return interp_meets(interp, interp->scratch, step->outcome.state, goal, NULL);
    if ((goal->operation != NO_INDEX && goal->operation != step->call.operation) ||
        !is_aimed_at(goal, &step->outcome))
        return false;
    arena_clear(interp->scratch);
    return !goal->condition || holds_for_step(interp, before, goal, step);
}
