# @flatten-js/interval-tree, a red-black tree of closed intervals. One is written 10 * low + high.
model: interval-tree
otherwise: undefined

types:
  End: 0..9

variables:
  spans: {type: {set: 0..99, max: 16}}

operations:
  insert:
    params: {low: End, high: End}
    requires: [low <= high, 10 * low + high not in spans]
    ensures:
      spans: spans | set(10 * low + high)

  remove:
    params: {span: 0..99}
    requires: span // 10 <= span % 10
    ensures:
      spans: spans - set(span)

  exist:
    params: {span: 0..99}
    requires: span // 10 <= span % 10
    returns: span in spans

  search:
    params: {low: End, high: End}
    requires: low <= high
    returns: set(s for s in spans if s // 10 <= high and low <= s % 10)

  size:
    returns: len(spans)
