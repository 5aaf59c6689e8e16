# Where each of some players stands.
model: registry
types: {Player: [ann, bob, eve], Place: 0..3}
variables:
  joined: {type: {set: Player}, hidden: true}
  x: {params: {p: Player}, type: Place, initial: 0, hidden: true}
  y: {params: {p: Player}, type: Place, initial: 0, hidden: true}
operations:
  join: {params: {p: Player}, ensures: {joined: joined | set(p)}}
  count: {returns: len(joined)}
  move:
    params: {p: Player, across: Place, up: Place}
    requires: p in joined
    ensures: {x(p): across, y(p): up}
  find:
    params: {p: Player}
    requires: p in joined
    returns: {x: x(p), y: y(p)}
