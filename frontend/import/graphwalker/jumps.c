/* A guard is read before its transition does anything, but an edge's guard must see what the jump
 * before it did. So the jump is run on symbols: each variable that it sets is replaced, in the
 * guard, by its new value in terms of the old state. */
#include "frontend/import/graphwalker/graphs.h"

#include "base/doc_read.h"
#include "frontend/import/code.h"

/* The newest first. */
typedef struct Substitution {
    const char *name;
    const Syntax *value;
    const struct Substitution *older;
} Substitution;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    bool is_too_large;
} Jump;

static const Syntax *value_of(const Substitution *known, const Syntax *name)
{
    while (known && !string_equal(known->name, code_name(name)))
        known = known->older;
    return known ? known->value : name;
}

static const Syntax *with_parts(Jump *jump, Syntax shape, const Syntaxes *parts)
{
    shape.parts = *parts;
    shape.size = shape.height = 1;
    for (size_t i = 0; i < parts->count; i++) {
        shape.size += parts->items[i] ? parts->items[i]->size : 0;
        if (parts->items[i] && parts->items[i]->height >= shape.height)
            shape.height = parts->items[i]->height + 1;
    }
    jump->is_too_large |= shape.size > CODE_MAX_NODES || shape.height > CODE_MAX_DEPTH;
    return ARENA_COPY(jump->arena, Syntax, &shape, 1);
}

static const Syntax *substitute(Jump *jump, const Substitution *known, const Syntax *syntax)
{
    if (!syntax || syntax->kind == SYNTAX_NAME)
        return syntax ? value_of(known, syntax) : NULL;
    Syntaxes parts = {0};
    for (size_t i = 0; i < syntax->parts.count; i++)
        VEC_PUSH(jump->arena, &parts, substitute(jump, known, syntax_part(syntax, i)));
    return with_parts(jump, *syntax, &parts);
}

static const Syntax *evaluate(Jump *jump, const Substitution *known, const Doc *expression)
{
    return substitute(jump, known, parse_expression(jump->arena, expression, jump->diag));
}

static const Substitution *bind(Jump *jump, const Substitution *known, const char *name,
                                const Syntax *value)
{
    const Substitution added = {name, value, known};
    return ARENA_COPY(jump->arena, Substitution, &added, 1);
}

static const Substitution *run(Jump *jump, const Substitution *known, const Doc *statement);

static const Substitution *run_all(Jump *jump, const Substitution *known, const Doc *statements)
{
    for (size_t i = 0; i < doc_count(statements) && !jump->is_too_large; i++)
        known = run(jump, known, doc_item(statements, i));
    return known;
}

static const Substitution *run_branch(Jump *jump, const Substitution *before, const Doc *branch)
{
    const Syntax *condition = evaluate(jump, before, doc_get(branch, "if"));
    const Substitution *sides[] = {run_all(jump, before, doc_get(branch, "then")),
                                   run_all(jump, before, doc_get(branch, "else"))};
    const Substitution *after = before;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        for (const Substitution *set = sides[i]; set != before; set = set->older) {
            const Syntax *name = code_of_name(jump->arena, set->name);
            Syntaxes parts = {0};
            VEC_PUSH(jump->arena, &parts, condition);
            VEC_PUSH(jump->arena, &parts, value_of(sides[0], name));
            VEC_PUSH(jump->arena, &parts, value_of(sides[1], name));
            if (value_of(after, name) == value_of(before, name))
                after = bind(jump, after, set->name,
                             with_parts(jump, (Syntax){SYNTAX_IF, OP_COUNT}, &parts));
        }
    }
    return after;
}

static const Substitution *run(Jump *jump, const Substitution *known, const Doc *statement)
{
    if (doc_get(statement, "if"))
        return run_branch(jump, known, statement);
    const Doc *set = doc_get(statement, "set");
    const Substitution *after = known;
    for (size_t i = 0; i < doc_count(set); i++)
        after =
            bind(jump, after, set->entries.items[i].key, evaluate(jump, known, doc_item(set, i)));
    return after;
}

void jump_precede_guard(Doc *transition, Diagnostics *diag)
{
    Doc *guard = doc_get(transition, "when");
    if (!guard)
        return;
    Jump jump = {transition->arena, diag};
    const Substitution *jumped = run(&jump, NULL, doc_item(doc_get(transition, "do"), 0));
    const Syntax *after = evaluate(&jump, jumped, guard);
    if (jump.is_too_large) {
        diag_error(diag, guard->position, "the actions before this guard are too intricate");
        diag_hint(diag, "move them from the shared vertex to the edges that lead there");
    } else if (after) {
        *guard = *doc_at(doc_string(jump.arena, syntax_string(jump.arena, after)), guard->position);
    }
}
