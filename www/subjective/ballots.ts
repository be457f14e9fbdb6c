// One test's stored votes: which they are, whose they are, and which of them the server still lacks.
import { Outbox } from "./outbox.ts";
import type { Schedule } from "./plan.ts";
import { type Ballot, Storage } from "./storage.ts";
import type { Vote } from "./types.ts";

/** Parameters that only get a file past a cache, as in `plan.json?v=2`. */
const VERSION_PARAMETER = /^(v|ver|version|rev|t|ts|time|cb|nocache|_|\d+)$/i;

export class Ballots {
  /** Those of every plan at this path, whatever its query, oldest first. */
  stored: Ballot[] = [];
  #schedule?: Schedule;
  readonly #outbox: Outbox;

  private constructor(
    private readonly storage: Storage,
    private readonly url: string,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    const waiting = () => this.all.filter(({ post }) => post);
    this.#outbox = new Outbox(waiting, (ballot, address) => this.#delivered(ballot, address), signal);
  }

  /** `url` is the plan's. The plan itself is not needed, so that votes outlast its loss. */
  static async open(url: string, changed: () => void, signal: AbortSignal): Promise<Ballots> {
    const ballots = new Ballots(await Storage.open(signal), url, changed, signal);
    await ballots.refresh();
    return ballots;
  }

  /** Every subject's on this test, oldest first: one who has left may still have votes to send. */
  get all(): Ballot[] {
    if (!this.#schedule) return this.stored;
    const keys = new Set(this.#schedule.steps.map(({ key }) => key));
    const urls = [...new Set(this.stored.map(({ plan }) => plan))];
    const under = (url: string) => this.stored.filter(({ plan }) => plan === url);
    const ours = new Set(urls.filter((url) => testOf(url) === testOf(this.url) || areMostlyOn(under(url), keys)));
    return this.stored.filter(({ plan }) => ours.has(plan));
  }

  of(subject: string): Ballot[] {
    return this.all.filter(({ vote }) => fold(vote.subject) === fold(subject));
  }

  /** Takes in what other tabs have stored or deleted. */
  async refresh(): Promise<void> {
    const path = pathOf(this.url);
    const stored = (await this.storage.read(path, this.stored)).filter(({ plan }) => pathOf(plan) === path);
    this.stored = stored.sort((a, b) => Date.parse(a.vote.time) - Date.parse(b.vote.time));
    for (const ballot of this.all) this.#address(ballot);
  }

  /** From now on every vote is due at this plan's `post`, wherever it was due or went before. */
  follow(schedule: Schedule): void {
    this.#schedule = schedule;
    for (const ballot of this.all) this.#address(ballot);
  }

  /** Posts what is due, until the server has it all. */
  send(): void {
    this.#outbox.send();
  }

  /** Resolves once the vote is on disk, or to false if the subject has voted on this step in another tab. */
  async add(key: string, vote: Vote): Promise<boolean> {
    const slot = JSON.stringify([testOf(this.url), fold(vote.subject), key]);
    const ballot = { plan: this.url, key, vote, post: this.#schedule?.post ?? null, slot };
    const added = await this.storage.add(ballot).catch((cause) => {
      throw new Error("The vote could not be stored. Free some disk space, and try again.", { cause });
    });
    await this.refresh();
    this.send();
    return added;
  }

  async remove(subject: string): Promise<void> {
    await this.refresh();
    const theirs = this.of(subject);
    if (theirs.some(({ post }) => post)) throw new Error("Some of these votes have not reached the server yet.");
    await this.storage.remove(theirs);
    await this.refresh();
  }

  #address(ballot: Ballot): void {
    if (!this.#schedule) return;
    const { post } = this.#schedule;
    const due = post && !ballot.sent?.includes(post) ? post : null;
    if (ballot.post === due) return;
    ballot.post = due;
    this.storage.update(ballot).catch(console.error);
  }

  async #delivered(ballot: Ballot, address: string): Promise<void> {
    const change = { sent: [...(ballot.sent ?? []), address], post: null };
    // Should this fail, the vote is only sent once more.
    await this.storage.update({ ...ballot, ...change }).catch(console.error);
    Object.assign(ballot, change);
    this.changed();
  }
}

/** `R03` is `r03`. */
export function fold(subject: string): string {
  return subject.normalize().toLowerCase();
}

function pathOf(url: string): string {
  return url.split(/[?#]/)[0];
}

/** The plan's URL without its version. */
function testOf(url: string): string {
  const parameters = [...new URL(url).searchParams].filter(([name]) => !VERSION_PARAMETER.test(name));
  return `${pathOf(url)}?${new URLSearchParams(parameters)}`;
}

/**
 * Another query may be the same plan with a new signature, or another plan from the same script. The trials tell.
 * Practice and hidden references do not, since the parts of one study share them.
 */
function areMostlyOn(ballots: Ballot[], keys: Set<string>): boolean {
  const telling = ballots.filter(({ vote }) => !vote.training && vote.distorted !== vote.reference);
  return 2 * telling.filter(({ key }) => keys.has(key)).length > telling.length;
}
