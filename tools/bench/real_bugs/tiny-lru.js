const { listOf } = require('./support');

function* keysFrom(first) {
  for (let item = first; item; item = item.next) yield item.key;
}

module.exports = ({ lru }) => {
  const cache = lru(4);
  return {
    set: ({ key }) => void cache.set(key, key),
    get: ({ key }) => cache.get(key),
    has: ({ key }) => cache.has(key),
    delete: ({ key }) => void cache.delete(key),
    evict: () => void cache.evict(),
    clear: () => void cache.clear(),
    size: () => cache.size,
    observe: () => ({ variables: { keys: listOf(keysFrom(cache.first)) } }),
  };
};
