#include "frontend/load.h"

#include "base/doc_yaml.h"
#include "base/utf8.h"
#include "frontend/default_bounds.h"
#include "frontend/import/diagram/diagram.h"
#include "frontend/import/dot/dot.h"
#include "frontend/import/graphwalker/graphwalker.h"
#include "frontend/import/henshin/henshin.h"
#include "frontend/import/scxml/scxml.h"
#include "frontend/import/uml/uml.h"
#include "frontend/language/language.h"
#include "frontend/language/overrides.h"

#include <string.h>

static bool recognises_anything(const Source *source)
{
    (void)source;
    return true;
}

static bool read_yaml(Arena *arena, const Source *source, const LoadOptions *options,
                      Import *import, Diagnostics *diag)
{
    (void)options;
    Doc *description = doc_from_yaml_mended(arena, source, diag);
    if (description)
        VEC_PUSH(arena, &import->descriptions, description);
    else if (*utf8_after_blanks(source->text) == '\0')
        diag_hint(diag, "'prestate init' writes a model to start from");
    return description != NULL;
}

static const Reader yaml_reader = {"YAML", recognises_anything, read_yaml};

/* The first that recognises a file reads it. */
static const Reader *const readers[] = {
    &scxml_reader,
    &graphwalker_graphml_reader,
    &graphwalker_json_reader,
    &henshin_reader,
    &uml_reader,
    &diagram_reader,
    &dot_reader,
    &yaml_reader,
};

typedef VEC(const Doc *) Descriptions;

static Descriptions pick_machines(Arena *arena, const Import *import, const char *wanted,
                                  Diagnostics *diag)
{
    Descriptions picked = {0};
    StringVec names = {0};
    for (size_t i = 0; i < import->descriptions.count; i++) {
        const char *name = doc_get_string(import->descriptions.items[i], "model");
        if (!wanted || !name || string_equal(name, wanted))
            VEC_PUSH(arena, &picked, import->descriptions.items[i]);
        else
            VEC_PUSH(arena, &names, name);
    }
    if (wanted && picked.count == 0) {
        diag_error(diag, NOWHERE, "--machine: the file has no machine '%s'", wanted);
        diag_suggest(diag, wanted, names.items, names.count);
    }
    return picked;
}

static void drop_notes_on_bounds(Diagnostics *diag)
{
    size_t kept = 0;
    for (size_t i = 0; i < diag->list.count; i++)
        if (!strstr(diag->list.items[i].message, "' has no bounds; "))
            diag->list.items[kept++] = diag->list.items[i];
    diag->list.count = kept;
}

/* An importer's note on a default bound suggests the --range that changes it. The note is of no use
 * to someone who has given that option. */
static void drop_overridden_notes(Arena *arena, const StringVec *ranges, Diagnostics *diag)
{
    for (size_t r = 0; r < ranges->count; r++) {
        const char *option = string_format(
            arena, "--range %.*s=", (int)strcspn(ranges->items[r], "="), ranges->items[r]);
        size_t kept = 0;
        for (size_t i = 0; i < diag->list.count; i++) {
            const Diagnostic message = diag->list.items[i];
            if (message.kind != DIAG_NOTE || !message.hint || !strstr(message.hint, option))
                diag->list.items[kept++] = message;
        }
        diag->list.count = kept;
    }
}

static void add_counts(const Model *model, DeclaredCounts *counts)
{
    for (size_t i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        counts->states +=
            !state->is_anonymous && state->kind != STATE_CHOICE && !state_is_history(state);
    }
    for (size_t i = 0; i < model->operations.count; i++)
        counts->operations += !model->operations.items[i].is_internal;
    counts->classes += model->classes.count;
}

const ModelFile *model_file_read(Arena *arena, const Source *source, const LoadOptions *options,
                                 Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const LoadOptions none = {0};
    options = options ? options : &none;
    const Reader *const *reader = readers;
    while (!(*reader)->recognises(source))
        reader++;
    Import import = {0};
    if (!(*reader)->read(arena, source, options, &import, diag))
        return NULL;
    const Descriptions picked = pick_machines(arena, &import, options->machine, diag);
    if (picked.count == 0 || !overrides_apply(arena, picked.items, picked.count, options, diag))
        return NULL;

    drop_overridden_notes(arena, &options->ranges, diag);
    for (size_t i = 0; options->is_unbounded && i < picked.count; i++)
        picked.items[i] = description_without_default_bounds(arena, picked.items[i]);
    if (options->is_unbounded)
        drop_notes_on_bounds(diag);

    ModelFile *file = ARENA_NEW(arena, ModelFile);
    for (size_t i = 0; i < picked.count; i++) {
        const Model *model = model_build(arena, source, picked.items[i], diag);
        if (!model)
            continue;
        VEC_PUSH(arena, &file->models, model);
        add_counts(model, &file->counts);
    }
    if (import.has_counts)
        file->counts = import.counts;
    return diag->error_count == errors_before ? file : NULL;
}
