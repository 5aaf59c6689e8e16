# A system that chooses, speaks and waits. Tests accept every way that the model allows.
# Try: prestate simulate FILE acquire 'wait(31s)', then prestate run FILE -- ./adapter
model: lease

variables:
  holder: {type: optional 1..2}

operations:
  acquire: {}
  renew: {params: {ticket: 1..2}}
  expired:
    by: system             # never called: the system takes it, and reports it as an output
    within: 1s             # it must come once it has been enabled for this long

machine:
  initial: Free
  states: {Free: {}, Held: {}, Overdue: {}}
  transitions:
    grant:
      from: Free
      event: acquire
      chooses: {ticket: 1..2}   # the system picks the value
      ensures: {holder: ticket}
      returns: ticket
      to: Held
    extend: {from: Held, event: renew, when: ticket == holder, to: Held}   # restarts the timer
    time-out: {from: Held, after: 30s, to: Overdue}   # fires by itself; or a window, as 3s..9s
    announce: {from: Overdue, event: expired, ensures: {holder: null}, to: Free}
