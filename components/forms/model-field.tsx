import { type ComponentProps, useEffect, useState } from "react";
import { askModelCheck } from "@/app/(app)/settings/prices/actions";
import { InputField } from "@/components/ui/field";
import type { Among, checkModelName } from "@/lib/server/services/prices/check-name";

const PAUSE_MS = 500;

type Check = Awaited<ReturnType<typeof checkModelName>>;

/** What the server knows of a name, once typing has paused. It is advice, so a failure shows nothing. */
export function useModelCheck(typed: string, among: Among): Check | null {
  const question = JSON.stringify({ model: typed.trim(), among });
  const [answer, setAnswer] = useState<{ question: string; check: Check }>();
  useEffect(() => {
    const asked = JSON.parse(question);
    if (!asked.model) return;
    const timer = setTimeout(async () => {
      const result = await askModelCheck(asked).catch(() => null);
      if (result?.ok) setAnswer({ question, check: result.value });
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [question]);
  return answer?.question === question ? answer.check : null;
}

type ModelInputProps = ComponentProps<typeof InputField> & { value: string; onValue(model: string): void };

export function CheckedModelField({ check, ...field }: ModelInputProps & { check: Check | null }) {
  const { problem, meant } = check?.doubt ?? {};
  const warning = problem && (
    <>
      {problem}{" "}
      {meant && (
        <button type="button" className="text-left font-medium underline" onClick={() => field.onValue(meant)}>
          Use {meant}
        </button>
      )}
    </>
  );
  return (
    <InputField
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      maxLength={200}
      {...field}
      warning={warning ?? null}
    />
  );
}

/** Every field in which a model's name is typed. It points out a name that is not `among` those known. */
export function ModelField({ among, ...field }: ModelInputProps & { among: Among }) {
  return <CheckedModelField {...field} check={useModelCheck(field.value, among)} />;
}
