#include "frontend/import/scxml/document.h"

#include "base/doc_read.h"
#include "frontend/language/lexer.h"

#include <string.h>

bool element_is(const Document *document, const XmlElement *element, const char *name)
{
    return string_equal(element->name, name) && string_equal(element->uri, document->root->uri);
}

StringVec attribute_words(Arena *arena, const XmlElement *element, const char *name)
{
    const char *value = xml_attribute(element, name);
    const char *words = value ? words_of(arena, value, strlen(value)) : "";
    return *words ? string_split(arena, words, ' ') : (StringVec){0};
}

Snippet attribute_snippet(const Document *document, const XmlElement *element, const char *name)
{
    return (Snippet){xml_attribute(element, name), xml_attribute_position(element, name),
                     document->dialect};
}

ChartState *document_state(const Document *document, const char *id)
{
    const Index found = intern_find_string(&document->ids, id);
    return found == NO_INDEX ? NULL : document->identified.items[found];
}

void check_child(Document *document, const XmlElement *child, const char *const *expected)
{
    if (!element_is(document, child, child->name) || words_find(expected, child->name) != NO_INDEX)
        return;
    diag_error(document->diag, child->position, "<%s> cannot stand in <%s>", child->name,
               child->parent->name);
    words_suggest(document->diag, child->name, expected);
}
