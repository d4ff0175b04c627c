import { usePathname, useRouter, useSearchParams } from "next/navigation";

/** Returns a function that changes one selection in the URL and stays in place. An empty value removes it. */
export function useSetQuery(): (name: string, value: string) => void {
  const router = useRouter();
  const pathname = usePathname();
  const current = useSearchParams();
  return (name, value) => {
    const query = new URLSearchParams(current);
    if (value === "") query.delete(name);
    else query.set(name, value);
    router.replace(`${pathname}?${query}`, { scroll: false });
  };
}
