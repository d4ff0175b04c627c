import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { askSetCount } from "@/app/(app)/arm-comparisons/actions";
import { ModelField } from "@/components/forms/model-field";
import type { RowProps } from "@/components/forms/rows";
import { TagChoice } from "@/components/forms/tag-choice";
import { attempt } from "@/components/ui/attempt";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { InputField, SelectField } from "@/components/ui/field";
import { formatCount, formatCountOf } from "@/lib/engine/format";
import { setLetter } from "@/lib/reports/arms/sets";
import type { TraceSet } from "@/lib/reports/schemas/arm-comparison";
import type { ReviewOptions } from "@/lib/server/services/reviews/options";

type SetFieldsProps = RowProps<TraceSet> & Pick<ReviewOptions, "choices" | "generated"> & { models: string[] };

function useCount({ tags, model, project, from, to }: TraceSet, generated: boolean): string {
  const [text, setText] = useState("Counting…");
  useEffect(() => {
    let isCurrent = true;
    attempt(() => askSetCount({ set: { tags, model, project, from, to }, generated })).then((result) => {
      if (!isCurrent) return;
      if (!result.ok) return setText(result.error);
      const { traces, taskIds, outcomes } = result.value;
      setText(
        `${formatCountOf(traces, "trace")}: ${formatCount(taskIds)} with a task id, ${formatCount(outcomes)} with an outcome`,
      );
    });
    return () => {
      isCurrent = false;
    };
  }, [tags, model, project, from, to, generated]);
  return text;
}

export function SetFields({ value: set, index, choices, generated, models, onChange, onRemove }: SetFieldsProps) {
  const title = setLetter(index);
  const count = useCount(set, generated);
  const bound = (key: Exclude<keyof TraceSet, "tags">) => ({
    value: set[key] ?? "",
    onValue: (value: string) => onChange({ ...set, [key]: value || undefined }),
  });
  return (
    <Card role="group" aria-label={title} className="grid content-start gap-4 p-5 sm:grid-cols-2">
      <div className="col-span-full flex items-start justify-between gap-2">
        <div>
          <h2 className="flex items-center gap-2 font-semibold text-[15px]">
            {title} {index === 0 && <Badge>Baseline</Badge>}
          </h2>
          <p role="status" className="text-[13px] text-muted">
            {count}
          </p>
        </div>
        {onRemove && <IconButton icon={X} label={`Remove ${title}`} onClick={onRemove} />}
      </div>
      <TagChoice
        className="col-span-full"
        known={choices.tag}
        tags={set.tags}
        onChange={(tags) => onChange({ ...set, tags })}
      />
      <InputField label="From" type="date" {...bound("from")} />
      <InputField label="To" type="date" {...bound("to")} />
      <SelectField
        label="Project"
        none="All"
        options={choices.project.map(({ name }) => [name, name])}
        {...bound("project")}
      />
      <SelectField label="Model" none="All" options={choices.model} {...bound("model")} />
      <InputField label="Name" maxLength={100} placeholder="Optional" {...bound("name")} />
      <ModelField
        among="prices"
        label="Price as"
        hint="The model that it ran on, if its logs name none."
        placeholder="As recorded"
        suggestions={models}
        {...bound("priceAs")}
      />
      {index > 0 && (
        <InputField
          label="Strategy it ran under"
          hint="A spec, to set the replay's prediction beside it."
          placeholder="Such as mask:keep=10"
          spellCheck={false}
          {...bound("spec")}
        />
      )}
    </Card>
  );
}
