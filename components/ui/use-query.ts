import { useRouter } from "./navigation";

/**
 * Returns a function that changes one selection in the URL and stays in place. An empty value removes it. With `base`,
 * the selection is made on that address, as a step that Back undoes.
 */
export function useSetQuery(base?: string): (name: string, value: string) => void {
  const router = useRouter();
  return (name, value) => {
    const { pathname, searchParams } = new URL(base ?? location.href, location.href);
    if (value === "") searchParams.delete(name);
    else searchParams.set(name, value);
    router[base ? "push" : "replace"](`${pathname}?${searchParams}`, { scroll: false });
  };
}
