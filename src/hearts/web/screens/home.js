/** The first screen: Play, and at most six other entries. */

import { fetchRules } from "../api.js";
import { CardFan, TITLE_CARDS } from "../art/fan.js";
import { SuggestionLink } from "../components/coach/suggestion-link.js";
import { describeCompany, describeProgress } from "../components/table-summary-text.js";
import { createTable, getPreferredLevels } from "../create-table.js";
import { getPreferredRules } from "../preferences.js";
import { fetchSession } from "../session.js";
import { Avatar } from "../ui/avatar.js";
import { Button } from "../ui/controls.js";
import { useDocumentTitle, useRequest } from "../ui/hooks.js";
import { Icon } from "../ui/icons.js";
import { h } from "../view/index.js";

/** @import { Session, TableSummary } from "../protocol.js" */
/** @import { IconName } from "../ui/icons.js" */

/** @type {import("../router.js").ScreenLoader} */
export default async function loadHomeScreen() {
  const session = await fetchSession();
  // Imported now so that Play does not wait for it. After a failure, the router reports the error.
  import("./table.js").catch(() => {});
  return h(HomeScreen, { session });
}

/** @param {{ session: Session }} props */
function HomeScreen({ session }) {
  useDocumentTitle("Hearts");
  const { profile, tables } = session;
  /** @type {[string, IconName, string][]} */
  const entries = [
    ["/learn", "learn", "Learn"],
    ["/daily", "calendar", "Daily deal"],
    ["/game-night", "friends", "Game night"],
  ];
  const links = entries.map(([href, name, label]) => h("a", { href }, h(Icon, { name }), label));
  const avatar = h(Avatar, { name: profile.name ?? "", portrait: profile.portrait });
  const play = () => createTable({ bots: getPreferredLevels(session) });
  return h(
    "div",
    { class: "home felt-surface" },
    h(CardFan, { cards: TITLE_CARDS }),
    h(
      "div",
      { class: "home-actions" },
      h("h1", { tabIndex: -1 }, "Hearts"),
      h(Tagline, null),
      h(Button, { variant: "gold", onClick: play }, "Play"),
      h(
        "div",
        { class: "actions" },
        h(Button, { variant: "translucent", href: "/new" }, "New game…"),
        h(Button, { variant: "translucent", href: "/friends" }, "With friends"),
      ),
      tables.length > 0 && h(ContinueLinks, { tables }),
      tables.length === 0 && h(SuggestionLink, null),
      session.offer_sign_in &&
        h("a", { class: "sign-in-link", href: "/sign-in" }, "Played here before?"),
    ),
    h("nav", { "aria-label": "More" }, links, h("a", { href: "/profile" }, avatar, "You")),
  );
}

/** Names the rules that Play will use, unless they are the standard ones. */
function Tagline() {
  const choice = getPreferredRules();
  const isStandard = choice.preset === "standard" && Object.keys(choice.options).length === 0;
  const { value: rules } = useRequest(async () => !isStandard && fetchRules(choice), null);
  const text = rules ? `${rules.name}: ${rules.summary}` : "Duck the hearts. Dodge the Queen.";
  return h("p", { class: "tagline" }, text);
}

/** @param {{ tables: TableSummary[] }} props latest first */
function ContinueLinks({ tables }) {
  const [table] = tables;
  const details = [describeProgress(table), !table.solo && describeCompany(table)];
  return h(
    "div",
    { class: "continue-links" },
    h(
      "a",
      { class: "open-game", href: `/t/${table.id}` },
      h("strong", null, "Continue"),
      " ",
      h("span", null, details.filter(Boolean).join(", ")),
      tables.length === 1 && h(Icon, { name: "arrow" }),
    ),
    tables.length > 1 &&
      h("a", { class: "open-game", href: "/games" }, `${tables.length - 1} more`),
  );
}
