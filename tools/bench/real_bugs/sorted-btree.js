module.exports = ({ default: BTree }) => {
  const trees = new Map([['t0', new BTree(undefined, undefined, 4)]]);
  let made = 0;
  const on = (act) => (args) => act(trees.get(args.tree), args);
  return {
    set: on((tree, { key }) => tree.set(key, -key)),
    delete: on((tree, { key }) => tree.delete(key)),
    deleteRange: on((tree, { low, high }) => tree.deleteRange(low, high, true)),
    clear: on((tree) => tree.clear()),
    clone: on((tree) => {
      trees.set(`t${++made}`, tree.clone());
      return `t${made}`;
    }),
    forget: ({ tree }) => void trees.delete(tree),
    has: on((tree, { key }) => tree.has(key)),
    nextHigherKey: on((tree, { key }) => tree.nextHigherKey(key)),
    minKey: on((tree) => tree.minKey()),
    maxKey: on((tree) => tree.maxKey()),
    size: on((tree) => tree.size),
    observe: () => ({
      objects: Object.fromEntries(
        [...trees].map(([name, tree]) => [name, { class: 'Tree', fields: { keys: tree.keysArray() } }]),
      ),
    }),
  };
};
