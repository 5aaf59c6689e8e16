/* Reading a path off the tree. With pools, each state on it was renamed, so its operators do not
 * fit together. The real path is then found forwards from the real initial state: each step must
 * cost the same as the stored one and lead to a state with the same fingerprint. The first such
 * step nearly always does; if it leads nowhere, or to the wrong state, the next is tried. */
#include "search/state/tree.h"

#include "base/intern.h"

typedef struct {
    const TreeNode *stored;
    uint64_t fingerprint;
    StateWord *real;
    IndexVec candidates; /* operators that may lead here from the previous real state */
    size_t tried;
} Waypoint;

typedef struct {
    Arena *arena;
    StateSpace *space;
    StateView *state;
    Interner visited; /* real states, each followed by its depth */
} Tracer;

static bool differ_only_in_pools(const StateSpace *space, const Operator *a, const Operator *b)
{
    if (a->action != b->action)
        return false;
    for (size_t i = 0; i < space->task->lifted->actions.items[a->action].parameter_count; i++)
        if (a->arguments[i] != b->arguments[i] &&
            !canonizer_may_rename(space->canonizer, a->arguments[i]))
            return false;
    return true;
}

/* The applicable operators of the right cost, those that look like the stored one first. */
static void list_candidates(Tracer *tracer, const Waypoint *from, Waypoint *to)
{
    const Operator *operators = tracer->space->task->operators;
    const Operator *stored = &operators[to->stored->via];
    state_load(tracer->state, from->real);
    const IndexVec *applicable = space_applicable(tracer->space, tracer->state);
    IndexVec unlike = {0};
    to->candidates.count = to->tried = 0;
    for (size_t i = 0; i < applicable->count; i++) {
        const Operator *op = &operators[applicable->items[i]];
        if (op->cost != stored->cost)
            continue;
        IndexVec *list =
            differ_only_in_pools(tracer->space, op, stored) ? &to->candidates : &unlike;
        VEC_PUSH(tracer->arena, list, applicable->items[i]);
    }
    VEC_APPEND(tracer->arena, &to->candidates, &unlike);
}

static bool try_next_candidate(Tracer *tracer, const Waypoint *from, Waypoint *to)
{
    StateSpace *space = tracer->space;
    const size_t size = (space->word_count + 1) * sizeof(StateWord);
    state_load(tracer->state, from->real);
    while (to->tried < to->candidates.count) {
        space_apply(space, tracer->state, to->candidates.items[to->tried++], to->real);
        if (canonizer_fingerprint(space->canonizer, to->real) == to->fingerprint &&
            intern_bytes(tracer->arena, &tracer->visited, to->real, size).is_new)
            return true;
    }
    return false;
}

/* Fingerprints can be fooled, and at the end of a path no next step would show it. */
static bool meet_same_goals(Tracer *tracer, const Waypoint *end)
{
    const size_t goal_count = tracer->space->task->goal_count;
    StateWord *renamed = ARENA_COPY(tracer->arena, StateWord, end->real, tracer->space->word_count);
    space_canonicalize(tracer->space, renamed);
    if (words_equal(renamed, end->stored->words, tracer->space->word_count))
        return true;
    StateView *stored = space_new_state(tracer->arena, tracer->space);
    state_load(stored, end->stored->words);
    state_load(tracer->state, end->real);
    for (Index goal = 0; goal < goal_count; goal++)
        if (state_is_goal(stored, goal) != state_is_goal(tracer->state, goal))
            return false;
    return true;
}

static bool find_real_steps(Tracer *tracer, Waypoint *path, size_t steps)
{
    StateSpace *space = tracer->space;
    for (size_t depth = 0; depth <= steps; depth++) {
        path[depth].fingerprint =
            canonizer_fingerprint(space->canonizer, path[depth].stored->words);
        path[depth].real = ARENA_ARRAY(tracer->arena, StateWord, space->word_count + 1);
        path[depth].real[space->word_count] = depth;
    }
    words_copy(path[0].real, space->initial, space->word_count);
    list_candidates(tracer, &path[0], &path[1]);
    for (size_t depth = 1; depth > 0;) {
        if (!try_next_candidate(tracer, &path[depth - 1], &path[depth])) {
            depth--;
        } else if (depth < steps) {
            list_candidates(tracer, &path[depth], &path[depth + 1]);
            depth++;
        } else if (meet_same_goals(tracer, &path[depth])) {
            return true;
        }
    }
    return false;
}

bool tree_trace(Arena *arena, SearchTree *tree, StateId id, IndexVec *operators)
{
    size_t steps = 0;
    for (StateId at = id; (at = tree_node(tree, at)->parent) != NO_INDEX;)
        steps++;
    Tracer tracer = {.arena = arena_new(arena), .space = tree->space};
    Waypoint *path = ARENA_ARRAY(tracer.arena, Waypoint, steps + 1);
    for (size_t depth = steps + 1; depth-- > 0; id = path[depth].stored->parent)
        path[depth].stored = tree_node(tree, id);

    const bool is_renamed = tree->space->canonizer && steps > 0;
    if (is_renamed && !tree->tracing)
        tree->tracing = space_new_state(tree->arena, tree->space);
    tracer.state = tree->tracing;
    const bool found = !is_renamed || find_real_steps(&tracer, path, steps);
    *operators = (IndexVec){0};
    for (size_t depth = 1; found && depth <= steps; depth++) {
        const Waypoint *step = &path[depth];
        VEC_PUSH(arena, operators,
                 is_renamed ? step->candidates.items[step->tried - 1] : step->stored->via);
    }
    arena_destroy(tracer.arena);
    return found;
}
