# The List of immutable, a trie of 32 items a node. Each change gives a new list, which takes the
# place of the current one. One older list is kept, and must never change.
model: immutable-list
otherwise: undefined

types:
  Item: 1..3
  Place: 0..80

functions:
  blanks: list(null, null, null, null, null, null, null, null, null, null)
  batch: list(1, 2, 3, 1, 1, 2, 2, 3, 3, 2)

variables:
  items: {type: {seq: optional Item, max: 80}}
  kept: {type: {seq: optional Item, max: 80}}

operations:
  push:
    params: {item: Item}
    ensures:
      items: items + list(item)

  unshift:
    params: {item: Item}
    ensures:
      items: list(item) + items

  pop:
    ensures:
      items: items[:-1]

  shift:
    ensures:
      items: items[1:]

  set:
    params: {at: Place, item: Item}
    requires: at <= len(items)
    ensures:
      items: items[:at] + list(item) + items[at + 1:]

  insert:
    params: {at: Place, item: Item}
    requires: at <= len(items)
    ensures:
      items: items[:at] + list(item) + items[at:]

  delete:
    params: {at: Place}
    ensures:
      items: items[:at] + items[at + 1:]

  concat:
    params: {count: 1..40}
    ensures:
      items: items + (batch + batch + batch + batch)[:count]

  setSize:
    params: {size: Place}
    ensures:
      items: (items + blanks + blanks + blanks + blanks + blanks + blanks + blanks + blanks)[:size]

  slice:
    params: {begin: Place, end: Place}
    requires: begin <= end
    ensures:
      items: items[begin:end]

  clear:
    ensures: {items: list()}

  get:
    params: {at: Place}
    returns: items[at] if at < len(items) else null

  swap:
    ensures: {items: kept, kept: items}

  keep:
    ensures: {kept: items}
