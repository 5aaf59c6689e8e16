/* A test as the outside world sees it: plain data, for the emitters and the live runner.
 *
 * Each object has one name for the whole test, and no other object ever has it. So a stale name is
 * simply the name of an object that is gone, and whoever plays the script needs just one table from
 * these names to the system's own. */
#ifndef TESTGEN_SUITE_SCRIPT_H
#define TESTGEN_SUITE_SCRIPT_H

#include "frontend/semantics/describe.h"
#include "testgen/suite/suite.h"

#define LARGEST_EXACT_DOUBLE (INT64_C(1) << 53) /* with all integers below it */

typedef enum {
    DATUM_NULL,
    DATUM_BOOL,
    DATUM_INTEGER,
    DATUM_DECIMAL, /* `integer` in units of the last of `scale` digits, and `text` */
    DATUM_TEXT,
    DATUM_OBJECT,
    DATUM_LIST,
    DATUM_SET,
    DATUM_RECORD, /* a system may report more parts than these */
    DATUM_MAP,    /* whose keys are text */
    DATUM_PAIRS,  /* any other map: a set of lists of a key and a value */
    DATUM_KIND_COUNT
} DatumKind;

typedef struct Datum Datum;
typedef VEC(Datum) Data;

struct Datum {
    DatumKind kind;
    const char *key; /* of an argument, input, variable, field or part */
    int64_t integer;
    const char *text; /* also an object's name */
    Data items;
    int scale;
    int bits;   /* of an integer: integer_bits() of its declared type, or 0 */
    Index slot; /* of an object; for a stale name, the slot_of_stale() */
};

/* Past the model's slots, each class has one for the object that was deleted last. */
static inline Index slot_of_stale(const Model *model, Index class)
{
    return (Index)model->slot_classes.count + class;
}

typedef struct {
    const char *name;
    const char *class;
    Data fields;
    Index slot;
    bool keeps_name; /* see class_keeps_names() */
} Thing;

typedef struct {
    Data variables;
    StringVec active;
    VEC(Thing) objects; /* by slot, ascending */
} Snapshot;

typedef struct {
    const Step *step;
    Data arguments, inputs;
    bool has_result;
    Datum result;
    /* For each object that is returned for the first time, a list: itself, and the living ones of
     * its class that were returned before, whose names are taken. With `names: fresh` the deleted
     * ones follow, whose `integer` is 1. */
    Data namesakes;
    Data moved;    /* objects that may take another name, if theirs is gone: see moves.h */
    Datum actions; /* a list of texts */
    Snapshot state;
} ScriptStep;

typedef struct {
    const Test *test;
    Snapshot start;
    Snapshot prestate; /* of an artificial test: the same with its hidden parts */
    VEC(ScriptStep) steps;
} Script;

Script script_of(Arena *arena, const Model *model, const Test *test);

/* The same step by step, for a script that branches. A step is left without its `state`. */
typedef struct ScriptWriter ScriptWriter;

ScriptWriter *script_writer_new(Arena *arena, const Model *model, State start);
ScriptWriter *script_writer_copy(Arena *arena, const ScriptWriter *writer);
ScriptStep script_write_step(ScriptWriter *writer, State before, const Step *step);
Snapshot script_snapshot(const ScriptWriter *writer, State state, Hidden hidden);

/* One step by itself, without its `state`. Objects go by their object_name(), and a stale name is
 * STALE_WORD. `was_returned` is by slot, or NULL. */
ScriptStep script_step_of(Arena *arena, const Model *model, State before, const Step *step,
                          const bool *was_returned);

/* Whether the system must call an object of the class the same in every observation. It need not
 * if the name cannot matter: no call takes or returns such objects, and nothing hidden can tell
 * two apart that look alike. */
bool class_keeps_names(const Model *model, Index class);

static inline bool datum_is_collection(const Datum *datum)
{
    return datum->kind >= DATUM_LIST;
}

/* 32, 53 or 64: the least of these that holds each value of a type of integers exactly. */
int integer_bits(const Type *type);

double datum_as_real(const Datum *number);
bool data_are_same(const Datum *a, const Datum *b);
bool datum_has_objects(const Datum *datum);

/* A list or a set. */
Datum datum_of_texts(Arena *arena, DatumKind kind, const StringVec *texts);

/* Whether any call can read an opaque guard. */
bool model_has_inputs(const Model *model);

#endif
