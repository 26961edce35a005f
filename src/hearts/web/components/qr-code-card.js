import { ShareControls } from "../ui/share-controls.js";
import { h } from "../view/index.js";

export const stylesheets = [new URL("./qr-code-card.css", import.meta.url)];

/**
 * A link as a QR code, a short code and copyable text.
 * @param {object} props
 * @param {string} props.subject what the link is, such as "Invitation"
 * @param {string} [props.codeLabel]
 * @param {string} props.imageUrl
 * @param {{ link: string, code?: string, advice: string | null }} props.details
 */
export function QrCodeCard({ subject, codeLabel, imageUrl, details: { link, code, advice } }) {
  return h(
    "div",
    { class: "qr-code-card" },
    h("img", { src: imageUrl, alt: `${subject} as a QR code`, width: 128, height: 128 }),
    code &&
      h("div", null, h("p", { class: "overline" }, codeLabel), h("p", { class: "code" }, code)),
    h(ShareControls, { text: link, noun: "link", label: `${subject} link` }),
    advice && h("p", { class: "callout" }, advice),
  );
}
