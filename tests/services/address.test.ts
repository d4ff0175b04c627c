import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ADDRESS_HEADER, beside, errandOf, isServerWide, pageFrom, signInFor, withoutKey } from "@/lib/server/address";
import { saveTeam } from "@/lib/server/services/teams/change";
import { locate } from "@/lib/server/services/workspaces/locate";
import { readAddress } from "@/lib/server/web/read-address";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

test.each([
  ["/traces?q=a#top", "/w/1a2b3c4d/traces?q=a#top"],
  ["/", "/w/1a2b3c4d"],
  ["/api/uploads?name=a.jsonl", "/w/1a2b3c4d/api/uploads?name=a.jsonl"],
  ["/traces?q=a.txt", "/w/1a2b3c4d/traces?q=a.txt"],
  ["/shares/new", "/w/1a2b3c4d/shares/new"],
])("a link to %s keeps to the tab's workspace", (address, expected) => {
  expect(beside("/w/1a2b3c4d/spend", address)).toBe(expected);
  expect(withoutKey(expected)).toBe(address);
  expect(beside("/share/token", address)).toBe(address);
});

test.each([
  ...["#apply", "?page=2", "https://example.com/a", "//example.com/a/b", "/w/ffffffff/spend"],
  ...["/share/token", "/sign-in?next=%2Fspend", "/api/openapi.json", "/api/v1/traces", "/icon.svg"],
])("a link to %s is left as it is", (address) => expect(beside("/w/1a2b3c4d/spend", address)).toBe(address));

test("the folder of a page decides whether it is a workspace's", () => {
  const paths = (folder: string) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^(\(|api$)/.test(entry.name))
      .map(({ name }) => `/${name}`);
  expect(paths("app/(app)")).toContain("/traces");
  expect(paths("app/(app)").filter(isServerWide)).toEqual([]);
  expect([...paths("app"), ...paths("app/(auth)")].filter((path) => !isServerWide(path))).toEqual([]);
});

describe("the page to open after signing in", () => {
  test.each([
    ...["https://example.com/spend", "//example.com/a", "/\\example.com/a", "/\t/example.com/a", "/.//example.com/a"],
    ...["/w/1a2b3c4d/../..//example.com/a", "javascript:alert(1)", "spend", "", "//", "/sign-in", "/api/v1/traces"],
    ...["/w/1a2b3c4d/sign-in", "/w/1a2b3c4d/api/exports/spend", [["/spend"]], null],
  ])("is never %j", (next) => {
    expect(errandOf({ next })).toStrictEqual({});
    expect(signInFor(next)).toBe("/sign-in");
  });

  test("keeps its selections, and is fit for a header", () => {
    expect(pageFrom("/w/1a2b3c4d/traces?q=é\r\n&_rsc=x1#day")).toBe("/w/1a2b3c4d/traces?q=%C3%A9#day");
    expect(signInFor("/traces?q=a&sort=cost")).toBe("/sign-in?next=%2Ftraces%3Fq%3Da%26sort%3Dcost");
  });
});

test.each([
  ["GET", "/w/1a2b3c4d/traces", "/w/1a2b3c4d/traces", "/w/1a2b3c4d/traces"],
  ["POST", "/w/1a2b3c4d/api/uploads", "/w/1a2b3c4d/api/uploads", "/w/1a2b3c4d/api/uploads"],
  ["GET", "/traces?q=a", "/api/open", "/traces?q=a"],
  ["GET", "/api/exports/spend", "/api/exports/spend", "/api/exports/spend"],
  ["POST", "/api/uploads", "/api/uploads", undefined],
  ["GET", "/w/1a2b3c4d/share/token", "/_not-found", "/w/1a2b3c4d/share/token"],
])("%s %s is served by %s", (method, url, served, noted) => {
  const request = { method, url, headers: {} };
  readAddress(request);
  expect([request.url, request.headers[ADDRESS_HEADER]]).toEqual([served, noted]);
});

test("an address means the workspace that it names, then the one that holds its item, then the last chosen", async () => {
  const contexts = [await newWorkspace(), await newWorkspace(), await newWorkspace()];
  const [first, second, foreign] = contexts.map(({ workspaceId }) => workspaceId);
  const [, team, foreignTeam] = await Promise.all(contexts.map((context) => saveTeam(context, { name: "Core" })));
  const meant = async (address: string | null, chosen?: string, mine = [first, second]) => {
    const workspaces = mine.map((id) => ({ id }));
    return (await locate(contexts[0].db, workspaces, address, chosen))?.id;
  };

  expect(await meant(`/w/${first.slice(0, 8)}/spend?team=${team.id}`, second)).toBe(first);
  expect(await meant(`/w/${foreign.slice(0, 8)}/spend`, first, [first])).toBeUndefined();
  expect(await meant(`/spend?team=${team.id}`, first)).toBe(second);
  expect(await meant(`/spend?team=${foreignTeam.id}`, second)).toBe(second);
  expect(await meant("/spend", foreign)).toBe(first);
  expect(await meant(null, second)).toBeUndefined();
  expect(await meant(null, undefined, [second])).toBe(second);
});
