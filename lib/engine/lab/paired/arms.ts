/** In the order of the report. The original is what each of the others is paired with. */
export const ARMS = {
  original: { label: "Original", detail: "Past reasoning as it was written" },
  "rewrite-reasoning": { label: "Rewritten", detail: "A short record, written by the compressor" },
  "paraphrase-reasoning": { label: "Paraphrased", detail: "The control: other words, at the same length" },
  "trim-reasoning": { label: "Trimmed", detail: "Only its end, as long as a record may be. Free" },
  "drop-reasoning": { label: "Dropped", detail: "No past reasoning at all. Free" },
};

export type ArmName = keyof typeof ARMS;
export type EditedArm = Exclude<ArmName, "original">;

export const ARM_NAMES = Object.keys(ARMS) as ArmName[];

/** Why a history gave no pair in any arm. */
export const LEFT_OUT = {
  "no-action": "The model gave no usable action before the history was frozen",
  "ended-early": "The task ended before the history was frozen",
  "no-reasoning": "The model wrote no reasoning that was long enough to rewrite",
  sealed: "The reasoning is signed or encrypted, so it cannot be rewritten",
  "no-next-reasoning": "Under the original history the model did not reason, so there is nothing to compare with",
  "cut-off": "Under the original history the next reply reached the limit on its length",
  "not-read": "The provider counted the same prompt with past reasoning and without, so the model never reads it",
  differs: "The variants differed in more than past reasoning",
  "call-failed": "The provider failed or refused a call",
};

export type LeftOutReason = keyof typeof LEFT_OUT;

/** Thrown to give up on one history. Its message adds to the reason, and may be empty. */
export class LeftOut extends Error {
  constructor(
    readonly reason: LeftOutReason,
    detail = "",
  ) {
    super(detail);
  }
}
