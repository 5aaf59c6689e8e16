/* A case of an operation as a rule. */
#ifndef FRONTEND_EXPORT_GROOVE_RULE_H
#define FRONTEND_EXPORT_GROOVE_RULE_H

#include "frontend/export/groove/query.h"

/* Draws the calls that take this case and stay within the bounds. No node stands for null, so the
 * rule is about those calls in which just the parameters in `nulls` are null. */
void rule_draw(RuleQuery *query, const Operation *operation, Index taken, const Locals *nulls);

/* The two halves of it that follow the match. */
void rule_draw_bounds(RuleQuery *query, const Case *taken);
void rule_draw_effects(RuleQuery *query, const Case *taken);

#endif
