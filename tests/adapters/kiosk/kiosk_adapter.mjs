import { Refused } from "./prestate.cjs";

const { FAULT, SEED = "0" } = process.env;
const MINUTE = 60000;
let dice = Number(SEED) + 1;
const below = (bound) => (dice = (dice * 48271) % 2147483647) % bound;
const anyOf = (items) => [...items][below([...items].length)];
const between = (least, most) => anyOf([least, most, least + below(most - least)]);

export class Adapter {
  static fakeTimers = true;
  outputs = [];
  tokens = new Set();
  prizes = new Set();
  won = new Set();

  login() {
    const token = FAULT === "token" ? "same" : `t${below(2147483647)}`;
    this.tokens.add(token);
    return { token };
  }

  logout({ token }) {
    if (!this.tokens.delete(token)) throw new Refused(FAULT === "code" ? "EPERM" : anyOf(["ENOENT", "EINVAL"]));
  }

  stock({ prize }) {
    if (this.dimming && FAULT !== "calm" && below(10) < 3) throw new Refused("EBUSY");
    this.prizes.add(prize);
  }

  draw() {
    if (this.prizes.size === 0) throw new Refused();
    const prize = anyOf(this.prizes);
    this.prizes.delete(prize);
    if (this.won.size === 0 && FAULT !== "silent") this.shipSoon();
    this.won.add(prize);
    return prize;
  }

  shipSoon() {
    setTimeout(() => {
      const prize = anyOf(this.won);
      this.won.delete(prize);
      this.outputs.push({ operation: "shipped", args: { prize } });
      if (this.won.size > 0) this.shipSoon();
    }, between(0, 1000));
  }

  touch() {
    clearTimeout(this.dimming);
    this.dimming = setTimeout(() => (this.dimming = null),
      FAULT === "early" ? MINUTE : between(30 * MINUTE, 40 * MINUTE));
  }

  observe() {
    return { variables: { tokens: this.tokens, prizes: this.prizes }, active: [this.dimming ? "Lit" : "Dark"] };
  }
}
