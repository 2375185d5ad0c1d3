import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { pathOf } from "./programs";

// Drives a real LibreOffice with a macro. Each step is a few lines of Basic, which act on the open document `doc`.

const literal = (text) => `"${text.replaceAll('"', '""')}"`;
const command = (name) =>
  `createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch(doc.CurrentController.Frame, ".uno:${name}", "", 0, Array())`;
const find = (words) =>
  `search = doc.createSearchDescriptor() : search.SearchString = ${literal(words)} : search.SearchCaseSensitive = True
   found = doc.findFirst(search)`;

export const ACCEPT_ALL = command("AcceptAllTrackedChanges");
export const REJECT_ALL = command("RejectAllTrackedChanges");
export const tracking = (isOn) => `doc.RecordChanges = ${isOn}`;
export const typeOver = (words, typed) => `${find(words)}\n found.String = ${literal(typed)}`;
export const addParagraphAfter = (words, typed) =>
  `${find(words)}
   cursor = found.Text.createTextCursorByRange(found.End) : cursor.gotoEndOfParagraph(False)
   found.Text.insertControlCharacter(cursor, 0, False) : found.Text.insertString(cursor, ${literal(typed)}, False)`;
export const deleteParagraph = (words) =>
  `${find(words)}
   cursor = found.Text.createTextCursorByRange(found.Start) : cursor.gotoStartOfParagraph(False)
   cursor.gotoNextParagraph(True) : cursor.String = ""`;
export const commentOn = (words, author, text) =>
  `${find(words)}
   note = doc.createInstance("com.sun.star.text.textfield.Annotation")
   note.Author = ${literal(author)} : note.Content = ${literal(text)}
   found.Text.insertTextContent(found, note, True)`;

const openEditAndSave = (url, steps = []) => `
    doc = StarDesktop.loadComponentFromURL("${url}", "_blank", 0, Array(Setting("Hidden", True)))
    ${steps.join("\n")}
    doc.storeToURL("${url}.saved", Array(Setting("FilterName", "MS Word 2007 XML")))
    doc.close(True)`;

const macroOf = (edits, paths) => `
  Function Setting(name, value)
    Dim made As New com.sun.star.beans.PropertyValue
    made.Name = name : made.Value = value : Setting = made
  End Function
  Sub Main
    On Error GoTo Done
    ${edits.map(({ steps }, index) => openEditAndSave(pathToFileURL(paths[index]), steps)).join("")}
  Done:
    StarDesktop.terminate()
  End Sub`;

/** Gives `work` a folder that holds the files, and a way to start LibreOffice with a profile of its own there. */
async function withFiles(files, extension, work) {
  const folder = mkdtempSync(join(tmpdir(), "parlour-test-"));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  const run = (...args) =>
    promisify(execFile)(pathOf("soffice"), [profile, "--headless", ...args], { timeout: 100_000 });
  try {
    const paths = files.map((_, index) => join(folder, `${index}.${extension}`));
    for (const [index, path] of paths.entries()) writeFileSync(path, files[index]);
    return await work({ folder, paths, run });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Opens the files and saves each in a format such as `docx`, `odt` or `txt:Text`. */
export function throughLibreOffice(files, format, from = "docx") {
  return withFiles(files, from, async ({ folder, paths, run }) => {
    await run("--convert-to", format, "--outdir", join(folder, "saved"), ...paths);
    return files.map((_, index) => readFileSync(join(folder, "saved", `${index}.${format.split(":")[0]}`)));
  });
}

/** Opens each `file`, takes its `steps` and saves it, all in one macro. A step that fails leaves its file missing. */
export function editInLibreOffice(edits) {
  const files = edits.map(({ file }) => file);
  return withFiles(files, "docx", async ({ folder, paths, run }) => {
    // The first start makes the profile, and would write over a macro in it.
    await run("--terminate_after_init");
    writeFileSync(
      join(folder, "profile/user/basic/Standard/Module1.xba"),
      `<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic"><![CDATA[${macroOf(edits, paths)}]]></script:module>`,
    );
    await run("macro:///Standard.Module1.Main");
    return paths.map((path) => readFileSync(`${path}.saved`));
  });
}
