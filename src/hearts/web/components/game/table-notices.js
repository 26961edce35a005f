/** Persistent notices above the table: the connection, absent players and requests for a seat. */

import { isHost } from "../../state/selectors.js";
import { Button } from "../../ui/controls.js";
import { h } from "../../view/index.js";

/** @import { Command, TableState } from "../../protocol.js" */

/** After more failed connections than this, the notice adds advice. */
const RETRY_WARNING_THRESHOLD = 4;

/** @param {number} failureCount */
function describeConnection(failureCount) {
  if (failureCount === 0) return "";
  if (failureCount <= RETRY_WARNING_THRESHOLD) return "Reconnecting…";
  return "Still reconnecting. Your game is saved. Check your network, or the server.";
}

/** @param {{ table?: TableState, failureCount: number, send: (command: Command) => unknown }} props */
export function TableNotices({ table, failureCount, send }) {
  const notices = (table ? getNotices(table) : []).map(({ text, commands = {} }) =>
    h(
      "p",
      { key: text, class: "notice" },
      text,
      Object.entries(commands).map(([label, command]) =>
        h(Button, { variant: "gold small", onClick: () => send(command) }, label),
      ),
    ),
  );
  return h(
    "div",
    { class: "notices" },
    h("p", { class: "notice", role: "status" }, describeConnection(failureCount)),
    h("div", { "aria-live": "polite" }, notices),
  );
}

/**
 * @param {TableState} table
 * @returns {{ text: string, commands?: Record<string, Command> }[]} `commands` is by button label
 */
export function getNotices(table) {
  const { seats, you, host, phase } = table;
  /** @type {ReturnType<typeof getNotices>} */
  const notices = [];
  for (const { player, seat } of table.claims) {
    const { name } = seats[seat];
    if (isHost(table)) {
      /** @type {(accept: boolean) => Command} */
      const createAnswer = (accept) => ({ type: "answer_claim", player, seat, accept });
      const text = `Somebody says they are ${name}, on another device. Give them the seat?`;
      notices.push({ text, commands: { Yes: createAnswer(true), No: createAnswer(false) } });
    } else {
      const text = `Waiting for the host to give you ${name}’s seat.`;
      notices.push({ text, commands: { Cancel: { type: "claim_seat", seat: null } } });
    }
  }
  if (you === null) return notices;
  if (seats[you].joins_next_deal) {
    if (phase === "playing") notices.push({ text: "You get cards from the next deal." });
  } else if (seats[you].level !== null) {
    notices.push({
      text: "A bot is playing for you.",
      commands: { "I am back": { type: "resume" } },
    });
  }
  for (const [seat, { name, player, present, may_stand_in }] of seats.entries()) {
    if (!may_stand_in || seat === you || phase === "lobby") continue;
    const text = present ? `${name} has not moved for a while.` : `${name} is away.`;
    notices.push({ text, commands: { "Let a bot play": { type: "stand_in", seat, player } } });
  }
  if (table.may_take_host && phase === "lobby") {
    const text = `You can take over from ${seats[host ?? 0].name}, and start the game yourself.`;
    notices.push({ text, commands: { "Become the host": { type: "take_host" } } });
  }
  return notices;
}
