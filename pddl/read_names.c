/* Declarations. Types, objects, predicates, functions and actions each have names of their own, so
 * one name may serve in several roles. All but actions are declared in typed lists. */
#include "base/sort.h"
#include "pddl/read.h"
#include "pddl/reader.h"

bool reader_expect_parts(PddlReader *reader, const Sexpr *list, size_t count, const char *form)
{
    const size_t found = list->count - 1;
    if (found == count)
        return true;
    diag_error(reader->diag, found > count ? list->items[count + 1].position : list->position,
               "'%s' takes %s, not %zu", sexpr_head(list),
               string_counted(reader->scratch, count, "part"), found);
    diag_hint(reader->diag, "write %s%s", form,
              found > count ? "; several conditions or effects need an (and ...) around them" : "");
    return false;
}

bool reader_expect_name(PddlReader *reader, const Sexpr *name, const char *what)
{
    if (name->word && name->word[0] != '?' && name->word[0] != ':' && !sexpr_is_word(name, "-"))
        return true;
    diag_error(reader->diag, name->position, "expected the name of %s, not '%s'", what,
               name->word ? name->word : "(");
    return false;
}

void reader_refuse(PddlReader *reader, const Sexpr *at, const char *feature)
{
    diag_error(reader->diag, at->position, "%s are not supported ('%s')", feature,
               at->word ? at->word : sexpr_head(at));
    diag_hint(reader->diag, "Prestate reads classical PDDL: ADL, derived predicates, action costs");
}

Index reader_look_up(PddlReader *reader, const Interner *names, const Sexpr *name, const char *what)
{
    const Index found = intern_find_string(names, name->word);
    if (found != NO_INDEX)
        return found;
    diag_error(reader->diag, name->position, "the %s '%s' is not declared", what, name->word);
    StringVec candidates = {0};
    for (Index i = 0; i < names->keys.count && !reader->diag->last_was_dropped; i++)
        if (intern_string_at(names, i)[0] != '(')
            VEC_PUSH(reader->scratch, &candidates, intern_string_at(names, i));
    diag_suggest(reader->diag, name->word, candidates.items, candidates.count);
    return NO_INDEX;
}

/* The items of a typed list that share a type, which is NULL if none is given. */
typedef struct {
    const Sexpr *items;
    size_t count;
    const Sexpr *type;
} TypedGroup;

/* typed-list = (item* "-" type)* item*
 * Takes the group that starts at `*next`; false at the end of the list. */
static bool next_group(PddlReader *reader, const Sexpr *list, size_t *next, TypedGroup *group)
{
    if (*next >= list->count)
        return false;
    size_t dash = *next;
    while (dash < list->count && !sexpr_is_word(&list->items[dash], "-"))
        dash++;
    *group = (TypedGroup){&list->items[*next], dash - *next};
    if (dash + 1 < list->count)
        group->type = &list->items[dash + 1];
    else if (dash < list->count)
        diag_error(reader->diag, list->items[dash].position, "a type must follow this '-'");
    *next = dash + 2;
    return true;
}

static Index declare_type(PddlReader *reader, const Sexpr *name)
{
    if (!reader_expect_name(reader, name, "a type"))
        return NO_INDEX;
    const Interned type = intern_string(reader->scratch, &reader->types, name->word);
    if (type.is_new)
        VEC_PUSH(reader->arena, &reader->task->types,
                 (PddlType){string_copy(reader->arena, name->word)});
    return type.index;
}

static Index find_type(PddlReader *reader, const Sexpr *name)
{
    return reader_expect_name(reader, name, "a type")
               ? reader_look_up(reader, &reader->types, name, "type")
               : NO_INDEX;
}

/* type = name | "(" "either" name+ ")"
 * The types that it names, ascending, but for `object`, which goes without saying. */
static IndexVec read_type_names(PddlReader *reader, const Sexpr *type,
                                Index (*resolve)(PddlReader *reader, const Sexpr *name))
{
    IndexVec types = {0};
    if (!type)
        return types;
    const bool is_either = string_equal(sexpr_head(type), "either") && type->count > 1;
    const Sexpr *names = is_either ? &type->items[1] : type;
    for (size_t i = 0; i < (is_either ? type->count - 1 : 1); i++) {
        const Index named = resolve(reader, &names[i]);
        if (named == PDDL_TYPE_OBJECT)
            return (IndexVec){0};
        if (named != NO_INDEX)
            VEC_PUSH(reader->arena, &types, named);
    }
    types.count = sort_unique_indices(types.items, types.count);
    return types;
}

static Index read_variable_type(PddlReader *reader, const Sexpr *type)
{
    const IndexVec members = read_type_names(reader, type, find_type);
    if (members.count <= 1)
        return members.count == 1 ? members.items[0] : PDDL_TYPE_OBJECT;
    Text key = text_new(reader->scratch);
    for (size_t i = 0; i < members.count; i++)
        text_format(&key, "(%u", members.items[i]);
    const Interned either = intern_string(reader->scratch, &reader->types, text_string(&key));
    if (either.is_new)
        VEC_PUSH(reader->arena, &reader->task->types, (PddlType){.members = members});
    return either.index;
}

static void add_missing(Arena *arena, IndexVec *types, const IndexVec *more, Index except)
{
    for (size_t i = 0; i < more->count; i++)
        if (more->items[i] != except && index_vec_find(types, more->items[i]) == NO_INDEX)
            VEC_PUSH(arena, types, more->items[i]);
}

/* "(" ":types" typed-list ")". Naming a type as a parent declares it. */
void reader_types(PddlReader *reader, const Sexpr *section)
{
    TypedGroup group;
    for (size_t next = 1; next_group(reader, section, &next, &group);) {
        const IndexVec parents = read_type_names(reader, group.type, declare_type);
        for (size_t i = 0; i < group.count; i++) {
            const Index type = declare_type(reader, &group.items[i]);
            if (type == PDDL_TYPE_OBJECT && parents.count > 0)
                diag_error(reader->diag, group.items[i].position,
                           "'object' is the root of all types and cannot have a parent");
            else if (type != NO_INDEX)
                add_missing(reader->arena, &reader->task->types.items[type].parents, &parents,
                            type);
        }
    }
}

/* "(" (":constants" | ":objects") typed-list ")". An object declared twice is of both types. */
void reader_objects(PddlReader *reader, const Sexpr *section)
{
    PddlTask *task = reader->task;
    TypedGroup group;
    for (size_t next = 1; next_group(reader, section, &next, &group);) {
        const IndexVec types = read_type_names(reader, group.type, find_type);
        for (const Sexpr *name = group.items; name < group.items + group.count; name++) {
            if (!reader_expect_name(reader, name, "an object"))
                continue;
            const Interned object = intern_string(reader->scratch, &reader->objects, name->word);
            if (object.is_new)
                VEC_PUSH(reader->arena, &task->objects,
                         (PddlObject){string_copy(reader->arena, name->word),
                                      .is_constant = reader->in_domain});
            add_missing(reader->arena, &task->objects.items[object.index].types, &types, NO_INDEX);
        }
    }
}

/* "(" typed-list ")" of variables */
static PddlVariables read_parameters(PddlReader *reader, const Sexpr *list, size_t first)
{
    PddlVariables parameters = {0};
    if (list->word)
        diag_error(reader->diag, list->position, "expected a list of variables, as in (?x - type)");
    TypedGroup group;
    for (size_t next = first; next_group(reader, list, &next, &group);) {
        const Index type = read_variable_type(reader, group.type);
        for (const Sexpr *name = group.items; name < group.items + group.count; name++) {
            const bool is_variable = name->word && name->word[0] == '?' && name->word[1];
            if (!is_variable) {
                diag_error(reader->diag, name->position, "expected a variable, not '%s'",
                           name->word ? name->word : "(");
                diag_hint(reader->diag, "write ?name - type, with spaces around the dash");
            }
            const char *bare = is_variable ? string_copy(reader->arena, name->word + 1) : "";
            VEC_PUSH(reader->arena, &parameters, (PddlVariable){bare, type});
        }
    }
    return parameters;
}

void reader_begin_scope(PddlReader *reader, PddlVariables *variables)
{
    reader->variables = variables;
    reader->scope.count = 0;
}

IndexVec reader_variables(PddlReader *reader, const Sexpr *list, size_t first)
{
    const PddlVariables declared = read_parameters(reader, list, first);
    IndexVec bound = {0};
    for (size_t i = 0; i < declared.count; i++) {
        if (reader->scope.count == PDDL_MAX_VARIABLES) {
            diag_error(reader->diag, list->position, "more than %d variables are in scope here",
                       PDDL_MAX_VARIABLES);
            break;
        }
        const char *name = declared.items[i].name;
        for (size_t earlier = 0; earlier < i && *name; earlier++)
            if (string_equal(declared.items[earlier].name, name))
                diag_error(reader->diag, list->position, "the variable '?%s' is declared twice",
                           name);
        VEC_PUSH(reader->arena, &bound, (Index)reader->variables->count);
        VEC_PUSH(reader->scratch, &reader->scope, VEC_LAST(&bound));
        VEC_PUSH(reader->arena, reader->variables, declared.items[i]);
    }
    return bound;
}

/* signature = "(" name typed-list ")" */
static bool expect_signature(PddlReader *reader, const Sexpr *declaration, const char *what)
{
    if (declaration->count > 0)
        return reader_expect_name(reader, &declaration->items[0], what);
    diag_error(reader->diag, declaration->position, "expected %s, as in (name ?x - type)", what);
    return false;
}

static void check_same_arity(PddlReader *reader, const Sexpr *declaration, size_t before,
                             size_t now)
{
    if (before == now)
        return;
    diag_error(reader->diag, declaration->position, "'%s' is declared with %s, but has %zu here",
               sexpr_head(declaration), string_counted(reader->scratch, before, "parameter"), now);
}

Index reader_declare_predicate(PddlReader *reader, const Sexpr *declaration)
{
    if (!expect_signature(reader, declaration, "a predicate"))
        return NO_INDEX;
    const char *name = sexpr_head(declaration);
    const PddlVariables parameters = read_parameters(reader, declaration, 1);
    const Interned predicate = intern_string(reader->scratch, &reader->predicates, name);
    if (predicate.is_new)
        VEC_PUSH(reader->arena, &reader->task->predicates,
                 (PddlPredicate){string_copy(reader->arena, name), parameters});
    check_same_arity(reader, declaration,
                     reader->task->predicates.items[predicate.index].parameters.count,
                     parameters.count);
    return predicate.index;
}

/* "(" ":predicates" signature* ")" */
void reader_predicates(PddlReader *reader, const Sexpr *section)
{
    for (size_t i = 1; i < section->count; i++)
        reader_declare_predicate(reader, &section->items[i]);
}

static void declare_function(PddlReader *reader, const Sexpr *declaration)
{
    if (reader_is_total_cost(declaration) || !expect_signature(reader, declaration, "a function"))
        return;
    const char *name = sexpr_head(declaration);
    const PddlVariables parameters = read_parameters(reader, declaration, 1);
    const Interned function = intern_string(reader->scratch, &reader->functions, name);
    if (function.is_new)
        VEC_PUSH(reader->arena, &reader->task->functions,
                 (PddlFunction){string_copy(reader->arena, name), parameters});
    check_same_arity(reader, declaration,
                     reader->task->functions.items[function.index].parameters.count,
                     parameters.count);
}

/* "(" ":functions" (signature+ ["-" "number"])* ")" */
void reader_functions(PddlReader *reader, const Sexpr *section)
{
    TypedGroup group;
    for (size_t next = 1; next_group(reader, section, &next, &group);) {
        if (group.type && !sexpr_is_word(group.type, "number"))
            reader_refuse(reader, group.type, "functions whose values are objects");
        for (size_t i = 0; i < group.count; i++)
            declare_function(reader, &group.items[i]);
    }
}
