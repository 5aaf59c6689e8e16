/* The robot as a simulator that speaks the line protocol over TCP, on the loopback interface.
 *
 *     cc models/robot/simulator.c models/robot/controller.c -ljansson -lm -o simulator
 *     ./simulator 7000 &
 *     prestate run models/robot.yaml --connect 127.0.0.1:7000
 *
 * Without a port it takes a free one. It prints its address, and serves until it is ended. */
#include "controller.h"

#include <arpa/inet.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static bool obey(Robot *robot, const char *operation, json_t *arguments)
{
    int target;
    const char *obstacle;
    if (json_unpack(arguments, "{s:s}", "o", &obstacle) == 0)
        return strcmp(operation, "flash") == 0 && robot_flash(robot, obstacle);
    if (json_unpack(arguments, "{s:i}", "target", &target) != 0)
        return false;
    if (strcmp(operation, "turn") == 0)
        return robot_turn(robot, target);
    return strcmp(operation, "goto") == 0 && robot_drive(robot, target);
}

static json_t *answer(Robot *robot, json_t *request)
{
    const char *what = "";
    const char *operation = "";
    json_t *arguments = NULL;
    json_unpack(request, "{s:s, s?s, s?o}", "do", &what, "operation", &operation, "args",
                &arguments);
    if (strcmp(what, "observe") == 0)
        return json_pack("{s:b, s:{s:{s:i, s:i, s:b}}}", "ok", true, "state", "variables", "at",
                         robot->waypoint, "heading", robot->heading, "flashing", robot->flashing);
    if (strcmp(what, "call") == 0)
        return json_pack("{s:b}", "ok", obey(robot, operation, arguments));
    if (strcmp(what, "reset") != 0)
        return json_pack("{s:b, s:s}", "ok", false, "error", "unknown request");
    robot_init(robot);
    return json_pack("{s:b}", "ok", true);
}

static void serve(int client)
{
    FILE *requests = fdopen(client, "r");
    Robot robot;
    robot_init(&robot);
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, requests) > 0;) {
        json_t *request = json_loads(line, 0, NULL);
        json_t *reply = answer(&robot, request);
        char *words = json_dumps(reply, 0);
        dprintf(client, "%s\n", words);
        free(words);
        json_decref(reply);
        json_decref(request);
    }
    free(line);
    fclose(requests);
}

int main(int argc, char **argv)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port =
                                      htons(argc > 1 ? (uint16_t)strtol(argv[1], NULL, 10) : 0),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        perror("simulator");
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_IGN);
    printf("127.0.0.1:%u\n", ntohs(address.sin_port));
    fflush(stdout);
    for (int client; (client = accept(listener, NULL, NULL)) >= 0;)
        serve(client);
    perror("simulator");
    return EXIT_FAILURE;
}
