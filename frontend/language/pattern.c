/* A diagram is read in two passes. The first binds its objects and notes each thing that it says of
 * one as a Fact. The second turns facts into clauses: those about single objects for the pattern,
 * those that involve a multiobject for the pattern of its members. */
#include "frontend/language/pattern.h"

#include "frontend/language/check.h"
#include "frontend/language/classes.h"
#include "frontend/language/data.h"
#include "frontend/language/typing.h"

#include <string.h>

/* object.field has, or for a `many` link contains, the value. */
typedef struct {
    const Binding *object;
    Index field;
    Position position;
    const Doc *value;
    const Binding *target; /* the multiobject that `value` names, if it does */
} Fact;

struct PatternDiagram {
    Scope *scope;
    Aliasing *aliasing;
    VEC(Fact) facts;
    Locals singles; /* of this pattern and those around it, outermost first */
    size_t outer_single_count;
};

static void add_clause(Builder *builder, Pattern *pattern, ClauseKind kind, const char *name,
                       const Expr *condition)
{
    if (condition)
        VEC_PUSH(builder->arena, &pattern->clauses, (Clause){kind, name, condition});
}

static void read_same_group(Builder *builder, const Doc *group, Aliasing *aliasing)
{
    const StringVec names = doc_read_texts(builder->diag, group, "the name of an object");
    if (names.count != doc_listed_count(group))
        return;
    if (names.count < 2) {
        diag_error(builder->diag, group->position, "'same' needs at least two names");
        diag_hint(builder->diag, "write same: [[a, b]]");
    }
    for (size_t i = 0; i < names.count; i++)
        VEC_PUSH(builder->scratch, &aliasing->named, doc_listed(group, i));
    VEC_PUSH(builder->scratch, &aliasing->groups, names);
}

/* same: [[NAME, NAME, ...], ...] | [NAME, NAME, ...] */
static void read_same(Builder *builder, const Doc *same, Aliasing *aliasing)
{
    if (doc_listed_count(same) > 0 && doc_text(doc_listed(same, 0)))
        read_same_group(builder, same, aliasing);
    else
        for (size_t i = 0; i < doc_listed_count(same); i++)
            read_same_group(builder, doc_listed(same, i), aliasing);
}

void aliasing_check(Builder *builder, const Aliasing *aliasing)
{
    StringVec objects = {0};
    for (Index i = 0; i < aliasing->objects.keys.count; i++)
        VEC_PUSH(builder->scratch, &objects, intern_string_at(&aliasing->objects, i));
    for (size_t i = 0; i < aliasing->named.count; i++) {
        const Doc *name = aliasing->named.items[i];
        if (intern_find_string(&aliasing->objects, doc_text(name)) == NO_INDEX &&
            report_unknown(builder, name->position, "object", doc_text(name)))
            diag_suggest(builder->diag, doc_text(name), objects.items, objects.count);
    }
}

static bool may_be_same(const Aliasing *aliasing, const Local *a, const Local *b)
{
    for (size_t i = 0; i < aliasing->groups.count; i++)
        if (string_vec_find(&aliasing->groups.items[i], a->name) != NO_INDEX &&
            string_vec_find(&aliasing->groups.items[i], b->name) != NO_INDEX)
            return true;
    return false;
}

/* Keeps `object` apart from the first `count` single objects. */
static void add_distinct(const PatternDiagram *diagram, const Local *object, size_t count,
                         Pattern *pattern)
{
    Builder *builder = diagram->scope->builder;
    for (size_t i = 0; i < count; i++) {
        const Local *other = diagram->singles.items[i];
        if (!classes_overlap(builder->model, other->type->class, object->type->class) ||
            may_be_same(diagram->aliasing, other, object))
            continue;
        add_clause(builder, pattern, CLAUSE_DISTINCT, NULL,
                   typed_binary(builder, OP_NOT_EQUAL,
                                typed_local(builder, other, object->position),
                                typed_local(builder, object, object->position)));
    }
}

static const Expr *field_holds(Builder *builder, const Fact *fact, const Local *object,
                               const Expr *value)
{
    const Expr *field = typed_field(builder, typed_local(builder, object, fact->position),
                                    fact->field, fact->position);
    if (!value || !field_is_many(&builder->model->fields.items[fact->field]))
        return typed_binary(builder, OP_EQUAL, field, value);
    if (value->type->kind != TYPE_NULL)
        return typed_binary(builder, OP_IN, value, field);
    return typed_binary(
        builder, OP_EQUAL,
        typed_operator(builder, OP_LEN, &type_any_integer, fact->position, &field, 1),
        typed_constant(builder, value_integer(0), value->position));
}

static const Type *value_type(const Builder *builder, const Fact *fact)
{
    const Field *field = &builder->model->fields.items[fact->field];
    return field_is_many(field) ? type_element(builder, field->type) : field->type;
}

static const Expr *fact_holds(Scope *scope, const Fact *fact, const Local *object)
{
    Builder *builder = scope->builder;
    return field_holds(builder, fact, object,
                       comparand_read(scope, fact->value, value_type(builder, fact)));
}

/* A link from another multiobject selects what any of its members links to. */
static const Expr *link_selects(Scope *scope, const Fact *fact, const Local *member)
{
    Builder *builder = scope->builder;
    const Expr *value = require_comparable(
        builder, typed_local(builder, member, fact->value->position), value_type(builder, fact));
    if (fact->object->kind != BINDING_MULTIOBJECT || fact->object == fact->target)
        return field_holds(builder, fact, fact->object->local ? fact->object->local : member,
                           value);
    const Expr *set = binding_meaning(fact->object->declared, fact->position);
    if (!set)
        return NULL;
    const Local *owner = local_new(builder->store, fact->object->name,
                                   type_element(builder, set->type), fact->position);
    const Expr *operands[] = {set, expr_truth(builder->store, true),
                              field_holds(builder, fact, owner, value)};
    const Expr shape = {EXPR_FOLD, fact->position, &type_bool, .local = owner, .fold = FOLD_ANY};
    return typed_new(builder, shape, operands, 3);
}

const Pattern *member_pattern(const Binding *multiobject)
{
    const PatternDiagram *diagram = multiobject->diagram;
    Builder *builder = diagram->scope->builder;
    const Binding *declared = multiobject->declared;
    const Local *member =
        local_new(builder->store, declared->name,
                  type_of_class(builder->arena, TYPE_OBJECT, declared->class), declared->position);
    Scope *scope = scope_of_member(diagram->scope, declared, member);
    Pattern *pattern = ARENA_NEW(builder->arena, Pattern);
    VEC_PUSH(builder->arena, &pattern->objects, member);
    for (size_t i = 0; i < diagram->facts.count; i++) {
        const Fact *fact = &diagram->facts.items[i];
        if (fact->target == declared)
            add_clause(builder, pattern, CLAUSE_FIELD, NULL, link_selects(scope, fact, member));
        else if (fact->object == declared && !fact->target)
            add_clause(builder, pattern, CLAUSE_FIELD, NULL, fact_holds(scope, fact, member));
    }
    add_distinct(diagram, member, diagram->singles.count, pattern);
    return pattern;
}

static const Expr *define_multiobject(Binding *self)
{
    Builder *builder = self->scope->builder;
    const Type *set = type_of_class(builder->arena, TYPE_OBJECTS, self->class);
    return typed_new(builder,
                     (Expr){EXPR_MEMBERS, self->position, set, .pattern = member_pattern(self)},
                     NULL, 0);
}

static const Expr *define_let(Binding *self)
{
    return expression_read(self->scope, self->pending.entry->value, NULL);
}

static void introduce(PatternDiagram *diagram, const DocEntry *entry, Pattern *pattern)
{
    Scope *scope = diagram->scope;
    Builder *builder = scope->builder;
    const ObjectKey key = object_key_read(builder, entry);
    if (object_is_misspaced(builder, entry) || key.class == NO_INDEX)
        return;
    const Binding *old = scope_find(scope, key.name);
    const bool says_more = old && old->scope == scope && old->kind == BINDING_OBJECT &&
                           binding_class(old) == key.class && !key.multiplicity;
    if (says_more || !scope_check_fresh(scope, key.name, entry->key_position))
        return;
    intern_string(builder->scratch, &diagram->aliasing->objects, key.name);
    if (key.multiplicity) {
        Binding *binding = scope_bind(scope, BINDING_MULTIOBJECT, key.name, entry->key_position);
        binding->pending.entry = entry;
        binding->define = define_multiobject;
        binding->declared = binding;
        binding->diagram = diagram;
        binding->class = key.class;
        binding->at_least_one = key.multiplicity == '+';
        return;
    }
    const Type *type = type_of_class(builder->arena, TYPE_OBJECT, key.class);
    const Local *object = local_new(builder->store, key.name, type, entry->key_position);
    scope_bind_local(scope, BINDING_OBJECT, object);
    VEC_PUSH(builder->arena, &pattern->objects, object);
}

static bool is_created_by(Builder *builder, Body body, const char *name)
{
    for (size_t p = 0; p < body.count; p++) {
        const Doc *post = doc_get(body.parts[p], "post");
        for (size_t i = 0; post && post->kind == DOC_MAP && i < doc_count(post); i++) {
            const StringVec parts = string_split(builder->scratch, entry_at(post, i)->key, ':');
            if (parts.count > 1 && string_equal(parts.items[0], name))
                return true;
        }
    }
    return false;
}

/* An initial object that a diagram describes without introducing it is matched by its name. Any
 * other object of the pattern may be the same. */
static void introduce_initial(Scope *scope, Body body, const Doc *objects, Pattern *pattern)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; objects && objects->kind == DOC_MAP && i < doc_count(objects); i++) {
        const char *name = entry_at(objects, i)->key;
        const Position at = entry_at(objects, i)->key_position;
        const Index index = name_find(builder, NAME_OBJECT, name);
        if (index == NO_INDEX || scope_find(scope, name) || is_created_by(builder, body, name))
            continue;
        Expr *named = initial_object_named(builder, index, at);
        named->name = string_format(builder->arena, "the initial %s", name);
        const Local *object = local_new(builder->store, name, named->type, at);
        scope_bind_local(scope, BINDING_OBJECT, object)->may_be_any = true;
        VEC_PUSH(builder->arena, &pattern->objects, object);
        add_clause(builder, pattern, CLAUSE_REQUIRES, NULL,
                   typed_binary(builder, OP_EQUAL, typed_local(builder, object, at), named));
    }
}

static void bind_lets(Scope *scope, const Doc *lets)
{
    for (size_t i = 0; i < doc_count(lets); i++) {
        const DocEntry *entry = entry_at(lets, i);
        if (!scope_check_fresh(scope, entry->key, entry->key_position))
            continue;
        Binding *binding = scope_bind(scope, BINDING_LET, entry->key, entry->key_position);
        binding->pending.entry = entry;
        binding->define = define_let;
    }
}

/* An inner pattern cannot narrow an outer multiobject, and nothing can match a created object. */
static bool may_describe(const PatternDiagram *diagram, const Binding *object, Position at)
{
    Diagnostics *diag = diagram->scope->builder->diag;
    if (object->kind == BINDING_CREATED) {
        diag_error(diag, at, "'%s' does not exist before the call, so it cannot be matched",
                   object->name);
        diag_hint(diag, "only 'post' can say more about a created object");
        return false;
    }
    if (object->kind != BINDING_MULTIOBJECT || object->diagram == diagram)
        return true;
    diag_error(diag, at, "the multiobject '%s' can be described only where it is introduced",
               object->name);
    diag_hint(diag, "introduce a single object x here, and require 'x in %s'", object->name);
    return false;
}

static void note_field(PatternDiagram *diagram, const Binding *object, const DocEntry *entry)
{
    Builder *builder = diagram->scope->builder;
    const Index field =
        field_resolve(builder, binding_class(object), entry->key, entry->key_position);
    if (field == NO_INDEX)
        return;
    const bool is_link = field_is_link(&builder->model->fields.items[field]);
    const bool is_list = is_link && entry->value->kind == DOC_LIST;
    for (size_t i = 0; i < (is_list ? doc_count(entry->value) : 1); i++) {
        const Doc *value = is_list ? doc_item(entry->value, i) : entry->value;
        const Binding *target = is_link ? multiobject_named(diagram->scope, value) : NULL;
        if (!target || may_describe(diagram, target, value->position))
            VEC_PUSH(builder->scratch, &diagram->facts,
                     (Fact){object, field, entry->key_position, value, target});
    }
}

static void note_facts(PatternDiagram *diagram, const DocEntry *entry)
{
    Builder *builder = diagram->scope->builder;
    const Binding *object = object_described(diagram->scope, entry);
    if (!object || !may_describe(diagram, object, entry->key_position))
        return;
    const Doc *fields = object_fields(builder, entry);
    for (size_t i = 0; i < doc_count(fields); i++)
        note_field(diagram, object, entry_at(fields, i));
}

static void gather_singles(PatternDiagram *diagram, const Scope *scope)
{
    Builder *builder = scope->builder;
    if (scope->outer)
        gather_singles(diagram, scope->outer);
    diagram->outer_single_count = diagram->singles.count;
    for (size_t i = 0; i < scope->bindings.count; i++) {
        const Binding *binding = scope->bindings.items[i];
        if (binding->kind != BINDING_OBJECT || binding->may_be_any)
            continue;
        VEC_PUSH(builder->scratch, &diagram->singles, binding->local);
        intern_string(builder->scratch, &diagram->aliasing->objects, binding->name);
    }
}

static const PatternDiagram *read_diagram(Scope *scope, Body body, Aliasing *aliasing,
                                          Pattern *pattern)
{
    Builder *builder = scope->builder;
    PatternDiagram *diagram = ARENA_NEW(builder->scratch, PatternDiagram);
    *diagram = (PatternDiagram){.scope = scope, .aliasing = aliasing};
    VEC(const DocEntry *) entries = {0};
    for (size_t p = 0; p < body.count; p++) {
        read_same(builder, doc_get(body.parts[p], "same"), aliasing);
        const Doc *pre = read_section(builder, body.parts[p], "pre");
        for (size_t i = 0; i < doc_count(pre); i++)
            VEC_PUSH(builder->scratch, &entries, entry_at(pre, i));
    }
    for (size_t i = 0; i < entries.count; i++)
        introduce(diagram, entries.items[i], pattern);
    for (size_t p = 0; p < body.count; p++)
        bind_lets(scope, read_section(builder, body.parts[p], "let"));
    for (size_t p = 0; p < body.count; p++)
        for (const char *const *key = WORDS("pre", "post", "unlink"); *key; key++)
            introduce_initial(scope, body, doc_get(body.parts[p], *key), pattern);
    for (size_t i = 0; i < entries.count; i++)
        note_facts(diagram, entries.items[i]);
    gather_singles(diagram, scope);
    return diagram;
}

static const Expr *match_of(Builder *builder, const Pattern *pattern, Position at)
{
    return typed_new(builder, (Expr){EXPR_MATCH, at, &type_bool, .pattern = pattern}, NULL, 0);
}

/* Also reads the lets that nothing has used, for their errors. */
static void add_multiobjects(Scope *scope, Rule *rule)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < scope->bindings.count; i++) {
        Binding *binding = scope->bindings.items[i];
        const Expr *set = binding->define ? binding_meaning(binding, binding->position) : NULL;
        if (!set || binding->kind != BINDING_MULTIOBJECT)
            continue;
        const Pattern *members = expr_without_let(set)->pattern;
        VEC_PUSH(builder->arena, &rule->multiobjects,
                 (Multiobject){binding->name, members, set, binding->at_least_one});
        if (binding->at_least_one)
            add_clause(builder, &rule->match, CLAUSE_SOME, binding->name,
                       match_of(builder, members, binding->position));
    }
}

static void add_matches(Scope *scope, const Doc *map, ClauseKind kind, Aliasing *aliasing,
                        Pattern *pattern)
{
    Builder *builder = scope->builder;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = entry_at(map, i);
        const Expr *match = match_read(scope, entry, aliasing);
        if (kind == CLAUSE_FORBID)
            match = typed_operator(builder, OP_NOT, &type_bool, entry->key_position, &match, 1);
        add_clause(builder, pattern, kind, entry->key, match);
    }
}

void pattern_read(Scope *scope, Body body, Aliasing *aliasing, Rule *rule)
{
    Builder *builder = scope->builder;
    Pattern *pattern = &rule->match;
    const PatternDiagram *diagram = read_diagram(scope, body, aliasing, pattern);
    for (size_t i = 0; i < diagram->facts.count; i++) {
        const Fact *fact = &diagram->facts.items[i];
        if (fact->object->kind == BINDING_OBJECT && !fact->target)
            add_clause(builder, pattern, CLAUSE_FIELD, NULL,
                       fact_holds(scope, fact, fact->object->local));
    }
    for (size_t i = diagram->outer_single_count; i < diagram->singles.count; i++)
        add_distinct(diagram, diagram->singles.items[i], i, pattern);
    add_multiobjects(scope, rule);
    for (size_t p = 0; p < body.count; p++) {
        check_filled(builder, body.parts[p], WORDS("requires"));
        const Doc *requires = doc_get(body.parts[p], "requires");
        for (size_t i = 0; i < doc_listed_count(requires); i++)
            add_clause(builder, pattern, CLAUSE_REQUIRES, NULL,
                       expression_read(scope, doc_listed(requires, i), &type_bool));
        add_matches(scope, read_section(builder, body.parts[p], "exists"), CLAUSE_REQUIRES,
                    aliasing, pattern);
    }
    for (size_t p = 0; p < body.count; p++)
        add_matches(scope, read_section(builder, body.parts[p], "forbid"), CLAUSE_FORBID, aliasing,
                    pattern);
}

/* In the short form the objects stand directly in the mapping; this gathers them under `pre`. */
static const Doc *long_form(const Scope *scope, const Doc *doc)
{
    Builder *builder = scope->builder;
    const char *const *keys = WORDS("pre", "requires", "forbid", "exists", "let", "same");
    if (doc_get(doc, "pre")) {
        check_keys(builder, doc, "a pattern", keys);
        return doc;
    }
    Doc *whole = doc_map(builder->scratch);
    Doc *pre = doc_put_map(whole, "pre");
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = entry_at(doc, i);
        const bool is_key =
            words_find(keys, entry->key) != NO_INDEX && !scope_find(scope, entry->key);
        VEC_PUSH(builder->scratch, is_key ? &whole->entries : &pre->entries, *entry);
    }
    return whole;
}

const Expr *match_read(Scope *outer, const DocEntry *entry, Aliasing *aliasing)
{
    Builder *builder = outer->builder;
    const Doc *doc = entry->value;
    const char *colon = strchr(entry->key, ':');
    const bool name_is_missing = colon && name_find(builder, NAME_CLASS, colon + 1) != NO_INDEX;
    if (name_is_missing || doc->kind != DOC_MAP || doc_count(doc) == 0) {
        diag_error(builder->diag, entry->key_position, "expected a name with a pattern under it");
        diag_hint(builder->diag, "for example 'id-taken: {other:Class: {id: 1}}'; a plain "
                                 "condition belongs in 'requires'");
        excuse(builder, entry->key, NULL);
        return NULL;
    }
    Rule *rule = ARENA_NEW(builder->arena, Rule);
    const size_t outer_groups = aliasing->groups.count;
    pattern_read(scope_within(outer), body_of(long_form(outer, doc)), aliasing, rule);
    aliasing->groups.count = outer_groups;
    return match_of(builder, &rule->match, entry->key_position);
}
