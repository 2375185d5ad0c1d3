import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";

function subscribeToWidth(onChange: () => void): () => void {
  addEventListener("resize", onChange);
  return () => removeEventListener("resize", onChange);
}

/**
 * A run of lines that the browser may skip while it is off screen, which keeps thousands of lines smooth.
 * It is laid out in full once for each `contents` and width, so it keeps its true height and nothing jumps later.
 */
export function LineBatch({ contents, children }: { contents: string; children: ReactNode }): ReactNode {
  const width = useSyncExternalStore(
    subscribeToWidth,
    () => innerWidth,
    () => 0,
  );
  const layout = `${contents} ${width}`;
  const [measured, setMeasured] = useState<string | null>(null);

  useEffect(() => {
    let current = true;
    const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
    // The browser notes the height at the end of a frame, so the second frame is the first to know it.
    void document.fonts.ready
      .then(nextFrame)
      .then(nextFrame)
      .then(() => current && setMeasured(layout));
    return () => {
      current = false;
    };
  }, [layout]);

  return (
    <div
      data-line-batch
      style={{ contentVisibility: measured === layout ? "auto" : undefined }}
      className="flow-root [contain-intrinsic-height:auto_none]"
    >
      {children}
    </div>
  );
}
