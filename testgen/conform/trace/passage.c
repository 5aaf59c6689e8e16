#include "testgen/conform/trace/passage.h"

#include "frontend/semantics/clock.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/pack.h"

#include <string.h>

enum { WORK_PER_NODE = 300, ALTERNATIVES_SHOWN = 6 };

/* Where the system may be at an instant. */
typedef struct {
    Hypothesis at;
    int64_t time;
    int64_t grace; /* the steps that led here may have come as late as this */
    size_t heard;  /* of the line's outputs */
    bool has_called;
    bool is_subsumed;
    Index twin; /* the node before it that differs only in timers and grace */
} Node;

/* Why a node came to nothing. The one that got furthest is told. */
typedef struct {
    Node node;
    Index overdue; /* the step that it was waiting for; else NO_INDEX */
    int64_t when;
} Impasse;

typedef struct {
    Passage *passage;
    Follower *follower;
    Arena *arena;
    const Model *model;
    const TraceLine *line;
    Arena *scratch;
    VEC(Node) nodes;
    Interner keys;
    IndexVec last_by_key;

    size_t most_heard;
    StringVec call_differences; /* of the call, from nodes that had heard the most */
    size_t heard_at_call;
    Impasse overdue;
} Sweep;

/* Nodes. */

static bool subsumes(const Model *model, const Node *wide, const Node *narrow)
{
    return time_later(wide->grace, wide->time) >= narrow->grace &&
           clock_times_contain(model, wide->at.state, narrow->at.state);
}

static size_t met_size(const Sweep *sweep)
{
    return bits_word_count(sweep->passage->targets->list.count) * sizeof(BitWord);
}

static void add_node(Sweep *sweep, Node node)
{
    Arena *arena = sweep->arena;
    arena_clear(sweep->scratch);
    const InternKey state = hypothesis_key(
        sweep->scratch, sweep->model,
        (Hypothesis){clock_without_times(sweep->scratch, sweep->model, node.at.state),
                     node.at.names});
    Text key = text_new(sweep->scratch);
    pack_number(&key, (uint64_t)node.time);
    pack_number(&key, 2 * node.heard + node.has_called);
    text_add_bytes(&key, (const char *)node.at.met, met_size(sweep));
    text_add_bytes(&key, state.bytes, state.size);
    const Interned known = intern_bytes(arena, &sweep->keys, key.bytes, key.length);
    if (known.is_new)
        VEC_PUSH(arena, &sweep->last_by_key, NO_INDEX);
    node.twin = sweep->last_by_key.items[known.index];
    for (Index i = node.twin; i != NO_INDEX; i = sweep->nodes.items[i].twin) {
        Node *twin = &sweep->nodes.items[i];
        budget_spend(sweep->follower->budget, 1);
        if (subsumes(sweep->model, twin, &node))
            return;
        twin->is_subsumed |= subsumes(sweep->model, &node, twin);
    }
    while (node.twin != NO_INDEX && sweep->nodes.items[node.twin].is_subsumed)
        node.twin = sweep->nodes.items[node.twin].twin;
    sweep->last_by_key.items[known.index] = (Index)sweep->nodes.count;
    sweep->most_heard = node.heard > sweep->most_heard ? node.heard : sweep->most_heard;
    VEC_PUSH(arena, &sweep->nodes, node);
}

static const BitWord *met_after(const Sweep *sweep, const BitWord *met, const Successor *successor)
{
    const Targets *targets = sweep->passage->targets;
    Interpreter *interp = sweep->follower->interp;
    BitWord *more = bits_new(sweep->arena, targets->list.count);
    if (met && targets->list.count > 0)
        memcpy(more, met, met_size(sweep));
    clock_set_slack(interp, 0);
    for (size_t i = 0; i < targets->list.count; i++)
        if (!bits_has(more, i) &&
            successor_covers(interp, successor, &targets->list.items[i], true))
            bits_add(more, i);
    clock_set_slack(interp, sweep->passage->slack);
    return more;
}

/* Takes what the follower has found. `next` is as they will be, but for the hypothesis. */
static void add_successors(Sweep *sweep, Node next)
{
    Follower *follower = sweep->follower;
    const BitWord *met = next.at.met;
    for (size_t i = 0; i < follower->successors.count; i++) {
        const Successor *successor = &follower->successors.items[i];
        next.at = successor->after;
        next.at.met = met_after(sweep, met, successor);
        if (next.grace > next.time)
            next.at.state = clock_with_leeway(sweep->arena, sweep->model, successor->before,
                                              &successor->step, next.grace - next.time);
        add_node(sweep, next);
    }
    sweep->passage->is_too_wide |= follower->ways > TRACE_MAX_STATES;
    follower->successors.count = 0;
    follower->ways = 0;
}

/* Moves. */

static const TraceLine *next_output(const Sweep *sweep, const Node *node)
{
    return node->heard < sweep->line->output_count ? &sweep->line->outputs[node->heard] : NULL;
}

/* The instant that the node may not pass before it has heard more. */
static int64_t next_mark(const Sweep *sweep, const Node *node)
{
    for (size_t i = node->heard; i < sweep->line->output_count; i++)
        if (sweep->line->outputs[i].at != TIME_UNSAID)
            return time_later(sweep->passage->start,
                              time_sooner(sweep->line->outputs[i].at, sweep->passage->end));
    return sweep->passage->end;
}

static bool is_wait(const Sweep *sweep)
{
    const Index operation = sweep->line->operation;
    return operation != NO_INDEX && operation == sweep->model->wait;
}

static void take_own_steps(Sweep *sweep, const Node *node, int64_t as_late_as)
{
    Follower *follower = sweep->follower;
    Node next = *node;
    next.grace = time_later(node->grace, as_late_as);
    for (size_t i = 0; i < sweep->model->own_steps.count; i++) {
        const Index operation = sweep->model->own_steps.items[i];
        if (sweep->model->operations.items[operation].by != BY_SYSTEM)
            follow_unseen(follower, node->at, operation);
    }
    add_successors(sweep, next);
    const TraceLine *output = next_output(sweep, node);
    if (!output || (output->at != TIME_UNSAID && next_mark(sweep, node) > node->time))
        return;
    follow_call(follower, node->at, output);
    next.heard++;
    next.grace = output->at == TIME_UNSAID ? next.grace : node->time;
    add_successors(sweep, next);
}

static void note_overdue(Sweep *sweep, const Node *node, Due due)
{
    const Impasse *best = &sweep->overdue;
    if (sweep->model->operations.items[due.operation].by != BY_SYSTEM)
        return;
    if (best->overdue == NO_INDEX || node->heard > best->node.heard ||
        (node->heard == best->node.heard && node->time + due.in > best->when))
        sweep->overdue = (Impasse){*node, due.operation, node->time + due.in};
}

static void make_call(Sweep *sweep, const Node *node, Due due)
{
    Follower *follower = sweep->follower;
    Node next = *node;
    next.has_called = true;
    if (is_wait(sweep) && (next_output(sweep, node) || !sweep->line->state)) {
        if (!next_output(sweep, node))
            add_node(sweep, next);
        return;
    }
    if (due.in <= 0) {
        note_overdue(sweep, node, due);
        return;
    }
    follower->differences =
        node->heard == sweep->heard_at_call ? sweep->call_differences : (StringVec){0};
    const TraceLine look = {.operation = NO_INDEX, .state = sweep->line->state};
    follow_call(follower, node->at, is_wait(sweep) ? &look : sweep->line);
    if (node->heard >= sweep->heard_at_call) {
        sweep->call_differences = follower->differences;
        sweep->heard_at_call = node->heard;
    }
    follower->differences = (StringVec){0};
    add_successors(sweep, next);
}

static void let_pass(Sweep *sweep, const Node *node, int64_t duration)
{
    const Call wait = clock_wait_call(sweep->arena, sweep->model, duration);
    Node next = *node;
    next.time += duration;
    follow_step(
        sweep->follower, node->at,
        &(Step){wait, interp_call(sweep->follower->interp, sweep->arena, node->at.state, &wait)});
    add_successors(sweep, next);
}

static void expand(Sweep *sweep, Node node)
{
    const Passage *passage = sweep->passage;
    Interpreter *interp = sweep->follower->interp;
    const Due due = clock_due(interp, node.at.state);
    if (node.time == passage->end) {
        take_own_steps(sweep, &node, node.time);
        if (!node.has_called)
            make_call(sweep, &node, due);
        return;
    }
    /* On a real clock a call takes a while, and what came after its effect is heard at the end. */
    int64_t mark = next_mark(sweep, &node);
    const bool may_pass_mark =
        mark <= node.time && !is_wait(sweep) && sweep->line->now != TIME_UNSAID;
    mark = may_pass_mark ? passage->end : mark;
    const int64_t steady = clock_steady_time(interp, node.at.state);
    const int64_t stride = time_sooner(steady, mark - node.time);
    take_own_steps(sweep, &node, node.time + time_sooner(time_sooner(steady - 1, stride), due.in));
    if (due.in < stride)
        note_overdue(sweep, &node, due);
    else if (stride > 0)
        let_pass(sweep, &node, stride);
}

/* The end. */

static void merge_met(const Sweep *sweep, Hypothesis *into, const BitWord *other)
{
    const size_t count = met_size(sweep) / sizeof(BitWord);
    BitWord *both = ARENA_COPY(sweep->arena, BitWord, into->met, count);
    for (size_t i = 0; i < count; i++)
        both[i] &= other[i];
    into->met = both;
}

static void gather(Sweep *sweep)
{
    Hypotheses *after = &sweep->passage->after;
    Interner keys = {0};
    for (size_t i = 0; i < sweep->nodes.count; i++) {
        const Node *node = &sweep->nodes.items[i];
        if (!node->has_called || next_output(sweep, node) || node->is_subsumed)
            continue;
        const InternKey key = hypothesis_key(sweep->arena, sweep->model, node->at);
        const Interned known = intern_bytes(sweep->arena, &keys, key.bytes, key.size);
        if (known.is_new)
            VEC_PUSH(sweep->arena, after, node->at);
        else
            merge_met(sweep, &after->items[known.index], node->at.met);
    }
}

/* Adds in words the ways to take the operation there that are not listed yet. */
static void list_ways(Sweep *sweep, State state, Index operation, StringVec *ways)
{
    const Steps steps = interp_try_all(sweep->follower->interp, sweep->arena, state, operation);
    for (size_t i = 0; i < steps.count && ways->count < ALTERNATIVES_SHOWN; i++) {
        const char *words = describe_call(sweep->arena, sweep->model, &steps.items[i].call);
        if (steps.items[i].outcome.kind == OUTCOME_TAKEN &&
            string_vec_find(ways, words) == NO_INDEX)
            VEC_PUSH(sweep->arena, ways, words);
    }
}

/* The outputs that could have come in the place of the first that no node has heard. */
static StringVec outputs_instead(Sweep *sweep, const TraceLine *output)
{
    const Model *model = sweep->model;
    StringVec allowed = {0};
    for (size_t n = 0; n < sweep->nodes.count && allowed.count < ALTERNATIVES_SHOWN; n++) {
        const Node *node = &sweep->nodes.items[n];
        if (node->heard != sweep->most_heard ||
            (output->at != TIME_UNSAID && node->time < next_mark(sweep, node)))
            continue;
        for (size_t i = 0; i < model->own_steps.count; i++) {
            const Index operation = model->own_steps.items[i];
            if (model->operations.items[operation].by == BY_SYSTEM)
                list_ways(sweep, node->at.state, operation, &allowed);
        }
    }
    return allowed;
}

static void blame_output(Sweep *sweep)
{
    Passage *passage = sweep->passage;
    Arena *arena = sweep->arena;
    const TraceLine *output = &sweep->line->outputs[sweep->most_heard];
    const StringVec allowed = outputs_instead(sweep, output);
    const char *when = output->at == TIME_UNSAID
                           ? ""
                           : string_format(arena, " at %s", describe_duration(arena, output->at));
    passage->culprit = output;
    passage->subject = output->operation;
    passage->message = "an output is not allowed";
    VEC_PUSH(arena, &sweep->follower->differences,
             string_format(arena, "the output: expected %s, actual %s%s",
                           allowed.count > 0 ? string_join(arena, &allowed, " or ") : "none",
                           trace_line_words(arena, sweep->model, output), when));
}

static void blame_silence(Sweep *sweep)
{
    Passage *passage = sweep->passage;
    Arena *arena = sweep->arena;
    const Impasse *impasse = &sweep->overdue;
    const Model *model = sweep->model;
    const Operation *due = &model->operations.items[impasse->overdue];
    StringVec calls = {0};
    list_ways(sweep, impasse->node.at.state, impasse->overdue, &calls);
    const TraceLine *late = next_output(sweep, &impasse->node);
    passage->subject = impasse->overdue;
    passage->message = OUTPUT_IS_MISSING;
    VEC_PUSH(arena, &sweep->follower->differences,
             string_format(arena, "the output: expected %s by %s, actual none%s",
                           calls.count > 0 ? string_join(arena, &calls, " or ") : due->name,
                           describe_duration(arena, impasse->when),
                           late && late->at != TIME_UNSAID
                               ? string_format(arena, " until %s at %s",
                                               trace_line_words(arena, model, late),
                                               describe_duration(arena, late->at))
                               : ""));
}

static void blame(Sweep *sweep)
{
    Passage *passage = sweep->passage;
    const Impasse *impasse = &sweep->overdue;
    bool has_called = false, was_in_time = false;
    for (size_t i = 0; i < sweep->nodes.count; i++) {
        const Node *node = &sweep->nodes.items[i];
        has_called |= node->has_called;
        was_in_time |=
            node->heard == sweep->most_heard && next_output(sweep, node) &&
            (next_output(sweep, node)->at == TIME_UNSAID || node->time >= next_mark(sweep, node));
    }
    /* The call may also fit only before an output that then does not. */
    const bool is_of_call = sweep->call_differences.count > 0 &&
                            (!has_called || sweep->most_heard == sweep->line->output_count);
    sweep->follower->differences = (StringVec){0};
    if (is_of_call) {
        sweep->follower->differences = sweep->call_differences;
    } else if (!was_in_time && impasse->overdue != NO_INDEX) {
        blame_silence(sweep);
    } else if (sweep->most_heard < sweep->line->output_count) {
        blame_output(sweep);
    } else if (!sweep->follower->doubt) {
        sweep->follower->doubt = "the model lets no more time pass";
    }
    passage->culprit = passage->culprit ? passage->culprit : sweep->line;
}

void passage_follow(Passage *passage, const Hypotheses *before)
{
    Follower *follower = passage->follower;
    const TraceLine *line = passage->line;
    Sweep sweep = {passage,
                   follower,
                   follower->arena,
                   follower->model,
                   line,
                   arena_new(follower->arena),
                   .overdue.overdue = NO_INDEX};
    passage->subject = NO_INDEX;
    clock_set_slack(follower->interp, passage->slack);
    if (trace_line_is_reset(line)) {
        follow_reset(follower, &(TraceLine){.operation = NO_INDEX});
        add_successors(&sweep, (Node){0});
    }
    for (size_t i = 0; !trace_line_is_reset(line) && i < before->count; i++) {
        Hypothesis from = before->items[i];
        from.met = from.met ? from.met : bits_new(sweep.arena, passage->targets->list.count);
        add_node(&sweep, (Node){from, passage->start});
    }
    for (size_t i = 0; i < sweep.nodes.count && !passage->is_too_wide; i++) {
        if (!sweep.nodes.items[i].is_subsumed)
            expand(&sweep, sweep.nodes.items[i]);
        passage->is_too_wide |=
            sweep.nodes.count > PASSAGE_MAX_NODES || !budget_spend(follower->budget, WORK_PER_NODE);
    }
    gather(&sweep);
    passage->is_too_wide |= passage->after.count > TRACE_MAX_STATES;
    if (passage->after.count == 0 && !passage->is_too_wide)
        blame(&sweep);
    clock_set_slack(follower->interp, 0);
    arena_destroy(sweep.scratch);
}
