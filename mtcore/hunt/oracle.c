/* A state has a bit for every atom that can be written down, whatever its types. The atoms of
 * static predicates are kept once, apart. */
#include "mtcore/hunt/oracle.h"

#include "base/bits.h"
#include "base/intern.h"
#include "pddl/strata.h"

#include <string.h>

enum { MOST_FLUENT_ATOMS = 1 << 15, MOST_STATIC_ATOMS = 1 << 22 };

typedef struct {
    Cost cost;
    Index parent;
    Index step; /* among the ground actions */
    bool is_closed;
} Node;

typedef struct {
    Index action;
    Index *binding;
    Cost cost; /* COST_INFINITE if a function lacks its value */
} GroundAction;

typedef struct {
    Arena *arena;
    const PddlTask *task;
    Budget *budget;
    const IndexVec *objects_by_type;
    const bool *is_static;
    PddlStrata strata;
    size_t *first_atoms; /* for each predicate */
    size_t word_count;   /* of a state */
    BitWord *statics, *state, *added, *deleted;

    const PddlVariables *variables; /* of the action, rule or goal at hand */
    Index *binding;
    VEC(GroundAction) ground_actions;
    Interner states; /* without their derived atoms */
    VEC(Node) nodes;
} Oracle;

static bool number_atoms(Oracle *oracle)
{
    const PddlTask *task = oracle->task;
    size_t fluents = 0, statics = 0;
    for (size_t p = 0; p < task->predicates.count; p++) {
        size_t count = 1;
        for (size_t i = 0; i < task->predicates.items[p].parameters.count; i++)
            count = count > MOST_STATIC_ATOMS ? count : count * task->objects.count;
        size_t *total = oracle->is_static[p] ? &statics : &fluents;
        oracle->first_atoms[p] = *total;
        *total += count;
    }
    if (fluents > MOST_FLUENT_ATOMS || statics > MOST_STATIC_ATOMS)
        return false;
    oracle->word_count = bits_word_count(fluents + 1);
    oracle->statics = bits_new(oracle->arena, statics + 1);
    oracle->state = bits_new(oracle->arena, fluents + 1);
    oracle->added = bits_new(oracle->arena, fluents + 1);
    oracle->deleted = bits_new(oracle->arena, fluents + 1);
    return true;
}

static size_t number_of_fact(const Oracle *oracle, Index predicate, const Index *objects)
{
    size_t number = 0;
    for (size_t i = 0; i < oracle->task->predicates.items[predicate].parameters.count; i++)
        number = number * oracle->task->objects.count + objects[i];
    return oracle->first_atoms[predicate] + number;
}

static Index object_of(const Oracle *oracle, PddlTerm term)
{
    return term.is_variable ? oracle->binding[term.index] : term.index;
}

static size_t number_of_atom(const Oracle *oracle, const PddlAtom *atom)
{
    size_t number = 0;
    for (size_t i = 0; i < atom->terms.count; i++)
        number = number * oracle->task->objects.count + object_of(oracle, atom->terms.items[i]);
    return oracle->first_atoms[atom->symbol] + number;
}

static BitWord *atoms_of(const Oracle *oracle, Index predicate)
{
    return oracle->is_static[predicate] ? oracle->statics : oracle->state;
}

/* Returns whether to stop. */
typedef bool Visitor(Oracle *oracle, const void *subject);

/* Visits each way to bind the variables from `at` on, until told to stop or the budget is spent. */
static bool any_binding(Oracle *oracle, const IndexVec *bound, size_t at, Visitor *visit,
                        const void *subject)
{
    if (at == bound->count)
        return visit(oracle, subject);
    const Index variable = bound->items[at];
    const IndexVec *objects = &oracle->objects_by_type[oracle->variables->items[variable].type];
    for (size_t i = 0; i < objects->count && budget_spend(oracle->budget, 1); i++) {
        oracle->binding[variable] = objects->items[i];
        if (any_binding(oracle, bound, at + 1, visit, subject))
            return true;
    }
    return false;
}

static bool holds(Oracle *oracle, const void *subject);

static bool fails(Oracle *oracle, const void *formula)
{
    return !holds(oracle, formula);
}

static bool any_part(Oracle *oracle, const PddlFormula *formula, Visitor *test)
{
    for (size_t i = 0; i < formula->parts.count; i++)
        if (test(oracle, formula->parts.items[i]))
            return true;
    return false;
}

static bool holds(Oracle *oracle, const void *subject)
{
    const PddlFormula *formula = subject;
    const PddlAtom *atom = &formula->atom;
    const PddlFormula *const *parts = formula->parts.items;
    oracle->budget->work_done++;
    switch (formula->kind) {
    case PDDL_ATOM: return bits_has(atoms_of(oracle, atom->symbol), number_of_atom(oracle, atom));
    case PDDL_EQUAL:
        return object_of(oracle, atom->terms.items[0]) == object_of(oracle, atom->terms.items[1]);
    case PDDL_NOT: return fails(oracle, parts[0]);
    case PDDL_AND: return !any_part(oracle, formula, fails);
    case PDDL_OR: return any_part(oracle, formula, holds);
    case PDDL_IMPLY: return fails(oracle, parts[0]) || holds(oracle, parts[1]);
    case PDDL_EXISTS: return any_binding(oracle, &formula->bound, 0, holds, parts[0]);
    case PDDL_FORALL: break;
    }
    return !any_binding(oracle, &formula->bound, 0, fails, parts[0]);
}

static void enter_scope(Oracle *oracle, Arena *arena, const PddlVariables *variables)
{
    oracle->variables = variables;
    oracle->binding = ARENA_ARRAY(arena, Index, variables->count);
}

static IndexVec first_variables(Arena *arena, size_t count)
{
    IndexVec variables = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(arena, &variables, i);
    return variables;
}

/* Stops at the first atom that is new. */
static bool derive_atom(Oracle *oracle, const void *subject)
{
    const PddlAxiom *axiom = subject;
    const size_t atom = number_of_fact(oracle, axiom->predicate, oracle->binding);
    if (bits_has(oracle->state, atom) || fails(oracle, axiom->body))
        return false;
    bits_add(oracle->state, atom);
    return true;
}

static bool derive_one_more(Oracle *oracle, Arena *scratch, Index stratum)
{
    const PddlTask *task = oracle->task;
    for (size_t i = 0; i < task->axioms.count; i++) {
        const PddlAxiom *axiom = &task->axioms.items[i];
        if (oracle->strata.stratum[axiom->predicate] != stratum)
            continue;
        enter_scope(oracle, scratch, &axiom->variables);
        const IndexVec head =
            first_variables(scratch, task->predicates.items[axiom->predicate].parameters.count);
        if (any_binding(oracle, &head, 0, derive_atom, axiom))
            return true;
    }
    return false;
}

static void load_state(Oracle *oracle, Arena *scratch, Index node)
{
    memcpy(oracle->state, oracle->states.keys.items[node].bytes,
           oracle->word_count * sizeof(BitWord));
    for (Index stratum = 0; stratum < oracle->strata.count;)
        stratum += !derive_one_more(oracle, scratch, stratum);
}

static Cost value_of(const Oracle *oracle, const PddlAtom *term)
{
    oracle->budget->work_done += oracle->task->values.count;
    for (size_t v = 0; v < oracle->task->values.count; v++) {
        const PddlValue *value = &oracle->task->values.items[v];
        bool matches = value->term.symbol == term->symbol;
        for (size_t i = 0; i < term->terms.count && matches; i++)
            matches = value->term.objects[i] == object_of(oracle, term->terms.items[i]);
        if (matches)
            return value->value;
    }
    return COST_INFINITE;
}

static Cost sum(Cost a, Cost b)
{
    Cost total;
    return __builtin_add_overflow(a, b, &total) ? COST_INFINITE : total;
}

static bool add_ground_action(Oracle *oracle, const void *subject)
{
    const PddlTask *task = oracle->task;
    const PddlAction *action = subject;
    const PddlFormula *precondition = action->precondition;
    for (size_t i = 0; precondition->kind == PDDL_AND && i < precondition->parts.count; i++) {
        const PddlFormula *part = precondition->parts.items[i];
        if (part->kind == PDDL_ATOM && oracle->is_static[part->atom.symbol] && fails(oracle, part))
            return false;
    }
    GroundAction ground = {
        (Index)(action - task->actions.items),
        ARENA_COPY(oracle->arena, Index, oracle->binding, action->variables.count),
        task->minimizes_cost ? action->cost : 1};
    for (size_t i = 0; task->minimizes_cost && i < action->cost_terms.count; i++)
        ground.cost = sum(ground.cost, value_of(oracle, &action->cost_terms.items[i]));
    VEC_PUSH(oracle->arena, &oracle->ground_actions, ground);
    return false;
}

static bool collect_literals(Oracle *oracle, const void *subject)
{
    const PddlEffect *effect = subject;
    if (effect->condition && fails(oracle, effect->condition))
        return false;
    for (size_t i = 0; i < effect->literals.count; i++) {
        const PddlLiteral *literal = &effect->literals.items[i];
        bits_add(literal->deletes ? oracle->deleted : oracle->added,
                 number_of_atom(oracle, &literal->atom));
    }
    return false;
}

static void reach(Oracle *oracle, const BitWord *state, Node node)
{
    const Interned known =
        intern_bytes(oracle->arena, &oracle->states, state, oracle->word_count * sizeof *state);
    if (known.is_new)
        VEC_PUSH(oracle->arena, &oracle->nodes, node);
    else if (node.cost < oracle->nodes.items[known.index].cost)
        oracle->nodes.items[known.index] = node;
}

/* False if it meets a cost without a value. */
static bool expand(Oracle *oracle, Index node)
{
    const BitWord *before = oracle->states.keys.items[node].bytes;
    for (Index step = 0; step < oracle->ground_actions.count; step++) {
        const GroundAction *ground = &oracle->ground_actions.items[step];
        const PddlAction *action = &oracle->task->actions.items[ground->action];
        oracle->variables = &action->variables;
        oracle->binding = ground->binding;
        if (fails(oracle, action->precondition))
            continue;
        const Cost cost = sum(oracle->nodes.items[node].cost, ground->cost);
        if (cost == COST_INFINITE)
            return false;
        memset(oracle->added, 0, oracle->word_count * sizeof(BitWord));
        memset(oracle->deleted, 0, oracle->word_count * sizeof(BitWord));
        for (size_t i = 0; i < action->effects.count; i++) {
            const PddlEffect *effect = &action->effects.items[i];
            any_binding(oracle, &effect->bound, 0, collect_literals, effect);
        }
        for (size_t i = 0; i < oracle->word_count; i++)
            oracle->added[i] |= before[i] & ~oracle->deleted[i];
        reach(oracle, oracle->added, (Node){cost, node, step});
        oracle->budget->work_done += oracle->word_count;
    }
    return true;
}

static Index close_cheapest(Oracle *oracle)
{
    Node *nodes = oracle->nodes.items;
    Index best = NO_INDEX;
    for (Index i = 0; i < oracle->nodes.count; i++)
        if (!nodes[i].is_closed && (best == NO_INDEX || nodes[i].cost < nodes[best].cost))
            best = i;
    if (best != NO_INDEX)
        nodes[best].is_closed = true;
    oracle->budget->work_done += oracle->nodes.count / 4;
    return best;
}

static void add_steps_to(const Oracle *oracle, Arena *arena, Index node, Plan *plan)
{
    const Node *last = &oracle->nodes.items[node];
    if (last->parent == NO_INDEX)
        return;
    add_steps_to(oracle, arena, last->parent, plan);
    const GroundAction *ground = &oracle->ground_actions.items[last->step];
    const size_t count = oracle->task->actions.items[ground->action].parameter_count;
    VEC_PUSH(arena, &plan->steps,
             (PlanStep){ground->action, ARENA_COPY(arena, Index, ground->binding, count)});
    plan->cost = last->cost;
}

static void start(Oracle *oracle)
{
    const PddlTask *task = oracle->task;
    for (size_t i = 0; i < task->init.count; i++) {
        const PddlFact fact = task->init.items[i];
        bits_add(atoms_of(oracle, fact.symbol), number_of_fact(oracle, fact.symbol, fact.objects));
    }
    reach(oracle, oracle->state, (Node){0, NO_INDEX});
    for (size_t i = 0; i < task->actions.count; i++) {
        const PddlAction *action = &task->actions.items[i];
        enter_scope(oracle, oracle->arena, &action->variables);
        const IndexVec parameters = first_variables(oracle->arena, action->parameter_count);
        any_binding(oracle, &parameters, 0, add_ground_action, action);
    }
}

/* What it says once the budget is spent means nothing. */
static PlanResult search(Oracle *oracle, Arena *arena)
{
    Arena *scratch = arena_new(oracle->arena);
    for (Index node; budget_spend(oracle->budget, 1) && (node = close_cheapest(oracle)) != NO_INDEX;
         arena_clear(scratch)) {
        load_state(oracle, scratch, node);
        enter_scope(oracle, scratch, &oracle->task->goal.variables);
        if (holds(oracle, oracle->task->goal.formula)) {
            PlanResult found = {PLAN_FOUND, .optimal = true};
            add_steps_to(oracle, arena, node, &found.plan);
            return found;
        }
        if (!expand(oracle, node))
            return (PlanResult){PLAN_UNSUPPORTED};
    }
    return (PlanResult){PLAN_UNSOLVABLE};
}

PlanResult oracle_decide(Arena *arena, const PddlTask *task, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Oracle oracle = {scratch,
                     task,
                     budget,
                     pddl_objects_by_type(scratch, task),
                     pddl_static_predicates(scratch, task),
                     pddl_strata(scratch, task),
                     ARENA_ARRAY(scratch, size_t, task->predicates.count)};
    PlanResult result = {PLAN_UNKNOWN};
    if (number_atoms(&oracle)) {
        start(&oracle);
        result = search(&oracle, arena);
    }
    arena_destroy(scratch);
    return budget->reached == LIMIT_NONE ? result : (PlanResult){PLAN_UNKNOWN};
}
