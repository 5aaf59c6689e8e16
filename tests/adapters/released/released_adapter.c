#include "released_adapter.h"

#include <stdlib.h>

struct Sut {
    bool has[3];
};

Sut *sut_open(void)
{
    return calloc(1, sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

/* Named like words of the tests, which an adapter does not see. */
Reply returns(void);
Reply returns(void)
{
    return returning(integer(1));
}

Reply call_refusals(Sut *sut, int64_t n)
{
    sut->has[n] = !sut->has[n];
    return sut->has[n] ? returns() : refused("GONE");
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    for (int n = 2, place = 0; n > 0; n--)
        if (sut->has[n])
            HAS_OBJECT(seen, formatted("%d", place++), "Row", field("id", integer(n)));
}
