/* A finding as a folder that stands by itself: the problems, the plans, and how to repeat it. */
#ifndef MTCORE_METAMORPHIC_FINDING_H
#define MTCORE_METAMORPHIC_FINDING_H

#include "base/doc.h"
#include "base/output.h"
#include "mtcore/metamorphic/check.h"

#define USUAL_FINDINGS_FOLDER "prestate-findings"

typedef struct {
    const PlannerInput *input;
    const CheckOptions *options;
    const PlannerRun *source;
    const Violation *violation;
} OptimalityFinding;

/* Puts what there is to say of a violation into a map. */
void violation_describe(Doc *map, const Violation *violation);

/* Adds the files of a folder within `parent`, and returns its path. Its name depends on what is in
 * it, so the findings of many runs can share a parent. */
const char *finding_add_files(Arena *arena, const OptimalityFinding *finding, const char *parent,
                              OutputFiles *files);

/* The steps of that, for other kinds of finding. The first result is good until the next call. */
Text *finding_add_file(Arena *arena, OutputFiles *own, const char *name);
Doc *finding_account_new(Arena *arena, const PlannerSpec *planner);

/* As finding.json and repeat.sh. The arguments are the words after the program's name. */
void finding_add_account(Arena *arena, OutputFiles *own, Doc *account, const char *arguments);

const char *finding_folder(Arena *arena, const OutputFiles *own, const char *parent,
                           const char *stem);
void finding_move_files(Arena *arena, const OutputFiles *own, const char *folder,
                        OutputFiles *files);

/* For a folder that the user did not name: a failure to write it is only a warning. */
bool findings_try_to_write(Arena *arena, const OutputFiles *files, Diagnostics *diag);

#endif
