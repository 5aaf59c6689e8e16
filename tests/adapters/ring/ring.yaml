model: ring
variables:
  items: {type: {seq: 1..3, max: 8}, hidden: true}
operations:
  push:
    params: {item: 1..3}
    requires: len(items) < 8
    ensures: {items: items + list(item)}
  pop:
    requires: len(items) > 0
    ensures: {items: "items[1:]"}
    returns: items[0]
  size: {returns: len(items)}
