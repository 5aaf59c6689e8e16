#include "testgen/conform/trace/passage.h"

#include "frontend/semantics/describe.h"
#include "frontend/semantics/sweep.h"

#include <string.h>

enum { WORK_PER_NODE = 300, ALTERNATIVES_SHOWN = 6 };

/* Why a node came to nothing. The one that got furthest is told. */
typedef struct {
    SweepNode node;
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
    Sweep sweep; /* its trails are hypotheses */

    size_t most_heard;
    StringVec call_differences; /* of the call, from nodes that had heard the most */
    size_t heard_at_call;
    Impasse overdue;
} Crossing;

/* Nodes. */

static Hypothesis hypothesis_at(const SweepNode *node)
{
    return *(const Hypothesis *)node->trail;
}

static size_t met_size(const Crossing *crossing)
{
    return bits_word_count(crossing->passage->targets->list.count) * sizeof(BitWord);
}

static void add_node(Crossing *crossing, SweepNode node, Hypothesis at)
{
    node.state = at.state;
    node.trail = ARENA_COPY(crossing->arena, Hypothesis, &at, 1);
    arena_clear(crossing->scratch);
    at.state = clock_without_times(crossing->scratch, crossing->model, at.state);
    const InternKey state = hypothesis_key(crossing->scratch, crossing->model, at);
    Text key = text_new(crossing->scratch);
    text_add_bytes(&key, (const char *)at.met, met_size(crossing));
    text_add_bytes(&key, state.bytes, state.size);
    budget_spend(crossing->follower->budget, sweep_add(&crossing->sweep, node, &key));
    crossing->most_heard = MAX(node.outputs, crossing->most_heard);
}

static const BitWord *met_after(const Crossing *crossing, const BitWord *met,
                                const Successor *successor)
{
    const Targets *targets = crossing->passage->targets;
    Interpreter *interp = crossing->follower->interp;
    BitWord *more = bits_new(crossing->arena, targets->list.count);
    if (met && targets->list.count > 0)
        memcpy(more, met, met_size(crossing));
    clock_set_slack(interp, 0);
    for (size_t i = 0; i < targets->list.count; i++)
        if (!bits_has(more, i) &&
            successor_covers(interp, successor, &targets->list.items[i], true))
            bits_add(more, i);
    clock_set_slack(interp, crossing->passage->slack);
    return more;
}

/* Takes what the follower has found. `next` is as they will be, but for the hypothesis. */
static void add_successors(Crossing *crossing, SweepNode next)
{
    Follower *follower = crossing->follower;
    const BitWord *met = next.trail ? hypothesis_at(&next).met : NULL;
    for (size_t i = 0; i < follower->successors.count; i++) {
        const Successor *successor = &follower->successors.items[i];
        add_node(crossing, next,
                 (Hypothesis){sweep_state_after(&crossing->sweep, &next, &successor->step),
                              successor->after.names, met_after(crossing, met, successor)});
    }
    crossing->passage->is_too_wide |= follower->ways > TRACE_MAX_STATES;
    follower->successors.count = 0;
    follower->ways = 0;
}

/* Moves. */

static const TraceLine *next_output(const Crossing *crossing, const SweepNode *node)
{
    return node->outputs < crossing->line->output_count ? &crossing->line->outputs[node->outputs]
                                                        : NULL;
}

/* The instant that the node may not pass before it has heard more. */
static int64_t next_mark(const Crossing *crossing, const SweepNode *node)
{
    for (size_t i = node->outputs; i < crossing->line->output_count; i++)
        if (crossing->line->outputs[i].at != TIME_UNSAID)
            return time_later(crossing->passage->start,
                              time_sooner(crossing->line->outputs[i].at, crossing->passage->end));
    return crossing->passage->end;
}

static bool is_wait(const Crossing *crossing)
{
    const Index operation = crossing->line->operation;
    return operation != NO_INDEX && operation == crossing->model->wait;
}

static void take_own_steps(Crossing *crossing, const SweepNode *node)
{
    Follower *follower = crossing->follower;
    SweepNode next = *node;
    for (size_t i = 0; i < crossing->model->own_steps.count; i++) {
        const Index operation = crossing->model->own_steps.items[i];
        if (crossing->model->operations.items[operation].by != BY_SYSTEM)
            follow_unseen(follower, hypothesis_at(node), operation);
    }
    add_successors(crossing, next);
    const TraceLine *output = next_output(crossing, node);
    if (!output || (output->at != TIME_UNSAID && next_mark(crossing, node) > node->time))
        return;
    follow_call(follower, hypothesis_at(node), output);
    next.outputs++;
    next.grace = output->at == TIME_UNSAID ? next.grace : node->time;
    add_successors(crossing, next);
}

static void note_overdue(Crossing *crossing, const SweepNode *node, Due due)
{
    const Impasse *best = &crossing->overdue;
    if (crossing->model->operations.items[due.operation].by != BY_SYSTEM)
        return;
    if (best->overdue == NO_INDEX || node->outputs > best->node.outputs ||
        (node->outputs == best->node.outputs && node->time + due.in > best->when))
        crossing->overdue = (Impasse){*node, due.operation, node->time + due.in};
}

static void make_call(Crossing *crossing, const SweepNode *node, Due due)
{
    Follower *follower = crossing->follower;
    SweepNode next = *node;
    next.has_called = true;
    if (is_wait(crossing) && (next_output(crossing, node) || !crossing->line->state)) {
        if (!next_output(crossing, node))
            add_node(crossing, next, hypothesis_at(node));
        return;
    }
    if (due.in <= 0) {
        note_overdue(crossing, node, due);
        return;
    }
    follower->differences =
        node->outputs == crossing->heard_at_call ? crossing->call_differences : (StringVec){0};
    const TraceLine look = {.operation = NO_INDEX, .state = crossing->line->state};
    follow_call(follower, hypothesis_at(node), is_wait(crossing) ? &look : crossing->line);
    if (node->outputs >= crossing->heard_at_call) {
        crossing->call_differences = follower->differences;
        crossing->heard_at_call = node->outputs;
    }
    follower->differences = (StringVec){0};
    add_successors(crossing, next);
}

static void expand(Crossing *crossing, SweepNode node)
{
    const Passage *passage = crossing->passage;
    const Due due = clock_due(crossing->follower->interp, node.state);
    if (node.time == passage->end) {
        take_own_steps(crossing, &node);
        if (!node.has_called)
            make_call(crossing, &node, due);
        return;
    }
    /* On a real clock a call takes a while, and what came after its effect is heard at the end. */
    const int64_t mark = next_mark(crossing, &node);
    const bool may_pass_mark =
        mark <= node.time && !is_wait(crossing) && crossing->line->now != TIME_UNSAID;
    SweepNode late = node;
    const int64_t stride =
        sweep_stride(&crossing->sweep, &late, may_pass_mark ? passage->end : mark);
    take_own_steps(crossing, &late);
    if (due.in < stride) {
        note_overdue(crossing, &node, due);
    } else if (stride > 0) {
        const Step wait = sweep_wait(&crossing->sweep, &node, stride);
        follow_step(crossing->follower, hypothesis_at(&node), &wait);
        add_successors(crossing, node);
    }
}

/* The end. */

static void merge_met(const Crossing *crossing, Hypothesis *into, const BitWord *other)
{
    const size_t count = met_size(crossing) / sizeof(BitWord);
    BitWord *both = ARENA_COPY(crossing->arena, BitWord, into->met, count);
    for (size_t i = 0; i < count; i++)
        both[i] &= other[i];
    into->met = both;
}

static void gather(Crossing *crossing)
{
    Hypotheses *after = &crossing->passage->after;
    Interner keys = {0};
    for (size_t i = 0; i < crossing->sweep.nodes.count; i++) {
        const SweepNode *node = &crossing->sweep.nodes.items[i];
        if (!node->has_called || next_output(crossing, node) || node->is_subsumed)
            continue;
        const InternKey key = hypothesis_key(crossing->arena, crossing->model, hypothesis_at(node));
        const Interned known = intern_bytes(crossing->arena, &keys, key.bytes, key.size);
        if (known.is_new)
            VEC_PUSH(crossing->arena, after, hypothesis_at(node));
        else
            merge_met(crossing, &after->items[known.index], hypothesis_at(node).met);
    }
}

/* Adds in words the ways to take the operation there that are not listed yet. */
static void list_ways(Crossing *crossing, State state, Index operation, StringVec *ways)
{
    const Steps steps =
        interp_try_all(crossing->follower->interp, crossing->arena, state, operation);
    for (size_t i = 0; i < steps.count && ways->count < ALTERNATIVES_SHOWN; i++) {
        const char *words = describe_call(crossing->arena, crossing->model, &steps.items[i].call);
        if (steps.items[i].outcome.kind == OUTCOME_TAKEN &&
            string_vec_find(ways, words) == NO_INDEX)
            VEC_PUSH(crossing->arena, ways, words);
    }
}

/* The outputs that could have come in the place of the first that no node has heard. */
static StringVec outputs_instead(Crossing *crossing, const TraceLine *output)
{
    const Model *model = crossing->model;
    StringVec allowed = {0};
    for (size_t n = 0; n < crossing->sweep.nodes.count && allowed.count < ALTERNATIVES_SHOWN; n++) {
        const SweepNode *node = &crossing->sweep.nodes.items[n];
        if (node->outputs != crossing->most_heard ||
            (output->at != TIME_UNSAID && node->time < next_mark(crossing, node)))
            continue;
        for (size_t i = 0; i < model->own_steps.count; i++) {
            const Index operation = model->own_steps.items[i];
            if (model->operations.items[operation].by == BY_SYSTEM)
                list_ways(crossing, node->state, operation, &allowed);
        }
    }
    return allowed;
}

static void blame_output(Crossing *crossing)
{
    Passage *passage = crossing->passage;
    Arena *arena = crossing->arena;
    const TraceLine *output = &crossing->line->outputs[crossing->most_heard];
    const StringVec allowed = outputs_instead(crossing, output);
    const char *when = output->at == TIME_UNSAID
                           ? ""
                           : string_format(arena, " at %s", describe_duration(arena, output->at));
    passage->culprit = output;
    passage->subject = output->operation;
    passage->message = "an output is not allowed";
    VEC_PUSH(arena, &crossing->follower->differences,
             string_format(arena, "the output: expected %s, actual %s%s",
                           allowed.count > 0 ? string_join(arena, &allowed, " or ") : "none",
                           trace_line_words(arena, crossing->model, output), when));
}

static void blame_silence(Crossing *crossing)
{
    Passage *passage = crossing->passage;
    Arena *arena = crossing->arena;
    const Impasse *impasse = &crossing->overdue;
    const Model *model = crossing->model;
    const Operation *due = &model->operations.items[impasse->overdue];
    StringVec calls = {0};
    list_ways(crossing, impasse->node.state, impasse->overdue, &calls);
    const TraceLine *late = next_output(crossing, &impasse->node);
    passage->subject = impasse->overdue;
    passage->message = OUTPUT_IS_MISSING;
    VEC_PUSH(arena, &crossing->follower->differences,
             string_format(arena, "the output: expected %s by %s, actual none%s",
                           calls.count > 0 ? string_join(arena, &calls, " or ") : due->name,
                           describe_duration(arena, impasse->when),
                           late && late->at != TIME_UNSAID
                               ? string_format(arena, " until %s at %s",
                                               trace_line_words(arena, model, late),
                                               describe_duration(arena, late->at))
                               : ""));
}

static void blame(Crossing *crossing)
{
    Passage *passage = crossing->passage;
    const Impasse *impasse = &crossing->overdue;
    bool has_called = false, was_in_time = false;
    for (size_t i = 0; i < crossing->sweep.nodes.count; i++) {
        const SweepNode *node = &crossing->sweep.nodes.items[i];
        has_called |= node->has_called;
        was_in_time |= node->outputs == crossing->most_heard && next_output(crossing, node) &&
                       (next_output(crossing, node)->at == TIME_UNSAID ||
                        node->time >= next_mark(crossing, node));
    }
    /* The call may also fit only before an output that then does not. */
    const bool is_of_call = crossing->call_differences.count > 0 &&
                            (!has_called || crossing->most_heard == crossing->line->output_count);
    crossing->follower->differences = (StringVec){0};
    if (is_of_call) {
        crossing->follower->differences = crossing->call_differences;
    } else if (!was_in_time && impasse->overdue != NO_INDEX) {
        blame_silence(crossing);
    } else if (crossing->most_heard < crossing->line->output_count) {
        blame_output(crossing);
    } else if (!crossing->follower->doubt) {
        crossing->follower->doubt = "the model lets no more time pass";
    }
    passage->culprit = passage->culprit ? passage->culprit : crossing->line;
}

void passage_follow(Passage *passage, const Hypotheses *before)
{
    Follower *follower = passage->follower;
    const TraceLine *line = passage->line;
    Crossing crossing = {passage,
                         follower,
                         follower->arena,
                         follower->model,
                         line,
                         arena_new(follower->arena),
                         {follower->arena, follower->model, follower->interp},
                         .overdue.overdue = NO_INDEX};
    passage->subject = NO_INDEX;
    clock_set_slack(follower->interp, passage->slack);
    if (trace_line_is_reset(line)) {
        follow_reset(follower, &(TraceLine){.operation = NO_INDEX});
        add_successors(&crossing, (SweepNode){0});
    }
    for (size_t i = 0; !trace_line_is_reset(line) && i < before->count; i++) {
        Hypothesis from = before->items[i];
        from.met = from.met ? from.met : bits_new(crossing.arena, passage->targets->list.count);
        add_node(&crossing, (SweepNode){.time = passage->start}, from);
    }
    for (size_t i = 0; i < crossing.sweep.nodes.count && !passage->is_too_wide; i++) {
        if (!crossing.sweep.nodes.items[i].is_subsumed)
            expand(&crossing, crossing.sweep.nodes.items[i]);
        passage->is_too_wide |= crossing.sweep.nodes.count > PASSAGE_MAX_NODES ||
                                !budget_spend(follower->budget, WORK_PER_NODE);
    }
    gather(&crossing);
    passage->is_too_wide |= passage->after.count > TRACE_MAX_STATES;
    if (passage->after.count == 0 && !passage->is_too_wide)
        blame(&crossing);
    clock_set_slack(follower->interp, 0);
    arena_destroy(crossing.scratch);
}
