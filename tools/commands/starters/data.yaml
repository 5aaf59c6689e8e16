# Real data: text, 64-bit integers and collections. Tests are planned on plain values, and then
# made with awkward ones, such as the empty text, "007" and 2^53 + 1.
# Try: prestate check FILE, then prestate generate FILE
model: scores

types:
  Player: {string: '.+', max: 20}   # any text that matches as a whole

variables:
  best: {type: {map: [Player, int], max: 2}}   # max bounds the search; it is not behaviour

operations:
  submit:
    params: {who: Player, score: int}
    cases:                 # the first that is enabled is taken
      beaten:
        requires: who in best and score <= best[who]
        returns: false
      record:
        ensures:
          best[who]: score # assigns one part of a map, a sequence or a record
        returns: true

  lookUp:
    params: {who: Player}
    returns: best.get(who, null)

  forget:
    params: {who: Player}
    requires: who in best  # else the call is refused
    ensures:
      best: drop(best, who)

goals:                     # states that the tests should reach
  tie: any(p != q and best[p] == best[q] for p in best for q in best)
