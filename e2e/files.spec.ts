import { readFile } from "node:fs/promises";
import { organization } from "../server/testing/accounts";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { apiOf, openLinkRoom } from "./support/rooms";
import { lineOf, watch } from "./support/viewer";

const fileOf = (name, content) => ({ name, mimeType: "text/html", buffer: Buffer.from(content) });

/** Hands the element a file, as the system does on a drop or a paste. */
function handOver(locator, how, name, bytes) {
  return locator.evaluate(
    (element, [how, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options));
    },
    [how, name, [...Buffer.from(bytes)]],
  );
}

async function downloaded(page, link) {
  const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
}

test("a person picks, drops and pastes files, and others see images and download the rest", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(FAILED_REQUEST);
  const room = await openLinkRoom(server, "What does the page look like?");
  await watch(page, room.viewerUrl);
  const [box, send] = [page.getByRole("textbox", { name: "Message" }), page.getByRole("button", { name: "Send" })];
  const attached = page.getByRole("list", { name: "Attached files" });
  await page.getByLabel("Your name").fill("Designer");

  await handOver(box, "paste", "image.png", await page.screenshot());
  await expect(send).toBeEnabled();
  await handOver(box, "drop", "仕様書 <b>.txt", "The spec");
  await expect(attached.getByRole("listitem")).toHaveCount(2);
  await expect(send).toBeEnabled();
  const held = {};
  await page.route("**/files?*", (route) => void (held.route = route), { times: 1 });
  const html = "<script>document.title = 'ran'</script>";
  await page.locator("input[type=file]").setInputFiles([fileOf("page.png", html), fileOf("huge", Buffer.alloc(11e6))]);
  await expect(attached.getByRole("progressbar", { name: "Uploading page.png" })).toBeVisible();
  await expect(attached.getByRole("alert")).toContainText("at most 10 MiB");
  await expect(send).toBeDisabled();
  await expectAccessibleAtBothWidths(page, "files-composer");
  await page.getByRole("button", { name: "Remove huge" }).click();
  await held.route.abort();
  await attached.getByRole("button", { name: "Try again" }).click();
  await expect(send).toBeEnabled();

  await watch(page, room.viewerUrl);
  await send.click();
  await expect(attached).toBeHidden();
  await watch(page, room.watchUrl);
  const line = lineOf(page, 2);
  await expect(line.locator("img")).toHaveCount(1);
  await expect(line.locator("img")).toHaveJSProperty("naturalWidth", page.viewportSize().width);
  expect(await page.content()).not.toContain(room.roomId);
  await expect(line.getByRole("link", { name: "Download" })).toHaveText([/image.png/, /仕様書 <b>.txt/, /page.png/]);
  expect(await downloaded(page, line.getByRole("link", { name: "page.png" }))).toEqual(["page.png", html]);
  await expectAccessibleAtBothWidths(page, "files-transcript");
});

test("in a members-only room, a seat's person shares a file, and approves a version with one", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(FAILED_REQUEST);
  const owner = apiOf(server, (await organization(server)).token);
  const { roomId } = await owner.rooms.create.mutate({ name: "The flat" });
  const { seatUrl } = await apiOf(server).rooms.join.mutate({ roomId, displayName: "Tenant", voice: "person" });
  const { participantToken } = await apiOf(server).rooms.join.mutate({ roomId, displayName: "Landlord" });
  const { documents } = apiOf(server, participantToken);
  await documents.write.mutate({ roomId, baseVersion: 0, text: "The flat is let as listed." });
  await owner.owner.setAccess.mutate({ roomId, membersOnly: true });
  await page.goto(seatUrl);
  const composer = page.getByRole("form", { name: "Write a message" });
  await expect(composer.getByRole("button", { name: "Attach files" })).toBeEnabled();
  await composer.locator("input[type=file]").setInputFiles(fileOf("kitchen.png", await page.screenshot()));
  await composer.getByRole("textbox").fill("The kitchen today");
  await composer.getByRole("button", { name: "Send" }).click();
  await page.getByRole("img", { name: "kitchen.png" }).scrollIntoViewIfNeeded();
  await expect(page.getByRole("img", { name: "kitchen.png" })).toHaveJSProperty(
    "naturalWidth",
    page.viewportSize().width,
  );

  await page.getByRole("button", { name: "Edit the text" }).click();
  await handOver(page.getByRole("dialog").getByLabel("Text"), "drop", "inventory.csv", "chairs,4");
  await page.getByRole("button", { name: "Save the version" }).click();
  const panel = page.getByRole("region", { name: "Document" }).last();
  expect(await downloaded(page, panel.getByRole("link", { name: "inventory.csv" }))).toEqual([
    "inventory.csv",
    "chairs,4",
  ]);
  await panel.getByRole("tab", { name: "Changes" }).click();
  await expect(panel.getByRole("tabpanel")).toContainText("File put in: inventory.csv");
  await documents.approve.mutate({ roomId, version: 2 });
  await page.getByRole("button", { name: "Approve version 2" }).click();
  await expect(page.getByRole("region", { name: "Certificate" })).toContainText("SHA-256 of the file inventory.csv");
  await expectAccessibleAtBothWidths(page, "files-seat");
});
