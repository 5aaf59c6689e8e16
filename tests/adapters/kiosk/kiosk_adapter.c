#include "kiosk_adapter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TOKENS = 8, TOKEN_SIZE = 24 };
#define MINUTE INT64_C(60000)
#define NEVER INT64_MAX

static const char *const prize_names[] = {"pen", "mug"};

struct Sut {
    char tokens[MOST_TOKENS][TOKEN_SIZE];
    size_t token_count;
    bool prizes[2], won[2];
    int64_t now, ships_at, dims_at;
};

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static int64_t below(int64_t bound)
{
    static int64_t dice;
    const char *seed = getenv("SEED");
    dice = dice ? dice : 1 + (seed ? atoi(seed) : 0);
    dice = dice * 48271 % 2147483647;
    return dice % bound;
}

static int64_t between(int64_t least, int64_t most)
{
    const int64_t choices[] = {least, most, least + below(most - least)};
    return choices[below(3)];
}

static int take_any(bool *set)
{
    const int taken = set[0] && set[1] ? (int)below(2) : set[1];
    set[taken] = false;
    return taken;
}

Sut *sut_open(void)
{
    Sut *sut = calloc(1, sizeof *sut);
    sut->ships_at = sut->dims_at = NEVER;
    return sut;
}

void sut_close(Sut *sut)
{
    free(sut);
}

Reply call_login(Sut *sut)
{
    const bool repeats = has_fault("token") && sut->token_count > 0;
    char *token = sut->tokens[repeats ? 0 : sut->token_count++];
    if (!repeats)
        snprintf(token, TOKEN_SIZE, "t%lld", (long long)below(2147483647));
    return returning(RECORD_OF(field("token", text(token))));
}

Reply call_logout(Sut *sut, const char *token)
{
    for (size_t i = 0; i < sut->token_count; i++) {
        if (strcmp(sut->tokens[i], token) == 0) {
            memmove(sut->tokens[i], sut->tokens[--sut->token_count], TOKEN_SIZE);
            return accepted();
        }
    }
    return refused(has_fault("code") ? "EPERM" : below(2) ? "ENOENT" : "EINVAL");
}

Reply call_stock(Sut *sut, const char *prize)
{
    if (sut->dims_at != NEVER && !has_fault("calm") && below(10) < 3)
        return refused("EBUSY");
    sut->prizes[strcmp(prize, "mug") == 0] = true;
    return accepted();
}

Reply call_draw(Sut *sut)
{
    if (!sut->prizes[0] && !sut->prizes[1])
        return refused(NULL);
    const int prize = take_any(sut->prizes);
    sut->won[prize] = true;
    if (sut->ships_at == NEVER && !has_fault("silent"))
        sut->ships_at = sut->now + between(0, 1000);
    sut_wait(sut, 0);
    return returning(text(prize_names[prize]));
}

Reply call_touch(Sut *sut)
{
    sut->dims_at = sut->now + (has_fault("early") ? MINUTE : between(30 * MINUTE, 40 * MINUTE));
    return accepted();
}

void sut_wait(Sut *sut, int64_t milliseconds)
{
    sut->now += milliseconds;
    while (sut->ships_at <= sut->now) {
        note_output("shipped", RECORD_OF(field("prize", text(prize_names[take_any(sut->won)]))));
        sut->ships_at = sut->won[0] || sut->won[1] ? sut->ships_at + between(0, 1000) : NEVER;
    }
    sut->dims_at = sut->dims_at <= sut->now ? NEVER : sut->dims_at;
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    Datum tokens = empty_set(), prizes = empty_set();
    for (size_t i = 0; i < sut->token_count; i++)
        prestate_append(&tokens, text(sut->tokens[i]));
    for (int i = 0; i < 2; i++)
        if (sut->prizes[i])
            prestate_append(&prizes, text(prize_names[i]));
    has_variable(seen, "tokens", tokens);
    has_variable(seen, "prizes", prizes);
    has_active(seen, sut->dims_at == NEVER ? "Dark" : "Lit");
}
