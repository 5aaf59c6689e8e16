# java.util.ListIterator over an ArrayList.
model: list-iterator

types:
  Item: [a, b]

variables:
  items: {type: {seq: Item, max: 3}, initial: list()}
  nextIndex: {type: 0..3, initial: 0}
  # Where the element lies that remove() and set() would act on.
  last: {type: optional 0..2, initial: null, hidden: true}
  # The list was changed behind the iterator's back.
  outdated: {type: bool, initial: false, hidden: true}

operations:
  next:
    cases:
      outdated: {requires: outdated, error: ConcurrentModificationException}
      at-end: {requires: nextIndex == len(items), error: NoSuchElementException}
      moved:
        ensures: {nextIndex: nextIndex + 1, last: nextIndex}
        returns: items[nextIndex]

  previous:
    cases:
      outdated: {requires: outdated, error: ConcurrentModificationException}
      at-start: {requires: nextIndex == 0, error: NoSuchElementException}
      moved:
        ensures: {nextIndex: nextIndex - 1, last: nextIndex - 1}
        returns: items[nextIndex - 1]

  hasNext:
    returns: nextIndex < len(items)

  hasPrevious:
    returns: nextIndex > 0

  remove:
    cases:
      no-element: {requires: last == null, error: IllegalStateException}
      outdated: {requires: outdated, error: ConcurrentModificationException}
      removed:
        ensures:
          items: items[:last] + items[last + 1:]
          nextIndex: last
          last: null

  set:
    params: {item: Item}
    cases:
      no-element: {requires: last == null, error: IllegalStateException}
      outdated: {requires: outdated, error: ConcurrentModificationException}
      replaced:
        ensures:
          items: items[:last] + list(item) + items[last + 1:]

  add:
    params: {item: Item}
    cases:
      outdated: {requires: outdated, error: ConcurrentModificationException}
      added:
        ensures:
          items: items[:nextIndex] + list(item) + items[nextIndex:]
          nextIndex: nextIndex + 1
          last: null

  addToList:
    params: {item: Item}
    ensures:
      items: items + list(item)
      outdated: true

  newIterator:
    params: {at: 0..4}
    cases:
      outside: {requires: at > len(items), error: IndexOutOfBoundsException}
      made:
        ensures: {nextIndex: at, last: null, outdated: false}
