import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { GROUP_KEYS, type GroupKey } from "@/lib/engine/billing/grouping";
import { MAX_RATE } from "@/lib/engine/billing/rates";
import type { GivenRates } from "@/lib/engine/billing/usual-ratios";
import { isTimeZone, TIME_ZONE_ADVICE } from "@/lib/engine/calendar";

export const PATHS = new Argument("<path...>", "files, folders, .gz, .zst or .zip");
export const JSON_FLAG = new Option("--json", "print one JSON document");
export const FIGURES_ONLY = new Option("--figures-only", "send sizes, usage and hashes, and no text");

export const NO_KEEP = new Option("--no-keep", "read every log again, and keep nothing about them on disk");

export function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

const number = (fits: (text: string) => boolean, advice: string) => (text: string) => {
  if (text.trim() === "" || !fits(text)) throw new InvalidArgumentError(advice);
  return Number(text);
};

export const positiveInteger = number((text) => /^[1-9]\d*$/.test(text), "Give a whole number above 0.");
export const wholeNumber = number((text) => /^\d+$/.test(text), "Give a whole number.");
export const share = number(
  (text) => Number(text) >= 0 && Number(text) <= 1,
  "Give a share from 0 to 1, such as 0.95.",
);
/** 10 is far likelier to mean 10% than 1,000%, and would let everything pass. */
export const rise = number((text) => Math.abs(Number(text)) <= 1, "Give a share from -1 to 1, such as 0.1 for 10%.");
export const amount = number((text) => Number(text) >= 0, "Give a number.");

export function collectGroupKeys(text: string, previous: GroupKey[] = []): GroupKey[] {
  const keys = text.split(",").map((word) => {
    const key = GROUP_KEYS.find((known) => known === word.trim());
    if (!key) throw new InvalidArgumentError(`Give ${GROUP_KEYS.join(", ")}, or several, such as month,project.`);
    return key;
  });
  return [...previous, ...keys];
}

export function sweep(text: string): { option: string; values: number[] } {
  const [, option, values] = /^(\w+)=(\d+(?:,\d+)*)$/.exec(text.replaceAll(" ", "")) ?? [];
  if (!option || !values) throw new InvalidArgumentError("Give an option and whole numbers, such as noise=5,20,50.");
  return { option, values: values.split(",").map(Number) };
}

export function timeZone(text: string): string {
  if (!isTimeZone(text)) throw new InvalidArgumentError(TIME_ZONE_ADVICE);
  return text;
}

export interface PriceFlags {
  price?: { model: string; rates: GivenRates }[];
  catalogue?: string;
}

const PRICE_FORM = "MODEL=input,output[,cacheRead[,cacheWrite[,cacheWriteLong]]]";

function collectPrice(text: string, previous: PriceFlags["price"] = []): PriceFlags["price"] {
  const [, model, list = ""] = /^(.+)=([^=]*)$/.exec(text.trim()) ?? [];
  const parts = list.split(",").map((part) => part.trim());
  const [input, output, cacheRead, cacheWrite, cacheWriteLong] = parts.map((part) => (part ? Number(part) : undefined));
  if (!model || input === undefined || output === undefined || parts.length > 5)
    throw new InvalidArgumentError(`Write ${PRICE_FORM}, such as my-model=3,15,0.3.`);
  const wrong = parts.find((part) => part && !(/^\d*\.?\d+$/.test(part) && Number(part) <= MAX_RATE));
  if (wrong)
    throw new InvalidArgumentError(`${wrong} is not a rate. Give dollars per million tokens, such as 3 or 0.25.`);
  return [...previous, { model: model.trim(), rates: { input, output, cacheRead, cacheWrite, cacheWriteLong } }];
}

export function withPriceFlags(command: Command): Command {
  return command
    .option("--price <model=rates>", `dollars per million tokens, as ${PRICE_FORM}; repeat it for more`, collectPrice)
    .option("--catalogue <file>", "a newer data.json of genai-prices");
}

export interface ScenarioFlags extends PriceFlags {
  model?: string;
  cache: boolean;
  cacheLifetime?: "5m" | "1h";
  limit?: number;
  json?: boolean;
}

/** A command that replays traces, with the what-ifs that all of them take. */
export function replayCommand(program: Command, name: string): Command {
  return withPriceFlags(program.command(name))
    .addArgument(PATHS)
    .option("--model <id>", "use this model's prices and cache rules")
    .option("--no-cache", "assume no prompt cache")
    .addOption(
      new Option("--cache-lifetime <time>", "assume this cache lifetime, where the provider offers it").choices([
        "5m",
        "1h",
      ]),
    )
    .option("--limit <tokens>", "the prompt size at which a summary is forced", positiveInteger)
    .addOption(JSON_FLAG);
}
