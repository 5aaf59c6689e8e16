/* Plots of the results, as SVG to stand in a page. */
#ifndef MTCORE_BENCH_PLOT_H
#define MTCORE_BENCH_PLOT_H

#include "mtcore/bench/results.h"

/* As 0xRRGGBB. The colours stay apart for the colour-blind, and repeat after seven. */
uint32_t plot_colour(size_t planner);

/* For each planner, how many tasks it solves within a time. */
void plot_cactus(Text *out, const BenchResults *results);

/* The planner's time on each task against the first planner's. */
void plot_scatter(Text *out, const BenchResults *results, Index planner);

#endif
