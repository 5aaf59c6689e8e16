#include "tests/support/random_model.h"

enum { DEEPEST_STATE = 3, MOST_STATES = 14 };

typedef struct {
    Text text;
    Random *random;
    IndexVec sources, targets, composites; /* by number */
    IndexVec fork;                         /* a state in each of two regions */
    Index count;
    bool runs_on; /* with eventless transitions and raised events */
} Chart;

static void add_text(Chart *chart, const char *text)
{
    const char *const words[] = {
        "[[x < 2|x == y|flag|not flag|y > 0|ready|S1|not S2|x + y < 3 and not ready]]",
        "[[{set: {x: (x + 1) % 3} }|{set: {y: x, x: y} }|{set: {flag: not flag} }|{set: {y: y + 1} "
        "}|{set: {x: 0} }|"
        "{set: {flag: S2} }|{set: {y: (2 * y + x) % 3} }|{if: $0, then: [$1 ], else: [$1 ] }|$2]]",
        chart->runs_on ? "{[[raise|raise|send]]: [[r|r|b]]}" : "{action: beep}",
    };
    random_expand(&chart->text, chart->random, text, words);
}

static Index add_state(Chart *chart, int depth, bool may_be_final);

static void add_history(Chart *chart)
{
    if (!random_chance(chart->random, 40))
        return;
    VEC_PUSH(chart->text.arena, &chart->targets, chart->count);
    text_format(&chart->text, "S%u: ", chart->count++);
    add_text(chart, "{kind: [[history|deep-history]][[|, start: [$1 ] ]]}, ");
}

/* Returns its last child. */
static Index add_children(Chart *chart, int depth)
{
    text_format(&chart->text, "initial: S%u, states: {", chart->count);
    Index last = add_state(chart, depth + 1, false);
    for (Index more = 1 + random_below(chart->random, 2); more > 0; more--)
        last = add_state(chart, depth + 1, depth > 0);
    if (depth > 0)
        add_history(chart);
    text_add(&chart->text, "}, ");
    return last;
}

static void add_regions(Chart *chart, int depth)
{
    Index inside[2];
    text_add(&chart->text, "regions: {");
    for (int i = 0; i < 2; i++) {
        VEC_PUSH(chart->text.arena, &chart->sources, chart->count);
        text_format(&chart->text, "S%u: {", chart->count++);
        inside[i] = add_children(chart, depth + 1);
        text_add(&chart->text, "}, ");
    }
    add_history(chart);
    text_add(&chart->text, "}, ");
    chart->fork.count = 0;
    for (int i = 0; i < 2; i++)
        VEC_PUSH(chart->text.arena, &chart->fork, inside[i]);
}

static Index add_state(Chart *chart, int depth, bool may_be_final)
{
    const Index state = chart->count++;
    VEC_PUSH(chart->text.arena, &chart->targets, state);
    text_format(&chart->text, "\n    S%u: {", state);
    add_text(chart, "[[|||entry: [$1 ], ]][[||||exit: [$1 ], ]]");
    if (may_be_final && chart->runs_on && random_chance(chart->random, 25)) {
        text_add(&chart->text, "kind: final}, ");
        return state;
    }
    VEC_PUSH(chart->text.arena, &chart->sources, state);
    if (chart->runs_on)
        add_text(chart, "[[|||||||||defer: [c ], ]]");
    const Index shape =
        depth < DEEPEST_STATE && chart->count < MOST_STATES ? random_below(chart->random, 4) : 0;
    if (shape == 1)
        add_children(chart, depth);
    if (shape == 2)
        add_regions(chart, depth);
    if ((shape == 1 || shape == 2) && chart->runs_on)
        VEC_PUSH(chart->text.arena, &chart->composites, state);
    text_add(&chart->text, "}, ");
    return state;
}

static void add_one_of(Chart *chart, const char *key, const IndexVec *states, bool may_be_several)
{
    if (may_be_several && chart->fork.count > 0 && random_chance(chart->random, 8))
        text_format(&chart->text, "%s: [S%u, S%u], ", key, chart->fork.items[0],
                    chart->fork.items[1]);
    else
        text_format(&chart->text, "%s: S%u, ", key,
                    states->items[random_below(chart->random, states->count)]);
}

static void add_transition(Chart *chart, Index number)
{
    text_format(&chart->text, "    t%u: {", number);
    if (chart->composites.count > 0 && random_chance(chart->random, 10)) {
        add_one_of(chart, "from", &chart->composites, false);
        text_add(&chart->text, "done: true, ");
    } else {
        add_one_of(chart, "from", &chart->sources, !chart->runs_on);
        add_text(chart, chart->runs_on ? "[[event: a|event: b|event: c|event: r|event: a, when: "
                                         "$0|event: c, when: $0|when: $0]], "
                                       : "event: [[a|b|c]], [[||when: $0, ]]");
    }
    if (random_chance(chart->random, 85)) {
        add_one_of(chart, "to", &chart->targets, true);
        add_text(chart, "[[|||||local: true, ]]");
    }
    add_text(chart, "[[|do: [$1 ] ]]}\n");
}

const char *random_statechart(Arena *arena, Random *random)
{
    Chart chart = {text_new(arena), random, .count = 1, .runs_on = random_chance(random, 60)};
    text_add(
        &chart.text,
        "model: random\nvariables:\n  x: {type: 0..2, initial: 0}\n  y: {type: 0..2, initial: 0}\n"
        "  flag: {type: bool, initial: false}\n  ready: {input: true}\n"
        "operations: {a: {}, b: {}, c: {}, r: {internal: true}, poke: {requires: S1, ensures: {y: "
        "2 - y}}}\n"
        "goals: {high: x == 2 and flag, there: S2 and y == 1}\n"
        "machine: {");
    add_text(&chart, "[[|semantics: scxml, ]]");
    add_children(&chart, 0);
    text_add(&chart.text, "\n  transitions: {\n");
    for (Index i = 0, count = chart.count + 4; i < count; i++) {
        add_transition(&chart, i);
        text_add(&chart.text, "    ,\n");
    }
    text_add(&chart.text, "  }}\n");
    return text_string(&chart.text);
}
