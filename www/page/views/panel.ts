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
}
