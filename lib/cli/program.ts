import { Command, Option } from "commander";
import { LAB_PRESETS, PAIRED_PRESET } from "@/lib/engine/lab/presets";
import { PROVIDER_IDS } from "@/lib/engine/models/providers";
import { DEFAULT_CHOICE, MINIMUMS } from "@/lib/engine/plan/floors";
import { CHOICES } from "@/lib/engine/plan/lever";
import { description, version } from "@/package.json";
import {
  amount,
  collect,
  collectGroupKeys,
  FIGURES_ONLY,
  JSON_FLAG,
  NO_KEEP,
  PATHS,
  positiveInteger,
  replayCommand,
  rise,
  share,
  sweep,
  timeZone,
  wholeNumber,
  withPriceFlags,
} from "./options";
import { syncCommand } from "./sync-command";

/** Each command's code is loaded only when it runs, so that none waits for another's. */
export const program = new Command("turnweigh").description(description).version(version);

program
  .command("serve")
  .description("run the web app and a worker")
  .option("--dev", "compile pages on demand and reload them as they change")
  .option("--no-worker", "leave the jobs to `turnweigh worker` processes")
  .action(async (options) => (await import("./commands/serve")).serve(options));

program
  .command("worker")
  .description("run a worker alone, against DATABASE_URL")
  .action(async () => (await import("./commands/worker")).work());

program
  .command("backup")
  .description("write the whole database to a file; on the embedded database, stop the server first")
  .argument("<file>", "a new file, such as turnweigh.backup")
  .action(async (file) => (await import("./commands/database")).backUp(file));
program
  .command("restore")
  .description("load a backup into an empty database, of either kind")
  .argument("<file>", "a file that `backup` wrote")
  .action(async (file) => (await import("./commands/database")).restore(file));

program
  .command("reset-password")
  .description("give an account a new password; on the embedded database, stop the server first")
  .argument("<email>", "the account's email")
  .action(async (email) => (await import("./commands/database")).reset(email));

program
  .command("forget-secret")
  .description("let the next start use another TURNWEIGH_SECRET; stop every process first")
  .action(async () => (await import("./commands/database")).forget());

program
  .command("setup-llmlingua")
  .description("fetch LLMLingua's runtime (294 MB) and model (710 MB) into the data folder")
  .action(async () => (await import("./commands/setup-llmlingua")).setUpLlmlingua());

program.addCommand(syncCommand);

program
  .command("upload")
  .description("send logs to a Turnweigh server, with the key in TURNWEIGH_API_KEY")
  .addArgument(PATHS)
  .requiredOption("--url <url>", "the server's address")
  .option("--tag <key=value>", "tag every trace; may be repeated", collect)
  .option("--person <name>", "whose logs they are (default: the key's person, or its maker)")
  .addOption(FIGURES_ONLY)
  .addOption(JSON_FLAG)
  .action(async (paths, options) => (await import("./commands/upload")).upload(paths, options));

withPriceFlags(program.command("inspect"))
  .description("show the usage that traces recorded, and what it cost")
  .addArgument(PATHS)
  .option(
    "--by <keys>",
    "group by day, month, project, agent or model, or by several, as in month,project",
    collectGroupKeys,
  )
  .option("--time-zone <name>", "where a day begins, such as Europe/Berlin (default: this machine's)", timeZone)
  .addOption(NO_KEEP)
  .addOption(JSON_FLAG)
  .action(async (paths, options) => (await import("./commands/inspect")).inspect(paths, options));

program
  .command("export")
  .description("write traces to standard output in Turnweigh's own format, one a line")
  .addArgument(PATHS)
  .option("--keep-secrets", "do not mask API keys, tokens and private keys")
  .action(async (paths, options) => (await import("./commands/export")).exportTraces(paths, options));

replayCommand(program, "replay")
  .description("replay traces under strategies, and compare them with what was recorded")
  .option("--strategy <spec>", "a strategy such as mask:keep=10,every=25; repeat it for more", collect)
  .option("--budget <tokens>", "hold every strategy to this much beyond the fixed prefix and the task", positiveInteger)
  .option("--per-step", "add each of the agent's calls")
  .action(async (paths, options) => (await import("./commands/replay")).replay(paths, options));

replayCommand(program, "optimize")
  .description("get a ranked plan of what to change, safest saving first")
  .addOption(new Option("--choice <name>", "how much to risk").choices(CHOICES).default(DEFAULT_CHOICE))
  .option(
    "--min-retention <share>",
    `the minimum facts kept (default: ${Object.values(MINIMUMS).join(", ")}, by choice)`,
    share,
  )
  .option("--monthly <traces>", "project the saving to this many traces a month", positiveInteger)
  .action(async (paths, options) => (await import("./commands/optimize")).optimize(paths, options));

withPriceFlags(program.command("check"))
  .description("fail if cost per task or accuracy is worse than in a baseline, and print a summary in Markdown")
  .addArgument(PATHS)
  .requiredOption("--baseline <file>", "a file that --save wrote, or earlier traces")
  .option("--save", "make these traces the baseline")
  .option("--max-cost-rise <share>", "how much cost per task may rise; 0.1 is 10%", rise, 0.1)
  .option("--max-accuracy-drop <share>", "how far accuracy may fall; 0.05 is 5 points", share, 0.05)
  .option("--outcomes <file>", "a table of task ids and outcomes, or a SWE-bench report; repeat it for more", collect)
  .option("--allow-missing", "pass although some of the baseline's tasks have no trace or no outcome")
  .option("--summary <file>", "write the summary to this file too")
  .addOption(JSON_FLAG)
  .action(async (paths, options) => (await import("./commands/check")).check(paths, options));

withPriceFlags(program.command("run"))
  .description("let a model play an environment under each strategy, and measure its accuracy")
  .addOption(
    new Option("--preset <name>", "a published experiment, which other flags may change").choices(
      [...LAB_PRESETS, PAIRED_PRESET].map(({ name }) => name),
    ),
  )
  .option("--env <name>", "warehouse, repository, terminal, tasks or tau-bench, with options as in warehouse:noise=20")
  .requiredOption("--model <id>", "a model, or reference for the rule-based agent; repeat it for more", collect)
  .option("--strategy <spec>", "a strategy; repeat it for more", collect)
  .option("--tasks <path>", "your own tasks: a file, a folder or a zip")
  .option("--steps <n>", "the length of an episode; 10,50,200 sweeps over several", (text) =>
    text.split(",").map(positiveInteger),
  )
  .option("--sweep <option=n,n>", "sweep over one of the environment's options, as in noise=5,20,50", sweep)
  .option("--seeds <n>", "episodes for each strategy (default: 5, or all of your own tasks)", positiveInteger)
  .option("--first-seed <n>", "leave out this many seeds or tasks, such as those that you tuned on", wholeNumber)
  .option("--trials <n>", "how often each is played, for pass^k (default: 1)", positiveInteger)
  .option("--budget <tokens>", "hold every strategy to this much beyond the instructions and the task", positiveInteger)
  .option("--writer <id>", "the model that writes summaries (default: the agent's own)")
  .option("--customer <id>", "the model that plays tau-bench's customer (default: the first --model)")
  .option("--judge <id>", "the model that reads tau-bench's assertions in prose (default: none)")
  .option("--base-url <url>", "an OpenAI-compatible server, unless --provider says otherwise")
  .addOption(new Option("--provider <id>", "the API to speak (default: from the model's name)").choices(PROVIDER_IDS))
  .option("--api-key-env <name>", "the environment variable that holds the key")
  .option("--max-usd <n>", "never spend more than this", amount)
  .option("--max-tokens <n>", "never use more tokens than this, for a model without a price", positiveInteger)
  .option("--max-output-tokens <n>", "the longest reply", positiveInteger)
  .option("--concurrency <n>", "episodes at a time (default: 4)", positiveInteger)
  .addOption(new Option("--thinking <mode>", "whether the model thinks").choices(["on", "off"]))
  .addOption(new Option("--effort <level>", "the reasoning effort").choices(["low", "medium", "high"]))
  .option("--temperature <n>", "the sampling temperature", amount)
  .option("--native-tools", "use the provider's tool calling where the strategy keeps no state")
  .option("--constrained", "have the provider hold each JSON reply to a schema of the tools and the patch")
  .option("--price-as <id>", "the model whose prices stand in for the rule-based agent's")
  .option("--replies <file>", "keep the replies here, so that the same command goes on without paying for them again")
  .option("--estimate", "print the estimate and call no model")
  .addOption(JSON_FLAG)
  .action(async (options) => (await import("./commands/run")).run(options));

program
  .command("generate-tasks")
  .description("print generated tasks as JSONL, in the format that run --env tasks --tasks reads")
  .option("--count <n>", "how many", positiveInteger, 20)
  .option("--seed <n>", "which", positiveInteger, 1)
  .action(async ({ count, seed }) => {
    const { generateTasks } = await import("@/lib/engine/lab/environments/tasks/generate");
    process.stdout.write(generateTasks(count, seed));
  });
