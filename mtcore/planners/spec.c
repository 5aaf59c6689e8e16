/* From what a user calls a planner to how it is run. A preset is a ready-made template. */
#include "mtcore/planners/spec.h"

#include "base/command_line.h"
#include "base/files.h"
#include "search/algorithm/searches.h"

#include <stdlib.h>
#include <string.h>

static const char BUILTIN[] = "builtin:";

typedef VEC(PlannerSpec) PlannerSpecs;

static void add_ours(Arena *arena, PlannerSpecs *all, const char *name, PlannerOptions options)
{
    VEC_PUSH(arena, all, (PlannerSpec){PLANNER_OURS, name, .options = options});
}

static PlannerSpecs builtin_planners(Arena *arena)
{
    PlannerSpecs all = {0};
    add_ours(arena, &all, "optimal", (PlannerOptions){0});
    add_ours(arena, &all, "default", (PlannerOptions){0});
    add_ours(arena, &all, "fast", (PlannerOptions){.fast = true});
    for (const SearchKind *search = search_kinds; search->name; search++)
        add_ours(arena, &all, search->name, (PlannerOptions){.search = search->name});
    for (const HeuristicKind *heuristic = heuristic_kinds; heuristic->name; heuristic++) {
        add_ours(arena, &all, heuristic->name, (PlannerOptions){.heuristic = heuristic->name});
        for (const SearchKind *search = search_kinds; search->name; search++)
            if (search->takes_heuristic)
                add_ours(arena, &all, string_format(arena, "%s-%s", search->name, heuristic->name),
                         (PlannerOptions){.search = search->name, .heuristic = heuristic->name});
    }
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        VEC_PUSH(arena, &all,
                 (PlannerSpec){PLANNER_MUTANT, mutant_name(arena, mutant), .mutant = mutant});
    return all;
}

static bool parse_builtin(Arena *arena, const char *name, PlannerSpec *planner, Position at,
                          Diagnostics *diag)
{
    const PlannerSpecs all = builtin_planners(arena);
    StringVec names = {0};
    for (size_t i = 0; i < all.count; i++) {
        VEC_PUSH(arena, &names, all.items[i].name);
        if (string_equal(all.items[i].name, name)) {
            *planner = all.items[i];
            return true;
        }
    }
    diag_error(diag, at, "there is no built-in planner '%s'", name);
    diag_suggest(diag, name, names.items, names.count);
    return false;
}

/* The planner runs in another folder, so whatever names a file here must say where that is. */
void planner_words_make_absolute(Arena *arena, StringVec *words, const char *folder)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *path = path_absolute(arena, path_join(arena, folder, word));
        const bool is_program = i == 0;
        if (is_program ? strchr(word, '/') != NULL
                       : strpbrk(word, "./") && !string_equal(word, ".") && path_exists(path))
            words->items[i] = path;
    }
}

static const Dialect *preset_named(const char *text)
{
    for (const Dialect *dialect = dialects; dialect->name; dialect++) {
        const size_t length = strlen(dialect->name);
        if (string_starts_with(text, dialect->name) && (!text[length] || text[length] == ':'))
            return dialect;
    }
    return NULL;
}

static const char *quoted(Arena *arena, const char *word)
{
    return command_line_join(arena, &(StringVec){&word, 1});
}

/* preset = name [":" setting]. A setting of Fast Downward's that is not a search is an alias,
 * perhaps of a portfolio, which must be told how much time it has to share out. */
static const char *preset_template(Arena *arena, const Dialect *preset, const char *text)
{
    const char *setting = strchr(text, ':') ? strchr(text, ':') + 1 : preset->usual_setting;
    const char *chosen = getenv(preset->variable);
    const char *program = chosen && *chosen ? chosen : preset->program;
    if (strchr(program, '/'))
        program = path_absolute(arena, program);
    const char *call =
        string_format(arena, "%s%s", string_ends_with(program, ".jar") ? "java -jar " : "",
                      quoted(arena, program));
    if (!preset->setting_flag)
        return string_format(arena, "%s %s %s", call, setting, preset->arguments);
    if (strchr(preset->usual_setting, '(') && !strchr(setting, '('))
        return string_format(arena, "%s --overall-time-limit {seconds} --alias %s %s", call,
                             quoted(arena, setting), preset->arguments);
    return string_format(arena, "%s %s %s %s", call, preset->arguments, preset->setting_flag,
                         quoted(arena, setting));
}

static void check_setting(Arena *arena, const Dialect *preset, const char *setting, Position at,
                          Diagnostics *diag)
{
    const StringVec known = string_split(arena, preset->settings, '|');
    if (string_vec_find(&known, setting) != NO_INDEX)
        return;
    diag_warning(diag, at, "if %s does not know '%s', it runs its greedy default without a word",
                 preset->name, setting);
    diag_suggest(diag, setting, known.items, known.count);
}

static void report_missing_problem(Arena *arena, const char *text, Position at, Diagnostics *diag)
{
    StringVec presets = {0};
    for (const Dialect *dialect = dialects; dialect->name; dialect++)
        VEC_PUSH(arena, &presets, dialect->name);
    diag_error(diag, at, "the planner '%s' is not a preset, and has no {problem} in it", text);
    diag_hint(diag, "write 'COMMAND {domain} {problem} {plan}', builtin:NAME, or one of: %s",
              string_join(arena, &presets, ", "));
}

static bool parse_outside(Arena *arena, const char *text, const char *folder, PlannerSpec *planner,
                          Position at, Diagnostics *diag)
{
    const Dialect *preset = preset_named(text);
    if (!preset && !strstr(text, "{problem}")) {
        report_missing_problem(arena, text, at, diag);
        return false;
    }
    if (preset && preset->settings && strchr(text, ':'))
        check_setting(arena, preset, strchr(text, ':') + 1, at, diag);
    planner->kind = PLANNER_OUTSIDE;
    planner->words =
        command_line_split(arena, preset ? preset_template(arena, preset, text) : text, at, diag);
    planner_words_make_absolute(arena, &planner->words, folder);
    planner->dialect = preset ? preset : dialect_of_command(arena, &planner->words);
    planner->is_bare_preset = preset && !strchr(text, ':');
    planner->portable_name = preset ? NULL : command_line_join(arena, &planner->words);
    return planner->words.count > 0;
}

const PlannerSpec *planner_spec_parse(Arena *arena, const char *text, const char *folder,
                                      Position at, Diagnostics *diag)
{
    PlannerSpec *planner = ARENA_NEW(arena, PlannerSpec);
    const bool parsed = string_starts_with(text, BUILTIN)
                            ? parse_builtin(arena, text + strlen(BUILTIN), planner, at, diag)
                            : parse_outside(arena, text, folder, planner, at, diag);
    planner->name = string_copy(arena, text);
    return parsed ? planner : NULL;
}

const char *planner_spec_name(const PlannerSpec *planner)
{
    return planner->name;
}

const char *planner_spec_portable_name(const PlannerSpec *planner)
{
    return planner->portable_name ? planner->portable_name : planner->name;
}
