/** The player's rating: on its own scale, as a suggested level, and as a game's effect on it. */

import { requestJson } from "../api.js";
import { capitalize, formatSigned, pluralize } from "../format.js";
import { Disclosure, Panel } from "../ui/controls.js";
import { useRequest } from "../ui/hooks.js";
import { h } from "../view/index.js";

/** @import { PlayerRating } from "../protocol.js" */

export const stylesheets = [new URL("./rating-panel.css", import.meta.url)];

/** How far the scale extends beyond the weakest and the strongest bot. */
const SCALE_MARGIN = 200;

/** @param {unknown} [key] the rating is fetched again when this changes */
function useRating(key) {
  /** @returns {Promise<PlayerRating>} */
  const fetchRating = () => requestJson("GET", "/api/rating");
  return useRequest(fetchRating, key).value;
}

/** Needs `stylesheets`. */
export function RatingPanel() {
  const rating = useRating();
  if (!rating) return null;
  const gameCount = pluralize(rating.game_count, "rated game");
  const summary =
    rating.game_count === 0
      ? h("p", null, "Finish a game without hints, counting or undo to get a rating.")
      : [
          h(
            "p",
            { class: "rating-value" },
            h("strong", null, rating.rating),
            ` ± ${rating.uncertainty}`,
          ),
          h(RatingScale, { rating }),
          h(
            "p",
            { class: "muted" },
            `${rating.is_provisional ? "Provisional, after" : "After"} ${gameCount}. `,
            `Last game: ${formatSigned(rating.last_change)}. ${capitalize(rating.suggested_level)} bots suit you.`,
          ),
        ];
  return h(
    Panel,
    { title: "Your rating", className: "rating-panel" },
    summary,
    h(
      Disclosure,
      { title: "How it works" },
      h(
        "p",
        { class: "muted" },
        "It follows where you finish among the players and bots at your table. The bots’ ratings never change. Your true level is very likely within the ± range, which narrows as you play.",
      ),
      h(
        "p",
        { class: "muted" },
        "Short games, practice deals and assisted games are not rated. Leaving after the first deal, or not playing on for a week, counts as last place. Taking help late in a losing game does not cancel the loss.",
      ),
    ),
  );
}

/** @param {{ rating: PlayerRating }} props */
function RatingScale({ rating: { rating, uncertainty, bot_ratings } }) {
  const bots = Object.entries(bot_ratings);
  const min = Math.min(rating, ...Object.values(bot_ratings)) - SCALE_MARGIN;
  const max = Math.max(rating, ...Object.values(bot_ratings)) + SCALE_MARGIN;
  /** @param {number} value */
  const getOffset = (value) => `${100 * Math.min(Math.max((value - min) / (max - min), 0), 1)}%`;
  const label = `The bots’ ratings: ${bots.map(([level, value]) => `${level} ${value}`).join(", ")}`;
  return h(
    "div",
    { class: "rating-scale", role: "img", "aria-label": label },
    h("div", {
      class: "rating-interval",
      style: {
        left: getOffset(rating - uncertainty),
        right: `calc(100% - ${getOffset(rating + uncertainty)})`,
      },
    }),
    bots.map(([level, value]) =>
      h(
        "span",
        { class: "rating-anchor", style: { left: getOffset(value) } },
        `${capitalize(level)} ${value}`,
      ),
    ),
    h("div", { class: "rating-marker", style: { left: getOffset(rating) } }),
  );
}

/**
 * Names the level that suits the player, once they have a rating.
 * @param {{ currentLevel: string, onChoose: (level: string) => void }} props
 */
export function LevelSuggestion({ currentLevel, onChoose }) {
  const rating = useRating();
  if (!rating?.game_count) return null;
  const level = rating.suggested_level;
  const attributes = {
    type: "button",
    class: "button small",
    "aria-disabled": level === currentLevel,
    onClick: () => onChoose(level),
  };
  return h(
    "p",
    { class: "field muted" },
    h("span", null, `At your rating of ${rating.rating}, ${level} suits you.`),
    h("button", attributes, `Choose ${level}`),
  );
}

/** What the finished game `gameId` did to the rating, if it was rated. @param {{ gameId: string }} props */
export function RatingChange({ gameId }) {
  const rating = useRating(gameId);
  if (rating?.last_game !== gameId) return null;
  const provisional = rating.is_provisional ? ", provisional" : "";
  return h(
    "p",
    null,
    "Your rating: ",
    h("strong", null, rating.rating),
    ` (${formatSigned(rating.last_change)}${provisional})`,
  );
}
