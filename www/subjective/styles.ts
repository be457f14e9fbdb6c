// Neutral grays throughout: a colored surround would tint what the subject sees.
import { css } from "lit";

export const styles = css`
  :host { display: block; box-sizing: border-box; padding: 16px; background: #303030; color: #f2f2f2; line-height: 1.45; }
  :host(:fullscreen) { overflow: auto; }
  :host([hidden]) { display: none; }
  .card { max-width: 36em; margin: 10vh auto; overflow-wrap: anywhere; }
  .prose { white-space: pre-line; }
  ul { margin: 0 0 1.5em; padding-left: 1.2em; color: #ccc; }
  label { display: block; margin-bottom: 1.5em; }
  button, input { padding: 0.55em 0.8em; border: 1px solid #8a8a8a; border-radius: 6px; background: #464646; color: inherit; font: inherit; }
  input { display: block; margin-top: 0.3em; }
  button:enabled { cursor: pointer; }
  button:enabled:hover { background: #5c5c5c; }
  button:disabled { opacity: 0.4; }
  button.main, button.main:enabled:hover { padding-inline: 1.6em; background: #f2f2f2; color: #1a1a1a; font-weight: 600; }
  :is(button, input):focus-visible { outline: 2px solid #fff; outline-offset: 2px; }

  button.link, button.link:enabled:hover { padding: 0 0.3em; border: 0; background: none; text-decoration: underline; }
  .card > button { margin: 0 0.4em 0.6em 0; }
  .whose { color: #ccc; overflow-wrap: anywhere; }
  .problems { color: inherit; }
  table { border-collapse: collapse; }
  th, td { padding: 0.2em 2em 0.2em 0; text-align: left; }

  .trial { outline: none; text-align: center; }
  header { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 2em; margin-bottom: 8px; }
  header p { margin: 0; }
  /* It reaches over the padding, so that a view as wide as the screen fits. */
  .frame { margin: 0 -16px; overflow-x: auto; }
  .notice { position: fixed; z-index: 1; inset: 16px 16px auto; max-width: 30em; margin: auto; padding: 0 1em 1em; border: 1px solid #8a8a8a; border-radius: 6px; background: #1a1a1a; }
  .stage { margin: auto; }
  .sides { display: grid; grid-template-columns: 1fr 1fr; padding-bottom: 4px; }
  point-grade { height: max(240px, 100vh - 230px); --point-grade-accent: #f2f2f2; }
  fieldset { min-width: 0; max-width: 56em; margin: 12px auto 0; padding: 8px 4px 4px; border: 0; }
  legend { margin: auto; }
  .grades { display: grid; grid-template-columns: repeat(5, 1fr); gap: 8px; }
  .grades b { display: block; font-size: 1.2em; }
  .grades button { display: flex; flex-direction: column; align-items: center; font-size: 0.9em; }
  @media (max-width: 640px) {
    point-grade { height: 45vh; }
    .grades { grid-template-columns: 1fr; gap: 4px; }
    .grades button { flex-direction: row; gap: 0.8em; }
  }
`;
