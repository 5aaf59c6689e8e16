/* HTTP requests, through libcurl, which is loaded when the first client is made: with all that it
 * needs, it would take longer to load than most commands take to run. A client contacts only the
 * host of the URL that it is given: it follows no redirection and uses no proxy. */
#ifndef BASE_HTTP_H
#define BASE_HTTP_H

#include "base/diag.h"

enum { HTTP_MAX_BODY_BYTES = 16 << 20 };

typedef struct {
    const char *method, *url;
    StringVec headers; /* "Name: value" */
    const char *body;  /* or NULL */
} HttpRequest;

typedef enum {
    HTTP_ANSWERED,
    HTTP_UNREACHABLE, /* nothing was sent */
    HTTP_TIMED_OUT,
    HTTP_GARBLED,
    HTTP_DROPPED,
} HttpEnd;

typedef struct {
    HttpEnd end;
    const char *why; /* if there is no answer */
    Index status;
    StringVec headers;
    const char *body;
} HttpResponse;

typedef struct HttpClient HttpClient;

/* NULL after reporting that libcurl cannot be loaded. */
HttpClient *http_client_new(Arena *arena, Diagnostics *diag);

/* Closes the connection that is kept between requests; the next request makes a new one. Must be
 * called before the arena is destroyed. */
void http_client_close(HttpClient *client);

HttpResponse http_send(HttpClient *client, Arena *arena, const HttpRequest *request,
                       double seconds);

/* The value of the first header of that name, in any case; or NULL. */
const char *http_header_value(Arena *arena, const StringVec *headers, const char *name);

/* Whether the text may be a method, or the name of a header. */
bool http_is_token(const char *text);

/* Percent-encodes all but letters, digits, "-._~" and the characters of `kept`. */
const char *http_encode(Arena *arena, const char *text, const char *kept);
const char *http_decode(Arena *arena, const char *text);

#endif
