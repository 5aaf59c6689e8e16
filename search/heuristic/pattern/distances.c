/* Goal distances in an abstraction, and the costs that they really need. */
#include "search/heuristic/pattern/abstraction.h"

#include <string.h>

static void price_labels(const Abstraction *abstraction, const RelaxedCost *operator_costs,
                         Distances *result)
{
    VEC_RESERVE(result->arena, &result->label_costs, abstraction->label_count);
    for (size_t label = 0; label < abstraction->label_count; label++) {
        RelaxedCost least = RELAXED_MOST;
        FOR_LIST (member, &abstraction->operators, label)
            least = operator_costs[*member] < least ? operator_costs[*member] : least;
        result->label_costs.items[label] = least;
    }
    result->work += abstraction->operators.starts[abstraction->label_count] / 2;
}

static void relax_into(const Abstraction *abstraction, HeapEntry target, Distances *result)
{
    RelaxedCost *distances = result->distances.items;
    const RelaxedCost *label_costs = result->label_costs.items;
    const Index begin = abstraction->first_into[target.item];
    const Index end = abstraction->first_into[target.item + 1];
    for (Index i = begin; i < end; i++) {
        const AbstractTransition in = abstraction->transitions[i];
        const RelaxedCost distance = relaxed_add(target.key, label_costs[in.label]);
        if (distance < distances[in.source]) {
            distances[in.source] = distance;
            result->toward.items[in.source] = target.item;
            radix_heap_push(&result->heap, distance, in.source);
        }
    }
    result->work += 3 + (end - begin) / 4;
}

void abstraction_measure(const Abstraction *abstraction, const RelaxedCost *operator_costs,
                         Index focus, Distances *result)
{
    price_labels(abstraction, operator_costs, result);
    VEC_RESERVE(result->arena, &result->distances, abstraction->state_count);
    VEC_RESERVE(result->arena, &result->toward, abstraction->state_count);
    RelaxedCost *distances = result->distances.items;
    memset(distances, 0xFF, abstraction->state_count * sizeof *distances);
    radix_heap_reset(&result->heap);
    for (size_t i = 0; i < abstraction->goals.count; i++) {
        const Index goal = abstraction->goals.items[i];
        distances[goal] = 0;
        result->toward.items[goal] = NO_INDEX;
        radix_heap_push(&result->heap, 0, goal);
    }
    for (HeapEntry next; radix_heap_pop(&result->heap, &next);) {
        if (focus != NO_INDEX && next.key >= distances[focus])
            break;
        if (next.key == distances[next.item])
            relax_into(abstraction, next, result);
    }
    const RelaxedCost most = focus != NO_INDEX ? distances[focus] : RELAXED_UNREACHED;
    for (size_t state = 0; state < abstraction->state_count; state++)
        distances[state] = MIN(distances[state], most);
    result->work += 20 + abstraction->state_count / 4;
}

void abstraction_saturate(const Abstraction *abstraction, Distances *measured)
{
    const RelaxedCost *distances = measured->distances.items;
    RelaxedCost *needed = measured->label_costs.items;
    for (size_t label = 0; label < abstraction->label_count; label++)
        needed[label] = 0;
    for (size_t target = 0; target < abstraction->state_count; target++) {
        const RelaxedCost after = distances[target];
        if (after == RELAXED_UNREACHED)
            continue;
        for (Index i = abstraction->first_into[target]; i < abstraction->first_into[target + 1];
             i++) {
            const AbstractTransition in = abstraction->transitions[i];
            if (distances[in.source] > after + needed[in.label])
                needed[in.label] = distances[in.source] - after;
        }
    }
    measured->work += abstraction->state_count + abstraction->transition_count / 6;
}
