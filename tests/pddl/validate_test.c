/* The validator against the definition: on random rules and conditions it must agree with an
 * evaluator that tries every object for every variable. */
#include "base/random.h"
#include "pddl/read.h"
#include "pddl/validate.h"
#include "tests/support/fixture.h"

#include <string.h>

enum { OBJECTS = 3, BASIC = 2, PREDICATES = 6, MOST_VARIABLES = 4096, TASKS = 300, STEPS = 6 };

/* Predicates 0 and 1 are basic; 2 and 3 form one stratum, 4 and 5 the next. All are binary. */
typedef struct {
    Random random;
    Text text;
    unsigned positive_below, negative_below; /* the predicates that may stand here */
} Writer;

static const char *const types[] = {"object", "big", "small", "none"};

static void write_term(Writer *writer, unsigned variables)
{
    if (variables > 0 && random_chance(&writer->random, 85))
        text_format(&writer->text, " ?v%u", random_below(&writer->random, variables));
    else
        text_format(&writer->text, " o%u", random_below(&writer->random, OBJECTS));
}

static void write_formula(Writer *writer, unsigned depth, unsigned variables, bool negated)
{
    static const char *const heads[] = {"and", "and", "or", "imply", "not", "exists", "forall"};
    const unsigned kind = random_below(&writer->random, COUNT_OF(heads));
    if (depth == 0 || random_chance(&writer->random, 15)) {
        if (random_chance(&writer->random, 15))
            text_add(&writer->text, " (=");
        else
            text_format(&writer->text, " (p%u",
                        random_below(&writer->random,
                                     negated ? writer->negative_below : writer->positive_below));
        write_term(writer, variables);
        write_term(writer, variables);
    } else if (kind >= 5) {
        text_format(&writer->text, " (%s (?v%u - %s ?v%u)", heads[kind], variables,
                    types[random_below(&writer->random, COUNT_OF(types))], variables + 1);
        write_formula(writer, depth - 1, variables + 2, negated);
    } else {
        text_format(&writer->text, " (%s", heads[kind]);
        write_formula(writer, depth - 1, variables, negated != (kind >= 3));
        if (kind != 4)
            write_formula(writer, depth - 1, variables, negated);
    }
    text_add(&writer->text, ")");
}

static const PddlTask *random_task(Fixture *t, uint64_t seed)
{
    Writer writer = {random_new(seed, 0), text_new(t->arena)};
    text_add(&writer.text,
             "(define (domain d) (:types small - big none)"
             "(:constants o0 - small o1 - big o2) (:predicates (p0 ?a ?b) (p1 ?a ?b))");
    for (unsigned rule = 2 * BASIC; rule < 2 * PREDICATES; rule++) {
        writer.negative_below = rule / 4 * 2;
        writer.positive_below = writer.negative_below + 2;
        text_format(&writer.text, "(:derived (p%u ?v0 - %s ?v1)", rule / 2, types[rule % 3]);
        write_formula(&writer, 2 + rule % 2, 2, false);
        text_add(&writer.text, ")");
    }
    writer.negative_below = PREDICATES;
    text_add(&writer.text, "(:action a :parameters (?v0) :effect (forall (?v1 ?v2) (and");
    for (unsigned effect = 0; effect < 2 * BASIC; effect++) {
        text_add(&writer.text, "(when");
        write_formula(&writer, 2, 3, false);
        text_format(&writer.text, effect % 2 ? "(not (p%u ?v1 ?v2)))" : "(p%u ?v2 ?v1))",
                    effect / 2);
    }
    text_add(&writer.text, "))))");
    const char *problem =
        "(define (problem p) (:domain d) (:init (p0 o0 o1) (p0 o1 o2) (p1 o2 o2)) (:goal (and)))";
    return pddl_read(t->arena, source_from_string(t->arena, "domain", text_string(&writer.text)),
                     source_from_string(t->arena, "problem", problem), &t->diag);
}

typedef struct {
    const PddlTask *task;
    const IndexVec *objects;
    bool atoms[PREDICATES][OBJECTS][OBJECTS];
    const PddlVariables *variables;
    Index binding[MOST_VARIABLES];
} Naive;

static Index object_at(const Naive *naive, const PddlAtom *atom, size_t i)
{
    const PddlTerm term = atom->terms.items[i];
    return term.is_variable ? naive->binding[term.index] : term.index;
}

static bool holds(Naive *naive, const PddlFormula *formula, size_t bound)
{
    const PddlAtom *atom = &formula->atom;
    const PddlFormula *const *parts = formula->parts.items;
    if (bound < formula->bound.count) {
        const Index variable = formula->bound.items[bound];
        const IndexVec *objects = &naive->objects[naive->variables->items[variable].type];
        for (size_t i = 0; i < objects->count; i++) {
            naive->binding[variable] = objects->items[i];
            if (holds(naive, formula, bound + 1) == (formula->kind == PDDL_EXISTS))
                return formula->kind == PDDL_EXISTS;
        }
        return formula->kind == PDDL_FORALL;
    }
    switch (formula->kind) {
    case PDDL_ATOM:
        return naive->atoms[atom->symbol][object_at(naive, atom, 0)][object_at(naive, atom, 1)];
    case PDDL_EQUAL: return object_at(naive, atom, 0) == object_at(naive, atom, 1);
    case PDDL_NOT: return !holds(naive, parts[0], 0);
    case PDDL_AND: return holds(naive, parts[0], 0) && holds(naive, parts[1], 0);
    case PDDL_OR: return holds(naive, parts[0], 0) || holds(naive, parts[1], 0);
    case PDDL_IMPLY: return !holds(naive, parts[0], 0) || holds(naive, parts[1], 0);
    default: return holds(naive, parts[0], 0);
    }
}

static bool apply_rule(Naive *naive, const PddlAxiom *rule)
{
    bool changed = false;
    naive->variables = &rule->variables;
    for (Index pair = 0; pair < OBJECTS * OBJECTS; pair++) {
        naive->binding[0] = pair / OBJECTS;
        naive->binding[1] = pair % OBJECTS;
        bool *atom = &naive->atoms[rule->predicate][pair / OBJECTS][pair % OBJECTS];
        if (!*atom &&
            index_vec_find(&naive->objects[rule->variables.items[0].type], pair / OBJECTS) !=
                NO_INDEX &&
            holds(naive, rule->body, 0))
            *atom = changed = true;
    }
    return changed;
}

static void derive(Naive *naive)
{
    memset(naive->atoms[BASIC], 0, (PREDICATES - BASIC) * sizeof naive->atoms[0]);
    for (size_t first = 0; first < naive->task->axioms.count;) {
        bool changed = false;
        for (size_t i = first; i < first + 4; i++)
            changed |= apply_rule(naive, &naive->task->axioms.items[i]);
        first += changed ? 0 : 4;
    }
}

static void step(Naive *naive, Index argument)
{
    const PddlAction *action = &naive->task->actions.items[0];
    bool changes[2][BASIC][OBJECTS][OBJECTS] = {0}; /* added, deleted */
    naive->variables = &action->variables;
    for (size_t i = 0; i < action->effects.count * OBJECTS * OBJECTS; i++) {
        const PddlEffect *effect = &action->effects.items[i / OBJECTS / OBJECTS];
        const PddlLiteral *literal = effect->literals.items;
        naive->binding[0] = argument;
        naive->binding[1] = i / OBJECTS % OBJECTS;
        naive->binding[2] = i % OBJECTS;
        if (holds(naive, effect->condition, 0))
            changes[literal->deletes][literal->atom.symbol][object_at(naive, &literal->atom, 0)]
                   [object_at(naive, &literal->atom, 1)] = true;
    }
    for (size_t i = 0; i < (size_t)BASIC * OBJECTS * OBJECTS; i++) {
        const size_t p = i / OBJECTS / OBJECTS, a = i / OBJECTS % OBJECTS, b = i % OBJECTS;
        naive->atoms[p][a][b] =
            changes[0][p][a][b] || (naive->atoms[p][a][b] && !changes[1][p][a][b]);
    }
}

static size_t compare_all_atoms(Naive *naive, Replay *replay)
{
    size_t true_count = 0;
    derive(naive);
    for (Index i = 0; i < PREDICATES * OBJECTS * OBJECTS; i++) {
        PddlTerm terms[] = {{false, i / OBJECTS % OBJECTS}, {false, i % OBJECTS}};
        const PddlFormula atom = {PDDL_ATOM, .atom = {i / OBJECTS / OBJECTS, {terms, 2}}};
        assert_int_equal(replay_check(replay, &(PddlGoal){.formula = &atom}).valid,
                         holds(naive, &atom, 0));
        true_count += holds(naive, &atom, 0);
    }
    return true_count;
}

TEST(it_agrees_with_the_definition)
{
    size_t true_count = 0;
    for (uint64_t seed = 0; seed < TASKS; seed++) {
        const PddlTask *task = random_task(t, seed);
        assert_string_equal(fixture_messages(t), "");
        Naive naive = {task, pddl_objects_by_type(t->arena, task)};
        naive.atoms[0][0][1] = naive.atoms[0][1][2] = naive.atoms[1][2][2] = true;
        Arena *arena = arena_new(t->arena);
        Replay *replay = replay_new(arena, task);
        derive(&naive);
        for (Index i = 0; i < STEPS; i++) {
            const Index argument = i % OBJECTS;
            step(&naive, argument);
            assert_true(replay_step(replay, &(PlanStep){0, &argument}).valid);
            true_count += compare_all_atoms(&naive, replay);
        }
        arena_destroy(arena);
    }
    assert_in_range(100 * true_count / ((size_t)TASKS * STEPS * PREDICATES * OBJECTS * OBJECTS), 25,
                    75);
}

/* Trying whole types would take 3000^3 steps for each step of the plan. */
TEST(large_types_are_not_enumerated)
{
    enum { NUMBERS = 3000 };
    const char *domain =
        "(define (domain d) (:predicates (value ?n) (next ?a ?b))"
        "(:derived (two-on ?c) (exists (?a ?b) (and (next ?b ?c) (next ?a ?b) (value ?a))))"
        "(:action up :precondition (forall (?a ?b) (imply (and (value ?a) (value ?b)) (= ?a ?b)))"
        " :effect (and (forall (?n) (when (value ?n) (not (value ?n))))"
        "              (forall (?n) (when (two-on ?n) (value ?n))))))";
    Text problem = text_new(t->arena);
    text_add(&problem, "(define (problem p) (:domain d) (:goal (value n3000)) (:objects");
    for (int i = 0; i <= NUMBERS; i++)
        text_format(&problem, " n%d", i);
    text_add(&problem, ") (:init (value n0)");
    for (int i = 0; i < NUMBERS; i++)
        text_format(&problem, " (next n%d n%d)", i, i + 1);
    text_add(&problem, "))");
    const PddlTask *task =
        pddl_read(t->arena, source_from_string(t->arena, "domain", domain),
                  source_from_string(t->arena, "problem", text_string(&problem)), &t->diag);
    Plan plan = {0};
    while (plan.steps.count < NUMBERS / 2)
        VEC_PUSH(t->arena, &plan.steps, (PlanStep){0});
    assert_true(pddl_validate(t->arena, task, &plan).valid);
    plan.steps.count--;
    assert_string_equal(pddl_validate(t->arena, task, &plan).reason,
                        "the goal (value n3000) does not hold");
}

RUN_TESTS(CASE(it_agrees_with_the_definition), CASE(large_types_are_not_enumerated))
