module.exports = (library) => {
  const BitSet = library.TypedFastBitSet ?? library;
  let bits = new BitSet();
  let other = new BitSet();
  return {
    add: ({ bit }) => void bits.add(bit),
    remove: ({ bit }) => void bits.remove(bit),
    flip: ({ bit }) => void bits.flip(bit),
    addRange: ({ start, end }) => void bits.addRange(start, end),
    removeRange: ({ start, end }) => void bits.removeRange(start, end),
    union: () => void bits.union(other),
    intersection: () => void bits.intersection(other),
    difference: () => void bits.difference(other),
    change: () => void bits.change(other),
    clone: () => void (other = bits.clone()),
    swap: () => void ([bits, other] = [other, bits]),
    clear: () => void bits.clear(),
    trim: () => void bits.trim(),
    has: ({ bit }) => bits.has(bit),
    equals: () => bits.equals(other),
    intersects: () => bits.intersects(other),
    size: () => bits.size(),
    observe: () => ({ variables: { bits: bits.array(), other: other.array() } }),
  };
};
