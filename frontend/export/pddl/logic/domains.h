/* The values that fluents and terms can take: a superset of those that occur, found by letting
 * values flow through the assignments until nothing new arrives. A guard stops the values that it
 * can be seen to exclude, so a counter with a wide type and a low limit stays small. */
#ifndef FRONTEND_EXPORT_PDDL_LOGIC_DOMAINS_H
#define FRONTEND_EXPORT_PDDL_LOGIC_DOMAINS_H

#include "base/budget.h"
#include "frontend/export/pddl/logic/compute.h"

enum {
    DOMAIN_MAX_VALUES = 250000,
    TABLE_MAX_ROWS = 2000000, /* combinations of the inputs of one computation */
};

typedef struct Flow Flow;

struct Domain {
    Values values; /* in the order found */
    Interner seen;
    VEC(Flow *) readers;
    Node *too_large; /* the computation that passed a limit, so that values are missing */
};

typedef struct Domains Domains;

Domains *domains_start(Logic *logic, Computer *computer, Budget *budget);

void domains_add_value(Domains *domains, Fluent *fluent, Value value);

/* The fluent may be given the term's value where the guard holds. */
void domains_add_flow(Domains *domains, const Fluent *fluent, Node *term, Node *guard);

/* Complete once all values and flows were added, unless the budget has run out. */
const Domain *domains_of(Domains *domains, Node *term);
const Domain *domains_of_fluent(Domains *domains, const Fluent *fluent);

#endif
