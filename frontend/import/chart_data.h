/* Private to the chart_*.c files: a chart's variables, and its code in our language. */
#ifndef FRONTEND_IMPORT_CHART_DATA_H
#define FRONTEND_IMPORT_CHART_DATA_H

#include "frontend/import/chart.h"
#include "frontend/import/term.h"

/* A variable or a parameter. */
typedef struct {
    const char *label, *scope, *name;
    Position position;
    const ChartEvent *event;       /* of a parameter */
    const ChartVariable *declared; /* NULL if it is known only from being assigned */
    SnippetSort sort;
    Index domain;
    bool is_lost; /* not tracked: it is given something that the model cannot know */
    bool is_assigned;
    Position lost_at;
    IndexVec readers; /* the assignments whose value mentions it */
} ChartDatum;

/* Where code stands, which decides what its names mean. */
typedef struct {
    Snippet snippet;
    const ChartEvent *event;
} Site;

typedef struct {
    Site site;
    ChartDatum *target;
    const Syntax *value;
} DatumWrite;

/* An opaque guard. `x > 1` and `x <= 1` are one input, spelt as it was first seen. */
typedef struct {
    const char *name;
    Position position;
    bool is_negated; /* its spelling is the negation of its key */
} OpaqueInput;

typedef struct {
    Translator translator;
    Site site; /* of what is being translated */
    Arena *arena;
    const Chart *chart;
    Diagnostics *diag;
    ImportDomains domains;

    Interner datum_keys;
    VEC(ChartDatum *) data;
    VEC(DatumWrite) writes;
    Interner literals; /* of declared enumerations */
    Interner state_labels;
    ChartStates labelled_states;
    Interner input_keys;
    VEC(OpaqueInput) inputs;
    Interner noted;   /* what is noted only where it is first seen */
    bool *is_trigger; /* by event */
} ChartData;

/* chart_data.c. Finds the variables and their sorts, and which of them can be tracked. */
void chart_data_infer(ChartData *data);

/* The variable or parameter that the code names at the current site, or NULL. */
ChartDatum *chart_data_find(const ChartData *data, const Syntax *code);

void chart_data_visit(ChartData *data, Site site);

static inline bool datum_is_tracked(const ChartDatum *datum)
{
    return datum && !datum->is_lost;
}

Term datum_term(ChartData *data, const ChartDatum *datum);

/* The variable of a STEP_ASSIGN, as code; NULL if it has no tree. */
const Syntax *chart_step_location(Arena *arena, const ChartStep *step);

/* chart_code.c. A condition, which is true if it is empty; the statements of a block. */
Term chart_condition(ChartData *data, Site site);
void chart_add_statements(ChartData *data, Doc *statements, const ChartBlock *block,
                          const ChartEvent *event);

/* The description's `variables`. Initial values that are not constant go into `start`. */
void chart_add_initial_values(ChartData *data, Doc *start);
Doc *chart_variables(ChartData *data);

#endif
