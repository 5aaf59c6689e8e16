# The adapters here were written for the first release, and must pass as they are. So must those of
# the examples in models/.
model: released
classes:
  Row: {max: 2, attributes: {id: 1..2}}
operations:
  refusals:
    params: {n: 1..2}
    returns: 1
    cases:
      known: {pre: {r:Row: {id: n}}, delete: [r], error: GONE}
      added: {post: {r:Row: {id: n}}}
