import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";

/** Names in code and JSON, for which users have other words: see docs/start.md#names-in-flags-and-json. */
const PRIVATE = /\b(?:retention|floors?|dear(?:er|est)|stand-ins?|arms?|writers?|calibration)\b/gi;

/** What a user types or a program reads: code, flags, paths and tags. */
const NAMES = /`[^`]*`|--[\w-]+|\S*\w[/=]\S*/g;

const privateWords = (prose: string) => prose.replace(NAMES, "").match(PRIVATE) ?? [];

/** The texts in a source file that read as prose. A lone word in lower case is a key, and a tagged template is SQL. */
function proseIn(source: string, lang: "ts" | "tsx"): string[] {
  const visit = (node): string[] => {
    if (!node || typeof node !== "object" || node.type === "TaggedTemplateExpression") return [];
    if (node.type === "JSXText") return [node.value];
    const text = node.type === "TemplateElement" ? node.value.cooked : node.type === "Literal" ? node.value : null;
    if (typeof text === "string") return /\s|^[A-Z]/.test(text) ? [text] : [];
    return Object.values(node).flatMap(visit);
  };
  return visit(parseAst(source, { lang }));
}

/** Saved reports hold these topics, and the page that shows them has titles for them. */
const STORED = ["lib/reports/comparison/freeze.ts: Calibration", "lib/reports/comparison/freeze.ts: Writer"];

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);

test("a private word is found in a label, a template and a page's text, and not in code, a flag or a tag", () => {
  const source = `import { arm } from "./arms";
    const shown = <p title="Retention" id="floor">The dearest {\`of \${arm} arms\`}</p>;
    const typed = ["Pass --writer or \`floor\` with arm=short", Math.floor(1)]; // a stand-in`;
  expect(proseIn(source, "tsx").flatMap(privateWords)).toEqual(["Retention", "dearest", "arms"]);
});

test("screens, tables and messages use the user's words", () => {
  const found = ["app", "components", "lib"]
    .flatMap((folder) => filesIn(folder, /\.tsx?$/))
    .flatMap((file) => {
      const source = readFileSync(file, "utf8");
      const prose = source.match(PRIVATE) ? proseIn(source, file.endsWith("x") ? "tsx" : "ts") : [];
      return prose.filter((text) => privateWords(text).length > 0).map((text) => `${file}: ${text.trim()}`);
    });
  expect(found).toEqual(STORED);
});

test.each(["README.md", ...filesIn("docs", /\.md$/)])("%s uses the user's words", (page) => {
  const prose = readFileSync(page, "utf8").replace(/^ *```(?!console).*?^ *```|^```console|^```/gms, "");
  expect(prose.split("\n").filter((line) => privateWords(line).length > 0)).toEqual([]);
});
