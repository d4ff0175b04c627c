import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createUploadKey } from "@/lib/server/services/api-keys/create";
import { revokeApiKey } from "@/lib/server/services/api-keys/revoke";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { listTraces } from "@/lib/server/services/traces/list";
import { claudeLog } from "../logs";
import { setUpWorkspaces } from "../services/harness";
import { PARSER, setUpSync, TWO_LOGS } from "../services/syncing";

const newWorkspace = setUpWorkspaces();
const setUp = setUpSync(newWorkspace);

describe("when things go wrong", () => {
  test("after a kill, two copies at once send the rest, once", async () => {
    const { laptop, api, command, sync, calls, uploads } = await setUp(TWO_LOGS);
    const { child, ended } = laptop.start(command);
    api.before = (request) => uploads().length === 2 && child.kill("SIGKILL") && request.socket.destroy();
    await ended;
    api.before = () => {};
    // As if the killed copy's lock had been waited out.
    utimesSync(laptop.at(".turnweigh-sync/running.lock"), 0, 0);
    expect(await calls()).toEqual([4]);
    expect(await Promise.all([sync(), sync()])).toMatchObject([{ status: 0 }, { status: 0 }]);
    expect(await calls()).toEqual([4, 4]);
    expect(uploads()).toHaveLength(3);
  });

  test("a server at the same address that lacks the logs gets them again", async () => {
    const { laptop, command, sync } = await setUp(TWO_LOGS);
    await sync();
    const fresh = await newWorkspace();
    await laptop.run(command, { TURNWEIGH_API_KEY: (await createUploadKey(fresh, { person: "Ana" })).key });
    expect((await listTraces(fresh, {})).rows).toHaveLength(2);
  });

  test("a deleted trace stays away though its log grows, until it is asked for", async () => {
    const { context, laptop, sync, calls, traces, uploads } = await setUp(TWO_LOGS);
    await sync();
    await deleteTraces(context, { ids: [(await traces())[0].id] });
    laptop.write(PARSER, claudeLog({ calls: 5 }));
    expect((await sync()).stdout).toContain("1 unchanged, 1 deleted on the server");
    expect(uploads()).toHaveLength(2);
    await sync("--resend");
    expect(await calls()).toEqual([4, 5]);
  });

  test("a watcher outlasts an outage, follows a log, and ends when its key is revoked", async () => {
    const { context, laptop, api, command, calls, keyId } = await setUp({ [PARSER]: claudeLog() });
    api.before = (request) => api.heard.length === 1 && request.socket.destroy();
    const { ended } = laptop.start([...command, "--watch"]);
    await expect.poll(() => api.heard.length).toBe(5);
    expect(await calls()).toEqual([4]);
    api.before = ({ method, url }) =>
      method === "POST" && url.includes("/sync") && revokeApiKey(context, { id: keyId });
    laptop.write(PARSER, claudeLog({ calls: 5 }));
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/Could not reach.*revoked/s) });
    expect(await calls()).toEqual([5]);
  });
});

describe("setting a machine up", () => {
  const OWN = { model: "opus", hooks: { SessionEnd: [{ hooks: [{ type: "command", command: "say bye" }] }] }, env: {} };
  const SETTINGS = `${JSON.stringify(OWN, null, "\t")}\n`;
  const COMMENTED = '{ // mine\n"theme": "dark" }';

  test("the hook joins what was there, sends with the saved key, and comes out without a trace", async () => {
    const { laptop, sync, calls } = await setUp({
      ...TWO_LOGS,
      "dotfiles/claude": SETTINGS,
      ".gemini/settings.json": COMMENTED,
    });
    const read = (name: string) => readFileSync(laptop.at(name), "utf8");
    symlinkSync(laptop.at("dotfiles/claude"), laptop.at(".claude/settings.json"));
    await sync("--hook");
    expect((await sync("--hook")).stderr).toContain("settings.json was left alone");
    expect(read(".gemini/settings.json")).toBe(COMMENTED);
    expect(lstatSync(laptop.at(".claude/settings.json")).isSymbolicLink()).toBe(true);
    expect(statSync(laptop.at(".turnweigh-sync/settings.json")).mode & 0o777).toBe(0o600);
    const [own, added, ...more] = JSON.parse(read("dotfiles/claude")).hooks.SessionEnd;
    expect([own, ...more]).toEqual(OWN.hooks.SessionEnd);

    laptop.write(PARSER, claudeLog({ calls: 5 }));
    laptop.write("own/projects/diary/a.jsonl", claudeLog({ title: "private" }));
    const ofConversation = { TURNWEIGH_API_KEY: "for another server", CLAUDE_CONFIG_DIR: laptop.at("own") };
    const env = { HOME: laptop.home, PATH: "/usr/bin", ...ofConversation };
    execFileSync("/bin/sh", ["-c", added.hooks[0].command], { env });
    await expect.poll(() => read(".turnweigh-sync/hook.log")).toContain("1 updated");
    expect(await calls()).toEqual([5, 4]);

    await laptop.run(["sync", "--uninstall"]);
    expect(read("dotfiles/claude")).toBe(SETTINGS);
    expect(readdirSync(laptop.home)).not.toContain(".turnweigh-sync");
  });

  test("a hook that finds another waiting leaves the work to it", async () => {
    const { laptop, api, sync } = await setUp();
    laptop.write(".turnweigh-sync/waiting.lock/held", "");
    utimesSync(laptop.at(".turnweigh-sync/waiting.lock"), new Date("2100-01-01"), new Date("2100-01-01"));
    expect(await sync("--from-hook")).toMatchObject({ status: 0, stdout: "" });
    expect(api.heard).toEqual([]);
  });
});
