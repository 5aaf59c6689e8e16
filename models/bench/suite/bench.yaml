# Three planners on the same contract models. `make bench-groove` runs a copy of this file in a
# folder where each MODEL.yaml has been compiled:
#
#   prestate compile MODEL.yaml --goal done --to pddl -o MODEL
#   prestate compile MODEL.yaml --goal done --to groove -o MODEL
name: PDDL planners and GROOVE
jobs: 1
limits: {seconds: 120, megabytes: 2048}

planners:
  - name: prestate
    command: builtin:optimal
    optimal: true
    figures: {states: '(\d+) states? expanded'}
  # The goals are derived predicates, which LM-cut does not take.
  - name: downward
    command: fast-downward:astar(blind())
    optimal: true
    figures: {states: 'Expanded (\d+) state'}
  - name: downward-ff
    command: fast-downward:lazy_greedy([ff()], preferred=[ff()])
    figures: {states: 'Expanded (\d+) state'}
  - name: groove
    type: graph
    command: >-
      sh -c 'exec java -Xmx1500m -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError
      -Dcom.sun.xml.bind.v2.bytecode.ClassTailor.noOptimize=true -jar "$GROOVE" "$0"' {grammar}
    solved: '\d+ result states found'
    figures: {states: 'States: +(\d+)'}

problems:
  - name: blocks
    sizes:
      - name: 4
        pddl: {domain: blocks-4/domain.pddl, problem: blocks-4/problem.pddl}
        graph: {grammar: blocks-4/model.gps}
      - name: 6
        pddl: {domain: blocks-6/domain.pddl, problem: blocks-6/problem.pddl}
        graph: {grammar: blocks-6/model.gps}
      - name: 12
        pddl: {domain: blocks-12/domain.pddl, problem: blocks-12/problem.pddl}
        graph: {grammar: blocks-12/model.gps}
  - name: arms
    sizes:
      - name: 1
        pddl: {domain: blocks-4/domain.pddl, problem: blocks-4/problem.pddl}
        graph: {grammar: blocks-4/model.gps}
      - name: 2
        pddl: {domain: blocks-4-with-2-arms/domain.pddl,
               problem: blocks-4-with-2-arms/problem.pddl}
        graph: {grammar: blocks-4-with-2-arms/model.gps}
      - name: 3
        pddl: {domain: blocks-4-with-3-arms/domain.pddl,
               problem: blocks-4-with-3-arms/problem.pddl}
        graph: {grammar: blocks-4-with-3-arms/model.gps}
      - name: 4
        pddl: {domain: blocks-4-with-4-arms/domain.pddl,
               problem: blocks-4-with-4-arms/problem.pddl}
        graph: {grammar: blocks-4-with-4-arms/model.gps}
  - name: puzzle
    sizes:
      - name: 8
        pddl: {domain: puzzle-8/domain.pddl, problem: puzzle-8/problem.pddl}
        graph: {grammar: puzzle-8/model.gps}
  - name: logistics
    sizes:
      - name: 4
        pddl: {domain: logistics/domain.pddl, problem: logistics/problem.pddl}
        graph: {grammar: logistics/model.gps}
