# The LinkedList of @datastructures-js/linked-list.
model: linked-list
otherwise: undefined

types:
  Item: 1..4
  Place: 0..8

variables:
  items: {type: {seq: Item, max: 8}}

operations:
  insertFirst:
    params: {item: Item}
    ensures:
      items: list(item) + items

  insertLast:
    params: {item: Item}
    ensures:
      items: items + list(item)

  insertAt:
    params: {at: Place, item: Item}
    requires: at <= len(items)
    ensures:
      items: items[:at] + list(item) + items[at:]

  removeFirst:
    ensures:
      items: items[1:]
    returns: items[0] if len(items) > 0 else null

  removeLast:
    ensures:
      items: items[:-1]
    returns: items[-1] if len(items) > 0 else null

  removeAt:
    params: {at: Place}
    ensures:
      items: items[:at] + items[at + 1:]
    returns: items[at] if at < len(items) else null

  removeEach:
    params: {item: Item}
    ensures:
      items: list(x for x in items if x != item)
    returns: sum(x == item for x in items)

  find:
    params: {item: Item}
    returns: item if item in items else null

  head:
    returns: items[0] if len(items) > 0 else null

  clear:
    ensures: {items: list()}

  count:
    returns: len(items)
