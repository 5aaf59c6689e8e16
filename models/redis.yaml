# Redis: strings, lists, sets, hashes and transactions. The adapter starts a server of its own.
#   prestate run models/redis.yaml -- python3 models/redis/redis_adapter.py
model: redis
types:
  Kind: [none, aString, aList, aSet, aHash]
variables:
  strings: {type: {map: [string, string], max: 2}}
  lists: {type: {map: [string, {seq: string, max: 3}], max: 1}}
  sets: {type: {map: [string, {set: string, max: 2}], max: 1}}
  hashes: {type: {map: [string, {map: [string, string], max: 2}], max: 1}}
  queue: {type: {optional: {seq: {record: {key: string, value: string}}, max: 2}}, hidden: true}
functions:
  most: 9223372036854775807
  least: -9223372036854775808
  bytes:
    params: {s: string}
    value: len(s) + sum(s[i] >= x for i in range(64) if i < len(s)
      for x in ['\u0080', '\u0800', '\U00010000'])
  is_integer:
    params: {s: string}
    value: matches(s, '0|-?[1-9][0-9]{0,17}') or matches(s, '-?[1-9][0-9]{18}')
      and s <= str(least if s < '0' else most)
  overflows:
    params: {n: int, by: int}
    value: by > most - n if n > 0 else by < least - n
derived:
  kind:
    params: {k: string}
    value: aString if k in strings else aList if k in lists else aSet if k in sets
      else aHash if k in hashes else none
otherwise: undefined
operations:
  SET:
    params: {key: string, value: string}
    ensures: {"strings[key]": value, lists: "drop(lists, key)", sets: "drop(sets, key)",
              hashes: "drop(hashes, key)"}
  GET:
    params: {key: string}
    cases:
      done: {requires: "kind(key) in [none, aString]", returns: strings.get(key)}
      wrong: {error: WRONGTYPE}
  APPEND:
    params: {key: string, value: string}
    requires: kind(key) in [none, aString]
    let: {longer: "strings.get(key, '') + value"}
    ensures: {"strings[key]": longer}
    returns: bytes(longer)
  INCRBY:
    params: {key: string, by: int}
    let: {old: "strings.get(key, '0')"}
    cases:
      wrong: {requires: "kind(key) not in [none, aString]", error: WRONGTYPE}
      text: {requires: not is_integer(old), error: ERR}
      overflow: {requires: "overflows(int(old), by)", error: ERR}
      done: {ensures: {"strings[key]": str(int(old) + by)}, returns: int(old) + by}
  RPUSH:
    params: {key: string, value: string}
    let: {items: "lists.get(key, []) + [value]"}
    cases:
      wrong: {requires: "kind(key) not in [none, aList]", error: WRONGTYPE}
      done: {ensures: {"lists[key]": items}, returns: len(items)}
  LREM:  # the first `count` that are equal; if that is negative the last, and if 0 all
    params: {key: string, count: -2..2, value: string}
    requires: key in lists
    let:
      items: lists[key]
      left: list(items[i] for i in range(3) if i < len(items) and (items[i] != value or
        0 < abs(count) <= (items[:i] if count > 0 else items[i + 1:]).count(value)))
    ensures: {lists: "put(lists, key, left) if len(left) > 0 else drop(lists, key)"}
    returns: len(items) - len(left)
  SADD:
    params: {key: string, member: string}
    requires: kind(key) in [none, aSet]
    ensures: {"sets[key]": "sets.get(key, set()) | set(member)"}
    returns: 0 if member in sets.get(key, set()) else 1
  SMEMBERS: {params: {key: string}, requires: key in sets, returns: "sets[key]"}
  HSET:
    params: {key: string, field: string, value: string}
    requires: kind(key) in [none, aHash]
    ensures: {"hashes[key]": "put(hashes.get(key, map()), field, value)"}
    returns: 0 if field in hashes.get(key, map()) else 1
  HGET: {params: {key: string, field: string}, requires: key in hashes,
         returns: "hashes[key].get(field)"}
  # A second client's transaction, of which nothing shows until EXEC. QUEUE is a SET within it.
  MULTI: {requires: queue is null, ensures: {queue: list()}}
  QUEUE:
    params: {key: string, value: string}
    requires: queue is not null
    ensures: {queue: "queue + [record(key=key, value=value)]"}
  EXEC:
    requires: [queue is not null, "all(kind(x.key) in [none, aString] for x in queue)"]
    let: {first: "put(strings, queue[0].key, queue[0].value) if len(queue) > 0 else strings"}
    ensures:
      strings: put(first, queue[1].key, queue[1].value) if len(queue) > 1 else first
      queue: null
    returns: list('OK' for x in queue)
  DISCARD: {requires: queue is not null, ensures: {queue: null}}
