/* The XML form (bench.xsd) becomes the document that the YAML form is, with the places of its own
 * elements, so that one reader checks both. Attributes are keys; only the nesting differs. */
#include "base/doc_read.h"
#include "base/xml.h"
#include "mtcore/bench/reader.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag;
} Converter;

static Doc *put_at(const Converter *converter, Doc *map, const char *key, Position at, Doc *value)
{
    if (doc_get(map, key)) {
        diag_error(converter->diag, at, "'%s' is given twice", key);
        return value;
    }
    doc_put(map, key, doc_at(value, at));
    VEC_LAST(&map->entries).key_position = at;
    return value;
}

static Doc *attributes_of(const Converter *converter, const XmlElement *element)
{
    Doc *map = doc_at(doc_map(converter->arena), element->position);
    for (size_t i = 0; i < element->attribute_count; i++) {
        const XmlAttribute *attribute = &element->attributes[i];
        if (!*attribute->prefix)
            put_at(converter, map, attribute->name,
                   xml_attribute_position(element, attribute->name),
                   doc_string(converter->arena, attribute->value));
    }
    return map;
}

/* The child's place among the names; NO_INDEX after reporting another. */
static Index child_kind(const Converter *converter, const XmlElement *child,
                        const char *const *names)
{
    const Index kind = words_find(names, child->name);
    if (kind != NO_INDEX)
        return kind;
    diag_error(converter->diag, child->position, "<%s> has no element <%s>", child->parent->name,
               child->name);
    words_suggest(converter->diag, child->name, names);
    return NO_INDEX;
}

/* The element's one attribute, under which its content is filed. */
static const char *key_of(const Converter *converter, const XmlElement *element, const char *name)
{
    const Doc *attributes = attributes_of(converter, element);
    const char *what = string_format(converter->arena, "<%s>", element->name);
    doc_check_keys(converter->diag, attributes, what, WORDS(name));
    return doc_text(doc_require(converter->diag, attributes, name, what));
}

static Doc *text_of(const Converter *converter, const XmlElement *element)
{
    if (element->first_child)
        diag_error(converter->diag, element->first_child->position, "<%s> holds only text",
                   element->name);
    return doc_at(doc_string(converter->arena, string_trim(converter->arena, element->text)),
                  element->position);
}

static void refuse_text(const Converter *converter, const XmlElement *element)
{
    if (*element->text)
        diag_error(converter->diag, element->position, "<%s> holds no text", element->name);
}

/* instance = <instance type> (<file name>path</file> | <text name>text</text>)* */
static void convert_instance(const Converter *converter, const XmlElement *element, Doc *size)
{
    const char *type = key_of(converter, element, "type");
    Doc *instance = doc_map(converter->arena);
    refuse_text(converter, element);
    XML_FOR_CHILDREN(child, element)
    {
        const Index kind = child_kind(converter, child, WORDS("file", "text"));
        const char *name = kind == NO_INDEX ? NULL : key_of(converter, child, "name");
        Doc *part = text_of(converter, child);
        if (kind == 1) {
            Doc *text = part;
            part = doc_map(converter->arena);
            put_at(converter, part, "text", child->position, text);
        }
        if (name)
            put_at(converter, instance, name, child->position, part);
    }
    if (type)
        put_at(converter, size, type, element->position, instance);
}

/* problem = <problem name description> (<size name> instance+)+ | <problem folder> */
static Doc *convert_problem(const Converter *converter, const XmlElement *element)
{
    Doc *problem = attributes_of(converter, element);
    Doc *sizes = doc_list(converter->arena);
    XML_FOR_CHILDREN(child, element)
    {
        if (child_kind(converter, child, WORDS("size")) == NO_INDEX)
            continue;
        Doc *size = doc_push(sizes, attributes_of(converter, child));
        refuse_text(converter, child);
        XML_FOR_CHILDREN(instance, child)
        if (child_kind(converter, instance, WORDS("instance")) != NO_INDEX)
            convert_instance(converter, instance, size);
    }
    if (doc_count(sizes) > 0)
        put_at(converter, problem, "sizes", element->first_child->position, sizes);
    return problem;
}

/* planner = <planner name command type optimal solved unsolvable> <figure name>pattern</figure>* */
static Doc *convert_planner(const Converter *converter, const XmlElement *element)
{
    Doc *planner = attributes_of(converter, element);
    Doc *figures =
        put_at(converter, planner, "figures", element->position, doc_map(converter->arena));
    XML_FOR_CHILDREN(child, element)
    {
        const bool is_figure = child_kind(converter, child, WORDS("figure")) != NO_INDEX;
        const char *name = is_figure ? key_of(converter, child, "name") : NULL;
        if (name)
            put_at(converter, figures, name, child->position, text_of(converter, child));
    }
    return planner;
}

static void push_under(const Converter *converter, Doc *map, const char *key, Doc *item)
{
    Doc *list = doc_get(map, key);
    if (!list || list->kind != DOC_LIST)
        list = put_at(converter, map, key, item->position, doc_list(converter->arena));
    doc_push(list, item);
}

/* benchmark = <bench name runs jobs results> <limits seconds megabytes>? planner+ problem+ */
Doc *bench_document_from_xml(Arena *arena, const Source *source, Diagnostics *diag)
{
    const XmlElement *root = xml_read(arena, source, diag);
    if (root && !string_equal(root->name, "bench"))
        diag_error(diag, root->position, "the root of a benchmark is <bench>, not <%s>",
                   root->name);
    if (!root || !string_equal(root->name, "bench"))
        return NULL;
    const Converter converter = {arena, diag};
    Doc *doc = attributes_of(&converter, root);
    refuse_text(&converter, root);
    XML_FOR_CHILDREN(child, root)
    {
        const Index kind = child_kind(&converter, child, WORDS("limits", "planner", "problem"));
        if (kind == 0)
            put_at(&converter, doc, "limits", child->position, attributes_of(&converter, child));
        else if (kind == 1)
            push_under(&converter, doc, "planners", convert_planner(&converter, child));
        else if (kind == 2)
            push_under(&converter, doc, "problems", convert_problem(&converter, child));
        if (kind != NO_INDEX)
            refuse_text(&converter, child);
    }
    return doc;
}
