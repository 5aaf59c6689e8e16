#include "frontend/import/rewrite.h"

#include "frontend/model/value.h"

static const char *const part_keys[PART_COUNT] = {"params", "same",   "pre",  "requires", "exists",
                                                  "forbid", "unlink", "post", "delete",   "each"};

static Doc *placed(const Rewrite *rule, Doc *doc)
{
    return doc_at(doc, rule->position);
}

static Doc *text_doc(const Rewrite *rule, const char *text)
{
    return placed(rule, doc_string(rule->schema->arena, text));
}

Rewrite *rewrite_new(Schema *schema, Position position)
{
    Arena *arena = schema->arena;
    Rewrite *rule = ARENA_NEW(arena, Rewrite);
    *rule = (Rewrite){schema, NULL, rule, position, .is_injective = true};
    rule->body = placed(rule, doc_map(arena));
    for (size_t part = 0; part < PART_COUNT; part++) {
        const bool is_list = part == PART_SAME || part == PART_REQUIRES || part == PART_DELETE;
        rule->parts[part] = placed(rule, is_list ? doc_list(arena) : doc_map(arena));
    }
    return rule;
}

Rewrite *rewrite_nested(Rewrite *outer, RewritePart part, const char *name)
{
    Arena *arena = outer->schema->arena;
    Rewrite *rule = rewrite_new(outer->schema, outer->position);
    rule->outer = outer;
    rule->top = outer->top;
    rule->is_injective = outer->is_injective;
    doc_put(outer->parts[part], intern_fresh_name(arena, &outer->said, name, "-"), rule->body);
    VEC_PUSH(arena, &outer->nested, rule);
    return rule;
}

Doc *rewrite_finish(Rewrite *rule)
{
    for (size_t i = 0; i < rule->nested.count; i++)
        rewrite_finish(rule->nested.items[i]);
    for (size_t part = 0; part < PART_COUNT; part++)
        doc_put_unless_empty(rule->body, part_keys[part], rule->parts[part]);
    return rule->body;
}

/* Objects. */

const char *rewrite_fresh_name(Rewrite *rule, const char *wanted)
{
    Arena *arena = rule->schema->arena;
    const char *name = NULL;
    do
        name = intern_fresh_name(arena, &rule->top->names, wanted, "");
    while (intern_find_string(&rule->schema->domains.names, name) != NO_INDEX);
    return name;
}

static const char *object_name(Rewrite *rule, const char *wanted, const SchemaClass *class)
{
    Arena *arena = rule->schema->arena;
    if (!wanted || !*wanted)
        wanted = schema_role_name(arena, class);
    if (!is_plain_name(wanted))
        wanted = string_slug(arena, wanted, '_');
    return rewrite_fresh_name(rule, is_plain_name(wanted) ? wanted
                                                          : string_format(arena, "the_%s", wanted));
}

static void allow_aliases(Rewrite *rule, const RewriteObject *object)
{
    for (const Rewrite *around = rule; around; around = around->outer) {
        for (size_t i = 0; i < around->objects.count; i++) {
            const RewriteObject *other = around->objects.items[i];
            if (other->is_created || (rule->is_injective && !other->is_shared) ||
                !schema_overlap(rule->schema, other->class, object->class))
                continue;
            Doc *pair =
                doc_push(rule->parts[PART_SAME], placed(rule, doc_list(rule->schema->arena)));
            doc_push(pair, text_doc(rule, other->name));
            doc_push(pair, text_doc(rule, object->name));
        }
    }
}

RewriteObject *rewrite_object(Rewrite *rule, RewritePart part, const char *name, Index class)
{
    Arena *arena = rule->schema->arena;
    const SchemaClass *type = &rule->schema->classes.items[class];
    RewriteObject *object = ARENA_NEW(arena, RewriteObject);
    *object = (RewriteObject){object_name(rule, name, type), class, part == PART_POST, rule};
    if (part == PART_PARAMS)
        doc_put(rule->parts[part], object->name, text_doc(rule, type->name));
    else
        object->fields =
            doc_put(rule->parts[part], string_format(arena, "%s:%s", object->name, type->name),
                    placed(rule, doc_map(arena)));
    if (!object->is_created)
        allow_aliases(rule, object);
    VEC_PUSH(arena, &rule->objects, object);
    return object;
}

Term rewrite_term(const RewriteObject *object)
{
    return term_name(object->rule->schema->arena, object->name, SORT_OBJECT, object->class);
}

/* Fields. */

static const char *statement(const Rewrite *rule, const char *kind, const RewriteObject *object,
                             const SchemaField *field, const char *value)
{
    return string_format(rule->schema->arena, "%s\n%s\n%s\n%s", kind, object->name,
                         field ? field->name : "", value);
}

static bool say(Rewrite *rule, const char *text)
{
    return intern_string(rule->schema->arena, &rule->said, text).is_new;
}

static bool says(const Rewrite *rule, const char *text)
{
    while (rule && intern_find_string(&rule->said, text) == NO_INDEX)
        rule = rule->outer;
    return rule != NULL;
}

static Doc *fields_of(Rewrite *rule, RewritePart part, const RewriteObject *object)
{
    if (object->rule == rule && object->fields &&
        part == (object->is_created ? PART_POST : PART_PRE))
        return object->fields;
    Doc *fields = doc_get(rule->parts[part], object->name);
    return fields ? fields
                  : doc_put(rule->parts[part], object->name,
                            placed(rule, doc_map(rule->schema->arena)));
}

void rewrite_field(Rewrite *rule, RewritePart part, const RewriteObject *object,
                   const SchemaField *field, Term value)
{
    Doc *given = term_doc(rule->schema->arena, value, rule->position);
    if (!say(rule, statement(rule, part_keys[part], object, field, given->string)))
        return;
    say(rule, statement(rule, part_keys[part], object, field, ""));
    Doc *fields = fields_of(rule, part, object);
    Doc *old = doc_get(fields, field->name);
    if (!old) {
        doc_put(fields, field->name, given);
        return;
    }
    if (old->kind != DOC_LIST) {
        Doc *first = ARENA_COPY(rule->schema->arena, Doc, old, 1);
        *old = *placed(rule, doc_list(rule->schema->arena));
        doc_push(old, first);
    }
    doc_push(old, given);
}

bool rewrite_sets(const Rewrite *rule, const RewriteObject *object, const SchemaField *field)
{
    return says(rule, statement(rule, part_keys[PART_POST], object, field, ""));
}

void rewrite_give_defaults(Rewrite *rule, Translator *translator, const RewriteObject *object)
{
    const SchemaFields *fields = &rule->schema->classes.items[object->class].fields;
    for (size_t i = 0; i < fields->count; i++)
        if (!schema_field_is_link(fields->items[i]) &&
            !rewrite_sets(rule, object, fields->items[i]))
            rewrite_field(rule, PART_POST, object, fields->items[i],
                          schema_blank(rule->schema, translator, fields->items[i]));
}

void rewrite_require(Rewrite *rule, Term condition)
{
    const bool is_trivial = condition.is_constant && condition.number;
    Doc *required = term_doc(rule->schema->arena, condition, rule->position);
    if (!is_trivial &&
        say(rule, string_format(rule->schema->arena, "requires\n%s", required->string)))
        doc_push(rule->parts[PART_REQUIRES], required);
}

void rewrite_delete(Rewrite *rule, const RewriteObject *object)
{
    doc_push(rule->parts[PART_DELETE], text_doc(rule, object->name));
}

/* Links. */

static void unlink_one_way(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                           const RewriteObject *to)
{
    rewrite_field(rule, PART_UNLINK, from, link, rewrite_term(to));
    say(rule, statement(rule, "released", to, link, ""));
    if (link->is_containment)
        say(rule, statement(rule, "uncontained", to, NULL, ""));
}

void rewrite_unlink(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                    const RewriteObject *to)
{
    unlink_one_way(rule, from, link, to);
    if (link->opposite)
        unlink_one_way(rule, to, link->opposite, from);
}

static Rewrite *sub_rule_for(Rewrite *rule, const char *verb, const RewriteObject *object,
                             const SchemaField *link)
{
    Rewrite *each = rewrite_nested(
        rule, PART_EACH,
        string_format(rule->schema->arena, "%s-%s-%s", verb, object->name, link->name));
    each->is_injective = false;
    return each;
}

/* Takes the object from every holder of such a link. */
static void release(Rewrite *rule, const RewriteObject *object, const SchemaField *link)
{
    const char *released = statement(rule, "released", object, link, "");
    if (object->is_created || says(rule, released) || !say(rule, released))
        return;
    Rewrite *each = sub_rule_for(rule, "release", object, link);
    const RewriteObject *holder = rewrite_object(each, PART_PRE, "holder", link->owner);
    rewrite_field(each, PART_PRE, holder, link, rewrite_term(object));
    rewrite_unlink(each, holder, link, object);
}

static void link_one_way(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                         const RewriteObject *to)
{
    if (link->opposite && link->opposite->sort == SORT_OBJECT)
        release(rule, to, link);
    const SchemaFields *containments = &rule->schema->containments;
    const bool moves = link->is_containment && !to->is_created &&
                       !says(rule, statement(rule, "uncontained", to, NULL, ""));
    for (size_t i = 0; moves && i < containments->count; i++)
        if (schema_is_a(rule->schema, to->class, containments->items[i]->domain))
            release(rule, to, containments->items[i]);
    rewrite_field(rule, PART_POST, from, link, rewrite_term(to));
}

void rewrite_link(Rewrite *rule, const RewriteObject *from, const SchemaField *link,
                  const RewriteObject *to)
{
    link_one_way(rule, from, link, to);
    if (link->opposite)
        link_one_way(rule, to, link->opposite, from);
}

void rewrite_clear(Rewrite *rule, const RewriteObject *from, const SchemaField *link)
{
    if (from->is_created)
        return;
    Rewrite *each = sub_rule_for(rule, "clear", from, link);
    const RewriteObject *old = rewrite_object(each, PART_PRE, "old", link->domain);
    rewrite_field(each, PART_PRE, from, link, rewrite_term(old));
    rewrite_unlink(each, from, link, old);
}
