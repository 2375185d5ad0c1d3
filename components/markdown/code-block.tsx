"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { countHidden } from "@/server/platform/markdown/hidden-characters";
import { highlight } from "./highlight";
import { VisibleText } from "./visible-text";

const MAX_HIGHLIGHTED_LENGTH = 16_000;

interface CodeBlockProps {
  code: string;
  language?: string;
  /** What was written after the opening fence. */
  caption?: string;
  showHidden?: boolean;
}

export function CodeBlock({ code, language = "", caption, showHidden }: CodeBlockProps): ReactNode {
  const hasMarks = showHidden && countHidden(code) > 0;
  const { data: runs } = useQuery({
    queryKey: ["highlight", language, code],
    queryFn: () => highlight(code, language),
    enabled: language !== "" && code.length <= MAX_HIGHLIGHTED_LENGTH,
    staleTime: Infinity,
    gcTime: 0,
    networkMode: "always",
  });
  return (
    <div dir="ltr" className="group/code bg-sheet relative rounded-lg border">
      {caption && (
        <div className="text-muted -mb-1.5 ps-4 pe-10 pt-2 font-mono text-xs">
          {showHidden ? <VisibleText text={caption} /> : caption}
        </div>
      )}
      <pre
        translate="no"
        tabIndex={0}
        className="overflow-x-auto rounded-lg px-4 py-3 font-mono text-[0.8125rem]/[1.6]"
      >
        <code>
          {hasMarks ? (
            <VisibleText text={code} />
          ) : (
            (runs?.map(({ text, className }, index) => (
              <span key={index} className={className}>
                {text}
              </span>
            )) ?? code)
          )}
        </code>
      </pre>
      <CopyButton
        text={code}
        label="Copy the code"
        size="icon"
        className="absolute top-1.5 right-1.5 opacity-0 group-focus-within/code:opacity-100 group-hover/code:opacity-100"
      />
    </div>
  );
}
