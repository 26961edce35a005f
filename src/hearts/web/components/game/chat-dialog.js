import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { InlineForm } from "../../ui/form-controls.js";
import { h, useLayoutEffect, useRef } from "../../view/index.js";

export const stylesheets = [new URL("./dialogs.css", import.meta.url)];

/** @param {import("./lazy-components.js").DialogProps} props */
export default function ChatDialog({ table, state, session, actions, onClose }) {
  const { chatLines, pendingChat, chatDraft } = state;
  const logRef = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    actions.dispatch({ type: "set", changes: { unreadChat: [] } });
    // The dialog has no layout until its own effect has opened it.
    requestAnimationFrame(() => logRef.current?.scrollTo(0, logRef.current.scrollHeight));
  }, [chatLines, pendingChat]);

  /** @param {string} text */
  const setDraft = (text) => actions.dispatch({ type: "set", changes: { chatDraft: text } });
  const sendDraft = () => {
    if (!chatDraft.trim()) return;
    setDraft("");
    actions.sendChat(chatDraft);
  };
  const phraseButtons = session.quick_phrases.map((text) => {
    const sendPhrase = () => {
      actions.sendChat(text);
      onClose();
    };
    return h(Button, { variant: "small", onClick: sendPhrase }, text);
  });
  const log = h(
    "div",
    { ref: logRef, class: "chat-log", role: "log", "aria-label": "Messages", tabIndex: 0 },
    chatLines.map(({ id, player, name, text }, index) =>
      h(ChatLine, { key: id ?? index, author: name, text, isOwn: player === table.player }),
    ),
    pendingChat.map(({ id, text }) =>
      h(ChatLine, { key: id, author: "Sending…", text, isOwn: true }),
    ),
  );
  const isSeated = table.you !== null;
  const form = h(InlineForm, {
    label: "Message",
    placeholder: "Say something",
    submitLabel: "Send",
    value: chatDraft,
    onChange: setDraft,
    onSubmit: sendDraft,
    maxLength: session.longest_chat,
    required: false,
    enterKeyHint: "send",
  });
  return h(
    Dialog,
    { title: "Chat", onClose, footer: isSeated && form },
    log,
    isSeated && h("div", { class: "actions" }, phraseButtons),
  );
}

/** @param {{ author: string, text: string, isOwn: boolean }} props */
function ChatLine({ author, text, isOwn }) {
  const heading = h("strong", null, h("bdi", null, author), " ");
  return h("p", { "data-own": isOwn || undefined }, heading, h("bdi", null, text));
}
