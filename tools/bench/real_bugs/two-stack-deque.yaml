# @datastructures-js/deque, which keeps its front and its back in an array each.
model: two-stack-deque

types:
  Item: 1..4

variables:
  items: {type: {seq: Item, max: 12}}

operations:
  pushBack:
    params: {item: Item}
    ensures:
      items: items + list(item)

  pushFront:
    params: {item: Item}
    ensures:
      items: list(item) + items

  popBack:
    ensures:
      items: items[:-1]
    returns: items[-1] if len(items) > 0 else null

  popFront:
    ensures:
      items: items[1:]
    returns: items[0] if len(items) > 0 else null

  front:
    returns: items[0] if len(items) > 0 else null

  back:
    returns: items[-1] if len(items) > 0 else null

  clone: # and go on with the copy
    returns: items

  clear:
    ensures: {items: list()}

  size:
    returns: len(items)
