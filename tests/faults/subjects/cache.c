/* The cache as a doubly linked ring through an array, with the newest entry first. */
#include "cache_adapter.h"

#include <stdlib.h>

enum { KEYS = 4, ROOM = 3, HEAD = 0 };

typedef struct {
    int newer, older;
    int64_t content;
    bool is_held, is_pinned;
} Entry;

struct Sut {
    Entry entries[KEYS + 1];
    int count;
    bool has_pin;
};

static void detach(Sut *sut, int key)
{
    const int newer = sut->entries[key].newer;
    const int older = sut->entries[key].older;
    sut->entries[newer].older = older;
    sut->entries[older].newer = newer;
}

static void attach(Sut *sut, int key)
{
    const int newest = sut->entries[HEAD].older;
    sut->entries[key].older = newest;
    sut->entries[key].newer = HEAD;
    sut->entries[newest].newer = key;
    sut->entries[HEAD].older = key;
}

static void forget(Sut *sut, int key)
{
    detach(sut, key);
    if (sut->entries[key].is_pinned)
        sut->has_pin = false;
    sut->entries[key].is_pinned = false;
    sut->entries[key].is_held = false;
    sut->count--;
}

Reply call_put(Sut *sut, int64_t key, int64_t content)
{
    if (sut->entries[key].is_held) {
        detach(sut, (int)key);
    } else {
        int victim = sut->entries[HEAD].newer;
        if (sut->entries[victim].is_pinned)
            victim = sut->entries[victim].newer;
        if (sut->count == ROOM)
            forget(sut, victim);
        sut->count++;
    }
    attach(sut, (int)key);
    sut->entries[key].is_held = true;
    sut->entries[key].content = content;
    return accepted();
}

Reply call_get(Sut *sut, int64_t key)
{
    if (!sut->entries[key].is_held)
        return refused(NULL);
    detach(sut, (int)key);
    attach(sut, (int)key);
    return returning(integer(sut->entries[key].content));
}

Reply call_drop(Sut *sut, int64_t key)
{
    if (!sut->entries[key].is_held)
        return refused(NULL);
    forget(sut, (int)key);
    return accepted();
}

Reply call_pin(Sut *sut, int64_t key)
{
    if (!sut->entries[key].is_held || sut->has_pin)
        return refused(NULL);
    sut->entries[key].is_pinned = true;
    sut->has_pin = true;
    return accepted();
}

Reply call_clear(Sut *sut)
{
    const int count = sut->count;
    while (sut->count > 0)
        forget(sut, sut->entries[HEAD].older);
    return returning(integer(count));
}

Sut *sut_open(void)
{
    return calloc(1, sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    for (int key = 1; key <= KEYS; key++)
        has_variable(seen, formatted("value(%d)", key),
                     sut->entries[key].is_held ? integer(sut->entries[key].content) : nothing());
}
