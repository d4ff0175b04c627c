import { blankReason, blockName } from "@/components/trace/names";
import { ScrollingText } from "@/components/ui/snippet";
import type { BlockPreview } from "@/lib/engine/replay/profile/blocks";

export function FullText({ block }: { block: BlockPreview & { text?: string } }) {
  if (!block.text) {
    const reason = block.lostChars ? "Only its figures are stored" : blankReason(block);
    return <p className="px-4 pt-1 pb-3 text-muted text-xs">{reason}, so there is no text to show.</p>;
  }
  const label = `Full text of block ${block.id}: ${blockName(block)}, ${block.text.length} characters`;
  return (
    <ScrollingText
      label={label}
      text={block.text}
      className="mx-4 mt-1 mb-3 max-h-96 rounded-md border bg-surface p-3"
    />
  );
}
