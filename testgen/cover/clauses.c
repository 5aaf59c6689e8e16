/* Modified condition/decision coverage: each literal of each guard alone makes it fail, and where
 * the guard could pass without the literal, also alone makes it pass. */
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"
#include "testgen/cover/guard.h"

static void cover_literal(Targets *all, const Guard *guard, const Literal *literal)
{
    const Clause *clause = &guard->match.clauses.items[literal->clause];
    const Expr *holds = literal->is_positive ? literal->atom : expr_not(all->store, literal->atom);
    const char *words = clause->kind == CLAUSE_SOME
                            ? string_format(all->arena, "at least one %s", clause->name)
                        : clause->name ? clause->name
                                       : in_words(all, holds);
    const Position position = literal->atom->position;
    target_add(
        all, position,
        guard_decided(all, guard, literal, !literal->is_positive, expr_not(all->store, holds)),
        "%s violating %s", guard->title, words);
    if (literal->is_optional)
        target_add(all, position, guard_decided(all, guard, literal, literal->is_positive, holds),
                   "%s only thanks to %s", guard->title, words);
}

void cover_clauses(Targets *all)
{
    const Guards guards = guards_of_model(all);
    for (size_t i = 0; i < guards.count; i++) {
        const Literals literals = guard_literals(all, &guards.items[i]);
        for (size_t k = 0; k < literals.count; k++)
            cover_literal(all, &guards.items[i], &literals.items[k]);
    }
}
