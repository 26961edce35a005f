/** @type {import("../router.js").Route[]} */
export const ROUTES = [
  [/^\/game-night$/, () => import("../screens/game-night.js")],
  [/^\/clubs\/join\/(?<secret>[\w-]+)$/, () => import("../screens/club-invitation.js")],
  [/^\/clubs\/(?<id>[\w-]+)$/, () => import("../screens/club.js")],
  [/^\/evenings\/new$/, () => import("../screens/new-evening.js")],
  [/^\/evenings\/(?<id>[\w-]+)$/, () => import("../screens/evening.js")],
  [/^\/evenings\/(?<id>[\w-]+)\/tv$/, () => import("../screens/evening-display.js")],
];
