/* An incremental SAT solver: CaDiCaL. */
#ifndef BASE_SAT_H
#define BASE_SAT_H

#include "base/budget.h"

typedef struct CCaDiCaL Sat;
typedef int SatLiteral; /* a variable, from 1; its negative is its negation */

typedef enum { SAT_UNDECIDED = 0, SAT_SATISFIABLE = 10, SAT_UNSATISFIABLE = 20 } SatAnswer;

Sat *sat_open(void);
void sat_close(Sat *sat);

/* To the clause in the making; 0 ends it. */
void sat_add(Sat *sat, SatLiteral literal);

/* For the next search only. */
void sat_assume(Sat *sat, SatLiteral literal);

/* It stops when the budget runs out. */
SatAnswer sat_search(Sat *sat, Budget *budget, uint64_t work_per_conflict);

/* After a satisfiable search. */
bool sat_holds(Sat *sat, SatLiteral literal);

#endif
