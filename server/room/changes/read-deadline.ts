import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";
import type { Refusal } from "../../platform/refusal";
import { invalidField } from "../terms/terms";

const EXAMPLES = "such as 2030-01-31T17:00:00Z, 2030-01-31 17:00 +01:00 or 2030-01-31 17:00 Europe/Paris";

/** A date, perhaps a time, and the rest, which should name a zone. */
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ]+(\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?))? *(.*)$/i;
/** Z, UTC, +01, +0100, +01:00 or GMT+1. */
const OFFSET = /^(?:Z|UTC|GMT)? ?(?:([+-](?:0?\d|1[0-4]))(?::?([0-5]\d))?)?$/i;

const refuse = (problem: string): Refusal => invalidField("deadline", problem);

function zoneOf(written: string): Zone {
  // Some libraries add the zone's name after an offset, as in +01:00[Europe/Paris]. The offset alone fixes the time.
  const name = written.replace(/^(.+?) ?\[.+\]$/, "$1").replace(/^\[(.+)\]$/, "$1");
  if (!name)
    throw refuse(`has no time zone, so it could mean many different times. Give a time with its zone, ${EXAMPLES}`);
  const [offset, hours = "+0", minutes = "00"] = OFFSET.exec(name) ?? [];
  if (offset) return FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`);
  // Abbreviations are refused, because BST, CST and IST each stand for several zones.
  if (name.includes("/") && IANAZone.isValidZone(name)) return IANAZone.create(name);
  throw refuse(`has a time zone that is unknown or ambiguous. Give an offset or a zone's full name, ${EXAMPLES}`);
}

function timeOf(text: string): DateTime {
  const [, date, time, zone = ""] = ISO.exec(text) ?? [];
  if (!date) return DateTime.fromRFC2822(text);
  if (!time) throw refuse(`has no time of day. Give a time with its zone, ${EXAMPLES}`);
  return DateTime.fromISO(`${date}T${time.replace(/^\d:/, "0$&")}`, { zone: zoneOf(zone) });
}

/** Reads an ISO 8601 time with an offset or a zone's name, or a date as mail and HTTP write it. */
export function readDeadline(given: string): Date {
  const time = timeOf(given.trim().replace("−", "-")).toUTC();
  if (!time.isValid || time.year > 9999) throw refuse(`must be a real date and time with its zone, ${EXAMPLES}`);
  return time.toJSDate();
}

export function refuseIfPastDeadline(deadline: Date | null, now: Date): void {
  if (deadline && deadline <= now)
    throw refuse(`is in the past: it reads as ${deadline.toISOString()}, and the time is ${now.toISOString()}`);
}
