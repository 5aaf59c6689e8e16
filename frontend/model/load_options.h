/* What the user says about a model besides its file. */
#ifndef FRONTEND_MODEL_LOAD_OPTIONS_H
#define FRONTEND_MODEL_LOAD_OPTIONS_H

#include "base/text.h"

typedef struct {
    StringVec maxima; /* "Class=N" */
    StringVec ranges; /* "name=LO..HI" */
    StringVec skipped;
    bool is_unbounded; /* the integers of an import get no default bounds */
    bool is_timed;     /* its time events and delayed sends become `after` */
    const char *machine;
    const char *dialect; /* of SCXML: "w3c", the default, or "scion" */
    const char *start;
    StringVec metamodels;
} LoadOptions;

#endif
