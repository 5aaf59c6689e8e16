// NaN if it is out of balance anywhere.
function heightOf(node) {
  if (!node) return 0;
  const [left, right] = [heightOf(node.getLeft()), heightOf(node.getRight())];
  return Math.abs(left - right) <= 1 ? 1 + Math.max(left, right) : NaN;
}

module.exports = ({ AvlTree }) => {
  const tree = new AvlTree();
  const inOrder = () => {
    const keys = [];
    tree.traverseInOrder((node) => keys.push(node.getValue()));
    return keys;
  };
  return {
    insert: ({ key }) => void tree.insert(key),
    remove: ({ key }) => tree.remove(key),
    has: ({ key }) => tree.has(key),
    floor: ({ key }) => tree.floor(key)?.getValue(),
    min: () => tree.min()?.getValue(),
    max: () => tree.max()?.getValue(),
    isBalanced: () => !Number.isNaN(heightOf(tree.root())),
    clear: () => tree.clear(),
    count: () => tree.count(),
    observe: () => ({ variables: { keys: inOrder() } }),
  };
};
