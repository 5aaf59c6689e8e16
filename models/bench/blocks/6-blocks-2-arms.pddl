; Two towers become one, in alphabetical order from the top.
(define (problem with-6-blocks-2-arms)
  (:domain blocks)
  (:objects a b c d e f - block arm1 arm2 - arm)
  (:init (idle arm1) (idle arm2) (on-table a) (on c a) (on e c) (clear e) (on-table b) (on d b)
         (on f d) (clear f))
  (:goal (and (on a b) (on b c) (on c d) (on d e) (on e f))))
