#include "testgen/conform/trace/follow.h"

#include "base/sort.h"
#include "frontend/semantics/choices.h"
#include "frontend/semantics/documents.h"
#include "frontend/semantics/state_key.h"
#include "testgen/conform/trace/unbounded.h"

enum { WORK_PER_WAY = 200, WORK_PER_CELL = 2, DIFFERENCES_KEPT = 6 };

static Pairing pairing_copy(Arena *arena, const Pairing *known)
{
    Pairing copy = {known->own ? string_copy(arena, known->own) : NULL,
                    .may_move = known->may_move};
    for (size_t i = 0; i < known->possible.count; i++)
        VEC_PUSH(arena, &copy.possible,
                 known->possible.items[i] == known->own
                     ? copy.own
                     : string_copy(arena, known->possible.items[i]));
    if (known->returned)
        copy.returned = known->returned->kind == DOC_INTEGER
                            ? doc_integer(arena, known->returned->integer)
                            : doc_string(arena, copy.own);
    return copy;
}

Hypothesis hypothesis_copy(Arena *arena, const Model *model, Hypothesis hypothesis)
{
    const Pairings names = pairings_new(arena, model, hypothesis.names);
    for (Pairing *it = names.items; it != names.items + names.count; it++)
        if (it->own || it->possible.count > 0)
            *it = pairing_copy(arena, it);
    return (Hypothesis){state_copy(arena, model, hypothesis.state), names.items};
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
} Way;

static void cast_doubt(Follower *follower, const char *why)
{
    follower->doubt = follower->doubt ? follower->doubt : why;
}

static StringVec check_reply(const Way *way, Observer *observer, const Step *step)
{
    const Model *model = observer->model;
    const TraceLine *line = way->line;
    if (line->expected)
        return observer_check_reply(observer, line->expected, line);
    if (!line->refused && !line->code && !line->result && !line->actions &&
        model->classes.count == 0)
        return (StringVec){0};
    bool *was_returned = ARENA_ARRAY(observer->arena, bool, model->slot_classes.count);
    for (size_t slot = 0; slot < model->slot_classes.count; slot++)
        was_returned[slot] = way->from.names[slot].returned != NULL;
    const ScriptStep expected =
        script_step_of(observer->arena, model, way->from.state, step, was_returned);
    return observer_check_reply(observer, &expected, line);
}

static StringVec check_state(const TraceLine *line, Observer *observer, State state)
{
    const Snapshot expected =
        line->expected ? line->expected->state
                       : script_of(observer->arena, observer->model, &(Test){.start = state}).start;
    return observer_check_state(observer, &expected, line->state);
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

static void note_new_names(Follower *follower, const StringVec *given)
{
    StringVec *kept = &follower->new_names;
    if (follower->calls_followed++ == 0)
        *kept = *given;
    for (size_t i = kept->count; i-- > 0;)
        if (string_vec_find(given, kept->items[i]) == NO_INDEX)
            kept->items[i] = VEC_POP(kept);
}

static void compare(const Way *way, const Step *step)
{
    Follower *follower = way->follower;
    const Pairings names =
        way->line->expected
            ? (Pairings){follower->arena, way->from.names, pairings_count(follower->model)}
            : pairings_new(follower->arena, follower->model, way->from.names);
    Observer observer = {follower->arena, follower->model,      follower->omissions,
                         names,           follower->used_names, !follower->explains};
    const bool is_call = step->call.operation != NO_INDEX;
    StringVec differences = is_call ? check_reply(way, &observer, step) : (StringVec){0};
    if (differences.count == 0 && way->line->state)
        differences = check_state(way->line, &observer, step->outcome.state);
    if (differences.count > 0) {
        note_differences(follower, &differences);
        return;
    }
    if (way->line->result)
        note_new_names(follower, &observer.new_names);
    VEC_PUSH(follower->arena, &follower->successors,
             (Successor){{step->outcome.state, observer.pairings.items},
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

static void bind_name(Way way, size_t at, Value object, Index slot, const char *name)
{
    Pairings names = pairings_new(way.follower->arena, way.follower->model, way.from.names);
    if (!names.items[slot].own || !string_equal(names.items[slot].own, name))
        names.items[slot].returned = NULL;
    pairings_settle(&names, slot, name);
    way.from.names = names.items;
    way.arguments[at] = object;
    bind_arguments(way, at + 1);
}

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
        bind_name(way, at, value_stale(param->type->class),
                  slot_of_stale(follower->model, param->type->class), name);
    }
    for (size_t i = 0; !is_stale && i < bearers.count && follower->ways <= TRACE_MAX_STATES; i++)
        bind_name(way, at, value_object(bearers.items[i]), bearers.items[i], name);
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
    if (line->expected) {
        compare(&(Way){follower, line, from}, line->expected->step);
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
