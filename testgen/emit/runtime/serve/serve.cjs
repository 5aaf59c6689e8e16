// Written by Prestate: the tests' adapter behind the line protocol.
//
//     prestate run MODEL -- node THIS_FILE
"use strict";
const { createInterface } = require("node:readline");
const { UNOBSERVED, hasCode, isListed, takeActions } = require("./prestate.cjs");

const mapValues = (parts, change) =>
  Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, change(part, key)]));

// JSON.parse would round long integers, so they are read as strings.
const parse = (line) => JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|[-\d][-+.\deE]*/g,
  (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)));

// From one reset to the next.
class Session {
  owns = new Map(); // the system's names, by those on the wire
  numbers = new Map(); // of the names that JSON cannot hold

  start = Date.now();

  constructor(adapter, rows, timers, open) {
    Object.assign(this, { adapter, rows, timers, open });
  }

  row(...start) {
    return this.rows.find((row) => start.every((word, i) => row[i] === word))?.slice(start.length);
  }

  decode(value, [kind, ...parts]) {
    const item = (part) => this.decode(part, parts[0]);
    switch (value === null || value === undefined ? "null" : kind) {
      case "null": return null;
      case "long": return Number(value);
      case "big": return BigInt(value);
      case "object": return this.owns.get(String(value)) ?? value;
      case "list": return value.map(item);
      case "set": return new Set(value.map(item));
      case "map": return new Map(Object.entries(mapValues(value, item)));
      case "pairs": return new Map(value.map(([key, part]) => [item(key), this.decode(part, parts[1])]));
      case "record":
        return Object.fromEntries(parts.map(([name, type]) => [name, this.decode(value[name], type)]));
      default: return value;
    }
  }

  name(own) {
    if (typeof own === "object" && !this.numbers.has(own)) this.numbers.set(own, this.numbers.size);
    const name = typeof own === "object" ? `#${this.numbers.get(own)}` : String(own);
    this.owns.set(name, own);
    return name;
  }

  // As JSON. An instance of a class is the name of an object.
  encode(value) {
    if (typeof value === "bigint") return this.name(value);
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (this.numbers.has(value)) return JSON.stringify(this.name(value));
    const isPlain = [null, Object.prototype].includes(Object.getPrototypeOf(value));
    if (isPlain || (value instanceof Map && [...value.keys()].every((key) => typeof key === "string"))) {
      return `{${(isPlain ? Object.entries(value) : [...value]).filter(([, part]) => part !== UNOBSERVED)
        .map(([key, part]) => `${JSON.stringify(key)}: ${this.encode(part)}`).join(", ")}}`;
    }
    return Array.isArray(value) || value instanceof Set || value instanceof Map
      ? `[${[...value].map((part) => this.encode(part)).join(", ")}]` : JSON.stringify(this.name(value));
  }

  async observe() {
    const { active = [], objects = {}, ...others } = await this.adapter.observe();
    const things = objects instanceof Map ? [...objects] : Object.entries(objects);
    for (const [own] of things) if (objects instanceof Map || !this.owns.has(own)) this.name(own);
    const nameOf = (own) => (typeof own === "object" ? this.name(own) : String(own));
    return { ok: true, state: { ...others,
      active: active === UNOBSERVED ? active : [...active],
      objects: objects === UNOBSERVED ? objects : new Map(things.map(([own, it]) => [nameOf(own), it])) } };
  }

  async set({ state: { variables, active, objects } }) {
    const typeOf = (key) => (this.row("variable", key) ?? this.row("variable", key.split("(")[0]))[0];
    await this.adapter.setState({
      variables: mapValues(variables, (value, key) => this.decode(value, typeOf(key))),
      active,
      objects: mapValues(objects, (thing) => ({ class: thing.class, fields: mapValues(thing.fields,
        (value, key) => this.decode(value, this.row("field", thing.class, key)[0])) })),
    });
    return { ok: true };
  }

  async call({ operation, args, inputs = {} }) {
    const [method, params, codes] = this.row("operation", operation);
    for (const [name, value] of Object.entries(inputs)) await this.adapter.setInput(name, value);
    const values = params.map(([name, identifier, type]) => [identifier, this.decode(args[name], type)]);
    takeActions(this.adapter);
    try {
      const result = await this.adapter[method](Object.fromEntries(values));
      return { ok: true, result, actions: takeActions(this.adapter) };
    } catch (error) {
      const code = codes.find((each) => hasCode(error, each));
      if (code === undefined && !isListed(this.adapter, error)) throw error;
      return { ok: false, code: code ?? error.code, result: error.result, error: String(error),
        actions: takeActions(this.adapter) };
    }
  }

  async wait({ ms }) {
    takeActions(this.adapter);
    await this.open.letTimePass(this.adapter, this.timers, Number(ms));
    return { ok: true, actions: takeActions(this.adapter) };
  }

  // What any reply may carry.
  news() {
    return this.open && { outputs: this.open.takeOutputs(this.adapter),
      now: this.open.hasRealClock(this.adapter) ? Date.now() - this.start : UNOBSERVED };
  }
}

function mockTimers() {
  const { timers } = require("node:test").mock;
  return { start: () => timers.enable(), stop: () => timers.reset(), advance: async (ms) => timers.tick(ms) };
}

// `open` is prestate_open.cjs, for a model with time.
async function serve(Adapter, rows, open) {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr); // what the system prints is no reply
  const fake = Adapter.fakeTimers ? (open ? new open.FakeTimers() : mockTimers()) : null;
  let session;
  for await (const line of createInterface({ input: process.stdin })) {
    const request = parse(line);
    if (request.do === "reset" || !session) {
      fake?.stop();
      await session?.adapter.tearDown?.();
      fake?.start();
      session = new Session(new Adapter(fake), rows, fake, open);
      await session.adapter.setUp?.();
    }
    const isKnown = ["call", "observe", "set", "wait"].includes(request.do);
    const reply = isKnown ? await session[request.do](request) : { ok: request.do === "reset" };
    write(`${session.encode({ ...reply, ...session.news() })}\n`);
  }
  fake?.stop();
  await session?.adapter.tearDown?.();
}
