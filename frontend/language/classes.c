#include "frontend/language/classes.h"

#include "frontend/language/types.h"
#include "frontend/language/typing.h"

void classes_name(Builder *builder, const Doc *section)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        name_declare(builder, NAME_CLASS, entry->key, i);
        VEC_PUSH(builder->scratch, &builder->classes, (Pending){entry, NOT_BEGUN});
        VEC_PUSH(builder->arena, &builder->model->classes,
                 (Class){.name = entry->key, .position = entry->key_position});
    }
}

Index field_find(const Model *model, Index owner, const char *name)
{
    const Class *class = &model->classes.items[owner];
    for (size_t i = 0; i < class->fields.count; i++)
        if (string_equal(model->fields.items[class->fields.items[i]].name, name))
            return class->fields.items[i];
    return NO_INDEX;
}

Index field_resolve(Builder *builder, Index class, const char *name, Position at)
{
    const Model *model = builder->model;
    const Class *owner = &model->classes.items[class];
    const Index field = field_find(model, class, name);
    if (field != NO_INDEX || !report_unknown(builder, at, "field", name))
        return field;
    StringVec candidates = {0};
    for (size_t i = 0; i < owner->fields.count; i++)
        VEC_PUSH(builder->scratch, &candidates, model->fields.items[owner->fields.items[i]].name);
    diag_suggest(builder->diag, name, candidates.items, candidates.count);
    if (candidates.count == 0)
        diag_hint(builder->diag, "the class %s has no attributes or links", owner->name);
    return NO_INDEX;
}

static void add_field(Builder *builder, Class *class, Index field, Position at)
{
    const Model *model = builder->model;
    const Field *added = &model->fields.items[field];
    const Index old = field_find(model, (Index)(class - model->classes.items), added->name);
    if (old == NO_INDEX) {
        VEC_PUSH(builder->arena, &class->fields, field);
    } else if (old != field) {
        diag_error(builder->diag, at, "%s already has a field '%s', from line %u", class->name,
                   added->name, model->fields.items[old].position.line);
        diag_hint(builder->diag, "rename one of the two");
    }
}

static const Type *read_link_type(Builder *builder, const Doc *doc)
{
    const Type *type = type_read(builder, doc);
    if (!type || (type_element(builder, type) && type_holds_objects(type)))
        return type;
    if (type->kind == TYPE_OBJECT)
        return types_join(builder, type, &type_null);
    diag_error(builder->diag, doc->position, "a link leads to a class, not to %s",
               type_phrase(builder, type));
    diag_hint(builder->diag, "write 'C', 'many C' or 'ordered C'; data belongs under 'attributes'");
    return NULL;
}

/* `hidden` stands among the keys of the field's type. */
static const Doc *without_hidden(Builder *builder, const Doc *doc)
{
    if (!doc_get(doc, "hidden"))
        return doc;
    Doc *rest = doc_at(doc_map(builder->scratch), doc->position);
    for (size_t i = 0; i < doc_count(doc); i++)
        if (!string_equal(entry_at(doc, i)->key, "hidden"))
            VEC_PUSH(builder->scratch, &rest->entries, *entry_at(doc, i));
    return rest;
}

static void declare_fields(Builder *builder, Index class, const Doc *map,
                           const Type *(*read)(Builder *, const Doc *))
{
    Model *model = builder->model;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = entry_at(map, i);
        const Field field = {entry->key, entry->key_position, class,
                             read(builder, without_hidden(builder, entry->value)),
                             doc_read_bool(builder->diag, doc_get(entry->value, "hidden"), false)};
        if (!field.type) {
            excuse(builder, entry->key, entry->value);
            continue;
        }
        VEC_PUSH(builder->arena, &model->fields, field);
        add_field(builder, &model->classes.items[class], (Index)model->fields.count - 1,
                  field.position);
    }
}

static void declare_class(Builder *builder, Index index, Position needed_at);

static void inherit(Builder *builder, Class *class, const Doc *name)
{
    const Index index = name_read(builder, NAME_CLASS, name);
    if (index == NO_INDEX) {
        for (size_t i = 0; i < builder->classes.count; i++)
            excuse(builder, NULL, doc_get(builder->classes.items[i].entry->value, "attributes"));
        return;
    }
    declare_class(builder, index, name->position);
    if (builder->classes.items[index].progress != FINISHED)
        return;
    const Class *parent = &builder->model->classes.items[index];
    for (size_t i = 0; i < parent->ancestors.count; i++)
        index_vec_add_once(builder->arena, &class->ancestors, parent->ancestors.items[i]);
    for (size_t i = 0; i < parent->fields.count; i++)
        add_field(builder, class, parent->fields.items[i], name->position);
    class->hidden |= parent->hidden;
    class->has_fresh_names |= parent->has_fresh_names;
}

static void declare_class(Builder *builder, Index index, Position needed_at)
{
    Pending *pending = &builder->classes.items[index];
    if (!definition_begin(builder, pending, needed_at))
        return;
    Class *class = &builder->model->classes.items[index];
    const Doc *doc = pending->entry->value;
    check_keys(builder, doc, "a class",
               WORDS("max", "attributes", "links", "extends", "abstract", "hidden", "names"));
    VEC_PUSH(builder->arena, &class->ancestors, index);
    const Doc *parents = doc_get(doc, "extends");
    for (size_t i = 0; i < doc_listed_count(parents); i++)
        inherit(builder, class, doc_listed(parents, i));
    class->is_abstract = doc_read_bool(builder->diag, doc_get(doc, "abstract"), false);
    class->hidden = doc_read_bool(builder->diag, doc_get(doc, "hidden"), class->hidden);
    class->has_fresh_names |= doc_read_choice(builder->diag, doc_get(doc, "names"), "'names'",
                                              WORDS("reused", "fresh"), 0) == 1;
    declare_fields(builder, index, read_section(builder, doc, "attributes"), data_type_read);
    declare_fields(builder, index, read_section(builder, doc, "links"), read_link_type);
    definition_end(builder, pending);
}

void classes_declare(Builder *builder)
{
    for (Index i = 0; i < builder->classes.count; i++)
        declare_class(builder, i, builder->model->classes.items[i].position);
}

static const Doc *written_max(const Builder *builder, size_t class)
{
    return doc_get(builder->classes.items[class].entry->value, "max");
}

static void count_initial_objects(Builder *builder)
{
    const Model *model = builder->model;
    size_t *counts = ARENA_ARRAY(builder->scratch, size_t, model->classes.count);
    for (size_t i = 0; i < model->objects.created.count; i++) {
        const Local *object = model->objects.created.items[i];
        const IndexVec *ancestors = &model->classes.items[object->type->class].ancestors;
        for (size_t a = 0; a < ancestors->count; a++) {
            Class *class = &model->classes.items[ancestors->items[a]];
            const size_t count = ++counts[ancestors->items[a]];
            if (count <= class->max)
                continue;
            if (!written_max(builder, ancestors->items[a])) {
                class->max = count;
            } else if (count == class->max + 1) {
                diag_error(builder->diag, object->position, "%s has room for only %s", class->name,
                           string_counted(builder->scratch, class->max, "object"));
                diag_hint(builder->diag, "raise its 'max'");
            }
        }
    }
}

/* Whether another class on the way up to the ancestor has a `max` that covers this one's. */
static bool is_bounded_below(const Builder *builder, Index class, Index ancestor)
{
    const Class *classes = builder->model->classes.items;
    for (size_t i = 0; i < classes[class].ancestors.count; i++) {
        const Index between = classes[class].ancestors.items[i];
        if (between != class && written_max(builder, between) &&
            index_vec_find(&classes[between].ancestors, ancestor) != NO_INDEX)
            return true;
    }
    return false;
}

/* A default must not cut short what the subclasses ask for. */
static void make_room_for_subclasses(Builder *builder)
{
    Class *classes = builder->model->classes.items;
    size_t *asked = ARENA_ARRAY(builder->scratch, size_t, builder->classes.count);
    for (Index i = 0; i < builder->classes.count; i++) {
        for (size_t a = 0; written_max(builder, i) && a < classes[i].ancestors.count; a++) {
            const Index ancestor = classes[i].ancestors.items[a];
            if (!written_max(builder, ancestor) && !is_bounded_below(builder, i, ancestor))
                asked[ancestor] += classes[i].max;
        }
    }
    for (size_t i = 0; i < builder->classes.count; i++)
        classes[i].max = MAX(classes[i].max, asked[i]);
}

void classes_bound(Builder *builder)
{
    Class *classes = builder->model->classes.items;
    for (size_t i = 0; i < builder->classes.count; i++)
        classes[i].max = (size_t)doc_read_integer(builder->diag, written_max(builder, i), 0,
                                                  CLASS_LARGEST_MAX, CLASS_DEFAULT_MAX);
    make_room_for_subclasses(builder);
    count_initial_objects(builder);
    for (size_t i = 0; i < builder->model->fields.count; i++) {
        Field *field = &builder->model->fields.items[i];
        if (field_is_ordered(field))
            field->type = type_ordered(builder, field->type->class);
    }
}
