/* Reads a campaign file: here the task, the planner and the requirements; the cases are read in
 * read_space.c. The names in requirements are checked later, once there is a task. */
#include "base/doc_read.h"
#include "base/doc_yaml.h"
#include "base/files.h"
#include "base/sort.h"
#include "mtcore/campaign/reading.h"

#include <string.h>

#define DEFAULT_PLANNER "builtin:optimal"

enum { CAMPAIGN_FORMAT = 1, DEFAULT_SECONDS = 10, DEFAULT_PROOF_SECONDS = 5, DEFAULT_TRIES = 40 };

static Excerpt excerpt_of(const char *text, Position position, bool is_verbatim)
{
    return (Excerpt){text, text + strlen(text), position, is_verbatim};
}

void campaign_declare_name(CampaignReading *reading, const DocEntry *entry)
{
    StringVec *bound = &reading->campaign->vocabulary.bound;
    if (!phrase_is_name(entry->key)) {
        diag_error(reading->diag, entry->key_position, "'%s' cannot be a name", entry->key);
        diag_hint(reading->diag,
                  "use letters, digits, '_' and '-', and no keyword such as 'count'");
    } else if (string_vec_find(bound, entry->key) != NO_INDEX) {
        diag_error(reading->diag, entry->key_position, "'%s' is already a parameter", entry->key);
    }
    VEC_PUSH(reading->arena, bound, entry->key);
}

static const Syntax *read_phrase(CampaignReading *reading, const Doc *doc, const char *what)
{
    const char *text = doc_read_text(reading->diag, doc, what);
    if (!text)
        return NULL;
    return phrase_parse(reading->arena, excerpt_of(text, doc->position, doc->verbatim),
                        reading->diag);
}

/* define = {name: phrase, ...}; each may use those before it */
static void read_definitions(CampaignReading *reading, const Doc *map)
{
    Campaign *campaign = reading->campaign;
    for (size_t i = 0; doc_expect_map(reading->diag, map, "'define'") && i < doc_count(map); i++) {
        const DocEntry *entry = &map->entries.items[i];
        const Syntax *phrase = read_phrase(reading, entry->value, "a definition");
        if (phrase)
            phrase_check(&campaign->vocabulary, phrase);
        campaign_declare_name(reading, entry);
        NamedPhrases definition = {entry->key};
        VEC_PUSH(reading->arena, &definition.phrases, phrase);
        VEC_PUSH(reading->arena, &campaign->definitions, definition);
    }
}

/* requirements = {sentence: phrase | [phrase, ...], ...} */
static void read_requirements(CampaignReading *reading, const Doc *map)
{
    if (!doc_expect_map(reading->diag, map, "'requirements'"))
        return;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = &map->entries.items[i];
        NamedPhrases requirement = {entry->key};
        for (size_t p = 0; p < doc_listed_count(entry->value); p++)
            VEC_PUSH(reading->arena, &requirement.phrases,
                     read_phrase(reading, doc_listed(entry->value, p), "a requirement"));
        if (requirement.phrases.count == 0)
            diag_error(reading->diag, entry->key_position, "this requirement says nothing");
        VEC_PUSH(reading->arena, &reading->campaign->requirements, requirement);
    }
}

static const Template *read_template(CampaignReading *reading, const Doc *doc, const char *what)
{
    const char *text = doc_read_text(reading->diag, doc, what);
    if (!text)
        return NULL;
    return template_parse(excerpt_of(text, doc->position, doc->verbatim),
                          &reading->campaign->vocabulary);
}

static TemplateFile read_template_file(CampaignReading *reading, const char *path,
                                       Position named_at)
{
    const Source *source = source_read(reading->arena, path, named_at, reading->diag);
    if (!source)
        return (TemplateFile){path};
    return (TemplateFile){path,
                          template_parse(excerpt_of(source->text, (Position){source, 1, 1}, true),
                                         &reading->campaign->vocabulary)};
}

/* file = path | text of several lines */
static TemplateFile read_file_key(CampaignReading *reading, const char *key)
{
    const Doc *doc = doc_require(reading->diag, reading->root, key, "a campaign");
    const char *text = doc_read_text(reading->diag, doc, "a file's name");
    if (!text)
        return (TemplateFile){0};
    if (strchr(text, '\n') || *text == '(')
        return (TemplateFile){key, read_template(reading, doc, key)};
    return read_template_file(reading, path_join(reading->arena, reading->campaign->folder, text),
                              doc->position);
}

static void refuse_key(CampaignReading *reading, const char *key, const char *reason)
{
    const Doc *doc = doc_get(reading->root, key);
    if (doc)
        diag_error(reading->diag, doc->position, "'%s' %s", key, reason);
}

/* task = domain, problem | model, goals */
static void read_task(CampaignReading *reading, const char *other_domain)
{
    Campaign *campaign = reading->campaign;
    const bool has_model = doc_get(reading->root, "model") != NULL;
    *(has_model ? &campaign->model : &campaign->domain) =
        other_domain ? read_template_file(reading, other_domain, NOWHERE)
                     : read_file_key(reading, has_model ? "model" : "domain");
    if (!has_model) {
        campaign->problem = read_file_key(reading, "problem");
        refuse_key(reading, "goals", "goes with 'model'; a PDDL problem has its own goal");
        return;
    }
    refuse_key(reading, "domain", "does not go with 'model'");
    refuse_key(reading, "problem", "does not go with 'model'");
    const Doc *goals = doc_require(reading->diag, reading->root, "goals", "a campaign on a model");
    for (size_t i = 0; i < doc_listed_count(goals); i++) {
        const TemplateFile goal = {string_format(reading->arena, "goal %zu", i + 1),
                                   read_template(reading, doc_listed(goals, i), "a goal")};
        VEC_PUSH(reading->arena, &campaign->goals, goal);
    }
}

static void read_planner(CampaignReading *reading, const char *other_planner)
{
    Campaign *campaign = reading->campaign;
    const Doc *doc = doc_get(reading->root, "planner");
    if (other_planner || !doc)
        doc = doc_string(reading->arena, other_planner ? other_planner : DEFAULT_PLANNER);
    campaign->planner = read_template(reading, doc, "'planner'");
    campaign->planner_text = doc_text(doc);
    campaign->planner_position = doc->position;
    campaign->planner_folder = other_planner ? "." : campaign->folder;
}

/* limits = {seconds, memory, proof} */
static void read_limits(CampaignReading *reading, const Doc *map)
{
    Campaign *campaign = reading->campaign;
    Diagnostics *diag = reading->diag;
    doc_check_keys(diag, map, "'limits'", WORDS("seconds", "memory", "proof"));
    campaign->limits.seconds =
        doc_read_real(diag, doc_get(map, "seconds"), 0.001, INT32_MAX, DEFAULT_SECONDS);
    campaign->limits.memory =
        (size_t)doc_read_integer(diag, doc_get(map, "memory"), 1, INT32_MAX, 0) << 20;
    const double proof =
        doc_read_real(diag, doc_get(map, "proof"), 1e-6, 1e6, DEFAULT_PROOF_SECONDS);
    campaign->proof_work = (uint64_t)(proof * (double)WORK_PER_SECOND);
}

static void read_suites(CampaignReading *reading, const StringVec *other_suites)
{
    IndexVec *suites = &reading->campaign->suites;
    const Doc *list = other_suites->count > 0 ? doc_strings(reading->arena, other_suites)
                                              : doc_get(reading->root, "suites");
    if (!list) {
        VEC_PUSH(reading->arena, suites, SUITE_ALL_VALUES);
        VEC_PUSH(reading->arena, suites, 2);
    }
    for (size_t i = 0; i < doc_listed_count(list); i++)
        VEC_PUSH(reading->arena, suites,
                 SUITE_ALL_VALUES + doc_read_choice(reading->diag, doc_listed(list, i), "a suite",
                                                    campaign_suite_names, 0));
    suites->count = sort_unique_indices(suites->items, suites->count);
}

static void read_settings(CampaignReading *reading, const CampaignOverrides *overrides)
{
    Campaign *campaign = reading->campaign;
    const Doc *root = reading->root;
    Diagnostics *diag = reading->diag;
    doc_read_integer(diag, doc_get(root, "format"), CAMPAIGN_FORMAT, CAMPAIGN_FORMAT, 0);
    campaign->name =
        doc_read_text(diag, doc_require(diag, root, "campaign", "a campaign"), "the name");
    campaign->demands_optimal =
        doc_read_bool(diag, doc_get(root, "optimal"), false) || overrides->demands_optimal;
    campaign->filler = doc_get(root, "filler");
    doc_read_texts(diag, campaign->filler, "'filler'");
    campaign->proposal_tries =
        (size_t)doc_read_integer(diag, doc_get(root, "propose"), 0, 100000, DEFAULT_TRIES);
    read_limits(reading, doc_get(root, "limits"));
    read_suites(reading, &overrides->suites);
}

const Campaign *campaign_read(Arena *arena, const Source *source,
                              const CampaignOverrides *overrides, Diagnostics *diag)
{
    const Doc *root = doc_from_yaml(arena, source, diag);
    if (!root || !doc_expect_map(diag, root, "a campaign"))
        return NULL;
    doc_check_keys(diag, root, "a campaign",
                   WORDS("campaign", "format", "parameters", "baseline", "constraints", "sets",
                         "suites", "cases", "define", "domain", "problem", "model", "goals",
                         "planner", "limits", "optimal", "requirements", "filler", "propose"));
    Campaign *campaign = ARENA_NEW(arena, Campaign);
    *campaign = (Campaign){.folder = path_folder(arena, source->path),
                           .names = pict_new(arena, PICT_DEFAULT_DIALECT),
                           .vocabulary = {arena, diag}};
    Budget unlimited = budget_unlimited(arena_runtime(arena));
    CampaignReading reading = {arena, campaign, root, &unlimited, diag};
    campaign_read_space(&reading);
    read_settings(&reading, overrides);
    if (campaign->parameters.count > 0) {
        read_definitions(&reading, doc_get(root, "define"));
        read_task(&reading, overrides->domain);
        read_planner(&reading, overrides->planner);
    }
    read_requirements(&reading, doc_get(root, "requirements"));
    return diag->error_count == 0 ? campaign : NULL;
}
