# A web service. Each operation has a request, so no adapter is needed. The tests create and delete,
# so give them a server that is meant for tests. For an OpenAPI file, use: prestate init openapi
# Try: prestate check FILE, then prestate run FILE --url http://localhost:PORT
model: notes

otherwise: undefined       # a call that is not enabled is never made

types:
  Title: {string: '\S+', max: 20}

classes:
  Note:
    max: 2                 # how many may exist at once
    hidden: true           # tests see notes only through results
    attributes: {title: Title}

operations:
  create:
    request: POST /notes   # parameters that are not in the path make the JSON body
    params: {title: Title}
    post:
      note:Note: {title: title}
    returns: {id: note}    # the server invents the id, and later requests use it

  read:
    request: GET /notes/{note}
    params: {note: Note}
    returns: {id: note, title: note.title}

  remove:
    request: {send: 'DELETE /notes/{note}', status: 204}
    params: {note: Note}
    delete: [note]

  readRemoved:
    request: GET /notes/{note}
    params: {note: stale Note}   # the id of one that was deleted
    error: 404
