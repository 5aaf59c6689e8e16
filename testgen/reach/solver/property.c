#include "testgen/reach/solver/property.h"

#include "base/tunables.h"
#include "testgen/reach/solver/induction.h"
#include "testgen/reach/solver/unrolling.h"

/* Among many properties some never hold, and should not be unrolled far before induction's turn. */
enum { FEW_PROPERTIES = 4, HORIZON_OF_MANY = 3, HORIZON_OF_FEW = 12, FARTHEST_HORIZON = 384 };
enum { GROWTH = 4, FIRST_PASS_WITH_SPACER = 2 };

Term ways_meet(TermPool *pool, const GoalWays *ways)
{
    Term meets = TERM_FALSE;
    for (size_t i = 0; i < ways->count; i++)
        meets = smt_or(pool, meets, ways->items[i].meets);
    return meets;
}

Term ways_escape(TermPool *pool, const GoalWays *ways)
{
    Term escapes = TERM_FALSE;
    for (size_t i = 0; i < ways->count; i++)
        escapes = smt_or(pool, escapes, ways->items[i].escapes);
    return escapes;
}

/* One turn of each method for each open property. */
typedef struct {
    Reach *reach;
    Budget *budget;
    Unrolling *unrolling;
    Properties open;
    uint64_t work;  /* for one check */
    size_t horizon; /* the most steps */
} Pass;

static bool has_work_left(Pass *pass)
{
    size_t kept = 0;
    for (size_t i = 0; i < pass->open.count; i++)
        if (property_is_open(pass->open.items[i]))
            pass->open.items[kept++] = pass->open.items[i];
    pass->open.count = kept;
    return kept > 0 && budget_check(pass->budget);
}

/* Depth by depth, since properties at one depth share most of what the solver learns. */
static bool unroll(Pass *pass)
{
    for (size_t depth = 0; depth <= pass->horizon && has_work_left(pass); depth++) {
        for (size_t i = 0; i < pass->open.count; i++) {
            Property *property = pass->open.items[i];
            Sought sought = SOUGHT_FOUND;
            while (sought == SOUGHT_FOUND && property->depth == depth && property_is_open(property))
                sought = unrolling_advance(pass->unrolling, property, pass->work);
            if (sought == SOUGHT_FAILED)
                return false;
        }
    }
    return true;
}

/* For those that are stuck at a depth, and have no calls yet. */
static bool leap(Pass *pass)
{
    for (size_t i = 0; i < pass->open.count; i++) {
        Property *property = pass->open.items[i];
        const size_t depth = property->depth + property->depth / 2 + 2;
        if (property->best == NO_PREAMBLE && property->depth <= pass->horizon &&
            property_is_open(property) &&
            unrolling_leap(pass->unrolling, property, depth, pass->work) == SOUGHT_FAILED)
            return false;
    }
    return true;
}

/* Unrolling ends by itself where there is a cost to beat, unless steps are free. */
static bool needs_induction(const Pass *pass, const Property *property)
{
    return property->best == NO_PREAMBLE ||
           (property->depth > pass->horizon && property->lower_bound < (int64_t)property->depth);
}

static void induct(Pass *pass, bool with_spacer)
{
    bool is_needed = false;
    for (size_t i = 0; i < pass->open.count; i++)
        is_needed |= needs_induction(pass, pass->open.items[i]);
    Induction *induction =
        is_needed ? induction_open(pass->reach, pass->budget, INVARIANT_SHARE * pass->work) : NULL;
    for (size_t i = 0; induction && i < pass->open.count; i++) {
        Property *property = pass->open.items[i];
        if (needs_induction(pass, property) &&
            ((property->best == NO_PREAMBLE &&
              induction_refutes(induction, property, pass->work)) ||
             (with_spacer &&
              induction_refutes_by_spacer(induction, property, pass->work / GROWTH))))
            property->lower_bound = property->best;
    }
    if (induction)
        induction_close(induction);
}

bool properties_decide(Reach *reach, const Properties *properties, Budget *budget)
{
    Arena *scratch = arena_new(reach->arena);
    Pass pass = {reach, budget, unrolling_open(scratch, reach, budget), .work = WORK_FIRST_CHECK,
                 .horizon = properties->count <= FEW_PROPERTIES ? HORIZON_OF_FEW : HORIZON_OF_MANY};
    VEC_APPEND(scratch, &pass.open, properties);
    bool ok = true;
    for (size_t turn = 0; ok && pass.horizon <= FARTHEST_HORIZON && has_work_left(&pass); turn++) {
        ok = unroll(&pass) && (turn == 0 || leap(&pass));
        if (ok && has_work_left(&pass))
            induct(&pass, turn >= FIRST_PASS_WITH_SPACER);
        pass.horizon *= 2;
        pass.work *= GROWTH;
    }
    unrolling_close(pass.unrolling);
    arena_destroy(scratch);
    return ok;
}
