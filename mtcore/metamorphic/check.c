/* The paper's workflow: run the source problem, select states, run the follow-ups, judge each. All
 * follow-ups are made before any is run, so the result does not depend on the number of threads. */
#include "mtcore/metamorphic/check.h"

#include "base/sort.h"
#include "mtcore/metamorphic/candidates.h"
#include "mtcore/metamorphic/cheaper.h"
#include "mtcore/mutants/score.h"

enum { SUFFIX_COUNT = 2 };

typedef struct {
    Arena *arena;
    const PddlTask *task;
    const CheckOptions *options;
    Budget *budget;
    Diagnostics *diag;
    CheckResult result;
} Check;

CheckOptions check_options_usual(const PlannerSpec *planner, RunLimits limits)
{
    return (CheckOptions){planner,
                          limits,
                          ALL_RELATIONS,
                          SELECT_CHEAPER_PLAN,
                          USUAL_FOLLOW_UPS,
                          GENERATED_STATES,
                          mutants_of_paper(),
                          .work = USUAL_EFFORT_SECONDS * WORK_PER_SECOND,
                          .seed = 1,
                          .jobs = 1};
}

static bool wants(const Check *check, MetamorphicRelation relation)
{
    return check->options->relations >> relation & 1;
}

static void report_if_broken(Check *check, const PlanResult *result)
{
    if (result->status == PLAN_BROKEN)
        diag_failure(check->diag, "a self-check of our own search failed: %s", result->message);
}

static void report_if_not_started(Check *check, const PlannerRun *run)
{
    if (run->outcome == RUN_NOT_STARTED)
        diag_failure(check->diag, "the planner %s", run->message);
}

static PlanResult find_any_plan(Check *check, const PddlTask *task)
{
    Budget part = budget_part(check->budget, check->options->work);
    const PlanResult result =
        planner_solve(check->arena, task, &(PlannerOptions){.fast = true}, &part);
    budget_settle(check->budget, &part);
    report_if_broken(check, &result);
    return result;
}

static void record(Check *check, Violation violation)
{
    if (verdict_is_finding(violation.verdict))
        VEC_PUSH(check->arena, &check->result.violations, violation);
}

static void add_along(Check *check, const Plan *plan, size_t count, MetamorphicRelation relation)
{
    const IndexVec cuts =
        select_cuts(check->arena, check->task, plan, count, check->options->stable_only);
    for (size_t i = 0; i < cuts.count; i++)
        VEC_PUSH(check->arena, &check->result.follow_ups,
                 follow_up_along(check->arena, check->task, plan, cuts.items[i], relation));
}

static void add_selected(Check *check, Arena *scratch, MutantGraph *graph, Selection selection)
{
    const CheckOptions *options = check->options;
    Candidates candidates = candidates_generate(scratch, graph, options->state_count,
                                                options->stable_only, check->budget);
    candidates.guides = options->guides;
    if (selection == SELECT_MUTANTS && options->cache_folder)
        candidates.caught =
            mutants_score_cached(scratch, graph, &candidates.states, options->guides, options->jobs,
                                 options->cache_folder, check->budget, check->diag);
    else if (selection == SELECT_MUTANTS)
        candidates.caught = mutants_score(scratch, graph, &candidates.states, options->guides,
                                          options->jobs, check->budget);
    Random random = random_new(options->seed, RELATION_REACHABLE_STATE);
    const GraphPaths chosen =
        candidates_select(scratch, &candidates, selection, &check->result.source.plan,
                          options->follow_up_count, &random);
    for (size_t i = 0; i < chosen.count; i++) {
        const Plan prefix = graph_plan_of_path(check->arena, graph, &chosen.items[i]);
        VEC_PUSH(check->arena, &check->result.follow_ups,
                 follow_up_after(check->arena, check->task, &prefix));
    }
}

static void add_reachable_states(Check *check)
{
    const PlanResult *reference = &check->result.reference;
    const Selection selection = check->options->selection;
    if (selection == SELECT_CHEAPER_PLAN && reference->status == PLAN_FOUND &&
        (reference->optimal || reference->plan.cost < check->result.source.plan.cost)) {
        add_along(check, &reference->plan, check->options->follow_up_count,
                  RELATION_REACHABLE_STATE);
        return;
    }
    Arena *scratch = arena_new(check->arena);
    MutantGraph *graph = graph_of_task(scratch, check->task, check->budget);
    if (graph)
        add_selected(check, scratch, graph,
                     selection == SELECT_CHEAPER_PLAN ? SELECT_MUTANTS : selection);
    arena_destroy(scratch);
}

static void make_follow_ups(Check *check)
{
    const Plan *source = &check->result.source.plan;
    if (wants(check, RELATION_REACHABLE_STATE))
        add_reachable_states(check);
    if (wants(check, RELATION_SUFFIX))
        add_along(check, source, SUFFIX_COUNT, RELATION_SUFFIX);
    for (MetamorphicRelation relation = RELATION_RENAMING; relation <= RELATION_ADDED_ACTION;
         relation++) {
        Random random = random_new(check->options->seed, relation);
        if (wants(check, relation))
            follow_ups_add_variants(check->arena, &check->result.follow_ups, relation, check->task,
                                    source, &random);
    }
}

typedef struct {
    const CheckOptions *options;
    const PlannerInput *inputs;
    PlannerRun *runs;
} Batch;

static bool prepare_run(void *context, Arena *arena, size_t number, Job *job)
{
    (void)arena;
    const Batch *batch = context;
    *job = (Job){batch->options->planner, batch->inputs[number], .limits = batch->options->limits};
    return true;
}

static bool keep_run(void *context, Arena *arena, size_t number, const Job *job,
                     const PlannerRun *run)
{
    (void)arena, (void)job;
    ((Batch *)context)->runs[number] = *run;
    return true;
}

static const PlannerRun *run_all(Arena *arena, const CheckOptions *options,
                                 const PlannerInput *inputs, size_t count, Budget *budget,
                                 Diagnostics *diag)
{
    Batch batch = {options, inputs, runs_unfinished(arena, count)};
    Queue here = {arena, options->jobs};
    const Jobs jobs = {count, prepare_run, keep_run, &batch, .are_kept = true};
    queue_run(options->queue ? options->queue : &here, &jobs, budget, diag);
    return batch.runs;
}

static void run_follow_ups(Check *check)
{
    CheckResult *result = &check->result;
    PlannerInput *inputs = ARENA_ARRAY(check->arena, PlannerInput, result->follow_ups.count);
    for (size_t i = 0; i < result->follow_ups.count; i++)
        inputs[i].task = result->follow_ups.items[i].task;
    result->runs = run_all(check->arena, check->options, inputs, result->follow_ups.count,
                           check->budget, check->diag);
    for (size_t i = 0; i < result->follow_ups.count; i++) {
        FollowUp *follow_up = &result->follow_ups.items[i];
        report_if_not_started(check, &result->runs[i]);
        if (result->runs[i].outcome == RUN_UNSOLVABLE && !follow_up->known) {
            const PlanResult ours = find_any_plan(check, follow_up->task);
            if (ours.status == PLAN_FOUND)
                follow_up_know(check->arena, follow_up, &ours.plan);
        }
        record(check, follow_up_judge(check->arena, check->task, &result->source.plan, follow_up,
                                      &result->runs[i]));
    }
}

static void search_ourselves(Check *check)
{
    const PlannerRun *source = &check->result.source;
    const bool guides_selection =
        wants(check, RELATION_REACHABLE_STATE) && check->options->selection == SELECT_CHEAPER_PLAN;
    if (source->outcome == RUN_UNSOLVABLE) {
        check->result.reference = find_any_plan(check, check->task);
    } else if (source->outcome == RUN_SOLVED &&
               (wants(check, RELATION_CHEAPER_PLAN) || guides_selection)) {
        check->result.reference = cheaper_plan_find(check->arena, check->task, &source->plan,
                                                    check->options->work, check->budget);
        report_if_broken(check, &check->result.reference);
    }
}

/* What is wrong with the answer that the user asked about comes first, then the gravest. */
static int compare_violations(const void *a, const void *b, const void *context)
{
    (void)context;
    const Violation *left = a;
    const Violation *right = b;
    return left->blames_source != right->blames_source
               ? COMPARE(right->blames_source, left->blames_source)
               : COMPARE(right->verdict, left->verdict);
}

static Verdict verdict_of(const CheckResult *result)
{
    const PlannerRun *source = &result->source;
    if (result->violations.count > 0)
        return result->violations.items[0].verdict;
    if (source->outcome != RUN_SOLVED)
        return source->outcome == RUN_UNSOLVABLE ? VERDICT_NO_VIOLATION_FOUND : VERDICT_NO_ANSWER;
    return result->reference.optimal && result->reference.plan.cost == source->plan.cost
               ? VERDICT_OPTIMAL
               : VERDICT_NO_VIOLATION_FOUND;
}

/* The same for a planner that has already been run on the task. */
static CheckResult optimality_check_run(Arena *arena, const PddlTask *task,
                                        const PlannerRun *source, const CheckOptions *options,
                                        Budget *budget, Diagnostics *diag)
{
    Check check = {arena, task, options, budget, diag, .result.source = *source};
    report_if_not_started(&check, source);
    search_ourselves(&check);
    if (source->outcome != RUN_SOLVED || wants(&check, RELATION_CHEAPER_PLAN))
        record(&check, source_judge(arena, source, &check.result.reference));
    if (source->outcome == RUN_SOLVED) {
        make_follow_ups(&check);
        run_follow_ups(&check);
    }
    VEC_SORT(arena, &check.result.violations, compare_violations, NULL);
    check.result.verdict = verdict_of(&check.result);
    budget_check(budget);
    return check.result;
}

CheckResult optimality_check(Arena *arena, const PlannerInput *input, const CheckOptions *options,
                             Budget *budget, Diagnostics *diag)
{
    const PlannerRun *source = run_all(arena, options, input, 1, budget, diag);
    return optimality_check_run(arena, input->task, source, options, budget, diag);
}
