/* The operators: all that evaluates its operands and reads no state. Each is one row of the table
 * in operator.c, which says how it is written, what it takes and gives, whether it can fault, and
 * which function of operators/ computes it. The type checker, the printer and the interpreter
 * follow it.
 *
 * They mean what they do in Python, but integers have 64 bits. Several may share a spelling; the
 * type of the first operand chooses between them. */
#ifndef FRONTEND_MODEL_OPERATOR_H
#define FRONTEND_MODEL_OPERATOR_H

#include "frontend/model/value.h"

typedef enum {
    OP_NOT,
    OP_NEGATE,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS, /* the four orderings also compare objects, by slot; the language has no way to ask */
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_IN,  /* a sequence, a set, or the keys of a map */
    OP_ADD, /* of numbers or sequences */

    /* Numbers. */
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_FLOOR_DIVIDE,
    OP_MODULO,
    OP_QUOT, /* quot and rem round towards zero, as C, Java and OCL do */
    OP_REM,
    OP_MIN, /* of two or more; over a collection it is a fold */
    OP_MAX,
    OP_ABS,
    OP_INT,
    OP_ROUND,
    OP_SQRT,
    OP_HYPOT,
    OP_SIN,
    OP_COS,
    OP_ATAN,
    OP_ATAN2,
    OP_DEGREES,
    OP_RADIANS,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_INVERT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,

    /* Sequences. */
    OP_LIST,
    OP_LEN,   /* also of a set or a map */
    OP_ITEM,  /* s[i] */
    OP_SLICE, /* s[a:b]; a bound that was left out is null */
    OP_INDEX, /* index(s, x); a fault if x is not in s */
    OP_RINDEX,
    OP_OCCURRENCES, /* s.count(x) */
    OP_PUT_ITEM,    /* put(s, i, x) */
    OP_REVERSED,
    OP_SORTED,    /* of any collection */
    OP_SORTED_BY, /* a collection, and a sequence with the key of each of its items */

    /* Sets. */
    OP_SET,    /* of its operands */
    OP_SET_OF, /* the items of a collection */
    OP_UNION,
    OP_INTERSECTION,
    OP_DIFFERENCE,
    OP_SYMMETRIC_DIFFERENCE,
    OP_SUBSET,
    OP_PROPER_SUBSET,

    /* Maps. */
    OP_MAP, /* key, value, key, value, ... */
    OP_KEY, /* m[k] */
    OP_GET, /* m.get(k, default) */
    OP_KEYS,
    OP_VALUES,
    OP_PUT,
    OP_DROP,

    /* Records. The name of a member is a constant. */
    OP_RECORD,     /* name, value, name, value, ... */
    OP_MEMBER,     /* r.name */
    OP_PUT_MEMBER, /* r, name, value */

    /* Text, which is counted in code points. */
    OP_CONCATENATE,
    OP_TEXT_LENGTH,
    OP_CHARACTER, /* s[i] */
    OP_TEXT_SLICE,
    OP_SUBSTRING, /* a in b */
    OP_BEFORE,    /* a < b */
    OP_NOT_AFTER, /* a <= b */
    OP_STARTS_WITH,
    OP_ENDS_WITH,
    OP_LOWER,
    OP_UPPER,
    OP_STRIP,
    OP_REPLACE,
    OP_SPLIT,
    OP_JOIN,
    OP_STR,
    OP_PARSE_INT, /* int(s) */
    OP_MATCHES,   /* its pattern is a constant */
    OP_COUNT
} ExprOperator;

/* From == to `in`. */
static inline bool operator_compares(ExprOperator op)
{
    return op >= OP_EQUAL && op <= OP_IN;
}

/* How it is written. The infix ones stand from the loosest to the tightest. */
typedef enum {
    FORM_NOT,
    FORM_COMPARISON,
    FORM_BIT_OR,
    FORM_BIT_XOR,
    FORM_BIT_AND,
    FORM_SHIFT,
    FORM_SUM,
    FORM_PRODUCT,
    FORM_SIGN,
    FORM_SUBSCRIPT,
    FORM_MEMBER,
    FORM_KEYWORDS, /* record(a=1) */
    FORM_CALL,
    FORM_METHOD, /* either may be written as the other */
} OperatorForm;

/* What an operand must be. */
typedef enum {
    TAKES_NOTHING,
    TAKES_ANYTHING, /* the type checker has a rule of its own for it */
    TAKES_TRUTH,
    TAKES_NUMBER,
    TAKES_INTEGER,
    TAKES_INDEX,
    TAKES_BOUND, /* an integer or null */
    TAKES_TEXT,
    TAKES_TEXTS,
    TAKES_PRINTABLE, /* an integer or text */
    TAKES_PATTERN,
    TAKES_SEQUENCE,
    TAKES_SET,
    TAKES_MAP,
    TAKES_RECORD,
    TAKES_COLLECTION,
    /* The rest go by the type of the first operand. */
    TAKES_SAME,    /* a set of like items */
    TAKES_ITEM,    /* or key */
    TAKES_PART,    /* what may be put into it: an item, or what a key maps to */
    TAKES_DEFAULT, /* the same or null, which it is if it is left out */
} Takes;

/* The type of the result. */
typedef enum {
    GIVES_OWN, /* the type checker has a rule of its own for it */
    GIVES_TRUTH,
    GIVES_INTEGER,
    GIVES_NUMBER, /* a real if an operand is; it keeps their scale */
    GIVES_REAL,
    GIVES_LENGTH,
    GIVES_TEXT,        /* no longer than its operands together */
    GIVES_LONGER_TEXT, /* each character or item may become several */
    GIVES_TEXTS,
    GIVES_ITEM,
    GIVES_MAPPED, /* or the default */
    GIVES_FIRST,  /* the first operand, or a part of it */
    GIVES_BOTH,   /* the items of both */
    GIVES_CHANGED,
    GIVES_SEQUENCE, /* of the items of the first operand */
    GIVES_SET,
    GIVES_ALL_MAPPED,
} Gives;

/* Besides for null, or for a name that is used as a number. */
typedef enum { FAULTS_NEVER, FAULTS_ON_OVERFLOW, FAULTS_ON_ZERO, FAULTS_SOMETIMES } Faults;

typedef struct {
    Store *store;
    ExprOperator op;
    const Value *operands; /* null only where the row allows it */
    size_t count;
} Application;

/* NULL, or what is wrong: "division by zero". */
typedef const char *OperatorFunction(const Application *call, Value *result);

enum { OPERATOR_MAX_ROLES = 3 };

typedef struct {
    const char *spelling;
    OperatorForm form;
    Takes takes[OPERATOR_MAX_ROLES];
    Gives gives;
    Faults faults;
    OperatorFunction *apply;
    bool is_variadic; /* further operands are like the first */
} OperatorRow;

extern const OperatorRow operator_table[OP_COUNT];

/* "<=", "len", "[]". */
static inline const char *operator_spelling(ExprOperator op)
{
    return operator_table[op].spelling;
}

static inline Takes operator_takes(ExprOperator op, size_t operand)
{
    const OperatorRow *row = &operator_table[op];
    return row->takes[row->is_variadic ? 0 : operand];
}

/* The fault that null is for such an operand, or NULL if it is none. */
const char *null_fault(Takes takes);

const char *operator_apply(Store *store, ExprOperator op, const Value *operands, size_t count,
                           Value *result);

#endif
