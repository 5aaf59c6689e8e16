/* Computing a node from given values of some of its parts, its inputs. */
#ifndef FRONTEND_EXPORT_PDDL_LOGIC_COMPUTE_H
#define FRONTEND_EXPORT_PDDL_LOGIC_COMPUTE_H

#include "frontend/export/pddl/logic/node.h"

typedef enum {
    COMPUTED_VALUE, /* for a condition, a truth value */
    COMPUTED_NOTHING,
    COMPUTED_OPEN, /* it depends on something that is not an input */
} ComputedKind;

typedef struct {
    ComputedKind kind;
    Value value;
} Computed;

typedef struct Computer Computer;

Computer *computer_new(Logic *logic);

/* Inputs keep their values until they are set again or unset. */
void computer_set(Computer *computer, const Node *input, Value value);
void computer_unset(Computer *computer, const Nodes *inputs);
Computed computer_run(Computer *computer, const Node *node);

/* The fewest inputs that determine the node without a look at the state: its locals, reads, and
 * conditionals that depend on the state. */
Nodes node_inputs(Logic *logic, Node *node);

/* Its operands, as inputs. */
Nodes node_direct_inputs(Logic *logic, const Node *node);

#endif
