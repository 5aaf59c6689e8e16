/* Private to the chart_*.c files: a chart's variables, and its code in our language.
 *
 * A member of a script's object is a variable of its own, as `cart.total`. An array is a sequence;
 * or, where its items do not matter or cannot be known, just its length. */
#ifndef FRONTEND_IMPORT_CHART_DATA_H
#define FRONTEND_IMPORT_CHART_DATA_H

#include "frontend/import/chart.h"
#include "frontend/import/term.h"

#define LAST_EVENT "_event.name"

/* Where code stands, which decides what its names mean. */
typedef struct {
    Snippet snippet;
    const ChartTransition *transition; /* whose guard or effect it is */
    bool is_guard;
    bool follows_effect; /* as an entry does */
} Site;

/* A variable or a parameter. */
typedef struct ChartDatum {
    const char *label, *scope, *name;
    Position position;
    const ChartEvent *event;       /* of a parameter */
    const ChartVariable *declared; /* NULL if it is known only from being assigned */
    SnippetSort sort;
    Index domain;
    unsigned absences;
    const Syntax *initial; /* as declared, or NULL */
    Site initial_site;

    struct ChartDatum *owner; /* the object that it is a member of */
    const char *key;          /* its name there */
    VEC(struct ChartDatum *) members;
    SnippetSort item_sort; /* of an array; SORT_OTHER if only its length is kept */
    Index length_domain;

    bool is_lost;  /* not tracked: it is given something that the model cannot know */
    bool is_mixed; /* lost, and known to have values of several sorts */
    bool is_assigned, is_hidden;
    bool is_read, items_are_read; /* other than to update itself */
    bool starts_undefined, is_set_at_reset;
    Position lost_at;
    IndexVec readers; /* the assignments whose value mentions it */
} ChartDatum;

typedef struct {
    Site site;
    ChartDatum *target;
    const Syntax *value; /* or the statement that changes an array */
} DatumWrite;

/* An opaque guard. `x > 1` and `x <= 1` are one input, spelt as it was first seen. */
typedef struct {
    const char *name;
    Position position;
    bool is_negated;    /* its spelling is the negation of its key */
    const Syntax *code; /* as it is spelt; NULL for prose */
    const char *scope;
    VEC(const void *) moments; /* at which it is read; equal ones are the same moment */
} OpaqueInput;

typedef struct {
    Translator translator;
    Site site; /* of what is being translated */
    Arena *arena;
    const Chart *chart;
    Diagnostics *diag;
    ImportDomains domains;

    Interner parsed_keys;
    Syntaxes parsed;
    Interner datum_keys;
    VEC(ChartDatum *) data;
    VEC(DatumWrite) writes;
    const ChartDatum *last_event; /* NULL unless it is wanted */
    Interner literals;            /* of declared enumerations */
    Interner state_labels;
    ChartStates labelled_states;
    Interner input_keys;
    VEC(OpaqueInput) inputs;
    Interner noted;   /* what is noted only where it is first seen */
    bool *is_trigger; /* by event */
} ChartData;

static inline bool datum_is_tracked(const ChartDatum *datum)
{
    return datum && !datum->is_lost && datum->sort != SORT_RECORD;
}

static inline bool datum_is_length(const ChartDatum *datum)
{
    return datum->sort == SORT_LIST && datum->item_sort == SORT_OTHER;
}

/* chart_names.c. What names mean at the current site. */
void chart_data_visit(ChartData *data, Site site);
Term chart_resolve(Translator *self, const Syntax *code);

/* The variable or parameter that the code names, or NULL. chart_data_claim makes it if it is new.
 */
ChartDatum *chart_data_find(const ChartData *data, const Syntax *code);
ChartDatum *chart_data_claim(ChartData *data, const Syntax *code);
ChartDatum *chart_data_add(ChartData *data, ChartDatum shape);
ChartDatum *chart_data_member(ChartData *data, ChartDatum *owner, const char *key);
void chart_data_lose(const ChartData *data, ChartDatum *datum);

/* What an object's literal gives the member; `undefined` if it has none. */
const Syntax *member_value(Arena *arena, const Syntax *object, const ChartDatum *member);

/* chart_collect.c. Finds the variables, what is assigned to them, and how they are used. */
void chart_data_collect(ChartData *data);

/* The statements of a STEP_CODE or a STEP_ASSIGN; NULL if they have no tree. */
const Syntax *chart_step_code(ChartData *data, const ChartStep *step);
const Syntax *chart_condition_code(ChartData *data, const Snippet *condition);

/* chart_infer.c. Finds their sorts, and which of them can be tracked. */
void chart_data_infer(ChartData *data);

/* Whether opaque code may be taken for a boolean: nothing shows it to be anything else. */
bool may_be_truth(ChartData *data, const Syntax *code);

/* chart_arrays.c. The array that a statement such as a.push(x) or a[i] = x changes, or NULL. */
const Syntax *array_changed_by(const ChartData *data, const Syntax *statement);

/* The array that an expression such as a.length or a[i] only looks at, or NULL. */
const Syntax *array_read_by(const Syntax *code);

/* In `x = a.pop()`, the call; NULL for any other statement. */
const Syntax *array_removal_in(const ChartData *data, const Syntax *statement);

/* The items that a value or a change brings into an array. */
Syntaxes array_new_items(const Syntax *value);

Term array_read(ChartData *data, const ChartDatum *datum, const Syntax *code);

/* The array when it has been given the value, or changed by the statement. */
Term array_written(ChartData *data, const ChartDatum *datum, const Syntax *value);

/* chart_inputs.c. A condition, in which what has no translation is an input. */
Term chart_test(ChartData *data, const Syntax *code);
Term chart_condition(ChartData *data, Site site); /* true if it is empty */
const char *opaque_name(ChartData *data, const Syntax *code);
void chart_add_inputs(ChartData *data, Doc *variables);

/* chart_code.c. The statements of a block, which stands where `site` says. */
void chart_add_statements(ChartData *data, Doc *statements, const ChartBlock *block, Site site);
Doc *chart_effect(ChartData *data, const ChartTransition *transition);

/* The description's `variables`. Initial values that are not constant go into `start`. */
void chart_add_initial_values(ChartData *data, Doc *start);
Doc *chart_variables(ChartData *data);

#endif
