#include "mtcore/hunt/answer.h"

#include "mtcore/metamorphic/follow_up.h"
#include "pddl/validate.h"

#include <inttypes.h>
#include <string.h>

const char *answer_name(AnswerKind kind)
{
    static const char *const names[ANSWER_KIND_COUNT] = {
        [ANSWER_NONE] = "none",
        [ANSWER_RIGHT] = "right",
        [ANSWER_GAVE_UP] = "gave-up",
        [ANSWER_TIMED_OUT] = "time-out",
        [ANSWER_REFUSED] = "refused",
        [ANSWER_IMPOSSIBLE] = "impossible",
        [ANSWER_NOT_OPTIMAL] = "not-optimal",
        [ANSWER_INCOMPLETE] = "incomplete",
        [ANSWER_INVALID_PLAN] = "invalid-plan",
        [ANSWER_WRONG_COST] = "wrong-cost",
        [ANSWER_CRASH] = "crash",
    };
    return names[kind];
}

/* A planner that fails with a complaint about its input has refused it, however rudely. So has one
 * that fails on what we read but PDDL's grammar does not have. */
static bool is_refusal(Arena *arena, const Specimen *specimen, const PlannerRun *run)
{
    static const char COMPLAINTS[] = "pars|syntax|token|expect|unknown|undeclared|illegal|require|"
                                     "not allowed|implemented|t handle|recogni|sorry|usage error";
    if (run->process.end != PROCESS_EXITED || run->process.code == 0)
        return false;
    const StringVec complaints = string_split(arena, COMPLAINTS, '|');
    const char *message = string_lower(arena, run->message);
    for (size_t i = 0; i < complaints.count; i++)
        if (strstr(message, complaints.items[i]))
            return true;
    return features_have(specimen->features, FEATURE_NESTED_WHEN);
}

static AnswerKind kind_of_failure(Arena *arena, const Specimen *specimen, const PlannerRun *run)
{
    switch (run->outcome) {
    case RUN_TIMED_OUT:
    case RUN_OUT_OF_MEMORY: return ANSWER_TIMED_OUT;
    case RUN_UNSUPPORTED: return ANSWER_REFUSED;
    case RUN_NOT_STARTED: return ANSWER_IMPOSSIBLE;
    case RUN_CRASHED: return is_refusal(arena, specimen, run) ? ANSWER_REFUSED : ANSWER_CRASH;
    default: return ANSWER_GAVE_UP;
    }
}

/* The validator vouches for the oracle's plan, and the planner's for there being none cheaper. */
static bool contradicts_oracle(Arena *arena, const Specimen *specimen, const PlannerRun *run)
{
    const PlanResult *truth = &specimen->truth;
    if (truth->status != PLAN_FOUND)
        return run->outcome == RUN_SOLVED;
    const Validation validation = pddl_validate(arena, specimen->input.task, &truth->plan);
    return !validation.valid || validation.cost != truth->plan.cost ||
           (run->outcome == RUN_SOLVED && run->plan.cost < truth->plan.cost);
}

static Answer judged(Arena *arena, const Quarry *quarry, const Specimen *specimen,
                     const PlannerRun *run)
{
    if (contradicts_oracle(arena, specimen, run))
        return (Answer){ANSWER_IMPOSSIBLE,
                        string_format(arena,
                                      "a self-check failed: our exhaustive search and our "
                                      "validator disagree on this task\n%s%s",
                                      specimen->input.domain->text, specimen->input.problem->text)};
    if (!run_is_answer(run))
        return (Answer){kind_of_failure(arena, specimen, run),
                        string_format(arena, "the planner %s", run->message)};
    const Violation violation = source_judge(arena, run, &specimen->truth);
    if (violation.verdict == VERDICT_INVALID_PLAN)
        return (Answer){ANSWER_INVALID_PLAN, violation.message};
    if (violation.verdict == VERDICT_INCOMPLETE)
        return (Answer){ANSWER_INCOMPLETE, violation.message};
    if (run->outcome == RUN_SOLVED && run->claimed_cost >= 0 && run->claimed_cost != run->plan.cost)
        return (Answer){ANSWER_WRONG_COST, string_format(arena,
                                                         "it says that its plan costs %" PRId64
                                                         ", but it costs %" PRId64,
                                                         run->claimed_cost, run->plan.cost)};
    if (violation.verdict == VERDICT_NOT_OPTIMAL && !quarry->is_satisficing)
        return (Answer){ANSWER_NOT_OPTIMAL, violation.message};
    return (Answer){ANSWER_RIGHT};
}

Answer answer_judge(Arena *arena, const Quarry *quarry, const Specimen *specimen,
                    const PlannerRun *run)
{
    Answer answer = judged(arena, quarry, specimen, run);
    if (answer_is_fault(answer.kind)) {
        const bool has_plan = run->plan_text && run->outcome != RUN_UNSOLVABLE;
        answer.plan_text = has_plan ? string_copy(arena, run->plan_text) : NULL;
        answer.output = string_copy(arena, process_text_string(arena, &run->process.output));
        answer.was_killed = run->process.end == PROCESS_SIGNALLED;
    }
    return answer;
}
