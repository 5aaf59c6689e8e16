# The expiry of npm's quick-lru, from its readme, in a cache that never gets full.
#   prestate run models/quick-lru.yaml -- node models/quick-lru/adapter.mjs node_modules/quick-lru
model: quick-lru
types:
  Key: [k1, k2]
  Value: [v1, v2]
functions:
  usual_age: 1h   # the constructor's maxAge
variables:
  items: {type: {map: [Key, {record: {value: Value, until: int}}]}, hidden: true}
derived:
  live: {params: {key: Key}, value: "key in items and now < items[key].until"}
operations:
  set:
    params: {key: Key, value: Value}
    ensures:
      items[key]: record(value=value, until=now + usual_age)
  set_for:
    params: {key: Key, value: Value, maxAge: [1000, 7200000]}
    ensures:
      items[key]: record(value=value, until=now + maxAge)
  get: &read
    params: {key: Key}
    returns: items[key].value if live(key) else null
  peek: *read
  has: {params: {key: Key}, returns: live(key)}
  keys: {returns: set(key for key in Key if live(key))}
  delete:   # expiry is lazy, so an item that has expired may still be there to delete
    params: {key: Key}
    chooses: {was_there: bool}
    where: (was_there or not live(key)) and (key in items or not was_there)
    ensures: {items: "drop(items, key)"}
    returns: was_there
  clear: {ensures: {items: map()}}
