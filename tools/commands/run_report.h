/* What both ways of `run` share: playing a test, and telling of failures as they are found. */
#ifndef TOOLS_COMMANDS_RUN_REPORT_H
#define TOOLS_COMMANDS_RUN_REPORT_H

#include "testgen/conform/results.h"
#include "tools/cli/cli.h"

typedef struct {
    Invocation *cli;
    Runner runner;
    TestResults results;
    Causes causes;
    size_t calls;  /* that were checked, but for those of shrinking */
    size_t rounds; /* of races, likewise */
    bool has_undecided_race;
} LiveRun;

/* Plays the tests that are in `results`, but for races. False after reporting that there is no
 * system to test. */
bool run_play_tests(LiveRun *run);

/* Finds the cause of a failed result. A new cause is printed, and stored if the options say so. */
Attribution run_note_failure(LiveRun *run, TestResult *result);

/* The same command line for one test, without what concerns the run as a whole. */
const char *run_command_for_one(Invocation *cli, const char *name);

/* Whether to stop because of --fail-fast. */
bool run_has_seen_enough(const LiveRun *run);

/* The summary, and the file of --junit-xml. The `preface` goes before the summary in words; under
 * --json the results are added to `doc` instead. */
void run_report(LiveRun *run, const char *name, const char *preface, Doc *doc);

/* run --clients. Any of these options makes `races` the default of --cover. */
extern const Option race_options[];

/* Both are false after reporting why not. */
bool run_settle_race_options(Invocation *cli);
bool run_play_races(LiveRun *run);

/* run --for */
ExitCode run_for_a_time(LiveRun *run);

#endif
