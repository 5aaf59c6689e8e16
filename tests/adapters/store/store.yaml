# Every type of data, as an argument, a result and a part of the state. The adapters keep each
# argument as it comes, and give it back, with sets reversed. SPOILT names one to spoil.
model: store
types:
  Money: {range: -99999..99999, scale: 2}
  Entry: {record: {__proto__: string, tags: {set: string}, price: Money, count: optional int}}
variables:
  number: {type: int, initial: 0}
  money: {type: Money, initial: 0}
  word: {type: string, initial: "''"}
  names: {type: {map: [string, {set: 1..3}], max: 2}}
  pairs: {type: {map: [1..2, {seq: string, max: 1}], max: 2}}
  entries: {type: {set: Entry, max: 2}}
operations:
  number: {params: {it: int}, ensures: {number: it}, returns: {it: {kept: it}}}
  money: {params: {it: Money}, ensures: {money: it}, returns: {it: {kept: it}}}
  word: {params: {it: string}, ensures: {word: it}, returns: {it: {kept: it}}}
  names:
    params: {it: {map: [string, {set: 1..3}], max: 2}}
    ensures: {names: it}
    returns: {it: {kept: it}}
  pairs:
    params: {it: {map: [1..2, {seq: string, max: 1}], max: 2}}
    ensures: {pairs: it}
    returns: {it: {kept: it}}
  entries:
    params: {it: {set: Entry, max: 2}}
    ensures: {entries: it}
    returns: {it: {kept: it}}
