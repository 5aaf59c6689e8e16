# memfs, a file system in memory. A place is a folder and a name in it.
# Only calls that POSIX accepts, or refuses for one clear reason, are modelled.
model: memfs
otherwise: undefined

types:
  Name: [a, b]
  Text: [x, y]

classes:
  Entry:
    abstract: true
    max: 6
    attributes: {name: Name}
    links: {parent: Folder}
  Folder: {extends: Entry, max: 4}
  File: {extends: Entry, max: 3, attributes: {text: Text}}

objects:
  root:Folder: {name: a}

operations:
  mkdir:
    params: {folder: Folder, name: Name}
    cases:
      taken: {requires: 'any(e.parent == folder and e.name == name for e in Entry)', error: EEXIST}
      made:
        post:
          new:Folder: {name: name, parent: folder}

  writeFile:
    params: {folder: Folder, name: Name, text: Text}
    cases:
      on-folder: {pre: {old:Folder: {parent: folder, name: name}}, error: EISDIR}
      replaced:
        pre: {old:File: {parent: folder, name: name}}
        post: {old: {text: text}}
      created:
        post:
          new:File: {name: name, parent: folder, text: text}

  readFile:
    params: {file: File}
    returns: file.text

  exists:
    params: {folder: Folder, name: Name}
    returns: any(e.parent == folder and e.name == name for e in Entry)

  readdir:
    params: {folder: Folder}
    returns: sum(e.parent == folder for e in Entry)

  realpath: # whether it is the path by which the entry was reached
    params: {entry: Entry}
    returns: true

  unlink:
    params: {file: File}
    delete: [file]

  rmdir:
    params: {folder: Folder}
    requires: folder.parent != null
    cases:
      not-empty: {requires: any(e.parent == folder for e in Entry), error: ENOTEMPTY}
      removed: {delete: [folder]}

  rename:
    params: {entry: Entry, folder: Folder, name: Name}
    requires:
      - entry.parent != null
      - all(above != entry for above in closure(folder, parent))
      - not any(e.parent == folder and e.name == name for e in Entry)
    post:
      entry: {parent: folder, name: name}

  copyFile:
    params: {file: File, folder: Folder, name: Name}
    requires: not any(e.parent == folder and e.name == name for e in Entry)
    post:
      new:File: {name: name, parent: folder, text: file.text}
