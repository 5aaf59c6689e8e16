/* What an effect says of a multiobject goes into a sub-rule that matches each of its members. */
#include "frontend/language/rule.h"

#include "frontend/language/check.h"
#include "frontend/language/classes.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"

/* Where an effect on an object is to be recorded and read. */
typedef struct {
    Scope *scope;
    Rule *rule;
    const Local *object;
} Site;

typedef enum { CHANGE_SET, CHANGE_UNLINK } ChangeKind;

static Rule *rule_of_members(Builder *builder, Rule *rule, const Binding *multiobject)
{
    for (size_t i = 0; i < rule->each.count; i++) {
        Rule *sub = &rule->each.items[i];
        if (sub->of_multiobject && string_equal(sub->name, multiobject->name))
            return sub;
    }
    const Rule sub = {multiobject->name, multiobject->position, *member_pattern(multiobject),
                      .of_multiobject = true};
    VEC_PUSH(builder->arena, &rule->each, sub);
    return &VEC_LAST(&rule->each);
}

static Site site_of(Scope *scope, Rule *rule, const Binding *object)
{
    if (object->local)
        return (Site){scope, rule, object->local};
    Rule *sub = rule_of_members(scope->builder, rule, object);
    const Local *member = sub->match.objects.items[0];
    return (Site){scope_of_member(scope, object, member), sub, member};
}

/* Also without a value after an error, so that the attribute is not missed as well. */
static void record(Site site, ChangeKind kind, Index field, Position at, const Expr *value)
{
    FieldChanges *changes = kind == CHANGE_SET ? &site.rule->sets : &site.rule->unlinks;
    VEC_PUSH(site.scope->builder->arena, changes, (FieldChange){at, site.object, field, value});
}

/* One object to add, or a sequence that is to be the whole link. */
static const Expr *read_ordered(Scope *scope, const Type *object, const Doc *doc)
{
    Builder *builder = scope->builder;
    const Expr *value = expression_read(scope, doc, NULL);
    const bool is_whole = value && value->type->kind == TYPE_SEQUENCE;
    return require_fit(builder, value, is_whole ? type_ordered(builder, object->class) : object);
}

static const Expr *read_link_target(Site *site, ChangeKind kind, const Field *field, const Doc *doc)
{
    Builder *builder = site->scope->builder;
    const Type *wanted = field_is_many(field) ? type_element(builder, field->type) : field->type;
    const Binding *named = doc_text(doc) ? scope_find(site->scope, doc_text(doc)) : NULL;
    if (named && named->kind == BINDING_MULTIOBJECT && kind == CHANGE_SET &&
        field_is_ordered(field)) {
        diag_error(builder->diag, doc->position, "the members of '%s' have no order", named->name);
        diag_hint(builder->diag, "give the whole link, as in x.%s + sorted(%s, by=name)",
                  field->name, named->name);
        return NULL;
    }
    if (named && (named->kind == BINDING_MULTIOBJECT ||
                  (named->kind == BINDING_CREATED && kind == CHANGE_SET))) {
        const Site target = site_of(site->scope, site->rule, named);
        site->rule = target.rule;
        return require_fit(builder, typed_local(builder, target.object, doc->position), wanted);
    }
    if (doc_is_blank(doc) && (!wanted->optional || kind == CHANGE_UNLINK)) {
        diag_error(builder->diag, doc->position, "expected an object here, not null");
        diag_hint(builder->diag, "'unlink' names what to remove; a multiobject can name all of it");
        return NULL;
    }
    if (kind == CHANGE_SET && field_is_ordered(field))
        return read_ordered(site->scope, wanted, doc);
    return kind == CHANGE_SET ? expression_read(site->scope, doc, wanted)
                              : comparand_read(site->scope, doc, wanted);
}

static void read_link(Site owner, ChangeKind kind, Index field, const DocEntry *entry)
{
    Builder *builder = owner.scope->builder;
    const Type *type = builder->model->fields.items[field].type;
    const bool is_list = entry->value->kind == DOC_LIST;
    const size_t count = is_list ? doc_count(entry->value) : 1;
    if (kind == CHANGE_SET && type->kind == TYPE_OBJECT && count != 1) {
        diag_error(builder->diag, entry->value->position, "'%s' links to one object", entry->key);
        diag_hint(builder->diag, "name one, write null for none, or declare the link 'many'");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Site site = owner;
        const Expr *target = read_link_target(&site, kind, &builder->model->fields.items[field],
                                              is_list ? doc_item(entry->value, i) : entry->value);
        record(site, kind, field, entry->key_position, target);
    }
}

static void read_change(Site site, ChangeKind kind, const DocEntry *entry)
{
    Builder *builder = site.scope->builder;
    const Position at = entry->key_position;
    const Index index = field_resolve(builder, site.object->type->class, entry->key, at);
    if (index == NO_INDEX)
        return;
    const Field *field = &builder->model->fields.items[index];
    if (field_is_link(field)) {
        read_link(site, kind, index, entry);
    } else if (kind == CHANGE_SET) {
        record(site, kind, index, at, expression_read(site.scope, entry->value, field->type));
    } else {
        diag_error(builder->diag, at, "'%s' is an attribute, and only links can be removed",
                   entry->key);
        diag_hint(builder->diag, "give it a new value under 'post'");
    }
}

static bool is_matched(Builder *builder, const Binding *object, Position at)
{
    if (object->kind != BINDING_CREATED)
        return true;
    diag_error(builder->diag, at, "'%s' is only created by this call", object->name);
    diag_hint(builder->diag, "'unlink' and 'delete' name parameters and objects of 'pre'");
    return false;
}

static void read_changes(Scope *scope, const Doc *diagram, ChangeKind kind, Rule *rule)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < doc_count(diagram); i++) {
        const DocEntry *entry = entry_at(diagram, i);
        const Binding *object = kind == CHANGE_SET
                                    ? object_described(scope, entry)
                                    : object_resolve(scope, entry->key, entry->key_position);
        if (!object || (kind == CHANGE_UNLINK && !is_matched(builder, object, entry->key_position)))
            continue;
        const Doc *fields = object_fields(builder, entry);
        for (size_t f = 0; f < doc_count(fields); f++)
            read_change(site_of(scope, rule, object), kind, entry_at(fields, f));
    }
}

static void create(Scope *scope, const DocEntry *entry, Rule *rule)
{
    Builder *builder = scope->builder;
    const Position at = entry->key_position;
    const ObjectKey key = object_key_read(builder, entry);
    if (object_is_misspaced(builder, entry) || key.class == NO_INDEX ||
        !scope_check_fresh(scope, key.name, at))
        return;
    const Class *class = &builder->model->classes.items[key.class];
    if (key.multiplicity) {
        diag_error(builder->diag, at, "a multiobject cannot be created");
        diag_hint(builder->diag, "to create an object for each match, use 'each'");
    } else if (class->is_abstract) {
        diag_error(builder->diag, at, "the class %s is abstract", class->name);
        diag_hint(builder->diag, "create an object of one of its subclasses");
    }
    const Local *object = local_new(builder->store, key.name,
                                    type_of_class(builder->arena, TYPE_OBJECT, key.class), at);
    scope_bind_local(scope, BINDING_CREATED, object);
    VEC_PUSH(builder->arena, &rule->created, object);
}

static Index change_key(Builder *builder, Interner *changes, const Local *object, Index field)
{
    const Index pair[] = {object->number, field};
    return intern_bytes(builder->scratch, changes, pair, sizeof pair).index;
}

/* An attribute that is not given is null if it is optional, and empty if it is a collection. */
static void require_attributes(Scope *scope, Rule *rule)
{
    Builder *builder = scope->builder;
    const Model *model = builder->model;
    Interner changes = {0};
    for (size_t i = 0; i < rule->sets.count; i++)
        change_key(builder, &changes, rule->sets.items[i].object, rule->sets.items[i].field);
    const size_t given = changes.keys.count;
    for (size_t i = 0; i < rule->created.count; i++) {
        const Local *object = rule->created.items[i];
        const IndexVec *fields = &model->classes.items[object->type->class].fields;
        StringVec missing = {0};
        for (size_t f = 0; f < fields->count; f++) {
            const Field *field = &model->fields.items[fields->items[f]];
            if (field_is_link(field) ||
                change_key(builder, &changes, object, fields->items[f]) < given)
                continue;
            const Expr *value = typed_default(builder, field->type, object->position);
            if (value)
                record((Site){scope, rule, object}, CHANGE_SET, fields->items[f], object->position,
                       value);
            else
                VEC_PUSH(builder->scratch, &missing, field->name);
        }
        if (missing.count == 0)
            continue;
        diag_error(builder->diag, object->position, "the new object '%s' has no value for: %s",
                   object->name, string_join(builder->scratch, &missing, ", "));
        diag_hint(builder->diag, "a created object gives every attribute: add '%s: ...'",
                  missing.items[0]);
    }
}

static void read_posts(Scope *scope, const Doc *const *posts, size_t count, Rule *rule)
{
    Builder *builder = scope->builder;
    for (size_t p = 0; p < count; p++)
        for (size_t i = 0; i < doc_count(posts[p]); i++)
            create(scope, entry_at(posts[p], i), rule);
    const size_t errors_before = builder->diag->error_count;
    for (size_t p = 0; p < count; p++)
        read_changes(scope, posts[p], CHANGE_SET, rule);
    if (builder->diag->error_count == errors_before) /* else one may only be misspelt */
        require_attributes(scope, rule);
}

static void read_deletions(Scope *scope, const Doc *names, Rule *rule)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < doc_listed_count(names); i++) {
        const Doc *item = doc_listed(names, i);
        const char *name = doc_read_text(builder->diag, item, "the name of an object");
        const Binding *object = name ? object_resolve(scope, name, item->position) : NULL;
        if (!object || !is_matched(builder, object, item->position))
            continue;
        const Site site = site_of(scope, rule, object);
        VEC_PUSH(builder->arena, &site.rule->deleted, site.object);
    }
}

static void read_sub_rules(Scope *scope, const Doc *each, Aliasing *aliasing, Rule *rule)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < doc_count(each); i++) {
        const DocEntry *entry = entry_at(each, i);
        check_keys(builder, entry->value, "a sub-rule",
                   WORDS("pre", "requires", "forbid", "exists", "let", "same", "post", "unlink",
                         "delete", "each"));
        Rule sub = {.name = entry->key, .position = entry->key_position};
        rule_read(scope_within(scope), body_of(entry->value), aliasing, &sub);
        VEC_PUSH(builder->arena, &rule->each, sub);
    }
}

void rule_read(Scope *scope, Body body, Aliasing *aliasing, Rule *rule)
{
    Builder *builder = scope->builder;
    const size_t outer_groups = aliasing->groups.count;
    pattern_read(scope, body, aliasing, rule);
    const Doc *posts[COUNT_OF(body.parts)] = {0};
    for (size_t p = 0; p < body.count; p++)
        posts[p] = read_section(builder, body.parts[p], "post");
    read_posts(scope, posts, body.count, rule);
    for (size_t p = 0; p < body.count; p++) {
        read_changes(scope, read_section(builder, body.parts[p], "unlink"), CHANGE_UNLINK, rule);
        read_deletions(scope, doc_get(body.parts[p], "delete"), rule);
        read_sub_rules(scope, read_section(builder, body.parts[p], "each"), aliasing, rule);
    }
    aliasing->groups.count = outer_groups;
}

void objects_read(Builder *builder, const Doc *section)
{
    Rule *rule = &builder->model->objects;
    rule->position = section ? section->position : NOWHERE;
    const Permissions may = {.stateless = "an initial object", .bare_text = true};
    read_posts(scope_new(builder, NULL, may), &section, 1, rule);
    for (size_t i = 0; i < rule->created.count; i++)
        name_declare(builder, NAME_OBJECT, rule->created.items[i]->name, i);
}
