const { batchOf } = require('./support');

module.exports = (L) => {
  let items = L.empty();
  let kept = L.empty();
  const change = (edit) => (args) => void (items = edit(args));
  return {
    append: change(({ item }) => L.append(item, items)),
    prepend: change(({ item }) => L.prepend(item, items)),
    concat: change(({ count }) => L.concat(items, L.list(...batchOf(count)))),
    update: change(({ at, item }) => L.update(at, item, items)),
    insert: change(({ at, item }) => L.insert(at, item, items)),
    slice: change(({ begin, end }) => L.slice(begin, end, items)),
    pop: change(() => L.pop(items)),
    tail: change(() => L.tail(items)),
    nth: ({ at }) => L.nth(at, items),
    first: () => L.first(items),
    last: () => L.last(items),
    swap: () => void ([items, kept] = [kept, items]),
    keep: () => void (kept = items),
    observe: () => ({ variables: { items: L.toArray(items), kept: L.toArray(kept) } }),
  };
};
