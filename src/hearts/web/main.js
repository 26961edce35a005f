import { startRouter } from "./router.js";
import { ROUTES as CLUB_ROUTES } from "./routes/clubs.js";
import { ROUTES as LEARNING_ROUTES } from "./routes/learning.js";
import { ROUTES as SCOREKEEPER_ROUTES } from "./routes/scorekeeper.js";
import { installInputGuard } from "./ui/input-guard.js";

installInputGuard();

startRouter([
  [/^\/$/, () => import("./screens/home.js")],
  [/^\/new$/, () => import("./screens/new-game.js")],
  [/^\/friends$/, () => import("./screens/friends.js")],
  [/^\/j\/(?<code>[^/]+)$/, () => import("./screens/friends.js")],
  [/^\/t\/(?<id>[\w-]+)$/, () => import("./screens/table.js")],
  [/^\/games$/, () => import("./screens/open-games.js")],
  [/^\/profile$/, () => import("./screens/profile.js")],
  [/^\/sign-in$/, () => import("./screens/sign-in.js")],
  ...LEARNING_ROUTES,
  ...SCOREKEEPER_ROUTES,
  ...CLUB_ROUTES,
]);

// Browsers provide service workers only in secure contexts: https and localhost.
navigator.serviceWorker?.register("/sw.js").catch(() => {});
