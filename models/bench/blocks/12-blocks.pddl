; Two towers become one, in alphabetical order from the top.
(define (problem with-12-blocks)
  (:domain blocks)
  (:objects a b c d e f g h i j k l - block arm1 - arm)
  (:init (idle arm1) (on-table a) (on c a) (on e c) (on g e) (on i g) (on k i) (clear k)
         (on-table b) (on d b) (on f d) (on h f) (on j h) (on l j) (clear l))
  (:goal (and (on a b) (on b c) (on c d) (on d e) (on e f) (on f g) (on g h) (on h i) (on i j)
              (on j k) (on k l))))
