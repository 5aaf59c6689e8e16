#include "base/http.h"

#include "base/library.h"
#include "base/runtime.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CURL_DISABLE_TYPECHECK /* its macros would hide the functions */
#include <curl/curl.h>

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(easy_init) X(easy_reset) X(easy_setopt) X(easy_perform) X(easy_getinfo) X(easy_cleanup) \
    X(easy_strerror)
/* clang-format on */

#define POINTER_TO(name) __typeof__(curl_##name) *(name);
#define NAME_AND_PLACE(name) {"curl_" #name, &client->name},

enum { MILLISECONDS = 1000, HEXADECIMAL = 16 };

struct HttpClient {
    CURL_FUNCTIONS(POINTER_TO)
    CURL *handle; /* NULL while it is closed */
};

HttpClient *http_client_new(Arena *arena, Diagnostics *diag)
{
    HttpClient *client = ARENA_NEW(arena, HttpClient);
    const LibraryFunction functions[] = {CURL_FUNCTIONS(NAME_AND_PLACE)};
    const char *obstacle = library_load("libcurl.so.4", functions, COUNT_OF(functions));
    if (!obstacle)
        return client;
    diag_failure(diag, "HTTP needs libcurl, which cannot be loaded (%s)", obstacle);
    diag_hint(diag, "install it (Debian: libcurl4)");
    return NULL;
}

void http_client_close(HttpClient *client)
{
    if (client->handle)
        client->easy_cleanup(client->handle);
    client->handle = NULL;
}

static size_t receive(const char *bytes, size_t size, size_t count, void *destination)
{
    Text *text = destination;
    if (text->length + size * count > HTTP_MAX_BODY_BYTES)
        return 0;
    text_add_bytes(text, bytes, size * count);
    return size * count;
}

static struct curl_slist *header_list(Arena *arena, const StringVec *headers)
{
    struct curl_slist *list = NULL;
    for (size_t i = headers->count; i-- > 0;) {
        const struct curl_slist node = {
            ARENA_COPY(arena, char, headers->items[i], strlen(headers->items[i]) + 1), list};
        list = ARENA_COPY(arena, struct curl_slist, &node, 1);
    }
    return list;
}

static void describe_request(const HttpClient *client, Arena *arena, const HttpRequest *request)
{
    CURL *handle = client->handle;
    client->easy_setopt(handle, CURLOPT_URL, request->url);
    client->easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
    client->easy_setopt(handle, CURLOPT_PROXY, "");
    client->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    client->easy_setopt(handle, CURLOPT_NOBODY, (long)string_equal(request->method, "HEAD"));
    client->easy_setopt(handle, CURLOPT_USERAGENT, "prestate");
    client->easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    client->easy_setopt(handle, CURLOPT_HTTPHEADER, header_list(arena, &request->headers));
    if (request->body)
        client->easy_setopt(handle, CURLOPT_POSTFIELDS, request->body);
}

static HttpEnd end_of(CURLcode code)
{
    switch (code) {
    case CURLE_OK: return HTTP_ANSWERED;
    case CURLE_OPERATION_TIMEDOUT: return HTTP_TIMED_OUT;
    case CURLE_URL_MALFORMAT:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION: return HTTP_UNREACHABLE;
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_PARTIAL_FILE: return HTTP_DROPPED;
    default: return HTTP_GARBLED;
    }
}

HttpResponse http_send(HttpClient *client, Arena *arena, const HttpRequest *request, double seconds)
{
    CURL *handle = client->handle = client->handle ? client->handle : client->easy_init();
    if (!handle)
        runtime_out_of_memory(arena_runtime(arena));
    Text head = text_new(arena);
    Text body = text_new(arena);
    describe_request(client, arena, request);
    client->easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    client->easy_setopt(handle, CURLOPT_TIMEOUT_MS,
                        (long)fmin(fmax(ceil(seconds * MILLISECONDS), 1), INT32_MAX));
    client->easy_setopt(handle, CURLOPT_HEADERFUNCTION, receive);
    client->easy_setopt(handle, CURLOPT_HEADERDATA, &head);
    client->easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    client->easy_setopt(handle, CURLOPT_WRITEDATA, &body);
    const CURLcode code = client->easy_perform(handle);
    long status = 0;
    client->easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    client->easy_reset(handle);
    const char *why = code == CURLE_WRITE_ERROR
                          ? string_format(arena, "longer than %d bytes", HTTP_MAX_BODY_BYTES)
                          : client->easy_strerror(code);
    return (HttpResponse){end_of(code), why, (Index)status,
                          string_split(arena, text_string(&head), '\n'), text_string(&body)};
}

const char *http_header_value(Arena *arena, const StringVec *headers, const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < headers->count; i++)
        if (strncasecmp(headers->items[i], name, length) == 0 && headers->items[i][length] == ':')
            return string_trim(arena, headers->items[i] + length + 1);
    return NULL;
}

static bool is_among(char c, const char *signs)
{
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           strchr(signs, c);
}

bool http_is_token(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!is_among(*at, "!#$%&'*+-.^_`|~"))
            return false;
    return *text != '\0';
}

const char *http_encode(Arena *arena, const char *text, const char *kept)
{
    Text encoded = text_new(arena);
    for (; *text; text++) {
        if (is_among(*text, "-._~") || strchr(kept, *text))
            text_add_char(&encoded, *text);
        else
            text_format(&encoded, "%%%02X", (unsigned char)*text);
    }
    return text_string(&encoded);
}

const char *http_decode(Arena *arena, const char *text)
{
    Text decoded = text_new(arena);
    while (*text) {
        const bool is_escape =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        if (is_escape)
            text_add_char(&decoded, (char)strtol((char[]){text[1], text[2], 0}, NULL, HEXADECIMAL));
        else
            text_add_char(&decoded, *text);
        text += is_escape ? strlen("%00") : 1;
    }
    return text_string(&decoded);
}
