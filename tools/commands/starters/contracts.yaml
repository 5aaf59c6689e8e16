# Visual contracts: the state is a graph of objects, and each operation rewrites a part of it.
# Try: prestate check FILE, then prestate generate FILE
model: library

types:
  Title: [Emma, Ulysses]   # a few telling values are enough
  Name: [ann, bob]

classes:
  Book:
    max: 2                 # how many may exist at once
    attributes: {title: Title}
  Member:
    max: 2
    attributes: {name: Name}
    links: {loans: many Book}

operations:
  addBook:
    params: {title: Title}
    forbid:                # refused if one of these patterns is found
      already-there:
        other:Book: {title: title}
    post:                  # name:Class creates an object
      b:Book: {title: title}

  join:
    params: {name: Name}
    forbid:
      name-taken:
        other:Member: {name: name}
    post:
      m:Member: {name: name}

  lend:
    params: {name: Name, title: Title}
    pre:                   # the objects that must be there
      m:Member: {name: name}
      b:Book: {title: title}
    forbid:
      on-loan:
        requires: any(b in anyone.loans for anyone in Member)
    post:                  # a bare name changes an object; a 'many' link is added to
      m: {loans: b}
    returns: len(m.loans) + 1   # expressions read the state before the call

  giveBack:
    params: {title: Title}
    pre:
      m:Member: {loans: b}
      b:Book: {title: title}
    unlink:
      m: {loans: b}

invariants:                # must hold in every state that can be reached
  one-borrower: all(sum(1 for m in Member if b in m.loans) <= 1 for b in Book)

goals:                     # states that the tests should reach
  keen-reader: any(len(m.loans) == 2 for m in Member)
