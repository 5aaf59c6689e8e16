/* Each answer is held against our own optimal search, and gets one follow-up, from the state before
 * the last call of the best plan known. The planner's plans are used even if they are too long;
 * where it is shown wrong about there being one, or its plan is invalid, ours stands in. */
#include "mtcore/preambles/audited.h"

#include "base/intern.h"
#include "base/sort.h"
#include "mtcore/metamorphic/finding.h"
#include "mtcore/metamorphic/task_edit.h"
#include "pddl/print.h"

typedef struct {
    Planner planner;
    Arena *arena;
    CheckOptions options; /* that repeat a finding */
    PreambleSource source;
    const char *folder;
    Audit audit;
    Verdict verdict;
} Auditor;

/* One call of solve(). */
typedef struct {
    Auditor *auditor;
    Arena *arena;
    const Question *questions;
    size_t count;
    const PlannerRun *runs;
    const PlanResult *references;
    Diagnostics *diag;
} Round;

static void raise_verdict(Auditor *auditor, Verdict verdict)
{
    if (verdict > auditor->verdict)
        auditor->verdict = verdict;
    auditor->audit.verdict = verdict_name(auditor->verdict);
    auditor->audit.is_finding = verdict_is_finding(auditor->verdict);
}

static void record(const Round *round, size_t number, const Violation *violation)
{
    Auditor *auditor = round->auditor;
    if (!verdict_is_finding(violation->verdict))
        return;
    raise_verdict(auditor, violation->verdict);
    if (auditor->audit.violations++ >= AUDIT_MAX_EXAMPLES)
        return;
    const PddlTask *task = question_task(round->arena, &round->questions[number]);
    const OptimalityFinding finding = {&(PlannerInput){task}, &auditor->options,
                                       &round->runs[number], violation};
    OutputFiles files = {0};
    const char *folder = finding_add_files(round->arena, &finding, auditor->folder, &files);
    const bool is_written = findings_try_to_write(round->arena, &files, round->diag);
    const char *goal =
        pddl_formula_string(round->arena, task, task->goal.formula, &task->goal.variables, NULL);
    VEC_PUSH(auditor->arena, &auditor->audit.examples,
             (AuditExample){string_format(auditor->arena, "for %s: %s", goal, violation->message),
                            is_written ? string_copy(auditor->arena, folder) : NULL});
}

static bool is_proved_right(const PlannerRun *run, const PlanResult *reference)
{
    return run->outcome == RUN_SOLVED ? reference->optimal && reference->plan.cost == run->plan.cost
                                      : reference->status == PLAN_UNSOLVABLE;
}

static PlanResult judge_answer(const Round *round, size_t number)
{
    const PlannerRun *run = &round->runs[number];
    const PlanResult *reference = &round->references[number];
    const Violation violation = source_judge(round->arena, run, reference);
    record(round, number, &violation);
    round->auditor->audit.problems++;
    round->auditor->audit.unanswered += !run_is_answer(run);
    if (!run_is_answer(run) || !is_proved_right(run, reference))
        raise_verdict(round->auditor, VERDICT_NO_VIOLATION_FOUND);
    if (violation.verdict == VERDICT_INCOMPLETE || violation.verdict == VERDICT_INVALID_PLAN ||
        reference->status == PLAN_BROKEN)
        return *reference;
    PlanResult result = preamble_result_of(run, round->diag);
    result.optimal = run->outcome == RUN_SOLVED && is_proved_right(run, reference);
    result.statistics = run->statistics;
    return result;
}

typedef struct {
    size_t number; /* of the question that it follows */
    const PddlTask *task;
    FollowUp follow_up;
    Index group; /* the same for those that start from the same state */
} Sequel;

typedef VEC(Sequel) Sequels;

static int compare_groups(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Sequel *)a)->group, ((const Sequel *)b)->group);
}

static Sequels make_sequels(const Round *round)
{
    Arena *arena = round->arena;
    Interner prefixes = {0};
    Sequels sequels = {0};
    for (size_t i = 0; i < round->count; i++) {
        if (round->runs[i].outcome != RUN_SOLVED)
            continue;
        const Plan *best = round->references[i].status == PLAN_FOUND ? &round->references[i].plan
                                                                     : &round->runs[i].plan;
        const PddlTask *task = question_task(arena, &round->questions[i]);
        const IndexVec cuts = select_cuts(arena, task, best, 1, true);
        if (cuts.count == 0)
            continue;
        Sequel sequel = {
            i, task, follow_up_along(arena, task, best, cuts.items[0], RELATION_REACHABLE_STATE)};
        Text prefix = text_new(arena);
        plan_print(&prefix, task, &sequel.follow_up.prefix);
        sequel.group = intern_string(arena, &prefixes, text_string(&prefix)).index;
        VEC_PUSH(arena, &sequels, sequel);
    }
    VEC_SORT(arena, &sequels, compare_groups, NULL);
    return sequels;
}

static bool run_sequels(const Round *round, Budget *budget)
{
    Arena *arena = round->arena;
    const Sequels sequels = make_sequels(round);
    Question *questions = ARENA_ARRAY(arena, Question, sequels.count);
    for (size_t i = 0; i < sequels.count; i++) {
        const Question *source = &round->questions[sequels.items[i].number];
        const bool is_same = i > 0 && sequels.items[i].group == sequels.items[i - 1].group;
        questions[i] = (Question){
            is_same ? questions[i - 1].task
                    : task_after(arena, source->task, &sequels.items[i].follow_up.prefix),
            source->goal};
    }
    const PlannerRun *runs = preamble_source_ask(arena, &round->auditor->source, questions,
                                                 sequels.count, budget, round->diag);
    for (size_t i = 0; runs && i < sequels.count; i++) {
        const Sequel *sequel = &sequels.items[i];
        const Violation violation = follow_up_judge(
            arena, sequel->task, &round->runs[sequel->number].plan, &sequel->follow_up, &runs[i]);
        record(round, sequel->number, &violation);
        round->auditor->audit.follow_ups += run_is_answer(&runs[i]);
    }
    return runs != NULL;
}

static PlanResult *solve_audited(Planner *self, Arena *arena, const PddlTask *task,
                                 const PddlGoal *goals, size_t count, Budget *budget,
                                 Diagnostics *diag)
{
    Auditor *auditor = (Auditor *)self;
    Round round = {auditor, arena, questions_of_goals(arena, task, goals, count), count,
                   .diag = diag};
    round.runs = preamble_source_ask(arena, &auditor->source, round.questions, count, budget, diag);
    if (!round.runs)
        return NULL;
    /* The check must not use up work that the suite would have had without it. */
    Budget own = budget_unlimited(budget->runtime);
    own.deadline = budget->deadline;
    round.references = planner_solve_many(arena, task, goals, count, &(PlannerOptions){0}, &own);
    PlanResult *results = ARENA_ARRAY(arena, PlanResult, count);
    for (size_t i = 0; i < count; i++)
        results[i] = judge_answer(&round, i);
    if (auditor->audit.unanswered == auditor->audit.problems)
        auditor->audit.verdict = verdict_name(VERDICT_NO_ANSWER);
    return run_sequels(&round, &own) ? results : NULL;
}

Planner *planner_audited(Arena *arena, const PreambleSource *source, const char *folder)
{
    Auditor *auditor = ARENA_NEW(arena, Auditor);
    *auditor = (Auditor){{solve_audited, source->ours, &auditor->audit},
                         arena,
                         check_options_usual(source->spec, source->limits),
                         *source,
                         folder,
                         .audit.planner = planner_spec_name(source->spec)};
    auditor->options.stable_only = true;
    raise_verdict(auditor, VERDICT_OPTIMAL);
    return &auditor->planner;
}
