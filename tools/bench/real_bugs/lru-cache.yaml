# lru-cache, made with {max: 4}. The keys are in order of use, the latest first.
# pop() is left out: it has a bug of its own, which would hide the one that 7.3.1 mends.
model: lru-cache

types:
  Key: [a, b, c, d, e, f]
  Value: 1..2

variables:
  keys: {type: {seq: Key, max: 4}}
  values: {type: {seq: Value, max: 4}}

operations:
  set:
    params: {key: Key, value: Value}
    let:
      at: index(keys, key) if key in keys else 3
    ensures:
      keys: list(key) + keys[:at] + keys[at + 1:]
      values: list(value) + values[:at] + values[at + 1:]

  get:
    params: {key: Key}
    let:
      at: index(keys, key)
    cases:
      miss: {requires: key not in keys, returns: null}
      hit:
        ensures:
          keys: list(key) + keys[:at] + keys[at + 1:]
          values: list(values[at]) + values[:at] + values[at + 1:]
        returns: values[at]

  peek:
    params: {key: Key}
    returns: values[index(keys, key)] if key in keys else null

  has:
    params: {key: Key}
    returns: key in keys

  delete:
    params: {key: Key}
    let:
      at: index(keys, key)
    cases:
      miss: {requires: key not in keys, returns: false}
      hit:
        ensures:
          keys: keys[:at] + keys[at + 1:]
          values: values[:at] + values[at + 1:]
        returns: true

  clear:
    ensures: {keys: list(), values: list()}

  size:
    returns: len(keys)
