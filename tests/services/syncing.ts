import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer, text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { inject, onTestFinished } from "vitest";
import { serveOperation } from "@/lib/server/api/routes";
import { createUploadKey } from "@/lib/server/services/api-keys/create";
import type { Context } from "@/lib/server/services/service";
import { listTraces } from "@/lib/server/services/traces/list";
import { shareRuntime } from "@/lib/server/web/current-runtime";
import { claudeLog } from "../logs";

/** The REST API on a loopback port. `heard` has each request as text, and `before` can hold one up or break it off. */
export async function serveApi(context: Context) {
  shareRuntime(context);
  const api = { url: "", heard: [] as string[], before: (_request): unknown => {} };
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const [url, body] = [new URL(incoming.url, api.url), await buffer(incoming)];
    api.heard.push(`${method} ${decodeURIComponent(incoming.url)}\n${body[0] === 0x1f ? gunzipSync(body) : body}`);
    await api.before(incoming);
    if (incoming.socket.destroyed) return;
    const request = new Request(url, { method, headers, body: method === "GET" ? null : body });
    const params = Promise.resolve({ path: url.pathname.split("/").slice(3) });
    const response = await serveOperation(request, { params });
    outgoing.writeHead(response.status).end(await response.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  api.url = `http://127.0.0.1:${server.address().port}`;
  return api;
}

/** A developer's home folder, and the real command run in it. */
export function newLaptop(files: Record<string, string | Uint8Array> = {}, env: Record<string, string> = {}) {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), "turnweigh home's ")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const at = (name: string) => path.join(home, name);
  function write(name: string, content: string | Uint8Array) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  }
  for (const [name, content] of Object.entries(files)) write(name, content);

  const main = path.join(path.dirname(inject("threadFile")), "main.mjs");
  function start(args: string[], more = {}) {
    const variables = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1", ...env, ...more };
    const child = spawn(process.execPath, [main, ...args], { cwd: home, env: variables });
    onTestFinished(() => void child.kill());
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, ended: ended.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
  }
  return { home, at, write, start, run: (args: string[], more = {}) => start(args, more).ended };
}

export const PARSER = ".claude/projects/parser/a.jsonl";
const LEXER = ".claude/projects/parser/b.jsonl";
export const TWO_LOGS = { [PARSER]: claudeLog(), [LEXER]: claudeLog({ title: "Fix the lexer" }) };

/** Gives each test a workspace, its API, and a laptop with an upload-only key. */
export const setUpSync =
  (newWorkspace: () => Promise<Context>) =>
  async (files = {}, holder: { person?: string } = { person: "Ana" }) => {
    const context = await newWorkspace();
    const api = await serveApi(context);
    const { id: keyId, key } = await createUploadKey(context, holder);
    const laptop = newLaptop(files, { TURNWEIGH_API_KEY: key });
    const command = ["sync", "--url", api.url];
    const sync = (...flags: string[]) => laptop.run([...command, ...flags]);
    const traces = async () => (await listTraces(context, { order: "asc" })).rows;
    const calls = async () => (await traces()).map((trace) => trace.calls);
    const uploads = () => api.heard.filter((request) => request.startsWith("POST /api/v1/traces"));
    return { context, api, key, keyId, laptop, command, sync, traces, calls, uploads };
  };
