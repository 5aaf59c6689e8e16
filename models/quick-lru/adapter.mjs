// quick-lru behind the line protocol, on a fake clock. The argument is the package's folder.
import {resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {pathToFileURL} from 'node:url';

const {default: QuickLRU} = await import(pathToFileURL(resolve(process.argv[2], 'index.js')));
const START = Date.now();
let now = START;
let cache;
Date.now = () => now;

function call(operation, {key, value, maxAge}) {
  if (operation.startsWith('set')) {
    cache.set(key, value, maxAge && {maxAge});
    return null;
  }
  return operation === 'keys' ? [...cache.keys()] : cache[operation](key);
}

for await (const line of createInterface({input: process.stdin})) {
  const request = JSON.parse(line);
  const reply = {ok: true};
  if (request.do === 'reset') {
    now = START;
    cache = new QuickLRU({maxSize: 100, maxAge: 3600000});
  } else if (request.do === 'wait') {
    now += request.ms;
  } else if (request.do === 'observe') {
    reply.state = {};
  } else {
    reply.result = call(request.operation, request.args);
  }
  console.log(JSON.stringify(reply));
}
