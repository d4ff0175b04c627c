import { z } from "zod";

export const FIELD_TYPES = ["text", "number", "list", "map"] as const;
export const MAX_FIELDS = 20;
export const MAX_DESCRIPTION_CHARS = 200;

export const stateField = z.object({
  name: z.string().regex(/^[A-Za-z]\w{0,39}$/, "A field's name is a letter, then letters, digits or underscores."),
  type: z.enum(FIELD_TYPES),
  description: z.string().trim().max(MAX_DESCRIPTION_CHARS),
});

/** The fields that a state may have. A list or a map may hold any JSON. */
export const stateSchema = z
  .array(stateField)
  .min(1, "A state needs at least one field.")
  .max(MAX_FIELDS, `A state has at most ${MAX_FIELDS} fields.`)
  .refine((fields) => new Set(fields.map(({ name }) => name)).size === fields.length, "Two fields have the same name.");

export type StateField = z.output<typeof stateField>;
export type StateSchema = StateField[];

export const JSON_TYPES = { text: "string", number: "number", list: "array", map: "object" } as const;

/** The fields as a model is told them. */
export function fieldLines(schema: StateSchema): string[] {
  return schema.map(({ name, type, description }) => `- ${name} (${JSON_TYPES[type]}): ${description}`);
}

const field = (name: string, type: StateField["type"], description: string) => ({ name, type, description });

export const SCHEMA_NAMES = ["terminal", "coding-agent", "customer-support"] as const;

export const STATE_SCHEMAS: Record<(typeof SCHEMA_NAMES)[number], { label: string; fields: StateSchema }> = {
  terminal: {
    label: "Terminal",
    fields: [
      field("working_dir", "text", "The current directory"),
      field("active_files", "list", "The paths that matter now"),
      field("findings", "list", "Values found so far, exactly as they were printed"),
      field("tested_hypotheses", "list", "What was tried, and how it ended"),
      field("cmd_summary", "text", "The last command and its outcome"),
    ],
  },
  "coding-agent": {
    label: "Coding agent",
    fields: [
      field("plan", "list", "What is left to do, next first"),
      field("files", "map", "For each path: what it holds, with exact names and line numbers"),
      field("changes", "list", "The edits made so far"),
      field("checks", "map", "For each test or build command: its last result"),
      field("findings", "list", "Causes, constraints and dead ends"),
    ],
  },
  "customer-support": {
    label: "Customer support",
    fields: [
      field("customer", "map", "Name, ids and contact details, and whether they are verified"),
      field("requests", "list", "What the customer wants, and what they have confirmed"),
      field("records", "map", "For each order, booking or item id: its status, amounts and options"),
      field("actions_taken", "list", "The changes made so far, with their ids"),
      field("pending", "text", "What is being waited for"),
    ],
  },
};
