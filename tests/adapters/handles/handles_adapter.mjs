import { Refused } from "./prestate.cjs";

const fault = process.env.FAULT;

export class Adapter {
  static fakeTimers = true;
  handles = new Map();
  twins = ["t1", "t2"];
  rows = [];
  count = 0;
  path = 1;

  constructor(timers) {
    this.timers = timers;
  }

  meant(handle, operation) {
    const alike = [...this.handles].find(([, red]) => red === this.handles.get(handle))[0];
    return fault === operation ? alike : handle;
  }

  async open() {
    const hour = 3600000;
    setTimeout(() => this.handles.set(`h${++this.count}`, false), hour);
    await this.timers.advance(hour);
  }

  move({ f }) {
    this.path = 3 - f.slice(1);
  }

  close({ h }) {
    this.handles.delete(this.meant(h, "close"));
  }

  paint({ h }) {
    this.handles.set(this.meant(h, "paint"), true);
  }

  free() {
    if (this.twins.length < 2) throw new Refused();
    this.twins.pop();
  }

  addRow({ text }) {
    if (this.rows.includes(text)) throw new Refused();
    this.rows.unshift(text);
  }

  async dropRow({ text }) {
    if (!this.rows.includes(text)) throw new Refused();
    this.rows.splice(this.rows.indexOf(text), 1);
  }

  issue() {
    return fault === "issue" ? 0 : ++this.count;
  }

  refusals_() {
    throw new Refused(422, { field: fault === "refusals" ? 999 : 1 });
  }

  async observe() {
    return {
      objects: Object.fromEntries([
        [`/${this.path}`, { class: "File", fields: { path: this.path } }],
        ...[...this.handles].map(([name, red]) => [name, { class: "Handle", fields: { red } }]),
        ...this.twins.map((name) => [name, { class: "Twin" }]),
        ...this.rows.map((id, at) => [at, { class: "Row", fields: { id } }]),
      ]),
    };
  }
}
