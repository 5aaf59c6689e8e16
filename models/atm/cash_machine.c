#include "cash_machine.h"

enum { RIGHT_PIN = 1234, PIN_ATTEMPTS = 3 };

void cash_machine_init(CashMachine *machine, int balance)
{
    machine->mode = MODE_IDLE;
    machine->balance = balance;
    machine->attempts_left = PIN_ATTEMPTS;
}

bool cash_machine_in_session(const CashMachine *machine)
{
    return machine->mode != MODE_IDLE && machine->mode != MODE_RETAINED;
}

bool cash_machine_insert_card(CashMachine *machine)
{
    if (machine->mode != MODE_IDLE)
        return false;
    machine->attempts_left = PIN_ATTEMPTS;
    machine->mode = MODE_AWAITING_PIN;
    return true;
}

bool cash_machine_enter_pin(CashMachine *machine, int pin)
{
    if (machine->mode != MODE_AWAITING_PIN)
        return false;
    if (pin == RIGHT_PIN) {
        machine->mode = MODE_MENU;
        return true;
    }
    machine->attempts_left--;
    if (machine->attempts_left == 0)
        machine->mode = MODE_RETAINED;
    return true;
}

bool cash_machine_withdraw(CashMachine *machine, int amount, int *dispensed)
{
    if (machine->mode != MODE_MENU || amount > machine->balance)
        return false;
    machine->balance -= amount;
    *dispensed = amount;
    machine->mode = MODE_DISPENSING;
    return true;
}

bool cash_machine_deposit(CashMachine *machine, int amount)
{
    if (machine->mode != MODE_MENU)
        return false;
    machine->balance += amount;
    return true;
}

bool cash_machine_take_cash(CashMachine *machine)
{
    if (machine->mode != MODE_DISPENSING)
        return false;
    machine->mode = MODE_MENU;
    return true;
}

/* While the cash is out, the session goes on until it is taken. */
bool cash_machine_cancel(CashMachine *machine)
{
    if (!cash_machine_in_session(machine))
        return false;
    if (machine->mode != MODE_DISPENSING)
        machine->mode = MODE_IDLE;
    return true;
}

bool cash_machine_service(CashMachine *machine)
{
    if (machine->mode != MODE_RETAINED)
        return false;
    machine->mode = MODE_IDLE;
    return true;
}
