// Errors, notices, and the question that a weak guess raises.

import { html, nothing } from "lit";
import type { Question } from "#view";
import { baseName } from "../format.ts";
import type { Session } from "../session.ts";
import { icon } from "./controls.ts";

const LINES_SHOWN = 3;

/** Asks before typed values go. */
export function mayDiscard({ overview }: Session): boolean {
  return !overview.has_typed_values || confirm("Leave this study? You have typed sizes or codecs into it.");
}

export function messages(session: Session) {
  const { errors, notices, overview } = session;
  function message(role: "alert" | "status", lines: string[]) {
    const more = lines.length > LINES_SHOWN ? [`And ${lines.length - LINES_SHOWN} more.`] : [];
    return html`<div class="message ${role}">
      <div role=${role}>${[...lines.slice(0, LINES_SHOWN), ...more].map((line) => html`<p>${line}</p>`)}</div>
      <button class="quiet" aria-label="Dismiss" @click=${() => session.dismiss()}>${icon("close")}</button>
    </div>`;
  }
  return [
    errors.length > 0 ? message("alert", errors) : nothing,
    notices.length > 0 ? message("status", notices) : nothing,
    overview.question ? question(session, overview.question) : nothing,
  ];
}

function question(session: Session, { kind, key }: Question) {
  const { overview, rows } = session;
  const original = overview.references.find((one) => one.key === key);
  const row = rows.find((one) => one.key === key);
  const name = html`<b>${baseName((original ?? row)?.path ?? "")}</b>`;
  const answer = (label: string, act: () => unknown) => html`<button class="small" @click=${act}>${label}</button>`;
  const confirm = () => session.edit("the answer", { kind: "confirm" });
  const ask = (text: unknown, ...answers: unknown[]) =>
    html`<div class="message question"><p role="status">${text}</p><div class="buttons">${answers}</div></div>`;

  if (kind === "reference") {
    const decode = session.open?.job ? session.open : rows[0];
    return ask(
      html`The names do not say which cloud is the original. Is it ${name}? The score depends on it.`,
      answer("Yes", confirm),
      decode
        ? answer(`No, it is ${baseName(decode.path)}`, () =>
            session.edit("the swap", { kind: "swap", key: decode.key }),
          )
        : nothing,
    );
  }
  const anew = answer(
    "Start anew with it",
    () => mayDiscard(session) && session.edit("starting anew", { kind: "start-anew" }),
  );
  if (original)
    return ask(html`${name} was added as another reference, with its own decodes.`, answer("Keep both", confirm), anew);
  const guess = row?.original
    ? html`Is it a version of <b>${baseName(row.original.path)}</b>?`
    : "Is it a decode whose reference you will choose in the table?";
  return ask(
    html`${name} is named unlike the clouds here. ${guess}`,
    answer("Yes", confirm),
    anew,
    answer("Make it another reference", () =>
      session.edit("the change of role", { kind: "role", key, role: "reference" }),
    ),
  );
}
