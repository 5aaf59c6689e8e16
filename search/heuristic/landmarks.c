/* Only the facts on one relaxed plan can be landmarks. Each proposition is labelled with the set of
 * these that it cannot be reached without (Zhu and Givan), and the goal's label is the answer.
 * Then, for each landmark, the rules that can be the first to give it are compared: where all need
 * a fact of one predicate, and only a few such facts occur, one of those comes right before it. */
#include "search/heuristic/landmarks.h"

#include "base/intern.h"
#include "base/sort.h"

enum { MOST_CANDIDATES = 8192, MOST_LABEL_WORDS = 1 << 22, MOST_PASSES = 8, MOST_ALTERNATIVES = 4 };

struct Landmarks {
    size_t count, goal_count; /* the goals come first */
    Lists alternatives;       /* signals, of which one must hold */
    Lists followers;          /* the landmarks that it comes right before */
};

typedef struct {
    Arena *arena; /* scratch */
    const GroundTask *task;
    const Relaxation *relaxation;
    IndexVec rules;    /* those that can be reached, in such an order */
    Index *first_rule; /* that gives each proposition; NO_INDEX for what holds at the start */
    bool *is_reached;
    IndexVec candidates;
    Index *bit_plus_one; /* of each proposition that is a candidate */
    size_t width;
    BitWord *labels, *rule_label;
    Interner known;
    ListEntries alternatives, followers;
    uint64_t work;
} Finder;

static void reach_everything(Finder *f)
{
    const Relaxation *relaxation = f->relaxation;
    Index *met = ARENA_ARRAY(f->arena, Index, relaxation->rule_count);
    IndexVec reached = {0};
    VEC_PUSH(f->arena, &reached, relaxation->always);
    for (size_t v = 0; v < f->task->variable_count; v++)
        VEC_PUSH(f->arena, &reached, f->task->initial[v]);
    for (size_t i = 0; i < reached.count; i++) {
        f->is_reached[reached.items[i]] = true;
        f->first_rule[reached.items[i]] = NO_INDEX;
    }
    for (size_t i = 0; i < reached.count; i++)
        FOR_LIST (rule, &relaxation->needed_by, reached.items[i]) {
            if (++met[*rule] < lists_length(&relaxation->needs, *rule))
                continue;
            VEC_PUSH(f->arena, &f->rules, *rule);
            FOR_LIST (gift, &relaxation->gives, *rule)
                if (!f->is_reached[*gift]) {
                    f->is_reached[*gift] = true;
                    f->first_rule[*gift] = *rule;
                    VEC_PUSH(f->arena, &reached, *gift);
                }
        }
}

static void choose_candidates(Finder *f)
{
    const Relaxation *relaxation = f->relaxation;
    const size_t affordable = (MOST_LABEL_WORDS / relaxation->proposition_count + 1) * WORD_BITS;
    bool *is_wanted = ARENA_ARRAY(f->arena, bool, relaxation->proposition_count);
    IndexVec wanted = {0};
    VEC_PUSH(f->arena, &wanted, relaxation->goal);
    for (size_t i = 0; i < wanted.count; i++) {
        const Proposition next = wanted.items[i];
        if (f->first_rule[next] == NO_INDEX)
            continue;
        if (next < f->task->fact_count && f->candidates.count < MOST_CANDIDATES &&
            f->candidates.count < affordable) {
            VEC_PUSH(f->arena, &f->candidates, next);
            f->bit_plus_one[next] = (Index)f->candidates.count;
        }
        FOR_LIST (need, &relaxation->needs, f->first_rule[next])
            if (!is_wanted[*need]) {
                is_wanted[*need] = true;
                VEC_PUSH(f->arena, &wanted, *need);
            }
    }
}

static BitWord *label_of(const Finder *f, Proposition proposition)
{
    return f->labels + proposition * f->width;
}

static void label_rule(Finder *f, Index rule)
{
    for (size_t w = 0; w < f->width; w++)
        f->rule_label[w] = 0;
    FOR_LIST (need, &f->relaxation->needs, rule)
        for (size_t w = 0; w < f->width; w++)
            f->rule_label[w] |= label_of(f, *need)[w];
    f->work += 2 + lists_length(&f->relaxation->needs, rule) * f->width / 8;
}

/* True if the label has changed. */
static bool narrow_label(Finder *f, Proposition gift, bool is_first)
{
    BitWord *label = label_of(f, gift), lost = 0;
    if (f->bit_plus_one[gift] > 0)
        bits_remove(label, f->bit_plus_one[gift] - 1);
    for (size_t w = 0; w < f->width; w++) {
        lost |= label[w] & ~f->rule_label[w];
        label[w] = is_first ? f->rule_label[w] : label[w] & f->rule_label[w];
    }
    if (f->bit_plus_one[gift] > 0)
        bits_add(label, f->bit_plus_one[gift] - 1);
    return lost != 0;
}

/* A label that has not quite settled only makes a worse guide. */
static void spread_labels(Finder *f)
{
    f->width = bits_word_count(f->candidates.count);
    f->labels = ARENA_ARRAY(f->arena, BitWord, f->relaxation->proposition_count * f->width);
    f->rule_label = ARENA_ARRAY(f->arena, BitWord, f->width);
    bool has_changed = true;
    for (size_t pass = 0; has_changed && pass < MOST_PASSES; pass++) {
        has_changed = false;
        for (size_t i = 0; i < f->rules.count; i++) {
            const Index rule = f->rules.items[i];
            label_rule(f, rule);
            FOR_LIST (gift, &f->relaxation->gives, rule)
                has_changed |= narrow_label(f, *gift, pass == 0 && f->first_rule[*gift] == rule);
        }
    }
}

static Index add_landmark(Finder *f, const Signal *alternatives, size_t count)
{
    const Interned landmark =
        intern_bytes(f->arena, &f->known, alternatives, count * sizeof *alternatives);
    for (size_t i = 0; landmark.is_new && i < count; i++)
        VEC_PUSH(f->arena, &f->alternatives, (ListEntry){landmark.index, alternatives[i]});
    return landmark.index;
}

static IndexVec first_achievers(Finder *f, Fact fact)
{
    IndexVec rules = {0};
    FOR_LIST (rule, &f->relaxation->given_by, fact) {
        bool can_be_first = true;
        FOR_LIST (need, &f->relaxation->needs, *rule)
            can_be_first &=
                f->is_reached[*need] && !bits_has(label_of(f, *need), f->bit_plus_one[fact] - 1);
        if (can_be_first)
            VEC_PUSH(f->arena, &rules, *rule);
    }
    return rules;
}

/* The rule's need that is `like` itself, or else one of the same predicate; NO_INDEX if none is. */
static Fact similar_need(const Finder *f, Index rule, Fact like)
{
    const GroundTask *task = f->task;
    Fact similar = NO_INDEX;
    FOR_LIST (need, &f->relaxation->needs, rule)
        if (similar != like && *need < task->fact_count &&
            task->facts[*need].atom.symbol == task->facts[like].atom.symbol)
            similar = *need;
    return similar;
}

static void add_forerunner(Finder *f, Index landmark, const IndexVec *rules, Fact like)
{
    Fact facts[MOST_ALTERNATIVES + 1];
    size_t count = 0;
    bool holds_initially = false;
    for (size_t i = 0; i < rules->count; i++) {
        const Fact need = similar_need(f, rules->items[i], like);
        if (need == NO_INDEX)
            return;
        facts[count] = need;
        count = sort_unique_indices(facts, count + 1);
        if (count > MOST_ALTERNATIVES)
            return;
        holds_initially |= f->first_rule[need] == NO_INDEX;
    }
    if (count == 1 || !holds_initially)
        VEC_PUSH(f->arena, &f->followers, (ListEntry){add_landmark(f, facts, count), landmark});
}

static void add_fact_landmarks(Finder *f)
{
    for (size_t bit = 0; bit < f->candidates.count; bit++) {
        if (!bits_has(label_of(f, f->relaxation->goal), bit))
            continue;
        const Fact fact = f->candidates.items[bit];
        const Index landmark = add_landmark(f, &fact, 1);
        const IndexVec rules = first_achievers(f, fact);
        FOR_LIST (need, &f->relaxation->needs, f->first_rule[fact])
            if (*need < f->task->fact_count)
                add_forerunner(f, landmark, &rules, *need);
    }
}

const Landmarks *landmarks_new(Arena *arena, const GroundTask *task, const Relaxation *relaxation,
                               Budget *budget)
{
    Arena *scratch = arena_new(arena);
    const size_t count = relaxation->proposition_count;
    Finder f = {.arena = scratch,
                .task = task,
                .relaxation = relaxation,
                .first_rule = ARENA_ARRAY(scratch, Index, count),
                .is_reached = ARENA_ARRAY(scratch, bool, count),
                .bit_plus_one = ARENA_ARRAY(scratch, Index, count)};
    const Signals goal = task->goals[0].condition;
    for (uint32_t i = 0; i < goal.count; i++)
        add_landmark(&f, &goal.items[i], 1);
    reach_everything(&f);
    if (f.is_reached[relaxation->goal]) {
        choose_candidates(&f);
        spread_labels(&f);
        add_fact_landmarks(&f);
    }
    Landmarks *landmarks = ARENA_NEW(arena, Landmarks);
    *landmarks = (Landmarks){f.known.keys.count, goal.count,
                             lists_group(arena, &f.alternatives, f.known.keys.count),
                             lists_group(arena, &f.followers, f.known.keys.count)};
    budget_spend(budget, f.work);
    arena_destroy(scratch);
    return landmarks;
}

size_t landmarks_word_count(const Landmarks *landmarks)
{
    return bits_word_count(landmarks->count);
}

static bool holds(const Landmarks *landmarks, Index landmark, StateView *state)
{
    FOR_LIST (signal, &landmarks->alternatives, landmark)
        if (state_holds(state, *signal))
            return true;
    return false;
}

static bool is_needed_again(const Landmarks *landmarks, Index landmark, const BitWord *passed)
{
    FOR_LIST (follower, &landmarks->followers, landmark)
        if (!bits_has(passed, *follower))
            return true;
    return landmark < landmarks->goal_count;
}

Cost landmarks_advance(const Landmarks *landmarks, StateView *state, BitWord *passed)
{
    for (Index landmark = 0; landmark < landmarks->count; landmark++)
        if (!bits_has(passed, landmark) && holds(landmarks, landmark, state))
            bits_add(passed, landmark);
    Cost to_come = 0;
    for (Index landmark = 0; landmark < landmarks->count; landmark++)
        to_come += !bits_has(passed, landmark) || (!holds(landmarks, landmark, state) &&
                                                   is_needed_again(landmarks, landmark, passed));
    state->work += landmarks->count;
    return to_come;
}
