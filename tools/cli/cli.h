/* What a command is, and what it is given. Each command has one file in tools/commands/ with its
 * table of options; parsing, checking and --help all come from these tables. */
#ifndef TOOLS_CLI_CLI_H
#define TOOLS_CLI_CLI_H

#include "base/budget.h"
#include "base/diag.h"
#include "base/doc.h"

#define PRESTATE_VERSION "0.1.0"

typedef enum {
    EXIT_DONE = 0,
    EXIT_FINDING = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_GAVE_UP = 3,
    EXIT_BROKEN = 4, /* the environment failed, or a self-check did */
} ExitCode;

typedef enum {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_REPEATED, /* text that may be given several times */
    OPTION_INTEGER,
    OPTION_REAL,
} OptionKind;

/* A table of options ends with a zeroed one. */
typedef struct {
    const char *name; /* without the dashes */
    OptionKind kind;
    const char *placeholder; /* "FILE" */
    const char *help;
    char letter;
    const char *fallback; /* the default, as it would be typed */
    const char *choices;  /* "short|tour" */
    int64_t least, most;  /* of a number */
} Option;

typedef struct Invocation Invocation;

enum { COMMAND_MAX_OPTION_TABLES = 6 };

typedef struct {
    const char *name;
    const char *operands; /* "DOMAIN PROBLEM" */
    size_t least_operands, most_operands;
    bool takes_command; /* the words after "--" are a program to run */
    const char *summary;
    const char *example;                              /* without the program's name */
    const Option *options[COMMAND_MAX_OPTION_TABLES]; /* besides the common ones */
    /* Turns another program's spelling of an option into ours before it is parsed; or NULL. */
    const char *(*respell)(Arena *arena, const char *word);
    ExitCode (*run)(Invocation *cli);
} Command;

typedef struct {
    const Option *option;
    const char *value;
} OptionSetting;

/* What a command on one thread can still print if memory fails outright. It may allocate. */
typedef struct {
    void (*print)(void *context);
    void *context;
} LastWords;

/* Messages in `diag` are printed when the command returns, and the worst of them can raise its exit
 * code. So a command that has reported an error may simply return cli_failed(). */
struct Invocation {
    const Command *command;
    Arena *arena;
    Diagnostics *diag;
    StringVec operands;
    StringVec program; /* after "--" */
    VEC(OptionSetting) settings;

    /* From the common options. */
    Budget budget;
    bool json;
    uint64_t seed;
    size_t jobs;

    LastWords last_words;
    size_t messages_printed;
    bool printed_json;
    bool shows_progress;
};

/* Options by name: the value given, else the default, else NULL or 0. */
bool cli_given(const Invocation *cli, const char *name);
const char *cli_text(const Invocation *cli, const char *name);
int64_t cli_integer(const Invocation *cli, const char *name);
double cli_real(const Invocation *cli, const char *name);

/* Of an option that was given: 90, 500ms, 1.5s, 2min, 1h. False after reporting anything else. */
bool cli_duration(Invocation *cli, const char *name, double *seconds);
StringVec cli_repeated(const Invocation *cli, const char *name);

/* Results. Start a JSON result with cli_json_new(), which holds the format number. */
void cli_print(Invocation *cli, const char *format, ...) PRINTF_LIKE(2, 3);
void cli_print_text(Invocation *cli, const Text *text);
void cli_flush(void); /* for what a reader of redirected output should not have to wait for */
Doc *cli_json_new(Invocation *cli);
void cli_print_json(Invocation *cli, const Doc *result);

/* A result that is just a text; under --json it is the key "text". */
void cli_print_document(Invocation *cli, const Text *text);

/* One line on standard error that the next one overwrites; nothing unless that is a terminal. */
void cli_progress(Invocation *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints the messages collected so far, for a command that has a long way still to go. */
void cli_print_messages(Invocation *cli);

/* The exit code that the messages call for. */
ExitCode cli_failed(const Invocation *cli);

/* Prints what is left to print, and settles the exit code. */
ExitCode cli_finish(Invocation *cli, ExitCode code);

#endif
