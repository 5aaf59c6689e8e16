/* A planning graph as labelled nodes and edges, for drawing. Nodes are named by their place in the
 * lists of their level. */
#ifndef SEARCH_GRAPHPLAN_PICTURE_H
#define SEARCH_GRAPHPLAN_PICTURE_H

#include "search/graphplan/graphplan.h"

typedef struct {
    const char *label; /* "(at r a)", "not (busy)", "none of (at r a) ..." */
    PddlFact atom;     /* symbol NO_INDEX for the last two */
    bool in_plan;
} PictureFact;

typedef struct {
    const char *label; /* NULL for the persistence of a fact */
    PlanStep step;     /* of an operator */
    bool in_plan;
    IndexVec needs; /* facts of the level before: those of its precondition, also through gates */
    IndexVec gives; /* facts of its own level */
} PictureAction;

typedef struct {
    Index first, second;
} PicturePair;

typedef VEC(PicturePair) PicturePairs;

typedef struct {
    VEC(PictureAction) actions; /* that lead to this level: operators first */
    VEC(PictureFact) facts;
    PicturePairs action_mutexes; /* between operators */
    PicturePairs fact_mutexes;   /* except those between the values of one variable */
} PictureLevel;

typedef struct {
    PlanStatus status;
    VEC(PictureLevel) levels; /* up to the plan's last, or as far as the graph was grown */
    bool is_cut;              /* later levels were left out, to keep within `most_nodes` */
} PlanningPicture;

/* Grounds the task, keeps what is relevant to its goal, and runs Graphplan. */
PlanningPicture planning_picture(Arena *arena, const PddlTask *task, GraphplanKind kind,
                                 size_t most_nodes, Budget *budget);

#endif
