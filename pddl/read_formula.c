/* Conditions, atoms and terms. Only the head of a list can be a keyword, and what later versions of
 * PDDL added is recognised only where the task does not use the word for a predicate of its own. */
#include "pddl/print.h"
#include "pddl/reader.h"

static Index find_variable(PddlReader *reader, const Sexpr *name)
{
    for (size_t i = reader->scope.count; i-- > 0;)
        if (string_equal(reader->variables->items[reader->scope.items[i]].name, name->word + 1))
            return reader->scope.items[i];
    diag_error(reader->diag, name->position, "the variable '%s' is not declared", name->word);
    StringVec candidates = {0};
    for (size_t i = 0; i < reader->scope.count && !reader->diag->last_was_dropped; i++)
        VEC_PUSH(reader->scratch, &candidates,
                 string_format(reader->scratch, "?%s",
                               reader->variables->items[reader->scope.items[i]].name));
    diag_hint(reader->diag, "only a parameter or a quantifier declares a variable");
    diag_suggest(reader->diag, name->word, candidates.items, candidates.count);
    return NO_INDEX;
}

/* term = variable | object. An object of the problem that the domain names becomes a constant. */
static PddlTerm read_term(PddlReader *reader, const Sexpr *term)
{
    if (!term->word) {
        diag_error(reader->diag, term->position, "expected an object or a variable, not a list");
        diag_hint(reader->diag, "look for a missing ')' before this");
        return (PddlTerm){false, NO_INDEX};
    }
    if (term->word[0] == '?')
        return (PddlTerm){true, find_variable(reader, term)};
    const Index object = reader_look_up(reader, &reader->objects, term, "object");
    if (object != NO_INDEX && reader->in_domain)
        reader->task->objects.items[object].is_constant = true;
    return (PddlTerm){false, object};
}

static PddlAtom read_arguments(PddlReader *reader, const Sexpr *list, Index symbol, size_t arity)
{
    PddlAtom atom = {symbol};
    if (list->count - 1 != arity) {
        diag_error(reader->diag, list->position, "'%s' takes %s, not %zu", sexpr_head(list),
                   string_counted(reader->scratch, arity, "argument"), list->count - 1);
        atom.symbol = NO_INDEX;
    }
    atom.terms.items = ARENA_ARRAY(reader->arena, PddlTerm, list->count - 1);
    atom.terms.capacity = list->count - 1;
    for (size_t i = 1; i < list->count; i++) {
        VEC_PUSH(reader->arena, &atom.terms, read_term(reader, &list->items[i]));
        if (VEC_LAST(&atom.terms).index == NO_INDEX)
            atom.symbol = NO_INDEX;
    }
    return atom;
}

static bool has_list_part(const Sexpr *list)
{
    for (size_t i = 1; i < list->count; i++)
        if (!list->items[i].word)
            return true;
    return false;
}

/* The feature beyond classical PDDL that a list in the place of an atom belongs to, or NULL. */
static const char *unsupported_feature(const Sexpr *list)
{
    static const struct {
        const char *head, *feature;
    } features[] = {
        {"<", "numeric conditions"},          {">", "numeric conditions"},
        {"<=", "numeric conditions"},         {">=", "numeric conditions"},
        {"=", "numeric conditions"},          {"increase", "numeric effects"},
        {"decrease", "numeric effects"},      {"assign", "numeric effects"},
        {"scale-up", "numeric effects"},      {"scale-down", "numeric effects"},
        {"preference", "preferences"},        {"at", "timed literals"},
        {"over", "timed literals"},           {"oneof", "uncertain outcomes"},
        {"unknown", "uncertain outcomes"},    {"probabilistic", "uncertain outcomes"},
        {"always", "trajectory constraints"}, {"sometime", "trajectory constraints"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (string_equal(features[i].head, sexpr_head(list)))
            return features[i].feature;
    return NULL;
}

static Index find_symbol(PddlReader *reader, const Interner *names, const Sexpr *list,
                         const char *what)
{
    if (*sexpr_head(list))
        return reader_look_up(reader, names, &list->items[0], what);
    diag_error(reader->diag, list->position, "expected a %s with its arguments", what);
    if (list->word)
        diag_hint(reader->diag, "write (%s ...) in parentheses", list->word);
    else if (list->count > 0)
        diag_hint(reader->diag, "remove a pair of parentheses, or start the list with 'and'");
    return NO_INDEX;
}

/* Planners accept such an atom, and so do we, but mostly its arguments were swapped by mistake. */
static void warn_of_wrong_types(PddlReader *reader, const Sexpr *list, const PddlAtom *atom)
{
    const PddlPredicate *predicate = &reader->task->predicates.items[atom->symbol];
    if (!reader->objects_by_type)
        reader->objects_by_type = pddl_objects_by_type(reader->scratch, reader->task);
    for (size_t i = 0; i < atom->terms.count; i++) {
        const PddlTerm term = atom->terms.items[i];
        const Index type = predicate->parameters.items[i].type;
        if (!term.is_variable && !pddl_is_of_type(reader->objects_by_type, term.index, type) &&
            intern_string(reader->scratch, &reader->mistyped, predicate->name).is_new)
            diag_warning(reader->diag, list->items[1 + i].position,
                         "'%s' is not of type %s, which '%s' takes here", list->items[1 + i].word,
                         pddl_type_string(reader->scratch, reader->task, type), predicate->name);
    }
}

/* atom = "(" predicate term* ")" */
PddlAtom reader_atom(PddlReader *reader, const Sexpr *atom)
{
    const bool compares = sexpr_head(atom)[0] == '<' || sexpr_head(atom)[0] == '>';
    if (has_list_part(atom) ||
        (compares && intern_find_string(&reader->predicates, sexpr_head(atom)) == NO_INDEX)) {
        const char *feature = unsupported_feature(atom);
        if (feature) {
            reader_refuse(reader, atom, feature);
            return (PddlAtom){NO_INDEX};
        }
    }
    const Index predicate = find_symbol(reader, &reader->predicates, atom, "predicate");
    if (predicate == NO_INDEX)
        return (PddlAtom){NO_INDEX};
    const PddlAtom read = read_arguments(
        reader, atom, predicate, reader->task->predicates.items[predicate].parameters.count);
    if (read.symbol != NO_INDEX && !reader->in_domain)
        warn_of_wrong_types(reader, atom, &read);
    return read;
}

/* function-term = "(" function term* ")" */
PddlAtom reader_function_term(PddlReader *reader, const Sexpr *term)
{
    const Index function = find_symbol(reader, &reader->functions, term, "function");
    if (function == NO_INDEX)
        return (PddlAtom){NO_INDEX};
    return read_arguments(reader, term, function,
                          reader->task->functions.items[function].parameters.count);
}

PddlFormula *reader_new_formula(PddlReader *reader, PddlFormulaKind kind, Position position)
{
    PddlFormula *formula = ARENA_NEW(reader->arena, PddlFormula);
    formula->kind = kind;
    formula->position = position;
    return formula;
}

static const PddlFormula *read_connective(PddlReader *reader, const Sexpr *list,
                                          PddlFormulaKind kind)
{
    PddlFormula *formula = reader_new_formula(reader, kind, list->position);
    if (kind == PDDL_NOT)
        reader_expect_parts(reader, list, 1, "(not CONDITION)");
    if (kind == PDDL_IMPLY)
        reader_expect_parts(reader, list, 2, "(imply CONDITION CONDITION)");
    for (size_t i = 1; i < list->count; i++)
        VEC_PUSH(reader->arena, &formula->parts, reader_condition(reader, &list->items[i]));
    return formula;
}

static const PddlFormula *read_quantifier(PddlReader *reader, const Sexpr *list,
                                          PddlFormulaKind kind)
{
    PddlFormula *formula = reader_new_formula(reader, kind, list->position);
    if (reader_expect_parts(reader, list, 2,
                            kind == PDDL_EXISTS ? "(exists (VARIABLES) CONDITION)"
                                                : "(forall (VARIABLES) CONDITION)")) {
        formula->bound = reader_variables(reader, &list->items[1], 0);
        VEC_PUSH(reader->arena, &formula->parts, reader_condition(reader, &list->items[2]));
        reader->scope.count -= formula->bound.count;
    }
    return formula;
}

/* condition = "(" ")" | atom | "(" "=" term term ")"
 *           | "(" ("and" | "or") condition* ")" | "(" "not" condition ")"
 *           | "(" "imply" condition condition ")"
 *           | "(" ("exists" | "forall") "(" typed-list ")" condition ")" */
const PddlFormula *reader_condition(PddlReader *reader, const Sexpr *condition)
{
    const char *head = sexpr_head(condition);
    if (string_equal(head, "and") || (!condition->word && condition->count == 0))
        return read_connective(reader, condition, PDDL_AND);
    if (string_equal(head, "or"))
        return read_connective(reader, condition, PDDL_OR);
    if (string_equal(head, "not"))
        return read_connective(reader, condition, PDDL_NOT);
    if (string_equal(head, "imply"))
        return read_connective(reader, condition, PDDL_IMPLY);
    if (string_equal(head, "exists"))
        return read_quantifier(reader, condition, PDDL_EXISTS);
    if (string_equal(head, "forall"))
        return read_quantifier(reader, condition, PDDL_FORALL);

    if (string_equal(head, "when") && has_list_part(condition)) {
        diag_error(reader->diag, condition->position,
                   "'when' belongs in effects, not in conditions");
        diag_hint(reader->diag, "write (imply CONDITION CONDITION) here");
        return reader_new_formula(reader, PDDL_AND, condition->position);
    }

    const bool is_equality = string_equal(head, "=") && !has_list_part(condition);
    PddlFormula *formula =
        reader_new_formula(reader, is_equality ? PDDL_EQUAL : PDDL_ATOM, condition->position);
    formula->atom =
        is_equality ? read_arguments(reader, condition, 0, 2) : reader_atom(reader, condition);
    if (formula->atom.symbol == NO_INDEX)
        formula->kind = PDDL_AND;
    return formula;
}
