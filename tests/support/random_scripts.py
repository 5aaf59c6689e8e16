"""Random JavaScript guards and actions over a few variables, mostly of the right type."""

NUMBERS = ["0", "1", "2", "3", "-1"]
WORDS = ["''", "'a'", "'b'", "'1'", "'true'"]


class Script:
    """Its variables end in the suffix, so that many scripts can share a chart."""

    def __init__(self, random, suffix):
        self.random = random
        self.suffix = suffix

    def pick(self, *choices, depth=2):
        """N, B, S and X in a choice stand for a number, a truth, a string and any of them."""
        parts = {"N": self.number, "B": self.truth, "S": self.word, "X": self.anything}
        return "".join(parts[c](depth - 1) if c in parts else self.suffix if c == "#" else c
                       for c in self.random.choice(choices))

    def value(self, depth, leaves, branches):
        if depth > 0 and self.random.random() < 0.01:
            return self.anything(depth)
        if depth <= 0 or self.random.random() < 0.3:
            return self.pick(*leaves)
        return "(" + self.pick(*branches, depth=depth) + ")"

    def number(self, depth):
        return self.value(depth, NUMBERS + ["i#", "j#", "u#", "z#", "o#.n", "a#.length",
                                            "q#.length", "a#[0]"],
                          ["N + N", "N - N", "N * 2", "N % 2", "- N", "+ B", "N || N", "N && N",
                           "X ? N : N", "Math.abs(N)", "Math.max(N, N)", "Math.floor(N / 2)",
                           "N + B", "a#[i#]", "a#.indexOf(j#)", "o#['n']", "(s# + '').length",
                           "N & 6", "N | 1", "~ N", "N << 1", "N >> 1"])

    def truth(self, depth):
        return self.value(depth, ["true", "false", "b#", "c#", "o#.in.f"],
                          ["!X", "B && B", "B || B", "N < N", "N >= N", "X == X", "X === X",
                           "X != X", "X !== X", "X == true", "X === false", "X == null",
                           "X === undefined", "X !== null", "N / 2 > N", "B < N", "S == S",
                           "a#.includes(j#)", "N < N < N", "(s# + '').includes(S)"])

    def word(self, depth):
        return self.value(depth, WORDS + ["s#", "t#"], ["S || S", "S && S", "X ? S : S", "S + S",
                                                        "s# + N", "(s# + '').slice(1)"])

    def anything(self, depth):
        return self.random.choice([self.number, self.truth, self.word])(depth)

    def declarations(self):
        """Names and initial values; None for none."""
        declared = {"i": "0", "j": "2", "u": None, "z": "null", "b": "true", "c": None, "s": "'a'",
                    "t": self.random.choice([None, "null"]), "a": "[1, 2]", "q": "[]",
                    "o": "{n: 1, in: {f: false}}"}
        return {name + self.suffix: value for name, value in declared.items()}

    def statement(self, depth=1):
        if depth > 0 and self.random.random() < 0.3:
            inner = [self.statement(depth - 1) for _ in range(2)]
            return self.pick("if (X) {%s} else {%s}", "{ let i# = j#; %s %s }",
                             "if (X) i# = 1, j# = 0; %s %s", "{ const j# = 3; } %s %s"
                             ).replace("%s", inner[0], 1).replace("%s", inner[1], 1)
        return self.pick(
            "i# = N;", "j# = 1;", "j#++;", "i# -= 1;", "u# = N;", "z# = N;", "z# = null;",
            "b# = B;",
            "c# = B;", "s# = S;", "t# = S;", "a#.push(j#);", "a#.unshift(0);", "a#.pop();",
            "u# = a#.shift();", "a#[0] = 3;", "a#.splice(j#, 1);", "a# = a#.slice(1);",
            "a# = [j#, 0];", "q#.push({});", "q#.shift();", "q#.length = 0;", "o#.n++;",
            "o#.in.f = B;", "o# = {n: o#.n + 1, in: {}};")

    def prelude(self):
        """Never run; it gives every variable its type."""
        return self.pick("u# = 1; z# = 1; c# = true; t# = 'b';")
