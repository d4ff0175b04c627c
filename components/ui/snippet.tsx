import { CopyButton } from "./copy-button";

export function Snippet({ caption, text }: { caption: string; text: string }) {
  return (
    <div className="min-w-0 rounded-md border bg-subtle/60">
      <div className="flex min-h-9 items-center justify-between gap-2 border-b pr-1 pl-3 text-muted text-xs">
        {caption}
        <CopyButton text={text} label={`Copy: ${caption}`} />
      </div>
      <pre className="wrap-anywhere whitespace-pre-wrap p-3 text-xs leading-relaxed">{text}</pre>
    </div>
  );
}
