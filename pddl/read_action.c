/* Actions and the rules of derived predicates. However `forall` and `when` are nested, an effect is
 * read into flat parts: each has the variables and the conditions of all that stands around it. */
#include "pddl/read.h"
#include "pddl/reader.h"

#include <inttypes.h>
#include <string.h>

bool reader_is_total_cost(const Sexpr *term)
{
    return sexpr_is_word(term->count == 1 ? &term->items[0] : term, "total-cost");
}

/* number = digit+ ["." "0"*] */
Cost reader_cost(PddlReader *reader, const Sexpr *number)
{
    const char *word = number->word ? number->word : "(";
    const size_t digits = strspn(word, "0123456789");
    const char *rest = word + digits;
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    Cost cost;
    if (digits == 0 || *rest) {
        diag_error(reader->diag, number->position,
                   "a cost must be a whole number that is not negative, not '%s'", word);
        if (strchr(word, '.'))
            diag_hint(reader->diag, "multiply all costs by the same factor to make them whole");
    } else if (!string_to_integer(string_slice(reader->scratch, word, digits), &cost) ||
               cost > PDDL_MAX_COST) {
        diag_error(reader->diag, number->position, "the cost %s is above the limit of %" PRId64,
                   word, PDDL_MAX_COST);
    } else {
        return cost;
    }
    return 0;
}

/* amount = number | function-term | "(" "+" amount* ")" */
static void read_amount(PddlReader *reader, PddlAction *action, const Sexpr *amount)
{
    const char *head = sexpr_head(amount);
    if (amount->word) {
        action->cost += reader_cost(reader, amount);
        if (action->cost > PDDL_MAX_COST) {
            diag_error(reader->diag, amount->position,
                       "the action's costs add up to more than the limit of %" PRId64,
                       PDDL_MAX_COST);
            action->cost = 0;
        }
    } else if (string_equal(head, "+")) {
        for (size_t i = 1; i < amount->count; i++)
            read_amount(reader, action, &amount->items[i]);
    } else if (strlen(head) == 1 && strchr("-*/", *head)) {
        reader_refuse(reader, amount, "numeric expressions other than sums");
    } else {
        VEC_PUSH(reader->arena, &action->cost_terms, reader_function_term(reader, amount));
        intern_string(reader->scratch, &reader->cost_functions, head);
    }
}

/* cost = "(" "increase" "(" "total-cost" ")" amount ")" */
static void read_cost(PddlReader *reader, PddlAction *action, const PddlEffect *part,
                      const Sexpr *cost)
{
    if (part->condition || part->bound.count > 0)
        reader_refuse(reader, cost, "costs inside 'when' or 'forall'");
    else if (reader_expect_parts(reader, cost, 2, "(increase (total-cost) AMOUNT)"))
        read_amount(reader, action, &cost->items[2]);
}

static void read_literal(PddlReader *reader, PddlEffect *part, const Sexpr *atom, bool deletes)
{
    const PddlLiteral literal = {reader_atom(reader, atom), deletes};
    if (literal.atom.symbol == NO_INDEX)
        return;
    if (reader->task->predicates.items[literal.atom.symbol].is_derived) {
        diag_error(reader->diag, atom->position,
                   "an effect cannot change the derived predicate '%s'", sexpr_head(atom));
        diag_hint(reader->diag, "change what it is derived from");
    }
    VEC_PUSH(reader->arena, &part->literals, literal);
}

static void read_effect(PddlReader *reader, PddlAction *action, PddlEffect *part,
                        const Sexpr *effect);

/* Reads an effect into `part`, which then stands before the parts that were nested in it. */
static void read_part(PddlReader *reader, PddlAction *action, PddlEffect part, const Sexpr *effect)
{
    const size_t place = action->effects.count;
    VEC_PUSH(reader->arena, &action->effects, part);
    read_effect(reader, action, &part, effect);
    action->effects.items[place] = part;
}

static void read_forall(PddlReader *reader, PddlAction *action, const PddlEffect *outer,
                        const Sexpr *forall)
{
    const IndexVec bound = reader_variables(reader, &forall->items[1], 0);
    PddlEffect inner = {.condition = outer->condition};
    VEC_APPEND(reader->arena, &inner.bound, &outer->bound);
    VEC_APPEND(reader->arena, &inner.bound, &bound);
    read_part(reader, action, inner, &forall->items[2]);
    reader->scope.count -= bound.count;
}

static void read_when(PddlReader *reader, PddlAction *action, const PddlEffect *outer,
                      const Sexpr *when)
{
    PddlEffect inner = {outer->bound, reader_condition(reader, &when->items[1])};
    if (outer->condition) {
        PddlFormula *both = reader_new_formula(reader, PDDL_AND, when->position);
        VEC_PUSH(reader->arena, &both->parts, outer->condition);
        VEC_PUSH(reader->arena, &both->parts, inner.condition);
        inner.condition = both;
    }
    read_part(reader, action, inner, &when->items[2]);
}

/* effect = "(" ")" | atom | "(" "not" atom ")" | cost | "(" "and" effect* ")"
 *        | "(" "forall" "(" typed-list ")" effect ")" | "(" "when" condition effect ")" */
static void read_effect(PddlReader *reader, PddlAction *action, PddlEffect *part,
                        const Sexpr *effect)
{
    const char *head = sexpr_head(effect);
    if (string_equal(head, "and") || (!effect->word && effect->count == 0)) {
        for (size_t i = 1; i < effect->count; i++)
            read_effect(reader, action, part, &effect->items[i]);
    } else if (string_equal(head, "not")) {
        if (reader_expect_parts(reader, effect, 1, "(not ATOM)"))
            read_literal(reader, part, &effect->items[1], true);
    } else if (string_equal(head, "forall")) {
        if (reader_expect_parts(reader, effect, 2, "(forall (VARIABLES) EFFECT)"))
            read_forall(reader, action, part, effect);
    } else if (string_equal(head, "when")) {
        if (reader_expect_parts(reader, effect, 2, "(when CONDITION EFFECT)"))
            read_when(reader, action, part, effect);
    } else if (string_equal(head, "increase") && effect->count > 1 &&
               reader_is_total_cost(&effect->items[1])) {
        read_cost(reader, action, part, effect);
    } else if (string_equal(head, "or") || string_equal(head, "exists") ||
               string_equal(head, "imply")) {
        diag_error(reader->diag, effect->position, "'%s' cannot be an effect", head);
        diag_hint(reader->diag, "effects are made of atoms, 'not', 'and', 'when' and 'forall'");
    } else {
        read_literal(reader, part, effect, false);
    }
}

static void read_effects(PddlReader *reader, PddlAction *action, const Sexpr *effect)
{
    read_part(reader, action, (PddlEffect){0}, effect);
    size_t kept = 0;
    for (size_t i = 0; i < action->effects.count; i++)
        if (action->effects.items[i].literals.count > 0)
            action->effects.items[kept++] = action->effects.items[i];
    action->effects.count = kept;
}

typedef enum { PARAMETERS, PRECONDITION, EFFECT, FIELD_COUNT } Field;

/* Finds the value that follows each keyword; false if they cannot be told apart. */
static bool find_fields(PddlReader *reader, const Sexpr *action, const Sexpr *values[FIELD_COUNT])
{
    static const char *const keywords[] = {":parameters", ":precondition", ":effect"};
    for (size_t i = 2; i < action->count; i += 2) {
        const Sexpr *key = &action->items[i];
        Field field = 0;
        while (field < FIELD_COUNT && !sexpr_is_word(key, keywords[field]))
            field++;
        if (!key->word) {
            diag_error(reader->diag, key->position, "expected a keyword such as ':effect'");
            diag_hint(reader->diag, "several conditions or effects need an (and ...) around them");
        } else if (field == FIELD_COUNT) {
            diag_error(reader->diag, key->position, "an action has no '%s'", key->word);
            diag_suggest(reader->diag, key->word, keywords, FIELD_COUNT);
        } else if (values[field] || i + 1 == action->count) {
            diag_error(reader->diag, key->position, "'%s' %s", key->word,
                       values[field] ? "is given twice" : "has nothing after it");
        } else {
            values[field] = key + 1;
            continue;
        }
        return false;
    }
    return true;
}

/* "(" ":action" name [":parameters" "(" typed-list ")"] [":precondition" condition]
 *                    [":effect" effect] ")" */
void reader_action(PddlReader *reader, const Sexpr *section)
{
    const Sexpr *name = &section->items[section->count > 1];
    const Sexpr *fields[FIELD_COUNT] = {0};
    if (!reader_expect_name(reader, name, "an action") || !find_fields(reader, section, fields))
        return;
    const Interned known = intern_string(reader->scratch, &reader->actions, name->word);
    if (!known.is_new) {
        diag_error(reader->diag, name->position, "the action '%s' is defined twice", name->word);
        diag_hint(reader->diag,
                  "rename it or the one on line %u, so that a plan can tell them apart",
                  reader->task->actions.items[known.index].position.line);
        return;
    }
    PddlAction action = {string_copy(reader->arena, name->word), .position = section->position};
    reader_begin_scope(reader, &action.variables);
    if (fields[PARAMETERS])
        action.parameter_count = reader_variables(reader, fields[PARAMETERS], 0).count;
    action.precondition = fields[PRECONDITION]
                              ? reader_condition(reader, fields[PRECONDITION])
                              : reader_new_formula(reader, PDDL_AND, section->position);
    if (fields[EFFECT])
        read_effects(reader, &action, fields[EFFECT]);
    reader_begin_scope(reader, NULL);
    VEC_PUSH(reader->arena, &reader->task->actions, action);
}

/* All heads are read before any body, since a rule declares its predicate if nothing else does. */
void reader_axiom_head(PddlReader *reader, const Sexpr *section)
{
    if (!reader_expect_parts(reader, section, 2, "(:derived (PREDICATE VARIABLES) CONDITION)"))
        return;
    const Index predicate = reader_declare_predicate(reader, &section->items[1]);
    if (predicate != NO_INDEX)
        reader->task->predicates.items[predicate].is_derived = true;
}

/* "(" ":derived" signature condition ")" */
void reader_axiom(PddlReader *reader, const Sexpr *section)
{
    if (section->count != 3)
        return;
    const Sexpr *head = &section->items[1];
    PddlAxiom axiom = {intern_find_string(&reader->predicates, sexpr_head(head)),
                       section->position};
    if (axiom.predicate == NO_INDEX)
        return;
    reader_begin_scope(reader, &axiom.variables);
    reader_variables(reader, head, 1);
    axiom.body = reader_condition(reader, &section->items[2]);
    reader_begin_scope(reader, NULL);
    VEC_PUSH(reader->arena, &reader->task->axioms, axiom);
}
