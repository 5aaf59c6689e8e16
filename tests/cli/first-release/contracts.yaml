model: library
types:
  Title: [Emma, Ulysses]
  Name: [ann, bob]
classes:
  Book: {max: 2, attributes: {title: Title}}
  Member: {max: 2, attributes: {name: Name}, links: {loans: many Book}}
operations:
  addBook:
    params: {title: Title}
    forbid:
      already-there: {'other:Book': {title: title}}
    post: {'b:Book': {title: title}}
  join:
    params: {name: Name}
    forbid:
      name-taken: {'other:Member': {name: name}}
    post: {'m:Member': {name: name}}
  lend:
    params: {name: Name, title: Title}
    pre: {'m:Member': {name: name}, 'b:Book': {title: title}}
    forbid: {on-loan: {requires: any(b in anyone.loans for anyone in Member)}}
    post: {m: {loans: b}}
    returns: len(m.loans) + 1
  giveBack:
    params: {title: Title}
    pre: {'m:Member': {loans: b}, 'b:Book': {title: title}}
    unlink: {m: {loans: b}}
invariants:
  one-borrower: all(sum(1 for m in Member if b in m.loans) <= 1 for b in Book)
goals:
  keen-reader: any(len(m.loans) == 2 for m in Member)
