/* A parameter gets one variable for each of its values when a formula first mentions it, and each
 * node of a formula gets a variable that is tied to its meaning in both directions. A model without
 * constraints never starts CaDiCaL. */
#include "testgen/combine/solver.h"

enum { WORK_PER_CALL = 200, WORK_PER_VARIABLE = 4 };

struct Solver {
    Arena *arena;
    const CombineModel *model;
    Sat *sat;
    SatLiteral last_variable;
    SatLiteral *first_value; /* by parameter: the variable of value 0, or 0 if it has none yet */
    IndexVec mentioned;
};

Solver *solver_new(Arena *arena, const CombineModel *model)
{
    Solver *solver = ARENA_NEW(arena, Solver);
    *solver = (Solver){arena, model,
                       .first_value = ARENA_ARRAY(arena, SatLiteral, model->parameters.count)};
    return solver;
}

void solver_destroy(Solver *solver)
{
    if (solver->sat)
        sat_close(solver->sat);
}

/* 0 ends the clause. */
static void add(Solver *solver, SatLiteral literal)
{
    if (!solver->sat)
        solver->sat = sat_open();
    sat_add(solver->sat, literal);
}

static void add_implication(Solver *solver, SatLiteral premise, SatLiteral conclusion)
{
    add(solver, -premise);
    add(solver, conclusion);
    add(solver, 0);
}

static SatLiteral any_of(Solver *solver, const SatLiteral *literals, size_t count)
{
    if (count == 1)
        return literals[0];
    const SatLiteral any = ++solver->last_variable;
    for (size_t i = 0; i < count; i++)
        add_implication(solver, literals[i], any);
    add(solver, -any);
    for (size_t i = 0; i < count; i++)
        add(solver, literals[i]);
    add(solver, 0);
    return any;
}

SatLiteral solver_either(Solver *solver, SatLiteral a, SatLiteral b)
{
    return any_of(solver, (SatLiteral[]){a, b}, 2);
}

/* Exactly one value holds. "At most one" is a chain of "one so far", which keeps it linear. The
 * variables of that chain follow those of the values. */
static SatLiteral first_value_of(Solver *solver, Index parameter)
{
    if (solver->first_value[parameter])
        return solver->first_value[parameter];
    const SatLiteral first = solver->last_variable + 1;
    solver->last_variable += (SatLiteral)solver->model->parameters.items[parameter].value_count;
    const SatLiteral last = solver->last_variable;
    SatLiteral one_so_far = first;
    for (SatLiteral value = first + 1; value <= last; value++) {
        add_implication(solver, one_so_far, -value);
        one_so_far = solver_either(solver, one_so_far, value);
    }
    add(solver, one_so_far);
    add(solver, 0);
    VEC_PUSH(solver->arena, &solver->mentioned, parameter);
    return solver->first_value[parameter] = first;
}

/* That the value is no higher than `most`. */
static SatLiteral up_to(Solver *solver, Index parameter, Index most)
{
    const SatLiteral first = first_value_of(solver, parameter);
    const Index value_count = solver->model->parameters.items[parameter].value_count;
    return most == 0 ? first : first + (SatLiteral)(value_count + most - 1);
}

static SatLiteral among(Solver *solver, const Formula *formula)
{
    const SatLiteral first = first_value_of(solver, formula->parameter);
    const Index value_count = solver->model->parameters.items[formula->parameter].value_count;
    Index inside = 0, changes = 0, last_change = 0;
    for (Index value = 0; value < value_count; value++) {
        inside += bits_has(formula->values, value);
        if (value > 0 && bits_has(formula->values, value) != bits_has(formula->values, value - 1)) {
            changes++;
            last_change = value;
        }
    }
    if (changes == 1) /* as in every comparison of values that are in order */
        return (bits_has(formula->values, 0) ? 1 : -1) *
               up_to(solver, formula->parameter, last_change - 1);
    const bool lists_inside = 2 * inside <= value_count;
    SatLiterals listed = {0};
    for (Index value = 0; value < value_count; value++)
        if (bits_has(formula->values, value) == lists_inside)
            VEC_PUSH(solver->arena, &listed, first + (SatLiteral)value);
    return (lists_inside ? 1 : -1) * any_of(solver, listed.items, listed.count);
}

/* A sequential counter: reached[n] holds if more than n of the literals so far do. */
static SatLiteral counted(Solver *solver, const SatLiterals *literals, size_t least)
{
    SatLiteral *reached = ARENA_ARRAY(solver->arena, SatLiteral, least);
    for (size_t n = 0; n < least; n++)
        reached[n] = any_of(solver, NULL, 0);
    for (size_t i = 0; i < literals->count; i++) {
        const SatLiteral next = literals->items[i];
        for (size_t n = least - 1; n > 0; n--) {
            const SatLiteral reached_by_next = -solver_either(solver, -reached[n - 1], -next);
            reached[n] = solver_either(solver, reached[n], reached_by_next);
        }
        reached[0] = solver_either(solver, reached[0], next);
    }
    return reached[least - 1];
}

static SatLiteral at_least(Solver *solver, const Formula *formula)
{
    const bool is_all = formula->least == formula->operands.count;
    SatLiterals operands = {0};
    for (size_t i = 0; i < formula->operands.count; i++) {
        const SatLiteral operand = solver_literal(solver, formula->operands.items[i]);
        VEC_PUSH(solver->arena, &operands, is_all ? -operand : operand);
    }
    if (is_all)
        return -any_of(solver, operands.items, operands.count);
    if (formula->least == 0)
        return -any_of(solver, NULL, 0);
    return formula->least == 1 ? any_of(solver, operands.items, operands.count)
                               : counted(solver, &operands, formula->least);
}

SatLiteral solver_literal(Solver *solver, const Formula *formula)
{
    switch (formula->kind) {
    case FORMULA_NOT: return -solver_literal(solver, formula->operands.items[0]);
    case FORMULA_AT_LEAST: return at_least(solver, formula);
    case FORMULA_AMONG: break;
    }
    return among(solver, formula);
}

void solver_require(Solver *solver, const Formula *formula)
{
    add(solver, solver_literal(solver, formula));
    add(solver, 0);
}

static Index value_found(Solver *solver, Index parameter)
{
    const SatLiteral first = solver->first_value[parameter];
    SatLiteral value = first;
    while (!sat_holds(solver->sat, value))
        value++;
    return (Index)(value - first);
}

static bool search(Solver *solver, const Index *partial, const SatLiterals *assumptions,
                   Budget *budget)
{
    for (size_t i = 0; partial && i < solver->mentioned.count; i++) {
        const Index parameter = solver->mentioned.items[i];
        if (partial[parameter] != NO_INDEX)
            sat_assume(solver->sat,
                       solver->first_value[parameter] + (SatLiteral)partial[parameter]);
    }
    for (size_t i = 0; assumptions && i < assumptions->count; i++)
        sat_assume(solver->sat, assumptions->items[i]);
    return sat_search(solver->sat, budget, 0) == SAT_SATISFIABLE;
}

bool solver_solve(Solver *solver, const Index *partial, const SatLiterals *assumptions, Index *row,
                  Budget *budget)
{
    if (!budget_spend(budget, WORK_PER_CALL + WORK_PER_VARIABLE * (uint64_t)solver->last_variable))
        return false;
    if (solver->sat && !search(solver, partial, assumptions, budget))
        return false;
    for (size_t i = 0; i < solver->mentioned.count; i++)
        row[solver->mentioned.items[i]] = value_found(solver, solver->mentioned.items[i]);
    for (size_t parameter = 0; partial && parameter < solver->model->parameters.count; parameter++)
        if (partial[parameter] != NO_INDEX)
            row[parameter] = partial[parameter];
    return true;
}
