module.exports = (Denque) => {
  const queue = new Denque();
  return {
    push: ({ item }) => queue.push(item),
    unshift: ({ item }) => queue.unshift(item),
    pop: () => queue.pop(),
    shift: () => queue.shift(),
    peekAt: ({ at }) => queue.peekAt(at),
    peekFront: () => queue.peekFront(),
    peekBack: () => queue.peekBack(),
    removeOne: ({ at }) => queue.removeOne(at),
    remove: ({ at, count }) => queue.remove(at, count),
    splice: ({ at, count, more }) => queue.splice(at, count, ...more),
    clear: () => queue.clear(),
    size: () => queue.length,
    observe: () => ({ variables: { items: queue.toArray() } }),
  };
};
