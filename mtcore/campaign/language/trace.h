/* A plan as requirements see it, whether it is of a PDDL task or of a model. State n comes after
 * n steps. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_TRACE_H
#define MTCORE_CAMPAIGN_LANGUAGE_TRACE_H

#include "base/diag.h"
#include "base/intern.h"
#include "mtcore/campaign/language/datum.h"

typedef enum {
    SYMBOL_STATE, /* a predicate; or a model's variable or state */
    SYMBOL_ACTION,
    SYMBOL_TYPE,
    SYMBOL_OBJECT,
    SYMBOL_KIND_COUNT,
} SymbolKind;

typedef struct {
    const char *name;
    size_t arity;
    Index number;      /* for whoever made the trace */
    StringVec members; /* of a type */
} TraceSymbol;

typedef struct {
    Interner names; /* in lower case */
    VEC(TraceSymbol) list;
} TraceSymbols;

typedef struct {
    const char *action;
    StringVec arguments;
    const char *text;
} TraceStep;

/* Embed it as the first member of what `observe` needs. */
typedef struct Trace {
    Arena *arena;
    TraceSymbols symbols[SYMBOL_KIND_COUNT];
    VEC(TraceStep) steps;
    int64_t cost;
    /* May report, at `at`, why there is no value. */
    PhraseDatum (*observe)(struct Trace *self, size_t state, const TraceSymbol *symbol,
                           const StringVec *arguments, Position at, Diagnostics *diag);
} Trace;

/* The first of a name stays. */
void trace_declare(Trace *trace, SymbolKind kind, TraceSymbol symbol);

/* NULL if there is none, or no trace. */
const TraceSymbol *trace_find(const Trace *trace, SymbolKind kind, const char *name);

#endif
