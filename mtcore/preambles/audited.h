/* A planner for preambles whose every answer is checked for optimality. */
#ifndef MTCORE_PREAMBLES_AUDITED_H
#define MTCORE_PREAMBLES_AUDITED_H

#include "mtcore/preambles/asking.h"

enum { AUDIT_MAX_EXAMPLES = 3 };

/* Its `audit` grows with each call. The first few violations are written into `folder`. */
Planner *planner_audited(Arena *arena, const PreambleSource *source, const char *folder);

#endif
