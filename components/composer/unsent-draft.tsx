"use client";

import type { ReactNode } from "react";
import { directionOf } from "@/server/platform/markdown/direction";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { useDraft } from "./use-draft";

/** Replaces the composer when the room stops taking messages while one is being written. */
export function UnsentDraft({ draftKey }: { draftKey: string }): ReactNode {
  const { draft, clear } = useDraft(draftKey);
  if (!draft.content.trim()) return null;
  return (
    <section
      aria-label="Your unsent message"
      className="bg-sheet mb-4 flex shrink-0 items-center gap-2 rounded-xl border px-4 py-3"
    >
      <div className="min-w-0 grow">
        <h2 className="eyebrow">Your unsent message</h2>
        <p dir={directionOf(draft.content)} className="truncate font-serif">
          {draft.content}
        </p>
      </div>
      <CopyButton text={draft.content} label="Copy your unsent message">
        Copy
      </CopyButton>
      <Button variant="ghost" size="sm" onClick={clear}>
        Discard
      </Button>
    </section>
  );
}
