/* The oven with flags in place of states, as firmware tends to be written. */
#include "oven_adapter.h"

#include <stdlib.h>

enum { LONGEST = 4, HOT = 3, PRESSES_TO_UNLOCK = 3 };

struct Sut {
    int minutes, heat, presses_left;
    bool is_on, is_paused, is_grilling, is_cooling, is_open;
};

static bool is_idle(const Sut *sut)
{
    return !sut->is_on && !sut->is_cooling;
}

static bool is_running(const Sut *sut)
{
    return sut->is_on && !sut->is_paused;
}

static void switch_off(Sut *sut)
{
    sut->is_on = false;
    sut->is_paused = false;
    sut->is_grilling = false;
    sut->minutes = 0;
}

Reply call_add(Sut *sut, int64_t more)
{
    const int total = sut->minutes + (int)more;
    if (is_idle(sut) && sut->presses_left == 0)
        sut->minutes = total > LONGEST ? LONGEST : total;
    else if (is_running(sut) && total <= LONGEST)
        sut->minutes = total;
    else
        return refused(NULL);
    return accepted();
}

Reply call_start(Sut *sut)
{
    if (sut->is_open || sut->presses_left > 0 || is_running(sut) || sut->minutes == 0)
        return refused(NULL);
    sut->is_on = true;
    sut->is_paused = false;
    return accepted();
}

Reply call_stop(Sut *sut)
{
    if (!sut->is_on)
        return refused(NULL);
    if (sut->is_paused) {
        switch_off(sut);
        sut->heat = 0;
    } else {
        sut->is_paused = true;
    }
    return accepted();
}

Reply call_tick(Sut *sut)
{
    if (sut->is_cooling) {
        sut->heat--;
        sut->is_cooling = sut->heat > 0;
        return accepted();
    }
    if (!is_running(sut))
        return refused(NULL);
    sut->heat += sut->is_grilling ? 2 : 1;
    if (sut->heat > HOT)
        sut->heat = HOT;
    sut->minutes--;
    if (sut->minutes == 0) {
        switch_off(sut);
        sut->is_cooling = sut->heat == HOT;
        if (!sut->is_cooling)
            sut->heat = 0;
    }
    return accepted();
}

Reply call_grill(Sut *sut)
{
    if (!is_running(sut))
        return refused(NULL);
    sut->is_grilling = !sut->is_grilling;
    return accepted();
}

Reply call_open(Sut *sut)
{
    if (sut->is_open || sut->presses_left > 0 || sut->is_cooling)
        return refused(NULL);
    sut->is_open = true;
    if (sut->is_on)
        sut->is_paused = true;
    return accepted();
}

Reply call_close(Sut *sut)
{
    if (!sut->is_open)
        return refused(NULL);
    sut->is_open = false;
    return accepted();
}

Reply call_key(Sut *sut)
{
    if (sut->presses_left > 0)
        sut->presses_left--;
    else if (is_idle(sut) && !sut->is_open)
        sut->presses_left = PRESSES_TO_UNLOCK;
    else
        return refused(NULL);
    return accepted();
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
    has_active(seen, "Oven");
    has_active(seen, "Cooking");
    if (sut->is_on && !sut->is_paused) {
        has_active(seen, "Running");
        has_active(seen, sut->is_grilling ? "Grilling" : "Baking");
    } else {
        has_active(seen, sut->is_on ? "Paused" : sut->is_cooling ? "Cooling" : "Idle");
    }
    has_active(seen, "Door");
    has_active(seen, sut->is_open ? "Ajar" : sut->presses_left > 0 ? "Locked" : "Shut");
    has_variable(seen, "minutes", integer(sut->minutes));
}
