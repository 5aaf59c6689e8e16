# What Redis does by itself: SPOP picks a member, and keys expire, on the real clock.
#   prestate run models/redis-expiry.yaml -- python3 models/redis/redis_adapter.py
model: redis-expiry
otherwise: undefined
variables:
  strings: {type: {map: [string, string], max: 1}}
  sets: {type: {map: [string, {set: string, max: 3}], max: 1}}
  expiry: {type: {map: [string, int], max: 2}, hidden: true}
derived:
  exists: {params: {key: string}, value: key in strings or key in sets}
operations:
  SET:
    params: {key: string, value: string}
    ensures: {"strings[key]": value, sets: "drop(sets, key)", expiry: "drop(expiry, key)"}
  GET: {params: {key: string}, requires: key not in sets, returns: strings.get(key)}
  SADD:
    params: {key: string, member: string}
    cases:
      wrong: {requires: key in strings, error: WRONGTYPE}
      done:
        ensures: {"sets[key]": "sets.get(key, set()) | set(member)"}
        returns: 0 if member in sets.get(key, set()) else 1
  SPOP:
    params: {key: string}
    cases:
      wrong: {requires: key in strings, error: WRONGTYPE}
      none: {requires: key not in sets, returns: null}
      done:
        chooses: {member: string}
        where: member in sets[key]
        let: {is_last: "len(sets[key]) == 1"}
        ensures:
          sets: drop(sets, key) if is_last else put(sets, key, sets[key] - set(member))
          expiry: drop(expiry, key) if is_last else expiry
        returns: member
  PEXPIRE:
    params: {key: string, ms: [400, 800]}
    ensures: {expiry: "put(expiry, key, now + ms) if exists(key) else expiry"}
    returns: 1 if exists(key) else 0
  PERSIST:
    params: {key: string}
    ensures: {expiry: "drop(expiry, key)"}
    returns: 1 if key in expiry else 0
  PTTL:
    params: {key: string}
    returns: expiry[key] - now if key in expiry else -1 if exists(key) else -2
  expire:
    by: system
    hidden: true
    within: 0
    params: {key: string}
    requires: [key in expiry, "now > expiry[key]"]
    ensures: {strings: "drop(strings, key)", sets: "drop(sets, key)", expiry: "drop(expiry, key)"}
