# The OrderedSet of js-sdsl, a red-black tree. An iterator is judged by the key that it points at.
model: ordered-set
otherwise: undefined

types:
  Key: 1..16

variables:
  keys: {type: {seq: Key, max: 16}}

operations:
  insert:
    params: {key: Key}
    ensures:
      keys: keys[:sum(k < key for k in keys)] + list(key) + keys[sum(k <= key for k in keys):]

  eraseElementByKey:
    params: {key: Key}
    ensures:
      keys: keys[:sum(k < key for k in keys)] + keys[sum(k <= key for k in keys):]

  eraseElementByPos:
    params: {at: 0..15}
    requires: at < len(keys)
    ensures:
      keys: keys[:at] + keys[at + 1:]

  getElementByPos:
    params: {at: 0..15}
    requires: at < len(keys)
    returns: keys[at]

  find:
    params: {key: Key}
    returns: key if key in keys else null

  lowerBound:
    params: {key: Key}
    returns: min(k for k in keys if k >= key) if any(k >= key for k in keys) else null

  upperBound:
    params: {key: Key}
    returns: min(k for k in keys if k > key) if any(k > key for k in keys) else null

  front:
    returns: keys[0] if len(keys) > 0 else null

  back:
    returns: keys[-1] if len(keys) > 0 else null

  forwards: # from begin() to end()
    returns: keys

  backwards: # from rBegin() to rEnd(), and turned round
    returns: keys

  clear:
    ensures: {keys: list()}

  size:
    returns: len(keys)
