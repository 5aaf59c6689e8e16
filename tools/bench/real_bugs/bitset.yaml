# typedfastbitset, a set of integers in words of 32 bits. The operations of two take the other set.
model: bitset
otherwise: undefined

types:
  Bit: 0..69

variables:
  bits: {type: {set: Bit, max: 70}}
  other: {type: {set: Bit, max: 70}}

operations:
  add:
    params: {bit: Bit}
    ensures: {bits: bits | set(bit)}

  remove:
    params: {bit: Bit}
    ensures: {bits: bits - set(bit)}

  flip:
    params: {bit: Bit}
    ensures: {bits: bits ^ set(bit)}

  addRange:
    params: {start: Bit, end: Bit}
    requires: start <= end
    ensures: {bits: bits | set(b for b in Bit if start <= b < end)}

  removeRange:
    params: {start: Bit, end: Bit}
    requires: start <= end
    ensures: {bits: bits - set(b for b in Bit if start <= b < end)}

  union: {ensures: {bits: bits | other}}
  intersection: {ensures: {bits: bits & other}}
  difference: {ensures: {bits: bits - other}}
  change: {ensures: {bits: bits ^ other}}
  clone: {ensures: {other: bits}}
  swap: {ensures: {bits: other, other: bits}}
  clear: {ensures: {bits: set()}}
  trim: {}

  has:
    params: {bit: Bit}
    returns: bit in bits

  equals: {returns: bits == other}
  intersects: {returns: len(bits & other) > 0}
  size: {returns: len(bits)}
