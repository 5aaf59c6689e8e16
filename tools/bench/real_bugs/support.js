const MOST_ITEMS = 10000;

// What an iterator yields. One that would never end is an error, rather than a hang.
exports.listOf = (iterable) => {
  const items = [];
  for (const item of iterable) {
    if (items.push(item) > MOST_ITEMS) throw new Error('the iteration does not end');
  }
  return items;
};
