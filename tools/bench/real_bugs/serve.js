// node serve.js ADAPTER PACKAGE_FOLDER [--listen]: the line protocol, on standard input and output,
// or on a port of the loopback address that it prints. There one process serves many runs, since
// starting node takes longer than most of them.
const net = require('net');
const path = require('path');
const readline = require('readline');

const [adapter, installed, listens] = process.argv.slice(2);
const open = require(`./${adapter}`);
const library = require(path.resolve(installed));

function serve(input, output = input) {
  let system;
  const answer = (request) => {
    if (request.do === 'reset') system = open(library);
    if (request.do === 'observe') return { ok: true, state: system.observe() };
    if (request.do === 'call') return { ok: true, result: system[request.operation](request.args) ?? null };
    return { ok: true };
  };
  readline.createInterface({ input }).on('error', () => input.destroy()).on('line', (line) => {
    let reply;
    try {
      reply = answer(JSON.parse(line));
    } catch (error) {
      reply = { ok: false, code: error.code, error: error.message };
    }
    output.write(`${JSON.stringify(reply)}\n`);
  });
}

if (listens) {
  const server = net.createServer({ noDelay: true }, serve);
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));
} else {
  serve(process.stdin, process.stdout);
}
