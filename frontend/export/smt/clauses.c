#include "frontend/export/smt/clauses.h"

#include "base/sat.h"
#include "frontend/export/smt/bits.h"

enum { WORK_PER_GATE = 100, WORK_PER_CHECK_AND_VARIABLE = 4, WORK_PER_CONFLICT = 2000 };

struct Clauses {
    TermWalk walk;
    Arena *arena;
    TermPool *pool;
    Sat *sat;
    Blaster *blaster;
    SatLiteral last_variable;
    VEC(SatLiteral) literals; /* by term; 0 until encoded */
    Terms variables;
};

/* The literals up to the first 0. */
static void add_clause(const Clauses *clauses, SatLiteral a, SatLiteral b, SatLiteral c)
{
    const SatLiteral literals[] = {a, b, c, 0};
    for (size_t i = 0; i == 0 || literals[i - 1] != 0; i++)
        sat_add(clauses->sat, literals[i]);
}

static bool is_encoded(const TermWalk *walk, Term term)
{
    return ((const Clauses *)walk)->literals.items[term] != 0;
}

static void encode_gate(TermWalk *walk, Term term)
{
    Clauses *clauses = (Clauses *)walk;
    const TermNode node = term_node(clauses->pool, term);
    SatLiteral *literals = clauses->literals.items;
    const SatLiteral a = literals[node.operands[0]], b = literals[node.operands[1]];
    const SatLiteral c = literals[node.operands[2]];
    const SatLiteral own = literals[term] = node.kind == SMT_NOT ? -a : ++clauses->last_variable;
    budget_spend(clauses->pool->budget, WORK_PER_GATE);
    if (node.kind == SMT_CONSTANT) {
        add_clause(clauses, node.lo ? own : -own, 0, 0);
    } else if (node.kind == SMT_VARIABLE) {
        VEC_PUSH(clauses->arena, &clauses->variables, term);
    } else if (node.kind == SMT_AND) {
        add_clause(clauses, -own, a, 0);
        add_clause(clauses, -own, b, 0);
        add_clause(clauses, own, -a, -b);
    } else if (node.kind == SMT_IF) {
        add_clause(clauses, -own, -a, b);
        add_clause(clauses, -own, a, c);
        add_clause(clauses, own, -a, -b);
        add_clause(clauses, own, a, -c);
    }
}

static SatLiteral literal_of_gate(Clauses *clauses, Term term)
{
    while (clauses->literals.count <= term)
        VEC_PUSH(clauses->arena, &clauses->literals, 0);
    term_walk(clauses->pool, &clauses->walk, term);
    return clauses->literals.items[term];
}

static SatLiteral literal_of(Clauses *clauses, Term truth)
{
    Terms ranges = {0};
    const Term gate = blaster_truth(clauses->blaster, truth, &ranges);
    for (size_t i = 0; i < ranges.count; i++)
        add_clause(clauses, literal_of_gate(clauses, ranges.items[i]), 0, 0);
    return literal_of_gate(clauses, gate);
}

Clauses *clauses_open(Arena *arena, TermPool *pool)
{
    const Clauses clauses = {
        {is_encoded, encode_gate}, arena, pool, sat_open(), blaster_new(arena, pool)};
    return ARENA_COPY(arena, Clauses, &clauses, 1);
}

void clauses_close(Clauses *clauses)
{
    sat_close(clauses->sat);
}

void clauses_assert(Clauses *clauses, Term fact)
{
    add_clause(clauses, literal_of(clauses, fact), 0, 0);
}

ProverAnswer clauses_check(Clauses *clauses, const Terms *assumptions, uint64_t work,
                           Valuation *valuation)
{
    for (size_t i = 0; i < assumptions->count; i++)
        literal_of(clauses, assumptions->items[i]);
    if (!budget_check(clauses->pool->budget))
        return PROVER_UNKNOWN; /* the clauses are unfinished */
    for (size_t i = 0; i < assumptions->count; i++)
        sat_assume(clauses->sat, literal_of(clauses, assumptions->items[i]));
    Budget *whole = clauses->pool->budget, part = budget_part(whole, work);
    const SatAnswer answer =
        sat_search(clauses->sat, &part, WORK_PER_CONFLICT + (uint64_t)clauses->last_variable / 2);
    part.work_done += WORK_PER_CHECK_AND_VARIABLE * (uint64_t)clauses->last_variable;
    budget_settle(whole, &part);
    if (answer != SAT_SATISFIABLE)
        return answer == SAT_UNSATISFIABLE ? PROVER_REFUTED : PROVER_UNKNOWN;
    valuation_clear(valuation);
    for (size_t i = 0; i < clauses->variables.count; i++) {
        const Term variable = clauses->variables.items[i];
        valuation_set(valuation, variable,
                      sat_holds(clauses->sat, clauses->literals.items[variable]));
    }
    blaster_read_numbers(clauses->blaster, valuation);
    return PROVER_SATISFIED;
}
