#include "controller.h"

#include <math.h>
#include <string.h>

enum { LAST_ON_ROUTE = 5, SIDE_TRIP = 6, FIRST_HEADING = 20, SAFE_DISTANCE = 50 };

#define DEGREES_PER_RADIAN 57.29577951308232

typedef struct {
    double x, y;
} Point;

static const Point waypoints[] = {{260, -360}, {426, -299}, {575, -213}, {759, -325},
                                  {682, -446}, {472, -495}, {855, -388}};

static const struct {
    const char *name;
    Point place;
} obstacles[] = {{"o1", {850, -380}}, {"o2", {850, -580}}};

void robot_init(Robot *robot)
{
    robot->waypoint = 0;
    robot->heading = FIRST_HEADING;
    robot->flashing = false;
}

static bool has_road(int from, int to)
{
    if (to == SIDE_TRIP)
        return from == 0;
    return to == from + 1 && to <= LAST_ON_ROUTE;
}

/* The slope is cut to whole degrees before it is turned into its quadrant. */
static int bearing(int from, int to)
{
    const double dx = waypoints[to].x - waypoints[from].x;
    const double dy = waypoints[to].y - waypoints[from].y;
    int degrees = (int)(atan(dy / dx) * DEGREES_PER_RADIAN);
    if (dx < 0)
        degrees += 180;
    if (degrees < 0)
        degrees += 360;
    return degrees;
}

bool robot_turn(Robot *robot, int target)
{
    if (!has_road(robot->waypoint, target))
        return false;
    const int heading = bearing(robot->waypoint, target);
    if (heading == robot->heading)
        return false;
    robot->heading = heading;
    return true;
}

bool robot_drive(Robot *robot, int target)
{
    if (!has_road(robot->waypoint, target) || robot->heading != bearing(robot->waypoint, target))
        return false;
    robot->waypoint = target;
    return true;
}

bool robot_flash(Robot *robot, const char *obstacle)
{
    const Point here = waypoints[robot->waypoint];
    for (size_t i = 0; i < sizeof obstacles / sizeof obstacles[0]; i++) {
        const Point there = obstacles[i].place;
        if (strcmp(obstacles[i].name, obstacle) == 0 &&
            hypot(here.x - there.x, here.y - there.y) <= SAFE_DISTANCE) {
            robot->flashing = true;
            return true;
        }
    }
    return false;
}
