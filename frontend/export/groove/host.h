/* The graphs that come after the rules, because those decide which tables and
 * domains are needed. */
#ifndef FRONTEND_EXPORT_GROOVE_HOST_H
#define FRONTEND_EXPORT_GROOVE_HOST_H

#include "frontend/export/groove/vocabulary.h"
#include "frontend/model/layout.h"

GxlGraph *host_graph(Arena *arena, GrooveVocabulary *vocabulary, const char *name, State state);
GxlGraph *type_graph(Arena *arena, const GrooveVocabulary *vocabulary, const char *name);

#endif
