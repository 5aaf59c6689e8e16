/* A history that is not linearizable, drawn in text: a lane a client, and time from left to right.
 */
#ifndef TESTGEN_CONFORM_TRACE_TIMELINE_H
#define TESTGEN_CONFORM_TRACE_TIMELINE_H

#include "testgen/conform/trace/history.h"

void timeline_draw(Text *out, const Model *model, const Breach *breach);

#endif
