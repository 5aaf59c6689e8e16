#include "tests/support/random_errands.h"

#include "base/random.h"
#include "tests/support/random_adl.h"

enum { PLACES = 4, PARCELS = 3, CARRIERS = 2, SWITCHES = 3 };

typedef struct {
    Random random;
    Text text;
    bool is_plain;
} Writer;

static Index any(Writer *w, size_t count)
{
    return random_below(&w->random, count);
}

static void write_literal(Writer *w)
{
    text_format(&w->text, any(w, 2) ? " (on s%u)" : " (not (on s%u))", any(w, SWITCHES));
}

static void write_condition(Writer *w)
{
    const Index kind = w->is_plain ? any(w, 2) : any(w, 5);
    if (kind == 1) {
        text_format(&w->text, " (on s%u)", any(w, SWITCHES));
    } else if (kind == 2) {
        text_add(&w->text, " (or");
        write_literal(w);
        write_literal(w);
        text_add(&w->text, ")");
    } else if (kind > 2) {
        text_format(&w->text, kind == 3 ? " (lit p%u)" : " (not (lit p%u))", any(w, PLACES));
    }
}

static void end_action(Writer *w)
{
    static const unsigned costs[] = {0, 1, 1, 1, 2, 5};
    if (!w->is_plain && any(w, 2)) {
        text_add(&w->text, " (when (and");
        write_condition(w);
        text_add(&w->text, ")");
        write_literal(w);
        text_add(&w->text, ")");
    }
    text_format(&w->text, " (increase (total-cost) %u)))", costs[any(w, COUNT_OF(costs))]);
}

static void write_action(Writer *w, const char *head, const char *needs, const char *effects)
{
    text_format(&w->text, "\n(:action %s :precondition (and %s", head, needs);
    if (any(w, 2))
        write_condition(w);
    text_format(&w->text, ") :effect (and %s", effects);
    end_action(w);
}

static const char *write_domain(Writer *w)
{
    Arena *arena = w->text.arena;
    text_add(
        &w->text,
        "(define (domain errands) (:requirements :adl :derived-predicates :action-costs)"
        " (:types place parcel carrier switch) (:constants p0 p1 p2 p3 - place s0 s1 s2 - switch)"
        " (:predicates (road ?a ?b - place) (at ?x - object ?p - place) (on ?s - switch)"
        "  (in ?x - parcel ?c - carrier) (lit ?p - place)) (:functions (total-cost))"
        " (:derived (lit ?p - place) (or (and (= ?p p0) (on s0)) (exists (?q - place)"
        "  (and (road ?q ?p) (lit ?q) (exists (?x - parcel) (at ?x ?q))))))");
    write_action(w, "drive :parameters (?c - carrier ?a ?b - place)", "(at ?c ?a) (road ?a ?b)",
                 "(not (at ?c ?a)) (at ?c ?b)");
    write_action(w, "load :parameters (?x - parcel ?c - carrier ?p - place)",
                 "(at ?c ?p) (at ?x ?p)", "(not (at ?x ?p)) (in ?x ?c)");
    write_action(w, "unload :parameters (?x - parcel ?c - carrier ?p - place)",
                 "(at ?c ?p) (in ?x ?c)", "(not (in ?x ?c)) (at ?x ?p)");
    for (unsigned s = 0; s < 2 * SWITCHES; s++)
        write_action(w, string_format(arena, "flip%u :parameters (?c - carrier)", s),
                     string_format(arena, "(at ?c p%u)", any(w, PLACES)),
                     string_format(arena, s % 2 ? "(on s%u)" : "(not (on s%u))", s / 2));
    text_add(&w->text, ")");
    return text_string(&w->text);
}

/* Half of the objects go where the one before them does. */
static void write_places(Writer *w, char kind, unsigned count)
{
    Index place = any(w, PLACES);
    for (unsigned i = 0; i < count; i++) {
        place = any(w, 2) ? place : any(w, PLACES);
        text_format(&w->text, " (at %c%u p%u)", kind, i, place);
    }
}

static const char *write_problem(Writer *w)
{
    w->text = text_new(w->text.arena);
    text_add(&w->text, "(define (problem errands) (:domain errands)"
                       " (:objects x0 x1 x2 - parcel c0 c1 - carrier) (:init");
    for (unsigned a = 0; a < PLACES; a++)
        for (unsigned b = 0; b < PLACES; b++)
            if (a != b && random_chance(&w->random, b == (a + 1) % PLACES ? 90 : 25))
                text_format(&w->text, " (road p%u p%u)", a, b);
    write_places(w, 'x', PARCELS);
    write_places(w, 'c', CARRIERS);
    text_format(&w->text, " (on s%u)) (:goal (and", any(w, SWITCHES));
    write_places(w, 'x', 1 + any(w, PARCELS));
    write_condition(w);
    text_add(&w->text, ")) (:metric minimize (total-cost)))");
    return text_string(&w->text);
}

PddlTask *random_errands_task(Fixture *t, uint64_t seed)
{
    Writer writer = {random_new(seed, 0), text_new(t->arena), .is_plain = seed % 3 == 0};
    const char *domain = write_domain(&writer);
    return task_from_text(t, domain, write_problem(&writer));
}
