/* Prestates that no calls were found to reach are made up by a seeded local search. It starts from
 * the initial state and changes one thing at a time, towards the goal and within the invariants. */
#include "base/random.h"
#include "base/tunables.h"
#include "testgen/cover/condition.h"
#include "testgen/suite/conjuncts.h"
#include "testgen/suite/distance.h"
#include "testgen/suite/phases.h"

#include <string.h>

enum { PER_MILLE_SETBACKS = 2, MOST_CHANGES_AT_ONCE = 3 };

typedef struct {
    TestTree *tree;
    const Model *model;
    Arena *scratch;
    Random random;
    State state;
} Climb;

static Value nearby_value(Climb *climb, const Type *type, Value old)
{
    const uint64_t size = type_size(type);
    if (type->kind == TYPE_INTEGER && old.kind == VALUE_INTEGER && size > FEW_VALUES) {
        unsigned bits = 1;
        while (bits < 62 && size >> bits > 1)
            bits++;
        const int64_t stride = INT64_C(1) << random_below(&climb->random, bits + 1);
        int64_t moved;
        if (!__builtin_add_overflow(old.integer,
                                    random_chance(&climb->random, 50) ? stride : -stride, &moved) &&
            type_contains(type, value_integer(moved)))
            return value_integer(moved);
    }
    return type_value_at(climb->model->store, type, random_next(&climb->random) % size);
}

static void change_variable(Climb *climb, const Variable *variable)
{
    if (variable->is_input || variable->cell_count == 0)
        return;
    Value *cell =
        &climb->state
             .cells[variable->first_cell + random_below(&climb->random, variable->cell_count)];
    *cell = nearby_value(climb, variable->type, *cell);
}

static Value with_member(Climb *climb, Value set, Index slot, bool is_in)
{
    Values members = {0};
    for (Index other = 0; other < climb->model->slot_classes.count; other++)
        if (other == slot ? is_in
                          : value_find(set.sequence->items, set.sequence->count,
                                       value_object(other)) != NO_INDEX)
            VEC_PUSH(climb->scratch, &members, value_object(other));
    return value_sequence(climb->model->store, members.items, members.count);
}

static void set_link(Climb *climb, Value *cell, Index slot, bool is_linked)
{
    if (cell->kind == VALUE_SEQUENCE)
        *cell = with_member(climb, *cell, slot, is_linked);
    else if (is_linked || value_equal(*cell, value_object(slot)))
        *cell = is_linked ? value_object(slot) : NULL_VALUE;
}

static void change_field(Climb *climb, Index slot, Index index)
{
    const Model *model = climb->model;
    const Field *field = &model->fields.items[index];
    Value *cell = &climb->state.cells[cell_of_field(model, slot, index)];
    if (!field_is_link(field)) {
        *cell = nearby_value(climb, field->type, *cell);
        return;
    }
    IndexVec ends = {0};
    for (Index other = 0; other < model->slot_classes.count; other++)
        if (slot_is_live(model, climb->state, other) &&
            class_is_a(model, model->slot_classes.items[other], field->type->class))
            VEC_PUSH(climb->scratch, &ends, other);
    if (ends.count > 0)
        set_link(climb, cell, ends.items[random_below(&climb->random, ends.count)],
                 random_chance(&climb->random, 60));
}

static bool has_room_for(const Climb *climb, const Class *class)
{
    const Model *model = climb->model;
    for (size_t i = 0; i < class->ancestors.count; i++) {
        size_t count = 0;
        for (Index slot = 0; slot < model->slot_classes.count; slot++)
            count += slot_is_live(model, climb->state, slot) &&
                     class_is_a(model, model->slot_classes.items[slot], class->ancestors.items[i]);
        if (count >= model->classes.items[class->ancestors.items[i]].max)
            return false;
    }
    return true;
}

static void create(Climb *climb, Index slot)
{
    const Model *model = climb->model;
    const Class *class = slot_class(model, slot);
    if (!has_room_for(climb, class))
        return;
    Value *cells = &climb->state.cells[cell_of_slot(model, slot)];
    cells[0] = value_bool(true);
    for (size_t i = 0; i < class->fields.count; i++) {
        if (field_is_many(&model->fields.items[class->fields.items[i]]))
            cells[1 + i] = value_sequence(model->store, NULL, 0);
        change_field(climb, slot, class->fields.items[i]);
    }
}

static void destroy(Climb *climb, Index slot)
{
    const Model *model = climb->model;
    Value *cells = &climb->state.cells[cell_of_slot(model, slot)];
    cells[0] = value_bool(false);
    for (size_t i = 0; i < slot_class(model, slot)->fields.count; i++)
        cells[1 + i] = NULL_VALUE;
    for (Index other = 0; other < model->slot_classes.count; other++) {
        const IndexVec *fields = &slot_class(model, other)->fields;
        for (size_t i = 0; i < fields->count; i++)
            if (field_is_link(&model->fields.items[fields->items[i]]))
                set_link(climb, &climb->state.cells[cell_of_slot(model, other) + 1 + i], slot,
                         false);
    }
}

static void change_object(Climb *climb, Index slot)
{
    const IndexVec *fields = &slot_class(climb->model, slot)->fields;
    const Index choice = random_below(&climb->random, 2 * fields->count + 1);
    if (!slot_is_live(climb->model, climb->state, slot))
        create(climb, slot);
    else if (choice < 2 * fields->count)
        change_field(climb, slot, fields->items[choice / 2]);
    else if (index_vec_find(climb->model->named_slots, slot) == NO_INDEX)
        destroy(climb, slot);
}

static bool is_active(const Climb *climb, Index state)
{
    const Sequence *active = climb->state.cells[cell_of_configuration(climb->model)].sequence;
    return value_find(active->items, active->count, value_integer(state)) != NO_INDEX;
}

/* Below `state`: the way to `wanted`, else what is active now, else the first. */
static void configure(Climb *climb, Index state, Index wanted, Values *active)
{
    const Model *model = climb->model;
    const MachineState *parent = &model->states.items[state];
    VEC_PUSH(climb->scratch, active, value_integer(state));
    Index best = NO_INDEX;
    int best_rank = 0;
    for (size_t i = 0; i < parent->children.count; i++) {
        const Index child = parent->children.items[i];
        if (state_is_history(&model->states.items[child]) ||
            model->states.items[child].kind == STATE_CHOICE)
            continue;
        const int rank = child == wanted || state_properly_contains(model, child, wanted)
                             ? 3
                             : 1 + is_active(climb, child);
        if (parent->kind == STATE_PARALLEL) {
            configure(climb, child, wanted, active);
        } else if (rank > best_rank) {
            best = child;
            best_rank = rank;
        }
    }
    if (best != NO_INDEX)
        configure(climb, best, wanted, active);
}

static void change_something(Climb *climb)
{
    const Model *model = climb->model;
    const size_t slots = model->slot_classes.count;
    const size_t choice =
        random_below(&climb->random, model->variables.count + slots + (model->states.count > 0));
    if (choice < model->variables.count) {
        change_variable(climb, &model->variables.items[choice]);
    } else if (choice < model->variables.count + slots) {
        change_object(climb, (Index)(choice - model->variables.count));
    } else if (model->states.count > 0) {
        Values active = {0};
        configure(climb, 0, random_below(&climb->random, model->states.count), &active);
        climb->state.cells[cell_of_configuration(model)] =
            value_sequence(model->store, active.items, active.count);
    }
}

/* The invariants hold, and the machine is stable. */
static const Expr *condition_of_soundness(const Model *model)
{
    Store *store = model->store;
    Exprs parts = {0};
    for (size_t i = 0; i < model->invariants.count; i++)
        VEC_PUSH(store->arena, &parts, model->invariants.items[i].condition);
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        if (transition->event != NO_INDEX)
            continue;
        const Expr *when = transition->when ? transition->when : expr_truth(store, true);
        VEC_PUSH(store->arena, &parts,
                 expr_not(store, expr_and(store, sources_are_active(model, transition), when)));
    }
    return expr_all(store, &parts);
}

/* The end of a candidate that meets the goal from a made-up state; NO_INDEX if none was found. */
static Index climb_towards(Climb *climb, const Goal *goal, const Expr *wanted, Budget *budget)
{
    TestTree *tree = climb->tree;
    const size_t bytes = climb->model->cell_count * sizeof(Value);
    const Gauge gauge = {climb->model, evaluator_new(climb->scratch, climb->model), budget,
                         climb->state};
    const State kept = {arena_copy(climb->scratch, climb->state.cells, bytes, 1)};
    double least = distance_to(&gauge, wanted, true);
    while (budget_spend(budget, work_of_call(climb->model))) {
        for (size_t i = random_below(&climb->random, MOST_CHANGES_AT_ONCE) + 1; i > 0; i--)
            change_something(climb);
        const double distance = distance_to(&gauge, wanted, true);
        Step step;
        if (distance == 0 && budget_spend(budget, 20 * work_of_call(climb->model)) &&
            interp_meets(tree->interp, climb->scratch, climb->state, goal, &step)) {
            const Index root = tree_root(tree, climb->state);
            return goal->kind == GOAL_STATE ? root : tree_step(tree, root, &step.call);
        }
        if (distance <= least || random_below(&climb->random, 1000) < PER_MILLE_SETBACKS) {
            least = distance;
            memcpy(kept.cells, climb->state.cells, bytes);
        } else {
            memcpy(climb->state.cells, kept.cells, bytes);
        }
    }
    return NO_INDEX;
}

/* A derived target that calls cannot reach lies in a state that nobody has asked for, and that a
 * correct system need not be able to take. */
static bool deserves_made_up_state(const Target *target)
{
    return target_is_plain(target) &&
           (target->status == TARGET_UNKNOWN ||
            (target->status == TARGET_UNREACHABLE && target->is_declared));
}

void add_from_made_up_states(TestTree *tree)
{
    const Model *model = tree->model;
    const Expr *sound = condition_of_soundness(model);
    Arena *scratch = arena_new(tree->arena);
    for (Index i = 0; i < tree->targets.list.count; i++) {
        Target *target = &tree->targets.list.items[i];
        for (Index k = 0; k < target->goals.count && deserves_made_up_state(target); k++) {
            arena_clear(scratch);
            const Goal *goal = &target->goals.items[k];
            const Conjuncts conjuncts = conjuncts_of(&tree->targets, goal);
            Climb climb = {tree, model, scratch, random_new(tree->options->seed, i),
                           state_copy(scratch, model, node_state(tree, 0))};
            Budget budget = budget_part(tree->budget, WORK_MAKING_UP_A_STATE);
            const Index end = climb_towards(
                &climb, goal, expr_and(model->store, conjuncts_condition(model, &conjuncts), sound),
                &budget);
            budget_settle(tree->budget, &budget);
            if (end != NO_INDEX) {
                target_settle(target, &(Arrival){TARGET_COVERED, k});
                tree_add_candidate(tree, (Candidate){end, i, true});
            }
        }
    }
    arena_destroy(scratch);
}
