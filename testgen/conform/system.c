#include "testgen/conform/system.h"

#include "base/doc_json.h"
#include "base/utf8.h"
#include "testgen/conform/http/service.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LONGEST_QUOTE = 200, ERROR_LINES_SHOWN = 12, RETRY_MILLISECONDS = 20, STARTUP_FACTOR = 3 };

#define SECONDS_TO_LEAVE 1.0

struct LiveSystem {
    Arena *life; /* of one process or connection */
    SystemOptions options;
    Service *service; /* which stands in for the channel, if there is a URL */
    Process *process;
    Channel socket;
    Channel *channel; /* NULL while there is none */
    bool has_ever_answered, has_real_clock;
    bool is_gone; /* it has refused to connect for as long as we wait, so we wait no more */
    bool is_new;  /* it has been sent nothing since it was started */
    Arena *arena;
    VEC(LiveSystem *) others; /* further clients */
    bool is_another;
};

LiveSystem *live_system_new(Arena *arena, const SystemOptions *options)
{
    return ARENA_COPY(arena, LiveSystem,
                      (&(LiveSystem){arena_new(arena), *options, .arena = arena}), 1);
}

bool live_system_prepare(LiveSystem *system, const Model *model, Diagnostics *diag)
{
    if (system->options.url)
        system->service = service_new(system->life, &system->options, model, diag);
    return !system->options.url || system->service;
}

StringVec live_system_transcript(const LiveSystem *system, Arena *arena)
{
    return system->service ? service_transcript(system->service, arena) : (StringVec){0};
}

double live_system_reply_seconds(const LiveSystem *system)
{
    return system->options.reply_seconds;
}

static double deadline_after(const LiveSystem *system, double seconds)
{
    const Budget *budget = system->options.budget;
    return fmin(clock_seconds() + seconds, budget ? budget->deadline : INFINITY);
}

static bool is_out_of_time(const LiveSystem *system)
{
    return system->options.budget && clock_seconds() >= system->options.budget->deadline;
}

/* 0, or an errno value. */
static int connect_until(int descriptor, const struct addrinfo *address, double deadline)
{
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(descriptor, address->ai_addr, address->ai_addrlen) == 0)
        return 0;
    if (errno != EINPROGRESS)
        return errno;
    while (poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, RETRY_MILLISECONDS) <= 0)
        if (clock_seconds() > deadline)
            return ETIMEDOUT;
    int error = 0;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    return error;
}

static int connect_to_any(LiveSystem *system, const struct addrinfo *addresses, double deadline)
{
    int error = EHOSTUNREACH;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        const int descriptor =
            socket(address->ai_family, address->ai_socktype, address->ai_protocol);
        error = descriptor < 0 ? errno : connect_until(descriptor, address, deadline);
        if (error == 0) {
            system->socket = channel_new(system->life, dup(descriptor), descriptor, NO_DESCRIPTOR,
                                         SYSTEM_LONGEST_LINE);
            system->channel = &system->socket;
            return 0;
        }
        if (descriptor >= 0)
            close(descriptor);
    }
    return error;
}

/* NULL, or why not. A server that is still starting gets as long as a reply does. */
static const char *open_connection(LiveSystem *system)
{
    struct addrinfo *addresses;
    const int unknown = getaddrinfo(system->options.host, system->options.port,
                                    &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (unknown)
        return gai_strerror(unknown);
    const double deadline =
        deadline_after(system, system->is_gone ? 0 : system->options.reply_seconds);
    int error;
    while ((error = connect_to_any(system, addresses, deadline)) == ECONNREFUSED &&
           clock_seconds() < deadline)
        poll(NULL, 0, RETRY_MILLISECONDS);
    freeaddrinfo(addresses);
    system->is_gone = error != 0;
    return error ? strerror(error) : NULL;
}

static bool start(LiveSystem *system, Arena *arena, Trouble *trouble)
{
    const SystemOptions *options = &system->options;
    arena_clear(system->life);
    system->is_new = true;
    if (options->command.count > 0) {
        const ProcessOptions how = {options->command, .output_limit = SYSTEM_LONGEST_LINE};
        system->process =
            process_start(system->life, ARENA_COPY(system->life, ProcessOptions, &how, 1));
        system->channel = process_channel(system->process);
        return true;
    }
    const char *why_not = open_connection(system);
    if (why_not && !is_out_of_time(system))
        *trouble =
            (Trouble){TROUBLE_UNAVAILABLE, string_format(arena, "cannot connect to %s:%s: %s",
                                                         options->host, options->port, why_not)};
    return !why_not;
}

static ProcessResult shut_down(LiveSystem *system, double seconds)
{
    ProcessResult result = {0};
    if (system->process)
        result = process_finish(system->process, deadline_after(system, seconds));
    else if (system->channel)
        channel_close(system->channel);
    system->process = NULL;
    system->channel = NULL;
    return result;
}

void live_system_stop(LiveSystem *system)
{
    if (system->service)
        service_stop(system->service);
    shut_down(system, SECONDS_TO_LEAVE);
    for (size_t i = 0; i < system->others.count; i++)
        live_system_stop(system->others.items[i]);
}

static void add_last_words(Arena *arena, const Text *errors, Trouble *trouble)
{
    if (errors->length == 0)
        return;
    const StringVec lines = string_split(arena, string_trim(arena, text_string(errors)), '\n');
    for (size_t i = lines.count > ERROR_LINES_SHOWN ? lines.count - ERROR_LINES_SHOWN : 0;
         i < lines.count; i++)
        VEC_PUSH(
            arena, &trouble->details,
            string_format(arena, "stderr: %s", utf8_excerpt(arena, lines.items[i], LONGEST_QUOTE)));
}

static void give_up(LiveSystem *system, Arena *arena, Trouble *trouble, TroubleKind kind,
                    const char *message)
{
    *trouble = (Trouble){kind, message};
    const bool is_child = system->process != NULL;
    const ProcessResult end = shut_down(system, kind == TROUBLE_LOST ? SECONDS_TO_LEAVE : 0);
    if (is_child && kind == TROUBLE_LOST) {
        trouble->kind = end.end == PROCESS_NOT_STARTED ? TROUBLE_UNAVAILABLE : TROUBLE_LOST;
        trouble->message = end.end == PROCESS_TIMED_OUT
                               ? "the system closed its input or output"
                               : string_format(arena, "%s %s", system->options.command.items[0],
                                               process_describe_end(arena, &end));
    }
    add_last_words(arena, &end.errors, trouble);
}

static const Doc *read_reply(LiveSystem *system, Arena *arena, const char *line, Trouble *trouble)
{
    Diagnostics unheard = diag_new(arena);
    const Doc *reply = doc_from_json(
        arena, source_from_string(arena, "reply", string_copy(arena, line)), &unheard);
    const Doc *ok = doc_get(reply, "ok");
    if (ok && ok->kind == DOC_BOOL) {
        system->has_ever_answered = true;
        system->has_real_clock |= doc_get(reply, "now") != NULL;
        return reply;
    }
    give_up(system, arena, trouble, TROUBLE_GARBLED,
            string_format(arena, "garbled reply, %s: %s",
                          reply ? "without \"ok\": true or false" : "not valid JSON",
                          utf8_excerpt(arena, line, LONGEST_QUOTE)));
    return NULL;
}

/* A request on its way. */
typedef struct {
    LiveSystem *system;
    Text text;
    double seconds, deadline; /* for the reply */
    ChannelStatus status;
    const char *line;
} Posting;

static bool prepare(LiveSystem *system, Arena *arena, const Doc *request, Posting *posting,
                    Trouble *trouble)
{
    if (!system->channel && !start(system, arena, trouble))
        return false;
    const Doc *wait = doc_get(request, "ms");
    const double seconds =
        system->options.reply_seconds * (system->is_new && system->process ? STARTUP_FACTOR : 1) +
        (wait && system->has_real_clock ? (double)wait->integer / 1000 : 0);
    system->is_new = false;
    *posting = (Posting){system, text_new(arena), seconds, .line = ""};
    doc_to_json(&posting->text, request, JSON_ONE_LINE);
    text_add_char(&posting->text, '\n');
    return true;
}

/* Until the reply is there, the status is CHANNEL_TIMED_OUT. */
static void post(Posting *posting)
{
    posting->deadline = deadline_after(posting->system, posting->seconds);
    const ChannelStatus status = channel_write(posting->system->channel, posting->text.bytes,
                                               posting->text.length, posting->deadline);
    posting->status = status == CHANNEL_READY ? CHANNEL_TIMED_OUT : status;
}

/* Whether the wait has ended just now. */
static bool await_reply(Posting *posting, double deadline)
{
    if (posting->status != CHANNEL_TIMED_OUT)
        return false;
    posting->status = channel_read_line(posting->system->channel, deadline, &posting->line);
    return posting->status != CHANNEL_TIMED_OUT;
}

static const Doc *collect(const Posting *posting, Arena *arena, Trouble *trouble)
{
    LiveSystem *system = posting->system;
    const ChannelStatus status = posting->status;
    if (status == CHANNEL_TIMED_OUT && is_out_of_time(system)) {
        shut_down(system, 0);
        return NULL;
    }
    switch (status) {
    case CHANNEL_READY: return read_reply(system, arena, posting->line, trouble);
    case CHANNEL_CLOSED:
        give_up(system, arena, trouble, TROUBLE_LOST, "the connection was dropped");
        break;
    case CHANNEL_FLOODED:
        give_up(system, arena, trouble, TROUBLE_GARBLED,
                string_format(arena, "garbled reply, longer than %d bytes", SYSTEM_LONGEST_LINE));
        break;
    case CHANNEL_TIMED_OUT:
        give_up(system, arena, trouble, TROUBLE_HANG,
                string_format(arena, "the system hangs: no reply within %g s%s", posting->seconds,
                              system->has_ever_answered ? ""
                              : system->is_another      ? " (does it serve several clients?)"
                                                        : " (does it flush each line?)"));
        break;
    }
    return NULL;
}

static const Doc *exchange(LiveSystem *system, Arena *arena, const Doc *request, Trouble *trouble)
{
    Posting posting;
    if (!prepare(system, arena, request, &posting, trouble))
        return NULL;
    post(&posting);
    await_reply(&posting, posting.deadline);
    return collect(&posting, arena, trouble);
}

Doc *request_to(Arena *arena, const char *verb)
{
    Doc *request = doc_map(arena);
    doc_put_string(request, "do", verb);
    return request;
}

const Doc *live_system_ask(LiveSystem *system, Arena *arena, const Doc *request, Trouble *trouble)
{
    const Doc *reply = system->service ? service_ask(system->service, arena, request, trouble)
                                       : exchange(system, arena, request, trouble);
    if (!reply && trouble->kind != TROUBLE_MISMATCH)
        trouble->request = doc_get_string(request, "do");
    return reply;
}

static LiveSystem *client_of(LiveSystem *system, size_t client)
{
    while (system->others.count < client) {
        VEC_PUSH(system->arena, &system->others, live_system_new(system->arena, &system->options));
        VEC_LAST(&system->others)->is_another = true;
    }
    return client == 0 ? system : system->others.items[client - 1];
}

void live_system_warm_up(LiveSystem *system, size_t clients)
{
    for (size_t i = 0; system->options.command.count > 0 && i < clients; i++)
        if (!client_of(system, i)->channel)
            start(client_of(system, i), system->arena, &(Trouble){0});
}

/* A reply that is there before the next request goes out must be known to be. */
static void post_all(Exchange *exchanges, Posting *postings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        clock_wait(exchanges[i].delay);
        for (size_t k = 0; exchanges[i].delay > 0 && k < i; k++)
            if (await_reply(&postings[k], 0))
                exchanges[k].end = clock_seconds();
        exchanges[i].start = clock_seconds();
        post(&postings[i]);
    }
}

static void exchange_all(LiveSystem *system, Arena *arena, Exchange *exchanges, size_t count)
{
    Posting *postings = ARENA_ARRAY(arena, Posting, count);
    for (size_t i = 0; i < count; i++) {
        Exchange *it = &exchanges[i];
        if (!prepare(client_of(system, it->client), arena, it->request, &postings[i],
                     &it->trouble)) {
            exchanges[0].trouble = it->trouble;
            return;
        }
    }
    post_all(exchanges, postings, count);
    for (size_t i = 0; i < count; i++) {
        if (await_reply(&postings[i], postings[i].deadline))
            exchanges[i].end = clock_seconds();
        exchanges[i].reply = collect(&postings[i], arena, &exchanges[i].trouble);
        if (!exchanges[i].reply)
            exchanges[i].trouble.request = doc_get_string(exchanges[i].request, "do");
    }
}

void live_system_ask_at_once(LiveSystem *system, Arena *arena, Exchange *exchanges, size_t count)
{
    if (count == 1 && exchanges->client == 0) {
        exchanges->start = clock_seconds();
        exchanges->reply = live_system_ask(system, arena, exchanges->request, &exchanges->trouble);
        exchanges->end = clock_seconds();
    } else if (system->service) {
        service_call_at_once(system->service, arena, exchanges, count);
    } else {
        exchange_all(system, arena, exchanges, count);
    }
}
