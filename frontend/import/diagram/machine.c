/* What a sketch means: the UML state machine that it draws. But people leave labels out, and use
 * one twice, where UML would make the machine move by itself or take only the first arrow. Each
 * such arrow gets an event of its own, so that a test can take it. */
#include "frontend/import/diagram/sketch.h"

#include "frontend/import/chart_times.h"

#include <string.h>

typedef struct {
    UmlDiagram uml;
    const Sketch *sketch;
    Interner assigned, lowered; /* names of variables */
    Interner uses;              /* of labels, with a count of each */
    IndexVec use_counts;
} Drawn;

/* States. */

static void add_code(Drawn *drawn, ChartBlock *block, const char *text, Position position)
{
    const Snippet code = {text, position};
    const Tokens tokens = code_tokens(drawn->uml.arena, text, DIALECT_C);
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        const bool falls = token_is(token + 1, "-- -=") || (i > 0 && token_is(token - 1, "--"));
        const bool is_set =
            token_is(token + 1, "= := ++ += |=") || (i > 0 && token_is(token - 1, "++"));
        if (token->kind == TOKEN_NAME && (falls || is_set))
            intern_string(drawn->uml.arena, is_set ? &drawn->assigned : &drawn->lowered,
                          token->text);
    }
    chart_add_code(drawn->uml.chart, block, code);
}

/* `pay(amount)` has a parameter, and `pay (in cash)` is prose. */
static const ChartEvent *event_of(Drawn *drawn, const char *text, Position position)
{
    return strstr(text, " (") ? chart_event(drawn->uml.chart, text, position)
                              : diagram_event(&drawn->uml, text, position);
}

static const char *event_name(Drawn *drawn, const SketchArrow *arrow, const char *text)
{
    return *text && arrow->from->vertex->kind <= VERTEX_INITIAL
               ? event_of(drawn, text, arrow->label.position)->name
               : text;
}

static Segment *add_segment(Drawn *drawn, Vertex *source, Vertex *target, ArrowLabel label,
                            Position position)
{
    Arena *arena = drawn->uml.arena;
    Segment *segment = ARENA_NEW(arena, Segment);
    *segment = (Segment){"", position, source, target, .guard = {label.guard, position}};
    if (*label.event)
        VEC_PUSH(arena, &segment->events, event_of(drawn, label.event, position));
    add_code(drawn, &segment->effect, label.action, position);
    VEC_PUSH(arena, &drawn->uml.segments, segment);
    VEC_PUSH(arena, &source->outgoing, segment);
    VEC_PUSH(arena, &target->incoming, segment);
    return segment;
}

/* `entry / a`, `exit / a`, `do / a`, and `event / a` within the state. All else is commentary. */
static void read_behaviour(Drawn *drawn, Vertex *vertex, DiagramLine line)
{
    Arena *arena = drawn->uml.arena;
    const ArrowLabel label = label_read(arena, line.text);
    const size_t length = strcspn(line.text, "/");
    const char *word = string_lower(arena, words_of(arena, line.text, length));
    if (line.text[length] && word_is_any(word, "entry exit do"))
        add_code(drawn, string_equal(word, "exit") ? &vertex->state->exit : &vertex->state->entry,
                 label_read(arena, line.text + length).action, line.position);
    else if (*label.event && !strchr(label.event, ' ') &&
             (*label.guard || strpbrk(label.action, "(=+")) && *label.action)
        add_segment(drawn, vertex, vertex, label, line.position)->is_internal = true;
}

static void add_children(Drawn *drawn, const SketchNode *owner, ChartState *state);

static void add_vertex(Drawn *drawn, SketchNode *node, const Vertex *owner, ChartState *container)
{
    UmlDiagram *uml = &drawn->uml;
    Vertex *vertex = node->vertex = ARENA_NEW(uml->arena, Vertex);
    *vertex = (Vertex){node->children.count > 0 ? VERTEX_STATE : node->kind,
                       node->name,
                       node->position,
                       (Index)uml->vertices.count,
                       owner ? owner->depth + 1 : 1,
                       owner,
                       container};
    VEC_PUSH(uml->arena, &uml->vertices, vertex);
    if (vertex->kind > VERTEX_FINAL)
        return;
    vertex->state = chart_add_state(uml->chart, container,
                                    vertex->kind == VERTEX_FINAL ? STATE_FINAL : STATE_SIMPLE,
                                    node->name, node->position);
    for (size_t i = 0; vertex->kind == VERTEX_STATE && i < node->descriptions.count; i++)
        read_behaviour(drawn, vertex, node->descriptions.items[i]);
    if (vertex->depth > UML_MAX_STATE_DEPTH)
        diag_error(uml->diag, node->position, "states are nested more than %d deep",
                   UML_MAX_STATE_DEPTH);
    else
        add_children(drawn, node, vertex->state);
}

static ChartState *add_anonymous(Drawn *drawn, ChartState *parent, StateKind kind, const char *name)
{
    ChartState *state = chart_add_state(drawn->uml.chart, parent, kind, name, parent->position);
    state->is_anonymous = true;
    return state;
}

/* A region counts only if it has a state. */
static void add_children(Drawn *drawn, const SketchNode *owner, ChartState *state)
{
    Arena *arena = drawn->uml.arena;
    Interner numbers = {0};
    for (size_t i = 0; i < owner->children.count; i++)
        if (owner->children.items[i]->kind <= VERTEX_FINAL)
            intern_bytes(arena, &numbers, &owner->children.items[i]->region.number, sizeof(Index));
    const size_t count = numbers.keys.count > 1 ? numbers.keys.count : 0;
    if (count > 0 && !state->parent)
        state = add_anonymous(drawn, state, STATE_PARALLEL, "regions");
    state->kind = count > 0 ? STATE_PARALLEL : state->kind;
    for (size_t i = 0; i < count; i++)
        add_anonymous(drawn, state, STATE_COMPOSITE, "Region");
    for (size_t i = 0; i < owner->children.count; i++) {
        SketchNode *child = owner->children.items[i];
        const Index region = count > 0
                                 ? intern_find_bytes(&numbers, &child->region.number, sizeof(Index))
                                 : NO_INDEX;
        add_vertex(drawn, child, owner->vertex,
                   region == NO_INDEX ? state : state->children.items[region]);
    }
}

/* Arrows. */

static Index *use_count(Drawn *drawn, const char *kind, const Vertex *source, const char *text)
{
    Arena *arena = drawn->uml.arena;
    const Interned key = intern_string(
        arena, &drawn->uses,
        string_format(arena, "%s %u %s", kind, source ? source->number : NO_INDEX, text));
    if (key.is_new)
        VEC_PUSH(arena, &drawn->use_counts, 0);
    return &drawn->use_counts.items[key.index];
}

static bool can_complete(const ChartState *state)
{
    size_t count = 0;
    for (size_t i = 0; i < state->children.count; i++)
        count += state->kind == STATE_PARALLEL ? can_complete(state->children.items[i])
                                               : state->children.items[i]->kind == STATE_FINAL;
    return state->kind == STATE_PARALLEL ? count == state->children.count : count > 0;
}

static bool reads_variable(const Drawn *drawn, const char *guard)
{
    const Syntax *code = code_read_expression(drawn->uml.arena, &(Snippet){guard});
    const Tokens tokens = code_tokens(drawn->uml.arena, code ? guard : "", DIALECT_C);
    bool reads = false;
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind != TOKEN_NAME ||
            token_is(&tokens.items[i], "and or not true false"))
            continue;
        if (intern_find_string(&drawn->assigned, tokens.items[i].text) == NO_INDEX)
            return false;
        reads = true;
    }
    return reads;
}

static bool moves_by_itself(Drawn *drawn, const SketchArrow *arrow, ArrowLabel label)
{
    const Vertex *source = arrow->from->vertex;
    const bool is_alone = *use_count(drawn, "event", source, "") == 1;
    return arrow->to->vertex->kind == VERTEX_JOIN || reads_variable(drawn, label.guard) ||
           (source->state && can_complete(source->state) && (is_alone || *label.guard));
}

static ArrowLabel label_of_call(Drawn *drawn, const SketchArrow *arrow, ArrowLabel label)
{
    Arena *arena = drawn->uml.arena;
    const Vertex *source = arrow->from->vertex;
    const char *target = arrow->to->name;
    if (!*label.event && moves_by_itself(drawn, arrow, label))
        return label;
    if (!*label.event) {
        label.event = string_format(arena, "to_%s", target);
        diag_note(drawn->uml.diag, arrow->label.position,
                  "this arrow has no event; tests take it with '%s'", label.event);
    } else if (!*label.guard &&
               *use_count(drawn, "unguarded", source, event_name(drawn, arrow, label.event)) > 1) {
        const char *shared = label.event;
        label.event = string_format(arena, "%s to %s", shared, target);
        diag_note(drawn->uml.diag, arrow->label.position,
                  "several arrows leave '%s' with '%s'; tests take this one with '%s'",
                  source->label, shared, label.event);
    }
    return label;
}

/* The arrows of a fork are alternatives unless they can be taken together. */
static bool enters_regions(const Drawn *drawn, const SketchArrow *arrow)
{
    for (size_t i = 0; arrow->from->kind == VERTEX_FORK && i < drawn->sketch->arrows.count; i++) {
        const SketchArrow *other = &drawn->sketch->arrows.items[i];
        if (other->from == arrow->from && other != arrow &&
            other->to->vertex->container == arrow->to->vertex->container)
            return false;
    }
    return arrow->from->kind == VERTEX_FORK;
}

/* A word such as `yes` is the answer to one choice, and not to all that have it. */
static ArrowLabel label_of_branch(Drawn *drawn, const SketchArrow *arrow, ArrowLabel label)
{
    Arena *arena = drawn->uml.arena;
    const Vertex *source = arrow->from->vertex;
    const char *text = *label.guard ? label.guard : label.event;
    const bool branches =
        !enters_regions(drawn, arrow) && *use_count(drawn, "arrows", source, "") > 1;
    const bool is_default = chart_guard_is_else(&(Snippet){text}) ||
                            (!*text && *use_count(drawn, "event", source, "") == 1);
    const Syntax *code = code_read_expression(arena, &(Snippet){text});
    const bool is_word = !code || code->kind == SYNTAX_NAME || code->kind == SYNTAX_TRUTH;
    if (!branches)
        text = label.guard;
    else if (!is_default && !*text)
        text = string_format(arena, "%s to %s", source->label, arrow->to->name);
    else if (!is_default && is_word && !reads_variable(drawn, text) &&
             (*use_count(drawn, "branch", NULL, text) > 1 || (code && code->kind == SYNTAX_TRUTH)))
        text = string_format(arena, "%s: %s", source->label, text);
    return (ArrowLabel){"", text, label.action};
}

static bool waits(Drawn *drawn, const Vertex *source)
{
    return source->kind == VERTEX_STATE ||
           (source->kind == VERTEX_INITIAL && *use_count(drawn, "arrows", source, "") > 1);
}

static void add_arrows(Drawn *drawn)
{
    Arena *arena = drawn->uml.arena;
    const size_t count = drawn->sketch->arrows.count;
    ArrowLabel *labels = ARENA_ARRAY(arena, ArrowLabel, count);
    for (size_t i = 0; i < count; i++) {
        const SketchArrow *arrow = &drawn->sketch->arrows.items[i];
        const Vertex *source = arrow->from->vertex;
        const ArrowLabel label = labels[i] = label_read(arena, arrow->label.text);
        add_code(drawn, &(ChartBlock){0}, label.action, arrow->label.position);
        ++*use_count(drawn, "arrows", source, "");
        const char *event = event_name(drawn, arrow, label.event);
        *use_count(drawn, "event", source, event) +=
            source->kind <= VERTEX_INITIAL || !*label.guard;
        *use_count(drawn, "unguarded", source, event) += !*label.guard;
        *use_count(drawn, "branch", NULL, *label.guard ? label.guard : label.event) +=
            source->kind > VERTEX_INITIAL;
    }
    for (size_t i = 0; i < count; i++) {
        const SketchArrow *arrow = &drawn->sketch->arrows.items[i];
        Vertex *source = arrow->from->vertex;
        if (source->kind == VERTEX_FINAL) {
            diag_warning(drawn->uml.diag, arrow->label.position,
                         "nothing can leave a final state; this arrow is left out");
            continue;
        }
        const ArrowLabel label = waits(drawn, source) ? label_of_call(drawn, arrow, labels[i])
                                                      : label_of_branch(drawn, arrow, labels[i]);
        source->awaits_start = source->kind == VERTEX_INITIAL && *label.event;
        add_segment(drawn, source, arrow->to->vertex, label, arrow->label.position);
    }
}

/* An arrow without a guard is the one to take when no guard of its event holds. */
static void put_defaults_last(Drawn *drawn)
{
    for (size_t i = 0; i < drawn->uml.segments.count; i++) {
        Segment *segment = drawn->uml.segments.items[i];
        if (segment->events.count > 0 && snippet_is_empty(&segment->guard) &&
            *use_count(drawn, "event", segment->source, segment->events.items[0]->name) > 1)
            segment->guard.text = "else";
    }
}

/* A counter starts at 0, but not a stock that is only ever used up. */
static void leave_stocks_unknown(Drawn *drawn)
{
    for (Index i = 0; i < drawn->lowered.keys.count; i++) {
        const char *name = intern_string_at(&drawn->lowered, i);
        if (intern_find_string(&drawn->assigned, name) == NO_INDEX)
            VEC_PUSH(drawn->uml.arena, &drawn->uml.chart->variables,
                     (ChartVariable){name, drawn->sketch->top.position, .sort = SORT_OTHER});
    }
}

Doc *sketch_describe(Arena *arena, const Sketch *sketch, const char *name, bool is_timed,
                     Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Drawn drawn = {
        {NULL, arena, diag, chart_new(arena, name, sketch->top.position, OTHERWISE_IGNORE)},
        sketch};
    add_children(&drawn, &sketch->top, drawn.uml.chart->root);
    if (drawn.uml.chart->states.count == 0)
        diag_error(diag, sketch->top.position, "this diagram has no states");
    if (diag->error_count > errors_before)
        return NULL;
    add_arrows(&drawn);
    put_defaults_last(&drawn);
    leave_stocks_unknown(&drawn);
    diagram_settle_triggers(&drawn.uml);
    diagram_settle_pseudostates(&drawn.uml);
    diagram_add_transitions(&drawn.uml);
    if (is_timed)
        chart_time_events(drawn.uml.chart, diag);
    return chart_describe(drawn.uml.chart, diag);
}
