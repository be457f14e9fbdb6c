// One trial on screen: gives the viewer its clouds, opens voting, and writes down the vote.
import { html, type TemplateResult } from "lit";
import type { PointGradeElement } from "../element/point-grade.ts";
import { addressOf, type Schedule, type Step } from "./plan.ts";
import type { Session } from "./session.ts";
import type { Vote } from "./types.ts";
import { displayOf, round, Viewing } from "./viewing.ts";

const BACKGROUND = "#808080";

export class Trial {
  readonly #stop = new AbortController();
  #viewer?: PointGradeElement;
  #viewing?: Viewing;

  constructor(
    private readonly session: Session,
    readonly schedule: Schedule,
    readonly step: Step,
    private readonly changed: () => void,
  ) {}

  get isOpen(): boolean {
    return !this.#stop.signal.aborted && Boolean(this.#viewing?.isLongEnough && this.#viewing.fits);
  }

  /** Whether voting waits for the whole picture to be in the window. */
  get isCutOff(): boolean {
    return !this.#stop.signal.aborted && !this.isOpen && this.#viewing?.isCutOff === true;
  }

  /** The viewer, without its clouds. */
  get view(): TemplateResult {
    const { plan, reference_left } = this.schedule;
    return html`<point-grade
      blind
      layout=${plan.method === "dsis" ? "side-by-side" : "distorted"}
      .swapSides=${!reference_left}
      .background=${plan.view.background ?? BACKGROUND}
      .turntable=${plan.view.turntable ?? 0}
      .style=${plan.view.height ? `height:${plan.view.height}px` : ""}
    ></point-grade>`;
  }

  get #look() {
    const [step, { view }] = [this.step, this.schedule.plan];
    return {
      pointSize: step.point_size ?? view.point_size ?? 1,
      camera: step.camera ?? view.camera,
      up: step.up ?? view.up ?? "auto",
    };
  }

  show(viewer: PointGradeElement): void {
    const { session, schedule, step } = this;
    const { signal } = this.#stop;
    const viewing = new Viewing(viewer, schedule.plan.minimum_seconds, this.changed, signal);
    this.#viewer = viewer;
    this.#viewing = viewing;
    viewer.addEventListener("first-frame", () => this.#drawn(viewer, viewing), { signal, once: true });
    viewer.addEventListener("load", () => viewer.drawingError && session.fail(new Error(viewer.drawingError)), {
      signal,
    });
    const unreadable = (cause: Error) => session.refuse(new Error(`${step.field}: ${cause.message}`, { cause }));
    viewer.addEventListener("error", ({ detail }) => unreadable(detail), { signal });
    addEventListener("keydown", (event) => this.#press(event), { signal });

    const [reference, distorted] = this.#addresses(step);
    // Framed by its own box, a cloud with stray or missing points would be drawn at another size than its peers.
    const sources = schedule.plan.method === "dsis" ? { reference, distorted } : { framedBy: reference, distorted };
    // Properties, since attributes would show the files' names in the DOM.
    Object.assign(viewer, sources, this.#look);
  }

  readonly vote = (grade: number): void => {
    const [viewer, viewing] = [this.#viewer, this.#viewing];
    if (!this.isOpen || !viewer || !viewing) return;
    const { schedule, step } = this;
    const { method } = schedule.plan;
    const { pointSize, camera, up } = this.#look;
    const vote: Vote = {
      schema: 1,
      subject: schedule.subject,
      content: step.content,
      reference: step.reference,
      distorted: step.distorted,
      vote: grade,
      seconds: round(viewing.seconds),
      method,
      training: step.training,
      trial: this.session.cast.length + 1,
      reference_side: method === "acr" ? null : schedule.reference_left ? "left" : "right",
      time: new Date().toISOString(),
      // Not randomUUID(), which a lab's plain http server does not get.
      id: `v${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`,
      camera_path: viewing.path,
      display: displayOf(viewer),
      point_size: pointSize,
      camera: camera ?? "auto",
      up,
    };
    this.end();
    this.changed();
    this.session.record(vote);
  };

  end(): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    // A blank between trials, which also makes a repeated trial a new one for the viewer.
    if (this.#viewer) Object.assign(this.#viewer, { reference: null, distorted: null, framedBy: null });
  }

  #addresses(step: Step): string[] {
    return [step.reference, step.distorted].map((path) => addressOf(path, this.schedule.url));
  }

  #drawn(viewer: PointGradeElement, viewing: Viewing): void {
    viewing.start();
    const [, next] = this.session.due;
    // A cloud that fails now is tried again, and reported, when its turn comes.
    if (next) viewer.preload(...this.#addresses(next)).catch(() => {});
  }

  /** The keys work wherever the focus is, except in a field of the host's page. */
  #press(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    const isTyping =
      target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
    const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
    if (isTyping || !isPlain || !/^[1-5]$/.test(event.key) || !this.isOpen) return;
    event.preventDefault();
    this.vote(Number(event.key));
  }
}
