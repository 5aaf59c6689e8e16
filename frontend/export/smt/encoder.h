/* The symbolic twin of the interpreter. It goes through the same expressions, patterns and effects,
 * but on symbolic values, and where the interpreter would stop it notes the condition and goes on.
 *
 * What has no encoding, or one that is too large, is an *escape*: a condition under which nothing
 * is known. Whoever proves something must show that no escape occurs. A milder thing is an
 * *approximation*: a value that is left free to be anything, so also what it should be. It does no
 * harm to a proof, but calls that rely on it may not replay. */
#ifndef FRONTEND_EXPORT_SMT_ENCODER_H
#define FRONTEND_EXPORT_SMT_ENCODER_H

#include "frontend/export/smt/collection.h"
#include "frontend/semantics/interp.h"

/* Laid out like a State, except that a machine's cells together are one *control*: its first cell
 * holds their number among the encoder's controls, as if that were an object. */
typedef struct {
    const Symbolic **cells;
} SymbolicState;

typedef struct {
    Term fault, escape, approximation;
} Hazards;

typedef struct {
    Arena *arena;
    TermPool *pool;
    const Model *model;
    Store *store;
    Interpreter *interp;
    size_t longest_text; /* free text is no longer, which proves nothing; 0 for no such limit */

    SymbolicState state;
    const IndexVec *active;         /* stands for the state's control while a machine is running */
    VEC(const Symbolic *) bindings; /* by the number of the local */
    Hazards hazards;                /* met since they were last cleared */
    Term overflows; /* a result that was computed since this was last cleared exceeds 64 bits */

    Interner control_keys;
    VEC(const Value *) controls;
    Interner field_reads;
    VEC(const Symbolic *) field_values;
    Term proviso;    /* what the free values that were made since it was last set must meet */
    Terms variables; /* all that were made, in order */
} Encoder;

Encoder *encoder_new(Arena *arena, const Model *model, Budget *budget);

void encoder_bind(Encoder *encoder, const Local *local, const Symbolic *value);
const Symbolic *encoder_binding(const Encoder *encoder, const Local *local);

void encoder_fault(Encoder *encoder, Term when);
void encoder_approximate(Encoder *encoder, Term when);
const Symbolic *encoder_escape(Encoder *encoder, Term when); /* gives nothing */

/* Once the budget has run out this is an escape, and long loops end. */
bool encoder_gives_up(Encoder *encoder);

/* Between these two, hazards count only if the guard holds. The second gives those that were met,
 * without the guard. */
Hazards hazards_begin(Encoder *encoder);
Hazards hazards_end(Encoder *encoder, Hazards outer, Term guard);

/* These read `encoder->state`. With a guard, the expression is evaluated only if that holds. */
const Symbolic *encode(Encoder *encoder, const Expr *expr);
const Symbolic *encode_when(Encoder *encoder, Term guard, const Expr *expr);
Term encode_truth_when(Encoder *encoder, Term guard, const Expr *expr);

/* The cells that the indices may name, as integers. */
Alternatives encode_cell(Encoder *encoder, Index variable, const Exprs *indices);

const Symbolic *encode_fold(Encoder *encoder, const Expr *fold);
const Symbolic *encode_operator(Encoder *encoder, ExprOperator op, const Symbolic *const *operands,
                                size_t count);

/* Computes something for each combination of the constants that the operands can be. `compute` is
 * false on a fault. False, having done nothing, if there are more than `most` combinations. */
typedef struct Tabulation {
    bool (*compute)(const struct Tabulation *self, Encoder *encoder, const Value *operands,
                    Value *result);
    size_t count;
    const Symbolic *const *operands;
} Tabulation;

enum { SMALL_TABLE = 256, LARGE_TABLE = 1 << 14 };

bool tabulate(Encoder *encoder, const Tabulation *tabulation, size_t most, Alternatives *results);

/* The matches of a pattern, in the interpreter's order. */
typedef struct {
    Term when;
    const Symbolic **objects;
} SymbolicMatch;

typedef VEC(SymbolicMatch) SymbolicMatches;

SymbolicMatches encode_matches(Encoder *encoder, const Pattern *pattern, bool stops_at_first);
Term matches_exist(Encoder *encoder, const SymbolicMatches *matches);
void matches_bind(Encoder *encoder, const Pattern *pattern, const SymbolicMatch *match);

const IndexVec *slots_of_class(const Encoder *encoder, Index class);
Term slot_lives(const Encoder *encoder, SymbolicState state, Index slot);
Collection live_objects(Encoder *encoder, SymbolicState state, Index class);

/* Sets of objects as a condition for each slot. The first adds an object, or a collection of them.
 */
void mark_objects(TermPool *pool, const Symbolic *objects, Term when, Term *by_slot);
const Symbolic *objects_marked(Encoder *encoder, const Term *by_slot);

/* The control of a state's machine. */
Value control_of(Encoder *encoder, State state);

SymbolicState symbolic_state(Encoder *encoder, State state);

static inline SymbolicState symbolic_state_copy(const Encoder *encoder, SymbolicState state)
{
    return (SymbolicState){
        ARENA_COPY(encoder->arena, const Symbolic *, state.cells, encoder->model->cell_count)};
}

#endif
