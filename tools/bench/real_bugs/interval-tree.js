module.exports = ({ default: IntervalTree }) => {
  const tree = new IntervalTree();
  const entry = (span) => [[Math.floor(span / 10), span % 10], `${span}`];
  return {
    insert: ({ low, high }) => void tree.insert(...entry(10 * low + high)),
    remove: ({ span }) => void tree.remove(...entry(span)),
    exist: ({ span }) => tree.exist(...entry(span)),
    search: ({ low, high }) => tree.search([low, high]).map(Number),
    size: () => tree.size,
    observe: () => ({ variables: { spans: tree.keys.map(([low, high]) => 10 * low + high) } }),
  };
};
