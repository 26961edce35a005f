import { Button } from "../../ui/controls.js";
import { h, useLayoutEffect, useRef } from "../../view/index.js";
import { usePolling } from "../game-night/hooks.js";
import { POLL_INTERVAL_MS } from "./evening-text.js";

/** @import { EveningState } from "../../protocol.js" */

/**
 * The way on from an evening's finished table: to the evening, or to the next round's table.
 * @param {{ eveningId: string, tableId: string, variant: string }} props
 */
export default function EveningLink({ eveningId, tableId, variant }) {
  const initialState = /** @type {EveningState | undefined} */ (undefined);
  const { value: evening } = usePolling(
    `/api/evenings/${eveningId}`,
    initialState,
    POLL_INTERVAL_MS,
  );
  // This module may load after its dialog has opened, which is too late for `autofocus`.
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (ref.current?.closest("dialog")) ref.current.focus();
  }, []);
  const seat = evening?.seat;
  const isSeatedElsewhere = evening && seat && seat.table !== tableId && !seat.is_finished;
  return h(
    Button,
    {
      ref,
      variant,
      autofocus: true,
      href: isSeatedElsewhere ? `/t/${seat.table}` : `/evenings/${eveningId}`,
    },
    isSeatedElsewhere ? `Go to round ${evening.summary.round_number}` : "Back to the evening",
  );
}
