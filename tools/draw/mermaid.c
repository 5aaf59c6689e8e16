#include "tools/draw/mermaid.h"

#include "frontend/language/lexer.h"
#include "tools/draw/wording.h"

#include <string.h>
#include <strings.h>

/* Whatever could mean something to Mermaid, to HTML or to Markdown is written by its number. */
static void add_text(Text *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        const bool is_emphasis =
            *at == '_' && (at == text || !is_word_character(at - 1) || !is_word_character(at + 1));
        if (*at == '\n')
            text_add(out, at[1] ? "<br>" : "");
        else if ((unsigned char)*at < ' ' || strchr("\"#$%&*:;<>\\`{}|~", *at) || is_emphasis)
            text_format(out, "#%d;", *at);
        else
            text_add_char(out, *at);
    }
}

/* State diagrams. */

typedef struct {
    Text *out;
    const Model *model;
    const Coverage *coverage;
    const char **ids;      /* by state */
    IndexVec *transitions; /* by the state in whose braces they are written */
} StateWriter;

static void start_line(const StateWriter *writer, size_t depth)
{
    text_repeat(writer->out, ' ', 4 * depth);
}

static void add_arrow(const StateWriter *writer, size_t depth, const char *from, const char *to,
                      const char *label)
{
    start_line(writer, depth);
    text_format(writer->out, "%s --> %s%s", from, to, *label ? " : " : "");
    add_text(writer->out, label);
    text_add_char(writer->out, '\n');
}

static void add_description(const StateWriter *writer, size_t depth, Index state, const char *text)
{
    const bool is_composite = writer->model->states.items[state].children.count > 0;
    start_line(writer, depth);
    text_format(writer->out, is_composite ? "note right of %s : " : "%s : ", writer->ids[state]);
    add_text(writer->out, text);
    text_add_char(writer->out, '\n');
}

static void add_behaviours(const StateWriter *writer, size_t depth, Index index)
{
    Arena *arena = writer->out->arena;
    const Model *model = writer->model;
    const MachineState *state = &model->states.items[index];
    const char *entry = wording_of_block(arena, model, &state->entry);
    const char *exit = wording_of_block(arena, model, &state->exit);
    if (*entry)
        add_description(writer, depth, index, string_format(arena, "entry / %s", entry));
    if (*exit)
        add_description(writer, depth, index, string_format(arena, "exit / %s", exit));
    for (size_t i = 0; i < state->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[state->transitions.items[i]];
        if (transition->targets.count == 0)
            add_description(writer, depth, index,
                            wording_of_transition(arena, model, transition, " "));
    }
}

/* The one end, or a bar between several. */
static const char *add_end(const StateWriter *writer, const IndexVec *states, const char *bar,
                           Index number)
{
    if (states->count == 1)
        return writer->ids[states->items[0]];
    const char *id = string_format(writer->out->arena, "%s_%u_", bar, number);
    const bool is_fork = string_equal(bar, "fork");
    text_format(writer->out, "    state %s <<%s>>\n", id, bar);
    for (size_t i = 0; i < states->count; i++)
        add_arrow(writer, 1, is_fork ? id : writer->ids[states->items[i]],
                  is_fork ? writer->ids[states->items[i]] : id, "");
    return id;
}

/* The state in whose braces it is written: that around both its ends, or else the root. */
static Index home_of(const Model *model, const Transition *transition)
{
    const Index parent = model->states.items[transition->sources.items[0]].parent;
    const bool is_plain = transition->sources.count == 1 && transition->targets.count == 1;
    return is_plain && model->states.items[transition->targets.items[0]].parent == parent &&
                   model->states.items[parent].kind != STATE_PARALLEL
               ? parent
               : 0;
}

static void add_transition(const StateWriter *writer, size_t depth, Index index)
{
    Arena *arena = writer->out->arena;
    const Transition *transition = &writer->model->transitions.items[index];
    const char *from = add_end(writer, &transition->sources, "join", index);
    const char *to = add_end(writer, &transition->targets, "fork", index);
    add_arrow(writer, depth, from, to,
              mark_text(arena, writer->coverage->transitions[index],
                        wording_of_transition(arena, writer->model, transition, " ")));
}

static void add_state(const StateWriter *writer, size_t depth, Index index);

static void add_inside(const StateWriter *writer, size_t depth, const MachineState *state)
{
    Arena *arena = writer->out->arena;
    const bool is_parallel = state->kind == STATE_PARALLEL;
    for (size_t i = 0; i < state->children.count; i++) {
        const MachineState *child = &writer->model->states.items[state->children.items[i]];
        if (is_parallel && i > 0) {
            start_line(writer, depth);
            text_add(writer->out, "--\n");
        }
        if (is_parallel && child->is_anonymous && child->kind == STATE_COMPOSITE)
            add_inside(writer, depth, child);
        else
            add_state(writer, depth, state->children.items[i]);
    }
    const char *effect = wording_of_block(arena, writer->model, &state->start);
    for (size_t i = 0; !is_parallel && i < state->initial.count; i++)
        add_arrow(writer, depth, "[*]", writer->ids[state->initial.items[i]],
                  *effect && i == 0 ? string_format(arena, "/ %s", effect) : "");
    const IndexVec *transitions = &writer->transitions[state - writer->model->states.items];
    for (size_t i = 0; i < transitions->count; i++)
        add_transition(writer, depth, transitions->items[i]);
}

/* Mermaid has no history, so that is a state called H. */
static void add_state(const StateWriter *writer, size_t depth, Index index)
{
    Text *out = writer->out;
    const MachineState *state = &writer->model->states.items[index];
    if (string_equal(writer->ids[index], "[*]"))
        return;
    start_line(writer, depth);
    if (state->kind == STATE_CHOICE) {
        text_format(out, "state %s <<choice>>\n", writer->ids[index]);
        return;
    }
    text_add(out, "state \"");
    add_text(out, state->kind == STATE_DEEP_HISTORY ? "H*"
                  : state->kind == STATE_SHALLOW_HISTORY
                      ? "H"
                      : mark_text(out->arena, writer->coverage->states[index], state->label));
    text_format(out, "\" as %s%s\n", writer->ids[index], state->children.count > 0 ? " {" : "");
    if (state->children.count > 0) {
        add_inside(writer, depth + 1, state);
        start_line(writer, depth);
        text_add(out, "}\n");
    }
    add_behaviours(writer, depth, index);
    if (state->kind == STATE_FINAL)
        add_arrow(writer, depth, writer->ids[index], "[*]", "");
}

void mermaid_write_machine(Text *out, const Model *model, const Coverage *coverage)
{
    Arena *arena = out->arena;
    const StateWriter writer = {out, model, coverage,
                                ARENA_ARRAY(arena, const char *, model->states.count),
                                ARENA_ARRAY(arena, IndexVec, model->states.count)};
    bool *is_named_afar = ARENA_ARRAY(arena, bool, model->states.count);
    for (Index i = 0; i < model->transitions.count; i++) {
        const IndexVec *targets = &model->transitions.items[i].targets;
        const Index home = home_of(model, &model->transitions.items[i]);
        if (targets->count > 0)
            VEC_PUSH(arena, &writer.transitions[home], i);
        for (size_t k = 0; k < targets->count; k++)
            is_named_afar[targets->items[k]] |=
                model->states.items[targets->items[k]].parent != home;
    }
    Interner taken = {0};
    for (size_t i = 1; i < model->states.count; i++) {
        const char *name = model->states.items[i].name;
        const bool is_fit =
            is_plain_name(name) && !string_ends_with(name, "_") &&
            !word_is_any(
                string_lower(arena, name),
                "state note class classdef style click direction scale hide default as root");
        const bool is_just_an_end = model->states.items[i].kind == STATE_FINAL &&
                                    !is_named_afar[i] && model->states.items[i].entry.count == 0 &&
                                    word_is_any(model->states.items[i].label, "end Final");
        writer.ids[i] =
            is_just_an_end ? "[*]" : intern_fresh_name(arena, &taken, is_fit ? name : "s", "_");
    }
    text_add(out, "stateDiagram-v2\n");
    add_inside(&writer, 1, &model->states.items[0]);
}

/* Flowcharts. */

/* The text of Graphviz's markup, with a line for each row. */
static const char *without_markup(Arena *arena, const char *markup)
{
    static const char *const entities[][2] = {{"&amp;", "&"},   {"&lt;", "<"},  {"&gt;", ">"},
                                              {"&quot;", "\""}, {"&#39;", "'"}, {"&apos;", "'"},
                                              {"&#93;", "]"}};
    Text text = text_new(arena);
    for (const char *at = markup; *at;) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && !string_starts_with(at, entities[i][0]))
            i++;
        const bool breaks = strncasecmp(at, "<br", 3) == 0 || strncasecmp(at, "</tr", 4) == 0;
        if (breaks && text.length > 0 && text.bytes[text.length - 1] != '\n')
            text_add_char(&text, '\n');
        if (*at != '<')
            text_add_bytes(&text, i < COUNT_OF(entities) ? entities[i][1] : at, 1);
        at += *at == '<' && strchr(at, '>') ? strcspn(at, ">") + 1
              : i < COUNT_OF(entities)      ? strlen(entities[i][0])
                                            : 1;
    }
    return text_string(&text);
}

static void add_label(Text *out, Label label)
{
    const char *text = !label.text                  ? ""
                       : label.kind == LABEL_MARKUP ? without_markup(out->arena, label.text)
                                                    : label.text;
    text_add_char(out, '"');
    add_text(out, *text ? text : " ");
    text_add_char(out, '"');
}

static void add_cluster(Text *out, const Picture *picture, Index cluster)
{
    for (Index i = 0; i < picture->nodes.count; i++) {
        const Shape *node = &picture->nodes.items[i];
        if (node->cluster != cluster || (node->style && strstr(node->style, "invis")))
            continue;
        text_format(out, "    n%u%s", i, node->label.text ? "(" : "((");
        add_label(out, node->label);
        text_add(out, node->label.text ? ")\n" : "))\n");
    }
    for (Index i = 0; i < picture->clusters.count; i++) {
        if (picture->clusters.items[i].cluster != cluster)
            continue;
        text_format(out, "    subgraph c%u[", i);
        add_label(out, picture->clusters.items[i].label);
        text_add(out, "]\n");
        add_cluster(out, picture, i);
        text_add(out, "    end\n");
    }
}

void mermaid_write_picture(Text *out, const Picture *picture)
{
    text_add(out, "flowchart TD\n");
    add_cluster(out, picture, NO_INDEX);
    for (size_t i = 0; i < picture->edges.count; i++) {
        const Arrow *edge = &picture->edges.items[i];
        const char *style = edge->style ? edge->style : "";
        const bool is_reversed = strstr(style, "dir=back") != NULL;
        if (strstr(style, "invis"))
            continue;
        text_format(out, "    n%u %s", is_reversed ? edge->to : edge->from,
                    strstr(style, "dir=none") ? "---" : "-->");
        if (edge->label.text) {
            text_add_char(out, '|');
            add_label(out, edge->label);
            text_add_char(out, '|');
        }
        text_format(out, " n%u\n", is_reversed ? edge->from : edge->to);
    }
}
