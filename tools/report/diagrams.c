/* The views of `graph`, with coverage, as SVG inside the page. */
#include "tools/report/sections.h"

#include "frontend/semantics/describe.h"
#include "tools/draw/render.h"
#include "tools/draw/views.h"

#include <stdlib.h>
#include <string.h>

enum {
    STATES_DRAWN_WHOLE = 30,
    STATES_DRAWN_OF_MORE = 12,
    FOLDS_WANTED = 16,
    BYTES_TO_DRAW_A_PART = 2000,
    CONTRACTS_DRAWN = 100,
    WIDEST_FITTED = 1200, /* points */
};

typedef struct {
    Text *out;
    Budget *budget;
    Diagnostics *diag;
    size_t figures;
    bool lacks_graphviz;
} Gallery;

/* Without the XML prologue, and without titles, which hold only the made-up names of nodes. */
static void add_svg(Text *out, const char *svg)
{
    const char *at = strstr(svg, "<svg");
    for (const char *title; at && (title = strstr(at, "<title>"));
         at = strstr(title, "</title>") + strlen("</title>"))
        text_add_bytes(out, at, (size_t)(title - at));
    text_add(out, at ? at : "");
}

static bool is_legible_when_fitted(const char *svg)
{
    const char *width = strstr(svg, "width=\"");
    return width && strtol(width + strlen("width=\""), NULL, 10) <= WIDEST_FITTED;
}

static void add_figure(Gallery *gallery, Picture picture, const char *what)
{
    Arena *arena = picture.arena;
    picture.style = string_format(arena, "%sid=figure%zu;", picture.style, ++gallery->figures);
    Diagnostics trouble = diag_new(arena);
    Text svg;
    const RenderResult result =
        gallery->lacks_graphviz
            ? RENDER_FAILED
            : picture_render(&svg, &picture, "svg", gallery->budget->deadline, &trouble);
    if (result == RENDER_DONE || result == RENDER_DONE_ROUGHLY) {
        text_add(gallery->out,
                 is_legible_when_fitted(text_string(&svg)) ? "<figure class=\"fit\">" : "<figure>");
        add_svg(gallery->out, text_string(&svg));
        text_add(gallery->out, "</figure>\n");
        return;
    }
    const char *why = result == RENDER_TOO_LARGE ? "it is too large to lay out"
                      : trouble.list.count > 0   ? trouble.list.items[0].message
                                                 : "Graphviz failed";
    const char *note = string_format(arena, "The picture of %s is left out: %s.", what, why);
    html_add_element(gallery->out, "p class=\"quiet\"", note);
    if (!gallery->lacks_graphviz)
        diag_warning(gallery->diag, NOWHERE, "the picture of %s is left out: %s", what, why);
    if (trouble.list.count > 0 && trouble.list.items[0].hint)
        diag_hint(gallery->diag, "%s", trouble.list.items[0].hint);
    gallery->lacks_graphviz |= result == RENDER_FAILED;
}

/* The events of a machine are shown there. */
static void add_contracts(Gallery *gallery, const Model *model, const Coverage *coverage)
{
    size_t count = 0;
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal || operation->transitions.count > 0)
            continue;
        if (count == 0)
            text_add(gallery->out, "<h3>Contracts</h3>\n");
        if (count++ < CONTRACTS_DRAWN)
            add_figure(gallery, draw_contracts(gallery->out->arena, model, i, coverage),
                       operation->name);
    }
    if (count > CONTRACTS_DRAWN)
        text_format(gallery->out, "<p class=\"quiet\">%zu more are not drawn.</p>\n",
                    count - CONTRACTS_DRAWN);
}

static void offer_facet(Arena *arena, Facets *facets, uint64_t *product, Facet facet, uint64_t size)
{
    if (size > 1 && size <= FOLDS_WANTED / *product) {
        VEC_PUSH(arena, facets, facet);
        *product *= size;
    }
}

/* The machine's states, small variables and numbers of objects, for as long as they
 * give few folds. */
static Facets likely_facets(Arena *arena, const Model *model)
{
    Facets facets = {0};
    uint64_t product = 1;
    offer_facet(arena, &facets, &product, (Facet){"active"}, model->states.count);
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (variable->params.count == 0 && variable_is_shown(variable, HIDDEN_LEFT_OUT))
            offer_facet(arena, &facets, &product,
                        (Facet){variable->name, expr_variable(model, i, NULL)},
                        type_size(variable->type));
    }
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        const char *text = string_format(arena, "len(%s)", name_in_expression(arena, class->name));
        Diagnostics unheard = diag_new(arena);
        Facets read = {0};
        if (facets_read(arena, model, &(StringVec){&text, 1, 1}, &read, &unheard))
            offer_facet(arena, &facets, &product, read.items[0], class->max + 1);
    }
    return facets;
}

/* A graph that is too large to show whole is folded, or failing that, cut. */
static void add_states(Gallery *gallery, const Report *report)
{
    Arena *arena = gallery->out->arena;
    const Model *model = report->suite->model;
    const Check *check = report->check;
    const bool is_small = check->is_complete && check->explored <= STATES_DRAWN_WHOLE;
    Facets facets = report->facets;
    if (facets.count == 0 && !is_small && check->is_complete)
        facets = likely_facets(arena, model);
    const GraphLimits limits = {
        facets.count > 0 || is_small ? check->explored : STATES_DRAWN_OF_MORE, INT64_MAX};
    const StateGraph *graph = model_state_graph(arena, model, &facets, report->suite, limits,
                                                gallery->budget, gallery->diag);
    if (!graph)
        return;
    text_add(gallery->out, "<h3>States</h3>\n");
    if (!graph->is_complete && facets.count == 0)
        text_add(gallery->out, "<p class=\"quiet\">Only the first are shown. With <code>--by "
                               "EXPR</code>, all are folded into one picture.</p>\n");
    add_figure(gallery, state_graph_draw(graph, model->name), "the states");
}

void report_diagrams(Text *out, const Report *report, Budget *budget, Diagnostics *diag)
{
    const Model *model = report->suite->model;
    const size_t parts = model->states.count + model->transitions.count + model->operations.count;
    if (parts * BYTES_TO_DRAW_A_PART > budget_memory_left(budget)) {
        text_add(out, "<p class=\"quiet\">Not drawn, because of the memory limit.</p>\n");
        budget->reached = LIMIT_MEMORY;
        return;
    }
    const Coverage coverage = coverage_of(out->arena, model, report->suite);
    Gallery gallery = {out, budget, diag};
    text_add(out, "<p class=\"quiet\">" MARK_LEGEND "</p>\n");
    if (model->states.count > 0) {
        text_add(out, "<h3>Machine</h3>\n");
        add_figure(&gallery, draw_machine(out->arena, model, &coverage), "the machine");
    }
    if (model->classes.count + model->variables.count > 0) {
        text_format(out, "<h3>%s</h3>\n", model->classes.count > 0 ? "Classes" : "Interface");
        add_figure(&gallery, draw_classes(out->arena, model, &coverage), "the classes");
    }
    add_contracts(&gallery, model, &coverage);
    add_states(&gallery, report);
}
