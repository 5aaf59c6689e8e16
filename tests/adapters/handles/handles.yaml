# Each adapter here is right, unless the variable FAULT says otherwise.
model: handles
classes:
  Handle: {attributes: {red: bool}}
  Twin: {max: 2, attributes: {old: {type: bool, hidden: true}}}  # two are first seen together
  Row: {max: 2, attributes: {id: 1..2}}                          # named by their place in a list
  File: {max: 1, attributes: {path: 1..2}}                       # named by their path
  Ticket: {max: 2, hidden: true}
objects:
  a:Twin: {old: true}
  b:Twin: {old: false}
  f:File: {path: 1}
operations:
  move: {params: {f: File}, post: {f: {path: 3 - f.path}}}
  open: {post: {h:Handle: {red: false}}}
  close: {params: {h: Handle}, delete: [h]}
  paint: {params: {h: Handle}, post: {h: {red: true}}}
  free: {pre: {t:Twin: {old: true}}, delete: [t]}
  addRow: {params: {text: 1..2}, forbid: {there: {r:Row: {id: text}}}, post: {r:Row: {id: text}}}
  dropRow: {params: {text: 1..2}, pre: {r:Row: {id: text}}, delete: [r]}
  issue: {post: {t:Ticket: {}}, returns: t}
  refusals: {error: 422, returns: {field: 1}}
