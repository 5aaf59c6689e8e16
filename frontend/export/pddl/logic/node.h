/* The compiler's own logic: terms and conditions over fluents, with no sets, statements or laziness
 * left. Nodes are simplified as they are built and equal ones are the same node, so a formula is a
 * graph whose shared parts are analysed and emitted once.
 *
 * A term may have no value (a division by zero, an index outside its type). An atom with such an
 * operand is false, and so may be its negation: the model is at fault if that ever matters. */
#ifndef FRONTEND_EXPORT_PDDL_LOGIC_NODE_H
#define FRONTEND_EXPORT_PDDL_LOGIC_NODE_H

#include "frontend/semantics/eval.h"

enum { NODE_MAX_DEPTH = 3000 }; /* so that recursion over nodes fits the stack */

typedef struct Node Node;
typedef VEC(Node *) Nodes;
typedef struct Domain Domain;

/* A part of the state: a variable, a field, a region's active state, the compiler's own notes. */
typedef struct {
    Index id;
    const char *name;
    const char *comment;
    Nodes params;     /* locals that stand for its indices */
    bool is_relation; /* it holds or not, instead of having a value */
    const Type *type; /* of its value, if the model declares one */
    Domain *domain;
} Fluent;

static inline bool fluent_is_link(const Fluent *fluent)
{
    return fluent->type && fluent->type->kind == TYPE_OBJECT;
}

typedef enum {
    NODE_CONSTANT,
    NODE_LOCAL,
    NODE_READ,  /* the value of a fluent at the operands */
    NODE_APPLY, /* an operator or function of the model language */
    NODE_FIT,   /* the operand, if it is of `type` */
    NODE_IF,
    /* The rest are conditions. */
    NODE_HOLDS, /* a relation at the operands */
    NODE_EQUAL,
    NODE_DEFINED,
    NODE_NOT, /* never of NOT, AND or OR */
    NODE_AND,
    NODE_OR,
    NODE_EXISTS, /* operands: a local, a condition */
} NodeKind;

enum { EXISTS_LOCAL, EXISTS_BODY };

struct Node {
    NodeKind kind;
    Index id;
    Nodes operands;
    Nodes free; /* the locals that it depends on, by ascending id */
    uint32_t depth;
    bool reads_state;
    bool is_total;    /* a term that surely has a value */
    const Type *type; /* holds all its values; NULL if unknown */
    union {
        Value value;
        const Fluent *fluent;
        const Expr *apply; /* its operands are locals, to be bound to ours */
        Values range;      /* of a local, by ascending slot if it ranges over objects */
    };

    /* For people: a name for the local or the derived predicate, and where it came from. */
    const char *name;
    const Expr *origin;

    Node *negation; /* once it was asked for */
    Index mark;     /* see logic_new_mark() */
};

typedef struct {
    Arena *arena;
    const Model *model;
    Evaluator *evaluator;
    Interner keys;
    Nodes nodes; /* by id */
    Node *truth, *falsity, *null;
    Index mark;
    const Node *too_deep; /* the first node past the limit; what is built on it means nothing */
} Logic;

Logic *logic_new(Arena *arena, const Model *model);

/* A number that no node's `mark` has yet, for a walk that builds no nodes meanwhile. */
Index logic_new_mark(Logic *logic);

static inline bool node_is_simple(const Node *node)
{
    return node->kind == NODE_CONSTANT || node->kind == NODE_LOCAL;
}

static inline bool node_is_condition(const Node *node)
{
    return node->kind >= NODE_HOLDS;
}

static inline Node *node_operand(const Node *node, size_t at)
{
    return node->operands.items[at];
}

bool nodes_contain(const Nodes *nodes, const Node *node);
bool nodes_are_simple(const Nodes *nodes);
bool node_ranges_over_objects(const Node *local);

/* The operands of a conjunction; any other condition by itself. */
Nodes node_conjuncts(Logic *logic, Node *condition);

/* Gives the node a name or an origin unless it has one, and returns it. */
Node *node_named(Node *node, const char *name);
Node *node_from(Node *node, const Expr *origin);

/* Makes the node as it is, or finds it. The functions below simplify first. */
Node *node_intern(Logic *logic, Node shape, Node *const *operands, size_t count);

/* Terms: term.c */
Node *node_constant(Logic *logic, Value value);
Node *node_integer(Logic *logic, int64_t integer);
Node *node_local(Logic *logic, const char *name, const Type *type, Values range); /* always new */
Node *node_local_like(Logic *logic, const Node *local);
Node *node_read(Logic *logic, const Fluent *fluent, Node *const *indices); /* of a relation too */
Node *node_apply(Logic *logic, const Expr *call, Node *const *operands);
Node *node_unary(Logic *logic, ExprOperator op, Node *operand);
Node *node_binary(Logic *logic, ExprOperator op, Node *left, Node *right);
Node *node_fit(Logic *logic, Node *term, const Type *type);
Node *node_if(Logic *logic, Node *condition, Node *then, Node *otherwise);
Node *node_fits(Logic *logic, Node *term, const Type *type); /* false only if its value does not */
Node *node_truth_value(Logic *logic, Node *condition);
Node *node_count_if(Logic *logic, Node *count, Node *condition); /* one more, if it holds */
bool node_apply_to(Logic *logic, const Expr *apply, const Value *arguments, Value *result);

/* Conditions: condition.c */
Node *node_holds(Logic *logic, const Fluent *relation, Node *const *indices);
Node *node_equal(Logic *logic, Node *left, Node *right);
Node *node_differs(Logic *logic, Node *left, Node *right);
Node *node_is_true(Logic *logic, Node *term);
Node *node_compare(Logic *logic, ExprOperator op, Node *left, Node *right);
Node *node_defined(Logic *logic, Node *term);
Node *node_not(Logic *logic, Node *condition);
Node *node_and(Logic *logic, Node *left, Node *right);
Node *node_or(Logic *logic, Node *left, Node *right);
Node *node_all(Logic *logic, const Nodes *conditions);
Node *node_any(Logic *logic, const Nodes *conditions);
Node *node_unless(Logic *logic, Node *condition, Node *exception);
Node *node_implies(Logic *logic, Node *premise, Node *conclusion);
Node *node_choose(Logic *logic, Node *condition, Node *then, Node *otherwise);

/* Quantifiers, split into as many independent parts as the condition allows: quantify.c */
Node *node_exists(Logic *logic, const Nodes *locals, Node *condition);
Node *node_exists_one(Logic *logic, Node *local, Node *condition);
Node *node_forall(Logic *logic, const Nodes *locals, Node *condition);

/* The constant or other local that a conjunct says the local is, or NULL. */
Node *local_only_candidate(const Nodes *conjuncts, const Node *local);

/* Puts each of `to` for the corresponding one of `from`, all at once: replace.c */
Node *node_replace(Logic *logic, Node *node, Node *const *from, Node *const *to, size_t count);

#endif
