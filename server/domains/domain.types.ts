import { z } from "zod";
import { organizationRef } from "../accounts/organizations/organization.inputs";

// Pages import this file too.

/** Leaves room for the record's own label within the 253 characters of a name. */
const DOMAIN = /^(?=.{1,244}$)(?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{0,61}[a-z\d]$/;
/** `URL` normalizes every IP address to one of these two forms. */
const IP_ADDRESS = /^\[|^[\d.]+$/;

/** In lower case and punycode, where no letter can pass for another. */
function hostIn(typed: string): string {
  const address = /^https?:\/\//i.test(typed) ? typed : `https://${typed}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && !url.username && !url.password ? url.hostname.replace(/\.$/, "") : "";
}

export const domainName = z
  .string()
  .trim()
  .transform(hostIn)
  .refine((host) => !IP_ADDRESS.test(host), { error: "must be a name, not an IP address", abort: true })
  .refine((host) => DOMAIN.test(host), "must be a domain, such as example.com");

export const domainInput = organizationRef.extend({ domain: domainName });
export type DomainInput = z.infer<typeof domainInput>;

/** The two places where the proof may be published. One is enough. */
export interface ProofPlaces {
  recordName: string;
  fileUrl: string;
  /** The record's value, or a line of the file. */
  line: string;
}

export interface DomainView extends ProofPlaces {
  domain: string;
  isProved: boolean;
  checkedAt: string | null;
  /** Why the last check failed, if it did. */
  problem: string | null;
  /** When a proved domain whose checks are failing stops being shown. */
  lapsesAt: string | null;
}
