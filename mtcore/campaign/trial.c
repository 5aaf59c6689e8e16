#include "mtcore/campaign/trial.h"

#include "mtcore/campaign/language/explain.h"
#include "mtcore/campaign/language/quantify.h"
#include "mtcore/campaign/task/interaction.h"
#include "pddl/plan_read.h"
#include "pddl/validate.h"

#include <inttypes.h>

struct Judging {
    Arena *arena; /* of the trial; the evaluation's is gone afterwards */
    const TrialSetup *setup;
    Trial *trial;
    Budget budget;
    Diagnostics diag;
    Evaluation evaluation;
    Instance *instance;
    CaseQuestion question;
    Answer answer;
};

static StringVec copied_strings(Arena *arena, const StringVec *strings)
{
    StringVec copy = {0};
    for (size_t i = 0; i < strings->count; i++)
        VEC_PUSH(arena, &copy, string_copy(arena, strings->items[i]));
    return copy;
}

static void add_finding(Judging *judging, TrialCheck check, const char *title, const char *details)
{
    const TrialFinding finding = {check, string_copy(judging->arena, title),
                                  string_copy(judging->arena, details)};
    VEC_PUSH(judging->arena, &judging->trial->findings, finding);
}

static const Diagnostic *first_error(const Diagnostics *diag)
{
    for (size_t i = 0; i < diag->list.count; i++)
        if (diag->list.items[i].kind >= DIAG_FINDING)
            return &diag->list.items[i];
    return NULL;
}

static const char *rendered(Arena *arena, const Diagnostic *message)
{
    Text text = text_new(arena);
    diag_render(&text, message, false);
    return string_trim(arena, text_string(&text));
}

/* Sets the case aside if the evaluation has met an error. */
static void judge_input(Judging *judging)
{
    const Diagnostic *error = first_error(judging->evaluation.diag);
    if (!error)
        return;
    judging->trial->reached = CHECK_INPUT;
    add_finding(judging, CHECK_INPUT, "the input is malformed",
                rendered(judging->evaluation.arena, error));
}

/* An error here is the campaign's own. Its place is kept only if its source outlives the trial. */
static void pass_on_trouble(Judging *judging, Position lasting)
{
    const Diagnostic *error = first_error(judging->evaluation.diag);
    if (!error)
        return;
    const bool has_place = error->position.source == lasting.source;
    diag_error(&judging->trial->trouble, has_place ? error->position : lasting, "%s",
               error->message);
    if (error->hint)
        diag_hint(&judging->trial->trouble, "%s", error->hint);
}

const PlannerSpec *trial_planner(const Campaign *campaign, Evaluation *evaluation)
{
    const char *text = template_fill(campaign->planner, evaluation);
    if (!evaluation_goes_on(evaluation))
        return NULL;
    return planner_spec_parse(evaluation->arena, text, campaign->planner_folder,
                              campaign->planner_position, evaluation->diag);
}

static void judge_impossible(Judging *judging, const Answer *answer)
{
    Arena *scratch = judging->evaluation.arena;
    const char *goals =
        answer->conflict.count > 0 ? string_join(scratch, &answer->conflict, " and ") : "them";
    judging->trial->reached = CHECK_LEGALITY;
    add_finding(judging, CHECK_LEGALITY, "the goals are impossible",
                string_format(scratch, "no plan achieves %s%s", goals,
                              answer->conflict.count > 1 ? " together" : ""));
}

static void judge_missing_plan(Judging *judging, const Answer *answer)
{
    Arena *scratch = judging->evaluation.arena;
    Text details = text_new(scratch);
    text_format(&details, "the planner %s", answer->message);
    if (answer->outcome == RUN_INVALID_PLAN) {
        judging->trial->reached = CHECK_VALIDITY;
        add_finding(judging, CHECK_VALIDITY, "the plan is not valid", text_string(&details));
        return;
    }
    text_add(&details, answer->truth == PLAN_FOUND ? "; there is a plan"
                                                   : "; whether there is a plan is not known");
    if (answer->conflict.count > 0)
        text_format(&details, "; it is enough to ask for %s",
                    string_join(scratch, &answer->conflict, " and "));
    judging->trial->reached = CHECK_CONVERGENCE;
    add_finding(judging, CHECK_CONVERGENCE,
                string_format(scratch, "no plan (%s)", run_outcome_name(answer->outcome)),
                text_string(&details));
}

/* False only where a requirement plainly had nothing to check. */
static bool is_triggered(Evaluation *evaluation, const Syntax *phrase)
{
    return phrase->kind != SYNTAX_FOR_EACH || quantify_has_members(evaluation, phrase);
}

static void judge_requirement(Judging *judging, size_t number)
{
    const NamedPhrases *requirement = &judging->setup->campaign->requirements.items[number];
    Evaluation *evaluation = &judging->evaluation;
    for (size_t i = 0; i < requirement->phrases.count && evaluation_goes_on(evaluation); i++) {
        const Syntax *phrase = requirement->phrases.items[i];
        if (is_triggered(evaluation, phrase))
            bits_add(judging->trial->triggered, number);
        const bool holds = phrase_holds(evaluation, phrase);
        pass_on_trouble(judging, phrase->position);
        if (holds || !evaluation_goes_on(evaluation))
            continue;
        const Explanation why = explain_failure(evaluation, phrase);
        add_finding(judging, CHECK_REQUIREMENT,
                    string_format(evaluation->arena, "the plan breaks '%s'", requirement->name),
                    why.text);
        VEC_APPEND(judging->arena, &VEC_LAST(&judging->trial->findings).steps, &why.steps);
        return;
    }
}

static void judge_optimality(Judging *judging, const Answer *answer)
{
    judging->trial->optimality_is_open = !answer->better_plan && !answer->best_is_proved;
    if (answer->better_plan)
        add_finding(judging, CHECK_OPTIMALITY, "the plan is not optimal",
                    string_format(judging->evaluation.arena,
                                  "it costs %" PRId64 ", and this one %" PRId64 ":\n%s",
                                  judging->trial->cost, answer->best_cost,
                                  string_trim(judging->evaluation.arena, answer->better_plan)));
}

static void keep_plan(Judging *judging, Trace *trace)
{
    Arena *arena = judging->arena;
    Trial *trial = judging->trial;
    trial->has_plan = true;
    trial->cost = trace->cost;
    for (size_t i = 0; i < trace->steps.count; i++) {
        VEC_PUSH(arena, &trial->steps, string_copy(arena, trace->steps.items[i].text));
        VEC_PUSH(arena, &trial->actions, string_copy(arena, trace->steps.items[i].action));
    }
    const Parts parts = judging->instance->methods->parts(judging->instance, trace);
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].is_exercised)
            VEC_PUSH(arena, &trial->exercised,
                     (Part){parts.items[i].kind, string_copy(arena, parts.items[i].name), true});
    const StringVec *kinds = &trial->goal_kinds;
    for (size_t a = 0; a < kinds->count; a++)
        for (size_t b = 0; b < a; b++)
            VEC_PUSH(arena, &trial->exercised,
                     (Part){PART_GOALS, interaction_name(arena, kinds->items[a], kinds->items[b]),
                            true});
}

/* The plan is read and validated again, since it may come from a journal. */
static Trace *trace_answer(Judging *judging, const Answer *answer)
{
    Instance *instance = judging->instance;
    Diagnostics *diag = judging->evaluation.diag;
    const Source *source = source_from_string(instance->arena, "plan", answer->plan);
    Plan *plan = plan_read(instance->arena, instance->input.task, source, diag);
    const Validation validation =
        plan ? pddl_validate(instance->arena, instance->input.task, plan) : (Validation){0};
    if (!plan || !validation.valid) {
        diag_failure(&judging->trial->trouble, "a stored plan is not valid for its task");
        diag_hint(&judging->trial->trouble, "start again with --fresh");
        return NULL;
    }
    plan->cost = validation.cost;
    Trace *trace = instance->methods->trace(instance, plan, diag);
    judge_input(judging);
    return trace;
}

static void judge_plan(Judging *judging, const Answer *answer)
{
    const Campaign *campaign = judging->setup->campaign;
    judging->evaluation.trace = trace_answer(judging, answer);
    if (!judging->evaluation.trace)
        return;
    keep_plan(judging, judging->evaluation.trace);
    judging->trial->triggered = bits_new(judging->arena, campaign->requirements.count);
    for (size_t i = 0; i < campaign->requirements.count; i++)
        judge_requirement(judging, i);
    if (campaign->demands_optimal)
        judge_optimality(judging, answer);
    if (evaluation_goes_on(&judging->evaluation))
        judging->trial->reached = CHECK_OPTIMALITY;
}

static void keep_goal_kinds(Judging *judging)
{
    const StringVec *all = &judging->instance->goal_kinds;
    StringVec *kept = &judging->trial->goal_kinds;
    for (size_t i = 0; i < all->count; i++) {
        size_t times = 0;
        for (size_t k = 0; k < kept->count; k++)
            times += string_equal(kept->items[k], all->items[i]);
        if (times < 2)
            VEC_PUSH(judging->arena, kept, string_copy(judging->arena, all->items[i]));
    }
}

static void judge(Judging *judging, const Answer *answer)
{
    Trial *trial = judging->trial;
    keep_goal_kinds(judging);
    trial->seconds = answer->seconds;
    trial->conflict = copied_strings(judging->arena, &answer->conflict);
    trial->output = answer->output ? string_copy(judging->arena, answer->output) : NULL;
    if (answer->truth == PLAN_UNSOLVABLE)
        judge_impossible(judging, answer);
    else if (answer->outcome != RUN_SOLVED)
        judge_missing_plan(judging, answer);
    else
        judge_plan(judging, answer);
}

/* Of a trial that was cut short, only the reason is kept. */
static void conclude(Judging *judging)
{
    Trial *trial = judging->trial;
    if (trial->reached == CHECK_NONE)
        *trial =
            (Trial){trial->arena, trial->row, judging->budget.reached, .trouble = trial->trouble};
}

void trial_finish(Judging *judging, const PlannerRun *run)
{
    AnswerStore *store = judging->setup->store;
    Trial *trial = judging->trial;
    Answer *answer = &judging->answer;
    if (run && run->outcome == RUN_NOT_STARTED) {
        diag_failure(&trial->trouble, "the planner %s", run->message);
    } else if (answer_complete(&judging->question, run, answer)) {
        if (store && !store_add(store, &judging->question, trial->row, answer))
            diag_failure(&trial->trouble, "stopped, since answers can no longer be stored");
        judge(judging, answer);
    }
    conclude(judging);
}

static bool pose_question(Judging *judging)
{
    const TrialSetup *setup = judging->setup;
    const Campaign *campaign = setup->campaign;
    judging->instance = instance_new(campaign, &judging->evaluation);
    judge_input(judging);
    if (!judging->instance)
        return false;
    const PlannerSpec *planner =
        setup->planner ? setup->planner : trial_planner(campaign, &judging->evaluation);
    pass_on_trouble(judging, campaign->planner_position);
    judging->question = (CaseQuestion){campaign, judging->instance, planner, setup->wants_conflict,
                                       &judging->budget};
    return planner != NULL;
}

Judging *trial_begin(Arena *scratch, const TrialSetup *setup, Trial *trial, const Budget *budget,
                     Job *job)
{
    *trial = (Trial){trial->arena, trial->row, .trouble = diag_new(trial->arena)};
    Judging *judging = ARENA_NEW(scratch, Judging);
    *judging = (Judging){trial->arena, setup, trial, budget_part(budget, WORK_UNLIMITED),
                         diag_new(scratch)};
    judging->evaluation =
        campaign_bind(setup->campaign, trial->row, scratch, &judging->budget, &judging->diag);
    const bool is_posed = pose_question(judging);
    const Answer *stored =
        is_posed && setup->store ? store_find(setup->store, &judging->question, trial->row) : NULL;
    trial->was_stored = stored != NULL;
    if (stored)
        judge(judging, stored);
    if (stored || !is_posed) {
        conclude(judging);
        return NULL;
    }
    judging->answer = answer_begin(&judging->question);
    if (judging->answer.truth == PLAN_UNSOLVABLE) {
        trial_finish(judging, NULL);
        return NULL;
    }
    *job = (Job){judging->question.planner, judging->instance->input,
                 .limits = setup->campaign->limits};
    return judging;
}

TrialVerdict trial_verdict(const Trial *trial)
{
    if (trial->reached == CHECK_NONE)
        return TRIAL_NOT_RUN;
    if (trial->findings.count == 0)
        return TRIAL_PASSED;
    return trial->reached <= CHECK_LEGALITY ? TRIAL_SET_ASIDE : TRIAL_FAILED;
}

const char *trial_verdict_name(TrialVerdict verdict)
{
    static const char *const names[] = {"passed", "failed", "set aside", "not run"};
    return names[verdict];
}

const char *trial_check_name(TrialCheck check)
{
    static const char *const names[] = {"none",     "input",       "legality",  "convergence",
                                        "validity", "requirement", "optimality"};
    return names[check];
}

const TrialFinding *trial_finding(const Trial *trial, const char *title)
{
    for (size_t i = 0; i < trial->findings.count; i++)
        if (string_equal(trial->findings.items[i].title, title))
            return &trial->findings.items[i];
    return NULL;
}
