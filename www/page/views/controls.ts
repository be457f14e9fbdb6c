// Controls and icons that several panels use.

import { html, svg } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../session.ts";

const ICONS = {
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  save: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  undo: "M8.5 5.5L4.5 9.5l4 4M5 9.5h9a5 5 0 0 1 0 10h-3",
  previous: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  swap: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
};

export const icon = (name: keyof typeof ICONS) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${svg`<path d=${ICONS[name]} />`}</svg>`;

export const inputValue = (event: Event) => (event.target as HTMLInputElement).value;

/** Radio buttons in a row. `options` maps each value to its label. */
export function segments<T extends string>(
  label: string,
  options: Record<T, string>,
  value: T,
  set: (value: T) => void,
) {
  return html`<div class="segments" role="radiogroup" aria-label=${label}>
    ${(Object.keys(options) as T[]).map(
      (option) => html`<label class=${option === value ? "checked" : ""}>
        <input type="radio" name=${label} .checked=${live(option === value)} @change=${() => set(option)} />
        ${options[option]}
      </label>`,
    )}
  </div>`;
}

export function menu<T extends string>(label: string, options: [T, string][], value: T, set: (value: T) => void) {
  return html`<label class="field">
    <span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => set(inputValue(event) as T)}>
      ${options.map(([option, text]) => html`<option value=${option} .selected=${live(option === value)}>${text}</option>`)}
    </select>
  </label>`;
}

/** A number above zero, or nothing. A value that is refused gives way to the one in use. */
export function numberField(
  label: string,
  value: number | undefined,
  set: (value?: number) => void,
  { placeholder = "automatic", step = "any", max = "", unit = "" } = {},
) {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    input.setCustomValidity(input.value === "" || input.valueAsNumber > 0 ? "" : "Give a number above zero.");
    if (input.reportValidity()) set(input.valueAsNumber || undefined);
  };
  const restore = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.validity.valid) return;
    input.value = String(value ?? "");
    input.setCustomValidity("");
  };
  return html`<label class="field">
    <span>${label}</span>
    <input type="number" aria-label=${label} step=${step} max=${max} placeholder=${placeholder}
      .value=${String(value ?? "")} @change=${change} @blur=${restore} />
    ${unit && html`<span>${unit}</span>`}
  </label>`;
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void) {
  return html`<label class="field">
    <input type="checkbox" .checked=${live(checked)} @change=${() => set(!checked)} />${label}
  </label>`;
}

/** A name that loses its middle, and not its end, where it does not fit. */
export function fileName(name: string) {
  const cut = Math.max(0, name.length - 12);
  return html`<b class="name"><span>${name.slice(0, cut)}</span><span>${name.slice(cut)}</span></b>`;
}

export const saveButton = (label: string, save: (event: Event) => void, disabled = false) =>
  html`<button class="small" ?disabled=${disabled} @click=${save}>${icon("save")}${label}</button>`;

/** Runs what a button does. The button shows that it is at work, a failure reaches the user, and its menu closes. */
export function action(session: Session, run: () => unknown) {
  return async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLElement;
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      await run();
    } catch (error) {
      session.report(error);
    }
    button.removeAttribute("aria-busy");
    button.closest(".dropdown")?.dispatchEvent(new Event("done"));
  };
}
