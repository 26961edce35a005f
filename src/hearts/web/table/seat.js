/** One seat at the table: its avatar, name, points and badges. */

import { SUIT_NAMES } from "../cards.js";
import { formatScore, formatSigned, joinList } from "../format.js";
import { Avatar } from "../ui/avatar.js";
import { CardChip, SuitSymbol } from "../ui/card-text.js";
import { joinClasses } from "../ui/controls.js";
import { h } from "../view/index.js";

/**
 * @typedef {object} SeatScene
 * @property {string} name
 * @property {number} cardCount the number of cards drawn face down
 * @property {number} [points] taken in this deal
 * @property {number} [total]
 * @property {boolean} [isBot]
 * @property {string | null} [portrait]
 * @property {boolean} [hasTurn]
 * @property {boolean} [isAway]
 * @property {string} [badge] such as "Partner" or "Away"
 * @property {string[]} [capturedCards] taken cards to display, such as the Queen
 * @property {string[]} [voidSuits]
 * @property {string} [chatText] displayed in a bubble
 */

const MAX_SHORT_NAME_LENGTH = 7;

/** @param {string} text */
const renderHiddenText = (text) => h("span", { class: "visually-hidden" }, text);

/**
 * @param {object} props
 * @param {number} props.seat
 * @param {SeatScene} props.scene
 * @param {boolean} props.isTaking the seat is taking the trick
 * @param {string} [props.side] "left", "top" or "right"
 * @param {Record<string, string>} [props.style]
 */
export function Seat({ seat, scene, isTaking, side, style }) {
  const { name, points = 0, total, badge, capturedCards = [], voidSuits = [], chatText } = scene;
  const pointsBadge = h(
    "span",
    // A new key restarts the CSS animation.
    { key: points, class: joinClasses("points-badge", points < 0 && "bonus") },
    formatSigned(points),
    renderHiddenText(" this deal"),
  );
  const voidLabel = `Void in ${joinList(voidSuits.map((suit) => SUIT_NAMES[suit]))}`;
  const voidBadge = h(
    "span",
    { class: "voids", role: "img", "aria-label": voidLabel },
    "no",
    voidSuits.map((suit) => h(SuitSymbol, { suit })),
  );
  return h(
    "div",
    {
      class: joinClasses("seat", chatText && "has-chat-bubble"),
      role: "group",
      "aria-label": name,
      "data-side": side,
      "data-turn": scene.hasTurn || undefined,
      "data-away": scene.isAway || undefined,
      "data-taking": isTaking || undefined,
      style,
    },
    h(
      "div",
      { class: "seat-avatar" },
      h(Avatar, { seat, name, isBot: scene.isBot, portrait: scene.portrait }),
      points !== 0 && pointsBadge,
    ),
    h(
      "div",
      { class: "nameplate" },
      h("bdi", { class: joinClasses("name", name.length > MAX_SHORT_NAME_LENGTH && "long") }, name),
      total !== undefined &&
        h("span", { class: "total" }, renderHiddenText("total "), formatScore(total)),
    ),
    h(
      "div",
      { class: "seat-badges" },
      badge && h("span", { class: "note" }, badge),
      capturedCards.map((card) => h(CardChip, { card })),
      voidSuits.length > 0 && voidBadge,
    ),
    chatText && h("p", { class: "chat-bubble", "aria-hidden": true }, h("bdi", null, chatText)),
  );
}
