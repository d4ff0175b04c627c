import { z } from "zod";
import { STRATEGIES } from "./registry";

const field = z.object({
  title: z.string(),
  type: z.string().default("string"),
  unit: z.string().optional(),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  /** The value that applies when this and its alternatives are all left empty. */
  placeholder: z.number().optional(),
  enum: z.array(z.string()).optional(),
});

export type OptionField = z.output<typeof field> & { name: string };

export interface FamilyForm {
  name: string;
  label: string;
  explanation: string;
  fields: OptionField[];
}

/** Each strategy's options as form fields, taken from its schema. */
export function strategyForms(): FamilyForm[] {
  return STRATEGIES.map(({ name, label, explanation, options }) => {
    const properties = Object.entries(z.toJSONSchema(options, { io: "input" }).properties ?? {});
    return {
      name,
      label,
      explanation,
      fields: properties.map(([name, property]) => ({ name, ...field.parse(property) })),
    };
  });
}
