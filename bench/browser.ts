import { chromium, type Browser } from "@playwright/test";
import { findBrowser } from "../scripts/find-browser.mjs";

/** The whole browser with its own settings, as a person would run it. The tests use a lighter one. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic"] });
}
