/* One stack of decisions runs through all levels. At a level, each goal gets a support (persistence
 * or an effect), then each open choice is made, and then the needed facts become the goals one
 * level down. A failure blames some goals, and jumps back to the last decision made for one of
 * them. If there is none at the level, the blamed goals alone are the nogood, and those that they
 * serve are blamed in turn (explanation-based learning, after Kambhampati, 2000). */
#include "search/graphplan/extract.h"

#include "base/sort.h"
#include "search/graphplan/needs.h"

#include <string.h>

enum { OPTION_WORK = 10 };

typedef enum { DECISION_SUPPORT, DECISION_CHOICE, DECISION_DESCEND } DecisionKind;
typedef enum { OPTION_TAKEN, OPTION_FAILED, OPTIONS_EXHAUSTED } Attempt;

/* Where the level at hand stands in the stacks of goals and of operators. */
typedef struct {
    size_t next_goal, first_taken;
} Cursor;

typedef struct {
    DecisionKind kind;
    Cause cause;
    Index next_option; /* NO_INDEX after one that makes the others pointless */
    NeedsMark needs;
    Cursor cursor;
    size_t goals, taken;
} Decision;

typedef struct {
    Index op, level;
    Cause cause;
} Taken;

struct Extractor {
    Arena *arena;
    const PlanningGraph *graph;
    const GroundTask *task;
    Nogoods *nogoods;
    Budget *budget;
    Needs *needs;
    size_t words; /* of a set of blamed goals */
    Cursor at;
    IndexVec goals;
    VEC(Taken) taken;
    VEC(Decision) decisions;
    VEC(BitWord) blames; /* for each decision, the goals blamed for its failed options */
    IndexVec nogood;
    uint64_t goal_sets;
};

Extractor *extractor_new(Arena *arena, const PlanningGraph *graph, Nogoods *nogoods, Budget *budget)
{
    const GroundTask *task = graph->actions->task;
    Extractor *extractor = ARENA_NEW(arena, Extractor);
    *extractor = (Extractor){arena,
                             graph,
                             task,
                             nogoods,
                             budget,
                             needs_new(arena, graph),
                             bits_word_count(task->fact_count + 1)};
    return extractor;
}

uint64_t extractor_goal_sets(const Extractor *extractor)
{
    return extractor->goal_sets;
}

static Attempt attempt_from(bool succeeded)
{
    return succeeded ? OPTION_TAKEN : OPTION_FAILED;
}

static bool take_operator(Extractor *extractor, Index index, Cause cause)
{
    Needs *needs = extractor->needs;
    Actions *actions = extractor->graph->actions;
    for (size_t i = extractor->at.first_taken; i < extractor->taken.count; i++) {
        const Taken *other = &extractor->taken.items[i];
        if (other->op == index)
            return true;
        if (actions_interfere(actions, other->op, index)) {
            needs_blame(needs, other->cause);
            return false;
        }
    }
    VEC_PUSH(extractor->arena, &extractor->taken, (Taken){index, needs->at.level + 1, cause});
    const Level *above = planning_graph_level(extractor->graph, needs->at.level + 1);
    for (Index e = actions->first_effect[index]; e < actions->first_effect[index + 1]; e++) {
        const GroundEffect *effect = actions_effect(actions, e);
        const Fact goal = needs_goal_beside(needs, effect->fact);
        if (goal != NO_INDEX && goal != effect->fact && bits_has(above->effects, e))
            VEC_PUSH(needs->arena, &needs->choices,
                     (OpenChoice){CHOICE_THREAT, e, false, {cause.goal, goal}});
    }
    needs->work += actions->first_effect[index + 1] - actions->first_effect[index];
    return needs_add(needs, extractor->task->operators[index].precondition, true, cause);
}

static bool is_given_already(const Extractor *extractor, Fact goal)
{
    for (size_t i = extractor->at.first_taken; i < extractor->taken.count; i++) {
        const Operator *op = &extractor->task->operators[extractor->taken.items[i].op];
        for (size_t e = 0; e < op->effect_count; e++)
            if (op->effects[e].fact == goal && op->effects[e].condition.count == 0)
                return true;
    }
    return false;
}

static Attempt settle(Decision *decision)
{
    decision->next_option = NO_INDEX;
    return OPTION_TAKEN;
}

/* Persistence comes first, so that a plan does no more than it must. */
static Attempt try_support(Extractor *extractor, Decision *decision, Index option)
{
    Needs *needs = extractor->needs;
    const Actions *actions = extractor->graph->actions;
    const Fact goal = extractor->goals.items[extractor->at.next_goal++];
    if (option == 0 && is_given_already(extractor, goal))
        return settle(decision);
    if (option == 0)
        return attempt_from(needs_add(needs, (Signals){&goal, 1}, true, decision->cause));
    const Level *above = planning_graph_level(extractor->graph, needs->at.level + 1);
    const Span setters = lists_at(&actions->setters, goal);
    const Index *effect = setters.begin + option - 1;
    while (effect < setters.end && !bits_has(above->effects, *effect))
        effect++;
    if (effect == setters.end)
        return OPTIONS_EXHAUSTED;
    decision->next_option = (Index)(effect - setters.begin) + 2;
    return attempt_from(
        take_operator(extractor, actions->operator_of[*effect], decision->cause) &&
        needs_add(needs, actions_effect(actions, *effect)->condition, true, decision->cause));
}

static Attempt try_value(Needs *needs, Decision *decision, Fact unwanted, Index option)
{
    const GroundVariable *variable = variable_of_fact(needs->task, unwanted);
    if (option == 0 && needs_imply(needs, unwanted, false))
        return settle(decision);
    const Fact value = variable->first_fact + option;
    if (option == variable->size)
        return OPTIONS_EXHAUSTED;
    return attempt_from(value != unwanted &&
                        needs_add(needs, (Signals){&value, 1}, true, decision->cause));
}

/* Signals from `unsure` on belong to a cycle, where being needed does not yet make them true. */
static Attempt try_one_of(Needs *needs, Decision *decision, Signals signals, bool truth,
                          Signal unsure, Index option)
{
    for (size_t i = 0; option == 0 && i < signals.count && signals.items[i] < unsure; i++)
        if (needs_imply(needs, signals.items[i], truth))
            return settle(decision);
    if (option >= signals.count)
        return OPTIONS_EXHAUSTED;
    return attempt_from(
        needs_add(needs, (Signals){&signals.items[option], 1}, truth, decision->cause));
}

/* Either the effect does not fire, or a later one of its operator puts the goal back. */
static Attempt try_defence(Extractor *extractor, Decision *decision, Index threat, Index option)
{
    const Actions *actions = extractor->graph->actions;
    const Signals condition = actions_effect(actions, threat)->condition;
    if (option < condition.count)
        return try_one_of(extractor->needs, decision, condition, false, NO_INDEX, option);
    const Index end = actions->first_effect[actions->operator_of[threat] + 1];
    Index later = threat + 1 + option - condition.count;
    while (later < end && actions_effect(actions, later)->fact != decision->cause.protected)
        later++;
    if (later == end)
        return OPTIONS_EXHAUSTED;
    decision->next_option = later - threat + condition.count;
    return attempt_from(needs_add(extractor->needs, actions_effect(actions, later)->condition, true,
                                  decision->cause));
}

static Attempt try_choice(Extractor *extractor, Decision *decision, Index option)
{
    Needs *needs = extractor->needs;
    const OpenChoice choice = needs->choices.items[needs->at.next_choice++];
    if (choice.kind == CHOICE_VALUE)
        return try_value(needs, decision, choice.subject, option);
    if (choice.kind == CHOICE_THREAT)
        return try_defence(extractor, decision, choice.subject, option);
    const Signal first_gate = (Signal)extractor->task->fact_count;
    const Gate *gate = &extractor->task->gates[choice.subject - first_gate];
    const bool must_be_founded = gate->cycle_end != 0 && choice.truth;
    return try_one_of(needs, decision, gate->inputs, choice.truth,
                      must_be_founded ? first_gate + gate->cycle_start : NO_INDEX, option);
}

static void blame_nogood(Extractor *extractor)
{
    Needs *needs = extractor->needs;
    for (size_t i = 0; i < extractor->nogood.count; i++)
        needs_blame(needs, needs_value(needs, extractor->nogood.items[i])->cause);
}

static int compare_latest_first(const void *a, const void *b, const void *first_level)
{
    const Index *levels = first_level;
    return COMPARE(levels[*(const Fact *)b], levels[*(const Fact *)a]);
}

static IndexVec needed_facts(const Needs *needs)
{
    const size_t count = needs->facts.count - needs->at.first_fact;
    return (IndexVec){count > 0 ? needs->facts.items + needs->at.first_fact : NULL, count};
}

/* The goals that appeared last in the graph have the fewest supports, and go first. */
static Attempt try_descent(Extractor *extractor, Decision *decision)
{
    Needs *needs = extractor->needs;
    const IndexVec facts = needed_facts(needs);
    decision->next_option = NO_INDEX;
    extractor->nogood.count = 0;
    if (!needs_are_founded(needs) ||
        nogoods_rule_out(extractor->nogoods, &facts, needs->at.level, &extractor->nogood)) {
        blame_nogood(extractor);
        return OPTION_FAILED;
    }
    extractor->at = (Cursor){extractor->goals.count, extractor->taken.count};
    VEC_APPEND(extractor->arena, &extractor->goals, &facts);
    if (facts.count > 1)
        sort_stable(extractor->arena, extractor->goals.items + extractor->at.next_goal, facts.count,
                    sizeof(Fact), compare_latest_first, extractor->graph->first_level);
    extractor->goal_sets++;
    needs_enter(needs, needs->at.level - 1); /* NO_INDEX below the initial state */
    return OPTION_TAKEN;
}

static void return_to(Extractor *extractor, const Decision *decision)
{
    needs_restore(extractor->needs, &decision->needs);
    extractor->at = decision->cursor;
    extractor->goals.count = decision->goals;
    extractor->taken.count = decision->taken;
}

static BitWord *last_blames(const Extractor *extractor)
{
    return extractor->blames.items + (extractor->decisions.count - 1) * extractor->words;
}

static void open_decision(Extractor *extractor)
{
    const Needs *needs = extractor->needs;
    Decision decision = {.kind = DECISION_DESCEND,
                         .needs = needs_mark(needs),
                         .cursor = extractor->at,
                         .goals = extractor->goals.count,
                         .taken = extractor->taken.count};
    if (extractor->at.next_goal < extractor->goals.count) {
        const Fact goal = extractor->goals.items[extractor->at.next_goal];
        decision.kind = DECISION_SUPPORT;
        decision.cause = (Cause){goal, goal};
    } else if (needs->at.next_choice < needs->choices.count) {
        decision.kind = DECISION_CHOICE;
        decision.cause = needs->choices.items[needs->at.next_choice].cause;
    }
    VEC_PUSH(extractor->arena, &extractor->decisions, decision);
    VEC_RESERVE(extractor->arena, &extractor->blames,
                extractor->decisions.count * extractor->words);
    memset(last_blames(extractor), 0, extractor->words * sizeof(BitWord));
}

/* Tries the last decision's further options. If none is left, pops it and leaves the blame. */
static bool decide(Extractor *extractor)
{
    Needs *needs = extractor->needs;
    Decision *decision = &VEC_LAST(&extractor->decisions);
    BitWord *blames = last_blames(extractor);
    Attempt attempt = OPTION_FAILED;
    while (attempt == OPTION_FAILED && decision->next_option != NO_INDEX) {
        return_to(extractor, decision);
        const Index option = decision->next_option++;
        attempt = decision->kind == DECISION_SUPPORT  ? try_support(extractor, decision, option)
                  : decision->kind == DECISION_CHOICE ? try_choice(extractor, decision, option)
                                                      : try_descent(extractor, decision);
        needs->work += OPTION_WORK;
    }
    needs->work += extractor->words;
    for (size_t w = 0; w < extractor->words; w++) {
        blames[w] |= needs->blamed[w];
        needs->blamed[w] = attempt == OPTION_TAKEN ? 0 : blames[w];
    }
    if (attempt == OPTION_TAKEN)
        return true;
    if (decision->kind != DECISION_DESCEND)
        needs_blame(needs, decision->cause);
    extractor->decisions.count--;
    return false;
}

/* All that lay below this descent has failed. */
static void learn(Extractor *extractor, const Decision *descent)
{
    Needs *needs = extractor->needs;
    return_to(extractor, descent);
    const IndexVec facts = needed_facts(needs);
    IndexVec *nogood = &extractor->nogood;
    nogood->count = 0;
    for (size_t i = 0; i < facts.count; i++)
        if (bits_has(needs->blamed, facts.items[i]))
            VEC_PUSH(extractor->arena, nogood, facts.items[i]);
    sort_unique_indices(nogood->items, nogood->count);
    nogoods_add(extractor->nogoods, nogood, needs->at.level);
    memset(needs->blamed, 0, extractor->words * sizeof(BitWord));
    blame_nogood(extractor);
}

/* False if no decision is left that could mend the failure. */
static bool jump_back(Extractor *extractor)
{
    for (; extractor->decisions.count > 0; extractor->decisions.count--) {
        const Decision *decision = &VEC_LAST(&extractor->decisions);
        if (decision->kind == DECISION_DESCEND)
            learn(extractor, decision);
        else if (decision->next_option != NO_INDEX &&
                 bits_has(extractor->needs->blamed, decision->cause.goal))
            return true;
    }
    return false;
}

static bool search(Extractor *extractor)
{
    Needs *needs = extractor->needs;
    while (needs->at.level != NO_INDEX) {
        open_decision(extractor);
        while (!decide(extractor))
            if (!jump_back(extractor))
                return false;
        const uint64_t work = needs->work;
        needs->work = 0;
        if (!budget_spend(extractor->budget, work))
            return false;
    }
    return true;
}

static void read_plan(Extractor *extractor, Index last, ParallelPlan *plan)
{
    Arena *arena = extractor->arena;
    *plan = (ParallelPlan){ARENA_ARRAY(arena, PlanLevel, last + 1U), last + 1U, last + 1U};
    for (size_t i = 0; i < extractor->taken.count; i++) {
        const Taken *taken = &extractor->taken.items[i];
        VEC_PUSH(arena, &plan->items[taken->level].operators, taken->op);
    }
    for (size_t d = 0; d < extractor->decisions.count; d++) {
        const Decision *decision = &extractor->decisions.items[d];
        const NeedsMark *mark = &decision->needs;
        for (size_t i = mark->cursor.first_fact;
             decision->kind == DECISION_DESCEND && i < mark->facts; i++)
            VEC_PUSH(arena, &plan->items[mark->cursor.level].facts,
                     extractor->needs->facts.items[i]);
    }
}

bool extractor_run(Extractor *extractor, Index level, ParallelPlan *plan)
{
    Needs *needs = extractor->needs;
    return_to(extractor, &(Decision){.needs.cursor.level = level});
    extractor->decisions.count = 0;
    memset(needs->blamed, 0, extractor->words * sizeof(BitWord));
    const Fact own_goal = (Fact)extractor->task->fact_count;
    const bool found =
        needs_add(needs, extractor->task->goals[0].condition, true, (Cause){own_goal, own_goal}) &&
        search(extractor);
    if (found)
        read_plan(extractor, level, plan);
    return found;
}
