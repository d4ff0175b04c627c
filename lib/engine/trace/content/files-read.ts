import type { PromptBlock } from "../prompt-block";

const READ_TOOL = /^(read|read_file|view|view_file|open)$/i;
/** Editors that read or write, as their first argument says. */
const VIEW_COMMAND = /"command":\s*"view"/;
const PATH_ARGUMENT = /"(?:file_?path|absolute_path|path)":\s*"([^"]+)"/i;
/** A command that prints files, up to the end of its arguments. In a script's text, quotes and newlines are escaped. */
const PRINTING = /(?:^|["'`;&\n]|\\n)[^\S\n]*(?:cat|nl|head|tail|sed -n)\s((?:(?!\\n|",|"\})[^|;&<>\n])*)/g;
const FILE = /(?<![\w@./-])[\w@./-]*\w\.[a-z]\w{0,5}(?![\w/])/g;

/** Tools give a path absolute or relative, so a file goes by its folder and name. */
const shortPath = (path: string) =>
  path
    .split(/[\\/]+/)
    .filter((part) => part !== ".")
    .slice(-2)
    .join("/");

/** The files that a tool call reads, with a tool for reading or in a shell. */
export function filesRead({ tool = "", text, figures }: Pick<PromptBlock, "tool" | "text" | "figures">): string[] {
  if (figures) return figures.reads ?? [];
  const path = PATH_ARGUMENT.exec(text)?.[1];
  if (path) return READ_TOOL.test(tool) || VIEW_COMMAND.test(text) ? [shortPath(path)] : [];
  if (/patch/i.test(tool)) return [];
  return Array.from(text.matchAll(PRINTING)).flatMap(([, rest = ""]) => (rest.match(FILE) ?? []).map(shortPath));
}
