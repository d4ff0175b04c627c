"use client";

import { Dialog as Radix } from "radix-ui";
import { createContext, type ReactElement, type ReactNode, use, useEffect, useState } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { Form, FormError, type FormProps, Submit } from "./form";

export interface DialogProps {
  /** What opens it: an element, or the look of a small button. With a function, it is open, and calls that to close. */
  trigger: (() => void) | ReactElement | { label: string; icon?: ReactNode; primary?: boolean };
  title: string;
  description: string;
  /** It asks before something that cannot be undone. */
  alert?: boolean;
  /** They are mounted anew each time that it opens. */
  children?: ReactNode;
}

const Controls = createContext({ close() {}, hold(_: boolean) {} });

/** A click beside it never closes it, since that would lose what was typed or shown in it. */
export function Dialog({ trigger, title, description, alert, children }: DialogProps) {
  const [open, setOpen] = useState(false);
  const [isHeld, hold] = useState(false);
  const isControlled = typeof trigger === "function";
  const close = isControlled ? trigger : () => setOpen(false);
  return (
    <Radix.Root open={isControlled || open} onOpenChange={(opens) => (opens ? setOpen(true) : close())}>
      {!isControlled && (
        <Radix.Trigger asChild>
          {"label" in trigger ? (
            <Button size="sm" variant={trigger.primary ? "primary" : undefined} className="print:hidden">
              {trigger.icon} {trigger.label}
            </Button>
          ) : (
            trigger
          )}
        </Radix.Trigger>
      )}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-scrim p-4">
          <Radix.Content
            role={alert ? "alertdialog" : "dialog"}
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={(event) => isHeld && event.preventDefault()}
            className="grid w-full max-w-md gap-1 rounded-xl border bg-surface p-5 shadow-xl"
          >
            <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
            <Radix.Description className="wrap-anywhere text-[13px] text-muted">{description}</Radix.Description>
            <Controls value={{ close, hold }}>{children}</Controls>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The end of a dialog that shows something only once. While it is there, nothing else closes the dialog. */
export function Done() {
  const { close, hold } = use(Controls);
  useEffect(() => {
    hold(true);
    return () => hold(false);
  }, [hold]);
  return (
    <Button variant="primary" className="justify-self-end" autoFocus onClick={close}>
      Done
    </Button>
  );
}

type DialogFormProps<Fields, Value> = FormProps<Fields, Value> & { label: string; alert?: boolean };

/** Success closes the dialog, unless `onDone` takes over. A failure keeps it open, and is shown. */
export function DialogForm<Fields, Value>({
  label,
  alert,
  className,
  children,
  ...props
}: DialogFormProps<Fields, Value>) {
  const { close } = use(Controls);
  return (
    <Form onDone={close} className={cn("mt-3 grid gap-4", className)} {...props}>
      {children}
      <FormError />
      <div className="col-span-full mt-2 flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <Submit variant={alert ? "danger" : "primary"}>{label}</Submit>
      </div>
    </Form>
  );
}

/** A dialog that is one form, with no state of its own. */
export function FormDialog<Fields, Value>(props: DialogProps & DialogFormProps<Fields, Value>) {
  const { trigger, title, description, ...form } = props;
  return (
    <Dialog trigger={trigger} title={title} description={description} alert={form.alert}>
      <DialogForm {...form} />
    </Dialog>
  );
}
