/* The layouts are tried in the order of a table, each if the picture is small enough for it. */
#include "tools/draw/render.h"

#include "base/budget.h"
#include "base/process.h"
#include "tools/draw/dot.h"

#include <math.h>

enum { OUTPUT_LIMIT = 256 << 20 };

typedef struct {
    const char *command;
    size_t most_extra_edges; /* beyond those of a tree: they are what tangles a layered drawing */
    double seconds;
    bool only_with_clusters, only_without_clusters;
} Layout;

static const Layout layouts[] = {
    {"dot", 300, 10},
    {"dot -Gnewrank=true -Gnslimit=2 -Gmclimit=0.2 -Gsplines=polyline", 1000, 10,
     .only_with_clusters = true},
    {"fdp -Gsplines=line -Gmaxiter=100", RENDER_MAX_EDGES, 10, .only_with_clusters = true},
    {"sfdp -Goverlap=prism -Gsep=+24 -Goutputorder=edgesfirst", RENDER_MAX_EDGES, 20,
     .only_without_clusters = true},
};

static bool suits(const Layout *layout, const Picture *picture)
{
    if (picture->is_laid_out)
        return layout == layouts;
    if (picture->clusters.count > 0 ? layout->only_without_clusters : layout->only_with_clusters)
        return false;
    return picture->edges.count <= picture->nodes.count + layout->most_extra_edges;
}

static ProcessResult run_layout(Arena *arena, const Layout *layout, const char *format,
                                const Text *dot, double deadline)
{
    ProcessOptions options = {string_split(arena, layout->command, ' '),
                              .output_limit = OUTPUT_LIMIT};
    VEC_PUSH(arena, &options.words, string_format(arena, "-T%s", format));
    if (string_equal(format, "png")) { /* sharp, but at most 7,200 pixels a side */
        VEC_PUSH(arena, &options.words, "-Gdpi=120");
        VEC_PUSH(arena, &options.words, "-Gsize=60,60");
    }
    return process_run(arena, &options, text_string(dot),
                       fmin(deadline, clock_seconds() + layout->seconds));
}

static RenderResult report_failure(Arena *arena, const ProcessResult *result, Diagnostics *diag)
{
    diag_failure(diag, "Graphviz %s", process_describe_end(arena, result));
    if (result->end == PROCESS_NOT_STARTED)
        diag_hint(diag, "install it (on Debian: apt-get install graphviz), or write a .dot file");
    else if (result->errors.length > 0)
        diag_hint(diag, "it says: %s", string_trim(arena, text_string(&result->errors)));
    return RENDER_FAILED;
}

RenderResult picture_render(Text *out, const Picture *picture, const char *format, double deadline,
                            Diagnostics *diag)
{
    if (!picture->is_laid_out &&
        (picture->nodes.count > RENDER_MAX_NODES || picture->edges.count > RENDER_MAX_EDGES))
        return RENDER_TOO_LARGE;
    Arena *arena = picture->arena;
    Text dot = text_new(arena);
    dot_write(&dot, picture);
    ProcessResult result = {PROCESS_TIMED_OUT};
    for (size_t i = 0; i < COUNT_OF(layouts) && result.end != PROCESS_NOT_STARTED; i++) {
        if (!suits(&layouts[i], picture))
            continue;
        result = run_layout(arena, &layouts[i], format, &dot, deadline);
        if (result.output_was_cut)
            return RENDER_TOO_LARGE;
        if (result.end == PROCESS_EXITED && result.code == 0) {
            *out = result.output;
            return i == 0 ? RENDER_DONE : RENDER_DONE_ROUGHLY;
        }
    }
    return result.end == PROCESS_TIMED_OUT ? RENDER_TOO_LARGE
                                           : report_failure(arena, &result, diag);
}
