# denque, a double-ended queue that also removes and inserts by index.
model: denque
otherwise: undefined

types:
  Item: 1..4
  Place: 0..11

variables:
  items: {type: {seq: Item, max: 12}}

operations:
  push:
    params: {item: Item}
    ensures:
      items: items + list(item)
    returns: len(items) + 1

  unshift:
    params: {item: Item}
    ensures:
      items: list(item) + items
    returns: len(items) + 1

  pop:
    ensures:
      items: items[:-1]
    returns: items[-1] if len(items) > 0 else null

  shift:
    ensures:
      items: items[1:]
    returns: items[0] if len(items) > 0 else null

  peekAt:
    params: {at: -12..11}
    returns: items[at] if -len(items) <= at < len(items) else null

  peekFront:
    returns: items[0] if len(items) > 0 else null

  peekBack:
    returns: items[-1] if len(items) > 0 else null

  removeOne:
    params: {at: Place}
    requires: at < len(items)
    ensures:
      items: items[:at] + items[at + 1:]
    returns: items[at]

  remove:
    params: {at: -12..11, count: 1..4}
    let:
      first: at + len(items) if at < 0 else at
    requires: 0 <= first < len(items)
    ensures:
      items: items[:first] + items[first + count:]
    returns: items[first:first + count]

  splice:
    params:
      at: Place
      count: 0..3
      more: {seq: 1..2, max: 2}
    requires: [at < len(items), at + count <= len(items), count + len(more) > 0]
    ensures:
      items: items[:at] + more + items[at + count:]
    returns: items[at:at + count]

  clear:
    ensures: {items: list()}

  size:
    returns: len(items)
