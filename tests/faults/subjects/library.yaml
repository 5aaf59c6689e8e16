# A lending library as contracts. How long a book has been out cannot be observed.
model: library

types:
  MemberId: 1..2
  Isbn: 1..2

classes:
  Member:
    max: 2
    attributes: {id: MemberId, fine: 0..3}
    links: {loans: many Book, wish: Book}
  Book:
    max: 2
    attributes:
      isbn: Isbn
      days: {type: 0..3, hidden: true}
      renewed: {type: bool, hidden: true}

operations:
  join:
    params: {id: MemberId}
    forbid: {known: {m:Member: {id: id}}}
    post: {n:Member: {id: id, fine: 0}}
  leave:
    params: {id: MemberId}
    pre: {m:Member: {id: id, fine: 0}}
    requires: len(m.loans) == 0
    delete: [m]
  buy:
    params: {isbn: Isbn}
    forbid: {known: {b:Book: {isbn: isbn}}}
    post: {n:Book: {isbn: isbn, days: 0, renewed: false}}
  lend:
    params: {id: MemberId, isbn: Isbn}
    pre: {m:Member: {id: id}, b:Book: {isbn: isbn}}
    requires: [m.fine < 2, not any(b in x.loans for x in Member)]
    forbid: {promised: {other:Member: {wish: b}}}
    post: {m: {loans: b}}
    unlink: {m: {wish: b}}
  reserve:
    params: {id: MemberId, isbn: Isbn}
    pre: {m:Member: {id: id}, b:Book: {isbn: isbn}, holder:Member: {loans: b}}
    post: {m: {wish: b}}
  night:
    each:
      loan:
        pre: {m:Member: {loans: b}, b:Book: {}}
        post: {b: {days: "min(b.days + 1, 3)"}}
  renew:
    params: {isbn: Isbn}
    pre: {m:Member: {loans: b}, b:Book: {isbn: isbn, renewed: false}}
    requires: b.days <= 1
    forbid: {wanted: {other:Member: {wish: b}}}
    post: {b: {days: 0, renewed: true}}
  giveBack:
    params: {isbn: Isbn}
    pre: {m:Member: {loans: b}, b:Book: {isbn: isbn}}
    let: {due: "max(b.days - 1, 0)"}
    unlink: {m: {loans: b}}
    post: {m: {fine: m.fine + due}, b: {days: 0, renewed: false}}
    returns: due
  pay:
    params: {id: MemberId, amount: 1..2}
    pre: {m:Member: {id: id}}
    requires: amount <= m.fine
    post: {m: {fine: m.fine - amount}}
