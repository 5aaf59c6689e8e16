runs: 1
planners:
  - {name: ours, command: 'builtin:optimal', figures: {expanded: '(\d+) states?'}}
  - {name: detour, command: './planner {domain} {problem} {plan}'}
problems:
  - folder: .
