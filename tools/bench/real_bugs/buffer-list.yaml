# bl, a list of buffers that reads as one.
model: buffer-list
otherwise: undefined

types:
  Byte: 1..3
  Place: 0..16

variables:
  bytes: {type: {seq: Byte, max: 16}}

operations:
  append:
    params:
      more: {seq: Byte, max: 4}
    requires: len(more) > 0
    ensures:
      bytes: bytes + more

  consume:
    params: {count: Place}
    requires: count <= len(bytes)
    ensures:
      bytes: bytes[count:]

  get:
    params: {at: Place}
    requires: at < len(bytes)
    returns: bytes[at]

  slice:
    params: {start: Place, end: Place}
    requires: start <= end <= len(bytes)
    returns: bytes[start:end]

  shallowSlice:
    params: {start: Place, end: Place}
    requires: start < end <= len(bytes)
    returns: bytes[start:end]

  duplicate:
    returns: bytes

  length:
    returns: len(bytes)
