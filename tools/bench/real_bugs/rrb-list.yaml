# list, an immutable list on a tree of 32 items a node. Each change gives a new list, which takes
# the place of the current one. One older list is kept, and must never change.
model: rrb-list
otherwise: undefined

types:
  Item: 1..3
  Place: 0..80

functions:
  batch: list(1, 2, 3, 1, 1, 2, 2, 3, 3, 2)

variables:
  items: {type: {seq: Item, max: 80}}
  kept: {type: {seq: Item, max: 80}}

operations:
  append:
    params: {item: Item}
    ensures:
      items: items + list(item)

  prepend:
    params: {item: Item}
    ensures:
      items: list(item) + items

  concat:
    params: {count: 1..40}
    ensures:
      items: items + (batch + batch + batch + batch)[:count]

  update:
    params: {at: Place, item: Item}
    requires: at < len(items)
    ensures:
      items: items[:at] + list(item) + items[at + 1:]

  insert:
    params: {at: Place, item: Item}
    requires: at <= len(items)
    ensures:
      items: items[:at] + list(item) + items[at:]

  slice:
    params: {begin: Place, end: Place}
    requires: begin <= end
    ensures:
      items: items[begin:end]

  pop:
    ensures:
      items: items[:-1]

  tail:
    ensures:
      items: items[1:]

  nth:
    params: {at: Place}
    returns: items[at] if at < len(items) else null

  first:
    returns: items[0] if len(items) > 0 else null

  last:
    returns: items[-1] if len(items) > 0 else null

  swap:
    ensures: {items: kept, kept: items}

  keep:
    ensures: {kept: items}
