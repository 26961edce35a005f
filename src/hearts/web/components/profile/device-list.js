import { requestJson } from "../../api.js";
import { Button } from "../../ui/controls.js";
import { ConfirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";

/** @import { Device, DeviceList } from "../../protocol.js" */

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @returns {Promise<DeviceList>} */
export const fetchDevices = () => requestJson("GET", "/api/player/devices");

/** @param {{ devices: Device[], onUnlinked: () => unknown }} props */
export function DeviceRows({ devices, onUnlinked }) {
  const rows = devices.map(({ id, label, last_seen, is_current }) => {
    const unlink = async () => {
      await requestJson("DELETE", `/api/player/devices/${id}`);
      onUnlinked();
    };
    const confirmUnlinking = () =>
      openDialog(ConfirmDialog, {
        title: `Unlink ${label}?`,
        message: "It is signed out. Your games stay with you, and you can link it again.",
        cancelLabel: "Keep it",
        confirmLabel: "Unlink",
        onConfirm: unlink,
      });
    const status = is_current ? "This device" : `Last used ${dateFormat.format(last_seen * 1000)}`;
    return h(
      "li",
      { key: id },
      h("div", null, h("strong", null, label), h("span", { class: "muted" }, status)),
      !is_current &&
        h(
          Button,
          { variant: "small", "aria-label": `Unlink ${label}`, onClick: confirmUnlinking },
          "Unlink",
        ),
    );
  });
  return h("ul", { class: "item-list", "aria-label": "Devices" }, rows);
}
