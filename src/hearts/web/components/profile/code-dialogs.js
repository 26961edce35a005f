/** Dialogs that issue the codes with which another device signs in. */

import { requestJson } from "../../api.js";
import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { useRequest } from "../../ui/hooks.js";
import { ShareControls } from "../../ui/share-controls.js";
import { h, useEffect, useState } from "../../view/index.js";
import { QrCodeCard } from "../qr-code-card.js";
import { fetchDevices } from "./device-list.js";

/** @import { LinkCode, RecoveryCode } from "../../protocol.js" */

/** @returns {Promise<LinkCode>} */
const createLinkCode = () => requestJson("POST", "/api/player/link-code", {});

const DEVICE_POLL_INTERVAL_MS = 3000;

/**
 * Returns the label of a device that has signed in since the first call.
 * @param {boolean} isPolling
 */
function useNewDeviceLabel(isPolling) {
  const [pollCount, setPollCount] = useState(0);
  const { value: initialList } = useRequest(fetchDevices, null);
  const { value: currentList } = useRequest(fetchDevices, pollCount);
  const newDevice =
    initialList &&
    currentList?.devices.find(
      ({ id, is_current }) =>
        !is_current && !initialList.devices.some((device) => device.id === id),
    );
  const shouldPoll = isPolling && !newDevice;
  useEffect(() => {
    if (!shouldPoll) return;
    const timer = setTimeout(() => setPollCount(pollCount + 1), DEVICE_POLL_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [shouldPoll, pollCount]);
  return newDevice?.label;
}

/** @param {{ onClose: () => void }} props */
export function LinkDeviceDialog({ onClose }) {
  const [requestCount, setRequestCount] = useState(0);
  const { value: details, errorMessage } = useRequest(createLinkCode, requestCount);
  const [expiredCode, setExpiredCode] = useState("");
  useEffect(() => {
    if (!details) return;
    const timer = setTimeout(() => setExpiredCode(details.code), details.expires_in_seconds * 1000);
    return () => clearTimeout(timer);
  }, [details]);

  const problem = errorMessage ?? (details?.code === expiredCode && "That code has expired.");
  const newDeviceLabel = useNewDeviceLabel(!problem);
  if (newDeviceLabel) {
    const message = h("p", { role: "alert" }, `${newDeviceLabel} is now signed in as you.`);
    return h(Dialog, { title: "Use on another device", onClose }, message);
  }
  const retry = [
    h("p", { class: "error-message", role: "alert" }, problem),
    h(
      Button,
      { variant: "primary", onClick: () => setRequestCount(requestCount + 1) },
      "Get a new code",
    ),
  ];
  const content = details && [
    h(QrCodeCard, {
      subject: "Sign-in",
      codeLabel: "Sign-in code",
      imageUrl: details.qr_code,
      details,
    }),
    h(
      "p",
      { class: "muted" },
      `It works once, for ${Math.round(details.expires_in_seconds / 60)} minutes. `,
      "Whoever uses it becomes you, so keep it to yourself.",
    ),
  ];
  return h(
    Dialog,
    { title: "Use on another device", onClose },
    h(
      "p",
      null,
      "Scan this with your other device, or open Hearts there, choose You, then Sign in, and type " +
        "the code. Your seats, history and settings follow.",
    ),
    problem ? retry : content || h("div", { class: "qr-code-card" }),
  );
}

/** @param {{ hasRecoveryCode: boolean, onClose: () => void }} props */
export function RecoveryCodeDialog({ hasRecoveryCode, onClose }) {
  const [code, setCode] = useState("");
  const createCode = async () => {
    /** @type {RecoveryCode} */
    const result = await requestJson("POST", "/api/player/recovery-code", {});
    setCode(result.code);
  };
  const footer = code
    ? h(Button, { key: "done", variant: "primary", onClick: onClose }, "I have saved it")
    : h(
        Button,
        { variant: "primary", onClick: createCode },
        hasRecoveryCode ? "Replace my code" : "Make my code",
      );
  return h(
    Dialog,
    { title: "Recovery code", onClose, footer },
    h(
      "p",
      null,
      "A recovery code brings your games back if you lose every device that is signed in.",
    ),
    code
      ? [
          h(ShareControls, { text: code, noun: "code", label: "Your recovery code" }),
          h("p", { class: "callout" }, "Write it down or save it now. It cannot be shown again."),
        ]
      : hasRecoveryCode &&
          h("p", { class: "callout" }, "You have one already. A new one replaces it."),
  );
}
