# lru.min, a cache whose limit can be changed. The keys are in order of use, the latest first.
model: lru-min

types:
  Key: [a, b, c, d, e, f, g]
  Limit: 1..6

variables:
  keys: {type: {seq: Key, max: 6}}
  limit: {type: Limit, initial: 4}

operations:
  set:
    params: {key: Key}
    ensures:
      keys: (list(key) + list(k for k in keys if k != key))[:limit]

  get:
    params: {key: Key}
    ensures:
      keys: list(key) + list(k for k in keys if k != key) if key in keys else keys
    returns: key if key in keys else null

  peek:
    params: {key: Key}
    returns: key if key in keys else null

  has:
    params: {key: Key}
    returns: key in keys

  delete:
    params: {key: Key}
    ensures:
      keys: list(k for k in keys if k != key)
    returns: key in keys

  evict:
    params: {count: 1..3}
    ensures:
      keys: keys[:max(0, len(keys) - count)]

  resize:
    params: {to: Limit}
    ensures:
      keys: keys[:to]
      limit: to

  clear:
    ensures: {keys: list()}

  available:
    returns: limit - len(keys)
