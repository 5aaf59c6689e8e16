# Our own planners on the blocks world:  prestate bench models/bench/planners.yaml -o results
name: Built-in planners on the blocks world
runs: 3
limits: {seconds: 2, megabytes: 1024}

planners:
  - name: default
    command: builtin:optimal
    optimal: true
    figures: &figures
      expanded: '([0-9]+) states? expanded'
  - {name: blind, command: 'builtin:astar-blind', optimal: true, figures: *figures}
  - {name: fast, command: 'builtin:fast', figures: *figures}
  - {name: graphplan, command: 'builtin:graphplan', figures: *figures}

problems:
  - folder: blocks
