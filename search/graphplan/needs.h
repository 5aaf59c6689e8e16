/* What must hold at one level of the graph for a plan to go on from there: facts, and choices still
 * to be made, because a disjunction or a negation can be met in several ways. Every need remembers
 * the goals of the level above that it serves, so that a failure can name those to blame.
 *
 * Extraction moves down the levels and backtracks; a NeedsMark restores any earlier moment. */
#ifndef SEARCH_GRAPHPLAN_NEEDS_H
#define SEARCH_GRAPHPLAN_NEEDS_H

#include "search/graphplan/graph.h"

/* Facts; `fact_count` stands for the task's own goal. */
typedef struct {
    Fact goal;      /* whose support gave rise to the need */
    Fact protected; /* that this support must not undo, or `goal` again */
} Cause;

typedef enum {
    CHOICE_VALUE,  /* for the variable of a fact that must be false */
    CHOICE_INPUT,  /* of a gate that one input decides */
    CHOICE_THREAT, /* how to keep an effect from undoing a goal */
} ChoiceKind;

typedef struct {
    ChoiceKind kind;
    Index subject; /* a signal or an effect */
    bool truth;    /* for the input */
    Cause cause;
} OpenChoice;

/* A cell that counts only while `stamp` names the level at hand. */
typedef struct {
    Index stamp, value;
    Cause cause;
} Cell;

typedef struct {
    Cell *cell;
    Cell old;
} CellChange;

typedef struct {
    Index level;
    size_t first_fact, first_cyclic; /* where this level's begin */
    size_t next_choice;
} NeedsCursor;

typedef struct {
    NeedsCursor cursor;
    size_t facts, cyclic, choices, changes;
} NeedsMark;

typedef struct {
    Arena *arena;
    const PlanningGraph *graph;
    const GroundTask *task;
    NeedsCursor at;
    IndexVec facts;
    IndexVec cyclic; /* gates of cycles that must be true */
    VEC(OpenChoice) choices;
    Cell *values[2]; /* for each variable, a fact; by the parity of the level */
    Cell *gates;     /* for each gate, a truth */
    VEC(CellChange) changes;
    VEC(Demand) pending;
    BitWord *founded; /* gates */
    BitWord *blamed;  /* goals; a failure adds to them */
    uint64_t work;
} Needs;

Needs *needs_new(Arena *arena, const PlanningGraph *graph);
NeedsMark needs_mark(const Needs *needs);
void needs_restore(Needs *needs, const NeedsMark *mark);

/* Starts afresh at a level. */
void needs_enter(Needs *needs, Index level);

void needs_blame(Needs *needs, Cause cause);

static inline bool needs_is_set(const Needs *needs, const Cell *cell)
{
    return cell->stamp == needs->at.level + 1;
}

/* The cell of the fact's variable at this level. */
Cell *needs_value(const Needs *needs, Fact fact);

/* The fact of the same variable that the level above needs, or NO_INDEX. */
Fact needs_goal_beside(const Needs *needs, Fact fact);

/* False if that contradicts the graph or other needs. */
bool needs_add(Needs *needs, Signals signals, bool truth, Cause cause);

/* Whether the needs so far already give the signal that truth. */
bool needs_imply(Needs *needs, Signal signal, bool truth);

/* Whether no gate of a cycle is needed only to support itself. */
bool needs_are_founded(Needs *needs);

#endif
