/* Writes a model as a grammar of the graph transformation tool GROOVE: a type graph, a start graph,
 * a rule for each case of each operation, and a condition for each goal and invariant. The grammar
 * has the model's states, up to the names of objects, unless a call is ambiguous or faults.
 *
 *   gxl.h         graphs with nested quantifiers, and their GXL
 *   vocabulary.h  the types and labels that a model's things go by
 *   query.h       expressions and patterns, as parts of a rule's left-hand side
 *   rule.h        cases: their bounds and their effects
 *   host.h        the start graph and the type graph */
#ifndef FRONTEND_EXPORT_GROOVE_GROOVE_H
#define FRONTEND_EXPORT_GROOVE_GROOVE_H

#include "base/output.h"
#include "frontend/model/layout.h"

/* Adds the files of the grammar, which is a folder whose name ends in ".gps". With a `target`, its
 * default exploration stops at the first state where that holds. False after reporting what GROOVE
 * cannot express. */
bool groove_export(Arena *arena, const Model *model, const Expr *target, const char *folder,
                   OutputFiles *files, Diagnostics *diag);

/* Every rule in the folder is part of the grammar. This removes those that an earlier export wrote
 * and `files` no longer has; a rule from elsewhere, or one that GROOVE has saved since, stays. */
void groove_remove_old_rules(Arena *arena, const char *folder, const OutputFiles *files);

#endif
