import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { speakerStyle } from "./speaker-style";

/** A participant's initial in an oval of their colour. */
export function Monogram({ name, color, className }: { name: string; color: string; className?: string }): ReactNode {
  return (
    <span
      aria-hidden
      style={speakerStyle(color)}
      className={cn(
        "voiced grid h-8 w-6.5 shrink-0 place-items-center overflow-clip rounded-[50%] bg-(--voice-wash) pt-1 font-serif leading-none font-semibold text-(--voice) uppercase ring-1 ring-(--voice)/25 ring-inset",
        className,
      )}
    >
      {/[\p{L}\p{N}]/u.exec(name)?.[0] ?? "·"}
    </span>
  );
}
