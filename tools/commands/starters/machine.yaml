# A state machine: its events are the operations that a test may call.
# Try: prestate check FILE, then prestate generate FILE
model: turnstile

otherwise: ignore          # an event without a transition does nothing; or: refuse

variables:
  credit: {type: 0..3, initial: 0}

operations:
  coin: {params: {value: [1, 2]}}
  push: {}
  fault: {}
  repair: {}

machine:
  initial: Working
  states:
    Working:               # states nest
      initial: Locked
      states:
        Locked:
          entry: {credit: 0}
        Unlocked: {}
    Broken: {}
  transitions:
    pay-part:              # without 'to', nothing is left or entered
      from: Locked
      event: coin
      when: credit + value < 2
      ensures: {credit: credit + value}
    pay-rest:
      from: Locked
      event: coin
      when: credit + value >= 2
      ensures: {credit: credit + value}
      to: Unlocked
    pass: {from: Unlocked, event: push, to: Locked}
    break: {from: Working, event: fault, to: Broken}   # from any state inside Working
    mend: {from: Broken, event: repair, to: Working}

invariants:                # a state's name is true while it is active
  paid-for: not Unlocked or credit >= 2

goals:                     # states that the tests should reach
  broken-when-overpaid: Broken and credit == 3
