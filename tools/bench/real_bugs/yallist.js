module.exports = (library) => {
  const list = new (library.Yallist ?? library)();
  return {
    push: ({ item }) => list.push(item),
    unshift: ({ item }) => list.unshift(item),
    pop: () => list.pop(),
    shift: () => list.shift(),
    splice: ({ at, count, more }) => list.splice(at, count, ...more),
    reverse: () => void list.reverse(),
    get: ({ at }) => list.get(at),
    slice: ({ begin, end }) => list.slice(begin, end).toArray(),
    toArrayReverse: () => list.toArrayReverse(),
    length: () => list.length,
    observe: () => ({ variables: { items: list.toArray() } }),
  };
};
