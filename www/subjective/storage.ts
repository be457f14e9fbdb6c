// The browser's database of votes. Not localStorage: a lab's camera paths would soon fill its 5 MB.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Vote } from "./types.ts";

/** A vote as it is stored. Those of version 1 have no `slot` and no `sent`. */
export interface Ballot {
  /** The plan's URL. */
  plan: string;
  /** The step's key. */
  key: string;
  vote: Vote;
  /** Where the vote has yet to be posted, for when the plan cannot be fetched. */
  post: string | null;
  /** The addresses that have taken it. */
  sent?: string[];
  /** The test, the subject and the step. The database takes one ballot for each, whichever tab it comes from. */
  slot?: string;
}

interface Schema extends DBSchema {
  ballots: { key: string; value: Ballot; indexes: { plan: string; slot: string } };
}

export class Storage {
  private constructor(private readonly db: IDBPDatabase<Schema>) {}

  /** The database stays open until `signal` aborts. */
  static async open(signal: AbortSignal): Promise<Storage> {
    const db = await new Promise<IDBPDatabase<Schema>>((resolve, reject) => {
      const blocked = () => reject(new Error("An older version of this test is open. Close its tab, and try again."));
      connect(blocked).then(
        (db) => {
          if (signal.aborted) db.close();
          signal.addEventListener("abort", () => db.close());
          resolve(db);
        },
        (cause) => {
          reject(
            new Error("This browser does not let the page store votes. Allow site data, and try again.", { cause }),
          );
        },
      );
    });
    return new Storage(db);
  }

  /** The ballots whose plan's URL starts with `prefix`. Those in `known` are not read again. */
  async read(prefix: string, known: Ballot[]): Promise<Ballot[]> {
    const byId = new Map(known.map((ballot) => [ballot.vote.id, ballot]));
    const { store } = this.db.transaction("ballots");
    const ids = await store.index("plan").getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`));
    const ballots = await Promise.all(ids.map((id) => byId.get(id) ?? store.get(id)));
    return ballots.filter((ballot) => ballot !== undefined);
  }

  /** Resolves once the ballot is on disk, or to false if its slot is taken. */
  async add(ballot: Ballot): Promise<boolean> {
    const transaction = this.db.transaction("ballots", "readwrite", { durability: "strict" });
    const added = transaction.store.add(ballot);
    // Committed in the click's own task, so that a reload right after it is too late to undo it.
    transaction.commit();
    const outcomes = await Promise.allSettled([added, transaction.done]);
    const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
    if (errors.some((error) => error?.name === "ConstraintError")) return false;
    if (errors.length) throw errors[0];
    return true;
  }

  /** Stores a changed ballot, unless another tab has deleted it. */
  async update(ballot: Ballot): Promise<void> {
    const { store, done } = this.db.transaction("ballots", "readwrite");
    const put = store.getKey(ballot.vote.id).then((id) => id && store.put(ballot));
    await Promise.all([put, done]);
  }

  async remove(ballots: Ballot[]): Promise<void> {
    const { store, done } = this.db.transaction("ballots", "readwrite");
    await Promise.all([...ballots.map(({ vote }) => store.delete(vote.id)), done]);
  }
}

async function connect(blocked: () => void): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("pointgrade-votes", 2, {
    upgrade(db, oldVersion, _newVersion, transaction) {
      if (oldVersion < 1) db.createObjectStore("ballots", { keyPath: "vote.id" }).createIndex("plan", "plan");
      if (oldVersion < 2) transaction.objectStore("ballots").createIndex("slot", "slot", { unique: true });
    },
    blocked,
  });
}

/** Asks the browser not to delete the votes by itself, as Safari does after seven days. Resolves to its answer. */
export async function askToPersist(): Promise<boolean> {
  // A page on plain http has no `navigator.storage`.
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}
