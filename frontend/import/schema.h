/* Classes as UML and Ecore declare them, with opposite and containment links, which the model
 * language does not have: rewrite.h keeps those consistent. */
#ifndef FRONTEND_IMPORT_SCHEMA_H
#define FRONTEND_IMPORT_SCHEMA_H

#include "frontend/import/term.h"

typedef struct SchemaField {
    const char *label, *name;
    Position position;
    Index owner;
    SnippetSort sort;      /* SORT_OBJECT or SORT_OBJECTS for a link */
    Index domain;          /* of a link, the class that it leads to */
    const char *type_name; /* of an enumeration */
    Snippet initial;
    struct SchemaField *opposite;
    bool is_containment, is_required, is_hidden;
    /* For the importer to keep: whether operations use it, and two objects can share a value. */
    bool is_read, is_written, may_repeat;
} SchemaField;

typedef VEC(SchemaField *) SchemaFields;

typedef struct {
    const char *label, *name;
    Position position;
    bool is_abstract;
    size_t max; /* 0 for the default */
    IndexVec supers;
    SchemaFields own;
    IndexVec ancestors;   /* itself included; set by schema_inherit */
    IndexVec descendants; /* likewise */
    SchemaFields fields;  /* inherited ones included; set by schema_inherit */
} SchemaClass;

typedef struct {
    Arena *arena;
    ImportDomains domains;
    VEC(SchemaClass) classes;
    SchemaFields containments;
    Interner literals; /* of all enumerations */
} Schema;

Schema schema_new(Arena *arena);
Index schema_add_class(Schema *schema, const char *label, Position position, bool is_abstract);

/* An attribute is given a domain that holds the literals, if there are any. */
SchemaField *schema_add_field(Schema *schema, SchemaField shape, const StringVec *literals);

/* Once all classes and fields are there. False after reporting a class that extends itself. */
bool schema_inherit(Schema *schema, Diagnostics *diag);

bool schema_is_a(const Schema *schema, Index class, Index ancestor);
bool schema_overlap(const Schema *schema, Index a, Index b);

/* What an object of the class is called if it has no name: `saleLine` for SaleLine. */
const char *schema_role_name(Arena *arena, const SchemaClass *class);

/* NULL if the class has none of that label. */
SchemaField *schema_field(const Schema *schema, Index class, const char *label);

static inline bool schema_field_is_link(const SchemaField *field)
{
    return field->sort == SORT_OBJECT || field->sort == SORT_OBJECTS;
}

/* `object.field`, and the set of a class's objects. */
Term schema_read(const Schema *schema, Term object, const SchemaField *field);
Term schema_extent(const Schema *schema, Index class);

/* What an attribute has unless it is given something: 0, false, the first literal or null. */
Term schema_blank(Schema *schema, Translator *translator, const SchemaField *field);

/* Operations are translated twice: first to learn the domains, then, after this, for good. */
void schema_close(Schema *schema);

/* A description with these operations and initial objects, either of which may be empty. */
Doc *schema_describe(Schema *schema, Doc *model_name, Doc *objects, Doc *operations,
                     Diagnostics *diag);

#endif
