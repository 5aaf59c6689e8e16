; Two towers become one, in alphabetical order from the top.
(define (problem with-4-blocks)
  (:domain blocks)
  (:objects a b c d - block arm1 - arm)
  (:init (idle arm1) (on-table a) (on c a) (clear c) (on-table b) (on d b) (clear d))
  (:goal (and (on a b) (on b c) (on c d))))
