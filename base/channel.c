/* All descriptors are non-blocking and are served by one poll(), so that neither side can stall the
 * other by filling a pipe. */
#include "base/channel.h"

#include "base/budget.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16, LONGEST_POLL_MILLISECONDS = 60000 };

static int non_blocking(int descriptor)
{
    if (descriptor != NO_DESCRIPTOR)
        fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
    return descriptor;
}

Channel channel_new(Arena *arena, int to, int from, int errors, size_t limit)
{
    return (Channel){non_blocking(to),
                     {non_blocking(from), text_new(arena)},
                     {non_blocking(errors), text_new(arena)},
                     limit};
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor != NO_DESCRIPTOR)
        close(*descriptor);
    *descriptor = NO_DESCRIPTOR;
}

void channel_close_writing(Channel *channel)
{
    close_descriptor(&channel->to);
}

void channel_close(Channel *channel)
{
    close_descriptor(&channel->to);
    close_descriptor(&channel->from.descriptor);
    close_descriptor(&channel->errors.descriptor);
}

static bool should_retry(ssize_t size)
{
    return size < 0 && (errno == EINTR || errno == EAGAIN);
}

static void drop_bytes(Text *text, size_t start, size_t end)
{
    memmove(text->bytes + start, text->bytes + end, text->length - end);
    text_truncate(text, text->length - (end - start));
}

static void receive(Inflow *inflow, size_t limit)
{
    char chunk[CHUNK_SIZE];
    const ssize_t size = read(inflow->descriptor, chunk, sizeof chunk);
    if (size > 0)
        text_add_bytes(&inflow->text, chunk, (size_t)size);
    else if (!should_retry(size))
        close_descriptor(&inflow->descriptor);
    if (inflow->text.length / 2 >= limit) {
        drop_bytes(&inflow->text, limit / 2, inflow->text.length - limit / 2);
        inflow->was_cut = true;
    }
}

static void transmit(Channel *channel)
{
    const ssize_t size = write(channel->to, channel->unsent, channel->unsent_size);
    if (size >= 0) {
        channel->unsent += size;
        channel->unsent_size -= (size_t)size;
    } else if (!should_retry(size)) {
        channel_close_writing(channel);
    }
}

bool channel_pump(Channel *channel, int also, double deadline)
{
    enum { TO, FROM, ERRORS, ALSO };
    struct pollfd watched[] = {
        [TO] = {channel->unsent_size > 0 ? channel->to : NO_DESCRIPTOR, POLLOUT},
        [FROM] = {channel->from.descriptor, POLLIN},
        [ERRORS] = {channel->errors.descriptor, POLLIN},
        [ALSO] = {also, POLLIN},
    };
    const double milliseconds = ceil(1000 * (deadline - clock_seconds()));
    if (poll(watched, COUNT_OF(watched),
             (int)fmax(0, fmin(milliseconds, LONGEST_POLL_MILLISECONDS))) <= 0)
        return false;
    if (watched[TO].revents)
        transmit(channel);
    if (watched[FROM].revents)
        receive(&channel->from, channel->limit);
    if (watched[ERRORS].revents)
        receive(&channel->errors, channel->limit);
    return true;
}

ChannelStatus channel_write(Channel *channel, const char *bytes, size_t size, double deadline)
{
    channel->unsent = bytes;
    channel->unsent_size = size;
    if (channel->to != NO_DESCRIPTOR)
        transmit(channel);
    while (channel->unsent_size > 0 && channel->to != NO_DESCRIPTOR && clock_seconds() < deadline)
        channel_pump(channel, NO_DESCRIPTOR, deadline);
    const bool sent = channel->unsent_size == 0;
    channel->unsent_size = 0;
    return sent ? CHANNEL_READY : channel->to == NO_DESCRIPTOR ? CHANNEL_CLOSED : CHANNEL_TIMED_OUT;
}

static ChannelStatus take_line(Channel *channel, size_t end, const char **line)
{
    Text *text = &channel->from.text;
    const size_t start = channel->taken;
    channel->taken = end < text->length ? end + 1 : end;
    if (end > start && text->bytes[end - 1] == '\r')
        end--;
    text->bytes[end] = '\0';
    *line = text->bytes + start;
    return CHANNEL_READY;
}

/* A server that writes a line in two pieces holds the second back until the first is acknowledged,
 * which TCP would put off for 40 ms. On a pipe this does nothing. */
static void acknowledge_now(int descriptor)
{
    setsockopt(descriptor, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
}

ChannelStatus channel_read_line(Channel *channel, double deadline, const char **line)
{
    Text *text = &channel->from.text;
    size_t searched = 0; /* beyond `taken` */
    for (bool is_late = false; !channel->from.was_cut; is_late = clock_seconds() >= deadline) {
        const size_t waiting = text->length - channel->taken;
        const char *start = text_string(text) + channel->taken;
        const char *end = memchr(start + searched, '\n', waiting - searched);
        searched = end ? (size_t)(end - start) : waiting;
        if (searched > channel->limit)
            break;
        if (end || (waiting > 0 && channel->from.descriptor == NO_DESCRIPTOR))
            return take_line(channel, channel->taken + searched, line);
        if (channel->from.descriptor == NO_DESCRIPTOR)
            return CHANNEL_CLOSED;
        if (is_late)
            return CHANNEL_TIMED_OUT;
        if (waiting > 0)
            acknowledge_now(channel->from.descriptor);
        if (channel->taken > 0)
            drop_bytes(text, 0, channel->taken);
        channel->taken = 0;
        channel_pump(channel, NO_DESCRIPTOR, deadline);
    }
    return CHANNEL_FLOODED;
}
