/* Written by Prestate beside its C tests: the words in which an adapter reports what the system
 * did. All that is made here is copied, and lives until the end of the test. */
#ifndef PRESTATE_H
#define PRESTATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    DATUM_NOTHING,
    DATUM_BOOLEAN,
    DATUM_INTEGER,
    DATUM_TEXT,
    DATUM_OBJECT,
    DATUM_LIST,
    DATUM_SET,
    DATUM_RECORD,
    DATUM_UNOBSERVED,
    DATUM_DECIMAL,
} DatumKind;

typedef struct Datum {
    DatumKind kind;
    const char *key;  /* of a field or variable; of an object in a Snapshot, its name */
    int64_t integer;  /* also a truth value; of a decimal, in units of its last digit */
    const char *text; /* also the name of an object; of one in a Snapshot, its class */
    struct Datum *items;
    size_t count;
} Datum;

/* Each member holds its parts in `items`. Assign unobserved() to one that cannot be seen. */
typedef struct {
    Datum variables, active, objects;
} Snapshot;

typedef struct {
    bool refused;
    const char *code;
    Datum result;
} Reply;

/* The adapter defines these. Each test gets a fresh system; the last two are needed only by tests
 * of opaque guards and by artificial preambles, whose state names its objects itself. */
typedef struct Sut Sut;
Sut *sut_open(void);
void sut_close(Sut *sut);
void sut_observe(Sut *sut, Snapshot *seen);
void sut_set_input(Sut *sut, const char *name, bool value);
void sut_set_state(Sut *sut, const Snapshot *state);

/* The tests define these. */
void *prestate_allocate(size_t size);
const char *prestate_copy(const char *string);
Datum prestate_decimal(int64_t units, int scale); /* 12.34 is 1234 and 2 */
void prestate_append(Datum *collection, Datum item);
const char *formatted(const char *format, ...);
void note_action(const char *name); /* tell of an opaque effect while the call runs */
void ignore_actions(void);          /* from sut_open(), if they cannot be seen */
Reply not_adapted(const char *function);

/* Values. An object goes by whatever name the system has for it. A NULL string is nothing(). */
static inline Datum datum_of_kind(DatumKind kind, int64_t number, const char *string)
{
    const Datum datum = {kind, NULL, number, prestate_copy(string), NULL, 0};
    return datum;
}

static inline Datum nothing(void)
{
    return datum_of_kind(DATUM_NOTHING, 0, NULL);
}

static inline Datum unobserved(void)
{
    return datum_of_kind(DATUM_UNOBSERVED, 0, NULL);
}

static inline Datum boolean(bool truth)
{
    return datum_of_kind(DATUM_BOOLEAN, truth, NULL);
}

static inline Datum integer(int64_t number)
{
    return datum_of_kind(DATUM_INTEGER, number, NULL);
}

static inline Datum text(const char *string)
{
    return datum_of_kind(string ? DATUM_TEXT : DATUM_NOTHING, 0, string);
}

static inline Datum object(const char *name)
{
    return datum_of_kind(name ? DATUM_OBJECT : DATUM_NOTHING, 0, name);
}

static inline Datum field(const char *key, Datum value)
{
    value.key = prestate_copy(key);
    return value;
}

/* Fill these with prestate_append(), or use the macros below. A map whose keys are text is a
 * record, and any other a set of LIST_OF(key, value). */
static inline Datum prestate_record(void)
{
    return datum_of_kind(DATUM_RECORD, 0, NULL);
}

static inline Datum empty_list(void)
{
    return datum_of_kind(DATUM_LIST, 0, NULL);
}

static inline Datum empty_set(void)
{
    return datum_of_kind(DATUM_SET, 0, NULL);
}

static inline Datum datum_of_items(DatumKind kind, const Datum *items, size_t count)
{
    Datum collection = datum_of_kind(kind, 0, NULL);
    for (size_t i = 0; i < count; i++)
        prestate_append(&collection, items[i]);
    return collection;
}

#define DATUM_OF(kind, ...)                                                                        \
    datum_of_items(kind, (const Datum[]){__VA_ARGS__},                                             \
                   sizeof((const Datum[]){__VA_ARGS__}) / sizeof(Datum))
#define LIST_OF(...) DATUM_OF(DATUM_LIST, __VA_ARGS__)
#define SET_OF(...) DATUM_OF(DATUM_SET, __VA_ARGS__)
#define RECORD_OF(...) DATUM_OF(DATUM_RECORD, __VA_ARGS__) /* of field()s */

/* The variable, object or field of that name; NULL if there is none. */
const Datum *datum_at(const Datum *record, const char *key);

/* Replies. The code of a refusal may be NULL where the model names none. */
static inline Reply returning(Datum result)
{
    const Reply reply = {false, NULL, result};
    return reply;
}

static inline Reply accepted(void)
{
    return returning(nothing());
}

static inline Reply refused(const char *code)
{
    const Reply reply = {true, prestate_copy(code), nothing()};
    return reply;
}

static inline Reply prestate_refused_with(const char *code, Datum result)
{
    const Reply reply = {true, prestate_copy(code), result};
    return reply;
}

/* The parts of a state. */
static inline void has_variable(Snapshot *state, const char *name, Datum value)
{
    prestate_append(&state->variables, field(name, value));
}

static inline void has_active(Snapshot *state, const char *name)
{
    prestate_append(&state->active, text(name));
}

static inline void has_object(Snapshot *state, const char *name, const char *its_class,
                              Datum fields)
{
    fields.text = prestate_copy(its_class);
    prestate_append(&state->objects, field(name, fields));
}

static inline void has_bare_object(Snapshot *state, const char *name, const char *its_class)
{
    has_object(state, name, its_class, prestate_record());
}

#define HAS_OBJECT(state, name, its_class, ...)                                                    \
    has_object(state, name, its_class, RECORD_OF(__VA_ARGS__))

#endif
