/* The controller of a cash machine with one account. Each event says whether it was accepted. */
#ifndef CASH_MACHINE_H
#define CASH_MACHINE_H

#include <stdbool.h>

typedef enum { MODE_IDLE, MODE_AWAITING_PIN, MODE_MENU, MODE_DISPENSING, MODE_RETAINED } Mode;

typedef struct {
    Mode mode;
    int balance;
    int attempts_left;
} CashMachine;

void cash_machine_init(CashMachine *machine, int balance);
bool cash_machine_in_session(const CashMachine *machine);

bool cash_machine_insert_card(CashMachine *machine);
bool cash_machine_enter_pin(CashMachine *machine, int pin);
bool cash_machine_withdraw(CashMachine *machine, int amount, int *dispensed);
bool cash_machine_deposit(CashMachine *machine, int amount);
bool cash_machine_take_cash(CashMachine *machine);
bool cash_machine_cancel(CashMachine *machine);
bool cash_machine_service(CashMachine *machine);

#endif
