/* Whether symbolic text matches a regular expression as a whole. */
#ifndef FRONTEND_EXPORT_SMT_REGEX_H
#define FRONTEND_EXPORT_SMT_REGEX_H

#include "frontend/export/smt/collection.h"

/* NO_INDEX if the pattern has more than characters, classes, groups, alternatives, repetitions and
 * anchors. It must be one that compiles. */
Term text_matches(TermPool *pool, const Collection *text, const char *pattern);

#endif
