#include "testgen/suite/generate.h"

#include "testgen/suite/cue.h"
#include "testgen/suite/phases.h"

static bool start_at_reset(Drafts *drafts)
{
    Outcome reset;
    if (!interp_start(drafts->interp, drafts->arena, &reset, drafts->diag))
        return false;
    VEC_PUSH(drafts->arena, &drafts->nodes, (DraftNode){NO_INDEX, {{NO_INDEX}, reset}});
    return true;
}

/* The plain objectives, but for those that the reset itself covers. */
static IndexVec objectives_to_plan(Drafts *drafts)
{
    IndexVec open = {0};
    for (Index i = 0; i < drafts->objectives.list.count; i++) {
        Objective *objective = &drafts->objectives.list.items[i];
        if (!objective_is_plain(objective))
            continue;
        if (node_meets(drafts, 0, &objective->aims.items[0])) {
            objective->target.status = TARGET_COVERED;
            drafts_add(drafts, (Draft){0, i, true});
        } else {
            VEC_PUSH(drafts->arena, &open, i);
        }
    }
    return open;
}

/* Adds the call that meets the objective to the end of a draft, if it meets it there too. */
static bool join_draft(Drafts *drafts, Draft *draft, const Objective *objective, Index met_at)
{
    const Call call = drafts->nodes.items[met_at].step.call;
    const Index end = drafts_step(drafts, draft->end, &call);
    if (!node_meets(drafts, end, &objective->aims.items[0]))
        return false;
    draft->end = end;
    draft->further_calls++;
    return true;
}

static bool draft_short_tests(Drafts *drafts, const IndexVec *plain)
{
    const Arrival *arrivals = drafts_plan(drafts, 0, plain, drafts->budget);
    Interner companies = {0};
    VEC(Draft) shared = {0}; /* by company */
    for (size_t i = 0; arrivals && i < plain->count; i++) {
        const Arrival *arrival = &arrivals[i];
        Objective *objective = &drafts->objectives.list.items[plain->items[i]];
        objective_settle(objective, arrival);
        if (arrival->status != TARGET_COVERED)
            continue;
        const Draft own = {drafts_shorten(drafts, arrival->node, 1), plain->items[i],
                           arrival->shortest};
        const Interned company = objective->company
                                     ? intern_string(drafts->arena, &companies, objective->company)
                                     : (Interned){NO_INDEX};
        if (company.is_new)
            VEC_PUSH(drafts->arena, &shared, own);
        else if (company.index == NO_INDEX ||
                 !join_draft(drafts, &shared.items[company.index], objective, arrival->node))
            drafts_add(drafts, own);
    }
    for (size_t i = 0; i < shared.count; i++)
        drafts_add(drafts, shared.items[i]);
    return arrivals != NULL;
}

/* Tests that expect such a state would hold a correct system to a wrong model. */
static void check_invariants(Drafts *drafts, const Suite *suite)
{
    const NamedConditions *invariants = &drafts->model->invariants;
    Arena *scratch = arena_new(drafts->arena);
    for (size_t i = 0; i < invariants->count; i++) {
        const NamedCondition *invariant = &invariants->items[i];
        const Aim holds = aim_new(AIM_STATE, invariant->name, NO_INDEX, invariant->condition);
        const Test *culprit = NULL;
        for (const Test *test = suite->tests.items;
             !culprit && test != suite->tests.items + suite->tests.count; test++)
            for (size_t k = 0; k <= test->steps.count; k++)
                if (!interp_meets(drafts->interp, scratch, test_state_before(test, k), &holds,
                                  NULL))
                    culprit = test;
        if (culprit) {
            diag_warning(drafts->diag, invariant->position,
                         "test '%s' passes through a state that breaks the invariant '%s'",
                         culprit->name, invariant->name);
            diag_hint(drafts->diag, "'prestate check' shows the shortest way to such a state");
        }
    }
    arena_destroy(scratch);
}

Suite *suite_generate(Arena *arena, const Model *model, const SuiteOptions *options, Budget *budget,
                      Diagnostics *diag)
{
    Drafts drafts = {arena,
                     model,
                     options,
                     budget,
                     diag,
                     interp_new(arena, model),
                     understudy_new(arena, model),
                     criteria_derive(arena, model, options->criteria, options->seed, budget),
                     ARENA_ARRAY(arena, IndexVec, cue_count(model))};
    if (!start_at_reset(&drafts))
        return NULL;
    Suite *suite = ARENA_NEW(arena, Suite);
    *suite = (Suite){model, drafts.nodes.items[0].step.outcome, .audit = options->planner->audit};

    const IndexVec plain = objectives_to_plan(&drafts);
    const bool is_planned = options->style == STYLE_TOUR
                                ? draft_tours(&drafts, &plain, &suite->least_steps)
                                : draft_short_tests(&drafts, &plain);
    if (!is_planned || !draft_sequels(&drafts, &suite->undecided))
        return NULL;
    if (options->preambles != PREAMBLES_NATURAL)
        draft_from_made_up_states(&drafts);
    drafts_select(&drafts, suite);
    suite_add_random_walks(&drafts, suite);
    suite_explain(&drafts, suite);
    check_invariants(&drafts, suite);
    return suite;
}
