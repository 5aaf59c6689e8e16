/* Objectives that take more than one call: pairs, and mutants that need a postamble. The planner
 * leads to where each begins, which mostly suffices. For the rest, the states of the model are gone
 * through cheapest first, so that a search that ends without a find is a proof. */
#include "base/sort.h"
#include "frontend/semantics/explore.h"
#include "testgen/suite/exposure.h"
#include "testgen/suite/phases.h"

#define WORK_PER_OBJECTIVE (WORK_PER_SECOND / 4)
#define WORK_FOR_EXPLORING WORK_PER_SECOND

#define WORK_PER_OPPORTUNITY (WORK_PER_SECOND / 100)
#define WORK_FOR_OPPORTUNITIES (WORK_PER_SECOND / 2)

typedef struct {
    Index number;
    Objective *objective;
    Exposure *exposure; /* of a mutant */
    Budget budget;
    bool has_doubts; /* something was found, but came to nothing when played from the reset */
} Quest;

typedef VEC(Quest) Quests;

/* A state to search from, and how to get there. */
typedef struct {
    Drafts *drafts;
    Arena *scratch;
    State state;
    Index node; /* NO_INDEX until it is needed, if the explorer knows the way */
    Explorer *explorer;
    Index id;
    bool shortest;
    Steps *steps; /* by operation, once they are known */
    bool *is_known;
} Spot;

static Spot spot_new(Drafts *drafts, Arena *scratch, State state, Index node, bool shortest)
{
    const size_t operations = drafts->model->operations.count;
    return (Spot){drafts,
                  scratch,
                  state,
                  node,
                  .shortest = shortest,
                  .steps = ARENA_ARRAY(scratch, Steps, operations),
                  .is_known = ARENA_ARRAY(scratch, bool, operations)};
}

static const Steps *steps_at(Spot *spot, Index operation, Budget *budget)
{
    if (!spot->is_known[operation]) {
        spot->is_known[operation] = true;
        spot->steps[operation] =
            interp_try_all(spot->drafts->interp, spot->scratch, spot->state, operation);
        budget_spend(budget, work_of_call(spot->drafts->model) * spot->steps[operation].count);
    }
    return &spot->steps[operation];
}

static bool finish(Spot *spot, Quest *quest, const Calls *calls)
{
    Drafts *drafts = spot->drafts;
    if (spot->node == NO_INDEX) {
        const Calls path = explorer_path(spot->explorer, spot->scratch, spot->id);
        spot->node = drafts_play(drafts, 0, &path);
    }
    const Index end = drafts_shorten(drafts, drafts_play(drafts, spot->node, calls), calls->count);
    if (quest->exposure && !exposure_is_shown(quest->exposure, end)) {
        quest->has_doubts = true;
        return false;
    }
    drafts_add(drafts, (Draft){end, quest->number, spot->shortest});
    quest->objective->target.status = TARGET_COVERED;
    return true;
}

static bool go_on_from(Spot *spot, Quest *quest, const Step *step, Calls *calls)
{
    Interpreter *interp = spot->drafts->interp;
    const Objective *objective = quest->objective;
    if (objective->mutant)
        return mutant_may_part_in(objective->mutant, step) &&
               exposure_find(quest->exposure, spot->state, step, &quest->budget, calls);
    Step next;
    if (!interp_step_meets(interp, spot->state, step, &objective->aims.items[0]) ||
        !budget_spend(&quest->budget, work_of_call(spot->drafts->model)) ||
        !interp_meets(interp, spot->scratch, step->outcome.state, objective->then, &next))
        return false;
    *calls = (Calls){ARENA_COPY(spot->scratch, Call, ((Call[]){step->call, next.call}), 2), 2, 2};
    return true;
}

/* True when the quest is over, for better or worse. */
static bool search_at(Spot *spot, Quest *quest, Budget *shared)
{
    const Model *model = spot->drafts->model;
    const Objective *objective = quest->objective;
    const Index only =
        objective->mutant ? objective->mutant->operation : objective->aims.items[0].operation;
    const size_t end = only == NO_INDEX ? model->operations.count : only + 1;
    for (Index operation = only == NO_INDEX ? 0 : only; operation < end; operation++) {
        const Steps *steps = steps_at(spot, operation, shared);
        for (size_t i = 0; i < steps->count && quest->budget.reached == LIMIT_NONE; i++) {
            Calls calls;
            if (step_is_playable(model, &steps->items[i]) &&
                go_on_from(spot, quest, &steps->items[i], &calls) && finish(spot, quest, &calls))
                return true;
        }
    }
    return quest->budget.reached != LIMIT_NONE;
}

static bool search_at_reset(Drafts *drafts, Arena *scratch, Quest *quest)
{
    Spot spot = spot_new(drafts, scratch, node_state(drafts, 0), 0, true);
    Step next;
    Calls calls = {&next.call, 1, 1};
    if (quest->exposure)
        return quest->objective->mutant->operation == NO_INDEX &&
               exposure_find(quest->exposure, spot.state, NULL, &quest->budget, &calls) &&
               finish(&spot, quest, &calls);
    return node_meets(drafts, 0, &quest->objective->aims.items[0]) &&
           interp_meets(drafts->interp, scratch, spot.state, quest->objective->then, &next) &&
           finish(&spot, quest, &calls);
}

/* Leaves the quests that go on. */
static void pursue_all(Spot *spot, Quests *quests, Budget *budget)
{
    size_t left = 0;
    for (size_t i = 0; i < quests->count; i++) {
        Quest *quest = &quests->items[i];
        const uint64_t before = quest->budget.work_done;
        const bool is_over = budget->reached == LIMIT_NONE && search_at(spot, quest, budget);
        budget_spend(budget, 1 + quest->budget.work_done - before);
        if (!is_over)
            quests->items[left++] = *quest;
    }
    quests->count = left;
}

static void explore(Drafts *drafts, Arena *arena, Quests *quests, uint64_t work)
{
    Explorer *explorer = explorer_new(arena, drafts->model, node_state(drafts, 0));
    Budget budget = budget_part(drafts->budget, work);
    Arena *scratch = arena_new(arena);
    for (Visit visit; quests->count > 0 && explorer_next(explorer, &budget, &visit);) {
        arena_clear(scratch);
        Spot spot = spot_new(drafts, scratch, visit.state, NO_INDEX, true);
        spot.explorer = explorer;
        spot.id = visit.id;
        pursue_all(&spot, quests, &budget);
    }
    budget_settle(drafts->budget, &budget);
    const bool is_complete = explorer_is_complete(explorer) && budget.reached == LIMIT_NONE;
    for (size_t i = 0; i < quests->count && is_complete; i++)
        if (!quests->items[i].has_doubts)
            quests->items[i].objective->target.status = TARGET_UNREACHABLE;
}

static IndexVec open_objectives(Drafts *drafts, Arena *arena, bool opportunistic)
{
    IndexVec open = {0};
    for (Index i = 0; i < drafts->objectives.list.count && budget_check(drafts->budget); i++) {
        Objective *objective = &drafts->objectives.list.items[i];
        if ((!objective->mutant && !objective->then) ||
            objective->is_opportunistic != opportunistic ||
            objective->target.status != TARGET_UNKNOWN)
            continue;
        if (drafts_covering(drafts, arena, objective).count > 0)
            objective->target.status = TARGET_COVERED;
        else
            VEC_PUSH(arena, &open, i);
    }
    return open;
}

static Quest quest_new(Drafts *drafts, Arena *arena, Index number, uint64_t work)
{
    Objective *objective = &drafts->objectives.list.items[number];
    return (Quest){number, objective,
                   objective->mutant ? exposure_new(drafts, arena, objective->mutant) : NULL,
                   budget_part(drafts->budget, work)};
}

static void begin_quest(Drafts *drafts, Arena *arena, Index number, const Arrival *arrival,
                        Quests *quests)
{
    Arena *own = arena_new(arena);
    Quest quest = quest_new(drafts, own, number, WORK_PER_OBJECTIVE);
    Spot spot = spot_new(drafts, own, node_state(drafts, arrival->before), arrival->before,
                         arrival->shortest && arrival->aim == 0);
    if (search_at_reset(drafts, own, &quest) ||
        (arrival->status == TARGET_COVERED && search_at(&spot, &quest, drafts->budget))) {
        arena_destroy(own);
    } else if (arrival->status == TARGET_UNREACHABLE && quest.budget.reached == LIMIT_NONE) {
        quest.objective->target.status = TARGET_UNREACHABLE;
        arena_destroy(own);
    } else {
        VEC_PUSH(arena, quests, quest);
    }
}

static void draft_prescribed(Drafts *drafts, bool scenarios)
{
    for (Index i = 0; i < drafts->objectives.list.count; i++) {
        Objective *objective = &drafts->objectives.list.items[i];
        if (objective->calls.count == 0 || objective->is_scenario != scenarios)
            continue;
        drafts_add(drafts, (Draft){drafts_end_of_calls(drafts, objective), i, true,
                                   scenarios ? objective->calls.count - 1 : 0});
        objective->target.status = TARGET_COVERED;
    }
}

static Quests quick_quests(Drafts *drafts, Arena *arena, bool opportunistic)
{
    const IndexVec open = open_objectives(drafts, arena, opportunistic);
    Quests quests = {0};
    for (size_t i = 0; i < open.count; i++)
        VEC_PUSH(arena, &quests, quest_new(drafts, arena, open.items[i], WORK_PER_OPPORTUNITY));
    return quests;
}

static int compare_depths(const void *a, const void *b, const void *drafts)
{
    const DraftNode *nodes = ((const Drafts *)drafts)->nodes.items;
    return COMPARE(nodes[*(const Index *)a].depth, nodes[*(const Index *)b].depth);
}

/* The drafts lead much further into a large model than exploring gets. */
static void search_along_drafts(Drafts *drafts, Arena *arena, Quests *quests)
{
    const Aim any = aim_new(AIM_STATE, NULL, NO_INDEX, NULL);
    IndexVec nodes = drafts_candidates(drafts, arena, &any);
    VEC_SORT(arena, &nodes, compare_depths, drafts);
    Budget budget = budget_part(drafts->budget, WORK_FOR_OPPORTUNITIES);
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < nodes.count && quests->count > 0 && budget_check(&budget); i++) {
        arena_clear(scratch);
        const Index node = nodes.items[i];
        Spot spot = spot_new(drafts, scratch, node_state(drafts, node), node, false);
        pursue_all(&spot, quests, &budget);
    }
    budget_settle(drafts->budget, &budget);
}

static void seize_opportunities(Drafts *drafts, Arena *arena)
{
    Quests quests = quick_quests(drafts, arena, true);
    if (quests.count > 0)
        explore(drafts, arena, &quests, WORK_FOR_OPPORTUNITIES);
    draft_prescribed(drafts, true);
    quests = quick_quests(drafts, arena, false);
    search_along_drafts(drafts, arena, &quests);
    quests = quick_quests(drafts, arena, true);
    search_along_drafts(drafts, arena, &quests);
}

/* Most mutants that outlast the search behave as the model does, which may be too hard to prove. */
static bool is_undecided_mutant(const Drafts *drafts, const Objective *objective)
{
    return objective->mutant && objective->target.status == TARGET_UNKNOWN &&
           drafts->budget->reached == LIMIT_NONE;
}

static void forget_fruitless(Drafts *drafts, Arena *arena, StringVec *undecided)
{
    Index *numbers = ARENA_ARRAY(arena, Index, drafts->objectives.list.count);
    Index kept = 0;
    for (size_t i = 0; i < drafts->objectives.list.count; i++) {
        const Objective *objective = &drafts->objectives.list.items[i];
        numbers[i] = kept;
        if (objective->is_opportunistic && objective->target.status != TARGET_COVERED)
            continue;
        if (is_undecided_mutant(drafts, objective))
            VEC_PUSH(drafts->arena, undecided, objective->target.name);
        else
            drafts->objectives.list.items[kept++] = *objective;
    }
    drafts->objectives.list.count = kept;
    for (size_t i = 0; i < drafts->list.count; i++)
        if (drafts->list.items[i].purpose != NO_INDEX)
            drafts->list.items[i].purpose = numbers[drafts->list.items[i].purpose];
}

bool draft_sequels(Drafts *drafts, StringVec *undecided)
{
    draft_prescribed(drafts, false);
    Arena *arena = arena_new(drafts->arena);
    const IndexVec open = open_objectives(drafts, arena, false);
    const Arrival *arrivals = drafts_plan(drafts, 0, &open, drafts->budget);
    Quests quests = {0};
    for (size_t i = 0; arrivals && i < open.count && budget_check(drafts->budget); i++)
        begin_quest(drafts, arena, open.items[i], &arrivals[i], &quests);
    if (quests.count > 0)
        explore(drafts, arena, &quests,
                WORK_FOR_EXPLORING * (drafts->options->explain_all ? 5 : 1));
    if (arrivals)
        seize_opportunities(drafts, arena);
    forget_fruitless(drafts, arena, undecided);
    arena_destroy(arena);
    return arrivals != NULL;
}
