import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { FROM_GOOGLE_DOCS, FROM_WORD } from "./support/clipboards";
import { expect, test } from "./support/fixtures";
import { buttonOf, confirm } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { editorOf, openSeat, takeSeat } from "./support/seats";

async function paste(page, html, plain = "") {
  await page.evaluate(
    ([html, plain]) => {
      const fill = (event) => {
        event.clipboardData.setData("text/html", html);
        event.clipboardData.setData("text/plain", plain);
        event.preventDefault();
      };
      document.addEventListener("copy", fill, { once: true });
    },
    [html, plain],
  );
  await editorOf(page).press("ControlOrMeta+c");
  await editorOf(page).press("ControlOrMeta+v");
}

const FEES = [
  "# 7. Fees",
  "7.4 **Late payment.** Pay 3*40 within 30 days[^1]:",
  "    (b) in *euros*.",
  "- By transfer",
  "| Item | Price |\n| --- | --- |\n| Desk | 10 |\n|  | 20 |",
  "---",
  "[^1]: Working days.",
].join("\n\n");
const NOTICE = [
  "## Notice",
  "3. Give it **in writing**",
  "    3.1 to <b>us</b> &amp; ours:",
  "        a. by post",
  "        b. by hand",
  "4. [Use the form](https://example.com/form)",
].join("\n\n");

test("text from Word and Google Docs keeps its structure and clause numbers", async ({ page, server }) => {
  const room = await openSeatedRoom(server);
  const [buyer, supplier] = [await takeSeat(server, room, "Buyer"), await takeSeat(server, room, "Supplier")];
  await supplier.write(0, { text: "Terms" });
  await openSeat(page, buyer);
  await buttonOf(page, "Edit the text").click();
  await editorOf(page).press("ControlOrMeta+End");

  await paste(page, '<div><span style="color:blue"> *as typed*</span></div>', " *as typed*");
  await paste(page, FROM_WORD);
  const withFees = `Terms *as typed*\n\n${FEES}`;
  await expect(editorOf(page)).toHaveValue(withFees);
  const warnings = page.getByRole("status").filter({ hasText: "Check the text" });
  await expect(warnings).toContainText(/2 tracked changes.*“60”.*Hidden text.*“Ask for 20.”.*“Logo”/);
  await expectAccessibleAtBothWidths(page, "editor-pasted");

  await paste(page, FROM_GOOGLE_DOCS);
  await expect(editorOf(page)).toHaveValue(`${withFees}\n\n${NOTICE}`);
  await expect(warnings).toContainText("clause numbers");
  await editorOf(page).press("ControlOrMeta+z");
  await expect(editorOf(page)).toHaveValue(withFees);

  await confirm(page, "Save the version");
  expect((await supplier.document()).text).toBe(withFees);
});
