# Variables, tables, null, cases, wide and negative numbers, and names that GROOVE cannot take.
model: data
types:
  Place: 1..2
  Mark: ['a "b" \ c', Ö <&>]
functions:
  root: {params: {n: -2..2}, value: int(sqrt(abs(n) * 2))}
variables:
  x: {type: -2..2, initial: 0}
  größe: {type: 0..6000000000, initial: 0}
  string: {params: {value: Place}, type: optional Mark, initial: null}
operations:
  step down:
    params: {by: 1..2}
    cases:
      wrap: {requires: x - by < -2, ensures: {x: (x - by) % 3}}
      halve: {requires: 'x != 0 and -3 // x == -2', ensures: {x: root(x)}}
      plain: {ensures: {x: x - by}}
  grow:
    requires: x == -1
    ensures: {größe: größe + 3000000000}
  push:
    params: {mark: optional Mark}
    requires: mark != string(1)
    ensures:
      string(i): string(i - 1) if i > 1 else mark
invariants:
  small: x < 2 or größe >= 0
goals:
  both: string(1) != null and string(2) != null and größe > 0
