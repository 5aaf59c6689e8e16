/* Following a line of an open model: time passes, the outputs come in their order, the system takes
 * any steps that nobody sees, and somewhere among these the line's own call takes effect
 * (semantics/sweep.h). */
#ifndef TESTGEN_CONFORM_TRACE_PASSAGE_H
#define TESTGEN_CONFORM_TRACE_PASSAGE_H

#include "testgen/conform/trace/follow.h"

enum { PASSAGE_MAX_NODES = 200000 }; /* states at instants, for one line */

#define OUTPUT_IS_MISSING "an output is missing"

typedef struct {
    Follower *follower; /* it gets the doubt and the differences, but no successors */
    const TraceLine *line;
    int64_t start, end, slack;
    const Targets *targets; /* each hypothesis notes those that it has met */

    Hypotheses after;
    bool is_too_wide; /* a limit was reached */

    /* If nothing is left. */
    const TraceLine *culprit; /* the line, or one of its outputs */
    const char *message;
    Index subject; /* the output that is wrong or missing; else NO_INDEX */
} Passage;

/* An output that is a line of its own is that of a wait which ends with it. */
static inline TraceLine passage_line_for(const Model *model, const TraceLine *line)
{
    return trace_line_is_output(model, line)
               ? (TraceLine){line->number, line->doc, model->wait, .outputs = line, 1}
               : *line;
}

/* `before` is not looked at for a reset. */
void passage_follow(Passage *passage, const Hypotheses *before);

#endif
