/* Selection, symbolically. SCXML lets each active leaf, in document order, pick the first enabled
 * transition on its way up, and then drops the picks that conflict. Here a pick has a condition,
 * and leaves that cannot be told apart by any transition share one place in the order. */
#include "frontend/export/pddl/moves/microstep.h"

/* A pick whose transition is NO_INDEX stands for leaves that have found none so far. */
typedef struct {
    World *world;
    const IndexVec *transitions;
    size_t next; /* the first of them whose source has not been visited */
} Selector;

static Index source_of(const Model *model, Index transition)
{
    return model->transitions.items[transition].sources.items[0];
}

Node *transition_is_enabled(World *world, Index transition)
{
    const Transition *declared = &world->system->model->transitions.items[transition];
    Nodes parts = {0};
    for (size_t i = 0; i < declared->sources.count; i++)
        VEC_PUSH(world->logic->arena, &parts, world_was_active(world, declared->sources.items[i]));
    VEC_PUSH(world->logic->arena, &parts, translate_condition(world, declared->when));
    VEC_PUSH(world->logic->arena, &parts,
             translate_has_choice(world, &declared->choices, world->logic->truth));
    return node_named(node_all(world->logic, &parts),
                      string_format(world->logic->arena, "%s is enabled", declared->name));
}

static Index next_source(const Selector *selector)
{
    if (selector->next == selector->transitions->count)
        return NO_INDEX;
    return source_of(selector->world->system->model, selector->transitions->items[selector->next]);
}

/* The first leaves that are still looking pick the transition; later ones just stop looking. */
static Firings offer(World *world, const Firings *picks, Index transition)
{
    Logic *logic = world->logic;
    Node *is_enabled = transition_is_enabled(world, transition);
    Node *is_taken = logic->falsity;
    Firings after = {0};
    for (size_t i = 0; i < picks->count; i++) {
        Firing pick = picks->items[i];
        if (pick.transition == NO_INDEX) {
            VEC_PUSH(
                logic->arena, &after,
                (Firing){transition, node_unless(logic, node_and(logic, pick.condition, is_enabled),
                                                 is_taken)});
            is_taken = node_or(logic, is_taken, pick.condition);
            pick.condition = node_unless(logic, pick.condition, is_enabled);
        }
        if (pick.condition != logic->falsity)
            VEC_PUSH(logic->arena, &after, pick);
    }
    return after;
}

static Firings picks_within(Selector *selector, Index state);

static Firings picks_of_regions(Selector *selector, const MachineState *parallel)
{
    Firings picks = {0};
    for (size_t i = 0; i < parallel->children.count; i++) {
        const Firings of_region = picks_within(selector, parallel->children.items[i]);
        VEC_APPEND(selector->world->logic->arena, &picks, &of_region);
    }
    return picks;
}

/* Only one child is active, so the children without transitions can share a place. */
static Firings picks_of_children(Selector *selector, Index composite)
{
    World *world = selector->world;
    const MachineState *states = world->system->model->states.items;
    Nodes elsewhere = {0};
    VEC_PUSH(world->logic->arena, &elsewhere, world_was_active(world, composite));
    Firings picks = {0};
    while (next_source(selector) < states[composite].end) {
        Index child = next_source(selector);
        while (states[child].parent != composite)
            child = states[child].parent;
        const Firings of_child = picks_within(selector, child);
        VEC_APPEND(world->logic->arena, &picks, &of_child);
        VEC_PUSH(world->logic->arena, &elsewhere,
                 node_not(world->logic, world_was_active(world, child)));
    }
    VEC_PUSH(world->logic->arena, &picks, (Firing){NO_INDEX, node_all(world->logic, &elsewhere)});
    return picks;
}

static Firings picks_within(Selector *selector, Index state)
{
    const MachineState *declared = &selector->world->system->model->states.items[state];
    const size_t first_own = selector->next;
    while (next_source(selector) == state)
        selector->next++;
    const size_t end_of_own = selector->next;
    const bool splits = declared->kind == STATE_PARALLEL && next_source(selector) < declared->end;
    Firings picks =
        splits ? picks_of_regions(selector, declared) : picks_of_children(selector, state);
    for (size_t i = first_own; i < end_of_own; i++)
        picks = offer(selector->world, &picks, selector->transitions->items[i]);
    return picks;
}

static bool is_within(const Model *model, Index inner, Index outer)
{
    return inner == outer || state_properly_contains(model, outer, inner);
}

static Index common_ancestor(const Model *model, Index a, Index b)
{
    while (!is_within(model, b, a))
        a = model->states.items[a].parent;
    return a;
}

/* Two leaves pick together only if some parallel state holds both. */
static bool can_be_picked_together(const Model *model, Index a, Index b)
{
    const Index ancestor = common_ancestor(model, source_of(model, a), source_of(model, b));
    if (ancestor != source_of(model, a) && ancestor != source_of(model, b))
        return model->states.items[ancestor].kind == STATE_PARALLEL;
    for (Index up = source_of(model, ancestor == source_of(model, a) ? b : a); up != ancestor;) {
        up = model->states.items[up].parent;
        if (model->states.items[up].kind == STATE_PARALLEL)
            return true;
    }
    return false;
}

static bool conflict(const Model *model, Index a, Index b)
{
    const Index of_a = model->transitions.items[a].scope;
    const Index of_b = model->transitions.items[b].scope;
    return of_a != NO_INDEX && of_b != NO_INDEX &&
           (is_within(model, of_a, of_b) || is_within(model, of_b, of_a)) &&
           can_be_picked_together(model, a, b);
}

/* An earlier pick wins a conflict, unless the later one starts inside its source. */
static void add_unless_preempted(Logic *logic, Firings *kept, Firing late)
{
    const Model *model = logic->model;
    IndexVec displaced = {0};
    for (Index i = 0; i < kept->count; i++) {
        const Firing *early = &kept->items[i];
        if (!conflict(model, early->transition, late.transition))
            continue;
        if (state_properly_contains(model, source_of(model, early->transition),
                                    source_of(model, late.transition)))
            VEC_PUSH(logic->arena, &displaced, i);
        else
            late.condition = node_unless(logic, late.condition, early->condition);
    }
    node_named(late.condition, string_format(logic->arena, "%s fires",
                                             model->transitions.items[late.transition].name));
    for (size_t i = 0; i < displaced.count; i++) {
        Firing *early = &kept->items[displaced.items[i]];
        early->condition = node_unless(logic, early->condition, late.condition);
    }
    VEC_PUSH(logic->arena, kept, late);
}

Firings microstep_select(World *world, const IndexVec *transitions)
{
    const Firings picks = picks_within(&(Selector){world, transitions, 0}, 0);
    Firings kept = {0};
    for (size_t i = 0; i < picks.count; i++)
        if (picks.items[i].transition != NO_INDEX &&
            picks.items[i].condition != world->logic->falsity)
            add_unless_preempted(world->logic, &kept, picks.items[i]);
    return kept;
}

/* In document order it is enough to look at each source with the one before it, and with the
 * outermost source that holds it. */
bool microstep_is_solitary(const Model *model, const IndexVec *transitions)
{
    for (size_t i = 1, outermost = 0; i < transitions->count; i++) {
        const Index transition = transitions->items[i];
        if (can_be_picked_together(model, transitions->items[i - 1], transition) ||
            can_be_picked_together(model, transitions->items[outermost], transition))
            return false;
        if (!is_within(model, source_of(model, transition),
                       source_of(model, transitions->items[outermost])))
            outermost = i;
    }
    return true;
}
