import { ShareControls } from "../../ui/share-controls.js";
import { h } from "../../view/index.js";
import { stylesheets as qrCodeStylesheets } from "../qr-code-card.js";

export const stylesheets = [...qrCodeStylesheets, new URL("./game-night.css", import.meta.url)];

/**
 * An invitation that has no short code: a QR code, a description and copyable text.
 * @param {{ imageUrl: string, description: string, link: string, advice: string | null }} props
 */
export function LinkCard({ imageUrl, description, link, advice }) {
  return h(
    "div",
    { class: "qr-code-card" },
    h("img", { src: imageUrl, alt: "The link as a QR code", width: 128, height: 128 }),
    h("p", { class: "muted" }, description),
    h(ShareControls, { text: link, noun: "link", label: "Invitation link" }),
    advice && h("p", { class: "callout" }, advice),
  );
}
