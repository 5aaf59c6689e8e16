/* Each action gives a rule for its instances and their plain additions, and one for each other
 * effect that adds. A derived predicate gets its rules only if some query mentions it. */
#include "search/ground/program.h"

#include "search/ground/relax.h"

static IndexVec first_variables(Arena *arena, size_t count)
{
    IndexVec variables = {0};
    for (Index v = 0; v < count; v++)
        VEC_PUSH(arena, &variables, v);
    return variables;
}

/* "Exists" is decided by the cases where its body can hold, "forall" by those where it can fail. */
static void add_quantifier_queries(Program *program, const PddlVariables *variables,
                                   NormalCondition *condition)
{
    for (size_t i = 0; i < condition->parts.count; i++)
        add_quantifier_queries(program, variables, condition->parts.items[i]);
    if (condition->kind == CONDITION_QUANTIFIER && !condition->cases)
        condition->cases = relax_query(program, variables, condition->parts.items[0],
                                       condition->needs_all, &condition->bound);
}

static NormalCondition *prepare(Program *program, const PddlVariables *variables,
                                const PddlFormula *formula)
{
    NormalCondition *condition = condition_from_formula(program->universe.arena, formula);
    add_quantifier_queries(program, variables, condition);
    program->most_variables = MAX(program->most_variables, variables->count);
    return condition;
}

static bool same_term(PddlTerm a, PddlTerm b)
{
    return a.is_variable == b.is_variable && a.index == b.index;
}

static bool is_atom(const NormalCondition *condition, const PddlAtom *atom)
{
    if (condition->kind != CONDITION_ATOM || condition->negated ||
        condition->atom->symbol != atom->symbol)
        return false;
    for (size_t i = 0; i < atom->terms.count; i++)
        if (!same_term(condition->atom->terms.items[i], atom->terms.items[i]))
            return false;
    return true;
}

/* The variable with which the literal runs through all values of a functional predicate, if any. */
static Index value_variable(const Program *program, const PddlAction *action,
                            const PddlEffect *effect, const PddlLiteral *literal)
{
    const PddlPredicate *predicate = &program->task->predicates.items[literal->atom.symbol];
    if (!literal->deletes || !predicate->is_functional || literal->atom.terms.count == 0)
        return NO_INDEX;
    const PddlTerm value = VEC_LAST(&literal->atom.terms);
    if (!value.is_variable || index_vec_find(&effect->bound, value.index) == NO_INDEX)
        return NO_INDEX;
    for (size_t i = 0; i + 1 < literal->atom.terms.count; i++)
        if (same_term(literal->atom.terms.items[i], value))
            return NO_INDEX;
    const Index type = action->variables.items[value.index].type;
    const bool covers = type == PDDL_TYPE_OBJECT || type == VEC_LAST(&predicate->parameters).type;
    return covers ? value.index : NO_INDEX;
}

static NormalConditions conjuncts_of(NormalCondition **condition)
{
    const bool is_conjunction = (*condition)->kind == CONDITION_JUNCTION && (*condition)->needs_all;
    return is_conjunction ? (*condition)->parts : (NormalConditions){condition, 1};
}

/* The conjunction without the atom; NULL if anything else in it mentions the variable. */
static NormalCondition *apart_from(Arena *arena, NormalCondition *condition, const PddlAtom *atom,
                                   Index variable)
{
    const NormalConditions parts = conjuncts_of(&condition);
    NormalConditions rest = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (is_atom(parts.items[i], atom))
            continue;
        if (index_vec_find(&parts.items[i]->free, variable) != NO_INDEX)
            return NULL;
        VEC_PUSH(arena, &rest, parts.items[i]);
    }
    return condition_junction(arena, true, &rest);
}

static void add_effect(Program *program, Index action, SchemaEffect effect, const IndexVec *bound)
{
    if (effect.literals.count == 0)
        return;
    const PddlAction *declared = &program->task->actions.items[action];
    if (bound->count > 0)
        effect.cases = relax_query(program, &declared->variables, effect.condition, false, bound);
    const IndexVec *mentioned = &effect.condition->free;
    for (size_t i = 0; i < mentioned->count && mentioned->items[i] < declared->parameter_count; i++)
        VEC_PUSH(program->universe.arena, &effect.parameters, mentioned->items[i]);
    VEC_PUSH(program->universe.arena, &program->schemas[action].effects, effect);
}

/* Recognises `(forall (?v) (when (p o ?v) (not (p o ?v))))`, with or without the condition. */
static bool add_clearing(Program *program, Index action, const PddlEffect *effect,
                         NormalCondition *condition, const PddlLiteral *literal)
{
    Arena *arena = program->universe.arena;
    const Index value =
        value_variable(program, &program->task->actions.items[action], effect, literal);
    NormalCondition *rest =
        value == NO_INDEX ? NULL : apart_from(arena, condition, &literal->atom, value);
    if (!rest)
        return false;
    IndexVec bound = {0};
    for (size_t i = 0; i < effect->bound.count; i++)
        if (effect->bound.items[i] != value)
            VEC_PUSH(arena, &bound, effect->bound.items[i]);
    SchemaEffect clearing = {.condition = rest, .clears = true};
    VEC_PUSH(arena, &clearing.literals, *literal);
    add_effect(program, action, clearing, &bound);
    return true;
}

static void add_heads(Program *program, ProgramRule *rule, const PddlEffect *effect)
{
    for (size_t i = 0; i < effect->literals.count; i++) {
        const PddlAtom *atom = &effect->literals.items[i].atom;
        const Constraint head = {program->predicates[atom->symbol].relation, atom->terms.items};
        if (!effect->literals.items[i].deletes)
            VEC_PUSH(program->universe.arena, &rule->heads, head);
    }
}

static void add_effect_rule(Program *program, const PddlAction *action, const PddlEffect *effect,
                            const NormalCondition *condition, Constraint instance)
{
    Arena *arena = program->universe.arena;
    ProgramRule rule = {0};
    add_heads(program, &rule, effect);
    if (rule.heads.count == 0)
        return;
    IndexVec wanted = {0};
    for (size_t i = 0; i < effect->literals.count; i++)
        if (!effect->literals.items[i].deletes)
            condition_add_variables(arena, &wanted, &effect->literals.items[i].atom);
    rule.body = relax_query(program, &action->variables, condition, false, &wanted);
    relax_require(program, rule.body, instance);
    VEC_PUSH(arena, &program->rules, rule);
}

/* The join that finds an action's instances has checked the static literals of its precondition. */
static NormalCondition *without_static_literals(const Program *program,
                                                NormalCondition *precondition)
{
    const NormalConditions parts = conjuncts_of(&precondition);
    NormalConditions rest = {0};
    for (size_t i = 0; i < parts.count; i++) {
        const NormalCondition *part = parts.items[i];
        const bool is_static = part->kind == CONDITION_ATOM &&
                               program->predicates[part->atom->symbol].relation->is_static;
        if (!is_static && part->kind != CONDITION_EQUAL)
            VEC_PUSH(program->universe.arena, &rest, parts.items[i]);
    }
    return condition_junction(program->universe.arena, true, &rest);
}

static void add_action(Program *program, Index index)
{
    Arena *arena = program->universe.arena;
    const PddlAction *action = &program->task->actions.items[index];
    const IndexVec parameters = first_variables(arena, action->parameter_count);
    ActionSchema *schema = &program->schemas[index];
    NormalCondition *precondition = prepare(program, &action->variables, action->precondition);
    schema->precondition = without_static_literals(program, precondition);
    schema->instances = relax_new_relation(program, parameters.count);
    const Constraint instance = relax_atom(program, schema->instances, &parameters);

    ProgramRule rule = {.first_decides = true};
    rule.body = relax_query(program, &action->variables, precondition, false, &parameters);
    VEC_PUSH(arena, &rule.heads, instance);
    for (size_t i = 0; i < action->cost_terms.count && program->task->minimizes_cost; i++) {
        const PddlAtom *term = &action->cost_terms.items[i];
        relax_require(program, rule.body,
                      (Constraint){program->functions[term->symbol].arguments, term->terms.items});
    }
    for (size_t e = 0; e < action->effects.count; e++) {
        const PddlEffect *effect = &action->effects.items[e];
        SchemaEffect rest = {.condition = prepare(program, &action->variables, effect->condition)};
        for (size_t i = 0; i < effect->literals.count; i++)
            if (!add_clearing(program, index, effect, rest.condition, &effect->literals.items[i]))
                VEC_PUSH(arena, &rest.literals, effect->literals.items[i]);
        add_effect(program, index, rest, &effect->bound);
        if (effect->condition || effect->bound.count > 0)
            add_effect_rule(program, action, effect, rest.condition, instance);
        else
            add_heads(program, &rule, effect);
    }
    VEC_PUSH(arena, &program->rules, rule);
}

static void add_relations(Program *program)
{
    Arena *arena = program->universe.arena;
    const PddlTask *task = program->task;
    const bool *is_static = pddl_static_predicates(arena, task);
    for (size_t p = 0; p < task->predicates.count; p++) {
        GroundRelation *atoms =
            relax_new_relation(program, task->predicates.items[p].parameters.count);
        atoms->is_static = is_static[p];
        program->predicates[p].relation = atoms;
    }
    for (size_t f = 0; f < task->functions.count; f++) {
        GroundRelation *known =
            relax_new_relation(program, task->functions.items[f].parameters.count);
        known->is_static = true;
        program->functions[f].arguments = known;
    }
    for (size_t i = 0; i < task->init.count; i++) {
        ProgramPredicate *predicate = &program->predicates[task->init.items[i].symbol];
        predicate->initial_count +=
            relation_add(arena, predicate->relation, task->init.items[i].objects).is_new;
    }
    for (size_t i = 0; i < task->values.count; i++) {
        const PddlValue *value = &task->values.items[i];
        ProgramFunction *function = &program->functions[value->term.symbol];
        if (relation_add(arena, function->arguments, value->term.objects).is_new)
            VEC_PUSH(arena, &function->values, value->value);
    }
}

static void add_definitions(Program *program)
{
    const PddlTask *task = program->task;
    for (size_t i = 0; i < task->axioms.count; i++)
        VEC_PUSH(program->universe.arena,
                 &program->predicates[task->axioms.items[i].predicate].definitions,
                 (Definition){&task->axioms.items[i]});
    for (size_t p = 0; p < task->predicates.count; p++)
        for (size_t d = 0; d < program->predicates[p].definitions.count; d++) {
            Definition *definition = &program->predicates[p].definitions.items[d];
            const PddlAxiom *axiom = definition->axiom;
            definition->body = prepare(program, &axiom->variables, axiom->body);
        }
}

static void add_definition_rules(Program *program)
{
    while (program->unrelaxed.count > 0) {
        const ProgramPredicate *predicate = &program->predicates[VEC_POP(&program->unrelaxed)];
        const IndexVec head = first_variables(program->universe.arena, predicate->relation->arity);
        for (size_t d = 0; d < predicate->definitions.count; d++) {
            const Definition *definition = &predicate->definitions.items[d];
            relax_define(program, predicate->relation,
                         relax_query(program, &definition->axiom->variables, definition->body,
                                     false, &head));
        }
    }
}

Program *program_new(Arena *arena, const PddlTask *task, const PddlGoal *goals, size_t goal_count,
                     Budget *budget)
{
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){
        .task = task,
        .universe = {arena, budget, task->objects.count, pddl_objects_by_type(arena, task),
                     ARENA_ARRAY(arena, const BitWord *, task->types.count)},
        .predicates = ARENA_ARRAY(arena, ProgramPredicate, task->predicates.count),
        .functions = ARENA_ARRAY(arena, ProgramFunction, task->functions.count),
        .schemas = ARENA_ARRAY(arena, ActionSchema, task->actions.count),
        .widest_atom = 2,
    };
    add_relations(program);
    add_definitions(program);
    for (Index a = 0; a < task->actions.count; a++)
        add_action(program, a);
    for (size_t g = 0; g < goal_count; g++)
        VEC_PUSH(arena, &program->goals, prepare(program, &goals[g].variables, goals[g].formula));
    add_definition_rules(program);
    relax_drop_loose_columns(program);
    return program;
}
