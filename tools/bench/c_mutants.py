"""Mechanical mutants of a C file that is formatted as ours are. Some do not compile."""
import re
from collections.abc import Iterator
from dataclasses import dataclass

# These belong to the tests, not to the system.
SPARED = re.compile(r"\b(sut_\w+|book_name)\(")
TOKEN = re.compile(r"""/\*.*?\*/|"[^"]*"|'[^']*'|\w+|->|\+\+|--|&&|\|\||[-+<>=!]=|\S""")
OPERATORS = {
    "<": ["<=", ">", "!="], "<=": ["<", ">=", "=="], ">": [">=", "<", "!="],
    ">=": [">", "<=", "=="], "==": ["!=", "<=", ">="], "!=": ["==", "<", ">"],
    "&&": ["||"], "||": ["&&"], "+": ["-"], "-": ["+"], "/": ["*"], "++": ["--"], "--": ["++"],
    "+=": ["=", "-="], "-=": ["=", "+="], "!": [""], "true": ["false"], "false": ["true"],
}
STATEMENT = re.compile(r"\s+(?!return|const)[*\w\[\].>()-]+( [-+]?= .*|\+\+|--|\(.*\));$")
CONSTANT_ASSIGNMENT = re.compile(r"\s+(\w+->\w+ = (true|false|0|[A-Z_]+);)$")
DECLARED_INTEGER = re.compile(r"\b(?:int|int64_t) (\w+)")
MEMBERS = re.compile(r"^    (int|bool|int64_t) ([\w, ]+);", re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    line: int
    text: str
    source: str


def functions(lines: list[str]) -> Iterator[tuple[str, range]]:
    """The head of each function, and the lines of its body."""
    for start, line in enumerate(lines):
        if line == "{":
            head = " ".join(lines[start - 2:start])
            if not SPARED.search(head):
                yield head, range(start + 1, lines.index("}", start))


def families(declarations: str) -> list[list[str]]:
    """Names that a programmer may take for one another: members of one type, and constants."""
    members: dict[str, list[str]] = {}
    for kind, names in MEMBERS.findall(declarations):
        members.setdefault(kind, []).extend(names.split(", "))
    enums = re.findall(r"enum \{(.*?)\}", declarations, re.DOTALL)
    return [*members.values(), *(re.findall(r"[A-Z][A-Z_]+", enum) for enum in enums)]


def token_changes(line: str, alike: list[list[str]], integers: list[str]) -> Iterator[str]:
    for token in TOKEN.finditer(line):
        word = token.group()
        others = list(OPERATORS.get(word, []))
        if word.isdigit():
            others += [str(int(word) + 1), f"({int(word) - 1})"]
        is_member = line[:token.start()].endswith((".", "->"))
        if is_member or word.isupper():
            others += [name for family in alike if word in family for name in family]
        elif word in integers:
            others += [*integers, f"({word} + 1)", f"({word} - 1)"]
        for other in others:
            yield line[:token.start()] + other + line[token.end():]


def condition_changes(line: str) -> Iterator[str]:
    if test := re.match(r"(.*\bif \()(.*)(\)( \{)?)$", line):
        before, condition, after = test.group(1, 2, 3)
        yield from (before + truth + after for truth in ("true", "false"))
        parts = re.split(r" (&&|\|\|) ", condition)
        for at in range(0, len(parts) if len(parts) > 1 else 0, 2):
            rest = parts[2:] if at == 0 else parts[:at - 1] + parts[at + 1:]
            yield before + " ".join(rest) + after


def line_changes(lines: list[str], alike: list[list[str]]) -> Iterator[tuple[int, str]]:
    bodies = list(functions(lines))
    strays = sorted({match.group(1) for _, body in bodies for at in body
                     if (match := CONSTANT_ASSIGNMENT.match(lines[at]))})
    for at, line in enumerate(lines):
        if line.startswith("enum {"):
            yield from ((at, text) for text in token_changes(line, [], []))
    for head, body in bodies:
        integers = DECLARED_INTEGER.findall(" ".join([head, *(lines[at] for at in body)]))
        for at in body:
            line = lines[at]
            changed = [*token_changes(line, alike, integers), *condition_changes(line)]
            if STATEMENT.match(line):
                changed.append(";")
            if line.lstrip().startswith("return"):
                changed += [f"{{ {stray} {line.strip()} }}" for stray in strays]
            yield from ((at, text) for text in changed)


def mutants_of(source: str, header: str) -> list[Mutant]:
    lines = source.split("\n")
    changes = dict.fromkeys(line_changes(lines, families(header + source)))
    return [Mutant(at + 1, text.strip(), "\n".join([*lines[:at], text, *lines[at + 1:]]))
            for at, text in changes if text != lines[at]]
