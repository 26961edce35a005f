import { requestJson } from "../../api.js";
import { useRequest } from "../../ui/hooks.js";
import { h } from "../../view/index.js";
import { QrCodeCard } from "../qr-code-card.js";

/** @import { Invitation } from "../../protocol.js" */

/**
 * @param {object} props
 * @param {string} props.tableId
 * @param {unknown} props.revision the invitation is fetched again when this changes
 */
export function InvitationCard({ tableId, revision }) {
  const path = `/api/tables/${tableId}`;
  /** @returns {Promise<Invitation>} */
  const fetchInvitation = () => requestJson("GET", `${path}/invitation`);
  const { value: details, errorMessage } = useRequest(fetchInvitation, revision);
  if (!details) return h("div", { class: "qr-code-card error-message" }, errorMessage);
  const imageUrl = `${path}/qr.svg?${details.code}`;
  return h(QrCodeCard, { subject: "Invitation", codeLabel: "Table code", imageUrl, details });
}
