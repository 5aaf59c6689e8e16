/* The moves of the machine. Where an event can fire only one transition at a time, each transition
 * is a move of its own, which planners like best. Where it reaches several regions, it is one move
 * whose updates have conditions. What follows a call (eventless transitions, then raised events,
 * then sent ones) is moves of the same two kinds that cost nothing, until one more finds nothing
 * left to do. */
#include "frontend/export/pddl/moves/microstep.h"

#include "base/sort.h"

/* By source, and within one source in the order of trying. */
static IndexVec transitions_on(const System *system, Index event)
{
    const Model *model = system->model;
    IndexVec sources = {0};
    const size_t count = event == NO_INDEX ? model->transitions.count
                                           : model->operations.items[event].transitions.count;
    for (size_t i = 0; i < count; i++) {
        const Transition *transition =
            &model->transitions
                 .items[event == NO_INDEX ? i
                                          : model->operations.items[event].transitions.items[i]];
        if (transition->event == event)
            VEC_PUSH(system->arena, &sources, transition->sources.items[0]);
    }
    IndexVec transitions = {0};
    if (sources.count > 0)
        sources.count = sort_unique_indices(sources.items, sources.count);
    for (size_t i = 0; i < sources.count; i++) {
        const IndexVec *of_state = &model->states.items[sources.items[i]].transitions;
        for (size_t k = 0; k < of_state->count; k++)
            if (model->transitions.items[of_state->items[k]].event == event)
                VEC_PUSH(system->arena, &transitions, of_state->items[k]);
    }
    return transitions;
}

Node *system_event_is_enabled(System *system, Index event)
{
    const IndexVec transitions = transitions_on(system, event);
    World world = world_new(system);
    Nodes enabled = {0};
    for (size_t i = 0; i < transitions.count; i++)
        VEC_PUSH(system->arena, &enabled, transition_is_enabled(&world, transitions.items[i]));
    const char *name =
        event == NO_INDEX ? "an eventless transition" : system->model->operations.items[event].name;
    return node_named(node_any(system->logic, &enabled),
                      string_format(system->arena, "%s is enabled", name));
}

static Node *is_empty(Logic *logic, const EventQueue *queue)
{
    return queue->count == 0
               ? logic->truth
               : node_equal(logic, node_read(logic, queue->items[0], NULL), logic->null);
}

static void assume_empty(World *world, const EventQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        world_assume(world, queue->items[i], world->logic->null);
}

static void dequeue(World *world, const EventQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        world_write(world, world->logic->truth, queue->items[i],
                    i + 1 < queue->count ? world_read(world, queue->items[i + 1], NULL)
                                         : world->logic->null);
}

/* A call finds the queues empty; a raised event is taken off its own. */
static World world_for(System *system, const Move *start, Index event)
{
    World world = world_new(system);
    if (start->meaning.role == ACTION_CALL) {
        assume_empty(&world, &system->raised);
        assume_empty(&world, &system->sent);
    } else if (event != NO_INDEX) {
        dequeue(&world, &system->raised);
    }
    return world;
}

/* That the state and all its ancestors are active: it follows, but tells the planner the old
 * values. */
static Node *path_is_active(System *system, Index state)
{
    World world = world_new(system);
    Node *active = system->logic->truth;
    for (; state != 0; state = system->model->states.items[state].parent)
        active = node_and(system->logic, world_was_active(&world, state), active);
    return active;
}

/* That neither an earlier transition of the same state is enabled, nor one that
 * starts inside it. */
static Node *has_priority(World *world, const IndexVec *transitions, size_t at)
{
    const Model *model = world->system->model;
    const Index source = model->transitions.items[transitions->items[at]].sources.items[0];
    const Transition *own = &model->transitions.items[transitions->items[at]];
    const bool yields = !model->has_free_ties || own->is_else || own->defers;
    Nodes rivals = {0};
    for (size_t i = at; yields && i-- > 0 &&
                        model->transitions.items[transitions->items[i]].sources.items[0] == source;)
        VEC_PUSH(world->logic->arena, &rivals, transition_is_enabled(world, transitions->items[i]));
    for (size_t i = at + 1; i < transitions->count; i++) {
        const Index other = model->transitions.items[transitions->items[i]].sources.items[0];
        if (other >= model->states.items[source].end)
            break;
        if (other != source)
            VEC_PUSH(world->logic->arena, &rivals,
                     transition_is_enabled(world, transitions->items[i]));
    }
    return node_not(world->logic, node_any(world->logic, &rivals));
}

static void add_solitary_move(System *system, const Move *start, const IndexVec *transitions,
                              size_t at)
{
    Logic *logic = system->logic;
    Firing firing = {transitions->items[at], logic->truth};
    const Transition *transition = &system->model->transitions.items[firing.transition];
    World world = world_for(system, start, transition->event);
    Move move = move_copy(system->arena, start);
    if (!string_equal(start->name, transition->name))
        move.name = string_format(system->arena, "%s %s", start->name, transition->name);
    move.comment =
        string_format(system->arena, "%s: the transition %s", start->comment, transition->name);
    for (size_t i = 0; i < transition->sources.count; i++)
        move.guard =
            node_and(logic, move.guard, path_is_active(system, transition->sources.items[i]));
    for (size_t i = 0; i < transition->sources.count; i++)
        world_assume_active(&world, transition->sources.items[i]);
    move.guard = node_and(logic, move.guard, translate_condition(&world, transition->when));
    move_add_choices(&world, &move, &transition->choices);
    move.meaning.fires_one = true;
    move.meaning.transition = firing.transition;
    move.guard = node_and(logic, move.guard, has_priority(&world, transitions, at));
    if (move.guard != logic->falsity)
        microstep_add_move(&world, &(Firings){&firing, 1, 1}, move);
}

/* A move for several regions has no place for what the system picks in each. */
static void refuse_choices(System *system, const IndexVec *transitions)
{
    const Transition *all = system->model->transitions.items;
    for (size_t i = 0; i < transitions->count; i++) {
        const Transition *transition = &all[transitions->items[i]];
        const bool is_tied =
            system->model->has_free_ties && i > 0 && !transition->is_else && !transition->defers &&
            all[transitions->items[i - 1]].sources.items[0] == transition->sources.items[0];
        if (is_tied || transition->choices.names.count > 0)
            system->unsupported =
                (Usage){"a choice on an event that reaches several regions", transition->position};
    }
}

void system_add_event_moves(System *system, const Move *start, Index event)
{
    const IndexVec transitions = transitions_on(system, event);
    if (microstep_is_solitary(system->model, &transitions)) {
        for (size_t i = 0; i < transitions.count; i++)
            add_solitary_move(system, start, &transitions, i);
        return;
    }
    refuse_choices(system, &transitions);
    World world = world_for(system, start, event);
    Move move = move_copy(system->arena, start);
    move.guard = node_and(system->logic, move.guard, system_event_is_enabled(system, event));
    const Firings firings = microstep_select(&world, &transitions);
    microstep_add_move(&world, &firings, move);
}

static Move microstep_new(const char *name, const char *comment, Node *guard)
{
    return (Move){name, comment, {ACTION_MICROSTEP, NO_INDEX, NO_INDEX}, .guard = guard};
}

static void add_raised_event(System *system, Node *is_due, Index event)
{
    Logic *logic = system->logic;
    const char *name = system->model->operations.items[event].name;
    Node *is_first = node_equal(logic, node_read(logic, system->raised.items[0], NULL),
                                system_event_name(system, event));
    const Move taken = microstep_new(string_format(system->arena, "raised %s", name),
                                     string_format(system->arena, "the raised event %s", name),
                                     node_and(logic, is_due, is_first));
    system_add_event_moves(system, &taken, event);

    Move dropped = microstep_new(
        string_format(system->arena, "drop %s", name), "a raised event that fires nothing",
        node_unless(logic, taken.guard, system_event_is_enabled(system, event)));
    World world = world_for(system, &dropped, event);
    world_finish(&world, &dropped);
    VEC_PUSH(system->arena, &system->moves, dropped);
}

/* When no raised event is left, the first sent one takes their place. */
static void add_delivery(System *system, Node *nothing_eventless)
{
    Logic *logic = system->logic;
    Node *is_due = node_and(logic, nothing_eventless, is_empty(logic, &system->raised));
    Move move = microstep_new("deliver", "a sent event has its turn",
                              node_unless(logic, is_due, is_empty(logic, &system->sent)));
    World world = world_new(system);
    world_write(&world, logic->truth, system->raised.items[0],
                world_read(&world, system->sent.items[0], NULL));
    dequeue(&world, &system->sent);
    world_finish(&world, &move);
    VEC_PUSH(system->arena, &system->moves, move);
}

static void add_settling(System *system, Node *nothing_eventless)
{
    Logic *logic = system->logic;
    World world = world_new(system);
    Nodes conditions = {0};
    VEC_PUSH(system->arena, &conditions, nothing_eventless);
    VEC_PUSH(system->arena, &conditions, is_empty(logic, &system->raised));
    VEC_PUSH(system->arena, &conditions, is_empty(logic, &system->sent));
    for (Index i = 0; i < system->model->states.count; i++)
        if (system->model->states.items[i].kind == STATE_CHOICE)
            VEC_PUSH(system->arena, &conditions, node_not(logic, world_was_active(&world, i)));
    Move settle =
        microstep_new("settle", "the call has run to completion", node_all(logic, &conditions));
    move_set_flag(system, &settle, system->settling, false);
    for (size_t i = 0; i < system->model->variables.count; i++)
        if (system->model->variables.items[i].is_input)
            move_set_flag(system, &settle, system->variables[i], false);
    VEC_PUSH(system->arena, &system->moves, settle);
}

void system_add_microsteps(System *system)
{
    if (!system->settling)
        return;
    Node *is_settling = node_holds(system->logic, system->settling, NULL);
    const Move eventless = microstep_new("eventless", "without an event", is_settling);
    system_add_event_moves(system, &eventless, NO_INDEX);
    Node *nothing_eventless =
        node_unless(system->logic, is_settling, system_event_is_enabled(system, NO_INDEX));
    for (Index i = 0; i < system->model->operations.count; i++)
        if (system->is_raised[i])
            add_raised_event(system, nothing_eventless, i);
    if (system->sent.count > 0)
        add_delivery(system, nothing_eventless);
    add_settling(system, nothing_eventless);
}
