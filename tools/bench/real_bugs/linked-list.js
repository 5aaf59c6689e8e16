module.exports = ({ LinkedList }) => {
  const list = new LinkedList();
  return {
    insertFirst: ({ item }) => void list.insertFirst(item),
    insertLast: ({ item }) => void list.insertLast(item),
    insertAt: ({ at, item }) => void list.insertAt(at, item),
    removeFirst: () => list.removeFirst()?.getValue(),
    removeLast: () => list.removeLast()?.getValue(),
    removeAt: ({ at }) => list.removeAt(at)?.getValue(),
    removeEach: ({ item }) => list.removeEach((node) => node.getValue() === item),
    find: ({ item }) => list.find((node) => node.getValue() === item)?.getValue(),
    head: () => list.head()?.getValue(),
    clear: () => list.clear(),
    count: () => list.count(),
    observe: () => ({ variables: { items: list.toArray() } }),
  };
};
