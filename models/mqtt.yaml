# An MQTT 3.1.1 broker as two clients see it. To test one on this machine:
#     prestate run models/mqtt.yaml -- python3 models/mqtt/mqtt_adapter.py 1883
model: mqtt
otherwise: undefined
types:
  Client: [c1, c2]
  Topic: {string: [a, a/b, b]}
  Filter: {string: ["a/#", "+", "+/b", b]}
  Payload: {string: [x, y, ""]}
  Levels: {seq: string}
  Message: {record: {topic: Topic, payload: Payload, retain: bool}}
functions:
  agree:
    params: {f: Levels, t: Levels}
    value: (len(f) == len(t) or f[-1] == '#') and
      all(f[i] == '#' or f[i] in ['+', t[i]] for i in 0..1 if i < min(len(f), len(t)))
  fits: {params: {f: Filter, t: Topic}, value: "agree(f.split('/'), t.split('/'))"}
variables:
  online: {params: {c: Client}, type: bool, initial: false}
  durable: {params: {c: Client}, type: bool, initial: false, hidden: true}
  will: {params: {c: Client}, type: bool, initial: false, hidden: true}
  expiry: {params: {c: Client}, type: optional int, hidden: true}
  filters: {params: {c: Client}, type: {set: Filter}, hidden: true}
  inbox: {params: {c: Client}, type: {seq: Message, max: 4}, hidden: true}
  retained: {type: {map: [Topic, Payload]}, hidden: true}
derived:
  alive: {params: {c: Client}, value: online(c) and (expiry(c) is null or now < expiry(c))}
  renewed: {params: {c: Client}, value: null if expiry(c) is null else now + 3s}
  with_message:
    params: {c: Client, t: Topic, p: Payload}
    value: inbox(c) + [record(topic=t, payload=p, retain=false)]
      if any(fits(f, t) for f in filters(c)) else inbox(c)
operations:
  connect:
    params: {c: Client, clean: bool, has_will: bool, keep_alive: [0, 2]}
    requires: [not online(c), clean or keep_alive == 0]
    ensures:
      online(c): true
      durable(c): not clean
      will(c): has_will
      expiry(c): now + 1500 * keep_alive if keep_alive > 0 else null
      filters(c): set() if clean else filters(c)
      inbox(c): list() if clean else inbox(c)
    returns: {session_present: durable(c) and not clean}
  subscribe:   # how many copies overlapping filters get is left open
    params: {c: Client, f: Filter}
    requires:
      - alive(c)
      - not any(fits(f, t) and fits(g, t) for t in Topic for g in filters(c) if g != f)
    ensures:
      expiry(c): renewed(c)
      filters(c): filters(c) | set(f)
      inbox(c): inbox(c) + [record(topic=t, payload=retained[t], retain=true)
        for t in retained if fits(f, t)]
  unsubscribe:
    params: {c: Client, f: Filter}
    requires: alive(c)
    ensures: {expiry(c): renewed(c), filters(c): filters(c) - set(f)}
  publish:
    params: {c: Client, t: Topic, p: Payload, retain: bool}
    requires: alive(c)
    ensures:
      expiry(c): renewed(c)
      inbox(k): with_message(k, t, p)
      retained: retained if not retain else drop(retained, t) if p == '' else put(retained, t, p)
  ping: {params: {c: Client}, requires: alive(c), ensures: {expiry(c): renewed(c)}}
  leave:   # with DISCONNECT, or by closing the socket
    params: {c: Client, politely: bool}
    requires: alive(c)
    let: {mourned: will(c) and not politely}
    ensures: &gone
      online(c): false
      will(c): false
      expiry(c): null
      filters(c): filters(c) if durable(c) else set()
      inbox(k): list() if k == c and not durable(c)
        else with_message(k, 'a/b', 'y') if mourned else inbox(k)
  timed_out:   # the standard says at once; mosquitto looks only every five seconds
    by: system
    within: 7s
    params: {c: Client}
    requires: [expiry(c) is not null, now >= expiry(c)]
    let: {mourned: will(c)}
    ensures: *gone
  deliver:   # in order within a topic
    by: system
    params: {c: Client, m: Message}
    requires: [online(c), m in inbox(c), "all(e.topic != m.topic for e in inbox(c)[:at])"]
    let: {at: "index(inbox(c), m)"}
    ensures:
      inbox(c): inbox(c)[:at] + inbox(c)[at + 1:]
