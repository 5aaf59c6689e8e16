campaign: walks
domain: domain.pddl
problem: >
  (define (problem across) (:domain walk) (:objects a b c) (:init (at a)) (:goal (at {{ goal }})))
parameters: {goal: [b, c]}
requirements: {it arrives: finally at(c)}
