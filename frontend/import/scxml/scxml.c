/* The states are made first, since targets refer forwards, and then filled in. A transition becomes
 * a group: one transition for each event that it matches. */
#include "frontend/import/scxml/scxml.h"

#include "base/doc_read.h"
#include "base/files.h"
#include "base/index_set.h"
#include "frontend/import/scxml/document.h"

#include <string.h>

static bool is_state(const Document *document, const XmlElement *element)
{
    return element_is(document, element, element->name) &&
           words_find(WORDS("state", "parallel", "final", "history"), element->name) != NO_INDEX;
}

static StateKind kind_of(const XmlElement *element)
{
    const char *type = xml_attribute(element, "type");
    if (string_equal(element->name, "history"))
        return type && string_equal(type, "deep") ? STATE_DEEP_HISTORY : STATE_SHALLOW_HISTORY;
    return string_equal(element->name, "parallel") ? STATE_PARALLEL
           : string_equal(element->name, "final")  ? STATE_FINAL
                                                   : STATE_SIMPLE;
}

/* No transition leaves such a state, not even one of <scxml> itself. */
static bool ends_session(const Document *document, const XmlElement *state)
{
    return document->follows_w3c && state->parent == document->root &&
           element_is(document, state, "final");
}

static void identify(Document *document, const XmlElement *element, ChartState *state)
{
    const Interned id = intern_string(document->arena, &document->ids, state->label);
    if (id.is_new) {
        VEC_PUSH(document->arena, &document->identified, state);
        return;
    }
    diag_error(document->diag, xml_attribute_position(element, "id"),
               "the id '%s' is already used on line %u", state->label,
               document->identified.items[id.index]->position.line);
    diag_hint(document->diag, "give each state an id of its own");
}

static void add_states(Document *document, const XmlElement *element, ChartState *state)
{
    VEC_PUSH(document->arena, &document->states, (StateElement){element, state});
    XML_FOR_CHILDREN(child, element)
    {
        if (!is_state(document, child))
            continue;
        const char *id = xml_attribute(child, "id");
        ChartState *parent = ends_session(document, child) ? document->chart->root : state;
        ChartState *inner = chart_add_state(document->chart, parent, kind_of(child),
                                            id ? id : child->name, child->position);
        if (id)
            identify(document, child, inner);
        add_states(document, child, inner);
    }
}

static ChartStates read_targets(Document *document, const XmlElement *element,
                                const char *attribute)
{
    ChartStates targets = {0};
    const StringVec ids = attribute_words(document->arena, element, attribute);
    for (size_t i = 0; i < ids.count; i++) {
        ChartState *target = document_state(document, ids.items[i]);
        if (target) {
            VEC_PUSH(document->arena, &targets, target);
            continue;
        }
        diag_error(document->diag, xml_attribute_position(element, attribute),
                   "no state has the id '%s'", ids.items[i]);
        StringVec known = {0};
        for (size_t s = 0; !document->diag->last_was_dropped && s < document->identified.count; s++)
            VEC_PUSH(document->arena, &known, document->identified.items[s]->label);
        diag_suggest(document->diag, ids.items[i], known.items, known.count);
    }
    return targets;
}

/* W3C leaves only what lies below the ancestor that the source shares with the remembered states,
 * which is not known until the transition fires. */
static void note_own_history(Document *document, const ChartState *source,
                             const ChartTransition *shape)
{
    for (size_t i = 0; document->follows_w3c && i < shape->targets.count; i++) {
        const ChartState *target = shape->targets.items[i];
        const bool is_history =
            target->kind == STATE_SHALLOW_HISTORY || target->kind == STATE_DEEP_HISTORY;
        if (is_history && (source->parent != target->parent || shape->is_local) &&
            chart_state_contains(target->parent, source))
            diag_note(document->diag, shape->position,
                      "this transition leaves every state inside '%s', whatever '%s' remembers",
                      target->parent->label, target->label);
    }
}

static ChartTransition *add_transition(Document *document, ChartState *source,
                                       ChartTransition shape)
{
    ChartTransition *transition =
        chart_add_transition(document->chart, source, NULL, shape.position);
    shape.sources = transition->sources;
    *transition = shape;
    return transition;
}

/* As in idle-key.*-typing. */
static const char *group_name(Document *document, const ChartState *source,
                              const StringVec *descriptors, const ChartStates *targets)
{
    Text name = text_new(document->arena);
    text_format(&name, "%s-%s", source->label, string_join(document->arena, descriptors, ","));
    if (descriptors->count == 1 && !string_ends_with(descriptors->items[0], "*"))
        text_add(&name, ".*");
    if (targets->count > 0)
        text_format(&name, "-%s", targets->items[0]->label);
    return intern_fresh_name(document->arena, &document->groups, text_string(&name), "-");
}

/* Without those that are `taken`; but a transition that has no others keeps them, to be reported as
 * unreachable. */
static IndexVec open_signals(Arena *arena, const IndexVec *matched, const IndexVec *taken)
{
    IndexVec open = {0};
    for (size_t i = 0; i < matched->count; i++)
        if (!index_set_has(taken, matched->items[i]))
            VEC_PUSH(arena, &open, matched->items[i]);
    return open.count > 0 ? open : *matched;
}

/* `taken` has the signals on which an earlier transition of the source is sure to fire. */
static void read_transition(Document *document, const XmlElement *element, ChartState *source,
                            IndexVec *taken)
{
    const char *type = xml_attribute(element, "type");
    ChartTransition shape = {
        .position = element->position,
        .targets = read_targets(document, element, "target"),
        .guard = attribute_snippet(document, element, "cond"),
        .is_local = source->is_anonymous ||
                    (type && string_equal(type, "internal") && source->kind == STATE_COMPOSITE),
    };
    content_read(document, element, &shape.effect);
    note_own_history(document, source, &shape);
    const StringVec descriptors = attribute_words(document->arena, element, "event");
    if (descriptors.count == 0)
        add_transition(document, source, shape);
    const IndexVec matched = alphabet_match(document, &descriptors);
    const IndexVec signals = open_signals(document->arena, &matched, taken);
    if (signals.count > 1)
        shape.group = group_name(document, source, &descriptors, &shape.targets);
    for (size_t i = 0; i < signals.count; i++) {
        const ScxmlSignal *signal = &document->alphabet.signals.items[signals.items[i]];
        ChartTransition *transition = add_transition(document, source, shape);
        transition->done = signal->done;
        if (!signal->done)
            transition->event = chart_event(document->chart, signal->name, signal->position);
        if (snippet_is_empty(&shape.guard))
            index_set_add(document->arena, taken, signals.items[i]);
    }
}

/* The transition of an <initial> or a <history>. */
static void read_default(Document *document, const XmlElement *transition, ChartState *state)
{
    if (!transition)
        return;
    state->initial = read_targets(document, transition, "target");
    content_read(document, transition, &state->start);
}

static void read_data(Document *document, const XmlElement *datamodel)
{
    XML_FOR_CHILDREN(data, datamodel)
    {
        check_child(document, data, WORDS("data"));
        const char *id = xml_attribute(data, "id");
        if (!element_is(document, data, "data") || !id)
            continue;
        ChartVariable variable = {id, data->position,
                                  .initial = attribute_snippet(document, data, "expr")};
        if (!variable.initial.text)
            variable.initial.text = data->text;
        if (xml_attribute(data, "src") || data->first_child) {
            variable.sort = SORT_OTHER;
            diag_note(document->diag, data->position, "'%s' holds a document, so it is not tracked",
                      id);
        }
        VEC_PUSH(document->arena, &document->chart->variables, variable);
    }
}

static const XmlElement *invoked_chart(const XmlElement *invoke)
{
    return xml_child(xml_child(invoke, "content"), "scxml");
}

static const char *invoked_name(Arena *arena, const XmlElement *invoke)
{
    const char *id = xml_attribute(invoke, "id");
    return id ? id : string_format(arena, "invoke-%u", invoke->position.line);
}

static void pass_invoke(Document *document, const XmlElement *invoke)
{
    diag_warning(document->diag, invoke->position,
                 "<invoke> is not run; tests send the service's events in its place");
    if (invoked_chart(invoke))
        diag_hint(document->diag, "test the chart inside it by itself, with --machine %s",
                  invoked_name(document->arena, invoke));
}

static const char *const *children_allowed(const Document *document, StateElement parent)
{
    static const char *const in_root[] = {"state",  "parallel", "final",      "datamodel",
                                          "script", "initial",  "transition", NULL};
    static const char *const in_state[] = {"state",   "parallel",   "final",   "history",
                                           "initial", "transition", "onentry", "onexit",
                                           "invoke",  "datamodel",  NULL};
    static const char *const in_final[] = {"onentry", "onexit", "donedata", NULL};
    static const char *const in_history[] = {"transition", NULL};
    return parent.element == document->root                  ? in_root
           : parent.state->kind == STATE_FINAL               ? in_final
           : element_is(document, parent.element, "history") ? in_history
                                                             : in_state;
}

static void read_child(Document *document, const XmlElement *child, ChartState *state,
                       IndexVec *taken)
{
    if (element_is(document, child, "onentry"))
        content_read(document, child, &state->entry);
    else if (element_is(document, child, "onexit"))
        content_read(document, child, &state->exit);
    else if (element_is(document, child, "initial"))
        read_default(document, xml_child(child, "transition"), state);
    else if (element_is(document, child, "transition") &&
             element_is(document, child->parent, "history"))
        read_default(document, child, state);
    else if (element_is(document, child, "transition"))
        read_transition(document, child, state, taken);
    else if (element_is(document, child, "datamodel"))
        read_data(document, child);
    else if (element_is(document, child, "script"))
        content_read_script(document, child, &state->start);
    else if (element_is(document, child, "invoke"))
        pass_invoke(document, child);
    else if (element_is(document, child, "donedata"))
        diag_note(document->diag, child->position, "<donedata> is left out; events carry no data");
}

static void read_state(Document *document, StateElement entry)
{
    entry.state->initial = read_targets(document, entry.element, "initial");
    if (entry.state->initial.count == 0) /* of drafts of the standard */
        entry.state->initial = read_targets(document, entry.element, "initialstate");
    IndexVec taken = {0};
    XML_FOR_CHILDREN(child, entry.element)
    {
        check_child(document, child, children_allowed(document, entry));
        read_child(document, child, entry.state, &taken);
    }
    if (ends_session(document, entry.element)) { /* the interpreter leaves it as it stops */
        VEC_APPEND(document->arena, &entry.state->entry, &entry.state->exit);
        entry.state->exit.count = 0;
    }
}

/* Lets any event be sent, as SCXML does; without a `*` in the chart, a strange one does nothing. */
static void open_to_other_events(const Document *document, Doc *description)
{
    const char *other = document->alphabet.other;
    Doc *operations = doc_get(description, "operations");
    operations = operations ? operations : doc_put_map(description, "operations");
    if (!doc_get(operations, other)) {
        Doc *operation = doc_put_map(operations, other);
        doc_put_bool(operation, "internal", true);
        doc_put_bool(operation, "requires", false);
    }
    doc_put_string(description, "other-events", other);
}

static SnippetDialect dialect_of(const XmlElement *root)
{
    const char *datamodel = xml_attribute(root, "datamodel");
    if (!datamodel || strstr(datamodel, "script") || string_equal(datamodel, "null"))
        return DIALECT_JAVASCRIPT;
    return string_equal(datamodel, "native") || string_starts_with(datamodel, "cplusplus")
               ? DIALECT_C
               : DIALECT_SCRIPT;
}

/* Some interpreters allow transitions in <scxml> itself. They need a state to leave from. */
static ChartState *top_state(const Document *document)
{
    Chart *chart = document->chart;
    if (!xml_child(document->root, "transition"))
        return chart->root;
    ChartState *top =
        chart_add_state(chart, chart->root, STATE_SIMPLE, "scxml", chart->root->position);
    top->is_anonymous = true;
    return top;
}

/* The chart may start in a final state, which stands outside the top state. */
static void start_from_root(const Document *document)
{
    ChartState *root = document->chart->root;
    ChartState *top = document->states.items[0].state;
    if (top == root || document->states.count < 2)
        return;
    root->initial = top->initial;
    root->start = top->start;
    top->initial = (ChartStates){0};
    top->start = (ChartBlock){0};
    if (root->initial.count == 0)
        VEC_PUSH(document->arena, &root->initial, document->states.items[1].state);
}

static bool describe(Arena *arena, const XmlElement *root, const char *name,
                     const LoadOptions *options, Import *import, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Document document = {arena,
                         diag,
                         root,
                         chart_new(arena, name, root->position, OTHERWISE_IGNORE),
                         dialect_of(root),
                         !options->dialect || !string_equal(options->dialect, "scion"),
                         options->is_timed};
    const char *binding = xml_attribute(root, "binding");
    if (binding && string_equal(binding, "late"))
        diag_note(diag, xml_attribute_position(root, "binding"),
                  "late binding is read as early: all data has its initial value from the start");
    add_states(&document, root, top_state(&document));
    alphabet_collect(&document);
    for (size_t i = 0; i < document.states.count; i++)
        read_state(&document, document.states.items[i]);
    if (diag->error_count > errors_before)
        return false;
    if (options->is_timed)
        timers_read(&document);
    start_from_root(&document);
    Doc *description = chart_describe(document.chart, diag);
    if (document.follows_w3c)
        doc_put_string(doc_get(description, "machine"), "semantics", "scxml");
    import->counts.operations = doc_count(doc_get(description, "operations"));
    open_to_other_events(&document, description);
    VEC_PUSH(arena, &import->descriptions, description);
    return true;
}

static bool recognises(const Source *source)
{
    return xml_root_is(source, "scxml");
}

/* A chart within an <invoke> is counted, but read only if --machine asks for it. */
static bool read_scxml(Arena *arena, const Source *source, const LoadOptions *options,
                       Import *import, Diagnostics *diag)
{
    const XmlElement *root = xml_read(arena, source, diag);
    if (!root)
        return false;
    const XmlElement *chosen = root;
    const char *name = xml_attribute(root, "name");
    name = name ? name : path_stem(arena, source->path);
    for (const XmlElement *xml = root; xml; xml = xml_following(xml, root)) {
        if (!string_equal(xml->uri, root->uri))
            continue;
        import->counts.states +=
            words_find(WORDS("state", "parallel", "final"), xml->name) != NO_INDEX;
        if (options->machine && string_equal(xml->name, "invoke") && invoked_chart(xml) &&
            string_equal(invoked_name(arena, xml), options->machine)) {
            chosen = invoked_chart(xml);
            name = options->machine;
        }
    }
    import->has_counts = true;
    return describe(arena, chosen, name, options, import, diag);
}

const Reader scxml_reader = {"SCXML", recognises, read_scxml};
