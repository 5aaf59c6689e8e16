// node serve.js ADAPTER PACKAGE: the line protocol, on a port of the loopback address that it prints.
// One process serves many runs, since starting node takes longer than most of them.
const net = require('net');
const readline = require('readline');

const [adapter, installed] = process.argv.slice(2);
const open = require(`./${adapter}`);
const library = require(installed);

function serve(socket) {
  let system;
  const answer = (request) => {
    if (request.do === 'reset') system = open(library);
    if (request.do === 'observe') return { ok: true, state: system.observe() };
    if (request.do === 'call') return { ok: true, result: system[request.operation](request.args) ?? null };
    return { ok: true };
  };
  readline.createInterface({ input: socket }).on('error', () => socket.destroy()).on('line', (line) => {
    let reply;
    try {
      reply = answer(JSON.parse(line));
    } catch (error) {
      reply = { ok: false, code: error.code, error: error.message };
    }
    socket.write(`${JSON.stringify(reply)}\n`);
  });
}

const server = net.createServer({ noDelay: true }, serve);
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
