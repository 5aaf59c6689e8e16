#include "tests/support/random_model.h"

enum { DEEPEST_CHOICE = 4 };

typedef struct {
    Text *out;
    Random *random;
    const char *const *words;
} Expander;

/* Just past the `|` or `]]` that ends this choice. */
static const char *skip_choice(const char *text, bool *was_last)
{
    for (int depth = 0;; text++) {
        if (*text == '\\') {
            text++;
        } else if (string_starts_with(text, "[[")) {
            depth++;
            text++;
        } else if (string_starts_with(text, "]]")) {
            if (depth-- == 0) {
                *was_last = true;
                return text + 2;
            }
            text++;
        } else if (*text == '|' && depth == 0) {
            *was_last = false;
            return text + 1;
        }
    }
}

static void expand(const Expander *expander, const char *text, int depth)
{
    while (*text && *text != '|' && !string_starts_with(text, "]]")) {
        if (*text == '$') {
            expand(expander, expander->words[text[1] - '0'], depth + 1);
            text += 2;
        } else if (string_starts_with(text, "[[")) {
            StringVec choices = {0};
            text += 2;
            for (bool was_last = false; !was_last; text = skip_choice(text, &was_last))
                VEC_PUSH(expander->out->arena, &choices, text);
            expand(
                expander,
                choices.items[depth < DEEPEST_CHOICE ? random_below(expander->random, choices.count)
                                                     : 0],
                depth);
        } else {
            text += *text == '\\';
            text_add_char(expander->out, *text++);
        }
    }
}

void random_expand(Text *out, Random *random, const char *text, const char *const *words)
{
    expand(&(Expander){out, random, words}, text, 0);
}

const char *random_data_type(Arena *arena, Random *random)
{
    static const char *const words[] = {
        /* 0: a number */
        "[[x|y|p|1|2|[[x|y|p]] + 1|x - 1|($0 + $0) % 4|min($0, $0)|($0 if $1 else $0)|$0 * $0|"
        "len(s)|twice(x)|gap|x // (y + 1)|sum(1 for k in Place if cell(k) == $2)|"
        "max(k for k in Place if k <= x + 1)|sum(e for e in s)|(s[-1] if len(s) > 0 else 0)|"
        "([[index|rindex]](s, p) if p in s else len(s[x:y]))]]",
        /* 1: a condition */
        "[[flag|x < y|$0 == $0|$0 <= $0|$0 != $0|not ($1)|($1 and $1)|($1 or $1)|($1) == ($1)|"
        "cell(3) == $2|p in s|s == list(p)|s[:1] != s[1:]|$0 in list(1, y)|$0 in Place|"
        "[[any|all]](cell(k) != $2 for k in Place)|(x > 0 and cell(x) == A)|any(e > p for e in "
        "s)]]",
        /* 2: a letter or null; 3: a sequence */
        "[[A|B|null|cell(1)|cell(2)|(cell(y) if y >= 1 and y <= 3 else null)|($2 if $1 else $2)]]",
        "[[s + list(p)|s[1:]|list(p) + s[:1]|s[:-1]|s[:p] + list(y) + s[p + 1:]|"
        "(s if $1 else list(x))]]",
        /* 4, 5: assignments */
        "[[x: $0|x: x + 1|y: $0|y: (y + 1) % 4|flag: $1|s: $3|s: $3]]",
        "[[cell(i): cell(i - 1) if i > 1 else $2|cell(i): $2 if i == p else cell(i)|cell(2): $2|"
        "cell(p % 3 + 1): $2|grid(i, j): grid(j, i)|"
        "grid(i, j): not grid(i, j) if i + j == p else grid(i, j) or flag]]",
        /* 6: a case; 7: an operation */
        "        requires: [\"[[true|$1|$1\", \"$1]]\"]\n"
        "        cost: [[1|1|2]]\n"
        "        ensures:\n"
        "          $4\n"
        "          [[|$5]]\n",
        "    params: {p: 0..2}\n"
        "    let: {gap: abs(x - y)}\n"
        "    cases:\n"
        "      first:\n$6"
        "[[|      second:\n$6]]",
    };
    Text text = text_new(arena);
    random_expand(&text, random,
                  "model: random\n"
                  "types: {Place: 1..3}\n"
                  "functions: {twice: {params: {n: 0..3}, value: 2 * n}}\n"
                  "variables:\n"
                  "  x: {type: 0..3, initial: [[0|1]]}\n"
                  "  y: {type: 0..3, initial: [[0|2]]}\n"
                  "  flag: {type: bool, initial: false}\n"
                  "  s: {type: {seq: [[0..2|0..99|1..99]], max: 2}, initial: list([[|1]])}\n"
                  "  cell: {params: {i: Place}, type: 'optional [A, B]',\n"
                  "         initial: A if i == 1 else null}\n"
                  "  grid: {params: {i: 0..1, j: 0..1}, type: bool, initial: i < j}\n"
                  "goals:\n"
                  "  some: x == [[1|2|3]] and y > [[0|1]]\n"
                  "  other: flag and cell(2) == [[A|B]]\n"
                  "  long: len(s) == 2\n"
                  "operations:\n  op0:\n$7  op1:\n$7  op2:\n$7",
                  words);
    return text_string(&text);
}

const char *random_contracts(Arena *arena, Random *random)
{
    static const char *const words[] = {
        /* 0: a number; 1: a condition. `b` is a Box. */
        "[[v|0|1|1 - b.size|len(b.items)|len(Item) % 2]]",
        "[[v == b.size|len(b.items) < 2|len(Item) == [[0|1|2]] or v == 0|b.next != b|"
        "b.best != null and b.best.n == v|[[any|all]](x.n == v for x in b.items)|"
        "sum(x.n for x in Item) <= 1|b.best in b.items|b.next == null or len(b.next.items) > 0|"
        "any(o.items == b.items for o in Box if o != b)]]",
        /* 2: how an operation starts; 3: its further conditions; 4: how it goes on */
        "[[params: {v: 0..1}, pre: {b:Box: {size: v}|params: {v: 0..1, b: Box}, pre: {b: {}|"
        "params: {v: 0..1}, pre: {b:Box: {}|"
        "params: {v: 0..1, gone: stale Item}, pre: {b:Box: {size: v}]]",
        "}, [[||requires: '$1', |forbid: {f: {o:Item: {n: v}}}, |forbid: {f: {o:Box: {next: b}}}, |"
        "cost: 2, ]]",
        "[[$3post: {i:Item: {n: '$0'}, b: {items: i}}|"
        "$3post: {i:Gem: {n: v, cut: true}, b: {best: i}}|"
        "$3post: {i:Item: {n: v}, j:Item: {n: 0}, b: {items: [i, j]}}|"
        "$3post: {b: {size: '$0'}}|"
        "$3delete: [b]|"
        ", i:Item: {n: v}$3delete: [i]|"
        ", i:Item: {}$3post: {b: {[[best|items]]: i}}|"
        ", i:Item: {}$3unlink: {b: {[[best|items]]: i}}, post: {i: {n: '$0'}}|"
        ", i:Item: {n: v}$3post: {j:Item: {n: 1 - v}, b: {items: j, best: [[i|j]]}}, delete: [i]|"
        ", c:Box: {}$3post: {b: {next: c}}[[|, delete: [c]|, unlink: {c: {next: b}}|"
        ", returns: c.size]]|"
        ", m:Item[[+|*]]: {n: v}$3[[delete: [m]|post: {b: {items: m}}|unlink: {b: {items: m}}|"
        "post: {m: {n: 1 - v}}]]|"
        "$3each: {e: {pre: {i:Item: {}, o:Box: {items: i}}, [[delete: [o]|"
        "post: {o: {best: null}}, delete: [i]|unlink: {o: {items: i}}, post: {b: {items: i}}]]}}|"
        "$3each: {e: {pre: {i:[[Item|Gem]]: {}, o:Box: {[[best: i|next: b, items: i]]}}, "
        "post: {j:Item: {n: 1 - v}, o: {items: [i, j]}}}}|"
        "$3each: {e: {pre: {i:Item: {n: v}}, [[|delete: [i], ]]"
        "post: {j:[[Item: {|Gem: {cut: false, ]]n: 1 - v}, b: {items: j}}}}]]",
    };
    Text text = text_new(arena);
    random_expand(&text, random,
                  "model: random\n"
                  "classes:\n"
                  "  Box: {max: 2, attributes: {size: 0..1}, links: {items: many Item, best: Item, "
                  "next: Box}}\n"
                  "  Item: {max: [[2|2|3]], attributes: {n: 0..1}}\n"
                  "  Gem: {extends: Item, max: [[1|2]], attributes: {cut: bool}}\n"
                  "objects: {[[|a:Box: {size: 0}|a:Box: {size: 1, items: t}, t:Item: {n: 0}]]}\n"
                  "goals:\n"
                  "  full: any(len(b.items) == 2 for b in Box)\n"
                  "  gem: len(Gem) > 0 and len(Box) == [[0|1|2]]\n"
                  "  three: {pre: {a:Item: {}, b:Item: {}, c:Item: {[[|n: 1]]}}}\n"
                  "  pair: {pre: {a:Item: {n: 0}, b:Item: {n: 1}, c:Box: {items: [a, b]}}}\n"
                  "operations:\n"
                  "  box: {params: {v: 0..1}, [[|forbid: {f: {o:Box: {size: v}}}, ]]post: {b:Box: "
                  "{size: v}}}\n"
                  "  item: {params: {v: 0..1}, pre: {b:Box: {size: v}},\n"
                  "         post: {i:Item: {n: [[v|0]]}, b: {items: i}}}\n"
                  "  op1: {$2$4}\n  op2: {$2$4}\n  op3: {$2$4}\n",
                  words);
    return text_string(&text);
}
