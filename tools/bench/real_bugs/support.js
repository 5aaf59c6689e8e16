const MOST_ITEMS = 10000;
const BATCH = [1, 2, 3, 1, 1, 2, 2, 3, 3, 2];

// What an iterator yields. One that would never end is an error, rather than a hang.
exports.listOf = (iterable) => {
  const items = [];
  for (const item of iterable) {
    if (items.push(item) > MOST_ITEMS) throw new Error('the iteration does not end');
  }
  return items;
};

exports.batchOf = (count) => Array.from({ length: count }, (_, i) => BATCH[i % BATCH.length]);
