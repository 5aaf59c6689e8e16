#include "tools/cli/system_input.h"

#include "base/http.h"

#include <stdlib.h>
#include <string.h>

#define HEADERS_VARIABLE "PRESTATE_HEADERS"

enum { HIGHEST_PORT = 65535 };

const Option system_options[] = {
    {"connect", OPTION_TEXT, "HOST:PORT", .help = "talk over TCP, instead of starting a command"},
    {"url", OPTION_TEXT, "URL", .help = "send the model's HTTP requests to this server"},
    {"header", OPTION_REPEATED, "'NAME: VALUE'", .help = "add it to each of those requests"},
    {"reply-limit", OPTION_REAL, "SECONDS", "how long a reply may take", .fallback = "5",
     .most = INT32_MAX},
    {0},
};

/* HOST:PORT | [IPV6]:PORT */
static bool read_address(Invocation *cli, const char *address, SystemOptions *system)
{
    const char *colon = strrchr(address, ':');
    int64_t port = 0;
    if (!colon || colon == address || !string_to_integer(colon + 1, &port) || port < 1 ||
        port > HIGHEST_PORT) {
        diag_error(cli->diag, NOWHERE, "--connect takes HOST:PORT, not '%s'", address);
        diag_hint(cli->diag, "for example: --connect localhost:7000");
        return false;
    }
    const size_t brackets = address[0] == '[' && colon[-1] == ']';
    system->host =
        string_slice(cli->arena, address + brackets, (size_t)(colon - address) - 2 * brackets);
    system->port = colon + 1;
    return true;
}

static bool read_url(Invocation *cli, const char *url, SystemOptions *system)
{
    const char *lower = string_lower(cli->arena, url);
    const bool is_http =
        string_starts_with(lower, "http://") || string_starts_with(lower, "https://");
    const char *host = is_http ? strstr(url, "://") + strlen("://") : "";
    if (strchr("/:", *host) || strpbrk(url, " \t\r\n\\")) {
        diag_error(cli->diag, NOWHERE,
                   "--url takes http:// or https://, a host, and perhaps a path");
        diag_hint(cli->diag, "for example: --url http://localhost:8080/api");
        return false;
    }
    if (strpbrk(url, "?#") || strcspn(host, "@") < strcspn(host, "/")) {
        diag_error(cli->diag, NOWHERE, "--url takes no password, query or fragment");
        diag_hint(cli->diag, "give credentials with --header, which keeps them out of reports");
        return false;
    }
    size_t length = strlen(url);
    while (url[length - 1] == '/')
        length--;
    system->url = string_slice(cli->arena, url, length);
    return true;
}

static bool read_header(Invocation *cli, const char *given, const char *origin, StringVec *headers)
{
    Arena *arena = cli->arena;
    const char *header = string_trim(arena, given);
    const size_t length = strcspn(header, ":");
    if (!http_is_token(string_slice(arena, header, length)) || strlen(header) <= length + 1 ||
        strpbrk(header, "\r\n")) {
        diag_error(cli->diag, NOWHERE, "%s takes a name, a colon and a value, on one line", origin);
        diag_hint(cli->diag, "for example: 'Authorization: Bearer TOKEN'");
        return false;
    }
    if (!http_header_value(arena, headers, string_slice(arena, header, length)))
        VEC_PUSH(arena, headers, header);
    return true;
}

/* Of two with one name, an option wins over the environment, and a later one over an earlier. */
static bool read_headers(Invocation *cli, StringVec *headers)
{
    const StringVec given = cli_repeated(cli, "header");
    const char *variable = getenv(HEADERS_VARIABLE);
    const StringVec lines = string_split(cli->arena, variable ? variable : "", '\n');
    bool ok = true;
    for (size_t i = given.count; ok && i-- > 0;)
        ok = read_header(cli, given.items[i], "--header", headers);
    for (size_t i = lines.count; ok && i-- > 0;)
        ok = !*lines.items[i] || read_header(cli, lines.items[i], HEADERS_VARIABLE, headers);
    return ok;
}

bool cli_system(Invocation *cli, SystemOptions *system)
{
    *system = (SystemOptions){cli->program, .reply_seconds = cli_real(cli, "reply-limit"),
                              .budget = &cli->budget};
    if ((cli->program.count > 0) + cli_given(cli, "connect") + cli_given(cli, "url") != 1) {
        diag_error(cli->diag, NOWHERE,
                   "'run' needs either -- COMMAND... or --connect HOST:PORT or --url URL");
        diag_hint(cli->diag, "for example: prestate %s", cli->command->example);
        return false;
    }
    if (cli_given(cli, "url"))
        return read_url(cli, cli_text(cli, "url"), system) && read_headers(cli, &system->headers);
    if (cli_given(cli, "header")) {
        diag_error(cli->diag, NOWHERE, "--header goes with --url");
        return false;
    }
    return cli->program.count > 0 || read_address(cli, cli_text(cli, "connect"), system);
}
