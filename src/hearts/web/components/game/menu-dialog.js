import { getEveningId, isDuplicateTable } from "../../state/selectors.js";
import { Dialog } from "../../ui/dialog.js";
import { MenuItem } from "../../ui/menu.js";
import { h } from "../../view/index.js";

/** @param {import("./lazy-components.js").DialogProps} props */
export default function MenuDialog({ table, onOpenDialog, onClose }) {
  const recordUrl = `/api/tables/${table.id}/record`;
  const eveningId = getEveningId(table);
  const homeDescription = table.solo
    ? "The game waits for you."
    : "Your seat is kept while play goes on.";
  const items = [
    h(MenuItem, { icon: "sliders", label: "Settings", onClick: () => onOpenDialog("settings") }),
    h(MenuItem, { icon: "book", label: "Rules and help", onClick: () => onOpenDialog("help") }),
    eveningId &&
      h(MenuItem, { icon: "chart", label: "The evening", href: `/evenings/${eveningId}` }),
    table.origin?.kind === "club" &&
      h(MenuItem, { icon: "chart", label: "The club", href: `/clubs/${table.origin.source}` }),
    !table.practice &&
      !eveningId &&
      h(MenuItem, {
        icon: "friends",
        label: "Seats and invitation",
        onClick: () => onOpenDialog("seats"),
      }),
    table.sheet.length > 0 &&
      !isDuplicateTable(table) &&
      h(MenuItem, {
        icon: "download",
        label: "Download the record",
        href: recordUrl,
        download: "",
      }),
    table.you !== null &&
      h(MenuItem, { icon: "devices", label: "Continue on another device", href: "/profile?link" }),
    h(MenuItem, { icon: "cards", label: "New game", href: "/new" }),
    h(MenuItem, {
      icon: "home",
      label: "Home",
      description: table.you === null ? undefined : homeDescription,
      href: "/",
    }),
    table.you !== null &&
      h(MenuItem, {
        icon: "close",
        label: "Leave this game",
        onClick: () => onOpenDialog("leave"),
      }),
  ];
  return h(Dialog, { title: "Menu", onClose }, h("div", { class: "menu-list" }, items));
}
