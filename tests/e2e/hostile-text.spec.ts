import { expect } from "@playwright/test";
import { claudeLog } from "../logs";
import { test } from "./fixtures";
import {
  addComment,
  apiOf,
  exportsOf,
  finish,
  REFERENCE_RUN,
  reviewJanuary,
  shareFrom,
  uploadThrough,
} from "./sharing";

const MARKUP = `<b data-planted>x</b></script></title><script data-planted>alert(1)</script><img data-planted src=x onerror=alert(1)>`;
const TITLE = `=1+1 <b data-planted>x</b> | [a](b) "q"`;
const MODEL = `@SUM(A1)${MARKUP}`;

function hostileLog(model?: string) {
  const inJson = (text) => JSON.stringify(text).slice(1, -1);
  const log = claudeLog({ title: model ? `${TITLE} again` : TITLE, calls: 12, model })
    .toString()
    .replaceAll("/home/dev/parser", inJson("/home/dev/+1+1<b data-planted>"))
    .replaceAll('"Read"', JSON.stringify(`-1+1${MARKUP}`))
    .replaceAll("src/module_", inJson(MARKUP))
    .replaceAll("= 0;", inJson(MARKUP));
  return Buffer.from(log);
}

/** The planted text is on the page, as text. */
async function expectText(page) {
  await expect(page.locator("main")).toContainText("<b data-planted>");
  await expect(page.locator("[data-planted]")).toHaveCount(0);
  expect(await page.pageErrors()).toEqual([]);
}

async function expectInertExportsAndLink(page) {
  const { summary, steps, json, markdown } = await exportsOf(page);
  const cells = [...summary, ...steps].flatMap(Object.values);
  expect(cells).toContain(`'${TITLE}`);
  expect(cells.filter((cell) => /^[=+\-@\t\r]/.test(cell) && Number.isNaN(Number(cell)))).toEqual([]);
  expect(json.title).toBe(TITLE);
  expect(markdown).toContain(`## \` ${TITLE} \``);
  expect(markdown.replace(/(`+) .*? \1/g, "")).not.toMatch(/planted|\]\(|@/);

  const link = await shareFrom(page, { title: MARKUP, everything: true });
  await expectText(page);
  await page.goto(link);
  await expectText(page);
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute("content", MARKUP);
  expect((await fetch(`${link}/preview.png`)).status).toBe(200);
}

test("HTML, script and formulas in a trace stay text on every page and in every export", async ({ signedIn: page }) => {
  test.slow();
  const api = await apiOf(page);
  const traceIds = [
    await uploadThrough(api, `${TITLE}.jsonl`, hostileLog()),
    await uploadThrough(api, "b.jsonl", hostileLog(MODEL), { person: TITLE }),
  ];
  const comparison = await finish(api, "/comparisons", { title: TITLE, traceIds, specs: ["window:steps=2"] });
  const run = await finish(api, "/runs", { ...REFERENCE_RUN, title: TITLE });
  const arms = await finish(api, "/arm-comparisons", { title: TITLE, sets: [{ name: "One" }, { name: TITLE }] });

  await reviewJanuary(page, TITLE);
  await addComment(page, MARKUP);
  for (const path of [page.url(), `/comparisons/${comparison.id}`, `/runs/${run.id}`]) {
    await page.goto(path);
    await expectText(page);
    await expectInertExportsAndLink(page);
  }

  const search = await finish(api, "/comparisons", { title: TITLE, traceIds, specs: "search" });
  for (const path of [
    `/comparisons/${search.id}`,
    "/spend",
    "/settings/people",
    "/settings/projects",
    "/traces",
    `/traces?${new URLSearchParams({ q: "<b data-planted>" })}`,
    ...traceIds.flatMap((id) => [`/traces/${id}`, `/traces/${id}/step?step=3`]),
    "/reports",
    "/comparisons",
    "/comparisons/new",
    `/comparisons/${comparison.id}/step?step=6`,
    `/arm-comparisons/${arms.id}`,
    "/runs",
    "/reviews",
    "/reviews/new",
    "/settings/prices",
    "/settings/share-links",
  ]) {
    await test.step(path, async () => {
      await page.goto(path);
      await expectText(page);
    });
  }
});
