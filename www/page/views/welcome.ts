// What the page says before it has a cloud.

import { html } from "lit";

/** The page's icon, wherever the build has put it. */
export const logo = html`<img alt="" src=${document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} />`;

export const introduction = html`<div class="introduction">
  <h2>How good is this point cloud?</h2>
  <p>
    See how people would rate it against its original, from 1 to 5, and where the quality was lost.
    It all happens in your browser: your files are never uploaded.
  </p>
</div>`;

export const uses = html`<dl class="uses">
  <div>
    <dt>A score you can quote</dt>
    <dd>A predicted opinion score, learned from viewing tests, beside MPEG’s D1, D2 and color PSNR.</dd>
  </div>
  <div>
    <dt>A map of the damage</dt>
    <dd>The score of every part of the cloud. Fly to the worst regions, see what is wrong there, and click any point.</dd>
  </div>
  <div>
    <dt>A codec study in one drop</dt>
    <dd>A folder of decodes or frames gives a table, curves and BD-rates. One cloud alone can be compressed.</dd>
  </div>
</dl>`;
