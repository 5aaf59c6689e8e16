const spoilers = {
  number: Number,
  money: Math.round,
  word: (it) => it.trim(),
  names: (it) => new Map([...it, ["more", new Set()]]),
};

export class Adapter {
  kept = { number: 0, money: 0, word: "", names: {}, pairs: new Map(), entries: [] };

  constructor() {
    for (const name in this.kept) {
      this[name] = ({ it }) => {
        this.kept[name] = process.env.SPOILT === name ? spoilers[name](it) : it;
        return { it: { kept: name === "entries" ? [...it].reverse() : it } };
      };
    }
  }

  observe() {
    return { variables: this.kept };
  }
}
