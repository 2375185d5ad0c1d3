const ZONED_CLOCK = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" } as const;

const FORMATS = {
  clock: new Intl.DateTimeFormat("en-GB", { timeStyle: "short" }),
  zonedClock: new Intl.DateTimeFormat("en-GB", ZONED_CLOCK),
  day: new Intl.DateTimeFormat("en-GB", { dateStyle: "full" }),
  full: new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric", ...ZONED_CLOCK }),
};

export type TimeFormat = keyof typeof FORMATS;

export function formatTime(timestamp: string, format: TimeFormat): string {
  return FORMATS[format].format(new Date(timestamp));
}

const RELATIVE = new Intl.RelativeTimeFormat("en");

export function formatRelative(timestamp: string, now: number): string {
  const minutes = (Date.parse(timestamp) - now) / 60_000;
  // A few seconds ahead is more likely the server's clock than the future.
  if (Math.abs(minutes) < 1) return minutes > 0.1 ? "within a minute" : "just now";
  if (Math.abs(minutes) < 59.5) return RELATIVE.format(Math.round(minutes), "minute");
  if (Math.abs(minutes) < 23.5 * 60) return RELATIVE.format(Math.round(minutes / 60), "hour");
  return RELATIVE.format(Math.round(minutes / (24 * 60)), "day");
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** "7 days" or "36 hours": the largest unit that gives a whole number. */
export function formatDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms % size === 0) ?? ["second", 1_000];
  return (ms / size).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** The value of a `datetime-local` field, which is in the reader's zone and has no seconds. */
export function toLocalMinute(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
