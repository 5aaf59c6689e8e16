#include "registry_adapter.h"

#include "tests/adapters/gap.h"

enum { MOST_ENTRIES = 8 };

typedef struct {
    const char *name;
    int64_t x, y;
} Entry;

struct Sut {
    Entry entries[MOST_ENTRIES];
    int count;
};

Sut *sut_open(void)
{
    return open_system(sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

static Entry *entry_of(Sut *sut, const char *name)
{
    for (int i = 0; i < sut->count; i++)
        if (strcmp(sut->entries[i].name, name) == 0)
            return &sut->entries[i];
    return NULL;
}

Reply call_join(Sut *sut, const char *p)
{
    enter();
    if (entry_of(sut, p))
        return leave(accepted());
    gap("joined-twice");
    sut->entries[sut->count++].name = p;
    return leave(accepted());
}

Reply call_count(Sut *sut)
{
    enter();
    return leave(returning(integer(sut->count)));
}

Reply call_move(Sut *sut, const char *p, int64_t across, int64_t up)
{
    enter();
    Entry *entry = entry_of(sut, p);
    if (!entry)
        return leave(refused(NULL));
    entry->x = across;
    gap("half-a-move");
    entry->y = up;
    return leave(accepted());
}

Reply call_find(Sut *sut, const char *p)
{
    enter();
    const Entry *entry = entry_of(sut, p);
    if (!entry)
        return leave(refused(NULL));
    return leave(
        returning(RECORD_OF(field("x", integer(entry->x)), field("y", integer(entry->y)))));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    (void)sut, (void)seen;
}
