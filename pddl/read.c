/* Both files are parsed into lists first. Their sections are then read kind by kind, in the order
 * of the table below, so a name may be used before the place that declares it. */
#include "pddl/read.h"

#include "pddl/reader.h"
#include "pddl/strata.h"

typedef enum { IN_DOMAIN, IN_PROBLEM, FILE_KIND_COUNT } FileKind;

static const char *const file_kind_names[] = {"domain", "problem"};

typedef struct {
    FileKind file;
    const char *keyword;
    void (*read)(PddlReader *reader, const Sexpr *section);
    enum { ANY_NUMBER, AT_MOST_ONE, EXACTLY_ONE } occurs;
    const char *unsupported; /* the feature's name, if there is no `read` */
} SectionKind;

/* What a task requires shows in what it uses, so the list is only checked for slips. */
static void read_requirements(PddlReader *reader, const Sexpr *section)
{
    const StringVec known = string_split(
        reader->scratch,
        ":strips :typing :negative-preconditions :disjunctive-preconditions :equality "
        ":existential-preconditions :universal-preconditions :quantified-preconditions "
        ":conditional-effects :adl :derived-predicates :action-costs :domain-axioms :fluents "
        ":numeric-fluents :object-fluents :durative-actions :duration-inequalities "
        ":continuous-effects :timed-initial-literals :preferences :constraints",
        ' ');
    for (size_t i = 1; i < section->count; i++) {
        const char *word = section->items[i].word ? section->items[i].word : "(...)";
        if (string_vec_find(&known, word) != NO_INDEX)
            continue;
        diag_warning(reader->diag, section->items[i].position, "unknown requirement '%s'", word);
        diag_suggest(reader->diag, word, known.items, known.count);
    }
}

/* "(" ":domain" name ")" */
static void read_domain_name(PddlReader *reader, const Sexpr *section)
{
    if (!reader_expect_parts(reader, section, 1, "(:domain NAME)") ||
        !reader_expect_name(reader, &section->items[1], "a domain"))
        return;
    const Sexpr *name = &section->items[1];
    if (!sexpr_is_word(name, reader->task->domain_name))
        diag_warning(reader->diag, name->position,
                     "the problem is for the domain '%s', but the domain given is '%s'", name->word,
                     reader->task->domain_name);
}

static void read_length(PddlReader *reader, const Sexpr *section)
{
    diag_warning(reader->diag, section->position, "':length' is only advice, and is not used");
}

static const SectionKind section_kinds[] = {
    {IN_DOMAIN, ":requirements", read_requirements},
    {IN_PROBLEM, ":requirements", read_requirements},
    {IN_PROBLEM, ":domain", read_domain_name, AT_MOST_ONE},
    {IN_DOMAIN, ":types", reader_types},
    {IN_DOMAIN, ":constants", reader_objects},
    {IN_PROBLEM, ":objects", reader_objects},
    {IN_DOMAIN, ":predicates", reader_predicates},
    {IN_DOMAIN, ":functions", reader_functions},
    {IN_DOMAIN, ":derived", reader_axiom_head},
    {IN_DOMAIN, ":derived", reader_axiom},
    {IN_DOMAIN, ":action", reader_action},
    {IN_PROBLEM, ":init", reader_init, AT_MOST_ONE},
    {IN_PROBLEM, ":goal", reader_goal, EXACTLY_ONE},
    {IN_PROBLEM, ":metric", reader_metric, AT_MOST_ONE},
    {IN_PROBLEM, ":length", read_length},
    {IN_DOMAIN, ":durative-action", .unsupported = "durative actions"},
    {IN_DOMAIN, ":process", .unsupported = "processes"},
    {IN_DOMAIN, ":event", .unsupported = "events"},
    {IN_DOMAIN, ":task", .unsupported = "hierarchical tasks"},
    {IN_DOMAIN, ":method", .unsupported = "hierarchical tasks"},
    {IN_DOMAIN, ":axiom", .unsupported = "axioms in the form of PDDL 1.2"},
    {IN_DOMAIN, ":constraints", .unsupported = "trajectory constraints and preferences"},
    {IN_PROBLEM, ":constraints", .unsupported = "trajectory constraints and preferences"},
};

enum { FIRST_SECTION = 2 }; /* after "define" and the name */

static void check_keyword(PddlReader *reader, const Sexpr *section, FileKind file)
{
    const char *keyword = sexpr_head(section);
    const char *supported[COUNT_OF(section_kinds)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(section_kinds); i++) {
        const SectionKind *kind = &section_kinds[i];
        if (kind->file != file)
            continue;
        if (string_equal(kind->keyword, keyword)) {
            if (kind->unsupported)
                reader_refuse(reader, section, kind->unsupported);
            return;
        }
        if (kind->read && (count == 0 || !string_equal(supported[count - 1], kind->keyword)))
            supported[count++] = kind->keyword;
    }
    if (*keyword) {
        diag_error(reader->diag, section->items[0].position, "a %s has no section '%s'",
                   file_kind_names[file], keyword);
        diag_suggest(reader->diag, keyword, supported, count);
    } else {
        diag_error(reader->diag, section->position, "expected a section of the %s",
                   file_kind_names[file]);
        diag_hint(reader->diag, "look for a ')' too many before this");
    }
}

static void read_sections(PddlReader *reader, const Sexpr *definition, const SectionKind *kind)
{
    const Sexpr *earlier = NULL;
    reader->in_domain = kind->file == IN_DOMAIN;
    for (size_t i = FIRST_SECTION; i < definition->count; i++) {
        const Sexpr *section = &definition->items[i];
        if (!string_equal(sexpr_head(section), kind->keyword))
            continue;
        if (earlier && kind->occurs != ANY_NUMBER) {
            diag_error(reader->diag, section->position, "a second '%s' section", kind->keyword);
            diag_hint(reader->diag, "merge it with the one on line %u", earlier->position.line);
        }
        kind->read(reader, section);
        earlier = section;
    }
    if (!earlier && kind->occurs == EXACTLY_ONE) {
        diag_error(reader->diag, definition->position, "the %s has no '%s' section",
                   file_kind_names[kind->file], kind->keyword);
        diag_hint(reader->diag, "add (%s ...)", kind->keyword);
    }
}

/* definition = "(" "define" "(" ("domain" | "problem") name ")" section* ")" */
static const char *read_name(PddlReader *reader, const Sexpr *definition, FileKind file)
{
    const char *wanted = file_kind_names[file];
    const bool has_title = string_equal(sexpr_head(definition), "define") && definition->count > 1;
    const Sexpr *title = has_title ? &definition->items[1] : definition;
    if (has_title && string_equal(sexpr_head(title), wanted) && title->count == 2)
        return reader_expect_name(reader, &title->items[1],
                                  file == IN_DOMAIN ? "a domain" : "a problem")
                   ? string_copy(reader->arena, title->items[1].word)
                   : NULL;
    diag_error(reader->diag, title->position, "expected '(define (%s NAME) ...)'", wanted);
    if (string_equal(sexpr_head(title), file_kind_names[file == IN_DOMAIN]))
        diag_hint(reader->diag, "give the domain first, then the problem");
    return NULL;
}

static void check_strata(PddlReader *reader)
{
    const PddlStrata strata = pddl_strata(reader->scratch, reader->task);
    if (strata.negated_in_cycle) {
        const PddlFormula *atom = strata.negated_in_cycle;
        diag_error(reader->diag, atom->position,
                   "the derived predicate '%s' depends on its own negation",
                   reader->task->predicates.items[atom->atom.symbol].name);
        diag_hint(reader->diag, "a rule may negate only what is defined without it");
    }
    if (strata.depth > PDDL_MAX_RULE_DEPTH)
        diag_error(reader->diag, reader->task->axioms.items[0].position,
                   "derived predicates are defined through each other more than %d deep",
                   PDDL_MAX_RULE_DEPTH);
}

static void read_task(PddlReader *reader, const Sexpr *const definitions[FILE_KIND_COUNT])
{
    reader->task->domain_name = read_name(reader, definitions[IN_DOMAIN], IN_DOMAIN);
    reader->task->problem_name = read_name(reader, definitions[IN_PROBLEM], IN_PROBLEM);
    if (!reader->task->domain_name || !reader->task->problem_name)
        return;
    for (FileKind file = 0; file < FILE_KIND_COUNT; file++)
        for (size_t i = FIRST_SECTION; i < definitions[file]->count; i++)
            check_keyword(reader, &definitions[file]->items[i], file);
    intern_string(reader->scratch, &reader->types, "object");
    for (size_t i = 0; i < COUNT_OF(section_kinds); i++)
        if (section_kinds[i].read)
            read_sections(reader, definitions[section_kinds[i].file], &section_kinds[i]);
    check_strata(reader);
}

PddlTask *pddl_read(Arena *arena, const Source *domain, const Source *problem, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    PddlReader reader = {arena, arena_new(arena), diag, pddl_task_new(arena)};
    const Sexpr *definitions[FILE_KIND_COUNT];
    definitions[IN_DOMAIN] = sexpr_read(reader.scratch, domain, diag);
    definitions[IN_PROBLEM] = sexpr_read(reader.scratch, problem, diag);
    if (definitions[IN_DOMAIN] && definitions[IN_PROBLEM])
        read_task(&reader, definitions);
    arena_destroy(reader.scratch);
    return diag->error_count == errors_before ? reader.task : NULL;
}

PddlTask *pddl_read_files(Arena *arena, const char *domain_path, const char *problem_path,
                          Diagnostics *diag)
{
    const Source *domain = source_read(arena, domain_path, NOWHERE, diag);
    const Source *problem = source_read(arena, problem_path, NOWHERE, diag);
    return domain && problem ? pddl_read(arena, domain, problem, diag) : NULL;
}
