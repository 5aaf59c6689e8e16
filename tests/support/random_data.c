#include "tests/support/random_trial.h"

#include <string.h>

/* In a template, ';' stands for the bar that would end a choice. */
static const char *expanded(Arena *arena, Random *random, const char *model,
                            const char *const *words)
{
    Text text = text_new(arena);
    random_expand(&text, random, model, words);
    char *result = ARENA_COPY(arena, char, text_string(&text), strlen(text_string(&text)) + 1);
    for (char *bar = result; (bar = strchr(bar, ';'));)
        *bar = '|';
    return result;
}

/* The first three words are the types, which each variant gives. */
static const char *random_data(Arena *arena, Random *random, const char *x_type, const char *p_type,
                               const char *max)
{
    const char *const words[] = {
        x_type,
        p_type,
        max,
        /* 3: a number */
        "[[x|y|p|p|3|-2|x + p|$3 + $3|$3 - $3|$3 * [[2|-3|$3]]|-($3)|abs($3)|($3) // [[2|-3|($3)]]|"
        "($3) % [[5|-4|($3)]]|[[quot|rem]]($3, [[3|-2|$3]])|[[min|max]]($3, $3)|($3 if $4 else $3)|"
        "len($5)|half(p)|sum(e for e in $5 if e > $3)|[[min|max]](e + p for e in s + list(x))|"
        "(s[$3] if len(s) > 1 else 0)|(maybe if maybe is not null else 1)|"
        "([[index|rindex]](s, p) if p in s else 2)|cell(($3) % 3)|"
        "(($3) [[&|;|^]] ([[$3|7]]))|~($3)|(($3) [[<<|>>]] [[2|y]])]]",
        /* 4: a condition */
        "[[x < y|$3 == $3|$3 <= $3|$3 > $3|$3 != $3|not ($4)|($4 and $4)|($4 or $4)|$3 in $5|"
        "$5 == $5|$3 in 2..5|maybe == $3|[[any|all]](e >= $3 for e in $5)|p % 2 == 0]]",
        /* 5: a sequence */
        "[[s|s + list($3)|s[1:]|list($3) + s[:-1]|s[$3:]|s[:$3]|s[$3:$3]|($5 if $4 else $5)|"
        "($5) + ($5)]]",
        /* 6, 7: assignments */
        "[[x: $3|x: x + p|x: x + [[1|2|4]]|y: $3|y: y + 3]]",
        "[[s: $5|maybe: $3|maybe: $3 if $4 else null|cell(($3) % 3): ($3) % 2]]",
        /* 8: a case; 9: an operation */
        "        requires: \"[[true|$4|$4]]\"\n"
        "        cost: [[1|1|1|3]]\n"
        "        returns: \"$3\"\n"
        "        ensures:\n"
        "          $6\n"
        "          [[||$7]]\n",
        "    params: {p: P}\n"
        "    cases:\n"
        "      first:\n$8"
        "[[|      second:\n$8]]",
    };
    return expanded(arena, random,
                    "types: {X: $0, P: $1}\n"
                    "functions: {half: {params: {n: P}, value: n // 2 if n > 0 else n}}\n"
                    "variables:\n"
                    "  x: {type: X, initial: [[0|1]]}\n"
                    "  y: {type: 0..17, initial: [[0|2]]}\n"
                    "  maybe: {type: optional P}\n"
                    "  s: {type: {seq: X, max: $2}, initial: list([[|1]])}\n"
                    "  cell: {params: {i: 0..2}, type: 0..1, initial: 0}\n"
                    "goals:\n"
                    "  some: x == [[3|7|-5]] and y > [[0|1]]\n"
                    "  odd: x % 2 == 1 and y == [[5|6|9]]\n"
                    "  apart: x - y > [[2|8]]\n"
                    "  full: len(s) == $2 and maybe != null\n"
                    "operations:\n  op0:\n$9  op1:\n$9",
                    words);
}

const char *random_wide_data(Arena *arena, Random *random)
{
    return random_data(arena, random,
                       "[[-1000..1000|-9223372036854775807..9223372036854775807|-9..99999]]",
                       "[[-300..300|-4000000000..4000000000]]", "3");
}

const char *random_small_data(Arena *arena, Random *random)
{
    return random_data(arena, random, "-8..9", "[[-8..9|0..2]]", "1");
}

static const char *random_collections(Arena *arena, Random *random, const char *item_type,
                                      const char *max)
{
    const char *const words[] = {
        item_type,
        max,
        /* 2: an item */
        "[[p|p|q|1|0|r.a|m.get($2, 1)|(m[p] if p in m else q)|m[q]|len($3) % 2|min(list(p) + $4)|"
        "($4).count($2) % 2|($2 if $5 else $2)]]",
        /* 3: a set; 4: a sequence */
        "[[s|s|set(p, q)|set($2)|(($3) [[;|;|&|-|^]] ($3))|m.keys()|set($4)|"
        "set(e for e in $3 if e != $2)]]",
        "[[l|l + list($2)|sorted($3)|sorted($4)|reversed($4)|m.values()|put(l, [[0|-1]], $2)|"
        "list(e + f for e in l for f in s)|list(x.b for x in sorted(rs, by=a))|list(e for e in "
        "m)]]",
        /* 5: a condition */
        "[[p != q|$2 in $3|$2 not in m|$3 [[<=|<|==]] $3|$4 == $4|r in rs|m == put(m, p, q)|"
        "r == record(a=$2, b=$2)|len(rs) < 1|any(x.a > $2 for x in rs)|colour in colours]]",
        /* 6, 7: assignments */
        "[[s: s ; set(p)|s: $3|m[p]: $2|m[$2]: q|m: drop(m, $2)|m: map(p, q, q, 1)|l: $4]]",
        "[[r.a: $2|r: record(a=$2, b=$2)|rs: rs ; set(record(a=p, b=$2))|colours: colours ^ "
        "set(colour)]]",
        /* 8: an operation */
        "    params: {p: Item, q: Item, colour: Colour}\n"
        "    requires: \"[[true|$5|$5]]\"\n"
        "    returns: \"[[$2|$3|$4|$5]]\"\n"
        "    ensures:\n"
        "      $6\n"
        "      [[|$7]]\n",
    };
    return expanded(arena, random,
                    "types:\n"
                    "  Item: $0\n"
                    "  Colour: [red, blue]\n"
                    "variables:\n"
                    "  s: {type: {set: Item, max: $1}}\n"
                    "  l: {type: {seq: Item, max: $1}, initial: list(1)}\n"
                    "  m: {type: {map: [Item, Item], max: $1}}\n"
                    "  r: {type: {record: {b: 0..999, a: 0..999}}, initial: {a: 0, b: 1}}\n"
                    "  rs: {type: {set: {record: {b: 0..999, a: 0..999}}, max: $1}}\n"
                    "  colours: {type: {set: Colour}}\n"
                    "goals:\n"
                    "  both: len(s) == 2 and len(m) > 0\n"
                    "  mapped: m.get(1, 0) == [[1|2]] and r.a > 0\n"
                    "  listed: len(l) == 2 and red in colours\n"
                    "operations:\n  op0:\n$8  op1:\n$8",
                    words);
}

const char *random_wide_collections(Arena *arena, Random *random)
{
    return random_collections(arena, random, random_chance(random, 50) ? "0..999" : "0..3", "3");
}

const char *random_small_collections(Arena *arena, Random *random)
{
    return random_collections(arena, random, "0..2", "2");
}

static const char *random_strings(Arena *arena, Random *random, const char *param_type,
                                  const char *max)
{
    const char *const words[] = {
        param_type,
        max,
        /* 2: text */
        "[[p|p|t|'a'|''|'ab'|w|($2 + $2)|($2).[[lower|upper|strip]]()|($2)[$3:]|($2)[:$3]|str($3)|"
        "($2).replace([['a'|'ab'|'aa']], $2)|'-'.join(($2).split([[','|'a'|'aa']]))|"
        "(p[$3] if len(p) > 1 else t)|($2 if $4 else $2)]]",
        /* 3: a number */
        "[[n|1|-1|len($2)|n - 12|int(p)|(int($2) if matches(p, '-?[0-9]+') else "
        "0)|len(p.split(','))]]",
        /* 4: a condition */
        "[[p != t|$2 == $2|p + $2 [[<|<=|>]] t + $2|$2 in $2|($2).[[startswith|endswith]]($2)|p in "
        "names|"
        "$3 < $3|matches($2, '$5')|matches($2, '$5$5')]]",
        /* 5: a pattern */
        "[[a|.|[a-b] ?|[^a]*|[0-9A]+|($5$5)*|($5;$5)|(?:$5){1,2}|b{2,}|^$5|.*?,|($5;)+]]",
        /* 6: an operation */
        "    params: {p: P, w: Word}\n"
        "    requires: \"[[true|$4|$4]]\"\n"
        "    returns: \"[[$2|$3|$4]]\"\n"
        "    ensures:\n"
        "      [[t: \"$2\"|t: \"$2\"|n: \"$3\"|names: \"names ; set($2)\"|code: \"$2\"]]\n",
    };
    return expanded(arena, random,
                    "types:\n"
                    "  P: $0\n"
                    "  Word: {string: ['a', 'B1']}\n"
                    "variables:\n"
                    "  t: {type: {string: '.*', max: $1}, initial: \"''\"}\n"
                    "  code: {type: {string: '[a-z]*[0-9]?', max: $1}, initial: \"'a'\"}\n"
                    "  n: {type: -20..120, initial: 1}\n"
                    "  names: {type: {set: {string: '.*', max: $1}, max: 2}}\n"
                    "goals:\n"
                    "  long: len(t) == 2\n"
                    "  named: \"'a' in names and n > 1\"\n"
                    "operations:\n  op0:\n$6  op1:\n$6",
                    words);
}

const char *random_text(Arena *arena, Random *random)
{
    return random_strings(arena, random, "{string: '.*', max: 4}", "5");
}

const char *random_small_text(Arena *arena, Random *random)
{
    return random_strings(arena, random, "{string: ['', 'a', '12', ' A,b']}", "2");
}

const char *random_graph(Arena *arena, Random *random)
{
    static const char *const words[] = {
        /* 0: a condition; 1: an effect */
        "[[true|b in closure(a, [[up|kids|row]])|a not in closure(a, [[up|row]])|"
        "len(closure(b, kids)) < 2|(len(a.row) > 0 and a.row[-1] == b)|a.up != root|"
        "sorted(a.kids, by=n) == a.row]]",
        "[[post: {a: {up: b}}|post: {a: {row: b, kids: b}}|post: {a: {row: reversed(b.row)}}|"
        "post: {a: {row: a.row + b.row}}|unlink: {a: {row: b}}|delete: [b]|post: {b: {n: 1}}]]",
        "    params: {a: Node, b: Node}\n"
        "    requires: \"$0\"\n"
        "    $1\n",
    };
    return expanded(arena, random,
                    "classes:\n"
                    "  Node:\n"
                    "    max: 3\n"
                    "    attributes: {n: 0..1}\n"
                    "    links: {up: Node, kids: many Node, row: ordered Node}\n"
                    "objects: {root:Node: {n: 0}}\n"
                    "goals: {deep: 'any(len(closure(x, up)) == 2 for x in Node)'}\n"
                    "operations:\n"
                    "  grow: {params: {a: Node}, post: {c:Node: {n: 0}, a: {[[row|kids]]: c}}}\n"
                    "  op0:\n$2  op1:\n$2",
                    words);
}
