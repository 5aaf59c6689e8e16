model: accounts
types: {Account: 0..2, Amount: 1..3}
variables:
  balance: {params: {a: Account}, type: 0..9, initial: 0, hidden: true}
operations:
  deposit:
    params: {a: Account, n: Amount}
    ensures: {balance(a): balance(a) + n}
  withdraw:
    params: {a: Account, n: Amount}
    requires: balance(a) >= n
    ensures: {balance(a): balance(a) - n}
  transfer:
    params: {a: Account, b: Account, n: Amount}
    requires: [a != b, balance(a) >= n]
    ensures: {balance(a): balance(a) - n, balance(b): balance(b) + n}
  look: {params: {a: Account}, returns: balance(a)}
  total: {returns: sum(balance(a) for a in Account)}
