/* PDDL's names know no letter case, spaces or accents, and some are taken. So each name is a slug
 * made unique by a number, and a comment keeps the original where the slug does not tell it. */
#include "frontend/export/pddl/emit/emitter.h"

#include "frontend/semantics/describe.h"
#include "pddl/print.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_NAME = 48 };

static const char *short_slug(Arena *arena, const char *name)
{
    const char *slug = string_slug(arena, name, '-');
    return strlen(slug) > LONGEST_NAME
               ? string_slug(arena, string_slice(arena, slug, LONGEST_NAME), '-')
               : slug;
}

const char *emit_name(Arena *arena, Interner *taken, const char *wanted)
{
    const char *slug = short_slug(arena, wanted);
    if (*slug == '\0')
        slug = "name";
    else if (isdigit((unsigned char)*slug) || pddl_is_keyword(slug))
        slug = string_format(arena, "the-%s", slug);
    return intern_fresh_name(arena, taken, slug, "-");
}

static const char *value_name(const Emitter *emitter, Value value)
{
    Arena *arena = emitter->arena;
    const Model *model = emitter->system->model;
    switch (value.kind) {
    case VALUE_INTEGER:
        return string_format(arena, value.integer < 0 ? "minus%" PRId64 : "n%" PRId64,
                             value.integer);
    case VALUE_SYMBOL: return value.symbol->text;
    case VALUE_OBJECT: return object_name(arena, model, (Index)value.integer);
    case VALUE_STALE:
        return string_format(arena, "stale %s", model->classes.items[value.integer].name);
    case VALUE_REAL: return "real";
    default: return value_string(arena, value);
    }
}

enum { WORK_PER_NAME = 200 };

Index emit_object(Emitter *emitter, Value value)
{
    Arena *arena = emitter->arena;
    const ValueKey key = value_key(value);
    const Interned object = intern_bytes(arena, &emitter->object_keys, &key, sizeof key);
    if (!object.is_new)
        return object.index;
    budget_spend(emitter->budget, WORK_PER_NAME);
    PddlObject added = {emit_name(arena, &emitter->names, value_name(emitter, value))};
    if (value.kind == VALUE_REAL || value.kind == VALUE_MAP ||
        (value.kind == VALUE_SYMBOL &&
         !string_equal(added.name, string_slug(arena, value.symbol->text, '-'))))
        added.comment = value_string(arena, value);
    const bool is_slot = value.kind == VALUE_OBJECT;
    VEC_PUSH(arena, &added.types,
             is_slot
                 ? emitter->class_types[emitter->system->model->slot_classes.items[value.integer]]
                 : emitter->value_type);
    VEC_PUSH(arena, &emitter->task->objects, added);
    VEC_PUSH(arena, &emitter->values, value);
    return object.index;
}

static Index add_type(Emitter *emitter, const char *name)
{
    VEC_PUSH(emitter->arena, &emitter->task->types,
             (PddlType){emit_name(emitter->arena, &emitter->names, name)});
    return (Index)emitter->task->types.count - 1;
}

static bool is_direct_parent(const Model *model, Index class, Index ancestor)
{
    const IndexVec *ancestors = &model->classes.items[class].ancestors;
    for (size_t i = 0; i < ancestors->count; i++)
        if (ancestors->items[i] != class && ancestors->items[i] != ancestor &&
            class_is_a(model, ancestors->items[i], ancestor))
            return false;
    return ancestor != class;
}

static void add_types(Emitter *emitter)
{
    const Model *model = emitter->system->model;
    PddlTask *task = emitter->task;
    for (size_t i = 0; i < model->classes.count; i++)
        emitter->class_types[i] = add_type(emitter, model->classes.items[i].name);
    emitter->value_type = add_type(emitter, "value");
    for (Index class = 0; class < model->classes.count; ++class) {
        const IndexVec *ancestors = &model->classes.items[class].ancestors;
        for (size_t i = 0; i < ancestors->count; i++)
            if (is_direct_parent(model, class, ancestors->items[i]))
                VEC_PUSH(emitter->arena, &task->types.items[emitter->class_types[class]].parents,
                         emitter->class_types[ancestors->items[i]]);
    }
    for (size_t i = PDDL_TYPE_OBJECT + 1; i < task->types.count; i++)
        if (task->types.items[i].parents.count == 0)
            VEC_PUSH(emitter->arena, &task->types.items[i].parents, PDDL_TYPE_OBJECT);
}

static void add_pools(Emitter *emitter)
{
    const Model *model = emitter->system->model;
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        IndexVec pool = {0};
        for (Index slot = class->first_slot; slot < class->first_slot + class->slot_count; slot++) {
            const Index object = emit_object(emitter, value_object(slot));
            if (index_vec_find(model->named_slots, slot) == NO_INDEX)
                VEC_PUSH(emitter->arena, &pool, object);
        }
        if (pool.count > 1)
            VEC_PUSH(emitter->arena, &emitter->task->pools, pool);
    }
}

Index emit_predicate(Emitter *emitter, const char *name, const char *comment,
                     const PddlVariables *parameters)
{
    PddlPredicate predicate = {emit_name(emitter->arena, &emitter->names, name),
                               .comment = comment};
    VEC_APPEND(emitter->arena, &predicate.parameters, parameters);
    VEC_PUSH(emitter->arena, &emitter->task->predicates, predicate);
    return (Index)emitter->task->predicates.count - 1;
}

static bool has_variable(const PddlVariables *variables, const IndexVec *among, const char *name)
{
    for (size_t i = 0; i < (among ? among->count : variables->count); i++)
        if (string_equal(variables->items[among ? among->items[i] : i].name, name))
            return true;
    return false;
}

Index emit_variable(Arena *arena, PddlVariables *variables, const IndexVec *in_scope,
                    PddlVariable wanted)
{
    const char *slug = short_slug(arena, wanted.name);
    slug = isalpha((unsigned char)*slug) ? slug : string_format(arena, "v%s", slug);
    wanted.name = slug;
    for (size_t number = 2; has_variable(variables, in_scope, wanted.name); number++)
        wanted.name = string_format(arena, "%s-%zu", slug, number);
    VEC_PUSH(arena, variables, wanted);
    return (Index)variables->count - 1;
}

/* A link may be null, and be read of any object that another link gives; hence `object` for all. */
static void add_fluent(Emitter *emitter, const Fluent *fluent)
{
    const PddlVariable target = {"target", PDDL_TYPE_OBJECT};
    PddlVariables parameters = {0};
    for (size_t i = 0; i < fluent->params.count; i++) {
        const Node *param = fluent->params.items[i];
        const PddlVariable slot = i == 0 ? (PddlVariable){"o", PDDL_TYPE_OBJECT} : target;
        emit_variable(emitter->arena, &parameters, NULL,
                      node_ranges_over_objects(param)
                          ? slot
                          : (PddlVariable){param->name, emitter->value_type});
    }
    if (!fluent->is_relation)
        emit_variable(emitter->arena, &parameters, NULL,
                      fluent_is_link(fluent) ? target
                                             : (PddlVariable){"value", emitter->value_type});
    emitter->fluent_predicates[fluent->id] =
        emit_predicate(emitter, fluent->name, fluent->comment, &parameters);
    VEC_LAST(&emitter->task->predicates).is_functional = !fluent->is_relation;
}

Emitter *emitter_new(Arena *arena, System *system, Domains *domains, Computer *computer,
                     Budget *budget)
{
    Emitter *emitter = ARENA_NEW(arena, Emitter);
    *emitter = (Emitter){arena,
                         system,
                         system->logic,
                         domains,
                         computer,
                         budget,
                         pddl_task_new(arena),
                         .class_types = ARENA_ARRAY(arena, Index, system->model->classes.count),
                         .fluent_predicates = ARENA_ARRAY(arena, Index, system->fluents.count)};
    emitter->task->domain_name = emit_name(arena, &(Interner){0}, system->model->name);
    add_types(emitter);
    for (size_t i = 0; i < system->fluents.count; i++)
        add_fluent(emitter, system->fluents.items[i]);
    add_pools(emitter);
    return emitter;
}

PddlFacts emit_settings(Emitter *emitter, Arena *arena, const Settings *settings)
{
    PddlFacts facts = {0};
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        const size_t index_count = setting->fluent->params.count;
        Index *objects = ARENA_ARRAY(arena, Index, index_count + 1);
        for (size_t k = 0; k < index_count; k++)
            objects[k] = emit_object(emitter, setting->indices[k]);
        if (!setting->fluent->is_relation)
            objects[index_count] = emit_object(emitter, setting->value);
        VEC_PUSH(arena, &facts,
                 (PddlFact){emitter->fluent_predicates[setting->fluent->id], objects});
    }
    return facts;
}

const Values *emitter_values_of(Emitter *emitter, Node *term)
{
    static const Values none = {0};
    const Domain *domain = domains_of(emitter->domains, term);
    if (domain->too_large && !emitter->too_large)
        emitter->too_large = domain->too_large;
    return domain->too_large ? &none : &domain->values;
}

PddlVariable emitter_variable_for(Emitter *emitter, Node *term)
{
    Index type = emitter->value_type;
    const Values *values = emitter_values_of(emitter, term);
    for (size_t i = 0; i < values->count && type == emitter->value_type; i++)
        if (values->items[i].kind == VALUE_OBJECT)
            type = PDDL_TYPE_OBJECT;
    if (term->kind == NODE_LOCAL && node_ranges_over_objects(term))
        type = emitter->class_types[term->type->class];
    return (PddlVariable){term->name ? term->name : "v", type};
}

Index emitter_make_once(Emitter *emitter, Standins *made, Node *node,
                        Index (*make)(Emitter *emitter, Node *node))
{
    while (made->count <= node->id)
        VEC_PUSH(emitter->arena, made, (Standin){0});
    Node *earlier = emitter->too_large;
    if (!made->items[node->id].is_made) {
        emitter->too_large = NULL;
        const Index predicate = make(emitter, node);
        made->items[node->id] = (Standin){true, predicate, emitter->too_large};
    }
    emitter->too_large = earlier ? earlier : made->items[node->id].too_large;
    return made->items[node->id].predicate;
}
