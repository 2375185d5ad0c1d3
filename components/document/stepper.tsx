import { ChevronDown, ChevronUp } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { countOf } from "@/components/room/room-wording";
import { BarButton } from "./bar-button";

interface StepperProps {
  noun: string;
  isEmpty: boolean;
  onStep: (by: 1 | -1) => void;
  /** Says where the reader is. */
  children: ReactNode;
}

export function Stepper({ noun, isEmpty, onStep, children }: StepperProps): ReactNode {
  const look = { showsLabel: false, disabled: isEmpty };
  return (
    <div className="flex items-center">
      <span aria-live="polite">{children}</span>
      <BarButton icon={ChevronUp} label={`Previous ${noun}`} {...look} onClick={() => onStep(-1)} />
      <BarButton icon={ChevronDown} label={`Next ${noun}`} {...look} onClick={() => onStep(1)} />
    </div>
  );
}

/** Steps through the changes that the document around it shows. */
export function ChangeStepper(): ReactNode {
  const label = useRef<HTMLSpanElement>(null);
  const [changes, setChanges] = useState<HTMLElement[]>([]);
  const [current, setCurrent] = useState<HTMLElement>();

  useEffect(() => {
    const panel = label.current?.closest("section")?.querySelector("[role=tabpanel]");
    if (!panel) return;
    const collect = (): void => setChanges([...panel.querySelectorAll<HTMLElement>("[data-change]")]);
    // The versions to compare may still be loading, and the reader may choose others.
    const observer = new MutationObserver(collect);
    observer.observe(panel, { childList: true, subtree: true });
    collect();
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    current?.setAttribute("aria-current", "true");
    return () => current?.removeAttribute("aria-current");
  }, [current]);

  const at = current ? changes.indexOf(current) : -1;
  function step(by: 1 | -1): void {
    const next = changes.at(at === -1 && by === -1 ? -1 : (at + by) % changes.length);
    next?.scrollIntoView({ block: next.offsetHeight > innerHeight / 2 ? "start" : "center" });
    setCurrent(next);
  }

  return (
    <Stepper noun="change" isEmpty={changes.length === 0} onStep={step}>
      <span ref={label} className="text-muted px-1.5 text-[0.8125rem] font-medium tabular-nums">
        {at === -1 ? countOf(changes.length, "change") : `${at + 1} of ${changes.length}`}
      </span>
    </Stepper>
  );
}
