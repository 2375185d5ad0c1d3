"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { cn } from "./cn";
import { formatRelative, formatTime, type TimeFormat } from "./time-format";
import { useHydrated } from "./use-hydrated";

interface TimeProps {
  /** An ISO timestamp. */
  value: string;
  className?: string;
}

interface ShortTimeProps extends TimeProps {
  title: string | undefined;
  /** The text for print. It names its time zone, since paper is read in another place and on another day. */
  printed: string;
  children: string;
}

function ShortTime({ value, title, printed, className, children }: ShortTimeProps): ReactNode {
  return (
    <time
      dateTime={value}
      title={title}
      data-printed={printed}
      className={cn("print:after:content-[attr(data-printed)]", className)}
    >
      <span className="print:hidden">{children}</span>
    </time>
  );
}

/** A time in the reader's zone. The server does not know that zone, so its HTML says UTC. */
export function LocalTime({ value, format = "full", className }: TimeProps & { format?: TimeFormat }): ReactNode {
  const hydrated = useHydrated();
  const write = hydrated ? formatTime : inUtc;
  const title = hydrated ? formatTime(value, "full") : undefined;
  return format === "clock" ? (
    <ShortTime {...{ value, title, className }} printed={write(value, "zonedClock")}>
      {write(value, format)}
    </ShortTime>
  ) : (
    <time dateTime={value} title={title} className={className}>
      {write(value, format)}
    </time>
  );
}

function inUtc(value: string, format: TimeFormat): string {
  const [day, clock] = [value.slice(0, 10), `${value.slice(11, 16)} UTC`];
  return { day, clock, zonedClock: clock, full: `${day} ${clock}` }[format];
}

const TICK_MS = 20_000;

function subscribeToTicks(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** Whether a time, in epoch milliseconds, has come. It is false until the page has hydrated. */
export function useHasCome(time: number): boolean {
  return useSyncExternalStore(
    subscribeToTicks,
    () => Date.now() >= time,
    () => false,
  );
}

/** "5 minutes ago" or "in 7 days", kept current. */
export function RelativeTime({ value, className }: TimeProps): ReactNode {
  const text = useSyncExternalStore(
    subscribeToTicks,
    () => formatRelative(value, Date.now()),
    () => null,
  );
  const title = text ? formatTime(value, "full") : undefined;
  return (
    <ShortTime {...{ value, title, className }} printed={title ?? inUtc(value, "full")}>
      {text ?? inUtc(value, "day")}
    </ShortTime>
  );
}
