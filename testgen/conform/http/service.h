/* A web service that answers the line protocol: each call becomes its operation's request, and the
 * response becomes the reply. So the runner treats it like any other system. */
#ifndef TESTGEN_CONFORM_HTTP_SERVICE_H
#define TESTGEN_CONFORM_HTTP_SERVICE_H

#include "testgen/conform/system.h"

typedef struct Service Service;

/* NULL after reporting an operation without a request, or that libcurl is missing. */
Service *service_new(Arena *arena, const SystemOptions *options, const Model *model,
                     Diagnostics *diag);

/* As live_system_ask(). */
const Doc *service_ask(Service *service, Arena *arena, const Doc *request, Trouble *trouble);

/* As live_system_ask_at_once(), for calls. */
void service_call_at_once(Service *service, Arena *arena, Exchange *exchanges, size_t count);

/* What was sent since the last reset: curl commands, with each response as a comment. */
StringVec service_transcript(const Service *service, Arena *arena);

/* Deletes what the last test has left, and hangs up. */
void service_stop(Service *service);

#endif
