/**
 * Expands each table event into a timed sequence of positions, sounds and announcements, so that
 * the turn marker, the scores and the end of the game do not appear before the cards have moved.
 */

import { getCardName } from "../cards.js";
import { getSeatName } from "./selectors.js";
import { describeFinishedTrick, formatCardNames, formatSeatNames } from "./status-text.js";

/** @import { PassedEvent, PlayedEvent, TableEvent } from "../protocol.js" */
/** @import { AnimationQueue } from "./animation-queue.js" */
/** @import { Environment } from "./table-controller.js" */
/** @import { Motion, Position, TableStore } from "./table-store.js" */

/** Durations at normal speed. The first two match table.css and card-sprites.js. */
const MOVE_MS = 340;
const DEAL_MS = 2.4 * MOVE_MS;
const OPPONENT_DELAY_MS = 260;
const READ_TRICK_MS = 1000;
const READ_MOON_MS = 3200;
const FINISHING_DURATION_SCALE = 0.25;

export class Presenter {
  #lastEventTime = 0;
  #store;
  #queue;
  #environment;
  #onPause;

  /**
   * @param {TableStore} store
   * @param {AnimationQueue} queue
   * @param {Pick<Environment, "announce" | "showToast" | "playSound">} environment
   * @param {(position: Position) => unknown} onPause awaited after each event and finished trick
   */
  constructor(store, queue, environment, onPause) {
    this.#store = store;
    this.#queue = queue;
    this.#environment = environment;
    this.#onPause = onPause;
  }

  /**
   * Must run as a task of the queue.
   * @param {TableEvent} event
   * @param {Position} after the position that `event` produced
   */
  async presentEvent(event, after) {
    const before = this.#store.getState().displayed;
    if (event.type === "dealt") this.#announceDeal(after);
    else if (event.type === "undone") this.#environment.announce("Your last move is undone.");
    else if (event.type === "passed" && before) await this.#presentPass(event, before, after);
    else if (event.type === "played" && before) await this.#presentPlay(event, before, after);
    else if (event.type === "deal_over" && before) await this.#presentMoon(before, after);
    // The player can choose cards while they are being dealt.
    this.#display(after, { isDealing: event.type === "dealt" });
    if (event.type === "changed") return;
    await this.#onPause(after);
    if (event.type === "dealt") await this.#queue.wait(DEAL_MS);
    this.#lastEventTime = performance.now();
  }

  /**
   * @param {Position} position
   * @param {Motion} [motion]
   */
  #display(position, motion) {
    this.#store.dispatch({ type: "display_position", position, motion });
  }

  /** @param {Position} position */
  #announceDeal({ deal }) {
    this.#environment.playSound("deal");
    this.#environment.announce(`Deal ${deal.number + 1}.`);
  }

  /**
   * @param {PassedEvent} event
   * @param {Position} before
   * @param {Position} after
   */
  async #presentPass({ seat, exchanged, timed_out }, before, { table, deal }) {
    const { announce, playSound, showToast } = this.#environment;
    if (seat === table.you) {
      if (timed_out) showToast("Time ran out, so your pass was chosen for you.");
      const { pendingMove } = this.#store.getState();
      // Only the pending move has the order of the cards, which a scatter depends on.
      const cards = pendingMove?.type === "pass" && !timed_out ? pendingMove.cards : deal.passed;
      const hand = before.deal.hand.filter((card) => !deal.passed.includes(card));
      this.#display(
        { table, deal: { ...before.deal, hand }, isAnimating: true },
        { targetSeats: mapCardsToSeats(cards, deal.pass_to) },
      );
      playSound("slide");
      await this.#queue.wait(MOVE_MS * 1.2);
    }
    if (!exchanged) return;
    const isReceiving = deal.received.length > 0;
    const transfers = deal.recipients
      .flatMap((recipients, from) => recipients.map((to) => ({ from, to })))
      .filter(({ from, to }) => from !== table.you && to !== table.you);
    this.#display(
      { table, deal, isAnimating: true, isReceiving },
      { sourceSeats: mapCardsToSeats(deal.received, deal.pass_from), transfers },
    );
    playSound("slide");
    if (isReceiving) announce(`You received ${formatCardNames(deal.received)}.`);
    await this.#queue.wait(MOVE_MS);
    if (!isReceiving) return;
    await this.#queue.waitSkippable(READ_TRICK_MS);
    this.#display({ table, deal, isAnimating: true });
    await this.#queue.wait(MOVE_MS);
  }

  /**
   * @param {PlayedEvent} event
   * @param {Position} before
   * @param {Position} after
   */
  async #presentPlay({ seat, card, taken, broke_hearts, timed_out }, before, after) {
    const { announce, playSound, showToast } = this.#environment;
    const { table } = before;
    const queue = this.#queue;
    const isFinishing = before.deal.finishing || after.deal.finishing;
    const scale = isFinishing ? FINISHING_DURATION_SCALE : 1;
    if (seat !== table.you || before.deal.finishing) {
      const trickClearingMs = before.deal.trick.length ? 0 : MOVE_MS;
      const elapsedMs = performance.now() - this.#lastEventTime;
      await queue.wait((OPPONENT_DELAY_MS + trickClearingMs) * scale - elapsedMs);
    }
    if (timed_out && seat === table.you) showToast("Time ran out, so a card was played for you.");
    // A pending move's sound was played when it was chosen.
    if (!this.#store.getState().pendingMove) playSound("card");
    const { hand, hand_sizes, hearts_broken, last_trick, aid } = after.deal;
    const trick = taken?.cards ?? after.deal.trick;
    const deal = { ...before.deal, hand, hand_sizes, hearts_broken, last_trick, aid, trick };
    this.#display({ table, deal, isAnimating: true });
    if (broke_hearts || card === "QS") playSound(broke_hearts ? "break" : "queen");
    const brokenText = broke_hearts ? " Hearts are broken." : "";
    announce(`${getSeatName(table, seat)} played the ${getCardName(card)}.${brokenText}`);
    await queue.wait(MOVE_MS * 0.8 * scale);
    if (!taken) return;
    const position = { table, deal, isAnimating: true, finishedTrick: taken };
    this.#display(position);
    announce(describeFinishedTrick(table, taken));
    await this.#onPause(position);
    await (isFinishing ? queue.wait(READ_TRICK_MS * scale) : queue.waitSkippable(READ_TRICK_MS));
    playSound("slide");
  }

  /**
   * @param {Position} before
   * @param {Position} after
   */
  async #presentMoon(before, { table, deal }) {
    await this.#queue.wait(MOVE_MS * 1.4);
    const row = table.sheet.at(-1);
    if (!row?.moon.length) return;
    const isSun = row.notes.some(({ kind }) => kind === "sun");
    const shooters = formatSeatNames(table, row.moon, (_, seat) =>
      row.names[seat] === table.seats[seat].name ? getSeatName(table, seat) : row.names[seat],
    );
    const headline = `${shooters} shot the ${isSun ? "sun" : "moon"}!`;
    const cards = row.moon.flatMap((seat) => deal.captured[seat]);
    this.#display({ ...before, isAnimating: true, moon: { headline, isSun, cards } });
    this.#environment.announce(headline);
    this.#environment.playSound("moon");
    await this.#queue.waitSkippable(READ_MOON_MS);
  }
}

/**
 * @param {string[]} cards
 * @param {number[]} seats one seat for all the cards, or in a scatter one for each
 */
const mapCardsToSeats = (cards, seats) =>
  Object.fromEntries(cards.map((card, index) => [card, seats[index % seats.length]]));
