import { getEveningId } from "../../state/selectors.js";
import { formatSeatNames } from "../../state/status-text.js";
import { Button } from "../../ui/controls.js";
import { createLazyComponent } from "../../ui/lazy.js";
import { h } from "../../view/index.js";

/** @import { Command, TableState } from "../../protocol.js" */

const EveningLink = createLazyComponent(() => import("../evenings/evening-link.js"));

/**
 * Asks for the next deal or the rematch, and then names the players who have not asked.
 * @param {{ table: TableState, variant: string, send: (command: Command) => unknown }} props
 */
export default function NextDealButton({ table, variant, send }) {
  if (table.you === null) return null;
  const eveningId = getEveningId(table);
  if (eveningId && table.phase === "over") {
    return h(EveningLink, { eveningId, tableId: table.id, variant });
  }
  const { ready: isReady } = table.seats[table.you];
  const waitingSeats = [...table.seats.keys()].filter((seat) => {
    const { level, ready, joins_next_deal } = table.seats[seat];
    return !ready && (level === null || joins_next_deal);
  });
  const restartLabel = table.practice ? "Same deal again" : "Rematch";
  const actionLabel = table.phase === "over" ? restartLabel : "Next deal";
  const isWaiting = isReady && waitingSeats.length > 0;
  return h(
    Button,
    { variant, autofocus: true, isDisabled: isReady, onClick: () => send({ type: "ready" }) },
    isWaiting ? `Waiting for ${formatSeatNames(table, waitingSeats)}` : actionLabel,
  );
}
