/** The form for one deal's outcome: the special cards, the hearts, and who took no trick. */

import { getRankLabel } from "../../cards.js";
import { pluralize } from "../../format.js";
import {
  enterHeartCount,
  findDraftError,
  findHeartCountError,
  getHeartCounts,
  getHeartTeam,
  listPossiblyTricklessTeams,
  toggleHeart,
} from "../../state/deal-draft.js";
import { CardChip } from "../../ui/card-text.js";
import { Button } from "../../ui/controls.js";
import { OverlayRadio } from "../../ui/form-controls.js";
import { useUniqueId } from "../../ui/hooks.js";
import { announce } from "../../ui/notifications.js";
import { h, useState } from "../../view/index.js";
import { getTeamNames } from "./score-text.js";

/** @import { ScoreSheetState } from "../../protocol.js" */
/** @import { DealDraft } from "../../state/deal-draft.js" */
/** @import { ComponentChildren } from "../../view/index.js" */

/** @typedef {{ sheet: ScoreSheetState, draft: DealDraft, onChange: (draft: DealDraft) => void }} DraftProps */

/** @param {DraftProps & { saveLabel: string, onSave: () => void }} props `onSave` needs a valid draft */
export function DealForm({ saveLabel, onSave, ...draftProps }) {
  const { sheet, draft, onChange } = draftProps;
  const [rejectedDraft, setRejectedDraft] = useState("");
  const draftError = findDraftError(sheet, draft);
  const save = () => {
    setRejectedDraft(draftError && JSON.stringify(draft));
    if (!draftError) onSave();
  };
  const countError = draft.isRevoke ? "" : findHeartCountError(sheet, draft);
  const toggleRevoke = () => onChange({ ...draft, isRevoke: !draft.isRevoke });
  return h(
    "div",
    { class: "deal-form stack" },
    h(draft.isRevoke ? RevokeFields : TakenCardFields, draftProps),
    h(
      "p",
      { class: "error-message", role: "alert" },
      rejectedDraft === JSON.stringify(draft) ? draftError : countError,
    ),
    h(
      "div",
      { class: "actions" },
      h(Button, { onClick: toggleRevoke }, draft.isRevoke ? "No revoke" : "Revoke…"),
      h(Button, { variant: "primary", onClick: save }, saveLabel),
    ),
  );
}

/**
 * One radio button for each team.
 * @param {object} props
 * @param {ScoreSheetState} props.sheet
 * @param {ComponentChildren} props.legend
 * @param {number | null | undefined} props.value
 * @param {(team: number) => void} props.onChange
 * @param {(team: number) => ComponentChildren} [props.renderDetail]
 */
function TeamPicker({ sheet, legend, value, onChange, renderDetail }) {
  const groupName = useUniqueId();
  const options = getTeamNames(sheet).map((name, team) =>
    h(
      "label",
      { class: "team-option" },
      h(OverlayRadio, { name: groupName, checked: team === value, onChange: () => onChange(team) }),
      h("bdi", null, name),
      renderDetail?.(team),
    ),
  );
  return h(
    "fieldset",
    null,
    h("legend", null, legend),
    h("div", { class: "team-grid", "data-count": options.length }, options),
  );
}

/** @param {DraftProps} props */
function RevokeFields({ sheet, draft, onChange }) {
  return [
    h(TeamPicker, {
      sheet,
      legend: "Who revoked?",
      value: draft.revokingTeam,
      onChange: (revokingTeam) => onChange({ ...draft, revokingTeam }),
    }),
    h(
      "p",
      { class: "muted" },
      "A revoke is not following suit when you could. The offender scores all the deal’s penalty points, and the others 0.",
    ),
  ];
}

/** @param {DraftProps} props */
function TakenCardFields(props) {
  const { sheet, draft, onChange } = props;
  const counts = getHeartCounts(sheet, draft);
  const cardPickers = sheet.form.special_cards.map((card) =>
    h(TeamPicker, {
      sheet,
      legend: ["Who took ", h(CardChip, { card }), "?"],
      value: draft.teamByCard[card],
      onChange: (team) => onChange({ ...draft, teamByCard: { ...draft.teamByCard, [card]: team } }),
    }),
  );
  /** @param {number} team */
  const renderCount = (team) => {
    const count = counts[team];
    return [
      h("strong", { "aria-hidden": true }, count ?? "–"),
      h(
        "span",
        { class: "visually-hidden" },
        `, ${count === null ? "not entered" : pluralize(count, "heart")}`,
      ),
    ];
  };
  return [
    cardPickers,
    h(TeamPicker, {
      sheet,
      legend: sheet.form.are_hearts_counted
        ? "How many hearts?"
        : "Which hearts? Pick a player, then their cards.",
      value: draft.activeTeam,
      onChange: (activeTeam) => onChange({ ...draft, activeTeam }),
      renderDetail: renderCount,
    }),
    h(
      "div",
      {
        class: "keypad",
        role: "group",
        "aria-label": `Hearts for ${getTeamNames(sheet)[draft.activeTeam]}`,
      },
      h(sheet.form.are_hearts_counted ? HeartCountKeys : HeartCardKeys, props),
    ),
    h(TricklessFields, props),
  ];
}

/** @param {DraftProps} props */
function HeartCountKeys({ sheet, draft, onChange }) {
  const names = getTeamNames(sheet);
  /** @param {number} count */
  const enterCount = (count) => {
    const entered = enterHeartCount(sheet, draft, count);
    const counts = getHeartCounts(sheet, entered);
    onChange(entered);
    announce(
      counts.includes(null)
        ? `${names[draft.activeTeam]} ${count}. Now ${names[entered.activeTeam]}.`
        : `Hearts: ${names.map((name, team) => `${name} ${counts[team]}`).join(", ")}.`,
    );
  };
  return Array.from({ length: sheet.form.hearts.length + 1 }, (_, count) =>
    h("button", { type: "button", onClick: () => enterCount(count) }, count),
  );
}

/** @param {DraftProps} props */
function HeartCardKeys({ sheet, draft, onChange }) {
  const names = getTeamNames(sheet);
  return sheet.form.hearts.map((heart) => {
    const team = getHeartTeam(sheet, draft, heart);
    const attributes = {
      type: "button",
      "aria-pressed": team === draft.activeTeam,
      onClick: () => onChange(toggleHeart(draft, heart)),
    };
    return h(
      "button",
      attributes,
      getRankLabel(heart),
      h("span", { class: "visually-hidden" }, " of hearts: "),
      h("small", null, names[team]),
    );
  });
}

/** @param {DraftProps} props */
function TricklessFields({ sheet, draft, onChange }) {
  const teams = listPossiblyTricklessTeams(sheet, draft);
  if (teams.length === 0) return null;
  const names = getTeamNames(sheet);
  const options = teams.map((team) => {
    const checked = draft.tricklessTeams.includes(team);
    const others = draft.tricklessTeams.filter((other) => other !== team);
    const toggle = () =>
      onChange({ ...draft, tricklessTeams: checked ? others : [...others, team] });
    return h(
      "label",
      { class: "team-option", key: team },
      h("input", { type: "checkbox", class: "overlay-input", checked, onChange: toggle }),
      h("bdi", null, names[team]),
    );
  });
  return h(
    "fieldset",
    null,
    h("legend", null, "Who took no tricks at all?"),
    h("div", { class: "team-grid", "data-count": names.length }, options),
  );
}
