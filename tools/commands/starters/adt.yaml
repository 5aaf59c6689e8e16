# An abstract data type: variables say what can be observed, operations how that changes.
# Try: prestate check FILE, then prestate generate FILE
model: stack

types:
  Item: [a, b]             # a few telling values are enough

functions:                 # constants and calculations
  capacity: 3

variables:
  items: {type: {seq: Item, max: 3}, initial: []}

operations:
  push:
    params: {item: Item}
    requires: len(items) < capacity   # else the call is refused
    ensures:               # new values; what is not named stays
      items: items + list(item)

  pop:
    cases:                 # the first that is enabled is taken
      empty:
        requires: len(items) == 0
        error: EMPTY       # refused, with this code
      top:
        ensures:
          items: items[:-1]
        returns: items[-1] # expressions read the state before the call

invariants:                # must hold in every state that can be reached
  within-capacity: len(items) <= capacity

goals:                     # states that the tests should reach
  full-and-mixed: len(items) == capacity and a in items and b in items
