/* Negated fluents and universal conditions relax to true. A disjunction gives a few alternatives,
 * so that each side can bind variables in its own way. Where they would become many, or where only
 * one variable is free, the subformula is set aside as an auxiliary relation instead. */
#include "search/ground/relax.h"

enum {
    MAX_ALTERNATIVES = 8,
    MAX_LOOSE_TUPLES = 1024, /* that one solution of a definition may stand for */
};

typedef struct {
    Program *program;
    Arena *arena;
    const PddlVariables *variables;
} Relaxer;

GroundRelation *relax_new_relation(Program *program, size_t arity)
{
    GroundRelation *relation = ARENA_NEW(program->universe.arena, GroundRelation);
    *relation = (GroundRelation){.id = (Index)program->relations.count, .arity = (uint32_t)arity};
    VEC_PUSH(program->universe.arena, &program->relations, relation);
    program->widest_atom = MAX(program->widest_atom, arity);
    return relation;
}

Constraint relax_atom(Program *program, GroundRelation *relation, const IndexVec *variables)
{
    PddlTerm *terms = ARENA_ARRAY(program->universe.arena, PddlTerm, variables->count);
    for (size_t i = 0; i < variables->count; i++)
        terms[i] = (PddlTerm){true, variables->items[i]};
    return (Constraint){relation, terms};
}

void relax_require(Program *program, Query *query, Constraint constraint)
{
    for (size_t i = 0; i < query->alternatives.count; i++)
        VEC_PUSH(program->universe.arena, &query->alternatives.items[i].constraints, constraint);
}

void relax_define(Program *program, GroundRelation *relation, Query *body)
{
    ProgramRule rule = {.body = body, .is_definition = true};
    VEC_PUSH(program->universe.arena, &rule.heads, relax_atom(program, relation, &body->wanted));
    VEC_PUSH(program->universe.arena, &program->rules, rule);
}

Join *relax_join(Program *program, const Query *query, Alternative *alternative)
{
    if (!alternative->join)
        alternative->join = join_new(&program->universe, &alternative->constraints,
                                     query->variables, &query->wanted);
    return alternative->join;
}

static Query *new_query(const Relaxer *relaxer, Alternatives alternatives, const IndexVec *wanted)
{
    Query *query = ARENA_NEW(relaxer->arena, Query);
    *query = (Query){alternatives, relaxer->variables};
    VEC_APPEND(relaxer->arena, &query->wanted, wanted);
    VEC_PUSH(relaxer->arena, &relaxer->program->queries, query);
    return query;
}

static Alternatives always(const Relaxer *relaxer)
{
    return (Alternatives){ARENA_NEW(relaxer->arena, Alternative), 1, 1};
}

static Alternatives only(const Relaxer *relaxer, Constraint constraint)
{
    const Alternatives result = always(relaxer);
    result.items[0].constraints =
        (Constraints){ARENA_COPY(relaxer->arena, Constraint, &constraint, 1), 1, 1};
    return result;
}

static Alternatives set_aside(const Relaxer *relaxer, Alternatives alternatives,
                              const IndexVec *variables)
{
    Program *program = relaxer->program;
    GroundRelation *relation = relax_new_relation(program, variables->count);
    relax_define(program, relation, new_query(relaxer, alternatives, variables));
    return only(relaxer, relax_atom(program, relation, variables));
}

static Alternatives relax(const Relaxer *relaxer, const NormalCondition *condition, bool negated);

static Alternatives relax_literal(const Relaxer *relaxer, const NormalCondition *literal,
                                  bool negated)
{
    const PddlAtom *atom = literal->atom;
    if (literal->kind == CONDITION_EQUAL)
        return only(relaxer, (Constraint){NULL, atom->terms.items, negated});
    Program *program = relaxer->program;
    ProgramPredicate *predicate = &program->predicates[atom->symbol];
    if (negated && !predicate->relation->is_static)
        return always(relaxer);
    if (predicate->definitions.count > 0 && !predicate->is_relaxed) {
        predicate->is_relaxed = true;
        VEC_PUSH(relaxer->arena, &program->unrelaxed, atom->symbol);
    }
    return only(relaxer, (Constraint){predicate->relation, atom->terms.items, negated});
}

static Alternatives conjoin(Arena *arena, Alternatives left, Alternatives right)
{
    if (right.count == 1) {
        for (size_t l = 0; l < left.count; l++)
            VEC_APPEND(arena, &left.items[l].constraints, &right.items[0].constraints);
        return left;
    }
    Alternatives product = {0};
    for (size_t l = 0; l < left.count; l++)
        for (size_t r = 0; r < right.count; r++) {
            Alternative both = {0};
            VEC_APPEND(arena, &both.constraints, &left.items[l].constraints);
            VEC_APPEND(arena, &both.constraints, &right.items[r].constraints);
            VEC_PUSH(arena, &product, both);
        }
    return product;
}

static Alternatives relax_all(const Relaxer *relaxer, const NormalCondition *junction, bool negated)
{
    Alternatives result = always(relaxer);
    for (size_t i = 0; i < junction->parts.count; i++) {
        const NormalCondition *part = junction->parts.items[i];
        Alternatives more = relax(relaxer, part, negated);
        if (more.count > 1 &&
            (part->free.count <= 1 || result.count * more.count > MAX_ALTERNATIVES))
            more = set_aside(relaxer, more, &part->free);
        result = conjoin(relaxer->arena, result, more);
    }
    return result;
}

static bool is_always(const Alternatives *alternatives)
{
    return alternatives->count == 1 && alternatives->items[0].constraints.count == 0;
}

static Alternatives relax_any(const Relaxer *relaxer, const NormalCondition *junction, bool negated)
{
    Alternatives result = {0};
    for (size_t i = 0; i < junction->parts.count; i++) {
        const Alternatives more = relax(relaxer, junction->parts.items[i], negated);
        if (is_always(&more))
            return more;
        VEC_APPEND(relaxer->arena, &result, &more);
    }
    return result;
}

static Alternatives relax(const Relaxer *relaxer, const NormalCondition *condition, bool negated)
{
    const bool needs_all = condition->needs_all != negated;
    if (condition->kind == CONDITION_ATOM || condition->kind == CONDITION_EQUAL)
        return relax_literal(relaxer, condition, condition->negated != negated);
    if (condition->kind == CONDITION_JUNCTION)
        return (needs_all ? relax_all : relax_any)(relaxer, condition, negated);
    if (needs_all)
        return always(relaxer);
    const Alternatives body = relax(relaxer, condition->parts.items[0], negated);
    const bool is_small = condition->free.count <= 1 && !is_always(&body);
    return is_small ? set_aside(relaxer, body, &condition->free) : body;
}

Query *relax_query(Program *program, const PddlVariables *variables,
                   const NormalCondition *condition, bool negated, const IndexVec *wanted)
{
    const Relaxer relaxer = {program, program->universe.arena, variables};
    program->most_variables = MAX(program->most_variables, variables->count);
    return new_query(&relaxer, relax(&relaxer, condition, negated), wanted);
}

/* For each relation, which of its columns are dropped. */
typedef struct {
    Program *program;
    bool **dropped;
    bool *is_bound; /* for each variable of the rule at hand */
} Narrower;

static bool term_is_bound(const Narrower *narrower, PddlTerm term)
{
    return !term.is_variable || narrower->is_bound[term.index];
}

static void mark_bound_variables(const Narrower *narrower, const Constraints *constraints)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t c = 0; c < constraints->count; c++) {
            const Constraint *constraint = &constraints->items[c];
            for (size_t i = 0; i < constraint_arity(constraint) && !constraint->negated; i++) {
                const bool binds = constraint->relation
                                       ? !narrower->dropped[constraint->relation->id][i]
                                       : term_is_bound(narrower, constraint->terms[1 - i]);
                if (binds && !term_is_bound(narrower, constraint->terms[i]))
                    grew = narrower->is_bound[constraint->terms[i].index] = true;
            }
        }
    }
}

static bool drop_loose(const Narrower *narrower, const ProgramRule *rule,
                       const Alternative *alternative)
{
    const Query *body = rule->body;
    for (size_t v = 0; v < body->variables->count; v++)
        narrower->is_bound[v] = false;
    mark_bound_variables(narrower, &alternative->constraints);
    bool *dropped = narrower->dropped[rule->heads.items[0].relation->id];
    bool changed = false;
    size_t tuples = 1;
    for (size_t i = 0; i < body->wanted.count; i++) {
        if (dropped[i] || narrower->is_bound[body->wanted.items[i]])
            continue;
        const Index type = body->variables->items[body->wanted.items[i]].type;
        const size_t more = tuples * narrower->program->universe.objects_by_type[type].count;
        if (more > MAX_LOOSE_TUPLES)
            changed = dropped[i] = true;
        else
            tuples = more;
    }
    return changed;
}

static void narrow_constraint(const Narrower *narrower, Constraint *constraint)
{
    if (!constraint->relation)
        return;
    const GroundRelation *relation = constraint->relation;
    PddlTerm *terms = ARENA_ARRAY(narrower->program->universe.arena, PddlTerm, relation->arity);
    for (size_t i = 0, kept = 0; i < relation->arity; i++)
        if (!narrower->dropped[relation->id][i])
            terms[kept++] = constraint->terms[i];
    constraint->terms = terms;
}

static void narrow_definition(const Narrower *narrower, const ProgramRule *rule)
{
    const bool *dropped = narrower->dropped[rule->heads.items[0].relation->id];
    IndexVec *wanted = &rule->body->wanted;
    size_t kept = 0;
    for (size_t i = 0; i < wanted->count; i++)
        if (!dropped[i])
            wanted->items[kept++] = wanted->items[i];
    wanted->count = kept;
    narrow_constraint(narrower, &rule->heads.items[0]);
}

static void narrow_program(const Narrower *narrower)
{
    Program *program = narrower->program;
    for (size_t q = 0; q < program->queries.count; q++) {
        const Alternatives *alternatives = &program->queries.items[q]->alternatives;
        for (size_t a = 0; a < alternatives->count; a++)
            for (size_t c = 0; c < alternatives->items[a].constraints.count; c++)
                narrow_constraint(narrower, &alternatives->items[a].constraints.items[c]);
    }
    for (size_t r = 0; r < program->rules.count; r++)
        if (program->rules.items[r].is_definition)
            narrow_definition(narrower, &program->rules.items[r]);
    for (size_t r = 0; r < program->relations.count; r++) {
        GroundRelation *relation = program->relations.items[r];
        for (size_t i = relation->arity; i-- > 0;)
            relation->arity -= narrower->dropped[r][i];
    }
}

void relax_drop_loose_columns(Program *program)
{
    Arena *scratch = arena_new(program->universe.arena);
    const Narrower narrower = {program, ARENA_ARRAY(scratch, bool *, program->relations.count),
                               ARENA_ARRAY(scratch, bool, program->most_variables)};
    for (size_t r = 0; r < program->relations.count; r++)
        narrower.dropped[r] = ARENA_ARRAY(scratch, bool, program->relations.items[r]->arity);
    bool any_dropped = false;
    for (bool changed = true; changed; any_dropped |= changed) {
        changed = false;
        for (size_t r = program->rules.count; r-- > 0;) {
            const ProgramRule *rule = &program->rules.items[r];
            for (size_t a = 0; rule->is_definition && a < rule->body->alternatives.count; a++)
                changed |= drop_loose(&narrower, rule, &rule->body->alternatives.items[a]);
        }
    }
    if (any_dropped)
        narrow_program(&narrower);
    arena_destroy(scratch);
}
