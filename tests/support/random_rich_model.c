#include "tests/support/random_model.h"

const char *random_rich_data(Arena *arena, Random *random)
{
    static const char *const words[] = {
        /* 0: a number */
        "[[x|p|1|r.n|len(t)|len($3)|len(m)|m.get($4, [[0|2]])|(m[k] if k in m else x)|m[A]|"
        "(x [[&|\\||^]] p)|(~x & 3)|(p << 1)|(x >> p)|sum(m.values())|sum(m[j] for j in m)|"
        "len($5)|($5).count(p)|int(str(x))|size|worth($4)]]",
        /* 1: a condition */
        "[[k in s|$4 in $3|$3 [[<=|<|>=|==|!=]] $3|$4 in m|$0 [[==|<]] $0|$2 == $2|w in $2|"
        "($2).[[startswith|endswith]](w)|t [[<|>=]] w|matches($2, '[[a+|[ab]?|b.*]]')|"
        "r == record(n=p, key=k)|$5 == $5|p in $5|not ($1)|($1 [[and|or]] $1)|"
        "[[any|all]](m.get(j, 0) > 0 for j in s)|m == drop(m, k)]]",
        /* 2: text; 3: a set; 4: a key; 5: a sequence */
        "[[t|w|'a'|''|(t + w)|(w + t)[:2]|t[1:]|t.upper().lower()|(' ' + w).strip()|"
        "t.replace('a', w)|(t[-1] if len(t) > 0 else w)|''.join(reversed(t.split('a')))]]",
        "[[s|set(k)|set(A, k)|m.keys()|($3 [[\\||&|-|^]] $3)|set(j for j in Key if j != $4)|"
        "set(j for j in m if m[j] > 0)]]",
        "[[k|A|B|r.key|(sorted(s)[0] if len(s) > 0 else C)]]",
        "[[m.values()|sorted([x, p])|reversed([x, r.n])|[m[j] for j in m if j != k]|"
        "[i + e for i in 0..1 for e in m.values() if e > i]|put([x, 1], p - 1, 2)|"
        "[e.n for e in sorted([r, record(n=p, key=k)], by=key)] ]]",
        /* 6, 7: assignments */
        "[[x: $0|t: \"$2\"|s: $3|s: s \\| set(k)|s: s - set(k)]]",
        "[[m[k]: p|m[$4]: $0|m: drop(m, $4)|m: put(m, $4, $0)|r.n: $0|r: record(n=p, key=$4)|"
        "r.n: p\n          r.key: $4|m[A]: p\n          m[k]: [[p|x|1 - p]]]]",
        /* 8: a case; 9: an operation */
        "        requires: [\"[[true|$1|$1\", \"$1]]\"]\n"
        "        ensures:\n"
        "          $6\n"
        "          [[|$7|$7]]\n",
        "    params: {p: 0..1, k: [[Key|[A, B] ]], w: {string: [[[a, b] |['', a] ]]}}\n"
        "    cases:\n"
        "      first:\n$8"
        "[[|      second:\n$8]]",
    };
    Text text = text_new(arena);
    random_expand(&text, random,
                  "model: random\n"
                  "types: {Key: [A, B, C]}\n"
                  "variables:\n"
                  "  x: {type: 0..3, initial: [[0|1]]}\n"
                  "  t: {type: {string: '[ab]*', max: 2}, initial: [[''|a]]}\n"
                  "  s: {type: {set: Key, max: [[2|3]]}}\n"
                  "  m: {type: {map: [Key, 0..2], max: 2}, initial: {[[|A: 1]]}}\n"
                  "  r: {type: {record: {n: 0..2, key: Key}}, initial: {n: 0, key: B}}\n"
                  "derived:\n"
                  "  size: len(s) + len(m)\n"
                  "  worth: {params: {j: Key}, table: {A: x, B: r.n, C: 1}}\n"
                  "goals:\n"
                  "  both: len(s) == 2 and [[A|C]] in s\n"
                  "  word: t == '[[ab|b|aa]]'\n"
                  "  kept: m.get(B, 0) == 1 and r.key == [[A|B]]\n"
                  "operations:\n  op0:\n$9  op1:\n$9  op2:\n$9",
                  words);
    return text_string(&text);
}

const char *random_graph_queries(Arena *arena, Random *random)
{
    static const char *const words[] = {
        /* 0: a set of nodes; 1: a condition. `a` and `b` are nodes. */
        "[[a.next|b.next|Node|set(a)|set(b, top)|closure([[a|b|top]], [[next|up|near]])|"
        "closure(a.next, up)|($0 [[\\||&|-|^]] $0)|set(x for x in Node if x.mark)|near(b)|"
        "set(y for x in a.next for y in x.next)]]",
        "[[[[a|b|top|a.up]] [[in|not in]] $0|$0 [[==|<=|<|!=]] $0|len($0) [[> 0|== 1|< 2]]|"
        "[[any|all]](x.mark for x in $0)|a != top|not ($1)|($1 or $1)|"
        "len(set(x.mark for x in $0)) == 2]]",
        /* 2: an operation */
        "{params: {a: Node, b: Node}, [[|same: [a, b], ]]requires: '$1', "
        "[[post: {a: {next: b}}|post: {a: {up: b}}|post: {a: {mark: '$1'}}|"
        "unlink: {a: {next: b}}|post: {b: {[[up|next]]: top}}]]}",
    };
    Text text = text_new(arena);
    random_expand(
        &text, random,
        "model: random\n"
        "classes:\n"
        "  Node: {max: 3, attributes: {mark: bool}, links: {next: many Node, up: Node}}\n"
        "objects: {top:Node: {mark: false}[[|, n:Node: {mark: false}]]}\n"
        "derived:\n"
        "  near: {params: {n: Node}, value: set(x for x in Node if x.up == n)}\n"
        "goals:\n"
        "  ring: top in closure(top, [[next|up]])\n"
        "  below: len(closure(top, near)) == 2\n"
        "  marked: top.mark and len(Node) > 1\n"
        "operations:\n"
        "  add: {params: {a: Node}, post: {n:Node: {mark: false, up: a}}}\n"
        "  cut: {params: {a: Node}, requires: [[a != top|a != top|len(Node) > 1]], delete: [a]}\n"
        "  op1: $2\n  op2: $2\n",
        words);
    return text_string(&text);
}
