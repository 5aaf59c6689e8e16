/* From Syntax to Expr: resolving names and checking types. check.c holds the entry points and the
 * structure; each of the other check_*.c a kind of node.
 *
 * All give NULL after an error, and say nothing more about an operand that failed. A `hint` is the
 * type that would suit, or NULL; it only chooses between the meanings of a name. */
#ifndef FRONTEND_LANGUAGE_CHECK_H
#define FRONTEND_LANGUAGE_CHECK_H

#include "frontend/language/scope.h"
#include "frontend/language/syntax.h"

enum { EXPR_MAX_NODES = 1000000 }; /* with every let and function spelt out */

/* A scalar or a list of the description. If `wanted` is not NULL, the expression must fit it. */
const Expr *expression_read(Scope *scope, const Doc *doc, const Type *wanted);

/* The same, but the expression need only be comparable with `type`. */
const Expr *comparand_read(Scope *scope, const Doc *doc, const Type *type);

const Expr *check(Scope *scope, const Syntax *syntax, const Type *hint);
const Expr *check_as(Scope *scope, const Syntax *syntax, const Type *wanted);

const Expr *check_name(Scope *scope, const Token *name, const Type *hint);
const Expr *check_field(Scope *scope, const Syntax *syntax);
const Expr *check_operator(Scope *scope, const Syntax *syntax, const Type *hint);
const Expr *check_comparison(Scope *scope, const Syntax *syntax);
const Expr *check_call(Scope *scope, const Syntax *syntax, const Type *hint);
const Expr *check_brackets(Scope *scope, const Syntax *syntax, const Type *hint);
const Expr *check_comprehension(Scope *scope, const Syntax *generator, const Type *hint);
const Expr *check_fold(Scope *scope, FoldKind kind, const Syntax *call);
const Expr *check_count(Scope *scope, const Syntax *generator);
const Expr *check_range(Scope *scope, const Syntax *syntax);

/* The calls that have a rule of their own. */
typedef const Expr *CallChecker(Scope *scope, const Syntax *call, const Type *hint);
CallChecker check_list, check_set, check_map, check_record, check_sorted, check_closure;

/* Those of a call of something that is declared. False after an error. */
bool check_arguments(Scope *scope, const Syntax *call, const Locals *params, Exprs *arguments);

/* A sign or a call that the table of operators is to explain. A part that is left out is NULL. */
typedef struct {
    const char *spelling;
    const Token *token;
    Position position;
    const Syntax *const *parts;
    size_t count;
} OperatorUse;

bool operator_is_spelt(const OperatorUse *use);
void operator_names_collect(Arena *arena, StringVec *names);
const Expr *check_by_table(Scope *scope, const OperatorUse *use, const Type *hint);

/* Its two halves, for a caller that looks at the first operand in between. */
const Expr *check_first_operand(Scope *scope, const OperatorUse *use, const Type *hint);
const Expr *check_by_row(Scope *scope, const OperatorUse *use, const Expr *first);

/* `item in range`, for a syntax_is_range() or a syntax_is_wide_type(). */
const Expr *check_in_range(Scope *scope, const Syntax *item, const Syntax *range);
bool syntax_is_range(const Scope *scope, const Syntax *syntax);
bool syntax_is_wide_type(const Scope *scope, const Syntax *syntax);

/* Whether the text is bound in the scope or declared in the model. */
bool name_is_known(const Scope *scope, const char *name);

/* Each gives the expression back if it passes. */
const Expr *require_fit(Builder *builder, const Expr *expr, const Type *wanted);
const Expr *require_comparable(Builder *builder, const Expr *expr, const Type *type);
const Expr *require_number(Builder *builder, const Expr *expr);
const Expr *require_kind(Builder *builder, const Expr *expr, bool passes, const char *wanted);
const Expr *require_within_limits(Builder *builder, const Expr *expr, Position at);
const Expr *require_sequence(Builder *builder, const Expr *expr);
const Expr *require_collection(Builder *builder, const Expr *expr);

/* Each reports what the scope does not permit. */
bool require_state(const Scope *scope, const char *name, Position at);
bool require_reals(const Scope *scope, const char *what, Position at);
bool require_arity(Builder *builder, const Token *name, size_t given, size_t least, size_t most);

/* Nodes that keep `shape.position`; NULL if an operand is. */
const Expr *typed_new(Builder *builder, Expr shape, const Expr *const *operands, size_t count);
const Expr *typed_operator(Builder *builder, ExprOperator op, const Type *type, Position at,
                           const Expr *const *operands, size_t count);
const Expr *typed_constant(Builder *builder, Value value, Position at);
const Expr *typed_text(Builder *builder, const char *text, Position at);
const Expr *typed_class(Builder *builder, Index class, Position at);
const Expr *typed_local(Builder *builder, const Local *local, Position at);
const Expr *typed_field(Builder *builder, const Expr *object, Index field, Position at);
const Expr *typed_binary(Builder *builder, ExprOperator op, const Expr *left, const Expr *right);
const Expr *typed_one_if(Builder *builder, const Expr *condition); /* else 0 */
const Expr *typed_list(Builder *builder, const Exprs *items, Position at);
const Expr *typed_values_of(Builder *builder, const Type *type, Position at);
const Expr *typed_member(Builder *builder, const Expr *record, const Token *name, Position at);

/* With the type that the operator's row gives; the operands must suit it. */
const Expr *typed_applied(Builder *builder, ExprOperator op, Position at,
                          const Expr *const *operands, size_t count);

/* What stands in brackets: a list, unless the hint asks for a set or an empty map. */
const Expr *typed_display(Builder *builder, const Exprs *items, const Type *hint, Position at);

/* Null for an optional type, else an empty collection; NULL for a type that has neither. */
const Expr *typed_default(Builder *builder, const Type *type, Position at);

/* Keys or names, each followed by its value. Optional members of the hint may be left out. */
const Expr *typed_map(Builder *builder, const Exprs *entries, Position at);
const Expr *typed_record(Builder *builder, const Exprs *entries, const Type *hint, Position at);

#endif
