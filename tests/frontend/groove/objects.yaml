# Inheritance, single links that may be null, multiobjects, nested sub-rules and counting.
model: objects
classes:
  Box: {max: 2, attributes: {full: bool}, links: {items: many Item, best: Item, other: Item}}
  Item: {max: 3, attributes: {weight: 0..1}}
  Gem: {extends: Item, max: 2}
objects:
  a:Box: {full: false, items: t, best: t}
  t:Item: {weight: 1}
operations:
  open:
    requires: all(len(x.items) > 0 for x in Box)
    post: {b:Box: {full: false}}
  discard:
    params: {b: Box}
    requires: b.best == b.other or not b.full
    delete: [b]
  swap:
    params: {b: Box}
    post: {b: {best: b.other, other: b.best, full: sum(x.weight for x in b.items) > 0}}
  cut:
    params: {b: Box}
    each:
      plain:
        pre: {i:Item: {}, b: {items: i}}
        requires: i not in Gem
        delete: [i]
        each:
          owner:
            pre: {c:Box: {}}
            forbid: {has-one: {c: {best: g}, g:Gem: {}}}
            post: {new:Gem: {weight: i.weight}, c: {best: new}}
  gather:
    params: {b: Box}
    pre: {loose:Gem+: {weight: 1}}
    post: {b: {items: loose}, loose: {weight: 0 if b.best == null else b.best.weight - 1}}
  forget:
    params: {gone: stale Item, again: stale Item}
    requires: gone == again
    pre: {spare:Gem*: {}}
    delete: [spare]
goals:
  one-full: sum(1 for b in Box if b.full) == 1
  gem-in-box: {pre: {b:Box: {items: g}, g:Gem: {weight: 0}}}
