import { useEffect, useRef, useState, type ReactNode } from "react";
import { CopyField } from "./copy-field";

interface ShownOnceProps {
  label: string;
  secret: string;
  /** What to do with it. */
  children: ReactNode;
}

/** A secret that the server will not show again. Hold it with `useKept`, so that only unloading the page loses it. */
export function ShownOnce({ label, secret, children }: ShownOnceProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [secret]);

  const [copied, setCopied] = useState<string>();
  useEffect(() => {
    if (copied === secret) return;
    const listening = new AbortController();
    addEventListener("beforeunload", (event) => event.preventDefault(), listening);
    return () => listening.abort();
  }, [copied, secret]);

  return (
    <div
      ref={box}
      role="status"
      onCopy={() => setCopied(secret)}
      onClick={({ target }) => (target as Element).closest("button") && setCopied(secret)}
      className="border-caution/40 bg-sheet shadow-sheet flex flex-col gap-2 rounded-xl border p-4"
    >
      <p className="eyebrow text-caution">Shown once: copy it now</p>
      <CopyField label={label} value={secret} hint={children} />
    </div>
  );
}
