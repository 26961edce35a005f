/** The screen at /profile: the player's name and portrait, their games, and their devices. */

import { getApiErrorMessage } from "../api.js";
import { PORTRAIT_IDS } from "../art/animals.js";
import { LinkDeviceDialog, RecoveryCodeDialog } from "../components/profile/code-dialogs.js";
import { DeviceRows, fetchDevices } from "../components/profile/device-list.js";
import { stylesheets as qrCodeStylesheets } from "../components/qr-code-card.js";
import { RatingPanel, stylesheets as ratingStylesheets } from "../components/rating-panel.js";
import SettingsDialog, {
  SwatchPicker,
  stylesheets as settingsStylesheets,
} from "../components/settings-dialog.js";
import { fetchSession, updateProfile } from "../session.js";
import { Avatar } from "../ui/avatar.js";
import { Page, Panel } from "../ui/controls.js";
import { InlineForm } from "../ui/form-controls.js";
import { useRequest } from "../ui/hooks.js";
import { MenuItem } from "../ui/menu.js";
import { showToast } from "../ui/notifications.js";
import { h, useRef, useState } from "../view/index.js";

/** @import { Session } from "../protocol.js" */

export const stylesheets = [
  new URL("./profile.css", import.meta.url),
  ...settingsStylesheets,
  ...qrCodeStylesheets,
  ...ratingStylesheets,
];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadProfileScreen({ query }) {
  const initialDialogName = query.has("link") ? "link" : "";
  return h(ProfileScreen, { session: await fetchSession(), initialDialogName });
}

/** @param {{ session: Session, initialDialogName: string }} props */
function ProfileScreen({ session, initialDialogName }) {
  const [dialogName, setDialogName] = useState(initialDialogName);
  const [unlinkCount, setUnlinkCount] = useState(0);
  // Closing a dialog can follow a new device or a new recovery code.
  const { value: deviceList } = useRequest(fetchDevices, `${dialogName}:${unlinkCount}`);
  const hasRecoveryCode = deviceList?.has_recovery_code ?? false;
  const onClose = () => setDialogName("");
  const openGameCount = session.tables.length;
  const gamesMenu = h(
    "div",
    { class: "menu-list" },
    openGameCount > 0 &&
      h(MenuItem, { icon: "cards", label: `Open games (${openGameCount})`, href: "/games" }),
    h(MenuItem, { icon: "chart", label: "History", href: "/history" }),
    h(MenuItem, { icon: "sliders", label: "Settings", onClick: () => setDialogName("settings") }),
  );
  const devicesMenu = h(
    "div",
    { class: "menu-list" },
    h(MenuItem, {
      icon: "devices",
      label: "Use on another device",
      description: "Show a code for your other phone or computer.",
      onClick: () => setDialogName("link"),
    }),
    h(MenuItem, {
      icon: "key",
      label: "Recovery code",
      description: hasRecoveryCode ? "You have one." : "For when you lose every device.",
      onClick: () => setDialogName("recovery"),
    }),
    h(MenuItem, {
      icon: "person",
      label: "Sign in",
      description: "You have a code from elsewhere.",
      href: "/sign-in",
    }),
  );
  const devices = deviceList?.devices ?? [];
  return h(
    Page,
    { title: "You", className: "profile" },
    h(ProfileEditor, { session }),
    h(Panel, null, gamesMenu),
    h(RatingPanel, null),
    h(
      Panel,
      { title: "Your devices" },
      devicesMenu,
      devices.length > 0 &&
        h(DeviceRows, { devices, onUnlinked: () => setUnlinkCount(unlinkCount + 1) }),
    ),
    dialogName === "settings" && h(SettingsDialog, { onClose }),
    dialogName === "link" && h(LinkDeviceDialog, { onClose }),
    dialogName === "recovery" && h(RecoveryCodeDialog, { hasRecoveryCode, onClose }),
  );
}

/** @param {{ session: Session }} props */
function ProfileEditor({ session }) {
  const [name, setName] = useState(session.profile.name ?? "");
  const [portrait, setPortrait] = useState(session.profile.portrait);
  const [errorMessage, setErrorMessage] = useState("");
  const submittedName = useRef(name);
  const saveName = async () => {
    submittedName.current = name;
    try {
      await updateProfile({ name });
      setErrorMessage("");
      showToast("Your name is saved.");
    } catch (error) {
      setErrorMessage(getApiErrorMessage(error));
    }
  };
  /** @param {string} chosen */
  const savePortrait = (chosen) => {
    setPortrait(chosen);
    return updateProfile({ portrait: chosen });
  };
  return h(
    Panel,
    { className: "profile-editor" },
    h(
      "div",
      { class: "profile-name" },
      h(Avatar, { name, portrait }),
      h(InlineForm, {
        label: "Your name",
        submitLabel: "Save",
        variant: "",
        value: name,
        onChange: setName,
        onSubmit: saveName,
        onBlur: () => name.trim() && name !== submittedName.current && saveName(),
        maxLength: session.longest_name,
        autocomplete: "nickname",
      }),
    ),
    h("p", { class: "error-message", role: "alert" }, errorMessage),
    h(SwatchPicker, {
      "aria-label": "Portrait",
      values: PORTRAIT_IDS,
      value: portrait,
      onChange: savePortrait,
      renderSwatch: (id) => h(Avatar, { name: "", portrait: id }),
    }),
  );
}
