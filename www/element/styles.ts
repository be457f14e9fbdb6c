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
  div.pane { display: flex; align-items: start; }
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

  .label { display: flex; align-items: center; gap: 8px; min-width: 0; height: 34px; white-space: nowrap; }
  .label button:last-of-type { margin-right: -5px; }
  .name { overflow: hidden; text-overflow: ellipsis; pointer-events: auto; }
  .name:empty { display: none; }

  .legend { position: absolute; left: 0; bottom: 0; width: min(230px, 100% - 20px); font-size: 12px; pointer-events: none; }
  .legend > div, .card > div { display: flex; justify-content: space-between; gap: 8px; }
  .scale { height: 8px; margin: 4px 0 3px; border-radius: 2px; overflow: hidden; }
  .scale div { background: #444; }

  .card { position: absolute; right: 0; bottom: 0; max-width: calc(100% - 20px); font-size: 12px; }
  .card > div { align-items: center; }
  .card button { margin-right: -6px; border: none; }
  dl { display: grid; grid-template-columns: auto auto; gap: 1px 12px; margin: 0 0 2px; }
  dd { margin: 0; }
  i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; outline: 1px solid #8888; }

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
  .low .message { margin-bottom: 10px; }
`;
