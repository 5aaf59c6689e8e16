/* The layouts are tried in the order of a table, each if the picture is small enough for it. */
#include "tools/draw/render.h"

#include "base/budget.h"
#include "base/process.h"
#include "tools/draw/dot.h"

#include <math.h>

enum { OUTPUT_LIMIT = 256 << 20 };

typedef enum { NEED_FLAT, NEED_CLUSTERS, NEED_PAINT } Need;

typedef struct {
    Need need;
    const char *command;
    size_t most_extra_edges; /* beyond those of a tree: they are what tangles a layered drawing */
    double seconds;
    bool is_rough;
} Layout;

/* Unless it is limited, the simplex that places nodes can go on for seconds to no avail. */
static const Layout layouts[] = {
    {NEED_FLAT, "dot -Gnslimit=20", 300, 10},
    {NEED_FLAT, "sfdp -Goverlap=prism -Gsep=+24 -Goutputorder=edgesfirst", UINT32_MAX, 30, true},
    {NEED_CLUSTERS, "dot -Gnslimit=20", 600, 15},
    {NEED_CLUSTERS, "dot -Gnslimit=2 -Gmclimit=0.2 -Gsplines=polyline", 2000, 15, true},
    {NEED_CLUSTERS, "fdp -Gsplines=line -Gmaxiter=100", UINT32_MAX, 10, true},
    {NEED_PAINT, "dot", UINT32_MAX, 40},
};

static bool suits(const Layout *layout, const Picture *picture)
{
    const Need need = picture->is_laid_out          ? NEED_PAINT
                      : picture->clusters.count > 0 ? NEED_CLUSTERS
                                                    : NEED_FLAT;
    return layout->need == need &&
           picture->edges.count <= picture->nodes.count + layout->most_extra_edges;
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
        diag_hint(diag, "install the package graphviz (on Debian: apt-get install graphviz); "
                        "a .dot file needs none");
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
    if (clock_seconds() >= deadline)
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
            return layouts[i].is_rough ? RENDER_DONE_ROUGHLY : RENDER_DONE;
        }
    }
    return result.end == PROCESS_TIMED_OUT ? RENDER_TOO_LARGE
                                           : report_failure(arena, &result, diag);
}
