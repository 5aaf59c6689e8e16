/* A descriptor matches every event of which it is a dotted prefix, and `*` matches all. Two events
 * with the same longest descriptor behave alike, so the descriptors themselves, the events that the
 * chart gives itself, and one more for all the rest stand for every event there is. */
#include "frontend/import/scxml/document.h"

#include "base/sort.h"
#include "frontend/import/code.h"

#include <string.h>

#define DONE_STATE "done.state."

/* `a.b.*` and `a.b.` are `a.b`, and `*` is the empty prefix. */
static const char *prefix_of(Arena *arena, const char *descriptor)
{
    size_t length = strlen(descriptor) - string_ends_with(descriptor, "*");
    length -= length > 0 && descriptor[length - 1] == '.';
    return string_slice(arena, descriptor, length);
}

static void add_descriptor(Document *document, const char *prefix)
{
    Alphabet *alphabet = &document->alphabet;
    if (intern_string(document->arena, &alphabet->prefixes, prefix).is_new)
        VEC_PUSH(document->arena, &alphabet->matches, (IndexVec){0});
}

/* The descriptors that match the name. */
static IndexVec listeners(const Document *document, const char *name)
{
    IndexVec found = {0};
    for (size_t length = 0; length <= strlen(name); length++) {
        if (length > 0 && name[length] != '.' && name[length] != '\0')
            continue;
        const Index prefix = intern_find_bytes(&document->alphabet.prefixes, name, length);
        if (prefix != NO_INDEX)
            VEC_PUSH(document->arena, &found, prefix);
    }
    return found;
}

bool alphabet_listens_to(const Document *document, const char *name)
{
    return listeners(document, name).count > 0;
}

static void add_signal(Document *document, const char *name, Position position)
{
    Alphabet *alphabet = &document->alphabet;
    const Interned signal = intern_string(document->arena, &alphabet->names, name);
    if (!signal.is_new)
        return;
    const ChartState *state = string_starts_with(name, DONE_STATE)
                                  ? document_state(document, name + strlen(DONE_STATE))
                                  : NULL;
    VEC_PUSH(document->arena, &alphabet->signals,
             (ScxmlSignal){name, position, state && state->children.count > 0 ? state : NULL});
    const IndexVec prefixes = listeners(document, name);
    for (size_t i = 0; i < prefixes.count; i++)
        VEC_PUSH(document->arena, &alphabet->matches.items[prefixes.items[i]], signal.index);
}

static bool can_complete(const ChartState *state)
{
    for (size_t i = 0; i < state->children.count; i++) {
        const ChartState *child = state->children.items[i];
        if (state->kind == STATE_PARALLEL ? can_complete(child) : child->kind == STATE_FINAL)
            return true;
    }
    return false;
}

const XmlElement *document_following(const Document *document, const XmlElement *element)
{
    return element_is(document, element, "content") ? xml_after(element, document->root)
                                                    : xml_following(element, document->root);
}

/* A condition that asks for the event's name tells apart events that the descriptors do not. */
static void add_names_asked_for(Document *document, const XmlElement *xml)
{
    const char *texts[] = {xml_attribute(xml, "cond"), xml_attribute(xml, "expr"),
                           element_is(document, xml, "script") ? xml->text : NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!texts[i] || !strstr(texts[i], "_event.name"))
            continue;
        const Tokens tokens = code_tokens(document->arena, texts[i], document->dialect);
        for (size_t j = 1; j + 1 < tokens.count; j++) {
            const Token *sign = &tokens.items[j];
            const Token *name = token_is(sign + 1, "_event")   ? sign - 1
                                : token_is(sign - 1, "name )") ? sign + 1
                                                               : sign;
            if (token_is(sign, "== === != !==") && name->kind == TOKEN_STRING && *name->text &&
                !strchr(name->text, ' ') && alphabet_listens_to(document, name->text))
                add_signal(document, name->text, xml->position);
        }
    }
}

void alphabet_collect(Document *document)
{
    Arena *arena = document->arena;
    VEC(ScxmlSignal) named = {0};
    for (const XmlElement *xml = document->root->first_child; xml;
         xml = document_following(document, xml)) {
        const bool listens = element_is(document, xml, "transition");
        if (!listens && !element_is(document, xml, "raise") && !element_is(document, xml, "send"))
            continue;
        const StringVec words = attribute_words(arena, xml, "event");
        for (size_t i = 0; i < words.count; i++) {
            const char *name = listens ? prefix_of(arena, words.items[i]) : words.items[i];
            if (listens)
                add_descriptor(document, name);
            if (*name && (listens || !content_leaves_chart(xml)))
                VEC_PUSH(arena, &named, (ScxmlSignal){name, xml_attribute_position(xml, "event")});
        }
    }
    for (size_t i = 0; i < named.count; i++)
        add_signal(document, named.items[i].name, named.items[i].position);
    for (const XmlElement *xml = document->root->first_child; xml;
         xml = document_following(document, xml))
        add_names_asked_for(document, xml);
    for (size_t i = 0; i < document->identified.count; i++) {
        const ChartState *state = document->identified.items[i];
        if (can_complete(state))
            add_signal(document, string_format(arena, DONE_STATE "%s", state->label),
                       state->position);
    }
    const char *other = "other";
    while (intern_find_string(&document->alphabet.names, other) != NO_INDEX)
        other = string_format(arena, "%s_event", other);
    add_signal(document, other, document->root->position);
    document->alphabet.other = other;
}

IndexVec alphabet_match(const Document *document, const StringVec *descriptors)
{
    const Alphabet *alphabet = &document->alphabet;
    IndexVec signals = {0};
    for (size_t i = 0; i < descriptors->count; i++) {
        const char *prefix = prefix_of(document->arena, descriptors->items[i]);
        const IndexVec *matches =
            &alphabet->matches.items[intern_find_string(&alphabet->prefixes, prefix)];
        VEC_APPEND(document->arena, &signals, matches);
    }
    signals.count = sort_unique_indices(signals.items, signals.count);
    return signals;
}
