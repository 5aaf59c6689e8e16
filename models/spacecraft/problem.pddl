; The template of every case. campaign.yaml has the parameters, and defines the other names.
(define (problem cruise)
  (:domain spacecraft)
  (:objects
    {% for t in first..last %}t{{ t }} {% endfor %}- tick
    n1 n2 n3 n4 - amount
    asteroid1 asteroid2 asteroid3 - target
    vector1 vector2 - vector)
  (:init
    (= (total-cost) 0)
    (at-tick t{{ first }})
    (pointing {{ 'vector1' if attitude == thrust else 'asteroid1' if attitude == image else 'earth' }})
    {% if switch == ready %}
    (camera-ready)
    {% endif %}
    {% if healthy %}
    (camera-healthy)
    {% endif %}
    {% if was-healthy == false %}
    (camera-needs-reset)
    {% endif %}
    {% if power >= engine-draw %}
    (power-for-full-thrust)
    {% endif %}
    {% if power >= engine-draw + 200 %}
    (power-for-engine-and-camera)
    {% endif %}

    {% for i in 1..targets %}
    (images-left asteroid{{ (seed + i) % 3 + 1 }} n{{ images }})
    {% endfor %}
    (burns-left vector1 n{{ burns-1 }})
    (burns-left vector2 n{{ burns-2 }})
    {% for n in 1..4 %}(one-less n{{ n }} n{{ n - 1 }}) {% endfor %}

    {% for t in first..last - 1 %}
    (tick-passes t{{ t }} t{{ t + 1 }})
    {% if t + slew <= last %}
    (slew-fits t{{ t }} t{{ t + slew }})
    {% endif %}
    {% if t + latency <= last %}
    (warm-up-fits t{{ t }} t{{ t + latency }})
    {% endif %}
    {% if t >= window-opens and t + exposure <= min(window-closes, last) %}
    (exposure-fits t{{ t }} t{{ t + exposure }})
    {% endif %}
    {% if t >= engine-cool %}
    (engine-has-cooled t{{ t }})
    {% endif %}
    {% endfor %}
  )
  (:goal (and
    {% if healthy %}
    {% for i in 1..targets %}
    (sent asteroid{{ (seed + i) % 3 + 1 }})
    {% endfor %}
    {% endif %}
    {% if burns-1 > 0 %}
    (burns-left vector1 n0)
    {% endif %}
    {% if burns-2 > 0 %}
    (burns-left vector2 n0)
    {% endif %}
    (reported) (pointing earth) (not (engine-on))))
  (:metric minimize (total-cost)))
