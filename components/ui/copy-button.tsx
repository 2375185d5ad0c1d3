"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { Button, type ButtonLook } from "./button";

interface CopyButtonProps extends ButtonLook {
  text: string;
  /** The button's name, such as "Copy the invite". */
  label: string;
  /** What it shows, where that is shorter than the label. */
  children?: ReactNode;
  disabled?: boolean;
  onCopied?: () => void;
}

export function CopyButton({ text, label, children = label, onCopied, ...look }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2_000);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    // The library also copies over plain HTTP, as on a home network, where browsers hide their clipboard API.
    <Button
      variant="secondary"
      size="sm"
      aria-label={label}
      onClick={() => void copy(text).then(setCopied).then(onCopied)}
      {...look}
    >
      {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
      <span aria-live="polite" className={look.size === "icon" ? "sr-only" : undefined}>
        {copied ? "Copied" : children}
      </span>
    </Button>
  );
}
