module.exports = (BufferList) => {
  const list = new BufferList();
  return {
    append: ({ more }) => void list.append(Buffer.from(more)),
    consume: ({ count }) => void list.consume(count),
    get: ({ at }) => list.get(at),
    slice: ({ start, end }) => [...list.slice(start, end)],
    shallowSlice: ({ start, end }) => [...list.shallowSlice(start, end).slice()],
    duplicate: () => [...list.duplicate().slice()],
    length: () => list.length,
    observe: () => ({ variables: { bytes: [...list.slice()] } }),
  };
};
