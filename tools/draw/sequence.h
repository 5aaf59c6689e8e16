/* A test as a sequence diagram between the tester and the system. It needs no layout, so it is
 * written as SVG directly. */
#ifndef TOOLS_DRAW_SEQUENCE_H
#define TOOLS_DRAW_SEQUENCE_H

#include "testgen/suite/suite.h"

enum { SEQUENCE_MAX_STEPS = 60 }; /* the rest are counted */

/* Whether the system makes a step of its own in it. */
bool test_has_own_steps(const Model *model, const Test *test);

void draw_sequence(Text *out, const Model *model, const Test *test);

#endif
