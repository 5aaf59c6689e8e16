; A van carries parcels over roads of different lengths.
(define (domain delivery)
  (:requirements :strips :typing :action-costs)
  (:types place parcel)
  (:predicates (van ?p - place) (at ?x - parcel ?p - place) (aboard ?x - parcel)
               (road ?a ?b - place))
  (:functions (total-cost) - number (length ?a ?b - place) - number)
  (:action drive
    :parameters (?a ?b - place)
    :precondition (and (van ?a) (road ?a ?b))
    :effect (and (not (van ?a)) (van ?b) (increase (total-cost) (length ?a ?b))))
  (:action load
    :parameters (?x - parcel ?p - place)
    :precondition (and (van ?p) (at ?x ?p))
    :effect (and (not (at ?x ?p)) (aboard ?x) (increase (total-cost) 1)))
  (:action unload
    :parameters (?x - parcel ?p - place)
    :precondition (and (van ?p) (aboard ?x))
    :effect (and (not (aboard ?x)) (at ?x ?p) (increase (total-cost) 1))))
