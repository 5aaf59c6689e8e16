(define (domain walk)
  (:predicates (at ?place))
  (:action go :parameters (?from ?to)
    :precondition (at ?from) :effect (and (not (at ?from)) (at ?to))))
