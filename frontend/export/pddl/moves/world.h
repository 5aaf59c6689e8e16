/* The state in the middle of a move, in terms of the state before it. Running statements on a World
 * composes them symbolically, so that an exit, an effect and an entry, each seeing what the one
 * before left, are still a single action. */
#ifndef FRONTEND_EXPORT_PDDL_MOVES_WORLD_H
#define FRONTEND_EXPORT_PDDL_MOVES_WORLD_H

#include "frontend/export/pddl/moves/system.h"

typedef struct {
    const Fluent *fluent;
    Node *before, *now; /* over the fluent's `params` */
} Content;

typedef struct {
    System *system;
    Logic *logic;
    Interner fluent_ids;
    VEC(Content) contents;
    Interner state_ids;
    Nodes activities; /* of the states that were left or entered */
    Node *in_bounds;  /* all that was assigned so far */
    Node *faults;     /* one of the statements so far does, if the system tracks that */
} World;

World world_new(System *system);

/* The move's guard promises this value, which then folds away. For a fluent without indices. */
void world_assume(World *world, const Fluent *fluent, Node *value);
void world_assume_active(World *world, Index state);

Node *world_read(World *world, const Fluent *fluent, Node *const *indices);
Node *world_read_before(World *world, const Fluent *fluent);
void world_write(World *world, Node *condition, const Fluent *fluent, Node *value);

Node *world_is_active(World *world, Index state);
Node *world_was_active(World *world, Index state);
void world_set_active(World *world, Index state, Node *activity);

/* Each happens only where the condition holds: statements.c */
void world_assign(World *world, Node *condition, const Assignments *assignments);
void world_run(World *world, Node *condition, const Block *block);
void world_raise(World *world, Node *condition, Index event);

/* Adds what has changed to the move's updates, and the bounds to its guard. */
void world_finish(World *world, Move *move);

/* What a Local stands for: unless it is bound, a local of the logic with the same range. Binding
 * returns what to bind it back to. */
Node *world_local(World *world, const Local *local);
Node *world_bind(World *world, const Local *local, Node *meaning);

/* The model's expressions in this world: translate.c */
Node *translate_term(World *world, const Expr *expr);
Node *translate_condition(World *world, const Expr *expr); /* true for NULL */

/* That the pattern's objects, which are added to `objects`, are a match; that it has one. */
Node *translate_pattern(World *world, const Pattern *pattern, Nodes *objects);
Node *translate_match(World *world, const Pattern *pattern);

/* That some values meet `where` and the further condition; that `where` faults for some, or holds
 * and `then` does; and the values as parameters of the move, after its arguments: choices.c */
Node *translate_has_choice(World *world, const Choices *choices, Node *also);
Node *translate_choice_faults(World *world, const Choices *choices, Node *then);
void move_add_choices(World *world, Move *move, const Choices *choices);

/* Sets and sequences: collections.c */
typedef struct {
    Node *is_present;
    Node *value;
} Element;

typedef VEC(Element) Elements;

Elements translate_elements(World *world, const Expr *collection);
Node *translate_membership(World *world, Node *element, const Expr *collection);
Node *translate_set_equality(World *world, const Expr *left, const Expr *right);
Node *translate_subset(World *world, const Expr *inner, const Expr *outer);
Node *translate_is_inhabited(World *world, const Expr *set);
Node *translate_size(World *world, const Expr *set);
Node *translate_quantifier(World *world, const Expr *fold);
Node *translate_aggregate(World *world, const Expr *fold);

/* Objects that an operator, a comprehension or a closure collects: object_sets.c */
bool is_built_of_objects(const Expr *collection);
Node *built_membership(World *world, Node *element, const Expr *collection);

/* Sequences by their length and their items: sequences.c. A query is len, [], index or rindex. */
bool sequence_is_spread(const System *system, const Expr *expr);
Node *sequence_length(World *world, const Expr *sequence);
Node *sequence_item(World *world, const Expr *sequence, Node *position);
Node *sequence_as_value(World *world, const Expr *sequence);
Node *sequence_equality(World *world, const Expr *left, const Expr *right);
bool is_sequence_query(const System *system, const Expr *expr);
Node *sequence_query(World *world, const Expr *query);
Node *sequence_query_has_value(World *world, const Expr *query);

/* That evaluating the expression does not fault: has_value.c */
Node *translate_has_value(World *world, const Expr *expr);

/* That evaluating these does fault; false for NULL: faults.c */
Node *translate_faults(World *world, const Expr *expr);
Node *translate_pattern_faults(World *world, const Pattern *pattern);
Node *translate_assignment_faults(World *world, const Assignments *assignments);

/* Adds a rule's changes to the objects, and their bounds, to the move: rule.c */
void world_rewrite(World *world, const Rule *rule, Move *move);

#endif
