/** Fails if the client uses syntax or a Web API that one of the oldest supported browsers lacks. */

import { globSync, readFileSync } from "node:fs";
import compatData from "@mdn/browser-compat-data" with { type: "json" };
import { transformSync } from "esbuild";

/** index.html and docs/playing.md state the same versions. */
const OLDEST_VERSIONS = { safari: 16, chrome: 110, firefox: 121 };
/** Used only after a test for their presence. */
const OPTIONAL_APIS = ["Navigator.share", "Navigator.wakeLock"];
/** The interfaces whose members are matched by name, on any object. */
const COMMON_INTERFACES = ["Document", "Element", "HTMLElement", "HTMLDialogElement", "Navigator"];
/** Members of those interfaces whose names the client's own objects also use. */
const AMBIGUOUS_NAMES = ["hidden", "keyboard", "connection", "storage", "preferences", "contacts"];

const TARGETS = Object.entries(OLDEST_VERSIONS).map(([browser, version]) => browser + version);

const isSupported = ({ __compat }) =>
  Object.entries(OLDEST_VERSIONS).every(([browser, version]) =>
    [__compat.support[browser]]
      .flat()
      .some(
        ({ version_added, flags, prefix }) =>
          !flags && !prefix && Number.parseFloat(String(version_added).replace("≤", "")) <= version,
      ),
  );

/** Returns pairs of an unsupported API's name and a pattern that matches a use of it. */
function listUnsupportedApis() {
  return Object.entries(compatData.api).flatMap(([interfaceName, members]) => {
    if (!isSupported(members)) {
      return [
        [interfaceName, new RegExp(`\\bnew ${interfaceName}\\(|(?<![.\\w])${interfaceName}\\(`)],
      ];
    }
    return Object.entries(members).flatMap(([key, member]) => {
      const name = key.replace(/_static$/, "");
      if (name.includes("_") || isSupported(member)) return [];
      const qualifiedName = `${interfaceName}.${name}`;
      if (name !== key) return [[qualifiedName, new RegExp(`\\b${interfaceName}\\.${name}\\b`)]];
      if (interfaceName === "Window") return [[name, new RegExp(`(?<![.\\w])${name}\\(`)]];
      const isMatchable =
        COMMON_INTERFACES.includes(interfaceName) && !AMBIGUOUS_NAMES.includes(name);
      return isMatchable ? [[qualifiedName, new RegExp(`(?<!\\.)\\.${name}\\b`)]] : [];
    });
  });
}

const unsupportedApis = listUnsupportedApis().filter(([name]) => !OPTIONAL_APIS.includes(name));

/** Returns a message for each problem in the file at `path`. */
function checkFile(path) {
  const source = readFileSync(path, "utf8");
  const loader = path.endsWith(".css") ? "css" : "js";
  const code = transformSync(source, { loader, legalComments: "none" }).code;
  const loweredCode = transformSync(source, {
    loader,
    legalComments: "none",
    target: TARGETS,
  }).code;
  const lines = new Set(code.split("\n"));
  const problems = loweredCode
    .split("\n")
    .filter((line) => !lines.has(line))
    .slice(0, 1)
    .map((line) => `needs newer syntax or a prefix; esbuild would write: ${line.trim()}`);
  if (loader === "css") return problems;
  const apiNames = unsupportedApis
    .filter(([, pattern]) => pattern.test(code))
    .map(([name]) => name);
  return [...problems, ...apiNames.map((name) => `uses ${name}`)];
}

for (const path of globSync("src/hearts/web/**/*.{js,css}")) {
  for (const problem of checkFile(path)) {
    console.error(`${path}: ${problem} (targets: ${TARGETS.join(", ")})`);
    process.exitCode = 1;
  }
}
