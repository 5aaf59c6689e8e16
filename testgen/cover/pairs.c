/* Two calls in a row: a transition and one that leaves where it led; an operation and one that
 * reads what it wrote. */
#include "testgen/cover/criteria.h"

#include "testgen/cover/footprint.h"

static void add_pair(Targets *all, Position position, Goal first, Goal then, const char *name)
{
    target_add(all, position, goals_of(all->arena, first), "%s", name)->then =
        ARENA_COPY(all->arena, Goal, &then, 1);
}

/* Transitions that no call triggers go on within the step before them, and start no pair. */
static void pair_with_leavers(Targets *all, Index first, Index state, IndexVec *paired)
{
    const Model *model = all->model;
    const IndexVec *leaving = &model->states.items[state].transitions;
    for (size_t i = 0; i < leaving->count; i++) {
        const Transition *second = &model->transitions.items[leaving->items[i]];
        if (!transition_is_called(model, second) ||
            index_vec_find(paired, leaving->items[i]) != NO_INDEX)
            continue;
        VEC_PUSH(all->arena, paired, leaving->items[i]);
        add_pair(all, second->position, goal_of_transition(all, first),
                 goal_of_transition(all, leaving->items[i]),
                 string_format(all->arena, "%s then %s", model->transitions.items[first].name,
                               second->name));
    }
}

/* The state, and those that entering it enters too. */
static void pair_within(Targets *all, Index first, Index state, IndexVec *paired)
{
    const MachineState *entered = &all->model->states.items[state];
    if (state_is_history(entered)) {
        for (Index i = entered->parent + 1; i < all->model->states.items[entered->parent].end; i++)
            pair_with_leavers(all, first, i, paired);
        return;
    }
    pair_with_leavers(all, first, state, paired);
    const IndexVec *next = entered->kind == STATE_PARALLEL ? &entered->children : &entered->initial;
    for (size_t i = 0; i < next->count; i++)
        pair_within(all, first, next->items[i], paired);
}

void cover_transition_pairs(Targets *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *first = &model->transitions.items[i];
        const IndexVec *ends = first->targets.count > 0 ? &first->targets : &first->sources;
        IndexVec paired = {0};
        for (size_t k = 0; k < ends->count; k++) {
            pair_within(all, i, ends->items[k], &paired);
            for (Index above = ends->items[k]; above != 0;) {
                above = model->states.items[above].parent;
                pair_with_leavers(all, i, above, &paired);
            }
        }
    }
}

typedef struct {
    Goal goal;
    const char *title;
    Position position;
    Footprint footprint;
} Player;

void cover_operation_pairs(Targets *all)
{
    VEC(Player) players = {0};
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            const Player player = {goal_of_case(i, taken), case_title(all, i, taken),
                                   body->position,
                                   footprint_of_case(all->arena, all->model, operation, body)};
            VEC_PUSH(all->arena, &players, player);
        }
    }
    for (size_t i = 0; i < players.count; i++) {
        for (size_t k = 0; k < players.count; k++) {
            const Player *first = &players.items[i];
            const Player *second = &players.items[k];
            if (footprint_feeds(&first->footprint, &second->footprint))
                add_pair(all, second->position, first->goal, second->goal,
                         string_format(all->arena, "%s feeding %s", first->title, second->title));
        }
    }
}
