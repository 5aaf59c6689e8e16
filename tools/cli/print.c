/* Results on standard output; messages and progress on standard error. */
#include "base/doc_json.h"
#include "tools/cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { JSON_FORMAT = 1 };

static void erase_progress(Invocation *cli)
{
    if (cli->shows_progress)
        fputs("\r\033[K", stderr);
    cli->shows_progress = false;
}

void cli_progress(Invocation *cli, const char *format, ...)
{
    if (!isatty(STDERR_FILENO))
        return;
    erase_progress(cli);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    cli->shows_progress = true;
}

void cli_print(Invocation *cli, const char *format, ...)
{
    erase_progress(cli);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

void cli_flush(void)
{
    fflush(stdout);
}

void cli_print_text(Invocation *cli, const Text *text)
{
    erase_progress(cli);
    fwrite(text_string(text), 1, text->length, stdout);
}

Doc *cli_json_new(Invocation *cli)
{
    Doc *result = doc_map(cli->arena);
    doc_put_integer(result, "format", JSON_FORMAT);
    return result;
}

void cli_print_json(Invocation *cli, const Doc *result)
{
    Text text = text_new(cli->arena);
    doc_to_json(&text, result, JSON_INDENTED);
    text_add_char(&text, '\n');
    cli_print_text(cli, &text);
    cli->printed_json = true;
}

void cli_print_document(Invocation *cli, const Text *text)
{
    Doc *result = cli_json_new(cli);
    doc_put_string(result, "text", text_string(text));
    if (cli->json)
        cli_print_json(cli, result);
    else
        cli_print_text(cli, text);
}

void cli_print_messages(Invocation *cli)
{
    const char *no_colour = getenv("NO_COLOR");
    const bool colour = isatty(STDERR_FILENO) && !(no_colour && *no_colour);
    Text text = text_new(cli->arena);
    while (cli->messages_printed < cli->diag->list.count)
        diag_render(&text, &cli->diag->list.items[cli->messages_printed++], colour);
    erase_progress(cli);
    fputs(text_string(&text), stderr);
}

ExitCode cli_failed(const Invocation *cli)
{
    switch (cli->diag->worst) {
    case DIAG_FINDING: return EXIT_FINDING;
    case DIAG_ERROR: return EXIT_BAD_INPUT;
    case DIAG_FAILURE: return EXIT_BROKEN;
    case DIAG_NOTE:
    case DIAG_WARNING: break;
    }
    return EXIT_DONE;
}

/* --json promises one object, also to a command that stopped before it had a result. */
static void print_errors_as_json(Invocation *cli)
{
    Doc *result = cli_json_new(cli);
    Doc *errors = doc_put_list(result, "errors");
    for (size_t i = 0; i < cli->diag->list.count; i++) {
        const Diagnostic *message = &cli->diag->list.items[i];
        if (message->kind < DIAG_FINDING)
            continue;
        Doc *error = doc_push(errors, doc_map(cli->arena));
        doc_put_string(error, "message", message->message);
        doc_put_string(error, "hint", message->hint);
        if (message->position.source) {
            doc_put_string(error, "file", message->position.source->path);
            doc_put_integer(error, "line", message->position.line);
            doc_put_integer(error, "column", message->position.column);
        }
    }
    cli_print_json(cli, result);
}

ExitCode cli_finish(Invocation *cli, ExitCode code)
{
    if (arena_runtime(cli->arena)->has_abandoned) {
        diag_warning(cli->diag, NOWHERE, "a single evaluation took too long, and was abandoned");
        diag_hint(cli->diag, "raise the limit, or narrow what nested comprehensions go through");
        code = code == EXIT_DONE && cli_failed(cli) == EXIT_DONE ? EXIT_GAVE_UP : code;
    }
    if (cli->json && !cli->printed_json)
        print_errors_as_json(cli);
    const bool printed = fflush(stdout) == 0 && !ferror(stdout);
    if (!printed && errno != EPIPE) /* a reader that has seen enough needs no message */
        diag_failure(cli->diag, "cannot write to standard output: %s", strerror(errno));
    cli_print_messages(cli);
    if (cli->diag->error_count > DIAG_MAX_ERRORS)
        fprintf(stderr, "prestate: %zu more errors are not shown\n",
                cli->diag->error_count - DIAG_MAX_ERRORS);
    if (!printed)
        return EXIT_BROKEN;
    return code == EXIT_DONE || cli_failed(cli) == EXIT_BROKEN ? cli_failed(cli) : code;
}
