import { expect, test } from "vitest";
import { readConfig } from "../platform/config";
import { contactOf } from "./push";

const sending = (MAIL_FROM: string) => ({ SMTP_URL: "smtp://localhost", MAIL_FROM });

test.each([
  ["http://localhost:3000", {}, "mailto:postmaster@example.com"],
  ["https://localhost", {}, "mailto:postmaster@example.com"],
  ["https://192.168.1.5", {}, "mailto:postmaster@example.com"],
  ["https://[::1]", {}, "mailto:postmaster@example.com"],
  ["https://parlour.home.arpa", sending("parlour@nas.local"), "mailto:postmaster@example.com"],
  ["https://mac.local", sending("Parlour <parlour@acme.org>"), "mailto:postmaster@acme.org"],
  ["http://parlour.acme.org", {}, "mailto:postmaster@parlour.acme.org"],
  ["http://localhost:3000", { PUBLIC_URL: "https://parlour.acme.org" }, "https://parlour.acme.org"],
])("at %s with %j, the VAPID subject is %s", (origin, env, subject) => {
  expect(contactOf(readConfig(env), origin)).toBe(subject);
});
