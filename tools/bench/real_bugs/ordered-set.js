const { listOf } = require('./support');

function* between(first, end) {
  for (const place = first; !place.equals(end); place.next()) yield place.pointer;
}

module.exports = ({ OrderedSet }) => {
  const set = new OrderedSet();
  const keyAt = (place) => (place.equals(set.end()) ? null : place.pointer);
  return {
    insert: ({ key }) => set.insert(key),
    eraseElementByKey: ({ key }) => set.eraseElementByKey(key),
    eraseElementByPos: ({ at }) => set.eraseElementByPos(at),
    getElementByPos: ({ at }) => set.getElementByPos(at),
    find: ({ key }) => keyAt(set.find(key)),
    lowerBound: ({ key }) => keyAt(set.lowerBound(key)),
    upperBound: ({ key }) => keyAt(set.upperBound(key)),
    front: () => set.front(),
    back: () => set.back(),
    forwards: () => listOf(between(set.begin(), set.end())),
    backwards: () => listOf(between(set.rBegin(), set.rEnd())).reverse(),
    clear: () => set.clear(),
    size: () => set.size(),
    observe: () => ({ variables: { keys: listOf(set) } }),
  };
};
