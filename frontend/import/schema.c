#include "frontend/import/schema.h"

#include "frontend/model/value.h"

#include <ctype.h>
#include <string.h>

Schema schema_new(Arena *arena)
{
    return (Schema){.arena = arena, .domains = domains_new(arena)};
}

/* A colon would end an object's name in `name:Class`. */
Index schema_add_class(Schema *schema, const char *label, Position position, bool is_abstract)
{
    const char *name = !*label              ? "Class"
                       : strchr(label, ':') ? string_slug(schema->arena, label, '_')
                                            : label;
    VEC_PUSH(schema->arena, &schema->classes, (SchemaClass){label, name, position, is_abstract});
    return (Index)schema->classes.count - 1;
}

SchemaField *schema_add_field(Schema *schema, SchemaField shape, const StringVec *literals)
{
    SchemaField *field = ARENA_COPY(schema->arena, SchemaField, &shape, 1);
    field->name = field->label;
    if (!schema_field_is_link(field))
        field->domain = domain_of_enumeration(&schema->domains, literals);
    for (size_t i = 0; !schema_field_is_link(field) && i < literals->count; i++)
        intern_string(schema->arena, &schema->literals, literals->items[i]);
    if (!schema_field_is_link(field) && literals->count > 0 && snippet_is_empty(&field->initial))
        field->initial.text = literals->items[0];
    VEC_PUSH(schema->arena, &schema->classes.items[field->owner].own, field);
    if (field->is_containment)
        VEC_PUSH(schema->arena, &schema->containments, field);
    return field;
}

static bool find_ancestors(Schema *schema, Index index, Index *seen_by)
{
    SchemaClass *class = &schema->classes.items[index];
    VEC_PUSH(schema->arena, &class->ancestors, index);
    for (size_t i = 0; i < class->ancestors.count; i++) {
        const IndexVec *supers = &schema->classes.items[class->ancestors.items[i]].supers;
        for (size_t j = 0; j < supers->count; j++) {
            if (supers->items[j] == index)
                return false;
            if (seen_by[supers->items[j]] != index + 1)
                VEC_PUSH(schema->arena, &class->ancestors, supers->items[j]);
            seen_by[supers->items[j]] = index + 1;
        }
    }
    return true;
}

/* Of two fields with one name in a class, the one that is declared further down gives way. */
static void inherit_fields(Schema *schema, SchemaClass *class)
{
    Interner taken = {0};
    for (size_t i = class->ancestors.count; i-- > 0;) {
        const SchemaClass *owner = &schema->classes.items[class->ancestors.items[i]];
        for (size_t j = 0; j < owner->own.count; j++) {
            SchemaField *field = owner->own.items[j];
            if (!intern_string(schema->arena, &taken, field->name).is_new)
                field->name = intern_fresh_name(
                    schema->arena, &taken,
                    string_format(schema->arena, "%s_%s", owner->name, field->label), "_");
            VEC_PUSH(schema->arena, &class->fields, field);
        }
    }
}

bool schema_inherit(Schema *schema, Diagnostics *diag)
{
    Index *seen_by = ARENA_ARRAY(schema->arena, Index, schema->classes.count);
    for (Index i = 0; i < schema->classes.count; i++) {
        SchemaClass *class = &schema->classes.items[i];
        if (!find_ancestors(schema, i, seen_by)) {
            diag_error(diag, class->position, "the class '%s' extends itself", class->label);
            diag_hint(diag, "remove one of the generalizations on that ring");
            return false;
        }
        inherit_fields(schema, class);
        for (size_t j = 0; j < class->ancestors.count; j++)
            VEC_PUSH(schema->arena, &schema->classes.items[class->ancestors.items[j]].descendants,
                     i);
    }
    return true;
}

bool schema_is_a(const Schema *schema, Index class, Index ancestor)
{
    return index_vec_find(&schema->classes.items[class].ancestors, ancestor) != NO_INDEX;
}

bool schema_overlap(const Schema *schema, Index a, Index b)
{
    const IndexVec *descendants = &schema->classes.items[a].descendants;
    for (size_t i = 0; i < descendants->count; i++)
        if (schema_is_a(schema, descendants->items[i], b))
            return true;
    return false;
}

const char *schema_role_name(Arena *arena, const SchemaClass *class)
{
    const char *name = *class->label ? class->label : class->name;
    return string_format(arena, "%c%s", tolower((unsigned char)*name), name + 1);
}

SchemaField *schema_field(const Schema *schema, Index class, const char *label)
{
    const SchemaFields *fields = &schema->classes.items[class].fields;
    for (size_t i = fields->count; i-- > 0;)
        if (string_equal(fields->items[i]->label, label))
            return fields->items[i];
    return NULL;
}

Term schema_read(const Schema *schema, Term object, const SchemaField *field)
{
    return term_field(schema->arena, object, field->name, field->sort, field->domain);
}

Term schema_extent(const Schema *schema, Index class)
{
    return term_name(schema->arena, schema->classes.items[class].name, SORT_OBJECTS, class);
}

Term schema_blank(Schema *schema, Translator *translator, const SchemaField *field)
{
    const char *written = snippet_is_empty(&field->initial) ? NULL : field->initial.text;
    const Syntax *code = code_read_expression(schema->arena, &field->initial);
    const bool is_bare = written && field->sort == SORT_SYMBOL && !strpbrk(written, "'\"(:#") &&
                         !string_equal(written, "null");
    const Term declared = is_bare ? term_symbol(translator, written)
                          : code  ? term_translate(translator, code)
                                  : NO_TERM;
    if (declared.is_constant && term_fits(translator, field->sort, field->domain, declared))
        return declared;
    const Term blank = field->sort == SORT_BOOL      ? term_truth(false)
                       : field->sort == SORT_INTEGER ? term_integer(translator, 0)
                                                     : term_null();
    term_fits(translator, field->sort, field->domain, blank);
    return blank;
}

void schema_close(Schema *schema)
{
    domains_close(&schema->domains);
    for (size_t i = 0; i < schema->classes.count; i++) {
        SchemaClass *class = &schema->classes.items[i];
        class->name = intern_fresh_name(schema->arena, &schema->domains.names, class->name, "_");
    }
}

static Doc *field_type(Schema *schema, const SchemaField *field, Diagnostics *diag)
{
    Arena *arena = schema->arena;
    if (schema_field_is_link(field))
        return doc_string(arena,
                          string_format(arena, "%s%s", field->sort == SORT_OBJECTS ? "many " : "",
                                        schema->classes.items[field->domain].name));
    const Quantity quantity = {
        string_format(arena, "%s.%s", schema->classes.items[field->owner].name, field->name),
        field->type_name, field->position, field->sort, field->domain};
    Doc *type = domain_type(&schema->domains, &quantity, diag);
    if (!field->is_hidden)
        return type;
    Doc *hidden = doc_map(arena);
    doc_put(hidden, "type", type);
    doc_put_bool(hidden, "hidden", true);
    return hidden;
}

static Doc *describe_class(Schema *schema, const SchemaClass *class, Diagnostics *diag)
{
    Arena *arena = schema->arena;
    Doc *map = doc_at(doc_map(arena), class->position);
    if (class->is_abstract)
        doc_put_bool(map, "abstract", true);
    Doc *supers = doc_at(doc_list(arena), class->position);
    for (size_t i = 0; i < class->supers.count; i++)
        doc_push(supers, doc_string(arena, schema->classes.items[class->supers.items[i]].name));
    doc_put_unless_empty(map, "extends", supers);
    if (class->max > 0)
        doc_put_count(map, "max", class->max);
    Doc *attributes = doc_map(arena);
    Doc *links = doc_map(arena);
    for (size_t i = 0; i < class->own.count; i++) {
        const SchemaField *field = class->own.items[i];
        doc_put(schema_field_is_link(field) ? links : attributes, field->name,
                doc_at(field_type(schema, field, diag), field->position));
    }
    doc_put_unless_empty(map, "attributes", attributes);
    doc_put_unless_empty(map, "links", links);
    return map;
}

Doc *schema_describe(Schema *schema, Doc *model_name, Doc *objects, Doc *operations,
                     Diagnostics *diag)
{
    Doc *classes = doc_map(schema->arena);
    for (size_t i = 0; i < schema->classes.count; i++)
        doc_put(classes, schema->classes.items[i].name,
                describe_class(schema, &schema->classes.items[i], diag));
    Doc *description = doc_at(doc_map(schema->arena), model_name->position);
    doc_put(description, "model", model_name);
    doc_put_unless_empty(description, "types", schema->domains.types);
    doc_put_unless_empty(description, "classes", classes);
    doc_put_unless_empty(description, "objects", objects);
    doc_put_unless_empty(description, "operations", operations);
    description->is_guessed = schema->domains.are_calculated;
    return description;
}
