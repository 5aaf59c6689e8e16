#include "mtcore/campaign/language/trace.h"

#include <ctype.h>

void trace_declare(Trace *trace, SymbolKind kind, TraceSymbol symbol)
{
    TraceSymbols *symbols = &trace->symbols[kind];
    if (intern_string(trace->arena, &symbols->names, string_lower(trace->arena, symbol.name))
            .is_new)
        VEC_PUSH(trace->arena, &symbols->list, symbol);
}

static bool has_capital(const char *name)
{
    while (*name && !isupper((unsigned char)*name))
        name++;
    return *name != '\0';
}

const TraceSymbol *trace_find(const Trace *trace, SymbolKind kind, const char *name)
{
    if (!trace)
        return NULL;
    const TraceSymbols *symbols = &trace->symbols[kind];
    const Index found = intern_find_string(
        &symbols->names, has_capital(name) ? string_lower(trace->arena, name) : name);
    return found == NO_INDEX ? NULL : &symbols->list.items[found];
}
