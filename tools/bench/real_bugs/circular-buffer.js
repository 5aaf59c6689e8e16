const { listOf } = require('./support');

module.exports = ({ CircularBuffer }) => {
  const buffer = new CircularBuffer(Array, 5);
  return {
    push: ({ item }) => buffer.push(item),
    unshift: ({ item }) => buffer.unshift(item),
    pop: () => buffer.pop(),
    shift: () => buffer.shift(),
    peekFirst: () => buffer.peekFirst(),
    peekLast: () => buffer.peekLast(),
    get: ({ at }) => buffer.get(at),
    toArray: () => buffer.toArray(),
    clear: () => buffer.clear(),
    observe: () => ({ variables: { items: listOf(buffer) } }),
  };
};
