/* Leaving and entering states, symbolically: two walks down the tree of states, in the order in
 * which their blocks run. Only the states that a transition may touch are visited. */
#include "frontend/export/pddl/moves/microstep.h"

#include "base/sort.h"

/* What happens to a state, and under which conditions. */
typedef struct {
    Index state;
    Node *is_scope;
    Node *is_named; /* as a target, or on the way down to one */
    Node *is_left, *is_entered;
    IndexVec touched_children;
} Fate;

typedef struct {
    World *world;
    Logic *logic;
    System *system;
    const MachineState *states;
    Move *move;
    Interner touched;
    VEC(Fate *) fates;
} Microstep;

static Fate *fate_of(Microstep *step, Index state)
{
    Arena *arena = step->logic->arena;
    const Interned at = intern_bytes(arena, &step->touched, &state, sizeof state);
    if (at.is_new) {
        Node *never = step->logic->falsity;
        const Fate untouched = {state, never, never, never, never};
        VEC_PUSH(arena, &step->fates, ARENA_COPY(arena, Fate, &untouched, 1));
        Fate *parent = state == 0 ? NULL : fate_of(step, step->states[state].parent);
        if (parent)
            VEC_PUSH(arena, &parent->touched_children, state);
    }
    return step->fates.items[at.index];
}

static IndexVec touched_children(Microstep *step, Index state)
{
    IndexVec children = {0};
    VEC_APPEND(step->logic->arena, &children, &fate_of(step, state)->touched_children);
    sort_unique_indices(children.items, children.count);
    return children;
}

static void remember(Microstep *step, Index history, Node *condition)
{
    const StateParts *parts = &step->system->states[history];
    world_write(step->world, condition, parts->was_left,
                node_constant(step->logic, value_bool(true)));
    for (size_t i = 0; i < parts->memories.count; i++) {
        const Memory *memory = &parts->memories.items[i];
        world_write(step->world, condition, memory->child,
                    world_read_before(step->world, step->system->states[memory->region].child));
    }
}

/* Whether the active child is known and touched, so that a state with thousands need not be
 * scanned. */
static bool has_known_child(Microstep *step, Index state)
{
    const Fluent *region = step->system->states[state].child;
    return region && world_read_before(step->world, region)->kind == NODE_CONSTANT;
}

static void leave_descendants(Microstep *step, Index state)
{
    Logic *logic = step->logic;
    const Fate *fate = fate_of(step, state);
    Node *is_emptied = node_or(logic, fate->is_left, fate->is_scope);
    const IndexVec *all = &step->states[state].children;
    for (size_t i = 0; fate->is_left != logic->falsity && i < all->count; i++)
        if (state_is_history(&step->states[all->items[i]]))
            remember(step, all->items[i], fate->is_left);

    const IndexVec children = is_emptied == logic->falsity || has_known_child(step, state)
                                  ? touched_children(step, state)
                                  : *all;
    for (size_t i = children.count; i-- > 0;) {
        const Index child = children.items[i];
        Node *was_active = world_was_active(step->world, child);
        Node *is_left = fate_of(step, child)->is_left = node_and(logic, is_emptied, was_active);
        leave_descendants(step, child);
        world_run(step->world, is_left, &step->states[child].exit);
        world_set_active(step->world, child, node_unless(logic, was_active, is_left));
    }
}

static void name_path(Microstep *step, Node *condition, Index target, Index scope)
{
    for (Index state = target; condition != step->logic->falsity && state != scope;
         state = step->states[state].parent) {
        Fate *fate = fate_of(step, state);
        fate->is_named = node_or(step->logic, fate->is_named, condition);
    }
}

static void name_paths(Microstep *step, Node *condition, const IndexVec *targets, Index scope)
{
    for (size_t i = 0; i < targets->count; i++)
        name_path(step, condition, targets->items[i], scope);
}

static void restore(Microstep *step, Index history)
{
    Logic *logic = step->logic;
    const StateParts *parts = &step->system->states[history];
    const Index parent = step->states[history].parent;
    Node *is_named = fate_of(step, history)->is_named;
    Node *remembers = node_is_true(logic, world_read(step->world, parts->was_left, NULL));
    Node *by_default = node_unless(logic, is_named, remembers);
    Node *may_start =
        logic->model->follows_scxml ? fate_of(step, parent)->is_entered : logic->truth;
    world_run(step->world, node_and(logic, by_default, may_start), &step->states[history].start);
    name_paths(step, by_default, &step->states[history].initial, parent);
    for (size_t i = 0; i < parts->memories.count; i++) {
        const IndexVec *children = &step->states[parts->memories.items[i].region].children;
        Node *remembered = world_read(step->world, parts->memories.items[i].child, NULL);
        for (size_t k = 0; k < children->count; k++) {
            Node *was_there =
                node_equal(logic, remembered, system_state_name(step->system, children->items[k]));
            if (!state_is_history(&step->states[children->items[k]]))
                name_path(step, node_and(logic, is_named, was_there), children->items[k], parent);
        }
    }
}

/* Settles which of the state's children are named: by default, or from a history. */
static void choose_children(Microstep *step, Index state)
{
    Logic *logic = step->logic;
    const Fate *fate = fate_of(step, state);
    Node *by_default = fate->is_entered;
    for (size_t i = 0; by_default != logic->falsity && i < fate->touched_children.count; i++)
        by_default = node_unless(logic, by_default,
                                 fate_of(step, fate->touched_children.items[i])->is_named);
    world_run(step->world, by_default, &step->states[state].start);
    name_paths(step, by_default, &step->states[state].initial, state);
    for (size_t i = 0; i < fate->touched_children.count; i++)
        if (state_is_history(&step->states[fate->touched_children.items[i]]))
            restore(step, fate->touched_children.items[i]);
}

static Node *is_done(Microstep *step, Index state)
{
    const MachineState *declared = &step->states[state];
    const bool is_parallel = declared->kind == STATE_PARALLEL;
    if (declared->kind == STATE_FINAL)
        return world_is_active(step->world, state);
    Nodes parts = {0};
    for (size_t i = 0; i < declared->children.count; i++) {
        const MachineState *child = &step->states[declared->children.items[i]];
        if (is_parallel ? !state_is_history(child) : child->kind == STATE_FINAL)
            VEC_PUSH(step->logic->arena, &parts, is_done(step, declared->children.items[i]));
    }
    return is_parallel ? node_all(step->logic, &parts) : node_any(step->logic, &parts);
}

static void raise_completions(Microstep *step, Node *condition, Index final)
{
    for (Index up = step->states[final].parent;
         completion_climbs_to(step->system->model, final, up) && condition != step->logic->falsity;
         up = step->states[up].parent) {
        const bool is_own_region =
            up == step->states[final].parent && step->states[up].kind == STATE_COMPOSITE;
        if (!is_own_region)
            condition = step->states[up].kind == STATE_PARALLEL
                            ? node_and(step->logic, condition, is_done(step, up))
                            : step->logic->falsity;
        if (step->states[up].completion_event != NO_INDEX && condition != step->logic->falsity)
            world_raise(step->world, condition, step->states[up].completion_event);
    }
}

static void enter(Microstep *step, Index state, Node *condition)
{
    System *system = step->system;
    fate_of(step, state)->is_entered = condition;
    if (condition == step->logic->falsity)
        return;
    const Fluent *region = system->states[step->states[state].parent].child;
    if (region)
        move_set(system->arena, step->move, condition, region, system_state_name(system, state));
    VEC_PUSH(system->arena, &system->states[state].entered,
             (Occurrence){(Index)system->moves.count, condition});
    world_set_active(step->world, state,
                     node_or(step->logic, condition, world_is_active(step->world, state)));
    world_run(step->world, condition, &step->states[state].entry);
    if (step->states[state].kind == STATE_FINAL)
        raise_completions(step, condition, state);
}

static void enter_descendants(Microstep *step, Index state)
{
    const Fate *fate = fate_of(step, state);
    Node *is_filled = node_or(step->logic, fate->is_entered, fate->is_scope);
    const bool is_parallel = step->states[state].kind == STATE_PARALLEL;
    choose_children(step, state);
    const IndexVec children = is_parallel && is_filled != step->logic->falsity
                                  ? step->states[state].children
                                  : touched_children(step, state);
    for (size_t i = 0; i < children.count; i++) {
        const Index child = children.items[i];
        if (state_is_history(&step->states[child]))
            continue;
        enter(step, child, is_parallel ? is_filled : fate_of(step, child)->is_named);
        enter_descendants(step, child);
    }
}

static void vacate_regions(Microstep *step)
{
    for (size_t i = 0; i < step->fates.count; i++) {
        const Fate *fate = step->fates.items[i];
        const Fluent *region = step->system->states[fate->state].child;
        if (region && fate->is_left != step->logic->falsity)
            move_set(step->logic->arena, step->move,
                     node_unless(step->logic, fate->is_left, fate->is_entered), region,
                     step->logic->null);
    }
}

static void note_firing(Microstep *step, const Firing *firing)
{
    System *system = step->system;
    const Transition *transition = &system->model->transitions.items[firing->transition];
    VEC_PUSH(system->arena, &system->fired[firing->transition],
             (Occurrence){(Index)system->moves.count, firing->condition});
    if (transition->scope == NO_INDEX)
        return;
    for (size_t i = 0; i < transition->sources.count; i++)
        fate_of(step, transition->sources.items[i]);
    Fate *scope = fate_of(step, transition->scope);
    scope->is_scope = node_or(step->logic, scope->is_scope, firing->condition);
    name_paths(step, firing->condition, &transition->targets, transition->scope);
}

void microstep_add_move(World *world, const Firings *firings, Move move)
{
    System *system = world->system;
    Microstep step = {world, world->logic, system, system->model->states.items, &move};
    for (size_t i = 0; i < firings->count; i++)
        note_firing(&step, &firings->items[i]);
    leave_descendants(&step, 0);
    for (size_t i = 0; i < firings->count; i++)
        world_run(world, firings->items[i].condition,
                  &system->model->transitions.items[firings->items[i].transition].effect);
    enter_descendants(&step, 0);
    vacate_regions(&step);
    world_finish(world, &move);
    VEC_PUSH(system->arena, &system->moves, move);
}
