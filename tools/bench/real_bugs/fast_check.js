// node fast_check.js PACKAGE SIZE SEEDS < OPERATIONS: for each seed, a line of JSON with the runs
// that fast-check's model-based testing makes. tests/faults/referee.c says what the numbers mean.
const [installed, size, seeds] = process.argv.slice(2);
const fc = require(installed);

const MOST_COMMANDS = 10000;
const RUNS = 2000;

const operations = require('fs').readFileSync(0, 'utf8').split('\n').slice(0, -1);
const commands = operations.map((line, operation) => {
  const counts = line.split(' ').filter(Boolean).map(Number);
  const args = counts.map((count) => (count > 0 ? fc.integer({ min: 0, max: count - 1 }) : fc.nat()));
  return fc.tuple(...args).map((numbers) => ({ call: [operation, ...numbers], check: () => true, run() {} }));
});

for (let seed = 1; seed <= Number(seeds); seed++) {
  const runs = [];
  let total = 0;
  const record = (run) => {
    runs.push([...run].map(({ cmd }) => cmd.call));
    total += runs.at(-1).length;
    return total < MOST_COMMANDS;
  };
  const sized = fc.commands(commands, size === 'default' ? {} : { size });
  fc.check(fc.property(sized, record), { seed, numRuns: RUNS, endOnFailure: true });
  console.log(JSON.stringify(runs));
}
