import { css } from "lit";

export const styles = css`
  :host {
    display: block;
    position: relative;
    height: 480px;
    overflow: hidden;
    --accent: var(--point-grade-accent, #7cb7ff);
  }
  :host([hidden]), [hidden] { display: none; }
  * { box-sizing: border-box; }
  .stage, .surface, .picture, canvas { position: absolute; inset: 0; }
  canvas { width: 100%; height: 100%; }
  .stage {
    container-type: inline-size;
    direction: ltr;
    text-align: left;
    font-size: 13px;
    line-height: 1.35;
    font-variant-numeric: tabular-nums;
    color: var(--point-grade-text, #f1f2f4);
  }
  .surface { outline: none; user-select: none; -webkit-user-select: none; }
  .movable { touch-action: none; cursor: grab; }
  .movable:active { cursor: grabbing; }
  .surface:focus-visible::after { content: ""; position: absolute; inset: 0; border: 2px solid var(--accent); }

  .pane, .seam { position: absolute; overflow: hidden; pointer-events: none; }
  div.pane { display: flex; align-items: start; container-type: inline-size; }
  .end { justify-content: end; }
  .seam { background: #8884; }
  circle { fill: none; stroke: #000a; stroke-width: 4; }
  circle:nth-of-type(even) { stroke: #fff; stroke-width: 1.5; }

  .panel { margin: 10px; padding: 6px 10px; border-radius: 8px; background: var(--point-grade-panel, #22252cee); }
  .panel span, dt { opacity: 0.78; }
  b { font-weight: 600; }
  button {
    padding: 3px 8px;
    min-height: 24px;
    border: 1px solid #8886;
    border-radius: 6px;
    font: inherit;
    color: inherit;
    background: none;
    cursor: pointer;
    pointer-events: auto;
  }
  button:hover { background: #8883; }
  button[aria-pressed="true"] { border-color: var(--accent); color: var(--accent); }
  button:focus-visible, .wipe:focus-visible::after { outline: 2px solid var(--accent); outline-offset: 1px; }

  .label { display: flex; align-items: center; gap: 2px 8px; min-width: 0; min-height: 34px; padding-block: 4px; white-space: nowrap; }
  .label button:last-of-type { margin-right: -5px; }
  /* Names often differ only at their ends, so it is the start that gives way. */
  .name { overflow: hidden; text-overflow: ellipsis; direction: rtl; pointer-events: auto; }
  .name:has(bdi:empty) { display: none; }

  .footer { position: absolute; inset: auto 0 0; display: flex; align-items: end; gap: 6px; padding: 10px; pointer-events: none; }
  .footer > * { margin: 0; font-size: 12px; }
  .legend { flex: 0 1 280px; min-width: 0; }
  .legend > div { display: flex; justify-content: space-between; gap: 8px; }
  .legend > .bands { gap: 0; font-size: 11px; }
  .bands span { flex: 1; min-width: 0; display: flex; justify-content: center; }
  .scale { height: 8px; margin: 4px 0 3px; border-radius: 2px; }
  .upright { margin-left: auto; padding: 4px 10px; white-space: nowrap; }
  .upright:hover { background: var(--point-grade-panel, #22252cee); border-color: var(--accent); }
  .upright span { opacity: 1; }

  .card { position: relative; margin-left: auto; pointer-events: auto; }
  .card button { position: absolute; top: 2px; right: 2px; border: none; }
  .card ~ .upright { display: none; }
  dl { display: grid; grid-template-columns: auto auto; gap: 1px 12px; margin: 4px 0 2px; }
  dl > div { display: contents; }
  dd { margin: 0; }
  i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; outline: 1px solid #8888; }

  /* On a phone, the card is a line or two in the legend's place. */
  @container (max-width: 560px) {
    .card { flex: 1; padding-right: 28px; }
    .card .detail, .legend:has(~ .card) { display: none; }
    dl { margin: 0; justify-content: start; }
  }
  @container (max-width: 420px) {
    .upright span { display: none; }
  }
  @container (max-width: 340px) {
    .label { flex-wrap: wrap; margin: 6px; }
    .name { flex: 1 1 0; }
  }

  .wipe {
    position: absolute;
    inset-block: 0;
    width: 28px;
    translate: -50%;
    background: linear-gradient(to right, #0005 25%, #fff 0 75%, #0005 0) center / 4px 100% no-repeat;
    outline: none;
    cursor: ew-resize;
    touch-action: none;
  }
  .wipe::after {
    content: "‹ ›";
    position: absolute;
    top: calc(50% - 14px);
    width: 28px;
    border-radius: 50%;
    font: 600 15px / 28px system-ui, sans-serif;
    text-align: center;
    color: #16181d;
    background: #fff;
    box-shadow: 0 1px 4px #0008;
  }

  .progress { position: absolute; top: 0; left: 0; height: 3px; background: var(--accent); transition: width 0.2s; }
  .message {
    position: absolute;
    inset: 0;
    width: fit-content;
    max-width: min(36em, 100% - 20px);
    height: fit-content;
    margin: auto;
    padding: 8px 14px;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .low .message { margin-bottom: 48px; }
`;
