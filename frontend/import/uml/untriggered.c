/* A transition without a trigger fires by itself. Where that cannot be what was meant, the test
 * gets an event to fire it with:
 *
 *   - a machine without any trigger has its events in the names of its transitions;
 *   - a change event waits for something that the model does not hold;
 *   - a choice on the way in needs an input, which only a call can carry;
 *   - a ring of such transitions would run for ever, so its states must take time.
 *
 * Whether a guard depends on the model's own data is told from the words in it. */
#include "frontend/import/uml/diagram.h"

#include "frontend/import/code.h"

#include <string.h>

typedef struct {
    UmlDiagram *diagram;
    Interner mentioned, assigned;
} Words;

/* label = [ event ] [ '[' guard ']' ] [ '/' effect ] */
static void read_label(UmlDiagram *diagram, Segment *segment)
{
    Arena *arena = diagram->arena;
    const char *label = segment->label;
    const char *rest = label + strcspn(label, "[/");
    const char *event = words_of(arena, label, (size_t)(rest - label));
    const char *slash = strchr(*rest == '[' && strchr(rest, ']') ? strchr(rest, ']') : rest, '/');
    if (*rest == '[' && snippet_is_empty(&segment->guard))
        segment->guard =
            (Snippet){words_of(arena, rest, slash ? (size_t)(slash - rest) : strlen(rest)),
                      segment->position};
    if (slash && segment->effect.count == 0)
        chart_add_code(diagram->chart, &segment->effect, (Snippet){slash + 1, segment->position});
    segment->label = "";
    if (*event && segment->source->kind == VERTEX_STATE) {
        const ChartEvent *named = diagram_event(diagram, event, segment->position);
        VEC_PUSH(arena, &segment->events, named);
    } else if (*event && segment->source->outgoing.count > 1 && snippet_is_empty(&segment->guard) &&
               segment->source->kind != VERTEX_FORK) {
        segment->guard = (Snippet){event, segment->position};
    }
}

static void read_labels(UmlDiagram *diagram)
{
    bool has_label = false;
    for (size_t i = 0; i < diagram->segments.count; i++) {
        const Segment *segment = diagram->segments.items[i];
        if (segment_is_triggered(segment) || !snippet_is_empty(&segment->change))
            return;
        has_label |= *segment->label && segment->source->kind == VERTEX_STATE;
    }
    if (!has_label)
        return;
    diag_note(diagram->diag, diagram->chart->root->position,
              "this machine has no triggers, so its transitions' names are read as "
              "'event [guard] / effect'");
    for (size_t i = 0; i < diagram->segments.count; i++)
        read_label(diagram, diagram->segments.items[i]);
}

/* Words. */

static void add_words(Arena *arena, Interner *words, const Snippet *snippet)
{
    const Tokens tokens = code_tokens(arena, snippet->text ? snippet->text : "", snippet->dialect);
    for (size_t i = 0; i < tokens.count; i++)
        if (tokens.items[i].kind == TOKEN_NAME)
            intern_string(arena, words, tokens.items[i].text);
}

static void add_block(Words *words, const ChartBlock *block)
{
    Arena *arena = words->diagram->arena;
    for (size_t i = 0; i < block->count; i++) {
        add_words(arena, &words->mentioned, &block->items[i].snippet);
        const StringVec names = code_assigned_names(arena, &block->items[i].snippet);
        for (size_t j = 0; j < names.count; j++)
            intern_string(arena, &words->assigned, names.items[j]);
    }
}

static Words find_words(UmlDiagram *diagram)
{
    Words words = {diagram};
    for (size_t i = 0; i < diagram->chart->states.count; i++) {
        add_block(&words, &diagram->chart->states.items[i]->entry);
        add_block(&words, &diagram->chart->states.items[i]->exit);
    }
    for (size_t i = 0; i < diagram->segments.count; i++) {
        const Segment *segment = diagram->segments.items[i];
        add_block(&words, &segment->effect);
        add_words(diagram->arena, &words.mentioned, &segment->guard);
        add_words(diagram->arena, &words.mentioned, &segment->change);
    }
    return words;
}

static bool reads_data(const Words *words, const Snippet *condition)
{
    Interner read = {0};
    add_words(words->diagram->arena, &read, condition);
    for (Index i = 0; i < read.keys.count; i++)
        if (intern_find_string(&words->assigned, intern_string_at(&read, i)) != NO_INDEX)
            return true;
    return false;
}

/* Variables. */

/* The attributes of the machine, of the class that it belongs to, and of their supertypes. */
static void declare_attributes(Words *words, Interner *declared)
{
    UmlDiagram *diagram = words->diagram;
    Xmi *xmi = diagram->xmi;
    XmiObjects owners = {0};
    for (size_t i = 0; i < diagram->copies.count; i++) {
        const XmlElement *machine = diagram->copies.items[i]->machine;
        const XmlElement *context = xmi_value_or_proxy(xmi, machine, "context");
        VEC_PUSH(diagram->arena, &owners, machine);
        VEC_PUSH(diagram->arena, &owners, context ? context : xmi_container(machine));
    }
    Interner seen = {0};
    for (size_t i = 0; i < owners.count; i++) {
        if (!owners.items[i] || xmi_is(owners.items[i], "Package Model") ||
            !xmi_intern(diagram->arena, &seen, owners.items[i]).is_new)
            continue;
        const XmiObjects attributes = uml_attributes(xmi, owners.items[i]);
        for (size_t j = 0; j < attributes.count; j++) {
            const ChartVariable variable = uml_variable(xmi, attributes.items[j]);
            if (intern_find_string(&words->mentioned, variable.label) != NO_INDEX &&
                intern_string(diagram->arena, declared, variable.label).is_new)
                VEC_PUSH(diagram->arena, &diagram->chart->variables, variable);
        }
        const XmiObjects generals = uml_generals(xmi, owners.items[i]);
        VEC_APPEND(diagram->arena, &owners, &generals);
    }
}

/* What follows a choice is a step of its own, and would not see the event's arguments. */
static void keep_arguments(Words *words, Segment *segment, const Interner *declared)
{
    UmlDiagram *diagram = words->diagram;
    if (segment->target->kind != VERTEX_CHOICE || segment->events.count != 1)
        return;
    const ChartEvent *event = segment->events.items[0];
    for (size_t i = 0; i < event->params.count; i++) {
        ChartVariable kept = event->params.items[i];
        if (kept.sort == SORT_OTHER || kept.sort == SORT_UNKNOWN ||
            intern_find_string(&words->mentioned, kept.label) == NO_INDEX ||
            intern_find_string(declared, kept.label) != NO_INDEX)
            continue;
        kept.is_hidden = true;
        VEC_PUSH(diagram->arena, &diagram->chart->variables, kept);
        const char *code = string_format(diagram->arena, "this.%s = %s", kept.label, kept.label);
        chart_add_code(diagram->chart, &segment->effect, (Snippet){code, segment->position});
    }
}

static void settle_change(Words *words, Segment *segment)
{
    UmlDiagram *diagram = words->diagram;
    if (snippet_is_empty(&segment->change))
        return;
    if (reads_data(words, &segment->change) && segment->events.count <= 1) {
        segment->events.count = 0;
        return;
    }
    if (segment->events.count == 0) {
        const char *slug = string_slug(diagram->arena, segment->change.text, '_');
        const char *name = string_starts_with(slug, "when_")
                               ? slug
                               : string_format(diagram->arena, "when_%s", slug);
        const ChartEvent *event = chart_event(diagram->chart, name, segment->position);
        VEC_PUSH(diagram->arena, &segment->events, event);
    }
    diag_note(diagram->diag, segment->change.position, "tests fire this change event as '%s'",
              VEC_LAST(&segment->events)->name);
    segment->change = (Snippet){0};
}

/* The steps that the machine takes by itself. */

typedef struct {
    IndexVec next, previous;
    size_t next_count, previous_count; /* of those that are not peeled off */
    bool is_peeled;
} StepNode;

static void add_step(Arena *arena, StepNode *nodes, const Vertex *from, const Vertex *to)
{
    VEC_PUSH(arena, &nodes[from->number].next, to->number);
    VEC_PUSH(arena, &nodes[to->number].previous, from->number);
    nodes[from->number].next_count++;
    nodes[to->number].previous_count++;
}

static bool is_composite(const Vertex *vertex)
{
    return vertex->state && vertex->state->children.count > 0;
}

/* Data may end a loop, and a join waits for other regions. */
static void add_steps_from(const Words *words, StepNode *nodes, const Vertex *from,
                           const Vertex *source)
{
    const Segments *outgoing = &source->outgoing;
    for (size_t i = 0; i < outgoing->count; i++)
        if (!segment_is_triggered(outgoing->items[i]) &&
            (reads_data(words, &outgoing->items[i]->guard) ||
             !snippet_is_empty(&outgoing->items[i]->change)))
            return;
    for (size_t i = 0; i < outgoing->count && source->kind != VERTEX_JOIN; i++)
        if (!segment_is_triggered(outgoing->items[i]))
            add_step(words->diagram->arena, nodes, from, outgoing->items[i]->target);
}

static StepNode *find_steps(const Words *words)
{
    const UmlDiagram *diagram = words->diagram;
    StepNode *nodes = ARENA_ARRAY(diagram->arena, StepNode, diagram->vertices.count);
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const Vertex *vertex = diagram->vertices.items[i];
        if (vertex->kind == VERTEX_INITIAL && vertex->owner)
            add_step(diagram->arena, nodes, vertex->owner, vertex);
        if (vertex->kind == VERTEX_FINAL && vertex->owner &&
            vertex->owner->state == vertex->container)
            add_steps_from(words, nodes, vertex, vertex->owner);
        if (!is_composite(vertex))
            add_steps_from(words, nodes, vertex, vertex);
    }
    return nodes;
}

/* Takes away every node that has no way in or no way out, until only rings are left. */
static void peel(Arena *arena, StepNode *nodes, size_t count)
{
    IndexVec queue = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(arena, &queue, i);
    while (queue.count > 0) {
        StepNode *node = &nodes[VEC_POP(&queue)];
        if (node->is_peeled || (node->next_count > 0 && node->previous_count > 0))
            continue;
        node->is_peeled = true;
        for (size_t i = 0; i < node->next.count; i++)
            nodes[node->next.items[i]].previous_count--;
        for (size_t i = 0; i < node->previous.count; i++)
            nodes[node->previous.items[i]].next_count--;
        VEC_APPEND(arena, &queue, &node->next);
        VEC_APPEND(arena, &queue, &node->previous);
    }
}

static bool needs_input(const Words *words, const Vertex *vertex)
{
    bool needs = vertex->kind != VERTEX_STATE && vertex->outgoing.count > 0;
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        const Snippet *guard = &vertex->outgoing.items[i]->guard;
        needs &=
            !snippet_is_empty(guard) && !chart_guard_is_else(guard) && !reads_data(words, guard);
    }
    return needs;
}

static void await_start(const Words *words, const StepNode *nodes, Vertex *initial, bool *is_seen)
{
    UmlDiagram *diagram = words->diagram;
    IndexVec reached = {0};
    VEC_PUSH(diagram->arena, &reached, initial->number);
    while (reached.count > 0 && !initial->awaits_start) {
        const Index at = VEC_POP(&reached);
        if (is_seen[at])
            continue;
        is_seen[at] = true;
        initial->awaits_start = needs_input(words, diagram->vertices.items[at]);
        VEC_APPEND(diagram->arena, &reached, &nodes[at].next);
    }
    if (!initial->awaits_start)
        return;
    const ChartEvent *start = chart_event(diagram->chart, "start", initial->position);
    diag_note(diagram->diag, initial->position,
              "where this machine starts depends on an opaque guard; tests start it with 'start'");
    for (size_t i = 0; i < initial->outgoing.count; i++)
        if (!segment_is_triggered(initial->outgoing.items[i]))
            VEC_PUSH(diagram->arena, &initial->outgoing.items[i]->events, start);
}

/* The name of a transition is a better event than a made-up one. */
static void add_ending_event(UmlDiagram *diagram, Segment *segment)
{
    const Vertex *state = segment->source;
    read_label(diagram, segment);
    if (!segment_is_triggered(segment)) {
        const char *name = string_format(diagram->arena, "%s_done", state->label);
        const ChartEvent *event = chart_event(diagram->chart, name, state->position);
        VEC_PUSH(diagram->arena, &segment->events, event);
    }
    diag_note(diagram->diag, segment->position,
              "'%s' is on a ring of transitions without triggers; tests fire this one with '%s'",
              state->label, VEC_LAST(&segment->events)->name);
}

static void break_rings(UmlDiagram *diagram, StepNode *nodes)
{
    peel(diagram->arena, nodes, diagram->vertices.count);
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const Vertex *vertex = diagram->vertices.items[i];
        if (nodes[i].is_peeled || vertex->kind != VERTEX_STATE || is_composite(vertex))
            continue;
        for (size_t j = 0; j < vertex->outgoing.count; j++)
            if (!segment_is_triggered(vertex->outgoing.items[j]))
                add_ending_event(diagram, vertex->outgoing.items[j]);
    }
}

void diagram_settle_triggers(UmlDiagram *diagram)
{
    read_labels(diagram);
    Words words = find_words(diagram);
    Interner declared = {0};
    declare_attributes(&words, &declared);
    for (size_t i = 0; i < diagram->segments.count; i++) {
        settle_change(&words, diagram->segments.items[i]);
        keep_arguments(&words, diagram->segments.items[i], &declared);
    }
    StepNode *nodes = find_steps(&words);
    bool *is_seen = ARENA_ARRAY(diagram->arena, bool, diagram->vertices.count);
    for (size_t i = 0; i < diagram->vertices.count; i++)
        if (diagram->vertices.items[i]->kind == VERTEX_INITIAL &&
            !diagram->vertices.items[i]->owner)
            await_start(&words, nodes, diagram->vertices.items[i], is_seen);
    break_rings(diagram, nodes);
}
