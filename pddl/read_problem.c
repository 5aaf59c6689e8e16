/* The initial state, the goal and the metric. Whatever `:init` says twice is kept once, and
 * whatever it says in two ways is an error. */
#include "pddl/reader.h"

enum { FALSE_ATOM, TRUE_ATOM };

typedef struct {
    Interner keys;
    VEC(Cost) values;
    IndexVec key; /* of the latest: its symbol, then its objects */
} Statements;

/* Whether this is the first that `:init` says about the atom or function term. */
static bool is_news(PddlReader *reader, Statements *said, const PddlAtom *atom, Cost value,
                    const Sexpr *at)
{
    said->key.count = 0;
    VEC_PUSH(reader->scratch, &said->key, atom->symbol);
    for (size_t i = 0; i < atom->terms.count; i++)
        VEC_PUSH(reader->scratch, &said->key, atom->terms.items[i].index);
    const Interned statement = intern_bytes(reader->scratch, &said->keys, said->key.items,
                                            said->key.count * sizeof(Index));
    if (statement.is_new)
        VEC_PUSH(reader->scratch, &said->values, value);
    if (said->values.items[statement.index] != value) {
        diag_error(reader->diag, at->position, "this contradicts what ':init' said before of '%s'",
                   sexpr_head(at));
        diag_hint(reader->diag, "remove one of the two");
    }
    return statement.is_new;
}

static PddlFact latest_fact(PddlReader *reader, const Statements *said)
{
    const IndexVec *key = &said->key;
    return (PddlFact){key->items[0],
                      ARENA_COPY(reader->arena, Index, key->items + 1, key->count - 1)};
}

static void read_fact(PddlReader *reader, Statements *atoms, const Sexpr *fact, Cost truth)
{
    const PddlAtom atom = reader_atom(reader, fact);
    if (atom.symbol == NO_INDEX)
        return;
    if (reader->task->predicates.items[atom.symbol].is_derived) {
        diag_error(reader->diag, fact->position,
                   "the derived predicate '%s' cannot stand in ':init'", sexpr_head(fact));
        diag_hint(reader->diag, "state what it is derived from");
    } else if (is_news(reader, atoms, &atom, truth, fact) && truth == TRUE_ATOM) {
        VEC_PUSH(reader->arena, &reader->task->init, latest_fact(reader, atoms));
    }
}

/* value = "(" "=" function-term number ")". A function that no cost names has no bearing on the
 * task, so any number will do for it. */
static void read_value(PddlReader *reader, Statements *terms, const Sexpr *value)
{
    if (!reader_expect_parts(reader, value, 2, "(= (FUNCTION OBJECTS) NUMBER)"))
        return;
    const Sexpr *term = &value->items[1];
    const Sexpr *number = &value->items[2];
    if (reader_is_total_cost(term)) {
        if (reader_cost(reader, number) != 0)
            diag_warning(reader->diag, number->position,
                         "the cost of a plan is counted from 0, not from %s", number->word);
        return;
    }
    const PddlAtom atom = reader_function_term(reader, term);
    double unused;
    if (atom.symbol == NO_INDEX ||
        (intern_find_string(&reader->cost_functions, sexpr_head(term)) == NO_INDEX &&
         number->word && string_to_real(number->word, &unused)))
        return;
    const Cost cost = reader_cost(reader, number);
    if (is_news(reader, terms, &atom, cost, term))
        VEC_PUSH(reader->arena, &reader->task->values,
                 (PddlValue){latest_fact(reader, terms), cost});
}

/* "(" ":init" (atom | "(" "not" atom ")" | value)* ")", perhaps all within one "and" */
void reader_init(PddlReader *reader, const Sexpr *section)
{
    Statements atoms = {0};
    Statements terms = {0};
    if (section->count == 2 && string_equal(sexpr_head(&section->items[1]), "and"))
        section = &section->items[1];
    for (size_t i = 1; i < section->count; i++) {
        const Sexpr *item = &section->items[i];
        if (string_equal(sexpr_head(item), "="))
            read_value(reader, &terms, item);
        else if (!string_equal(sexpr_head(item), "not"))
            read_fact(reader, &atoms, item, TRUE_ATOM);
        else if (reader_expect_parts(reader, item, 1, "(not ATOM)"))
            read_fact(reader, &atoms, &item->items[1], FALSE_ATOM);
    }
}

/* "(" ":goal" condition ")" */
void reader_goal(PddlReader *reader, const Sexpr *section)
{
    if (!reader_expect_parts(reader, section, 1, "(:goal CONDITION)"))
        return;
    reader_begin_scope(reader, &reader->task->goal.variables);
    reader->task->goal.formula = reader_condition(reader, &section->items[1]);
}

/* "(" ":metric" "minimize" "(" ("total-cost" | "total-time") ")" ")"
 * Without durations, a plan takes as much time as it has steps. */
void reader_metric(PddlReader *reader, const Sexpr *section)
{
    if (!reader_expect_parts(reader, section, 2, "(:metric minimize (total-cost))"))
        return;
    const Sexpr *direction = &section->items[1];
    const Sexpr *measure = &section->items[2];
    const bool is_length =
        sexpr_is_word(measure->count == 1 ? measure->items : measure, "total-time");
    const bool minimizes = sexpr_is_word(direction, "minimize");
    reader->task->minimizes_cost = reader_is_total_cost(measure);
    if (!minimizes || !(is_length || reader->task->minimizes_cost))
        reader_refuse(reader, minimizes ? measure : direction,
                      "metrics other than 'minimize (total-cost)'");
}
