# tiny-lru, with room for 4. The keys are in order of use, the latest last.
model: tiny-lru

types:
  Key: [a, b, c, d, e, f]

variables:
  keys: {type: {seq: Key, max: 4}}

operations:
  set:
    params: {key: Key}
    ensures:
      keys: list(k for k in keys if k != key)[-3:] + list(key)

  get:
    params: {key: Key}
    ensures:
      keys: list(k for k in keys if k != key) + list(key) if key in keys else keys
    returns: key if key in keys else null

  has:
    params: {key: Key}
    returns: key in keys

  delete:
    params: {key: Key}
    ensures:
      keys: list(k for k in keys if k != key)

  evict:
    ensures:
      keys: keys[1:]

  clear:
    ensures: {keys: list()}

  size:
    returns: len(keys)
