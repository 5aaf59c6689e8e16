/* Connects the tests generated from robot.yaml to the controller. */
#include "robot_adapter.h"

#include "controller.h"

#include <stdlib.h>

struct Sut {
    Robot robot;
};

Sut *sut_open(void)
{
    Sut *sut = calloc(1, sizeof(Sut));
    robot_init(&sut->robot);
    return sut;
}

void sut_close(Sut *sut)
{
    free(sut);
}

Reply call_turn(Sut *sut, int64_t target)
{
    return robot_turn(&sut->robot, (int)target) ? accepted() : refused(NULL);
}

Reply call_goto(Sut *sut, int64_t target)
{
    return robot_drive(&sut->robot, (int)target) ? accepted() : refused(NULL);
}

Reply call_flash(Sut *sut, const char *o)
{
    return robot_flash(&sut->robot, o) ? accepted() : refused(NULL);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    has_variable(seen, "at", integer(sut->robot.waypoint));
    has_variable(seen, "heading", integer(sut->robot.heading));
    has_variable(seen, "flashing", boolean(sut->robot.flashing));
}
