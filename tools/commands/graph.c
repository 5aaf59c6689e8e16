/* prestate graph: draws one view of a model, or of a PDDL task. */
#include "base/doc_read.h"
#include "base/output.h"
#include "base/tunables.h"
#include "pddl/read.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/cli/target_input.h"
#include "tools/cli/task_input.h"
#include "tools/commands/commands.h"
#include "tools/draw/dot.h"
#include "tools/draw/mermaid.h"
#include "tools/draw/model_states.h"
#include "tools/draw/planning_view.h"
#include "tools/draw/render.h"
#include "tools/draw/task_states.h"
#include "tools/draw/views.h"

#include <string.h>

static const Option options[] = {
    {"view", OPTION_TEXT, "VIEW",
     "what to draw; contracts heeds --operation, and planning-graph any target",
     .fallback = "states", .choices = "states|machine|contracts|classes|test|planning-graph"},
    {"output", OPTION_TEXT, "FILE",
     "write a .svg, .png, .pdf or .dot file, or Mermaid as .mmd or .md", .letter = 'o'},
    {"by", OPTION_REPEATED, "EXPR,...",
     "states: fold those that agree on these; 'active' is the machine's states"},
    {"max-states", OPTION_INTEGER, "N", "states: stop after so many", .fallback = "100000",
     .least = 1, .most = INT32_MAX},
    {"depth", OPTION_INTEGER, "N", "states: only those that cost at most N to reach", .least = 0,
     .most = INT32_MAX},
    {"test", OPTION_TEXT, "NAME", "test: which one; the longest by default"},
    {"coverage", OPTION_FLAG, NULL, "mark what the generated tests cover"},
    {0},
};

typedef struct {
    Invocation *cli;
    const Model *model; /* one of these two */
    const PddlTask *task;
    const Suite *suite; /* with --coverage */
    Coverage coverage;

    Picture picture;
    size_t states, transitions; /* for other views than the states: nodes and edges */
    size_t folds;               /* with --by */
    StringVec blocked;          /* as in a StateGraph */
    bool is_complete;
    bool gave_up;
} Drawing;

static bool show(Drawing *drawing, Picture picture)
{
    drawing->picture = picture;
    drawing->states = picture.nodes.count;
    drawing->transitions = picture.edges.count;
    drawing->is_complete = true;
    return true;
}

static StateGraph *gather_states(const Drawing *drawing, GraphLimits limits, Budget *budget)
{
    Invocation *cli = drawing->cli;
    if (drawing->task)
        return task_state_graph(cli->arena, drawing->task, limits, budget);
    const StringVec by = cli_repeated(cli, "by");
    Facets facets = {0};
    if (!facets_read(cli->arena, drawing->model, &by, &facets, cli->diag))
        return NULL;
    return model_state_graph(cli->arena, drawing->model, &facets, drawing->suite, limits, budget,
                             cli->diag);
}

static bool view_states(Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    const GraphLimits limits = {(size_t)cli_integer(cli, "max-states"),
                                cli_given(cli, "depth") ? cli_integer(cli, "depth") : INT64_MAX,
                                .only_counts = cli->json && !cli_given(cli, "output"),
                                .wants_all =
                                    !cli_given(cli, "max-states") && !cli_given(cli, "depth")};
    Budget budget = budget_part(&cli->budget, cli_given(cli, "max-states") ? WORK_UNLIMITED
                                                                           : WORK_DRAWING_STATES);
    if (!limits.only_counts)
        budget.memory_held_back = budget_share(&budget, DRAWING_SHARE).memory_held_back;
    const StateGraph *graph = gather_states(drawing, limits, &budget);
    budget_settle(&cli->budget, &budget);
    if (!graph)
        return false;
    if (!limits.only_counts)
        drawing->picture = state_graph_draw(graph, drawing->task ? drawing->task->problem_name
                                                                 : drawing->model->name);
    drawing->states = graph->states;
    drawing->folds = graph->is_folded ? graph->nodes.count : 0;
    drawing->transitions = graph->transitions;
    drawing->is_complete = graph->is_complete;
    drawing->blocked = graph->blocked;
    const bool met_default = graph->states == limits.max_states && !cli_given(cli, "max-states");
    drawing->gave_up = !graph->is_complete && (graph->limit != LIMIT_NONE || met_default);
    if (drawing->gave_up)
        diag_warning(cli->diag, NOWHERE, "the graph is cut off after %s, at %s",
                     string_counted(cli->arena, graph->states, "state"),
                     met_default ? "the default of --max-states" : limit_name(graph->limit));
    return true;
}

static bool view_machine(Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    const Model *model = drawing->model;
    if (model->states.count == 0) {
        diag_error(cli->diag, (Position){model->source}, "the model has no machine");
        diag_hint(cli->diag, "try --view contracts, --view classes or --view states");
        return false;
    }
    show(drawing, draw_machine(cli->arena, model, &drawing->coverage));
    drawing->states = drawing->transitions = 0;
    for (size_t i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        drawing->states +=
            !state->is_anonymous && !state_is_history(state) && state->kind != STATE_CHOICE;
    }
    for (size_t i = 0; i < model->transitions.count; i++)
        drawing->transitions += !model->transitions.items[i].defers;
    return true;
}

/* NO_INDEX after reporting that the option names none of them. */
static Index find_named(Invocation *cli, const char *option, const StringVec *names)
{
    const char *name = cli_text(cli, option);
    const Index found = string_vec_find(names, name);
    if (found == NO_INDEX) {
        diag_error(cli->diag, NOWHERE, "there is no %s '%s'", option, name);
        diag_suggest(cli->diag, name, names->items, names->count);
    }
    return found;
}

static bool view_contracts(Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    const Model *model = drawing->model;
    StringVec names = {0};
    for (size_t i = 0; i < model->operations.count; i++)
        VEC_PUSH(cli->arena, &names, model->operations.items[i].name);
    Index chosen = NO_INDEX;
    if (cli_given(cli, "operation") && (chosen = find_named(cli, "operation", &names)) == NO_INDEX)
        return false;
    return show(drawing, draw_contracts(cli->arena, model, chosen, &drawing->coverage));
}

static bool view_classes(Drawing *drawing)
{
    return show(drawing, draw_classes(drawing->cli->arena, drawing->model, &drawing->coverage));
}

static bool view_test(Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    const Suite *suite = cli_suite(cli, drawing->model);
    if (!suite)
        return false;
    if (suite->tests.count == 0) {
        diag_error(cli->diag, (Position){drawing->model->source}, "the suite has no test to draw");
        return false;
    }
    StringVec names = {0};
    Index chosen = 0;
    for (Index i = 0; i < suite->tests.count; i++) {
        VEC_PUSH(cli->arena, &names, suite->tests.items[i].name);
        if (suite->tests.items[i].steps.count > suite->tests.items[chosen].steps.count)
            chosen = i;
    }
    if (cli_given(cli, "test"))
        chosen = find_named(cli, "test", &names);
    return chosen != NO_INDEX &&
           show(drawing, draw_test(cli->arena, drawing->model, &suite->tests.items[chosen]));
}

/* For the target, or else for the first goal. NULL after reporting why not. */
static const PddlTask *compiled_task(const Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    Goal goal;
    const NamedConditions *goals = &drawing->model->goals;
    if (!cli_has_target(cli) && goals->count > 0)
        goal = goal_new(GOAL_STATE, goals->items[0].name, NO_INDEX, goals->items[0].condition);
    else if (!cli_target(cli, drawing->model, &goal))
        return NULL;
    const Compiled *compiled = cli_compile(cli, drawing->model, &goal);
    return compiled ? compiled->task : NULL;
}

static bool view_planning_graph(Drawing *drawing)
{
    Invocation *cli = drawing->cli;
    const PddlTask *task = drawing->task ? drawing->task : compiled_task(drawing);
    if (!task)
        return false;
    const char *search = cli_text(cli, "search");
    Budget budget = budget_part(&cli->budget, WORK_PLANNING_GRAPH);
    const PlanningView view = draw_planning_graph(
        cli->arena, task, search && string_equal(search, "mea-graphplan"), &budget);
    budget_settle(&cli->budget, &budget);
    show(drawing, view.picture);
    drawing->gave_up = view.gave_up;
    drawing->is_complete = !view.is_cut && !view.gave_up;
    if (drawing->gave_up)
        diag_warning(cli->diag, NOWHERE, "Graphplan gave up at %s", limit_name(budget.reached));
    return true;
}

typedef struct {
    const char *name;
    bool (*draw)(Drawing *drawing);
    const char *const *options;      /* those of this command that it heeds for a model */
    const char *const *task_options; /* and for a task; NULL if it cannot draw one */
    const char *remedy;              /* for a picture that is too large */
} View;

static const View views[] = {
    {"states", view_states, WORDS("by", "max-states", "depth", "coverage"),
     WORDS("max-states", "depth"),
     "fold it with --by EXPR, or cut it with --depth or --max-states"},
    {"machine", view_machine, WORDS("coverage"), NULL, "write a .dot file instead"},
    {"contracts", view_contracts, WORDS("operation", "coverage"), NULL,
     "pick one with --operation"},
    {"classes", view_classes, WORDS("coverage"), NULL, "write a .dot file instead"},
    {"test", view_test, WORDS("test"), NULL, "pick a shorter one with --test"},
    {"planning-graph", view_planning_graph, WORDS("operation", "transition", "goal", "where"),
     WORDS(NULL), "narrow the bounds, or try --search mea-graphplan"},
};

/* NULL after reporting that the view does not go with the rest of the command line. */
static const View *chosen_view(Invocation *cli)
{
    const View *view = views;
    while (!string_equal(view->name, cli_text(cli, "view")))
        view++;
    const bool of_task = cli->operands.count == 2;
    const char *const *heeded = of_task ? view->task_options : view->options;
    if (!heeded) {
        diag_error(cli->diag, NOWHERE, "a PDDL task has no view '%s'", view->name);
        diag_hint(cli->diag, "try --view states or --view planning-graph");
        return NULL;
    }
    const char *const *specific = WORDS("by", "max-states", "depth", "test", "coverage",
                                        "operation", "transition", "goal", "where");
    for (; *specific; specific++)
        if (cli_given(cli, *specific) && words_find(heeded, *specific) == NO_INDEX)
            diag_warning(cli->diag, NOWHERE, "--%s has no effect on the view '%s'%s", *specific,
                         view->name, of_task ? " of a PDDL task" : "");
    return view;
}

/* "dot", "svg", "png", "pdf", "mmd" or "md"; NULL after reporting another ending. */
static const char *chosen_format(Invocation *cli)
{
    const char *path = cli_text(cli, "output");
    const char *dot = path ? strrchr(path, '.') : ".dot";
    const char *ending = dot ? string_lower(cli->arena, dot + 1) : "";
    if (words_find(WORDS("dot", "gv", "svg", "png", "pdf", "mmd", "md"), ending) != NO_INDEX)
        return string_equal(ending, "gv") ? "dot" : ending;
    diag_error(cli->diag, NOWHERE, "cannot tell a format from the ending of '%s'", path);
    diag_hint(cli->diag, "end it in .svg, .png, .pdf, .dot, .mmd or .md");
    return NULL;
}

static bool read_subject(Drawing *drawing, const View *view)
{
    Invocation *cli = drawing->cli;
    const char *const *paths = cli->operands.items;
    if (cli->operands.count == 2) {
        drawing->task = pddl_read_files(cli->arena, paths[0], paths[1], cli->diag);
        return drawing->task != NULL;
    }
    drawing->model = cli_model(cli, paths[0]);
    if (!drawing->model)
        return false;
    if (cli_given(cli, "coverage") && words_find(view->options, "coverage") != NO_INDEX &&
        !(drawing->suite = cli_suite(cli, drawing->model)))
        return false;
    drawing->coverage = coverage_of(cli->arena, drawing->model, drawing->suite);
    return true;
}

static bool lay_out(Drawing *drawing, const View *view, const char *format, Text *out)
{
    Invocation *cli = drawing->cli;
    const Picture *picture = &drawing->picture;
    cli_progress(cli, "laying out %zu nodes", picture->nodes.count);
    const RenderResult result =
        picture_render(out, picture, format, cli->budget.deadline, cli->diag);
    if (result == RENDER_DONE || result == RENDER_FAILED)
        return result == RENDER_DONE;
    const bool is_drawn = result == RENDER_DONE_ROUGHLY;
    diag_warning(cli->diag, NOWHERE, "with %s and %s, the picture %s",
                 string_counted(cli->arena, picture->nodes.count, "node"),
                 string_counted(cli->arena, picture->edges.count, "edge"),
                 is_drawn ? "got a quicker, rougher layout"
                          : "is too large to lay out, and was not written");
    diag_hint(cli->diag, "%s",
              drawing->task ? "try --max-states, or a smaller task" : view->remedy);
    drawing->gave_up |= !is_drawn;
    return is_drawn;
}

static void write_mermaid(const Drawing *drawing, const View *view, bool is_fenced, Text *out)
{
    text_add(out, is_fenced ? "```mermaid\n" : "");
    if (view->draw == view_machine)
        mermaid_write_machine(out, drawing->model, &drawing->coverage);
    else
        mermaid_write_picture(out, &drawing->picture);
    text_add(out, is_fenced ? "```\n" : "");
}

static void deliver(Drawing *drawing, const View *view, const char *format)
{
    Invocation *cli = drawing->cli;
    OutputFile file = {cli_text(cli, "output"), text_new(cli->arena)};
    if (!file.path && cli->json)
        return;
    if (string_equal(format, "dot"))
        dot_write(&file.contents, &drawing->picture);
    else if (*format == 'm')
        write_mermaid(drawing, view, string_equal(format, "md"), &file.contents);
    else if (!lay_out(drawing, view, format, &file.contents))
        return;
    if (file.path)
        output_write(cli->arena, &file, 1, cli->diag);
    else
        cli_print_text(cli, &file.contents);
}

static void print_json(const Drawing *drawing, const View *view)
{
    Doc *result = cli_json_new(drawing->cli);
    doc_put_string(result, "view", view->name);
    doc_put_count(result, "states", drawing->states);
    doc_put_count(result, "transitions", drawing->transitions);
    doc_put_bool(result, "complete", drawing->is_complete);
    doc_put_unless_empty(result, "blocked", doc_strings(result->arena, &drawing->blocked));
    if (drawing->folds > 0)
        doc_put_count(result, "folded", drawing->folds);
    cli_print_json(drawing->cli, result);
}

static ExitCode run(Invocation *cli)
{
    const View *view = chosen_view(cli);
    const char *format = chosen_format(cli);
    Drawing drawing = {cli};
    if (!view || !format || !read_subject(&drawing, view) || !view->draw(&drawing))
        return cli->budget.reached != LIMIT_NONE ? EXIT_GAVE_UP : cli_failed(cli);
    deliver(&drawing, view, format);
    if (cli->json && cli_failed(cli) <= EXIT_FINDING)
        print_json(&drawing, view);
    return drawing.gave_up ? EXIT_GAVE_UP : cli_failed(cli);
}

const Command graph_command = {
    "graph",
    "MODEL | DOMAIN PROBLEM",
    .least_operands = 1,
    .most_operands = 2,
    .summary =
        "draw the states, the machine, the contracts, the classes, a test or a planning graph",
    .example = "graph models/hotel.yaml --by 'len(Customer), len(Receipt)' -o hotel.svg",
    .options = {options, model_options, target_options, suite_options, planner_options},
    .run = run,
};
