# fastpriorityqueue, a binary heap with the least item on top.
model: priority-queue

types:
  Item: 1..12

variables:
  items: {type: {seq: Item, max: 16}}

operations:
  add:
    params: {item: Item}
    ensures:
      items: sorted(items + list(item))

  poll:
    ensures:
      items: items[1:]
    returns: items[0] if len(items) > 0 else null

  peek:
    returns: items[0] if len(items) > 0 else null

  replaceTop:
    params: {item: Item}
    requires: len(items) > 0
    otherwise: undefined
    ensures:
      items: sorted(items[1:] + list(item))
    returns: items[0]

  remove:
    params: {item: Item}
    cases:
      absent: {requires: item not in items, returns: false}
      removed:
        ensures:
          items: items[:index(items, item)] + items[index(items, item) + 1:]
        returns: true

  removeMany: # those between the two
    params: {low: Item, high: Item}
    ensures:
      items: list(x for x in items if not low <= x <= high)
    returns: list(x for x in items if low <= x <= high)

  kSmallest:
    params: {count: 1..4}
    returns: items[:count]

  trim: {}

  size:
    returns: len(items)
