# All that a system may do by itself: it invents tokens, draws prizes, ships them, and goes dark.
# The adapters beside it resolve each choice at random, from SEED; FAULT plants a fault,
# but `calm` only keeps it from ever being busy.
model: kiosk
types: {Prize: [pen, mug]}
variables:
  tokens: {type: {set: string, max: 2}}
  prizes: {type: {set: Prize}}
  won: {type: {set: Prize}, hidden: true}
operations:
  login:
    chooses: {token: string}
    where: token not in tokens
    ensures: {tokens: tokens | set(token)}
    returns: {token: token}
  logout:
    params: {token: string}
    cases:
      known: {requires: token in tokens, ensures: {tokens: tokens - set(token)}}
      unknown: {error: [ENOENT, EINVAL]}
  stock:
    params: {prize: Prize}
    outcomes:
      kept: {ensures: {prizes: prizes | set(prize)}}
      busy: {requires: Lit, error: EBUSY}
  draw:
    chooses: {prize: Prize}
    where: prize in prizes
    ensures: {prizes: prizes - set(prize), won: won | set(prize)}
    returns: prize
  shipped:
    by: system
    params: {prize: Prize}
    requires: prize in won
    ensures: {won: won - set(prize)}
  touch: {}
goals:
  crowded: len(tokens) == 2
machine:
  initial: Dark
  states: {Dark: {}, Lit: {}}
  transitions:
    wake: {from: Dark, event: touch, to: Lit}
    stay: {from: Lit, event: touch, to: Lit}
    dim: {from: Lit, after: 30min..40min, to: Dark}
