/* What the emitters share. An emitter spells out the Script of each test in its language, declares
 * an adapter with a function for each operation, and adds a file of support code. */
#ifndef TESTGEN_EMIT_EMITTER_H
#define TESTGEN_EMIT_EMITTER_H

#include "base/embed.h"
#include "testgen/emit/emit.h"
#include "testgen/suite/script.h"

typedef struct {
    Arena *arena;
    const Suite *suite;
    const Model *model;
    const char *stem; /* for the names of files and modules: lower-case ASCII, from a letter on */
    const EmitOptions *options;
    OutputFiles *files;
} Emission;

void emit_c(const Emission *emission);
void emit_pytest(const Emission *emission);
void emit_junit(const Emission *emission);
void emit_js(const Emission *emission);
void emit_markdown(const Emission *emission);
void emit_json(const Emission *emission);

/* A file that is there already from another machine of the same model file is added once. */
void emit_file(const Emission *emission, const char *name, Text contents);
void emit_skeleton(const Emission *emission, const char *name, Text contents);
void emit_support(const Emission *emission, const char *name, const char *contents);

bool emission_is_for(const Emission *emission, const char *framework);

/* How a language wants its names and strings. */
typedef struct {
    const char *reserved; /* words between single spaces, with one at each end too */
    bool is_camel_case;
    bool has_overloading; /* the support code's refusals() clashes only without parameters */
    void (*escape)(Text *out, uint32_t character); /* one that cannot stand in a string as it is */
} Language;

/* For Python and JavaScript. Nothing that needs an escape lies beyond 16 bits. */
void escape_as_utf16(Text *out, uint32_t character);

const char *camel_case(Arena *arena, const char *snake);

/* In double quotes. */
const char *string_literal(Arena *arena, const Language *language, const char *text);

/* On one line, and with nothing in it that ends or opens a comment or starts an escape. */
const char *comment_text(Arena *arena, const char *text);

/* The adapter's function for an operation. */
typedef struct {
    const Operation *operation;
    const char *name;
    StringVec params;
} Signature;

/* By operation; those that a test never calls have no name. */
const Signature *signatures_of(const Emission *emission, const Language *language,
                               const char *prefix);

/* What holds a value in a typed language, `optional` aside. */
typedef enum {
    SHAPE_BOOL,
    SHAPE_INTEGER,
    SHAPE_DECIMAL,
    SHAPE_TEXT,
    SHAPE_OBJECT,
    SHAPE_LIST, /* this and all after it need a Datum in C */
    SHAPE_SET,
    SHAPE_RECORD,
    SHAPE_MAP,
    SHAPE_PAIRS,
    SHAPE_ANY,
    SHAPE_COUNT
} ValueShape;

ValueShape shape_of(const Type *type);

/* "reserve(lid: ListId, day: Day), which returns len(rl.reservations) + 1", for a comment. */
const char *operation_contract(const Emission *emission, const Operation *operation);

/* What an adapter must report, a line for each part, for a comment. */
StringVec observable_parts(const Emission *emission);

/* For the head of a test: what it is for, and how many more targets it covers. */
const char *test_purpose(const Emission *emission, const Test *test);

#endif
