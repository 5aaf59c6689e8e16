/* Answers from earlier runs, kept in a journal. Each is filed under its case and planner, together
 * with a hash of every action and one of the rest of the task, so that it can tell whether a change
 * to the domain touches it. */
#ifndef MTCORE_CAMPAIGN_STORE_H
#define MTCORE_CAMPAIGN_STORE_H

#include "mtcore/campaign/answer.h"

typedef enum {
    STORE_RESUME, /* keep the answers of a run that was interrupted, but not of one that finished */
    STORE_FRESH,  /* keep none */
    STORE_CHANGED, /* keep all that no change has touched */
} StoreMode;

typedef struct AnswerStore AnswerStore;

/* NULL after reporting why not. */
AnswerStore *store_open(Arena *arena, const char *path, StoreMode mode, Diagnostics *diag);
bool store_close(AnswerStore *store, bool is_finished, Diagnostics *diag);

/* Any thread may call these two. Only answers from earlier runs are found. */
const Answer *store_find(const AnswerStore *store, const CaseQuestion *question, const Index *row);
bool store_add(AnswerStore *store, const CaseQuestion *question, const Index *row,
               const Answer *answer);

#endif
