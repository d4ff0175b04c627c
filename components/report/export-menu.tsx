"use client";

import { Check, Download } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { MENU_ITEM, Menu, type MenuItem } from "@/components/ui/menu";
import { toggled } from "@/components/ui/toggled";
import { EXTRAS, type Extra } from "@/lib/reports/share/extras";

/** `offered` is what a file leaves out unless it is ticked. */
export function ExportMenu({ files, offered }: { files: MenuItem[]; offered: Extra[] }) {
  const [extras, setExtras] = useState<Extra[]>([]);
  const chosen = extras.length > 0 ? `&with=${extras.join(",")}` : "";
  const trigger = (
    <Button>
      <Download /> Export
    </Button>
  );
  return (
    <Menu download items={files.map((file) => ({ ...file, href: file.href + chosen }))} trigger={trigger}>
      <DropdownMenu.Separator className="my-1 border-t" />
      <DropdownMenu.Label className="px-2.5 py-1 text-muted text-xs">Also include</DropdownMenu.Label>
      {offered.map((extra) => (
        <DropdownMenu.CheckboxItem
          key={extra}
          checked={extras.includes(extra)}
          onCheckedChange={() => setExtras(toggled(extras, extra))}
          onSelect={(event) => event.preventDefault()}
          className={cn(MENU_ITEM, "group flex cursor-pointer items-center gap-2 font-normal")}
        >
          <span className="grid size-4 place-items-center rounded-sm border border-line-strong text-on-accent group-aria-checked:border-accent group-aria-checked:bg-accent">
            <DropdownMenu.ItemIndicator>
              <Check className="size-3" />
            </DropdownMenu.ItemIndicator>
          </span>
          {EXTRAS[extra].label}
        </DropdownMenu.CheckboxItem>
      ))}
    </Menu>
  );
}
