/** The screen at /records: brings in deals played elsewhere, and lists them. */

import { getApiErrorMessage, requestJson } from "../api.js";
import { getReviewPath } from "../components/coach/review-api.js";
import { pluralize } from "../format.js";
import { navigate, reloadScreen } from "../navigation.js";
import { readStoredValue, writeStoredValue } from "../storage.js";
import { HandDiagram } from "../ui/card-text.js";
import { Button, IconButton, Page, Panel } from "../ui/controls.js";
import { ConfirmDialog, openDialog } from "../ui/dialog.js";
import { h, useRef, useState } from "../view/index.js";

/** @import { RecordSummary } from "../protocol.js" */

export const stylesheets = ["../components/coach/coach.css", "./records.css"].map(
  (path) => new URL(path, import.meta.url),
);

const STORAGE_KEY = "hearts.record-text.1";
/** With its JSON escapes, this fits the server's limit on a request. */
const MAX_RECORD_BYTES = 50_000;
const TOO_LARGE_MESSAGE = "A record may be up to 50 kB here, which is about 50 deals.";
const EXAMPLE_RECORD = `Hearts record 1
Deal 1: hold
Hand 0: 2C 8C QC 4D 9D KD 3H 7H JH 4S 9S KS AS
Trick 1: 2C AC 9C JC
Trick 2: 5S JS 8S
`;

const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {RecordSummary} record */
const getRecordPath = ({ id, first_deal }) =>
  getReviewPath({ id, deal: first_deal, isUpload: true });

/** @type {import("../router.js").ScreenLoader} */
export default async function loadRecordsScreen() {
  /** @type {RecordSummary[]} */
  const records = await requestJson("GET", "/api/records");
  const rows = records.map((record) => h(RecordRow, record));
  return h(
    Page,
    { title: "Your own deals", back: { href: "/learn", label: "Learn" } },
    h(
      Panel,
      { title: "From a real table" },
      h("p", null, "Your hand and the tricks are enough, and the deal need not be finished."),
      h(Button, { variant: "primary", icon: "cards", href: "/records/new" }, "Tap in the cards"),
    ),
    h(Panel, { title: "From a record" }, h(RecordForm, null)),
    rows.length > 0 && h(Panel, { title: "Saved" }, h("ul", { class: "record-list" }, rows)),
  );
}

function RecordForm() {
  const [text, setText] = useState(() =>
    String(readStoredValue(STORAGE_KEY, "sessionStorage") ?? ""),
  );
  const [errorMessage, setErrorMessage] = useState("");
  const textRef = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const fileRef = useRef(/** @type {HTMLInputElement | null} */ (null));

  /** @param {string} newText */
  const changeText = (newText) => {
    setText(newText);
    writeStoredValue(STORAGE_KEY, newText, "sessionStorage");
  };
  /** @param {string} recordText */
  const submit = async (recordText) => {
    if (new Blob([recordText]).size > MAX_RECORD_BYTES) return setErrorMessage(TOO_LARGE_MESSAGE);
    try {
      /** @type {RecordSummary} */
      const record = await requestJson("POST", "/api/records", { text: recordText });
      writeStoredValue(STORAGE_KEY, "", "sessionStorage");
      await navigate(getRecordPath(record));
    } catch (error) {
      const message = getApiErrorMessage(error);
      setErrorMessage(message);
      if (textRef.current) selectLine(textRef.current, Number(/^Line (\d+)/.exec(message)?.[1]));
    }
  };
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const readFile = async ({ currentTarget: input }) => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    if (file.size > MAX_RECORD_BYTES) return setErrorMessage(TOO_LARGE_MESSAGE);
    const fileText = await file.text();
    if (fileText.includes("\0")) return setErrorMessage("That file is not UTF-8 text.");
    changeText(fileText);
    await submit(fileText);
  };
  return [
    h("textarea", {
      ref: textRef,
      class: "input record-text",
      "aria-label": "Record",
      "aria-describedby": "record-error",
      placeholder: EXAMPLE_RECORD,
      rows: 7,
      spellcheck: false,
      autocapitalize: "off",
      value: text,
      onInput: (/** @type {{ currentTarget: HTMLTextAreaElement }} */ event) =>
        changeText(event.currentTarget.value),
    }),
    h("p", { id: "record-error", class: "error-message", role: "alert" }, errorMessage),
    h("input", { ref: fileRef, type: "file", hidden: true, onChange: readFile }),
    h(
      "div",
      { class: "actions" },
      h(Button, { onClick: () => fileRef.current?.click() }, "Open a file…"),
      text.trim()
        ? h(Button, { variant: "primary", onClick: () => submit(text) }, "Review")
        : h(Button, { onClick: () => changeText(EXAMPLE_RECORD) }, "Use the example"),
    ),
  ];
}

/**
 * @param {HTMLTextAreaElement} textArea
 * @param {number} lineNumber counting from 1; NaN selects nothing
 */
function selectLine(textArea, lineNumber) {
  const lines = textArea.value.split("\n").slice(0, lineNumber);
  if (!lines.length) return;
  const end = lines.join("\n").length;
  textArea.focus();
  textArea.setSelectionRange(end - lines[lines.length - 1].length, end);
}

/** @param {RecordSummary} record */
function RecordRow(record) {
  const time = dateTimeFormat.format(record.created * 1000);
  const confirmDeletion = () =>
    openDialog(ConfirmDialog, {
      title: "Delete this record?",
      message: "The record and its reviews are erased for good.",
      cancelLabel: "Keep it",
      confirmLabel: "Delete",
      onConfirm: async () => {
        await requestJson("DELETE", `/api/records/${record.id}`);
        await reloadScreen();
      },
    });
  const link = h(
    "a",
    { href: getRecordPath(record) },
    h("strong", null, pluralize(record.deal_count, "deal")),
    " ",
    h("span", { class: "muted" }, time),
    h(HandDiagram, { cards: record.hand }),
  );
  const label = `Delete the record of ${time}`;
  return h("li", null, link, h(IconButton, { icon: "close", label, onClick: confirmDeletion }));
}
