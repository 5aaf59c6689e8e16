#include "testgen/conform/trace/follow.h"

#include "base/sort.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/documents.h"
#include "frontend/semantics/state_key.h"
#include "testgen/conform/trace/unbounded.h"

enum { WORK_PER_WAY = 200, WORK_PER_CELL = 2, DIFFERENCES_KEPT = 6 };

Hypothesis hypothesis_copy(Arena *arena, const Model *model, Hypothesis hypothesis)
{
    Pairing *names = ARENA_ARRAY(arena, Pairing, model->slot_classes.count);
    for (size_t slot = 0; slot < model->slot_classes.count; slot++) {
        const Pairing *known = &hypothesis.names[slot];
        names[slot].own = known->own ? string_copy(arena, known->own) : NULL;
        names[slot].returned = known->returned ? doc_string(arena, names[slot].own) : NULL;
        names[slot].may_move = known->may_move;
        for (size_t i = 0; i < known->possible.count; i++)
            VEC_PUSH(arena, &names[slot].possible, string_copy(arena, known->possible.items[i]));
    }
    return (Hypothesis){state_copy(arena, model, hypothesis.state), names};
}

static int compare_names(const void *a, const void *b, const void *context)
{
    const Pairing *names = context;
    return sort_compare_strings(names[*(const Index *)a].possible.items,
                                names[*(const Index *)b].possible.items, NULL);
}

InternKey hypothesis_key(Arena *arena, const Model *model, Hypothesis hypothesis)
{
    IndexVec named = {0};
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (hypothesis.names[slot].possible.count > 0)
            VEC_PUSH(arena, &named, slot);
    if (named.count > 1)
        VEC_SORT(arena, &named, compare_names, hypothesis.names);
    Values handles = {0};
    for (size_t i = 0; i < named.count; i++) {
        const Pairing *known = &hypothesis.names[named.items[i]];
        const StringVec *possible = &known->possible;
        VEC_PUSH(arena, &handles, value_object(named.items[i]));
        VEC_PUSH(arena, &handles, value_bool(known->returned != NULL));
        VEC_PUSH(arena, &handles, value_bool(known->may_move));
        for (size_t k = 0; k < possible->count; k++)
            VEC_PUSH(arena, &handles, value_symbol(model->store, possible->items[k]));
    }
    return state_key(arena, model, hypothesis.state, &handles);
}

bool successor_covers(Interpreter *interp, const Successor *successor, const Target *target,
                      bool with_states)
{
    const bool has_happened =
        successor->step.call.operation != NO_INDEX || successor->step.outcome.entered.count > 0;
    for (size_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &target->goals.items[i];
        if ((goal_is_about_call(goal) ? has_happened : with_states) &&
            interp_step_meets(interp, successor->before, &successor->step, goal))
            return true;
    }
    return false;
}

/* One reading of a line, while it is being settled. */
typedef struct {
    Follower *follower;
    const TraceLine *line;
    Hypothesis from;
    Value *arguments;
    IndexVec true_inputs, false_inputs;
    const char *stale_name;
} Way;

static void cast_doubt(Follower *follower, const char *why)
{
    follower->doubt = follower->doubt ? follower->doubt : why;
}

static Pairing *pairing_at(const Way *way, Observer *observer, Index slot)
{
    return pairing_of(observer_pairings(observer),
                      object_name(way->follower->arena, way->follower->model, slot));
}

/* It knows the names that the hypothesis does. */
static Observer *observer_for(const Way *way)
{
    const Follower *follower = way->follower;
    Observer *observer = observer_new(follower->arena, follower->model, follower->omissions);
    if (!follower->explains)
        observer_be_terse(observer);
    for (Index slot = 0; way->from.names && slot < follower->model->slot_classes.count; slot++)
        if (way->from.names[slot].own || way->from.names[slot].possible.count > 0)
            *pairing_at(way, observer, slot) = way->from.names[slot];
    if (way->stale_name)
        pairing_settle(observer_pairings(observer),
                       pairing_of(observer_pairings(observer), STALE_WORD), way->stale_name);
    return observer;
}

/* What was not recorded is taken to be as expected. Only a refusal has a code. */
static StringVec check_reply(const Way *way, Observer *observer, const Step *step)
{
    const Follower *follower = way->follower;
    const TraceLine *line = way->line;
    Arena *arena = follower->arena;
    if (!line->refused && !line->code && !line->result && !line->actions &&
        follower->model->classes.count == 0)
        return (StringVec){0};
    const bool has_code = line->code && line->code->kind != DOC_NULL;
    Doc *reply = doc_map(arena);
    doc_put_bool(reply, "ok",
                 line->refused ? !line->refused->truth : !has_code && !step->outcome.refused);
    doc_put_string(reply, "code",
                   line->code ? object_name_in(arena, line->code) : step->outcome.code);
    if (line->result)
        doc_put(reply, "result", ARENA_COPY(arena, Doc, line->result, 1));
    if (line->actions)
        doc_put(reply, "actions", ARENA_COPY(arena, Doc, line->actions, 1));

    bool *was_returned = ARENA_ARRAY(arena, bool, follower->model->slot_classes.count);
    for (size_t slot = 0; slot < follower->model->slot_classes.count; slot++)
        was_returned[slot] = way->from.names[slot].returned != NULL;
    ScriptStep expected =
        script_step_of(arena, follower->model, way->from.state, step, was_returned);
    expected.has_result &= line->result != NULL;
    return observer_check_reply(observer, &expected, reply);
}

static StringVec check_state(const Way *way, Observer *observer, State state)
{
    if (!way->line->state)
        return (StringVec){0};
    const Test standstill = {.start = state};
    const Script script = script_of(way->follower->arena, way->follower->model, &standstill);
    return observer_check_state(observer, &script.start, way->line->state);
}

/* Of further outcomes, one difference each says what else the model would have allowed. */
static void note_differences(Follower *follower, const StringVec *differences)
{
    StringVec *kept = &follower->differences;
    if (kept->count == 0) {
        *kept = *differences;
        return;
    }
    if (!follower->explains || !model_is_open(follower->model) || kept->count >= DIFFERENCES_KEPT ||
        string_vec_find(kept, differences->items[0]) != NO_INDEX)
        return;
    const char *other = string_format(follower->arena, "or %s", differences->items[0]);
    if (string_vec_find(kept, other) == NO_INDEX) {
        VEC_DETACH(follower->arena, kept);
        VEC_PUSH(follower->arena, kept, other);
    }
}

/* With its class, if that has fresh names and the result names a new object; else NULL. */
static const char *fresh_name_given(const Way *way, Observer *observer, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->created.count; i++) {
        const Class *class = slot_class(way->follower->model, outcome->created.items[i]);
        const Pairing *pairing =
            class->has_fresh_names ? pairing_at(way, observer, outcome->created.items[i]) : NULL;
        if (pairing && pairing->returned)
            return string_format(way->follower->arena, "%s '%s'", class->name, pairing->own);
    }
    return NULL;
}

static StringVec check_freshness(const Way *way, Observer *observer, const Outcome *outcome)
{
    Follower *follower = way->follower;
    const char *name = fresh_name_given(way, observer, outcome);
    StringVec differences = {0};
    if (name && intern_find_string(follower->used_names, name) != NO_INDEX)
        VEC_PUSH(follower->arena, &differences,
                 string_format(follower->arena, "the result: there has been a %s before", name));
    else if (follower->calls_followed++ == 0)
        follower->new_name = name;
    else if (!name || !follower->new_name || !string_equal(name, follower->new_name))
        follower->new_name = NULL;
    return differences;
}

static void compare(const Way *way, const Step *step)
{
    Follower *follower = way->follower;
    const Model *model = follower->model;
    Observer *observer = observer_for(way);
    const bool is_call = step->call.operation != NO_INDEX;
    StringVec differences = is_call ? check_reply(way, observer, step) : (StringVec){0};
    if (differences.count == 0)
        differences = check_state(way, observer, step->outcome.state);
    if (differences.count == 0 && way->line->result)
        differences = check_freshness(way, observer, &step->outcome);
    if (differences.count > 0) {
        note_differences(follower, &differences);
        return;
    }
    Pairing *names = ARENA_ARRAY(follower->arena, Pairing, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, step->outcome.state, slot))
            names[slot] = *pairing_at(way, observer, slot);
    VEC_PUSH(follower->arena, &follower->successors,
             (Successor){{step->outcome.state, names},
                         way->from.state.cells ? way->from.state : step->outcome.state,
                         *step});
}

static bool has_told(const TraceLine *line, Guess guess)
{
    return guess == GUESS_NONE || (guess == GUESS_IN_RESULT && line->result) ||
           (guess == GUESS_IN_STATE && line->state);
}

static void judge(const Way *way, const Step *step)
{
    Follower *follower = way->follower;
    const Outcome *outcome = &step->outcome;
    const bool is_own = step->call.operation != NO_INDEX &&
                        follower->model->operations.items[step->call.operation].by != BY_TEST;
    if (!has_told(way->line, outcome->guess))
        cast_doubt(follower, UNTOLD_CHOICE);
    if (outcome->kind == OUTCOME_OVERDUE || (outcome->kind == OUTCOME_NOT_ENABLED && is_own))
        return;
    if (outcome->kind == OUTCOME_NOT_ENABLED && outcome->is_undefined) {
        cast_doubt(follower, "it is not enabled, and the model leaves undefined what happens then");
    } else if (outcome->kind == OUTCOME_TAKEN || outcome->kind == OUTCOME_NOT_ENABLED) {
        compare(way, step);
    } else {
        follower->wants_room |= doubling_may_help(follower->model, &step->call, outcome);
        cast_doubt(follower,
                   string_format(follower->arena, "it is %s",
                                 describe_outcome(follower->arena, follower->model, outcome)));
    }
}

static Index first_open_input(const Way *way, const Outcomes *outcomes)
{
    for (size_t i = 0; i < outcomes->count; i++) {
        const IndexVec *read = &outcomes->items[i].inputs_read;
        for (size_t k = 0; k < read->count; k++)
            if (index_vec_find(&way->true_inputs, read->items[k]) == NO_INDEX &&
                index_vec_find(&way->false_inputs, read->items[k]) == NO_INDEX)
                return read->items[k];
    }
    return NO_INDEX;
}

static bool may_go_on(Follower *follower)
{
    if (++follower->ways > TRACE_MAX_STATES)
        cast_doubt(follower, TOO_MANY_STATES);
    return follower->ways <= TRACE_MAX_STATES;
}

static void make_call(const Way *way)
{
    Follower *follower = way->follower;
    Arena *arena = follower->arena;
    const Model *model = follower->model;
    if (!may_go_on(follower))
        return;
    const size_t count = model->operations.items[way->line->operation].params.count;
    const Call call = {way->line->operation, ARENA_COPY(arena, Value, way->arguments, count),
                       way->true_inputs};
    const Outcomes outcomes = interp_step(follower->interp, arena, way->from.state, &call);
    budget_spend(follower->budget, WORK_PER_WAY + WORK_PER_CELL * model->cell_count +
                                       interp_take_work(follower->interp));
    const Index open = first_open_input(way, &outcomes);
    for (size_t i = 0; open == NO_INDEX && i < outcomes.count; i++)
        judge(way, &(Step){call, outcomes.items[i]});
    for (int truth = 0; open != NO_INDEX && truth <= 1; truth++) {
        Way settled = *way;
        IndexVec *inputs = truth ? &settled.true_inputs : &settled.false_inputs;
        VEC_DETACH(arena, inputs);
        VEC_PUSH(arena, inputs, open);
        make_call(&settled);
    }
}

/* The live objects of the class that have the name; if none has, those that may. */
static IndexVec bearers_of(const Way *way, Index class, const char *name, bool *is_certain)
{
    const Model *model = way->follower->model;
    IndexVec certain = {0}, possible = {0};
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const StringVec *names = &way->from.names[slot].possible;
        if (!slot_is_live(model, way->from.state, slot) ||
            !class_is_a(model, model->slot_classes.items[slot], class))
            continue;
        const bool is_listed = string_vec_find(names, name) != NO_INDEX;
        if (is_listed && names->count == 1)
            VEC_PUSH(way->follower->arena, &certain, slot);
        else if (is_listed || names->count == 0 || way->from.names[slot].may_move)
            VEC_PUSH(way->follower->arena, &possible, slot);
    }
    *is_certain = certain.count > 0;
    return *is_certain ? certain : possible;
}

static void bind_arguments(Way way, size_t at);

static void bind_object(Way way, size_t at, const Local *param, const char *name)
{
    Follower *follower = way.follower;
    bool is_certain;
    const IndexVec bearers = bearers_of(&way, param->type->class, name, &is_certain);
    const bool is_stale = param->type->kind == TYPE_STALE;
    if (is_stale ? is_certain : bearers.count == 0) {
        cast_doubt(follower,
                   string_format(follower->arena, "'%s' must name %s %s", param->name,
                                 is_stale ? "a deleted" : "a live",
                                 follower->model->classes.items[param->type->class].name));
    } else if (is_stale) {
        way.arguments[at] = value_stale(param->type->class);
        way.stale_name = name;
        bind_arguments(way, at + 1);
    }
    const Pairing *known = way.from.names;
    for (size_t i = 0; !is_stale && i < bearers.count && follower->ways <= TRACE_MAX_STATES; i++) {
        Pairing *names =
            ARENA_COPY(follower->arena, Pairing, known, follower->model->slot_classes.count);
        pairing_settle(&(Pairings){follower->arena}, &names[bearers.items[i]], name);
        way.from.names = names;
        way.arguments[at] = value_object(bearers.items[i]);
        bind_arguments(way, at + 1);
    }
}

static void bind_arguments(Way way, size_t at)
{
    const Model *model = way.follower->model;
    const Locals *params = &model->operations.items[way.line->operation].params;
    for (; at < params->count; at++) {
        const Local *param = params->items[at];
        const Doc *given = doc_get(way.line->args, param->name);
        if (param_takes_name(param) && given->kind != DOC_NULL) {
            bind_object(way, at, param, object_name_in(way.follower->arena, given));
            return;
        }
        value_from_json(model, param->type, given, &way.arguments[at], NULL);
    }
    make_call(&way);
}

void follow_call(Follower *follower, Hypothesis from, const TraceLine *line)
{
    if (line->operation == NO_INDEX) {
        compare(&(Way){follower, line, from}, &(Step){{NO_INDEX}, {.state = from.state}});
        return;
    }
    const Model *model = follower->model;
    const size_t count = model->operations.items[line->operation].params.count;
    Way way = {follower, line, from, ARENA_ARRAY(follower->arena, Value, count)};
    for (Index i = 0; line->inputs && i < model->variables.count; i++) {
        const Doc *truth = doc_get(line->inputs, model->variables.items[i].name);
        if (truth)
            VEC_PUSH(follower->arena, truth->truth ? &way.true_inputs : &way.false_inputs, i);
    }
    const Doc *const clues[] = {line->result, line->state, line->later_state, follower->hindsight};
    interp_take_clues(follower->interp, clues, COUNT_OF(clues));
    bind_arguments(way, 0);
    interp_take_clues(follower->interp, NULL, 0);
}

void follow_step(Follower *follower, Hypothesis from, const Step *step)
{
    judge(&(Way){follower, &(TraceLine){0}, from}, step);
}

void follow_unseen(Follower *follower, Hypothesis from, Index operation)
{
    const Locals *params = &follower->model->operations.items[operation].params;
    interp_take_clues(follower->interp, &follower->hindsight, 1);
    const Steps steps = interp_try_all(follower->interp, follower->arena, from.state, operation);
    interp_take_clues(follower->interp, NULL, 0);
    for (size_t i = 0; i < steps.count; i++)
        follow_step(follower, from, &steps.items[i]);
    for (size_t i = 0; i < params->count; i++)
        if (!choice_is_exhaustive(params->items[i]))
            cast_doubt(follower, UNTOLD_CHOICE);
}

void follow_reset(Follower *follower, const TraceLine *line)
{
    const Step step = {{NO_INDEX}, interp_reset(follower->interp, follower->arena)};
    judge(&(Way){follower, line}, &step);
}
