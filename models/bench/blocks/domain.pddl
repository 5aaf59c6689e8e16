; Blocks on a table, and one or more arms that stack them.
(define (domain blocks)
  (:requirements :strips :typing)
  (:types block arm)
  (:predicates (on ?top ?bottom - block) (on-table ?b - block) (clear ?b - block)
               (holding ?a - arm ?b - block) (idle ?a - arm))

  (:action pick-up
    :parameters (?a - arm ?b - block)
    :precondition (and (idle ?a) (clear ?b) (on-table ?b))
    :effect (and (holding ?a ?b) (not (idle ?a)) (not (clear ?b)) (not (on-table ?b))))

  (:action put-down
    :parameters (?a - arm ?b - block)
    :precondition (holding ?a ?b)
    :effect (and (idle ?a) (clear ?b) (on-table ?b) (not (holding ?a ?b))))

  (:action stack
    :parameters (?a - arm ?top ?bottom - block)
    :precondition (and (holding ?a ?top) (clear ?bottom))
    :effect (and (idle ?a) (clear ?top) (on ?top ?bottom)
                 (not (holding ?a ?top)) (not (clear ?bottom))))

  (:action unstack
    :parameters (?a - arm ?top ?bottom - block)
    :precondition (and (idle ?a) (clear ?top) (on ?top ?bottom))
    :effect (and (holding ?a ?top) (clear ?bottom)
                 (not (idle ?a)) (not (clear ?top)) (not (on ?top ?bottom)))))
