# A cache that drops what was least recently used. The order of use cannot be observed.
model: cache

types:
  Key: 1..4
  Content: 1..2

variables:
  order: {type: {seq: Key, max: 3}, hidden: true}
  value: {params: {k: Key}, type: optional Content}
  pinned: {type: optional Key, hidden: true}

operations:
  put:
    params: {key: Key, content: Content}
    cases:
      update:
        requires: key in order
        let: {at: "index(order, key)"}
        ensures:
          order: order[:at] + order[at + 1:] + list(key)
          value(key): content
      insert:
        requires: len(order) < 3
        ensures:
          order: order + list(key)
          value(key): content
      evict:
        let: {at: "1 if order[0] == pinned else 0"}
        ensures:
          order: order[:at] + order[at + 1:] + list(key)
          value(k): content if k == key else null if k == order[at] else value(k)
  get:
    params: {key: Key}
    requires: key in order
    let: {at: "index(order, key)"}
    ensures:
      order: order[:at] + order[at + 1:] + list(key)
    returns: value(key)
  drop:
    params: {key: Key}
    requires: key in order
    let: {at: "index(order, key)"}
    ensures:
      order: order[:at] + order[at + 1:]
      value(key): null
      pinned: null if pinned == key else pinned
  pin:
    params: {key: Key}
    requires: [key in order, pinned == null]
    ensures: {pinned: key}
  clear:
    ensures:
      order: list()
      value(k): null
      pinned: null
    returns: len(order)
