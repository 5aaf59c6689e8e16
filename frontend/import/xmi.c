/* In XMI 1.x an element such as <UML:State.entry> is a property, and wraps the objects that are its
 * values. In XMI 2.x the element <entry> is the property and the object at once. */
#include "frontend/import/xmi.h"

#include "base/files.h"
#include "base/utf8.h"
#include "frontend/language/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *after_last(const char *text, char separator)
{
    const char *last = strrchr(text, separator);
    return last ? last + 1 : text;
}

static bool is_wrapper(const XmlElement *element)
{
    const char *last = after_last(element->name, '.');
    return last != element->name && islower((unsigned char)*last);
}

static bool is_extension(const XmlElement *element)
{
    return word_is_any(element->name, "Extension extension XMI.extension XMI.extensions");
}

/* xmi:id is xmi.id in version 1. */
static const char *own_attribute(const XmlElement *element, const char *name, const char *old_name)
{
    const char *value = xml_prefixed_attribute(element, name);
    return value ? value : xml_attribute(element, old_name);
}

/* What an element that only points at an object says; NULL for any other. */
static const char *reference_of(const XmlElement *element)
{
    const char *id = own_attribute(element, "idref", "xmi.idref");
    return id ? id : xml_attribute(element, "href");
}

/* Files. */

static void identify(Arena *arena, XmiFile *file, const char *id, const XmlElement *object)
{
    if (intern_string(arena, &file->ids, id).is_new)
        VEC_PUSH(arena, &file->identified, object);
}

static const XmlElement *identified(const XmiFile *file, const char *id)
{
    const Index found = intern_find_string(&file->ids, id);
    return found == NO_INDEX ? NULL : file->identified.items[found];
}

static void index_id(Arena *arena, XmiFile *file, const XmlElement *element)
{
    const char *id = own_attribute(element, "id", "xmi.id");
    if (id && !reference_of(element))
        identify(arena, file, id, element);
}

/* Of elements with the same id the first counts, and one in an extension only if it is alone. */
static void index_ids(Arena *arena, XmiFile *file)
{
    for (const XmlElement *object = file->root; object; object = xmi_next(object, file->root))
        index_id(arena, file, object);
    for (const XmlElement *any = file->root; any; any = xml_following(any, file->root))
        index_id(arena, file, any);
}

/* One file has one key, by whatever path it is reached. */
static Interned intern_path(Xmi *xmi, const char *path)
{
    struct stat status;
    const char *key = stat(path, &status) != 0 ? path
                                               : string_format(xmi->arena, "%llu:%llu",
                                                               (unsigned long long)status.st_dev,
                                                               (unsigned long long)status.st_ino);
    const Interned interned = intern_string(xmi->arena, &xmi->paths, key);
    if (interned.is_new)
        VEC_PUSH(xmi->arena, &xmi->files, ARENA_NEW(xmi->arena, XmiFile));
    return interned;
}

const XmlElement *xmi_open(Xmi *xmi, const Source *source)
{
    const Index index = intern_path(xmi, source->path).index;
    XmiFile *file = xmi->files.items[index];
    if (!file->root) {
        file->root = xml_read(xmi->arena, source, xmi->diag);
        index_ids(xmi->arena, file);
        const char *exporter = xmi_text(xml_child(file->root, "Documentation"), "exporter");
        file->is_percent_encoded = exporter && string_equal(exporter, "StarUML");
    }
    return file->root;
}

static const char *percent_decoded(Arena *arena, const char *text)
{
    Text decoded = text_new(arena);
    for (; *text; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            text_add_char(&decoded, (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16));
            text += 2;
        } else {
            text_add_char(&decoded, *text);
        }
    }
    return text_string(&decoded);
}

/* A place in an Eclipse workspace, or on the author's disk, is looked for beside the model. */
static const char *local_path(Arena *arena, const XmlElement *element, const char *location)
{
    const char *folder = path_folder(arena, element->position.source->path);
    const bool has_scheme = location[strcspn(location, ":/")] == ':';
    if (has_scheme && !string_starts_with(location, "platform:/resource/") &&
        !string_starts_with(location, "file:"))
        return NULL;
    const char *name = percent_decoded(arena, has_scheme ? after_last(location, '/') : location);
    const char *path = path_join(arena, folder, name);
    const bool is_archive = string_ends_with(path, "zip");
    return path_is_file(path) && !is_archive ? path : NULL;
}

const XmlElement *xmi_open_beside(Xmi *xmi, const XmlElement *element, const char *location)
{
    const Index named = intern_find_string(&xmi->paths, location);
    if (named != NO_INDEX)
        return xmi->files.items[named]->root;
    const char *path = local_path(xmi->arena, element, location);
    if (!path)
        return NULL;
    const Interned interned = intern_path(xmi, path);
    if (!interned.is_new)
        return xmi->files.items[interned.index]->root;
    const Source *source = source_read(xmi->arena, path, element->position, xmi->diag);
    return source ? xmi_open(xmi, source) : NULL;
}

static XmiFile *file_of(const Xmi *xmi, const XmlElement *element)
{
    size_t at = 0;
    while (!xmi->files.items[at]->root ||
           xmi->files.items[at]->root->position.source != element->position.source)
        at++;
    return xmi->files.items[at];
}

void xmi_name_file(Xmi *xmi, const char *uri, const XmlElement *root)
{
    XmiFile *file = file_of(xmi, root);
    if (intern_string(xmi->arena, &xmi->paths, uri).is_new)
        VEC_PUSH(xmi->arena, &xmi->files, file);
}

void xmi_identify(Xmi *xmi, const XmlElement *object, const char *id)
{
    identify(xmi->arena, file_of(xmi, object), id, object);
}

/* References. */

static const char *child_key(Arena *arena, const XmlElement *parent, const char *segment)
{
    return string_format(arena, "%u/%s", parent->number, segment);
}

static void index_child(Arena *arena, XmiFile *file, const XmlElement *child, const char *segment)
{
    if (intern_string(arena, &file->child_keys, child_key(arena, child->parent, segment)).is_new)
        VEC_PUSH(arena, &file->children, child);
}

/* segment = '@' property [ '.' index ] | name */
static void index_children(Arena *arena, XmiFile *file, const XmlElement *parent)
{
    Interner roles = {0};
    IndexVec counts = {0};
    XML_FOR_CHILDREN(child, parent)
    {
        const Index role = intern_string(arena, &roles, child->name).index;
        if (role >= counts.count) {
            VEC_PUSH(arena, &counts, 0);
            index_child(arena, file, child, string_format(arena, "@%s", child->name));
        }
        index_child(arena, file, child,
                    string_format(arena, "@%s.%u", child->name, counts.items[role]++));
        if (xml_attribute(child, "name"))
            index_child(arena, file, child, xml_attribute(child, "name"));
    }
}

static const XmlElement *follow_segment(Arena *arena, XmiFile *file, const XmlElement *from,
                                        const char *segment)
{
    if (xmi_intern(arena, &file->indexed_parents, from).is_new)
        index_children(arena, file, from);
    const Index found = intern_find_string(&file->child_keys, child_key(arena, from, segment));
    return found == NO_INDEX ? NULL : file->children.items[found];
}

/* path = '/' [ index ] { '/' segment } */
static const XmlElement *follow_path(const Xmi *xmi, XmiFile *file, const char *path)
{
    const StringVec segments = string_split(xmi->arena, path + 1, '/');
    const XmlElement *object = file->root;
    if (string_equal(object->name, "XMI")) {
        int64_t index = 0;
        string_to_integer(segments.items[0], &index);
        if (file->tops.count == 0)
            file->tops = xmi_contents(xmi, file->root);
        object = (uint64_t)index < file->tops.count ? file->tops.items[index] : NULL;
    }
    for (size_t i = 1; object && i < segments.count; i++)
        object = follow_segment(xmi->arena, file, object, segments.items[i]);
    return object;
}

static const XmlElement *find_in(const Xmi *xmi, XmiFile *file, const char *fragment)
{
    const XmlElement *object = identified(file, fragment);
    return !object && *fragment == '/' ? follow_path(xmi, file, fragment) : object;
}

/* MagicDraw's ids say nothing, but it adds the path of what they name. */
static const XmlElement *proxy_new(Xmi *xmi, const XmlElement *from, const char *reference,
                                   Position position)
{
    const XmlElement *extension = xml_child(xml_child(from, "Extension"), "referenceExtension");
    const char *path = extension && reference_of(from) ? xmi_text(extension, "referentPath") : NULL;
    const char *name = path ? after_last(path, ':') : after_last(after_last(reference, '#'), '/');
    const XmlAttribute attributes[] = {{"name", "", name}, {"href", "", reference}};
    const XmlElement proxy = {
        .name = "",
        .prefix = "",
        .uri = "",
        .text = "",
        .tag = "",
        .position = position,
        .attribute_count = COUNT_OF(attributes),
        .attributes = ARENA_COPY(xmi->arena, XmlAttribute, attributes, COUNT_OF(attributes))};
    return ARENA_COPY(xmi->arena, XmlElement, &proxy, 1);
}

bool xmi_is_proxy(const XmlElement *object)
{
    return *object->name == '\0';
}

typedef struct {
    Xmi *xmi;
    bool is_lenient;
    XmiObjects found;
} Gathering;

/* reference = id | path | [ file ] '#' ( id | path )
 * A link into another file is followed once, and then serves as an id in the file that has it. */
static const XmlElement *follow(Xmi *xmi, const XmlElement *from, const char *reference,
                                bool *has_file)
{
    const char *hash = strchr(reference, '#');
    *has_file = true;
    if (!hash || hash == reference)
        return find_in(xmi, file_of(xmi, from), hash ? hash + 1 : reference);
    const XmlElement *object = identified(file_of(xmi, from), reference);
    if (object)
        return object;
    const XmlElement *root =
        xmi_open_beside(xmi, from, string_slice(xmi->arena, reference, (size_t)(hash - reference)));
    *has_file = root != NULL;
    object = root ? find_in(xmi, file_of(xmi, root), hash + 1) : NULL;
    if (object)
        identify(xmi->arena, file_of(xmi, from), reference, object);
    return object;
}

static void gather_reference(Gathering *gathering, const XmlElement *from, const char *attribute,
                             const char *reference)
{
    Xmi *xmi = gathering->xmi;
    bool has_file;
    const XmlElement *object = follow(xmi, from, reference, &has_file);
    if (!object && (!has_file || gathering->is_lenient))
        object = proxy_new(xmi, from, reference, xml_attribute_position(from, attribute));
    if (object) {
        VEC_PUSH(xmi->arena, &gathering->found, object);
        return;
    }
    diag_error(xmi->diag, xml_attribute_position(from, attribute),
               "this refers to '%s', but no element has that id", reference);
    diag_hint(xmi->diag, "export the whole model, or remove the reference");
}

/* references = { [ type ] reference }, where only a link can have a type */
static void gather_attribute(Gathering *gathering, const XmlElement *object,
                             const XmlAttribute *attribute)
{
    const StringVec words = string_split(gathering->xmi->arena, attribute->value, ' ');
    for (size_t i = 0; i < words.count; i++) {
        const bool is_type = i + 1 < words.count && strchr(words.items[i + 1], '#') &&
                             strchr(words.items[i], ':') && !strchr(words.items[i], '#');
        if (*words.items[i] && !is_type)
            gather_reference(gathering, object, attribute->name, words.items[i]);
    }
}

static void gather_element(Gathering *gathering, const XmlElement *element)
{
    if (reference_of(element))
        gather_reference(gathering, element, "href", reference_of(element));
    else
        VEC_PUSH(gathering->xmi->arena, &gathering->found, element);
}

static XmiObjects gather(Gathering gathering, const XmlElement *object, const char *properties)
{
    if (!object)
        return gathering.found;
    for (uint32_t i = 0; i < object->attribute_count; i++)
        if (!*object->attributes[i].prefix && word_is_any(object->attributes[i].name, properties))
            gather_attribute(&gathering, object, &object->attributes[i]);
    XML_FOR_CHILDREN(child, object)
    {
        if (!word_is_any(after_last(child->name, '.'), properties))
            continue;
        if (!is_wrapper(child))
            gather_element(&gathering, child);
        else
            for (const XmlElement *value = child->first_child; value; value = value->next)
                gather_element(&gathering, value);
    }
    return gathering.found;
}

XmiObjects xmi_values(Xmi *xmi, const XmlElement *object, const char *properties)
{
    return gather((Gathering){xmi}, object, properties);
}

const XmlElement *xmi_value(Xmi *xmi, const XmlElement *object, const char *properties)
{
    const XmiObjects values = xmi_values(xmi, object, properties);
    return values.count > 0 ? values.items[0] : NULL;
}

const XmlElement *xmi_value_or_proxy(Xmi *xmi, const XmlElement *object, const char *properties)
{
    const XmiObjects values = gather((Gathering){xmi, .is_lenient = true}, object, properties);
    return values.count > 0 ? values.items[0] : NULL;
}

bool xmi_require(Xmi *xmi, const XmlElement *object)
{
    if (!object || !xmi_is_proxy(object))
        return object != NULL;
    diag_error(xmi->diag, object->position, "'%s' is needed, but its file cannot be read",
               xml_attribute(object, "href"));
    diag_hint(xmi->diag,
              "only local files are read; put it there, or link to it by a relative path");
    return false;
}

/* Objects. */

const char *xmi_type(const XmlElement *object)
{
    const char *type = xml_prefixed_attribute(object, "type");
    return type ? after_last(type, ':') : after_last(object->name, '.');
}

bool xmi_is(const XmlElement *object, const char *types)
{
    return object && word_is_any(xmi_type(object), types);
}

static const XmlElement *property_element(const XmlElement *object, const char *property)
{
    const XmlElement *child = object->first_child;
    while (child && !string_equal(after_last(child->name, '.'), property))
        child = child->next;
    return child;
}

const char *xmi_text(const XmlElement *object, const char *property)
{
    const char *value = object ? xml_attribute(object, property) : NULL;
    const XmlElement *child = object && !value ? property_element(object, property) : NULL;
    if (!child)
        return value;
    value = own_attribute(child, "value", "xmi.value");
    return value ? value : child->text;
}

Position xmi_text_position(const XmlElement *object, const char *property)
{
    const XmlElement *child = property_element(object, property);
    return child ? child->position : xml_attribute_position(object, property);
}

bool xmi_flag(const XmlElement *object, const char *property)
{
    const char *text = xmi_text(object, property);
    return text && word_is_any(text, "true True 1");
}

/* Its early versions did not, and there a text may have spaces. */
const char *xmi_prose(const Xmi *xmi, const XmlElement *object, const char *property)
{
    const char *text = xmi_text(object, property);
    const bool is_encoded = text && strchr(text, '%') && !strpbrk(text, " <>") &&
                            file_of(xmi, object)->is_percent_encoded;
    return is_encoded ? utf8_repaired(xmi->arena, percent_decoded(xmi->arena, text)) : text;
}

const char *xmi_name(const Xmi *xmi, const XmlElement *object)
{
    const char *name = xmi_prose(xmi, object, "name");
    return name ? words_of(xmi->arena, name, strlen(name)) : "";
}

static bool is_object(const XmlElement *element)
{
    return !is_wrapper(element) && !is_extension(element) && !reference_of(element);
}

XmiObjects xmi_contents(const Xmi *xmi, const XmlElement *object)
{
    XmiObjects contents = {0};
    for (const XmlElement *at = xml_following(object, object); at;) {
        if (is_object(at))
            VEC_PUSH(xmi->arena, &contents, at);
        at =
            is_wrapper(at) && !is_extension(at) ? xml_following(at, object) : xml_after(at, object);
    }
    return contents;
}

const XmlElement *xmi_container(const XmlElement *object)
{
    return object->parent && is_wrapper(object->parent) ? object->parent->parent : object->parent;
}

const char *xmi_role(const XmlElement *object)
{
    return object->parent && is_wrapper(object->parent) ? after_last(object->parent->name, '.')
                                                        : object->name;
}

const XmlElement *xmi_next(const XmlElement *object, const XmlElement *top)
{
    do
        object = is_extension(object) ? xml_after(object, top) : xml_following(object, top);
    while (object && !is_object(object));
    return object;
}

Interned xmi_intern(Arena *arena, Interner *interner, const XmlElement *object)
{
    return intern_bytes(arena, interner, &object, sizeof object);
}

Index xmi_find(const Interner *interner, const XmlElement *object)
{
    return intern_find_bytes(interner, &object, sizeof object);
}
