interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

/** What a map holds under a key, which is made and kept if there is nothing yet. */
export function entryOf<Key, Value>(map: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  const kept = map.get(key);
  if (kept !== undefined || map.has(key)) return kept as Value;
  const made = make();
  map.set(key, made);
  return made;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** For the importers' inner loops, where the array's own `flatMap` takes ten times as long. */
export function flatMap<Item, Result>(items: readonly Item[], resultsOf: (item: Item) => readonly Result[]): Result[] {
  const all: Result[] = [];
  for (const item of items) for (const result of resultsOf(item)) all.push(result);
  return all;
}

export type Given = string | false | 0 | null | undefined;

/** Joins the parts that apply, so that each can be written as `condition && text`. */
export function joinGiven(parts: readonly Given[], between = " "): string {
  return parts.filter(Boolean).join(between);
}

/** The name, or else the first of "name 2", "name 3" and so on that is not taken. */
export function unusedName(name: string, taken: readonly string[]): string {
  let unused = name;
  for (let number = 2; taken.includes(unused); number++) unused = `${name} ${number}`;
  return unused;
}
