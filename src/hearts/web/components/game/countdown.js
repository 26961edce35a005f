import { joinClasses } from "../../ui/controls.js";
import { announce } from "../../ui/notifications.js";
import { h, useEffect, useState } from "../../view/index.js";

const WARNING_SECONDS = 5;

/**
 * The seconds until a deadline.
 * @param {object} props
 * @param {number} props.deadline on the `performance.now()` clock
 * @param {string} [props.className]
 * @param {boolean} [props.shouldWarn] announces the last seconds to screen readers
 */
export function Countdown({ deadline, className, shouldWarn }) {
  const [tickCount, setTickCount] = useState(0);
  const remainingMs = Math.max(deadline - performance.now(), 0);
  const seconds = Math.ceil(remainingMs / 1000);
  useEffect(() => {
    if (remainingMs === 0) return;
    const timer = setTimeout(() => setTickCount(tickCount + 1), remainingMs % 1000);
    return () => clearTimeout(timer);
  }, [deadline, tickCount]);
  useEffect(() => {
    if (shouldWarn && seconds === WARNING_SECONDS) announce(`${seconds} seconds left.`);
  }, [seconds]);
  const classes = joinClasses(className, seconds <= WARNING_SECONDS && "urgent");
  return h("span", { class: classes, role: "timer", "aria-label": "Seconds left" }, `${seconds} s`);
}
