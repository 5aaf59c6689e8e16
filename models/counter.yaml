# A counter that several clients share. The adapter keeps it in Redis: see docs/races.md.
model: counter
variables:
  count: {type: 0..100, initial: 0}
operations:
  increment: {ensures: {count: count + 1}, returns: count + 1}
  read: {returns: count}
