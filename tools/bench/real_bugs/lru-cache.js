const { listOf } = require('./support');

module.exports = (LRUCache) => {
  const cache = new LRUCache({ max: 4 });
  return {
    set: ({ key, value }) => void cache.set(key, value),
    get: ({ key }) => cache.get(key),
    peek: ({ key }) => cache.peek(key),
    has: ({ key }) => cache.has(key),
    delete: ({ key }) => cache.delete(key),
    clear: () => cache.clear(),
    size: () => cache.size,
    observe: () => ({ variables: { keys: listOf(cache.keys()), values: listOf(cache.values()) } }),
  };
};
