/* Expressions and patterns: typed, resolved, and never changed once built, so they share parts.
 *
 * Every name that an expression can bind (a parameter, an object of a pattern, the variable of a
 * comprehension) is a Local with a number that is unique in the whole model. One array of values
 * therefore binds them all, and expressions from different places combine without renaming. */
#ifndef FRONTEND_MODEL_EXPR_H
#define FRONTEND_MODEL_EXPR_H

#include "frontend/model/operator.h"
#include "frontend/model/type.h"

enum { EXPR_MAX_DEPTH = 200 }; /* of what is read */

typedef struct Expr Expr;
typedef VEC(const Expr *) Exprs;

typedef struct {
    const char *name;
    Position position;
    const Type *type;
    Index number;
    Values arguments; /* those tried for an operation's parameter of data: see param_sampling() */
    /* Of a value that the system picks: collections outside of which its conditions cannot hold, as
     * `members` for `m in members`. There may be none. */
    Exprs sources;
} Local;

typedef VEC(const Local *) Locals;

typedef enum {
    CLAUSE_FIELD,    /* from a diagram: `local.field == value`, or `value in local.field` */
    CLAUSE_DISTINCT, /* matching is injective: `a != b` */
    CLAUSE_SOME,     /* a multiobject with `+` has a member: an EXPR_MATCH */
    CLAUSE_REQUIRES,
    CLAUSE_FORBID, /* `not` of an EXPR_MATCH */
} ClauseKind;

typedef struct {
    ClauseKind kind;
    const char *name; /* of a forbid or a multiobject */
    const Expr *condition;
} Clause;

/* A match binds each of `objects` to a live object of its class so that all clauses hold. Clauses
 * may be tried in any order, but one that may fault only once all before it have held. */
typedef struct Pattern {
    Locals objects;
    VEC(Clause) clauses;
    /* The evaluator knows a pattern by its address, so a passing copy names its original. */
    const struct Pattern *stands_for;
} Pattern;

/* What becomes of the elements of a comprehension. */
typedef enum {
    FOLD_ALL,
    FOLD_ANY,
    FOLD_SUM,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_LIST,    /* the sequence of them */
    FOLD_CHAIN,   /* they are collections, as of a further `for`: the sequence of all their items */
    FOLD_CLOSURE, /* each is an object, null or some objects, which are gone through in their turn:
                     the set of all that come up */
} FoldKind;

typedef enum {
    EXPR_CONSTANT, /* value; an object if it is an initial one that goes by its name */
    EXPR_LOCAL,    /* local */
    EXPR_VARIABLE, /* index, at the operands */
    EXPR_FIELD,    /* index, of the operand */
    EXPR_ACTIVE,   /* index: a state of the machine */
    EXPR_CLASS,    /* index: the set of its live objects */
    EXPR_TYPE,     /* values_of: the sequence of its values */
    EXPR_LET,      /* name: stands for the operand; see LetKind */
    EXPR_FUNCTION, /* index, applied to the operands */
    EXPR_OPERATOR, /* op, applied to the operands */
    EXPR_AND,      /* of any number of operands, lazily; true without any */
    EXPR_OR,
    EXPR_IF,      /* operands: condition, then, else */
    EXPR_FOLD,    /* fold and local; operands: source, filter, element. all and any are lazy */
    EXPR_MATCH,   /* pattern: whether it has a match */
    EXPR_MEMBERS, /* pattern, of one object: the set of those that match */
    EXPR_FAILS,   /* whether the operand is false; one that faults is not. For targets only */
} ExprKind;

/* What the name of an EXPR_LET is. */
typedef enum {
    LET_DECLARED, /* that of a `let` or a multiobject */
    LET_DERIVED,  /* a call of a derived value, as it is written */
    LET_ALIAS,    /* the operand itself, as it is written: an argument of one, an initial object */
} LetKind;

struct Expr {
    ExprKind kind;
    Position position;
    const Type *type;
    Exprs operands;
    const Local *local;
    LetKind let;
    union {
        Value value;
        Index index;
        const char *name;
        ExprOperator op;
        FoldKind fold;
        const Type *values_of;
        const Pattern *pattern;
    };
};

enum { IF_CONDITION, IF_THEN, IF_ELSE };
enum { FOLD_SOURCE, FOLD_FILTER, FOLD_ELEMENT }; /* without `if`, the filter is the constant true */

/* "all", "sum". */
const char *fold_spelling(FoldKind fold);

/* Building. All of it goes into the store's arena; a new node takes its first operand's position.
 * expr_new copies `shape` and the operands. The logical ones fold constants away. */
Local *local_new(Store *store, const char *name, const Type *type, Position position);
Expr *expr_new(Store *store, Expr shape, const Expr *const *operands, size_t count);
const Expr *expr_constant(Store *store, Value value);
const Expr *expr_integer(Store *store, int64_t integer);
const Expr *expr_truth(Store *store, bool truth);
const Expr *expr_local(Store *store, const Local *local);
const Expr *expr_not(Store *store, const Expr *operand);
const Expr *expr_and(Store *store, const Expr *left, const Expr *right);
const Expr *expr_or(Store *store, const Expr *left, const Expr *right);
const Expr *expr_all(Store *store, const Exprs *operands);
const Expr *expr_any(Store *store, const Exprs *operands);
const Expr *expr_if(Store *store, const Expr *condition, const Expr *then, const Expr *otherwise);
const Expr *expr_fails(Store *store, const Expr *operand);
const Expr *expr_match(Store *store, const Pattern *pattern); /* keeps the pointer */

/* A comparison, `in`, or arithmetic on integers. */
const Expr *expr_binary(Store *store, ExprOperator op, const Expr *left, const Expr *right);

/* Looking. The children of an expression are its operands, or its pattern's conditions. */
size_t expr_child_count(const Expr *expr);
const Expr *expr_child(const Expr *expr, size_t at);
const Expr *expr_without_let(const Expr *expr);
bool expr_applies(const Expr *expr, ExprOperator op);
bool expr_is_truth(const Expr *expr, bool truth);
bool expr_mentions(const Expr *expr, const Local *local);
bool expr_mentions_any(const Expr *expr, const Locals *locals);
bool expr_is_any(const Expr *expr, const Locals *locals);
bool locals_have(const Locals *locals, const Local *local);
bool expr_reads_state(const Expr *expr);

/* A copy with other children, as many as before. */
const Expr *expr_with_children(Store *store, const Expr *expr, const Expr *const *children);

/* A copy in which the node `old` is `new` wherever it stands. */
const Expr *expr_replace(Store *store, const Expr *expr, const Expr *old, const Expr *new);

/* A copy in which `new` stands for the local. */
const Expr *expr_substitute(Store *store, const Expr *expr, const Local *local, const Expr *new);

#endif
