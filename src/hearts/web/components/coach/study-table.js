/** A compact table for a position under study, with room for every hand face up on a phone. */

import { CardBack, CardFace } from "../../art/cards.js";
import { getCardName, sortHand } from "../../cards.js";
import { formatScore, formatSigned } from "../../format.js";
import { Avatar } from "../../ui/avatar.js";
import { CardChip } from "../../ui/card-text.js";
import { joinClasses } from "../../ui/controls.js";
import { usePreferences } from "../../ui/hooks.js";
import { h } from "../../view/index.js";

/** @import { PlayedCard } from "../../protocol.js" */

const MAX_SUIT_ROW_LENGTH = 6;
/** A hand of buttons with more cards than this takes two rows. */
const MAX_BUTTON_ROW_LENGTH = 13;

/**
 * @typedef {object} StudySeat
 * @property {string} name
 * @property {boolean} [isBot]
 * @property {string[]} cards those known; the near seat's are all known
 * @property {number} cardCount if more than `cards`, the hand is drawn face down
 * @property {number} points
 * @property {number} [total]
 * @property {string[]} [capturedCards]
 * @property {string} [badge]
 *
 * @typedef {object} StudyScene
 * @property {number} nearSeat
 * @property {StudySeat[]} seats
 * @property {PlayedCard[]} trick
 * @property {number} [turn]
 * @property {number} [taker]
 * @property {string[]} [movedCards] raised in their hands
 * @property {string[]} [bestCards] marked in the near hand
 * @property {string[]} [disabledCards]
 */

/**
 * @param {object} props
 * @param {StudyScene} props.scene
 * @param {(card: string) => void} [props.onChooseCard] makes the near hand a group of buttons
 */
export function StudyTable({ scene, onChooseCard }) {
  const { seats, nearSeat } = scene;
  const opponents = seats.slice(1).map((_, index) => {
    const seat = (nearSeat + index + 1) % seats.length;
    return h(Opponent, { key: seat, scene, seat });
  });
  return h(
    "div",
    { class: "study-table felt-surface", "data-players": seats.length, "data-small-cards": true },
    h("div", { class: "study-left" }, opponents[0]),
    h("div", { class: "study-top" }, opponents.slice(1, -1)),
    h("div", { class: "study-right" }, opponents.at(-1)),
    h(Trick, { scene }),
    h("div", { class: "study-near" }, h(Nameplate, { scene, seat: nearSeat })),
    h(NearHand, { scene, onChooseCard }),
  );
}

/** @param {{ scene: StudyScene, seat: number }} props */
function Nameplate({ scene, seat }) {
  const { name, isBot, points, total, capturedCards = [], badge } = scene.seats[seat];
  /** @param {string} text */
  const hide = (text) => h("span", { class: "visually-hidden" }, text);
  return h(
    "p",
    { class: "study-plate", "data-active": seat === (scene.taker ?? scene.turn) || undefined },
    h(Avatar, { name, isBot, seat }),
    h(
      "span",
      { class: "study-name" },
      h("bdi", null, name),
      total !== undefined && h("strong", null, hide(", total "), formatScore(total)),
    ),
    points !== 0 &&
      h("span", { class: "study-points" }, hide(", "), formatSigned(points), hide(" this deal")),
    capturedCards.map((card) => h(CardChip, { card })),
    badge && h("span", { class: "study-badge" }, badge),
  );
}

/** @param {{ scene: StudyScene, seat: number }} props */
function Opponent({ scene, seat }) {
  const { name, cards, cardCount } = scene.seats[seat];
  const { order } = usePreferences();
  const sorted = sortHand(cards, order);
  const isHidden = cardCount > cards.length;
  const rows = isHidden ? [Array(cardCount).fill("")] : splitIntoSuitRows(sorted);
  const groups = rows.map((row) =>
    h(
      "span",
      null,
      row.map((card) =>
        h(
          "span",
          { class: joinClasses("study-card", scene.movedCards?.includes(card) && "moved") },
          card ? h(CardFace, { card }) : h(CardBack, null),
        ),
      ),
    ),
  );
  const label = isHidden ? `${cardCount} hidden cards` : sorted.map(getCardName).join(", ");
  return h(
    "div",
    { class: "study-seat", role: "group", "aria-label": name },
    h(Nameplate, { scene, seat }),
    cardCount > 0 &&
      h(
        "div",
        {
          class: joinClasses("study-hand", isHidden && "hidden"),
          role: "img",
          "aria-label": label,
        },
        groups,
      ),
  );
}

/** @param {string[]} cards grouped by suit */
function splitIntoSuitRows(cards) {
  /** @type {string[][]} */
  const rows = [];
  for (const card of cards) {
    const row = rows.at(-1);
    if (row?.[0][1] === card[1] && row.length < MAX_SUIT_ROW_LENGTH) row.push(card);
    else rows.push([card]);
  }
  return rows;
}

/** @param {{ scene: StudyScene }} props */
function Trick({ scene: { trick, seats, nearSeat, taker } }) {
  const cards = trick.map(({ seat, card }) => {
    const angle = (2 * Math.PI * (seat - nearSeat)) / seats.length;
    const x = -Math.sin(angle);
    const y = Math.cos(angle);
    // Stacked from the top left, so that no card covers another's corner index.
    const style = {
      "--x": x.toFixed(2),
      "--y": y.toFixed(2),
      zIndex: Math.round(9 + 5 * x + 3 * y),
    };
    const className = joinClasses("study-card", seat === taker && "winner");
    return h("span", { key: card, class: className, style }, h(CardFace, { card }));
  });
  const plays = trick.map(({ seat, card }) => `${seats[seat].name}: ${getCardName(card)}.`);
  const label = trick.length ? `On the table. ${plays.join(" ")}` : "No card is on the table.";
  return h("div", { class: "study-trick", role: "img", "aria-label": label }, cards);
}

/** @param {Parameters<typeof StudyTable>[0]} props */
function NearHand({ scene, onChooseCard }) {
  const { movedCards = [], bestCards = [], disabledCards = [] } = scene;
  const { order } = usePreferences();
  const cards = sortHand(scene.seats[scene.nearSeat].cards, order);
  const items = cards.map((card) => {
    const isDisabled = disabledCards.includes(card);
    const isMoved = movedCards.includes(card);
    const isBest = bestCards.includes(card);
    const className = joinClasses(
      "study-card",
      isMoved && "moved",
      isBest && "best",
      isDisabled && "dimmed",
    );
    const face = h("span", { class: className }, h(CardFace, { card }));
    const notes = [isMoved && !onChooseCard && "chosen", isBest && "best"];
    const label = [getCardName(card), ...notes].filter(Boolean).join(", ");
    if (!onChooseCard) return h("span", { key: card, role: "img", "aria-label": label }, face);
    const attributes = {
      "aria-label": label,
      "aria-disabled": isDisabled,
      "aria-pressed": isMoved,
    };
    const onClick = () => onChooseCard(card);
    return h("button", { key: card, type: "button", onClick, ...attributes }, face);
  });
  const rowCount = onChooseCard && cards.length > MAX_BUTTON_ROW_LENGTH ? 2 : 1;
  const { name } = scene.seats[scene.nearSeat];
  return h(
    "div",
    {
      class: "study-near-hand",
      role: "group",
      "aria-label": name === "You" ? "Your hand" : `${name}’s hand`,
      style: { "--columns": Math.max(1, Math.ceil(cards.length / rowCount)) },
      onKeyDown: moveFocusByArrowKey,
    },
    items,
  );
}

/** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
function moveFocusByArrowKey({ key, currentTarget, target }) {
  const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const buttons = [...currentTarget.querySelectorAll("button")];
  if (!offset) return;
  const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (target));
  buttons.at((index + offset) % buttons.length)?.focus();
}
