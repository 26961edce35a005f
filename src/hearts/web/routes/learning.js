const DEAL_AND_SEAT = String.raw`(?<deal>[1-9]\d*)(/(?<seat>\d))?`;
const importReviewScreen = () => import("../screens/review.js");

/** @type {import("../router.js").Route[]} */
export const ROUTES = [
  [/^\/learn(\/(?<lessonId>\w+))?$/, () => import("../screens/learn.js")],
  [/^\/puzzles$/, () => import("../screens/puzzles.js")],
  [/^\/puzzles\/(?<setName>[\w-]+)(\/(?<id>[\w-]+))?$/, () => import("../screens/puzzle.js")],
  [/^\/daily(\/(?<day>[\d-]+))?$/, () => import("../screens/daily.js")],
  [/^\/history$/, () => import("../screens/history.js")],
  [/^\/d\/(?<id>[\w-]+)$/, () => import("../screens/shared-deal.js")],
  [/^\/records$/, () => import("../screens/records.js")],
  [/^\/records\/new$/, () => import("../screens/record-entry.js")],
  [new RegExp(String.raw`^/records/(?<record>[\w-]+)/${DEAL_AND_SEAT}$`), importReviewScreen],
  [new RegExp(String.raw`^/review/(?<game>[\w-]+)/${DEAL_AND_SEAT}$`), importReviewScreen],
];
