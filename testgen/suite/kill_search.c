/* Model and mutant play the same calls side by side. Where only their hidden state has come apart,
 * a breadth-first search over pairs of states looks for the calls that bring it to light. */
#include "testgen/suite/kill_search.h"

#include "base/bits.h"
#include "frontend/model/pack.h"
#include "frontend/semantics/describe.h"

#include <string.h>

typedef enum {
    LIKENESS_SAME,
    LIKENESS_HIDDEN,  /* they differ, but not in what can be observed */
    LIKENESS_TOLD,    /* a test sees the difference */
    LIKENESS_UNKNOWN, /* the mutant does not say what happens, or names its objects otherwise */
} Likeness;

typedef struct {
    State model, mutant;
    Index parent;
    Call call;
} Pair;

struct KillSearch {
    const TestTree *tree;
    Arena *arena, *scratch;
    const Mutant *mutant;
    Interner seen;
    VEC(Pair) pairs;
};

KillSearch *kill_search_new(const TestTree *tree, Arena *arena, const Mutant *mutant)
{
    const KillSearch kill_search = {tree, arena, arena_new(arena), mutant};
    return ARENA_COPY(arena, KillSearch, &kill_search, 1);
}

static Outcome mutant_reset(const KillSearch *kill_search)
{
    return mutant_runner_reset(kill_search->tree->mutant_runner, kill_search->mutant,
                               kill_search->scratch);
}

static Outcome mutant_call(const KillSearch *kill_search, State state, const Call *call)
{
    return mutant_runner_call(kill_search->tree->mutant_runner, kill_search->mutant,
                              kill_search->scratch, state, call);
}

static void keep_shown_fields(Arena *arena, const Model *model, State state, Index slot, State into)
{
    const IndexVec *fields = &slot_class(model, slot)->fields;
    const size_t first = cell_of_slot(model, slot);
    const bool is_seen =
        slot_is_live(model, state, slot) && slot_is_shown(model, slot, HIDDEN_LEFT_OUT);
    into.cells[first] = value_bool(is_seen);
    for (size_t i = 0; i < fields->count && is_seen; i++) {
        const Value value = state.cells[first + 1 + i];
        if (field_is_shown(model, fields->items[i], HIDDEN_LEFT_OUT))
            into.cells[first + 1 + i] = shown_part(arena, model, value, HIDDEN_LEFT_OUT);
    }
}

/* Equal exactly for states that look alike. */
static InternKey observed_key(const TestTree *tree, Arena *arena, State state)
{
    const Model *model = tree->model;
    const State shown = {ARENA_ARRAY(arena, Value, model->cell_count)};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (variable_is_shown(variable, HIDDEN_LEFT_OUT))
            memcpy(shown.cells + variable->first_cell, state.cells + variable->first_cell,
                   variable->cell_count * sizeof(Value));
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        keep_shown_fields(arena, model, state, slot, shown);
    if (model->states.count > 0) {
        const StringVec labels = active_labels(arena, model, state);
        shown.cells[cell_of_configuration(model)] =
            value_symbol(model->store, string_join(arena, &labels, "\n"));
    }
    return interp_state_key(tree->interp, arena, shown);
}

/* Whether a system that behaves as `actual` says may give a code that is expected. */
static bool codes_may_agree(const Outcome *expected, const Outcome *actual)
{
    for (size_t i = 0; actual->codes && i < actual->codes->count; i++)
        if (outcome_allows_code(expected, actual->codes->items[i]))
            return true;
    return outcome_allows_code(expected, actual->code);
}

static bool replies_are_equal(const Outcome *expected, const Outcome *actual)
{
    if (expected->refused != actual->refused || !codes_may_agree(expected, actual) ||
        !string_vec_equal(&expected->actions, &actual->actions))
        return false;
    if (!expected->returns)
        return true;
    if (!actual->returns || actual->returns->count != expected->returns->count)
        return false;
    for (size_t i = 0; i < expected->returns->count; i++) {
        const Value result = expected->results[i];
        const bool is_new_name =
            result.kind == VALUE_OBJECT &&
            index_vec_find(&expected->created, (Index)result.integer) != NO_INDEX;
        if (!is_new_name && !value_equal(result, actual->results[i]))
            return false;
    }
    return true;
}

/* A mutant that faults or breaks a bound where the model does not is told apart by that. */
static Likeness compare(const KillSearch *kill_search, const Outcome *expected,
                        const Outcome *actual)
{
    if (actual->kind == OUTCOME_AMBIGUOUS)
        return LIKENESS_UNKNOWN;
    if (actual->kind == OUTCOME_FAULT || actual->kind == OUTCOME_OUT_OF_BOUNDS ||
        !replies_are_equal(expected, actual))
        return LIKENESS_TOLD;
    if (states_are_identical(kill_search->tree->model, expected->state, actual->state))
        return LIKENESS_SAME;
    const InternKey a = observed_key(kill_search->tree, kill_search->scratch, expected->state);
    const InternKey b = observed_key(kill_search->tree, kill_search->scratch, actual->state);
    if (a.size != b.size || memcmp(a.bytes, b.bytes, a.size) != 0)
        return LIKENESS_TOLD;
    for (size_t i = 0; i < expected->created.count && i < actual->created.count; i++)
        if (expected->created.items[i] != actual->created.items[i])
            return LIKENESS_UNKNOWN;
    return LIKENESS_HIDDEN;
}

/* How the mutant stands to the model at a node. Its state counts only while the
 * likeness is hidden. */
typedef struct {
    Likeness likeness;
    State state;
} Standing;

static Standing standing_at(KillSearch *kill_search, Index node, Standing before)
{
    const TestTree *tree = kill_search->tree;
    const TreeNode *at = &tree->nodes.items[node];
    Outcome actual;
    if (node == 0) {
        actual = mutant_reset(kill_search);
    } else if (before.likeness == LIKENESS_TOLD || before.likeness == LIKENESS_UNKNOWN) {
        return (Standing){LIKENESS_UNKNOWN};
    } else if (before.likeness == LIKENESS_HIDDEN) {
        actual = mutant_call(kill_search, before.state, &at->step.call);
    } else if (at->parent != NO_INDEX &&
               mutant_may_part_in(tree->mutant_runner, kill_search->mutant,
                                  node_state(tree, at->parent), &at->step)) {
        actual = mutant_call(kill_search, node_state(tree, at->parent), &at->step.call);
    } else {
        return before;
    }
    return (Standing){compare(kill_search, &at->step.outcome, &actual), actual.state};
}

typedef struct {
    Index node;
    Standing before;
} Lead;

/* From a node where the two may part, through all below it until they are one again. Once they
 * are apart for good, it only remains to strike off the other such nodes, up to the `last`. */
static void follow(KillSearch *kill_search, Index first, Index last, BitWord *is_judged,
                   Arena *arena, IndexVec *told)
{
    VEC(Lead) leads = {0};
    VEC_PUSH(kill_search->scratch, &leads, (Lead){first, {LIKENESS_SAME}});
    while (leads.count > 0) {
        const Lead lead = VEC_POP(&leads);
        const Standing standing = standing_at(kill_search, lead.node, lead.before);
        if (standing.likeness == LIKENESS_TOLD)
            VEC_PUSH(arena, told, lead.node);
        if (is_judged)
            bits_add(is_judged, lead.node);
        if (standing.likeness == LIKENESS_SAME ||
            (standing.likeness != LIKENESS_HIDDEN && lead.node >= last))
            continue;
        const IndexVec *children = &kill_search->tree->nodes.items[lead.node].children;
        for (size_t i = 0; i < children->count; i++)
            VEC_PUSH(kill_search->scratch, &leads, (Lead){children->items[i], standing});
    }
}

IndexVec killing_nodes(const TestTree *tree, Arena *arena, const Mutant *mutant, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    KillSearch *kill_search = kill_search_new(tree, scratch, mutant);
    Goal parting = goal_new(GOAL_ENABLED, NULL, mutant->operation, NULL);
    parting.fired = mutant->fired;
    const IndexVec nodes = tree_nodes_for(tree, scratch, &parting);
    /* A lone candidate cannot lie below another, so there is nothing to note. */
    BitWord *is_judged = nodes.count > 1 ? bits_new(scratch, tree->nodes.count) : NULL;
    IndexVec told = {0};
    budget_spend(budget, work_of_call(tree->model) * (1 + nodes.count));
    for (size_t i = 0; i < nodes.count; i++)
        if (!is_judged || !bits_has(is_judged, nodes.items[i]))
            follow(kill_search, nodes.items[i], VEC_LAST(&nodes), is_judged, arena, &told);
    arena_destroy(scratch);
    return told;
}

bool kill_search_confirms(KillSearch *kill_search, Index end)
{
    const IndexVec path = tree_path(kill_search->tree, kill_search->scratch, end);
    Standing standing = {LIKENESS_SAME};
    for (size_t i = 0; i < path.count && standing.likeness != LIKENESS_TOLD; i++)
        standing = standing_at(kill_search, path.items[i], standing);
    return standing.likeness == LIKENESS_TOLD;
}

static void add_pair(KillSearch *kill_search, Pair pair, bool even_if_seen)
{
    const Model *model = kill_search->tree->model;
    Arena *arena = kill_search->arena;
    Text key = text_new(kill_search->scratch);
    pack_values(&key, pair.model.cells, model->cell_count);
    pack_values(&key, pair.mutant.cells, model->cell_count);
    if (!intern_bytes(arena, &kill_search->seen, key.bytes, key.length).is_new && !even_if_seen)
        return;
    pair.model = state_copy(arena, model, pair.model);
    pair.mutant = state_copy(arena, model, pair.mutant);
    if (pair.call.operation != NO_INDEX)
        pair.call = call_copy(arena, model, &pair.call);
    VEC_PUSH(arena, &kill_search->pairs, pair);
}

/* True if the difference shows; the last pair is then where. */
static bool consider(KillSearch *kill_search, Index parent, const Step *step, const Outcome *actual)
{
    const Likeness likeness = compare(kill_search, &step->outcome, actual);
    if (likeness == LIKENESS_HIDDEN || likeness == LIKENESS_TOLD)
        add_pair(kill_search, (Pair){step->outcome.state, actual->state, parent, step->call},
                 likeness == LIKENESS_TOLD);
    return likeness == LIKENESS_TOLD;
}

static bool expand(KillSearch *kill_search, Index at, Budget *budget)
{
    const Model *model = kill_search->tree->model;
    const Pair pair = kill_search->pairs.items[at];
    for (Index operation = 0; operation < model->operations.count; operation++) {
        if (!calls_can_be_listed(model, operation)) {
            budget->reached = LIMIT_WORK;
            return budget_check(budget);
        }
        arena_clear(kill_search->scratch);
        const Steps steps =
            interp_try_all(kill_search->tree->interp, kill_search->scratch, pair.model, operation);
        budget_spend(budget, 3 * work_of_call(model) * steps.count);
        for (const Step *step = steps.items; step != steps.items + steps.count; step++) {
            if (!step_is_playable(model, step))
                continue;
            const Outcome actual = mutant_call(kill_search, pair.mutant, &step->call);
            if (consider(kill_search, at, step, &actual))
                return true;
        }
    }
    return false;
}

static Calls calls_to_last_pair(const KillSearch *kill_search)
{
    IndexVec backwards = {0};
    for (Index at = (Index)kill_search->pairs.count - 1; at != NO_INDEX;
         at = kill_search->pairs.items[at].parent)
        VEC_PUSH(kill_search->arena, &backwards, at);
    Calls calls = {0};
    for (size_t i = backwards.count; i-- > 0;)
        if (kill_search->pairs.items[backwards.items[i]].call.operation != NO_INDEX)
            VEC_PUSH(kill_search->arena, &calls, kill_search->pairs.items[backwards.items[i]].call);
    return calls;
}

bool kill_search_find(KillSearch *kill_search, State before, const Step *step, Budget *budget,
                      Calls *calls)
{
    arena_clear(kill_search->scratch);
    budget_spend(budget, work_of_call(kill_search->tree->model));
    const Step reset = {{NO_INDEX}, kill_search->tree->nodes.items[0].step.outcome};
    const Outcome actual =
        step ? mutant_call(kill_search, before, &step->call) : mutant_reset(kill_search);
    Index next = (Index)kill_search->pairs.count;
    bool found = consider(kill_search, NO_INDEX, step ? step : &reset, &actual);
    for (; !found && next < kill_search->pairs.count && budget_spend(budget, 1); next++)
        found = expand(kill_search, next, budget);
    if (found)
        *calls = calls_to_last_pair(kill_search);
    return found;
}
