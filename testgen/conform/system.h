/* The system under test, at the other end of the line protocol: a child's pipes, TCP, or a web
 * service (http/service.h). */
#ifndef TESTGEN_CONFORM_SYSTEM_H
#define TESTGEN_CONFORM_SYSTEM_H

#include "base/budget.h"
#include "base/doc.h"
#include "base/process.h"
#include "frontend/model/model.h"

enum { SYSTEM_LONGEST_LINE = 16 << 20 };

typedef struct {
    StringVec command;
    const char *host, *port; /* if there is no command */
    double reply_seconds;
    const Budget *budget; /* no wait goes past its deadline; may be NULL */
    const char *url;      /* instead of the command or the host; without a slash at its end */
    StringVec headers;    /* "Name: value", for each request to the URL */
} SystemOptions;

typedef enum {
    TROUBLE_NONE,
    TROUBLE_MISMATCH, /* a proper reply, but not the model's */
    TROUBLE_GARBLED,
    TROUBLE_HANG,
    TROUBLE_LOST,        /* a crash, or a dropped connection */
    TROUBLE_UNAVAILABLE, /* it cannot be started, or accepts no connection */
} TroubleKind;

typedef struct {
    TroubleKind kind;
    const char *message;
    StringVec details;
    const char *request;  /* the "do" that got no proper reply; NULL for a mismatch */
    StringVec transcript; /* of the test; see live_system_transcript() */
    const char *subject;  /* the output that is wrong or missing; else NULL */
    StringVec story;      /* in an open model: what led up to it */
} Trouble;

typedef struct LiveSystem LiveSystem;

/* It is started by the first request, and afresh by the first after any trouble. */
LiveSystem *live_system_new(Arena *arena, const SystemOptions *options);

/* Before the first request. False after reporting why the model cannot be played there. */
bool live_system_prepare(LiveSystem *system, const Model *model, Diagnostics *diag);

/* The HTTP requests since the last reset, as curl commands; none for other systems. */
StringVec live_system_transcript(const LiveSystem *system, Arena *arena);

double live_system_reply_seconds(const LiveSystem *system);

/* {"do": verb}, to which the caller adds the rest. */
Doc *request_to(Arena *arena, const char *verb);

/* A JSON object with a boolean "ok"; or NULL, and `*trouble` says why. If it is of kind
 * TROUBLE_NONE, the budget's time ran out first, and the system is not to blame. */
const Doc *live_system_ask(LiveSystem *system, Arena *arena, const Doc *request, Trouble *trouble);

typedef struct {
    size_t client; /* each has a connection or a process of its own; 0 is the usual one */
    const Doc *request;
    double delay; /* in seconds, after the request before it was sent */

    /* As from live_system_ask(), with the times between which the system had the request. */
    const Doc *reply;
    Trouble trouble;
    double start, end;
} Exchange;

/* Starts so many copies of the command, if there is one, so that they get ready side by side. */
void live_system_warm_up(LiveSystem *system, size_t clients);

/* Sends the requests, each from another client, without waiting for a reply in between. */
void live_system_ask_at_once(LiveSystem *system, Arena *arena, Exchange *exchanges, size_t count);

/* Must be called before the arena is destroyed. */
void live_system_stop(LiveSystem *system);

#endif
