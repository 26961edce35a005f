/** The screen at /d/{id}: a deal that a friend has sent. */

import { requestJson } from "../api.js";
import { openTable } from "../create-table.js";
import { pluralize } from "../format.js";
import { Button, Page } from "../ui/controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { h } from "../view/index.js";

/** @type {import("../router.js").ScreenLoader} */
export default async function loadSharedDealScreen({ params }) {
  const path = `/api/shares/${params.id}`;
  /** @type {import("../protocol.js").SharedDeal} */
  const { name, score, conditions } = await requestJson("GET", path);
  const panel = h(
    HeroPanel,
    { cards: ["", "", "QS", "", ""] },
    h("h2", null, h("bdi", null, name), ` scored ${pluralize(score, "point")} with this hand`),
    h("p", null, `${conditions} The fewer points, the better.`),
    h(Button, { variant: "primary", onClick: () => openTable(path) }, "Play the deal"),
  );
  return h(Page, { title: "A deal for you" }, panel);
}
