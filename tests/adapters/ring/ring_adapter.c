#include "ring_adapter.h"

#include "tests/adapters/gap.h"

enum { CAPACITY = 8 };

struct Sut {
    int64_t items[CAPACITY];
    int64_t pushed, popped;
};

Sut *sut_open(void)
{
    return open_system(sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

Reply call_push(Sut *sut, int64_t item)
{
    enter();
    if (sut->pushed - sut->popped >= CAPACITY)
        return leave(refused(NULL));
    gap("overflow");
    sut->items[sut->pushed++ % CAPACITY] = item;
    return leave(accepted());
}

Reply call_pop(Sut *sut)
{
    enter();
    if (sut->popped >= sut->pushed)
        return leave(refused(NULL));
    gap("underflow");
    return leave(returning(integer(sut->items[sut->popped++ % CAPACITY])));
}

Reply call_size(Sut *sut)
{
    enter();
    return leave(returning(integer(sut->pushed - sut->popped)));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    (void)sut, (void)seen;
}
