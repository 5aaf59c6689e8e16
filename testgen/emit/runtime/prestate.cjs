// Written by Prestate beside its JavaScript tests: what they and their adapter are written in.
//
// A step of a test makes a call, says what it answers and what it changes, and then checks the whole
// state. Tests call objects by names of their own, which the Oracle pairs with the system's.
"use strict";
const { inspect } = require("node:util");

const UNOBSERVED = Symbol.for("prestate.unobserved");

class Refused extends Error {
  constructor(code, result) {
    super(code === undefined ? "refused" : `refused with ${code}`);
    this.name = "Refused";
    this.code = code;
    this.result = result;
  }
}

class Ref {
  constructor(name) {
    this.name = name;
  }
}

// A test runner may give the system other built-in classes than ours, so instanceof will not do.
const isA = (kind, value) => Object.prototype.toString.call(value) === `[object ${kind}]`;
const isObject = (value) => typeof value === "object" && value !== null;
const entriesOf = (value) => (isA("Map", value) ? [...value] : Object.entries(value));
const show = (value) => inspect(value, { depth: null, breakLength: Infinity });

// 17 and "17" are one name, since the keys of a plain object are strings.
const keyOf = (own) => (isObject(own) ? own : String(own));

// A copy, with no Ref in it.
function withNames(value, nameOf) {
  const copy = (part) => withNames(part, nameOf);
  if (value instanceof Ref) return nameOf(value.name);
  if (Array.isArray(value)) return value.map(copy);
  if (isA("Set", value)) return new Set([...value].map(copy));
  if (isA("Map", value)) return new Map([...value].map(copy));
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(copy)) : value;
}

function hasObjects(value) {
  let has = false;
  withNames(value, () => (has = true));
  return has;
}

// The system's names for a test's objects. An object gets one from a result or from the first
// observation that has it, and keeps it. Where several that look alike appear together, each has
// some possible names and a guess among them.
class Names {
  own = new Map();
  possible = new Map(); // just the own name, once that is settled
  renamable = new Set(); // the classes whose objects need not keep their names
  moving = []; // may take another name, if the next observation lacks theirs

  settle(name, own) {
    this.own.set(name, own);
    this.possible.set(name, [own]);
  }

  countPossible(name) {
    return this.possible.get(name)?.length ?? 0;
  }

  isPossible(name, own) {
    return this.possible.get(name)?.some((other) => keyOf(other) === keyOf(own)) ?? true;
  }

  dropGuesses() {
    for (const name of this.possible.keys()) if (this.countPossible(name) > 1) this.own.delete(name);
  }

  // What is passed is no longer a guess.
  of(name) {
    if (!this.own.has(name)) return name;
    this.settle(name, this.own.get(name));
    return this.own.get(name);
  }

  // From a result that agrees. A set does not tell which of its names is whose.
  learn(expected, actual) {
    if (actual === UNOBSERVED) return;
    if (expected instanceof Ref) return this.settle(expected.name, actual);
    if (!isObject(expected) || isA("Set", expected)) return;
    const parts = new Map(entriesOf(actual));
    for (const [key, part] of entriesOf(expected)) if (parts.has(key)) this.learn(part, parts.get(key));
  }

  // An object that has no name yet agrees with any that is possible.
  agree(expected, actual) {
    if (actual === UNOBSERVED) return true;
    if (expected === null || actual === null || actual === undefined) {
      return expected === (actual ?? null);
    }
    if (expected instanceof Ref) {
      return this.own.has(expected.name)
        ? keyOf(this.own.get(expected.name)) === keyOf(actual)
        : this.isPossible(expected.name, actual);
    }
    if (isObject(expected)) return isObject(actual) && this.#itemsAgree(expected, actual);
    const isWhole = (value) => typeof value === "bigint" || Number.isInteger(value);
    return isWhole(expected) && isWhole(actual)
      ? BigInt(expected) === BigInt(actual)
      : expected === actual;
  }

  #itemsAgree(expected, actual) {
    const isList = Array.isArray(actual);
    if (Array.isArray(expected)) {
      return isList && expected.length === actual.length
        && expected.every((item, i) => this.agree(item, actual[i]));
    }
    if (isA("Set", expected)) {
      return (isList || isA("Set", actual)) && this.#agreeInAnyOrder([...expected], [...actual]);
    }
    if (isA("Set", actual) || (isList && !isA("Map", expected))) return false;
    const keyed = isA("Map", actual) || isList ? (key) => key : (key) => keyOf(key);
    return this.#agreeInAnyOrder(
      entriesOf(expected).map(([key, part]) => [keyed(key), part]),
      isList ? actual : entriesOf(actual));
  }

  #agreeInAnyOrder(items, owns) {
    return items.length === owns.length
      && items.every((item) => owns.some((own) => this.agree(item, own)));
  }

  differences(what, expected, actual) {
    if (this.agree(expected, actual)) return [];
    const named = withNames(expected, (name) => this.of(name));
    return [`${what}: expected ${show(named)}, actual ${show(actual)}`];
  }

  differencesByKey(owner, expected, reported = {}) {
    if (reported === UNOBSERVED) return [];
    const actual = new Map(entriesOf(reported));
    return [
      ...[...actual.keys()].filter((key) => !expected.has(key))
        .map((key) => `${owner}${key}: not in the model`),
      ...[...expected].flatMap(([key, value]) => actual.has(key)
        ? this.differences(owner + key, value, actual.get(key)) : `${owner}${key}: not reported`),
    ];
  }
}

// Pairs the expected objects with those of one observation.
class Matching {
  constructor(names, expected, reported = {}) {
    this.names = names;
    this.expected = expected;
    this.owns = entriesOf(reported).map(([own]) => own);
    this.actual = new Map(entriesOf(reported).map(([own, thing]) => [keyOf(own), thing]));
    this.before = new Map(names.own);
  }

  differences() {
    for (const name of this.names.moving.splice(0)) {
      if (!this.actual.has(keyOf(this.before.get(name)))) this.names.possible.delete(name);
    }
    this.names.dropGuesses();
    this.#startOver(false);
    while (this.#unpaired().filter((name) => this.#narrow(name)).length > 0);
    for (const withGuesses of [true, false]) {
      this.#startOver(withGuesses);
      if (this.expected.size === this.owns.length && this.#pair() && this.#free().length === 0) {
        this.#settleTheDeleted();
        return [];
      }
    }
    this.#startOver(true);
    this.#pairRoughly(true);
    this.#pairRoughly(false);
    const lines = this.#listDifferences();
    return lines.length > 0 ? lines : [`the objects: actual ${show(this.actual)}`];
  }

  #unpaired() {
    return [...this.expected.keys()].filter((name) => !this.names.own.has(name));
  }

  #free() {
    const taken = new Set([...this.names.own].filter(([name]) => this.expected.has(name))
      .map(([, own]) => keyOf(own)));
    return this.owns.filter((own) => !taken.has(keyOf(own)));
  }

  #differencesFrom(name, own, title = "") {
    const [thing, partner] = [this.expected.get(name), this.actual.get(keyOf(own))];
    return own !== undefined && partner?.class === thing.class
      ? this.names.differencesByKey(`${title}, `, thing.fields, partner.fields)
      : [`${title}: expected ${show(thing)}, actual ${partner ? show(partner) : "none"}`];
  }

  #fits(name, own) {
    const [thing, partner] = [this.expected.get(name), this.actual.get(keyOf(own))];
    return partner?.class === thing.class && this.names.agree(thing.fields, partner.fields ?? {});
  }

  #couldBe(name) {
    return this.#free().filter((own) => this.names.isPossible(name, own)
      && this.actual.get(keyOf(own)).class === this.expected.get(name).class);
  }

  #candidates(name) {
    return this.#couldBe(name).filter((own) => this.#fits(name, own));
  }

  #startOver(withGuesses) {
    for (const name of this.expected.keys()) {
      if (this.names.countPossible(name) !== 1) this.names.own.delete(name);
    }
    for (const name of withGuesses ? this.#unpaired() : []) {
      const own = this.before.get(name);
      if (this.#couldBe(name).includes(own)) this.names.own.set(name, own);
    }
  }

  // True if that settles its name.
  #narrow(name) {
    if (this.names.renamable.has(this.expected.get(name).class)) return false;
    const candidates = this.#candidates(name);
    if (candidates.length === 1) this.names.settle(name, candidates[0]);
    else if (candidates.length > 0) this.names.possible.set(name, candidates);
    return candidates.length === 1;
  }

  // Backtracks, and always goes on with the object that has the fewest candidates.
  #pair() {
    for (const name of this.expected.keys()) {
      if (this.names.own.has(name) && !this.#fits(name, this.names.own.get(name))) return false;
    }
    const open = this.#unpaired().map((name) => ({ name, owns: this.#candidates(name) }));
    const areTooFew = ({ owns }) =>
      open.filter((other) => other.owns.every((own) => owns.includes(own))).length > owns.length;
    if (open.length === 0 || open.some(areTooFew)) return open.length === 0;
    const { name, owns } = open.reduce((a, b) => (b.owns.length < a.owns.length ? b : a));
    for (const own of owns) {
      this.names.own.set(name, own);
      if (this.#pair()) return true;
    }
    this.names.own.delete(name);
    return false;
  }

  // One that is gone before its name was settled had a name that is gone too.
  #settleTheDeleted() {
    for (const [name, owns] of this.names.possible) {
      const gone = owns.filter((own) => !this.actual.has(keyOf(own)));
      if (!this.names.own.has(name) && gone.length > 0) this.names.settle(name, gone[0]);
    }
  }

  // For the message. One whose earlier name is gone is missing, unless it is found unchanged.
  #pairRoughly(isExact) {
    for (const name of this.#unpaired()) {
      const owns = isExact || this.before.has(name) ? this.#candidates(name) : this.#couldBe(name);
      if (owns.length > 0) this.names.own.set(name, owns[0]);
    }
  }

  #listDifferences() {
    return [
      ...[...this.expected.keys()].flatMap((name) => {
        const own = this.names.own.get(name);
        return this.#differencesFrom(name, own, own === undefined ? name : `${name} (${show(own)})`);
      }),
      ...this.#free().map(
        (own) => `${show(own)}: expected none, actual ${show(this.actual.get(keyOf(own)))}`),
    ];
  }
}

// Whether the error's own code, its name, or the name of one of its classes is the model's code.
function hasCode(error, code) {
  for (let part = error; isObject(part); part = Object.getPrototypeOf(part)) {
    if (part.constructor?.name === code) return true;
  }
  return String(error?.code) === code || error?.name === code;
}

const isListed = (adapter, error) =>
  error?.name === "Refused" || (adapter.refusals ?? []).some((kind) => hasCode(error, kind.name ?? kind));

function report(differences) {
  if (differences.length > 0) throw new Error(differences.join("\n"));
}

// Keeps the state that the system should be in.
class Oracle {
  names = new Names();
  hasActions = false;
  isChecked = false;

  constructor(adapter) {
    this.adapter = adapter;
    this.anew();
  }

  anew() {
    [this.variables, this.active, this.objects] = [new Map(), [], new Map()];
  }

  nameOf(name) {
    return this.names.of(name);
  }

  // For trying what may not be so.
  copy() {
    const { own, possible, renamable, moving } = this.names;
    return Object.assign(new Oracle(this.adapter), this, {
      names: Object.assign(new Names(),
        { own: new Map(own), possible: new Map(possible), renamable, moving: [...moving] }),
      variables: new Map(this.variables),
      active: [...this.active],
      objects: new Map([...this.objects].map(
        ([name, thing]) => [name, { ...thing, fields: new Map(thing.fields) }])),
    });
  }

  given(...expectations) {
    for (const expectation of expectations) expectation(this);
  }

  async setState() {
    const plain = (parts) => withNames(Object.fromEntries(parts), String);
    const objects = [...this.objects].map(
      ([name, thing]) => [name, { class: thing.class, fields: plain(thing.fields) }]);
    await this.adapter.setState(
      { variables: plain(this.variables), active: this.active, objects: Object.fromEntries(objects) });
    for (const [name] of objects) this.names.own.set(name, name);
    this.anew();
  }

  async checkState() {
    this.isChecked = true;
    this.compareState(await this.adapter.observe());
  }

  compareState({ variables, active = [], objects, ...others }) {
    report([
      ...Object.keys(others).map((key) => `${key}: no part of a state`),
      ...(objects === UNOBSERVED ? [] : new Matching(this.names, this.objects, objects).differences()),
      ...this.names.differences("the active states", [...this.active].sort(),
        active === UNOBSERVED ? active : [...active].sort()),
      ...this.names.differencesByKey("", this.variables, variables),
    ]);
  }

  async step(call, ...expectations) {
    if (!this.isChecked) await this.checkState();
    takeActions(this.adapter);
    this.actions = [];
    try {
      this.reply = { result: await call() };
    } catch (error) {
      this.reply = { error };
    }
    this.given(...expectations);
    if (this.hasActions) {
      report(this.names.differences("the actions", this.actions, takeActions(this.adapter)));
    }
    await this.checkState();
  }

  checkAcceptance() {
    if ("error" in this.reply) throw this.reply.error;
  }

  checkRefusal(codes) {
    if (!("error" in this.reply)) report(["expected a refusal, but the call was accepted"]);
    const { error } = this.reply;
    if (!(codes.length > 0 ? codes.some((code) => hasCode(error, code)) : isListed(this.adapter, error))) {
      const words = codes.length > 0 ? `a refusal with ${codes.join(" or ")}` : "a refusal";
      throw new Error(`expected ${words}, actual ${error}`, { cause: error });
    }
  }

  checkResult(expected, actual, what = "the result") {
    if (hasObjects(expected)) this.names.dropGuesses();
    if (this.names.agree(expected, actual)) this.names.learn(expected, actual);
    report(this.names.differences(what, expected, actual));
  }
}

const takeActions = ({ actions = [] }) => (actions === UNOBSERVED ? actions : actions.splice(0));

// Makes the function that gives each test a fresh system. `timers` are the test runner's fake ones.
function fixture(Adapter, initially, timers, SomeOracle = Oracle) {
  return (body) => async () => {
    if (Adapter.fakeTimers) timers.start();
    let adapter;
    try {
      adapter = new Adapter(timers);
      await adapter.setUp?.();
      const oracle = new SomeOracle(adapter, timers);
      initially(oracle);
      await body(adapter, oracle);
    } finally {
      if (Adapter.fakeTimers) timers.stop();
      await adapter?.tearDown?.();
    }
  };
}

const ref = (name) => new Ref(name);
const accepts = () => (oracle) => oracle.checkAcceptance();
const refusesAny = (codes) => (oracle) => oracle.checkRefusal(codes);
const refuses = (code) => refusesAny(code === null ? [] : [code]);

const returns = (result) => (oracle) => {
  oracle.checkAcceptance();
  oracle.checkResult(result, oracle.reply.result);
};

let hasMissedAResult = false;

const refusesWith = (code, result) => (oracle) => oracle.given(refuses(code), withResult(result));

const withResult = (result) => (oracle) => {
  const actual = oracle.reply.error.result ?? null;
  if (actual !== null) oracle.checkResult(result, actual);
  else if (result !== null && !hasMissedAResult) {
    hasMissedAResult = true;
    console.warn("Not compared: the results of refusals. See Refused(code, result).");
  }
};

const unlike = (name, others) => ({ names: { own } }) => report(others
  .filter((other) => own.has(name) && own.has(other) && keyOf(own.get(other)) === keyOf(own.get(name)))
  .map((other) => `the result: expected a new name, actual ${show(own.get(name))}, which is ${other}'s`));

const does = (action) => (oracle) => oracle.actions.push(action);
const hasActions = () => (oracle) => (oracle.hasActions = true);
const mayRename = (kind) => (oracle) => oracle.names.renamable.add(kind);
const mayMove = (name) => (oracle) => oracle.names.moving.push(name);
const anew = () => (oracle) => oracle.anew();
const enters = (state) => (oracle) => oracle.active.push(state);
const leaves = (state) => (oracle) => oracle.active.splice(oracle.active.indexOf(state), 1);
const sets = (variable, value) => (oracle) => oracle.variables.set(variable, value);
const changes = (name, field, value) => (oracle) => oracle.objects.get(name).fields.set(field, value);
const deletes = (name) => (oracle) => oracle.objects.delete(name);

const creates = (name, kind, fields) => (oracle) =>
  oracle.objects.set(name, { class: kind, fields: new Map(Object.entries(fields)) });

module.exports = {
  Refused, UNOBSERVED, accepts, anew, changes, creates, deletes, does, enters, fixture, hasActions,
  leaves, mayMove, mayRename, ref, refuses, refusesAny, refusesWith, returns, sets, unlike, withResult,
  Oracle, hasCode, isListed, show, takeActions,
};
