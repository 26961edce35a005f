import { createTableSocket } from "../../api.js";
import { Connection } from "../../state/connection.js";
import { getEntropy, saveDealObservation } from "../../state/shuffle-records.js";
import { Button } from "../../ui/controls.js";
import { h, useLayoutEffect, useState } from "../../view/index.js";

/** @import { TableState } from "../../protocol.js" */

/**
 * Keeps the player present at a table with friends from another screen, and says when the others
 * are waiting.
 * @param {{ tableId: string }} props
 */
export function TablePresence({ tableId }) {
  const [table, setTable] = useState(/** @type {TableState | undefined} */ (undefined));
  useLayoutEffect(() => {
    let commitment = "";
    const connection = new Connection(() => createTableSocket(tableId), {
      onMessage: (message) => {
        if ((message.type !== "snapshot" && message.type !== "update") || !message.table) return;
        const { table, deal } = message;
        if (message.type === "update" && message.event.type === "dealt" && deal) {
          saveDealObservation(tableId, deal.id, { commitment, seat: table.you, hand: deal.hand });
        }
        if (table.next_commitment !== commitment && table.you !== null) {
          commitment = table.next_commitment;
          connection.send({ type: "entropy", commitment, value: getEntropy(commitment) });
        }
        setTable(table);
      },
      onDisconnect: () => {},
      onClose: () => setTable(undefined),
    });
    connection.connect();
    return () => connection.close();
  }, [tableId]);

  const text = table && describeWaiting(table);
  const link = h(Button, { variant: "gold small", href: `/t/${tableId}` }, "Go back");
  return h(
    "div",
    { class: "notices", "aria-live": "polite" },
    text && h("p", { class: "notice" }, text, link),
  );
}

/** @param {TableState} table */
function describeWaiting({ solo, phase, you, seats }) {
  if (solo || you === null) return undefined;
  if (phase === "playing") return "The next deal has begun.";
  const others = seats.filter(
    ({ kind, present }, seat) => kind === "person" && present && seat !== you,
  );
  const areOthersReady = others.length > 0 && others.every(({ ready }) => ready);
  return areOthersReady && !seats[you].ready ? "The others are waiting for you." : undefined;
}
