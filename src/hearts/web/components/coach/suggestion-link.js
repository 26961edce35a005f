import { requestJson } from "../../api.js";
import { useRequest } from "../../ui/hooks.js";
import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";

/** @type {() => Promise<import("../../protocol.js").LearningOverview>} */
export const fetchLearningOverview = () => requestJson("GET", "/api/learning");

/** The first screen's one thing to do next. It keeps its space while loading, so nothing moves. */
export function SuggestionLink() {
  const suggestion = useRequest(fetchLearningOverview, null).value?.suggestion;
  if (!suggestion) return h("div", { class: "open-game", style: { visibility: "hidden" } });
  return h(
    "a",
    { class: "open-game", href: suggestion.path, title: suggestion.detail },
    h("strong", null, "Next"),
    " ",
    h("span", null, suggestion.title),
    h(Icon, { name: "arrow" }),
  );
}
