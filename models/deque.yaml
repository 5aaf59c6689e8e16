# Python's collections.deque(maxlen=3). When it is full, adding at one end drops from the other.
model: deque

types:
  Item: [a, b, c]

variables:
  items: {type: {seq: Item, max: 3}, initial: list()}

operations:
  append:
    params: {item: Item}
    ensures:
      items: (items[1:] if len(items) == 3 else items) + list(item)

  appendleft:
    params: {item: Item}
    ensures:
      items: list(item) + items[:2]

  extend:
    params:
      more: {seq: Item, max: 2}
    ensures:
      items: (items + more)[-3:]

  insert:
    params: {at: -2..4, item: Item}
    cases:
      full: {requires: len(items) == 3, error: IndexError}
      inserted:
        ensures:
          items: items[:at] + list(item) + items[at:]

  pop:
    cases:
      empty: {requires: len(items) == 0, error: IndexError}
      popped:
        ensures:
          items: items[:-1]
        returns: items[-1]

  popleft:
    cases:
      empty: {requires: len(items) == 0, error: IndexError}
      popped:
        ensures:
          items: items[1:]
        returns: items[0]

  remove:
    params: {item: Item}
    cases:
      absent: {requires: item not in items, error: ValueError}
      removed:
        let:
          first: index(items, item)
        ensures:
          items: items[:first] + items[first + 1:]

  rotate:
    params: {steps: -2..4}
    let:
      cut: 0 if len(items) == 0 else -steps % len(items)
    ensures:
      items: items[cut:] + items[:cut]

  count:
    params: {item: Item}
    returns: sum(1 for x in items if x == item)
