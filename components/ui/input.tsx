import { ChevronDown } from "lucide-react";
import { type ComponentProps, useId } from "react";
import { cn } from "./cn";

// Phones zoom in on a control whose text is under 16px.
export const CONTROL =
  "h-9 w-full min-w-0 rounded-md border border-line-strong bg-surface px-3 text-base text-ink shadow-xs " +
  "placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-55 sm:text-sm";

const FILE = "cursor-pointer py-1.5 file:mr-3 file:font-medium file:text-accent";

type Valued<Tag extends "input" | "select"> = Omit<ComponentProps<Tag>, "onChange"> & { onValue?(value: string): void };

export type InputProps = Valued<"input"> & { suggestions?: readonly string[] };

export function Input({ className, onValue, suggestions, ...props }: InputProps) {
  const listId = useId();
  return (
    <>
      <input
        list={suggestions && listId}
        className={cn(CONTROL, props.type === "file" && FILE, className)}
        onChange={onValue && (({ target }) => onValue(target.value))}
        {...props}
      />
      {suggestions && (
        <datalist id={listId}>
          <Options options={suggestions} />
        </datalist>
      )}
    </>
  );
}

type Option = string | { id: string | number; name: string } | readonly [value: string | number, label: string];

export function Options({ options }: { options: readonly (Option | false)[] }) {
  return options
    .filter((option) => option !== false)
    .map((option) => {
      const [value, label] =
        typeof option === "string" ? [option, option] : "id" in option ? [option.id, option.name] : option;
      return (
        <option key={value} value={value}>
          {label}
        </option>
      );
    });
}

export interface SelectProps extends Valued<"select"> {
  options?: readonly (Option | false)[];
  /** The name of a first option, whose value is empty. */
  none?: string | false;
}

export function Select({ className, options = [], none, onValue, children, ...props }: SelectProps) {
  return (
    <span className={cn("relative block", className)}>
      <select
        className={cn(CONTROL, "appearance-none truncate pr-8")}
        onChange={onValue && (({ target }) => onValue(target.value))}
        {...props}
      >
        <Options options={[none ? ["", none] : false, ...options]} />
        {children}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted" />
    </span>
  );
}

/** Its children are its label. */
export function Checkbox({ className, children, ...props }: ComponentProps<"input">) {
  const look = "size-4 shrink-0 cursor-pointer align-middle accent-accent";
  if (!children) return <input type="checkbox" className={cn(look, className)} {...props} />;
  return (
    <label className={cn("flex items-center gap-2", className)}>
      <input type="checkbox" className={look} {...props} />
      {children}
    </label>
  );
}
