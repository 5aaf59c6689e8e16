# A counter that several clients share, for races: see redis/counter_adapter.py.
model: counter
variables:
  count: {type: 0..100, initial: 0}
operations:
  increment: {ensures: {count: count + 1}, returns: count + 1}
  read: {returns: count}
