/** A deal, or a line of play, as the frames that a stepper goes through. */

/** @import { DealReview, FinishedTrick, Line, PlayedCard } from "../../protocol.js" */

/**
 * @typedef {object} Frame The pass, a card about to be played, or a trick just taken.
 * @property {string} title
 * @property {number | null} step the cards played so far; null for the pass
 * @property {string[][]} hands the known cards
 * @property {number[]} cardCounts
 * @property {number[]} points
 * @property {PlayedCard[]} trick
 * @property {PlayedCard} [next]
 * @property {FinishedTrick} [taken]
 *
 * @typedef {Pick<Frame, "hands" | "cardCounts" | "points"> & { step: number }} TrickStart
 */

/**
 * @param {TrickStart} start
 * @param {FinishedTrick[]} tricks
 * @param {PlayedCard[]} [unfinishedTrick] if given, the frames end with it on the table
 */
function createPlayFrames({ hands, cardCounts, points, step }, tricks, unfinishedTrick) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {(cards: PlayedCard[], taken?: FinishedTrick) => void} */
  const addTrick = (cards, taken) => {
    const title = `Trick ${step / hands.length + 1}`;
    for (const [index, next] of cards.entries()) {
      const trick = cards.slice(0, index);
      frames.push({ title, step: step++, hands, cardCounts, points, trick, next });
      hands = hands.map((hand) => hand.filter((card) => card !== next.card));
      cardCounts = cardCounts.with(next.seat, cardCounts[next.seat] - 1);
    }
    if (taken) points = points.with(taken.taker, points[taken.taker] + taken.points);
    frames.push({ title, step, hands, cardCounts, points, trick: cards, taken });
  };
  for (const trick of tricks) addTrick(trick.cards, trick);
  if (unfinishedTrick) addTrick(unfinishedTrick);
  return frames;
}

/**
 * @param {DealReview} deal
 * @returns {Frame[]} at least one
 */
export function createDealFrames({ reveal, passing, hand_size, names, scores, trick, is_passing }) {
  const start = { cardCounts: names.map(() => hand_size), points: names.map(() => 0) };
  const passFrame = { ...start, title: "The pass", step: null, hands: reveal.dealt, trick: [] };
  if (is_passing) return [passFrame];
  const playStart = { ...start, hands: reveal.played, step: 0 };
  const frames = createPlayFrames(playStart, reveal.tricks, scores ? undefined : trick);
  return passing === "hold" ? frames : [passFrame, ...frames];
}

/**
 * Returns the frames of `line` from the decision at `step` on, and the index of its key frame.
 * @param {Line} line
 * @param {number | null} step
 * @param {number[]} points taken before the decision
 */
export function createLineFrames({ hands, tricks, key_trick }, step, points) {
  const playerCount = hands.length;
  const playedCount = (step ?? 0) % playerCount;
  const finishedTricks = tricks.map(({ leader, cards, winner, points }) => ({
    cards: cards.map((card, index) => ({ seat: (leader + index) % playerCount, card })),
    taker: winner,
    points,
  }));
  const cardCounts = hands.map((hand) => hand.length);
  const start = { hands, cardCounts, points, step: (step ?? 0) - playedCount };
  const frames = createPlayFrames(start, finishedTricks).slice(playedCount);
  return { frames, keyIndex: frames.findIndex(({ taken }) => taken === finishedTricks[key_trick]) };
}

/**
 * Returns the index of the frame in which the decision at `step` is made.
 * @param {Frame[]} frames
 * @param {number | null} step
 */
export const findDecisionFrame = (frames, step) =>
  frames.findIndex((frame) => frame.step === step && !frame.taken);

/**
 * @typedef {object} Company Who sits at a table under study.
 * @property {number} nearSeat
 * @property {string[]} names
 * @property {boolean[]} bots
 */

/**
 * @param {Company} company
 * @param {Frame} frame
 * @returns {import("./study-table.js").StudyScene}
 */
export const createFrameScene = ({ nearSeat, names, bots }, frame) => ({
  nearSeat,
  seats: names.map((name, seat) => ({
    name,
    isBot: bots[seat],
    cards: frame.hands[seat],
    cardCount: frame.cardCounts[seat],
    points: frame.points[seat],
  })),
  trick: frame.trick,
  turn: frame.next?.seat,
  taker: frame.taken?.taker,
  movedCards: frame.next ? [frame.next.card] : [],
});
