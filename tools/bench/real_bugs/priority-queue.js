module.exports = (FastPriorityQueue) => {
  const queue = new FastPriorityQueue();
  const inOrder = () => {
    const items = [];
    queue.forEach((item) => items.push(item));
    return items;
  };
  return {
    add: ({ item }) => queue.add(item),
    poll: () => queue.poll(),
    peek: () => queue.peek(),
    replaceTop: ({ item }) => queue.replaceTop(item),
    remove: ({ item }) => queue.remove(item),
    removeMany: ({ low, high }) => queue.removeMany((x) => low <= x && x <= high).sort((a, b) => a - b),
    kSmallest: ({ count }) => queue.kSmallest(count),
    trim: () => queue.trim(),
    size: () => queue.size,
    observe: () => ({ variables: { items: inOrder() } }),
  };
};
