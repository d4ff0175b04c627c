import { type Command, InvalidArgumentError, Option } from "commander";

export function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

export interface ScenarioFlags {
  model?: string;
  cache: boolean;
  cacheLifetime?: "5m" | "1h";
  limit?: number;
  json?: boolean;
}

/** A command that replays traces, with the what-ifs that all of them take. */
export function replayCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument("<path...>", "files, folders, .gz or .zip")
    .option("--model <id>", "use this model's prices and cache rules")
    .option("--no-cache", "assume no prompt cache")
    .addOption(
      new Option("--cache-lifetime <time>", "assume this cache lifetime, where the provider offers it").choices([
        "5m",
        "1h",
      ]),
    )
    .option("--limit <tokens>", "the prompt size at which a summary is forced", positiveInteger)
    .option("--json", "print one JSON document");
}
