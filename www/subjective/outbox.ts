// Posts votes, and tries again until the server has them.
import type { Ballot } from "./storage.ts";
import type { Vote } from "./types.ts";

/** In milliseconds. */
const [FIRST_RETRY, SLOWEST_RETRY, POST_TIMEOUT] = [1000, 30_000, 30_000];

export class Outbox {
  #sending = false;
  #retry = FIRST_RETRY;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly waiting: () => Ballot[],
    private readonly delivered: (ballot: Ballot, address: string) => Promise<void>,
    private readonly signal: AbortSignal,
  ) {
    addEventListener("online", () => this.#timer && this.send(), { signal });
  }

  async send(): Promise<void> {
    if (this.#sending || this.signal.aborted) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    const tried = new Set<Ballot>();
    const next = () => this.waiting().find((ballot) => !tried.has(ballot));
    // One vote that the server refuses must not hold up the rest.
    for (let ballot = next(); ballot?.post && !this.signal.aborted; ballot = next()) {
      tried.add(ballot);
      const address = ballot.post;
      if (!(await deliver(address, ballot.vote)) || this.signal.aborted) continue;
      await this.delivered(ballot, address);
      this.#retry = FIRST_RETRY;
    }
    this.#sending = false;
    if (!this.waiting().length) return;
    this.#timer = setTimeout(() => this.send(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
  }
}

function deliver(address: string, vote: Vote): Promise<boolean> {
  return fetch(address, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(vote),
    // A redirect to a login page would end in a 200, with the vote gone.
    redirect: "error",
    signal: AbortSignal.timeout(POST_TIMEOUT),
  }).then(
    (response) => response.ok,
    () => false,
  );
}
