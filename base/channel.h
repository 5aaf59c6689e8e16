/* Talking to another program, over pipes or a socket, without ever waiting past a deadline.
 * Deadlines are on the clock of clock_seconds(). SIGPIPE must be ignored. */
#ifndef BASE_CHANNEL_H
#define BASE_CHANNEL_H

#include "base/text.h"

enum { NO_DESCRIPTOR = -1 };

typedef enum {
    CHANNEL_READY,
    CHANNEL_CLOSED,
    CHANNEL_TIMED_OUT,
    CHANNEL_FLOODED, /* a line, or what came before its turn, is longer than the limit */
} ChannelStatus;

/* What has arrived on a descriptor. Beyond the limit its middle is dropped, so that it stays under
 * twice the limit. */
typedef struct {
    int descriptor; /* NO_DESCRIPTOR after its end */
    Text text;
    bool was_cut;
} Inflow;

typedef struct {
    int to;
    Inflow from, errors; /* `errors` is only collected, so that the writer never blocks on it */
    size_t limit;
    size_t taken; /* bytes of `from` that were handed out as lines */
    const char *unsent;
    size_t unsent_size;
} Channel;

/* Takes over the descriptors, which must differ (dup a socket), and may be NO_DESCRIPTOR. */
Channel channel_new(Arena *arena, int to, int from, int errors, size_t limit);

ChannelStatus channel_write(Channel *channel, const char *bytes, size_t size, double deadline);

/* The line, without its "\n" or "\r\n", is good until the next call on the channel. The last one
 * may lack its end. */
ChannelStatus channel_read_line(Channel *channel, double deadline, const char **line);

/* Waits once, until there is something to send or receive, which it then does, or until `also` (or
 * NO_DESCRIPTOR) can be read. False if nothing happened by the deadline. */
bool channel_pump(Channel *channel, int also, double deadline);

void channel_close_writing(Channel *channel);
void channel_close(Channel *channel);

#endif
