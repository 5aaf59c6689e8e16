campaign: walk
domain: domain.pddl
problem: problem.pddl
planner: ./planner {domain} {problem} {plan}
parameters: {unused: [1, 2]}
requirements: {it arrives: finally at(c)}
