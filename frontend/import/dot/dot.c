/* Nodes become states, and each input on an edge a transition. There are no guards and no data, so
 * the description is written directly. */
#include "frontend/import/dot/dot.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/utf8.h"
#include "frontend/import/dot/labels.h"
#include "frontend/language/syntax.h"

#include <string.h>
#include <strings.h>

typedef struct {
    bool is_entered, is_left, is_left_by_label;
    const char *state; /* NULL for one that only marks the start */
} NodeRole;

typedef struct {
    const DotEdge *edge;
    const char *input;
    const char *output; /* or NULL */
} Arrow;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const DotGraph *graph;
    NodeRole *roles;
    bool splits_at_any_slash;
    Doc *states, *operations, *transitions;
    Interner inputs, transition_names;
    Interner exits;    /* a state with an input */
    VEC(Arrow) arrows; /* by exit */
} Drawing;

/* Recognising. */

static const char *after_comments(const char *at)
{
    for (;;) {
        at = utf8_after_blanks(at);
        const char *end = string_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (*at == '#' || string_starts_with(at, "//"))
            at += strcspn(at, "\n");
        else
            return at;
    }
}

static bool take_keyword(const char **at, const char *word)
{
    const size_t length = strlen(word);
    if (strncasecmp(*at, word, length) != 0 || is_word_character(*at + length))
        return false;
    *at = after_comments(*at + length);
    return true;
}

/* In YAML, a colon would follow the word. */
static bool recognises(const Source *source)
{
    const char *at = after_comments(source->text);
    take_keyword(&at, "strict");
    return (take_keyword(&at, "digraph") || take_keyword(&at, "graph")) &&
           (*at == '{' || *at == '"' || is_word_character(at));
}

/* States. */

static bool has_value(const DotAttributes *attributes, const char *name, const char *words)
{
    return word_is_any(dot_attribute(attributes, name).value, words);
}

static bool is_invisible(const DotAttributes *attributes)
{
    return strstr(dot_attribute(attributes, "style").value, "invis") != NULL;
}

static bool is_named_start(const DotNode *node)
{
    return string_starts_with(node->name, "__start");
}

static bool marks_start(const Drawing *drawing, Index number)
{
    const DotNode *node = &drawing->graph->nodes.items[number];
    const bool is_blank = has_value(&node->attributes, "shape", "none plain plaintext") &&
                          !drawing->roles[number].is_left_by_label &&
                          label_lines(drawing->arena, &node->attributes, "").count == 0;
    return !drawing->roles[number].is_entered &&
           (is_named_start(node) || is_invisible(&node->attributes) ||
            has_value(&node->attributes, "shape", "point") || is_blank);
}

static void add_states(Drawing *drawing)
{
    Arena *arena = drawing->arena;
    Interner names = {0};
    for (Index i = 0; i < drawing->graph->nodes.count; i++) {
        const DotNode *node = &drawing->graph->nodes.items[i];
        NodeRole *role = &drawing->roles[i];
        if (marks_start(drawing, i))
            continue;
        const StringVec lines = label_lines(arena, &node->attributes, node->name);
        const char *label = lines.count > 0 ? string_join(arena, &lines, " ")
                            : *node->name   ? node->name
                                            : "unnamed";
        role->state = intern_fresh_name(arena, &names, label, "_");
        Doc *state = doc_put(drawing->states, role->state, doc_at(doc_map(arena), node->position));
        if (!string_equal(role->state, label))
            doc_put_string(state, "label", label);
        if (!role->is_left && has_value(&node->attributes, "shape", "doublecircle"))
            doc_put_string(state, "kind", "final");
    }
}

static const char *find_start(const Drawing *drawing)
{
    const DotGraph *graph = drawing->graph;
    const char *start = NULL;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const DotEdge *edge = &graph->edges.items[i];
        const char *target = drawing->roles[edge->head].state;
        if (drawing->roles[edge->tail].state || !target || target == start ||
            (is_invisible(&edge->attributes) && !is_named_start(&graph->nodes.items[edge->tail])))
            continue;
        if (start) {
            diag_error(drawing->diag, edge->position, "the machine already starts in '%s'", start);
            diag_hint(drawing->diag, "keep one arrow into the machine");
        }
        start = target;
    }
    if (start)
        return start;
    const DocEntry *first = &drawing->states->entries.items[0];
    diag_warning(drawing->diag, first->value->position,
                 "no start is marked; the machine starts in its first state, '%s'", first->key);
    diag_hint(drawing->diag, "add '__start0 -> NODE'");
    return first->key;
}

/* Transitions. */

static bool is_transition(const Drawing *drawing, const DotEdge *edge)
{
    return drawing->roles[edge->tail].state && !is_invisible(&edge->attributes);
}

static bool has_slash(const StringVec *lines, bool may_be_bare)
{
    return lines->count > 0 && label_slash(lines->items[0], may_be_bare);
}

/* Otherwise a slash without spaces is part of an event, as in `GET /home`. */
static bool is_mealy_machine(const Drawing *drawing)
{
    bool all_have_one = true;
    for (size_t i = 0; i < drawing->graph->edges.count; i++) {
        const DotEdge *edge = &drawing->graph->edges.items[i];
        const StringVec lines = label_lines(drawing->arena, &edge->attributes, "");
        if (is_named_start(&drawing->graph->nodes.items[edge->tail]))
            return true;
        all_have_one &= !is_transition(drawing, edge) || has_slash(&lines, true);
    }
    return all_have_one;
}

static void describe_arrow(Drawing *drawing, Arrow arrow)
{
    Arena *arena = drawing->arena;
    const Position at = arrow.edge->position;
    const char *from = drawing->roles[arrow.edge->tail].state;
    const char *to = drawing->roles[arrow.edge->head].state;
    if (intern_string(arena, &drawing->inputs, arrow.input).is_new)
        doc_put(drawing->operations, arrow.input, doc_at(doc_map(arena), at));
    const char *name =
        intern_fresh_name(arena, &drawing->transition_names,
                          string_format(arena, "%s-%s-%s", from, arrow.input, to), "-");
    Doc *transition = doc_put(drawing->transitions, name, doc_at(doc_map(arena), at));
    doc_put_string(transition, "from", from);
    doc_put_string(transition, "event", arrow.input);
    doc_put_string(transition, "to", to);
    if (!arrow.output)
        return;
    const Syntax text = {SYNTAX_LITERAL, OP_COUNT,
                         &(Token){.kind = TOKEN_STRING, .text = arrow.output}};
    doc_put(transition, "returns", doc_at(doc_string(arena, syntax_string(arena, &text)), at));
}

static bool do_the_same(Arrow a, Arrow b)
{
    return a.edge->head == b.edge->head &&
           (a.output && b.output ? string_equal(a.output, b.output) : a.output == b.output);
}

static void add_arrow(Drawing *drawing, const DotEdge *edge, const char *line)
{
    Arena *arena = drawing->arena;
    const char *slash = label_slash(line, drawing->splits_at_any_slash);
    Arrow arrow = {
        edge, slash ? string_trim(arena, string_slice(arena, line, (size_t)(slash - line))) : line,
        slash ? string_trim(arena, slash + 1) : NULL};
    if (!*arrow.input) {
        arrow.input = string_format(arena, "to_%s", drawing->roles[edge->head].state);
        diag_note(drawing->diag, edge->position, "this edge names no event; tests call it '%s'",
                  arrow.input);
    }
    const Interned exit = intern_string(arena, &drawing->exits,
                                        string_format(arena, "%u %s", edge->tail, arrow.input));
    if (exit.is_new) {
        VEC_PUSH(arena, &drawing->arrows, arrow);
        describe_arrow(drawing, arrow);
    } else if (!do_the_same(drawing->arrows.items[exit.index], arrow)) {
        diag_error(drawing->diag, edge->position, "another '%s' leaves '%s', on line %u",
                   arrow.input, drawing->roles[edge->tail].state,
                   drawing->arrows.items[exit.index].edge->position.line);
        diag_hint(drawing->diag, "give each edge that leaves a state an input of its own");
    }
}

/* A label is one line that was wrapped, unless each line has an input and an output. */
static void add_edge(Drawing *drawing, const DotEdge *edge)
{
    const StringVec lines = label_lines(drawing->arena, &edge->attributes, "");
    bool is_list = lines.count > 0;
    for (size_t i = 0; i < lines.count; i++)
        is_list &=
            label_slash(lines.items[i], drawing->splits_at_any_slash) && *lines.items[i] != '/';
    for (size_t i = 0; is_list && i < lines.count; i++)
        add_arrow(drawing, edge, lines.items[i]);
    if (!is_list)
        add_arrow(drawing, edge, string_join(drawing->arena, &lines, " "));
    if (has_value(&edge->attributes, "dir", "back both none"))
        diag_warning(drawing->diag, edge->position, "'dir' is not used: this edge leads to '%s'",
                     drawing->roles[edge->head].state);
}

static Drawing drawing_new(Arena *arena, const DotGraph *graph, Diagnostics *diag)
{
    const Drawing drawing = {arena,
                             diag,
                             graph,
                             ARENA_ARRAY(arena, NodeRole, graph->nodes.count),
                             .states = doc_map(arena),
                             .operations = doc_map(arena),
                             .transitions = doc_map(arena)};
    for (size_t i = 0; i < graph->edges.count; i++) {
        const DotEdge *edge = &graph->edges.items[i];
        if (is_invisible(&edge->attributes))
            continue;
        drawing.roles[edge->tail].is_left = drawing.roles[edge->head].is_entered = true;
        drawing.roles[edge->tail].is_left_by_label |=
            *dot_attribute(&edge->attributes, "label").value != '\0';
    }
    return drawing;
}

static Doc *describe(Arena *arena, const DotGraph *graph, const char *name, Diagnostics *diag)
{
    Drawing drawing = drawing_new(arena, graph, diag);
    add_states(&drawing);
    if (graph->is_undirected || doc_count(drawing.states) == 0) {
        diag_error(diag, graph->position,
                   graph->is_undirected ? "a machine's edges need a direction"
                                        : "this graph has no state");
        diag_hint(diag, "write digraph { Off -> On [label=press] }");
        return NULL;
    }
    Doc *machine = doc_at(doc_map(arena), graph->position);
    doc_put_string(machine, "initial", find_start(&drawing));
    drawing.splits_at_any_slash = is_mealy_machine(&drawing);
    for (size_t i = 0; i < graph->edges.count; i++)
        if (is_transition(&drawing, &graph->edges.items[i]))
            add_edge(&drawing, &graph->edges.items[i]);
    doc_put(machine, "states", drawing.states);
    doc_put_unless_empty(machine, "transitions", drawing.transitions);

    Doc *description = doc_at(doc_map(arena), graph->position);
    doc_put_string(description, "model", name);
    doc_put_string(description, "otherwise", "undefined");
    doc_put_unless_empty(description, "operations", drawing.operations);
    doc_put(description, "machine", machine);
    return description;
}

/* Programs call every graph that they write `g`, so the only one of a file takes the file's name.
 */
static bool read_dot(Arena *arena, const Source *source, const LoadOptions *options, Import *import,
                     Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    DotGraphs graphs = {0};
    if (!dot_read(arena, source, &graphs, diag))
        return false;
    Interner names = {0};
    for (size_t i = 0; i < graphs.count; i++) {
        const char *own = graphs.items[i].name;
        const bool keeps_name =
            own && *own &&
            (graphs.count > 1 || (options->machine && string_equal(own, options->machine)));
        const char *name = intern_fresh_name(
            arena, &names, keeps_name ? own : path_stem(arena, source->path), "_");
        VEC_PUSH(arena, &import->descriptions, describe(arena, &graphs.items[i], name, diag));
    }
    return diag->error_count == errors_before;
}

const Reader dot_reader = {"DOT", recognises, read_dot};
