// Written by Prestate beside its JavaScript tests: the words for a system that chooses, speaks or
// waits.
//
// Such a test goes in turns. It acts or waits, and then holds all that it sees against each way that
// the model allows: it goes on after `expect` or `allow`, and is skipped after `skipIf`. Once it is
// in doubt about the way that the system took, what would fail it skips it.
"use strict";
const { Oracle, UNOBSERVED, fixture, show, takeActions } = require("./prestate.cjs");

const SLACK = 50; // milliseconds that a real clock may be late
const TRIES = 20;
const { setImmediate, setTimeout, Date: RealDate } = globalThis;

// Node's own mock timers run a chain of timers late, and not all of its versions move Date.
class FakeTimers {
  start() {
    this.now = 0;
    this.pending = new Set();
    const [origin, timers] = [RealDate.now(), this];
    const cancel = (timer) => this.pending.delete(timer);
    const fakes = {
      setTimeout: (run, delay, ...words) => this.#add(() => run(...words), delay, false),
      setInterval: (run, delay, ...words) => this.#add(() => run(...words), delay, true),
      clearTimeout: cancel,
      clearInterval: cancel,
      Date: class extends RealDate {
        static now = () => origin + timers.now;
        constructor(...parts) {
          super(...(parts.length > 0 ? parts : [origin + timers.now]));
        }
      },
    };
    this.real = Object.fromEntries(Object.keys(fakes).map((name) => [name, globalThis[name]]));
    Object.assign(globalThis, fakes);
    performance.now = () => this.now;
  }

  stop() {
    Object.assign(globalThis, this.real);
    delete performance.now;
  }

  #add(run, delay, repeats) {
    const timer = { run, repeats, ref: () => timer, unref: () => timer };
    timer.refresh = () => {
      timer.at = this.now + Math.max(1, Math.trunc(delay) || 1);
      this.pending.delete(timer);
      this.pending.add(timer);
      return timer;
    };
    return timer.refresh();
  }

  async advance(milliseconds) {
    for (const end = this.now + milliseconds; ;) {
      await new Promise(setImmediate);
      const next = [...this.pending].reduce((a, b) => (b.at < a.at ? b : a), { at: end + 1 });
      this.now = Math.min(next.at, end);
      if (next.at > end) return;
      if (next.repeats) next.refresh();
      else this.pending.delete(next);
      next.run();
    }
  }
}

const hasRealClock = (adapter) =>
  adapter.hasRealClock ?? !(adapter.constructor.fakeTimers || adapter.letTimePass);

function letTimePass(adapter, timers, milliseconds) {
  if (adapter.letTimePass) return adapter.letTimePass(milliseconds);
  if (adapter.constructor.fakeTimers) return timers.advance(milliseconds);
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

const takeOutputs = ({ outputs }) =>
  (Array.isArray(outputs) ? outputs.splice(0) : []).map((output) => ({ args: {}, ...output }));

class Skip extends Error {}

class OpenOracle extends Oracle {
  chosen = new Map();

  constructor(adapter, timers) {
    super(adapter);
    this.timers = timers;
    this.beginTurn();
  }

  beginTurn() {
    this.reply = {};
    this.seen = this.rejoined = this.strayed = null;
    this.allowed = [];
  }

  async act(call) {
    if (!this.isChecked) await this.expect();
    try {
      this.reply = { result: await call() };
    } catch (error) {
      this.reply = { error };
    }
  }

  async wait(milliseconds) {
    this.hasSlept = hasRealClock(this.adapter);
    const slack = this.hasSlept ? SLACK : 0;
    await letTimePass(this.adapter, this.timers, milliseconds + slack);
  }

  bind(name, path) {
    const part = (value, key) =>
      (value === UNOBSERVED ? value : typeof value?.get === "function" ? value.get(key) : value?.[key]);
    this.chosen.set(name, path.reduce(part, this.reply.result));
    if (this.chosen.get(name) === UNOBSERVED) this.doubt = `the adapter does not tell ${name}`;
  }

  chosenText(name) {
    return typeof this.chosen.get(name) === "string" ? this.chosen.get(name) : "";
  }

  chosenBigInt(name) {
    const value = this.chosen.get(name);
    return typeof value === "bigint" || Number.isInteger(value) ? BigInt(value) : 0n;
  }

  chosenNumber(name) {
    return Number(this.chosenBigInt(name));
  }

  // Gives what is known after that way, or what speaks against it.
  async attempt(expectations) {
    this.seen ??= { state: await this.adapter.observe(), outputs: takeOutputs(this.adapter),
      actions: takeActions(this.adapter) };
    const after = Object.assign(this.copy(), { outputs: [...this.seen.outputs], actions: [] });
    try {
      after.given(...expectations);
      if (after.outputs.length > 0) {
        throw new Error(`expected no further output, actual ${show(after.outputs[0])}`);
      }
      if (this.hasActions && this.isChecked) {
        after.checkResult(after.actions, this.seen.actions, "the actions");
      }
      after.compareState(this.seen.state);
      return { after };
    } catch (error) {
      return { error };
    }
  }

  async allow(words, ...expectations) {
    this.allowed.push(words);
    this.rejoined ??= (await this.attempt(expectations)).after;
  }

  async skipIf(words, ...expectations) {
    this.allowed.push(words);
    if ((await this.attempt(expectations)).after) this.strayed = words;
  }

  fail(error) {
    const skip = (why) => Object.assign(new Skip(why), { hasSlept: this.hasSlept });
    if (this.strayed) throw skip(`the system took another way: ${this.strayed}`);
    if (this.doubt) throw skip(`the system may have taken another way: ${this.doubt}`);
    if (this.allowed.length === 0) throw error;
    throw new Error(`${error?.message}\nnor does any other way fit: ${this.allowed.join("; ")}`,
      { cause: error });
  }

  async expect(...expectations) {
    const { after, error } = this.rejoined ? { after: this.rejoined } : await this.attempt(expectations);
    if (!after) this.fail(error);
    if (this.strayed) this.doubt = `what the adapter reports also fits ${this.strayed}`;
    const { names, variables, active, objects } = after;
    Object.assign(this, { names, variables, active, objects, isChecked: true });
    this.beginTurn();
  }

  async step(call, ...expectations) {
    await this.act(call);
    await this.expect(...expectations);
  }
}

// A system that lawfully left a test's path may keep to it next time. Tries on a real clock would
// each sleep. A test of Jest cannot skip itself, and must seem to have no parameter.
function openFixture(Adapter, initially, timers = new FakeTimers()) {
  return (body) => async (...given) => {
    let skip;
    for (let tries = 0; tries < TRIES && !skip?.hasSlept; tries++) {
      try {
        return await fixture(Adapter, initially, timers, OpenOracle)(body)();
      } catch (error) {
        if (!(error instanceof Skip)) throw error;
        skip = error;
      }
    }
    if (given[0]?.skip) given[0].skip(skip.message);
    else console.warn(`Skipped: ${skip.message}`);
  };
}

const says = (operation, args) => (oracle) => {
  const output = oracle.outputs.shift();
  if (output?.operation !== operation) {
    throw new Error(`expected the output ${operation}, actual ${output ? show(output) : "none"}`);
  }
  oracle.checkResult(args, output.args, `the output ${operation}`);
};

const isNoneOf = (name, others) => (oracle) => {
  const value = oracle.chosen.get(name);
  if (others.some((other) => oracle.names.agree(other, value))) {
    throw new Error(`${name}: expected a new value, actual ${show(value)}`);
  }
};

const rests = () => () => {};
const unsure = () => (oracle) => (oracle.doubt = "the model allows more than a test can list");

const needsFakeClock = () => (oracle) => {
  if (hasRealClock(oracle.adapter)) {
    oracle.doubt = "only 'prestate run' can judge deadlines on a real clock";
  }
};

module.exports = {
  isNoneOf, needsFakeClock, openFixture, rests, says, unsure,
  FakeTimers, hasRealClock, letTimePass, takeOutputs,
};
