planners:
  - {name: ours, command: 'builtin:optimal'}
  - {name: other, type: text, command: 'echo {n} states', figures: {states: '(\d+) states'}}
problems:
  - name: walk
    sizes: [{name: 3, pddl: {domain: domain.pddl, problem: problem.pddl}, text: {n: {text: 3}}}]
