/* Numbers beside a feature are its chance in per cent, where it is switched on. */
#include "mtcore/hunt/formulas.h"

enum { ATOM_TRIES = 8 };

typedef enum { POSITIVE, MAYBE_NEGATED } Polarity;

static bool chance(Grammar *grammar, unsigned percent)
{
    return random_chance(grammar->random, percent);
}

static size_t one_to_three(Grammar *grammar, unsigned second, unsigned third)
{
    return !chance(grammar, second) ? 1 : !chance(grammar, third) ? 2 : 3;
}

Sort grammar_sort(Grammar *grammar)
{
    if (!grammar_may(grammar, FEATURE_TYPES, 60))
        return SORT_OBJECT;
    if (grammar_may(grammar, FEATURE_EITHER, 30))
        return SORT_EITHER;
    if (grammar_may(grammar, FEATURE_SUBTYPES, 30))
        return SORT_BELOW;
    return chance(grammar, 65) ? SORT_FIRST : SORT_SECOND;
}

bool grammar_is_subsort(const Grammar *grammar, Sort sort, Sort wider)
{
    switch (wider) {
    case SORT_OBJECT: return true;
    case SORT_EITHER: return sort != SORT_OBJECT && sort != SORT_EMPTY;
    case SORT_FIRST: return sort == wider || sort == SORT_BELOW;
    case SORT_SECOND:
        return sort == wider ||
               (sort == SORT_BELOW && grammar_wants(grammar, FEATURE_SEVERAL_PARENTS));
    default: return sort == wider;
    }
}

const char *grammar_typed(const Grammar *grammar, Name name)
{
    static const char *const types[SORT_COUNT] = {"object",         "t1", "t2", "t3",
                                                  "(either t1 t2)", "t0"};
    return grammar_wants(grammar, FEATURE_TYPES)
               ? string_format(grammar->arena, "%s - %s", name.name, types[name.sort])
               : name.name;
}

const char *grammar_variable(Grammar *grammar, Sort sort)
{
    const Name variable = {string_format(grammar->arena, "?v%zu", grammar->scope.count), sort};
    VEC_PUSH(grammar->arena, &grammar->scope, variable);
    return grammar_typed(grammar, variable);
}

/* It may hide the last variable, whose sort it then takes, so that all stays well typed. */
static const char *quantified_variable(Grammar *grammar, Sort sort)
{
    const Names *scope = &grammar->scope;
    if (scope->count > 0 && *VEC_LAST(scope).name == '?' && sort != SORT_EMPTY &&
        grammar_may(grammar, FEATURE_SHADOWING, 60))
        return grammar_typed(grammar, VEC_LAST(scope));
    return grammar_variable(grammar, sort);
}

const char *grammar_list(Grammar *grammar, const char *head, const StringVec *parts)
{
    Text text = text_new(grammar->arena);
    text_format(&text, "(%s", head);
    for (size_t i = 0; i < parts->count; i++) {
        if (string_vec_find(parts, parts->items[i]) == i)
            text_format(&text, " %s", parts->items[i]);
        if (grammar_may(grammar, FEATURE_DUPLICATES, 10) &&
            !string_starts_with(parts->items[i], "(increase"))
            text_format(&text, " %s", parts->items[i]);
    }
    text_add(&text, ")");
    return text_string(&text);
}

/* NULL if nothing in scope is of that sort. The innermost names are the likeliest. */
static const char *term(Grammar *grammar, Sort sort, const char *taken)
{
    const bool may_repeat = grammar_may(grammar, FEATURE_REPEATED_ARGUMENT, 70);
    const char *chosen = NULL;
    size_t fitting = 0;
    for (size_t i = 0; i < grammar->scope.count; i++) {
        const Name *name = &grammar->scope.items[i];
        if (grammar_is_subsort(grammar, name->sort, sort) && (name->name != taken || may_repeat) &&
            (random_below(grammar->random, ++fitting) == 0 || chance(grammar, 10)))
            chosen = name->name;
    }
    return chosen;
}

static const char *atom_of(Grammar *grammar, const Signature *predicate)
{
    Text text = text_new(grammar->arena);
    text_format(&text, "(%s", predicate->name);
    const char *argument = NULL;
    for (size_t i = 0; i < predicate->arity; i++) {
        argument = term(grammar, predicate->sorts[i], argument);
        if (!argument)
            return NULL;
        text_format(&text, " %s", argument);
    }
    text_add(&text, ")");
    return text_string(&text);
}

static const char *atom_among(Grammar *grammar, size_t count, bool only_fluents)
{
    for (size_t tries = 0; tries < ATOM_TRIES; tries++) {
        const Signature *predicate =
            &grammar->predicates.items[random_below(grammar->random, count)];
        const bool suits = !only_fluents || predicate->kind == PREDICATE_FLUENT;
        const char *atom = suits ? atom_of(grammar, predicate) : NULL;
        if (atom)
            return atom;
    }
    return atom_of(grammar, &grammar->predicates.items[0]);
}

const char *grammar_atom(Grammar *grammar, bool only_fluents)
{
    return atom_among(grammar, grammar->readable, only_fluents);
}

static const char *negated(Grammar *grammar, const char *formula)
{
    return string_format(grammar->arena, "(not %s)", formula);
}

static const char *equality(Grammar *grammar)
{
    const char *left = term(grammar, SORT_OBJECT, NULL);
    const char *right = term(grammar, SORT_OBJECT, left);
    return left && right ? string_format(grammar->arena, "(= %s %s)", left, right) : NULL;
}

/* NULL for neither. */
static const char *truth_value(Grammar *grammar, unsigned percent)
{
    const bool is_true = grammar_wants(grammar, FEATURE_TRUE) &&
                         (!grammar_wants(grammar, FEATURE_FALSE) || chance(grammar, 50));
    if (!grammar_may(grammar, is_true ? FEATURE_TRUE : FEATURE_FALSE, percent))
        return NULL;
    return is_true ? "(and)" : "(or)";
}

static const char *literal(Grammar *grammar, Polarity polarity)
{
    const char *atom = truth_value(grammar, 10);
    if (atom)
        return atom;
    if (grammar->in_rule && polarity == POSITIVE && grammar_may(grammar, FEATURE_RECURSION, 35))
        atom = atom_of(grammar, &grammar->predicates.items[grammar->readable]);
    if (atom)
        return atom;
    atom = grammar_may(grammar, FEATURE_EQUALITY, 25) ? equality(grammar) : NULL;
    atom = atom ? atom : grammar_atom(grammar, false);
    return grammar_may(grammar, FEATURE_NEGATION, 35) ? negated(grammar, atom) : atom;
}

static const char *condition(Grammar *grammar, size_t depth, Polarity polarity);

static const char *junction(Grammar *grammar, const char *head, size_t depth, Polarity polarity)
{
    StringVec parts = {0};
    for (size_t count = one_to_three(grammar, 90, 15); count > 0; count--) {
        const char *part = condition(grammar, depth, polarity);
        VEC_PUSH(grammar->arena, &parts, part);
    }
    return grammar_list(grammar, head, &parts);
}

static const char *quantifier(Grammar *grammar, const char *head, Sort sort, size_t depth,
                              Polarity polarity)
{
    const size_t outer_scope = grammar->scope.count;
    const char *variable = quantified_variable(grammar, sort);
    const char *body = truth_value(grammar, 60);
    body = body ? body : condition(grammar, depth, polarity);
    grammar->scope.count = outer_scope;
    return string_format(grammar->arena, "(%s (%s) %s)", head, variable, body);
}

/* FEATURE_COUNT stands for "and", which is always there. */
static Feature connective(Grammar *grammar)
{
    static const Feature all[] = {FEATURE_OR,
                                  FEATURE_IMPLY,
                                  FEATURE_COMPOUND_NEGATION,
                                  FEATURE_EXISTS,
                                  FEATURE_FORALL,
                                  FEATURE_EXISTS_OVER_NOTHING,
                                  FEATURE_FORALL_OVER_NOTHING};
    Feature chosen = FEATURE_COUNT;
    size_t offered = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (grammar_wants(grammar, all[i]) && random_below(grammar->random, ++offered) == 0)
            chosen = all[i];
    return chance(grammar, 15) ? FEATURE_COUNT : chosen;
}

static const char *condition(Grammar *grammar, size_t depth, Polarity polarity)
{
    if (depth == 0 || chance(grammar, 55))
        return literal(grammar, polarity);
    depth--;
    switch (connective(grammar)) {
    case FEATURE_OR: return junction(grammar, "or", depth, polarity);
    case FEATURE_COMPOUND_NEGATION:
        return negated(grammar, junction(grammar, "and", depth, MAYBE_NEGATED));
    case FEATURE_EXISTS:
        return quantifier(grammar, "exists", grammar_sort(grammar), depth, polarity);
    case FEATURE_FORALL:
        return quantifier(grammar, "forall", grammar_sort(grammar), depth, polarity);
    case FEATURE_EXISTS_OVER_NOTHING:
        return quantifier(grammar, "exists", SORT_EMPTY, depth, polarity);
    case FEATURE_FORALL_OVER_NOTHING:
        return quantifier(grammar, "forall", SORT_EMPTY, depth, polarity);
    case FEATURE_IMPLY: break;
    default:
        return chance(grammar, 30) ? junction(grammar, "and", depth, polarity)
                                   : literal(grammar, polarity);
    }
    const char *premise = condition(grammar, depth, MAYBE_NEGATED);
    return string_format(grammar->arena, "(imply %s %s)", premise,
                         condition(grammar, depth, polarity));
}

const char *grammar_condition(Grammar *grammar, size_t depth)
{
    return condition(grammar, depth, POSITIVE);
}

const char *grammar_precondition(Grammar *grammar)
{
    StringVec parts = {0};
    grammar->required.count = 0;
    if (grammar_may(grammar, FEATURE_EMPTY_PRECONDITION, 30))
        return "(and)";
    if (chance(grammar, 75))
        VEC_PUSH(grammar->arena, &grammar->required, grammar_atom(grammar, true));
    VEC_APPEND(grammar->arena, &parts, &grammar->required);
    while (parts.count == 0 || (parts.count < 3 && chance(grammar, 50))) {
        const char *part = grammar_condition(grammar, 2);
        VEC_PUSH(grammar->arena, &parts, part);
    }
    return grammar_list(grammar, "and", &parts);
}

static void add_literal(Grammar *grammar, StringVec *parts, const char *atom, bool deletes)
{
    const char *const both[] = {atom, negated(grammar, atom)};
    if (grammar_may(grammar, FEATURE_ADD_AND_DELETE, 20))
        VEC_PUSH(grammar->arena, parts, both[!deletes]);
    else if (string_vec_find(parts, both[!deletes]) != NO_INDEX)
        return;
    VEC_PUSH(grammar->arena, parts, both[deletes]);
}

static void add_effect(Grammar *grammar, StringVec *parts, size_t depth, bool in_when);

static const char *inner_effect(Grammar *grammar, size_t depth, bool in_when)
{
    StringVec parts = {0};
    for (size_t count = 1 + chance(grammar, 35); count > 0; count--)
        add_effect(grammar, &parts, depth, in_when);
    return parts.count == 1 ? parts.items[0] : grammar_list(grammar, "and", &parts);
}

static void add_effect(Grammar *grammar, StringVec *parts, size_t depth, bool in_when)
{
    Arena *arena = grammar->arena;
    const bool may_nest = depth > 0 && (!in_when || grammar_wants(grammar, FEATURE_NESTED_WHEN));
    if (may_nest && grammar_may(grammar, FEATURE_WHEN, 40)) {
        const char *when = grammar_condition(grammar, 1);
        const char *then = inner_effect(grammar, depth - 1, true);
        VEC_PUSH(arena, parts, string_format(arena, "(when %s %s)", when, then));
    } else if (may_nest && grammar_may(grammar, FEATURE_FORALL_EFFECT, 30)) {
        const size_t outer_scope = grammar->scope.count;
        const char *variable = quantified_variable(
            grammar,
            grammar_may(grammar, FEATURE_EMPTY_TYPE, 40) ? SORT_EMPTY : grammar_sort(grammar));
        const char *body = inner_effect(grammar, depth - 1, in_when);
        grammar->scope.count = outer_scope;
        VEC_PUSH(arena, parts, string_format(arena, "(forall (%s) %s)", variable, body));
    } else {
        const char *atom = grammar_atom(grammar, true);
        add_literal(grammar, parts, atom, chance(grammar, 20));
    }
}

/* Deleting what was required makes the invariants that planners look for. */
StringVec grammar_effects(Grammar *grammar)
{
    StringVec parts = {0};
    if (grammar_may(grammar, FEATURE_EMPTY_EFFECT, 20))
        return parts;
    if (grammar->required.count > 0 && chance(grammar, 55))
        add_literal(grammar, &parts, grammar->required.items[0], true);
    for (size_t count = one_to_three(grammar, 45, 15); count > 0; count--)
        add_effect(grammar, &parts, 2, false);
    return parts;
}
