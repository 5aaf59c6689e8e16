#include "tests/support/fixture.h"

#include <stdlib.h>
#include <string.h>

static void fail_for_lack_of_memory(Runtime *runtime, const char *why)
{
    (void)why;
    fail_msg("out of memory, with a limit of %zu bytes", runtime->memory_limit);
}

int fixture_set_up(void **state)
{
    Fixture *t = calloc(1, sizeof *t);
    if (!t)
        return -1;
    runtime_init(&t->runtime, fail_for_lack_of_memory);
    t->arena = arena_new_root(&t->runtime);
    t->diag = diag_new(t->arena);
    t->budget = budget_unlimited(&t->runtime);
    *state = t;
    return 0;
}

int fixture_tear_down(void **state)
{
    Fixture *t = *state;
    arena_destroy(t->arena);
    const bool balanced = t->runtime.memory_used == 0 && !t->runtime.cleanups;
    runtime_destroy(&t->runtime);
    free(t);
    return balanced ? 0 : -1;
}

const char *fixture_messages(Fixture *t)
{
    Text text = text_new(t->arena);
    for (size_t i = 0; i < t->diag.list.count; i++)
        diag_render(&text, &t->diag.list.items[i], false);
    return text_string(&text);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}
