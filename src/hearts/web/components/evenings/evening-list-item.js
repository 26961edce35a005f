import { joinClasses } from "../../ui/controls.js";
import { h } from "../../view/index.js";

/** @import { EveningSummary } from "../../protocol.js" */

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** A row of an `.item-list`. @param {{ evening: EveningSummary }} props */
export function EveningListItem({ evening }) {
  const { id, title, is_duplicate, phase, round_number, updated } = evening;
  const kind = is_duplicate ? "Duplicate" : "Evening";
  const status = {
    registration: "Open",
    playing: `Round ${round_number}`,
    break: "Break",
    finished: "Finished",
  }[phase];
  const tagClass = joinClasses("status-tag", phase !== "finished" && "prominent");
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/evenings/${id}` },
      h("strong", null, title),
      h("span", { class: "muted" }, `${kind} · ${dateFormat.format(updated * 1000)}`),
    ),
    h("span", { class: tagClass }, status),
  );
}
