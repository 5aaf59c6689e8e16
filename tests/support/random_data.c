#include "tests/support/random_trial.h"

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
        "([[index|rindex]](s, p) if p in s else 2)|cell(($3) % 3)]]",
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
    Text text = text_new(arena);
    random_expand(&text, random,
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
    return text_string(&text);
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
