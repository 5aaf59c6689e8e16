/* The costly part of a case: what the planner under test answers, and what our own planner, as the
 * referee, can prove about the task. Answers are stored; judging them is cheap, and is always done
 * afresh. */
#ifndef MTCORE_CAMPAIGN_ANSWER_H
#define MTCORE_CAMPAIGN_ANSWER_H

#include "mtcore/campaign/task/instance.h"

typedef struct {
    PlanStatus truth; /* whether there is a plan, as far as anyone has shown */

    /* Unless the task is impossible. */
    RunOutcome outcome;
    const char *message; /* unless solved: what goes after "the planner" */
    const char *plan;    /* if solved, as we print it; else as it was written, or NULL */
    const char *output;  /* the end of it, after a failure; or NULL */
    double seconds;

    /* If optimality is demanded: the cheapest plan known, and whether none can be cheaper. */
    const char *better_plan; /* NULL unless it beats the planner's */
    Cost best_cost;
    bool best_is_proved;

    /* Without a plan: goals that suffice for that, of which none can be left out. */
    bool has_conflict;
    StringVec conflict;
} Answer;

typedef struct {
    const Campaign *campaign;
    Instance *instance;
    const PlannerSpec *planner;
    bool wants_conflict; /* that takes several more runs */
    Budget *budget;
} CaseQuestion;

/* An answer is found in two halves, between which the planner is run, unless the first has shown
 * the task to be impossible; `run` is then NULL. The answer lives in the instance's arena, and
 * means nothing if the second half returns false, for the budget has run out. */
Answer answer_begin(const CaseQuestion *question);
bool answer_complete(const CaseQuestion *question, const PlannerRun *run, Answer *answer);

bool answer_lacks_plan(const Answer *answer);

Doc *answer_to_doc(Arena *arena, const Answer *answer);

/* Copies what it needs. False for a document that is no answer. */
bool answer_from_doc(Arena *arena, const Doc *doc, Answer *answer);

#endif
