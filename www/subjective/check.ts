// The experimenter's check of a whole plan: its names, its size on this screen, and every one of its files.
import { addressOf, filesOf, type Plan, problemWith, type Schedule } from "./plan.ts";
import { askToPersist } from "./storage.ts";

export class Check {
  readonly problems: string[] = [];
  readonly files: Map<string, string>;
  filesRead = 0;
  /** Whether the browser has promised to keep the votes. */
  isPersistent = false;

  constructor(
    private readonly plan: Plan,
    private readonly schedule: Schedule,
    private readonly changed: () => void,
  ) {
    this.files = filesOf(schedule);
  }

  async run(signal: AbortSignal): Promise<void> {
    // Firefox answers only when the user has.
    askToPersist().then((granted) => {
      this.isPersistent = granted;
      this.changed();
    });
    this.problems.push(...this.plan.clashes());
    const { width, height } = this.schedule.plan.view;
    if (width && width > screen.width) this.problems.push(`view.width: this screen has only ${screen.width} pixels`);
    if (height && height > screen.height)
      this.problems.push(`view.height: this screen has only ${screen.height} pixels`);

    // It reads each cloud as a trial would, and holds one at a time.
    const reader = document.createElement("point-grade");
    const read = (path: string) => reader.preload(addressOf(path, this.schedule.url));
    for (const [path, field] of this.files) {
      if (signal.aborted) break;
      const missing = await problemWith(path, this.schedule.url, signal);
      if (missing) this.problems.push(`${field}: "${path}" ${missing}`);
      else await read(path).catch((error: Error) => this.problems.push(`${field}: ${error.message}`));
      this.filesRead++;
      this.changed();
    }
    await reader.preload();
  }
}
