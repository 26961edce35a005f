/** A club's link, its members, and the names that members can claim. */

import { Button, Panel } from "../../ui/controls.js";
import { ConfirmDialog, Dialog, openDialog } from "../../ui/dialog.js";
import { MenuItem } from "../../ui/menu.js";
import { h } from "../../view/index.js";
import { LinkCard } from "../game-night/link-card.js";

/** @import { ClubMember, ClubState } from "../../protocol.js" */
/** @import { ComponentChildren } from "../../view/index.js" */
/** @import { ClubContext } from "./club-context.js" */

const ROLE_LABELS = {
  organiser: "Organiser",
  member: "",
  former: "Has left",
  removed: "Removed",
  guest: "From a score sheet",
  erased: "",
};

/** @param {ClubMember} member */
export const isActive = ({ role }) => role === "organiser" || role === "member";

/** @type {(club: ClubState, id: number) => string | undefined} */
const getName = (club, id) => club.members.find((member) => member.id === id)?.name;

/**
 * The claims that await this organiser, or this member's own. It also offers a member the results
 * that were recorded under their name before they joined.
 * @param {ClubContext} context
 */
export function ClaimNotices(context) {
  const { club, isOrganiser, sendCommand } = context;
  const items = club.claims.map(({ claimed, claimant }) => {
    /** @type {(label: string, isApproved: boolean) => ComponentChildren} */
    const renderAnswer = (label, isApproved) => {
      const onClick = () =>
        sendCommand({ type: "resolve_claim", claimed, claimant, is_approved: isApproved });
      return h(Button, { variant: isApproved ? "gold small" : "small", onClick }, label);
    };
    const results = `the results of “${getName(club, claimed)}”`;
    const text = isOrganiser
      ? `${getName(club, claimant)} claims ${results}.`
      : `An organiser has yet to approve your claim to ${results}.`;
    const answers = isOrganiser
      ? [renderAnswer("Approve", true), renderAnswer("Decline", false)]
      : renderAnswer("Withdraw", false);
    return h(
      "li",
      { key: `${claimed} ${claimant}` },
      h("span", null, text),
      h("div", { class: "actions" }, answers),
    );
  });
  const namesake = club.members.find(
    (member) =>
      isClaimable(club, member) && member.name.toLowerCase() === club.you.name.toLowerCase(),
  );
  if (namesake) {
    const text = `The club has earlier results for “${namesake.name}”.`;
    items.push(
      h("li", { key: "namesake" }, h("span", null, text), renderClaimButton(context, namesake)),
    );
  }
  return (
    items.length > 0 &&
    h(Panel, { className: "claim-notices" }, h("ul", { class: "item-list" }, items))
  );
}

/** @type {(club: ClubState, member: ClubMember) => boolean} */
const isClaimable = (club, member) =>
  !isActive(member) &&
  !member.linked_to &&
  !club.claims.some(({ claimed, claimant }) => claimed === member.id && claimant === club.you.id);

/** @type {(context: ClubContext, member: ClubMember) => ComponentChildren} */
function renderClaimButton({ isOrganiser, sendCommand }, { id, name }) {
  const confirmClaim = () =>
    openDialog(ConfirmDialog, {
      title: `Are you “${name}”?`,
      message: `Those results become yours${isOrganiser ? "" : " once an organiser approves"}.`,
      cancelLabel: "Cancel",
      confirmLabel: "Claim them",
      onConfirm: () => sendCommand({ type: "claim_name", claimed: id }),
    });
  return h(Button, { variant: "small", onClick: confirmClaim }, "That’s me");
}

/** @param {ClubContext} context */
export function MembersPanel(context) {
  const { path, club } = context;
  /** @param {ClubMember[]} members */
  const renderList = (members) =>
    h(
      "ul",
      { class: "item-list" },
      members.map((member) => h(MemberItem, { key: member.id, context, member })),
    );
  const activeMembers = club.members.filter(isActive);
  const otherNames = club.members.filter((member) => !isActive(member));
  return [
    h(
      Panel,
      { title: "Invite" },
      h(LinkCard, {
        imageUrl: `${path}/qr.svg?${club.link.split("/").at(-1)}`,
        description: "Anybody with this link can join. It does not expire.",
        link: club.link,
        advice: club.link_advice,
      }),
    ),
    h(Panel, { title: `Members (${activeMembers.length})` }, renderList(activeMembers)),
    otherNames.length > 0 && h(Panel, { title: "Other names" }, renderList(otherNames)),
  ];
}

/** @param {{ context: ClubContext, member: ClubMember }} props */
function MemberItem({ context, member }) {
  const { club, isOrganiser } = context;
  const isOwn = member.id === club.you.id;
  const description = member.linked_to
    ? `Counts for ${getName(club, member.linked_to)}`
    : [isOwn && "You", ROLE_LABELS[member.role]].filter(Boolean).join(" · ");
  const hasActions = isOrganiser && listActions(member, isOwn).length > 0;
  const openActions = () => openDialog(MemberDialog, { context, member });
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("strong", null, member.name),
      description && h("span", { class: "muted" }, description),
    ),
    isClaimable(club, member) && renderClaimButton(context, member),
    hasActions &&
      h(
        Button,
        { variant: "small", "aria-label": `Manage ${member.name}`, onClick: openActions },
        "Manage",
      ),
  );
}

/**
 * @typedef {object} MemberAction
 * @property {import("../../ui/icons.js").IconName} icon
 * @property {string} label
 * @property {string} description
 * @property {Parameters<ClubContext["sendCommand"]>[0]} command
 */

/** @type {(member: ClubMember, isOwn: boolean) => MemberAction[]} */
function listActions({ id, role, linked_to }, isOwn) {
  /** @type {(newRole: "organiser" | "member" | "removed" | "former") => MemberAction["command"]} */
  const setRole = (newRole) => ({ type: "set_role", member: id, role: newRole });
  /** @type {(MemberAction | false)[]} */
  const actions = [
    role === "member" && {
      icon: "crown",
      label: "Make an organiser",
      description: "Organisers change results, seasons, rules and members",
      command: setRole("organiser"),
    },
    role === "organiser" && {
      icon: "person",
      label: "Make an ordinary member",
      description: "A club keeps at least one organiser",
      command: setRole("member"),
    },
    (role === "member" || (role === "organiser" && !isOwn)) && {
      icon: "close",
      label: "Remove from the club",
      description: "Their results stay, and you can let them back",
      command: setRole("removed"),
    },
    role === "removed" && {
      icon: "undo",
      label: "Let them join again",
      description: "They need the club’s link",
      command: setRole("former"),
    },
    linked_to !== null && {
      icon: "undo",
      label: "Undo the claim",
      description: "This name gets its results back",
      command: { type: "unlink_name", claimed: id },
    },
  ];
  return actions.filter((action) => action !== false);
}

/** @param {{ context: ClubContext, member: ClubMember, onClose: () => void }} props */
function MemberDialog({ context: { club, sendCommand }, member, onClose }) {
  const items = listActions(member, member.id === club.you.id).map(({ command, ...item }) =>
    h(MenuItem, { ...item, onClick: () => sendCommand(command).then(onClose) }),
  );
  return h(Dialog, { title: member.name, onClose }, h("div", { class: "menu-list" }, items));
}
