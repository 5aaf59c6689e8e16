/* Making up text that matches a regular expression. The pattern is never taken apart: text grows by
 * one character at a time, and the matcher says after which characters it could still match. */
#ifndef FRONTEND_MODEL_TYPES_PATTERN_H
#define FRONTEND_MODEL_TYPES_PATTERN_H

#include "frontend/model/types/row.h"

/* A value of a TYPE_STRING with a pattern, of at least that length if it can be; null if this try
 * found none. Characters of `favoured` are tried first. */
Value pattern_walk(Sampler *sampler, const Type *type, size_t length, const char *favoured);

#endif
