(define (problem across) (:domain walk) (:objects a b c) (:init (at a)) (:goal (at c)))
