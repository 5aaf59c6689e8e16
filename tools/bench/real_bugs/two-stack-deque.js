module.exports = ({ Deque }) => {
  let deque = new Deque();
  return {
    pushBack: ({ item }) => void deque.pushBack(item),
    pushFront: ({ item }) => void deque.pushFront(item),
    popBack: () => deque.popBack(),
    popFront: () => deque.popFront(),
    front: () => deque.front(),
    back: () => deque.back(),
    clone: () => (deque = deque.clone()).toArray(),
    clear: () => deque.clear(),
    size: () => deque.size(),
    observe: () => ({ variables: { items: deque.toArray() } }),
  };
};
