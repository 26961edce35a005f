import { Button } from "../../ui/controls.js";
import { Field, Select, TextInput } from "../../ui/form-controls.js";
import { h } from "../../view/index.js";

/** @import { ScoreSheetPlayers } from "../../protocol.js" */

const MAX_NAME_LENGTH = 20;

/** @param {number} seat */
const getDefaultName = (seat) => `Player ${seat + 1}`;

/** Returns `players` with a default in place of each blank name. @param {ScoreSheetPlayers} players */
export const fillBlankNames = ({ names, first_dealer }) => ({
  names: names.map((name, seat) => name.trim() || getDefaultName(seat)),
  first_dealer,
});

/**
 * The names in seating order, and who deals first.
 * @param {object} props
 * @param {ScoreSheetPlayers} props.players
 * @param {(players: ScoreSheetPlayers) => void} props.onChange
 * @param {boolean} props.hasPartners
 * @param {string[]} [props.suggestedNames] each fills the first blank name when pressed
 */
export function PlayersForm({ players, onChange, hasPartners, suggestedNames = [] }) {
  const { names } = players;
  /** @type {(seat: number, name: string) => void} */
  const setName = (seat, name) => onChange({ ...players, names: names.with(seat, name) });
  const inputs = names.map((name, seat) =>
    h(TextInput, {
      "aria-label": getDefaultName(seat),
      placeholder: getDefaultName(seat),
      maxLength: MAX_NAME_LENGTH,
      autocapitalize: "words",
      value: name,
      onChange: (text) => setName(seat, text),
    }),
  );
  const blankSeat = names.findIndex((name) => !name.trim());
  const suggestions = suggestedNames.map((name) =>
    h(
      Button,
      {
        variant: "small",
        isDisabled: blankSeat < 0 || names.includes(name),
        onClick: () => setName(blankSeat, name),
      },
      name,
    ),
  );
  return [
    h(
      "p",
      { class: "muted" },
      "In the order that they sit, going left.",
      hasPartners && " The first and third are partners.",
    ),
    h("div", { class: "player-names" }, inputs),
    suggestions.length > 0 &&
      h(
        "div",
        { class: "name-suggestions", role: "group", "aria-label": "Add a player" },
        suggestions,
      ),
    h(Field, {
      label: "First dealer",
      control: Select,
      choices: [...fillBlankNames(players).names.entries()],
      value: players.first_dealer,
      onChange: (/** @type {number} */ first_dealer) => onChange({ ...players, first_dealer }),
    }),
  ];
}
