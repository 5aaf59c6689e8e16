#include "accounts_adapter.h"

#include "tests/adapters/gap.h"

struct Sut {
    int64_t balances[3];
};

Sut *sut_open(void)
{
    return open_system(sizeof(Sut));
}

void sut_close(Sut *sut)
{
    free(sut);
}

Reply call_deposit(Sut *sut, int64_t a, int64_t n)
{
    enter();
    const int64_t old = sut->balances[a];
    gap("lost-deposit");
    sut->balances[a] = old + n;
    return leave(accepted());
}

Reply call_withdraw(Sut *sut, int64_t a, int64_t n)
{
    enter();
    if (sut->balances[a] < n)
        return leave(refused(NULL));
    gap("overdraft");
    sut->balances[a] -= n;
    return leave(accepted());
}

Reply call_transfer(Sut *sut, int64_t a, int64_t b, int64_t n)
{
    enter();
    if (a == b || sut->balances[a] < n)
        return leave(refused(NULL));
    sut->balances[a] -= n;
    gap("half-a-transfer");
    sut->balances[b] += n;
    return leave(accepted());
}

/* Under this fault every answer is right, and only ThreadSanitizer can object. */
Reply call_look(Sut *sut, int64_t a)
{
    if (strcmp(planted, "unlocked-read") == 0)
        return returning(integer(sut->balances[a]));
    enter();
    return leave(returning(integer(sut->balances[a])));
}

Reply call_total(Sut *sut)
{
    enter();
    return leave(returning(integer(sut->balances[0] + sut->balances[1] + sut->balances[2])));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    (void)sut, (void)seen;
}
