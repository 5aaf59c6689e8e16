/* A trie of the conjunctions, read as sorted strings of signals. What all conjunctions below a node
 * have in common is its guard. From there a test leads on if one signal holds, and a switch picks
 * among several values of one variable at once. Gates sort last, so they are only evaluated where
 * the facts allow. */
#include "search/state/matcher.h"

#include "base/lists.h"
#include "base/sort.h"

enum { SWITCH_FEWEST_CASES = 3, SWITCH_MOST_ENTRIES_PER_CASE = 32 };

typedef struct {
    Signal signal;
    Index node;
} Test;

/* Its table in `cases` has a node for each value of the variable, unless few of them are asked for:
 * then it has those facts, to be searched, and after them their nodes. */
typedef struct {
    Index variable;
    Index offset; /* of a sparse table; of a full one less the first fact, modulo 2^32 */
    Index sparse_count;
} Switch;

typedef struct {
    Signals guard;
    Index first_match, match_end; /* in `sorted`: the conjunctions that end here */
    Index first_test, test_end;
    Index first_switch, switch_end;
} Node;

struct Matcher {
    Index *sorted;
    VEC(Node) nodes;
    VEC(Test) tests;
    VEC(Switch) switches;
    IndexVec cases; /* nodes; 0, the root, stands for none */
    Index *queue;
    IndexVec found;
};

/* The conjunctions [begin, end) of the sorted order, which agree in their first `depth` signals. */
typedef struct {
    Index begin, end, depth;
} Range;

typedef struct {
    Arena *arena, *scratch;
    const GroundTask *task;
    const Signals *conditions;
    Matcher *matcher;
    VEC(Range) ranges; /* for each node */
    VEC(Test) children;
} Builder;

static uint32_t common_prefix(Signals a, Signals b, uint32_t known)
{
    while (known < a.count && known < b.count && a.items[known] == b.items[known])
        known++;
    return known;
}

static int compare_conditions(const void *left, const void *right, const void *context)
{
    const Signals *conditions = context;
    const Signals a = conditions[*(const Index *)left], b = conditions[*(const Index *)right];
    const uint32_t at = common_prefix(a, b, 0);
    return at < a.count && at < b.count ? COMPARE(a.items[at], b.items[at])
                                        : COMPARE(a.count, b.count);
}

static Signals condition_at(const Builder *builder, Index place)
{
    return builder->conditions[builder->matcher->sorted[place]];
}

static Index variable_of(const GroundTask *task, Signal signal)
{
    return signal < task->fact_count ? task->facts[signal].variable : NO_INDEX;
}

static void add_switch(Builder *builder, Index variable, const Test *children, size_t count)
{
    IndexVec *cases = &builder->matcher->cases;
    const GroundVariable *values = &builder->task->variables[variable];
    Switch choice = {variable, (Index)cases->count};
    if (values->size > count * SWITCH_MOST_ENTRIES_PER_CASE) {
        choice.sparse_count = (Index)count;
        for (size_t i = 0; i < 2 * count; i++)
            VEC_PUSH(builder->arena, cases,
                     i < count ? children[i].signal : children[i - count].node);
    } else {
        choice.offset -= values->first_fact;
        for (uint32_t i = 0; i < values->size; i++)
            VEC_PUSH(builder->arena, cases, 0);
        for (size_t i = 0; i < count; i++)
            cases->items[choice.offset + children[i].signal] = children[i].node;
    }
    VEC_PUSH(builder->arena, &builder->matcher->switches, choice);
}

/* Links the children that ask for values of one variable, or for gates (NO_INDEX). */
static void link_children(Builder *builder, Index variable, const Test *children, size_t count)
{
    if (variable != NO_INDEX && count >= SWITCH_FEWEST_CASES)
        add_switch(builder, variable, children, count);
    else
        for (size_t i = 0; i < count; i++)
            VEC_PUSH(builder->arena, &builder->matcher->tests, children[i]);
}

/* Splits a range by the signal at its depth, and queues a node for each part. */
static void add_children(Builder *builder, Range range)
{
    builder->children.count = 0;
    for (Index begin = range.begin, end = begin; begin < range.end; begin = end) {
        const Signal signal = condition_at(builder, begin).items[range.depth];
        while (end < range.end && condition_at(builder, end).items[range.depth] == signal)
            end++;
        VEC_PUSH(builder->scratch, &builder->children,
                 (Test){signal, (Index)builder->ranges.count});
        VEC_PUSH(builder->scratch, &builder->ranges, (Range){begin, end, range.depth + 1});
    }
    const Test *children = builder->children.items;
    for (size_t begin = 0, end = 0; begin < builder->children.count; begin = end) {
        const Index variable = variable_of(builder->task, children[begin].signal);
        while (end < builder->children.count &&
               variable_of(builder->task, children[end].signal) == variable)
            end++;
        link_children(builder, variable, children + begin, end - begin);
    }
}

static Node build_node(Builder *builder, Range range)
{
    const Matcher *matcher = builder->matcher;
    const Signals first = condition_at(builder, range.begin);
    const uint32_t depth = common_prefix(first, condition_at(builder, range.end - 1), range.depth);
    Node node = {.first_match = range.begin,
                 .match_end = range.begin,
                 .first_test = (Index)matcher->tests.count,
                 .first_switch = (Index)matcher->switches.count};
    if (depth > range.depth)
        node.guard = (Signals){first.items + range.depth, depth - range.depth};
    while (node.match_end < range.end && condition_at(builder, node.match_end).count == depth)
        node.match_end++;
    add_children(builder, (Range){node.match_end, range.end, depth});
    node.test_end = (Index)matcher->tests.count;
    node.switch_end = (Index)matcher->switches.count;
    return node;
}

Matcher *matcher_new(Arena *arena, const GroundTask *task, const Signals *conditions, size_t count)
{
    Matcher *matcher = ARENA_NEW(arena, Matcher);
    matcher->sorted = ARENA_ARRAY(arena, Index, count);
    for (Index i = 0; i < count; i++)
        matcher->sorted[i] = i;
    Builder builder = {arena, arena_new(arena), task, conditions, matcher};
    sort_stable(builder.scratch, matcher->sorted, count, sizeof(Index), compare_conditions,
                conditions);
    if (count > 0)
        VEC_PUSH(builder.scratch, &builder.ranges, (Range){0, (Index)count, 0});
    for (size_t i = 0; i < builder.ranges.count; i++)
        VEC_PUSH(arena, &matcher->nodes, build_node(&builder, builder.ranges.items[i]));
    arena_destroy(builder.scratch);
    matcher->queue = ARENA_ARRAY(arena, Index, matcher->nodes.count + 1);
    VEC_RESERVE(arena, &matcher->found, count);
    return matcher;
}

static Index choose(const Matcher *matcher, const Switch *choice, const StateView *state)
{
    const Fact fact = state->facts[choice->variable];
    if (choice->sparse_count == 0)
        return matcher->cases.items[choice->offset + fact];
    const Fact *facts = matcher->cases.items + choice->offset, *end = facts + choice->sparse_count;
    const Fact *found = first_at_least(facts, end, fact);
    return found != end && *found == fact ? found[choice->sparse_count] : 0;
}

IndexVec *matcher_find(Matcher *matcher, StateView *state)
{
    Index *queue = matcher->queue, *found = matcher->found.items;
    size_t found_count = 0, queued = matcher->nodes.count > 0, steps = 0;
    for (size_t visited = 0; visited < queued; visited++) {
        const Node node = matcher->nodes.items[queue[visited]];
        if (!state_satisfies(state, node.guard))
            continue;
        for (Index i = node.first_match; i < node.match_end; i++)
            found[found_count++] = matcher->sorted[i];
        /* Each child is written down at once and kept only if it applies: no
         * branch to mispredict. */
        for (Index i = node.first_switch; i < node.switch_end; i++) {
            queue[queued] = choose(matcher, &matcher->switches.items[i], state);
            queued += queue[queued] != 0;
        }
        for (Index i = node.first_test; i < node.test_end; i++) {
            queue[queued] = matcher->tests.items[i].node;
            queued += state_holds(state, matcher->tests.items[i].signal);
        }
        steps += node.switch_end - node.first_switch + node.test_end - node.first_test;
    }
    state->work += queued + steps / 4;
    matcher->found.count = found_count;
    return &matcher->found;
}
