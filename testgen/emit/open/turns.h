/* A test of a system that chooses, speaks and waits, for playing without the model. It goes in
 * turns: a call, a wait, or both, and then a look at all that the system has said and at its state.
 * Each turn lists what the model allows there, from every state that the system may be in after
 * the turns before. Where that list cannot be complete, the test can no longer fail. */
#ifndef TESTGEN_EMIT_OPEN_TURNS_H
#define TESTGEN_EMIT_OPEN_TURNS_H

#include "testgen/emit/expectations.h"
#include "testgen/emit/open/binding.h"

/* Beyond these a turn's list is not complete. */
enum { TURN_MAX_WAYS = 32, TURN_MAX_STATES = 64, TURN_MAX_EXPECTATIONS = 200 };
enum { TEST_MAX_STEPS_TRIED = 20000 };

/* What a test may see in a turn. */
typedef struct {
    Expectations expectations;
    const char *words;
    bool strays; /* from the test's path */
} Way;

typedef struct {
    size_t first_step;
    const ScriptStep *call; /* or NULL */
    int64_t wait;
    VEC(Way) ways; /* the first is the one that the test hopes for */

    /* Each is set in one turn at most, and holds from then on. */
    bool is_unsure;
    bool needs_fake_clock; /* to be sure */
} Turn;

typedef struct {
    Test test;
    Bindings bindings;
    VEC(Turn) turns; /* the first has no call */
} OpenScript;

OpenScript open_script_of(const Binder *binder, Arena *arena, const Suite *suite,
                          const Test *planned);

#endif
