/* Making a suite. Criteria turn the model into targets; the engines find the shortest way to each;
 * the interpreter searches on from there for those that need more than one call; and of the tests
 * that result, those are kept that some target needs. */
#ifndef TESTGEN_SUITE_GENERATE_H
#define TESTGEN_SUITE_GENERATE_H

#include "testgen/cover/criteria.h"
#include "testgen/reach/reach.h"
#include "testgen/suite/suite.h"

typedef enum { STYLE_SHORT, STYLE_TOUR } SuiteStyle;

typedef enum {
    PREAMBLES_NATURAL,    /* made of calls */
    PREAMBLES_ARTIFICIAL, /* the prestate is set directly */
    PREAMBLES_MIXED,      /* set directly only where no calls are found that lead there */
} PreambleKind;

typedef struct {
    Criteria criteria;
    SuiteStyle style;
    PreambleKind preambles;
    size_t walk_count, walk_length; /* random walks on top */
    size_t extra_states;            /* that the criterion `complete` allows the system */
    bool explain_all;               /* say why not of derived targets too, and try harder */
    uint64_t seed;
    ReachOptions reach;
} SuiteOptions;

/* NULL after reporting why not. When the budget runs out, the targets that are left are unknown. */
Suite *suite_generate(Arena *arena, const Model *model, const SuiteOptions *options, Budget *budget,
                      Diagnostics *diag);

#endif
