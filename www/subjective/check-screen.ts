// What the experimenter sees: the plan's problems, and the votes in this browser.
import { html, nothing } from "lit";
import { fold } from "./ballots.ts";
import type { Check } from "./check.ts";
import { type Actions, count } from "./screens.ts";
import type { Session } from "./session.ts";
import type { Ballot } from "./storage.ts";

export function checkScreen(check: Check, session: Session, actions: Actions) {
  const { problems, files, filesRead, isPersistent } = check;
  const verdict = `Read ${count(files.size, "file")}, and found ${problems.length ? count(problems.length, "problem") : "no problem"}.`;
  const stored = session.downloadable;
  return html`<div class="card">
    <h2>Check of the plan</h2>
    <p role="status">${filesRead < files.size ? `Reading file ${filesRead + 1} of ${files.size}…` : verdict}</p>
    ${problems.length ? html`<ul class="problems">${problems.map((problem) => html`<li>${problem}</li>`)}</ul>` : nothing}
    <h2>Votes in this browser</h2>
    ${stored.length ? subjectsTable(stored) : html`<p>There are none yet.</p>`}
    <p>
      ${isPersistent ? "The browser keeps them until its data is cleared." : "The browser has not promised to keep them: download or post them after each day."}
    </p>
    ${stored.length ? html`<button class="main" data-testid="download" @click=${actions.download}>Download all votes</button>` : nothing}
  </div>`;
}

function subjectsTable(ballots: Ballot[]) {
  const subjects = new Map<string, { code: string; votes: number; unsent: number }>();
  for (const { vote, post } of ballots) {
    const tally = subjects.get(fold(vote.subject)) ?? { code: vote.subject, votes: 0, unsent: 0 };
    tally.votes++;
    if (post) tally.unsent++;
    subjects.set(fold(vote.subject), tally);
  }
  return html`<table>
    <tr><th>Subject</th><th>Votes</th><th>Still to send</th></tr>
    ${[...subjects.values()].map(({ code, votes, unsent }) => html`<tr><td>${code}</td><td>${votes}</td><td>${unsent}</td></tr>`)}
  </table>`;
}
