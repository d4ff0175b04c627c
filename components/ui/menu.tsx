"use client";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { Anchor, Link } from "./navigation";

export interface MenuItem {
  href: string;
  label: string;
  hint: string;
}

interface MenuProps {
  trigger: ReactElement;
  items: MenuItem[];
  /** Each item is a file to save. */
  download?: boolean;
  /** They follow the items. */
  children?: ReactNode;
}

export const MENU_ITEM =
  "block rounded-md px-2.5 py-1.5 font-medium text-[13px] outline-none data-highlighted:bg-subtle";

/** A menu of links. */
export function Menu({ trigger, items, download, children }: MenuProps) {
  const Item = download ? Anchor : Link;
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 rounded-lg border bg-surface p-1 shadow-lg"
        >
          {items.map(({ href, label, hint }) => (
            <DropdownMenu.Item key={href} asChild className={MENU_ITEM}>
              <Item href={href} download={download}>
                {label}
                <span className="block font-normal text-muted text-xs">{hint}</span>
              </Item>
            </DropdownMenu.Item>
          ))}
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
