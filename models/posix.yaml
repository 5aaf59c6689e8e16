# POSIX file descriptors. Only the folder's listing can be observed: offsets, modes and contents
# show in what later calls return.
model: posix

types:
  Name: [a, b]
  Mode: [reading, writing, both]
  Byte: [x, y]

classes:
  Entry:
    max: 2
    attributes: {name: Name}
    links: {file: File}
  File:
    max: 2
    hidden: true
    attributes: {content: {seq: Byte, max: 2}}
  # What open() makes and dup() shares.
  Description:
    max: 2
    hidden: true
    attributes: {mode: Mode, offset: 0..2}
    links: {file: File}
  Descriptor:
    max: 2
    hidden: true
    links: {description: Description}

operations:
  create:
    params: {name: Name}
    cases:
      exists:
        pre:
          e:Entry: {name: name}
        error: EEXIST
      new:
        post:
          f:File: {content: list()}
          e:Entry: {name: name, file: f}
          d:Description: {mode: both, offset: 0, file: f}
          fd:Descriptor: {description: d}
        returns: fd

  open:
    params: {name: Name, mode: Mode}
    cases:
      found:
        pre:
          e:Entry: {name: name, file: f}
          f:File: {}
        post:
          d:Description: {mode: mode, offset: 0, file: f}
          fd:Descriptor: {description: d}
        returns: fd
      missing: {error: ENOENT}

  # The file lives on while it is open.
  unlink:
    params: {name: Name}
    cases:
      found:
        pre:
          e:Entry: {name: name}
        delete: [e]
      missing: {error: ENOENT}

  write:
    params: {fd: Descriptor, byte: Byte}
    pre:
      fd: {description: d}
      d:Description: {file: f}
      f:File: {}
    cases:
      read-only:
        requires: d.mode == reading
        error: EBADF
      written:
        let:
          head: f.content[:d.offset]
          tail: f.content[d.offset + 1:]
        post:
          f:
            content: head + list(byte) + tail
          d: {offset: d.offset + 1}

  read:
    params: {fd: Descriptor}
    pre:
      fd: {description: d}
      d:Description: {file: f}
      f:File: {}
    cases:
      write-only:
        requires: d.mode == writing
        error: EBADF
      at-end:
        requires: d.offset >= len(f.content)
        returns: "null"
      some:
        post:
          d: {offset: d.offset + 1}
        returns: f.content[d.offset]

  rewind:
    params: {fd: Descriptor}
    pre:
      fd: {description: d}
      d:Description: {}
    post:
      d: {offset: 0}

  dup:
    params: {fd: Descriptor}
    post:
      copy:Descriptor: {description: fd.description}
    returns: copy

  dup2:
    params: {old: Descriptor, new: Descriptor}
    same: [[old, new]]
    post:
      new: {description: old.description}
    each:
      replaced:
        pre:
          d:Description: {}
        requires: [d == new.description, d != old.description]
        delete: [d]
    returns: new

  close:
    params: {fd: Descriptor}
    each:
      unshared:
        pre:
          d:Description: {}
        requires: all((o.description == d) == (o == fd) for o in Descriptor)
        delete: [d]
    delete: [fd]

  closeAgain:
    params: {fd: stale Descriptor}
    cases:
      closed: {error: EBADF}

  readClosed:
    params: {fd: stale Descriptor}
    cases:
      closed: {error: EBADF}

goals:
  unlinked-but-open: len(Entry) == 0 and any(len(d.file.content) > 0 for d in Description)
  shared-offset: len(Descriptor) == 2 and len(Description) == 1 and all(d.offset > 0 for d in Description)
