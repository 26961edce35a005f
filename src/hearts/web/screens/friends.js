/** The screen at /friends and /j/{code}: hosting a table, or joining one by its code. */

import { getApiErrorMessage, requestJson } from "../api.js";
import { NameForm } from "../components/name-form.js";
import { createTable } from "../create-table.js";
import { navigate } from "../navigation.js";
import { fetchSession } from "../session.js";
import { Page, Panel } from "../ui/controls.js";
import { InlineForm } from "../ui/form-controls.js";
import { h, useLayoutEffect, useState } from "../view/index.js";

/** @import { TableReference } from "../protocol.js" */

/** @type {import("../router.js").ScreenLoader} */
export default async function loadFriendsScreen({ params, signal }) {
  const session = await fetchSession();
  const hostPanel = h(
    Panel,
    { title: "Host a table" },
    h(
      "p",
      { class: "muted" },
      "You get a link to send. Nobody needs an account, and bots fill any empty seats.",
    ),
    h(NameForm, {
      session,
      submitLabel: "Open a table",
      onSubmit: (name) => createTable({ friends: true, name }),
    }),
  );
  const joinPanel = h(JoinPanel, { linkedCode: params.code, signal });
  const panels = params.code ? [joinPanel, hostPanel] : [hostPanel, joinPanel];
  return h(Page, { title: "With friends" }, panels);
}

/** @param {{ linkedCode?: string, signal: AbortSignal }} props `linkedCode` is submitted at once */
function JoinPanel({ linkedCode, signal }) {
  const [code, setCode] = useState(linkedCode ?? "");
  const [errorMessage, setErrorMessage] = useState("");
  const join = async () => {
    try {
      /** @type {TableReference} */
      const { id } = await requestJson("POST", "/api/join", { code });
      if (!signal.aborted) await navigate(`/t/${id}`, { replace: code === linkedCode });
    } catch (error) {
      setErrorMessage(getApiErrorMessage(error));
    }
  };
  useLayoutEffect(() => {
    if (linkedCode) join();
  }, []);
  return h(
    Panel,
    { title: "Join a table" },
    h("p", { class: "muted" }, "Type the code from the host’s screen, or paste their link."),
    h(InlineForm, {
      label: "Table code",
      placeholder: "ABCD-1234",
      submitLabel: "Join",
      variant: "",
      value: code,
      onChange: setCode,
      onSubmit: join,
      autocapitalize: "characters",
      spellcheck: false,
    }),
    h("p", { class: "error-message", role: "alert" }, errorMessage),
  );
}
