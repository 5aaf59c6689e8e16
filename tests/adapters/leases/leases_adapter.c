#include "leases_adapter.h"

#include "tests/adapters/gap.h"

enum { MOST_LEASES = 3 };

struct Sut {
    int64_t holders[MOST_LEASES];
    int opened, closed;
};

Sut *sut_open(void)
{
    return open_system(sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

Reply call_open(Sut *sut)
{
    enter();
    const int number = sut->opened;
    gap("same-name");
    sut->holders[number] = 1;
    sut->opened = number + 1;
    return leave(returning(object(formatted("%d", number))));
}

Reply call_share(Sut *sut, const char *l)
{
    int64_t *holders = &sut->holders[l[0] - '0'];
    enter();
    if (*holders == 0)
        return leave(refused(NULL));
    gap("revival");
    ++*holders;
    return leave(accepted());
}

Reply call_release(Sut *sut, const char *l)
{
    int64_t *holders = &sut->holders[l[0] - '0'];
    enter();
    if (*holders == 0)
        return leave(refused("CLOSED"));
    if (*holders > 1) {
        --*holders;
        return leave(accepted());
    }
    sut->closed++;
    gap("double-close");
    *holders = 0;
    return leave(accepted());
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    has_variable(seen, "closed", integer(sut->closed));
    for (int i = 0; i < sut->opened; i++)
        HAS_OBJECT(seen, formatted("%d", i), "Lease", field("holders", integer(sut->holders[i])));
}
