/* XML, read through libxml2 into a small tree. Names are local names, all text is UTF-8, and every
 * element knows where its start tag stands. Nothing is ever fetched: a DTD is not loaded, and an
 * entity declaration is an error. A prefix that was never declared is tolerated. */
#ifndef BASE_XML_H
#define BASE_XML_H

#include "base/diag.h"

enum { XML_MAX_DEPTH = 200 };

/* A namespace declaration is an attribute with the prefix "xmlns"; the default one has no name. */
typedef struct {
    const char *name, *prefix, *value; /* never NULL */
} XmlAttribute;

typedef struct XmlElement XmlElement;

struct XmlElement {
    const char *name, *prefix, *uri; /* never NULL */
    const char *text;                /* the characters directly in it; "" if they are all blank */
    const char *tag;                 /* its '<' in the text of position.source */
    Position position;
    Index number; /* in document order, from 0 */
    uint32_t attribute_count;
    const XmlAttribute *attributes;
    const XmlElement *parent, *first_child, *next;
};

#define XML_FOR_CHILDREN(child, element)                                                           \
    for (const XmlElement *(child) = (element)->first_child; (child); (child) = (child)->next)

/* What the raw bytes of a file declare, if libxml2 knows it; or NULL. */
const char *xml_declared_encoding(Arena *arena, const char *bytes);

/* The root, or NULL after reporting the first fault. */
const XmlElement *xml_read(Arena *arena, const Source *source, Diagnostics *diag);

/* For recognising formats. These look no further than the root's start tag, and accept broken XML
 * so that its reader can say what is wrong. */
bool xml_is_likely(const Source *source);
bool xml_root_is(const Source *source, const char *name);
bool xml_root_mentions(const Source *source, const char *text);

/* The attribute without a prefix, or NULL: "type" never finds xmi:type. */
const char *xml_attribute(const XmlElement *element, const char *name);

/* The attribute that has any prefix, or NULL: "type" finds xmi:type and xsi:type. */
const char *xml_prefixed_attribute(const XmlElement *element, const char *name);

/* Where the value of an attribute without a prefix starts; the element's place if it has none. */
Position xml_attribute_position(const XmlElement *element, const char *name);

/* The first child of that name, or NULL. The element may be NULL, so that calls chain. */
const XmlElement *xml_child(const XmlElement *element, const char *name);

/* The next element in document order within `top`, or NULL; xml_after skips the descendants. */
const XmlElement *xml_following(const XmlElement *element, const XmlElement *top);
const XmlElement *xml_after(const XmlElement *element, const XmlElement *top);

#endif
