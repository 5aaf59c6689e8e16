/* Values flow from the start through the moves' updates. That looks at one fluent at a time, and so
 * cannot see that a wide counter stays small because another one stops it. Where it finds many
 * values, the interpreter gets a short try at visiting all states, which would give exactly those
 * that occur. */
#include "frontend/export/pddl/values.h"

#include "base/tunables.h"

enum { MANY_VALUES = 2000 };

static void add_values_of(Domains *domains, const System *system, Arena *scratch, State state)
{
    const Settings settings = system_settings(scratch, system, state);
    for (size_t i = 0; i < settings.count; i++)
        domains_add_value(domains, settings.items[i].fluent, settings.items[i].value);
}

/* A link can point to any slot, since the planner permutes them. */
static Domains *start_afresh(System *system, Computer *computer, Budget *budget)
{
    Domains *domains = domains_start(system->logic, computer, budget);
    for (size_t i = 0; i < system->fluents.count; i++) {
        Fluent *fluent = system->fluents.items[i];
        *fluent->domain = (Domain){0};
        if (!fluent_is_link(fluent))
            continue;
        const Values *slots = &system->slots[fluent->type->class];
        for (size_t k = 0; k <= slots->count; k++)
            domains_add_value(domains, fluent, k < slots->count ? slots->items[k] : NULL_VALUE);
    }
    return domains;
}

static void add_flows(Domains *domains, Logic *logic, const Move *move)
{
    for (size_t i = 0; i < move->updates.count; i++) {
        const Update *update = &move->updates.items[i];
        if (!update->value || update->fluent->is_relation || fluent_is_link(update->fluent))
            continue;
        const Branches branches = update_branches(logic, update);
        for (size_t k = 0; k < branches.count; k++)
            domains_add_flow(domains, update->fluent, branches.items[k].value,
                             node_and(logic, move->guard, branches.items[k].condition));
    }
}

static bool has_many_values(const System *system, Domains *domains)
{
    for (size_t i = 0; i < system->fluents.count; i++) {
        const Fluent *fluent = system->fluents.items[i];
        const Domain *domain = domains_of_fluent(domains, fluent);
        if (domain->too_large || (fluent->type && domain->values.count > MANY_VALUES))
            return true;
    }
    return false;
}

Domains *find_values(System *system, Computer *computer, const CompileRequest *request,
                     Budget *budget)
{
    Arena *scratch = arena_new(system->arena);
    Domains *domains = start_afresh(system, computer, budget);
    add_values_of(domains, system, scratch, request->start);
    for (size_t i = 0; i < system->moves.count; i++)
        add_flows(domains, system->logic, &system->moves.items[i]);

    /* The interpreter does not show the states between microsteps, or those with inputs set;
     * nor those that the task reaches by leaving deadlines out. */
    const bool can_explore =
        !system->settling && !system->prepared && !model_has_time(system->model);
    ReachGraph *graph =
        request->graph ? request->graph : reach_graph_new(scratch, system->model, request->start);
    if (has_many_values(system, domains) && can_explore &&
        reach_graph_complete(graph, WORK_FINDING_VALUES, budget)) {
        const Explorer *explorer = reach_graph_explorer(graph);
        domains = start_afresh(system, computer, budget);
        Arena *of_state = arena_new(scratch);
        for (Index id = 0; id < explorer_seen_count(explorer); id++, arena_clear(of_state))
            add_values_of(domains, system, of_state, explorer_state(explorer, of_state, id));
    }
    arena_destroy(scratch);
    return domains;
}
