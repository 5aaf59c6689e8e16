# An oven: two regions, a history, and counters that cannot be observed.
model: oven

variables:
  minutes: {type: 0..4, initial: 0}
  heat: {type: 0..3, initial: 0, hidden: true}
  presses: {type: 0..2, initial: 0, hidden: true}

operations:
  add: {params: {more: 1..3}}
  start: {}
  stop: {}
  tick: {}
  grill: {}
  open: {}
  close: {}
  key: {}

machine:
  initial: Oven
  states:
    Oven:
      regions:
        Cooking:
          initial: Idle
          states:
            Idle: {entry: {minutes: 0}}
            Running:
              initial: Baking
              states:
                Last: {kind: history}
                Baking: {}
                Grilling: {}
            Paused: {}
            Cooling: {}
        Door:
          initial: Shut
          states: {Shut: {}, Ajar: {}, Locked: {entry: {presses: 0}}}
  transitions:
    set: {from: Idle, event: add, when: not Locked, ensures: {minutes: "min(minutes + more, 4)"}}
    prolong: {from: Running, event: add, when: minutes + more <= 4, ensures: {minutes: minutes + more}}
    begin: {from: Idle, event: start, when: minutes > 0 and Shut, to: Baking}
    resume: {from: Paused, event: start, when: Shut, to: Last}
    to-grill: {from: Baking, event: grill, to: Grilling}
    to-bake: {from: Grilling, event: grill, to: Baking}
    cook:
      from: Running
      event: tick
      ensures:
        minutes: minutes - 1
        heat: min(heat + (2 if Grilling else 1), 3)
    done-hot: {from: Running, when: minutes == 0 and heat == 3, to: Cooling}
    done: {from: Running, when: minutes == 0 and heat < 3, to: Idle, ensures: {heat: 0}}
    cool: {from: Cooling, event: tick, ensures: {heat: heat - 1}}
    cooled: {from: Cooling, when: heat == 0, to: Idle}
    pause: {from: Running, event: stop, to: Paused}
    interrupt: {from: Running, when: Ajar, to: Paused}
    abandon: {from: Paused, event: stop, to: Idle, ensures: {heat: 0}}
    opened: {from: Shut, event: open, when: not Cooling, to: Ajar}
    closed: {from: Ajar, event: close, to: Shut}
    lock: {from: Shut, event: key, when: Idle, to: Locked}
    press: {from: Locked, event: key, when: presses < 2, ensures: {presses: presses + 1}}
    unlock: {from: Locked, event: key, when: presses == 2, to: Shut}
