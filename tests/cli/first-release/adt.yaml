model: stack
types:
  Item: [a, b]
functions:
  capacity: 3
variables:
  items: {type: {seq: Item, max: 3}, initial: []}
operations:
  push:
    params: {item: Item}
    requires: len(items) < capacity
    ensures: {items: items + list(item)}
  pop:
    cases:
      empty: {requires: len(items) == 0, error: EMPTY}
      top:
        ensures:
          items: items[:-1]
        returns: items[-1]
invariants:
  within-capacity: len(items) <= capacity
goals:
  full-and-mixed: len(items) == capacity and a in items and b in items
