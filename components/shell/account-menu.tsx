"use client";

import { LogOut } from "lucide-react";
import { Popover } from "radix-ui";
import { signOut } from "@/app/(auth)/actions";
import { Button } from "@/components/ui/button";

export function AccountMenu({ name, email }: { name: string; email: string }) {
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label="Account"
        className="grid size-7 shrink-0 place-items-center rounded-full border bg-subtle font-medium text-xs uppercase"
      >
        {[...name][0]}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Account"
          align="end"
          sideOffset={8}
          className="z-50 w-60 rounded-lg border bg-surface shadow-lg"
        >
          <div className="border-b px-3.5 py-3">
            <p className="truncate font-medium">{name}</p>
            <p className="truncate text-[13px] text-muted">{email}</p>
          </div>
          <form action={signOut} className="p-1">
            <Button type="submit" variant="ghost" size="sm" className="w-full justify-start">
              <LogOut /> Sign out
            </Button>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
