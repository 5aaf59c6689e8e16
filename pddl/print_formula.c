/* Variables, conditions and effects as layouts. Every `forall` of an effect stands outside its
 * `when`, which is the only nesting that all planners read. */
#include "base/sort.h"
#include "pddl/print.h"
#include "pddl/printer.h"

#include <inttypes.h>

static const char *types_string(Arena *arena, const PddlTask *task, const Index *types,
                                size_t count)
{
    if (count <= 1)
        return pddl_type_string(arena, task, count == 1 ? types[0] : PDDL_TYPE_OBJECT);
    StringVec names = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &names, pddl_type_string(arena, task, types[i]));
    VEC_SORT(arena, &names, sort_compare_strings, NULL);
    return string_format(arena, "(either %s)", string_join(arena, &names, " "));
}

const char *pddl_type_string(Arena *arena, const PddlTask *task, Index type)
{
    const PddlType *declared = &task->types.items[type];
    return declared->name
               ? declared->name
               : types_string(arena, task, declared->members.items, declared->members.count);
}

const char *printer_type_suffix(const Printer *printer, const Index *types, size_t count)
{
    if (printer->task->types.count == 1)
        return NULL;
    return string_format(printer->arena, "- %s",
                         types_string(printer->arena, printer->task, types, count));
}

void printer_begin_scope(Printer *printer, const PddlVariables *variables)
{
    printer->variables = variables;
    printer->names = ARENA_ARRAY(printer->arena, const char *, variables->count);
    printer->scope.count = 0;
}

static const char *name_variable(Printer *printer, Index variable)
{
    const char *wanted = printer->variables->items[variable].name;
    const char *name = string_format(printer->arena, "?%s", wanted);
    for (size_t number = 2; string_vec_find(&printer->scope, name) != NO_INDEX; number++)
        name = string_format(printer->arena, "?%s-%zu", wanted, number);
    VEC_PUSH(printer->arena, &printer->scope, name);
    printer->names[variable] = name;
    return name;
}

static Layout *declare_variables(Printer *printer, const char *head, const IndexVec *bound)
{
    Layout *list = layout_list(printer->arena, head, LAYOUT_FILLED);
    const PddlVariable *variables = printer->variables->items;
    for (size_t i = 0; i < bound->count; i++) {
        const Index type = variables[bound->items[i]].type;
        const bool ends_group =
            i + 1 == bound->count || variables[bound->items[i + 1]].type != type;
        const char *suffix = ends_group ? printer_type_suffix(printer, &type, 1) : NULL;
        const char *name = name_variable(printer, bound->items[i]);
        if (suffix)
            name = string_format(printer->arena, "%s %s", name, suffix);
        layout_add(printer->arena, list, layout_word(printer->arena, name));
    }
    return list;
}

Layout *printer_parameters(Printer *printer, const char *head, size_t count)
{
    IndexVec parameters = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(printer->arena, &parameters, i);
    return declare_variables(printer, head, &parameters);
}

static Layout *lay_out_atom(Printer *printer, const char *symbol, const PddlAtom *atom)
{
    Layout *list = layout_list(printer->arena, symbol, LAYOUT_FILLED);
    for (size_t i = 0; i < atom->terms.count; i++) {
        const PddlTerm term = atom->terms.items[i];
        const char *name = term.is_variable ? printer->names[term.index]
                                            : printer->task->objects.items[term.index].name;
        layout_add(printer->arena, list, layout_word(printer->arena, name));
    }
    return list;
}

static Layout *lay_out_connective(Printer *printer, const char *head, const PddlFormula *formula)
{
    Layout *list = layout_list(printer->arena, head, LAYOUT_ALIGNED);
    for (size_t i = 0; i < formula->parts.count; i++)
        layout_add(printer->arena, list, printer_formula(printer, formula->parts.items[i]));
    return list;
}

/* Also takes the variables out of scope again. */
static Layout *quantified(Printer *printer, const char *head, const Layout *variables, Layout *body)
{
    if (variables->parts.count == 0)
        return body;
    printer->scope.count -= variables->parts.count;
    Layout *list = layout_list(printer->arena, head, LAYOUT_INDENTED);
    return layout_add(printer->arena, layout_add(printer->arena, list, variables), body);
}

static Layout *lay_out_quantifier(Printer *printer, const char *head, const PddlFormula *formula)
{
    const Layout *variables = declare_variables(printer, "", &formula->bound);
    return quantified(printer, head, variables, printer_formula(printer, formula->parts.items[0]));
}

Layout *printer_formula(Printer *printer, const PddlFormula *formula)
{
    switch (formula->kind) {
    case PDDL_ATOM:
        return lay_out_atom(printer, printer->task->predicates.items[formula->atom.symbol].name,
                            &formula->atom);
    case PDDL_EQUAL:
        printer->uses[USES_EQUALITY] = true;
        return lay_out_atom(printer, "=", &formula->atom);
    case PDDL_NOT:
        printer->uses[USES_NEGATION] = true;
        printer->uses[USES_DISJUNCTION] |= formula->parts.items[0]->kind != PDDL_ATOM &&
                                           formula->parts.items[0]->kind != PDDL_EQUAL;
        return lay_out_connective(printer, "not", formula);
    case PDDL_OR:
    case PDDL_IMPLY:
        printer->uses[USES_DISJUNCTION] = true;
        return lay_out_connective(printer, formula->kind == PDDL_OR ? "or" : "imply", formula);
    case PDDL_EXISTS:
        printer->uses[USES_EXISTS] |= formula->bound.count > 0;
        return lay_out_quantifier(printer, "exists", formula);
    case PDDL_FORALL:
        printer->uses[USES_FORALL] |= formula->bound.count > 0;
        return lay_out_quantifier(printer, "forall", formula);
    case PDDL_AND: break;
    }
    return lay_out_connective(printer, "and", formula);
}

static Layout *lay_out_literal(Printer *printer, const PddlLiteral *literal)
{
    Layout *atom = lay_out_atom(printer, printer->task->predicates.items[literal->atom.symbol].name,
                                &literal->atom);
    if (!literal->deletes)
        return atom;
    return layout_add(printer->arena, layout_list(printer->arena, "not", LAYOUT_ALIGNED), atom);
}

static Layout *add_literals(Printer *printer, Layout *list, const PddlEffect *effect)
{
    for (size_t i = 0; i < effect->literals.count; i++)
        layout_add(printer->arena, list, lay_out_literal(printer, &effect->literals.items[i]));
    return list;
}

static Layout *lay_out_conditional(Printer *printer, const PddlEffect *effect)
{
    Arena *arena = printer->arena;
    printer->uses[USES_CONDITIONAL_EFFECTS] = true;
    const Layout *variables = declare_variables(printer, "", &effect->bound);
    Layout *body = effect->literals.count == 1
                       ? lay_out_literal(printer, &effect->literals.items[0])
                       : add_literals(printer, layout_list(arena, "and", LAYOUT_ALIGNED), effect);
    if (effect->condition) {
        Layout *when = layout_list(arena, "when", LAYOUT_INDENTED);
        layout_add(arena, when, printer_formula(printer, effect->condition));
        body = layout_add(arena, when, body);
    }
    return quantified(printer, "forall", variables, body);
}

static void add_increase(Printer *printer, Layout *list, const Layout *amount)
{
    Layout *increase = layout_list(printer->arena, "increase (total-cost)", LAYOUT_INDENTED);
    layout_add(printer->arena, list, layout_add(printer->arena, increase, amount));
}

static void add_costs(Printer *printer, Layout *list, const PddlAction *action)
{
    const char *number = string_format(printer->arena, "%" PRId64, action->cost);
    if (action->cost > 0 || action->cost_terms.count == 0)
        add_increase(printer, list, layout_word(printer->arena, number));
    for (size_t i = 0; i < action->cost_terms.count; i++) {
        const PddlAtom *term = &action->cost_terms.items[i];
        add_increase(
            printer, list,
            lay_out_atom(printer, printer->task->functions.items[term->symbol].name, term));
    }
}

static bool is_plain(const PddlEffect *effect)
{
    return !effect->condition && effect->bound.count == 0;
}

Layout *printer_effects(Printer *printer, const PddlAction *action)
{
    Layout *list = layout_list(printer->arena, "and", LAYOUT_ALIGNED);
    for (size_t i = 0; i < action->effects.count; i++)
        if (is_plain(&action->effects.items[i]))
            add_literals(printer, list, &action->effects.items[i]);
    for (size_t i = 0; i < action->effects.count; i++)
        if (!is_plain(&action->effects.items[i]) && action->effects.items[i].literals.count > 0)
            layout_add(printer->arena, list,
                       lay_out_conditional(printer, &action->effects.items[i]));
    if (printer->task->minimizes_cost)
        add_costs(printer, list, action);
    return list;
}

const char *pddl_formula_string(Arena *arena, const PddlTask *task, const PddlFormula *formula,
                                const PddlVariables *variables, const Index *binding)
{
    Printer printer = {arena, task};
    printer_begin_scope(&printer, variables);
    for (size_t i = 0; i < variables->count; i++)
        printer.names[i] = binding && binding[i] != NO_INDEX
                               ? task->objects.items[binding[i]].name
                               : string_format(arena, "?%s", variables->items[i].name);
    Text text = text_new(arena);
    layout_print_line(&text, printer_formula(&printer, formula));
    return text_string(&text);
}
