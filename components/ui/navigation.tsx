"use client";

// The only ways to another address. Each keeps to the workspace of the tab, and Biome refuses Next's own.

import NextLink from "next/link";
import { usePathname as useFullPathname, useRouter as useNextRouter } from "next/navigation";
import { type ComponentProps, useEffect, useMemo } from "react";
import { beside, keyIn, keyOf, withoutKey } from "@/lib/server/address";

export function Link({ href, ...props }: Omit<ComponentProps<typeof NextLink>, "href"> & { href: string }) {
  return <NextLink href={beside(useFullPathname(), href)} {...props} />;
}

/** For a file, another site or workspace, or a place on this page. */
export function Anchor({ href, ...props }: ComponentProps<"a"> & { href: string }) {
  return <a href={beside(useFullPathname(), href)} {...props} />;
}

/** For an address that a script calls or goes to. */
export const inThisWorkspace = (address: string) => beside(location.pathname, address);

export const request = (address: string, init?: RequestInit) => fetch(inThisWorkspace(address), init);

export const usePathname = () => withoutKey(useFullPathname());

export function useRouter(): ReturnType<typeof useNextRouter> {
  const router = useNextRouter();
  return useMemo(
    () => ({
      ...router,
      push: (href, options) => router.push(inThisWorkspace(href), options),
      replace: (href, options) => router.replace(inThisWorkspace(href), options),
      prefetch: (href, options) => router.prefetch(inThisWorkspace(href), options),
    }),
    [router],
  );
}

/** Next sees one layout for all workspaces, and would keep it on the way to another, as when Back crosses a sign-in. */
export function ReloadOutside({ workspaceId }: { workspaceId: string }) {
  const isOutside = keyIn(useFullPathname()) !== keyOf(workspaceId);
  useEffect(() => {
    if (isOutside) location.reload();
  }, [isOutside]);
  return null;
}
