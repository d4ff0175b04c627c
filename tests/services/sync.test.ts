import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { GROUPS } from "@/lib/server/api/routes";
import { authenticateAgent } from "@/lib/server/services/gateway/authenticate";
import { listMachines } from "@/lib/server/services/machines/list";
import { setTextRule } from "@/lib/server/services/text/rule";
import { getTrace } from "@/lib/server/services/traces/get";
import { countUnread, forgetUnreadFiles } from "@/lib/server/services/traces/unread";
import { FIXTURES, jsonl } from "../engine/importers/fixtures";
import { chatLog, claudeLog } from "../logs";
import { setUpWorkspaces } from "./harness";
import { PARSER, serveApi, setUpSync, TWO_LOGS } from "./syncing";

const setUp = setUpSync(setUpWorkspaces());

const SECRET = `sk-ant-api03-${"Zq7vK2mX9pLr".repeat(8)}`;
/** Four calls, at $0.00525 + $0.0003n each. */
const LOG_USD = 0.0228;

const workedIn = (folder: string, title: string) =>
  claudeLog({ title }).toString().replaceAll("/home/dev/parser", folder);

describe("what is sent", () => {
  test("each agent's logs are found where its variable puts them, and nothing beside them leaves", async () => {
    const { laptop, command, api, traces } = await setUp({
      "work/projects/parser/a.jsonl": claudeLog(),
      "work/projects/parser/pasted.jsonl": chatLog("private"),
      "work/projects/parser/memory/notes.jsonl": claudeLog({ title: "private" }),
      "work/history.jsonl": claudeLog({ title: "private" }),
      "work/.credentials.json": '{"token":"private"}',
      [PARSER]: claudeLog({ title: "private" }),
      ".codex/archived_sessions/rollout-1.jsonl": jsonl(FIXTURES.codex),
      ".codex/auth.json": '{"token":"private"}',
      ".gemini/tmp/shop/chats/session-1.jsonl": jsonl(FIXTURES["gemini-cli"]),
      ".gemini/tmp/shop/.project_root": "/home/dev/shop\n",
      ".pi/agent/sessions/shop/1.jsonl": jsonl(FIXTURES.pi),
    });
    expect(await laptop.run(command, { CLAUDE_CONFIG_DIR: laptop.at("work") })).toMatchObject({ status: 0 });
    const found = await traces();
    expect(found.map(({ format }) => format)).toEqual(["claude-code", "codex", "gemini-cli", "pi"]);
    expect(found[2].project).toBe("/home/dev/shop");
    expect(api.heard.join()).not.toContain("private");
  });

  test("only what is new or has grown is sent, a half-written line waits, and the disk holds no text", async () => {
    const { laptop, sync, calls, traces, uploads } = await setUp(TWO_LOGS);
    await sync();
    const [short, long] = [claudeLog().length, claudeLog({ calls: 5 })];
    appendFileSync(laptop.at(PARSER), long.subarray(short, short + 90));
    expect((await sync()).stdout).toContain("as Ana: 2 unchanged.");
    expect(uploads()).toHaveLength(2);

    laptop.write(PARSER, long);
    expect((await sync()).stdout).toContain("1 updated, 1 unchanged");
    expect(await calls()).toEqual([5, 4]);
    expect(JSON.stringify(await traces())).not.toContain("left out");
    const kept = readdirSync(laptop.at(".turnweigh-sync")).map((name) =>
      readFileSync(laptop.at(`.turnweigh-sync/${name}`)),
    );
    expect(kept.join()).not.toMatch(/parser|module_/);
  });

  test("with --no-keep nothing about the logs stays on disk, and still only what has changed is sent", async () => {
    const { laptop, sync, uploads } = await setUp(TWO_LOGS);
    const kept = () => readdirSync(laptop.at(".turnweigh-sync"));
    await sync();
    expect(kept()).toContain("seen.json");
    await sync("--no-keep", "--save");
    expect((await sync()).stdout).toContain("2 unchanged");
    expect(kept()).not.toContain("seen.json");
    expect(uploads()).toHaveLength(2);

    await laptop.run(["inspect", ".claude", "--no-keep"]);
    expect(readdirSync(laptop.home)).not.toContain(".cache");
    await laptop.run(["inspect", ".claude"]);
    expect(readdirSync(laptop.at(".cache/turnweigh"))).toEqual(["logs"]);
  });

  test("a dry run writes the bytes that a sync then sends, masked, with the original's bill", async () => {
    const { context, laptop, api, sync, traces, uploads } = await setUp({
      [PARSER]: claudeLog({ title: `Use ${SECRET} here` }),
    });
    const shown = JSON.parse((await sync("--out", "bytes", "--json", "--hook")).stdout);
    expect(shown).toMatchObject({ person: "Ana", files: [{ folders: ["/home/dev/parser"], secretsMasked: 1 }] });
    expect(api.heard.filter((request) => !request.startsWith("GET"))).toEqual([]);
    expect(readdirSync(laptop.home).sort()).toEqual([".claude", "bytes"]);

    await sync();
    expect(uploads()[0].replace(/.*\n/, "")).toBe(readFileSync(laptop.at(shown.files[0].savedAs), "utf8"));
    expect(api.heard.join()).not.toContain(SECRET.slice(-20));
    const [{ id }] = await traces();
    expect(await getTrace(context, { id })).toMatchObject({ costUsd: expect.closeTo(LOG_USD, 9), secretsMasked: 1 });
  });

  test("a workspace that takes only figures gets no text from sync or upload, without the flag", async () => {
    const { context, laptop, api, sync, traces } = await setUp({
      [PARSER]: claudeLog({ title: "Mend the walrus" }),
      ".claude/projects/walrus/broken.jsonl": '{"walrus": walrus}\n',
      "walrus/b.jsonl": claudeLog({ title: "Feed the walrus" }),
    });
    await setTextRule(context, { figuresOnly: true, textDays: null });
    expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining("1 log could not be sent") });
    await laptop.run(["upload", "walrus", "--url", api.url]);
    expect((await traces()).map(({ costUsd }) => costUsd)).toEqual([
      expect.closeTo(LOG_USD, 9),
      expect.closeTo(LOG_USD, 9),
    ]);
    expect(api.heard.join()).not.toMatch(/walrus|module_|export const|home\/dev/);
    expect(await countUnread(context)).toMatchObject({ failed: 1 });
    await forgetUnreadFiles(context, {});
    expect(await sync()).toMatchObject({ status: 1 });
    expect(await countUnread(context)).toMatchObject({ failed: 0 });
  });

  test("a run without a session id waits until it has ended, and so is billed once", async () => {
    const [run] = FIXTURES["mini-swe-agent"];
    const file = ".config/mini-swe-agent/last_mini_run.traj.json";
    const ended = (exit_status: string) => JSON.stringify({ ...run, info: { ...run.info, exit_status } });
    const { laptop, sync } = await setUp({ [file]: ended("") });
    expect((await sync()).stdout).toContain(": 1 still running.");
    laptop.write(file, ended("Submitted"));
    expect((await sync()).stdout).toContain(": 1 imported.");
  });

  test("a team's key takes the person and the repository from git, and a project that is left out stays so", async () => {
    const { context, laptop, api, sync, traces } = await setUp({}, {});
    const remotes = { shop: "https://ben:hunter2@example.com/acme/shop.git", pay: "git@example.com:acme/pay.git" };
    for (const [folder, remote] of Object.entries({ ...remotes, "pay-copy": remotes.pay })) {
      execFileSync("git", ["init", "-q", laptop.at(folder)]);
      execFileSync("git", ["-C", laptop.at(folder), "remote", "add", "origin", remote]);
      laptop.write(
        `.claude/projects/${folder}/a.jsonl`,
        workedIn(laptop.at(`${folder}/deleted-worktree`), `On ${folder}`),
      );
    }
    laptop.write(".claude/projects/diary/a.jsonl", workedIn("/home/dev/diary/2026", "On diary"));
    laptop.write(".claude/projects/diary/broken.jsonl", "{oops}\n");
    expect((await sync()).stderr).toContain("Give your name with --person");

    laptop.write(".gitconfig", "[user]\nname = Ben Ito\nemail = ben@example.com\n");
    await sync("--exclude", "~/pay", "--exclude", "diary", "--machine", "desk", "--save");
    expect((await laptop.run(["sync"])).stdout).toContain("1 unchanged, 3 left out");
    expect(await traces()).toMatchObject([{ title: "On shop", repository: "example.com/acme/shop", machine: "desk" }]);
    expect(await listMachines(context, {})).toMatchObject([{ name: "desk", person: "Ben Ito", logs: 1 }]);
    expect(api.heard.join()).not.toMatch(/hunter2|acme\/pay|diary/);
  });
});

describe("keys", () => {
  test("a saved key goes to no other address", async () => {
    const { context, laptop, sync } = await setUp();
    await sync("--save");
    const other = await serveApi(context);
    expect((await laptop.run(["sync", "--url", other.url], { TURNWEIGH_API_KEY: "" })).stderr).toContain(
      "Set TURNWEIGH",
    );
    expect(other.heard).toEqual([]);
  });

  test("an upload-only key opens no other route, and not the gateway", async () => {
    const { context, api, key } = await setUp();
    const open: string[] = [];
    for (const { method, path } of Object.values(GROUPS).flatMap(Object.values)) {
      const address = `${api.url}/api/v1${path.replace("{id}", crypto.randomUUID())}`;
      const response = await fetch(address, {
        method: method.toUpperCase(),
        headers: { authorization: `Bearer ${key}` },
      });
      if (response.status !== 403) open.push(`${method} ${path}`);
    }
    expect(open.sort()).toEqual(["get /sync", "post /sync", "post /traces"]);
    await expect(authenticateAgent(context.db, key)).rejects.toThrow("can only upload");
  });
});
