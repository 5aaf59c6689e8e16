// Written by Prestate beside its JavaScript tests: the types of what an adapter uses.

/** Stands for a variable, a field or a whole part of a state that cannot be seen. */
export const UNOBSERVED: unique symbol;

/** The system refuses the call, with a code and a result if the model names them. */
export class Refused extends Error {
  constructor(code?: string | number, result?: unknown);
  code?: string | number;
  result?: unknown;
}

type Seen<T> = T | typeof UNOBSERVED;
type Parts<T> = Record<string, T> | Map<unknown, T>;

/** Objects go by whatever names the system has for them, and links hold such names. */
export interface State {
  variables?: Seen<Parts<unknown>>;
  /** Ancestors too. */
  active?: Seen<Iterable<string>>;
  objects?: Seen<Parts<{ class: string; fields?: Seen<Parts<unknown>> }>>;
}

/** What an adapter's constructor gets. They are fake if its class has `static fakeTimers = true`. */
export interface Timers {
  advance(milliseconds: number): Promise<unknown>;
}

/** Any method may be asynchronous. */
export interface Hooks {
  observe(): State | Promise<State>;
  setUp?(): unknown;
  tearDown?(): unknown;
  /** Makes an opaque guard give this value. */
  setInput?(name: string, value: boolean): unknown;
  /** For artificial preambles. The objects keep the names that they have in the state. */
  setState?(state: State): unknown;
  /** Push each opaque effect that runs. */
  actions?: Seen<string[]>;
  /** Push each step that the system makes by itself. */
  outputs?: { operation: string; args?: Record<string, unknown> }[];
  /** Moves a fake clock. Without it a wait advances the fake timers, or else sleeps. */
  letTimePass?(milliseconds: number): unknown;
  /** Set it if `letTimePass` sleeps. */
  hasRealClock?: boolean;
  /** The classes or codes of the system's own errors that are a refusal without a code. */
  refusals?: (Function | string)[];
}
