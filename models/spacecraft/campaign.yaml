# prestate campaign models/spacecraft/campaign.yaml -o build/spacecraft
#
# The 20 parameters and three constraint sets with which the Remote Agent planner was tested (Smith,
# Feather and Muscettola, "Challenges and Methods in Testing the Remote Agent Planner", 2000), scaled
# down to ticks of time.
campaign: spacecraft
domain: domain.pddl
problem: problem.pddl
planner: builtin:optimal
limits: {seconds: 10}

parameters:
  experiment-start: [0, 100, 5000]
  plan-start: {values: 0..9, ordered: true}   # 6 is where one horizon meets the next
  profile: [12h, 2day, 6day]
  seed: [1, 2, 3]                             # picks the asteroids
  latency: [1, 2, 4]                          # the camera's warm-up
  switch: [off, ready]
  healthy: [true, false]
  was-healthy: [none, true, false]            # the camera, during the previous plan
  attitude: [earth, image, thrust]
  last-thrust: [0, -1, -2]                    # when it ended
  last-window: [0, -1, -2]
  window-length: {values: [1, 2, 3, 4, 6], range: 1..8}
  window-start: [0, 1, 2, 4]
  targets: [1, 2]
  images: [1, 2, 3]
  exposure: [1, 2, 3]
  thrusting: [none, short, long, other, both, uneven]
  thrust-level: [0, 6, 12, 14]
  power: [1500, 2400, 2500]
  slew: {values: [1, 2, 3, 4, 5, 6], range: 1..12}

baseline: {profile: 6day, window-length: 4, window-start: 1, thrusting: short, images: 2,
           thrust-level: 12, power: 2500, slew: 2}

constraints:
  - IF [thrusting] = "none" THEN [thrust-level] = 0 ELSE [thrust-level] > 0

sets:
  short:   # the short profile has no thrusting, and starts idle
    only: {plan-start: 0, profile: 12h, was-healthy: none, attitude: earth, last-thrust: 0,
           last-window: 0, thrusting: none}
  replan:  # after a fault: at any time, but from an idle state
    only: {profile: [2day, 6day], was-healthy: none, attitude: earth, last-thrust: 0, last-window: 0}
    constraints: ['[plan-start] <> 6']
  horizon: # the next plan starts in whatever state the last one ended in
    only: {plan-start: 6, profile: [2day, 6day]}

define:
  first: experiment-start + plan-start
  last: experiment-start + (36 if profile == 12h else 42 if profile == 2day else 48)
  window-opens: experiment-start + 9 + window-start + last-window
  window-closes: window-opens + 10 + 4 * window-length
  engine-cool: first + 3 + last-thrust
  engine-draw: 165 * thrust-level
  burns-1: 0 if thrusting == none or thrusting == other else 4 if thrusting == long else 2
  burns-2: 2 if thrusting == other or thrusting == both else 1 if thrusting == uneven else 0

filler: [wait]

# What the engineers demand, written down apart from the domain.
requirements:
  the spacecraft does not turn under thrust: for each turn, not engine-on
  pictures need a sound camera: for each take-image, camera-ready and not camera-needs-reset
  the engine is shut down again: >
    for each ignite as ?start there is a shut-down as ?stop such that ?start before ?stop
  ignition comes first: ignite before burn
  the bus is never overloaded: >
    always engine-on and camera-ready implies engine-draw + 200 <= power
  every picture reaches Earth: >
    for each take-image(?asteroid) eventually sent(?asteroid)
  pictures are taken within the window: >
    for each take-image(_, _, _, ?from, ?to),
      number(?from) >= window-opens and number(?to) <= window-closes
