import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { useRequest } from "../../ui/hooks.js";
import { h } from "../../view/index.js";
import {
  fetchRulesCatalogue,
  getTableChoice,
  RulesForm,
  RulesFormStatus,
  useRulesForm,
} from "../rules-form.js";

/** @import { RulesCatalogue } from "../../protocol.js" */
/** @import { DialogProps } from "../game/lazy-components.js" */

export { stylesheets } from "../rules-form.js";

/** Lets the host change the rules in the lobby. @param {DialogProps} props */
export default function RulesDialog(props) {
  const { value: catalogue, errorMessage } = useRequest(fetchRulesCatalogue, null);
  if (catalogue) return h(RulesFormDialog, { ...props, catalogue });
  return errorMessage ? h(Dialog, { title: "Rules", onClose: props.onClose }, errorMessage) : null;
}

/** @param {DialogProps & { catalogue: RulesCatalogue }} props */
function RulesFormDialog({ catalogue, table, actions, onClose }) {
  const form = useRulesForm(catalogue, getTableChoice(catalogue, table));
  const apply = async () => {
    if (!(await form.validate())) return;
    if (actions.send({ type: "configure", rules: form.choice })) onClose();
  };
  const footer = h(
    "div",
    { class: "action-bar" },
    h(RulesFormStatus, { form }),
    h(Button, { variant: "primary", onClick: apply }, "Use these"),
  );
  return h(Dialog, { title: "Rules", onClose, footer }, h(RulesForm, { form }));
}
