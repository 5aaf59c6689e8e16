/* Turns each reached instance of an action into an operator, and conditions into wires. A derived
 * atom gets a reserved gate when it is first mentioned and its body later, so the recursion is
 * never deeper than one formula. A quantifier is instantiated once for each binding of its free
 * variables, however many operators share it. */
#include "search/ground/draft.h"
#include "search/ground/relax.h"

#include <string.h>

enum { LITERAL_WORK = 6 };

typedef struct {
    TaskDraft *draft;
    Program *program;
    Arena *scratch;
    Index *binding;
    Index *key; /* a predicate or function, followed by its arguments */

    Interner derived_atoms; /* by key */
    IndexVec derived_wires;
    Interner group_keys;
    VEC(DraftChange) changes; /* of the operator at hand */
    size_t *added_by; /* for each atom, 1 + the last operator that adds it unconditionally */
} Builder;

typedef struct {
    Builder *builder;
    const NormalCondition *quantifier;
} QuantifierVisit;

typedef struct {
    Builder *builder;
    const SchemaEffect *effect;
} EffectVisit;

/* Fills in the key, and returns the arguments in it. */
static const Index *bind_atom(const Builder *builder, const PddlAtom *atom)
{
    builder->key[0] = atom->symbol;
    terms_bind(atom->terms.items, atom->terms.count, builder->binding, builder->key + 1);
    return builder->key + 1;
}

static Wire derived_wire(Builder *builder, size_t arity)
{
    const Interned found = intern_bytes(builder->scratch, &builder->derived_atoms, builder->key,
                                        (arity + 1) * sizeof(Index));
    if (found.is_new)
        VEC_PUSH(builder->scratch, &builder->derived_wires,
                 circuit_reserve(&builder->draft->circuit));
    return builder->derived_wires.items[found.index];
}

static Wire atom_wire(Builder *builder, const PddlAtom *atom)
{
    const Index *objects = bind_atom(builder, atom);
    const ProgramPredicate *predicate = &builder->program->predicates[atom->symbol];
    if (predicate->definitions.count > 0)
        return derived_wire(builder, atom->terms.count);
    const Index tuple = relation_find(predicate->relation, objects);
    if (tuple == NO_INDEX || predicate->relation->is_static)
        return wire_constant(tuple != NO_INDEX);
    return wire_of_atom(builder->draft->first_atom[atom->symbol] + tuple);
}

static void run_query(Builder *builder, const Query *query, const IndexVec *given, JoinVisit *visit,
                      void *context)
{
    for (size_t a = 0; a < query->alternatives.count; a++)
        if (!join_run(relax_join(builder->program, query, &query->alternatives.items[a]), given,
                      builder->binding, visit, context))
            return;
}

static Wire instantiate(Builder *builder, NormalCondition *condition);

/* False if this input decides the gate. */
static bool push_input(Builder *builder, NormalCondition *input, bool needs_all)
{
    const Wire wire = instantiate(builder, input);
    if (wire != wire_constant(needs_all))
        circuit_push(&builder->draft->circuit, wire);
    return wire != wire_constant(!needs_all);
}

static bool push_case(void *context)
{
    const QuantifierVisit *visit = context;
    return push_input(visit->builder, visit->quantifier->parts.items[0],
                      visit->quantifier->needs_all);
}

static Wire quantifier_wire(Builder *builder, NormalCondition *quantifier)
{
    for (size_t i = 0; i < quantifier->free.count; i++)
        builder->key[i] = builder->binding[quantifier->free.items[i]];
    const Interned found = intern_bytes(builder->scratch, &quantifier->instances, builder->key,
                                        quantifier->free.count * sizeof(Index));
    if (found.is_new) {
        Circuit *circuit = &builder->draft->circuit;
        const size_t mark = circuit_mark(circuit);
        run_query(builder, quantifier->cases, &quantifier->free, push_case,
                  &(QuantifierVisit){builder, quantifier});
        VEC_PUSH(builder->scratch, &quantifier->wires,
                 circuit_close(circuit, mark, quantifier->needs_all));
    }
    return quantifier->wires.items[found.index];
}

static Wire junction_wire(Builder *builder, const NormalCondition *junction)
{
    if (junction->parts.count == 0)
        return wire_constant(junction->needs_all);
    const size_t mark = circuit_mark(&builder->draft->circuit);
    for (size_t i = 0; i < junction->parts.count; i++)
        if (!push_input(builder, junction->parts.items[i], junction->needs_all))
            break;
    return circuit_close(&builder->draft->circuit, mark, junction->needs_all);
}

static Wire instantiate(Builder *builder, NormalCondition *condition)
{
    budget_spend(builder->draft->budget, LITERAL_WORK);
    if (condition->kind == CONDITION_JUNCTION)
        return junction_wire(builder, condition);
    if (condition->kind == CONDITION_QUANTIFIER)
        return quantifier_wire(builder, condition);
    if (condition->kind == CONDITION_ATOM)
        return atom_wire(builder, condition->atom) ^ condition->negated;
    const Index *pair = bind_atom(builder, condition->atom);
    return wire_constant((pair[0] == pair[1]) != condition->negated);
}

/* NO_INDEX for an atom, or a group to clear, that is never reached. */
static Index changed_atom(const Builder *builder, const PddlAtom *atom, bool clears)
{
    const Index *objects = bind_atom(builder, atom);
    if (clears) {
        const Index group = intern_find_bytes(&builder->group_keys, builder->key,
                                              atom->terms.count * sizeof(Index));
        return group == NO_INDEX ? NO_INDEX : builder->draft->groups.items[group].items[0];
    }
    const Index tuple = relation_find(builder->program->predicates[atom->symbol].relation, objects);
    return tuple == NO_INDEX ? NO_INDEX : builder->draft->first_atom[atom->symbol] + tuple;
}

static bool add_changes(void *context)
{
    const EffectVisit *visit = context;
    Builder *builder = visit->builder;
    const SchemaEffect *effect = visit->effect;
    const Wire condition = instantiate(builder, effect->condition);
    for (size_t i = 0; i < effect->literals.count && condition != WIRE_FALSE; i++) {
        const PddlLiteral *literal = &effect->literals.items[i];
        const Index atom = changed_atom(builder, &literal->atom, effect->clears);
        const ChangeKind removal = effect->clears ? CHANGE_CLEAR : CHANGE_DELETE;
        if (atom != NO_INDEX)
            VEC_PUSH(builder->scratch, &builder->changes,
                     (DraftChange){literal->deletes ? removal : CHANGE_ADD, atom, condition});
    }
    return budget_spend(builder->draft->budget, LITERAL_WORK * effect->literals.count);
}

static Cost action_cost(const Builder *builder, const PddlAction *action)
{
    if (!builder->program->task->minimizes_cost)
        return 1;
    Cost cost = action->cost;
    for (size_t i = 0; i < action->cost_terms.count; i++) {
        const PddlAtom *term = &action->cost_terms.items[i];
        const ProgramFunction *function = &builder->program->functions[term->symbol];
        const Cost more =
            function->values.items[relation_find(function->arguments, bind_atom(builder, term))];
        cost = more < COST_INFINITE - cost ? cost + more : COST_INFINITE - 1;
    }
    return cost;
}

/* An atom that is deleted and surely added again must not pass for one that can become false. */
static void drop_undone_deletions(Builder *builder)
{
    DraftChange *changes = builder->changes.items;
    const size_t stamp = builder->draft->operators.count + 1;
    for (size_t c = 0; c < builder->changes.count; c++)
        if (changes[c].kind == CHANGE_ADD && changes[c].condition == WIRE_TRUE)
            builder->added_by[changes[c].atom] = stamp;
    size_t kept = 0;
    for (size_t c = 0; c < builder->changes.count; c++)
        if (changes[c].kind != CHANGE_DELETE || builder->added_by[changes[c].atom] != stamp)
            changes[kept++] = changes[c];
    builder->changes.count = kept;
}

static void add_operator(Builder *builder, Index action, const Index *arguments)
{
    TaskDraft *draft = builder->draft;
    const ActionSchema *schema = &builder->program->schemas[action];
    memcpy(builder->binding, arguments, schema->instances->arity * sizeof *arguments);
    const Wire precondition = instantiate(builder, schema->precondition);
    if (precondition == WIRE_FALSE)
        return;
    builder->changes.count = 0;
    for (size_t e = 0; e < schema->effects.count; e++) {
        EffectVisit visit = {builder, &schema->effects.items[e]};
        if (visit.effect->cases)
            run_query(builder, visit.effect->cases, &visit.effect->parameters, add_changes, &visit);
        else
            add_changes(&visit);
    }
    drop_undone_deletions(builder);
    const DraftOperator op = {
        .changes =
            ARENA_COPY(draft->arena, DraftChange, builder->changes.items, builder->changes.count),
        .change_count = (uint32_t)builder->changes.count,
        .precondition = precondition,
        .action = action,
        .arguments = arguments,
        .cost = action_cost(builder, &builder->program->task->actions.items[action]),
    };
    VEC_PUSH(draft->arena, &draft->operators, op);
}

/* False if the objects are not of the types that the axiom is for. */
static bool bind_head(Builder *builder, const PddlAxiom *axiom, const Index *objects, size_t arity)
{
    for (size_t i = 0; i < arity; i++) {
        const Index type = axiom->variables.items[i].type;
        if (!bits_has(universe_members(&builder->program->universe, type), objects[i]))
            return false;
        builder->binding[i] = objects[i];
    }
    return true;
}

static void define_derived_atom(Builder *builder, Index index)
{
    const InternKey entry = builder->derived_atoms.keys.items[index];
    const Index *key = entry.bytes;
    const ProgramPredicate *predicate = &builder->program->predicates[key[0]];
    Circuit *circuit = &builder->draft->circuit;
    const size_t mark = circuit_mark(circuit);
    for (size_t d = 0; d < predicate->definitions.count; d++) {
        const Definition *definition = &predicate->definitions.items[d];
        if (bind_head(builder, definition->axiom, key + 1, entry.size / sizeof *key - 1) &&
            !push_input(builder, definition->body, false))
            break;
    }
    circuit_close_reserved(circuit, mark, false, builder->derived_wires.items[index]);
}

/* The group of the functional atom that is about to be added. */
static Index join_group(Builder *builder, PddlFact fact, size_t arity)
{
    TaskDraft *draft = builder->draft;
    builder->key[0] = fact.symbol;
    memcpy(builder->key + 1, fact.objects, arity * sizeof(Index));
    const Interned group =
        intern_bytes(builder->scratch, &builder->group_keys, builder->key, arity * sizeof(Index));
    if (group.is_new)
        VEC_PUSH(draft->arena, &draft->groups, (IndexVec){0});
    VEC_PUSH(draft->arena, &draft->groups.items[group.index], (Index)draft->atoms.count);
    return group.index;
}

static void add_atoms(Builder *builder)
{
    TaskDraft *draft = builder->draft;
    const PddlTask *task = builder->program->task;
    draft->first_atom = ARENA_ARRAY(draft->arena, Index, task->predicates.count + 1);
    for (Index p = 0; p < task->predicates.count; p++) {
        const PddlPredicate *declared = &task->predicates.items[p];
        const ProgramPredicate *predicate = &builder->program->predicates[p];
        const GroundRelation *relation = predicate->relation;
        const bool is_fluent = !relation->is_static && !declared->is_derived;
        for (Index t = 0; is_fluent && t < relation_size(relation); t++) {
            DraftAtom atom = {{p, relation_tuple(relation, t)},
                              t < predicate->initial_count,
                              ATOM_VARIES,
                              NO_INDEX,
                              NO_INDEX};
            if (declared->is_functional && relation->arity > 0)
                atom.group = join_group(builder, atom.fact, relation->arity);
            VEC_PUSH(draft->arena, &draft->atoms, atom);
        }
        draft->first_atom[p + 1] = (Index)draft->atoms.count;
    }
}

bool draft_instantiate(TaskDraft *draft, Program *program)
{
    Arena *scratch = arena_new(draft->arena);
    Builder builder = {
        .draft = draft,
        .program = program,
        .scratch = scratch,
        .binding = ARENA_ARRAY(scratch, Index, program->most_variables),
        .key = ARENA_ARRAY(scratch, Index, 1 + program->widest_atom + program->most_variables),
    };
    const Budget *budget = draft->budget;
    draft->program = program;
    add_atoms(&builder);
    builder.added_by = ARENA_ARRAY(scratch, size_t, draft->atoms.count);
    draft->circuit = circuit_new(draft->arena, draft->atoms.count);
    for (Index a = 0; a < program->task->actions.count; a++) {
        const GroundRelation *instances = program->schemas[a].instances;
        for (Index t = 0; t < relation_size(instances) && !budget->reached; t++)
            add_operator(&builder, a, relation_tuple(instances, t));
    }
    for (size_t g = 0; g < program->goals.count; g++)
        VEC_PUSH(draft->arena, &draft->goals, instantiate(&builder, program->goals.items[g]));
    for (Index d = 0; d < builder.derived_wires.count && !budget->reached; d++)
        define_derived_atom(&builder, d);
    draft->is_unordered = builder.derived_wires.count > 0;
    arena_destroy(scratch);
    return !budget->reached;
}
