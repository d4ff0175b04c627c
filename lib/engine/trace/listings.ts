import { createHash } from "node:crypto";
import { z } from "zod";
import { type Content, charsOf } from "./content/block";
import type { PromptBlock } from "./prompt-block";
import type { SizedThread } from "./sized";
import type { EntryKind } from "./types";

/** Something that a prompt offers the model, whether or not it is ever used. */
export interface Entry {
  kind: EntryKind;
  name: string;
  /** The plugin that it came with. */
  plugin?: string;
  /** Its part of the block that lists it, by length of text. */
  share: number;
}

const MCP_TOOL = /^mcp__.+?(?=__)/;
const BULLET = /^- ([^\s]+?)(?::(?= )|$)/gm;
const HEADING = /^## (.+)$/gm;
const CODEX_SKILL = /^- (\S+): .*\(file: [^()\n]{0,500}SKILL\.md\)\n/gm;
const CODE_LETTERS = 6;
/** Far more than any real list holds. What is seen of each is held until the plan is made. */
const MOST_ENTRIES = 2_000;

/** The name under which a tool is switched off. */
export const toolGroup = (tool: string) => MCP_TOOL.exec(tool)?.[0] ?? tool;

/** How a server's tools are named. */
export const serverGroup = (server: string) => `mcp__${server.replace(/[^\w-]/g, "_")}`;

function pluginOf(kind: EntryKind, name: string): string | undefined {
  if (kind === "tool") return /^mcp__plugin_([^_]+)_/.exec(name)?.[1];
  return (kind === "server" ? /^plugin:([^:]+):/ : /^([^:]+):/).exec(name)?.[1];
}

type Span = [name: string, chars: number];

/** Each runs to the start of the next. The last stops at `ending`, since the harness's own words can follow it. */
function spansOf(text: string, matches: RegExpExecArray[], ending: RegExp): Span[] {
  return matches.map(({ 1: name = "", index }, position) => {
    const end = matches[position + 1]?.index ?? index + text.slice(index).search(ending);
    return [name, end - index];
  });
}

const named = z.object({ name: z.string() });
const definition = z.union([named, z.object({ function: named }).transform((tool) => tool.function)]);

function definitionsIn(text: string): Span[] {
  let tools: unknown;
  try {
    tools = JSON.parse(text);
  } catch {
    // Masking a secret, or an exporter's limit, can leave a list that is no longer JSON.
    return [];
  }
  return (Array.isArray(tools) ? tools : []).flatMap((tool): Span[] => {
    const name = definition.safeParse(tool).data?.name;
    return name ? [[toolGroup(name), JSON.stringify(tool).length]] : [];
  });
}

type Lister = Content & Pick<PromptBlock, "kind" | "lists" | "injected">;
type List = [EntryKind, Span[]];

function listedIn({ kind, lists, text, figures, injected }: Lister, tools: Set<string>): List | null {
  if (figures) return figures.listed ?? null;
  if (kind === "tools") return ["tool", definitionsIn(text)];
  if (lists === "skills" || lists === "agents")
    return [lists === "skills" ? "skill" : "agent", spansOf(text, [...text.matchAll(BULLET)], /\n\n|\n<\/|$/)];
  if (lists === "servers") {
    // A server's instructions can have headings of their own, so only one whose tools were listed is taken for a server.
    const headings = [...text.matchAll(HEADING)].filter(([, name = ""]) => tools.has(serverGroup(name)));
    return ["server", spansOf(text, headings, /\n<\/system-reminder>|$/)];
  }
  if (lists === "tools") {
    const lines = text.split("\n").filter((line) => MCP_TOOL.test(line));
    return ["tool", lines.map((line) => [toolGroup(line), line.length + 1])];
  }
  if ((kind !== "system" && !injected) || !text.includes("<skills_instructions>")) return null;
  return ["skill", [...text.matchAll(CODEX_SKILL)].map(([line, name = ""]) => [name, line.length])];
}

/** Reads what each block of a thread lists. Give it the blocks in the order in which they were sent. */
export function listReader(): (block: Lister) => List | null {
  const tools = new Set<string>();
  return (block) => {
    const listed = listedIn(block, tools);
    if (listed?.[0] === "tool") for (const [name] of listed[1]) tools.add(name);
    return listed;
  };
}

export interface Listing {
  block: PromptBlock;
  entries: Entry[];
}

const known = new WeakMap<SizedThread, Listing[]>();

/** The blocks of a thread that list tools, skills, agents or servers. */
export function listingsOf(thread: SizedThread): Listing[] {
  const kept = known.get(thread);
  if (kept) return kept;
  const blocks = thread.calls.flatMap(({ added, events }) =>
    added.concat(events.flatMap(({ splices }) => splices.flatMap(({ insert }) => insert))),
  );
  const readList = listReader();
  const listings = blocks.flatMap((block) => {
    const listed = readList(block);
    if (!listed) return [];
    const [kind, spans] = listed;
    const entries = spans.slice(0, MOST_ENTRIES).map(([name, chars]) => ({
      kind,
      name,
      plugin: pluginOf(kind, name),
      share: chars / charsOf(block),
    }));
    return { block, entries };
  });
  known.set(thread, listings);
  return listings;
}

/** Stands for a name in a spec, which can be shared and cannot hold every character. */
export function codeOf(kind: EntryKind | "plugin", name: string): string {
  const digest = createHash("sha256").update(`${kind} ${name}`).digest();
  return String.fromCharCode(...digest.subarray(0, CODE_LETTERS).map((byte) => 97 + (byte % 26)));
}
