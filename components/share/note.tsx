/** What the sharer wrote for the reader. */
export function Note({ text }: { text: string | undefined }) {
  if (!text?.trim()) return null;
  return (
    <aside aria-label="The author’s note" className="border-accent border-l-2 pl-4">
      <p className="text-[13px] text-muted">The author’s note</p>
      <p className="wrap-anywhere mt-0.5 max-w-4xl whitespace-pre-line leading-relaxed">{text.trim()}</p>
    </aside>
  );
}
