// A classic script, so that the stored appearance is applied before the first paint.
{
  const STORAGE_KEY = "hearts.preferences.1";
  const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Record<string, string>} */
  let preferences = {};

  const applyAppearance = () => {
    const { theme = "auto", pack = "two", back = "red", cloth = "green" } = preferences;
    const systemTheme = darkSchemeQuery.matches ? "dark" : "light";
    const { dataset } = document.documentElement;
    Object.assign(dataset, { theme: theme === "auto" ? systemTheme : theme, pack, back, cloth });
  };

  try {
    preferences = JSON.parse(localStorage.getItem(STORAGE_KEY) || "{}") || {};
  } catch (_error) {
    // Storage is blocked, so the defaults apply.
  }
  applyAppearance();
  darkSchemeQuery.onchange = applyAppearance;
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== STORAGE_KEY) return;
    preferences = JSON.parse(newValue || "{}");
    applyAppearance();
  });

  // These two features together mark the oldest supported browsers. Older ones get an explanation.
  if (!Array.prototype.toSorted || !CSS.supports("selector(:has(a))")) {
    document.documentElement.dataset.unsupported = "";
  }
}
