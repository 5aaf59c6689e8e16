# 12 blocks and one arm. Two towers become one, in alphabetical order from the top.
model: blocks

classes:
  Block:
    max: 12
    attributes: {name: [A, B, C, D, E, F, G, H, I, J, K, L], clear: bool, onTable: bool}
    links: {on: Block}
  Arm:
    max: 1
    links: {holds: Block}

objects:
  a:Block: {name: A, clear: false, onTable: true}
  b:Block: {name: B, clear: false, onTable: true}
  c:Block: {name: C, clear: false, onTable: false, on: a}
  d:Block: {name: D, clear: false, onTable: false, on: b}
  e:Block: {name: E, clear: false, onTable: false, on: c}
  f:Block: {name: F, clear: false, onTable: false, on: d}
  g:Block: {name: G, clear: false, onTable: false, on: e}
  h:Block: {name: H, clear: false, onTable: false, on: f}
  i:Block: {name: I, clear: false, onTable: false, on: g}
  j:Block: {name: J, clear: false, onTable: false, on: h}
  k:Block: {name: K, clear: true, onTable: false, on: i}
  l:Block: {name: L, clear: true, onTable: false, on: j}
  arm1:Arm: {}

operations:
  pickUp:
    params: {arm: Arm, top: Block}
    pre: {arm: {holds: null}, top: {clear: true, onTable: true}}
    post: {arm: {holds: top}, top: {clear: false, onTable: false}}
  putDown:
    params: {arm: Arm, top: Block}
    pre: {arm: {holds: top}}
    post: {arm: {holds: null}, top: {clear: true, onTable: true}}
  stack:
    params: {arm: Arm, top: Block, below: Block}
    pre: {arm: {holds: top}, top: {on: null}, below: {clear: true}}
    post: {arm: {holds: null}, top: {clear: true, on: below}, below: {clear: false}}
  unstack:
    params: {arm: Arm, top: Block, below: Block}
    pre: {arm: {holds: null}, top: {clear: true, on: below}}
    post: {arm: {holds: top}, top: {clear: false, on: null}, below: {clear: true}}

goals:
  done:
    pre:
      a:Block: {name: A, on: b}
      b:Block: {name: B, on: c}
      c:Block: {name: C, on: d}
      d:Block: {name: D, on: e}
      e:Block: {name: E, on: f}
      f:Block: {name: F, on: g}
      g:Block: {name: G, on: h}
      h:Block: {name: H, on: i}
      i:Block: {name: I, on: j}
      j:Block: {name: J, on: k}
      k:Block: {name: K, on: l}
      l:Block: {name: L}
