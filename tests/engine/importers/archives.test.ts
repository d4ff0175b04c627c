import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { gzipSync, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { expandFile } from "@/lib/importers/archives";
import { LIMITS } from "@/lib/importers/limits";
import { importListed, listFiles } from "@/lib/importers/paths";
import { FIXTURES, file, jsonl } from "./fixtures";

const log = file(jsonl(FIXTURES.codex)).bytes;
const expand = (name, bytes, limits = {}) =>
  [...expandFile({ name, bytes }, { ...LIMITS, ...limits })].map((member) => [
    member.name,
    Uint8Array.from(member.bytes),
  ]);

test("archives are known by content, and give their members in order without clutter", () => {
  expect(expand("a.zip", log)).toEqual([["a.zip", log]]);
  expect(expand("a.jsonl.GZ", gzipSync(log))).toEqual([["a.jsonl", log]]);
  const zip = zipSync({ z: log, "d/b.gz": gzipSync(log), "__MACOSX/._z": log, empty: {} });
  expect(expand("logs", zip)).toEqual([
    ["logs/d/b", log],
    ["logs/z", log],
  ]);
});

test("the size limit counts all members after decompression", () => {
  const megabyte = new Uint8Array(1e6);
  const limits = { fileBytes: 2e6 };
  expect(expand("a", zipSync({ a: megabyte, b: megabyte }), limits)).toHaveLength(2);
  const packed = gzipSync(megabyte);
  for (const bytes of [
    gzipSync(new Uint8Array(2e6 + 1)),
    zipSync({ a: megabyte, b: megabyte, c: log }),
    zipSync({ a: packed, b: packed, c: packed }),
  ]) {
    expect(() => expand("a", bytes, limits)).toThrow("over the limit of 2 MB");
  }
});

test("a gzip file that states a size over the limit is refused without being inflated", () => {
  const bomb = gzipSync(new Uint8Array(40e6));
  // Inflating would stop at this damage, which lies short of the limit, and call the file malformed.
  bomb.fill(0xff, 20_000, 20_100);
  expect(() => expand("a", bomb, { fileBytes: 30e6 })).toThrow("over the limit of 30 MB (TURNWEIGH_MAX_FILE_MB)");
});

test("an archive with too many entries is refused", () => {
  expect(() => expand("a", zipSync({ a: log, b: log, c: log }), { archiveEntries: 2 })).toThrow("limit of 2 entries");
});

test("a cut-off archive is malformed", () => {
  for (const bytes of [gzipSync(log), zipSync({ a: log })]) {
    expect(() => expand("a", bytes.subarray(0, 60))).toThrow(expect.objectContaining({ code: "malformed" }));
  }
});

test("a folder is read to any depth, each file once, and bad files do not stop the rest", async () => {
  const folder = await mkdtemp(join(tmpdir(), "turnweigh-paths-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "s1/subagents"), { recursive: true });
  await writeFile(join(folder, "s1/subagents/agent-1.jsonl.gz"), gzipSync(log));
  await writeFile(join(folder, "a.zip"), zipSync({ bad: file("hello").bytes, good: log }));
  await writeFile(join(folder, "s1.jsonl"), log);
  await symlink(folder, join(folder, "loop"));

  const results = [];
  const files = listFiles([join(folder, "missing"), folder, join(folder, "s1.jsonl")]);
  for (const result of files.flatMap((listed) => [...importListed(listed)])) {
    results.push([relative(folder, result.name), result.error?.slice(0, 26) ?? result.traces.length]);
  }
  expect(results).toEqual([
    ["missing", "No such file or folder."],
    ["a.zip/bad", "This looks like plain text"],
    ["a.zip/good", 1],
    ["s1/subagents/agent-1.jsonl", 1],
    ["s1.jsonl", 1],
  ]);
});
