/* A queue that speaks the line protocol as cheaply as it can, for tools/bench/soak.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 2048, LONGEST_LINE = 256 };

typedef struct {
    long items[CAPACITY];
    size_t front, count;
} Queue;

static void observe(const Queue *queue)
{
    fputs("{\"ok\": true, \"state\": {\"variables\": {\"items\": [", stdout);
    for (size_t i = 0; i < queue->count; i++)
        printf("%s%ld", i > 0 ? "," : "", queue->items[(queue->front + i) % CAPACITY]);
    puts("]}}}");
}

static long call(Queue *queue, const char *line)
{
    const char *item = strstr(line, "\"item\":");
    if (item) {
        queue->items[(queue->front + queue->count++) % CAPACITY] =
            strtol(strchr(item, ':') + 1, NULL, 10);
    } else if (strstr(line, "\"take\"")) {
        queue->count--;
        return queue->items[queue->front++ % CAPACITY];
    } else if (strstr(line, "\"reset\"")) {
        queue->front = queue->count = 0;
    }
    return (long)queue->count;
}

int main(void)
{
    static Queue queue;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (strstr(line, "\"observe\""))
            observe(&queue);
        else
            printf("{\"ok\": true, \"result\": %ld}\n", call(&queue, line));
    }
    return EXIT_SUCCESS;
}
