const { batchOf } = require('./support');

module.exports = ({ List }) => {
  let items = List();
  let kept = List();
  const change = (edit) => (args) => void (items = edit(args));
  return {
    push: change(({ item }) => items.push(item)),
    unshift: change(({ item }) => items.unshift(item)),
    pop: change(() => items.pop()),
    shift: change(() => items.shift()),
    set: change(({ at, item }) => items.set(at, item)),
    insert: change(({ at, item }) => items.insert(at, item)),
    delete: change(({ at }) => items.delete(at)),
    concat: change(({ count }) => items.concat(batchOf(count))),
    setSize: change(({ size }) => items.setSize(size)),
    slice: change(({ begin, end }) => items.slice(begin, end)),
    clear: change(() => items.clear()),
    get: ({ at }) => items.get(at),
    swap: () => void ([items, kept] = [kept, items]),
    keep: () => void (kept = items),
    observe: () => ({ variables: { items: items.toArray(), kept: kept.toArray() } }),
  };
};
