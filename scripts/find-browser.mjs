import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

/** Where the installers for macOS and Windows put a browser, without adding it to PATH. */
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  ...[process.env.ProgramFiles, process.env.LOCALAPPDATA].flatMap((folder) =>
    folder ? [join(folder, "Google", "Chrome", "Application", "chrome.exe")] : [],
  ),
];

/** @param {string} command */
function placesOnPath(command) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command));
}

/**
 * The path of Chromium or Chrome: CHROMIUM_PATH, or else the first on PATH, installed or in Playwright's cache.
 * @returns {string | undefined}
 */
export function findBrowser() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return [...COMMANDS.flatMap(placesOnPath), ...INSTALLED, chromium.executablePath()].find((path) => existsSync(path));
}

/**
 * Prefers Chromium's headless shell, which loads pages with less CPU than the whole browser but shows no notifications.
 * @returns {string | undefined}
 */
export function findLightestBrowser() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return placesOnPath("chromium-headless-shell").find((path) => existsSync(path)) ?? findBrowser();
}
