"use client";

import { type ComponentProps, useEffect, useRef } from "react";

/** A list item that scrolls into view once selected. A fragment in the address cannot, since the list streams in late. */
export function RevealedItem({ selected, ...props }: ComponentProps<"li"> & { selected: boolean }) {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return <li ref={item} {...props} />;
}
