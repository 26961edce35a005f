/** How a spectator gets a seat: as a newcomer, or as a seated player on another device. */

import { pluralize } from "../../format.js";
import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { Field, Select } from "../../ui/form-controls.js";
import { h, useLayoutEffect, useState } from "../../view/index.js";
import { NameForm } from "../name-form.js";

/** @import { DialogProps, TableProps } from "../game/lazy-components.js" */

/** @param {DialogProps} props */
export default function SitDialog({ onClose, ...props }) {
  const { table, session, actions } = props;
  const [chosenSeat, setChosenSeat] = useState(-1);
  const seat = table.open_seats.includes(chosenSeat) ? chosenSeat : table.open_seats[0];
  const isDone = table.you !== null || table.claims.length > 0;
  useLayoutEffect(() => {
    if (isDone) onClose();
  }, [isDone]);
  const choices = table.open_seats.map((openSeat) => [
    openSeat,
    `${table.seats[openSeat].name} (${pluralize(table.totals[openSeat], "point")})`,
  ]);
  const form = [
    h(Field, {
      label: "Take over from",
      description: "You get cards from the next deal.",
      control: Select,
      choices,
      value: seat,
      onChange: setChosenSeat,
    }),
    h(NameForm, {
      session,
      submitLabel: "Sit down",
      onSubmit: (name) => actions.send({ type: "sit", name, seat }),
    }),
  ];
  return h(
    Dialog,
    { title: "Take a seat", onClose },
    choices.length ? form : h("p", null, "No seat is open to a newcomer."),
    h(ReturningPlayerOptions, props),
  );
}

/** @param {TableProps} props */
export function ReturningPlayerOptions({ table, session, actions }) {
  const claimButtons = table.claimable_seats.map((seat) =>
    h(
      Button,
      { key: seat, variant: "small", onClick: () => actions.send({ type: "claim_seat", seat }) },
      `I am ${table.seats[seat].name}`,
    ),
  );
  const signInLink = h("a", { href: `/sign-in?table=${table.id}` }, "Sign in with a code");
  return [
    claimButtons.length > 0 && [
      h(
        "p",
        { class: "muted" },
        "Already at this table on another device? Ask the host for your seat.",
      ),
      h("div", { class: "actions" }, claimButtons),
    ],
    session.offer_sign_in && h("p", { class: "muted" }, "Played here before? ", signInLink),
  ];
}
