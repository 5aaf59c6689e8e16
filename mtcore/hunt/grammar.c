/* The vocabulary and the sections. Numbers beside a feature are its chance in per cent. */
#include "mtcore/hunt/grammar.h"

#include "mtcore/hunt/formulas.h"

enum { USUAL_COSTS = 9, LARGE_UNIT = 100 * LEAST_LARGE_COST, MOST_LARGE_UNITS = 20 };

typedef struct {
    Grammar grammar;
    Names objects; /* the constants first */
    size_t constant_count;
    StringVec init;
} Writer;

static size_t between(Grammar *grammar, size_t least, size_t most)
{
    return least + random_below(grammar->random, most - least + 1);
}

/* The first two leave no type empty but the one that is meant to be. */
static void draw_objects(Writer *writer)
{
    Grammar *grammar = &writer->grammar;
    const size_t count = grammar_wants(grammar, FEATURE_PARAMETERS) ? between(grammar, 2, 4) : 0;
    for (size_t i = 0; i < count; i++) {
        Sort sort = i == 1 ? SORT_SECOND : grammar_sort(grammar);
        if (i == 0 || sort == SORT_EITHER)
            sort = grammar_wants(grammar, FEATURE_SUBTYPES) ? SORT_BELOW : SORT_FIRST;
        VEC_PUSH(grammar->arena, &writer->objects,
                 (Name){string_format(grammar->arena, "o%zu", i + 1), sort});
    }
    writer->constant_count = grammar_wants(grammar, FEATURE_CONSTANTS) ? between(grammar, 1, 2) : 0;
}

static void draw_predicates(Grammar *grammar, PredicateKind kind, size_t count)
{
    for (; count > 0; count--) {
        const size_t number = grammar->predicates.count + 1;
        Signature predicate = {string_format(grammar->arena, "p%zu", number), kind};
        while (number > 1 && predicate.arity < MOST_ARGUMENTS &&
               grammar_may(grammar, FEATURE_PARAMETERS, predicate.arity == 0 ? 65 : 35))
            predicate.sorts[predicate.arity++] =
                random_chance(grammar->random, 50) ? SORT_OBJECT : grammar_sort(grammar);
        VEC_PUSH(grammar->arena, &grammar->predicates, predicate);
    }
}

/* Leaves just the first objects in scope. */
static void reset_scope(Writer *writer, size_t object_count)
{
    Grammar *grammar = &writer->grammar;
    grammar->scope.count = 0;
    for (size_t i = 0; i < object_count; i++)
        VEC_PUSH(grammar->arena, &grammar->scope, writer->objects.items[i]);
}

static void write_objects(const Writer *writer, Text *out, const char *head, size_t first,
                          size_t end)
{
    text_format(out, "(%s", head);
    for (size_t i = first; i < end; i++)
        text_format(out, " %s", grammar_typed(&writer->grammar, writer->objects.items[i]));
    text_add(out, ")");
}

static void write_types(const Grammar *grammar, Text *out)
{
    const FeatureSet over_nothing = FEATURE_BIT(FEATURE_EMPTY_TYPE) |
                                    FEATURE_BIT(FEATURE_EXISTS_OVER_NOTHING) |
                                    FEATURE_BIT(FEATURE_FORALL_OVER_NOTHING);
    text_format(out, "(:types %s t1 t2 - object %s %s)", grammar->wanted & over_nothing ? "t0" : "",
                grammar_wants(grammar, FEATURE_SUBTYPES) ? "t3 - t1" : "",
                grammar_wants(grammar, FEATURE_SEVERAL_PARENTS) ? "t3 - t2" : "");
}

/* Its variables stay in scope. */
static void write_signature(Writer *writer, Text *out, const Signature *predicate)
{
    reset_scope(writer, writer->constant_count);
    text_format(out, "(%s", predicate->name);
    for (size_t i = 0; i < predicate->arity; i++)
        text_format(out, " %s", grammar_variable(&writer->grammar, predicate->sorts[i]));
    text_add(out, ")");
}

static void write_rules(Writer *writer, Text *out)
{
    Grammar *grammar = &writer->grammar;
    grammar->in_rule = true;
    for (; grammar->readable < grammar->predicates.count; grammar->readable++) {
        for (size_t rules = between(grammar, 1, 2); rules > 0; rules--) {
            text_add(out, "(:derived ");
            write_signature(writer, out, &grammar->predicates.items[grammar->readable]);
            text_format(out, " %s)", grammar_condition(grammar, 2));
        }
    }
    grammar->in_rule = false;
}

static size_t draw_cost(Grammar *grammar)
{
    if (grammar_may(grammar, FEATURE_ZERO_COST, 25))
        return 0;
    if (grammar_may(grammar, FEATURE_LARGE_COSTS, 40))
        return between(grammar, 1, MOST_LARGE_UNITS) * LARGE_UNIT;
    return between(grammar, 1, USUAL_COSTS);
}

static void add_costs(Grammar *grammar, StringVec *effects)
{
    Arena *arena = grammar->arena;
    if (!grammar_wants(grammar, FEATURE_COSTS) || grammar_may(grammar, FEATURE_ZERO_COST, 15))
        return;
    for (size_t count = 1 + grammar_may(grammar, FEATURE_SEVERAL_COSTS, 50); count > 0; count--) {
        const bool is_term =
            grammar->scope.count > 0 && grammar_may(grammar, FEATURE_COST_FUNCTIONS, 50);
        const char *amount =
            is_term ? string_format(arena, "(price %s)", VEC_LAST(&grammar->scope).name)
                    : string_format(arena, "%zu", draw_cost(grammar));
        VEC_PUSH(arena, effects, string_format(arena, "(increase (total-cost) %s)", amount));
    }
}

static void write_action(Writer *writer, Text *out, size_t number)
{
    Grammar *grammar = &writer->grammar;
    reset_scope(writer, writer->constant_count);
    text_format(out, "(:action a%zu :parameters (", number);
    for (size_t count = writer->objects.count > 0 ? between(grammar, 0, 2) : 0; count > 0;
         count--) {
        const bool is_empty = grammar_may(grammar, FEATURE_EMPTY_TYPE, 20);
        text_format(out, " %s",
                    grammar_variable(grammar, is_empty ? SORT_EMPTY : grammar_sort(grammar)));
    }
    text_format(out, ") :precondition %s", grammar_precondition(grammar));
    StringVec effects = grammar_effects(grammar);
    add_costs(grammar, &effects);
    text_format(out, " :effect %s)", grammar_list(grammar, "and", &effects));
}

static const char *write_domain(Writer *writer)
{
    Grammar *grammar = &writer->grammar;
    Text out = text_new(grammar->arena);
    text_add(&out, "(define (domain hunt)");
    if (grammar_wants(grammar, FEATURE_TYPES))
        write_types(grammar, &out);
    write_objects(writer, &out, ":constants", 0, writer->constant_count);
    text_add(&out, "(:predicates");
    for (size_t i = 0; i < grammar->predicates.count; i++)
        write_signature(writer, &out, &grammar->predicates.items[i]);
    text_add(&out, ")");
    if (grammar_wants(grammar, FEATURE_COSTS)) {
        text_add(&out, "(:functions (total-cost) - number");
        if (grammar_wants(grammar, FEATURE_COST_FUNCTIONS))
            text_format(&out, "(price %s) - number", grammar_typed(grammar, (Name){"?o"}));
        text_add(&out, ")");
    }
    write_rules(writer, &out);
    for (size_t number = 1, last = between(grammar, 2, 6); number <= last; number++)
        write_action(writer, &out, number);
    text_add(&out, ")");
    return text_string(&out);
}

static void add_atoms(const Writer *writer, const Signature *predicate, size_t at,
                      const char *start, StringVec *atoms)
{
    Arena *arena = writer->grammar.arena;
    if (at == predicate->arity) {
        VEC_PUSH(arena, atoms, string_format(arena, "(%s)", start));
        return;
    }
    for (size_t i = 0; i < writer->objects.count; i++) {
        const Name *object = &writer->objects.items[i];
        if (grammar_is_subsort(&writer->grammar, object->sort, predicate->sorts[at]))
            add_atoms(writer, predicate, at + 1, string_format(arena, "%s %s", start, object->name),
                      atoms);
    }
}

/* A fluent often starts with one true atom, like a position. */
static void draw_init(Writer *writer, const Signature *predicate)
{
    Grammar *grammar = &writer->grammar;
    StringVec atoms = {0};
    add_atoms(writer, predicate, 0, predicate->name, &atoms);
    const bool is_static = predicate->kind == PREDICATE_STATIC;
    const bool has_one = !is_static && predicate->arity > 0 && random_chance(grammar->random, 50);
    const size_t the_one = random_below(grammar->random, atoms.count);
    for (size_t i = 0; i < atoms.count; i++)
        if (has_one ? i == the_one : random_chance(grammar->random, is_static ? 60 : 30))
            VEC_PUSH(grammar->arena, &writer->init, atoms.items[i]);
}

static const char *draw_goal_part(Writer *writer)
{
    Grammar *grammar = &writer->grammar;
    if (grammar_may(grammar, FEATURE_COMPOUND_GOAL, 60))
        return grammar_condition(grammar, 2);
    const char *atom = grammar_atom(grammar, !grammar_may(grammar, FEATURE_DERIVED, 40));
    const bool holds_at_first = string_vec_find(&writer->init, atom) != NO_INDEX;
    return grammar_may(grammar, FEATURE_NEGATIVE_GOAL, holds_at_first ? 90 : 30)
               ? string_format(grammar->arena, "(not %s)", atom)
               : atom;
}

static const char *write_problem(Writer *writer)
{
    Grammar *grammar = &writer->grammar;
    Arena *arena = grammar->arena;
    Text out = text_new(arena);
    text_add(&out, "(define (problem hunt-1) (:domain hunt)");
    write_objects(writer, &out, ":objects", writer->constant_count, writer->objects.count);
    const bool is_bare = grammar_may(grammar, FEATURE_EMPTY_INIT, 50);
    for (size_t i = 0; i < grammar->predicates.count && !is_bare; i++)
        if (grammar->predicates.items[i].kind != PREDICATE_DERIVED)
            draw_init(writer, &grammar->predicates.items[i]);
    text_add(&out, grammar_list(grammar, ":init", &writer->init));
    text_truncate(&out, out.length - 1); /* values follow, and never twice */
    for (size_t i = 0; grammar_wants(grammar, FEATURE_COST_FUNCTIONS) && i < writer->objects.count;
         i++)
        text_format(&out, "(= (price %s) %zu)", writer->objects.items[i].name,
                    between(grammar, !grammar_wants(grammar, FEATURE_ZERO_COST), USUAL_COSTS));
    const bool has_costs = grammar_wants(grammar, FEATURE_COSTS);
    text_add(&out, has_costs ? "(= (total-cost) 0))" : ")");

    reset_scope(writer, writer->objects.count);
    StringVec goal = {0};
    for (size_t count = grammar_may(grammar, FEATURE_EMPTY_GOAL, 50) ? 0 : between(grammar, 1, 3);
         count > 0; count--) {
        const char *part = draw_goal_part(writer);
        VEC_PUSH(arena, &goal, part);
    }
    text_format(&out, "(:goal %s)%s)", grammar_list(grammar, "and", &goal),
                has_costs ? "(:metric minimize (total-cost))" : "");
    return text_string(&out);
}

TaskTexts grammar_task(Arena *arena, FeatureSet wanted, Random *random)
{
    Writer writer = {{arena, random, wanted}};
    Grammar *grammar = &writer.grammar;
    draw_objects(&writer);
    draw_predicates(grammar, PREDICATE_FLUENT,
                    between(grammar, 3, 5) + (writer.objects.count == 0));
    draw_predicates(grammar, PREDICATE_STATIC, between(grammar, 0, 1));
    grammar->readable = grammar->predicates.count;
    if (grammar_wants(grammar, FEATURE_DERIVED))
        draw_predicates(grammar, PREDICATE_DERIVED, between(grammar, 1, 2));
    const char *domain = write_domain(&writer);
    return (TaskTexts){domain, write_problem(&writer)};
}
