/** The screen at /sign-in: becoming an existing player, by a code or by the link /sign-in#CODE. */

import { getApiErrorMessage, requestJson } from "../api.js";
import { pluralize } from "../format.js";
import { discardUnsyncedPreferences } from "../session.js";
import { Avatar } from "../ui/avatar.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { InlineForm } from "../ui/form-controls.js";
import { useWindowEvent } from "../ui/hooks.js";
import { h, useLayoutEffect, useState } from "../view/index.js";

/** @import { SignInPreview } from "../protocol.js" */

export const stylesheets = [new URL("./profile.css", import.meta.url)];

const SIGN_IN_METHODS = [
  ["From your other device", "There, choose You, then Use on another device."],
  ["With a recovery code", "If you saved one, type it above."],
  [
    "In the middle of a game",
    "Open the invitation, choose Take a seat, and ask the host for yours.",
  ],
  [
    "With nothing saved",
    "Whoever runs this server can print a sign-in link with “hearts players”.",
  ],
];

/** @type {import("../router.js").ScreenLoader} */
export default function loadSignInScreen({ query }) {
  const tableId = query.get("table");
  return h(SignInScreen, { nextUrl: tableId ? `/t/${encodeURIComponent(tableId)}` : "/" });
}

/** @param {{ nextUrl: string }} props */
function SignInScreen({ nextUrl }) {
  const [code, setCode] = useState("");
  const [match, setMatch] = useState(
    /** @type {{ code: string, preview: SignInPreview } | null} */ (null),
  );
  const [errorMessage, setErrorMessage] = useState("");
  const [isPending, setIsPending] = useState(false);

  /** @param {() => Promise<void>} sendRequest */
  const runRequest = async (sendRequest) => {
    setIsPending(true);
    setErrorMessage("");
    try {
      await sendRequest();
    } catch (error) {
      setMatch(null);
      setErrorMessage(getApiErrorMessage(error));
    }
    setIsPending(false);
  };
  /** @param {string} typedCode */
  const previewCode = (typedCode) =>
    runRequest(async () => {
      /** @type {SignInPreview} */
      const preview = await requestJson("POST", "/api/sign-in/preview", { code: typedCode });
      setMatch({ code: typedCode, preview });
    });
  const signIn = () =>
    runRequest(async () => {
      await requestJson("POST", "/api/sign-in", { code: match?.code });
      discardUnsyncedPreferences();
      // Replacing the entry removes the code from the browser's Back list.
      location.replace(nextUrl);
    });
  const previewLinkedCode = () => {
    const linkedCode = location.hash.slice(1);
    if (!linkedCode) return;
    setCode(linkedCode);
    previewCode(linkedCode);
  };
  useLayoutEffect(previewLinkedCode, []);
  useWindowEvent("hashchange", previewLinkedCode);

  if (match) {
    const props = { preview: match.preview, nextUrl, isPending, onConfirm: signIn };
    return h(
      Page,
      { title: "Sign in" },
      h(Confirmation, { ...props, onCancel: () => setMatch(null) }),
    );
  }
  const methods = SIGN_IN_METHODS.map(([title, text]) => [
    h("dt", null, title),
    h("dd", { class: "muted" }, text),
  ]);
  return h(
    Page,
    { title: "Sign in" },
    h(
      Panel,
      { title: "Get your games back" },
      h(InlineForm, {
        label: "Code or link",
        submitLabel: "Continue",
        value: code,
        onChange: setCode,
        onSubmit: previewCode,
        autocapitalize: "characters",
        spellcheck: false,
      }),
      h("p", { class: "error-message", role: "alert" }, errorMessage),
    ),
    h(Panel, { title: "Ways in" }, h("dl", { class: "sign-in-methods" }, methods)),
  );
}

/**
 * @param {object} props
 * @param {SignInPreview} props.preview
 * @param {string} props.nextUrl
 * @param {boolean} props.isPending
 * @param {() => unknown} props.onConfirm
 * @param {() => void} props.onCancel
 */
function Confirmation({ preview, nextUrl, isPending, onConfirm, onCancel }) {
  const { portrait, game_count, merged_game_count, is_current_player } = preview;
  const name = h("bdi", null, preview.name ?? "this player");
  const avatar = h(Avatar, { name: "", portrait });
  if (is_current_player) {
    return h(
      Panel,
      { className: "sign-in-preview" },
      avatar,
      h("h2", null, "You are already ", name),
      h("p", null, "This code is for your other device."),
      h(Button, { variant: "primary", href: nextUrl }, "Carry on"),
    );
  }
  return h(
    Panel,
    { className: "sign-in-preview" },
    avatar,
    h("div", { role: "alert" }, h("h2", null, "Sign in as ", name, "?")),
    h("p", null, `This player has ${pluralize(game_count, "game")}. Go on only if it is you.`),
    merged_game_count > 0 &&
      h(
        "p",
        { class: "callout" },
        `The ${pluralize(merged_game_count, "game")} on this device will be added to theirs. That cannot be undone.`,
      ),
    h(
      "div",
      { class: "actions" },
      h(Button, { onClick: onCancel }, "Cancel"),
      h(
        Button,
        { variant: "primary", isDisabled: isPending, onClick: onConfirm },
        "Yes, this is me",
      ),
    ),
  );
}
