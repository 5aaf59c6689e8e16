#include "testgen/suite/drafts.h"

#include "base/sort.h"
#include "frontend/semantics/pack.h"
#include "testgen/suite/cue.h"
#include "testgen/suite/exposure.h"

bool step_is_playable(const Model *model, const Step *step)
{
    return step->outcome.kind == OUTCOME_TAKEN ||
           (step->outcome.kind == OUTCOME_NOT_ENABLED &&
            model->operations.items[step->call.operation].otherwise != OTHERWISE_UNDEFINED);
}

static Index find_or_number(Drafts *drafts, const Text *key)
{
    /* The reset has no key. */
    return intern_bytes(drafts->arena, &drafts->node_keys, key->bytes, key->length).index + 1;
}

Index drafts_step(Drafts *drafts, Index node, const Call *call)
{
    Arena *arena = drafts->arena;
    const size_t arity = drafts->model->operations.items[call->operation].params.count;
    Text key = text_new(arena);
    pack_number(&key, node);
    pack_number(&key, call->operation);
    pack_values(&key, call->arguments, arity);
    for (size_t i = 0; i < call->inputs.count; i++)
        pack_number(&key, call->inputs.items[i]);
    const Index next = find_or_number(drafts, &key);
    if (next == drafts->nodes.count) {
        Step step = {call_copy(arena, drafts->model, call)};
        step.outcome = interp_call(drafts->interp, arena, node_state(drafts, node), &step.call);
        VEC_PUSH(arena, &drafts->nodes,
                 (DraftNode){node, step, drafts->nodes.items[node].depth + 1});
    }
    return next;
}

Index drafts_play(Drafts *drafts, Index node, const Calls *calls)
{
    for (size_t i = 0; i < calls->count; i++)
        node = drafts_step(drafts, node, &calls->items[i]);
    return node;
}

Index drafts_root(Drafts *drafts, State state)
{
    const size_t cells = drafts->model->cell_count;
    Text key = text_new(drafts->arena);
    pack_number(&key, NO_INDEX);
    pack_values(&key, state.cells, cells);
    const Index root = find_or_number(drafts, &key);
    if (root == drafts->nodes.count) {
        const State copy = {ARENA_COPY(drafts->arena, Value, state.cells, cells)};
        VEC_PUSH(drafts->arena, &drafts->nodes,
                 (DraftNode){NO_INDEX, {{NO_INDEX}, {.state = copy}}});
    }
    return root;
}

/* A state on the wire has no place for what a machine remembers or has deferred. */
static bool can_be_set(const Drafts *drafts, Index node)
{
    const Model *model = drafts->model;
    for (size_t cell = cell_of_deferred(model); model->states.count > 0 && cell < model->stale_cell;
         cell++)
        if (!value_equal(node_state(drafts, node).cells[cell], node_state(drafts, 0).cells[cell]))
            return false;
    return true;
}

static bool passes_stale_name(const Model *model, const Call *call)
{
    for (size_t i = 0; i < model->operations.items[call->operation].params.count; i++)
        if (call->arguments[i].kind == VALUE_STALE)
            return true;
    return false;
}

Index drafts_shorten(Drafts *drafts, Index end, size_t kept)
{
    if (drafts->options->preambles != PREAMBLES_ARTIFICIAL ||
        drafts->nodes.items[end].depth <= kept)
        return end;
    const Calls calls = {ARENA_ARRAY(drafts->arena, Call, kept), kept, kept};
    Index cut = end;
    for (size_t i = kept; i-- > 0; cut = drafts->nodes.items[cut].parent) {
        calls.items[i] = drafts->nodes.items[cut].step.call;
        if (passes_stale_name(drafts->model, &calls.items[i]))
            return end; /* only calls can leave the system with such a name */
    }
    if (!can_be_set(drafts, cut))
        return end;
    return drafts_play(drafts, drafts_root(drafts, node_state(drafts, cut)), &calls);
}

static void enlist(Drafts *drafts, Arena *scratch, Index number)
{
    DraftNode *node = &drafts->nodes.items[number];
    node->is_in_draft = true;
    if (node->parent != NO_INDEX)
        VEC_PUSH(drafts->arena, &drafts->nodes.items[node->parent].children, number);
    const State before = node_state(drafts, node->parent != NO_INDEX ? node->parent : number);
    const IndexVec cues = cues_of_step(scratch, drafts->model, before, &node->step);
    for (size_t i = 0; i < cues.count; i++)
        VEC_PUSH(drafts->arena, &drafts->nodes_by_cue[cues.items[i]], number);
}

void drafts_add(Drafts *drafts, Draft draft)
{
    VEC_PUSH(drafts->arena, &drafts->list, draft);
    Arena *scratch = arena_new(drafts->arena);
    for (Index at = draft.end; at != NO_INDEX && !drafts->nodes.items[at].is_in_draft;
         at = drafts->nodes.items[at].parent)
        enlist(drafts, scratch, at);
    arena_destroy(scratch);
}

IndexVec drafts_path(const Drafts *drafts, Arena *arena, Index end)
{
    size_t length = drafts->nodes.items[end].depth + 1;
    const IndexVec path = {ARENA_ARRAY(arena, Index, length), length, length};
    for (Index at = end; at != NO_INDEX; at = drafts->nodes.items[at].parent)
        path.items[--length] = at;
    return path;
}

IndexVec drafts_candidates(const Drafts *drafts, Arena *arena, const Aim *aim)
{
    IndexVec nodes = {0};
    VEC_APPEND(arena, &nodes, &drafts->nodes_by_cue[cue_of_aim(drafts->model, aim)]);
    nodes.count = sort_unique_indices(nodes.items, nodes.count);
    return nodes;
}

bool node_meets(const Drafts *drafts, Index node, const Aim *aim)
{
    const DraftNode *at = &drafts->nodes.items[node];
    if (at->parent != NO_INDEX)
        return interp_step_meets(drafts->interp, node_state(drafts, at->parent), &at->step, aim);
    /* The reset enters states and may fire transitions, though it is no call. */
    return aim->operation == NO_INDEX &&
           interp_step_meets(drafts->interp, at->step.outcome.state, &at->step, aim);
}

static bool node_covers(const Drafts *drafts, Index node, const Objective *objective)
{
    if (!objective->then)
        return node_meets(drafts, node, &objective->aims.items[0]);
    const Index parent = drafts->nodes.items[node].parent;
    return parent != NO_INDEX && node_meets(drafts, node, objective->then) &&
           node_meets(drafts, parent, &objective->aims.items[0]);
}

Index drafts_end_of_calls(Drafts *drafts, const Objective *objective)
{
    const Index end = drafts_play(drafts, 0, &objective->calls);
    return objective->is_scenario ? end : drafts_shorten(drafts, end, 1);
}

IndexVec drafts_covering(Drafts *drafts, Arena *arena, const Objective *objective)
{
    if (objective->mutant)
        return exposure_nodes(drafts, arena, objective->mutant);
    IndexVec covering = {0};
    if (objective->calls.count > 0) {
        if (objective->target.status == TARGET_COVERED)
            VEC_PUSH(arena, &covering, drafts_end_of_calls(drafts, objective));
        return covering;
    }
    const IndexVec nodes = drafts_candidates(
        drafts, arena, objective->then ? objective->then : &objective->aims.items[0]);
    for (size_t i = 0; i < nodes.count; i++)
        if (node_covers(drafts, nodes.items[i], objective))
            VEC_PUSH(arena, &covering, nodes.items[i]);
    return covering;
}
