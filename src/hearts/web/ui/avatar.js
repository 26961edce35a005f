import { AnimalPortrait } from "../art/animals.js";
import { BirdPortrait } from "../art/birds.js";
import { h } from "../view/index.js";

/**
 * A round, decorative portrait: a bird for a bot, and an animal for a person.
 * @param {object} props
 * @param {string} props.name
 * @param {boolean} [props.isBot]
 * @param {string | null} [props.portrait] a person's choice; the default depends on `seat`
 * @param {number} [props.seat]
 */
export function Avatar({ name, isBot, portrait, seat = 0 }) {
  const art = isBot ? h(BirdPortrait, { name, seat }) : h(AnimalPortrait, { portrait, seat });
  return h("span", { class: "avatar", "aria-hidden": true }, art);
}
