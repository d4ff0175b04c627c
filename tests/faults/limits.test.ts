import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { claudeLog } from "../logs";
import { DATABASES, setUpSites } from "./site";

const { newSite } = setUpSites();

const CAPS = { TURNWEIGH_MAX_FILE_MB: "50", TURNWEIGH_MAX_THREAD_MB: "256" };
/** The bombs hold 4 GB, and the lists would take more than 1 GB to parse. */
const MOST_GROWTH_MB = 700;

const nested = (depth: number) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
const chat = (content: string) => Buffer.from(`{"messages":[{"role":"user","content":${content}}]}`);
const member = gzipSync(Buffer.alloc(20e6, " "));
/** Its last bytes state the size of its last member, which is within the limit. */
const bomb = Buffer.concat(Array(200).fill(member));
const crowd = `[${"{},".repeat(15e6)}{}]`;

const REFUSED_FILES = [
  ["bomb.gz", bomb, /over the limit of 50.*TURNWEIGH_MAX_FILE_MB/],
  ["bomb.zip", zipSync({ "bomb.gz": bomb }), /over the limit of 50.*TURNWEIGH_MAX_FILE_MB/],
  ["deep.json", chat(nested(10e6)), /TURNWEIGH_MAX_JSON_DEPTH/],
  ["crowd.json.gz", gzipSync(chat(crowd)), /TURNWEIGH_MAX_THREAD_MB/],
  ["quoted.json.gz", gzipSync(chat(JSON.stringify(crowd))), /TURNWEIGH_MAX_THREAD_MB/],
] as const;

test.each(DATABASES)(
  "on the %s database, oversized and deeply nested input is refused within a cap on memory",
  async (database) => {
    const site = await newSite(database);
    const web = await site.serve([], CAPS);
    await web.upload(claudeLog({ title: "Before" }));
    const peakBeforeMb = web.peakMemoryMb();

    expect(await web.announce("traces", 4e9)).toMatchObject({ error: { code: "too-large" } });
    for (const [name, bytes, reason] of REFUSED_FILES) {
      expect(await web.upload(bytes, name), name).toMatchObject([
        { status: "failed", error: expect.stringMatching(reason) },
      ]);
    }
    const experiment = {
      name: "Test",
      ...site.paidRun.agents[0],
      arms: [
        { name: "a", spec: "as-recorded" },
        { name: "b", spec: "mask" },
      ],
      maxUsd: 1,
    };
    const gateway = `gateway/${(await web.ask("experiments", JSON.stringify(experiment))).id}/v1/chat/completions`;
    for (const [route, body, status] of [
      ["comparisons", nested(400_000), 400],
      [
        "runs",
        `{"agents":[{"model":"reference"}],"plan":{"environment":"warehouse","options":${nested(400_000)}}}`,
        400,
      ],
      ["otlp/v1/traces", `{"resourceSpans":${crowd}}`, 413],
      ["otlp/v1/traces", `{"resourceSpans":${nested(10e6)}}`, 413],
      [gateway, `{"model":"gpt-4o","messages":${crowd}}`, 413],
      [gateway, `{"model":"gpt-4o","messages":[{"role":"user","content":${nested(400_000)}}]}`, 400],
    ] as const) {
      expect(await web.send(route, body), route).toMatchObject({ status });
    }

    expect(web.peakMemoryMb() - peakBeforeMb).toBeLessThan(MOST_GROWTH_MB);
    await web.upload(claudeLog({ title: "After" }));
    expect(await web.titles()).toEqual(["After", "Before"]);
  },
);
