/** The screen at /clubs/join/{secret}, which is a club's link. A member goes on to the club. */

import { requestJson } from "../api.js";
import { NameForm } from "../components/name-form.js";
import { navigate } from "../navigation.js";
import { fetchSession } from "../session.js";
import { Page } from "../ui/controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { h } from "../view/index.js";

/** @import { ClubInvitation, ClubReference } from "../protocol.js" */

export { stylesheets } from "../components/game-night/link-card.js";

/** @type {import("../router.js").ScreenLoader} */
export default async function loadClubInvitationScreen({ params, signal }) {
  const path = `/api/club-invitations/${params.secret}`;
  const session = await fetchSession();
  /** @type {ClubInvitation} */
  const invitation = await requestJson("GET", path);
  /** @param {string} clubId */
  const openClub = (clubId) => !signal.aborted && navigate(`/clubs/${clubId}`, { replace: true });
  if (invitation.club) {
    await openClub(invitation.club);
    return null;
  }
  /** @param {string} name */
  const join = async (name) => {
    /** @type {ClubReference} */
    const { id } = await requestJson("POST", path, { name });
    await openClub(id);
  };
  return h(
    Page,
    { title: invitation.name, className: "game-night-page" },
    h(
      HeroPanel,
      { cards: ["JC", "QC", "KC"] },
      h("h2", null, "You are invited"),
      h("p", { class: "muted" }, "Members see the club’s open tables, and play in its league."),
      h(NameForm, { session, submitLabel: "Join", onSubmit: join }),
      h("p", { class: "muted" }, h("a", { href: "/sign-in" }, "A member on another device?")),
    ),
  );
}
