import { h, useMemo } from "../../view/index.js";
import { Countdown } from "../game/countdown.js";

/** @import { EveningState } from "../../protocol.js" */

/** When the next round starts. @param {{ evening: EveningState }} props in a break */
export function BreakCountdown({ evening }) {
  const deadline = useMemo(() => performance.now() + (evening.next_round_ms ?? 0), [evening]);
  const round = `Round ${evening.summary.round_number + 1}`;
  if (evening.next_round_ms === null) return `${round} starts when the organiser is ready`;
  return [`${round} starts in `, h(Countdown, { deadline })];
}
