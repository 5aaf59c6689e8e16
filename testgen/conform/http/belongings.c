#include "testgen/conform/http/belongings.h"

#include "base/doc_read.h"
#include "base/text.h"

static bool is_name(const Doc *doc)
{
    return doc && (doc->kind == DOC_STRING || doc->kind == DOC_INTEGER);
}

/* The latest, since a server may give a name again. */
static Index find(const Belongings *belongings, Index class, const Doc *name)
{
    for (Index i = (Index)belongings->list.count; is_name(name) && i-- > 0;) {
        const Belonging *known = &belongings->list.items[i];
        if (class_is_a(belongings->model, known->class, class) &&
            string_equal(doc_text(known->name), doc_text(name)))
            return i;
    }
    return NO_INDEX;
}

/* The first object of the class in a value of the type, outside its collections. */
static const Doc *name_within(const Type *type, const Doc *value, Index class)
{
    if (type->kind == TYPE_OBJECT)
        return type->class == class && is_name(value) ? value : NULL;
    const Doc *name = NULL;
    for (size_t i = 0; !name && i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        name = name_within(member->type, doc_get(value, member->name.symbol->text), class);
    }
    return name;
}

static const Doc *created_name(const Case *taken, const Local *created, const Doc *result)
{
    for (size_t i = 0; i < taken->returns.count; i++) {
        const Result *part = &taken->returns.items[i];
        if (expr_mentions(part->value, created))
            return name_within(part->value->type, part->name ? doc_get(result, part->name) : result,
                               created->type->class);
    }
    return NULL;
}

static void add(Belongings *belongings, Index class, const Doc *name, const IndexVec *parents)
{
    Arena *arena = belongings->arena;
    const Index known = find(belongings, class, name);
    if (known != NO_INDEX && !belongings->list.items[known].is_deleted)
        return;
    Doc *copy = name->kind == DOC_STRING ? doc_string(arena, string_copy(arena, name->string))
                                         : doc_integer(arena, name->integer);
    VEC_PUSH(arena, &belongings->list, (Belonging){class, copy, *parents});
}

static bool deletes(const Operation *operation, const Local *param)
{
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Locals *deleted = &operation->cases.items[i].rule.deleted;
        for (size_t k = 0; k < deleted->count; k++)
            if (deleted->items[k] == param)
                return true;
    }
    return false;
}

void belongings_note_call(Belongings *belongings, const Operation *operation, const Doc *arguments,
                          const Doc *result)
{
    IndexVec parents = {0};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        const Index given = param->type->kind == TYPE_OBJECT ? find(belongings, param->type->class,
                                                                    doc_get(arguments, param->name))
                                                             : NO_INDEX;
        if (given == NO_INDEX)
            continue;
        VEC_PUSH(belongings->arena, &parents, given);
        belongings->list.items[given].is_deleted |= deletes(operation, param);
    }
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Case *taken = &operation->cases.items[i];
        for (size_t k = 0; k < taken->rule.created.count; k++) {
            const Local *created = taken->rule.created.items[k];
            const Doc *name = created_name(taken, created, result);
            if (name)
                add(belongings, created->type->class, name, &parents);
        }
    }
}

/* Otherwise a list may be the first to name an object of ours. */
static bool is_named_when_created(const Model *model, Index class)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t c = 0; c < operation->cases.count; c++) {
            const Case *taken = &operation->cases.items[c];
            for (size_t k = 0; k < taken->rule.created.count; k++) {
                const Local *created = taken->rule.created.items[k];
                bool is_named = !class_is_a(model, created->type->class, class);
                for (size_t r = 0; r < taken->returns.count; r++)
                    is_named |= expr_mentions(taken->returns.items[r].value, created);
                if (!is_named)
                    return false;
            }
        }
    }
    return true;
}

static bool names_stranger(const Belongings *belongings, const Type *type, const Doc *value)
{
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_OBJECTS)
        return is_name(value) && find(belongings, type->class, value) == NO_INDEX &&
               is_named_when_created(belongings->model, type->class);
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        if (names_stranger(belongings, member->type, doc_get(value, member->name.symbol->text)))
            return true;
    }
    return false;
}

static void drop_strangers(const Belongings *belongings, const Type *type, Doc *value)
{
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        drop_strangers(belongings, member->type, doc_get(value, member->name.symbol->text));
    }
    const Type *item = type->kind == TYPE_OBJECTS ? type : type->element;
    if (!item || !value || value->kind != DOC_LIST)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < doc_count(value); i++)
        if (!names_stranger(belongings, item, doc_item(value, i)))
            value->entries.items[kept++] = value->entries.items[i];
    value->entries.count = kept;
}

void belongings_drop_strangers(const Belongings *belongings, const Operation *operation,
                               Doc *result)
{
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Results *returns = &operation->cases.items[i].returns;
        for (size_t k = 0; k < returns->count; k++) {
            const Result *part = &returns->items[k];
            drop_strangers(belongings, part->value->type,
                           part->name ? doc_get(result, part->name) : result);
        }
    }
}

/* NULL unless the operation deletes the object, and takes nothing else but its parents. */
static Doc *removal_arguments(const Belongings *belongings, Arena *arena, const Belonging *object,
                              const Operation *operation)
{
    Doc *arguments = doc_map(arena);
    bool is_deleted = false;
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        if (param->type->kind != TYPE_OBJECT)
            return NULL;
        const bool is_object = deletes(operation, param) &&
                               class_is_a(belongings->model, object->class, param->type->class);
        const Belonging *given = is_object ? object : NULL;
        for (size_t k = 0; !given && !deletes(operation, param) && k < object->parents.count; k++) {
            const Belonging *parent = &belongings->list.items[object->parents.items[k]];
            given =
                class_is_a(belongings->model, parent->class, param->type->class) ? parent : NULL;
        }
        if (!given)
            return NULL;
        doc_put(arguments, param->name, given->name);
        is_deleted |= is_object;
    }
    return is_deleted ? arguments : NULL;
}

const Operation *belongings_removal(const Belongings *belongings, Arena *arena, Index belonging,
                                    Doc **arguments)
{
    const Model *model = belongings->model;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        *arguments =
            removal_arguments(belongings, arena, &belongings->list.items[belonging], operation);
        if (*arguments && operation->request)
            return operation;
    }
    return NULL;
}
