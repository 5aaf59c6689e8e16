/* What came of checking that a planner's preambles are the shortest. */
#ifndef TESTGEN_REACH_AUDIT_H
#define TESTGEN_REACH_AUDIT_H

#include "base/doc.h"
#include "base/text.h"

typedef struct {
    const char *message;
    const char *folder; /* that shows and repeats it, or NULL */
} AuditExample;

typedef struct {
    const char *planner;
    const char *verdict; /* as the command `optimality` names them */
    bool is_finding;
    size_t problems, unanswered, follow_ups, violations;
    VEC(AuditExample) examples; /* the first few violations */
} Audit;

void audit_summarise(Text *out, const Audit *audit);

/* Adds "optimality". */
void audit_to_doc(Doc *into, const Audit *audit);

#endif
