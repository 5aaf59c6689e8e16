model: turnstile
otherwise: ignore
variables:
  credit: {type: 0..3, initial: 0}
operations:
  coin:
    params: {value: [1, 2]}
  push: {}
  fault: {}
  repair: {}
machine:
  initial: Working
  states:
    Working:
      initial: Locked
      states:
        Locked: {entry: {credit: 0}}
        Unlocked: {}
    Broken: {}
  transitions:
    pay-part:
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
    break: {from: Working, event: fault, to: Broken}
    mend: {from: Broken, event: repair, to: Working}
invariants:
  paid-for: not Unlocked or credit >= 2
goals:
  broken-when-overpaid: Broken and credit == 3
