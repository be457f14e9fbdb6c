// Keeps one plan's votes in the browser, and posts them until the server has them.
import { type IDBPDatabase, openDB } from "idb";
import { shared } from "../engine/assets.ts";
import type { Vote } from "./types.ts";

/** In milliseconds. */
const [FIRST_RETRY, SLOWEST_RETRY, POST_TIMEOUT] = [1000, 30_000, 30_000];

export interface Ballot {
  plan: string;
  /** The step's key. */
  key: string;
  vote: Vote;
  /** Where the vote has yet to be posted. */
  post: string | null;
}

// Not localStorage: a lab's camera paths would soon fill its 5 MB.
const database = shared(async () =>
  openDB("pointgrade-votes", 1, {
    upgrade: (db) => void db.createObjectStore("ballots", { keyPath: "vote.id" }).createIndex("plan", "plan"),
  }),
);

export class Ballots {
  #sending = false;
  #retry = FIRST_RETRY;
  #timer?: ReturnType<typeof setTimeout>;

  private constructor(
    private readonly db: IDBPDatabase,
    /** Every subject's, oldest first: one who has left may still have votes to send. */
    public all: Ballot[],
    private readonly changed: () => void,
    private readonly signal: AbortSignal,
  ) {
    addEventListener("online", () => this.#send(), { signal });
    this.#send();
  }

  static async open(plan: string, changed: () => void, signal: AbortSignal): Promise<Ballots> {
    const db = await database().catch((cause) => {
      throw new Error("This browser does not let the page store votes. Allow site data, and try again.", { cause });
    });
    const all: Ballot[] = await db.getAllFromIndex("ballots", "plan", plan);
    all.sort((a, b) => Date.parse(a.vote.time) - Date.parse(b.vote.time));
    return new Ballots(db, all, changed, signal);
  }

  /** Resolves once the vote is on disk. */
  async add(ballot: Ballot): Promise<void> {
    await this.#save(ballot).catch((cause) => {
      throw new Error("The vote could not be stored. Free some disk space, and try again.", { cause });
    });
    this.all.push(ballot);
    this.#send();
  }

  async remove(subject: string): Promise<void> {
    const theirs = this.all.filter(({ vote }) => vote.subject === subject);
    if (theirs.some(({ post }) => post)) throw new Error("Some of these votes have not reached the server yet.");
    await Promise.all(theirs.map(({ vote }) => this.db.delete("ballots", vote.id)));
    this.all = this.all.filter((ballot) => !theirs.includes(ballot));
  }

  async #save(ballot: Ballot): Promise<void> {
    const transaction = this.db.transaction("ballots", "readwrite", { durability: "strict" });
    const put = transaction.store.put(ballot);
    // Committed in the click's own task, so that a reload right after it is too late to undo it.
    transaction.commit();
    await Promise.all([put, transaction.done]);
  }

  async #send(): Promise<void> {
    if (this.#sending || this.signal.aborted) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    // One vote that the server refuses must not hold up the rest.
    for (const ballot of this.all) {
      if (!ballot.post || this.signal.aborted || !(await deliver(ballot.post, ballot.vote))) continue;
      // Should this fail, the vote is only sent once more.
      await this.#save({ ...ballot, post: null }).catch(reportError);
      ballot.post = null;
      this.#retry = FIRST_RETRY;
      this.changed();
    }
    this.#sending = false;
    if (!this.all.some(({ post }) => post)) return;
    this.#timer = setTimeout(() => this.#send(), this.#retry);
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
