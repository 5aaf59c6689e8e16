/* The descriptions have not been checked yet, so anything may be missing or of the wrong kind. What
 * makes no sense is left as it is, for the builder to report. */
#include "frontend/language/overrides.h"

#include "frontend/language/classes.h"
#include "frontend/language/language.h"
#include "frontend/language/types.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *name;
    int64_t lo, hi; /* `hi` is also the N of --max */
    bool applied;
    StringVec others; /* the names that it could have had */
} Override;

typedef void Apply(Override *override, Doc *description);

/* Also unshares what aliases share. */
static Doc *deep_copy(Arena *arena, const Doc *doc)
{
    Doc *copy = ARENA_COPY(arena, Doc, doc, 1);
    copy->arena = arena;
    if (doc->kind != DOC_MAP && doc->kind != DOC_LIST)
        return copy;
    VEC_DETACH(arena, &copy->entries);
    for (size_t i = 0; i < doc_count(doc); i++)
        copy->entries.items[i].value = deep_copy(arena, doc_item(doc, i));
    return copy;
}

static size_t key_count(const Doc *doc)
{
    return doc && doc->kind == DOC_MAP ? doc_count(doc) : 0;
}

static void replace(Doc *doc, Doc *with)
{
    *doc = *doc_at(with, doc->position);
}

static void set_key(Doc *map, const char *key, Doc *value)
{
    if (doc_is_blank(map))
        replace(map, doc_map(map->arena));
    if (doc_get(map, key))
        replace(doc_get(map, key), value);
    else if (map->kind == DOC_MAP)
        doc_put(map, key, doc_at(value, map->position));
}

static void remove_entries(Doc *doc, bool (*goes)(const DocEntry *, const Override *),
                           const Override *override)
{
    size_t kept = 0;
    for (size_t i = 0; i < doc_count(doc); i++)
        if (!goes(entry_at(doc, i), override))
            doc->entries.items[kept++] = *entry_at(doc, i);
    if (doc_count(doc) > 0)
        doc->entries.count = kept;
}

static bool is_named(Override *override, const char *name)
{
    VEC_PUSH(override->arena, &override->others, name);
    return string_equal(name, override->name);
}

static bool says(const Doc *doc, const char *text)
{
    return doc_text(doc) && string_equal(doc_text(doc), text);
}

/* False if the option is not for such a type. */
typedef bool TypeChange(const Override *override, const Doc *types, Doc *type, size_t depth_left);

/* Goes through a mapping of names to types, whose entries may also be called `owner.name`. */
static void change_named(Override *override, const Doc *description, const char *owner,
                         const Doc *map, TypeChange *change)
{
    for (size_t i = 0; i < key_count(map); i++) {
        const char *name = entry_at(map, i)->key;
        if (is_named(override, name) ||
            (owner && is_named(override, string_format(override->arena, "%s.%s", owner, name))))
            override->applied |= change(override, doc_get(description, "types"), doc_item(map, i),
                                        DEFINITION_MAX_DEPTH);
    }
}

static void change_types(Override *override, const Doc *description, TypeChange *change)
{
    static const char *const members[][2] = {{"classes", "attributes"}, {"operations", "params"}};
    change_named(override, description, NULL, doc_get(description, "types"), change);
    change_named(override, description, NULL, doc_get(description, "variables"), change);
    for (size_t k = 0; k < COUNT_OF(members); k++) {
        const Doc *owners = doc_get(description, members[k][0]);
        for (size_t i = 0; i < key_count(owners); i++)
            change_named(override, description, entry_at(owners, i)->key,
                         doc_get(doc_item(owners, i), members[k][1]), change);
    }
}

/* --max */

static void raise_ancestors(Override *override, const Doc *classes, const Doc *class,
                            Interner *seen)
{
    const Doc *parents = doc_get(class, "extends");
    for (size_t i = 0; i < doc_listed_count(parents); i++) {
        const char *name = doc_text(doc_listed(parents, i));
        if (!name || !intern_string(override->arena, seen, name).is_new)
            continue;
        Doc *parent = doc_get(classes, name);
        const char *written = doc_text(doc_get(parent, "max"));
        int64_t max = 0;
        if (written && string_to_integer(written, &max) && max < override->hi)
            set_key(parent, "max", doc_integer(override->arena, override->hi));
        raise_ancestors(override, classes, parent, seen);
    }
}

/* Gives a collection or a string the new `max`. A named type is copied into place first, since
 * others use it too. False for any other type. */
static bool resize(const Override *override, const Doc *types, Doc *type, size_t depth_left)
{
    Arena *arena = override->arena;
    if (!type || depth_left == 0)
        return false;
    const Doc *named = doc_text(type) ? doc_get(types, doc_text(type)) : NULL;
    if (named) {
        replace(type, deep_copy(arena, named));
        return resize(override, types, type, depth_left - 1);
    }
    if (says(type, "string")) {
        replace(type, doc_map(arena));
        doc_put(type, "string", doc_at(doc_null(arena), type->position));
    }
    const bool is_sized = doc_get(type, "seq") || doc_get(type, "set") || doc_get(type, "map") ||
                          doc_get(type, "string") || doc_get(type, "max");
    if (is_sized)
        set_key(type, "max", doc_integer(arena, override->hi));
    Doc *inner = doc_get(type, doc_get(type, "type") ? "type" : "optional");
    return is_sized || resize(override, types, inner, depth_left - 1);
}

static void apply_max(Override *override, Doc *description)
{
    const Doc *classes = doc_get(description, "classes");
    for (size_t i = 0; i < key_count(classes); i++) {
        if (!is_named(override, entry_at(classes, i)->key))
            continue;
        override->applied = true;
        set_key(doc_item(classes, i), "max", doc_integer(override->arena, override->hi));
        raise_ancestors(override, classes, doc_item(classes, i), &(Interner){0});
    }
    if (!override->applied)
        change_types(override, description, resize);
}

/* --range */

static bool is_outside(const DocEntry *sample, const Override *override)
{
    int64_t number = 0;
    return doc_text(sample->value) && string_to_integer(doc_text(sample->value), &number) &&
           (number < override->lo || number > override->hi);
}

static bool is_spent_samples(const DocEntry *entry, const Override *override)
{
    (void) override;
    return string_equal(entry->key, "samples") && doc_listed_count(entry->value) == 0;
}

static bool lists_integers(const Doc *list)
{
    int64_t number = 0;
    for (size_t i = 0; i < doc_count(list); i++)
        if (!doc_text(doc_item(list, i)) ||
            !string_to_integer(doc_text(doc_item(list, i)), &number))
            return false;
    return true;
}

/* Gives a type of integers the new range, keeping `optional` and the samples that still fit. A
 * named type is copied into place first, since others use it too. False for any other type. */
static bool rebound(const Override *override, const Doc *types, Doc *type, size_t depth_left)
{
    Arena *arena = override->arena;
    if (!type || depth_left == 0)
        return false;
    for (size_t i = 0; i < key_count(type); i++) {
        if (words_find(WORDS("range", "type", "optional", "seq", "set"), entry_at(type, i)->key) ==
            NO_INDEX)
            continue;
        const bool done = rebound(override, types, doc_item(type, i), depth_left - 1);
        remove_entries(doc_get(type, "samples"), is_outside, override);
        remove_entries(type, is_spent_samples, override);
        return done;
    }
    const char *text = doc_text(type);
    const bool is_optional = text && string_starts_with(text, "optional ");
    const char *bare = is_optional ? string_trim(arena, text + strlen("optional ")) : text;
    const Doc *named = bare ? doc_get(types, bare) : NULL;
    Doc *bounded = named ? deep_copy(arena, named)
                         : doc_string(arena, string_format(arena, "%" PRId64 "..%" PRId64,
                                                           override->lo, override->hi));
    if (named ? !rebound(override, types, bounded, depth_left - 1)
              : !(bare ? strstr(bare, "..") || string_equal(bare, "int") : lists_integers(type)))
        return false;
    replace(type, is_optional ? doc_map(arena) : bounded);
    if (is_optional)
        doc_put(type, "optional", doc_at(bounded, type->position));
    return true;
}

static void apply_range(Override *override, Doc *description)
{
    change_types(override, description, rebound);
}

/* --skip */

static bool is_the_operation(const DocEntry *entry, const Override *override)
{
    return entry->key ? string_equal(entry->key, override->name)
                      : says(entry->value, override->name);
}

static bool is_triggered(const DocEntry *transition, const Override *override)
{
    return says(doc_get(transition->value, "event"), override->name);
}

static bool is_raised(const Doc *doc, const char *event)
{
    for (size_t i = 0; i < doc_count(doc); i++)
        if (is_raised(doc_item(doc, i), event))
            return true;
    return says(doc_get(doc, "raise"), event) || says(doc_get(doc, "send"), event);
}

static void remove_deferrals(const Override *override, Doc *state)
{
    Doc *deferred = doc_get(state, "defer");
    if (says(deferred, override->name))
        replace(deferred, doc_list(override->arena));
    remove_entries(deferred, is_the_operation, override);
    const Doc *children = doc_get(state, doc_get(state, "regions") ? "regions" : "states");
    for (size_t i = 0; i < doc_count(children); i++)
        remove_deferrals(override, doc_item(children, i));
}

/* An event that the machine raises itself stays, but tests no longer call it. */
static void apply_skip(Override *override, Doc *description)
{
    Doc *operations = doc_get(description, "operations");
    Doc *machine = doc_get(description, "machine");
    for (size_t i = 0; i < key_count(operations); i++)
        override->applied |= is_named(override, entry_at(operations, i)->key);
    Doc *operation = doc_get(operations, override->name);
    if (!operation)
        return;
    if (is_raised(machine, override->name) ||
        says(doc_get(description, "other-events"), override->name)) {
        set_key(operation, "internal", doc_bool(override->arena, true));
        return;
    }
    remove_entries(operations, is_the_operation, override);
    remove_entries(doc_get(machine, "transitions"), is_triggered, override);
    remove_deferrals(override, machine);
}

/* The options. */

typedef struct {
    const char *option, *form, *noun;
    bool (*parse)(Override *override, const char *value); /* of what follows '='; NULL for none */
    Apply *apply;
} OverrideKind;

static bool parse_max(Override *override, const char *value)
{
    return string_to_integer(value, &override->hi) && override->hi >= 0 &&
           override->hi <= CLASS_LARGEST_MAX;
}

static bool parse_range(Override *override, const char *value)
{
    return range_from_text(override->arena, value, &override->lo, &override->hi) &&
           override->lo <= override->hi;
}

static const OverrideKind max_kind = {"--max", "NAME=N, with N from 0 to 100000",
                                      "class or collection", parse_max, apply_max};
static const OverrideKind range_kind = {"--range", "NAME=LO..HI",
                                        "integer type, variable, attribute or parameter",
                                        parse_range, apply_range};
static const OverrideKind skip_kind = {"--skip", "OPERATION", "operation", NULL, apply_skip};

static void apply_option(const OverrideKind *kind, const char *text, Doc *descriptions,
                         Diagnostics *diag)
{
    Override override = {.arena = descriptions->arena, .name = text};
    const char *equals = strrchr(text, '=');
    if (kind->parse && (!equals || !kind->parse(&override, equals + 1))) {
        diag_error(diag, NOWHERE, "%s takes %s, not '%s'", kind->option, kind->form, text);
        return;
    }
    if (kind->parse)
        override.name = string_slice(override.arena, text, (size_t)(equals - text));
    for (size_t i = 0; i < doc_count(descriptions); i++)
        kind->apply(&override, doc_item(descriptions, i));
    if (override.applied)
        return;
    diag_error(diag, NOWHERE, "%s %s: the model has no %s '%s'", kind->option, text, kind->noun,
               override.name);
    if (string_vec_find(&override.others, override.name) == NO_INDEX)
        diag_suggest(diag, override.name, override.others.items, override.others.count);
}

static void apply_options(const OverrideKind *kind, const StringVec *texts, Doc *descriptions,
                          Diagnostics *diag)
{
    for (Index i = 0; i < texts->count; i++)
        if (kind->parse || string_vec_find(texts, texts->items[i]) == i)
            apply_option(kind, texts->items[i], descriptions, diag);
}

bool overrides_apply(Arena *arena, const Doc **descriptions, size_t count,
                     const LoadOptions *options, Diagnostics *diag)
{
    if (options->maxima.count + options->ranges.count + options->skipped.count == 0)
        return true;
    const size_t errors_before = diag->error_count;
    Doc *copies = doc_list(arena);
    for (size_t i = 0; i < count; i++)
        descriptions[i] = doc_push(copies, deep_copy(arena, descriptions[i]));
    apply_options(&max_kind, &options->maxima, copies, diag);
    apply_options(&range_kind, &options->ranges, copies, diag);
    apply_options(&skip_kind, &options->skipped, copies, diag);
    return diag->error_count == errors_before;
}

const Model *model_with_overrides(Arena *arena, const Source *source, const Doc *description,
                                  const LoadOptions *options)
{
    Diagnostics *unheard = ARENA_NEW(arena, Diagnostics);
    *unheard = diag_new(arena);
    return overrides_apply(arena, &description, 1, options, unheard)
               ? model_build(arena, source, description, unheard)
               : NULL;
}
