/* A race: after a preamble, some calls are made at once, each by a client of its own. They must act
 * as if they came in some order. Further calls may then ask what became of the state. */
#ifndef TESTGEN_SUITE_RACE_RACE_H
#define TESTGEN_SUITE_RACE_RACE_H

#include "testgen/suite/suite.h"

enum { RACE_MAX_CLIENTS = 64 };

typedef struct {
    State start;
    Steps preamble;
    Calls racers, postamble;
} Race;

/* One way in which the model lets a race go. */
typedef struct {
    IndexVec calls; /* of the steps after the preamble, as in race_call() */
    Test test;
} RaceOrder;

typedef VEC(RaceOrder) RaceOrders;

Race race_of_test(Arena *arena, const Test *test);

static inline State race_prestate(const Race *race)
{
    return race->preamble.count > 0 ? VEC_LAST(&race->preamble).outcome.state : race->start;
}

/* The racers count from 0, and then the postamble. */
static inline const Call *race_call(const Race *race, size_t number)
{
    return number < race->racers.count ? &race->racers.items[number]
                                       : &race->postamble.items[number - race->racers.count];
}

/* A racer hopes for nothing: whatever the system chooses is checked. */
static inline Call call_without_picks(const Call *call)
{
    return (Call){call->operation, call->arguments, call->inputs};
}

static inline bool outcome_is_foreseen(const Outcome *outcome)
{
    return outcome->kind == OUTCOME_TAKEN ||
           (outcome->kind == OUTCOME_NOT_ENABLED && !outcome->is_undefined);
}

/* Whether a test may make it: in every order, the model says what each call does. */
bool race_is_playable(Interpreter *interp, Arena *arena, const Model *model, const Race *race);

/* Of a playable race. The first has the racers as they are listed. */
RaceOrders race_orders(Interpreter *interp, Arena *arena, const Model *model, const Race *race,
                       size_t most);

/* With further clients that repeat the racers, as far as it stays playable. */
Race race_crowded(Interpreter *interp, Arena *arena, const Model *model, Race race, size_t clients);

/* Whether it can be made beside others: it sets no inputs, and passes only living objects. */
bool call_may_race(const Model *model, State state, const Call *call);

/* Whether a caller can tell the two from each other. */
bool replies_differ(const Outcome *a, const Outcome *b);

#endif
