#include "base/components.h"

static void enter(Components *c, Index node)
{
    VEC_PUSH(c->arena, &c->path, (ComponentVisit){node, 0, (Index)c->open.count});
    VEC_PUSH(c->arena, &c->open, node);
    c->lowest[node] = (Index)c->open.count;
}

static void leave(Components *c)
{
    const ComponentVisit visit = VEC_POP(&c->path);
    if (c->lowest[visit.node] != visit.place + 1)
        return;
    c->finish(c->graph, c->open.items + visit.place, c->open.count - visit.place);
    while (c->open.count > visit.place)
        c->lowest[VEC_POP(&c->open)] = NO_INDEX;
}

void components_find(Components *components, Index root)
{
    Index *lowest = components->lowest;
    if (lowest[root] == 0)
        enter(components, root);
    while (components->path.count > 0) {
        ComponentVisit *visit = &VEC_LAST(&components->path);
        const Index next = components->successor(components->graph, visit->node, visit->next_arc);
        if (next == NO_INDEX) {
            leave(components);
        } else if (lowest[next] == 0) {
            enter(components, next);
        } else {
            if (lowest[next] < lowest[visit->node])
                lowest[visit->node] = lowest[next];
            visit->next_arc++;
        }
    }
}
