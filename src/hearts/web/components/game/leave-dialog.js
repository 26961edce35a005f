import { navigate } from "../../navigation.js";
import { h } from "../../view/index.js";
import { LeaveConfirmation } from "../leave-confirmation.js";

/** @param {import("./lazy-components.js").DialogProps} props */
export default function LeaveDialog({ table, onClose }) {
  return h(LeaveConfirmation, { table, onClose, onLeft: () => navigate("/", { replace: true }) });
}
