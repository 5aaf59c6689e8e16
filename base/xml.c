/* The libxml2 adapter. The parser is given UTF-8 text that we decoded ourselves, and only our own
 * SAX hooks, so it has no way to load anything. Its line numbers are not used: a hook asks for the
 * byte offset, and one cursor that only moves forward turns offsets into lines and columns. */
#include "base/xml.h"

#include "base/intern.h"
#include "base/utf8.h"
#include "base/xml_text.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <string.h>

typedef struct {
    XmlElement *element, *last_child;
    size_t text_start;
} OpenElement;

typedef struct {
    Arena *arena;
    const Source *source;
    Diagnostics *diag;
    xmlParserCtxt *context;
    bool failed;
    Interner names;
    XmlCursor cursor;
    Text text; /* of all open elements, outermost first */
    OpenElement open[XML_MAX_DEPTH];
    size_t depth;
    Index element_count;
    const XmlElement *root;
} Parser;

/* libxml2 passes five pointers for each attribute, and two for each namespace. */
enum { SAX_NAME, SAX_PREFIX, SAX_URI, SAX_VALUE, SAX_VALUE_END, SAX_ATTRIBUTE_SIZE };

static size_t parser_offset(const Parser *parser)
{
    const long offset = xmlByteConsumed(parser->context);
    return offset < 0 || (size_t)offset > parser->source->length ? parser->source->length
                                                                 : (size_t)offset;
}

/* The '<' of the markup that is being read. No attribute's value can hold one. */
static const char *current_tag(const Parser *parser)
{
    const char *at = parser->source->text + parser_offset(parser);
    while (at > parser->source->text && *--at != '<')
        continue;
    return at;
}

static void stop(Parser *parser)
{
    parser->failed = true;
    xmlStopParser(parser->context);
}

static const char *shared_name(Parser *parser, const xmlChar *name)
{
    if (!name)
        return "";
    const Interned interned = intern_string(parser->arena, &parser->names, (const char *)name);
    return intern_string_at(&parser->names, interned.index);
}

/* Unless it may expand entities, libxml2 hands over every ampersand as a character reference. */
static const char *attribute_value(Arena *arena, const xmlChar *start, const xmlChar *end)
{
    static const char ampersand[] = "&#38;";
    char *value = ARENA_ARRAY(arena, char, (size_t)(end - start) + 1);
    char *out = value;
    for (const char *at = (const char *)start; at < (const char *)end;) {
        *out++ = *at;
        at += *at == '&' && string_starts_with(at, ampersand) ? strlen(ampersand) : 1;
    }
    return value;
}

static void read_attributes(Parser *parser, XmlElement *element, const xmlChar **namespaces,
                            size_t namespace_count, const xmlChar **given, size_t given_count)
{
    XmlAttribute *out = ARENA_ARRAY(parser->arena, XmlAttribute, given_count + namespace_count);
    element->attributes = out;
    element->attribute_count = (uint32_t)(given_count + namespace_count);
    for (size_t i = 0; i < given_count; i++, given += SAX_ATTRIBUTE_SIZE)
        *out++ = (XmlAttribute){
            shared_name(parser, given[SAX_NAME]), shared_name(parser, given[SAX_PREFIX]),
            attribute_value(parser->arena, given[SAX_VALUE], given[SAX_VALUE_END])};
    for (size_t i = 0; i < namespace_count; i++, namespaces += 2)
        *out++ = (XmlAttribute){shared_name(parser, namespaces[0]), "xmlns",
                                shared_name(parser, namespaces[1])};
}

static void attach(Parser *parser, XmlElement *element)
{
    if (parser->depth == 0) {
        parser->root = element;
    } else {
        OpenElement *parent = &parser->open[parser->depth - 1];
        element->parent = parent->element;
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    }
    parser->open[parser->depth++] = (OpenElement){element, NULL, parser->text.length};
}

static void on_start(void *self, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    Parser *parser = self;
    XmlElement *element = ARENA_NEW(parser->arena, XmlElement);
    element->tag = current_tag(parser);
    element->position = xml_cursor_advance(&parser->cursor, element->tag);
    if (parser->depth == XML_MAX_DEPTH) {
        diag_error(parser->diag, element->position, "elements are nested more than %d deep",
                   XML_MAX_DEPTH);
        stop(parser);
        return;
    }
    element->name = shared_name(parser, name);
    element->prefix = shared_name(parser, prefix);
    element->uri = shared_name(parser, uri);
    element->number = parser->element_count++;
    read_attributes(parser, element, namespaces, (size_t)namespace_count, attributes,
                    (size_t)(attribute_count - defaulted_count));
    attach(parser, element);
}

static void on_end(void *self, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    Parser *parser = self;
    const OpenElement *open = &parser->open[--parser->depth];
    const char *text = text_string(&parser->text) + open->text_start;
    open->element->text = *utf8_after_blanks(text) ? string_copy(parser->arena, text) : "";
    text_truncate(&parser->text, open->text_start);
}

static void on_characters(void *self, const xmlChar *characters, int size)
{
    Parser *parser = self;
    text_add_bytes(&parser->text, (const char *)characters, (size_t)size);
}

static void refuse_entity(Parser *parser, const xmlChar *name)
{
    const char *text = parser->source->text;
    const char *declaration = strstr(text, "<!ENTITY");
    const size_t offset = declaration ? (size_t)(declaration - text) : parser_offset(parser);
    diag_error(parser->diag, source_position(parser->source, offset),
               "the entity '%s' is declared here, but entity declarations are not read",
               (const char *)name);
    diag_hint(parser->diag, "remove the declaration, and write its text where it is used");
    stop(parser);
}

static void on_entity(void *self, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id,
                      xmlChar *content) // NOLINT(readability-non-const-parameter): a hook's type
{
    (void)type, (void)public_id, (void)system_id, (void)content;
    refuse_entity(self, name);
}

static void on_unparsed_entity(void *self, const xmlChar *name, const xmlChar *public_id,
                               const xmlChar *system_id, const xmlChar *notation)
{
    (void)public_id, (void)system_id, (void)notation;
    refuse_entity(self, name);
}

static const char *mend(const Parser *parser, int code)
{
    if (string_starts_with(parser->source->text + parser_offset(parser), UTF8_NO_BREAK_SPACE))
        return "this is a no-break space; replace it with a plain one";
    if (code == XML_ERR_RESERVED_XML_NAME)
        return "remove all that stands before '<?xml', even blank lines and comments";
    if (code == XML_ERR_LT_IN_ATTRIBUTE)
        return "write '<' as '&lt;'";
    if (code == XML_ERR_NAME_REQUIRED || code == XML_ERR_ENTITYREF_SEMICOL_MISSING)
        return "in text, write '<' as '&lt;' and '&' as '&amp;'";
    if (code == XML_ERR_UNDECLARED_ENTITY || code == XML_WAR_UNDECLARED_ENTITY)
        return "write the character itself, or its number as in '&#160;'";
    if (parser_offset(parser) == parser->source->length)
        return "the file ends too early; export or copy it again";
    return "mend the XML here, or export the file again";
}

#if LIBXML_VERSION >= 21200
typedef const xmlError ReportedError;
#else
typedef xmlError ReportedError;
#endif

/* Faults of namespaces are not fatal, and exporters make many. An unknown entity is not either, if
 * the file names a DTD, but its text would be lost. */
static void on_error(void *self, ReportedError *error)
{
    Parser *parser = self;
    if (error->code == XML_ERR_NO_MEMORY)
        runtime_out_of_memory(arena_runtime(parser->arena));
    if (parser->failed ||
        (error->level != XML_ERR_FATAL && error->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    const char *message = error->message ? error->message : "";
    diag_error(parser->diag, source_position(parser->source, parser_offset(parser)),
               "this is not well-formed XML: %.*s", (int)strcspn(message, "\n"), message);
    diag_hint(parser->diag, "%s", mend(parser, error->code));
    parser->failed = true;
    parser->context->disableSAX = 1;
}

static void parse(Parser *parser)
{
    parser->context = xmlCreateMemoryParserCtxt(parser->source->text, (int)parser->source->length);
    if (!parser->context)
        runtime_out_of_memory(arena_runtime(parser->arena));
    xmlCtxtUseOptions(parser->context, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    *parser->context->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                            .startElementNs = on_start,
                                            .endElementNs = on_end,
                                            .characters = on_characters,
                                            .ignorableWhitespace = on_characters,
                                            .cdataBlock = on_characters,
                                            .entityDecl = on_entity,
                                            .unparsedEntityDecl = on_unparsed_entity,
                                            .serror = on_error};
    parser->context->userData = parser;
    xmlParseDocument(parser->context);
    xmlFreeDoc(parser->context->myDoc); /* made behind our back, for a declared entity */
    xmlFreeParserCtxt(parser->context);
}

const char *xml_declared_encoding(Arena *arena, const char *bytes)
{
    const char *end = string_starts_with(bytes, "<?xml") ? strchr(bytes, '>') : NULL;
    if (!end)
        return NULL;
    const char *empty = string_format(arena, "%.*s><a/>", (int)(end - bytes), bytes);
    xmlDoc *doc = xmlReadMemory(empty, (int)strlen(empty), NULL, NULL,
                                XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    const char *name =
        doc && doc->encoding ? string_copy(arena, (const char *)doc->encoding) : NULL;
    xmlFreeDoc(doc);
    return name;
}

const XmlElement *xml_read(Arena *arena, const Source *source, Diagnostics *diag)
{
    if (source->length == 0) {
        diag_error(diag, source_position(source, 0), "the file is empty");
        return NULL;
    }
    Arena *scratch = arena_new(arena);
    Parser parser = {.arena = arena,
                     .source = source,
                     .diag = diag,
                     .cursor = {source->text, {source, 1, 1}},
                     .text = text_new(scratch)};
    parse(&parser);
    arena_destroy(scratch);
    return parser.failed ? NULL : parser.root;
}

static const char *find_attribute(const XmlElement *element, const char *name, bool prefixed)
{
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const XmlAttribute *attribute = &element->attributes[i];
        if ((*attribute->prefix != '\0') == prefixed && string_equal(attribute->name, name) &&
            !string_equal(attribute->prefix, "xmlns"))
            return attribute->value;
    }
    return NULL;
}

const char *xml_attribute(const XmlElement *element, const char *name)
{
    return find_attribute(element, name, false);
}

const char *xml_prefixed_attribute(const XmlElement *element, const char *name)
{
    return find_attribute(element, name, true);
}

const XmlElement *xml_child(const XmlElement *element, const char *name)
{
    const XmlElement *child = element ? element->first_child : NULL;
    while (child && !string_equal(child->name, name))
        child = child->next;
    return child;
}

const XmlElement *xml_after(const XmlElement *element, const XmlElement *top)
{
    while (element != top && !element->next)
        element = element->parent;
    return element == top ? NULL : element->next;
}

const XmlElement *xml_following(const XmlElement *element, const XmlElement *top)
{
    return element->first_child ? element->first_child : xml_after(element, top);
}
