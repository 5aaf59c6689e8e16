# Transactions and savepoints of SQLite, on a table with one cell. A second connection sees what has
# been committed.
model: sqlite

types:
  Value: 0..2
  Name: [a, b]

variables:
  value: {type: Value, initial: 0}
  committed: {type: Value, initial: 0}
  inTransaction: {type: bool, initial: false}
  # Started by BEGIN, rather than by the outermost savepoint.
  begun: {type: bool, initial: false, hidden: true}
  names: {type: {seq: Name, max: 3}, initial: list(), hidden: true}
  saved: {type: {seq: Value, max: 3}, initial: list(), hidden: true}

operations:
  update:
    params: {to: Value}
    ensures:
      value: to
      committed: committed if inTransaction else to

  begin:
    requires: not inTransaction
    ensures: {inTransaction: true, begun: true}

  commit:
    requires: inTransaction
    ensures:
      committed: value
      inTransaction: false
      begun: false
      names: list()
      saved: list()

  rollback:
    requires: inTransaction
    ensures:
      value: committed
      inTransaction: false
      begun: false
      names: list()
      saved: list()

  savepoint:
    params: {name: Name}
    ensures:
      inTransaction: true
      names: names + list(name)
      saved: saved + list(value)

  # Of several savepoints with one name, the latest is meant.
  release:
    params: {name: Name}
    requires: name in names
    let:
      at: rindex(names, name)
      commits: at == 0 and not begun
    ensures:
      names: names[:at]
      saved: saved[:at]
      inTransaction: not commits
      committed: value if commits else committed

  # The savepoint itself stays.
  rollbackTo:
    params: {name: Name}
    requires: name in names
    let:
      at: rindex(names, name)
    ensures:
      value: saved[at]
      names: names[:at + 1]
      saved: saved[:at + 1]
