# 4 blocks and 3 arms. Two towers become one, in alphabetical order from the top.
model: blocks

classes:
  Block:
    max: 4
    attributes: {name: [A, B, C, D], clear: bool, onTable: bool}
    links: {on: Block}
  Arm:
    max: 3
    links: {holds: Block}

objects:
  a:Block: {name: A, clear: false, onTable: true}
  b:Block: {name: B, clear: false, onTable: true}
  c:Block: {name: C, clear: true, onTable: false, on: a}
  d:Block: {name: D, clear: true, onTable: false, on: b}
  arm1:Arm: {}
  arm2:Arm: {}
  arm3:Arm: {}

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
      d:Block: {name: D}
