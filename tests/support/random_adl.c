/* The task is written as text and then read. Effects on `at` and `held` mostly move a token, so
 * that there are invariants to find, and now and then break them. `value` is always functional, and
 * in half of the tasks promises so. */
#include "tests/support/random_adl.h"

#include "base/random.h"
#include "pddl/print.h"
#include "pddl/read.h"
#include "pddl/validate.h"

enum { OBJECTS = 4, ACTIONS = 5, DERIVED = 3, MOST_PARAMETERS = 3, WALK_TRIES = 60 };

typedef struct {
    const char *name;
    size_t arity;
} Symbol;

/* First the free fluents, last the derived predicates, in the order of their strata. */
static const Symbol symbols[] = {
    {"flag", 0},  {"mark", 1}, {"link", 2}, {"at", 2},    {"held", 1}, {"value", 2},
    {"fixed", 1}, {"edge", 2}, {"near", 1}, {"reach", 2}, {"calm", 0},
};
enum { FREE_FLUENTS = 3, FIRST_DERIVED = COUNT_OF(symbols) - DERIVED };

typedef struct {
    Random random;
    Text text;
    size_t variables;          /* ?v0 ... are in scope */
    size_t positive, negative; /* how many of the symbols may stand in each polarity */
} Writer;

PddlTask *task_from_text(Fixture *t, const char *domain, const char *problem)
{
    PddlTask *task = pddl_read(t->arena, source_from_string(t->arena, "domain", domain),
                               source_from_string(t->arena, "problem", problem), &t->diag);
    if (!task)
        fail_msg("%s", fixture_messages(t));
    return task;
}

static const char *term(Writer *w)
{
    if (w->variables == 0 || random_chance(&w->random, 15))
        return string_format(w->text.arena, "o%u", random_below(&w->random, OBJECTS));
    return string_format(w->text.arena, "?v%u", random_below(&w->random, w->variables));
}

static void write_atom(Writer *w, const Symbol *symbol)
{
    text_format(&w->text, "(%s", symbol->name);
    for (size_t i = 0; i < symbol->arity; i++)
        text_format(&w->text, " %s", term(w));
    text_add(&w->text, ")");
}

static void declare(Writer *w, size_t count)
{
    static const char *const types[] = {"object", "object", "a", "a", "b", "b", "(either a b)"};
    for (size_t i = 0; i < count; i++) {
        const char *type = types[random_below(&w->random, COUNT_OF(types))];
        text_format(&w->text, " ?v%zu - %s", w->variables++,
                    random_chance(&w->random, 2) ? "empty" : type);
    }
}

static void write_formula(Writer *w, size_t depth, bool negated);

static void write_quantifier(Writer *w, const char *word, size_t depth, bool negated)
{
    const size_t outer = w->variables;
    text_format(&w->text, "(%s (", word);
    declare(w, 1 + random_chance(&w->random, 30));
    text_add(&w->text, ") ");
    write_formula(w, depth, negated);
    w->variables = outer;
}

static void write_formula(Writer *w, size_t depth, bool negated)
{
    const Index kind = depth == 0 ? 0 : random_below(&w->random, 10);
    if (kind < 2 && !random_chance(&w->random, 12)) {
        write_atom(w, &symbols[random_below(&w->random, negated ? w->negative : w->positive)]);
        return;
    }
    if (kind < 2) {
        text_format(&w->text, "(= %s", term(w));
        text_format(&w->text, " %s", term(w));
    } else if (kind < 4) {
        text_add(&w->text, "(not ");
        write_formula(w, depth - 1, !negated);
    } else if (kind < 6) {
        write_quantifier(w, kind == 4 ? "exists" : "forall", depth - 1, negated);
    } else {
        text_add(&w->text, kind == 6 ? "(imply " : kind == 7 ? "(or " : "(and ");
        write_formula(w, depth - 1, negated != (kind == 6));
        write_formula(w, depth - 1, negated);
    }
    text_add(&w->text, ")");
}

static void write_free_effect(Writer *w)
{
    const size_t outer = w->variables;
    text_add(&w->text, "(forall (");
    declare(w, random_below(&w->random, 5) / 2);
    text_add(&w->text, ") (when (and ");
    if (random_chance(&w->random, 60))
        write_formula(w, 2, false);
    const bool deletes = random_chance(&w->random, 45);
    const size_t choices = FREE_FLUENTS + 2 * random_chance(&w->random, deletes ? 50 : 10);
    text_add(&w->text, deletes ? ") (not " : ") (and ");
    write_atom(w, &symbols[random_below(&w->random, choices)]);
    text_add(&w->text, ")))");
    w->variables = outer;
}

/* Writes an effect, and returns the precondition that goes with it. */
static const char *write_move(Writer *w)
{
    static const char *const moves[][2] = {
        {"(at X Y)", "(not (at X Y)) (at X Z)"},
        {"(at X Y)", "(not (at X Y)) (held X)"},
        {"(held X)", "(not (held X)) (at X Z)"},
        {"", "(when (at X Y) (and (not (at X Y)) (at X Z)))"},
        {"", "(forall (?w) (not (at X ?w))) (not (held X)) (at X Z)"},
        {"(value X Y)", "(not (value X Y)) (value X Z)"},
        {"", "(forall (?w) (when (value X ?w) (not (value X ?w)))) (value X Z)"},
        {"", "(forall (?w) (when (mark Y) (not (value X ?w))))"},
        {"", "(forall (?w) (not (value X ?w))) (forall (?w) (when (value Y ?w) (value X ?w)))"},
        {"", "(not (value X Y))"},
    };
    const char *const *move = moves[random_below(&w->random, COUNT_OF(moves))];
    const char *terms[3];
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        terms[i] = term(w);
    Text precondition = text_new(w->text.arena);
    for (size_t part = 0; part < 2; part++)
        for (const char *c = move[part]; *c; c++) {
            Text *out = part == 0 ? &precondition : &w->text;
            if (*c >= 'X' && *c <= 'Z')
                text_add(out, terms[*c - 'X']);
            else
                text_add_char(out, *c);
        }
    return text_string(&precondition);
}

static void write_action(Writer *w, size_t number)
{
    w->variables = 0;
    text_format(&w->text, "\n(:action act%zu :parameters (", number);
    declare(w, random_below(&w->random, MOST_PARAMETERS + 1));
    const Text before = w->text;
    w->text = text_new(before.arena);
    const char *needed = random_chance(&w->random, 75) ? write_move(w) : "";
    for (Index left = random_below(&w->random, 3); left > 0; left--)
        write_free_effect(w);
    const char *effects = text_string(&w->text);
    w->text = before;
    text_format(&w->text, ") :precondition (and %s ", needed);
    if (random_chance(&w->random, 70))
        write_formula(w, 3, false);
    text_format(&w->text, ") :effect (and %s (increase (total-cost) %u)))", effects,
                random_below(&w->random, 4));
}

static void write_axioms(Writer *w)
{
    for (size_t s = FIRST_DERIVED; s < COUNT_OF(symbols); s++)
        for (size_t copy = 0; copy < 2; copy++) {
            w->variables = 0;
            w->positive = s + 1;
            w->negative = s;
            text_format(&w->text, "\n(:derived (%s", symbols[s].name);
            declare(w, symbols[s].arity);
            text_add(&w->text, ") ");
            if (symbols[s].arity == 2 && copy == 1)
                text_format(&w->text, "(exists (?w) (and (%s ?v0 ?w) (reach ?w ?v1)))",
                            random_chance(&w->random, 70) ? "link" : "edge");
            else
                write_formula(w, 3, false);
            text_add(&w->text, ")");
        }
    w->positive = w->negative = COUNT_OF(symbols);
}

static const char *write_domain(Writer *w)
{
    text_add(&w->text, "(define (domain random) (:requirements :adl :derived-predicates"
                       " :action-costs) (:types a b empty) (:constants o0 o1 - a o2 - b o3)"
                       " (:predicates");
    for (size_t s = 0; s < COUNT_OF(symbols); s++)
        text_format(&w->text, " (%s%.*s)", symbols[s].name, 3 * (int)symbols[s].arity, " ?x ?y");
    text_add(&w->text, ") (:functions (total-cost))");
    write_axioms(w);
    for (size_t a = 0; a < ACTIONS; a++)
        write_action(w, a);
    text_add(&w->text, ")");
    return text_string(&w->text);
}

static const char *write_start(Writer *w)
{
    w->text = text_new(w->text.arena);
    w->variables = 0;
    text_add(&w->text, "(define (problem random) (:domain random) (:init ");
    for (size_t i = 0; i < 2 * (size_t)OBJECTS; i++) {
        write_atom(w, &symbols[random_below(&w->random, FREE_FLUENTS)]);
        write_atom(w, &symbols[FIRST_DERIVED - 1 - random_chance(&w->random, 25)]);
    }
    for (size_t i = 0; i < 2 * (size_t)OBJECTS; i++)
        if (random_chance(&w->random, 85))
            text_format(&w->text, "(%s o%zu %s)", i % 2 ? "at" : "value", i / 2, term(w));
    text_add(&w->text, ")");
    return text_string(&w->text);
}

/* Some of the atoms that a random walk makes true, so that there often is a plan. */
static void write_reached_atoms(Writer *w, const PddlTask *task)
{
    Arena *arena = w->text.arena;
    Replay *replay = replay_new(arena, task);
    const size_t initial_count = replay_facts(arena, replay).count;
    for (size_t tries = 0; tries < WALK_TRIES; tries++) {
        Index arguments[MOST_PARAMETERS];
        for (size_t i = 0; i < MOST_PARAMETERS; i++)
            arguments[i] = random_below(&w->random, OBJECTS);
        replay_step(replay, &(PlanStep){random_below(&w->random, ACTIONS), arguments});
    }
    const PddlFacts facts = replay_facts(arena, replay);
    for (size_t i = 0; i < facts.count; i++) {
        const PddlPredicate *predicate = &task->predicates.items[facts.items[i].symbol];
        if (random_chance(&w->random, i + OBJECTS < initial_count ? 15 : 60))
            text_add(&w->text,
                     pddl_call_string(arena, task, predicate->name, facts.items[i].objects,
                                      predicate->parameters.count));
    }
}

static PddlTask *read_with_goal(Fixture *t, const char *domain, const char *start, const char *goal)
{
    return task_from_text(t, domain,
                          string_format(t->arena,
                                        "%s (:goal (and %s)) (:metric minimize (total-cost)))",
                                        start, goal));
}

PddlTask *random_adl_task(Fixture *t, uint64_t seed)
{
    Writer writer = {random_new(seed, 0), text_new(t->arena)};
    const char *domain = write_domain(&writer);
    const char *start = write_start(&writer);
    writer.text = text_new(t->arena);
    write_reached_atoms(&writer, read_with_goal(t, domain, start, ""));
    if (random_chance(&writer.random, 60))
        write_formula(&writer, 3, false);
    PddlTask *task = read_with_goal(t, domain, start, text_string(&writer.text));
    for (size_t p = 0; p < task->predicates.count; p++)
        if (string_equal(task->predicates.items[p].name, "value"))
            task->predicates.items[p].is_functional = seed % 2 == 0;
    return task;
}
