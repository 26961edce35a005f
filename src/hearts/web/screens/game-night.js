/** The screen at /game-night: the scorekeeper, the player's clubs and their evenings. */

import { formatRulesQuery, requestJson } from "../api.js";
import { EveningListItem } from "../components/evenings/evening-list-item.js";
import { FormDialog, MAX_TITLE_LENGTH, TextField } from "../components/game-night/form-dialog.js";
import { stylesheets as sharedStylesheets } from "../components/game-night/link-card.js";
import { RatingPanel, stylesheets as ratingStylesheets } from "../components/rating-panel.js";
import { pluralize } from "../format.js";
import { navigate } from "../navigation.js";
import { getPreferredRules } from "../preferences.js";
import { fetchSession } from "../session.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { MenuItem } from "../ui/menu.js";
import { h, useState } from "../view/index.js";

/** @import { ClubReference, ClubSummary, EveningSummary, GameNightOverview, Session } from "../protocol.js" */

export const stylesheets = [...sharedStylesheets, ...ratingStylesheets];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadGameNightScreen() {
  // The session sets the cookie on a first visit, so the other request must follow it.
  const session = await fetchSession();
  /** @type {GameNightOverview} */
  const { clubs, evenings } = await requestJson("GET", "/api/game-night");
  return h(
    Page,
    { title: "Game night", className: "game-night-page" },
    h(RealCardsPanel, null),
    h(ClubsPanel, { clubs, session }),
    h(EveningsPanel, { evenings }),
    h(RatingPanel, null),
  );
}

function RealCardsPanel() {
  const rulesQuery = formatRulesQuery(getPreferredRules());
  return h(
    Panel,
    { title: "With a real pack" },
    h(
      "div",
      { class: "menu-list" },
      h(MenuItem, {
        icon: "scores",
        label: "Keep score",
        description: "A few taps a deal, under any house rules",
        href: `/score?${rulesQuery}`,
      }),
      h(MenuItem, {
        icon: "book",
        label: "Rules",
        description: "Read them, or print the fold-up card",
        href: `/rules?${rulesQuery}`,
      }),
    ),
  );
}

/** @param {{ clubs: ClubSummary[], session: Session }} props */
function ClubsPanel({ clubs, session }) {
  const items = clubs.map(({ id, name, member_count }) =>
    h(MenuItem, {
      icon: "friends",
      label: name,
      description: pluralize(member_count, "member"),
      href: `/clubs/${id}`,
    }),
  );
  const introduction =
    "For a group that plays often: one lasting link, your house rules, and a league that counts " +
    "games online and with real cards.";
  return h(
    Panel,
    { title: "Clubs" },
    items.length
      ? h("div", { class: "menu-list" }, items)
      : h("p", { class: "muted" }, introduction),
    h(
      Button,
      { icon: "plus", onClick: () => openDialog(NewClubDialog, { session }) },
      "Start a club",
    ),
  );
}

/** @param {{ evenings: EveningSummary[] }} props */
function EveningsPanel({ evenings }) {
  const items = evenings.map((evening) => h(EveningListItem, { evening }));
  const introduction =
    "For 4 to 40 people, with new tables each round and live standings. In duplicate, every " +
    "table gets the same cards.";
  return h(
    Panel,
    { title: "Evenings" },
    items.length
      ? h("ul", { class: "item-list" }, items)
      : h("p", { class: "muted" }, introduction),
    h(Button, { icon: "plus", href: "/evenings/new" }, "Plan an evening"),
  );
}

/** @param {{ session: Session, onClose: () => void }} props */
function NewClubDialog({ session, onClose }) {
  const [name, setName] = useState("");
  const [memberName, setMemberName] = useState(session.name ?? "");
  const createClub = async () => {
    /** @type {ClubReference} */
    const { id } = await requestJson("POST", "/api/clubs", { name, member_name: memberName });
    await navigate(`/clubs/${id}`);
  };
  return h(
    FormDialog,
    { title: "Start a club", submitLabel: "Start the club", onSubmit: createClub, onClose },
    h(TextField, {
      label: "Club name",
      value: name,
      onChange: setName,
      maxLength: MAX_TITLE_LENGTH,
      autofocus: true,
    }),
    h(TextField, {
      label: "Your name",
      value: memberName,
      onChange: setMemberName,
      maxLength: session.longest_name,
      autocomplete: "nickname",
    }),
    h("p", { class: "muted" }, "You get a link to send. Nobody needs an account."),
  );
}
