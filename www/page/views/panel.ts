import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { Session } from "../session.ts";

/** A part of the page that follows the session. It has no shadow root, so that one style sheet serves them all. */
export class Panel extends LitElement {
  @property({ attribute: false }) session!: Session;

  protected readonly refresh = () => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.session.addEventListener("change", this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.removeEventListener("change", this.refresh);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Runs what a button does. A failure reaches the user, and the button shows that it is at work. */
  protected action(run: () => unknown) {
    return async ({ currentTarget }: Event) => {
      const button = currentTarget as HTMLElement;
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      try {
        await run();
      } catch (error) {
        this.session.report(error);
      }
      button.ariaBusy = null;
    };
  }
}
