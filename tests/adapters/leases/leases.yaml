# Leases with a count of holders. The last to let go closes the lease.
model: leases
classes:
  Lease: {max: 3, attributes: {holders: 0..3}}
variables:
  closed: {type: 0..3, initial: 0}
operations:
  open: {post: {"l:Lease": {holders: 1}}, returns: l}
  share:
    params: {l: Lease}
    requires: l.holders > 0
    post: {l: {holders: l.holders + 1}}
  release:
    params: {l: Lease}
    cases:
      gone: {requires: l.holders == 0, error: CLOSED}
      last: {requires: l.holders == 1, post: {l: {holders: 0}}, ensures: {closed: closed + 1}}
      shared: {post: {l: {holders: l.holders - 1}}}
