/* A campaign as its file describes it. A case is a row: a value for each parameter. */
#ifndef MTCORE_CAMPAIGN_CAMPAIGN_H
#define MTCORE_CAMPAIGN_CAMPAIGN_H

#include "mtcore/campaign/language/template.h"
#include "mtcore/planners/runner.h"
#include "testgen/combine/pict/model.h"

enum { CAMPAIGN_MAX_RANGE = 10000, CAMPAIGN_MAX_STRENGTH = 6 };

/* Its values are those that suites use, followed by the rest of its range. */
typedef struct {
    size_t listed_count;
    IndexVec order; /* of all its values, if boundaries are to be looked for */
} CampaignParameter;

/* Part of the space of cases, with suites of its own. */
typedef struct {
    const char *name; /* NULL for the one set of a campaign that names none */
    PictModel *whole;
    PictModel *listed; /* only the values that suites use */
    const Index *baseline;
} ConstraintSet;

typedef struct {
    const char *name;
    Index set; /* the first that allows it */
    const Index *row;
} WrittenCase;

typedef struct {
    const char *name;
    VEC(const Syntax *) phrases; /* all must hold; a definition has one */
} NamedPhrases;

typedef struct {
    const char *name; /* the file's path, or what to call the text in messages */
    const Template *template;
} TemplateFile;

enum { SUITE_ALL_VALUES = 1 }; /* any other suite is named by its strength */

typedef struct {
    const char *name;
    const char *folder;
    PictModel *names; /* the parameters and all their values, without constraints */
    VEC(CampaignParameter) parameters;
    VEC(ConstraintSet) sets;
    IndexVec suites; /* ascending */
    VEC(WrittenCase) written;

    VEC(NamedPhrases) definitions;
    TemplateFile domain, problem; /* or else */
    TemplateFile model;
    VEC(TemplateFile) goals;

    const Template *planner;
    const char *planner_text, *planner_folder;
    Position planner_position;
    RunLimits limits;
    uint64_t proof_work; /* for our own planner, to decide legality and optimality */
    bool demands_optimal;
    VEC(NamedPhrases) requirements;
    Vocabulary vocabulary; /* what requirements may name, besides the task's own symbols */

    const Doc *filler; /* names of actions that are no part of a plan's shape */
    size_t proposal_tries;
} Campaign;

/* What the command line says instead of the file; zeroed for nothing. */
typedef struct {
    const char *domain, *planner;
    StringVec suites;
    bool demands_optimal;
} CampaignOverrides;

/* NULL after errors. */
const Campaign *campaign_read(Arena *arena, const Source *source,
                              const CampaignOverrides *overrides, Diagnostics *diag);

/* "all-values", "all-pairs", "3-wise". */
const char *campaign_suite_name(Index suite);

/* An evaluation in which the parameters and the definitions have the values of a case. */
Evaluation campaign_bind(const Campaign *campaign, const Index *row, Arena *arena, Budget *budget,
                         Diagnostics *diag);

/* The values of `row` that are not those of `other`, or with NULL all of them. */
Combination campaign_differences(Arena *arena, const Campaign *campaign, const Index *row,
                                 const Index *other);

#endif
