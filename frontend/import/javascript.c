#include "frontend/import/javascript.h"

static Term both(Translator *translator, Term left, Term right)
{
    return term_logic(translator, SYNTAX_AND, left, right);
}

static Term presence(Term term)
{
    return term.present ? (Term){term.present, SORT_BOOL, NO_INDEX}
                        : term_truth(term.sort != SORT_NULL);
}

/* What it is where it is present. */
static Term bare(Term term)
{
    term.present = NULL;
    term.absences = 0;
    return term;
}

Term js_absent(Absence absence)
{
    Term term = term_null();
    term.absences = absence;
    return term;
}

Term js_only_if(Translator *translator, Term condition, Absence absence, Term term)
{
    if (!term.syntax || !condition.syntax)
        return NO_TERM;
    if (condition.is_constant)
        return condition.number ? term : js_absent(absence);
    term.present = both(translator, condition, presence(term)).syntax;
    term.absences |= absence;
    term.is_constant = false;
    return term;
}

Term js_stored(Translator *translator, Term term)
{
    if (!term.present || term.is_nullable)
        return term;
    Term stored = term_if(translator, presence(term), bare(term), js_absent(term.absences));
    stored.absences = term.absences;
    return stored;
}

Term js_truth(Translator *translator, Term term)
{
    if (term.sort == SORT_NULL)
        return term_truth(false);
    if (term.sort == SORT_BOOL)
        return both(translator, presence(term), bare(term));
    const Term falsy =
        term.sort == SORT_SYMBOL ? term_symbol(translator, "") : term_integer(translator, 0);
    return both(translator, presence(term),
                term_binary(translator, OP_NOT_EQUAL, bare(term), falsy));
}

/* null counts as 0, and undefined as NaN. */
Term js_number(Translator *translator, Term term)
{
    if (term.sort == SORT_NULL)
        return term.absences == ABSENT_NULL ? term_integer(translator, 0) : NO_TERM;
    if (term.sort != SORT_BOOL && term.sort != SORT_INTEGER)
        return NO_TERM;
    Term number = bare(term);
    if (term.sort == SORT_BOOL)
        number = term.is_constant ? term_integer(translator, term.number)
                                  : term_if(translator, number, term_integer(translator, 1),
                                            term_integer(translator, 0));
    number.is_nullable = false;
    if (term.absences == ABSENT_NULL)
        return term_if(translator, presence(term), number, term_integer(translator, 0));
    return term.absences & ABSENT_NULL ? NO_TERM
                                       : js_only_if(translator, presence(term), ABSENT_NAN, number);
}

Term js_if(Translator *translator, Term condition, Term then, Term otherwise)
{
    if (condition.is_constant)
        return condition.number ? then : otherwise;
    Term choice = term_if(translator, condition, js_stored(translator, then),
                          js_stored(translator, otherwise));
    choice.is_computed = then.is_computed || otherwise.is_computed;
    choice.absences = then.absences | otherwise.absences;
    return choice.absences && choice.syntax ? term_nullable(translator, choice) : choice;
}

Term js_calculated(Translator *translator, Term result, Term left, Term right)
{
    return js_only_if(translator, both(translator, presence(left), presence(right)), ABSENT_NAN,
                      result);
}

/* Those ways of being absent that equal one of these. */
static unsigned equal_absences(unsigned absences, bool is_strict)
{
    const unsigned nullish = ABSENT_NULL | ABSENT_UNDEFINED;
    return is_strict ? absences & nullish : absences & nullish ? nullish : 0;
}

static Term both_absent_alike(Translator *translator, bool is_strict, Term left, Term right)
{
    if (!(equal_absences(left.absences, is_strict) & right.absences))
        return term_truth(false);
    const unsigned either = left.absences | right.absences;
    const bool always = is_strict ? (either & (either - 1)) == 0 : !(either & ABSENT_NAN);
    return always ? both(translator, term_not(translator, presence(left)),
                         term_not(translator, presence(right)))
                  : NO_TERM;
}

static Term values_equal(Translator *translator, ExprOperator op, bool is_strict, Term left,
                         Term right)
{
    if (left.sort == SORT_NULL || right.sort == SORT_NULL || (is_strict && left.sort != right.sort))
        return term_truth(op != OP_EQUAL);
    if (left.sort == right.sort || (left.sort == SORT_BOOL && right.sort == SORT_INTEGER &&
                                    right.is_constant && (right.number == 0 || right.number == 1)))
        return term_binary(translator, op, bare(left), bare(right));
    const Term first = js_number(translator, bare(left));
    return term_binary(translator, op, first, js_number(translator, bare(right)));
}

static Term equality(Translator *translator, ExprOperator op, bool is_strict, Term left, Term right)
{
    /* The model's own null differs from every value too. */
    const bool is_plain = left.sort == right.sort && left.sort != SORT_BOOL && left.is_nullable;
    if (!right.absences && (!left.absences || is_plain))
        return values_equal(translator, op, is_strict, left, right);
    if (right.sort == SORT_NULL && left.is_nullable &&
        !(left.absences & ~equal_absences(right.absences, is_strict)))
        return term_binary(translator, op, left, right);
    const Term equal_values = values_equal(translator, OP_EQUAL, is_strict, left, right);
    const Term present = both(translator, presence(left), presence(right));
    const Term equal = term_logic(translator, SYNTAX_OR,
                                  equal_values.is_constant && !equal_values.number
                                      ? equal_values
                                      : both(translator, present, equal_values),
                                  both_absent_alike(translator, is_strict, left, right));
    return op == OP_EQUAL ? equal : term_not(translator, equal);
}

Term js_binary(Translator *translator, ExprOperator op, bool is_strict, Term left, Term right)
{
    if (!left.syntax || !right.syntax)
        return NO_TERM;
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return equality(translator, op, is_strict, left, right);
    left = js_number(translator, left);
    right = js_number(translator, right);
    const Term result = term_binary(translator, op, bare(left), bare(right));
    return operator_compares(op)
               ? both(translator, both(translator, presence(left), presence(right)), result)
               : js_calculated(translator, result, left, right);
}
