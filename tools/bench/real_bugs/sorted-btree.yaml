# sorted-btree with four keys a node. A clone shares its nodes with the original until one changes.
model: sorted-btree

types:
  Key: 1..32

classes:
  Tree:
    max: 2
    attributes:
      keys: {seq: Key, max: 32}

objects:
  first:Tree: {keys: list()}

operations:
  set:
    params: {tree: Tree, key: Key}
    let:
      before: tree.keys[:sum(k < key for k in tree.keys)]
      after: tree.keys[sum(k <= key for k in tree.keys):]
    post:
      tree: {keys: before + list(key) + after}
    returns: key not in tree.keys

  delete:
    params: {tree: Tree, key: Key}
    let:
      before: tree.keys[:sum(k < key for k in tree.keys)]
      after: tree.keys[sum(k <= key for k in tree.keys):]
    post:
      tree: {keys: before + after}
    returns: key in tree.keys

  deleteRange:
    params: {tree: Tree, low: Key, high: Key}
    requires: low <= high
    otherwise: undefined
    let:
      before: tree.keys[:sum(k < low for k in tree.keys)]
      after: tree.keys[sum(k <= high for k in tree.keys):]
    post:
      tree: {keys: before + after}
    returns: sum(low <= k <= high for k in tree.keys)

  clear:
    params: {tree: Tree}
    post:
      tree: {keys: list()}

  clone:
    params: {tree: Tree}
    post:
      copy:Tree: {keys: tree.keys}
    returns: copy

  forget:
    params: {tree: Tree}
    requires: len(Tree) > 1
    otherwise: undefined
    delete: [tree]

  has:
    params: {tree: Tree, key: Key}
    returns: key in tree.keys

  nextHigherKey:
    params: {tree: Tree, key: Key}
    returns: min(k for k in tree.keys if k > key) if any(k > key for k in tree.keys) else null

  minKey:
    params: {tree: Tree}
    returns: tree.keys[0] if len(tree.keys) > 0 else null

  maxKey:
    params: {tree: Tree}
    returns: tree.keys[-1] if len(tree.keys) > 0 else null

  size:
    params: {tree: Tree}
    returns: len(tree.keys)
