# The CircularBuffer of mnemonist, with room for 5. When it is full, adding overwrites the other end.
model: circular-buffer

types:
  Item: 1..4

variables:
  items: {type: {seq: Item, max: 5}}

operations:
  push:
    params: {item: Item}
    ensures:
      items: (items + list(item))[-5:]
    returns: min(len(items) + 1, 5)

  unshift:
    params: {item: Item}
    ensures:
      items: (list(item) + items)[:5]
    returns: min(len(items) + 1, 5)

  pop:
    ensures:
      items: items[:-1]
    returns: items[-1] if len(items) > 0 else null

  shift:
    ensures:
      items: items[1:]
    returns: items[0] if len(items) > 0 else null

  peekFirst:
    returns: items[0] if len(items) > 0 else null

  peekLast:
    returns: items[-1] if len(items) > 0 else null

  get:
    params: {at: 0..4}
    requires: at < len(items)
    otherwise: undefined
    returns: items[at]

  toArray:
    returns: items

  clear:
    ensures: {items: list()}
