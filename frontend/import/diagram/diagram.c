#include "frontend/import/diagram/diagram.h"

#include "base/doc_read.h"
#include "base/files.h"
#include "base/utf8.h"
#include "frontend/import/diagram/sketch.h"

#include <string.h>
#include <strings.h>

static bool has_ending(const Source *source, const char *const *endings)
{
    const char *dot = strrchr(source->path, '.');
    for (; dot && *endings; endings++)
        if (strcasecmp(dot + 1, *endings) == 0)
            return true;
    return false;
}

static bool is_markdown(const Source *source)
{
    return has_ending(source, WORDS("md", "markdown", "mdx"));
}

static bool has_line(const Source *source, const char *const *starts)
{
    for (const char *at = source->text; *at; at += strcspn(at, "\n")) {
        at = utf8_after_blanks(at);
        for (const char *const *start = starts; *start; start++)
            if (string_starts_with(at, *start))
                return true;
    }
    return false;
}

/* A model may quote a diagram in a description. A file that is named like a diagram and is none is
 * best told so. */
static bool recognises(const Source *source)
{
    const bool has_diagram =
        has_line(source, WORDS("@start", "stateDiagram", "sequenceDiagram", "classDiagram",
                               "erDiagram", "flowchart ", "```mermaid", "```plantuml"));
    const bool is_model =
        string_starts_with(source->text, "model:") || strstr(source->text, "\nmodel:");
    if (is_model || has_ending(source, WORDS("yaml", "yml", "dot", "gv")))
        return has_diagram && is_markdown(source);
    return has_diagram || is_markdown(source) ||
           has_ending(source, WORDS("mmd", "mermaid", "puml", "plantuml"));
}

static void refuse(const Source *source, const Passages *passages, Diagnostics *diag)
{
    if (passages->count == 0)
        diag_error(diag, (Position){source, 1, 1}, "the file has no PlantUML or Mermaid diagram");
    else
        diag_error(
            diag, passages->items[0].position, "this is a %s %s; only state diagrams are read",
            passages->items[0].is_mermaid ? "Mermaid" : "PlantUML", passages->items[0].other_kind);
    diag_hint(
        diag,
        "a state diagram starts with 'stateDiagram-v2' or '@startuml', and has '[*] --> First'");
}

/* One that --machine does not pick is only named. */
static void add_machine(Arena *arena, const Sketch *sketch, const char *name,
                        const LoadOptions *options, Import *import, Diagnostics *diag)
{
    const bool is_wanted = !options->machine || string_equal(options->machine, name);
    Doc *description =
        is_wanted ? sketch_describe(arena, sketch, name, options->is_timed, diag) : doc_map(arena);
    if (!is_wanted)
        doc_put_string(description, "model", name);
    if (description)
        VEC_PUSH(arena, &import->descriptions, description);
}

static bool read_diagrams(Arena *arena, const Source *source, const LoadOptions *options,
                          Import *import, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const Passages passages = passages_find(arena, source);
    size_t count = 0;
    for (size_t i = 0; i < passages.count; i++)
        count += !passages.items[i].other_kind;
    if (count == 0)
        refuse(source, &passages, diag);
    Interner names = {0};
    for (size_t i = 0; count > 0 && i < passages.count; i++) {
        const Passage *passage = &passages.items[i];
        if (passage->other_kind) {
            diag_note(diag, passage->position, "this %s is passed over", passage->other_kind);
            continue;
        }
        const bool has_name = passage->name && (count > 1 || !is_markdown(source));
        const Sketch *sketch = sketch_read(arena, passage, diag);
        const Sketches machines = sketch ? sketch_split(arena, sketch) : (Sketches){0};
        for (size_t k = 0; k < machines.count; k++) {
            const char *own = machines.items[k].top.name;
            const char *name = intern_fresh_name(arena, &names,
                                                 own        ? own
                                                 : has_name ? passage->name
                                                            : path_stem(arena, source->path),
                                                 "_");
            add_machine(arena, &machines.items[k], name, options, import, diag);
        }
    }
    return diag->error_count == errors_before;
}

const Reader diagram_reader = {"PlantUML or Mermaid", recognises, read_diagrams};
