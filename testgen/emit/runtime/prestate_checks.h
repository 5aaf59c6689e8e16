/* Written by Prestate beside its C tests, which alone include it: the checks that they make.
 *
 * Tests call objects by names of their own. A table pairs those with the system's names: a result
 * settles a pair for good, and a check of the state looks for pairs under which all agrees. */
#ifndef PRESTATE_CHECKS_H
#define PRESTATE_CHECKS_H

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct Allocation {
    struct Allocation *next;
    int64_t bytes[];
} Allocation;

/* What the test at hand has done so far. */
static struct Progress {
    Allocation *allocations;
    Datum names; /* the system's, keyed by the test's; `integer` marks those that were returned */
    Datum actions;
    bool ignores_actions;
    int step;
    const char *call;
} progress;

void *prestate_allocate(size_t size)
{
    Allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation)
        abort();
    allocation->next = progress.allocations;
    progress.allocations = allocation;
    return allocation->bytes;
}

const char *prestate_copy(const char *string)
{
    return string ? strcpy(prestate_allocate(strlen(string) + 1), string) : NULL;
}

void prestate_append(Datum *collection, Datum item)
{
    const size_t count = collection->count;
    if ((count & (count - 1)) == 0) { /* full at each power of two */
        Datum *items = prestate_allocate((2 * count + 1) * sizeof *items);
        if (count > 0)
            memcpy(items, collection->items, count * sizeof *items);
        collection->items = items;
    }
    collection->items[collection->count++] = item;
}

const char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *string = prestate_allocate(size);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}

void note_action(const char *name)
{
    prestate_append(&progress.actions, text(name));
}

void ignore_actions(void)
{
    progress.ignores_actions = true;
}

Reply not_adapted(const char *function)
{
    fail_msg("%s() in the adapter is still to be written", function);
    return refused(NULL);
}

static inline Datum *find_key(const Datum *record, const char *key)
{
    for (size_t i = 0; i < record->count; i++)
        if (record->items[i].key && strcmp(record->items[i].key, key) == 0)
            return &record->items[i];
    return NULL;
}

const Datum *datum_at(const Datum *record, const char *key)
{
    return find_key(record, key);
}

static inline Datum *pairing_of(const char *name)
{
    if (!find_key(&progress.names, name))
        prestate_append(&progress.names, field(name, nothing()));
    return find_key(&progress.names, name);
}

/* The system's name for an object. One that was put there by sut_set_state() keeps the test's. */
static inline const char *name_of(const char *name)
{
    const char *own = pairing_of(name)->text;
    return own ? own : name;
}

static inline const char *words_for(const Datum *datum, bool is_expected)
{
    switch (datum->kind) {
    case DATUM_NOTHING: return "null";
    case DATUM_UNOBSERVED: return "(not observed)";
    case DATUM_BOOLEAN: return datum->integer ? "true" : "false";
    case DATUM_INTEGER: return formatted("%" PRId64, datum->integer);
    case DATUM_TEXT: return formatted("\"%s\"", datum->text);
    case DATUM_OBJECT: return formatted("<%s>", is_expected ? name_of(datum->text) : datum->text);
    default: break;
    }
    const char *words = "";
    for (size_t i = 0; i < datum->count; i++) {
        const Datum *item = &datum->items[i];
        words = formatted("%s%s%s%s%s", words, i > 0 ? ", " : "", item->key ? item->key : "",
                          item->key ? ": " : "", words_for(item, is_expected));
    }
    return datum->kind == DATUM_RECORD ? formatted("{%s}", words) : formatted("[%s]", words);
}

static inline bool agrees(const Datum *expected, const Datum *actual);

static inline size_t count_agreeing(const Datum *expected, const Datum *among)
{
    size_t count = 0;
    for (size_t i = 0; i < among->count; i++)
        count += agrees(expected, &among->items[i]);
    return count;
}

/* An object that has no pairing yet agrees with any. */
static inline bool agrees(const Datum *expected, const Datum *actual)
{
    if (!actual || actual->kind == DATUM_UNOBSERVED)
        return actual != NULL;
    const bool is_listed_set = expected->kind == DATUM_SET && actual->kind == DATUM_LIST;
    if ((expected->kind != actual->kind && !is_listed_set) || expected->count != actual->count)
        return false;
    if (expected->kind == DATUM_OBJECT) {
        const char *own = pairing_of(expected->text)->text;
        return !own || strcmp(own, actual->text) == 0;
    }
    for (size_t i = 0; i < expected->count; i++) {
        const Datum *item = &expected->items[i];
        const bool may_repeat = expected->kind == DATUM_SET && item->kind != DATUM_OBJECT;
        if (expected->kind == DATUM_SET
                ? count_agreeing(item, actual) < (may_repeat ? count_agreeing(item, expected) : 1)
                : !agrees(item, item->key ? datum_at(actual, item->key) : &actual->items[i]))
            return false;
    }
    return expected->integer == actual->integer &&
           (!expected->text || (actual->text && strcmp(expected->text, actual->text) == 0));
}

static inline void fail_at(const char *file, int line, const char *differences)
{
    if (progress.step == 0)
        print_error("Before the first call:\n%s", differences);
    else
        print_error("Step %d, %s:\n%s", progress.step, progress.call, differences);
    _fail(file, line);
}

static inline const char *difference(const char *what, const char *expected, const char *actual)
{
    return formatted("  %s\n    expected: %s\n    actual:   %s\n", what, expected, actual);
}

static inline const char *difference_in(const char *what, const Datum *expected,
                                        const Datum *actual)
{
    if (expected && agrees(expected, actual))
        return "";
    return difference(what, expected ? words_for(expected, true) : "(no such thing)",
                      actual ? words_for(actual, false) : "(not reported)");
}

static inline void begin_step(const char *call)
{
    progress.step++;
    progress.call = call;
    progress.actions = empty_list();
}

static inline const char *words_for_reply(Reply reply)
{
    return !reply.refused ? "accepted"
           : reply.code   ? formatted("refused with %s", reply.code)
                          : "refused";
}

static inline void check_reply(Reply actual, Reply expected, const char *file, int line)
{
    if (actual.refused != expected.refused ||
        (expected.code && (!actual.code || strcmp(expected.code, actual.code) != 0)))
        fail_at(file, line,
                difference("the call", words_for_reply(expected), words_for_reply(actual)));
}

static inline void pair_returned_objects(const Datum *expected, const Datum *actual)
{
    if (expected->kind == DATUM_OBJECT && actual->kind == DATUM_OBJECT) {
        Datum *pairing = pairing_of(expected->text);
        pairing->text = actual->text;
        pairing->integer = true;
    }
    for (size_t i = 0; expected->kind == DATUM_RECORD && i < actual->count; i++)
        pair_returned_objects(&expected->items[i], datum_at(actual, expected->items[i].key));
}

static inline void check_result(Reply reply, Datum expected, const char *file, int line)
{
    check_reply(reply, accepted(), file, line);
    if (!agrees(&expected, &reply.result))
        fail_at(file, line, difference_in("the result", &expected, &reply.result));
    pair_returned_objects(&expected, &reply.result);
}

static inline void check_actions(Datum expected, const char *file, int line)
{
    if (!progress.ignores_actions && !agrees(&expected, &progress.actions))
        fail_at(file, line, difference_in("the actions", &expected, &progress.actions));
}

/* The object of the system that an expected one is paired with, or NULL. */
static inline const Datum *partner_of(const Datum *expected, const Datum *actuals)
{
    const char *own = pairing_of(expected->key)->text;
    return own ? datum_at(actuals, own) : NULL;
}

static inline bool is_paired(const Datum *actual, const Datum *expecteds)
{
    for (size_t i = 0; i < expecteds->count; i++) {
        const char *own = pairing_of(expecteds->items[i].key)->text;
        if (own && strcmp(own, actual->key) == 0)
            return true;
    }
    return false;
}

static inline bool pairs_agree(const Datum *expecteds, const Datum *actuals)
{
    for (size_t i = 0; i < expecteds->count; i++) {
        const Datum *expected = &expecteds->items[i];
        if (pairing_of(expected->key)->text && !agrees(expected, partner_of(expected, actuals)))
            return false;
    }
    return true;
}

static inline bool pair_the_rest(const Datum *expecteds, const Datum *actuals, size_t first)
{
    while (first < expecteds->count && pairing_of(expecteds->items[first].key)->text)
        first++;
    if (!pairs_agree(expecteds, actuals))
        return false;
    if (first == expecteds->count)
        return true;
    const Datum *expected = &expecteds->items[first];
    for (size_t i = 0; i < actuals->count; i++) {
        if (!agrees(expected, &actuals->items[i]) || is_paired(&actuals->items[i], expecteds))
            continue;
        pairing_of(expected->key)->text = actuals->items[i].key;
        if (pair_the_rest(expecteds, actuals, first + 1))
            return true;
        pairing_of(expected->key)->text = NULL;
    }
    return false;
}

/* Counting first keeps the search from trying every order of objects that look alike. */
static inline bool pair_all(const Datum *expecteds, const Datum *actuals)
{
    for (size_t i = 0; i < expecteds->count; i++) {
        size_t rivals = 0;
        for (size_t k = 0; k < expecteds->count; k++)
            rivals += strcmp(expecteds->items[i].text, expecteds->items[k].text) == 0 &&
                      strcmp(words_for(&expecteds->items[i], false),
                             words_for(&expecteds->items[k], false)) == 0;
        if (count_agreeing(&expecteds->items[i], actuals) < rivals)
            return false;
    }
    return expecteds->count == actuals->count && pair_the_rest(expecteds, actuals, 0);
}

/* For the message: those that agree first, then any of the same class. */
static inline void pair_roughly(const Datum *expecteds, const Datum *actuals)
{
    for (int is_exact = 1; is_exact >= 0; is_exact--) {
        for (const Datum *it = expecteds->items; it != expecteds->items + expecteds->count; it++) {
            for (size_t i = 0; i < actuals->count && !pairing_of(it->key)->text; i++) {
                const Datum *actual = &actuals->items[i];
                if (!is_paired(actual, expecteds) &&
                    (is_exact ? agrees(it, actual) : strcmp(it->text, actual->text) == 0))
                    pairing_of(it->key)->text = actual->key;
            }
        }
    }
}

static inline const char *differences_by_key(const char *owner, const Datum *expected,
                                             const Datum *actual)
{
    const char *all = "";
    for (size_t i = 0; i < expected->count && actual->kind != DATUM_UNOBSERVED; i++) {
        const Datum *item = &expected->items[i];
        if (!agrees(item, datum_at(actual, item->key)))
            all = formatted("%s%s", all,
                            difference_in(formatted("%s%s", owner, item->key), item,
                                          datum_at(actual, item->key)));
    }
    for (const Datum *item = actual->items; item != actual->items + actual->count; item++)
        if (!datum_at(expected, item->key))
            all = formatted("%s%s", all,
                            difference_in(formatted("%s%s", owner, item->key), NULL, item));
    return all;
}

static inline const char *differences_in_objects(const Datum *expecteds, const Datum *actuals)
{
    if (actuals->kind == DATUM_UNOBSERVED || pair_all(expecteds, actuals))
        return "";
    for (size_t i = 0; i < expecteds->count; i++) /* the system may have renamed them since */
        if (!pairing_of(expecteds->items[i].key)->integer)
            pairing_of(expecteds->items[i].key)->text = NULL;
    if (pair_all(expecteds, actuals))
        return "";
    pair_roughly(expecteds, actuals);
    const char *all = "";
    for (const Datum *it = expecteds->items; it != expecteds->items + expecteds->count; it++) {
        const Datum *partner = partner_of(it, actuals);
        const char *title = formatted("%s <%s>", it->text, name_of(it->key));
        all = formatted("%s%s", all,
                        partner && strcmp(partner->text, it->text) == 0
                            ? differences_by_key(formatted("%s: ", title), it, partner)
                            : difference_in(title, it, NULL));
    }
    for (const Datum *it = actuals->items; it != actuals->items + actuals->count; it++)
        if (!is_paired(it, expecteds) || datum_at(actuals, it->key) != it)
            all = formatted("%s%s", all,
                            difference_in(formatted("%s <%s>", it->text, it->key), NULL, it));
    return *all ? all : difference_in("the objects", NULL, actuals);
}

static inline Snapshot *snapshot_new(void)
{
    Snapshot *state = prestate_allocate(sizeof *state);
    state->variables.kind = state->objects.kind = DATUM_RECORD;
    state->active.kind = DATUM_SET;
    return state;
}

/* Leaves `expected` empty, for the next check. */
static inline void check_state(Sut *sut, const Snapshot *expected, const char *file, int line)
{
    Snapshot *seen = snapshot_new();
    sut_observe(sut, seen);
    const char *all =
        formatted("%s%s%s", difference_in("the active states", &expected->active, &seen->active),
                  differences_by_key("", &expected->variables, &seen->variables),
                  differences_in_objects(&expected->objects, &seen->objects));
    if (*all)
        fail_at(file, line, all);
}

static inline int set_up(void **state)
{
    *state = sut_open();
    return 0;
}

static inline int tear_down(void **state)
{
    sut_close(*state);
    for (Allocation *next; progress.allocations; progress.allocations = next) {
        next = progress.allocations->next;
        free(progress.allocations);
    }
    memset(&progress, 0, sizeof progress);
    return 0;
}

#define TEST_CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
#define STEP(call) (begin_step(#call), call)
#define expect_accepted(reply) check_reply(reply, accepted(), __FILE__, __LINE__)
#define expect_refused(reply) check_reply(reply, refused(NULL), __FILE__, __LINE__)
#define expect_error(reply, code) check_reply(reply, refused(code), __FILE__, __LINE__)
#define expect_result(reply, result) check_result(reply, result, __FILE__, __LINE__)
#define expect_actions(actions) check_actions(actions, __FILE__, __LINE__)
#define expect_state(sut, expected) check_state(sut, expected, __FILE__, __LINE__)

#endif
