#include "frontend/export/smt/prover.h"

#include "base/text.h"
#include "frontend/export/smt/clauses.h"
#include "frontend/export/smt/z3_terms.h"

#include <math.h>

enum { WORK_PER_UNIT = 15, TERMS_PER_EXTRA_WORK = 3000, WORK_PER_CHECK = 10000 };
enum { WORK_PER_TERM = 1500, WORK_PER_CONTEXT = 500000, MEGABYTE = 1 << 20, OLDER_SIMPLEX = 2 };

/* Each serves the terms of those before it too. */
typedef enum { THEORY_TRUTH, THEORY_INTEGERS, THEORY_BITS } Theory;

struct Prover {
    Arena *arena;
    TermPool *pool;
    const Z3Library *z3;
    Z3_context context;
    uint64_t units_used;
    Terms facts;
    Valuation *valuation;

    Theory theory;
    Clauses *clauses;
    Z3_solver solver;
    Translation translation;
    size_t facts_told, ranges_told, terms_paid;
    Interner assumed;
    Asts proxies; /* for each term that was assumed, a constant that implies it */
};

Prover *prover_open(Arena *arena, TermPool *pool)
{
    const Z3Library *z3 = z3_library();
    Prover *prover = ARENA_NEW(arena, Prover);
    *prover = (Prover){arena, pool, z3, .valuation = valuation_new(arena, pool)};
    return prover;
}

/* Errors are not fatal then: a check that meets one is undecided. */
static void open_context(Prover *prover)
{
    const Z3Library *z3 = prover->z3;
    if (prover->context)
        return;
    Z3_config config = z3->mk_config();
    prover->context = z3->mk_context(config);
    z3->del_config(config);
    z3->set_error_handler(prover->context, NULL);
    budget_spend(prover->pool->budget, WORK_PER_CONTEXT);
}

void prover_close(Prover *prover)
{
    if (prover->clauses)
        clauses_close(prover->clauses);
    if (prover->solver)
        prover->z3->solver_dec_ref(prover->context, prover->solver);
    if (prover->context)
        prover->z3->del_context(prover->context);
}

static Z3_symbol symbol(const Prover *prover, const char *name)
{
    return prover->z3->mk_string_symbol(prover->context, name);
}

static unsigned megabytes_left(const Runtime *runtime)
{
    const size_t allowed = runtime->memory_limit / 4 * 3, used = runtime->memory_used;
    return (unsigned)wide_clamp(((Wide)allowed - (Wide)used) / MEGABYTE, 1, UINT32_MAX);
}

/* Without a logic it is the general solver. Ctrl-C stays ours. */
static void start_solver(Prover *prover, const char *logic)
{
    const Z3Library *z3 = prover->z3;
    open_context(prover);
    Z3_context context = prover->context;
    if (prover->solver)
        z3->solver_dec_ref(context, prover->solver);
    prover->solver = logic ? z3->mk_solver_for_logic(context, symbol(prover, logic))
                           : z3->mk_simple_solver(context);
    z3->solver_inc_ref(context, prover->solver);
    Z3_params params = z3->mk_params(context);
    z3->params_inc_ref(context, params);
    z3->params_set_bool(context, params, symbol(prover, "ctrl_c"), false);
    z3->params_set_uint(context, params, symbol(prover, "max_memory"),
                        megabytes_left(prover->pool->budget->runtime));
    if (!logic) /* the older simplex, which is twice as fast on long sums */
        z3->params_set_uint(context, params, symbol(prover, "arith.solver"), OLDER_SIMPLEX);
    z3->solver_set_params(context, prover->solver, params);
    z3->params_dec_ref(context, params);
}

static Theory theory_for(const TermPool *pool, const Term *terms, size_t count, Theory least)
{
    for (size_t i = 0; i < count; i++) {
        const TermNode node = term_node(pool, terms[i]);
        const Theory needed = node.needs_bits    ? THEORY_BITS
                              : node.has_numbers ? THEORY_INTEGERS
                                                 : THEORY_TRUTH;
        least = MAX(needed, least);
    }
    return least;
}

static void start_translating(Prover *prover, const char *logic)
{
    start_solver(prover, logic);
    prover->translation = translation_new(prover->arena, prover->pool, prover->context);
}

/* Z3 digests a fact at once and heeds no limit meanwhile, so that is paid for beforehand. With the
 * budget gone there is no further check to need it. */
static void tell(Prover *prover, Z3_ast fact)
{
    prover->pool->budget->work_done +=
        WORK_PER_TERM * (prover->translation.asts.count - prover->terms_paid);
    prover->terms_paid = prover->translation.asts.count;
    if (budget_check(prover->pool->budget))
        prover->z3->solver_assert(prover->context, prover->solver, fact);
}

static Z3_ast proxy_for(Prover *prover, Term term)
{
    const Z3Library *z3 = prover->z3;
    const Interned known = intern_bytes(prover->arena, &prover->assumed, &term, sizeof term);
    if (known.is_new) {
        Z3_ast proxy = z3->mk_fresh_const(prover->context, "p", z3->mk_bool_sort(prover->context));
        VEC_PUSH(prover->arena, &prover->proxies, proxy);
        tell(prover,
             z3->mk_implies(prover->context, proxy, translation_of(&prover->translation, term)));
    }
    return prover->proxies.items[known.index];
}

static uint64_t units_so_far(const Prover *prover)
{
    const Z3Library *z3 = prover->z3;
    Z3_context context = prover->context;
    Z3_stats stats = z3->solver_get_statistics(context, prover->solver);
    if (!stats)
        return prover->units_used;
    z3->stats_inc_ref(context, stats);
    uint64_t units = prover->units_used;
    for (unsigned i = 0; i < z3->stats_size(context, stats); i++)
        if (string_equal(z3->stats_get_key(context, stats, i), "rlimit count"))
            units = z3->stats_is_uint(context, stats, i)
                        ? z3->stats_get_uint_value(context, stats, i)
                        : (uint64_t)z3->stats_get_double_value(context, stats, i);
    z3->stats_dec_ref(context, stats);
    return units;
}

/* For Z3, 0 and the greatest number mean no limit. */
static void set_limit(const Prover *prover, const char *name, double limit)
{
    Arena *scratch = arena_new(prover->arena);
    prover->z3->update_param_value(
        prover->context, name, string_format(scratch, "%.0f", fmin(fmax(limit, 1), UINT32_MAX)));
    arena_destroy(scratch);
}

static Z3_lbool check_within(Prover *prover, const Asts *assumptions, uint64_t work)
{
    const Z3Library *z3 = prover->z3;
    Budget *budget = prover->pool->budget;
    /* Z3's units grow dearer with the problem. */
    const uint64_t price = WORK_PER_UNIT + prover->translation.asts.count / TERMS_PER_EXTRA_WORK;
    if (!budget_has_room(budget, z3->get_estimated_alloc_size()))
        return Z3_L_UNDEF;
    set_limit(prover, "rlimit", (double)budget_part(budget, work).work_limit / (double)price + 1);
    set_limit(prover, "timeout", ceil((budget->deadline - clock_seconds()) * 1000));
    const Z3_lbool answer = z3->solver_check_assumptions(
        prover->context, prover->solver, (unsigned)assumptions->count, assumptions->items);
    const bool has_failed = z3->get_error_code(prover->context) != Z3_OK;
    const uint64_t units = units_so_far(prover);
    budget->work_done += WORK_PER_CHECK + (units - prover->units_used) * price;
    prover->units_used = units;
    budget_check(budget);
    return has_failed ? Z3_L_UNDEF : answer;
}

void prover_assert(Prover *prover, Term fact)
{
    if (fact != TERM_TRUE)
        VEC_PUSH(prover->arena, &prover->facts, fact);
}

static bool take_model(Prover *prover)
{
    const Z3Library *z3 = prover->z3;
    Z3_model model = z3->solver_get_model(prover->context, prover->solver);
    if (!model)
        return false;
    z3->model_inc_ref(prover->context, model);
    translation_read_model(&prover->translation, model, prover->valuation);
    z3->model_dec_ref(prover->context, model);
    return true;
}

static ProverAnswer check_as_clauses(Prover *prover, const Terms *assumptions, uint64_t work)
{
    if (!prover->clauses)
        prover->clauses = clauses_open(prover->arena, prover->pool);
    while (prover->facts_told < prover->facts.count)
        clauses_assert(prover->clauses, prover->facts.items[prover->facts_told++]);
    return clauses_check(prover->clauses, assumptions, work, prover->valuation);
}

static ProverAnswer check_by_z3(Prover *prover, const Terms *assumptions, uint64_t work)
{
    if (!prover->solver)
        start_translating(prover, NULL);
    while (prover->facts_told < prover->facts.count)
        tell(prover,
             translation_of(&prover->translation, prover->facts.items[prover->facts_told++]));
    Arena *scratch = arena_new(prover->arena);
    Asts proxies = {0};
    for (size_t i = 0; i < assumptions->count; i++)
        VEC_PUSH(scratch, &proxies, proxy_for(prover, assumptions->items[i]));
    while (prover->ranges_told < prover->translation.ranges.count)
        tell(prover, prover->translation.ranges.items[prover->ranges_told++]);
    const Z3_lbool answer = check_within(prover, &proxies, work);
    arena_destroy(scratch);
    if (answer == Z3_L_TRUE && take_model(prover))
        return PROVER_SATISFIED;
    return answer == Z3_L_FALSE ? PROVER_REFUTED : PROVER_UNKNOWN;
}

ProverAnswer prover_check(Prover *prover, const Terms *assumptions, uint64_t work)
{
    if (!budget_check(prover->pool->budget))
        return PROVER_UNKNOWN;
    for (size_t i = 0; i < assumptions->count; i++)
        if (assumptions->items[i] == TERM_FALSE)
            return PROVER_REFUTED;
    Theory theory =
        theory_for(prover->pool, assumptions->items, assumptions->count, prover->theory);
    theory = theory_for(prover->pool, prover->facts.items, prover->facts.count, theory);
    if (theory != prover->theory)
        prover->facts_told = 0;
    prover->theory = theory;
    return (theory == THEORY_INTEGERS ? check_by_z3 : check_as_clauses)(prover, assumptions, work);
}

Valuation *prover_valuation(const Prover *prover)
{
    return prover->valuation;
}

/* The unknown invariant, applied to a row. */
static Z3_ast invariant_at(Prover *prover, const Terms *row, Z3_func_decl *invariant)
{
    const Z3Library *z3 = prover->z3;
    Z3_ast *arguments = ARENA_ARRAY(prover->arena, Z3_ast, row->count);
    Z3_sort *sorts = ARENA_ARRAY(prover->arena, Z3_sort, row->count);
    for (size_t i = 0; i < row->count; i++) {
        arguments[i] = translation_of(&prover->translation, row->items[i]);
        sorts[i] = z3->get_sort(prover->context, arguments[i]);
    }
    if (!*invariant)
        *invariant = z3->mk_fresh_func_decl(prover->context, "invariant", (unsigned)row->count,
                                            sorts, z3->mk_bool_sort(prover->context));
    return z3->mk_app(prover->context, *invariant, (unsigned)row->count, arguments);
}

static Z3_ast conjunction(const Prover *prover, const Z3_ast *parts, size_t count)
{
    return prover->z3->mk_and(prover->context, (unsigned)count, parts);
}

enum { HORN_CLAUSES = 3 };

/* The invariant holds at first, is kept by a step, and excludes what is bad. */
static void write_clauses(Prover *prover, const SafetyProblem *problem, Z3_ast *clauses)
{
    const Z3Library *z3 = prover->z3;
    Z3_context context = prover->context;
    Translation *translation = &prover->translation;
    Z3_func_decl invariant = NULL;
    clauses[0] = invariant_at(prover, &problem->initial, &invariant);
    Z3_ast before = invariant_at(prover, &problem->before, &invariant);
    Z3_ast after = invariant_at(prover, &problem->after, &invariant);
    Z3_ast step = translation_of(translation, problem->step);
    Z3_ast bad = translation_of(translation, problem->bad);
    VEC_PUSH(prover->arena, &translation->ranges, z3->mk_true(context));
    Z3_ast ranges = conjunction(prover, translation->ranges.items, translation->ranges.count);
    clauses[1] =
        z3->mk_implies(context, conjunction(prover, (Z3_ast[]){before, ranges, step}, 3), after);
    clauses[2] = z3->mk_implies(context, conjunction(prover, (Z3_ast[]){before, ranges, bad}, 3),
                                z3->mk_false(context));
}

static Z3_ast for_all_variables(Prover *prover, Z3_ast body)
{
    const Translation *translation = &prover->translation;
    const size_t count = translation->variables.count;
    Z3_app *bound = ARENA_ARRAY(prover->arena, Z3_app, count);
    for (size_t i = 0; i < count; i++)
        bound[i] = prover->z3->to_app(prover->context,
                                      translation->asts.items[translation->variables.items[i]]);
    return count == 0 ? body
                      : prover->z3->mk_forall_const(prover->context, 0, (unsigned)count, bound, 0,
                                                    NULL, body);
}

/* Puts the invariant that was found into the clauses, and asks for a counterexample to them. */
static bool solution_holds(Prover *prover, const Z3_ast *clauses, uint64_t work)
{
    const Z3Library *z3 = prover->z3;
    Z3_model model = z3->solver_get_model(prover->context, prover->solver);
    if (!model)
        return false;
    z3->model_inc_ref(prover->context, model);
    Z3_ast solved = NULL;
    const bool ok = z3->model_eval(prover->context, model,
                                   conjunction(prover, clauses, HORN_CLAUSES), false, &solved);
    z3->model_dec_ref(prover->context, model);
    if (!ok)
        return false;
    start_solver(prover, NULL);
    tell(prover, z3->mk_not(prover->context, solved));
    return check_within(prover, &(Asts){0}, work) == Z3_L_FALSE;
}

bool prover_shows_safe(Arena *arena, TermPool *pool, const SafetyProblem *problem, uint64_t work)
{
    Theory theory = theory_for(pool, (Term[]){problem->step, problem->bad}, 2, THEORY_INTEGERS);
    theory = theory_for(pool, problem->before.items, problem->before.count, theory);
    theory = theory_for(pool, problem->after.items, problem->after.count, theory);
    if (theory == THEORY_BITS || !budget_check(pool->budget))
        return false;
    Arena *scratch = arena_new(arena);
    Prover *prover = prover_open(scratch, pool);
    start_translating(prover, "HORN");
    Z3_ast clauses[HORN_CLAUSES];
    write_clauses(prover, problem, clauses);
    for (size_t i = 0; i < HORN_CLAUSES; i++)
        tell(prover, for_all_variables(prover, clauses[i]));
    const bool is_safe = check_within(prover, &(Asts){0}, work) == Z3_L_TRUE &&
                         solution_holds(prover, clauses, work);
    prover_close(prover);
    arena_destroy(scratch);
    return is_safe;
}
