import { InlineForm } from "../ui/form-controls.js";
import { h, useState } from "../view/index.js";

/** @import { Session } from "../protocol.js" */

/**
 * Asks for the player's name, starting from the one last used.
 * @param {{ session: Session, submitLabel: string, onSubmit: (name: string) => unknown }} props
 */
export function NameForm({ session, submitLabel, onSubmit }) {
  const [name, setName] = useState(session.name ?? "");
  return h(InlineForm, {
    label: "Your name",
    submitLabel,
    value: name,
    onChange: setName,
    onSubmit,
    maxLength: session.longest_name,
    autocomplete: "nickname",
  });
}
