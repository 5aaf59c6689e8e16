# The AvlTree of @datastructures-js/binary-search-tree.
model: avl-tree

types:
  Key: 1..20

variables:
  keys: {type: {set: Key, max: 20}}

operations:
  insert:
    params: {key: Key}
    ensures:
      keys: keys | set(key)

  remove:
    params: {key: Key}
    ensures:
      keys: keys - set(key)
    returns: key in keys

  has:
    params: {key: Key}
    returns: key in keys

  floor:
    params: {key: Key}
    returns: max(k for k in keys if k <= key) if any(k <= key for k in keys) else null

  min:
    returns: min(k for k in keys) if len(keys) > 0 else null

  max:
    returns: max(k for k in keys) if len(keys) > 0 else null

  isBalanced: # at each node, the heights of the two sides differ by at most one
    returns: true

  clear:
    ensures: {keys: set()}

  count:
    returns: len(keys)
