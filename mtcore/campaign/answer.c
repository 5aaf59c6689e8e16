/* Legality comes first, but only briefly: a plan from the planner under test settles it too. If
 * there is none, the referee tries in earnest before the planner is blamed. */
#include "mtcore/campaign/answer.h"

#include "base/minimize.h"
#include "base/tunables.h"

enum { OUTPUT_KEPT = 2000 };

static PlanResult referee(const CaseQuestion *question, Arena *arena, const PddlTask *task,
                          bool optimal, uint64_t work)
{
    Budget part = budget_part(question->budget, work);
    const PlanResult result =
        planner_solve(arena, task, &(PlannerOptions){.fast = !optimal}, &part);
    budget_settle(question->budget, &part);
    return result;
}

/* Optimal search is the quicker at proving that there is no plan, greedy search at finding one. */
static PlanStatus find_truth(const CaseQuestion *question, const PddlTask *task, uint64_t work)
{
    Arena *scratch = arena_new(question->instance->arena);
    PlanStatus status = referee(question, scratch, task, true, work / 2).status;
    if (status == PLAN_UNKNOWN)
        status = referee(question, scratch, task, false, work / 2).status;
    arena_destroy(scratch);
    return status == PLAN_FOUND || status == PLAN_UNSOLVABLE ? status : PLAN_UNKNOWN;
}

typedef struct {
    const CaseQuestion *question;
    const Answer *answer;
} ConflictSearch;

static bool still_has_no_plan(void *context, const IndexVec *goals)
{
    const ConflictSearch *search = context;
    const CaseQuestion *question = search->question;
    if (goals->count == 0 || !budget_check(question->budget))
        return false;
    Arena *scratch = arena_new(question->instance->arena);
    const PlannerInput input =
        question->instance->methods->with_goals(question->instance, scratch, goals);
    const RunLimits limits = run_limits_within(question->campaign->limits, question->budget);
    bool has_none = false;
    if (input.task && search->answer->truth == PLAN_UNSOLVABLE)
        has_none =
            find_truth(question, input.task, question->campaign->proof_work) == PLAN_UNSOLVABLE;
    else if (input.task)
        has_none = planner_run(scratch, question->planner, &input, limits).outcome ==
                   search->answer->outcome;
    arena_destroy(scratch);
    return has_none;
}

static void find_conflict(const CaseQuestion *question, Answer *answer)
{
    const Instance *instance = question->instance;
    const IndexVec goals = minimize_subset(instance->arena, instance->goals.count,
                                           still_has_no_plan, &(ConflictSearch){question, answer});
    for (size_t i = 0; i < goals.count; i++)
        VEC_PUSH(instance->arena, &answer->conflict, instance->goals.items[goals.items[i]]);
    answer->has_conflict = true;
}

static const char *printed(const Instance *instance, const Plan *plan)
{
    Text text = text_new(instance->arena);
    plan_print(&text, instance->input.task, plan);
    return text_string(&text);
}

static void find_best_cost(const CaseQuestion *question, Cost cost, Answer *answer)
{
    const Instance *instance = question->instance;
    const PlanResult best = referee(question, instance->arena, instance->input.task, true,
                                    question->campaign->proof_work);
    const bool is_better = best.status == PLAN_FOUND && best.plan.cost < cost;
    answer->best_cost = is_better ? best.plan.cost : cost;
    answer->best_is_proved = best.optimal || best.lower_bound >= answer->best_cost;
    answer->better_plan = is_better ? printed(instance, &best.plan) : NULL;
}

static void take_down_run(const CaseQuestion *question, const PlannerRun *run, Answer *answer)
{
    const Instance *instance = question->instance;
    answer->outcome = run->outcome;
    answer->seconds = run->process.wall_seconds;
    if (run->outcome == RUN_SOLVED) {
        answer->truth = PLAN_FOUND;
        answer->plan = printed(instance, &run->plan);
        if (question->campaign->demands_optimal)
            find_best_cost(question, run->plan.cost, answer);
        return;
    }
    answer->message = run->message;
    answer->plan = run->plan_text;
    const Text *output = &run->process.output;
    if (output->length > 0)
        answer->output =
            output->bytes + (output->length > OUTPUT_KEPT ? output->length - OUTPUT_KEPT : 0);
    if (answer->truth == PLAN_UNKNOWN)
        answer->truth = find_truth(question, instance->input.task, question->campaign->proof_work);
}

bool answer_lacks_plan(const Answer *answer)
{
    return answer->truth == PLAN_UNSOLVABLE || answer->outcome == RUN_UNSOLVABLE ||
           answer->outcome == RUN_GAVE_UP || answer->outcome == RUN_TIMED_OUT ||
           answer->outcome == RUN_OUT_OF_MEMORY;
}

Answer answer_begin(const CaseQuestion *question)
{
    const uint64_t brief = question->campaign->proof_work / BRIEF_PROOF_SHARE;
    return (Answer){find_truth(question, question->instance->input.task, brief), RUN_UNSOLVABLE};
}

bool answer_complete(const CaseQuestion *question, const PlannerRun *run, Answer *answer)
{
    if (run)
        take_down_run(question, run, answer);
    if (question->wants_conflict && answer_lacks_plan(answer))
        find_conflict(question, answer);
    return budget_check(question->budget);
}

static const char *const truth_names[] = {
    [PLAN_UNKNOWN] = "unknown", [PLAN_FOUND] = "found", [PLAN_UNSOLVABLE] = "unsolvable"};

Doc *answer_to_doc(Arena *arena, const Answer *answer)
{
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "truth", truth_names[answer->truth]);
    doc_put_string(doc, "outcome", run_outcome_name(answer->outcome));
    doc_put_string(doc, "message", answer->message);
    doc_put_string(doc, "plan", answer->plan);
    doc_put_string(doc, "output", answer->output);
    doc_put_real(doc, "seconds", answer->seconds);
    doc_put_string(doc, "better_plan", answer->better_plan);
    doc_put_integer(doc, "best_cost", answer->best_cost);
    doc_put_bool(doc, "best_is_proved", answer->best_is_proved);
    if (answer->has_conflict)
        doc_put(doc, "conflict", doc_strings(arena, &answer->conflict));
    return doc;
}

static const char *copied_string(Arena *arena, const Doc *doc)
{
    return doc && doc->kind == DOC_STRING ? string_copy(arena, doc->string) : NULL;
}

static const Doc *get_of_kind(const Doc *map, const char *key, DocKind kind)
{
    const Doc *doc = doc_get(map, key);
    return doc && doc->kind == kind ? doc : NULL;
}

bool answer_from_doc(Arena *arena, const Doc *doc, Answer *answer)
{
    const char *truth = doc_get_string(doc, "truth");
    const char *outcome = doc_get_string(doc, "outcome");
    const Doc *seconds = get_of_kind(doc, "seconds", DOC_REAL);
    const Doc *best_cost = get_of_kind(doc, "best_cost", DOC_INTEGER);
    const Doc *is_proved = get_of_kind(doc, "best_is_proved", DOC_BOOL);
    const Doc *conflict = doc_get(doc, "conflict");
    if (!truth || !outcome || !best_cost || !is_proved)
        return false;
    *answer = (Answer){.message = copied_string(arena, doc_get(doc, "message")),
                       .plan = copied_string(arena, doc_get(doc, "plan")),
                       .output = copied_string(arena, doc_get(doc, "output")),
                       .seconds = seconds ? seconds->real : 0,
                       .better_plan = copied_string(arena, doc_get(doc, "better_plan")),
                       .best_cost = best_cost->integer,
                       .best_is_proved = is_proved->truth,
                       .has_conflict = conflict != NULL};
    for (size_t i = 0; i < doc_count(conflict); i++) {
        const char *goal = copied_string(arena, doc_item(conflict, i));
        VEC_PUSH(arena, &answer->conflict, goal ? goal : "");
    }
    while (answer->truth < PLAN_UNSOLVABLE && !string_equal(truth_names[answer->truth], truth))
        answer->truth++;
    while (answer->outcome < RUN_NOT_STARTED &&
           !string_equal(run_outcome_name(answer->outcome), outcome))
        answer->outcome++;
    return string_equal(truth_names[answer->truth], truth) && answer->outcome != RUN_NOT_STARTED &&
           (answer->outcome == RUN_SOLVED ? answer->plan != NULL
                                          : answer->message || answer->truth == PLAN_UNSOLVABLE);
}
