/* Mending needs no search. The solver names one valid row with the wanted combination, its witness,
 * and a broken constraint takes over values from the witness, guided by the parts of its formula
 * that differ, until it holds. Every step comes closer to the witness, so this ends. */
#include "testgen/combine/rules.h"

#include "base/intern.h"
#include "testgen/combine/solver.h"

#include <string.h>

enum { MAX_WITNESS_CELLS = 1 << 22 }; /* beyond this all witnesses are forgotten */
enum { MANY_PARAMETERS = 40, SMALL_CONSTRAINT = 8 };

struct Rules {
    Arena *arena;
    const CombineModel *model;
    Solver *solver;
    Formulas *on_parameter;
    bool is_satisfiable;
    Index *valid; /* the last answer of rules_complete() */
    Index *trial, *open;
    IndexVec differing;

    Arena *witness_arena;
    Interner witnessed; /* combinations, without the parameters that no constraint mentions */
    CombineRows witnesses;
    Combination key;
};

static void list_under_parameters(Rules *rules, const Formula *constraint, const Formula *part)
{
    for (size_t i = 0; i < part->operands.count; i++)
        list_under_parameters(rules, constraint, part->operands.items[i]);
    if (part->kind != FORMULA_AMONG)
        return;
    Formulas *listed = &rules->on_parameter[part->parameter];
    if (listed->count == 0 || VEC_LAST(listed) != constraint)
        VEC_PUSH(rules->arena, listed, constraint);
}

static void add_constraint(Rules *rules, const Formula *constraint)
{
    if (constraint->kind == FORMULA_AT_LEAST && constraint->least == constraint->operands.count &&
        !constraint->has_cases) {
        for (size_t i = 0; i < constraint->operands.count; i++)
            add_constraint(rules, constraint->operands.items[i]);
    } else if (formula_truth(constraint, rules->open) != TRUTH_TRUE) {
        list_under_parameters(rules, constraint, constraint);
        solver_require(rules->solver, constraint);
    }
}

Rules *rules_new(Arena *arena, const CombineModel *model, const Formula *further, Budget *budget)
{
    const size_t width = model->parameters.count;
    Rules *rules = ARENA_NEW(arena, Rules);
    *rules = (Rules){.arena = arena,
                     .model = model,
                     .solver = solver_new(arena, model),
                     .on_parameter = ARENA_ARRAY(arena, Formulas, width),
                     .valid = ARENA_ARRAY(arena, Index, width),
                     .trial = ARENA_ARRAY(arena, Index, width),
                     .open = combine_open_row(arena, model),
                     .witness_arena = arena_new(arena)};
    for (size_t i = 0; i < model->constraints.count; i++)
        add_constraint(rules, model->constraints.items[i]);
    add_constraint(rules, further);
    rules->is_satisfiable = solver_solve(rules->solver, NULL, NULL, rules->valid, budget);
    return rules;
}

void rules_destroy(Rules *rules)
{
    solver_destroy(rules->solver);
}

bool rules_are_satisfiable(const Rules *rules)
{
    return rules->is_satisfiable;
}

bool rules_mention(const Rules *rules, Index parameter)
{
    return rules->on_parameter[parameter].count > 0;
}

static const Formula *first_broken(const Rules *rules, const Index *row, Index parameter,
                                   Budget *budget)
{
    const Formulas *constraints = &rules->on_parameter[parameter];
    for (size_t i = 0; i < constraints->count; i++) {
        budget_spend(budget, constraints->items[i]->size);
        if (formula_truth(constraints->items[i], row) == TRUTH_FALSE)
            return constraints->items[i];
    }
    return NULL;
}

bool rules_allow(const Rules *rules, const Index *row, Index parameter, Budget *budget)
{
    return !first_broken(rules, row, parameter, budget);
}

static bool allow_each(const Rules *rules, const Index *row, const IndexVec *parameters,
                       Budget *budget)
{
    for (size_t i = 0; i < parameters->count; i++)
        if (!rules_allow(rules, row, parameters->items[i], budget))
            return false;
    return true;
}

/* Gives some parameter of the formula that `partial` leaves open a value that suits all its
 * constraints in the trial. */
static bool adapt_one(Rules *rules, const Formula *formula, const Index *partial, Budget *budget)
{
    for (size_t i = 0; i < formula->operands.count; i++)
        if (adapt_one(rules, formula->operands.items[i], partial, budget))
            return true;
    const Index parameter = formula->parameter;
    if (formula->kind != FORMULA_AMONG || partial[parameter] != NO_INDEX)
        return false;
    const Index before = rules->trial[parameter];
    for (Index value = 0; value < rules->model->parameters.items[parameter].value_count; value++) {
        rules->trial[parameter] = value;
        if (rules_allow(rules, rules->trial, parameter, budget))
            return true;
    }
    rules->trial[parameter] = before;
    return false;
}

/* The solver goes through all parameters each time, when mostly a neighbour only has to give way.
 * Each change mends a constraint and breaks none. */
static bool adapt_neighbours(Rules *rules, const Index *partial, Budget *budget)
{
    for (size_t i = 0; i < rules->differing.count; i++)
        for (const Formula *broken;
             (broken = first_broken(rules, rules->trial, rules->differing.items[i], budget));)
            if (broken->size > SMALL_CONSTRAINT || !adapt_one(rules, broken, partial, budget))
                return false;
    return true;
}

const Index *rules_complete(Rules *rules, const Index *partial, Budget *budget)
{
    const size_t width = rules->model->parameters.count;
    if (!rules->is_satisfiable)
        return NULL;
    rules->differing.count = 0;
    for (Index parameter = 0; parameter < width; parameter++) {
        const Index value = partial[parameter];
        rules->trial[parameter] = value == NO_INDEX ? rules->valid[parameter] : value;
        if (rules->trial[parameter] != rules->valid[parameter])
            VEC_PUSH(rules->arena, &rules->differing, parameter);
    }
    if (allow_each(rules, rules->trial, &rules->differing, budget))
        return memcpy(rules->valid, rules->trial, width * sizeof(Index));
    if (!allow_each(rules, partial, &rules->differing, budget))
        return NULL;
    if (width > MANY_PARAMETERS && adapt_neighbours(rules, partial, budget))
        return memcpy(rules->valid, rules->trial, width * sizeof(Index));
    return solver_solve(rules->solver, partial, NULL, rules->valid, budget) ? rules->valid : NULL;
}

static const Index *find_witness(Rules *rules, Budget *budget)
{
    const Combination *key = &rules->key;
    for (size_t i = 0; i < key->count; i++)
        rules->open[key->items[i].parameter] = key->items[i].value;
    const bool found = solver_solve(rules->solver, rules->open, NULL, rules->trial, budget);
    for (size_t i = 0; i < key->count; i++)
        rules->open[key->items[i].parameter] = NO_INDEX;
    if (!found)
        return NULL;
    if (rules->witnesses.count * rules->model->parameters.count > MAX_WITNESS_CELLS) {
        arena_clear(rules->witness_arena);
        rules->witnessed = (Interner){0};
        rules->witnesses = (CombineRows){0};
    }
    intern_bytes(rules->witness_arena, &rules->witnessed, key->items, key->count * sizeof(Choice));
    VEC_PUSH(rules->witness_arena, &rules->witnesses,
             combine_copy_row(rules->witness_arena, rules->model, rules->trial));
    return VEC_LAST(&rules->witnesses);
}

static const Index *witness_of(Rules *rules, const Combination *combination, Budget *budget)
{
    Combination *key = &rules->key;
    key->count = 0;
    for (size_t i = 0; i < combination->count; i++)
        if (rules_mention(rules, combination->items[i].parameter))
            VEC_PUSH(rules->arena, key, combination->items[i]);
    const Index known =
        intern_find_bytes(&rules->witnessed, key->items, key->count * sizeof(Choice));
    return known != NO_INDEX ? rules->witnesses.items[known] : find_witness(rules, budget);
}

typedef struct {
    Arena *arena;
    Index *row;
    const Index *witness;
    IndexVec *changed;
    Random *random;
} Mending;

/* The formula has the wanted truth in the witness but not in the row, so a value must change. */
static void approach_witness(Mending *mending, const Formula *formula, RowTruth wanted)
{
    if (formula->kind == FORMULA_AMONG) {
        mending->row[formula->parameter] = mending->witness[formula->parameter];
        VEC_PUSH(mending->arena, mending->changed, formula->parameter);
        return;
    }
    if (formula->kind == FORMULA_NOT) {
        approach_witness(mending, formula->operands.items[0], TRUTH_TRUE - wanted);
        return;
    }
    const size_t count = formula->operands.count;
    const size_t start = random_below(mending->random, count);
    for (size_t i = 0; i < count; i++) {
        const Formula *operand = formula->operands.items[(start + i) % count];
        if (formula_truth(operand, mending->row) != wanted &&
            formula_truth(operand, mending->witness) == wanted) {
            approach_witness(mending, operand, wanted);
            return;
        }
    }
}

bool rules_mend(Rules *rules, Index *row, const Combination *combination, IndexVec *changed,
                Random *random, Budget *budget)
{
    Mending mending = {rules->arena, row, NULL, changed, random};
    for (size_t i = 0; i < changed->count;) {
        const Formula *broken = first_broken(rules, row, changed->items[i], budget);
        if (!broken) {
            i++;
            continue;
        }
        if (!mending.witness)
            mending.witness = witness_of(rules, combination, budget);
        if (!mending.witness || !budget_spend(budget, 2 * broken->size))
            return false;
        approach_witness(&mending, broken, TRUTH_TRUE);
    }
    return true;
}
