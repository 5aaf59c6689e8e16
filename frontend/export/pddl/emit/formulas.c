/* Conditions and terms as formulas. A term is reached through a variable that some atom binds. Two
 * unrelated groups of such variables in one conjunction would ground to their product, so a formula
 * has at most one; the others go into derived predicates of their own. */
#include "frontend/export/pddl/emit/emitter.h"

static PddlFormula *formula_new(Arena *arena, PddlFormulaKind kind, const PddlFormula *part)
{
    PddlFormula *formula = ARENA_NEW(arena, PddlFormula);
    formula->kind = kind;
    if (part)
        VEC_PUSH(arena, &formula->parts, part);
    return formula;
}

static void add_atomic(Arena *arena, Conjunction *conjunction, PddlFormulaKind kind, PddlAtom atom)
{
    PddlFormula *formula = formula_new(arena, kind, NULL);
    formula->atom = atom;
    VEC_PUSH(arena, &conjunction->parts, formula);
}

void conjunction_add_atom(Arena *arena, Conjunction *conjunction, PddlAtom atom)
{
    add_atomic(arena, conjunction, PDDL_ATOM, atom);
}

const PddlFormula *conjunction_formula(Arena *arena, const Conjunction *conjunction)
{
    if (conjunction->parts.count == 1)
        return conjunction->parts.items[0];
    PddlFormula *all = formula_new(arena, PDDL_AND, NULL);
    all->parts = conjunction->parts;
    return all;
}

static const PddlFormula *quantified_formula(Arena *arena, const Conjunction *conjunction)
{
    if (conjunction->bound.count == 0)
        return conjunction_formula(arena, conjunction);
    PddlFormula *exists = formula_new(arena, PDDL_EXISTS, conjunction_formula(arena, conjunction));
    exists->bound = conjunction->bound;
    return exists;
}

PddlTerm conjunction_bind(PddlSchema *schema, Conjunction *conjunction, PddlVariable wanted)
{
    Arena *arena = schema->emitter->arena;
    IndexVec in_scope = {0};
    VEC_APPEND(arena, &in_scope, &conjunction->bound);
    for (size_t i = 0; i < schema->bindings.count; i++)
        VEC_PUSH(arena, &in_scope, schema->bindings.items[i].term.index);
    VEC_PUSH(arena, &conjunction->bound,
             emit_variable(arena, schema->variables, &in_scope, wanted));
    return (PddlTerm){true, VEC_LAST(&conjunction->bound)};
}

static PddlTerm new_variable(PddlSchema *schema, Conjunction *conjunction, Node *term)
{
    return conjunction_bind(schema, conjunction, emitter_variable_for(schema->emitter, term));
}

static void keep_in_range(PddlSchema *schema, Conjunction *conjunction, Node *term,
                          PddlTerm variable)
{
    const System *system = schema->emitter->system;
    if (term->kind == NODE_LOCAL && node_ranges_over_objects(term) &&
        term->range.count == system->slots[term->type->class].count)
        return;
    PddlAtom atom = {emit_range(schema->emitter, term)};
    VEC_PUSH(system->arena, &atom.terms, variable);
    conjunction_add_atom(system->arena, conjunction, atom);
}

void emit_local(PddlSchema *schema, Conjunction *conjunction, Node *local, bool restrict_range)
{
    const PddlTerm variable = new_variable(schema, conjunction, local);
    VEC_PUSH(schema->emitter->arena, &schema->bindings, (TermBinding){local, variable});
    if (restrict_range)
        keep_in_range(schema, conjunction, local, variable);
}

/* The term's value, with the variables and parts that it takes to get at it. */
static PddlTerm emit_term(PddlSchema *schema, Conjunction *conjunction, Node *term);

static PddlAtom atom_over(PddlSchema *schema, Conjunction *conjunction, Index predicate,
                          const Nodes *arguments)
{
    PddlAtom atom = {predicate};
    for (size_t i = 0; i < arguments->count; i++) {
        const PddlTerm argument = emit_term(schema, conjunction, arguments->items[i]);
        VEC_PUSH(schema->emitter->arena, &atom.terms, argument);
    }
    return atom;
}

PddlAtom emit_fluent_atom(PddlSchema *schema, Conjunction *conjunction, const Fluent *fluent,
                          const Nodes *indices)
{
    return atom_over(schema, conjunction, schema->emitter->fluent_predicates[fluent->id], indices);
}

static Index derived_predicate(Emitter *emitter, Node *node);

/* Whether a table's input is itself computed from the state: in a chain of those, the variables of
 * all links would pile up in one conjunction. */
static bool is_chained(Emitter *emitter, Node *term)
{
    const Nodes inputs = table_inputs(emitter, term);
    for (size_t i = 0; i < inputs.count; i++)
        if (inputs.items[i]->kind == NODE_APPLY && inputs.items[i]->reads_state)
            return true;
    return false;
}

/* Adds that the term has the value. `is_own` within the term's own derived predicate. */
static void relate(PddlSchema *schema, Conjunction *conjunction, Node *term, PddlTerm value,
                   bool is_own)
{
    Emitter *emitter = schema->emitter;
    PddlAtom atom;
    if (node_is_simple(term)) {
        atom = atom_over(schema, conjunction, 0, &(Nodes){&term, 1, 1});
    } else if (term->kind == NODE_READ) {
        atom = emit_fluent_atom(schema, conjunction, term->fluent, &term->operands);
    } else if (table_suits(emitter, term) && (is_own || !is_chained(emitter, term))) {
        const Nodes inputs = table_inputs(emitter, term);
        atom = atom_over(schema, conjunction, emit_table(emitter, term), &inputs);
    } else {
        atom = atom_over(schema, conjunction, derived_predicate(emitter, term), &term->free);
    }
    VEC_PUSH(emitter->arena, &atom.terms, value);
    add_atomic(emitter->arena, conjunction, node_is_simple(term) ? PDDL_EQUAL : PDDL_ATOM, atom);
}

static PddlTerm emit_term(PddlSchema *schema, Conjunction *conjunction, Node *term)
{
    Emitter *emitter = schema->emitter;
    if (term->kind == NODE_CONSTANT) {
        const Index object = emit_object(emitter, term->value);
        emitter->task->objects.items[object].is_constant |= !schema->is_goal;
        return (PddlTerm){false, object};
    }
    for (size_t i = schema->bindings.count; i-- > 0;)
        if (schema->bindings.items[i].node == term)
            return schema->bindings.items[i].term;
    const PddlTerm variable = new_variable(schema, conjunction, term);
    relate(schema, conjunction, term, variable, false);
    VEC_PUSH(emitter->arena, &schema->bindings, (TermBinding){term, variable});
    return variable;
}

PddlTerm emit_term_by_value(PddlSchema *schema, Conjunction *conjunction, Node *term)
{
    Emitter *emitter = schema->emitter;
    if (!table_suits(emitter, term) || !table_has_many_ways(emitter, term))
        return emit_term(schema, conjunction, term);
    const PddlTerm variable = new_variable(schema, conjunction, term);
    PddlAtom atom = atom_over(schema, conjunction, derived_predicate(emitter, term), &term->free);
    VEC_PUSH(emitter->arena, &atom.terms, variable);
    conjunction_add_atom(emitter->arena, conjunction, atom);
    return variable;
}

/* Whether it can be said to have a value by one atom without further variables. */
static bool is_plain_term(Emitter *emitter, Node *term)
{
    if (node_is_simple(term) || term->kind == NODE_READ)
        return nodes_are_simple(&term->operands);
    if (!table_suits(emitter, term))
        return true;
    const Nodes inputs = table_inputs(emitter, term);
    return nodes_are_simple(&inputs);
}

static bool is_plain_condition(Emitter *emitter, Node *condition)
{
    if (table_suits(emitter, condition)) {
        const Nodes inputs = table_inputs(emitter, condition);
        return nodes_are_simple(&inputs);
    }
    if (condition->kind == NODE_EQUAL)
        return node_is_simple(node_operand(condition, 1)) &&
               is_plain_term(emitter, node_operand(condition, 0));
    return condition->kind == NODE_HOLDS && nodes_are_simple(&condition->operands);
}

static void emit_with_variables(PddlSchema *schema, Conjunction *conjunction, Node *condition);

/* Of a conjunction's parts, the first that needs variables gets them, unless it has a
 * name to keep. */
static void emit_conjuncts(PddlSchema *schema, Conjunction *conjunction, const Nodes *conjuncts)
{
    bool has_variables = false;
    for (size_t i = 0; i < conjuncts->count; i++) {
        Node *conjunct = conjuncts->items[i];
        const bool can_bind =
            conjunct->kind != NODE_NOT && conjunct->kind != NODE_OR && !conjunct->name;
        if (has_variables || !can_bind || is_plain_condition(schema->emitter, conjunct)) {
            emit_condition(schema, conjunction, conjunct);
        } else {
            emit_with_variables(schema, conjunction, conjunct);
            has_variables = true;
        }
    }
}

static void emit_with_variables(PddlSchema *schema, Conjunction *conjunction, Node *condition)
{
    Emitter *emitter = schema->emitter;
    const size_t outer_bindings = schema->bindings.count;
    if (condition->kind == NODE_AND) {
        emit_conjuncts(schema, conjunction, &condition->operands);
    } else if (table_suits(emitter, condition)) {
        const Nodes inputs = table_inputs(emitter, condition);
        const PddlAtom atom =
            atom_over(schema, conjunction, emit_table(emitter, condition), &inputs);
        if (atom.symbol != NO_INDEX)
            conjunction_add_atom(emitter->arena, conjunction, atom);
    } else if (condition->kind == NODE_EXISTS) {
        const Nodes conjuncts =
            node_conjuncts(emitter->logic, node_operand(condition, EXISTS_BODY));
        emit_local(schema, conjunction, node_operand(condition, EXISTS_LOCAL), true);
        emit_conjuncts(schema, conjunction, &conjuncts);
        schema->bindings.count = outer_bindings;
    } else if (condition->kind == NODE_HOLDS) {
        conjunction_add_atom(
            emitter->arena, conjunction,
            emit_fluent_atom(schema, conjunction, condition->fluent, &condition->operands));
    } else if (condition->kind == NODE_EQUAL) {
        relate(schema, conjunction, node_operand(condition, 0),
               emit_term(schema, conjunction, node_operand(condition, 1)), false);
    } else if (condition->kind == NODE_DEFINED) {
        emit_term(schema, conjunction, node_operand(condition, 0));
    } else {
        emit_condition(schema, conjunction, condition);
    }
}

static void add_derived_atom(PddlSchema *schema, Conjunction *conjunction, Node *condition)
{
    const Index predicate = derived_predicate(schema->emitter, condition);
    conjunction_add_atom(schema->emitter->arena, conjunction,
                         atom_over(schema, conjunction, predicate, &condition->free));
}

void emit_condition(PddlSchema *schema, Conjunction *conjunction, Node *condition)
{
    Emitter *emitter = schema->emitter;
    if (condition->kind == NODE_AND) {
        for (size_t i = 0; i < condition->operands.count; i++)
            emit_condition(schema, conjunction, node_operand(condition, i));
    } else if (condition->kind == NODE_NOT) {
        Conjunction negated = {0};
        emit_condition(schema, &negated, node_operand(condition, 0));
        VEC_PUSH(
            emitter->arena, &conjunction->parts,
            formula_new(emitter->arena, PDDL_NOT, conjunction_formula(emitter->arena, &negated)));
    } else if (is_plain_condition(emitter, condition)) {
        emit_with_variables(schema, conjunction, condition);
    } else {
        add_derived_atom(schema, conjunction, condition);
    }
}

void emit_as_one_literal(PddlSchema *schema, Conjunction *conjunction, Node *condition)
{
    if (condition->kind == NODE_AND && condition->reads_state)
        add_derived_atom(schema, conjunction, condition);
    else
        emit_condition(schema, conjunction, condition);
}

/* One way for a derived atom to hold: the condition does, and the term has the value. */
static const PddlFormula *alternative(PddlSchema *schema, Node *condition, Node *term,
                                      PddlTerm value, bool is_own)
{
    const size_t outer_bindings = schema->bindings.count;
    Conjunction conjunction = {0};
    if (term) {
        emit_condition(schema, &conjunction, condition);
        relate(schema, &conjunction, term, value, is_own);
    } else {
        emit_with_variables(schema, &conjunction, condition);
    }
    schema->bindings.count = outer_bindings;
    return quantified_formula(schema->emitter->arena, &conjunction);
}

static const PddlFormula *definition(PddlSchema *schema, Node *node, PddlTerm value)
{
    Logic *logic = schema->emitter->logic;
    if (node->kind != NODE_OR && node->kind != NODE_IF)
        return node_is_condition(node) ? alternative(schema, node, NULL, value, true)
                                       : alternative(schema, logic->truth, node, value, true);
    PddlFormula *any = formula_new(logic->arena, PDDL_OR, NULL);
    for (size_t i = node->kind == NODE_IF ? IF_THEN : 0; i < node->operands.count; i++) {
        Node *test = node_operand(node, node->kind == NODE_IF ? IF_CONDITION : i);
        const PddlFormula *way =
            node->kind == NODE_OR ? alternative(schema, test, NULL, value, false)
                                  : alternative(schema, i == IF_THEN ? test : node_not(logic, test),
                                                node_operand(node, i), value, false);
        VEC_PUSH(logic->arena, &any->parts, way);
    }
    return any;
}

/* Its arguments are the node's free locals and, for a term, its value. */
static Index add_axiom(Emitter *emitter, Node *node)
{
    PddlAxiom axiom = {0};
    PddlSchema schema = {emitter, &axiom.variables};
    Conjunction head = {0};
    for (size_t i = 0; i < node->free.count; i++)
        emit_local(&schema, &head, node->free.items[i], true);
    PddlTerm value = {0};
    if (!node_is_condition(node)) {
        value = new_variable(&schema, &head, node);
        keep_in_range(&schema, &head, node, value);
        VEC_PUSH(emitter->arena, &schema.bindings, (TermBinding){NULL, value});
    }
    PddlVariables parameters = {0};
    VEC_APPEND(emitter->arena, &parameters, &axiom.variables);

    const PddlFormula *body = definition(&schema, node, value);
    VEC_PUSH(emitter->arena, &head.parts, body);
    axiom.body = conjunction_formula(emitter->arena, &head);
    axiom.predicate = emit_predicate(emitter, label_name(emitter, node),
                                     label_comment(emitter, node), &parameters);
    emitter->task->predicates.items[axiom.predicate].is_derived = true;
    VEC_PUSH(emitter->arena, &emitter->task->axioms, axiom);
    return axiom.predicate;
}

static Index derived_predicate(Emitter *emitter, Node *node)
{
    return emitter_make_once(emitter, &emitter->derived, node, add_axiom);
}
