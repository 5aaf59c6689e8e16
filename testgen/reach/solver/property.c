#include "testgen/reach/solver/property.h"

#include "base/tunables.h"
#include "testgen/reach/solver/induction.h"
#include "testgen/reach/solver/unrolling.h"

/* Among many properties some never hold, and should not be unrolled far before induction's turn. */
enum { FEW_PROPERTIES = 4, HORIZON_OF_MANY = 3, HORIZON_OF_FEW = 12, FARTHEST_HORIZON = 384 };
enum { GROWTH = 4, FIRST_PASS_WITH_SPACER = 2 };
enum { SHORT_TEXT = 10, LAST_PASS_WITH_SHORT_TEXT = 2 };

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
    uint64_t work;        /* for one check */
    uint64_t end_of_turn; /* of the unrolling, in work done */
    size_t horizon;       /* the most steps */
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

static bool has_turn_left(const Pass *pass)
{
    return pass->budget->work_done < pass->end_of_turn;
}

/* Depth by depth, since properties at one depth share most of what the solver learns. */
static bool unroll(Pass *pass)
{
    for (size_t depth = 0; depth <= pass->horizon && has_work_left(pass); depth++) {
        for (size_t i = 0; i < pass->open.count && has_turn_left(pass); i++) {
            Property *property = pass->open.items[i];
            Sought sought = property->is_only_to_refute ? SOUGHT_NONE : SOUGHT_FOUND;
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
        const size_t depths[] = {property->depth + property->depth / 2 + 2, pass->horizon};
        const size_t leaps = depths[0] < depths[1] ? 2 : 1;
        const bool is_stuck = property->depth <= pass->horizon && !property->is_only_to_refute;
        for (size_t k = 0; is_stuck && k < leaps && has_turn_left(pass); k++)
            if (property->best == NO_PREAMBLE && property_is_open(property) &&
                unrolling_leap(pass->unrolling, property, depths[k], pass->work) == SOUGHT_FAILED)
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
    bool is_needed = false, is_all_that_is_left = true;
    for (size_t i = 0; i < pass->open.count; i++) {
        is_needed |= needs_induction(pass, pass->open.items[i]);
        is_all_that_is_left &= pass->open.items[i]->is_only_to_refute;
    }
    const uint64_t work = is_all_that_is_left ? WORK_UNLIMITED : INVARIANT_SHARE * pass->work;
    Induction *induction = is_needed ? induction_open(pass->reach, pass->budget, work) : NULL;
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

static bool take_turns(Reach *reach, const Properties *properties, size_t longest_text,
                       Budget *budget)
{
    Arena *scratch = arena_new(reach->arena);
    Pass pass = {reach, budget, unrolling_open(scratch, reach, longest_text, budget),
                 .work = WORK_FIRST_CHECK,
                 .horizon = properties->count <= FEW_PROPERTIES ? HORIZON_OF_FEW : HORIZON_OF_MANY};
    VEC_APPEND(scratch, &pass.open, properties);
    bool ok = true;
    for (size_t turn = 0; ok && pass.horizon <= FARTHEST_HORIZON && has_work_left(&pass); turn++) {
        pass.end_of_turn = budget->work_done + UNROLLING_SHARE * pass.work;
        ok = unroll(&pass) && (turn == 0 || leap(&pass));
        if (ok && longest_text == 0 && has_work_left(&pass))
            induct(&pass, turn >= FIRST_PASS_WITH_SPACER);
        pass.horizon *= longest_text == 0 ? 2 : 1;
        pass.work *= GROWTH;
        if (longest_text > 0 && turn == LAST_PASS_WITH_SHORT_TEXT)
            break;
    }
    unrolling_close(pass.unrolling);
    arena_destroy(scratch);
    return ok;
}

static bool is_long_text(const Type *type)
{
    return type->kind == TYPE_STRING && type->max_length > SHORT_TEXT;
}

static bool takes_long_text(const Model *model)
{
    for (size_t i = 0; i < model->operations.count; i++)
        for (size_t k = 0; k < model->operations.items[i].params.count; k++)
            if (type_has_part(model->operations.items[i].params.items[k]->type, is_long_text))
                return true;
    return false;
}

/* Short text is far cheaper to encode, and mostly enough to find what there is. */
static bool try_short_text(Reach *reach, const Properties *properties, Budget *budget)
{
    Arena *scratch = arena_new(reach->arena);
    Properties unfound = {0};
    for (size_t i = 0; i < properties->count; i++) {
        properties->items[i]->has_doubt = properties->items[i]->best == NO_PREAMBLE;
        if (properties->items[i]->has_doubt)
            VEC_PUSH(scratch, &unfound, properties->items[i]);
    }
    Budget part = budget_part(budget, (budget->work_limit - budget->work_done) / SHORT_TEXT_SHARE);
    const bool ok = take_turns(reach, &unfound, SHORT_TEXT, &part);
    budget_settle(budget, &part);
    for (size_t i = 0; i < unfound.count; i++) {
        unfound.items[i]->has_doubt = false;
        unfound.items[i]->depth = 0;
    }
    arena_destroy(scratch);
    return ok;
}

bool properties_decide(Reach *reach, const Properties *properties, Budget *budget)
{
    return (!takes_long_text(reach->model) || try_short_text(reach, properties, budget)) &&
           take_turns(reach, properties, 0, budget);
}
