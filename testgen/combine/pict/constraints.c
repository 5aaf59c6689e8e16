/* A recursive descent. Keywords are read in any letter case. NOT binds tightest, then AND, then OR.
 * A function returns NULL after an error, and reading goes on after the next semicolon. */
#include "testgen/combine/pict/constraints.h"

#include "base/utf8.h"
#include "testgen/combine/pict/relations.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    PictModel *model;
    Diagnostics *diag;
    PictScanner scanner;
    PictToken token, previous;
    size_t depth;
    bool may_end_bare; /* the last constraint needs no semicolon */
} Parser;

static void next(Parser *parser)
{
    parser->previous = parser->token;
    parser->token = pict_next_token(&parser->scanner);
}

static bool is_at(const Parser *parser, const char *text)
{
    return (parser->token.kind == PICT_WORD || parser->token.kind == PICT_SYMBOL) &&
           strcasecmp(parser->token.text, text) == 0;
}

static bool accept(Parser *parser, const char *text)
{
    if (!is_at(parser, text))
        return false;
    next(parser);
    return true;
}

static const Formula *expected(Parser *parser, const char *what, const char *hint)
{
    const PictToken *token = &parser->token;
    if (token->kind == PICT_BROKEN)
        return NULL;
    if (token->kind == PICT_END)
        diag_error(parser->diag, parser->previous.position, "expected %s after this", what);
    else
        diag_error(parser->diag, token->position, "expected %s, not '%s'", what, token->text);
    if (hint)
        diag_hint(parser->diag, "%s", hint);
    return NULL;
}

static Index find_parameter(Parser *parser, const PictToken *name)
{
    Index found = pict_find_parameter(parser->model, name->text);
    if (found == NO_INDEX)
        found = pict_find_parameter(parser->model, string_trim(parser->arena, name->text));
    if (found == NO_INDEX && name->kind != PICT_BROKEN) {
        diag_error(parser->diag, name->position, "there is no parameter '%s'", name->text);
        pict_suggest_parameter(parser->model, name->text, parser->diag);
    }
    return found;
}

/* value = string | number */
static bool parse_value(Parser *parser, PictTokens *values)
{
    if (parser->token.kind != PICT_STRING && parser->token.kind != PICT_NUMBER) {
        expected(parser, "a value", "text stands in straight double quotes: \"FAT32\"");
        return false;
    }
    VEC_PUSH(parser->arena, values, parser->token);
    next(parser);
    return true;
}

/* set = "{" value ("," value)* "}" */
static const Formula *parse_set(Parser *parser, Index parameter)
{
    PictTokens values = {0};
    if (!accept(parser, "{"))
        return expected(parser, "'{'", "write IN {\"a\", \"b\"}");
    do {
        if (!parse_value(parser, &values))
            return NULL;
    } while (accept(parser, ","));
    if (!accept(parser, "}"))
        return expected(parser, "',' or '}'", NULL);
    return relate_to_values(parser->model, parameter, RELATION_EQUAL, &values, parser->diag);
}

/* comparand = parameter | value */
static const Formula *parse_comparand(Parser *parser, Index left, PictRelation relation)
{
    PictTokens values = {0};
    if (parser->token.kind != PICT_PARAMETER)
        return parse_value(parser, &values)
                   ? relate_to_values(parser->model, left, relation, &values, parser->diag)
                   : NULL;
    const Index right = find_parameter(parser, &parser->token);
    next(parser);
    if (right == NO_INDEX)
        return NULL;
    return relate_parameters(parser->model, left, relation, right, parser->previous.position,
                             parser->diag);
}

static const Formula *negated_if(Parser *parser, bool is_negated, const Formula *formula)
{
    return is_negated && formula ? formula_not(parser->arena, formula) : formula;
}

/* term = parameter (relation comparand | [NOT] LIKE comparand | [NOT] IN set) */
static const Formula *parse_term(Parser *parser)
{
    static const struct {
        const char *spelling;
        PictRelation relation;
    } relations[] = {
        {"=", RELATION_EQUAL},   {"<>", RELATION_LESS | RELATION_GREATER},
        {"<", RELATION_LESS},    {"<=", RELATION_LESS | RELATION_EQUAL},
        {">", RELATION_GREATER}, {">=", RELATION_GREATER | RELATION_EQUAL},
    };
    const Index parameter = find_parameter(parser, &parser->token);
    next(parser);
    if (parameter == NO_INDEX)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(relations); i++)
        if (accept(parser, relations[i].spelling))
            return parse_comparand(parser, parameter, relations[i].relation);
    const bool is_negated = accept(parser, "not");
    if (accept(parser, "like"))
        return negated_if(parser, is_negated, parse_comparand(parser, parameter, RELATION_LIKE));
    if (accept(parser, "in"))
        return negated_if(parser, is_negated, parse_set(parser, parameter));
    return expected(parser, "a relation", "the relations are = <> < <= > >= LIKE and IN");
}

/* negativity = "(" [name] ")"; without a name it is about any parameter */
static const Formula *parse_negativity(Parser *parser)
{
    if (!is_at(parser, "("))
        return expected(parser, "'('", NULL);
    const PictToken name = pict_next_argument(&parser->scanner);
    next(parser);
    if (!accept(parser, ")"))
        return expected(parser, "')'", NULL);
    if (!*name.text)
        return formula_negatives(parser->arena, &parser->model->core, 1);
    const Index parameter = find_parameter(parser, &name);
    if (parameter == NO_INDEX)
        return NULL;
    const BitWord *negative = parser->model->core.parameters.items[parameter].negative;
    return negative ? formula_among(parser->arena, parameter, negative)
                    : formula_any(parser->arena, &(Formulas){0});
}

static const Formula *parse_predicate(Parser *parser);

/* nested = predicate ")" */
static const Formula *parse_nested(Parser *parser)
{
    if (parser->depth == PICT_MAX_NESTING) {
        diag_error(parser->diag, parser->previous.position,
                   "parentheses are nested more than %d deep", PICT_MAX_NESTING);
        return NULL;
    }
    parser->depth++;
    const Formula *inner = parse_predicate(parser);
    parser->depth--;
    return !inner || accept(parser, ")") ? inner : expected(parser, "AND, OR or ')'", NULL);
}

/* clause = NOT* (term | "(" nested | IsNegative negativity | IsPositive negativity) */
static const Formula *parse_clause(Parser *parser)
{
    bool is_negated = false;
    while (accept(parser, "not"))
        is_negated = !is_negated;
    if (parser->token.kind == PICT_PARAMETER)
        return negated_if(parser, is_negated, parse_term(parser));
    if (accept(parser, "("))
        return negated_if(parser, is_negated, parse_nested(parser));
    if (accept(parser, "IsNegative"))
        return negated_if(parser, is_negated, parse_negativity(parser));
    if (accept(parser, "IsPositive"))
        return negated_if(parser, !is_negated, parse_negativity(parser));
    return expected(parser, "a condition",
                    "write one like [Size] > 10; parameters and sub-models come before the "
                    "first constraint");
}

/* conjunction = clause (AND clause)* */
static const Formula *parse_conjunction(Parser *parser)
{
    Formulas clauses = {0};
    do {
        VEC_PUSH(parser->arena, &clauses, parse_clause(parser));
    } while (VEC_LAST(&clauses) && accept(parser, "and"));
    return VEC_LAST(&clauses) ? formula_all(parser->arena, &clauses) : NULL;
}

/* predicate = conjunction (OR conjunction)* */
static const Formula *parse_predicate(Parser *parser)
{
    Formulas choices = {0};
    do {
        VEC_PUSH(parser->arena, &choices, parse_conjunction(parser));
    } while (VEC_LAST(&choices) && accept(parser, "or"));
    return VEC_LAST(&choices) ? formula_any(parser->arena, &choices) : NULL;
}

/* conditional = predicate THEN predicate [ELSE predicate] */
static const Formula *parse_conditional(Parser *parser)
{
    Arena *arena = parser->arena;
    const Formula *condition = parse_predicate(parser);
    if (!condition)
        return NULL;
    if (!accept(parser, "then"))
        return expected(parser, "AND, OR or THEN", NULL);
    const Formula *consequence = parse_predicate(parser);
    if (!consequence)
        return NULL;
    const Formula *rule = formula_implies(arena, condition, consequence);
    if (!accept(parser, "else"))
        return rule;
    const Formula *otherwise = parse_predicate(parser);
    if (!otherwise)
        return NULL;
    return formula_and(arena, rule,
                       formula_implies(arena, formula_not(arena, condition), otherwise));
}

/* constraint = (IF conditional | predicate) ";" */
static void parse_constraint(Parser *parser)
{
    const Position start = parser->token.position;
    const Formula *formula =
        accept(parser, "if") ? parse_conditional(parser) : parse_predicate(parser);
    const bool has_ended =
        is_at(parser, ";") || (parser->may_end_bare && parser->token.kind == PICT_END);
    if (formula && has_ended) {
        combine_require(&parser->model->core, formula);
        VEC_PUSH(parser->arena, &parser->model->constraint_positions, start);
    } else if (formula) {
        expected(parser, "AND, OR or ';'", "every constraint ends with a semicolon");
    }
    while (parser->token.kind != PICT_END && !accept(parser, ";"))
        next(parser);
}

static void parse_constraints(PictModel *model, PictScanner scanner, bool may_end_bare)
{
    Parser parser = {model->core.arena, model, scanner.diag, scanner, .may_end_bare = may_end_bare};
    next(&parser);
    while (parser.token.kind != PICT_END)
        parse_constraint(&parser);
}

void pict_read_constraints(PictModel *model, const char *text, Position start, Diagnostics *diag)
{
    parse_constraints(model, (PictScanner){model->core.arena, diag, text, start}, false);
}

void pict_read_constraints_in(PictModel *model, const Doc *string, Diagnostics *diag)
{
    const PictScanner scanner = {model->core.arena, diag, string->string, string->position,
                                 .stays_put = !string->verbatim};
    parse_constraints(model, scanner, true);
}

/* Steps over a keyword and the blanks after it. */
static bool skip_keyword(const char **text, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (strncasecmp(*text, keyword, length) != 0 ||
        (isalpha((unsigned char)*keyword) && isalnum((unsigned char)(*text)[length])))
        return false;
    *text = utf8_after_blanks(*text + length);
    return true;
}

bool pict_starts_constraint(const char *line, PictDialect dialect)
{
    const char *rest = line;
    while (skip_keyword(&rest, "if") || skip_keyword(&rest, "not") || skip_keyword(&rest, "("))
        continue;
    if (skip_keyword(&rest, "IsNegative") || skip_keyword(&rest, "IsPositive"))
        return *rest == '(';
    if (*rest != '[')
        return *line && !*rest;
    const char *after = rest + strcspn(rest, "]");
    skip_keyword(&after, "]");
    return rest != line || (*after != ':' && *after != dialect.value_separator);
}
