/** A club's house rules, and what a member or an organiser can change. */

import { ApiError, fetchRules, formatRulesQuery, requestJson } from "../../api.js";
import { navigate } from "../../navigation.js";
import { fetchSession } from "../../session.js";
import { Button, Panel } from "../../ui/controls.js";
import { ConfirmDialog, openDialog } from "../../ui/dialog.js";
import { useRequest } from "../../ui/hooks.js";
import { MenuItem } from "../../ui/menu.js";
import { showToast } from "../../ui/notifications.js";
import { h } from "../../view/index.js";
import { FormDialog, MAX_TITLE_LENGTH, TextDialog } from "../game-night/form-dialog.js";
import { fetchRulesCatalogue, RulesForm, useRulesForm } from "../rules-form.js";
import { RulesSummary } from "../rules-summary.js";
import { isActive } from "./members-panel.js";

/** @import { RulesCatalogue } from "../../protocol.js" */
/** @import { ClubContext } from "./club-context.js" */

/** @param {ClubContext} context */
export function SettingsPanel(context) {
  const { club, isOrganiser } = context;
  const rulesQuery = formatRulesQuery(club);
  const { value: rules } = useRequest(() => fetchRules(club), rulesQuery);
  const changeRules = async () =>
    openDialog(RulesDialog, { context, catalogue: await fetchRulesCatalogue() });
  return [
    h(
      Panel,
      { title: "House rules" },
      rules && h(RulesSummary, { rules }),
      h(
        "div",
        { class: "actions" },
        h(Button, { icon: "print", href: `/rules?${rulesQuery}` }, "Read or print"),
        isOrganiser && h(Button, { icon: "sliders", onClick: changeRules }, "Change the rules"),
      ),
    ),
    isOrganiser && h(Panel, { title: "Organisers" }, h(OrganiserMenu, context)),
    h(Panel, { title: "Your membership" }, h(MemberMenu, context)),
  ];
}

/** @param {{ context: ClubContext, catalogue: RulesCatalogue, onClose: () => void }} props */
function RulesDialog({ context: { club, sendCommand }, catalogue, onClose }) {
  const form = useRulesForm(catalogue, { preset: club.preset, options: club.options });
  const onSubmit = async () => {
    if (!(await form.validate())) throw new ApiError(form.errorMessage);
    await sendCommand({ type: "configure_club", name: club.name, rules: form.choice });
  };
  return h(
    FormDialog,
    { title: "House rules", submitLabel: "Save", onSubmit, onClose },
    h(RulesForm, { form }),
    form.errorMessage && h("p", { class: "callout", role: "status" }, form.errorMessage),
  );
}

/** @param {ClubContext} context */
function OrganiserMenu({ path, club, sendCommand }) {
  const startSeason = () =>
    openDialog(TextDialog, {
      title: "Start a new season",
      message: `The standings start from zero. Those of ${club.seasons[0].name} are kept; if it has no games, it is only renamed.`,
      label: "Season name",
      initialText: `Season ${club.seasons.length + 1}`,
      maxLength: MAX_TITLE_LENGTH,
      submitLabel: "Start it",
      onSubmit: async (name) => {
        await sendCommand({ type: "start_season", name });
        showToast(`${name} has started.`);
      },
    });
  const rules = { preset: club.preset, options: club.options };
  const renameClub = () =>
    openDialog(TextDialog, {
      title: "Rename the club",
      label: "Club name",
      initialText: club.name,
      maxLength: MAX_TITLE_LENGTH,
      submitLabel: "Save",
      onSubmit: (name) => sendCommand({ type: "configure_club", name, rules }),
    });
  const renewLink = () =>
    openDialog(ConfirmDialog, {
      title: "Replace the club’s link?",
      message: "The old link stops working. Members stay, and find the club under Game night.",
      cancelLabel: "Keep it",
      confirmLabel: "Replace",
      onConfirm: async () => {
        await sendCommand({ type: "renew_link" });
        showToast("The new link is under Members.");
      },
    });
  const deleteClub = () =>
    openDialog(ConfirmDialog, {
      title: `Delete ${club.name}?`,
      message: "Its members, seasons and results are deleted for everybody. This cannot be undone.",
      cancelLabel: "Keep it",
      confirmLabel: "Delete",
      onConfirm: () => requestJson("DELETE", path).then(leaveScreen),
    });
  return h(
    "div",
    { class: "menu-list" },
    h(MenuItem, { icon: "calendar", label: "Start a new season", onClick: startSeason }),
    h(MenuItem, { icon: "friends", label: "Rename the club", onClick: renameClub }),
    h(MenuItem, { icon: "key", label: "Replace the link", onClick: renewLink }),
    h(MenuItem, { icon: "close", label: "Delete the club", onClick: deleteClub }),
  );
}

/** @param {ClubContext} context */
function MemberMenu({ path, club, sendCommand }) {
  const rename = async () =>
    openDialog(TextDialog, {
      title: "Your name in this club",
      label: "Your name",
      initialText: club.you.name,
      maxLength: (await fetchSession()).longest_name,
      submitLabel: "Save",
      onSubmit: (name) => sendCommand({ type: "rename_self", name }),
    });
  const isLastMember = club.members.filter(isActive).length === 1;
  const leave = () =>
    openDialog(ConfirmDialog, {
      title: `Leave ${club.name}?`,
      message: isLastMember
        ? "You are its last member, so the club and its results will be deleted."
        : "Your results stay, and you can come back by the club’s link.",
      cancelLabel: "Stay",
      confirmLabel: "Leave",
      onConfirm: () =>
        requestJson("POST", path, { command: { type: "leave_club" } }).then(leaveScreen),
    });
  return h(
    "div",
    { class: "menu-list" },
    h(MenuItem, { icon: "person", label: "Change your name", onClick: rename }),
    h(MenuItem, { icon: "back", label: "Leave the club", onClick: leave }),
  );
}

const leaveScreen = () => navigate("/game-night", { replace: true });
