/* Objects in XMI 1.x and 2.x, whatever their metamodel. XMI lets a property be an attribute or a
 * child element, and its value be contained, named by id or path, or named by a link into another
 * file; these functions hide which. An object is its element.
 *
 * The only files that are opened are plain local ones that a followed link names. A link that leads
 * anywhere else gives a proxy: an object that has a `name` and an `href`, and nothing more. */
#ifndef FRONTEND_IMPORT_XMI_H
#define FRONTEND_IMPORT_XMI_H

#include "base/intern.h"
#include "base/xml.h"

typedef VEC(const XmlElement *) XmiObjects;

typedef struct {
    const XmlElement *root; /* NULL if the file cannot be read */
    bool is_percent_encoded;
    Interner ids;
    XmiObjects identified;

    /* For references that are paths; filled as far as they are followed. */
    XmiObjects tops;
    Interner indexed_parents, child_keys;
    XmiObjects children;
} XmiFile;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Interner paths;
    VEC(XmiFile *) files;
} Xmi;

/* The root element; NULL after errors. */
const XmlElement *xmi_open(Xmi *xmi, const Source *source);

/* The root element of a file that is named relative to the element's own, or NULL. */
const XmlElement *xmi_open_beside(Xmi *xmi, const XmlElement *element, const char *location);

/* Lets links reach an open file by a name that is no path, and an object by a further id. */
void xmi_name_file(Xmi *xmi, const char *uri, const XmlElement *root);
void xmi_identify(Xmi *xmi, const XmlElement *object, const char *id);

/* The name of its metaclass, or where the file leaves that out, of the property that holds it. */
const char *xmi_type(const XmlElement *object);

/* `types` stand between spaces. The object may be NULL. */
bool xmi_is(const XmlElement *object, const char *types);

/* A property that is text, or NULL. The object may be NULL. */
const char *xmi_text(const XmlElement *object, const char *property);
Position xmi_text_position(const XmlElement *object, const char *property);
bool xmi_flag(const XmlElement *object, const char *property);

/* The same, for what a person wrote: StarUML escapes that as in a URI. */
const char *xmi_prose(const Xmi *xmi, const XmlElement *object, const char *property);

/* On one line and trimmed; "" if it has none. */
const char *xmi_name(const Xmi *xmi, const XmlElement *object);

/* The values of a property. `properties` are its names in different versions, between spaces.
 * A reference to nothing is an error, but xmi_value_or_proxy makes a proxy of it. */
XmiObjects xmi_values(Xmi *xmi, const XmlElement *object, const char *properties);
const XmlElement *xmi_value(Xmi *xmi, const XmlElement *object, const char *properties);
const XmlElement *xmi_value_or_proxy(Xmi *xmi, const XmlElement *object, const char *properties);

bool xmi_is_proxy(const XmlElement *object);

/* False for NULL, and after an error for a proxy. */
bool xmi_require(Xmi *xmi, const XmlElement *object);

/* The objects that it contains directly, and the one that contains it. */
XmiObjects xmi_contents(const Xmi *xmi, const XmlElement *object);
const XmlElement *xmi_container(const XmlElement *object);

/* The property of its container that holds it. */
const char *xmi_role(const XmlElement *object);

/* The next object in document order within `top`, leaving out tools' own extensions; or NULL. */
const XmlElement *xmi_next(const XmlElement *object, const XmlElement *top);

/* Numbers objects 0, 1, 2, ... as an Interner does strings. */
Interned xmi_intern(Arena *arena, Interner *interner, const XmlElement *object);
Index xmi_find(const Interner *interner, const XmlElement *object);

#endif
