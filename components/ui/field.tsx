import { cloneElement, type HTMLAttributes, type ReactElement, type ReactNode, useId } from "react";
import { cn } from "./cn";
import { Input, type InputProps, Select, type SelectProps } from "./input";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  /** A doubt about the value, which is announced when it comes. Null while there is none. */
  warning?: ReactNode;
  className?: string;
}

/** Ties one control to its label and its hint. */
export function Field({
  label,
  hint,
  warning,
  className,
  children,
}: FieldProps & { children: ReactElement<HTMLAttributes<HTMLElement>> }) {
  const id = useId();
  return (
    <div className={cn("grid content-start gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-[13px]">
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {warning !== undefined && (
        <p aria-live="polite" className="wrap-anywhere text-warn text-xs empty:sr-only">
          {warning}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function InputField({ label, hint, warning, className, ...props }: FieldProps & InputProps) {
  return (
    <Field {...{ label, hint, warning, className }}>
      <Input {...props} />
    </Field>
  );
}

export function SelectField({ label, hint, className, ...props }: Omit<FieldProps, "warning"> & SelectProps) {
  return (
    <Field {...{ label, hint, className }}>
      <Select {...props} />
    </Field>
  );
}
