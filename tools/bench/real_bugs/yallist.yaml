# yallist, a doubly linked list with the methods of an array.
model: yallist
otherwise: undefined

types:
  Item: 1..4
  Place: 0..8

variables:
  items: {type: {seq: Item, max: 8}}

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

  splice:
    params:
      at: Place
      count: 0..2
      more: {seq: 1..2, max: 2}
    requires: at < len(items)
    ensures:
      items: items[:at] + more + items[at + count:]
    returns: items[at:at + count]

  reverse:
    ensures:
      items: reversed(items)

  get:
    params: {at: Place}
    returns: items[at] if at < len(items) else null

  slice:
    params: {begin: Place, end: 1..8}
    returns: items[begin:end]

  toArrayReverse:
    returns: reversed(items)

  length:
    returns: len(items)
