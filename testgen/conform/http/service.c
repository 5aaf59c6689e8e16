#include "testgen/conform/http/service.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/parallel.h"
#include "base/utf8.h"
#include "testgen/conform/http/belongings.h"
#include "testgen/conform/http/message.h"
#include "testgen/conform/http/secrets.h"

#include <math.h>
#include <poll.h>

enum {
    LONGEST_QUOTE = 200,
    RETRY_MILLISECONDS = 20,
    STATUSES_PER_CLASS = 100,
    MILLISECONDS = 1000
};
enum { SUCCESSES = 2, CLIENT_ERRORS = 4 }; /* classes of statuses */

struct Service {
    Arena *test; /* lives from one reset to the next */
    const SystemOptions *options;
    const Model *model;
    HttpClient *client;
    VEC(HttpClient *) others; /* further clients */
    Arena *arena;
    Secrets secrets;
    Belongings belongings;
    StringVec transcript;
    double reset_at;
    bool is_gone; /* it has refused to connect for as long as we wait, so we wait no more */
};

/* A request that was answered. Its documents are without secrets. */
typedef struct {
    Index status;
    const char *excerpt; /* of the body */
    Doc *result;         /* or NULL */
    bool is_plain_text;
} Answer;

Service *service_new(Arena *arena, const SystemOptions *options, const Model *model,
                     Diagnostics *diag)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->request || operation->is_internal || operation->by != BY_TEST)
            continue;
        diag_error(diag, operation->position, "--url needs to know the request of '%s'",
                   operation->name);
        diag_hint(diag, "add a key such as 'request: POST /orders', or --skip the operation");
        return NULL;
    }
    Service service = {arena_new(arena), options, model, http_client_new(arena, diag),
                       .secrets = secrets_of_headers(arena, &options->headers)};
    service.arena = arena;
    service.belongings = (Belongings){service.test, model};
    secrets_note_public(&service.secrets, model->description);
    return service.client ? ARENA_COPY(arena, Service, &service, 1) : NULL;
}

static HttpRequest request_for(const Service *service, Arena *arena, const Request *request,
                               const Doc *arguments)
{
    return message_request(arena, service->options->url, request, arguments,
                           &service->options->headers);
}

/* With its secrets. */
static HttpRequest real_request(const Service *service, Arena *arena, const Request *request,
                                const Doc *arguments)
{
    HttpRequest real =
        request_for(service, arena, request, secrets_reveal(arena, &service->secrets, arguments));
    VEC_APPEND(arena, &real.headers, &service->options->headers);
    return real;
}

static HttpResponse send_until(HttpClient *client, Arena *arena, const HttpRequest *request,
                               double deadline)
{
    if (!request->url)
        return (HttpResponse){HTTP_GARBLED, "it has given an object an empty id"};
    return http_send(client, arena, request, deadline - clock_seconds());
}

/* A server that is still starting gets as long as a reply does. */
static HttpResponse transmit(Service *service, Arena *arena, const Request *request,
                             const Doc *arguments, double deadline)
{
    const HttpRequest sent = real_request(service, arena, request, arguments);
    for (;; poll(NULL, 0, RETRY_MILLISECONDS)) {
        const HttpResponse response = send_until(service->client, arena, &sent, deadline);
        const bool is_late = clock_seconds() + service->options->reply_seconds / 2 > deadline;
        if (response.end != HTTP_UNREACHABLE || service->is_gone || is_late) {
            service->is_gone = response.end == HTTP_UNREACHABLE;
            return response;
        }
    }
}

static Trouble trouble_of(const Service *service, Arena *arena, const HttpResponse *response)
{
    const SystemOptions *options = service->options;
    switch (response->end) {
    case HTTP_UNREACHABLE:
        return (Trouble){TROUBLE_UNAVAILABLE, string_format(arena, "cannot connect to %s: %s",
                                                            options->url, response->why)};
    case HTTP_TIMED_OUT:
        return (Trouble){
            TROUBLE_HANG,
            string_format(arena, "the system hangs: no reply within %g s", options->reply_seconds)};
    case HTTP_DROPPED: return (Trouble){TROUBLE_LOST, "the connection was dropped"};
    default:
        return (Trouble){TROUBLE_GARBLED, string_format(arena, "garbled reply: %s", response->why)};
    }
}

static const char *excerpt_of(const Service *service, Arena *arena, const Doc *body)
{
    Text json = text_new(arena);
    if (body->kind != DOC_NULL)
        doc_to_json(&json, secrets_conceal(arena, &service->secrets, body), JSON_ONE_LINE);
    /* Again, for a secret that is a number. */
    return utf8_excerpt(arena, secrets_conceal_text(arena, &service->secrets, text_string(&json)),
                        LONGEST_QUOTE);
}

static double end_of_run(const Service *service)
{
    return service->options->budget ? service->options->budget->deadline : INFINITY;
}

static double reply_deadline(const Service *service)
{
    return fmin(clock_seconds() + service->options->reply_seconds, end_of_run(service));
}

/* False if there is no answer; then there is trouble, unless the budget's time ran out. */
static bool read_answer(Service *service, Arena *arena, const Request *request,
                        const Doc *arguments, HttpResponse response, Answer *answer,
                        Trouble *trouble)
{
    const SystemOptions *options = service->options;
    const HttpRequest shown = request_for(service, arena, request, arguments);
    const char *command = shown.url ? message_as_curl(arena, &shown, &options->headers) : NULL;
    if (response.end != HTTP_ANSWERED) {
        if (command)
            VEC_PUSH(service->test, &service->transcript, string_copy(service->test, command));
        if (clock_seconds() < end_of_run(service))
            *trouble = trouble_of(service, arena, &response);
        return false;
    }
    Doc *body = message_body(arena, &response);
    const Doc *result = message_result(arena, request->result, &response, body);
    *answer = (Answer){response.status, excerpt_of(service, arena, body),
                       result ? secrets_conceal(arena, &service->secrets, result) : NULL,
                       message_is_plain_text(arena, &response)};
    VEC_PUSH(service->test, &service->transcript,
             string_format(service->test, "%s  # %u%s%s", command, answer->status,
                           *answer->excerpt ? " " : "", answer->excerpt));
    return true;
}

static bool exchange(Service *service, Arena *arena, const Request *request, const Doc *arguments,
                     Answer *answer, Trouble *trouble)
{
    const HttpResponse response =
        transmit(service, arena, request, arguments, reply_deadline(service));
    return read_answer(service, arena, request, arguments, response, answer, trouble);
}

static bool accepts(const Request *request, Index status)
{
    return request->statuses.count > 0 ? index_vec_find(&request->statuses, status) != NO_INDEX
                                       : status / STATUSES_PER_CLASS == SUCCESSES;
}

/* A crash or a redirection is no refusal, unless the model says so. */
static bool refuses(const Operation *operation, const char *code, Index status)
{
    for (size_t i = 0; i < operation->cases.count; i++)
        if (operation->cases.items[i].error && string_equal(operation->cases.items[i].error, code))
            return true;
    return status / STATUSES_PER_CLASS == CLIENT_ERRORS;
}

static Trouble wrong_status(Arena *arena, const Request *request, const Answer *answer)
{
    StringVec statuses = {0};
    for (size_t i = 0; i < request->statuses.count; i++)
        VEC_PUSH(arena, &statuses, string_format(arena, "%u", request->statuses.items[i]));
    Trouble trouble = {TROUBLE_MISMATCH, "the reply differs"};
    VEC_PUSH(arena, &trouble.details,
             string_format(arena, "the status: %u is neither a refusal nor the success, %s",
                           answer->status,
                           statuses.count > 0 ? string_join(arena, &statuses, " or ") : "2xx"));
    return trouble;
}

static Doc *reply_new(Arena *arena, bool is_ok, const char *error)
{
    Doc *reply = doc_map(arena);
    doc_put_bool(reply, "ok", is_ok);
    if (!is_ok && *error)
        doc_put_string(reply, "error", error);
    return reply;
}

static const Operation *operation_asked(Service *service, const Doc *question)
{
    const Operation *operation = service->model->operations.items;
    while (!string_equal(operation->name, doc_get_string(question, "operation")))
        operation++;
    secrets_note_public(&service->secrets, doc_get(question, "args"));
    return operation;
}

static bool concerns_belongings(const Service *service, const Operation *operation, Answer answer)
{
    return !service->model->reset_request && (accepts(operation->request, answer.status) ||
                                              answer.status / STATUSES_PER_CLASS == SUCCESSES);
}

static void note_belongings(Service *service, const Operation *operation, const Doc *question,
                            Answer answer)
{
    if (concerns_belongings(service, operation, answer))
        belongings_note_call(&service->belongings, operation, doc_get(question, "args"),
                             answer.result);
}

static Doc *reply_for(Service *service, Arena *arena, const Operation *operation, Answer answer,
                      Trouble *trouble)
{
    const bool is_accepted = accepts(operation->request, answer.status);
    if (concerns_belongings(service, operation, answer))
        belongings_drop_strangers(&service->belongings, operation, answer.result);
    const char *code = string_format(arena, "%u", answer.status);
    if (!is_accepted && !refuses(operation, code, answer.status)) {
        *trouble = wrong_status(arena, operation->request, &answer);
        return NULL;
    }
    Doc *reply = reply_new(arena, is_accepted, "");
    if (!is_accepted)
        doc_put_string(reply, "code", code);
    if (answer.result)
        doc_put(reply, "result",
                message_typed_result(arena, operation, answer.result, answer.is_plain_text));
    return reply;
}

static Doc *call(Service *service, Arena *arena, const Doc *question, Trouble *trouble)
{
    const Operation *operation = operation_asked(service, question);
    Answer answer;
    if (!exchange(service, arena, operation->request, doc_get(question, "args"), &answer, trouble))
        return NULL;
    note_belongings(service, operation, question, answer);
    return reply_for(service, arena, operation, answer, trouble);
}

/* A call that is made on a thread of its own. */
typedef struct {
    Exchange *exchange;
    const Operation *operation;
    HttpClient *client;
    Arena *arena;
    HttpRequest request;
    double delay, deadline;
    HttpResponse response;
    Answer answer; /* whose status stays 0 if there is none */
} Errand;

static void run_errand(void *errands, size_t number)
{
    Errand *errand = (Errand *)errands + number;
    clock_wait(errand->delay);
    errand->exchange->start = clock_seconds();
    errand->response =
        send_until(errand->client, errand->arena, &errand->request, errand->deadline);
    errand->exchange->end = clock_seconds();
}

static Errand errand_for(Service *service, Arena *arena, Exchange *exchange, double delay)
{
    Diagnostics unheard = diag_new(arena); /* the library was loaded for the first client */
    while (service->others.count < exchange->client)
        VEC_PUSH(service->arena, &service->others, http_client_new(service->arena, &unheard));
    const Operation *operation = operation_asked(service, exchange->request);
    return (Errand){
        exchange,
        operation,
        exchange->client == 0 ? service->client : service->others.items[exchange->client - 1],
        arena_new(arena),
        real_request(service, arena, operation->request, doc_get(exchange->request, "args")),
        delay,
        reply_deadline(service) + delay};
}

static bool may_create(const Operation *operation)
{
    for (size_t i = 0; i < operation->cases.count; i++)
        if (operation->cases.items[i].rule.created.count > 0)
            return true;
    return false;
}

/* Deletions are noted first, since a creation may have got the name that one of them freed; and
 * replies are made last, since what one call has created is no stranger in another's result. */
void service_call_at_once(Service *service, Arena *arena, Exchange *exchanges, size_t count)
{
    Errand *errands = ARENA_ARRAY(arena, Errand, count);
    for (size_t i = 0; i < count; i++)
        errands[i] = errand_for(service, arena, &exchanges[i],
                                exchanges[i].delay + (i > 0 ? errands[i - 1].delay : 0));
    parallel_run(count, count, run_errand, errands);
    for (Errand *it = errands; it != errands + count; it++)
        read_answer(service, arena, it->operation->request, doc_get(it->exchange->request, "args"),
                    it->response, &it->answer, &it->exchange->trouble);
    for (int creations = 0; creations <= 1; creations++)
        for (Errand *it = errands; it != errands + count; it++)
            if (it->answer.status != 0 && may_create(it->operation) == creations)
                note_belongings(service, it->operation, it->exchange->request, it->answer);
    for (Errand *it = errands; it != errands + count; it++)
        if (it->answer.status != 0)
            it->exchange->reply =
                reply_for(service, arena, it->operation, it->answer, &it->exchange->trouble);
}

/* The newest first, so that children go before their parents. It is done even when the run's time
 * is up. A refusal is passed over: what stays is a stranger to later tests. */
static void tidy_up(Service *service)
{
    Belongings *belongings = &service->belongings;
    bool is_answering = true;
    for (Index i = (Index)belongings->list.count; is_answering && i-- > 0;) {
        Doc *arguments = NULL;
        const Operation *removal =
            belongings->list.items[i].is_deleted
                ? NULL
                : belongings_removal(belongings, service->test, i, &arguments);
        if (removal)
            is_answering = transmit(service, service->test, removal->request, arguments,
                                    clock_seconds() + service->options->reply_seconds)
                               .end == HTTP_ANSWERED;
    }
    arena_clear(service->test);
    *belongings = (Belongings){service->test, service->model};
    service->transcript = (StringVec){0};
}

/* For a reset or an observation. Without a request there is nothing to do, or to see. */
static Doc *look_after(Service *service, Arena *arena, const Request *request, Trouble *trouble)
{
    Answer answer = {0};
    if (request && !exchange(service, arena, request, doc_map(arena), &answer, trouble))
        return NULL;
    if (request && !accepts(request, answer.status))
        return reply_new(arena, false,
                         string_format(arena, "%u %s", answer.status, answer.excerpt));
    Doc *reply = reply_new(arena, true, "");
    Doc *state = doc_put_map(reply, "state");
    if (answer.result)
        doc_put(state, "variables", answer.result);
    return reply;
}

/* NULL if the run's time ends first. */
static Doc *sleep_for(Service *service, Arena *arena, int64_t milliseconds)
{
    const Budget *budget = service->options->budget;
    const double seconds = (double)milliseconds / MILLISECONDS;
    const double left = budget ? budget->deadline - clock_seconds() : INFINITY;
    clock_wait(fmax(0, fmin(seconds, left)));
    if (milliseconds > 0)
        VEC_PUSH(service->test, &service->transcript,
                 string_format(service->test, "sleep %g", seconds));
    return seconds < left ? reply_new(arena, true, "") : NULL;
}

static Doc *answer_to(Service *service, Arena *arena, const Doc *request, Trouble *trouble)
{
    const char *what = doc_get_string(request, "do");
    if (string_equal(what, "call"))
        return call(service, arena, request, trouble);
    if (string_equal(what, "observe"))
        return look_after(service, arena, service->model->observe_request, trouble);
    if (string_equal(what, "wait"))
        return sleep_for(service, arena, doc_get(request, "ms")->integer);
    if (!string_equal(what, "reset"))
        return reply_new(arena, false, "--url cannot do that");
    tidy_up(service);
    Doc *reply = look_after(service, arena, service->model->reset_request, trouble);
    service->reset_at = clock_seconds();
    return reply;
}

/* A server's clock is the real one. */
const Doc *service_ask(Service *service, Arena *arena, const Doc *request, Trouble *trouble)
{
    Doc *reply = answer_to(service, arena, request, trouble);
    if (reply && model_has_time(service->model))
        doc_put_integer(reply, "now",
                        (int64_t)((clock_seconds() - service->reset_at) * MILLISECONDS));
    return reply;
}

StringVec service_transcript(const Service *service, Arena *arena)
{
    StringVec lines = {0};
    for (size_t i = 0; i < service->transcript.count; i++)
        VEC_PUSH(arena, &lines, string_copy(arena, service->transcript.items[i]));
    return lines;
}

void service_stop(Service *service)
{
    tidy_up(service);
    http_client_close(service->client);
    for (size_t i = 0; i < service->others.count; i++)
        http_client_close(service->others.items[i]);
}
