/** By the kind of a snapshot. */
export const KIND_LABELS = {
  comparison: "Strategy comparison",
  run: "Measured run",
  paired: "Paired experiment",
  review: "Cost review",
  "arm-comparison": "A/B comparison",
};

/** What a sharer may add to the figures. */
export const EXTRAS = {
  titles: { label: "Titles and file names", hint: "Often a user's first request." },
  models: { label: "Model names as logged", hint: "Otherwise the price list's name, or a number." },
  people: { label: "Names of people", hint: "With what each spent and decided." },
  projects: { label: "Names of projects and teams", hint: "With tags and the names of tools." },
  /** Only stored links have it. */
  names: { label: "Project and people's names", hint: "With tags and the names of tools." },
  changes: { label: "Your own titles of changes", hint: "Otherwise they are numbered." },
  rates: { label: "Rates and discount", hint: "What you pay for a token." },
  appendix: { label: "The whole review", hint: "After the two pages, with the plan’s settings." },
  setup: { label: "Names of tools, skills and servers", hint: "In the settings that switch unused ones off." },
  facts: { label: "Facts and file paths", hint: "Short quotations from the traces." },
  sets: { label: "Names of the sets", hint: "Often their tags. Otherwise letters." },
  tasks: { label: "Task ids", hint: "Of the tasks that got worse." },
};

export type Extra = keyof typeof EXTRAS;

export const EXTRA_NAMES = Object.keys(EXTRAS) as Extra[];

/** An export is for the team, so it holds all the rest. */
export const EXPORT_EXTRAS = ["people", "rates"] as const;
