/** "Show me": plays out the same imagined hands after each of two moves. */

import { CardChip } from "../../ui/card-text.js";
import { Button } from "../../ui/controls.js";
import { SegmentedControl } from "../../ui/form-controls.js";
import { useWindowEvent } from "../../ui/hooks.js";
import { h, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../view/index.js";
import { FrameText, ScoreList } from "./explanation.js";
import { createFrameScene, createLineFrames } from "./review-frames.js";
import { Stepper } from "./stepper.js";
import { StudyPanel } from "./study-layout.js";
import { StudyTable } from "./study-table.js";

/** @import { Line } from "../../protocol.js" */
/** @import { Company } from "./review-frames.js" */

const FIRST_FRAME_MS = 1000;
const CARD_MS = 380;
const TRICK_MS = 950;

/**
 * Renders a table and a panel, as children of `StudyLayout`.
 * @param {object} props
 * @param {Line[]} props.lines the better move's first
 * @param {Company} props.company
 * @param {number | null} props.step of the decision
 * @param {number[]} props.points taken before the decision
 * @param {() => void} props.onClose
 */
export function LinePlayer({ lines, company, step, points, onClose }) {
  const [{ lineIndex, frameIndex, isPlaying }, setState] = useState(() => startLine(0));
  const line = lines[lineIndex];
  const { frames, keyIndex } = useMemo(() => createLineFrames(line, step, points), [line]);
  const frame = frames[frameIndex];
  useEffect(() => {
    if (!isPlaying) return undefined;
    const next = { lineIndex, frameIndex: frameIndex + 1, isPlaying: frameIndex + 1 < keyIndex };
    const delayMs = frameIndex === 0 ? FIRST_FRAME_MS : frame.taken ? TRICK_MS : CARD_MS;
    const timer = setTimeout(() => setState(next), delayMs);
    return () => clearTimeout(timer);
  }, [lineIndex, frameIndex, isPlaying]);
  useWindowEvent("keydown", ({ key }) => key === "Escape" && onClose());
  const closeRef = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => closeRef.current?.focus({ preventScroll: true }), []);

  const stepper = h(
    Stepper,
    {
      title: frame.title,
      index: frameIndex,
      count: frames.length,
      onChange: (index) => setState({ lineIndex, frameIndex: index, isPlaying: false }),
    },
    h(Button, { ref: closeRef, variant: "small", onClick: onClose }, "Done"),
  );
  const lineChoice = h(SegmentedControl, {
    "aria-label": "Line",
    choices: lines.map(({ cards }, index) => [
      index,
      h(
        "span",
        null,
        cards.length === 1 && "With ",
        cards.map((card) => h(CardChip, { card })),
      ),
    ]),
    value: lineIndex,
    onChange: (index) => setState(startLine(index)),
  });
  const { names } = company;
  return [
    h(StudyTable, { scene: createFrameScene(company, frame) }),
    h(
      StudyPanel,
      { controls: stepper, actions: lineChoice, isSilent: isPlaying },
      h(FrameText, { frame, names }),
      h("p", null, "This line ends: ", h(ScoreList, { scores: line.scores, names }), "."),
      h("p", { class: "muted" }, "A typical way for the hidden cards to lie, not the real hands."),
    ),
  ];
}

/** @param {number} lineIndex */
function startLine(lineIndex) {
  const isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return { lineIndex, frameIndex: 0, isPlaying };
}
