/** @type {import("../router.js").Route[]} */
export const ROUTES = [
  [/^\/score$/, () => import("../screens/scorekeeper.js")],
  [/^\/score\/(?<id>[\w-]+)$/, () => import("../screens/score-sheet.js")],
];
