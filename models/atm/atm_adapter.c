/* Connects the tests generated from atm.yaml to the cash machine's controller. */
#include "atm_adapter.h"

#include "cash_machine.h"

#include <stdlib.h>
#include <string.h>

enum { OPENING_BALANCE = 100 };

static const char *const mode_names[] = {"Idle", "AwaitingPin", "Menu", "Dispensing",
                                         "CardRetained"};

struct Sut {
    CashMachine machine;
};

Sut *sut_open(void)
{
    Sut *sut = calloc(1, sizeof(Sut));
    cash_machine_init(&sut->machine, OPENING_BALANCE);
    return sut;
}

void sut_close(Sut *sut)
{
    free(sut);
}

static Reply reply_for(bool is_accepted)
{
    return is_accepted ? accepted() : refused(NULL);
}

Reply call_insert_card(Sut *sut)
{
    return reply_for(cash_machine_insert_card(&sut->machine));
}

Reply call_enter_pin(Sut *sut, int64_t pin)
{
    return reply_for(cash_machine_enter_pin(&sut->machine, (int)pin));
}

Reply call_withdraw(Sut *sut, int64_t amount)
{
    int dispensed = 0;
    return cash_machine_withdraw(&sut->machine, (int)amount, &dispensed)
               ? returning(integer(dispensed))
               : refused(NULL);
}

Reply call_deposit(Sut *sut, int64_t amount)
{
    return reply_for(cash_machine_deposit(&sut->machine, (int)amount));
}

Reply call_take_cash(Sut *sut)
{
    return reply_for(cash_machine_take_cash(&sut->machine));
}

Reply call_cancel(Sut *sut)
{
    return reply_for(cash_machine_cancel(&sut->machine));
}

Reply call_service(Sut *sut)
{
    return reply_for(cash_machine_service(&sut->machine));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    if (cash_machine_in_session(&sut->machine))
        has_active(seen, "Session");
    has_active(seen, mode_names[sut->machine.mode]);
    has_variable(seen, "balance", integer(sut->machine.balance));
}

void sut_set_state(Sut *sut, const Snapshot *state)
{
    const char *innermost = state->active.items[state->active.count - 1].text;
    cash_machine_init(&sut->machine, (int)datum_at(&state->variables, "balance")->integer);
    sut->machine.attempts_left -= (int)datum_at(&state->variables, "tries")->integer;
    for (Mode mode = MODE_IDLE; mode <= MODE_RETAINED; mode++)
        if (strcmp(mode_names[mode], innermost) == 0)
            sut->machine.mode = mode;
}
