/* The controller of a robot that drives along waypoints. Each command says whether
 * it was obeyed. */
#ifndef CONTROLLER_H
#define CONTROLLER_H

#include <stdbool.h>

typedef struct {
    int waypoint;
    int heading; /* in whole degrees */
    bool flashing;
} Robot;

void robot_init(Robot *robot);
bool robot_turn(Robot *robot, int target);
bool robot_drive(Robot *robot, int target);
bool robot_flash(Robot *robot, const char *obstacle);

#endif
