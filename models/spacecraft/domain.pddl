; A spacecraft in cruise, after the Remote Agent experiment on Deep Space 1. It thrusts with an ion
; engine, takes pictures of asteroids to navigate by, and reports to Earth. Time moves in ticks: the
; problem says how long each activity takes, by listing the ticks at which it may start and end.
(define (domain spacecraft)
  (:requirements :typing :adl :action-costs)
  (:types tick amount direction - object
          target vector - direction)
  (:constants earth - direction
              n0 - amount)
  (:predicates
    (at-tick ?t - tick)
    (pointing ?d - direction)
    (camera-ready) (camera-healthy) (camera-needs-reset)
    (engine-on) (throttled)
    (images-left ?a - target ?n - amount)
    (burns-left ?v - vector ?n - amount)
    (sent ?a - target)
    (reported)

    (one-less ?n ?m - amount)
    (tick-passes ?from ?to - tick)
    (slew-fits ?from ?to - tick)
    (warm-up-fits ?from ?to - tick)
    (exposure-fits ?from ?to - tick)   ; within the navigation window
    (engine-has-cooled ?t - tick)
    (power-for-full-thrust)
    (power-for-engine-and-camera))
  (:functions (total-cost))

  (:action wait
    :parameters (?from ?to - tick)
    :precondition (and (at-tick ?from) (tick-passes ?from ?to))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (increase (total-cost) 1)))

  (:action turn
    :parameters (?old ?new - direction ?from ?to - tick)
    :precondition (and (at-tick ?from) (slew-fits ?from ?to)
                       (pointing ?old) (not (= ?old ?new)) (not (engine-on)))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (not (pointing ?old)) (pointing ?new)
                 (increase (total-cost) 15)))

  (:action reset-camera
    :parameters (?from ?to - tick)
    :precondition (and (at-tick ?from) (tick-passes ?from ?to) (camera-healthy) (camera-needs-reset))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (not (camera-needs-reset)) (not (camera-ready))
                 (increase (total-cost) 5)))

  (:action switch-camera-on
    :parameters (?from ?to - tick)
    :precondition (and (at-tick ?from) (warm-up-fits ?from ?to)
                       (camera-healthy) (not (camera-ready)) (not (camera-needs-reset))
                       (or (not (engine-on)) (power-for-engine-and-camera)))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (camera-ready) (increase (total-cost) 5)))

  (:action switch-camera-off
    :parameters ()
    :precondition (camera-ready)
    :effect (and (not (camera-ready)) (increase (total-cost) 5)))

  (:action take-image
    :parameters (?a - target ?n ?m - amount ?from ?to - tick)
    :precondition (and (at-tick ?from) (exposure-fits ?from ?to) (images-left ?a ?n) (one-less ?n ?m)
                       (pointing ?a) (camera-healthy) (camera-ready) (not (camera-needs-reset)))
    :effect (and (not (at-tick ?from)) (at-tick ?to)
                 (not (images-left ?a ?n)) (images-left ?a ?m)
                 (increase (total-cost) 5)))

  (:action ignite
    :parameters (?v - vector ?from ?to - tick)
    :precondition (and (at-tick ?from) (tick-passes ?from ?to) (engine-has-cooled ?from)
                       (pointing ?v) (not (engine-on))
                       (or (not (camera-ready)) (power-for-engine-and-camera)))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (engine-on)
                 (when (not (power-for-full-thrust)) (throttled))
                 (increase (total-cost) 5)))

  (:action burn
    :parameters (?v - vector ?n ?m - amount ?from ?to - tick)
    :precondition (and (at-tick ?from) (tick-passes ?from ?to) (burns-left ?v ?n) (one-less ?n ?m)
                       (pointing ?v) (engine-on))
    :effect (and (not (at-tick ?from)) (at-tick ?to)
                 (not (burns-left ?v ?n)) (burns-left ?v ?m)
                 (increase (total-cost) 5)))

  (:action shut-down
    :parameters ()
    :precondition (engine-on)
    :effect (and (not (engine-on)) (not (throttled)) (increase (total-cost) 5)))

  (:action downlink
    :parameters (?from ?to - tick)
    :precondition (and (at-tick ?from) (tick-passes ?from ?to) (pointing earth))
    :effect (and (not (at-tick ?from)) (at-tick ?to) (reported)
                 (forall (?a - target) (when (images-left ?a n0) (sent ?a)))
                 (increase (total-cost) 5))))
